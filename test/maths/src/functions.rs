//! The functions that are measured, each with its reference and the bounds in NVIDIA's CUDA C++ Programming Guide.

use rug::Float;
use rug::ops::Pow;

use crate::Precision;
use crate::inputs::Domain::{self, Exponent, Integer, Real};
use crate::inputs::{ARITY, Arguments};
use crate::reference::{self as exact, float, length};

/// How a result is judged at one input.
pub(crate) enum Rule {
    /// Within the function's bound in ulps.
    Relative,
    /// Within this of the reference, or within the bound in ulps.
    Absolute(f64),
    /// Nothing is promised.
    Unbounded,
}

pub struct Function {
    /// The name of the double-precision version, and which of its results is meant if it has several.
    pub name: &'static str,
    /// In ulps, for single and double precision.
    bounds: [u64; 2],
    pub(crate) domains: Vec<Domain>,
    /// An expression of `x`, `y`, `z` and `w`, in which `$` stands for the suffix `f` or for nothing. It may use the
    /// scratch variables `s`, `c` and the integer `k`.
    pub(crate) expression: String,
    pub(crate) reference: Box<dyn Fn(Vec<Float>) -> Float>,
    pub(crate) rule: fn(&Arguments, Precision) -> Rule,
}

impl Function {
    pub fn bound(&self, precision: Precision) -> u64 {
        precision.pick(self.bounds[0], self.bounds[1])
    }

    fn new(name: &'static str, bounds: [u64; 2], domains: &[Domain], f: impl Fn(&[Float]) -> Float + 'static) -> Self {
        let parameters: [&str; ARITY] = ["x", "y", "z", "w"];
        Self {
            name,
            bounds,
            domains: domains.to_vec(),
            expression: format!("{name}$({})", parameters[..domains.len()].join(", ")),
            reference: Box::new(move |arguments| f(&arguments)),
            rule: |_, _| Rule::Relative,
        }
    }

    fn written(self, expression: &str) -> Self {
        Self { expression: expression.to_owned(), ..self }
    }

    fn judged(self, rule: fn(&Arguments, Precision) -> Rule) -> Self {
        Self { rule, ..self }
    }
}

const ANY: Domain = Real(-10.0, 10.0);
const UNIT: Domain = Real(-1.0, 1.0);
const POSITIVE: Domain = Real(0.0, 4.0);
const EXACT: [u64; 2] = [0, 0];

fn unary(name: &'static str, bounds: [u64; 2], domain: Domain, f: fn(Float) -> Float) -> Function {
    Function::new(name, bounds, &[domain], move |a| f(a[0].clone()))
}

fn binary(name: &'static str, bounds: [u64; 2], domains: [Domain; 2], f: fn(Float, &Float) -> Float) -> Function {
    Function::new(name, bounds, &domains, move |a| f(a[0].clone(), &a[1]))
}

fn bounded_if(condition: bool) -> Rule {
    if condition { Rule::Relative } else { Rule::Unbounded }
}

pub fn functions() -> Vec<Function> {
    [powers(), trigonometry(), special(), bessel(), exact_results()].into_iter().flatten().collect()
}

fn powers() -> Vec<Function> {
    let lengths = |name, bounds, count| Function::new(name, bounds, &vec![ANY; count], length);
    let inverse_lengths = |name, count| Function::new(name, [2, 1], &vec![ANY; count], |a| length(a).recip());
    vec![
        unary("sqrt", EXACT, POSITIVE, Float::sqrt),
        unary("rsqrt", [2, 1], POSITIVE, |x| x.sqrt().recip()),
        unary("cbrt", [1, 1], ANY, Float::cbrt),
        unary("rcbrt", [1, 1], ANY, |x| x.cbrt().recip()),
        lengths("hypot", [3, 2], 2),
        lengths("norm3d", [3, 2], 3),
        lengths("norm4d", [3, 2], 4),
        inverse_lengths("rhypot", 2),
        inverse_lengths("rnorm3d", 3),
        inverse_lengths("rnorm4d", 4),
        unary("exp", [2, 1], ANY, Float::exp),
        unary("exp2", [2, 1], ANY, Float::exp2),
        unary("exp10", [2, 1], ANY, Float::exp10),
        unary("expm1", [1, 1], Real(-2.0, 40.0), Float::exp_m1),
        unary("log", [1, 1], POSITIVE, Float::ln),
        unary("log2", [1, 1], POSITIVE, Float::log2),
        unary("log10", [2, 1], POSITIVE, Float::log10),
        unary("log1p", [1, 1], Real(-1.0, 2.0), Float::ln_1p),
        binary("pow", [4, 2], [Real(0.5, 2.0), Exponent], |x, y| x.pow(y)),
    ]
}

