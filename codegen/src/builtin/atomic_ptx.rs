//! Atomic operations on NVPTX, where LLVM drops the order and the scope of an `atomicrmw`.
//!
//! What it emits is a relaxed operation across the device. So the order becomes fences, and any other scope becomes
//! inline PTX or a loop around `cmpxchg`, which keeps its scope.

use inkwell::values::InstructionOpcode as Op;
use inkwell::{AtomicOrdering as Order, IntPredicate};
use rcuda_builtins::table::{Scope, Update};
use rcuda_targets::AddressSpace;

use super::Number;
use super::atomic::{Access, apply, fence, instruction, widened};
use super::intrinsic::coerce;
use crate::llvm::{Synchrony, Value};
use crate::lower::Body;

pub fn perform<'c>(
    body: &mut Body<'_, '_, 'c>,
    pointer: Value<'c>,
    access: Access<'c>,
    order: Order,
    scope: Scope,
) -> Option<Value<'c>> {
    let target = &body.program.target;
    let scope = widened(target, scope);
    if target.supports(None, "sm_70") && matches!(access, Access::Load(_) | Access::Store(_)) {
        return instruction(body, pointer, access, order, scope);
    }
    let (before, after) = match order {
        Order::Acquire => (Order::Monotonic, Order::AcquireRelease),
        Order::Release => (Order::AcquireRelease, Order::Monotonic),
        Order::SequentiallyConsistent => (order, Order::AcquireRelease),
        _ => (order, order),
    };
    fence(body, before, scope);
    // Older processors have one kind of atomic operation.
    let own_scope = if target.supports(None, "sm_60") { scope } else { Scope::Device };
    let old = match access {
        Access::Update(update, number, value) if own_scope != Scope::Device => {
            scoped_update(body, pointer, update, number, value, own_scope)
        }
        _ => instruction(body, pointer, access, Order::Monotonic, own_scope),
    };
    fence(body, after, scope);
    old
}

fn scoped_update<'c>(
    body: &mut Body<'_, '_, 'c>,
    pointer: Value<'c>,
    update: Update,
    number: Number,
    value: Value<'c>,
    scope: Scope,
) -> Option<Value<'c>> {
    let (ir, ty) = (body.ir, value.get_type());
    let bits = ir.bit_width(ty);
    let Some((name, kind)) = spelling(update, number, bits).filter(|_| !ty.is_vector_type()) else {
        return match scope {
            Scope::System => Some(update_in_loop(body, pointer, update, number, value)),
            _ => instruction(body, pointer, Access::Update(update, number, value), Order::Monotonic, Scope::Device),
        };
    };
    let value = match (update, number) {
        (Update::Sub, Number::Floating) => ir.negate_float(value),
        (Update::Sub, _) => ir.binary(Op::Sub, ty.const_zero(), value),
        _ => value,
    };
    let scope = match scope {
        Scope::System => "sys",
        Scope::Cluster => "cluster",
        _ => "cta",
    };
    let register = match (ty.is_float_type(), bits) {
        (true, 32) => 'f',
        (true, _) => 'd',
        (false, 32) => 'r',
        (false, _) => 'l',
    };
    let text = format!("atom.{scope}.{name}.{kind}{bits} $0, [$1], $2;");
    let operands = [body.cast_pointer(pointer, AddressSpace::Generic), value];
    let site = ir.assembly(&text, &format!("={register},l,{register},~{{memory}}"), true, Some(ty), &operands);
    site.try_as_basic_value().basic()
}

/// The operation and the kind of type of the `atom` instruction that does an update, if there is one.
fn spelling(update: Update, number: Number, bits: u64) -> Option<(&'static str, char)> {
    let ordered = number.pick(Some('s'), Some('u'), None);
    match update {
        _ if bits < 32 => None,
        Update::Exchange => Some(("exch", 'b')),
        Update::Add | Update::Sub => Some(("add", number.pick('u', 'u', 'f'))),
        Update::And => Some(("and", 'b')),
        Update::Or => Some(("or", 'b')),
        Update::Xor => Some(("xor", 'b')),
        Update::Min => Some(("min", ordered?)),
        Update::Max => Some(("max", ordered?)),
        Update::Increment if bits == 32 => Some(("inc", 'u')),
        Update::Decrement if bits == 32 => Some(("dec", 'u')),
        Update::Nand | Update::Increment | Update::Decrement => None,
    }
}

/// Updates across the whole system, and returns the old value.
fn update_in_loop<'c>(
    body: &mut Body<'_, '_, 'c>,
    pointer: Value<'c>,
    update: Update,
    number: Number,
    value: Value<'c>,
) -> Value<'c> {
    let (ir, ty) = (body.ir, value.get_type());
    let (integer, how) = (ir.int_type(ir.bit_width(ty) as u32), Synchrony { order: Order::Monotonic, scope: "" });
    let last = body.iterate(ir.atomic_load(integer, pointer, how), |body, seen| {
        let new = coerce(body, apply(body, update, number, coerce(body, seen, ty), value), integer);
        let (old, _) = ir.compare_and_swap(pointer, [seen, new], how);
        (old, ir.compare(IntPredicate::EQ, old, seen))
    });
    coerce(body, last, ty)
}
