//! Calls to the intrinsics that LLVM has for every target.

use inkwell::attributes::AttributeLoc;
use rspirv::spirv::Op;

use super::memory::Place;
use super::types::{Lane, Ty};
use super::value::Val;
use super::{Result, Writer, bits, float};
use crate::llvm::Node;

/// The intrinsics that only advise the optimiser or a debugger, and have no result.
const ADVICE: &[&str] = &[
    "assume",
    "debugtrap",
    "donothing",
    "experimental.noalias.scope.decl",
    "lifetime.end",
    "lifetime.start",
    "prefetch",
    "sideeffect",
];

/// An intrinsic's name without `llvm.` and without the types that it is overloaded for.
fn base_name(name: &str) -> &str {
    let is_type =
        |part: &str| part.ends_with(|last: char| last.is_ascii_digit()) && part.starts_with(['b', 'f', 'i', 'p', 'v']);
    let mut name = name.trim_start_matches("llvm.");
    while let Some((rest, _)) = name.rsplit_once('.').filter(|(_, last)| is_type(last)) {
        name = rest;
    }
    name
}

impl<'m> Writer<'m> {
    pub(super) fn intrinsic(&mut self, call: Node<'m>, full_name: &str) -> Result<Option<Val<'m>>> {
        let name = base_name(full_name);
        match name {
            _ if ADVICE.contains(&name) => {}
            "trap" => self.trap(None),
            "memcpy" | "memcpy.inline" | "memmove" | "memset" | "memset.inline" => self.block_operation(call, name)?,
            _ => {
                let operands = call.arguments().map(|argument| self.value(argument)).collect::<Result<Vec<_>>>()?;
                let result = call.ty().map(|ty| self.declared_type(ty)).transpose()?;
                let value = result.and_then(|ty| self.computed(call, name, ty, &operands));
                return value.map(Some).ok_or_else(|| format!("SPIR-V has nothing like {full_name}"));
            }
        }
        Ok(None)
    }

    fn computed(&self, call: Node<'m>, name: &str, ty: Ty, operands: &[Val<'m>]) -> Option<Val<'m>> {
        let module = self.module;
        if let (Some(operation), &[a, b]) = (name.strip_suffix(".with.overflow"), operands) {
            let member = |(index, ty)| {
                module.by_lanes(ty, &[a, b], |_, it| Some(bits::checked(operation, it[0], it[1])?[index]))
            };
            let members = module.part_types(ty).into_iter().enumerate().map(member).collect::<Option<Vec<_>>>()?;
            return Some(module.assemble(ty, &members));
        }
        if let (Some(operation), &[vector]) = (name.strip_prefix("vector.reduce."), operands) {
            let ops = [("add", Op::IAdd), ("and", Op::BitwiseAnd), ("or", Op::BitwiseOr), ("xor", Op::BitwiseXor)];
            let (_, op) = ops.into_iter().find(|entry| entry.0 == operation)?;
            return vector.lanes().into_iter().reduce(|all, lane| all.arithmetic(op, lane));
        }
        module.by_lanes(ty, operands, |ty, operands| match (name, operands) {
            ("is.fpclass", &[value, _]) => Some(value.is_in_classes(call.operand(1).integer()?)),
            ("ptrmask", &[pointer, mask]) => {
                let cleared = pointer.address() & !mask.resize(64, true);
                Some(pointer.step(module.type_id(Ty::BYTE), cleared.like(0) - cleared, false))
            }
            (_, [Val { ty: Ty { lane: Lane::Int(_), .. }, .. }, ..]) => bits::intrinsic(name, ty, operands),
            _ => float::intrinsic(name, ty, operands),
        })
    }

    /// A copy or a fill.
    fn block_operation(&mut self, call: Node<'m>, name: &str) -> Result<()> {
        let (size, known) = (self.value(call.operand(2))?.resize(64, false), call.operand(2).integer());
        let mut place = |index| {
            let align = call.attribute(AttributeLoc::Param(index), "align").map_or(1, |it| it.get_enum_value());
            let is_volatile = !call.operand(3).is_blank();
            self.pointer(call.operand(index)).map(|pointer| Place { pointer, align, is_volatile })
        };
        let to = place(0)?;
        match name {
            _ if call.operand(2).is_blank() => {}
            "memmove" => to.copy_overlapping(place(1)?, size),
            "memcpy" | "memcpy.inline" => to.copy(place(1)?, size),
            _ => to.fill(self.value(call.operand(1))?, size, known.map(|size| size as u64)),
        }
        Ok(())
    }
}
