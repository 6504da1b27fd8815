//! The type traits that a library cannot write for itself.

use rcuda_frontend::syntax::Arg;
use rcuda_frontend::token::Span;

use super::Operand;
use crate::class::Special;
use crate::context::{R, Sema, Stop, Trial};
use crate::init::Init;
use crate::names::ScopeId;
use crate::template::Given;
use crate::tree::*;

impl<'a> Sema<'a> {
    pub(super) fn type_trait(&mut self, name: &str, args: &'a [Arg<'a>], span: Span) -> R<Expr<'a>> {
        let mut types = Vec::new();
        for given in self.given_arguments(args)? {
            match *given {
                Given::Arg(arg) if arg.is_dependent() => return Err(Stop::Dependent),
                Given::Arg(TemplateArg::Type(ty)) => {
                    types.push(ty.opaque_part().map_or(Ok(ty), |id| Err(Stop::Error(id)))?)
                }
                _ => return self.error(span, format!("'{name}' takes types")),
            }
        }
        let answer = match (name, &types[..]) {
            ("__is_same" | "__is_same_as", [a, b]) => a == b,
            ("__is_base_of", &[base, derived]) => {
                self.category_trait("__is_class", base) == Some(true)
                    && self.base_distance(derived, base, span).is_some()
            }
            ("__is_convertible" | "__is_convertible_to", &[from, to]) => {
                let source = Operand::Expr(self.declval(from, span));
                from.is_void() && to.is_void()
                    || !to.is_array() && self.attempt(|s| s.initialize(to, Init::Copy(source), span)).is_some()
            }
            (_, &[ty]) if let Some(answer) = self.category_trait(name, ty) => answer,
            (_, &[to, from]) if name.ends_with("assignable") => {
                let (to, from) = (Operand::Expr(self.declval(to, span)), Operand::Expr(self.declval(from, span)));
                self.attempt(|s| s.binary(rcuda_frontend::syntax::Op::Assign, to, from, span))
                    .is_some_and(|expr| self.has_manner(name, expr))
            }
            (_, [ty, args @ ..]) if name.ends_with("constructible") => {
                let args: Vec<_> = args.iter().map(|&arg| Operand::Expr(self.declval(arg, span))).collect();
                let init = if args.is_empty() { Init::Value } else { Init::Direct(self.slice(&args)) };
                let object = self.attempt(|s| s.initialize(*ty, init, span).and_then(|value| s.materialize(value)));
                object.is_some_and(|expr| self.has_manner(name, expr))
            }
            (_, &[ty]) => self.class_trait(name, ty, span)?,
            _ => return self.error(span, format!("'{name}' has the wrong number of arguments")),
        };
        Ok(self.int(answer.into(), self.types.bool, span))
    }

    /// The traits that look only at the form of a type.
    fn category_trait(&self, name: &str, ty: Ty<'a>) -> Option<bool> {
        let is_arithmetic = ty.is_integral() || ty.is_float();
        let is_fundamental = is_arithmetic || ty.is_void() || ty.is_nullptr();
        let is_signed = ty.is_float() || matches!(ty.kind(), TypeKind::Int(kind) if kind.is_signed());
        let is_union = ty.class().map(|class| self.program.classes[class].is_union);
        let member = if let TypeKind::MemberPointer { member, .. } = *ty.kind() { Some(member) } else { None };
        Some(match name.strip_prefix("__is_")? {
            "arithmetic" => is_arithmetic,
            "array" => ty.is_array(),
            "class" => is_union == Some(false),
            "compound" => !is_fundamental,
            "const" => ty.quals.is_const,
            "enum" => ty.is_enum(),
            "floating_point" => ty.is_float(),
            "function" => ty.is_function(),
            "fundamental" => is_fundamental,
            "integral" => ty.is_integral(),
            "lvalue_reference" => ty.ref_kind() == Some(RefKind::LValue),
            "member_function_pointer" => member.is_some_and(Ty::is_function),
            "member_object_pointer" => member.is_some_and(|member| !member.is_function()),
            "member_pointer" => member.is_some(),
            "object" => !ty.is_void() && !ty.is_function() && !ty.is_reference(),
            "pointer" => ty.is_pointer(),
            "reference" => ty.is_reference(),
            "rvalue_reference" => ty.ref_kind() == Some(RefKind::RValue),
            "scalar" => is_arithmetic || ty.is_enum() || ty.is_pointer() || ty.is_nullptr() || member.is_some(),
            "signed" => is_signed,
            "union" => is_union == Some(true),
            "unsigned" => ty.is_integral() && !is_signed,
            "void" => ty.is_void(),
            "volatile" => ty.quals.is_volatile,
            _ => return None,
        })
    }

    fn declval(&self, ty: Ty<'a>, span: Span) -> Expr<'a> {
        self.placeholder_expr(if ty.is_void() { ty } else { self.types.reference(ty, RefKind::RValue) }, span)
    }

    fn attempt(&mut self, build: impl FnOnce(&mut Self) -> R<Expr<'a>>) -> Option<Expr<'a>> {
        self.in_scope(ScopeId::GLOBAL, |s| s.with_trial(Some(Trial::Trait), |s| s.unevaluated(build))).ok()
    }

    /// Whether a valid expression is also trivial or cannot throw, if the trait asks for that.
    fn has_manner(&mut self, name: &str, expr: Expr<'a>) -> bool {
        if name.contains("trivially") {
            self.calls(Node::Expr(expr)).is_empty()
        } else {
            !name.contains("nothrow") || self.cannot_throw(Node::Expr(expr)) == Ok(true)
        }
    }

    /// The traits that need a class to be complete.
    fn class_trait(&mut self, name: &str, ty: Ty<'a>, span: Span) -> R<bool> {
        let element = ty.flattened().0;
        let is_object = !element.is_void() && !element.is_function() && !element.is_reference();
        let Some(class) = element.class() else {
            return Ok(match name {
                "__is_aggregate" => ty.is_array(),
                _ if name.ends_with("destructible") || name == "__has_trivial_destructor" => {
                    is_object && !ty.is_unbounded_array() || element.is_reference()
                }
                "__is_pod" | "__is_trivial" | "__is_trivially_copyable" | "__is_standard_layout" => is_object,
                _ => false,
            });
        };
        self.require_complete(element, span)?;
        let destructor = self.destructor(class, span)?;
        if name.ends_with("destructible") {
            let object = self.declval(element.unqualified(), span);
            let call = self.attempt(|s| {
                s.use_function(destructor, span).and_then(|()| s.destruction(object)).map(|call| call.unwrap_or(object))
            });
            return Ok(!ty.is_unbounded_array() && call.is_some_and(|call| self.has_manner(name, call)));
        }
        let info = &self.classes[class];
        let is_trivial = info.specials.is_trivially_copyable() && info.specials.is_trivial(Special::DefaultConstructor);
        Ok(match name {
            "__has_trivial_destructor" => info.specials.is_trivial(Special::Destructor),
            "__is_trivially_copyable" => info.specials.is_trivially_copyable(),
            "__is_trivial" => is_trivial,
            "__is_pod" => is_trivial && info.specials.is_standard_layout,
            "__is_standard_layout" => info.specials.is_standard_layout,
            "__is_aggregate" => ty.is_array() || info.specials.is_aggregate,
            _ if ty.is_array() => false,
            "__has_virtual_destructor" => {
                self.virtual_call(destructor, false, &mut [self.zero(self.types.pointer(ty), span)], ty, span).is_some()
            }
            "__is_abstract" => info.pure_function.is_some(),
            "__is_polymorphic" => self.is_polymorphic(class),
            "__is_final" => info.is_final,
            _ => self.program.classes[class].data_size == 0 && !self.program.classes[class].is_union,
        })
    }
}
