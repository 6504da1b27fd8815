//! What a misspelt word may have meant.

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
