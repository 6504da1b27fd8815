//! Expressions. The context says what it [wants](Want), so the forms that pass a result through are written once.

use inkwell::types::BasicType;
use inkwell::values::InstructionOpcode as Op;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;
use rcuda_sema::tree::{Expr, ExprKind, Ty};

use super::Body;
use super::function::Variable;
use super::initialise::Destination;
use super::place::Place;
use crate::llvm::{Value, constant};

/// How many expressions may be lowered into one function.
const MAX_EXPRESSIONS: u32 = 5_000_000;
/// The size in bytes up to which an object that is chosen by `?:` is copied from each arm.
const LARGEST_CHOICE: u64 = 64;

#[derive(Clone, Copy)]
pub(super) enum Want<'c> {
    /// Only the side effects.
    Nothing,
    /// The scalar or vector that a prvalue is, or that a place holds.
    Value,
    Place,
    /// That a destination be initialised by a prvalue, or with a copy of a place.
    Into(Destination<'c>),
}

/// The answer to a [`Want`]. Dead code answers every one with nothing.
#[derive(Clone, Copy)]
pub(super) enum Got<'c> {
    Nothing,
    Value(Value<'c>),
    Place(Place<'c>),
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    pub(super) fn discard(&mut self, expr: Expr<'a>) {
        self.emit(expr, Want::Nothing);
    }

    pub(super) fn value(&mut self, expr: Expr<'a>) -> Value<'c> {
        match self.emit(expr, Want::Value) {
            Got::Value(value) => value,
            _ => self.ir.undefined(self.scalar_type(expr.ty)),
        }
    }

    /// The place of a glvalue, or a temporary that holds a prvalue.
    pub(super) fn place(&mut self, expr: Expr<'a>) -> Place<'c> {
        if !expr.is_place() {
            return self.materialise(expr);
        }
        match self.emit(expr, Want::Place) {
            Got::Place(place) => place,
            _ => Place::new(self.ir.poison(self.pointer_type(expr.ty.quals.space)), 1),
        }
    }

    pub(super) fn materialise(&mut self, expr: Expr<'a>) -> Place<'c> {
        let place = self.temporary(expr.ty);
        self.initialise(place, expr);
        place
    }

    /// Counts an expression towards the function's limit, past which all code is dead.
    pub(super) fn count_expression(&mut self, span: Span) {
        self.expressions += 1;
        if self.expressions == MAX_EXPRESSIONS {
            let message = format!(
                "with its inlined calls and destructors, a function has more expressions than the limit of {MAX_EXPRESSIONS}"
            );
            self.error(span, message);
        }
        if self.expressions >= MAX_EXPRESSIONS {
            self.unreachable();
        }
    }

    pub(super) fn emit(&mut self, expr: Expr<'a>, want: Want<'c>) -> Got<'c> {
        self.count_expression(expr.span);
        if !self.is_live() {
            return Got::Nothing;
        }
        deeper(|| match want {
            Want::Into(to) if !self.is_in_memory(expr.ty) && !matches!(expr.kind, ExprKind::Uninit) => {
                if let Got::Value(value) = self.emit(expr, Want::Value) {
                    self.store(value, to.place, to.ty(expr.ty));
                }
                Got::Nothing
            }
            _ => self.dispatch(expr, want),
        })
    }

    fn dispatch(&mut self, expr: Expr<'a>, want: Want<'c>) -> Got<'c> {
        match expr.kind {
            ExprKind::Load(place) if matches!(want, Want::Nothing) => self.discard_load(place),
            ExprKind::Load(place) => self.emit(place, want),
            ExprKind::Full(operand) => self.full_expression(operand, want),
            ExprKind::Comma(first, second) => {
                self.discard(first);
                self.emit(second, want)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(expr, condition, [then, otherwise], want)
            }
            ExprKind::Block { stmts, result } => self.with_own_labels(expr, |this| {
                stmts.iter().for_each(|stmt| this.stmt(stmt));
                result.map_or(Got::Nothing, |result| this.emit(result, want))
            }),
            ExprKind::Assign { value, place } => self.assign(value, place, want),
            ExprKind::Update { operand, place, value, yields_old } => {
                let operand = if operand.ty.is_void() { None } else { Some(self.value(operand)) };
                self.update(operand, place, value, yields_old, want)
            }
            ExprKind::Initialize { place, value, is_base } => {
                let place = self.place(place);
                self.emit(value, Want::Into(Destination { is_base, ..place.into() }))
            }
            ExprKind::Call { function, args } => self.call(expr, function, None, args, want),
            ExprKind::CallIndirect { pointer, args } => self.call_indirect(expr, pointer, args, want),
            ExprKind::Builtin { builtin, args } => self.call_builtin(expr, builtin, args),
            ExprKind::Refused(_) => {
                self.unreachable();
                Got::Nothing
            }
            ExprKind::Convert(operand) if expr.ty.is_void() => self.emit(operand, Want::Nothing),
            ExprKind::Zero | ExprKind::Uninit if expr.ty.is_void() => Got::Nothing,
            ExprKind::Local(id) if let Some(&Variable::Value(value)) = self.frame.variables.get(&id) => {
                Got::Value(value)
            }
            _ if expr.is_place() => match self.locate(expr) {
                Some(place) => self.deliver(place, expr.ty, want),
                None => Got::Nothing,
            },
            _ if self.is_in_memory(expr.ty) => {
                let to = self.destination(expr.ty, want);
                self.build_object(expr, to);
                Got::Nothing
            }
            _ => Got::Value(self.compute(expr)),
        }
    }

    /// Answers `want` from an object.
    pub(super) fn deliver(&mut self, place: Place<'c>, ty: Ty<'a>, want: Want<'c>) -> Got<'c> {
        match want {
            Want::Nothing => Got::Nothing,
            Want::Value => Got::Value(self.load(place, ty)),
            Want::Place => Got::Place(place),
            Want::Into(to) => {
                self.copy(to.place, place, self.extent(to, ty), to.is_volatile || ty.quals.is_volatile);
                Got::Nothing
            }
        }
    }

    /// Evaluates a glvalue that names its object directly. `None` means that the code turned out to be dead.
    fn locate(&mut self, expr: Expr<'a>) -> Option<Place<'c>> {
        let place = match expr.kind {
            ExprKind::Local(id) => Some(self.local(id)),
            ExprKind::Global(id) => self.global(id),
            ExprKind::Function(id) => self.function_address(id).map(|pointer| Place::new(pointer, 1)),
            ExprKind::Deref(pointer) => Some(self.pointee(pointer)),
            ExprKind::Part { base, offset, bits } => {
                let base = self.place(base);
                Some(self.part(base, offset, bits))
            }
            ExprKind::Temporary { local, init, cleanup } => {
                let place = self.local(local);
                self.initialise(place, init);
                cleanup.into_iter().for_each(|cleanup| self.destroy_later(cleanup));
                Some(place)
            }
            _ => unreachable!("not a place: {:?}", expr.kind),
        };
        if place.is_none() {
            self.unreachable();
        }
        place
    }

    /// Evaluates a scalar or vector prvalue.
    fn compute(&mut self, expr: Expr<'a>) -> Value<'c> {
        let (ir, ty) = (self.ir, self.scalar_type(expr.ty));
        match expr.kind {
            ExprKind::Int(value) => ir.int(ty, value),
            ExprKind::Float(value) => ir.float(ty, value),
            ExprKind::Zero => self.zero(expr.ty),
            ExprKind::Uninit => ir.undefined(ty),
            ExprKind::AddressOf(place) => {
                let place = self.place(place);
                self.address(place, expr.ty)
            }
            ExprKind::Offset { .. } => {
                let place = self.pointee(expr);
                self.address(place, expr.ty)
            }
            ExprKind::Convert(operand) => {
                let value = self.value(operand);
                self.convert(value, operand.ty, expr.ty)
            }
            ExprKind::BitCast(operand) => self.reinterpret(operand, expr.ty),
            ExprKind::Vector(lanes) => {
                let lanes: Vec<_> = lanes.iter().map(|lane| self.value(lane)).collect();
                ir.assemble(ty, lanes.into_iter().cycle().take(ty.into_vector_type().get_size() as usize))
            }
            ExprKind::Swizzle { vector, lanes } => {
                let (last, vector) = (vector.ty.lanes() - 1, self.value(vector));
                match lanes {
                    &[lane] => ir.extract(vector, lane.min(last)),
                    _ => ir.assemble(ty, lanes.iter().map(|&lane| ir.extract(vector, lane.min(last)))),
                }
            }
            ExprKind::Unary(op, operand) => self.unary(op, operand),
            ExprKind::Binary(op, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                self.binary(op, expr.ty, left, right)
            }
            ExprKind::Compare(op, left, right) => {
                let operands = (self.value(left), self.value(right));
                ir.resize(self.compare(op, left.ty, operands.0, operands.1), ty, true)
            }
            ExprKind::Distance(end, start) => self.distance(end, start),
            ExprKind::And(left, right) => self.short_circuit(left, right, false),
            ExprKind::Or(left, right) => self.short_circuit(left, right, true),
            ExprKind::Old => self.frame.old.unwrap_or(ir.poison(ty)),
            ExprKind::Operand => self.frame.operand.unwrap_or(ir.poison(ty)),
            _ => {
                let place = self.temporary(expr.ty);
                self.build_object(expr, place.into());
                self.load(place, expr.ty)
            }
        }
    }

    fn reinterpret(&mut self, operand: Expr<'a>, ty: Ty<'a>) -> Value<'c> {
        let is_plain = |ty: Ty<'a>| {
            let width = self.value_type(ty).filter(|ty| !ty.is_pointer_type()).map(|ty| self.ir.bit_width(ty));
            width == Some(self.program.size_of(ty) * 8)
        };
        if is_plain(operand.ty) && is_plain(ty) {
            let value = self.value(operand);
            return self.ir.cast(Op::BitCast, value, self.scalar_type(ty).as_basic_type_enum());
        }
        let place = self.materialise(operand);
        self.load(place, ty)
    }

    fn discard_load(&mut self, place: Expr<'a>) -> Got<'c> {
        match (place.ty.quals.is_volatile, self.is_in_memory(place.ty)) {
            (false, _) => self.discard(place),
            (true, false) => _ = self.value(place),
            (true, true) => _ = self.materialise(place),
        }
        Got::Nothing
    }

    /// Whether an expression has a value that takes no instruction.
    fn is_free(&self, expr: Expr<'a>) -> bool {
        match expr.kind {
            ExprKind::Int(_) | ExprKind::Float(_) => true,
            ExprKind::Local(id) => matches!(self.frame.variables.get(&id), Some(Variable::Value(_))),
            ExprKind::Load(place) => matches!(place.kind, ExprKind::Local(_)) && self.is_free(place),
            _ => false,
        }
    }

    fn conditional(&mut self, expr: Expr<'a>, condition: Expr<'a>, arms: [Expr<'a>; 2], want: Want<'c>) -> Got<'c> {
        if matches!(want, Want::Value) && arms.iter().all(|arm| self.is_free(arm)) {
            let (condition, [then, otherwise]) = (self.value(condition), arms.map(|arm| self.value(arm)));
            return Got::Value(match constant(condition) {
                Some(0) => otherwise,
                Some(_) => then,
                None => self.ir.select(condition, then, otherwise),
            });
        }
        let outcomes = self.test(condition);
        let (mut edges, mut arrivals, mut align) = (Vec::new(), Vec::new(), u64::MAX);
        let mut pending = vec![(arms[1], outcomes.no), (arms[0], outcomes.yes)];
        while let Some((arm, entries)) = pending.pop() {
            self.join(entries, "arm");
            // All the arms of a chain meet at once, which LLVM would take quadratic time to arrange.
            if let ExprKind::Conditional { condition, then, otherwise } = arm.kind
                && matches!(otherwise.kind, ExprKind::Conditional { .. })
                && !matches!(want, Want::Place)
            {
                let outcomes = self.conditionally(|this| this.test(condition));
                pending.extend([(otherwise, outcomes.no), (then, outcomes.yes)]);
                continue;
            }
            let value = self.conditionally(|this| match want {
                Want::Value => Some(this.value(arm)),
                Want::Place => {
                    let place = this.place(arm);
                    if place.bits.is_some() {
                        this.error(
                            expr.span,
                            "assigning to a conditional choice of bit-fields is not supported".into(),
                        );
                    }
                    align = align.min(place.align);
                    Some(this.cast_pointer(place.pointer, expr.ty.quals.space))
                }
                _ => {
                    this.emit(arm, want);
                    None
                }
            });
            match (self.leave(), value) {
                (Some(edge), Some(value)) => arrivals.push((edge, value)),
                (edge, _) => edges.extend(edge),
            }
        }
        let Some(&(_, first)) = arrivals.first() else {
            self.join(edges, "chosen");
            return Got::Nothing;
        };
        let value = self.join_values(first.get_type(), &arrivals, "chosen");
        if matches!(want, Want::Place) { Got::Place(Place::new(value, align)) } else { Got::Value(value) }
    }

    fn assign(&mut self, value: Expr<'a>, target: Expr<'a>, want: Want<'c>) -> Got<'c> {
        if !self.is_in_memory(target.ty) {
            let value = self.value(value);
            let place = self.place(target);
            let held = self.store(value, place, target.ty);
            return if matches!(want, Want::Place) { Got::Place(place) } else { Got::Value(held) };
        }
        let source = if let ExprKind::Load(source) = value.kind { source } else { value };
        // A choice between addresses would keep a variable among them in memory.
        let is_choice =
            matches!(source.kind, ExprKind::Conditional { .. }) && self.program.size_of(source.ty) <= LARGEST_CHOICE;
        let from = if is_choice { self.materialise(value) } else { self.place(source) };
        let place = self.place(target);
        let to = Destination { place, is_base: true, is_volatile: target.ty.quals.is_volatile };
        self.deliver(from, source.ty, Want::Into(to));
        self.deliver(place, target.ty, want)
    }

    fn update(
        &mut self,
        operand: Option<Value<'c>>,
        target: Expr<'a>,
        value: Expr<'a>,
        yields_old: bool,
        want: Want<'c>,
    ) -> Got<'c> {
        let place = self.place(target);
        let old = self.load(place, target.ty);
        let outer = (self.frame.old.replace(old), std::mem::replace(&mut self.frame.operand, operand));
        let value = self.value(value);
        (self.frame.old, self.frame.operand) = outer;
        let held = self.store(value, place, target.ty);
        if matches!(want, Want::Place) { Got::Place(place) } else { Got::Value(if yields_old { old } else { held }) }
    }
}
