//! `new` and `delete`. An array whose elements need destroying keeps its length just before its first element.

use rcuda_frontend::syntax::{self as ast, Op};
use rcuda_frontend::token::Span;

use super::Operand;
use crate::class::Special;
use crate::context::{R, Sema};
use crate::convert::Call;
use crate::init::Init;
use crate::names::{Accessed, Callable, Key};
use crate::tree::*;

const LENGTH_SIZE: i64 = 8;

impl<'a> Sema<'a> {
    /// The overloads of `operator new` or `operator delete`: the class's own if it has any, unless after `::`.
    fn allocators(&mut self, op: Op, ty: Ty<'a>, is_global: bool, span: Span) -> R<&'a [Callable]> {
        let (key, class) = (Key::Operator(op), ty.flattened().0.class().filter(|_| !is_global));
        let own = class.map_or(Ok(&[][..]), |class| self.member_functions(class, key, span))?;
        if own.is_empty() { self.global_functions(key, span) } else { Ok(own) }
    }

    fn call_allocator(&mut self, allocators: &[Callable], args: &[Operand<'a>], span: Span) -> R<Expr<'a>> {
        let function = self.resolve(allocators, &Call::new(args, span))?;
        if let Owner::Class(class) = self.program.functions[function].owner {
            self.check_access(Some(class), Accessed::Function(function), span)?;
        }
        self.call_function(function, None, args, true, span)
    }

    /// The bytes before an array's first element.
    fn array_header(&self, element: Ty<'a>) -> i64 {
        if self.is_trivially(element, Special::Destructor) {
            0
        } else {
            LENGTH_SIZE.max(self.program.align_of(element) as i64)
        }
    }

    fn length_place(&self, elements: Expr<'a>) -> Expr<'a> {
        self.deref(self.moved_pointer(elements, -LENGTH_SIZE, self.types.pointer(self.types.long)))
    }

    fn initialize_at(&self, place: Expr<'a>, value: Expr<'a>) -> Expr<'a> {
        self.prvalue(ExprKind::Initialize { place, value, is_base: false }, self.types.void, value.span)
    }

    fn element_at(&self, pointer: Expr<'a>, index: Expr<'a>) -> Expr<'a> {
        self.deref(self.prvalue(ExprKind::Offset { pointer, index }, pointer.ty, pointer.span))
    }

    /// Evaluates `work` only if `pointer` is not null.
    fn unless_null(&self, pointer: Expr<'a>, work: Expr<'a>) -> Expr<'a> {
        let (void, span) = (self.types.void, work.span);
        let kind = ExprKind::Conditional {
            condition: self.convert(pointer, self.types.bool),
            then: self.convert(work, void),
            otherwise: self.zero(void, span),
        };
        self.prvalue(kind, void, span)
    }

    pub(super) fn new_expression(&mut self, new: &'a ast::New<'a>, span: Span) -> R<Expr<'a>> {
        let (ty, placement, init) =
            (self.concrete_type(new.ty)?, self.operands(new.placement)?, self.init_of(new.init)?);
        let ty = self.deduced_type(new.ty, ty, init)?;
        self.require_usable(ty, span)?;
        let count = new
            .count
            .map(|count| self.expr(count).and_then(|count| self.integer_value(count, "an array's size")))
            .transpose()?;
        let (ty, count) = match (*ty.kind(), count) {
            (TypeKind::Array(_, Some(length)), None) => {
                (ty.element(), Some(self.int(length.into(), self.types.long, span)))
            }
            _ => (ty, count),
        };
        let (long, pointer_type) = (self.types.long, self.types.pointer(ty));
        let fixed = count.and_then(|count| self.literal_of(count));
        let (prepare, length) = self.saved(count.map_or(self.int(1, long, span), |count| self.convert(count, long)));
        let header = if count.is_some() && placement.is_empty() { self.array_header(ty) } else { 0 };
        let product = self.prvalue(
            ExprKind::Binary(BinaryOp::Mul, length, self.int(self.program.size_of(ty).into(), long, span)),
            long,
            span,
        );
        let size =
            self.prvalue(ExprKind::Binary(BinaryOp::Add, product, self.int(header.into(), long, span)), long, span);
        let args: Vec<_> =
            [Operand::Expr(self.convert(size, self.types.size))].into_iter().chain(placement.iter().copied()).collect();
        let allocators =
            self.allocators(if count.is_some() { Op::NewArray } else { Op::New }, ty, new.is_global, span)?;
        let memory = self.call_allocator(allocators, &args, span)?;
        let (allocate, memory) = self.saved(memory);
        let object = self.moved_pointer(memory, header, pointer_type);
        let mut work = match (count, init, fixed.map(|literal| literal.kind)) {
            (None, ..) => self.initialize(ty, init, span).map(|value| self.initialize_at(self.deref(object), value))?,
            (_, Init::Default | Init::Value | Init::List(super::List { items: [], .. }), _) => {
                self.counted_loop(length, false, &mut |s, index| {
                    s.initialize(ty, init, span).map(|value| s.initialize_at(s.element_at(object, index), value))
                })?
            }
            (_, _, Some(ExprKind::Int(length @ 0..))) => {
                let array = self.initialize(self.types.array(ty, Some(length as u64)), init, span)?;
                self.initialize_at(self.deref(self.convert(object, self.types.pointer(array.ty))), array)
            }
            _ => return self.unsupported(span, "a list for a 'new' array whose size is not constant is"),
        };
        if header > 0 {
            work = self.sequence(self.initialize_at(self.length_place(object), length), work);
        }
        // The device's allocator gives null when its heap is full.
        let (condition, otherwise) = (self.convert(memory, self.types.bool), self.zero(pointer_type, span));
        let made = self.sequence(work, object);
        let result = if placement.is_empty() {
            self.prvalue(ExprKind::Conditional { condition, then: made, otherwise }, pointer_type, span)
        } else {
            made
        };
        Ok(self.alloc(ExprNode { span, ..*self.sequence(self.sequence(prepare, allocate), result) }))
    }

