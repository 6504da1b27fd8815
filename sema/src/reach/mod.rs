//! Finds what the device really runs, and refuses there what only the host or another target can do.
//!
//! The verdict comes from the typed tree alone, so it is the same at every optimisation level.

mod fault;
mod graph;
mod live;
mod oracle;
mod survey;

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::Span;
use rcuda_targets::Property;
use rustc_hash::FxHashSet;

use crate::Options;
use crate::constant::{Definitions, body_of, value_of};
use crate::tree::{
    AsmId, AsmPiece, Data, Execution, Expr, FunctionId, Global, GlobalId, Linkage, Linked, Memory, Program, Reached,
    Relocation, Stmt,
};
use fault::Fault;
pub use fault::unsupported;
use graph::{Edge, Graph};
use live::{Use, liveness};
use oracle::{Informed, Uninformed};

/// Defines all that live code reaches from `roots`, fills [`Program::reached`], raises [`Program::target`] to what
/// that code needs, and gives its errors.
pub fn reach<'a>(defs: &mut dyn Definitions<'a>, roots: &[Linked], options: &Options) -> Vec<Diagnostic> {
    let (graph, faults, reached, asms) = Default::default();
    let mut search = Search { oracle: Informed::new(defs, &options.reflect), graph, faults, reached, asms };
    roots.iter().for_each(|&root| search.graph.add(root, None));
    let root_count = search.graph.nodes.len();
    let mut next = 0;
    while let Some(node) = search.graph.nodes.get(next) {
        match node.item {
            Linked::Function(function) => {
                search.reached.roots.extend((next < root_count).then_some(function));
                search.visit_function(next, function);
            }
            Linked::Global(global) => search.visit_global(next, global),
        }
        next += 1;
    }

    let Search { graph, faults, reached, .. } = search;
    defs.program_mut().reached = reached;
    let mut located = fault::report(defs, &graph, &faults);
    located.extend(graph.check_shared_memory(defs).into_iter().map(|(node, error)| (node, error, true)));
    if !located.is_empty() {
        defs.program_mut().interface.verdicts = graph.verdicts(defs, located.iter().map(|it| (it.0, &it.1)));
    }
    let mut errors = Vec::from_iter(located.into_iter().filter_map(|(_, error, is_new)| is_new.then_some(error)));
    if defs.program().target.triple().is_nvptx() {
        errors.extend(graph.check_initializer_cycles(defs));
    }
    defs.program_mut().target.settle();
    errors
}

/// Whether control can plainly reach the end of `stmt`.
pub fn falls_through<'a>(program: &Program<'a>, stmt: &'a Stmt<'a>) -> bool {
    liveness(&mut Uninformed(program, drop), stmt, &[]).falls_through
}

/// Calls `visit`, at least once, on each expression of `stmt` that is not plainly dead.
pub fn for_each_live<'a>(program: &Program<'a>, stmt: &'a Stmt<'a>, visit: impl FnMut(Expr<'a>)) {
    liveness(&mut Uninformed(program, visit), stmt, &[]);
}

/// A breadth-first search, so that the call chain in an error is a shortest one.
struct Search<'d, 'a> {
    oracle: Informed<'d, 'a>,
    graph: Graph,
    faults: Vec<(Edge, Fault)>,
    reached: Reached,
    asms: FxHashSet<AsmId>,
}

