//! Floating-point operations. An instruction with `.rn` is one that ptxas may not fuse with another.

use llvm_sys::LLVMOpcode::{self, *};
use llvm_sys::LLVMRealPredicate::*;
use llvm_sys::{LLVMFastMathAllowContract, LLVMFastMathApproxFunc};

use super::Writer;
use super::code::{Class, List, Operand, define};
use super::value::{Kind, Lane, Shape, Value};
use crate::llvm::Node;

/// Where `bfloat` has the same arithmetic as `half`.
const BRAIN_ARITHMETIC: &str = "sm_90,ptx78";
/// Where `half` has a minimum and a maximum, and `float` ones that pass a NaN on.
const EXTREMES: &str = "sm_80,ptx70";
/// A product with more uses than this is computed once.
const MOST_FUSED_USES: usize = 8;

fn may_contract(node: Node) -> bool {
    node.fast_math_flags() & LLVMFastMathAllowContract != 0
}

impl<'m> Writer<'_, 'm> {
    pub(super) fn flushing(&self, kind: Kind) -> &'static str {
        if kind == Kind::Float { self.ftz } else { "" }
    }

    pub(super) fn has_arithmetic(&self, kind: Kind) -> bool {
        kind != Kind::Brain || self.has(BRAIN_ARITHMETIC)
    }

    /// Applies an instruction to each lane, or to each pair of 16-bit lanes. `last` follows any `.ftz`.
    fn apply(&mut self, [name, last]: [&str; 2], shape: Shape, operands: &[Value<'m>]) -> Option<Value<'m>> {
        let (kind, ftz) = (shape.kind, self.flushing(shape.kind));
        let ty = kind.float_name().filter(|_| self.has_arithmetic(kind))?;
        if shape.is_packed() {
            let columns = operands.iter().map(|value| self.words(value, kind)).collect::<Option<Vec<_>>>()?;
            let words = Vec::from_iter((0..columns[0].len()).map(|index| {
                let sources = Vec::from_iter(columns.iter().map(|words| self.in_register(words[index], Class::Word)));
                define!(self, Class::Word, "{name}{last}.{ty}x2 {}, {}", List(&sources))
            }));
            return self.unpack(&words, shape);
        }
        self.each(shape.lanes as usize, |writer, index| {
            let mut sources = [Operand::Int(0); 3];
            sources.iter_mut().zip(operands).for_each(|(source, value)| *source = writer.natural(value[index], kind));
            Some(
                define!(writer, kind.class(), "{name}{ftz}{last}.{ty} {}, {}", List(&sources[..operands.len()])).into(),
            )
        })
    }

    fn negate(&mut self, value: Value<'m>, shape: Shape) -> Option<Value<'m>> {
        if value.iter().any(|lane| lane.constant().is_none()) {
            return self.apply(["neg", ""], shape, &[value]);
        }
        self.each(value.len(), |_, index| {
            Some(Operand::Int(value[index].constant()? ^ 1 << (shape.kind.bits() - 1)).into())
        })
    }

    pub(super) fn float_operation(&mut self, node: Node<'m>, opcode: LLVMOpcode, shape: Shape) -> Option<Value<'m>> {
        let left = self.value(node.operand(0))?;
        if opcode == LLVMFNeg {
            return self.negate(left, shape);
        }
        let right = self.value(node.operand(1))?;
        let name = match (opcode, may_contract(node)) {
            (LLVMFDiv, _) => return self.quotient(node, shape, [left, right]),
            (LLVMFMul, true) => "mul",
            (LLVMFMul, false) => "mul.rn",
            (LLVMFAdd, false) => "add.rn",
            (_, false) => "sub.rn",
            _ => match self.side_to_fuse(node) {
                Some(side) => return self.fuse(node, side, shape),
                None if opcode == LLVMFAdd => "add",
                None => "sub",
            },
        };
        self.apply([name, ""], shape, &[left, right])
    }

    /// Of two products in a sum, nvcc fuses the one whose factors are ready first. The other cannot then be computed far
    /// ahead of its use, to wait in a register.
    fn side_to_fuse(&self, sum: Node<'m>) -> Option<u32> {
        let is_difference = sum.opcode() == Some(LLVMFSub);
        let age = |factor| self.values.get(&factor).and_then(|value| value[0].register_number());
        let readiness = |&side: &u32| sum.operand(side).operands().filter(|_| !is_difference).filter_map(age).max();
        (0..2).filter(|&side| is_fusable(sum.operand(side), sum)).min_by_key(readiness)
    }

    /// A sum or a difference whose operand on this side is a product.
    fn fuse(&mut self, node: Node<'m>, side: u32, shape: Shape) -> Option<Value<'m>> {
        let product = node.operand(side);
        let mut operands =
            [self.value(product.operand(0))?, self.value(product.operand(1))?, self.value(node.operand(1 - side))?];
        if node.opcode() == Some(LLVMFSub) {
            let negated = if side == 0 { 2 } else { 1 };
            operands[negated] = self.negate(operands[negated], shape)?;
        }
        self.apply(["fma.rn", ""], shape, &operands)
    }

    fn quotient(&mut self, node: Node<'m>, shape: Shape, [left, right]: [Value<'m>; 2]) -> Option<Value<'m>> {
        let one = match shape.kind {
            Kind::Float => 1f32.to_bits().into(),
            Kind::Double => 1f64.to_bits() as i64,
            _ => return None,
        };
        match (left.iter().all(|lane| lane.constant() == Some(one)), is_approximate(node, shape)) {
            (true, true) => self.apply(["rcp.approx", ""], shape, &[right]),
            (true, false) => self.apply(["rcp.rn", ""], shape, &[right]),
            (false, true) => self.apply(["div.approx", ""], shape, &[left, right]),
            (false, false) => self.apply(["div.rn", ""], shape, &[left, right]),
        }
    }

    pub(super) fn compare_floats(&mut self, node: Node<'m>) -> Option<Value<'m>> {
        let kind = Shape::of(node.operand(0)).map(|shape| shape.kind).filter(|&kind| self.has_arithmetic(kind))?;
        let (left, right) = (self.value(node.operand(0))?, self.value(node.operand(1))?);
        let name = match node.float_predicate() {
            LLVMRealOEQ => "eq",
            LLVMRealONE => "ne",
            LLVMRealOLT => "lt",
            LLVMRealOLE => "le",
            LLVMRealOGT => "gt",
            LLVMRealOGE => "ge",
            LLVMRealUEQ => "equ",
            LLVMRealUNE => "neu",
            LLVMRealULT => "ltu",
            LLVMRealULE => "leu",
            LLVMRealUGT => "gtu",
            LLVMRealUGE => "geu",
            LLVMRealORD => "num",
            LLVMRealUNO => "nan",
            LLVMRealPredicateFalse | LLVMRealPredicateTrue => return None,
        };
        let (ty, ftz) = (kind.float_name()?, self.flushing(kind));
        self.each(left.len(), |writer, index| {
            let [a, b] = [left[index], right[index]].map(|lane| writer.natural(lane, kind));
            Some(define!(writer, Class::Predicate, "setp.{name}{ftz}.{ty} {}, {a}, {b}").into())
        })
    }

    /// A call to one of LLVM's own intrinsics on floating-point numbers.
    pub(super) fn float_intrinsic(
        &mut self,
        call: Node<'m>,
        name: &str,
        shape: Shape,
        arguments: &[Value<'m>],
    ) -> Option<Value<'m>> {
        let (kind, ftz) = (shape.kind, self.flushing(shape.kind));
        let (ty, is_wide) = (kind.float_name()?, kind.bits() > 16);
        let spelling = match name {
            "fma" | "fmuladd" => ["fma.rn", ""],
            "fabs" if is_wide || self.has(EXTREMES) => ["abs", ""],
            "minnum" | "minimumnum" if is_wide || self.has(EXTREMES) => ["min", ""],
            "maxnum" | "maximumnum" if is_wide || self.has(EXTREMES) => ["max", ""],
            "minimum" if kind != Kind::Double && self.has(EXTREMES) => ["min", ".NaN"],
            "maximum" if kind != Kind::Double && self.has(EXTREMES) => ["max", ".NaN"],
            "sqrt" if is_approximate(call, shape) => ["sqrt.approx", ""],
            "sqrt" if is_wide => ["sqrt.rn", ""],
            _ if !self.has_arithmetic(kind) => return None,
            _ => {
                return self.each(shape.lanes as usize, |writer, index| {
                    let x = writer.natural(arguments[0][index], kind);
                    let (mode, x) = match name {
                        "floor" => ("rmi", x),
                        "ceil" => ("rpi", x),
                        "trunc" => ("rzi", x),
                        "rint" | "nearbyint" | "roundeven" => ("rni", x),
                        "round" if is_wide => ("rzi", writer.add_half(x, kind)),
                        "round" if kind == Kind::Half => {
                            let wide = define!(writer, Class::Word, "cvt.f32.f16 {}, {x}");
                            let sum = writer.add_half(wide, Kind::Float);
                            let whole = define!(writer, Class::Word, "cvt.rzi.f32.f32 {}, {sum}");
                            return Some(define!(writer, kind.class(), "cvt.rn.f16.f32 {}, {whole}").into());
                        }
                        "copysign" if is_wide => {
                            let sign = writer.natural(arguments[1][index], kind);
                            return Some(define!(writer, kind.class(), "copysign.{ty} {}, {sign}, {x}").into());
                        }
                        _ => return None,
                    };
                    Some(Lane::from(define!(writer, kind.class(), "cvt.{mode}{ftz}.{ty}.{ty} {}, {x}")))
                });
            }
        };
        self.apply(spelling, shape, arguments)
    }

    /// Adds a half, away from zero. Rounding the sum back keeps the number just below a half from becoming one.
    fn add_half(&mut self, x: Operand<'m>, kind: Kind) -> Operand<'m> {
        let (ty, half) = match kind {
            Kind::Float => ("f32", Operand::Single(0.5f32.to_bits())),
            _ => ("f64", Operand::Double(0.5f64.to_bits())),
        };
        let half = define!(self, kind.class(), "copysign.{ty} {}, {x}, {half}");
        define!(self, kind.class(), "add.rz{1}.{ty} {0}, {x}, {half}", self.flushing(kind))
    }
}

fn is_approximate(node: Node, shape: Shape) -> bool {
    shape.kind == Kind::Float && node.fast_math_flags() & LLVMFastMathApproxFunc != 0
}

/// Whether `product` can become part of `sum`, and of every other instruction that uses it.
fn is_fusable(product: Node, sum: Node) -> bool {
    let is_sum = |user: Node| matches!(user.opcode(), Some(LLVMFAdd | LLVMFSub)) && may_contract(user);
    product.opcode() == Some(LLVMFMul)
        && may_contract(product)
        && product.block() == sum.block()
        && product.users().enumerate().all(|(index, user)| index < MOST_FUSED_USES && is_sum(user))
}
