//! Finds the names that one declaration of the library declares, without parsing it.
//!
//! This relies on the library's style: one declarator to a declaration, and parentheses around any `<` or `>` that
//! compares inside template arguments.

use rcuda_frontend::token::{Keyword as K, TokenKind as T};

use super::split::{Word, group_length};

pub fn declared(words: &[Word<'_>]) -> Option<Vec<String>> {
    let head = outline(words);
    let kinds: Vec<_> = head.iter().map(|&at| words[at].kind).collect();
    let text = |i: usize| Some(words[*head.get(i)?].text.to_owned());
    if let Some(i) = kinds.iter().position(|&kind| kind == T::Keyword(K::Operator)) {
        return Some(vec![operator_name(&words[head[i] + 1..])]);
    }
    let name = match kinds[..] {
        [T::Keyword(K::Using), T::Ident, T::Eq, ..] => text(1),
        [T::Keyword(K::Enum), .., T::LBrace, T::Semi] => return Some(enumeration_names(words, &head)),
        [T::Keyword(K::Struct | K::Class | K::Union), T::Ident, T::LBrace | T::Colon | T::Semi, ..] => text(1),
        [T::Keyword(K::Typedef), .., T::Ident | T::Keyword(K::WChar), T::Semi] => text(kinds.len() - 2),
        _ => {
            let end =
                kinds.iter().position(|kind| matches!(kind, T::LParen | T::LBracket | T::LBrace | T::Eq | T::Semi))?;
            text(end.checked_sub(1).filter(|&i| kinds[i] == T::Ident)?)
        }
    };
    name.map(|name| vec![name])
}

/// The places of the words outside all brackets, less template heads, template arguments, attributes and `decltype`.
/// A bracketed group appears as its opening bracket.
fn outline(words: &[Word<'_>]) -> Vec<usize> {
    let (mut places, mut at, mut angles) = (Vec::new(), 0, 0);
    while let Some(word) = words.get(at) {
        match word.kind {
            T::Keyword(K::Attribute | K::Alignas | K::Decltype | K::Typeof) => at += 1,
            T::Keyword(K::Template) => {}
            T::Less => angles += 1,
            T::Greater | T::ShrHalf if angles > 0 => angles -= 1,
            _ if angles == 0 => places.push(at),
            _ => {}
        }
        at += group_length(&words[at..]);
    }
    places
}

/// `words` follows the keyword.
fn operator_name(words: &[Word<'_>]) -> String {
    let symbols = words.iter().take_while(|word| word.kind != T::LParen);
    std::iter::once("operator").chain(symbols.map(|word| word.text)).collect()
}

/// The enumeration's name, and its enumerators unless it is scoped.
fn enumeration_names(words: &[Word<'_>], head: &[usize]) -> Vec<String> {
    let is_scoped = matches!(words[1].kind, T::Keyword(K::Class | K::Struct));
    let own = Some(&words[head[1 + usize::from(is_scoped)]]).filter(|word| word.kind == T::Ident);
    let body = if is_scoped { &[] } else { &words[head[head.len() - 2]..] };
    let enumerators = body.windows(2).filter_map(|pair| match (pair[0].kind, pair[1].kind) {
        (T::LBrace | T::Comma, T::Ident) => Some(&pair[1]),
        _ => None,
    });
    own.into_iter().chain(enumerators).map(|word| word.text.to_owned()).collect()
}
