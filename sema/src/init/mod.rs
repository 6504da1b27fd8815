//! Initialisation. Each form gives a prvalue of the type, or for a reference the pointer that it holds.

mod aggregate;
mod class;
mod narrowing;
mod zero;

use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::Initializer;
use rcuda_frontend::token::Span;

use crate::context::{R, Sema};
use crate::convert::{Candidate, Choice, binds_rvalues, bit_field_of};
use crate::expr::{List, Operand};
use crate::tree::*;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Init<'a> {
    Default,
    /// `T()`
    Value,
    /// `= x` or `= {…}`, an argument, or a returned value.
    Copy(Operand<'a>),
    /// `(a, b)`
    Direct(&'a [Operand<'a>]),
    /// `{a, b}`
    List(&'a List<'a>),
}

impl<'a> Sema<'a> {
    pub fn init_of(&mut self, initializer: Initializer<'a>) -> R<Init<'a>> {
        Ok(match initializer {
            Initializer::None => Init::Default,
            Initializer::Equals(value) => Init::Copy(self.argument_operand(value)?),
            Initializer::Parens(args) => match self.operands(args)? {
                [] => Init::Value,
                args => Init::Direct(args),
            },
            Initializer::Braces(list) => match self.operand(list)? {
                Operand::List(list) => Init::List(list),
                other => Init::Copy(other),
            },
        })
    }

    pub fn initialize(&mut self, ty: Ty<'a>, init: Init<'a>, span: Span) -> R<Expr<'a>> {
        self.step(span)?;
        let source = if let Init::Copy(Operand::Expr(expr)) | Init::Direct(&[Operand::Expr(expr)]) = init {
            Some(expr.ty)
        } else {
            None
        };
        if let Some(id) = ty.referent().flattened().0.opaque().or(source.and_then(Ty::opaque)) {
            let is_made = !ty.is_reference() || ty.referent().quals.is_const || ty.ref_kind() == Some(RefKind::RValue);
            if let Some(class) = ty.referent().class().filter(|_| is_made && self.seeks_launches()) {
                _ = self.open_class(class, span).and_then(|()| self.initialize_class(class, init, span));
            }
            let refused = self.prvalue(ExprKind::Refused(id), self.types.storage(ty).unqualified(), span);
            return if self.cx.is_host { Ok(refused) } else { Err(crate::context::Stop::Error(id)) };
        }
        if ty.is_reference() {
            return self.bind_reference(ty, init, span);
        }
        self.require_usable(if ty.is_unbounded_array() { ty.element() } else { ty }, span)?;
        let ty = ty.unqualified();
        deeper(|| match *ty.kind() {
            TypeKind::Class(class) => {
                if let Some(pure) = self.classes[class].pure_function {
                    return self.error(
                        span,
                        format!("'{}' is abstract: '{}' is pure", self.class_name(class), self.function_name(pure)),
                    );
                }
                self.initialize_class(class, init, span)
            }
            TypeKind::Array(..) => self.initialize_array(ty, init, span),
            _ => self.initialize_scalar(ty, init, span),
        })
    }

    fn cannot_convert<V>(&mut self, from: Operand<'a>, to: Ty<'a>) -> R<V> {
        self.error(
            from.span(),
            format!("cannot convert {} to '{}'", self.operand_description(from), self.type_name(to)),
        )
    }

