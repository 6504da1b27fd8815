//! Calls of builtins: their arguments are checked against the prototype in the builtin's row.

use rcuda_builtins::table::{self, Builtin, Element, Role};
use rcuda_frontend::token::Span;

use crate::context::{R, Sema};
use crate::expr::Operand;
use crate::tree::*;

impl<'a> Sema<'a> {
    pub fn builtin_call(&mut self, builtin: &'static Builtin, args: &[Operand<'a>], span: Span) -> R<Expr<'a>> {
        let params = builtin.params();
        let required = params.iter().filter(|param| param.default.is_none()).count();
        if args.len() < required || args.len() > params.len() && !builtin.is_variadic {
            return self
                .error(span, format!("'{}' takes {required} arguments, and has {}", builtin.name(), args.len()));
        }
        let (mut variables, mut values) = ([None; 3], Vec::new());
        for index in 0..args.len().max(params.len()) {
            let Some(param) = params.get(index) else {
                values.push(self.argument(None, args[index])?);
                continue;
            };
            let default = || Operand::Expr(self.int(param.default.unwrap_or(0).into(), self.types.int, span));
            let arg = args.get(index).copied().unwrap_or_else(default);
            if let Element::Variable(variable, _) = param.ty.element {
                let ty = self.plain(arg).map(|arg| self.types.decayed(arg.ty))?;
                variables[usize::from(variable)]
                    .get_or_insert(ty.pointee().filter(|_| param.ty.pointee.is_some()).unwrap_or(ty).unqualified());
            }
            let ty = self.builtin_type(param.ty, &variables);
            let value = match ty.pointee() {
                Some(to) if to.quals.space != Default::default() => self.cast_value(ty, arg, arg.span())?,
                _ => self.argument(Some(ty), arg)?,
            };
            values.push(match param.role {
                Role::Constant(..) | Role::OneOf(_) => self.integer_of(value, "this argument").map(|number| self.int(number, ty, value.span))?,
                Role::Literal | Role::ScopeName if !matches!(arg, Operand::Expr(string) if self.is_string_literal(string)) => {
                    return self.error(value.span, format!("the argument of '{}' must be a string literal", builtin.name()));
                }
                _ => value,
            });
        }
        Ok(self.prvalue(
            ExprKind::Builtin { builtin, args: self.slice(&values) },
            self.builtin_type(builtin.result, &variables),
            span,
        ))
    }

    fn builtin_type(&self, ty: table::Type, variables: &[Option<Ty<'a>>]) -> Ty<'a> {
        let element = match ty.element {
            Element::Void => self.types.void,
            Element::Bool => self.types.bool,
            Element::Char => self.types.integer(IntKind::Char),
            Element::SChar => self.types.integer(IntKind::SChar),
            Element::UChar => self.types.integer(IntKind::UChar),
            Element::Short => self.types.integer(IntKind::Short),
            Element::UShort => self.types.integer(IntKind::UShort),
            Element::Int => self.types.int,
            Element::UInt => self.types.integer(IntKind::UInt),
            Element::Long => self.types.long,
            Element::ULong => self.types.size,
            Element::LongLong => self.types.integer(IntKind::LongLong),
            Element::ULongLong => self.types.integer(IntKind::ULongLong),
            Element::Half => self.types.float(FloatKind::Half),
            Element::BFloat16 => self.types.float(FloatKind::BFloat16),
            Element::Float => self.types.float(FloatKind::Float),
            Element::Double => self.types.float(FloatKind::Double),
            Element::LongDouble => self.types.float(FloatKind::LongDouble),
            Element::Variable(variable, _) => variables[usize::from(variable)].unwrap_or(self.types.int),
        };
        let value =
            if ty.lanes > 1 { self.types.get(TypeKind::Vector { element, lanes: ty.lanes.into() }) } else { element };
        ty.pointee.map_or(value, |table::Pointee { is_const, is_volatile, space }| {
            self.types.pointer(value.qualified(Quals { is_const, is_volatile, is_restrict: false, space }))
        })
    }
}
