//! Arithmetic on integers of several whole 64-bit limbs.

use rspirv::spirv::{Op, OpenclStd100Op as Std};

use super::integer::unsigned;
use super::types::Ty;
use super::value::Val;

pub fn arithmetic<'m>(op: Op, left: Val<'m>, right: Val<'m>) -> Val<'m> {
    let (a, b) = (left.parts(), right.parts());
    let limbs = match op {
        Op::IAdd | Op::ISub => sum(op, &a, &b),
        Op::IMul => product(&a, &b),
        Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => shift(op, a, b[0]),
        Op::UDiv => return divide(left, right)[0],
        Op::UMod => return divide(left, right)[1],
        Op::SDiv | Op::SRem => {
            let [a, b] = [left, right].map(|value| value.negated_if(value.is_negative()));
            let sign = if op == Op::SDiv { left ^ right } else { left };
            return a.arithmetic(unsigned(op), b).negated_if(sign.is_negative());
        }
        _ => a.iter().zip(b).map(|(a, b)| a.arithmetic(op, b)).collect(),
    };
    left.module.assemble(left.ty, &limbs)
}

/// The highest limbs that differ decide, and only the very highest have a sign.
pub fn compare<'m>(op: Op, left: Val<'m>, right: Val<'m>) -> Val<'m> {
    let (a, b) = (left.parts(), right.parts());
    let verdict = |index: usize| a[index].compare(if index == a.len() - 1 { op } else { unsigned(op) }, b[index]);
    (1..a.len()).fold(verdict(0), |lower, index| a[index].equals(b[index]).select(lower, verdict(index)))
}

/// A sum or a difference.
fn sum<'m>(op: Op, left: &[Val<'m>], right: &[Val<'m>]) -> Vec<Val<'m>> {
    let step = |a: Val<'m>, b: Val<'m>| {
        let result = a.arithmetic(op, b);
        (result, if op == Op::IAdd { result.is_below(a) } else { a.is_below(b) })
    };
    let mut carry = left[0].like(0);
    let limb = |(&a, &b)| {
        let (partial, first) = step(a, b);
        let (result, second) = step(partial, carry);
        carry = (first | second).resize(64, false);
        result
    };
    left.iter().zip(right).map(limb).collect()
}

fn product<'m>(left: &[Val<'m>], right: &[Val<'m>]) -> Vec<Val<'m>> {
    let mut total = vec![left[0].like(0); left.len()];
    for (place, &a) in left.iter().enumerate() {
        let rest = &right[..right.len() - place];
        let lows = Vec::from_iter(rest.iter().map(|&b| a * b));
        let highs = rest[..rest.len() - 1].iter().map(|&b| a.module.library(Std::u_mul_hi, Ty::LONG, &[a, b]));
        let row = sum(Op::IAdd, &lows, &Vec::from_iter([a.like(0)].into_iter().chain(highs)));
        let upper = sum(Op::IAdd, &total[place..], &row);
        total[place..].copy_from_slice(&upper);
    }
    total
}

fn shift<'m>(op: Op, mut limbs: Vec<Val<'m>>, count: Val<'m>) -> Vec<Val<'m>> {
    let is_left = op == Op::ShiftLeftLogical;
    let (along, against) = if is_left { (op, Op::ShiftRightLogical) } else { (unsigned(op), Op::ShiftLeftLogical) };
    let fill = if op == Op::ShiftRightArithmetic { limbs[limbs.len() - 1].signs() } else { count.like(0) };
    // From here on, bits move towards the first limb.
    if is_left {
        limbs.reverse();
    }
    let at = |limbs: &[Val<'m>], index: usize| limbs.get(index).copied().unwrap_or(fill);
    for step in (0..).map(|power| 1 << power).take_while(|&step| step < limbs.len()).collect::<Vec<_>>() {
        let is_taken = (count & (64 * step as i128)).differs(0);
        limbs = (0..limbs.len()).map(|index| is_taken.select(at(&limbs, index + step), limbs[index])).collect();
    }
    let bits = count & 63;
    // In two steps, since a shift by 64 is undefined.
    let entering = |index| at(&limbs, index + 1).arithmetic(against, 1).arithmetic(against, bits ^ 63);
    let mut shifted =
        Vec::from_iter((0..limbs.len()).map(|index| limbs[index].arithmetic(along, bits) | entering(index)));
    if is_left {
        shifted.reverse();
    }
    shifted
}

/// The unsigned quotient and remainder, a bit at a time. The quotient enters the dividend as that leaves.
fn divide<'m>(dividend: Val<'m>, divisor: Val<'m>) -> [Val<'m>; 2] {
    let bits = dividend.ty.bits();
    let initial = [dividend, dividend.like(0), dividend.module.int(Ty::WORD, bits.into())];
    let [quotient, remainder, _] = dividend.module.repeat(initial, |[quotient, remainder, left]| {
        let doubled = (remainder + remainder) | quotient.is_negative().resize(bits, false);
        let fits = remainder.is_negative() | !doubled.is_below(divisor);
        let next =
            [(quotient + quotient) | fits.resize(bits, false), fits.select(doubled - divisor, doubled), left - 1];
        (next, left.equals(1))
    });
    [quotient, remainder]
}
