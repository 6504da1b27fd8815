//! Expressions: from syntax to typed nodes.

mod build;
mod call;
mod cast;
mod conditional;
mod constants;
mod generic_lambda;
mod intrinsic;
mod lambda;
mod literal;
mod local_constant;
mod member;
mod member_pointer;
mod name;
mod new;
mod noexcept;
mod operator;
mod overloaded;
mod swizzle;
mod traits;
mod user_literal;

pub(crate) use lambda::Closure;

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, ExprKind as E, Op};
use rcuda_frontend::token::{Span, Token};

use crate::context::{R, Sema, Stop};
use crate::names::{Callable, Key};
use crate::template::{Expanded, Given};
use crate::tree::*;

/// An expression, or something that gets its type only from where it is used.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Operand<'a> {
    Expr(Expr<'a>),
    Overloads(&'a Overloads<'a>),
    List(&'a List<'a>),
}

impl Operand<'_> {
    pub fn span(self) -> Span {
        match self {
            Operand::Expr(expr) => expr.span,
            Operand::Overloads(set) => set.span,
            Operand::List(list) => list.span,
        }
    }
}

/// The name of one or more functions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Overloads<'a> {
    pub key: Key,
    pub callables: &'a [Callable],
    pub given: Option<&'a [Given<'a>]>,
    pub object: Option<Expr<'a>>,
    /// The class that the name was sought in, after `::`, `.` or `->`.
    pub named: Option<ClassId>,
    pub is_qualified: bool,
    /// Whether `&` precedes it.
    pub is_address: bool,
    /// The last segment of the name.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct List<'a> {
    pub items: &'a [Item<'a>],
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    pub designators: &'a [Step],
    pub value: Operand<'a>,
}

/// A designator.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    Field(Token),
    Range(u64, u64, Span),
}