    pub(super) fn delete_expression(
        &mut self,
        pointer: &'a ast::Expr<'a>,
        is_global: bool,
        is_array: bool,
        span: Span,
    ) -> R<Expr<'a>> {
        let pointer = self.value(pointer)?;
        let Some(ty) = pointer.ty.pointee().map(Ty::unqualified) else {
            return self.error(span, format!("'delete' needs a pointer, not '{}'", self.type_name(pointer.ty)));
        };
        if !ty.is_void() {
            self.require_usable(ty, span)?;
        }
        let (prepare, pointer) = self.saved(self.convert(pointer, self.types.pointer(ty)));
        let destructor = ty.class().filter(|_| !is_array).map(|class| self.destructor(class, span)).transpose()?;
        destructor.map_or(Ok(()), |destructor| self.check_access(ty.class(), Accessed::Function(destructor), span))?;
        let work = match destructor
            .and_then(|destructor| self.virtual_call(destructor, true, &mut [pointer], self.types.void, span))
        {
            Some(_) if is_global => {
                return self.unsupported(span, "'::delete' of a class with a virtual destructor is");
            }
            Some(call) => call,
            None if is_array => self.delete_array(pointer, ty, is_global, span)?,
            None => self.destroy_and_free(self.deref(pointer), is_global)?,
        };
        Ok(self.sequence(prepare, self.unless_null(pointer, work)))
    }

    fn delete_array(&mut self, pointer: Expr<'a>, element: Ty<'a>, is_global: bool, span: Span) -> R<Expr<'a>> {
        let header = self.array_header(element);
        let memory = self.moved_pointer(pointer, -header, self.types.pointer(self.types.void));
        let allocators = self.allocators(Op::DeleteArray, element, is_global, span)?;
        let free = self.call_allocator(allocators, &[Operand::Expr(memory)], span)?;
        if header == 0 {
            return Ok(free);
        }
        let length = self.rvalue(self.length_place(pointer))?;
        let nothing = self.zero(self.types.void, span);
        let destroy = self.counted_loop(length, true, &mut |s, index| {
            Ok(s.destruction(s.element_at(pointer, index))?.unwrap_or(nothing))
        })?;
        Ok(self.sequence(destroy, free))
    }

    pub fn destroy_and_free(&mut self, object: Expr<'a>, is_global: bool) -> R<Expr<'a>> {
        let memory = self.convert(self.address_of(object), self.types.pointer(self.types.void));
        let (span, size) = (object.span, self.program.size_of(object.ty));
        let args = [memory, self.int(size.into(), self.types.size, span)].map(Operand::Expr);
        let allocators = self.allocators(Op::Delete, object.ty, is_global, span)?;
        let is_sized = self.candidates(allocators, &Call::new(&args[..1], span)).is_empty();
        let free = self.call_allocator(allocators, &args[..1 + usize::from(is_sized)], span)?;
        Ok(self.destruction(object)?.map_or(free, |destroy| self.sequence(destroy, free)))
    }
}
