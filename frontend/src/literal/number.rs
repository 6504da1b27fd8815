//! Integer and floating-point literals.

use super::{FloatSuffix, Number};

pub fn number(spelling: &str) -> Result<Number, String> {
    if let (Some(b'1'..=b'9'), Ok(value)) = (spelling.as_bytes().first(), spelling.parse()) {
        return Ok(Number::Int { value, decimal: true, unsigned: false, longs: 0 });
    }
    let text = spelling.replace('\'', "");
    let (radix, body) = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &text[2..]),
        [b'0', b'b' | b'B', ..] => (2, &text[2..]),
        [b'0', ..] => (8, &text[..]),
        _ => (10, &text[..]),
    };
    let (digits, rest) = split_digits(body, radix.max(10));
    match (radix, rest.as_bytes().first()) {
        (16, Some(b'.' | b'p' | b'P')) => float(body, 16),
        (8 | 10, Some(b'.' | b'e' | b'E')) => float(body, 10),
        _ if digits.is_empty() => Err(format!("the number '{spelling}' has no digits")),
        _ => integer(digits, radix, rest),
    }
}

fn split_digits(text: &str, radix: u32) -> (&str, &str) {
    text.split_at(text.find(|character: char| !character.is_digit(radix)).unwrap_or(text.len()))
}

fn bad_suffix(suffix: &str, kind: &str) -> String {
    format!("invalid suffix '{suffix}' on {kind} constant")
}

fn integer(digits: &str, radix: u32, suffix: &str) -> Result<Number, String> {
    if let Some(digit) = digits.chars().find(|digit| !digit.is_digit(radix)) {
        return Err(format!("invalid digit '{digit}' in {} constant", if radix == 8 { "octal" } else { "binary" }));
    }
    let size = suffix.strip_prefix(['u', 'U']).or_else(|| suffix.strip_suffix(['u', 'U']));
    let longs = match size.unwrap_or(suffix) {
        "" => 0,
        "l" | "L" | "z" | "Z" => 1,
        "ll" | "LL" => 2,
        _ => return Err(bad_suffix(suffix, "integer")),
    };
    let value = u64::from_str_radix(digits, radix).map_err(|_| "this integer constant does not fit in 64 bits")?;
    Ok(Number::Int { value, decimal: radix == 10, unsigned: size.is_some(), longs })
}

fn float(text: &str, radix: u32) -> Result<Number, String> {
    let (whole, rest) = split_digits(text, radix);
    let (fraction, rest) = rest.strip_prefix('.').map_or(("", rest), |rest| split_digits(rest, radix));
    let (exponent, suffix) = match rest.strip_prefix(if radix == 16 { ['p', 'P'] } else { ['e', 'E'] }) {
        Some(signed) => {
            let (digits, suffix) = split_digits(signed.strip_prefix(['+', '-']).unwrap_or(signed), 10);
            if digits.is_empty() {
                return Err("this exponent has no digits".into());
            }
            let size = i64::from(digits.parse().unwrap_or(i32::MAX));
            (if signed.starts_with('-') { -size } else { size }, suffix)
        }
        None if radix == 16 => return Err("a hexadecimal floating-point constant needs an exponent".into()),
        None => (0, rest),
    };
    let digits = &text[..text.len() - suffix.len()];
    let suffix = match suffix {
        "" | "f64" | "F64" => FloatSuffix::None,
        "f" | "F" | "f32" | "F32" => FloatSuffix::F,
        "l" | "L" => FloatSuffix::L,
        "f16" | "F16" | "h" | "H" => FloatSuffix::F16,
        "bf16" | "BF16" => FloatSuffix::BF16,
        _ => return Err(bad_suffix(suffix, "floating-point")),
    };
    let value = match (radix, suffix) {
        _ if whole.is_empty() && fraction.is_empty() => None,
        (16, _) => Some(hexadecimal(whole, fraction, exponent, suffix == FloatSuffix::F)),
        (_, FloatSuffix::F) => digits.parse::<f32>().ok().map(f64::from),
        _ => digits.parse().ok(),
    };
    Ok(Number::Float { value: value.ok_or("this floating-point constant has no digits")?, suffix })
}

/// Rounds once, to the nearest single or double, with ties to even.
fn hexadecimal(whole: &str, fraction: &str, exponent: i64, is_single: bool) -> f64 {
    let mut mantissa = 0u128;
    let mut exponent = exponent - 4 * fraction.len() as i64;
    for digit in whole.chars().chain(fraction.chars()).filter_map(|digit| digit.to_digit(16)) {
        if mantissa >> 100 == 0 {
            mantissa = mantissa << 4 | u128::from(digit);
        } else {
            // Far below the rounding point, it only matters whether a digit is zero.
            (mantissa, exponent) = (mantissa | u128::from(digit != 0), exponent + 4);
        }
    }
    let (precision, lowest_exponent) = if is_single { (24, -149) } else { (53, -1074) };
    let excess = (i64::from(mantissa.bit_width()) - precision).max(lowest_exponent - exponent);
    if excess > 0 {
        let shift = excess.min(127);
        let is_odd = mantissa >> shift & 1;
        (mantissa, exponent) = ((mantissa + (1 << (shift - 1)) - 1 + is_odd) >> shift, exponent + excess);
    }
    // Two factors, since one power of two cannot span the whole range.
    let exponent = exponent.min(2046);
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    let value = mantissa as f64 * power(exponent / 2) * power(exponent - exponent / 2);
    if is_single { f64::from(value as f32) } else { value }
}