fn trigonometry() -> Vec<Function> {
    vec![
        unary("sin", [2, 2], ANY, Float::sin),
        unary("cos", [2, 2], ANY, Float::cos),
        unary("tan", [4, 2], ANY, Float::tan),
        unary("sincos (sine)", [2, 2], ANY, Float::sin).written("(sincos$(x, &s, &c), s)"),
        unary("sincos (cosine)", [2, 2], ANY, Float::cos).written("(sincos$(x, &s, &c), c)"),
        unary("sinpi", [1, 2], UNIT, Float::sin_pi),
        unary("cospi", [1, 2], UNIT, Float::cos_pi),
        unary("sincospi (sine)", [1, 2], UNIT, Float::sin_pi).written("(sincospi$(x, &s, &c), s)"),
        unary("sincospi (cosine)", [1, 2], UNIT, Float::cos_pi).written("(sincospi$(x, &s, &c), c)"),
        unary("asin", [2, 2], UNIT, Float::asin),
        unary("acos", [2, 2], UNIT, Float::acos),
        unary("atan", [2, 2], Real(-2.0, 2.0), Float::atan),
        binary("atan2", [3, 2], [ANY, ANY], Float::atan2),
        unary("sinh", [3, 2], Real(-2.0, 20.0), Float::sinh),
        unary("cosh", [2, 1], Real(-2.0, 20.0), Float::cosh),
        unary("tanh", [2, 1], Real(-2.0, 2.0), Float::tanh),
        unary("asinh", [3, 3], Real(-2.0, 2.0), Float::asinh),
        unary("acosh", [4, 3], Real(1.0, 3.0), Float::acosh),
        unary("atanh", [3, 2], UNIT, Float::atanh),
    ]
}

fn special() -> Vec<Function> {
    vec![
        unary("erf", [2, 2], Real(-2.0, 6.0), Float::erf),
        unary("erfc", [4, 5], Real(-2.0, 28.0), Float::erfc),
        unary("erfcx", [4, 4], Real(-27.0, 10.0), exact::erfcx),
        unary("erfinv", [2, 5], UNIT, exact::erfinv),
        unary("erfcinv", [4, 6], Real(0.0, 2.0), exact::erfcinv),
        unary("normcdf", [5, 5], Real(-39.0, 5.0), exact::normcdf),
        unary("normcdfinv", [5, 8], Real(0.0, 1.0), exact::normcdfinv),
        unary("lgamma", [6, 4], Real(-3.0, 6.0), |x| x.ln_abs_gamma().0)
            .judged(|[x, ..], precision| bounded_if(!precision.pick(-10.001..-2.264, -23.0001..-2.2637).contains(x))),
        unary("tgamma", [5, 10], Real(-45.0, 40.0), Float::gamma),
    ]
}

