//! Where a token ends. These functions read bytes and keep no state.

use memchr::memmem;

use super::Kind;
use super::vocabulary::match_punctuator;
use crate::language::Language;
use crate::token::{Symbol, TokenKind};

const MAX_RAW_DELIMITER: usize = 16;

/// How a scanned token gets its symbol.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    Known(Symbol),
    /// Its bytes, which are UTF-8.
    Verbatim,
    /// An identifier that may hold universal character names.
    Extended,
    /// A literal or a stray character, whose bytes may not be UTF-8.
    Bytes,
    RawString,
}

#[derive(Clone, Copy)]
pub(crate) struct Scanned {
    pub kind: Kind,
    pub length: usize,
    pub(super) spelling: Spelling,
}

static IS_WORD_BYTE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
        byte += 1;
    }
    table
};

#[inline]
fn is_word_byte(byte: u8) -> bool {
    IS_WORD_BYTE[usize::from(byte)]
}

#[inline]
fn word_length(bytes: &[u8]) -> usize {
    bytes.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(bytes.len())
}

/// The token that `bytes` starts with. They start with neither white space nor a comment, and are not empty.
#[inline(always)]
pub(crate) fn scan(bytes: &[u8], language: Language) -> Scanned {
    match bytes {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => number(bytes, language),
        [first, ..] if is_word_byte(*first) => word(bytes, language),
        [b'"' | b'\'', ..] => quoted(bytes, 0, language),
        _ => punctuator(bytes, language).unwrap_or_else(|| unusual(bytes)),
    }
}

#[inline]
fn punctuator(bytes: &[u8], language: Language) -> Option<Scanned> {
    let mut window = bytes.first_chunk().copied().unwrap_or_else(|| {
        let mut window = [0; 4];
        window[..bytes.len()].copy_from_slice(bytes);
        window
    });
    // `vector<::name>` opens template arguments, not a subscript.
    if matches!(window, [b'<', b':', b':', next] if next != b':' && next != b'>') && language.is_cxx() {
        window[1] = 0;
    }
    let (kind, symbol, length) = match_punctuator(window)?;
    Some(Scanned { kind, length, spelling: Spelling::Known(symbol) })
}

#[inline]
fn word(bytes: &[u8], language: Language) -> Scanned {
    let length = word_length(bytes);
    let identifier = Scanned { kind: Kind::IDENT, length, spelling: Spelling::Verbatim };
    match bytes.get(length) {
        Some(&quote @ (b'"' | b'\'')) => match &bytes[..length] {
            b"L" | b"u" | b"U" | b"u8" => quoted(bytes, length, language),
            b"R" | b"LR" | b"uR" | b"UR" | b"u8R" if quote == b'"' => raw_string(bytes, length).unwrap_or(identifier),
            _ => identifier,
        },
        Some(b'\\' | 0x80..) => extended_word(bytes, length),
        _ => identifier,
    }
}

/// The character that `bytes` spells in UTF-8 or as a universal character name, and its length.
pub(super) fn extended_char(bytes: &[u8]) -> Option<(char, usize)> {
    let length = match bytes {
        [b'\\', b'u', ..] => 6,
        [b'\\', b'U', ..] => 10,
        [0x80..=0xFF, ..] => {
            let character = bytes[..bytes.len().min(4)].utf8_chunks().next()?.valid().chars().next()?;
            return Some((character, character.len_utf8()));
        }
        _ => return None,
    };
    let code =
        bytes.get(2..length)?.iter().try_fold(0, |code, &digit| Some(code << 4 | char::from(digit).to_digit(16)?));
    char::from_u32(code?).filter(|character| !character.is_ascii()).map(|character| (character, length))
}

#[cold]
fn extended_word(bytes: &[u8], mut length: usize) -> Scanned {
    while let Some((_, more)) = extended_char(&bytes[length..]).filter(|next| unicode_ident::is_xid_continue(next.0)) {
        length += more;
        length += word_length(&bytes[length..]);
    }
    Scanned { kind: Kind::IDENT, length, spelling: Spelling::Extended }
}

#[cold]
fn unusual(bytes: &[u8]) -> Scanned {
    match extended_char(bytes) {
        Some((character, length)) if unicode_ident::is_xid_start(character) => {
            extended_word(bytes, length + word_length(&bytes[length..]))
        }
        other => Scanned { kind: Kind::Stray, length: other.map_or(1, |other| other.1), spelling: Spelling::Bytes },
    }
}

fn number(bytes: &[u8], language: Language) -> Scanned {
    let mut length = 1;
    loop {
        length += word_length(&bytes[length..]);
        match &bytes[length..] {
            [b'.', ..] => {}
            [b'+' | b'-', ..] if matches!(bytes[length - 1], b'e' | b'E' | b'p' | b'P') => {}
            [b'\'', next, ..] if is_word_byte(*next) && (language.is_cxx() || language.year >= 2023) => {}
            _ => return Scanned { kind: Kind::NUMBER, length, spelling: Spelling::Verbatim },
        }
        length += 1;
    }
}

/// A string or character literal whose opening quote is at `open`. One that never closes takes the rest of its line.
fn quoted(bytes: &[u8], open: usize, language: Language) -> Scanned {
    let quote = bytes[open];
    let mut at = open + 1;
    loop {
        match &bytes[at..] {
            [] | [b'\n', ..] => return Scanned { kind: Kind::Unterminated, length: at, spelling: Spelling::Bytes },
            [b'\\', next, ..] if *next != b'\n' => at += 2,
            [byte, rest @ ..] if *byte == quote => {
                let kind = Kind::Token(if quote == b'"' { TokenKind::String } else { TokenKind::Char });
                return Scanned { kind, length: at + 1 + suffix_length(rest, language), spelling: Spelling::Bytes };
            }
            _ => at += 1,
        }
    }
}

/// The length of a user-defined suffix. Other names are left alone, since `"%"PRIu64` and `"at "__FILE__` are common.
fn suffix_length(rest: &[u8], language: Language) -> usize {
    if language.is_cxx() && matches!(rest, [b'_', b'a'..=b'z', ..]) { word_length(rest) } else { 0 }
}

fn raw_string(bytes: &[u8], open: usize) -> Option<Scanned> {
    let rest = &bytes[open + 1..];
    let size = rest.iter().take(MAX_RAW_DELIMITER + 1).position(|&byte| byte == b'(')?;
    let delimiter = &rest[..size];
    if !delimiter.iter().all(|&byte| byte.is_ascii_graphic() && !matches!(byte, b')' | b'\\')) {
        return None;
    }
    let closing = [b")", delimiter, b"\""].concat();
    Some(match memmem::find(&rest[size..], &closing) {
        Some(found) => {
            let length = open + 1 + size + found + closing.len();
            Scanned { kind: Kind::STRING, length, spelling: Spelling::RawString }
        }
        None => Scanned { kind: Kind::Unterminated, length: bytes.len(), spelling: Spelling::Bytes },
    })
}
