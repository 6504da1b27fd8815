//! `cvt`, between every pair of integer and floating-point types.

use super::Type;
use super::float::{Finish, flushed};
use super::function::Builder;
use super::modifiers::Modifiers;
use crate::code::low_bits;
use crate::float::{Format, Rounding};
use crate::syntax::Operand;

impl<'a> Builder<'_, 'a> {
    pub fn convert(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let (to, from) = (m.ty()?, m.ty()?);
        match (to.format(), from.format()) {
            (None, None) if m.take("pack") => self.pack_integers(m, operands, to, from),
            (None, None) if m.take("sat") => self.simple(operands, 1, from, move |a, _, _| to.saturate(from.value(a))),
            // A target register that is wider than the type gets the extended value.
            (None, None) => self.simple(operands, 1, from, move |a, _, _| to.value(from.value(a) as u64) as u64),
            (None, Some(format)) => self.float_to_integer(m, operands, to, from, format),
            (Some(format), _) => self.make_float(m, operands, to, from, format),
        }
    }

    fn pack_integers(&mut self, m: &mut Modifiers, operands: &[Operand<'a>], to: Type, from: Type) -> Option<()> {
        let arity = if m.take("b32") { 3 } else { 2 };
        let narrow = move |value| to.saturate(from.value(value)) & low_bits(to.bits);
        m.take("sat").then_some(())?;
        self.simple(operands, arity, from, move |a, b, c| {
            (c.unbounded_shl(to.bits) | narrow(a)).unbounded_shl(to.bits) | narrow(b)
        })
    }

    fn float_to_integer(
        &mut self,
        m: &mut Modifiers,
        operands: &[Operand<'a>],
        to: Type,
        from: Type,
        format: Format,
    ) -> Option<()> {
        let (rounding, ftz) = (m.rounding("i")?, Finish::take(m).ftz);
        let from_nan = if format == Format::F64 || to.bits == 64 { to.value(1 << (to.bits - 1)) as u64 } else { 0 };
        let (target, sources) = self.operands(operands, 1, from)?;
        self.compute_with(target, sources, move |a, _, _, numerics| {
            let value = rounding.to_integer(format.decode(flushed(format, ftz, a)));
            let result = if value.is_nan() { from_nan } else { to.saturate(value as i128) };
            // A C cast is undefined out of range, and a saturated integer overflows in whatever comes next.
            let is_undefined = value.is_nan() || to.value(result) != value as i128;
            if is_undefined { numerics.undefined(result) } else { result }
        });
        Some(())
    }

    fn make_float(
        &mut self,
        m: &mut Modifiers,
        operands: &[Operand<'a>],
        to: Type,
        from: Type,
        format: Format,
    ) -> Option<()> {
        let (integral, rounding) = (m.rounding("i"), m.rounding("").unwrap_or(Rounding::Nearest));
        let (mut finish, stays_finite) = (Finish::take(m), m.take("satfinite"));
        // `.ftz` touches only the side that is `f32`.
        let flushes_source = finish.ftz && from.format() == Some(Format::F32);
        finish.ftz &= format == Format::F32;
        let arity = if to.lanes > from.lanes { 2 } else { 1 };
        let (target, sources) = self.operands(operands, arity, from)?;
        self.compute_with(target, sources, move |a, b, _, numerics| {
            let scalar = |bits: u64| {
                let (value, rest) = match from.format() {
                    Some(source) => (source.decode(flushed(source, flushes_source, bits)), 0.0),
                    None => (from.value(bits) as f64, (from.value(bits) - from.value(bits) as f64 as i128) as f64),
                };
                let mut value = integral.map_or(value, |rounding| rounding.to_integer(value));
                if stays_finite && !value.is_nan() && !format.holds(value) {
                    value = format.decode(format.largest()).copysign(value);
                }
                finish.apply(format, format.round(value, rest, numerics.rounding(rounding, format, value)))
            };
            match (to.lanes, arity) {
                (1, _) => scalar(a),
                (_, 2) => scalar(a) << to.bits | scalar(b),
                _ => scalar(a >> from.bits) << to.bits | scalar(a),
            }
        });
        Some(())
    }
}
