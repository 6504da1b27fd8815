//! String and character literals.

use super::{Encoding, Text};

/// A character literal has at least one unit; more make a multi-character constant.
pub fn character(spelling: &str) -> Result<Text, String> {
    let parts = Parts::of(spelling, '\'')?;
    let mut text = Text { encoding: parts.encoding, units: Vec::new() };
    text.append(&parts)?;
    match (text.encoding, text.units.len()) {
        (_, 0) => Err("empty character constant".into()),
        (Encoding::Plain, _) | (_, 1) => Ok(text),
        _ => Err("this character constant does not fit in its type".into()),
    }
}

/// Adjacent string literals, joined.
pub fn string(spellings: &[&str]) -> Result<Text, String> {
    let literals = spellings.iter().map(|spelling| Parts::of(spelling, '"')).collect::<Result<Vec<_>, _>>()?;
    let mut prefixed = literals.iter().map(|parts| parts.encoding).filter(|&encoding| encoding != Encoding::Plain);
    let encoding = prefixed.next().unwrap_or(Encoding::Plain);
    if prefixed.any(|other| other != encoding) {
        return Err("string literals of different encodings cannot be joined".into());
    }
    let mut text = Text { encoding, units: Vec::with_capacity(literals.iter().map(|parts| parts.body.len()).sum()) };
    literals.iter().try_for_each(|parts| text.append(parts))?;
    Ok(text)
}

/// The value of a raw string, given what stands between its quotes.
pub(crate) fn raw_body(quoted: &str) -> &str {
    let (delimiter, rest) = quoted.split_once('(').unwrap_or_default();
    rest.strip_suffix(delimiter).and_then(|rest| rest.strip_suffix(')')).unwrap_or(rest)
}

struct Parts<'a> {
    encoding: Encoding,
    is_raw: bool,
    body: &'a str,
}

impl<'a> Parts<'a> {
    fn of(spelling: &'a str, quote: char) -> Result<Self, String> {
        let (prefix, rest) = spelling.split_once(quote).unwrap_or_default();
        let (body, suffix) = rest.rsplit_once(quote).unwrap_or_default();
        if !suffix.is_empty() {
            return Err(format!("the suffix '{suffix}' cannot stand here"));
        }
        let encoding = match prefix.trim_end_matches('R') {
            "u8" => Encoding::Utf8,
            "u" => Encoding::Utf16,
            "U" => Encoding::Utf32,
            "L" => Encoding::Wide,
            _ => Encoding::Plain,
        };
        let is_raw = prefix.ends_with('R');
        Ok(Self { encoding, is_raw, body: if is_raw { raw_body(body) } else { body } })
    }
}

/// Takes up to `most` digits off `rest`, and returns their value and their count.
fn take_digits(rest: &mut &str, radix: u32, most: usize) -> (u64, usize) {
    let digits = rest.chars().take(most).map_while(|digit| digit.to_digit(radix));
    let (value, count) = digits.fold((0u64, 0), |(value, count), digit| {
        (value.saturating_mul(radix.into()).saturating_add(digit.into()), count + 1)
    });
    *rest = &rest[count..];
    (value, count)
}

fn take_char(rest: &mut &str) -> Option<char> {
    let first = rest.chars().next()?;
    *rest = &rest[first.len_utf8()..];
    Some(first)
}

impl Text {
    fn append(&mut self, parts: &Parts<'_>) -> Result<(), String> {
        let mut rest = parts.body;
        while let Some(character) = take_char(&mut rest) {
            match character {
                '\\' if !parts.is_raw => self.escape(&mut rest)?,
                _ => self.push_char(character),
            }
        }
        Ok(())
    }

    /// Reads the escape whose backslash was just taken off `rest`.
    fn escape(&mut self, rest: &mut &str) -> Result<(), String> {
        if rest.starts_with(|digit: char| digit.is_digit(8)) {
            return self.push_unit(take_digits(rest, 8, 3).0);
        }
        let character = match take_char(rest).unwrap_or('\\') {
            'x' => {
                return match take_digits(rest, 16, usize::MAX) {
                    (_, 0) => Err("'\\x' needs hexadecimal digits".into()),
                    (value, _) => self.push_unit(value),
                };
            }
            letter @ ('u' | 'U') => {
                let length = if letter == 'u' { 4 } else { 8 };
                let (value, count) = take_digits(rest, 16, length);
                char::from_u32(value as u32).filter(|_| count == length).ok_or("invalid universal character name")?
            }
            'a' => '\x07',
            'b' => '\x08',
            'e' | 'E' => '\x1B',
            'f' => '\x0C',
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            'v' => '\x0B',
            other => other,
        };
        self.push_char(character);
        Ok(())
    }

    fn push_unit(&mut self, value: u64) -> Result<(), String> {
        let bits = match self.encoding {
            Encoding::Plain | Encoding::Utf8 => 8,
            Encoding::Utf16 => 16,
            Encoding::Utf32 | Encoding::Wide => 32,
        };
        if value >> bits != 0 {
            return Err(format!("this escape's value does not fit in {bits} bits"));
        }
        self.units.push(value as u32);
        Ok(())
    }

    fn push_char(&mut self, character: char) {
        match self.encoding {
            Encoding::Plain | Encoding::Utf8 => {
                self.units.extend(character.encode_utf8(&mut [0; 4]).bytes().map(u32::from));
            }
            Encoding::Utf16 => {
                self.units.extend(character.encode_utf16(&mut [0; 2]).iter().map(|&unit| u32::from(unit)))
            }
            Encoding::Utf32 | Encoding::Wide => self.units.push(character.into()),
        }
    }
}
