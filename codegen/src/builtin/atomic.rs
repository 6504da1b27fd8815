//! Atomic operations and fences, which keep their memory order and their scope on every target.

use inkwell::values::{InstructionOpcode as Op, InstructionValue};
use inkwell::{AtomicOrdering as Order, AtomicRMWBinOp as Rmw, IntPredicate};
use rcuda_builtins::table::{AtomicOp, Operand, Role, Scope, Update};
use rcuda_targets::{Target, Triple};

use super::intrinsic::{self, coerce};
use super::{Call, Number, atomic_ptx, stored_type};
use crate::llvm::{Ir, Synchrony, Type, Value};
use crate::lower::Body;

/// By the numbers of `__ATOMIC_*`.
const ORDERS: [Order; 6] = [
    Order::Monotonic,
    Order::Acquire,
    Order::Acquire,
    Order::Release,
    Order::AcquireRelease,
    Order::SequentiallyConsistent,
];
const RELEASE: i64 = 3;
const SEQUENTIALLY_CONSISTENT: i64 = 5;

/// One operation on memory, whatever its order and scope.
#[derive(Clone, Copy)]
pub enum Access<'c> {
    Load(Type<'c>),
    Store(Value<'c>),
    Update(Update, Number, Value<'c>),
    /// The expected value and the new one.
    Swap([Value<'c>; 2]),
}

pub fn lower<'a, 'c>(body: &mut Body<'_, 'a, 'c>, call: &Call<'a, 'c>, op: AtomicOp) -> Option<Value<'c>> {
    let (ir, operands) = (body.ir, call.operands(body));
    let order = operands[operands.len() - 2];
    if op == AtomicOp::Fence {
        return with_order_and_scope(body, call, order, |body, order, scope| fence(body, order, scope).and(None));
    }
    let ty = call.pointee(0);
    let number = Number::of(body, ty);
    let held = match op {
        AtomicOp::Fetch(update) | AtomicOp::Apply(update)
            if update != Update::Exchange && number == Number::Floating =>
        {
            stored_type(body, ty)
        }
        _ => ir.int_type(body.program.size_of(ty) as u32 * 8),
    };
    let operand = |index: usize| coerce(body, operands[index], held);
    let (access, order) = match op {
        AtomicOp::Load | AtomicOp::Fence => (Access::Load(held), order),
        AtomicOp::Store => (Access::Store(operand(1)), order),
        AtomicOp::Fetch(update) | AtomicOp::Apply(update) => (Access::Update(update, number, operand(1)), order),
        AtomicOp::CompareAndSwap | AtomicOp::CompareAndTest => (Access::Swap([operand(1), operand(2)]), order),
        AtomicOp::CompareExchange => {
            (Access::Swap([coerce(body, call.load(body, 1), held), operand(2)]), covering(ir, order, operands[3]))
        }
    };
    let old = perform(body, call, access, order)?;
    Some(match (op, access) {
        (AtomicOp::Apply(update), Access::Update(_, _, value)) => apply(body, update, number, old, value),
        (AtomicOp::CompareAndTest | AtomicOp::CompareExchange, Access::Swap([expected, _])) => {
            let is_stored = ir.compare(IntPredicate::EQ, old, expected);
            if op == AtomicOp::CompareExchange {
                // Other threads may use the expected value as soon as the exchange succeeds.
                body.by_cases(coerce(body, is_stored, ir.int_type(32)), [(0, true)], false, |body, has_failed| {
                    has_failed.then(|| call.store(body, 1, old)).and(None)
                });
            }
            is_stored
        }
        _ => old,
    })
}

/// An order that is as strong as both of those that a compare-and-exchange states.
fn covering<'c>(ir: &Ir<'c>, success: Value<'c>, failure: Value<'c>) -> Value<'c> {
    let acquires = ir.compare(IntPredicate::NE, success, ir.i32(RELEASE));
    let bound = ir.select(acquires, success, ir.i32(0));
    ir.select(ir.compare(IntPredicate::ULE, failure, bound), success, ir.i32(SEQUENTIALLY_CONSISTENT))
}

/// Accesses what the call's first argument points to, in the call's scope. Returns the old value.
pub fn perform<'a, 'c>(
    body: &mut Body<'_, 'a, 'c>,
    call: &Call<'a, 'c>,
    access: Access<'c>,
    order: Value<'c>,
) -> Option<Value<'c>> {
    with_order_and_scope(body, call, order, |body, order, scope| {
        let order = match (access, order) {
            (Access::Load(_), Order::Release | Order::AcquireRelease)
            | (Access::Store(_), Order::Acquire | Order::AcquireRelease) => Order::SequentiallyConsistent,
            _ => order,
        };
        match body.program.target.triple().is_nvptx() {
            true => atomic_ptx::perform(body, call.values[0], access, order, scope),
            false => instruction(body, call.values[0], access, order, scope),
        }
    })
}

/// Emits code for the order that `order` numbers and the scope that is the row's last operand.
fn with_order_and_scope<'u, 'a, 'c>(
    body: &mut Body<'u, 'a, 'c>,
    call: &Call<'a, 'c>,
    order: Value<'c>,
    emit: impl Fn(&mut Body<'u, 'a, 'c>, Order, Scope) -> Option<Value<'c>>,
) -> Option<Value<'c>> {
    let (selector, scopes, first) = match call.builtin.operands().last().copied()? {
        Operand::Argument(index) => match (usize::from(index), call.role(index.into())) {
            (index, Role::ScopeName) => (body.ir.i32(named_scope(body, call, index) as i64), Scope::ALL, 0),
            (index, Role::HipScope) => (call.values[index], Scope::HIP, 1),
            (index, _) => (call.values[index], Scope::ALL, 0),
        },
        Operand::Number(number) => (body.ir.i32(number.into()), Scope::ALL, 0),
        Operand::Undefined | Operand::Result => return None,
    };
    body.by_cases(order, (0..).zip(ORDERS), Order::SequentiallyConsistent, |body, order| {
        body.by_cases(selector, (first..).zip(scopes), Scope::System, |body, scope| emit(body, order, scope))
    })
}

pub fn named_scope<'a, 'c>(body: &Body<'_, 'a, 'c>, call: &Call<'a, 'c>, index: usize) -> Scope {
    Scope::from_amdgcn_name(call.literal(body, index)).unwrap_or(Scope::System)
}

pub fn order_of(number: u64) -> Order {
    ORDERS.get(number as usize).copied().unwrap_or(Order::SequentiallyConsistent)
}

/// The narrowest scope that the target has and that includes `scope`.
pub fn widened(target: &Target, scope: Scope) -> Scope {
    match scope {
        Scope::Thread | Scope::Wave if target.triple().is_nvptx() => Scope::Block,
        Scope::Cluster if target.triple().is_spirv() || !target.supports(None, "sm_90|clusters") => Scope::Device,
        _ => scope,
    }
}

fn synchrony(target: &Target, order: Order, scope: Scope) -> Synchrony {
    let scope = match (widened(target, scope), target.triple()) {
        (Scope::Device, triple) if triple != Triple::Amdgcn => "device",
        (Scope::Block, triple) if triple.is_nvptx() => "block",
        (Scope::Wave, triple) if triple.is_spirv() => "subgroup",
        (scope, _) => scope.amdgcn_name(),
    };
    Synchrony { order, scope }
}

/// Returns LLVM's fence instruction, if one is needed.
pub fn fence<'c>(body: &Body<'_, '_, 'c>, order: Order, scope: Scope) -> Option<InstructionValue<'c>> {
    let target = &body.program.target;
    if order == Order::Monotonic {
        return None;
    }
    if scope == Scope::Thread && target.triple().is_nvptx() {
        body.ir.assembly("", "~{memory}", true, None, &[]);
        return None;
    }
    Some(body.ir.fence(synchrony(target, order, scope)))
}

