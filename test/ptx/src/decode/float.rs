//! Floating-point arithmetic, scalar and packed.

use super::Type;
use super::function::Builder;
use super::modifiers::Modifiers;
use crate::code::low_bits;
use crate::float::{Estimate, Format, Numerics, Operation, Rounding};
use crate::syntax::Operand;

#[inline]
pub(super) fn flushed(format: Format, ftz: bool, bits: u64) -> u64 {
    if ftz { format.flush(bits) } else { bits }
}

/// The modifiers that act on a rounded result.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Finish {
    pub ftz: bool,
    saturate: bool,
    relu: bool,
}

impl Finish {
    pub fn take(m: &mut Modifiers) -> Finish {
        Finish { ftz: m.take("ftz"), saturate: m.take("sat"), relu: m.take("relu") }
    }

    #[inline]
    pub fn apply(self, format: Format, bits: u64) -> u64 {
        let bits = flushed(format, self.ftz, bits);
        if !self.saturate && !self.relu {
            return bits;
        }
        match format.decode(bits) {
            value if value <= 0.0 || (value.is_nan() && self.saturate) => 0,
            value if value > 1.0 && self.saturate => format.encode(1.0),
            _ => bits,
        }
    }
}

/// The lesser or greater number. A NaN loses unless `keeps_nan`, and -0 is below +0.
pub(super) fn extreme(format: Format, is_max: bool, keeps_nan: bool, a: u64, b: u64) -> u64 {
    let (x, y) = (format.decode(a), format.decode(b));
    match (x.is_nan(), y.is_nan()) {
        (false, false) if x.total_cmp(&y).is_gt() == is_max => a,
        (false, false) => b,
        (false, true) if !keeps_nan => a,
        (true, false) if !keeps_nan => b,
        _ => format.nan(),
    }
}

impl<'a> Builder<'_, 'a> {
    pub fn float(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let ty = m.ty()?;
        let (format, finish) = (ty.format()?, Finish::take(m));
        if let Some(precision) = m.any_of(&["approx", "full"]) {
            return self.estimate(m.name, precision, operands, ty, finish);
        }
        let (sign, magnitude) = (format.sign(), format.sign() - 1);
        let operation = match m.name {
            "add" => Operation::Add,
            "sub" => Operation::Subtract,
            "mul" => Operation::Multiply,
            "fma" | "mad" => Operation::Fused,
            "div" => Operation::Divide,
            "rcp" => Operation::Reciprocal,
            "sqrt" => Operation::SquareRoot,
            "abs" => return self.lanes(operands, 1, ty, finish, move |[a, ..], _| a & magnitude),
            "neg" => return self.lanes(operands, 1, ty, finish, move |[a, ..], _| a ^ sign),
            "copysign" => return self.lanes(operands, 2, ty, finish, move |[a, b, _], _| a & sign | b & magnitude),
            "min" | "max" => return self.extremes(m, operands, ty, finish),
            "testp" => return self.classify(m, operands, ty),
            _ => return None,
        };
        let rounding = m.rounding("").unwrap_or(Rounding::Nearest);
        let general = move |operands: [u64; 3], numerics: &Numerics| {
            operation.apply(format, rounding, operands.map(|bits| format.decode(bits)), numerics)
        };
        if (format, rounding) != (Format::F32, Rounding::Nearest) {
            return self.lanes(operands, operation.arity(), ty, finish, general);
        }
        self.lanes(operands, operation.arity(), ty, finish, move |operands, numerics| match numerics.noise {
            None => operation.single(operands.map(|bits| f32::from_bits(bits as u32))),
            Some(_) => general(operands, numerics),
        })
    }

    /// An instruction that applies `scalar` to each lane, between the flushing of its operands and `finish`.
    fn lanes(
        &mut self,
        operands: &[Operand<'a>],
        arity: usize,
        ty: Type,
        finish: Finish,
        scalar: impl Fn([u64; 3], &Numerics) -> u64 + Send + Sync + 'static,
    ) -> Option<()> {
        let (format, (target, sources)) = (ty.format()?, self.operands(operands, arity, ty)?);
        if ty.lanes == 1 && finish == Finish::default() {
            self.compute_with(target, sources, move |a, b, c, numerics| scalar([a, b, c], numerics));
        } else {
            self.compute_with(target, sources, move |a, b, c, numerics| {
                ty.lanewise([a, b, c], |lane| {
                    finish.apply(format, scalar(lane.map(|bits| flushed(format, finish.ftz, bits)), numerics))
                })
            });
        }
        Some(())
    }

    fn estimate(
        &mut self,
        name: &str,
        precision: &str,
        operands: &[Operand<'a>],
        ty: Type,
        finish: Finish,
    ) -> Option<()> {
        let estimate = match (name, precision) {
            ("div", "full") => Estimate::DivideFull,
            ("div", _) => Estimate::Divide,
            ("rcp", _) => Estimate::Reciprocal,
            ("sqrt", _) => Estimate::SquareRoot,
            ("rsqrt", _) => Estimate::ReciprocalRoot,
            ("sin", _) => Estimate::Sine,
            ("cos", _) => Estimate::Cosine,
            ("lg2", _) => Estimate::Log2,
            ("ex2", _) => Estimate::Exp2,
            ("tanh", _) => Estimate::Tanh,
            _ => return None,
        };
        let (format, arity) = (ty.format()?, if name == "div" { 2 } else { 1 });
        self.lanes(operands, arity, ty, finish, move |[a, b, _], numerics| match format {
            Format::F64 if finish.ftz => estimate.apply_coarse(a, numerics),
            _ => estimate.apply(format, format.decode(a), format.decode(b), numerics),
        })
    }

    fn extremes(&mut self, m: &mut Modifiers, operands: &[Operand<'a>], ty: Type, finish: Finish) -> Option<()> {
        let (format, is_max, keeps_nan) = (ty.format()?, m.name == "max", m.take("NaN"));
        let kept = if m.take("abs") { format.sign() - 1 } else { low_bits(ty.bits) };
        let sign = if m.take("xorsign") { format.sign() } else { 0 };
        let arity = operands.len().clamp(3, 4) - 1;
        self.lanes(operands, arity, ty, finish, move |values, _| {
            let pick = |best, next: &u64| extreme(format, is_max, keeps_nan, best, next & kept);
            let result = values[1..arity].iter().fold(values[0] & kept, pick);
            if format.decode(result).is_nan() { result } else { result | (values[0] ^ values[1]) & sign }
        })
    }

    fn classify(&mut self, m: &mut Modifiers, operands: &[Operand<'a>], ty: Type) -> Option<()> {
        let format = ty.format()?;
        let test = m.find(|word| {
            let test: fn(f64, bool) -> bool = match word {
                "finite" => |value, _| value.is_finite(),
                "infinite" => |value, _| value.is_infinite(),
                "number" => |value, _| !value.is_nan(),
                "notanumber" => |value, _| value.is_nan(),
                // The ISA counts zeros as normal.
                "normal" => |value, is_tiny| value == 0.0 || (value.is_finite() && !is_tiny),
                "subnormal" => |value, is_tiny| value != 0.0 && is_tiny,
                _ => return None,
            };
            Some(test)
        })?;
        self.simple(operands, 1, ty, move |a, _, _| test(format.decode(a), format.is_tiny(a)).into())
    }
}
