//! The symbol of a scanned token. Spellings are UTF-8, so a literal's other bytes become octal escapes.

use std::fmt::Write;

use super::scan::{Spelling, extended_char};
use crate::source::Sources;
use crate::token::Symbol;

#[inline]
pub(super) fn intern(spelling: Spelling, bytes: &[u8], sources: &mut Sources) -> Symbol {
    match spelling {
        Spelling::Known(symbol) => symbol,
        Spelling::Verbatim => sources.intern_bytes(bytes),
        Spelling::Extended => sources.intern(&identifier(bytes)),
        Spelling::Bytes | Spelling::RawString if str::from_utf8(bytes).is_ok() => sources.intern_bytes(bytes),
        Spelling::Bytes => sources.intern(&escaped(bytes)),
        Spelling::RawString => sources.intern(&cooked(bytes)),
    }
}

/// An identifier with its universal character names replaced by the characters.
fn identifier(mut bytes: &[u8]) -> String {
    let mut name = String::new();
    while let Some(&first) = bytes.first() {
        let (character, length) = extended_char(bytes).unwrap_or((char::from(first), 1));
        name.push(character);
        bytes = &bytes[length..];
    }
    name
}

fn escaped(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            // A backslash before such a byte escapes nothing, and must not escape ours.
            if text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
                text.pop();
            }
            _ = write!(text, "\\{byte:o}");
        }
    }
    text
}

/// An ordinary literal with the value of a raw one, in which escapes would mean nothing.
fn cooked(raw: &[u8]) -> String {
    let quote = raw.iter().position(|&byte| byte == b'"').unwrap_or(1);
    let open = raw.iter().position(|&byte| byte == b'(').unwrap_or(quote);
    let mut bytes = [&raw[..quote - 1], b"\""].concat();
    for &byte in &raw[open + 1..raw.len() - (open - quote) - 1] {
        match byte {
            b'\n' => bytes.extend(b"\\n"),
            b'"' | b'\\' => bytes.extend([b'\\', byte]),
            _ => bytes.push(byte),
        }
    }
    bytes.push(b'"');
    escaped(&bytes)
}
