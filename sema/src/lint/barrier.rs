//! Barriers that only some threads of a block reach.
//!
//! A condition counts if it depends on the thread's index in its block, and not on the block's. One that depends on
//! both is usually a bounds check whose other threads end at once, which holds up no barrier.

use std::ops::BitOr;

use rcuda_frontend::diagnostic::{Diagnostic, Warning};
use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;
use rustc_hash::FxHashMap;

use crate::context::Sema;
use crate::tree::{Expr, ExprKind, FunctionName, LocalId, Node, Stmt};

const BARRIERS: [&str; 6] =
    ["__syncthreads", "__syncthreads_and", "__syncthreads_count", "__syncthreads_or", "barrier", "work_group_barrier"];

/// What some code holds.
#[derive(Clone, Copy, Default)]
struct Facts {
    reads_thread: bool,
    /// Memory counts too, since any thread may have put the same value there.
    reads_other: bool,
    barrier: Option<Span>,
}

impl BitOr for Facts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let (reads_thread, reads_other) =
            (self.reads_thread | other.reads_thread, self.reads_other | other.reads_other);
        Self { reads_thread, reads_other, barrier: self.barrier.or(other.barrier) }
    }
}

impl<'a> Sema<'a> {
    /// The name of the builtin or library function that `expr` calls.
    fn library_callee(&self, expr: Expr<'a>) -> Option<&str> {
        match expr.kind {
            ExprKind::Builtin { builtin, .. } => Some(builtin.name()),
            ExprKind::Call { function, .. } => match &self.program.functions[function] {
                callee if let (true, FunctionName::Plain(name)) = (callee.is_library, callee.name) => {
                    Some(self.text(name))
                }
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn is_barrier(&self, expr: Expr<'a>) -> bool {
        self.library_callee(expr).is_some_and(|name| BARRIERS.contains(&name))
    }

    pub(super) fn check_barriers(&mut self, body: &'a Stmt<'a>) {
        let mut warnings = Vec::new();
        self.facts(Node::Stmt(body), &mut FxHashMap::default(), &mut warnings);
        self.diagnostics.append(&mut warnings);
    }

    fn facts(&self, node: Node<'a>, locals: &mut FxHashMap<LocalId, Facts>, warnings: &mut Vec<Diagnostic>) -> Facts {
        let mut parts = Vec::new();
        self.program.for_each_child(node, |child| parts.push(deeper(|| self.facts(child, locals, warnings))));
        let mut facts = parts.iter().copied().fold(Facts::default(), Facts::bitor);
        match node {
            Node::Stmt(&Stmt::Let { local, .. }) => _ = locals.insert(local, Facts { barrier: None, ..facts }),
            Node::Stmt(Stmt::If { condition, .. }) if parts[0].reads_thread && !parts[0].reads_other => {
                let mut barriers = parts[1..].iter().filter_map(|branch| branch.barrier);
                if let (Some(barrier), None) = (barriers.next(), barriers.next()) {
                    let message = "only some threads of the block may reach this barrier, which can hang the kernel";
                    let warning = Diagnostic::warning(Warning::DivergentBarrier, barrier, message);
                    warnings.push(warning.note(condition.span, "this condition depends on the thread's index"));
                }
            }
            Node::Stmt(_) => {}
            Node::Expr(expr) => match (expr.kind, self.library_callee(expr)) {
                (ExprKind::Local(local), _) => facts = locals.get(&local).copied().unwrap_or(facts),
                (_, Some("__builtin_thread_id" | "get_local_id")) => facts.reads_thread = true,
                (_, Some("__builtin_block_size" | "get_local_size")) => {}
                _ if self.is_barrier(expr) => (facts.barrier, facts.reads_other) = (Some(expr.span), true),
                (ExprKind::Builtin { .. } | ExprKind::Call { .. } | ExprKind::Deref(_), _) => facts.reads_other = true,
                _ => {}
            },
        }
        facts
    }
}
