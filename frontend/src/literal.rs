//! The values of literal tokens. An `Err` is a message for the token's span.

mod number;
mod text;

pub use number::number;
pub(crate) use text::raw_body;
pub use text::{character, string};

/// Splits a literal of any kind before its user-defined suffix, if it has one.
pub fn user_suffix(spelling: &str) -> Option<(&str, &str)> {
    let tail = spelling.rfind(['"', '\'']).map_or(0, |quote| quote + 1);
    spelling[tail..].find('_').map(|start| spelling.split_at(tail + start))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloatSuffix {
    None,
    F16,
    BF16,
    F,
    L,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    /// `longs` counts the `l`s of the suffix.
    Int { value: u64, decimal: bool, unsigned: bool, longs: u8 },
    /// With suffix `f`, `value` was rounded once, straight to single precision.
    Float { value: f64, suffix: FloatSuffix },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Plain,
    Utf8,
    Utf16,
    Utf32,
    Wide,
}

/// The code units of a string or character literal, with no terminator.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    pub encoding: Encoding,
    pub units: Vec<u32>,
}
