//! What live code may not do, and how the user is told.

use rcuda_builtins::table::Builtin;
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::Span;
use rcuda_targets::Unsupported;
use rustc_hash::FxHashSet;

use super::graph::{Edge, Graph};
use crate::constant::Definitions;
use crate::tree::{FunctionId, GlobalId, RefusalId};

#[derive(Clone, Debug)]
pub enum Fault {
    Refusal(RefusalId),
    Builtin(&'static Builtin, Unsupported),
    Unsupported(Unsupported),
    HostCall(FunctionId),
    HostAddress(FunctionId),
    KernelCall(FunctionId),
    Undefined(FunctionId),
    HostVariable(GlobalId),
}

/// The errors for faults, each with the node of `graph` that holds it, and whether it is news to the user.
pub fn report(defs: &dyn Definitions, graph: &Graph, faults: &[(Edge, Fault)]) -> Vec<(usize, Diagnostic, bool)> {
    let program = defs.program();
    let (hidden, own): (Vec<_>, Vec<_>) = faults.iter().partition(|(at, _)| graph.is_library(program, at.node));
    let own = own.into_iter().map(|(at, fault)| (*at, fault, None));
    let mut found: Vec<_> = own.chain(blame_callers(defs, graph, &hidden)).collect();
    found.sort_by_key(|(at, ..)| at.span.first);

    // The instances of a template share their spans, and a missing definition is one mistake however often it shows.
    let (mut spans, mut undefined) = (FxHashSet::default(), FxHashSet::default());
    let mut errors = Vec::new();
    for (at, fault, callee) in found {
        let error = match callee {
            Some(callee) => fault.through(defs, at.span, &graph.name(defs, callee)),
            None => fault.describe(defs, at.span),
        };
        let is_repeated = matches!(*fault, Fault::Undefined(function) if !undefined.insert(function));
        let is_new = spans.insert(error.span) && !is_repeated;
        errors.push((at.node, if is_new { graph.with_chain(defs, at.node, error) } else { error }, is_new));
    }
    errors
}

/// Each of the user's calls that leads to a fault inside the library, with the fault and the function called.
fn blame_callers<'f>(
    defs: &dyn Definitions,
    graph: &Graph,
    faults: &[&'f (Edge, Fault)],
) -> Vec<(Edge, &'f Fault, Option<usize>)> {
    if faults.is_empty() {
        return Vec::new();
    }
    let (mut users, mut blamed) = (graph.users(), Vec::new());
    for (at, fault) in faults {
        let mut pending = vec![at.node];
        while let Some(node) = pending.pop() {
            for user in std::mem::take(&mut users[node]) {
                if graph.is_library(defs.program(), user.node) {
                    pending.push(user.node);
                } else {
                    blamed.push((user, fault, Some(node)));
                }
            }
        }
    }
    blamed
}

impl Fault {
    fn describe(&self, defs: &dyn Definitions, span: Span) -> Diagnostic {
        let program = defs.program();
        let about = |id: FunctionId, before: &str, after: &str| {
            let message = format!("{before} '{}' {after}", defs.function_name(id));
            Diagnostic::error(span, message).note(program.functions[id].span, "declared here")
        };
        let mark = "mark it __device__ or __host__ __device__";
        match *self {
            Fault::Refusal(refusal) => program.refusals[refusal].clone(),
            Fault::Builtin(_, ref reason) | Fault::Unsupported(ref reason) => unsupported(span, reason.clone()),
            Fault::HostCall(id) => about(id, "the host function", "cannot be called from device code").help(mark),
            Fault::HostAddress(id) => about(id, "the host function", "has no address in device code").help(mark),
            Fault::KernelCall(id) => about(id, "the kernel", "cannot be called or launched from device code")
                .help("device-side launches are not supported; move its work into a __device__ function"),
            Fault::Undefined(id) => about(id, "the function", "is used but never defined"),
            Fault::HostVariable(id) => {
                let message = format!("the host variable '{}' cannot be used in device code", defs.global_name(id));
                Diagnostic::error(span, message)
                    .note(program.globals[id].span, "declared here")
                    .help("mark it __device__ or __constant__, or make it constexpr")
            }
        }
    }

    /// The error at a call to the library function `name`, inside which this fault lies.
    fn through(&self, defs: &dyn Definitions, span: Span, name: &str) -> Diagnostic {
        if let Fault::Builtin(builtin, _) = self
            && builtin.vendor == defs.program().target.triple().vendor()
            && let Err(reason) = defs.program().target.clone().require(name, builtin.features())
        {
            return unsupported(span, reason);
        }
        let inner = self.describe(defs, span);
        Diagnostic { span: Some(span), message: format!("'{name}' cannot be used here: {}", inner.message), ..inner }
    }
}

pub fn unsupported(span: Span, reason: Unsupported) -> Diagnostic {
    reason.help.into_iter().fold(Diagnostic::error(span, reason.message), Diagnostic::help)
}
