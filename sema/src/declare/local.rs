//! Automatic variables. One with a constant value becomes read-only data: see `expr/local_constant.rs`.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::{Span, Symbol};

use super::Pending;
use crate::budget::Work;
use crate::context::{R, Sema};
use crate::expr::Operand;
use crate::init::Init;
use crate::names::{Entity, Key, Variable};
use crate::tree::*;

/// Gives a variable's initialiser, once its name is in scope.
pub(crate) type InitSource<'s, 'a> = &'s mut dyn FnMut(&mut Sema<'a>) -> R<Init<'a>>;

impl<'a> Sema<'a> {
    pub fn new_local(&mut self, name: Option<Symbol>, ty: Ty<'a>, span: Span) -> LocalId {
        self.spend(Work::Step, 3);
        self.local_owners.push(self.cx.body.function);
        let align = self.program.align_of(ty);
        self.program.locals.push(Local { name, ty, align, span, is_grid_constant: false, table: None })
    }

    pub fn local_variable(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        base: Ty<'a>,
        init: InitSource<'_, 'a>,
    ) -> R<Variable> {
        let span = declaration.span;
        let name = declaration.declarator.name.map(|_| self.simple_name(declaration)).transpose()?;
        let declare = |s: &mut Self, variable| {
            name.map_or(Ok(()), |name| s.declare(Key::Name(name), Entity::Variable(variable), span))
        };
        let ty = self.variable_type(declaration, base)?;
        if declaration.specifiers.is_thread_local {
            return self.unsupported(span, "'thread_local' in device code is");
        }
        if ty.is_class() && self.is_device_only() {
            // Before the name is declared, so that its uses add no errors.
            self.require_complete(ty, span)?;
        }
        let may_be_constant = |ty: Ty| {
            declaration.specifiers.is_constexpr || ty.quals == Quals::CONST && (ty.is_integral() || ty.is_enum())
        };
        // Any other variable is in scope in its own initialiser.
        let mut local = None;
        if !ty.has_auto() && !may_be_constant(ty) {
            local = Some(self.new_local(name, ty, span));
            local.map_or(Ok(()), |local| declare(self, Variable::Local(local)))?;
        }
        let outer = self.cx.is_constexpr;
        self.cx.is_constexpr |= declaration.specifiers.is_constexpr;
        let result = init(self).and_then(|init| {
            let ty = self.deduced_type(declaration, ty, init)?;
            Ok((ty, self.initialize(ty, init, span)?))
        });
        self.cx.is_constexpr = outer;
        let (ty, value) = result?;
        let ty = if ty.is_unbounded_array() { value.ty.qualified(ty.quals) } else { ty };
        let align = self.alignment_of(declaration, ty)?;
        if may_be_constant(ty)
            && let Some(global) = self.local_constant(name, ty, value, declaration.specifiers.is_constexpr)?
        {
            self.program.globals[global].align = align;
            self.capture_for_constant(value);
            if !ty.is_reference() && !self.is_opencl() {
                let local = self.new_local(name, ty, span);
                (self.globals[global].automatic, self.program.locals[local].align) = (Some(local), align);
            }
            return declare(self, Variable::Global(global)).map(|()| Variable::Global(global));
        }
        let id = local.unwrap_or_else(|| self.new_local(name, ty, span));
        (self.program.locals[id].ty, self.program.locals[id].align) = (ty, align);
        if local.is_none() {
            declare(self, Variable::Local(id))?;
        }
        self.start_life(id, value).map(|()| Variable::Local(id))
    }