    fn initialize_scalar(&mut self, ty: Ty<'a>, init: Init<'a>, span: Span) -> R<Expr<'a>> {
        let (operand, is_direct) = match init {
            Init::Default => return Ok(self.prvalue(ExprKind::Uninit, ty, span)),
            Init::Value => return Ok(self.zero(ty, span)),
            Init::Copy(Operand::List(list)) | Init::List(list) => match list.items {
                [] => return Ok(self.zero(ty, span)),
                _ if ty.is_vector() => return self.initialize_vector(ty, list),
                [only] if only.designators.is_empty() => {
                    let is_direct = matches!(init, Init::List(_));
                    self.check_narrowing(only.value, ty)?;
                    return match only.value {
                        Operand::Expr(value) if is_direct && ty.is_enum() && !value.ty.is_class() => {
                            self.cast_value(ty, only.value, span)
                        }
                        value => self.initialize(
                            ty,
                            if is_direct { Init::Direct(self.slice(&[value])) } else { Init::Copy(value) },
                            span,
                        ),
                    };
                }
                _ => return self.error(list.span, format!("'{}' is initialised by one value", self.type_name(ty))),
            },
            Init::Copy(operand) => (operand, false),
            Init::Direct(&[operand @ Operand::List(_)]) => return self.initialize(ty, Init::Copy(operand), span),
            Init::Direct(&[operand]) => (operand, true),
            Init::Direct(_) => {
                return self.error(span, format!("'{}' is initialised by one value", self.type_name(ty)));
            }
        };
        let mut value = self.plain_for(operand, Some(ty))?;
        if value.ty.is_class() && self.is_cxx() {
            value = self.apply_user_conversion(value, ty, is_direct)?;
        }
        if is_direct && value.ty.is_nullptr() && ty.is_bool() {
            return Ok(self.int(0, ty, span));
        }
        self.convert_implicitly(value, ty)?.map_or_else(|| self.cannot_convert(operand, ty), Ok)
    }

    /// Calls the constructor or conversion function that takes `from` towards `to`.
    fn apply_user_conversion(&mut self, from: Expr<'a>, to: Ty<'a>, is_direct: bool) -> R<Expr<'a>> {
        let (operand, span) = (Operand::Expr(from), from.span);
        match self.user_conversion(from, to, is_direct) {
            Choice::Best(Candidate { function: Some(function), .. }) => match to.referent().class() {
                Some(class) if self.program.functions[function].name == FunctionName::Constructor => {
                    self.construct(class, function, &[operand], span)
                }
                _ => self.call_function(function, Some(from), &[], false, span),
            },
            Choice::Ambiguous(a, b) => {
                self.ambiguity(&format!("the conversion to '{}'", self.type_name(to)), [a, b], &[operand], span)
            }
            _ => self.cannot_convert(operand, to),
        }
    }

    fn bind_reference(&mut self, reference: Ty<'a>, init: Init<'a>, span: Span) -> R<Expr<'a>> {
        let to = reference.referent();
        let operand = match init {
            Init::Copy(operand) | Init::Direct(&[operand]) => operand,
            Init::List(list) => Operand::List(list),
            _ => return self.error(span, "a reference needs one initialiser"),
        };
        let mut source = match operand {
            Operand::List(List { items: [only], .. }) if matches!(only.value, Operand::Expr(expr) if self.reference_distance(expr, to).is_some()) => {
                self.plain(only.value)?
            }
            Operand::List(_) => self.initialize(to, init, span)?,
            _ => self.plain_for(operand, Some(reference))?,
        };
        if self.reference_distance(source, to).is_none() && (source.ty.is_class() || to.is_class()) {
            source = self.apply_user_conversion(source, reference, matches!(init, Init::Direct(_)))?;
        }
        if self.reference_distance(source, to).is_none() || bit_field_of(source).is_some() {
            if !binds_rvalues(reference) {
                let what = if bit_field_of(source).is_some() {
                    "a bit-field".into()
                } else {
                    self.operand_description(operand)
                };
                return self.error(source.span, format!("'{}' cannot refer to {what}", self.type_name(reference)));
            }
            source = self.initialize(to, Init::Copy(Operand::Expr(source)), span)?;
        }
        if self.conversion(Operand::Expr(source), reference, false).is_none() {
            let what = if source.category == Category::LValue { "an lvalue" } else { "a temporary" };
            return self.error(
                source.span,
                format!(
                    "'{}' cannot refer to {what} of type '{}'",
                    self.type_name(reference),
                    self.type_name(source.ty)
                ),
            );
        }
        let place = self.own_object(source).and_then(|source| self.materialize(source))?;
        let place = self.place_as(place, to)?;
        let address = self.prvalue(
            ExprKind::AddressOf(place),
            self.types.pointer(to.qualified(Quals { space: place.ty.quals.space, ..Quals::NONE })),
            source.span,
        );
        Ok(self.convert(address, self.types.pointer(to)))
    }

    fn initialize_array(&mut self, ty: Ty<'a>, init: Init<'a>, span: Span) -> R<Expr<'a>> {
        let operand = match init {
            Init::Copy(operand) | Init::Direct(&[operand]) => operand,
            Init::List(list) => Operand::List(list),
            Init::Default | Init::Value if !ty.is_unbounded_array() => {
                let (element, count) = ty.flattened();
                let value = self.initialize(element, init, span)?;
                return Ok(self.repeated(ty, value, count));
            }
            _ => return self.error(span, "this array needs a size or a braced initialiser"),
        };
        match operand {
            Operand::List(List { items: [only], .. }) if self.is_string_for(ty, only.value) => {
                self.initialize_array(ty, Init::Copy(only.value), span)
            }
            Operand::List(list) => self.initialize_aggregate(ty, list),
            Operand::Expr(string) if self.is_string_for(ty, operand) => self.initialize_from_string(ty, string),
            Operand::Expr(value) if !value.is_place() && self.are_compatible(value.ty.unqualified(), ty) => Ok(value),
            _ => self.error(operand.span(), "an array is initialised by a braced list"),
        }
    }

    /// The `T` of `std::initializer_list<T>`.
    pub fn initializer_list_element(&self, ty: Ty<'a>) -> Option<Ty<'a>> {
        let (template, args) = match *ty.kind() {
            TypeKind::Class(class) => {
                self.program.classes[class].instance.map(|instance| (instance.template, instance.args))?
            }
            TypeKind::Dependent(Dependent::Instance { template: &TemplateArg::Template(template), args }) => {
                (template, args)
            }
            _ => return None,
        };
        match (self.program.templates[template].name, args) {
            (FunctionName::Plain(name), &[TemplateArg::Type(element)]) if self.text(name) == "initializer_list" => {
                Some(element)
            }
            _ => None,
        }
    }

    /// The type that `auto x = {…}` has.
    pub fn initializer_list_for(&mut self, list: &'a List<'a>) -> R<Ty<'a>> {
        let (Some(template), Some(first)) =
            (self.named_template("std::initializer_list", list.span), list.items.first())
        else {
            return self.error(list.span, "deducing a type from a braced list needs an item, and <initializer_list>");
        };
        let element = self.deduce_auto(self.types.auto(), first.value)?;
        self.type_instance(template, self.slice(&[TemplateArg::Type(element)]), list.span)
    }

    /// The class holds a pointer to a temporary array and then its length.
    fn initializer_list_value(&mut self, ty: Ty<'a>, element: Ty<'a>, list: &'a List<'a>) -> R<Expr<'a>> {
        let (span, length) = (list.span, list.items.len() as u64);
        let element = element.qualified(Quals::CONST);
        let array = self.initialize(self.types.array(element, Some(length)), Init::List(list), span)?;
        let array = self.materialize(array)?;
        let values = [
            self.prvalue(ExprKind::AddressOf(array), self.types.pointer(element), span),
            self.int(length.into(), self.types.size, span),
        ];
        let fields = ty.class().map(|class| self.subobjects(class)).unwrap_or_default();
        let pieces: Vec<_> = fields.iter().zip(values).map(|(field, value)| field.piece(0, value)).collect();
        Ok(self.aggregate(ty, false, None, &pieces, span))
    }
}
