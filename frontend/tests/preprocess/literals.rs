//! The values of literal tokens.

use rcuda_frontend::literal::{Encoding, Number, character, number, string};

fn float(spelling: &str) -> f64 {
    match number(spelling) {
        Ok(Number::Float { value, .. }) => value,
        other => panic!("{spelling} is {other:?}"),
    }
}

#[test]
fn integers() {
    for (spelling, value, decimal, unsigned, longs) in [
        ("0", 0, false, false, 0),
        ("1'000u", 1000, true, true, 0),
        ("0777L", 511, false, false, 1),
        ("0b101uLL", 5, false, true, 2),
        ("0xFFffFFffFFffFFffllU", u64::MAX, false, true, 2),
        ("0x1e", 30, false, false, 0),
    ] {
        assert_eq!(number(spelling), Ok(Number::Int { value, decimal, unsigned, longs }));
    }
}

#[test]
fn floats_round_once() {
    for (spelling, value) in [
        ("1.", 1.0),
        ("09.5e-1L", 0.95),
        (".1f", f64::from(0.1f32)),
        // Through a double this would be a tie, and round down.
        ("1.0000000596046447753906250001f", f64::from(1.0 + f32::EPSILON)),
        ("0x1.000001000000000000000000000000001p0f", f64::from(1.0 + f32::EPSILON)),
        ("0x1.000001p0f", 1.0),
        ("0x1.000003p0f", f64::from(1.0 + 2.0 * f32::EPSILON)),
        ("0x.8p-148f", f64::from(f32::from_bits(1))),
        ("0x1p-150f", 0.0),
        ("0x1.8p-1074", f64::from_bits(2)),
        ("0x1.fffffffffffffp1023", f64::MAX),
        ("0x1.fffffffffffff8p1023", f64::INFINITY),
        ("0x1p128f", f64::INFINITY),
        ("0x0p99999999999", 0.0),
        ("0x1p-99999999999", 0.0),
    ] {
        assert_eq!(float(spelling), value, "{spelling}");
    }
}

#[test]
fn faulty_numbers_say_why() {
    for (spelling, reason) in [
        ("18446744073709551616", "64 bits"),
        ("09", "digit '9' in octal"),
        ("0b12", "digit '2' in binary"),
        ("0x", "no digits"),
        ("1f", "suffix 'f' on integer"),
        ("1lul", "suffix 'lul'"),
        ("1.0.0", "suffix '.0'"),
        ("1e+", "exponent"),
        ("0x1.8", "needs an exponent"),
    ] {
        assert!(number(spelling).unwrap_err().contains(reason), "{spelling}");
    }
}

#[test]
fn strings_and_characters() {
    let units = |spellings: &[&str]| string(spellings).unwrap().units;
    assert_eq!(units(&[r#""\x41\1011\e\"é""#]), [65, 65, 49, 27, 34, 0xC3, 0xA9]);
    assert_eq!(units(&[r#""\x1""#, r#"R"x(2\n)")x""#]), [1, 50, 92, 110, 41, 34]);
    assert_eq!(units(&[r#""é""#, r#"u"\U0001F600""#]), [0xE9, 0xD83D, 0xDE00]);
    assert!(string(&[r#"u"a""#, r#"U"b""#]).is_err() && string(&[r#""\x100""#]).is_err());

    let wide = character(r"L'\u20AC'").unwrap();
    assert_eq!((wide.encoding, wide.units), (Encoding::Wide, vec![0x20AC]));
    assert_eq!(character(r"'a\''").unwrap().units, [97, 39]);
    assert!(character("''").is_err() && character("u'ab'").is_err());
}
