//! Prvalues that live in memory, which are built in the destination that their context gives.

use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode as Op;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;
use rcuda_sema::tree::{Aggregate, Expr, ExprKind, Field, Quals, Repr, Ty};

use super::Body;
use super::expr::Want;
use super::place::Place;
use crate::llvm::{Value, built};

/// A run of more equal pieces than this becomes a loop.
const LONGEST_UNROLLED_RUN: u64 = 8;

#[derive(Clone, Copy)]
pub(super) struct Destination<'c> {
    pub place: Place<'c>,
    /// Whether the object's tail padding may belong to another object.
    pub is_base: bool,
    pub is_volatile: bool,
}

impl<'c> From<Place<'c>> for Destination<'c> {
    fn from(place: Place<'c>) -> Self {
        Self { place, is_base: false, is_volatile: false }
    }
}

impl Destination<'_> {
    /// The type with which a value of type `ty` is stored here.
    pub fn ty<'a>(self, ty: Ty<'a>) -> Ty<'a> {
        ty.unqualified().qualified(Quals { is_volatile: self.is_volatile, ..Quals::NONE })
    }
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    pub(super) fn initialise(&mut self, place: Place<'c>, value: Expr<'a>) {
        self.emit(value, Want::Into(place.into()));
    }

    /// The destination that the context gives, or else a temporary.
    pub(super) fn destination(&mut self, ty: Ty<'a>, want: Want<'c>) -> Destination<'c> {
        if let Want::Into(to) = want { to } else { self.temporary(ty).into() }
    }

    /// How many bytes of the destination an object of type `ty` may write.
    pub(super) fn extent(&self, to: Destination<'c>, ty: Ty<'a>) -> u64 {
        match ty.class() {
            Some(class) if to.is_base => self.program.classes[class].data_size,
            _ => self.program.size_of(ty),
        }
    }

    pub(super) fn build_object(&mut self, expr: Expr<'a>, to: Destination<'c>) {
        match expr.kind {
            ExprKind::Uninit => {}
            ExprKind::Zero => self.clear(to, expr.ty, expr.span),
            ExprKind::Aggregate(aggregate) => self.aggregate(aggregate, to, expr.ty, expr.span),
            ExprKind::Construct { constructor, args } => {
                self.call(expr, constructor, Some(to.place), args, Want::Nothing);
            }
            ExprKind::BitCast(operand) | ExprKind::Convert(operand) => {
                self.emit(operand, Want::Into(to));
            }
            _ => unreachable!("not an object: {:?}", expr.kind),
        }
    }

    fn clear(&mut self, to: Destination<'c>, ty: Ty<'a>, span: Span) {
        let size = self.extent(to, ty);
        if size > 0 {
            self.ir.clear(to.place.pointer, to.place.align, size, to.is_volatile);
            self.set_odd_nulls(to, ty, span);
        }
    }

    /// Whether an object holds a pointer whose null is not zero, as AMDGCN's into local and private memory is.
    fn has_odd_null(&mut self, ty: Ty<'a>) -> bool {
        let (program, element) = (self.program, ty.flattened().0);
        let Some(class) = element.class() else {
            return matches!(program.repr(element), Repr::Pointer(space) if program.target.is_null_all_ones(space));
        };
        if let Some(&known) = self.has_odd_null.get(&class) {
            return known;
        }
        let answer = deeper(|| program.classes[class].fields.iter().any(|field| self.has_odd_null(field.ty)));
        self.has_odd_null.insert(class, answer);
        answer
    }

    /// Makes those pointers null in an object whose bytes are zero.
    fn set_odd_nulls(&mut self, to: Destination<'c>, ty: Ty<'a>, span: Span) {
        let size = self.program.size_of(ty);
        if size == 0 || !self.has_odd_null(ty) || !self.is_live() {
            return;
        }
        self.count_expression(span);
        if ty.is_array() {
            let (element, _) = ty.flattened();
            self.for_each_element(to.place, element, size / self.program.size_of(element), |this, place| {
                this.set_odd_nulls(Destination { place, ..to }, element, span);
            });
        } else if let Some(class) = ty.class().map(|id| &self.program.classes[id]) {
            for &Field { ty, offset, .. } in class.fields.iter().take(if class.is_union { 1 } else { usize::MAX }) {
                let place = self.part(to.place, offset, None);
                deeper(|| self.set_odd_nulls(Destination { place, ..to }, ty, span));
            }
        } else {
            self.store(self.zero(ty), to.place, to.ty(ty));
        }
    }

    fn aggregate(&mut self, aggregate: &'a Aggregate<'a>, to: Destination<'c>, ty: Ty<'a>, span: Span) {
        if aggregate.zero {
            self.clear(to, ty, span);
        }
        if let Some(this) = aggregate.this {
            let (variable, ty) = (self.local(this), self.program.locals[this].ty);
            self.store(self.address(to.place, ty), variable, ty);
        }
        for piece in aggregate.pieces {
            let size = self.program.size_of(piece.value.ty);
            if piece.count > LONGEST_UNROLLED_RUN {
                self.for_each_element(
                    self.part(to.place, piece.offset, None),
                    piece.value.ty,
                    piece.count,
                    |this, place| {
                        this.scoped(|this| {
                            this.emit(piece.value, Want::Into(Destination { place, is_base: false, ..to }))
                        });
                    },
                );
                continue;
            }
            for index in 0..piece.count {
                let place = self.part(to.place, piece.offset + index * size, piece.bits);
                self.emit(piece.value, Want::Into(Destination { place, is_base: piece.is_base, ..to }));
            }
        }
    }

    /// Emits a loop over `count` objects, of which there is at least one.
    fn for_each_element(&mut self, first: Place<'c>, ty: Ty<'a>, count: u64, emit: impl FnOnce(&mut Self, Place<'c>)) {
        self.count_up(count, |this, index| {
            let place = this.element(first, ty, index);
            emit(this, place);
        });
    }

    /// Emits a loop whose index runs from zero to before `count`, which is at least one.
    pub(super) fn count_up(&mut self, count: u64, emit: impl FnOnce(&mut Self, Value<'c>)) {
        let ir = self.ir;
        let Some(before) = self.suspend() else { return };
        let head = self.new_block("each");
        self.resume(before);
        self.link([], head);
        self.resume(head);
        let phi = built(ir.builder.build_phi(ir.int_type(64), ""));
        phi.add_incoming(&[(&ir.i64(0), before)]);
        emit(self, phi.as_basic_value());
        let next = ir.binary(Op::Add, phi.as_basic_value(), ir.i64(1));
        if let Some(latch) = ir.builder.get_insert_block().filter(|_| self.is_live()) {
            phi.add_incoming(&[(&next, latch)]);
        }
        let again = self.branch(ir.compare(IntPredicate::ULT, next, ir.i64(count as i64)));
        self.link(again.yes, head);
        self.join(again.no, "filled");
    }
}
