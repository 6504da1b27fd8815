//! One function: its scopes, registers and labels, and the choice of a decoder for each instruction.

use rustc_hash::FxHashMap;

use super::modifiers::Modifiers;
use super::{Symbols, Type, layout, variable, vector_width};
use crate::Error;
use crate::code::{Area, Function, Initial, Module, Op, Origin, Register, SINK, Span, Step, Symbol, ZERO};
use crate::float::Numerics;
use crate::syntax::{self, Declaration, Instruction, Operand, Statement};

#[derive(Clone)]
pub(super) enum Binding {
    /// The first of consecutive registers: several for a vector or a `b128`.
    Registers {
        first: Register,
        count: u32,
        is_predicate: bool,
    },
    Label(usize),
    Labels(Vec<usize>),
    /// A `.param` variable of the frame.
    Parameter(Span),
    /// A kernel's parameter.
    Argument(Span),
    Local(Span),
    Symbol(Symbol),
}

/// The type of a register, and its width if it is a vector.
type Shape = (Type, usize);

#[derive(Default)]
struct Scope<'a> {
    names: FxHashMap<&'a str, Binding>,
    /// Declarations such as `%r<9>`, by prefix. A name gets registers when first used.
    ranges: FxHashMap<&'a str, (u64, Shape)>,
}

pub(super) struct Builder<'m, 'a> {
    module: &'m mut Module,
    symbols: &'m Symbols<'a>,
    pub function: Function,
    scopes: Vec<Scope<'a>>,
    constants: FxHashMap<Initial, Register>,
    /// Each label's step. Until the function ends, branches hold indices of this.
    labels: Vec<usize>,
    origin: Origin,
    /// The first step of the current instruction.
    first_step: usize,
}

impl<'m, 'a> Builder<'m, 'a> {
    pub fn new(module: &'m mut Module, symbols: &'m Symbols<'a>) -> Self {
        // `ZERO`, `SINK`, `CARRY`, `PARAMETERS` and `LOCALS`.
        let function = Function { registers: vec![Initial::Literal(0); 5], ..Function::default() };
        let (scopes, constants) = (vec![Scope::default()], FxHashMap::from_iter([(Initial::Literal(0), ZERO)]));
        Builder {
            module,
            symbols,
            function,
            scopes,
            constants,
            labels: vec![],
            origin: Origin::default(),
            first_step: 0,
        }
    }

