//! `noexcept`: of expressions, of functions and in their types. Nothing is thrown on a device, but templates can ask.

use rcuda_frontend::syntax::{self as ast, Chunk};
use rcuda_frontend::token::{Pos, Span};

use crate::class::Synthesized;
use crate::context::{Context, Demand, R, Sema, Stop};
use crate::names::{Entity, Key, ScopeKind};
use crate::tree::*;

impl<'a> Sema<'a> {
    pub(super) fn noexcept(&mut self, operand: &'a ast::Expr<'a>, span: Span) -> R<Expr<'a>> {
        let operand = self.unevaluated(|s| s.expr(operand).and_then(|operand| s.discarded(operand)))?;
        self.cannot_throw(Node::Expr(operand)).map(|answer| self.int(answer.into(), self.types.bool, span))
    }

    pub(super) fn cannot_throw(&mut self, node: Node<'a>) -> R<bool> {
        for call in self.calls(node) {
            let is_noexcept = match call.kind {
                ExprKind::Call { function, .. } | ExprKind::Construct { constructor: function, .. } => {
                    self.is_noexcept(function, call.span)?
                }
                ExprKind::CallIndirect { pointer, .. } => {
                    pointer.ty.pointee().and_then(Ty::signature).is_some_and(|callee| callee.noexcept == Noexcept::Yes)
                }
                _ => true,
            };
            if !is_noexcept {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The calls and constructions under `node`.
    pub(super) fn calls(&self, node: Node<'a>) -> Vec<Expr<'a>> {
        let (mut pending, mut calls) = (vec![node], Vec::new());
        while let Some(node) = pending.pop() {
            if let Node::Expr(expr) = node
                && let ExprKind::Call { .. } | ExprKind::Construct { .. } | ExprKind::CallIndirect { .. } = expr.kind
            {
                calls.push(expr);
            }
            self.program.for_each_child(node, |child| pending.push(child));
        }
        calls
    }

    pub fn is_noexcept(&mut self, function: FunctionId, at: Span) -> R<bool> {
        let info = &self.functions[function];
        if let Some(known) = info.is_noexcept {
            return Ok(known);
        }
        let Function { owner, has_this, signature, .. } = self.program.functions[function];
        let (written, synthesized) = (info.suffix.filter(|(suffix, _)| suffix.noexcept.is_some()), info.synthesized);
        let cx = Context::at(written.map_or(self.cx.scope, |(_, scope)| scope));
        let answer = self.demand(Demand::Other, at, cx, |s| match (written, owner, synthesized) {
            (Some((suffix, _)), ..) => {
                let this = match owner {
                    Owner::Class(class) if has_this => Some(s.classes[class].ty.qualified(signature.this_quals)),
                    _ => None,
                };
                Ok(s.written_noexcept(suffix, this)? == Noexcept::Yes)
            }
            (_, Owner::Class(class), _) if s.functions[function].key == Key::Destructor => {
                s.parts_cannot_throw(class, at)
            }
            (.., Some(Synthesized::Invoker(operator))) => s.is_noexcept(operator, at),
            (.., Some(Synthesized::Special(_))) if s.trivial_special(function).is_none() => {
                s.define_body(function, at);
                s.program.functions[function].body.map_or(Ok(true), |body| s.cannot_throw(Node::Stmt(body.stmt)))
            }
            _ => Ok(synthesized.is_some() || signature.noexcept == Noexcept::Yes),
        })?;
        Ok(*self.functions[function].is_noexcept.insert(answer))
    }

    /// Whether the destructors of all the parts of `class` are `noexcept`.
    fn parts_cannot_throw(&mut self, class: ClassId, at: Span) -> R<bool> {
        for inner in self.subobjects(class).iter().filter_map(|part| part.member.ty.flattened().0.class()) {
            let destructor = self.destructor(inner, at)?;
            if !self.is_noexcept(destructor, at)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// What a suffix in the current scope says. `this` is the type of a member function's object.
    fn written_noexcept(&mut self, suffix: &ast::FunctionSuffix<'a>, this: Option<Ty<'a>>) -> R<Noexcept<'a>> {
        let Some(condition) = suffix.noexcept.filter(|condition| !condition.is_empty()) else {
            return Ok(if suffix.noexcept.is_some() { Noexcept::Yes } else { Noexcept::No });
        };
        let scope = self.new_scope(ScopeKind::Prototype);
        if let Some(object) =
            this.filter(|object| object.class().is_some_and(|class| self.classes[class].closure.is_none()))
        {
            self.declare_in(scope, Key::This, Entity::Param(0, self.types.pointer(object)), Pos::default());
        }
        self.in_scope(scope, |s| {
            s.parameters(suffix.params)?;
            let condition = s.parse_all(condition, |p| p.conditional())?;
            match s.bool_constant(condition, "the condition of 'noexcept'") {
                Err(Stop::Dependent) => s.symbolic(condition).map(|condition| Noexcept::If(s.alloc(condition))),
                answer => Ok(if answer? { Noexcept::Yes } else { Noexcept::No }),
            }
        })
    }

    /// Before C++17 no type is `noexcept`.
    fn types_have_noexcept(&self) -> bool {
        self.options.language.year >= 2017
    }

    pub fn noexcept_of_type(&mut self, suffix: &ast::FunctionSuffix<'a>) -> R<Noexcept<'a>> {
        if self.types_have_noexcept() { self.written_noexcept(suffix, None) } else { Ok(Noexcept::No) }
    }

    /// A function's declarator without its own `noexcept`, whose condition may name what is declared later.
    pub fn without_noexcept(&self, declarator: &ast::Declarator<'a>) -> ast::Declarator<'a> {
        let [inner @ .., Chunk::Function(suffix @ ast::FunctionSuffix { noexcept: Some(_), .. })] = declarator.chunks
        else {
            return *declarator;
        };
        let plain = Chunk::Function(self.alloc(ast::FunctionSuffix { noexcept: None, ..**suffix }));
        ast::Declarator { chunks: self.slice(&[inner, &[plain]].concat()), ..*declarator }
    }

    /// The type of a function as an expression.
    pub fn function_type(&mut self, function: FunctionId, at: Span) -> R<Ty<'a>> {
        let is_noexcept = self.types_have_noexcept() && self.is_noexcept(function, at)?;
        let noexcept = if is_noexcept { Noexcept::Yes } else { Noexcept::No };
        Ok(self.types.function(Signature { noexcept, ..*self.program.functions[function].signature }))
    }
}
