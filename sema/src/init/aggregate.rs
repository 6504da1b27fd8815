//! Braced lists for arrays, plain classes and vectors, with elided braces and C's designators.
//!
//! Pieces are stored in the order of the list, so that a later designator overrides an earlier one.

use rcuda_frontend::diagnostic::Warning;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;

use super::Init;
use crate::budget::Work;
use crate::class::Subobject;
use crate::context::{R, Sema};
use crate::expr::{Item, List, Operand, Step};
use crate::tree::*;

struct Filling<'a> {
    items: &'a [Item<'a>],
    /// The designators of the first item that have not been followed yet.
    steps: &'a [Step],
    pieces: Vec<Piece<'a>>,
    needs_zero: bool,
    /// Points at the whole object, once a default member initialiser needs it.
    this: Option<LocalId>,
    /// The offset of the flexible array member that may have elements.
    flexible: Option<u64>,
    ty: Ty<'a>,
    span: Span,
}

impl Filling<'_> {
    fn advance(&mut self) {
        self.items = &self.items[1..];
        self.steps = self.items.first().map_or(&[], |item| item.designators);
    }
}

/// The parts of one array or class.
enum Parts<'a> {
    Elements(Ty<'a>, Option<u64>),
    Members(Vec<Subobject<'a>>, bool),
}

impl<'a> Sema<'a> {
    pub(super) fn initialize_aggregate(&mut self, ty: Ty<'a>, list: &'a List<'a>) -> R<Expr<'a>> {
        self.fill_whole(ty, list, None)
    }

    /// Initialises a variable of static storage duration, in which GNU C lets a flexible array member have elements.
    pub fn initialize_static(&mut self, ty: Ty<'a>, init: Init<'a>, span: Span) -> R<Expr<'a>> {
        let last = ty.class().and_then(|class| self.program.classes[class].fields.last());
        match (last.filter(|field| field.ty.is_unbounded_array()).map(|field| field.offset), init) {
            (Some(offset), Init::Copy(Operand::List(list))) => self.fill_whole(ty, list, Some(offset)),
            _ => self.initialize(ty, init, span),
        }
    }

    fn fill_whole(&mut self, ty: Ty<'a>, list: &'a List<'a>, flexible: Option<u64>) -> R<Expr<'a>> {
        if list.items.is_empty() && !ty.is_unbounded_array() && self.is_plainly_zero(ty) {
            return Ok(self.prvalue(ExprKind::Zero, ty, list.span));
        }
        let steps = list.items.first().map_or(&[][..], |item| item.designators);
        let mut filling = Filling {
            items: list.items,
            steps,
            pieces: Vec::new(),
            needs_zero: false,
            this: None,
            flexible,
            ty,
            span: list.span,
        };
        let length = self.fill(&mut filling, ty, 0, true)?;
        let ty = if ty.is_unbounded_array() { self.types.array(ty.element(), Some(length)) } else { ty };
        self.require_usable(ty, list.span)?;
        if filling.pieces.is_empty() {
            return Ok(self.prvalue(ExprKind::Zero, ty, list.span));
        }
        Ok(self.aggregate(ty, filling.needs_zero, filling.this, &filling.pieces, list.span))
    }

    /// Takes items for the object of type `ty` at `offset`, and gives one more than the highest index reached.
    /// Only the object that the braces belong to takes a new item's designators.
    fn fill(&mut self, f: &mut Filling<'a>, ty: Ty<'a>, offset: u64, is_braced: bool) -> R<u64> {
        self.step(f.span)?;
        let parts = match *ty.kind() {
            TypeKind::Array(_, length) => Parts::Elements(ty.element(), length),
            TypeKind::Class(class) => Parts::Members(self.subobjects(class), self.program.classes[class].is_union),
            _ => return self.error(f.span, format!("'{}' has no parts to designate", self.type_name(ty))),
        };
        let (mut index, mut given, mut is_first) = (0, Vec::<(u64, u64)>::new(), true);
        while let Some(item) = f.items.first() {
            let mut last = index;
            if !f.steps.is_empty() {
                if !is_braced && !is_first {
                    break;
                }
                (index, last) = self.designate(f, &parts, ty, index as usize)?;
            } else if !parts.has(index, given.is_empty()) {
                if is_braced {
                    self.excess(item.value.span(), ty)?;
                }
                break;
            }
            let (start, remaining) = (f.pieces.len(), f.items.len());
            let (part_type, piece) = self.slot(&parts, index, offset);
            self.fill_part(f, part_type, piece)?;
            if f.items.len() == remaining && matches!(parts, Parts::Elements(..)) {
                return self.error(
                    item.value.span(),
                    format!("'{}' has no parts, so its initialiser needs braces", self.type_name(part_type)),
                );
            }
            self.repeat_range(f, start, last - index, part_type)?;
            match given.last_mut() {
                Some((_, end)) if *end == index => *end = last + 1,
                _ => given.push((index, last + 1)),
            }
            (index, is_first) = (last + 1, false);
        }
        let length = given.iter().map(|&(_, end)| end).max().unwrap_or(0);
        self.fill_rest(f, &parts, ty, offset, given, length).map(|()| length)
    }

    fn excess(&mut self, span: Span, ty: Ty<'a>) -> R<()> {
        let message = format!("too many initialisers for '{}'", self.type_name(ty));
        if self.is_cxx() {
            return self.error(span, message);
        }
        self.warn(Warning::ExcessInitializers, span, message);
        Ok(())
    }

    /// Follows one designator, to the first and last index that it names. Members are mostly named in order, so the
    /// search starts at `next`.
    fn designate(&mut self, f: &mut Filling<'a>, parts: &Parts<'a>, ty: Ty<'a>, next: usize) -> R<(u64, u64)> {
        let step = f.steps[0];
        let range = match (step, parts) {
            (Step::Range(first, last, _), Parts::Elements(..)) if first <= last && parts.has(last, true) => {
                (first, last)
            }
            (Step::Range(.., span), _) => {
                return self.error(span, format!("'{}' has no such element", self.type_name(ty)));
            }
            (Step::Field(name), _) => {
                let members = if let Parts::Members(members, _) = parts { &members[..] } else { &[] };
                let holds = |inner| self.visible_fields(inner).iter().any(|field| field.0 == name.symbol);
                let is_named = |&index: &usize| {
                    self.spend(Work::Glance, 1);
                    members[index].name == Some(name.symbol) || members[index].anonymous().is_some_and(holds)
                };
                let Some(index) = (next..members.len()).chain(0..next.min(members.len())).find(is_named) else {
                    return self.error(
                        name.span(),
                        format!("no member named '{}' in '{}'", self.text(name.symbol), self.type_name(ty)),
                    );
                };
                // An anonymous member takes the same designator again.
                if members[index].name.is_none() {
                    return Ok((index as u64, index as u64));
                }
                (index as u64, index as u64)
            }
        };
        f.steps = &f.steps[1..];
        Ok(range)
    }

    /// The type of a part, and a piece for it that still lacks its value.
    fn slot(&self, parts: &Parts<'a>, index: u64, offset: u64) -> (Ty<'a>, Piece<'a>) {
        let value = self.prvalue(ExprKind::Uninit, self.types.void, Span::default());
        match parts {
            Parts::Elements(element, _) => {
                let offset = offset.saturating_add(index.saturating_mul(self.program.size_of(*element)));
                (*element, Piece::at(offset, value))
            }
            Parts::Members(members, _) => {
                (members[index as usize].member.ty, members[index as usize].piece(offset, value))
            }
        }
    }

    fn fill_part(&mut self, f: &mut Filling<'a>, ty: Ty<'a>, piece: Piece<'a>) -> R<()> {
        let operand = f.items[0].value;
        if ty.is_unbounded_array() && f.flexible != Some(piece.offset) {
            return self.error(operand.span(), "only a static variable's own flexible array member can be initialised");
        }
        let is_aggregate = ty.is_array() || ty.class().is_some_and(|class| self.classes[class].specials.is_aggregate);
        let takes_whole = match operand {
            _ if !f.steps.is_empty() => false,
            Operand::List(_) => true,
            _ if ty.is_array() => self.is_string_for(ty, operand),
            _ => !is_aggregate || self.conversion(operand, ty, self.is_cxx()).is_some(),
        };
        if !takes_whole {
            return deeper(|| self.fill(f, ty, piece.offset, false)).map(drop);
        }
        self.check_narrowing(operand, ty)?;
        let value = self.initialize(ty, Init::Copy(operand), operand.span())?;
        f.needs_zero |= piece.bits.is_some();
        f.pieces.push(Piece { value, ..piece });
        f.advance();
        Ok(())
    }

    /// Makes the pieces from `start` on cover `more` further elements, for GNU C's `[first ... last]`.
    fn repeat_range(&mut self, f: &mut Filling<'a>, start: usize, more: u64, element: Ty<'a>) -> R<()> {
        match &mut f.pieces[start..] {
            _ if more == 0 => {}
            [only] if only.value.ty.same_unqualified(element) => only.count += more,
            _ => return self.unsupported(f.span, "a range designator followed by another designator is"),
        }
        Ok(())
    }

    /// Initialises the parts that the list left out. `given` holds the ranges that it did not.
    fn fill_rest(
        &mut self,
        f: &mut Filling<'a>,
        parts: &Parts<'a>,
        ty: Ty<'a>,
        offset: u64,
        mut given: Vec<(u64, u64)>,
        length: u64,
    ) -> R<()> {
        let count = match parts {
            Parts::Elements(_, count) => count.unwrap_or(length),
            Parts::Members(members, false) => members.len() as u64,
            Parts::Members(members, true) => {
                f.needs_zero = true;
                let default = members.iter().position(|&member| self.has_default(member)).filter(|_| given.is_empty());
                return default.map_or(Ok(()), |index| self.fill_missing(f, parts, ty, offset, index as u64, 1));
            }
        };
        given.sort_unstable();
        let mut next = 0;
        for (start, end) in given.into_iter().chain([(count, count)]) {
            match parts {
                Parts::Elements(..) if next < start => self.fill_missing(f, parts, ty, offset, next, start - next)?,
                _ => (next..start).try_for_each(|index| self.fill_missing(f, parts, ty, offset, index, 1))?,
            }
            next = next.max(end);
        }
        Ok(())
    }

    fn fill_missing(
        &mut self,
        f: &mut Filling<'a>,
        parts: &Parts<'a>,
        whole: Ty<'a>,
        offset: u64,
        index: u64,
        count: u64,
    ) -> R<()> {
        let ((ty, piece), span) = (self.slot(parts, index, offset), f.span);
        let member = if let Parts::Members(members, _) = parts { Some(members[index as usize]) } else { None };

        let value = match member.and_then(|member| Some((member, member.initializer?))) {
            Some((member, tokens)) => {
                let pointer = self.types.pointer(f.ty.unqualified());
                let this = *f.this.get_or_insert_with(|| self.new_local(None, pointer, span));
                let object = ExprKind::Part { base: self.pointee_of(this, span), offset, bits: None };
                self.default_member_value(
                    member,
                    tokens,
                    self.node(object, whole.unqualified(), Category::LValue, span),
                )?
            }
            None if self.is_plainly_zero(ty) => self.prvalue(ExprKind::Zero, ty, span),
            None if ty.is_reference() => return self.error(span, "a member of reference type needs an initialiser"),
            None => self.initialize(ty, Init::Copy(Operand::List(self.alloc(List { items: &[], span }))), span)?,
        };
        match value.kind {
            ExprKind::Zero => f.needs_zero = true,
            _ => f.pieces.push(Piece { value, count, ..piece }),
        }
        Ok(())
    }

    /// An array whose `count` innermost elements are each initialised by `value`.
    pub fn repeated(&self, ty: Ty<'a>, value: Expr<'a>, count: u64) -> Expr<'a> {
        match value.kind {
            ExprKind::Uninit | ExprKind::Zero => self.prvalue(value.kind, ty, value.span),
            ExprKind::Int(0) | ExprKind::Float(0.0) => self.prvalue(ExprKind::Zero, ty, value.span),
            _ => self.aggregate(
                ty,
                false,
                None,
                &[Piece { offset: 0, bits: None, count, is_base: false, value }],
                value.span,
            ),
        }
    }

    /// Whether `operand` is a string literal that can initialise the array `ty`.
    pub(super) fn is_string_for(&self, ty: Ty<'a>, operand: Operand<'a>) -> bool {
        let Operand::Expr(string) = operand else { return false };
        let size = |array: Ty<'a>| self.program.size_of(array.element());
        self.is_string_literal(string) && matches!(ty.element().kind(), TypeKind::Int(_)) && size(ty) == size(string.ty)
    }

    pub(super) fn initialize_from_string(&mut self, ty: Ty<'a>, string: Expr<'a>) -> R<Expr<'a>> {
        let (span, written) = (string.span, string.ty.flattened().1);
        let length = if ty.is_unbounded_array() { written } else { ty.flattened().1 };
        // C lets the terminator fall off the end.
        if written > length + u64::from(!self.is_cxx()) {
            self.excess(span, ty)?;
        }
        let copied = self.types.array(ty.element(), Some(written.min(length)));
        let source = self.node(ExprKind::Part { base: string, offset: 0, bits: None }, copied, Category::LValue, span);
        let value = self.prvalue(ExprKind::Load(source), copied, span);
        let piece = Piece::at(0, value);
        Ok(if written < length { self.aggregate(ty, true, None, &[piece], span) } else { value })
    }

    pub(super) fn initialize_vector(&mut self, ty: Ty<'a>, list: &'a List<'a>) -> R<Expr<'a>> {
        let TypeKind::Vector { element, lanes } = *ty.kind() else { return self.error(list.span, "expected a vector") };
        if let [Item { value: Operand::Expr(only), .. }] = list.items
            && only.ty.same_unqualified(ty)
        {
            return self.rvalue(only);
        }
        let is_vector = |item: &Item| matches!(item.value, Operand::Expr(part) if part.ty.is_vector());
        if self.is_opencl() && list.items.iter().any(is_vector) {
            let parts = list.items.iter().map(|item| self.plain(item.value)).collect::<R<Vec<_>>>()?;
            return self.vector_of_parts(ty, &parts, list.span);
        }
        if list.items.len() > lanes as usize || list.items.iter().any(|item| !item.designators.is_empty()) {
            return self.error(list.span, format!("this vector takes up to {lanes} values, with no designators"));
        }
        let mut values = list
            .items
            .iter()
            .map(|item| self.initialize(element, Init::Copy(item.value), list.span))
            .collect::<R<Vec<_>>>()?;
        values.resize(lanes as usize, self.zero(element, list.span));
        Ok(self.prvalue(ExprKind::Vector(self.slice(&values)), ty, list.span))
    }
}

impl Parts<'_> {
    /// Whether there is a part at `index` for the next item. A union takes only one.
    fn has(&self, index: u64, is_untouched: bool) -> bool {
        match self {
            Parts::Elements(_, length) => length.is_none_or(|length| index < length),
            Parts::Members(members, is_union) => index < members.len() as u64 && (is_untouched || !is_union),
        }
    }
}