    pub fn function(
        mut self,
        index: usize,
        tree: &syntax::Function<'a>,
        body: &[Statement<'a>],
    ) -> Result<Function, Error> {
        self.function.is_kernel = tree.is_kernel;
        let (results, parameters) = (self.signature(&tree.results)?, self.signature(&tree.parameters)?);
        let start = self.module.steps.len();
        self.block(body)?;
        self.first_step = usize::MAX;
        self.emit(Op::Return, SINK, []);
        for step in &mut self.module.steps[start..] {
            match &mut step.op {
                Op::Branch { to, .. } => *to = self.labels[*to],
                Op::Table(table) => table.iter_mut().for_each(|to| *to = self.labels[*to]),
                _ => {}
            }
        }
        let shape = |name: &str| {
            let (_, sides) = tree.directives.iter().find(|(directive, _)| *directive == name)?;
            Some([0, 1, 2].map(|axis| sides.get(axis).copied().unwrap_or(1)))
        };
        Ok(Function {
            name: tree.name.into(),
            index,
            steps: start..self.module.steps.len(),
            parameters,
            results,
            max_threads: shape(".maxntid"),
            required_threads: shape(".reqntid"),
            ..self.function
        })
    }

    fn signature(&mut self, declarations: &[Declaration<'a>]) -> Result<Vec<Span>, Error> {
        let (mut spans, mut arguments) = (Vec::new(), Area::default());
        for declaration in declarations {
            let (_, size, align) = layout(declaration)?;
            if !declaration.has("param") || size > 1 << 19 {
                return Err(Error::syntax(
                    declaration.line,
                    "a parameter must be in `.param` space, and under 512 KiB",
                ));
            }
            let is_kernel = self.function.is_kernel;
            let span = (if is_kernel { &mut arguments } else { &mut self.function.parameter_area }).add(size, align);
            self.bind(declaration.name, if is_kernel { Binding::Argument(span) } else { Binding::Parameter(span) });
            spans.push(span);
        }
        Ok(spans)
    }

    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("the parameters' scope is never closed")
    }

    fn bind(&mut self, name: &'a str, binding: Binding) {
        self.scope().names.insert(name, binding);
    }

    fn block(&mut self, statements: &[Statement<'a>]) -> Result<(), Error> {
        self.scopes.push(Scope::default());
        for statement in statements {
            if let Statement::Label(name) = statement {
                let label = self.new_label();
                self.bind(name, Binding::Label(label));
            }
        }
        for statement in statements {
            match statement {
                Statement::Declaration(declaration) => self.declare(declaration)?,
                Statement::Label(name) => self.label(name).into_iter().for_each(|label| self.place(label)),
                Statement::BranchTargets { name, labels } => {
                    if let Some(labels) = labels.iter().map(|label| self.label(label)).collect() {
                        self.bind(name, Binding::Labels(labels));
                    }
                }
                Statement::Block(inner) => self.block(inner)?,
                Statement::Instruction(instruction) => self.instruction(instruction),
            }
        }
        self.scopes.pop();
        Ok(())
    }

    fn declare(&mut self, declaration: &Declaration<'a>) -> Result<(), Error> {
        let (ty, size, align) = layout(declaration)?;
        let binding = if declaration.has("reg") {
            let shape = (ty, vector_width(declaration));
            if let Some(names) = declaration.range {
                self.scope().ranges.insert(declaration.name, (names, shape));
                return Ok(());
            }
            self.new_registers(shape)
        } else if declaration.has("param") {
            Binding::Parameter(self.function.parameter_area.add(size, align))
        } else if declaration.has("local") {
            Binding::Local(self.function.local_area.add(size, align))
        } else {
            self.module.variables.push(variable(declaration, self.symbols)?);
            Binding::Symbol(Symbol::Variable(self.module.variables.len() - 1))
        };
        self.bind(declaration.name, binding);
        Ok(())
    }

    pub fn lookup(&mut self, name: &'a str) -> Option<Binding> {
        let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
        for depth in (0..self.scopes.len()).rev() {
            if let Some(binding) = self.scopes[depth].names.get(name) {
                return Some(binding.clone());
            }
            if let Some(&(names, shape)) = self.scopes[depth].ranges.get(prefix)
                && name[prefix.len()..].parse().is_ok_and(|number: u64| number < names)
            {
                let binding = self.new_registers(shape);
                self.scopes[depth].names.insert(name, binding.clone());
                return Some(binding);
            }
        }
        self.symbols.get(name).copied().map(Binding::Symbol)
    }

    pub fn module(&self) -> &Module {
        self.module
    }

    pub fn label(&mut self, name: &'a str) -> Option<usize> {
        if let Binding::Label(label) = self.lookup(name)? { Some(label) } else { None }
    }

    fn new_label(&mut self) -> usize {
        self.labels.push(0);
        self.labels.len() - 1
    }

    fn place(&mut self, label: usize) {
        self.labels[label] = self.module.steps.len();
    }

    fn new_registers(&mut self, (ty, width): Shape) -> Binding {
        let (first, count) = (self.function.registers.len() as Register, width as u32 * ty.bits.div_ceil(64));
        self.function.registers.extend((0..count).map(|_| Initial::Undefined));
        Binding::Registers { first, count, is_predicate: ty == Type::PREDICATE }
    }

    pub fn temporary(&mut self) -> Register {
        self.function.registers.push(Initial::Undefined);
        self.function.registers.len() as Register - 1
    }

    pub fn constant(&mut self, value: Initial) -> Register {
        let registers = &mut self.function.registers;
        *self.constants.entry(value).or_insert_with(|| {
            registers.push(value);
            registers.len() as Register - 1
        })
    }

    pub fn literal(&mut self, value: u64) -> Register {
        self.constant(Initial::Literal(value))
    }

    pub fn emit<const N: usize>(&mut self, op: Op, target: Register, sources: [Register; N]) {
        let sources = std::array::from_fn(|index| sources.get(index).copied().unwrap_or(ZERO));
        self.module.steps.push(Step { op, target, sources, counted: self.module.steps.len() == self.first_step });
        self.module.origins.push(self.origin.clone());
    }

    /// Emits a step that depends on the launch's numerical choices.
    pub fn compute_with<const N: usize>(
        &mut self,
        target: Register,
        sources: [Register; N],
        compute: impl Fn(u64, u64, u64, &Numerics) -> u64 + Send + Sync + 'static,
    ) {
        self.emit(Op::Compute(Box::new(compute)), target, sources);
    }

    pub fn compute<const N: usize>(
        &mut self,
        target: Register,
        sources: [Register; N],
        compute: impl Fn(u64, u64, u64) -> u64 + Send + Sync + 'static,
    ) {
        self.compute_with(target, sources, move |a, b, c, _| compute(a, b, c));
    }

    /// Computes into a new register.
    pub fn derive<const N: usize>(
        &mut self,
        sources: [Register; N],
        compute: impl Fn(u64, u64, u64) -> u64 + Send + Sync + 'static,
    ) -> Register {
        let target = self.temporary();
        self.compute(target, sources, compute);
        target
    }

    /// Emits `body` to run only if the low bit of `condition` is `when`.
    pub fn conditional<T>(&mut self, condition: Register, when: bool, body: impl FnOnce(&mut Self) -> T) -> T {
        let skip = self.new_label();
        self.emit(Op::Branch { to: skip, when: !when }, SINK, [condition]);
        let result = body(self);
        self.place(skip);
        result
    }

    fn instruction(&mut self, instruction: &Instruction<'a>) {
        self.origin = Origin { line: instruction.line, span: instruction.span.clone() };
        self.first_step = self.module.steps.len();
        let mut modifiers = Modifiers::new(instruction.opcode);
        let guard = match instruction.guard {
            Some(Operand::Not(name)) => self.source(&Operand::Name(name, 0), Type::PREDICATE).map(|p| (p, false)),
            Some(ref guard) => self.source(guard, Type::PREDICATE).map(|p| (p, true)),
            None => Some((ZERO, false)),
        };
        let decode = |builder: &mut Self, modifiers: &mut Modifiers<'a>| {
            let start = builder.module.steps.len();
            let known = guard.is_some_and(|guard| builder.dispatch(modifiers, &instruction.operands, guard).is_some());
            if !known || !modifiers.is_empty() {
                builder.module.steps.truncate(start);
                builder.module.origins.truncate(start);
                builder.emit(Op::Unsupported, SINK, []);
            }
        };
        match guard {
            Some((predicate, when)) if predicate != ZERO && modifiers.name != "bra" => {
                self.conditional(predicate, when, |builder| decode(builder, &mut modifiers));
            }
            _ => decode(self, &mut modifiers),
        }
    }

    fn dispatch(&mut self, m: &mut Modifiers<'a>, operands: &[Operand<'a>], guard: (Register, bool)) -> Option<()> {
        match m.name {
            "bra" => self.branch(m, operands, guard),
            "mov" => self.mov(m, operands),
            "cvt" => self.convert(m, operands),
            "setp" | "set" => self.compare(m, operands),
            "selp" | "slct" => self.select(m, operands),
            "ld" | "ldu" | "st" => self.transfer(m, operands),
            "cvta" | "isspacep" => self.address_space(m, operands),
            "cp" => self.copy_async(m, operands),
            "tex" | "tld4" | "suld" | "sust" => self.texture(m, operands),
            "atom" | "red" => self.atomic(m, operands),
            "mbarrier" => self.memory_barrier(m, operands),
            "call" => self.call(m, operands),
            "bar" | "barrier" => self.barrier(m, operands),
            "shfl" | "vote" | "match" | "redux" | "elect" | "activemask" => self.warp(m, operands),
            "mma" | "wmma" | "ldmatrix" | "stmatrix" | "movmatrix" => self.matrix(m, operands),
            "and" | "or" | "xor" | "not" | "cnot" | "shl" | "shr" | "shf" | "popc" | "clz" | "brev" | "bfind"
            | "bfe" | "bfi" | "bmsk" | "szext" | "fns" | "prmt" | "lop3" => self.bits(m, operands),
            name if name.starts_with('v') => self.video(m, operands),
            _ if m.is_float() => self.float(m, operands),
            "add" | "sub" | "addc" | "subc" | "mul" | "mad" | "madc" | "mul24" | "mad24" | "div" | "rem" | "abs"
            | "neg" | "min" | "max" | "sad" | "dp4a" | "dp2a" => self.integer(m, operands),
            _ => self.control(m, operands),
        }
    }
}
