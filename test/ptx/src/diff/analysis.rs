//! Infers what a kernel's inputs and outputs are, since PTX has few types: loads and stores are mostly of plain bits.
//!
//! Values form a graph without regard to control flow. Uses spread backwards to the loads, and tell what data suits
//! each. Formats spread forwards to the stores, and tell which of them write floats.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::uses::{Flow, Roles, Uses, is_texture};
use crate::code::{
    Access, Call, Function, Initial, LOCALS, Module, Op, PARAMETERS, Register, SINK, Space, Span, Special, Step, Symbol,
};

/// How much of a structure passed to a call is followed.
const FOLLOWED_BYTES: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Value {
    Register(usize, Register),
    /// What is at an offset from a register, outside global memory.
    Slot(usize, Register, i32),
    /// Anything of this size outside global memory.
    OnChip(u8),
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Facts {
    uses: Uses,
    /// The formats of the floats that it is made from, and `POINTER` if it is surely an address.
    origin: Uses,
    is_local: bool,
}

/// Part of the parameter block that a kernel loads.
#[derive(Clone, Copy)]
pub(super) struct Field {
    pub at: Span,
    pub uses: Uses,
    /// Whether it only picks among cases, as an `enum` does. One build's word is enough.
    pub is_selector: bool,
}

pub(super) struct Analysis {
    /// The steps of each function that the kernel can reach.
    pub steps: Vec<Range<usize>>,
    /// By step: the uses of what a load or an atomic reads.
    pub reads: Vec<Uses>,
    /// By step: the formats of what a store or an atomic writes.
    pub writes: Vec<Uses>,
    pub fields: Vec<Field>,
    /// Whether a byte from memory may be a `bool`.
    pub reads_bools: bool,
    /// Whether a large integer from memory might cause signed overflow.
    pub may_overflow: bool,
    /// Whether the lanes of a warp work together.
    pub uses_warps: bool,
    /// Whether it needs texture or surface objects, which only the simulator can make up.
    pub uses_textures: bool,
    /// Which axes of the block and of the grid the kernel looks at.
    pub block_axes: [bool; 3],
    pub grid_axes: [bool; 3],
}

#[derive(Default)]
struct Graph {
    numbers: FxHashMap<Value, usize>,
    facts: Vec<Facts>,
    edges: Vec<(usize, usize, Flow)>,
}

/// For each loop, the registers that it adds a constant to, outside the loops within it.
fn loop_counters(module: &Module, function: &Function) -> Vec<Vec<Register>> {
    let mut last_steps = BTreeMap::new();
    for pc in function.steps.clone() {
        if let Op::Branch { to, .. } = module.steps[pc].op
            && to <= pc
        {
            last_steps.insert(to, pc);
        }
    }
    let mut counters: BTreeMap<usize, Vec<Register>> = BTreeMap::new();
    for pc in function.steps.clone() {
        if let Step { op: Op::Add, target, sources: [first, second, _], .. } = module.steps[pc]
            && target == first
            && matches!(function.registers[second as usize], Initial::Literal(_))
            && let Some((&start, _)) = last_steps.range(..=pc).rfind(|&(_, &last)| last >= pc)
        {
            counters.entry(start).or_default().push(target);
        }
    }
    counters.into_values().collect()
}

impl Graph {
    fn node(&mut self, value: Value) -> usize {
        *self.numbers.entry(value).or_insert_with(|| {
            self.facts.push(Facts::default());
            self.facts.len() - 1
        })
    }

    fn facts(&mut self, function: &Function, register: Register) -> &mut Facts {
        let node = self.node(Value::Register(function.index, register));
        &mut self.facts[node]
    }

    fn connect(&mut self, from: Value, to: Value, flow: Flow) {
        let edge = (self.node(from), self.node(to), flow);
        self.edges.push(edge);
    }

    /// Records that `source` gets to `target`. Literals and the sink are shared by unrelated steps, so they stay out.
    fn flow(&mut self, function: &Function, source: Register, target: Register, flow: Flow) {
        let is_literal = |register: Register| matches!(function.registers[register as usize], Initial::Literal(_));
        if (!is_literal(source) || [PARAMETERS, LOCALS].contains(&source)) && !is_literal(target) {
            self.connect(Value::Register(function.index, source), Value::Register(function.index, target), flow);
        }
    }

    fn add_function(&mut self, module: &Module, function: &Function) {
        for (register, initial) in (0..).zip(&function.registers) {
            if matches!(initial, Initial::Address(_)) || [PARAMETERS, LOCALS].contains(&register) {
                *self.facts(function, register) =
                    Facts { uses: Uses::empty(), origin: Uses::POINTER, is_local: register == LOCALS };
            }
        }
        for pc in function.steps.clone() {
            self.add_step(function, module, &module.steps[pc], module.opcode(pc));
        }
        for counters in loop_counters(module, function) {
            self.add_loop(function, &counters);
        }
    }

    /// A loop's counters move together, so one that is compared bounds the rest. An unrolled loop has such a one to
    /// itself, and the index into an array is never compared.
    fn add_loop(&mut self, function: &Function, counters: &[Register]) {
        for &bound in counters {
            if self.facts(function, bound).uses.contains(Uses::CONDITION) {
                counters.iter().for_each(|&counter| self.flow(function, bound, counter, Flow::Bound));
            }
        }
    }

    fn add_step(&mut self, function: &Function, module: &Module, step: &Step, opcode: &str) {
        let roles = Roles::of(opcode);
        let [first, second, third] = step.sources;
        match &step.op {
            Op::Load(access) => self.add_access(function, access, first, step.target, true),
            Op::Store(access) => {
                self.add_access(function, access, first, second, false);
                self.facts(function, second).uses |= roles.operands[0].uses;
            }
            Op::Atomic(atomic) => {
                self.add_access(function, &atomic.0, first, step.target, true);
                for source in [second, third] {
                    self.facts(function, source).uses |= roles.operands[0].uses;
                    self.flow(function, source, step.target, Flow::Perhaps);
                }
            }
            Op::Call(call) => {
                if let Initial::Address(Symbol::Function(callee)) = function.registers[first as usize] {
                    self.add_call(function, call, &module.functions[callee]);
                }
            }
            Op::Collective(collective) => {
                for (index, &source) in collective.sources.iter().enumerate() {
                    self.add_operand(function, &roles, index.min(2), source, &collective.targets);
                }
                collective.targets.iter().for_each(|&target| self.facts(function, target).origin |= roles.result);
            }
            _ => self.add_computation(function, step, opcode, &roles),
        }
        if step.target != SINK {
            self.facts(function, step.target).origin |= roles.result;
        }
    }

    fn add_computation(&mut self, function: &Function, step: &Step, opcode: &str, roles: &Roles) {
        let [first, second, _] = step.sources;
        for (index, &source) in step.sources.iter().enumerate() {
            self.add_operand(function, roles, index, source, &[step.target]);
        }
        if opcode.starts_with("cvta") {
            self.facts(function, step.target).origin |= Uses::POINTER;
        } else if opcode.starts_with("set") && !opcode.contains(".f") {
            self.flow(function, first, second, Flow::Bound);
            self.flow(function, second, first, Flow::Bound);
            let is_equality = opcode.contains(".eq.") || opcode.contains(".ne.");
            self.facts(function, second).uses |= Uses::QUANTITY;
            self.facts(function, first).uses |= match function.registers[second as usize] {
                Initial::Literal(constant) if is_equality => Uses::case(constant),
                // A switch searches its cases with ordered comparisons too.
                Initial::Literal(0..16) => Uses::empty(),
                _ => Uses::QUANTITY,
            };
        }
    }

    fn add_operand(
        &mut self,
        function: &Function,
        roles: &Roles,
        index: usize,
        source: Register,
        targets: &[Register],
    ) {
        let role = roles.operands[index];
        self.facts(function, source).uses |= role.uses;
        if let Some(flow) = role.flow {
            targets.iter().for_each(|&target| self.flow(function, source, target, flow));
        }
    }

    fn add_access(&mut self, function: &Function, access: &Access, base: Register, value: Register, is_load: bool) {
        let is_on_chip = matches!(access.space, Space::Shared | Space::Local);
        self.facts(function, base).uses |= if is_on_chip { Uses::INDEX } else { Uses::ADDRESS };
        if access.space == Space::Global || function.registers[value as usize] != Initial::Undefined {
            return;
        }
        let value = Value::Register(function.index, value);
        let places = [
            (Value::Slot(function.index, base, access.offset), Flow::Copy),
            (Value::OnChip(access.size), Flow::Perhaps),
        ];
        for &(place, flow) in &places[..if base == PARAMETERS { 1 } else { 2 }] {
            if is_load { self.connect(place, value, flow) } else { self.connect(value, place, flow) }
        }
    }

    fn add_call(&mut self, caller: &Function, call: &Call, callee: &Function) {
        let mut pass = |(from, source): (&Function, &Span), (to, target): (&Function, &Span)| {
            for offset in 0..source.size.min(FOLLOWED_BYTES) {
                let slot = |function: &Function, span: &Span| {
                    Value::Slot(function.index, PARAMETERS, (span.offset + offset) as i32)
                };
                self.connect(slot(from, source), slot(to, target), Flow::Copy);
            }
        };
        call.arguments.iter().zip(&callee.parameters).for_each(|(from, to)| pass((caller, from), (callee, to)));
        callee.results.iter().zip(&call.results).for_each(|(from, to)| pass((callee, from), (caller, to)));
    }

    /// Repeats `visit` on the edges into or out of each node whose facts changed, until none does.
    fn spread(&mut self, forwards: bool, visit: impl Fn(Facts, &mut Facts, Flow)) {
        let mut adjacent = vec![Vec::new(); self.facts.len()];
        for &(from, to, flow) in &self.edges {
            let (near, far) = if forwards { (from, to) } else { (to, from) };
            adjacent[near].push((far, flow));
        }
        let mut pending: Vec<usize> = (0..self.facts.len()).collect();
        while let Some(near) = pending.pop() {
            for &(far, flow) in &adjacent[near] {
                let (known, before) = (self.facts[near], self.facts[far]);
                visit(known, &mut self.facts[far], flow);
                if self.facts[far] != before {
                    pending.push(far);
                }
            }
        }
    }

    fn solve(&mut self) {
        self.spread(true, |source, result, flow| {
            if flow == Flow::Bound {
                return;
            }
            let keeps_address = matches!(flow, Flow::Copy | Flow::Term);
            result.origin |= source.origin & if keeps_address { Uses::all() } else { Uses::FLOAT };
            result.is_local |= source.is_local && keeps_address;
        });
        self.spread(false, |result, source, flow| {
            let mut uses = flow.backwards(result.uses);
            // What is added to a sure address is an offset.
            if flow == Flow::Term && result.origin.contains(Uses::POINTER) && !source.origin.contains(Uses::POINTER) {
                uses = (uses - Uses::ADDRESS) | if result.is_local { Uses::SMALL } else { Uses::INDEX };
            }
            // What a local address is compared with, or what is multiplied to make it.
            if result.is_local && matches!(flow, Flow::Bound | Flow::Scaled | Flow::Factor) {
                uses |= Uses::SMALL;
            }
            source.uses |= uses;
        });
    }
}

impl Analysis {
    pub fn new(module: &Module, kernel: &Function) -> Analysis {
        let functions: Vec<&Function> =
            module.reachable(kernel).iter().map(|&index| &module.functions[index]).collect();
        let mut graph = Graph::default();
        functions.iter().for_each(|function| graph.add_function(module, function));
        graph.solve();
        let none = vec![Uses::empty(); module.steps.len()];
        let mut analysis = Analysis {
            steps: functions.iter().map(|function| function.steps.clone()).collect(),
            reads: none.clone(),
            writes: none,
            fields: Vec::new(),
            reads_bools: false,
            may_overflow: false,
            uses_warps: false,
            uses_textures: false,
            block_axes: [true, false, false],
            grid_axes: [false; 3],
        };
        for function in functions {
            analysis.collect(module, function, &mut graph);
        }
        analysis
    }

    fn collect(&mut self, module: &Module, function: &Function, graph: &mut Graph) {
        // The registers that point into the parameter block, and how far.
        let start = function.registers.iter().position(|initial| *initial == Initial::Address(Symbol::Arguments));
        let mut arguments: FxHashMap<Register, i64> =
            start.map(|register| (register as Register, 0)).into_iter().collect();
        for pc in function.steps.clone() {
            let step = &module.steps[pc];
            let (within, result) = (arguments.get(&step.sources[0]).copied(), *graph.facts(function, step.target));
            let stated = Roles::of(module.opcode(pc)).operands[0].uses;
            self.uses_textures |= is_texture(module.opcode(pc));
            let written =
                step.sources[1..].iter().fold(stated, |all, &source| all | graph.facts(function, source).origin);
            match (&step.op, within) {
                (Op::Move | Op::Add, Some(offset)) => {
                    if let Initial::Literal(more) = function.registers[step.sources[1] as usize] {
                        arguments.insert(step.target, offset.wrapping_add(more as i64));
                    }
                }
                (Op::Load(access), Some(offset)) => {
                    self.reads[pc] = result.uses | stated;
                    if let Ok(offset) = usize::try_from(offset.wrapping_add(access.offset.into())) {
                        let (at, uses) = (Span { offset, size: access.size.into() }, self.reads[pc]);
                        self.fields.push(Field { at, uses, is_selector: uses.is_selector() });
                    }
                }
                (Op::Load(access), None) => self.read(pc, access, result.uses | stated),
                (Op::Store(_), _) => self.writes[pc] = written & Uses::FLOAT,
                (Op::Atomic(atomic), _) => {
                    self.writes[pc] = written & Uses::FLOAT;
                    self.read(
                        pc,
                        &atomic.0,
                        if step.target == SINK { self.writes[pc] } else { result.uses | self.writes[pc] },
                    );
                }
                (Op::Collective(_), _) => self.uses_warps = true,
                (Op::Special(Special::Thread(axis)), _) => self.block_axes[*axis] = true,
                (Op::Special(Special::Block(axis) | Special::GridSize(axis)), _) => self.grid_axes[*axis] = true,
                _ => {}
            }
        }
    }

    fn read(&mut self, pc: usize, access: &Access, uses: Uses) {
        self.reads[pc] = uses;
        self.reads_bools |= access.size == 1 && uses.intersects(Uses::TRUTH);
        let is_data = !uses.intersects(Uses::WHOLE_FLOAT | Uses::INDEX | Uses::SMALL) && access.size >= 4;
        self.may_overflow |= is_data && uses.contains(Uses::OVERFLOW) && access.space != Space::Local;
    }
}
