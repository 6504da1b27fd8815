//! Evaluation of expressions.

use std::mem;

use rcuda_frontend::stack::deeper;

use super::NotConstant;
use super::machine::{Datum, Eval, JUMP_STEPS, Machine, Place};
use super::memory::{Origin, Pointer};
use crate::tree::{Aggregate, Expr, ExprKind, Linked, Piece, Repr, Ty};

impl<'a> Machine<'_, 'a> {
    /// The result of a glvalue is its place. A prvalue that is held in memory initialises `destination`, or is
    /// discarded if there is none; any other ignores it.
    pub fn evaluate(&mut self, expr: Expr<'a>, destination: Option<Place>) -> Eval<Datum> {
        self.spend(1)?;
        let outer = mem::replace(&mut self.span, expr.span);
        let result = deeper(|| match (self.is_in_memory(expr), destination) {
            (false, _) => self.dispatch(expr, None),
            (true, Some(_)) => self.dispatch(expr, destination),
            (true, None) => self.with_scratch(expr.ty, |machine, scratch| machine.dispatch(expr, Some(scratch))),
        });
        self.span = outer;
        result
    }

    pub fn value(&mut self, expr: Expr<'a>) -> Eval<Datum> {
        self.evaluate(expr, None)
    }

    pub fn int(&mut self, expr: Expr<'a>) -> Eval<i128> {
        let value = self.value(expr)?;
        self.as_int(value)
    }

    pub fn truth(&mut self, expr: Expr<'a>) -> Eval<bool> {
        Ok(self.int(expr)? != 0)
    }

    pub fn pointer(&mut self, expr: Expr<'a>) -> Eval<Pointer> {
        let value = self.value(expr)?;
        self.as_pointer(value)
    }

    pub fn place(&mut self, expr: Expr<'a>) -> Eval<Place> {
        match self.value(expr)? {
            Datum::Place(place) => Ok(place),
            _ => self.fail("it does not designate an object"),
        }
    }

    pub fn initialize(&mut self, destination: Place, value: Expr<'a>) -> Eval<()> {
        if let ExprKind::Uninit = value.kind {
            return Ok(());
        }
        let result = self.evaluate(value, Some(destination))?;
        self.store(destination, value.ty, &result)
    }

    fn is_in_memory(&self, expr: Expr<'a>) -> bool {
        !expr.is_place() && matches!(self.repr(expr.ty), Repr::Memory)
    }

    /// There is a destination exactly if the expression is a prvalue that is held in memory.
    fn dispatch(&mut self, expr: Expr<'a>, destination: Option<Place>) -> Eval<Datum> {
        let ty = expr.ty;
        let place = |at: Pointer| Datum::Place(at.into());
        Ok(match expr.kind {
            ExprKind::Int(value) => Datum::Int(value),
            ExprKind::Float(value) => Datum::Float(value),
            ExprKind::Zero => {
                if let Some(destination) = destination {
                    self.fill_with_zeros(destination, ty)?;
                }
                self.zero(ty)
            }
            ExprKind::Uninit => self.zero(ty),

            ExprKind::Local(local) => place(self.local(local)),
            ExprKind::Global(global) => place(Pointer::to(Origin::Linked(Linked::Global(global)))),
            ExprKind::Function(function) => place(Pointer::to(Origin::Linked(Linked::Function(function)))),
            ExprKind::Deref(pointer) => place(self.pointer(pointer)?),
            ExprKind::Part { base, offset, bits } => {
                Datum::Place(Place { bits, ..self.place(base)?.at.plus(offset as i64).into() })
            }
            ExprKind::Temporary { local, init, cleanup } => {
                let storage = self.declare(local);
                self.initialize(storage.into(), init)?;
                self.cleanups.extend(cleanup);
                place(storage)
            }
            ExprKind::Full(operand) => self.full_expression(operand, destination)?,

            ExprKind::Load(operand) => {
                let source = self.place(operand)?;
                self.fetch(source, ty, destination)?
            }
            ExprKind::AddressOf(operand) => Datum::Pointer(self.place(operand)?.at),
            ExprKind::Convert(operand) => match self.evaluate(operand, destination)? {
                _ if ty.is_void() || destination.is_some() => Datum::Nothing,
                value => self.convert(value, operand.ty, ty)?,
            },
            ExprKind::BitCast(operand) => self.with_scratch(operand.ty, |machine, scratch| {
                machine.initialize(scratch, operand)?;
                machine.fetch(scratch, ty, destination)
            })?,
            ExprKind::Vector(lanes) => self.vector(lanes, ty)?,
            ExprKind::Swizzle { vector, lanes } => self.swizzle(vector, lanes)?,
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand)?;
                self.unary(op, &operand, ty)?
            }
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.value(left)?, self.value(right)?);
                self.binary(op, &left, &right, ty)?
            }
            ExprKind::Compare(op, left, right) => {
                let operands = (self.value(left)?, self.value(right)?);
                self.comparison(op, &operands.0, &operands.1, left.ty)?
            }
            ExprKind::Offset { pointer, index } => {
                let (start, index) = (self.pointer(pointer)?, self.int(index)? as i64);
                Datum::Pointer(start.plus(index.wrapping_mul(self.stride(pointer.ty))))
            }
            ExprKind::Distance(end, start) => {
                let pointers = (self.pointer(end)?, self.pointer(start)?);
                self.distance(pointers.0, pointers.1, end.ty)?
            }
            ExprKind::And(left, right) => Datum::Int((self.truth(left)? && self.truth(right)?).into()),
            ExprKind::Or(left, right) => Datum::Int((self.truth(left)? || self.truth(right)?).into()),
            ExprKind::Conditional { condition, then, otherwise } => {
                let chosen = if self.truth(condition)? { then } else { otherwise };
                self.evaluate(chosen, destination)?
            }
            ExprKind::Comma(first, second) => {
                self.value(first)?;
                self.evaluate(second, destination)?
            }

            ExprKind::Assign { value, place } => {
                let place = self.assign(value, place)?;
                self.assigned(expr, place, destination)?
            }
            ExprKind::Update { operand, place, value, yields_old } => match self.update(operand, place, value)? {
                (_, old) if yields_old => old,
                (place, _) => self.assigned(expr, place, destination)?,
            },
            ExprKind::Old | ExprKind::Operand => match (self.updates.last(), expr.kind) {
                (Some((old, _)), ExprKind::Old) => old.clone(),
                (Some((_, operand)), _) => operand.clone(),
                (None, _) => return self.fail("it is part of an assignment"),
            },
            ExprKind::Initialize { place, value, is_base } => {
                let place = self.place(place)?;
                self.initialize(Place { is_base, ..place }, value)?;
                Datum::Nothing
            }

            ExprKind::Call { function, args } => self.call(function, None, args, destination)?,
            ExprKind::CallIndirect { pointer, args } => {
                let function = self.callee(pointer)?;
                self.call(function, None, args, destination)?
            }
            ExprKind::Builtin { builtin, args } => self.builtin(builtin, args, ty)?,
            ExprKind::Construct { constructor, args } => {
                self.call(constructor, destination.map(|place| place.at), args, None)?
            }
            ExprKind::Aggregate(aggregate) => match destination {
                Some(destination) => self.aggregate(aggregate, ty, destination).map(|()| Datum::Nothing)?,
                None => self.with_scratch(ty, |machine, scratch| {
                    machine.aggregate(aggregate, ty, scratch)?;
                    machine.load(scratch, ty)
                })?,
            },
            ExprKind::Block { stmts, result } => self.statement_expression(stmts, result, destination)?,
            ExprKind::Refused(refusal) => {
                let reason = self.program().refusals[refusal].message.clone().into();
                return Err(Box::new(NotConstant { span: expr.span, reason, refusal: Some(refusal) }));
            }
        })
    }

    fn full_expression(&mut self, operand: Expr<'a>, destination: Option<Place>) -> Eval<Datum> {
        let earlier = self.cleanups.len();
        let result = self.evaluate(operand, destination)?;
        for cleanup in self.cleanups.split_off(earlier).into_iter().rev() {
            self.value(cleanup)?;
        }
        Ok(result)
    }

    /// The prvalue in `source`.
    fn fetch(&mut self, source: Place, ty: Ty<'a>, destination: Option<Place>) -> Eval<Datum> {
        let Some(destination) = destination else { return self.load(source, ty) };
        // Copying an empty class reads nothing, so the source need not be a constant.
        if self.data_size(ty) > 0 {
            self.copy(destination.at, source.at, self.extent(destination, ty))?;
        }
        Ok(Datum::Nothing)
    }

    fn data_size(&self, ty: Ty<'a>) -> u64 {
        ty.class().map_or_else(|| self.size_of(ty), |class| self.program().classes[class].data_size)
    }

    /// How many bytes an object of type `ty` has to itself in `destination`.
    fn extent(&self, destination: Place, ty: Ty<'a>) -> u64 {
        if destination.is_base { self.data_size(ty) } else { self.size_of(ty) }
    }

    fn fill_with_zeros(&mut self, destination: Place, ty: Ty<'a>) -> Eval<()> {
        self.write(destination.at, self.extent(destination, ty), &[]).map(drop)
    }

    fn vector(&mut self, lanes: &[Expr<'a>], ty: Ty<'a>) -> Eval<Datum> {
        let mut values = lanes.iter().map(|lane| self.value(lane)).collect::<Eval<Vec<_>>>()?;
        if let ([value], Repr::Vector { lanes, .. }) = (&values[..], self.repr(ty)) {
            values = vec![value.clone(); lanes as usize];
        }
        Ok(Datum::Vector(values.into()))
    }

    fn swizzle(&mut self, vector: Expr<'a>, lanes: &[u32]) -> Eval<Datum> {
        let Datum::Vector(all) = self.value(vector)? else { return self.fail("it is not a vector") };
        let lane = |&lane: &u32| all.get(lane as usize).unwrap_or(&all[0]).clone();
        Ok(if let [only] = lanes { lane(only) } else { Datum::Vector(lanes.iter().map(lane).collect()) })
    }

    fn assign(&mut self, value: Expr<'a>, place: Expr<'a>) -> Eval<Place> {
        if self.is_in_memory(value) {
            return self.with_scratch(value.ty, |machine, scratch| {
                machine.initialize(scratch, value)?;
                let place = machine.place(place)?;
                machine.copy(place.at, scratch.at, machine.data_size(value.ty))?;
                Ok(place)
            });
        }
        let (result, place) = (self.value(value)?, self.place(place)?);
        self.store(place, value.ty, &result)?;
        Ok(place)
    }

    /// Gives the place and its old value.
    fn update(&mut self, operand: Expr<'a>, place: Expr<'a>, value: Expr<'a>) -> Eval<(Place, Datum)> {
        let (operand, target) = (self.value(operand)?, self.place(place)?);
        let old = self.load(target, place.ty)?;
        self.updates.push((old.clone(), operand));
        let new = self.value(value)?;
        self.updates.pop();
        self.store(target, place.ty, &new)?;
        Ok((target, old))
    }

    /// The result of the assignment `expr`.
    fn assigned(&mut self, expr: Expr<'a>, place: Place, destination: Option<Place>) -> Eval<Datum> {
        if expr.is_place() { Ok(Datum::Place(place)) } else { self.fetch(place, expr.ty, destination) }
    }

    fn aggregate(&mut self, aggregate: &Aggregate<'a>, ty: Ty<'a>, destination: Place) -> Eval<()> {
        if aggregate.zero {
            self.fill_with_zeros(destination, ty)?;
        }
        if let Some(this) = aggregate.this {
            let storage = self.declare(this);
            self.write_pointer(storage, destination.at)?;
        }
        aggregate.pieces.iter().try_for_each(|piece| self.piece(piece, destination.at.plus(piece.offset as i64)))
    }

    fn piece(&mut self, piece: &Piece<'a>, start: Pointer) -> Eval<()> {
        let stride = self.size_of(piece.value.ty);
        match piece.value.kind {
            ExprKind::Uninit => Ok(()),
            ExprKind::Zero | ExprKind::Int(0) if piece.count > 1 => {
                self.write(start, stride.saturating_mul(piece.count), &[]).map(drop)
            }
            _ => (0..piece.count).try_for_each(|index| {
                self.spend(JUMP_STEPS)?;
                let at = start.plus(index.wrapping_mul(stride) as i64);
                self.initialize(Place { at, bits: piece.bits, is_base: piece.is_base }, piece.value)
            }),
        }
    }
}
