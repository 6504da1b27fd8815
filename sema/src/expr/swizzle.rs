//! The lanes of vectors by name: `v.x`, `v.zyx`, `v.s01` and `v.lo`.
//!
//! One lane of a place is a place. Several are a value, and assigning to them stores each lane by itself, since other
//! threads may be writing the rest.

use rcuda_frontend::token::{Span, Symbol};

use crate::context::{R, Sema};
use crate::names::Member;
use crate::opencl::Bindings;
use crate::tree::*;

/// The lanes that `name` selects. A vector of three has halves like one of four.
fn named_lanes(name: &str, count: u32) -> Option<Vec<u32>> {
    let half = count.div_ceil(2);
    let lanes: Vec<_> = match name {
        "lo" => return Some((0..half).collect()),
        "hi" => return Some((half..2 * half).collect()),
        "even" => return Some((0..half).map(|lane| 2 * lane).collect()),
        "odd" => return Some((0..half).map(|lane| 2 * lane + 1).collect()),
        _ => match name.strip_prefix(['s', 'S']) {
            Some(digits) => digits.chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?,
            None => ["xyzw", "rgba"]
                .iter()
                .find_map(|letters| name.chars().map(|letter| Some(letters.find(letter)? as u32)).collect())?,
        },
    };
    (!lanes.is_empty() && lanes.iter().all(|&lane| lane < count)).then_some(lanes)
}

impl<'a> Sema<'a> {
    pub(super) fn swizzle(&mut self, vector: Expr<'a>, name: Symbol, span: Span) -> R<Expr<'a>> {
        let Some(mut lanes) = named_lanes(self.text(name), vector.ty.lanes()) else {
            return self
                .error(span, format!("'{}' has no lanes named '{}'", self.type_name(vector.ty), self.text(name)));
        };
        if self.is_opencl() && ![1, 2, 3, 4, 8, 16].contains(&lanes.len()) {
            return self.error(span, format!("there is no vector of {} lanes", lanes.len()));
        }
        let mut source = vector;
        if let ExprKind::Swizzle { vector, lanes: inner } = vector.kind {
            lanes.iter_mut().for_each(|lane| *lane = inner.get(*lane as usize).copied().unwrap_or(u32::MAX));
            source = if let ExprKind::Load(place) = vector.kind { place } else { vector };
        }
        if let [lane] = lanes[..]
            && source.is_place()
            && lane < source.ty.lanes()
        {
            return Ok(self.alloc(ExprNode { span, ..*self.lane_place(source, lane) }));
        }
        let (vector, ty) = (self.rvalue(source)?, self.types.lanes(source.ty.element(), lanes.len() as u32));
        Ok(self.prvalue(ExprKind::Swizzle { vector, lanes: self.slice(&lanes) }, ty, span))
    }

    fn lane_place(&self, vector: Expr<'a>, lane: u32) -> Expr<'a> {
        let ty = vector.ty.element().unqualified();
        let offset = u64::from(lane) * self.program.size_of(ty);
        self.part_of(vector, Member { ty, offset, bits: None, is_mutable: false })
    }

    /// Runs an assignment on a copy of the lanes that `target` names, and stores them.
    pub(super) fn assign_lanes(
        &mut self,
        target: Expr<'a>,
        value: Expr<'a>,
        assign: impl FnOnce(&mut Self, Expr<'a>, Expr<'a>) -> R<Expr<'a>>,
    ) -> R<Expr<'a>> {
        let ExprKind::Swizzle { vector: &ExprNode { kind: ExprKind::Load(place), .. }, lanes } = target.kind else {
            return self.require_modifiable(target).map(|()| target);
        };
        self.require_modifiable(place)?;
        if (1..lanes.len()).any(|index| lanes[..index].contains(&lanes[index])) {
            return self.error(target.span, "a lane is named twice, so this cannot be assigned to");
        }
        let mut bindings = Bindings::default();
        let value = self.rvalue(value).map(|value| self.bind_value(&mut bindings, value))?;
        let whole = match place.kind {
            ExprKind::Local(_) => place,
            _ => {
                let address = self.bind_value(&mut bindings, self.address_of(place));
                self.deref(address)
            }
        };
        let old =
            self.prvalue(ExprKind::Swizzle { vector: self.rvalue_of_place(whole), lanes }, target.ty, target.span);
        let copy = self.bind_place(&mut bindings, old);
        let result = assign(self, copy, value).and_then(|result| self.rvalue(result))?;
        let result = self.bind_value(&mut bindings, result);
        for (index, &lane) in (0..).zip(lanes).filter(|&(_, &lane)| lane < whole.ty.lanes()) {
            let (value, place) = (self.lane(self.rvalue_of_place(copy), index), self.lane_place(whole, lane));
            bindings.evaluate(self.prvalue(ExprKind::Assign { value, place }, value.ty, target.span));
        }
        Ok(self.after(bindings, result))
    }

    fn rvalue_of_place(&self, place: Expr<'a>) -> Expr<'a> {
        self.prvalue(ExprKind::Load(place), place.ty.unqualified(), place.span)
    }
}