impl<'a> Sema<'a> {
    pub fn expr(&mut self, expr: &'a ast::Expr<'a>) -> R<Expr<'a>> {
        let operand = self.operand(expr)?;
        self.plain(operand)
    }

    /// An expression as a prvalue.
    pub fn value(&mut self, expr: &'a ast::Expr<'a>) -> R<Expr<'a>> {
        let expr = self.expr(expr)?;
        self.rvalue(expr)
    }

    pub fn operand(&mut self, expr: &'a ast::Expr<'a>) -> R<Operand<'a>> {
        if self.cx.is_host { self.host_operand(expr) } else { self.any_operand(expr) }
    }

    pub fn any_operand(&mut self, expr: &'a ast::Expr<'a>) -> R<Operand<'a>> {
        let span = expr.span;
        self.step(span)?;
        deeper(|| match expr.kind {
            E::Name(name) => self.name_operand(name),
            E::Member { object, arrow, name } => self.member_operand(object, arrow, name, span),
            E::Paren(inner) => self.operand(inner).inspect(|_| self.cx.last_named = None),
            E::Braced(items) => self.list(items, span),
            E::Prefix(Op::Amp, operand) => self.address_operand(operand, span),
            E::Generic(control, associations) => self.generic_selection(control, associations),
            E::Intrinsic(name, args) => self.intrinsic(name, args, span),
            _ => self.typed_expr(expr).map(Operand::Expr),
        })
    }

    fn typed_expr(&mut self, expr: &'a ast::Expr<'a>) -> R<Expr<'a>> {
        let span = expr.span;
        match expr.kind {
            E::Number(spelling) => self.number(spelling, span),
            E::Char(spelling) => self.character(spelling, span),
            E::String(pieces) => self.string(pieces, span),
            E::Bool(value) => Ok(self.int(value.into(), self.types.bool, span)),
            E::Nullptr => Ok(self.zero(self.types.get(TypeKind::NullPtr), span)),
            E::This => self.this_pointer(span)?.map_or_else(|| self.error(span, "there is no 'this' here"), Ok),
            E::Prefix(op, operand) => self.expr(operand).and_then(|operand| self.unary(op, operand, false, span)),
            E::Postfix(op, operand) => self.expr(operand).and_then(|operand| self.unary(op, operand, true, span)),
            E::Binary(op, left, right) if self.seeks_launches() => self.host_binary(op, [left, right], span),
            E::Binary(op, left, right) => {
                let left = self.operand(left)?;
                let second = if op == Op::Assign { self.argument_operand(right) } else { self.operand(right) }?;
                let result = self.binary(op, left, second, span)?;
                match op {
                    Op::Index => self.suspect_subscript(result),
                    Op::Slash | Op::Percent | Op::SlashEq | Op::PercentEq => self.suspect_division(result, right),
                    _ => {}
                }
                Ok(result)
            }
            E::Conditional(condition, then, otherwise) => self.conditional(condition, then, otherwise, span),
            E::Call(callee, args)
                if self.is_opencl()
                    && let Some(call) = self.opencl_call(callee, args, span)? =>
            {
                Ok(call)
            }
            E::Call(callee, args) => self.call(callee, args, span),
            E::Launch(callee, args) => self.launch(callee, args, span),
            E::Cast(kind, ty, operand) => self.cast(kind, ty, operand, span),
            E::Construct(ty, init) => self.construction(ty, *init, span),
            E::CompoundLiteral(ty, list) => self.compound_literal(ty, list, span),
            E::Sizeof(arg) => self.size_or_alignment(arg, true, span),
            E::Alignof(arg) => self.size_or_alignment(arg, false, span),
            E::SizeofPack(name) => self.size_of_pack(name, span),
            E::Noexcept(operand) => self.noexcept(operand, span),
            E::New(new) => self.new_expression(new, span),
            E::Delete { is_global, is_array, pointer } => self.delete_expression(pointer, is_global, is_array, span),
            E::Lambda(lambda) => self.lambda(lambda, span),
            E::Statements(body) => self.statement_expression(*body, span),
            E::Fold(op, left, right) => self.fold(op, left, right, span),
            E::HostOnly(what, operand) => {
                if let Some(&tokens) = operand.filter(|_| self.seeks_launches()) {
                    _ = self.parse_all(tokens, |p| p.value()).and_then(|value| self.operand(value));
                }
                let id = self.refusal(Diagnostic::error(span, format!("{what} cannot be used in device code")));
                Ok(self.prvalue(ExprKind::Refused(id), self.types.void, span))
            }
            _ => self.error(span, "this can stand only in a list"),
        }
    }

    /// An operand where nothing tells what type is wanted.
    pub fn plain(&mut self, operand: Operand<'a>) -> R<Expr<'a>> {
        self.plain_for(operand, None)
    }

    pub fn plain_for(&mut self, operand: Operand<'a>, target: Option<Ty<'a>>) -> R<Expr<'a>> {
        match operand {
            Operand::Expr(expr) => expr.ty.opaque().map_or(Ok(expr), |id| Err(Stop::Error(id))),
            Operand::List(list) => self.error(list.span, "a braced list cannot stand here"),
            Operand::Overloads(set) => self.overload_expr(set, target),
        }
    }

    /// An argument or an initialiser. In host code, one that fails becomes opaque, so that the rest is still analysed.
    pub fn argument_operand(&mut self, expr: &'a ast::Expr<'a>) -> R<Operand<'a>> {
        let result = self.operand(expr);
        self.opaque_operand(result, expr.span)
    }

    pub fn opaque_operand(&mut self, result: R<Operand<'a>>, span: Span) -> R<Operand<'a>> {
        match result {
            Err(Stop::Error(id)) if self.cx.is_host && !self.cx.is_unevaluated => {
                self.note_host_failure(span, id);
                Ok(Operand::Expr(self.node(
                    ExprKind::Refused(id),
                    self.types.get(TypeKind::Opaque(id)),
                    Category::LValue,
                    span,
                )))
            }
            result => result,
        }
    }

    /// The arguments of a call, with packs expanded.
    pub fn operands(&mut self, exprs: ast::Exprs<'a>) -> R<&'a [Operand<'a>]> {
        let mut operands = Vec::with_capacity(exprs.len());
        for expr in exprs {
            match expr.kind {
                E::Expansion(pattern) => {
                    operands.extend(self.expand_fully(expr.span, |s| s.argument_operand(pattern))?)
                }
                _ => operands.push(self.argument_operand(expr)?),
            }
        }
        Ok(self.slice(&operands))
    }

    fn list(&mut self, exprs: ast::Exprs<'a>, span: Span) -> R<Operand<'a>> {
        let mut items = Vec::with_capacity(exprs.len());
        let plain = |value| Item { designators: &[], value };
        for expr in exprs {
            match expr.kind {
                E::Designated(designators, value) => {
                    let steps =
                        designators.iter().map(|&designator| self.designator(designator)).collect::<R<Vec<_>>>()?;
                    items.push(Item { designators: self.slice(&steps), value: self.argument_operand(value)? });
                }
                E::Expansion(pattern) => {
                    items.extend(self.expand_fully(expr.span, |s| s.argument_operand(pattern).map(plain))?)
                }
                _ => items.push(plain(self.argument_operand(expr)?)),
            }
        }
        Ok(Operand::List(self.alloc(List { items: self.slice(&items), span })))
    }

    fn designator(&mut self, designator: ast::Designator<'a>) -> R<Step> {
        let (first, last) = match designator {
            ast::Designator::Field(name) => return Ok(Step::Field(name)),
            ast::Designator::Index(first, last) => (first, last.unwrap_or(first)),
        };
        let mut index = |expr: &'a ast::Expr<'a>| match self.integer_constant(expr, "a designator")?.1 {
            index @ 0..=0xff_ffff_ffff => Ok(index as u64),
            _ => self.error(expr.span, "this index is out of range"),
        };
        Ok(Step::Range(index(first)?, index(last)?, first.span.to(last.span)))
    }

    fn fold(
        &mut self,
        op: Op,
        left: Option<&'a ast::Expr<'a>>,
        right: Option<&'a ast::Expr<'a>>,
        span: Span,
    ) -> R<Expr<'a>> {
        let (mut operands, mut from_right) = (Vec::new(), None);
        for (side, is_left) in [(left, true), (right, false)] {
            match side.map(|side| self.expand(span, |s| s.operand(side))).transpose()? {
                Some(Expanded::Elements(elements)) if elements.iter().any(|(_, is_pattern)| *is_pattern) => {
                    return Err(Stop::Dependent);
                }
                Some(expanded) => {
                    from_right = from_right.or(matches!(expanded, Expanded::Elements(_)).then_some(is_left));
                    operands.extend(expanded.into_elements().into_iter().map(|(operand, _)| operand));
                }
                None => {}
            }
        }
        let Some(from_right) = from_right else { return self.error(span, "this fold names no parameter pack") };
        if from_right {
            operands.reverse();
        }
        let Some((&first, rest)) = operands.split_first() else {
            return match op {
                Op::AmpAmp | Op::PipePipe => Ok(self.int((op == Op::AmpAmp).into(), self.types.bool, span)),
                Op::Comma => Ok(self.zero(self.types.void, span)),
                _ => {
                    self.error(span, format!("a fold over '{}' of an empty pack needs an initial value", op.spelling()))
                }
            };
        };
        let mut result = self.plain(first)?;
        for &next in rest {
            let (left, right) = if from_right { (next, Operand::Expr(result)) } else { (Operand::Expr(result), next) };
            result = self.binary(op, left, right, span)?;
        }
        Ok(result)
    }

    fn generic_selection(
        &mut self,
        control: &'a ast::Expr<'a>,
        associations: &'a [(Option<&'a ast::TypeId<'a>>, ast::Expr<'a>)],
    ) -> R<Operand<'a>> {
        let ty = self.unevaluated(|s| s.expr(control))?.ty;
        let (ty, mut default) = (self.types.decayed(ty), None);
        for (id, expr) in associations {
            match id.map(|id| self.type_id(id)).transpose()? {
                Some(other) if self.are_compatible(ty, other) => return self.operand(expr),
                Some(_) => {}
                None => default = Some(expr),
            }
        }
        match default {
            Some(expr) => self.operand(expr),
            None => self.error(control.span, format!("'_Generic' has no association for '{}'", self.type_name(ty))),
        }
    }

    /// A type inside an expression, which makes the expression dependent if it is.
    pub fn concrete_type(&mut self, id: &'a ast::TypeId<'a>) -> R<Ty<'a>> {
        Some(self.type_id(id)?).filter(|ty| !ty.is_dependent()).ok_or(Stop::Dependent)
    }

    pub fn decltype(&mut self, expr: &'a ast::Expr<'a>) -> R<Ty<'a>> {
        match self.unevaluated(|s| s.expr(expr)) {
            Ok(value) => Ok(self.decltype_of(value)),
            Err(Stop::Dependent) => {
                self.symbolic(expr).map(|symbolic| self.types.dependent(Dependent::Decltype(self.alloc(symbolic))))
            }
            Err(stop) => Err(stop),
        }
    }

    /// What `decltype` gives for the expression that was just analysed.
    pub fn decltype_of(&self, expr: Expr<'a>) -> Ty<'a> {
        match (self.cx.last_named, expr.category) {
            (Some((named, ty)), _) if std::ptr::eq(named, expr) => ty,
            (_, Category::LValue) => self.types.reference(expr.ty, RefKind::LValue),
            (_, Category::XValue) => self.types.reference(expr.ty, RefKind::RValue),
            (_, Category::PRValue) => expr.ty,
        }
    }
}
