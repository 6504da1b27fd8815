//! Uses of a local constant that need more than its value.
//!
//! Its name means read-only data. It also has an automatic variable, which lambdas capture, and which gives a scalar
//! its address in each call.

use rcuda_frontend::language::Dialect;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::CaptureMode;

use crate::context::{R, Sema};
use crate::names::ScopeKind;
use crate::tree::*;

impl<'a> Sema<'a> {
    /// The automatic variable of `global`, if it has one and the current expression runs.
    fn automatic_of(&self, global: GlobalId) -> Option<LocalId> {
        self.globals[global].automatic.filter(|_| !self.cx.is_unevaluated && !self.cx.is_constexpr)
    }

    /// The lambdas between here and the function that declares `local`, innermost first.
    fn lambdas_around(&self, local: LocalId) -> Vec<ClassId> {
        let functions = self.scope_chain(self.cx.scope).filter_map(|scope| match self.scopes[scope].kind {
            ScopeKind::Function(function) => Some(function),
            _ => None,
        });
        let lambda = |function| match self.program.functions[function].owner {
            Owner::Class(class) if self.classes[class].closure.is_some() => Some(class),
            _ => None,
        };
        functions.take_while(|&function| self.local_owners[local] != Some(function)).map_while(lambda).collect()
    }

    /// Whether this is an extended lambda of CUDA. Those capture even the constants that they only read.
    pub(super) fn follows_nvcc(&mut self, class: ClassId) -> bool {
        self.closure(class).is_extended && self.options.language.dialect == Dialect::Cuda
    }

    /// Gives a lambda with a default capture the constant that its body needs, unless its closure is laid out.
    fn need_constant(&mut self, class: ClassId, global: GlobalId, local: LocalId) {
        let Some(mode) = self.closure(class).default else { return };
        if self.classes[class].layout.is_some() {
            self.capture_constant(class, global, mode);
        }
        self.closure(class).confirm(local);
    }

    /// Notes that an expression names `global`.
    pub(super) fn name_constant(&mut self, global: GlobalId) {
        let Some(local) = self.globals[global].automatic else { return };
        let lambdas = self.lambdas_around(local);
        self.cx.names_outer_constant |= !lambdas.is_empty();
        if self.automatic_of(global).is_none() {
            return;
        }
        for class in lambdas {
            // What Clang captures for a generic lambda depends on which of its expressions are dependent.
            if self.follows_nvcc(class) || self.classes[class].layout.is_none() {
                self.need_constant(class, global, local);
            }
        }
    }

    /// `place` as the object whose address is taken.
    pub fn own_object(&mut self, place: Expr<'a>) -> R<Expr<'a>> {
        if let ExprKind::Conditional { condition, then, otherwise } = place.kind
            && place.is_place()
        {
            let (then, otherwise) = deeper(|| Ok((self.own_object(then)?, self.own_object(otherwise)?)))?;
            return Ok(self.alloc(ExprNode { kind: ExprKind::Conditional { condition, then, otherwise }, ..*place }));
        }
        let ExprKind::Global(global) = place.kind else { return Ok(place) };
        let (Some(local), Some(init)) = (self.automatic_of(global), self.globals[global].literal) else {
            return Ok(place);
        };
        if self.local_owners[local] == self.cx.body.function {
            return Ok(self.alloc(ExprNode { kind: ExprKind::Temporary { local, init, cleanup: None }, ..*place }));
        }
        let (Some(&class), Some(_)) = (self.lambdas_around(local).first(), self.cx.body.function) else {
            return Ok(place);
        };
        // A closure that the host fills takes its copy where Clang does: at the end of the full-expression.
        let closure = self.closure(class);
        if !closure.is_extended || closure.default == Some(CaptureMode::Reference) {
            self.need_constant(class, global, local);
        }
        match self.closure(class).capture_of(local) {
            Some(_) => self.captured_place(local, place.span),
            // Unlike the bare name, this is still a use once it is read.
            None => Ok(self.alloc(ExprNode { kind: ExprKind::Deref(self.address_of(place)), ..*place })),
        }
    }

    /// Captures the constants that a full-expression uses.
    pub(super) fn capture_used_constants(&mut self, expr: Expr<'a>) {
        if std::mem::take(&mut self.cx.names_outer_constant) && !self.cx.is_unevaluated {
            for (class, global, local) in self.used_constants(expr) {
                self.need_constant(class, global, local);
            }
        }
    }

    /// The same for a constant expression. Only Clang captures for one, which matters only where the host does too.
    pub fn capture_for_constant(&mut self, expr: Expr<'a>) {
        if self.cx.names_outer_constant && !self.cx.is_unevaluated {
            for (class, global, local) in self.used_constants(expr) {
                if self.closure(class).is_extended && !self.follows_nvcc(class) {
                    self.need_constant(class, global, local);
                }
            }
        }
    }

    /// The constants of which `expr` does more than read a scalar, each with the lambda that it is in.
    fn used_constants(&self, expr: Expr<'a>) -> Vec<(ClassId, GlobalId, LocalId)> {
        let mut used = Vec::new();
        let mut pending = vec![(Node::Expr(expr), false)];
        while let Some((node, is_read)) = pending.pop() {
            let start = pending.len();
            self.program.for_each_child(node, |child| pending.push((child, false)));
            pending[start..].reverse();
            let Node::Expr(expr) = node else { continue };
            match expr.kind {
                ExprKind::Load(_) => pending[start].1 = !expr.ty.is_class() && !expr.ty.is_array(),
                ExprKind::Part { .. } => pending[start].1 = is_read,
                ExprKind::Deref(ExprNode { kind: ExprKind::Offset { pointer, index }, .. })
                    if let ExprKind::AddressOf(array) = pointer.kind =>
                {
                    pending.splice(start.., [(Node::Expr(index), false), (Node::Expr(array), is_read)]);
                }
                ExprKind::Global(global) if !is_read && let Some(local) = self.globals[global].automatic => {
                    used.extend(self.lambdas_around(local).first().map(|&class| (class, global, local)));
                }
                _ => {}
            }
        }
        used
    }
}