fn bessel() -> Vec<Function> {
    fn absolute(precision: Precision) -> Rule {
        Rule::Absolute(precision.pick(2.2e-6, 5e-12))
    }
    let low_order = |name, f| {
        unary(name, [9, 7], Real(0.0, 10.0), f)
            .judged(|[x, ..], precision| if x.abs() < 8.0 { Rule::Relative } else { absolute(precision) })
    };
    let any_order = [Integer(0, 128), Real(0.0, 250.0)];
    vec![
        low_order("j0", Float::j0),
        low_order("j1", Float::j1),
        low_order("y0", Float::y0),
        low_order("y1", Float::y1),
        binary("jn", EXACT, any_order, |n, x| x.clone().jn(n.to_f64() as i32))
            .judged(|_, precision| absolute(precision)),
        // The bounds that grow with the order are held at their least.
        binary("yn", [2, 7], any_order, |n, x| x.clone().yn(n.to_f64() as i32)).judged(|&[n, x, ..], precision| {
            if precision == Precision::Single || x > 1.5 * n { absolute(precision) } else { Rule::Unbounded }
        }),
        unary("cyl_bessel_i0", [6, 6], ANY, |x| exact::bessel_i(0, x)),
        unary("cyl_bessel_i1", [6, 6], ANY, |x| exact::bessel_i(1, x)),
    ]
}

fn exact_results() -> Vec<Function> {
    let to_integer = |name, f| unary(name, EXACT, ANY, f).judged(|[x, ..], _| bounded_if(x.abs() < 2f64.powi(63)));
    let scaling = |name| binary(name, EXACT, [ANY, Integer(-2200, 2200)], |x, k| x << k.to_f64() as i32);
    let dividing = |name, f| binary(name, EXACT, [Real(-100.0, 100.0), ANY], f);
    vec![
        unary("ceil", EXACT, ANY, Float::ceil),
        unary("floor", EXACT, ANY, Float::floor),
        unary("trunc", EXACT, ANY, Float::trunc),
        unary("round", EXACT, ANY, Float::round),
        unary("rint", EXACT, ANY, Float::round_even),
        unary("nearbyint", EXACT, ANY, Float::round_even),
        // An integer has no -0.
        to_integer("lrint", |x| x.round_even() + float(0.0)),
        to_integer("llrint", |x| x.round_even() + float(0.0)),
        to_integer("lround", |x| x.round() + float(0.0)),
        to_integer("llround", |x| x.round() + float(0.0)),
        unary("modf (fraction)", EXACT, ANY, exact::fraction).written("modf$(x, &s)"),
        unary("modf (whole)", EXACT, ANY, Float::trunc).written("(modf$(x, &s), s)"),
        unary("frexp (fraction)", EXACT, ANY, |x| exact::split(x).0).written("frexp$(x, &k)"),
        unary("frexp (exponent)", EXACT, ANY, |x| float(exact::split(x).1.into())).written("(frexp$(x, &k), k)"),
        unary("logb", EXACT, ANY, exact::logb),
        unary("ilogb", EXACT, ANY, exact::logb).judged(|[x, ..], _| bounded_if(x.is_finite() && *x != 0.0)),
        scaling("ldexp"),
        scaling("scalbn"),
        scaling("scalbln"),
        unary("fabs", EXACT, ANY, Float::abs),
        binary("copysign", EXACT, [ANY, ANY], Float::copysign).judged(|[_, y, ..], _| bounded_if(!y.is_nan())),
        binary("fmin", EXACT, [ANY, ANY], Float::min),
        binary("fmax", EXACT, [ANY, ANY], Float::max),
        Function::new("fma", EXACT, &[ANY; 3], |a| Float::with_val(exact::FUSED_BITS, a[0].mul_add_ref(&a[1], &a[2]))),
        binary("fdim", EXACT, [ANY, ANY], Float::positive_diff),
        dividing("fmod", |x, y| x % y),
        dividing("remainder", Float::remainder),
        dividing("remquo (remainder)", Float::remainder).written("remquo$(x, y, &k)"),
        dividing("remquo (quotient)", |x, y| exact::low_quotient(&x, y))
            .written("(remquo$(x, y, &k), k % 8)")
            .judged(|&[x, y, ..], _| bounded_if(!(x % y).is_nan())),
    ]
}
