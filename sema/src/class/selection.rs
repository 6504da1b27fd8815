//! What constructing, assigning or destroying an object comes to, for the special members of a class that holds it.
//!
//! For most classes [`Specials`](super::Specials) has the answer. The rest take overload resolution.

use rcuda_frontend::syntax::Op;
use rcuda_frontend::token::Span;

use super::{Special, Subobject};
use crate::context::Sema;
use crate::convert::{Call, Candidate, Choice};
use crate::expr::Operand;
use crate::names::{Accessed, Key};
use crate::tree::*;

#[derive(Clone, Copy)]
pub(super) struct Selection {
    pub is_trivial: bool,
    pub is_deleted: bool,
}

impl<'a> Sema<'a> {
    /// What `special` of the class around `part` does to it. The part is an object of `class`, or an array of them.
    pub(super) fn select_for_part(
        &mut self,
        part: Subobject<'a>,
        class: ClassId,
        special: Special,
        is_from_const: bool,
    ) -> Selection {
        let is_const = part.member.ty.quals.is_const;
        let is_from_const = is_const || is_from_const && !part.member.is_mutable;
        let specials = &self.classes[class].specials;
        if specials.is_selected(special, is_from_const) && !(is_const && special.is_assignment()) {
            return specials.selection(special);
        }
        let span = self.program.classes[part.owner].span;
        let object = |is_const| self.classes[class].ty.qualified(Quals { is_const, ..Quals::NONE });
        match self.resolve_special(object(is_const), special, object(is_from_const), span) {
            Choice::Best(Candidate { function: Some(function), .. }) => {
                let named = if part.is_base { part.owner } else { class };
                let is_accessible = self
                    .in_scope(self.classes[part.owner].scope, |s| s.is_accessible(named, Accessed::Function(function)));
                let is_deleted = self.functions[function].is_deleted;
                Selection {
                    is_trivial: is_deleted || self.trivial_special(function).is_some(),
                    is_deleted: is_deleted || !is_accessible,
                }
            }
            Choice::None => Selection { is_trivial: true, is_deleted: true },
            // A host-only parameter can make a tie. If it is a real one, the body that sema writes fails.
            _ => Selection { is_trivial: false, is_deleted: false },
        }
    }

    /// Whether copying or moving `source`, by the copying member `copy` or its moving twin, only copies its bytes.
    pub fn is_copied_bytewise(&mut self, source: Expr<'a>, copy: Special) -> bool {
        let element = source.ty.flattened().0;
        let Some(class) = element.class() else { return true };
        let special = if source.category == Category::LValue { copy } else { copy.moving() };
        let specials = &self.classes[class].specials;
        match specials.is_selected(special, element.quals.is_const)
            && !(element.quals.is_volatile && self.cx.trial.is_some())
        {
            true => specials.is_trivial(special),
            // One object goes through overload resolution anyway.
            false if !source.ty.is_array() => false,
            false => matches!(self.resolve_special(element.unqualified(), special, element, source.span),
                Choice::Best(Candidate { function: Some(function), .. }) if self.trivial_special(function).is_some()),
        }
    }

    fn resolve_special(&mut self, object: Ty<'a>, special: Special, source: Ty<'a>, span: Span) -> Choice<'a> {
        let place = |ty, kind| self.placeholder_expr(self.types.reference(ty, kind), span);
        let args = Vec::from_iter(special.parameter_kind().map(|kind| Operand::Expr(place(source, kind))));
        let object_place = special.is_assignment().then(|| place(object, RefKind::LValue));
        let callables = object.class().map(|class| match special {
            Special::Destructor => self.member_functions(class, Key::Destructor, span).map(<[_]>::to_vec),
            _ if special.is_assignment() => {
                self.member_functions(class, Key::Operator(Op::Assign), span).map(<[_]>::to_vec)
            }
            _ => self.constructors(class, span),
        });
        let call = Call { object: object_place, ..Call::new(&args, span) };
        let candidates = self.candidates(&callables.and_then(Result::ok).unwrap_or_default(), &call);
        self.best(candidates)
    }
}
