//! Zero-initialisation. It fills with zero bytes, except that a null pointer to a data member is -1.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;

use crate::class::Special;
use crate::context::{R, Sema};
use crate::tree::*;

impl<'a> Sema<'a> {
    /// Whether `{}` only fills an object of this type with zero bytes.
    pub(super) fn is_plainly_zero(&self, ty: Ty<'a>) -> bool {
        self.is_zeroable(ty) && !ty.is_reference() && self.is_trivially(ty, Special::DefaultConstructor)
    }

    /// Whether zero-initialisation makes every byte zero.
    pub fn is_zeroable(&self, ty: Ty<'a>) -> bool {
        match *ty.flattened().0.kind() {
            TypeKind::Class(class) => self.classes[class].specials.is_zeroable,
            TypeKind::MemberPointer { member, .. } => member.is_function(),
            _ => true,
        }
    }

    /// What zero-initialisation gives an object of any type.
    pub(super) fn zeroed(&mut self, ty: Ty<'a>, span: Span) -> R<Expr<'a>> {
        self.step(span)?;
        match ty.class() {
            _ if self.is_zeroable(ty) => Ok(self.zero(ty, span)),
            Some(class) => {
                let count = if self.program.classes[class].is_union { 1 } else { usize::MAX };
                let mut pieces = Vec::new();
                for part in self.subobjects(class).into_iter().take(count) {
                    if !self.is_zeroable(part.member.ty) {
                        pieces.push(part.piece(0, deeper(|| self.zeroed(part.member.ty, span))?));
                    }
                }
                Ok(self.aggregate(ty, true, None, &pieces, span))
            }
            None if ty.is_array() => {
                let (element, count) = ty.flattened();
                self.zeroed(element, span).map(|value| self.repeated(ty, value, count))
            }
            None => Ok(self.zero(ty, span)),
        }
    }
}