/// The access as one of LLVM's own instructions.
pub fn instruction<'c>(
    body: &Body<'_, '_, 'c>,
    pointer: Value<'c>,
    access: Access<'c>,
    order: Order,
    scope: Scope,
) -> Option<Value<'c>> {
    let (ir, how) = (body.ir, synchrony(&body.program.target, order, scope));
    match access {
        Access::Load(ty) => Some(ir.atomic_load(ty, pointer, how)),
        Access::Store(value) => {
            ir.atomic_store(value, pointer, how);
            None
        }
        Access::Swap(values) => Some(ir.compare_and_swap(pointer, values, how).0),
        Access::Update(update, number, value) => {
            let old = ir.atomic_update(operation(update, number), pointer, value, how);
            // Without these promises, which hold for the device's own memory, AMDGCN falls back on loops.
            if body.program.target.triple() == Triple::Amdgcn && scope != Scope::System {
                ir.annotated(old, "amdgpu.no.fine.grained.memory", &[]);
                ir.annotated(old, "amdgpu.no.remote.memory", &[]);
                if value.get_type() == ir.context.f32_type().into() {
                    ir.annotated(old, "amdgpu.ignore.denormal.mode", &[]);
                }
            }
            Some(old)
        }
    }
}

fn operation(update: Update, number: Number) -> Rmw {
    match update {
        Update::Exchange => Rmw::Xchg,
        Update::Add => number.pick(Rmw::Add, Rmw::Add, Rmw::FAdd),
        Update::Sub => number.pick(Rmw::Sub, Rmw::Sub, Rmw::FSub),
        Update::And => Rmw::And,
        Update::Or => Rmw::Or,
        Update::Xor => Rmw::Xor,
        Update::Nand => Rmw::Nand,
        Update::Min => number.pick(Rmw::Min, Rmw::UMin, Rmw::FMin),
        Update::Max => number.pick(Rmw::Max, Rmw::UMax, Rmw::FMax),
        Update::Increment => Rmw::UIncWrap,
        Update::Decrement => Rmw::UDecWrap,
    }
}

/// What memory holds after the update.
pub fn apply<'c>(
    body: &Body<'_, '_, 'c>,
    update: Update,
    number: Number,
    old: Value<'c>,
    value: Value<'c>,
) -> Value<'c> {
    let (ir, ty) = (body.ir, old.get_type());
    let binary = |op| ir.binary(op, old, value);
    match update {
        Update::Exchange => value,
        Update::Add => binary(number.pick(Op::Add, Op::Add, Op::FAdd)),
        Update::Sub => binary(number.pick(Op::Sub, Op::Sub, Op::FSub)),
        Update::And => binary(Op::And),
        Update::Or => binary(Op::Or),
        Update::Xor => binary(Op::Xor),
        Update::Nand => ir.not(binary(Op::And)),
        Update::Min => intrinsic::value(body, number.pick("smin", "umin", "minnum"), &[ty], &[old, value]),
        Update::Max => intrinsic::value(body, number.pick("smax", "umax", "maxnum"), &[ty], &[old, value]),
        Update::Increment => {
            ir.select(ir.compare(IntPredicate::UGE, old, value), ir.int(ty, 0), ir.binary(Op::Add, old, ir.int(ty, 1)))
        }
        Update::Decrement => {
            // Zero wraps to the largest number, which is no less than any limit.
            intrinsic::value(body, "umin", &[ty], &[ir.binary(Op::Sub, old, ir.int(ty, 1)), value])
        }
    }
}