    /// `ty` with its `auto`, or its class template's arguments, deduced.
    pub fn deduced_type(&mut self, declaration: &'a ast::TypeId<'a>, ty: Ty<'a>, init: Init<'a>) -> R<Ty<'a>> {
        if !ty.has_auto() {
            return Ok(ty);
        }
        if let Some(template) = self.undeduced_template(&declaration.specifiers) {
            return self.deduce_class(template, init, declaration.span).map(|class| class.qualified(ty.quals));
        }
        let operand = match init {
            Init::Copy(Operand::List(list)) => {
                let list = self.initializer_list_for(list)?;
                return Ok(self.types.replace_auto(ty, list));
            }
            Init::Copy(only) | Init::Direct(&[only]) => only,
            Init::List(crate::expr::List { items: [only], .. }) => only.value,
            _ => return self.error(declaration.span, "a variable of deduced type needs one initialiser"),
        };
        match (ty.kind(), operand) {
            (TypeKind::Auto { decltype: true }, Operand::Expr(expr)) => Ok(self.decltype_of(expr)),
            _ => self.deduce_auto(ty, operand),
        }
    }

    fn local_constant(
        &mut self,
        name: Option<Symbol>,
        ty: Ty<'a>,
        value: Expr<'a>,
        is_required: bool,
    ) -> R<Option<GlobalId>> {
        let literal = self.literal_of(value).filter(|_| !ty.is_reference());
        if literal.is_none() && !is_required || self.has_mutable_part(ty) {
            return Ok(None);
        }
        let global = self.new_global(ty, value.span);
        self.program.globals[global].name = name;
        self.program.globals[global].owner = self.owner_in(self.cx.scope, name.map(Ok));
        self.globals[global].literal = literal;
        self.globals[global].pending = literal.map(Pending::Value);
        if literal.is_none() {
            self.store_value(global, value)?;
        }
        self.cx.has_cleanups = false;
        Ok(Some(global))
    }

    /// Emits a variable's initialisation, and arranges its destruction and that of the temporaries bound to it.
    pub fn start_life(&mut self, local: LocalId, value: Expr<'a>) -> R<()> {
        let Local { ty, span, .. } = self.program.locals[local];
        let mut cleanups = Vec::new();
        let may_refer = self.cx.has_cleanups && !ty.is_pointer();
        let value = if may_refer { self.extend_temporaries(value, &mut cleanups) } else { value };
        let init = self.full(value);
        let place = self.node(ExprKind::Local(local), ty, Category::LValue, span);
        let destruction = self.destruction(place);
        let is_plain = cleanups.is_empty() && matches!(destruction, Ok(None));
        let init = if is_plain { self.copy_of_table(local, init).unwrap_or(init) } else { init };
        self.emit(Stmt::Let { local, init });
        cleanups.extend(destruction?);
        cleanups.into_iter().for_each(|cleanup| self.defer(cleanup));
        Ok(())
    }

    /// An unnamed variable that holds `operand`, with `ty` deduced if it has an `auto`.
    pub fn hidden_variable(&mut self, ty: Ty<'a>, operand: Operand<'a>) -> R<LocalId> {
        let span = operand.span();
        let ty = if ty.has_auto() { self.deduce_auto(ty, operand)? } else { ty };
        let value = self.initialize(ty, Init::Copy(operand), span)?;
        let local = self.new_local(None, ty, span);
        self.start_life(local, value).map(|()| local)
    }

    /// `expr` without the cleanups of the temporaries that it or its members refer to, which go to `cleanups`.
    fn extend_temporaries(&mut self, expr: Expr<'a>, cleanups: &mut Vec<Expr<'a>>) -> Expr<'a> {
        if let ExprKind::Conditional { condition, then, otherwise } = expr.kind
            && expr.is_place()
        {
            let [then, otherwise] = [then, otherwise].map(|arm| deeper(|| self.extend_in_arm(arm, cleanups)));
            return self.alloc(ExprNode { kind: ExprKind::Conditional { condition, then, otherwise }, ..*expr });
        }
        let mut extend = |inner| deeper(|| self.extend_temporaries(inner, cleanups));
        let kind = match expr.kind {
            // A member array that has decayed is only pointed to.
            ExprKind::AddressOf(place @ ExprNode { kind: ExprKind::Part { .. }, .. })
                if place.ty.is_array()
                    && expr.ty.pointee().is_some_and(|to| to.same_unqualified(place.ty.element())) =>
            {
                return expr;
            }
            ExprKind::Deref(&offset @ ExprNode { kind: ExprKind::Offset { pointer, index }, .. })
                if let ExprKind::AddressOf(array) = pointer.kind =>
            {
                let pointer = ExprNode { kind: ExprKind::AddressOf(extend(array)), ..*pointer };
                ExprKind::Deref(
                    self.alloc(ExprNode { kind: ExprKind::Offset { pointer: self.alloc(pointer), index }, ..offset }),
                )
            }
            ExprKind::AddressOf(place) => ExprKind::AddressOf(extend(place)),
            ExprKind::Part { base, offset, bits } => ExprKind::Part { base: extend(base), offset, bits },
            ExprKind::Comma(first, last) => ExprKind::Comma(first, extend(last)),
            ExprKind::Aggregate(whole) => {
                let extended = |piece: &Piece<'a>| Piece {
                    value: if piece.count == 1 { extend(piece.value) } else { piece.value },
                    ..*piece
                };
                let pieces: Vec<_> = whole.pieces.iter().map(extended).collect();
                ExprKind::Aggregate(self.alloc(Aggregate { pieces: self.slice(&pieces), ..*whole }))
            }
            ExprKind::Temporary { local, init, cleanup } => {
                let init = extend(init);
                cleanups.extend(cleanup);
                ExprKind::Temporary { local, init, cleanup: None }
            }
            _ => return expr,
        };
        self.alloc(ExprNode { kind, ..*expr })
    }

    /// The same for an arm of `?:`, whose cleanups are due only if it is the one taken.
    fn extend_in_arm(&mut self, arm: Expr<'a>, cleanups: &mut Vec<Expr<'a>>) -> Expr<'a> {
        let (start, span, bool, void) = (cleanups.len(), arm.span, self.types.bool, self.types.void);
        let arm = self.extend_temporaries(arm, cleanups);
        if cleanups.len() == start {
            return arm;
        }
        let is_taken = self.new_local(None, bool, span);
        self.emit(Stmt::Let { local: is_taken, init: self.int(0, bool, span) });
        let place = self.node(ExprKind::Local(is_taken), bool, Category::LValue, span);
        let (condition, otherwise) = (self.prvalue(ExprKind::Load(place), bool, span), self.zero(void, span));
        for cleanup in &mut cleanups[start..] {
            *cleanup = self.prvalue(ExprKind::Conditional { condition, then: cleanup, otherwise }, void, span);
        }
        self.sequence(self.prvalue(ExprKind::Assign { value: self.int(1, bool, span), place }, bool, span), arm)
    }
}
