//! Filling a macro's replacement list with its arguments: `#`, `##` and `__VA_OPT__`.

use std::ops::Range;

use super::Preprocessor;
use super::define::{Action, Macro, Shape, Step};
use super::expand::Arguments;
use crate::lex::{self, Kind, Lexeme};
use crate::source::Origin;
use crate::token::TokenKind;

impl Step {
    /// This step's own lexeme, as part of an expansion.
    #[inline]
    pub(super) fn placed(&self, expansion: u32) -> Lexeme {
        Lexeme { origin: Origin { expansion, ..self.lexeme.origin }, ..self.lexeme }
    }
}

/// One use of a macro, while its replacement is built.
struct Use<'u> {
    name: Lexeme,
    expansion: u32,
    /// The index of the variadic parameter.
    variadic: Option<u32>,
    arguments: &'u mut Arguments,
    /// Each step adds at least one lexeme, if only a placemarker.
    result: Vec<Lexeme>,
}

impl Use<'_> {
    fn ends_in_comma(&self) -> bool {
        self.result.last().is_some_and(|last| last.kind == Kind::COMMA)
    }
}

/// Removes the placemarkers of `lexemes` from `start` on, handing their white space to what follows.
fn drop_placemarkers(lexemes: &mut Vec<Lexeme>, start: usize) {
    let Some(first) = lexemes[start..].iter().position(|lexeme| lexeme.kind == Kind::Placemarker) else { return };
    let (mut kept, mut spaced) = (start + first, false);
    for index in start + first..lexemes.len() {
        let lexeme = lexemes[index];
        spaced |= lexeme.spaced;
        if lexeme.kind != Kind::Placemarker {
            lexemes[kept] = Lexeme { spaced, ..lexeme };
            (kept, spaced) = (kept + 1, false);
        }
    }
    lexemes.truncate(kept);
}

impl Preprocessor<'_> {
    /// The replacement of one use, and the marker that ends it.
    pub(super) fn substitute(
        &mut self,
        definition: Macro,
        name: Lexeme,
        expansion: u32,
        arguments: &mut Arguments,
    ) -> Vec<Lexeme> {
        let variadic = match definition.shape {
            Shape::Function { parameters, variadic: true } => Some(parameters - 1),
            _ => None,
        };
        let mut using = Use { name, expansion, variadic, arguments, result: self.expander.buffer() };
        self.run_steps(definition.steps(), &mut using);
        using.result.push(Lexeme::new(Kind::MacroEnd, name.symbol, name.origin));
        drop_placemarkers(&mut using.result, 0);
        using.result
    }

    fn run_steps(&mut self, steps: Range<usize>, using: &mut Use<'_>) {
        let mut next = steps.start;
        while next < steps.end && !self.stopped {
            let step = self.macros.steps[next];
            let (own, start) = (step.placed(using.expansion), using.result.len());
            next += 1;
            match step.action {
                Action::Copy => using.result.push(own),
                Action::Expand(index) => {
                    let range = self.expanded_argument(using.arguments, index as usize);
                    self.copy_argument(range, using);
                }
                Action::Verbatim(index) if step.pasted && using.variadic == Some(index) && using.ends_in_comma() => {
                    // GNU's `, ## __VA_ARGS__` pastes nothing, and loses its comma with no variadic argument.
                    if using.arguments.variadic_omitted {
                        using.result[start - 1] = Lexeme::marker(Kind::Placemarker, own.origin);
                    }
                    self.copy_argument(using.arguments.written[index as usize].clone(), using);
                    continue;
                }
                Action::Verbatim(index) => self.copy_argument(using.arguments.written[index as usize].clone(), using),
                Action::Stringify(index) => {
                    let written = &using.arguments.lexemes[using.arguments.written[index as usize].clone()];
                    using.result.push(self.stringify(written, own.origin, using.name));
                }
                Action::Optional { length, stringify } => {
                    self.run_optional(next..next + length as usize, stringify.then_some(own.origin), using);
                    next += length as usize;
                }
            }
            if using.result.len() == start {
                using.result.push(Lexeme::marker(Kind::Placemarker, own.origin));
            }
            using.result[start].spaced = own.spaced;
            if step.pasted {
                self.paste(start, using);
            }
        }
    }

    fn copy_argument(&mut self, range: Range<usize>, using: &mut Use<'_>) {
        if self.spend(range.len(), using.name) {
            using.result.extend_from_slice(&using.arguments.lexemes[range]);
        }
    }

    fn run_optional(&mut self, steps: Range<usize>, stringify_at: Option<Origin>, using: &mut Use<'_>) {
        let start = using.result.len();
        if using.variadic.is_some_and(|index| !self.expanded_argument(using.arguments, index as usize).is_empty()) {
            self.run_steps(steps, using);
        }
        if let Some(origin) = stringify_at {
            drop_placemarkers(&mut using.result, start);
            let string = self.stringify(&using.result[start..], origin, using.name);
            using.result.truncate(start);
            using.result.push(string);
        }
    }

    fn stringify(&mut self, lexemes: &[Lexeme], origin: Origin, name: Lexeme) -> Lexeme {
        let mut text = String::from('"');
        for (index, &lexeme) in lexemes.iter().enumerate() {
            if !self.spend(self.text(lexeme).len(), name) {
                break;
            }
            if lexeme.spaced && index > 0 {
                text.push(' ');
            }
            let is_literal = lexeme.kind == Kind::STRING || lexeme.is(TokenKind::Char);
            for character in self.text(lexeme).chars() {
                match character {
                    '"' => text.push_str("\\\""),
                    '\\' if is_literal => text.push_str("\\\\"),
                    '\n' => text.push_str("\\n"),
                    _ => text.push(character),
                }
            }
        }
        // A final stray backslash would escape the closing quote.
        if text.bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 1 {
            text.pop();
        }
        text.push('"');
        Lexeme::new(Kind::STRING, self.sources.intern(&text), origin)
    }

    /// Joins the lexeme at index `right_index` of the result to the one before it.
    fn paste(&mut self, right_index: usize, using: &mut Use<'_>) {
        let (left, right) = (using.result[right_index - 1], using.result[right_index]);
        let joined = match (left.kind, right.kind) {
            (_, Kind::Placemarker) => left,
            (Kind::Placemarker, _) => right,
            _ => {
                let text = [self.text(left), self.text(right)].concat();
                let Some((kind, symbol)) = lex::single(&text, self.input.language, self.sources) else {
                    let (left_text, right_text) = (self.text(left), self.text(right));
                    let message = format!("pasting '{left_text}' and '{right_text}' does not give one token");
                    return self.error(using.name.origin, message);
                };
                self.spend(text.len(), using.name);
                Lexeme::new(kind, symbol, left.origin)
            }
        };
        using.result[right_index - 1] = Lexeme { spaced: left.spaced, ..joined };
        using.result.remove(right_index);
    }
}