impl<'a> Search<'_, 'a> {
    fn program(&self) -> &Program<'a> {
        self.oracle.defs.program()
    }

    fn used_at(&self, node: usize) -> Span {
        self.graph.nodes[node].user.map_or_else(|| self.graph.span(self.program(), node), |user| user.span)
    }

    fn visit_function(&mut self, node: usize, function: FunctionId) {
        self.reached.functions.push(function);
        let used_at = self.used_at(node);
        let Some(body) = body_of(self.oracle.defs, function, used_at) else {
            let declared = &self.program().functions[function];
            if declared.linkage != Linkage::External && !declared.is_library {
                let at = self.graph.nodes[node].user.unwrap_or(Edge { node, span: used_at });
                self.faults.push((at, Fault::Undefined(function)));
            }
            return;
        };
        for (used, span) in liveness(&mut self.oracle, body.stmt, &[]).uses {
            self.follow(Edge { node, span }, used);
        }
    }

    fn visit_global(&mut self, node: usize, global: GlobalId) {
        self.reached.globals.push(global);
        let Global { memory, span, .. } = self.program().globals[global];
        if memory == Memory::Managed {
            self.admit_property(Edge { node, span }, Property::Managed);
        }
        let used_at = self.used_at(node);
        let Some(data) = value_of(self.oracle.defs, global, used_at) else { return };
        let size = self.program().size_of(self.program().globals[global].ty);
        if data.relocations.iter().any(|relocation| !(relocation.offset | size).is_multiple_of(8)) {
            self.admit_property(Edge { node, span }, Property::PackedAddress);
        }
        for relocation in self.without_host_overriders(global, data).relocations {
            let used = match relocation.target {
                Linked::Function(function) => Use::Address(function),
                Linked::Global(global) => Use::Global(global),
            };
            self.follow(Edge { node, span }, used);
        }
    }

    fn admit_property(&mut self, at: Edge, property: Property) {
        if let Err(reason) = self.oracle.defs.program_mut().target.admit_property(property) {
            self.faults.push((at, Fault::Unsupported(reason)));
        }
    }

    /// A class that is used on the device may have virtual functions for the host. Their slots become null.
    fn without_host_overriders(&mut self, global: GlobalId, data: Data<'a>) -> Data<'a> {
        let program = self.program();
        let is_dropped = |relocation: &Relocation| match relocation.target {
            Linked::Function(id) => program.functions[id].has_this && program.functions[id].is_host_only(),
            Linked::Global(_) => false,
        };
        if program.globals[global].name.is_some() || !data.relocations.iter().any(is_dropped) {
            return data;
        }
        let kept: Vec<_> = data.relocations.iter().copied().filter(|relocation| !is_dropped(relocation)).collect();
        let data = Data { relocations: self.oracle.defs.arena().alloc_slice_copy(&kept), ..data };
        self.oracle.defs.program_mut().globals[global].value = Some(data);
        data
    }

    fn follow(&mut self, at: Edge, used: Use) {
        match self.admit(at, used) {
            Ok(Some(item)) => self.graph.add(item, Some(at)),
            Ok(None) => {}
            Err(fault) => self.faults.push((at, fault)),
        }
    }

    /// Checks one use in live code, and gives the function or variable that it reaches.
    fn admit(&mut self, at: Edge, used: Use) -> Result<Option<Linked>, Fault> {
        let functions = &self.program().functions;
        match used {
            Use::Call(id) if functions[id].is_host_only() => Err(Fault::HostCall(id)),
            Use::Call(id) if functions[id].execution == Execution::Kernel => Err(Fault::KernelCall(id)),
            Use::Address(id) if functions[id].is_host_only() => Err(Fault::HostAddress(id)),
            Use::Call(id) | Use::Address(id) => Ok(Some(Linked::Function(id))),
            Use::Global(id) => {
                let is_host = self.program().globals[id].memory == Memory::Host;
                if is_host && value_of(self.oracle.defs, id, at.span).is_none() {
                    return Err(Fault::HostVariable(id));
                }
                Ok(Some(Linked::Global(id)))
            }
            Use::Builtin(builtin) => {
                let verdict = builtin.admit(&mut self.oracle.defs.program_mut().target);
                verdict.map(|()| None).map_err(|reason| Fault::Builtin(builtin, reason))
            }
            Use::Asm(asm) => self.admit_asm(at, asm).map(|()| None),
            Use::Refusal(refusal) => Err(Fault::Refusal(refusal)),
        }
    }

    fn admit_asm(&mut self, at: Edge, asm: AsmId) -> Result<(), Fault> {
        if self.asms.insert(asm) {
            self.reached.asms.push(asm);
        }
        let pieces = self.program().asms[asm].pieces.iter();
        let texts = pieces.filter_map(|piece| if let AsmPiece::Text(text) = piece { Some(&**text) } else { None });
        let text = texts.collect::<Vec<_>>().join(" ");
        let is_library = self.graph.is_library(self.program(), at.node);
        self.oracle.defs.program_mut().target.admit_asm(&text, is_library).map_err(Fault::Unsupported)
    }
}
