//! Cuts a preprocessed file of the library into its namespace-scope declarations, by brackets alone.

use rcuda_frontend::token::{Keyword, TokenKind as T};

use super::name;

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub kind: T,
    pub text: &'a str,
    pub file: &'a str,
    pub line: u32,
}

pub struct Declaration {
    pub names: Vec<String>,
    pub module: String,
    pub namespace: String,
    pub file: String,
    pub line: u32,
    pub text: String,
}

pub fn declarations(words: &[Word<'_>], module: &str) -> Result<Vec<Declaration>, String> {
    let mut found = Vec::new();
    Scope { module, namespace: &[] }.read(words, &mut found)?;
    Ok(found)
}

/// The number of words in the bracketed group that `words` starts with, or 1 if it starts with no bracket.
pub fn group_length(words: &[Word<'_>]) -> usize {
    let mut depth = 0;
    let end = words.iter().position(|word| {
        match word.kind {
            T::LParen | T::LBracket | T::LBrace => depth += 1,
            T::RParen | T::RBracket | T::RBrace => depth -= 1,
            _ => {}
        }
        depth <= 0
    });
    end.map_or(words.len(), |end| end + 1)
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    module: &'a str,
    namespace: &'a [&'a str],
}

impl Scope<'_> {
    fn read(self, mut words: &[Word<'_>], found: &mut Vec<Declaration>) -> Result<(), String> {
        while let Some(first) = words.first() {
            let (item, rest) = words.split_at(item_length(words));
            let brace = item.iter().position(|word| word.kind == T::LBrace);
            let block = brace.map(|brace| (&item[..brace], &item[brace + 1..item.len() - 1]));
            match (first.text, block) {
                (";", _) => {}
                ("module", Some(([_, name], inner))) => Scope { module: name.text, ..self }.read(inner, found)?,
                ("extern", Some(([_, Word { kind: T::String, .. }], inner))) => self.read(inner, found)?,
                ("namespace", Some((head, inner))) => self.read_namespace(head, inner, found)?,
                _ => {
                    let unnamed = || format!("{}:{}: cannot tell what this declares", first.file, first.line);
                    found.push(self.declare(first, name::declared(item).ok_or_else(unnamed)?, spell(item)));
                }
            }
            words = rest;
        }
        Ok(())
    }

    /// Declares each level of the namespace in every module that has something in it.
    fn read_namespace(self, head: &[Word<'_>], inner: &[Word<'_>], found: &mut Vec<Declaration>) -> Result<(), String> {
        let mut path = self.namespace.to_vec();
        path.extend(head.iter().filter(|word| word.kind == T::Ident).map(|word| word.text));
        let mut members = Vec::new();
        Scope { namespace: &path, ..self }.read(inner, &mut members)?;
        for module in members.iter().map(|member| member.module.as_str()) {
            for (depth, &name) in path.iter().enumerate().skip(self.namespace.len()) {
                let outer = Scope { module, namespace: &path[..depth] };
                let level = outer.declare(&head[0], vec![name.to_owned()], format!("namespace {name} {{}}"));
                let is_same = |other: &Declaration| {
                    (&other.text, &other.module, &other.namespace) == (&level.text, &level.module, &level.namespace)
                };
                if !found.iter().any(is_same) {
                    found.push(level);
                }
            }
        }
        found.append(&mut members);
        Ok(())
    }

    fn declare(self, first: &Word<'_>, names: Vec<String>, text: String) -> Declaration {
        let (module, namespace) = (self.module.to_owned(), self.namespace.join("::"));
        let file = first.file.to_owned();
        Declaration { names, module, namespace, file, line: first.line, text }
    }
}

/// An item ends at a semicolon, or at the braces of a body. Other braces are followed by more of the declaration.
fn item_length(words: &[Word<'_>]) -> usize {
    let is_typedef = words[0].kind == T::Keyword(Keyword::Typedef);
    let mut at = 0;
    while at < words.len() {
        let kind = words[at].kind;
        at += group_length(&words[at..]);
        let goes_on = is_typedef || words.get(at).is_some_and(|next| matches!(next.kind, T::Semi | T::Dot | T::Comma));
        if kind == T::Semi || (kind == T::LBrace && !goes_on) {
            break;
        }
    }
    at
}

/// The words as text, each on the line that it came from, counted from the first.
fn spell(words: &[Word<'_>]) -> String {
    let (mut text, mut line, mut at) = (String::new(), words[0].line, 0);
    while let Some(word) = words.get(at) {
        while line < word.line && word.file == words[0].file {
            text.push('\n');
            line += 1;
        }
        if word.kind == T::PragmaUnroll {
            let length = group_length(&words[at + 1..]);
            let count: Vec<_> = words[at + 2..at + length].iter().map(|word| word.text).collect();
            text += &format!("{}#pragma unroll {}\n", if text.ends_with('\n') { "" } else { "\n" }, count.join(" "));
            line += 1;
            at += 1 + length;
            continue;
        }
        if at > 0 && needs_space(&words[at - 1], word) && !text.ends_with('\n') {
            text.push(' ');
        }
        text += word.text;
        at += 1;
    }
    text
}

fn needs_space(before: &Word<'_>, after: &Word<'_>) -> bool {
    before.kind != T::ShrHalf
        && !matches!(before.kind, T::LParen | T::LBracket)
        && !matches!(after.kind, T::LParen | T::RParen | T::RBracket | T::Comma | T::Semi)
}
