//! Phrases that several messages share.

/// Such as "1 argument" or "1 to 3 arguments".
pub fn argument_count(least: usize, most: usize) -> String {
    match (least, most) {
        (1, 1) => "1 argument".to_owned(),
        _ if least == most => format!("{least} arguments"),
        _ => format!("{least} to {most} arguments"),
    }
}

/// Such as "1, 2 or 4".
pub fn one_of(choices: impl Iterator<Item = String>) -> String {
    let mut choices: Vec<_> = choices.collect();
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() { last } else { format!("{} or {last}", choices.join(", ")) }
}
