//! The values of literal tokens. An `Err` is a message for the token's span.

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

pub fn number(_spelling: &str) -> Result<Number, String> {
    todo!()
}

/// A character literal has at least one unit; more make a multi-character constant.
pub fn character(_spelling: &str) -> Result<Text, String> {
    todo!()
}

/// Adjacent string literals, joined.
pub fn string(_spellings: &[&str]) -> Result<Text, String> {
    todo!()
}
