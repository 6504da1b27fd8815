//! GNU `asm` statements.

use std::fmt::Write;

use inkwell::attributes::AttributeLoc;
use inkwell::values::InstructionOpcode as Op;
use rcuda_sema::tree::{Asm, AsmId, AsmOperand, AsmPiece, Ty};
use rcuda_targets::Constraint;

use super::Body;
use super::place::Place;
use crate::llvm::{Type, Value};

impl<'a, 'c> Body<'_, 'a, 'c> {
    pub(super) fn asm(&mut self, id: AsmId) {
        if !self.symbols.asms.contains(&id) {
            return self.unreachable();
        }
        let (ir, asm) = (self.ir, &self.program.asms[id]);
        self.locate_at(asm.span);
        let places: Vec<_> = asm.outputs.iter().map(|output| self.place(output.value)).collect();
        let types: Vec<_> = asm.outputs.iter().map(|output| self.register_type(output)).collect();
        let mut constraints: Vec<_> = asm.outputs.iter().map(|output| output.constraint.replace('+', "=")).collect();
        let mut args = Vec::new();
        for input in &asm.inputs {
            let tied = input.constraint.parse().ok().and_then(|index: usize| types.get(index).copied());
            let value = self.value(input.value);
            args.push(self.fit(value, tied.unwrap_or_else(|| self.register_type(input)), input.value.ty));
            constraints.push(input.constraint.clone());
        }
        for (index, output) in asm.outputs.iter().enumerate().filter(|(_, output)| output.constraint.contains('+')) {
            args.push(self.read_operand(places[index], output.value.ty, types[index]));
            constraints.push(index.to_string());
        }
        constraints.extend(asm.clobbers.iter().map(|name| format!("~{{{name}}}")));

        let result = match types[..] {
            [] => None,
            [only] => Some(only),
            _ => Some(ir.context.struct_type(&types, false).into()),
        };
        let (text, is_volatile) = (text(asm), asm.is_volatile || asm.outputs.is_empty());
        let site = ir.assembly(&text, &constraints.join(","), is_volatile, result, &args);
        let is_pure = !is_volatile && !asm.clobbers.iter().any(|name| name == "memory");
        let is_convergent = is_volatile || self.backend.may_involve_other_lanes(&text);
        for (name, holds) in
            [("nounwind", true), ("memory", is_pure), ("willreturn", is_pure), ("convergent", is_convergent)]
        {
            if holds {
                site.add_attribute(AttributeLoc::Function, ir.attribute(name, 0));
            }
        }
        let Some(results) = site.try_as_basic_value().basic() else { return };
        for (index, (output, place)) in (0..).zip(asm.outputs.iter().zip(places)) {
            let value = if types.len() == 1 { results } else { ir.extract(results, index) };
            self.write_operand(value, place, output.value.ty);
        }
    }

    /// The type of the register that holds an operand.
    fn register_type(&self, operand: &AsmOperand<'a>) -> Type<'c> {
        let (context, ty) = (self.ir.context, operand.value.ty);
        let code = operand.constraint.trim_start_matches(['=', '+', '&']);
        match (self.program.target.triple().vendor().and_then(|vendor| vendor.constraint(code)), self.value_type(ty)) {
            (Some(Constraint::Float(4)), _) => context.f32_type().into(),
            (Some(Constraint::Float(_)), _) => context.f64_type().into(),
            (Some(Constraint::Integer(8)), Some(pointer @ Type::PointerType(_))) => pointer,
            (Some(Constraint::Integer(bytes)), _) => self.ir.int_type(bytes.max(2) as u32 * 8),
            (_, Some(Type::IntType(narrow))) if narrow.get_bit_width() < 16 => self.ir.int_type(32),
            (_, Some(own)) => own,
            (_, None) => self.ir.int_type(self.program.size_of(ty) as u32 * 8),
        }
    }

    /// The bits of a value of source type `ty` as a `to`, extended or truncated if need be.
    fn fit(&self, value: Value<'c>, to: Type<'c>, ty: Ty<'a>) -> Value<'c> {
        if value.get_type() == to {
            return value;
        }
        let ir = self.ir;
        let integer = |ty: Type<'c>| ir.int_type(if ty.is_pointer_type() { 64 } else { ir.bit_width(ty) as u32 });
        let bits = ir.cast(
            if value.is_pointer_value() { Op::PtrToInt } else { Op::BitCast },
            value,
            integer(value.get_type()),
        );
        let bits = ir.resize(bits, integer(to), self.is_signed(ty));
        ir.cast(if to.is_pointer_type() { Op::IntToPtr } else { Op::BitCast }, bits, to)
    }

    fn read_operand(&self, place: Place<'c>, ty: Ty<'a>, register: Type<'c>) -> Value<'c> {
        match self.is_in_memory(ty) {
            true => self.ir.load(register, place.pointer, place.align),
            false => self.fit(self.load(place, ty), register, ty),
        }
    }

    fn write_operand(&self, value: Value<'c>, place: Place<'c>, ty: Ty<'a>) {
        match self.value_type(ty) {
            Some(own) => _ = self.store(self.fit(value, own, ty), place, ty),
            None => _ = self.ir.store(value, place.pointer, place.align),
        }
    }
}

/// The text in LLVM's syntax, where only `$` is special.
fn text(asm: &Asm) -> String {
    let mut text = String::new();
    for piece in &asm.pieces {
        _ = match piece {
            AsmPiece::Text(piece) => text.write_str(&piece.replace('$', "$$")),
            AsmPiece::Operand(index, None) => write!(text, "${{{index}}}"),
            AsmPiece::Operand(index, Some(modifier)) => write!(text, "${{{index}:{modifier}}}"),
            AsmPiece::UniqueNumber => text.write_str("${:uid}"),
        };
    }
    text
}
