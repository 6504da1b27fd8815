//! Member access.

use rcuda_frontend::syntax::{self as ast, Op, Word};
use rcuda_frontend::token::Span;

use super::{Operand, Overloads};
use crate::context::{R, Sema, Stop};
use crate::names::{Callable, Entity, Key, Member, Qualifier, Query};
use crate::tree::*;

/// How many times `operator->` may lead to another.
const MAX_ARROWS: usize = 256;

impl<'a> Sema<'a> {
    /// What stands before `.`, or what `->` leads to.
    pub fn member_object(&mut self, object: &'a ast::Expr<'a>, arrow: bool) -> R<Expr<'a>> {
        let operand = self.operand(object)?;
        if let Operand::Overloads(set) = operand
            && !self.cx.is_host
        {
            return self.function_as_object(set, object.span);
        }
        let mut object = self.plain(operand)?;
        if !arrow {
            return Ok(object);
        }
        for _ in 0..MAX_ARROWS {
            match object
                .ty
                .class()
                .map(|class| self.member_functions(class, Key::Operator(Op::Arrow), object.span))
                .transpose()?
            {
                Some(operators @ [_, ..]) => object = self.call_member(operators, object, &[], object.span)?,
                _ => break,
            }
        }
        if !self.types.decayed(object.ty).is_pointer() {
            return self.error(
                object.span,
                format!("'->' needs a pointer, but this is '{}'; use '.'", self.type_name(object.ty)),
            );
        }
        self.rvalue(object).and_then(|pointer| self.plain(Operand::Expr(self.deref(pointer))))
    }

    fn function_as_object<V>(&mut self, set: &Overloads<'a>, span: Span) -> R<V> {
        let message = format!("'{}' is a function, so it has no members", self.key_text(set.key));
        let (&[Callable::Function(function)], Some(user)) = (set.callables, self.cx.body.function) else {
            return self.error(span, message);
        };
        let Function { span: declared, signature, .. } = self.program.functions[function];
        let is_local = self.functions[user].definition.is_some_and(|it| it.body.span().first < declared.first)
            && declared.first < span.first;
        if is_local && signature.params.is_empty() {
            return self.error_with(span, message, declared, "to declare a variable, leave out the parentheses");
        }
        self.error(span, message)
    }

    pub(super) fn member_operand(
        &mut self,
        object: &'a ast::Expr<'a>,
        arrow: bool,
        name: &'a ast::Name<'a>,
        span: Span,
    ) -> R<Operand<'a>> {
        let object = self.member_object(object, arrow)?;
        let Some(class) = object.ty.class() else {
            return match name.simple() {
                Some(lanes) if object.ty.is_vector() => self.swizzle(object, lanes, span).map(Operand::Expr),
                _ if object.ty.is_pointer() && !arrow => {
                    self.error(span, format!("this is the pointer '{}'; use '->'", self.type_name(object.ty)))
                }
                _ => self.error(span, format!("'{}' has no members", self.type_name(object.ty))),
            };
        };
        let (qualifier, query) =
            (self.member_qualifier(class, name)?, Query::new(self.key_of(&name.last)?, name.last.span));
        let Some(mut found) = self.find(qualifier, query)? else { return self.undeclared(qualifier, query, "member") };
        if let Word::Conversion(id) = name.last.word {
            let (ty, all) = (self.concrete_type(id)?, self.conversion_functions(class, span));
            let named = all.into_iter().filter_map(|callable| match callable {
                Callable::Function(function) => {
                    Some(function).filter(|&f| self.program.functions[f].name == FunctionName::Conversion(ty))
                }
                Callable::Template(template) => self.deduce_conversion(template, ty, span),
            });
            let named: Vec<_> = named.map(Callable::Function).collect();
            found.entity = Entity::Overloads(self.slice(&named));
        }
        self.found_operand(found, qualifier, name, Some(object))
    }

    /// Where the name after `.` or `->` is sought. Its qualifier is looked up in the object's class, and then here.
    pub(super) fn member_qualifier(&mut self, class: ClassId, name: &ast::Name<'a>) -> R<Qualifier<'a>> {
        self.open_class(class, name.span)?;
        let own = self.classes[class].scope;
        if !name.is_qualified() {
            return Ok(Qualifier::Scope(own));
        }
        self.in_scope(own, |s| s.qualifier(name)).or_else(|_| self.qualifier(name))
    }

    pub(super) fn field_of(&mut self, object: Expr<'a>, class: ClassId, member: Member<'a>, span: Span) -> R<Expr<'a>> {
        let place = match object.kind {
            // Of `threadIdx` and its kin, only the member that is named need be read.
            ExprKind::Aggregate(whole)
                if self.is_of_builtins(whole)
                    && let Some(piece) = whole
                        .pieces
                        .iter()
                        .find(|piece| piece.offset == member.offset && piece.value.ty == member.ty) =>
            {
                piece.value
            }
            _ => {
                let whole = self.materialize(object).and_then(|object| self.base_part(object, class))?;
                self.part_of(whole, member)
            }
        };
        let place =
            match object.ty.class().and_then(|class| self.classes[class].error).filter(|_| !self.cx.is_unevaluated) {
                Some(id) if self.cx.is_host => {
                    self.sequence(self.prvalue(ExprKind::Refused(id), self.types.void, span), place)
                }
                Some(id) => return Err(Stop::Error(id)),
                None => place,
            };
        let place = self.alloc(ExprNode { span, ..*place });
        self.cx.last_named = Some((place, member.ty));
        Ok(place)
    }
}
