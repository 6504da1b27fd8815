//! What a misspelt word or a pasted character may have meant.

use std::cmp::Reverse;

/// The one of `known` that is fewest slips from `word`, if that is at most one for every four letters.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let most = word.len() / 4;
    let shared_start = |other: &str| word.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
    let comparable = known.into_iter().filter(|other| other.len().abs_diff(word.len()) <= most);
    let distances = comparable.map(|other| (strsim::osa_distance(&word.to_lowercase(), &other.to_lowercase()), other));
    let near = distances.filter(|&(distance, _)| distance <= most);
    near.min_by_key(|&(distance, other)| (distance, Reverse(shared_start(other)))).map(|(_, other)| other)
}

/// The character of source code that a word processor or an input method may have written as `character`.
pub(crate) fn ascii_lookalike(character: char) -> Option<char> {
    Some(match character {
        '\u{201C}'..='\u{201F}' | '\u{2033}' => '"',
        '\u{2018}'..='\u{201B}' | '\u{2032}' => '\'',
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '\u{D7}' | '\u{2217}' => '*',
        '\u{37E}' => ';',
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}' => ' ',
        // The full-width forms are in ASCII's order.
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(u32::from(character) - 0xFF01 + u32::from('!'))?,
        _ => return None,
    })
}
