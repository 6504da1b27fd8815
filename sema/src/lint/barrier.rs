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
use crate::tree::{Expr, ExprKind, ExprNode, FunctionName, LocalId, Node, Owner, Stmt};

const BARRIERS: [&str; 6] =
    ["__syncthreads", "__syncthreads_and", "__syncthreads_count", "__syncthreads_or", "barrier", "work_group_barrier"];

/// What some code holds.
#[derive(Clone, Copy, Default)]
struct Facts {
    reads_thread: bool,
    /// Memory counts too, since any thread may have put the same value there.
    reads_other: bool,
    /// The first barrier, and how many there are.
    barrier: Option<Span>,
    barriers: usize,
    /// Set if the code's value is just this.
    exactly: Option<Reading>,
}

/// A quantity along one axis of the block.
#[derive(Clone, Copy)]
enum Reading {
    Thread(i128),
    Size(i128),
}

/// The axis that a call to a builtin or a work-item function names.
fn axis_of(call: Expr) -> Option<i128> {
    let (ExprKind::Builtin { args: &[mut axis], .. } | ExprKind::Call { args: &[mut axis], .. }) = call.kind else {
        return None;
    };
    while let ExprKind::Convert(operand) = axis.kind {
        axis = operand;
    }
    if let ExprKind::Int(axis) = axis.kind { Some(axis) } else { None }
}

/// Whether these are a thread's index and its block's size, which is greater for every thread.
fn is_index_and_size(operands: &[Facts]) -> bool {
    match (operands[0].exactly, operands[1].exactly) {
        (Some(Reading::Thread(a)), Some(Reading::Size(b))) | (Some(Reading::Size(a)), Some(Reading::Thread(b))) => {
            a == b
        }
        _ => false,
    }
}

impl Facts {
    fn splits_the_block(self) -> bool {
        self.reads_thread && !self.reads_other
    }

    /// What a variable holds once it has this value.
    fn stored(self) -> Self {
        Self { barrier: None, barriers: 0, ..self }
    }
}

#[derive(Default)]
struct Warnings {
    certain: Vec<Diagnostic>,
    /// For branches that return. These hold only if the other threads meet no later barrier.
    unmatched: Vec<Diagnostic>,
}

fn ends_in_return(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Block([.., Stmt::Return(_)]))
}

/// The variable that `place` is, or is a part of.
fn variable_of(mut place: Expr) -> Option<LocalId> {
    while let ExprKind::Part { base, .. } = place.kind {
        place = base;
    }
    if let ExprKind::Local(local) = place.kind { Some(local) } else { None }
}

fn warning(barrier: Span, condition: Expr) -> Diagnostic {
    let message = "only some threads of the block may reach this barrier, which can hang the kernel";
    Diagnostic::warning(Warning::DivergentBarrier, barrier, message)
        .note(condition.span, "this condition depends on the thread's index")
}

