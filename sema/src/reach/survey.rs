//! Facts about a function's body that do not depend on which of its code is live.

use rustc_hash::FxHashSet;

use crate::tree::{ExprKind, LocalId, Node, Program, Stmt};

#[derive(Default)]
pub struct Survey {
    /// The variables that are used in some way other than by loading them, and so might change.
    pub exposed: FxHashSet<LocalId>,
    /// The number of expressions and statements.
    pub size: usize,
    /// Whether it assigns to anything or holds assembly.
    pub has_effects: bool,
}

impl Survey {
    pub fn of<'a>(program: &Program<'a>, body: &'a Stmt<'a>) -> Self {
        let mut survey = Self::default();
        let mut pending = vec![Node::Stmt(body)];
        while let Some(node) = pending.pop() {
            survey.size += 1;
            match node {
                Node::Expr(expr) => match expr.kind {
                    ExprKind::Load(place) if matches!(place.kind, ExprKind::Local(_)) => continue,
                    ExprKind::Local(local) => _ = survey.exposed.insert(local),
                    ExprKind::Assign { .. } | ExprKind::Update { .. } => survey.has_effects = true,
                    _ => {}
                },
                Node::Stmt(stmt) => survey.has_effects |= matches!(stmt, Stmt::Asm(_)),
            }
            program.for_each_child(node, |child| pending.push(child));
        }
        survey
    }
}
