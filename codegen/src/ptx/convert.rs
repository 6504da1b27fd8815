//! Casts, and the instructions that only move lanes about.

use llvm_sys::LLVMOpcode::{self, *};

use super::Writer;
use super::code::{Class, Operand, define};
use super::integer::{filled, sign};
use super::memory::{GENERIC, space_name};
use super::value::{Form, Kind, Lane, Shape, Value};
use crate::llvm::Node;

impl<'m> Writer<'_, 'm> {
    pub(super) fn convert(&mut self, node: Node<'m>, opcode: LLVMOpcode, to: Shape) -> Option<Value<'m>> {
        let source = node.operands().next()?;
        let (from, value) = (Shape::of(source)?, self.value(source)?);
        if opcode == LLVMBitCast {
            return if from.lanes == to.lanes {
                Some(value)
            } else {
                self.words(value, from.kind).and_then(|words| self.unpack(&words, to))
            };
        }
        if opcode == LLVMFPTrunc && from.kind == Kind::Float && to.is_packed() && self.has("sm_80,ptx70") {
            let ty = to.kind.float_name()?;
            let words = Vec::from_iter(value.chunks(2).map(|pair| {
                let [low, high] = [pair[0], pair[1]].map(|lane| self.natural(lane, Kind::Float));
                define!(self, Class::Word, "cvt.rn.{ty}x2.f32 {}, {high}, {low}")
            }));
            return self.unpack(&words, to);
        }
        let (from, to) = (from.kind, to.kind);
        self.each(value.len(), |writer, index| match opcode {
            LLVMTrunc | LLVMZExt | LLVMSExt | LLVMPtrToInt | LLVMIntToPtr => {
                Some(writer.resize(value[index], from, to, opcode == LLVMSExt))
            }
            LLVMFPExt | LLVMFPTrunc => writer.change_precision(value[index], from, to).map(Lane::from),
            LLVMFPToSI | LLVMFPToUI => writer.float_to_integer(value[index], from, to, opcode == LLVMFPToSI),
            LLVMSIToFP | LLVMUIToFP => writer.integer_to_float(value[index], from, to, opcode == LLVMSIToFP),
            LLVMAddrSpaceCast => writer.change_space(value[index], from, to),
            _ => None,
        })
    }

    /// Truncates or extends an integer, a truth value or a pointer.
    pub(super) fn resize(&mut self, lane: Lane<'m>, from: Kind, to: Kind, is_signed: bool) -> Lane<'m> {
        let (lane, from) = match from {
            Kind::Pointer(_) => (self.natural(lane, from).into(), Kind::LONG),
            _ => (lane, from),
        };
        match (from, to) {
            (Kind::Bool, _) => {
                let choices = [if is_signed { -1 } else { 1 }, 0].map(|value| Operand::Int(value).into());
                filled(self.choose(lane, choices, to).operand, is_signed)
            }
            (_, Kind::Bool) => {
                let (operand, width) = (self.natural(lane, from), from.width());
                let bit = define!(self, from.class(), "and.b{width} {}, {operand}, 1");
                define!(self, Class::Predicate, "setp.ne.b{width} {}, {bit}, 0").into()
            }
            _ if to.bits() == from.bits() => lane,
            _ if to.bits() > from.bits() => match self.extended(lane, from, is_signed) {
                Operand::Int(value) => Operand::Int(super::value::extend(value, from.bits(), is_signed)).into(),
                word if to.class() != from.class() => filled(self.long_word(word, is_signed), is_signed),
                whole => filled(whole, is_signed),
            },
            _ if to.class() != from.class() => {
                let long = self.natural(lane, from);
                self.low_word(long).into()
            }
            _ if matches!(lane.form, Form::From(_)) => lane,
            _ => lane.operand.into(),
        }
    }

    fn change_precision(&mut self, lane: Lane<'m>, from: Kind, to: Kind) -> Option<Operand<'m>> {
        if (from, to) == (Kind::Brain, Kind::Float) {
            return Some(match lane.form {
                Form::From(16) if lane.is_in(Class::Word) => {
                    define!(self, Class::Word, "and.b32 {}, {}, -65536", lane.operand)
                }
                _ => {
                    let bits = self.natural(lane, Kind::Int(16));
                    define!(self, Class::Word, "shl.b32 {}, {bits}, 16")
                }
            });
        }
        let is_supported = match (from, to) {
            (Kind::Float, Kind::Brain) => self.has("sm_80,ptx70"),
            _ => self.has_arithmetic(from) && self.has_arithmetic(to),
        };
        let (source, result) = (from.float_name().filter(|_| is_supported)?, to.float_name()?);
        let (operand, rounding) = (self.natural(lane, from), if to.bits() < from.bits() { ".rn" } else { "" });
        let ftz = if from.bits() + to.bits() == 96 { self.ftz } else { "" };
        Some(define!(self, to.class(), "cvt{rounding}{ftz}.{result}.{source} {}, {operand}"))
    }

    fn float_to_integer(&mut self, lane: Lane<'m>, from: Kind, to: Kind, is_signed: bool) -> Option<Lane<'m>> {
        let source = from.float_name().filter(|_| self.has_arithmetic(from) && to != Kind::Bool)?;
        let (operand, ftz, sign, width) = (self.natural(lane, from), self.flushing(from), sign(is_signed), to.width());
        Some(define!(self, to.class(), "cvt.rzi{ftz}.{sign}{width}.{source} {}, {operand}").into())
    }

    fn integer_to_float(&mut self, lane: Lane<'m>, from: Kind, to: Kind, is_signed: bool) -> Option<Lane<'m>> {
        let (result, sign, width) =
            (to.float_name().filter(|_| self.has_arithmetic(to))?, sign(is_signed), from.width());
        if from == Kind::Bool && to == Kind::Float {
            let choices = [if is_signed { -1f32 } else { 1.0 }, 0.0].map(|it| Operand::Single(it.to_bits()).into());
            return Some(self.choose(lane, choices, to));
        }
        let whole = self.resize(lane, from, Kind::Int(width), is_signed);
        let operand = self.natural(whole, Kind::Int(width));
        Some(define!(self, to.class(), "cvt.rn.{result}.{sign}{width} {}, {operand}").into())
    }

    fn change_space(&mut self, lane: Lane<'m>, from: Kind, to: Kind) -> Option<Lane<'m>> {
        let (Kind::Pointer(own), Kind::Pointer(wanted)) = (from, to) else { return None };
        let address = self.address(lane, own);
        if wanted == GENERIC || wanted == address.space {
            return Some(address.into());
        }
        let (generic, name) = (self.natural(lane, from), space_name(wanted).filter(|_| own == GENERIC)?);
        Some(define!(self, Class::Long, "cvta.to{name}.u64 {}, {generic}").into())
    }

    pub(super) fn rearrange(&mut self, node: Node<'m>, opcode: LLVMOpcode, shape: Shape) -> Option<Value<'m>> {
        let whole = self.value(node.operand(0))?;
        let index = match opcode {
            LLVMShuffleVector => {
                let second = self.value(node.operand(1))?;
                return self.each(shape.lanes as usize, |_, index| match node.picked_lane(index as u32) {
                    Some(picked) => whole.iter().chain(second).nth(picked).copied(),
                    None => Some(Operand::Int(0).into()),
                });
            }
            LLVMExtractElement => node.operand(1).integer()? as usize,
            LLVMInsertElement => node.operand(2).integer()? as usize,
            _ => match *node.indices() {
                [index] => index as usize,
                _ => return None,
            },
        };
        if matches!(opcode, LLVMExtractElement | LLVMExtractValue) {
            return shape.scalar().and(whole.get(index..=index));
        }
        let inserted = self.lane(node.operand(1))?;
        self.each(whole.len(), |_, at| Some(if at == index { inserted } else { whole[at] }))
    }
}
