//! The type traits that a library cannot write for itself.

use rcuda_frontend::syntax::Arg;
use rcuda_frontend::token::Span;

use super::Operand;
use crate::class::Special;
use crate::context::{R, Sema, Stop};
use crate::init::Init;
use crate::template::Given;
use crate::tree::*;

const TRAITS: &str = "__has_trivial_destructor __has_virtual_destructor __is_abstract __is_aggregate __is_assignable \
    __is_base_of __is_class __is_constructible __is_convertible __is_convertible_to __is_destructible __is_empty \
    __is_enum __is_final __is_function __is_nothrow_assignable __is_nothrow_constructible __is_pod __is_polymorphic \
    __is_same __is_same_as __is_standard_layout __is_trivial __is_trivially_assignable __is_trivially_constructible \
    __is_trivially_copyable __is_trivially_destructible __is_union";

pub(super) fn is_trait(name: &str) -> bool {
    name.starts_with("__") && TRAITS.split(' ').any(|known| known == name)
}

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
            ("__is_base_of", &[base, derived]) => self.base_distance(derived, base, span).is_some(),
            ("__is_convertible" | "__is_convertible_to", &[from, to]) => {
                let source = Operand::Expr(self.declval(from, span));
                from.is_void() && to.is_void()
                    || !to.is_array() && self.attempt(|s| s.initialize(to, Init::Copy(source), span)).is_some()
            }
            ("__is_class", [ty]) => ty.class().is_some_and(|class| !self.program.classes[class].is_union),
            ("__is_union", [ty]) => ty.class().is_some_and(|class| self.program.classes[class].is_union),
            ("__is_enum", [ty]) => ty.is_enum(),
            ("__is_function", [ty]) => ty.is_function(),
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

    fn declval(&self, ty: Ty<'a>, span: Span) -> Expr<'a> {
        self.placeholder_expr(if ty.is_void() { ty } else { self.types.reference(ty, RefKind::RValue) }, span)
    }

    fn attempt(&mut self, build: impl FnOnce(&mut Self) -> R<Expr<'a>>) -> Option<Expr<'a>> {
        self.unevaluated(build).ok()
    }

    /// Whether a valid expression is also trivial or cannot throw, if the trait asks for that.
    fn has_manner(&self, name: &str, expr: Expr<'a>) -> bool {
        if name.contains("trivially") {
            !self.any_call(expr, &|_| true)
        } else {
            !name.contains("nothrow") || self.cannot_throw(expr)
        }
    }

    /// The traits that need a class to be complete.
    fn class_trait(&mut self, name: &str, ty: Ty<'a>, span: Span) -> R<bool> {
        let element = ty.flattened().0;
        let is_object = !element.is_void() && !element.is_function() && !element.is_reference();
        let Some(class) = element.class() else {
            return Ok(match name {
                "__is_aggregate" => ty.is_array(),
                "__is_destructible" | "__is_trivially_destructible" | "__has_trivial_destructor" => {
                    is_object || element.is_reference()
                }
                "__is_pod" | "__is_trivial" | "__is_trivially_copyable" | "__is_standard_layout" => is_object,
                _ => false,
            });
        };
        self.require_complete(element, span)?;
        let (destructor, info) = (self.destructor(class, span)?, &self.classes[class]);
        let is_trivial = info.specials.is_trivially_copyable() && info.specials.is_trivial(Special::DefaultConstructor);
        Ok(match name {
            "__is_destructible" => !self.functions[destructor].is_deleted,
            "__is_trivially_destructible" | "__has_trivial_destructor" => info.specials.is_trivial(Special::Destructor),
            "__is_trivially_copyable" => info.specials.is_trivially_copyable(),
            "__is_trivial" => is_trivial,
            "__is_pod" => is_trivial && self.is_standard_layout(class),
            "__is_standard_layout" => self.is_standard_layout(class),
            "__is_aggregate" => ty.is_array() || info.specials.is_aggregate,
            _ if ty.is_array() => false,
            "__has_virtual_destructor" => {
                self.virtual_call(destructor, false, &mut [self.zero(self.types.pointer(ty), span)], ty, span).is_some()
            }
            "__is_abstract" => self.pure_function(class).is_some(),
            "__is_polymorphic" => self.is_polymorphic(class),
            "__is_final" => info.is_final,
            _ => self.program.classes[class].data_size == 0 && !self.program.classes[class].is_union,
        })
    }

    fn is_standard_layout(&self, class: ClassId) -> bool {
        let parts = self.subobjects(class);
        let has_data = |part: &&crate::class::Subobject| {
            part.is_base && part.member.ty.class().is_some_and(|base| self.program.classes[base].data_size > 0)
        };
        let holders = parts.iter().filter(has_data).count() + usize::from(parts.iter().any(|part| !part.is_base));
        let is_standard = |ty: Ty<'a>| {
            !ty.is_reference() && ty.flattened().0.class().is_none_or(|inner| self.is_standard_layout(inner))
        };
        holders <= 1 && !self.is_polymorphic(class) && parts.iter().all(|part| is_standard(part.member.ty))
    }
}
