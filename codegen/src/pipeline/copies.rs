//! Expands the block copies and fills that survive optimisation into the widest accesses that their alignment allows.
//!
//! The NVPTX back end would move at most eight bytes at a time, and from 128 bytes on only one.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::values::{AnyValue, BasicValue, CallSiteValue, InstructionValue};

use crate::llvm::{Ir, Type, VECTOR_WIDTH, Value, align_after, constant};

/// A block that takes more accesses than this is left to become a loop.
const MOST_ACCESSES: u64 = 128;

pub fn widen(ir: &Ir) {
    for function in ir.module.get_functions() {
        let name = function.get_name().to_bytes();
        let is_copy = name.starts_with(b"llvm.memcpy.p");
        if is_copy || name.starts_with(b"llvm.memset.p") {
            let uses = std::iter::successors(function.as_global_value().get_first_use(), |it| it.get_next_use());
            let calls = Vec::from_iter(
                uses.filter_map(|it| InstructionValue::try_from(it.get_user().as_any_value_enum()).ok()),
            );
            calls.into_iter().for_each(|call| _ = expand(ir, call, is_copy));
        }
    }
}

fn expand<'c>(ir: &Ir<'c>, call: InstructionValue<'c>, is_copy: bool) -> Option<()> {
    let operand = |index| call.get_operand(index)?.value();
    let (to, source, size) = (operand(0)?, operand(1)?, constant(operand(2)?)?);
    let site = CallSiteValue::try_from(call).ok()?;
    let align = if is_copy { alignment(site, 0).min(alignment(site, 1)) } else { alignment(site, 0) }.min(VECTOR_WIDTH);
    let fill = if is_copy { None } else { Some(constant(source)? as u8) };
    if constant(operand(3)?)? != 0 || size / align > MOST_ACCESSES {
        return None;
    }
    ir.builder.position_before(&call);
    // Loading everything first lets the loads overlap, which a store that may alias the next one would prevent.
    let (mut offset, mut pieces) = (0, Vec::new());
    while offset < size {
        let width = align.min(1 << (size - offset).ilog2());
        let value: Value = match fill {
            Some(byte) => ir.int(word(ir, width), i128::from_le_bytes([byte; 16])),
            None => ir.load(word(ir, width), ir.offset(source, offset), align_after(align, offset)),
        };
        pieces.push((offset, value));
        offset += width;
    }
    for (offset, value) in pieces {
        ir.store(value, ir.offset(to, offset), align_after(align, offset));
    }
    call.erase_from_basic_block();
    Some(())
}

fn alignment(site: CallSiteValue, operand: u32) -> u64 {
    let attribute = site.get_enum_attribute(AttributeLoc::Param(operand), Attribute::get_named_enum_kind_id("align"));
    attribute.map_or(1, Attribute::get_enum_value)
}

/// A type of `width` bytes that one instruction loads.
fn word<'c>(ir: &Ir<'c>, width: u64) -> Type<'c> {
    if width > 4 { ir.vector_type(ir.int_type(32), width as u32 / 4) } else { ir.int_type(width as u32 * 8) }
}
