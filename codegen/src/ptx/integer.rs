//! Operations on integers and truth values, and the choice between two values of any kind.

use llvm_sys::LLVMIntPredicate::*;
use llvm_sys::LLVMOpcode::{self, *};

use super::Writer;
use super::code::{Class, Operand, define};
use super::value::{Form, Kind, Lane, Shape, Value};
use crate::llvm::Node;

/// The letter of a signed or an unsigned type.
pub fn sign(is_signed: bool) -> char {
    if is_signed { 's' } else { 'u' }
}

/// A result that fills its register, with its sign or with zeros.
pub fn filled(operand: Operand, is_signed: bool) -> Lane {
    Lane { operand, form: if is_signed { Form::SignExtended } else { Form::ZeroExtended } }
}

impl<'m> Writer<'_, 'm> {
    pub(super) fn integer_operation(&mut self, node: Node<'m>, opcode: LLVMOpcode, shape: Shape) -> Option<Value<'m>> {
        if let Some(fused) = shape.scalar().and_then(|kind| self.fused(node, opcode, kind)) {
            return Some(self.one(fused));
        }
        let (left, right) = (self.value(node.operand(0))?, self.value(node.operand(1))?);
        self.each(left.len(), |writer, index| match shape.kind {
            Kind::Bool => writer.logic(opcode, left[index], right[index]).map(Lane::from),
            kind => writer.arithmetic(node, opcode, kind, [left[index], right[index]]),
        })
    }

    /// One instruction for an operation and those that give its operands, where there is one.
    fn fused(&mut self, node: Node<'m>, opcode: LLVMOpcode, kind: Kind) -> Option<Operand<'m>> {
        let (left, right) = (node.operand(0), node.operand(1));
        match (opcode, kind) {
            (LLVMMul, Kind::LONG) => match right.integer() {
                Some(factor) => self.scale_narrow(left, factor),
                None => [true, false].into_iter().find_map(|is_signed| {
                    let (left, right) = (self.narrow(left, is_signed)?, self.narrow(right, is_signed)?);
                    Some(define!(self, Class::Long, "mul.wide.{1}32 {0}, {left}, {right}", sign(is_signed)))
                }),
            },
            (LLVMShl, Kind::LONG) => {
                self.scale_narrow(left, 1 << right.integer().filter(|count| (0..31).contains(count))?)
            }
            // The shift drops whatever is above a narrow value.
            (LLVMShl, Kind::WORD) if left.opcode() == Some(LLVMZExt) => {
                let (narrow, count) = (left.operand(0), right.integer()?);
                let narrow = narrow.bits().filter(|&bits| bits > 1 && i64::from(bits) + count == 32).map(|_| narrow)?;
                let value = self.operand(narrow)?;
                Some(define!(self, Class::Word, "shl.b32 {}, {value}, {count}"))
            }
            (LLVMAdd, Kind::WORD) => {
                let is_product =
                    |it: Node<'m>| it.opcode() == Some(LLVMMul) && it.block() == node.block() && it.has_one_use();
                let (product, addend) = [(left, right), (right, left)].into_iter().find(|pair| is_product(pair.0))?;
                let (a, b, c) =
                    (self.operand(product.operand(0))?, self.operand(product.operand(1))?, self.operand(addend)?);
                Some(define!(self, Class::Word, "mad.lo.s32 {}, {a}, {b}, {c}"))
            }
            _ => None,
        }
    }

    /// The word that a 64-bit value is the extension of, by its sign or by zeros.
    fn narrow(&mut self, node: Node<'m>, is_signed: bool) -> Option<Operand<'m>> {
        let opcode = node.opcode().filter(|opcode| matches!(opcode, LLVMSExt | LLVMZExt))?;
        let kind @ Kind::Int(bits @ ..=32) = Shape::of(node.operand(0))?.scalar()? else { return None };
        let is_small = opcode == LLVMZExt && (bits < 32 || node.operation().is_some() && node.is_non_negative());
        let lane = self.lane(node.operand(0)).filter(|_| is_small || is_signed == (opcode == LLVMSExt))?;
        Some(self.extended(lane, kind, opcode == LLVMSExt))
    }

    /// The product of a constant and a 64-bit value, if both fit in words.
    pub(super) fn scale_narrow(&mut self, node: Node<'m>, factor: i64) -> Option<Operand<'m>> {
        let ways = [(false, u32::try_from(factor).is_ok()), (true, i32::try_from(factor).is_ok())];
        ways.into_iter().filter(|way| way.1).find_map(|(is_signed, _)| {
            let word = self.narrow(node, is_signed)?;
            Some(define!(self, Class::Long, "mul.wide.{1}32 {0}, {word}, {factor}", sign(is_signed)))
        })
    }

    fn logic(&mut self, opcode: LLVMOpcode, left: Lane<'m>, right: Lane<'m>) -> Option<Operand<'m>> {
        let name = match opcode {
            LLVMAnd | LLVMMul => "and",
            LLVMOr => "or",
            LLVMXor | LLVMAdd | LLVMSub => "xor",
            _ => return None,
        };
        let left = self.natural(left, Kind::Bool);
        if name == "xor" && right.constant().is_some_and(|bit| bit & 1 != 0) {
            return Some(define!(self, Class::Predicate, "not.pred {}, {left}"));
        }
        let right = self.natural(right, Kind::Bool);
        Some(define!(self, Class::Predicate, "{name}.pred {}, {left}, {right}"))
    }

    fn arithmetic(&mut self, node: Node<'m>, opcode: LLVMOpcode, kind: Kind, lanes: [Lane<'m>; 2]) -> Option<Lane<'m>> {
        let (width, class, is_signed) = (kind.width(), kind.class(), matches!(opcode, LLVMSDiv | LLVMSRem | LLVMAShr));
        let name = match opcode {
            LLVMAdd => "add.s",
            LLVMSub => "sub.s",
            LLVMMul => "mul.lo.s",
            LLVMAnd => "and.b",
            LLVMOr => "or.b",
            LLVMXor => "xor.b",
            LLVMShl => {
                let (value, count) = (self.natural(lanes[0], kind), self.shift_count(lanes[1], kind));
                return Some(define!(self, class, "shl.b{width} {}, {value}, {count}").into());
            }
            LLVMLShr | LLVMAShr => {
                let (value, count) = (self.extended(lanes[0], kind, is_signed), self.shift_count(lanes[1], kind));
                let shifted = define!(self, class, "shr.{1}{width} {0}, {value}, {count}", sign(is_signed));
                return Some(filled(shifted, is_signed));
            }
            _ => {
                let operands = lanes.map(|lane| self.extended(lane, kind, is_signed));
                return Some(filled(self.division(node, opcode, kind, operands), is_signed));
            }
        };
        let [left, right] = lanes.map(|lane| self.natural(lane, kind));
        Some(match (opcode, left, right) {
            (LLVMSub, Operand::Int(0), _) => define!(self, class, "neg.s{width} {}, {right}").into(),
            (LLVMXor, _, Operand::Int(-1)) => define!(self, class, "not.b{width} {}, {left}").into(),
            (LLVMAnd, _, Operand::Int(0..)) => filled(define!(self, class, "and.b{width} {}, {left}, {right}"), false),
            _ => define!(self, class, "{name}{width} {}, {left}, {right}").into(),
        })
    }

    /// A count is always a word.
    pub(super) fn shift_count(&mut self, count: Lane<'m>, kind: Kind) -> Operand<'m> {
        match self.extended(count, kind, false) {
            Operand::Int(count) => Operand::Int(count & 0xff),
            count if kind.class() == Class::Long => self.low_word(count),
            count => count,
        }
    }

    /// A word, extended to 64 bits.
    pub(super) fn long_word(&mut self, word: Operand<'m>, is_signed: bool) -> Operand<'m> {
        let long = define!(self, Class::Long, "cvt.{1}64.{1}32 {0}, {word}", sign(is_signed));
        self.sources.insert(long, word);
        long
    }

    pub(super) fn low_word(&mut self, long: Operand<'m>) -> Operand<'m> {
        match long {
            Operand::Int(value) => Operand::Int((value as i32).into()),
            _ => {
                self.sources.get(&long).copied().unwrap_or_else(|| define!(self, Class::Word, "cvt.u32.u64 {}, {long}"))
            }
        }
    }

    pub(super) fn compare_integers(&mut self, node: Node<'m>) -> Option<Value<'m>> {
        let (kind, predicate) = (Shape::of(node.operand(0))?.kind, node.integer_predicate());
        let (left, right) = (self.value(node.operand(0))?, self.value(node.operand(1))?);
        let (name, is_signed) = match predicate {
            LLVMIntEQ => ("eq", left[0].form == Form::SignExtended),
            LLVMIntNE => ("ne", left[0].form == Form::SignExtended),
            LLVMIntULT | LLVMIntSLT => ("lt", predicate == LLVMIntSLT),
            LLVMIntULE | LLVMIntSLE => ("le", predicate == LLVMIntSLE),
            LLVMIntUGT | LLVMIntSGT => ("gt", predicate == LLVMIntSGT),
            LLVMIntUGE | LLVMIntSGE => ("ge", predicate == LLVMIntSGE),
        };
        let (width, sign) = (kind.width(), sign(is_signed));
        self.each(left.len(), |writer, index| {
            let [a, b] = [left[index], right[index]].map(|lane| writer.resize(lane, kind, Kind::Int(width), is_signed));
            let [a, b] = [a, b].map(|lane| writer.natural(lane, Kind::Int(width)));
            Some(define!(writer, Class::Predicate, "setp.{name}.{sign}{width} {}, {a}, {b}").into())
        })
    }

    pub(super) fn select(&mut self, node: Node<'m>, shape: Shape) -> Option<Value<'m>> {
        let conditions = self.value(node.operand(0))?;
        let (then, otherwise) = (self.value(node.operand(1))?, self.value(node.operand(2))?);
        if let (&[condition], true) = (conditions, shape.is_packed()) {
            let pairs = std::iter::zip(self.words(then, shape.kind)?, self.words(otherwise, shape.kind)?);
            let words = pairs.map(|(a, b)| self.choose(condition, [a.into(), b.into()], Kind::WORD).operand);
            let words = Vec::from_iter(words);
            return self.unpack(&words, shape);
        }
        self.each(then.len(), |writer, index| {
            Some(writer.choose(conditions[index % conditions.len()], [then[index], otherwise[index]], shape.kind))
        })
    }

    pub(super) fn choose(&mut self, condition: Lane<'m>, choices: [Lane<'m>; 2], kind: Kind) -> Lane<'m> {
        let is_short = kind == Kind::Int(16) && choices.iter().any(|lane| lane.is_in(Class::Short));
        let kind = if is_short { Kind::Half } else { kind };
        let (condition, [a, b]) = (self.natural(condition, Kind::Bool), choices.map(|lane| self.natural(lane, kind)));
        let both = |writer: &mut Self, x, y| define!(writer, Class::Predicate, "and.pred {}, {x}, {y}");
        let either = |writer: &mut Self, x, y| define!(writer, Class::Predicate, "or.pred {}, {x}, {y}");
        Lane::from(match (kind, choices.map(|lane| lane.constant().map(|bit| bit & 1))) {
            (Kind::Bool, [_, Some(0)]) => both(self, condition, a),
            (Kind::Bool, [Some(1), _]) => either(self, condition, b),
            (Kind::Bool, _) => {
                let opposite = define!(self, Class::Predicate, "not.pred {}, {condition}");
                let (first, second) = (both(self, condition, a), both(self, opposite, b));
                either(self, first, second)
            }
            _ => {
                let ty = kind.float_name().filter(|_| kind.bits() > 16).unwrap_or(kind.class().name());
                define!(self, kind.class(), "selp.{ty} {}, {a}, {b}, {condition}")
            }
        })
    }

    /// One lane of one of LLVM's own intrinsics on integers.
    pub(super) fn integer_intrinsic(&mut self, name: &str, kind: Kind, lanes: &[Lane<'m>]) -> Option<Lane<'m>> {
        let (bits, width, class) = (kind.bits(), kind.width(), kind.class());
        let is_signed = matches!(name, "smin" | "smax" | "abs");
        let (a, sign) = (self.extended(lanes[0], kind, is_signed), sign(is_signed));
        let count = |writer: &mut Self, word: Operand<'m>| writer.resize(word.into(), Kind::WORD, kind, false);
        Some(match name {
            "smin" | "smax" | "umin" | "umax" => {
                let b = self.extended(lanes[1], kind, is_signed);
                filled(define!(self, class, "{1}.{sign}{width} {0}, {a}, {b}", &name[1..]), is_signed)
            }
            "usub.sat" => {
                let b = self.extended(lanes[1], kind, false);
                let larger = define!(self, class, "max.u{width} {}, {a}, {b}");
                filled(define!(self, class, "sub.s{width} {}, {larger}, {b}"), false)
            }
            "abs" => filled(define!(self, class, "abs.s{width} {}, {a}"), false),
            "ctpop" => {
                let ones = define!(self, Class::Word, "popc.b{width} {}, {a}");
                count(self, ones)
            }
            "bswap" if bits == 16 => define!(self, class, "prmt.b32 {}, {a}, 0, 0x4401").into(),
            _ if bits != width => return None,
            "ctlz" | "cttz" => {
                let a = if name == "cttz" { define!(self, class, "brev.b{width} {}, {a}") } else { a };
                let zeros = define!(self, Class::Word, "clz.b{width} {}, {a}");
                count(self, zeros)
            }
            "bitreverse" => define!(self, class, "brev.b{width} {}, {a}").into(),
            "bswap" => {
                let words = self.words(&lanes[..1], kind)?.into_iter().rev();
                let words =
                    Vec::from_iter(words.map(|word| define!(self, Class::Word, "prmt.b32 {}, {word}, 0, 0x123")));
                self.unpack(&words, Shape { kind, lanes: 1 })?[0]
            }
            "fshl" | "fshr" => self.funnel_shift(name == "fshl", kind, lanes)?,
            _ => return None,
        })
    }

    fn funnel_shift(&mut self, is_left: bool, kind: Kind, lanes: &[Lane<'m>]) -> Option<Lane<'m>> {
        let (direction, count) = (if is_left { 'l' } else { 'r' }, self.shift_count(lanes[2], kind));
        let shift = |writer: &mut Self, low, high| {
            define!(writer, Class::Word, "shf.{direction}.wrap.b32 {}, {low}, {high}, {count}")
        };
        let words = self.words(&[lanes[1], lanes[0]], kind)?;
        if let [low, high] = words[..] {
            return Some(shift(self, low, high).into());
        }
        // Of the four words, three take part.
        let [near, far] = if is_left { [1, 0] } else { [0, 1] };
        let parts = match count {
            Operand::Int(count) => [0, 1, 2].map(|index| words[index + if count & 32 == 0 { near } else { far }]),
            _ => {
                let bit = define!(self, Class::Word, "and.b32 {}, {count}, 32");
                let is_near = define!(self, Class::Predicate, "setp.eq.b32 {}, {bit}, 0");
                let choices = |index: usize| [near, far].map(|start| words[index + start].into());
                [0, 1, 2].map(|index| self.choose(is_near.into(), choices(index), Kind::WORD).operand)
            }
        };
        let words = [shift(self, parts[0], parts[1]), shift(self, parts[1], parts[2])];
        Some(self.unpack(&words, Shape { kind, lanes: 1 })?[0])
    }
}