impl BitOr for Facts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let (reads_thread, reads_other) =
            (self.reads_thread | other.reads_thread, self.reads_other | other.reads_other);
        Self {
            reads_thread,
            reads_other,
            barrier: self.barrier.or(other.barrier),
            barriers: self.barriers + other.barriers,
            exactly: None,
        }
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

    /// Whether `expr` calls a member of the cooperative group of the whole block, or passes that group alone.
    fn is_on_block(&self, expr: Expr<'a>) -> bool {
        let ExprKind::Call { function, .. } = expr.kind else { return false };
        let class = match (self.program.functions[function].owner, self.program.functions[function].signature.params) {
            (Owner::Class(class), _) => Some(class),
            (_, [group]) => group.referent().class(),
            _ => None,
        };
        class.and_then(|class| self.program.classes[class].name).is_some_and(|name| self.text(name) == "thread_block")
    }

    /// `blockDim` is a temporary that is constructed from the size along each axis.
    fn member_of_block_size(&self, place: Expr<'a>) -> Option<Reading> {
        let ExprKind::Part { base, offset, .. } = place.kind else { return None };
        let ExprKind::Temporary { init, .. } = base.kind else { return None };
        let ExprKind::Construct { args, .. } = init.kind else { return None };
        let size = *args.get(offset as usize / size_of::<u32>())?;
        let is_built_in = self.is_library(size.span.first) && self.library_callee(size)? == "__builtin_block_size";
        axis_of(size).filter(|_| is_built_in).map(Reading::Size)
    }

    pub(super) fn is_barrier(&self, expr: Expr<'a>) -> bool {
        self.library_callee(expr)
            .is_some_and(|name| BARRIERS.contains(&name) || name == "sync" && self.is_on_block(expr))
    }

    pub(super) fn check_barriers(&mut self, body: &'a Stmt<'a>) {
        let mut warnings = Warnings::default();
        self.facts(Node::Stmt(body), &mut FxHashMap::default(), &mut warnings);
        self.diagnostics.extend(warnings.certain.into_iter().chain(warnings.unmatched));
    }

    fn facts(&self, node: Node<'a>, locals: &mut FxHashMap<LocalId, Facts>, warnings: &mut Warnings) -> Facts {
        let mut parts = Vec::new();
        self.program.for_each_child(node, |child| parts.push(deeper(|| self.facts(child, locals, warnings))));
        let mut facts = parts.iter().copied().fold(Facts::default(), Facts::bitor);
        match node {
            Node::Stmt(&Stmt::Let { local, .. }) => _ = locals.insert(local, parts[0].stored()),
            Node::Stmt(&Stmt::If { condition, then, .. }) if parts[0].splits_the_block() => {
                let mut barriers = parts[1..].iter().filter_map(|branch| branch.barrier);
                if let (Some(barrier), None) = (barriers.next(), barriers.next()) {
                    let leaves = parts[1].barrier.is_some() && ends_in_return(then);
                    let list = if leaves { &mut warnings.unmatched } else { &mut warnings.certain };
                    list.push(warning(barrier, condition));
                }
            }
            Node::Stmt(Stmt::Switch(switch)) if parts[0].splits_the_block() && parts[1].barriers == 1 => {
                warnings.certain.extend(parts[1].barrier.map(|barrier| warning(barrier, switch.value)));
            }
            Node::Stmt(_) => {}
            Node::Expr(expr) => match (expr.kind, self.library_callee(expr)) {
                (ExprKind::Local(local), _) => facts = locals.get(&local).copied().unwrap_or(facts),
                (ExprKind::Assign { place: &ExprNode { kind: ExprKind::Local(local), .. }, .. }, _) => {
                    locals.insert(local, parts[0].stored());
                }
                (ExprKind::Assign { place, .. } | ExprKind::Update { place, .. }, _) => {
                    locals.extend(variable_of(place).map(|local| (local, facts.stored())));
                }
                // Anything may be stored through it.
                (ExprKind::AddressOf(place), _) => {
                    facts.reads_other = true;
                    locals.extend(variable_of(place).map(|local| (local, facts.stored())));
                }
                (ExprKind::And(..), _) if parts.iter().any(|part| part.splits_the_block()) => facts.reads_other = false,
                (ExprKind::Load(_) | ExprKind::Convert(_), _) if !expr.ty.is_bool() => facts = parts[0],
                (ExprKind::Part { .. }, _) => facts.exactly = self.member_of_block_size(expr),
                (ExprKind::Compare(..), _) if is_index_and_size(&parts) => facts.reads_thread = false,
                (_, Some("__builtin_thread_id" | "get_local_id")) => {
                    (facts.reads_thread, facts.exactly) = (true, axis_of(expr).map(Reading::Thread));
                }
                (_, Some("thread_rank" | "thread_index")) if self.is_on_block(expr) => facts.reads_thread = true,
                (_, Some("__builtin_block_size" | "get_local_size")) => {
                    facts.exactly = axis_of(expr).map(Reading::Size)
                }
                _ if self.is_barrier(expr) => {
                    warnings.unmatched.clear();
                    facts = Facts { reads_other: true, barrier: Some(expr.span), barriers: 1, ..facts };
                }
                (
                    ExprKind::Builtin { .. } | ExprKind::Call { .. } | ExprKind::Deref(_) | ExprKind::Offset { .. },
                    _,
                ) => {
                    facts.reads_other = true;
                }
                _ => {}
            },
        }
        facts
    }
}
