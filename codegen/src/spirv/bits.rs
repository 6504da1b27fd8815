//! LLVM's intrinsics on integers, for any width.

use rspirv::spirv::{Op, OpenclStd100Op as Std};

use super::types::{Lane, Ty};
use super::value::Val;

/// The intrinsic of this name, if it is one of those on integers that treat all lanes alike.
pub fn intrinsic<'m>(name: &str, ty: Ty, operands: &[Val<'m>]) -> Option<Val<'m>> {
    Some(match (name, operands) {
        ("abs", &[x, _]) => x.negated_if(x.is_negative()),
        ("smin", &[a, b]) => a.preferred(Op::SLessThan, b),
        ("smax", &[a, b]) => a.preferred(Op::SGreaterThan, b),
        ("umin", &[a, b]) => a.preferred(Op::ULessThan, b),
        ("umax", &[a, b]) => a.preferred(Op::UGreaterThan, b),
        ("scmp" | "ucmp", &[a, b]) => {
            let less = if name == "scmp" { Op::SLessThan } else { Op::ULessThan };
            b.compare(less, a).resize(ty.bits(), false) - a.compare(less, b).resize(ty.bits(), false)
        }
        ("ctpop", &[x]) => x.count_ones(),
        ("ctlz", &[x, _]) => x.leading_zeros(),
        ("cttz", &[x, _]) => (!x & (x - 1)).count_ones(),
        ("bswap", &[x]) => x.reversed(8),
        ("bitreverse", &[x]) => x.reversed(1),
        ("fshl", &[high, low, count]) if high.id == low.id && ty.is_plain() => {
            high.module.library(Std::rotate, ty, &[high, count])
        }
        ("fshl" | "fshr", &[high, low, count]) => {
            let count = count % i128::from(ty.bits());
            // The rest of the way is in two steps, since a shift by the whole width is undefined.
            let rest = count.like((ty.bits() - 1).into()) - count;
            if name == "fshl" { high << count | low >> 1 >> rest } else { high << 1 << rest | low >> count }
        }
        ("uadd.sat" | "usub.sat" | "sadd.sat" | "ssub.sat", &[a, b]) => {
            let [result, overflows] = checked(&name[..4], a, b)?;
            let limit = match name {
                "uadd.sat" => a.like(-1),
                "usub.sat" => a.like(0),
                _ => a.signs() ^ a.like(-1) >> 1,
            };
            overflows.select(limit, result)
        }
        _ => return None,
    })
}

/// The wrapped result of an operation such as `sadd` or `umul`, and whether it overflowed.
pub fn checked<'m>(operation: &str, a: Val<'m>, b: Val<'m>) -> Option<[Val<'m>; 2]> {
    Some(match operation {
        "uadd" => [a + b, (!a).is_below(b)],
        "usub" => [a - b, a.is_below(b)],
        "sadd" => {
            let sum = a + b;
            [sum, ((a ^ sum) & (b ^ sum)).is_negative()]
        }
        "ssub" => {
            let difference = a - b;
            [difference, ((a ^ b) & (a ^ difference)).is_negative()]
        }
        "umul" | "smul" => {
            let (product, widened) = (a * b, |value: Val<'m>| value.resize(2 * a.ty.bits(), operation == "smul"));
            let overflows = |at| (widened(a.lane(at)) * widened(b.lane(at))).differs(widened(product.lane(at)));
            [product, a.module.assemble(a.ty.of(Lane::Int(1)), &Vec::from_iter((0..a.ty.lanes).map(overflows)))]
        }
        _ => return None,
    })
}

impl Val<'_> {
    fn count_ones(self) -> Self {
        let full = self.filled(false);
        let count = match full.ty.is_split() {
            true => full.parts().into_iter().fold(self.module.zero(Ty::LONG), |sum, limb| sum + limb.count_ones()),
            false => self.module.library(Std::popcount, full.ty, &[full]),
        };
        count.resize(self.ty.bits(), false)
    }

    pub fn leading_zeros(self) -> Self {
        let full = self.filled(false);
        let count = match full.ty.is_split() {
            true => full.parts().into_iter().fold(self.module.zero(Ty::LONG), |lower, limb| {
                limb.equals(0).select(lower + 64, limb.leading_zeros())
            }),
            false => self.module.library(Std::clz, full.ty, &[full]),
        };
        match full.ty.bits() - self.ty.bits() {
            0 => count,
            spare => count - i128::from(spare),
        }
        .resize(self.ty.bits(), false)
    }

    /// The groups of `group` bits in the opposite order.
    fn reversed(self, group: u32) -> Self {
        let mut full = self.filled(false);
        if full.ty.is_split() {
            let limbs = Vec::from_iter(full.parts().into_iter().rev().map(|limb| limb.reversed(group)));
            full = self.module.assemble(full.ty, &limbs);
        } else {
            for width in (group.ilog2()..full.ty.bits().ilog2()).map(|power| 1 << power) {
                // Every other run of `width` bits.
                let mask = i128::from(u64::MAX) / ((1 << width) + 1);
                full = (full & mask) << width | (full >> width) & mask;
            }
        }
        (full >> i128::from(full.ty.bits() - self.ty.bits())).resize(self.ty.bits(), false)
    }
}
