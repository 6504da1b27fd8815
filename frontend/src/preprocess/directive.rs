//! Reading a directive's line and acting on it; conditional groups; `#line`, `#error` and `#warning`.

use super::Preprocessor;
use super::define::Shape;
use super::include::Guard;
use super::special::{Query, Special};
use crate::diagnostic::Warning;
use crate::lex::{Kind, Lexeme};
use crate::literal;
use crate::source::Origin;
use crate::suggest::nearest;
use crate::token::{Symbol, TokenKind};

/// How other languages spell `#elif`. In a group that is skipped they are no error, and their lines are skipped too.
const FOREIGN_ELIFS: [&str; 2] = ["elseif", "elsif"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Test {
    Expression,
    Defined,
    Undefined,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Directive {
    If(Test),
    Elif(Test),
    Else,
    Endif,
    Define,
    Undef,
    Include,
    IncludeNext,
    Line,
    /// GCC's `# 12 "file"`.
    LineMarker,
    Error,
    Warning,
    Pragma,
    Ignored,
    Unknown,
}

/// An `#if` whose `#endif` has not come.
pub(super) struct Conditional {
    pub opened_at: Origin,
    /// One of its groups was kept.
    taken: bool,
    has_else: bool,
}

impl Preprocessor<'_> {
    fn classify(&self, name: Lexeme) -> Directive {
        match self.text(name) {
            "define" => Directive::Define,
            "if" => Directive::If(Test::Expression),
            "ifdef" => Directive::If(Test::Defined),
            "ifndef" => Directive::If(Test::Undefined),
            "elif" => Directive::Elif(Test::Expression),
            "elifdef" => Directive::Elif(Test::Defined),
            "elifndef" => Directive::Elif(Test::Undefined),
            "else" => Directive::Else,
            "endif" => Directive::Endif,
            "undef" => Directive::Undef,
            "include" => Directive::Include,
            "include_next" => Directive::IncludeNext,
            "line" => Directive::Line,
            "error" => Directive::Error,
            "warning" => Directive::Warning,
            "pragma" => Directive::Pragma,
            "ident" | "sccs" => Directive::Ignored,
            _ if name.kind == Kind::NUMBER => Directive::LineMarker,
            _ => Directive::Unknown,
        }
    }

    fn unknown_directive(&self, name: Lexeme) -> String {
        let name = self.text(name);
        let known = ["define", "elif", "else", "endif", "error", "ifdef", "ifndef", "include", "pragma", "undef"];
        let meant = if FOREIGN_ELIFS.contains(&name) { Some("elif") } else { nearest(name, known) };
        let advice = meant.map(|meant| format!("; did you mean '#{meant}'?"));
        format!("unknown directive '#{name}'{}", advice.unwrap_or_default())
    }

    /// Runs the directive whose `#` was just read.
    pub(super) fn directive(&mut self) {
        let Some(name) = self.includes.top().lexer.next_on_line(self.sources) else { return };
        let directive = self.classify(name);
        let is_first = self.includes.top().guard.note_content();
        if let Directive::Error | Directive::Warning = directive {
            return self.user_message(directive, name);
        }
        let line = self.read_line(matches!(directive, Directive::Include | Directive::IncludeNext));
        match directive {
            Directive::Define => self.define(name, &line),
            Directive::Undef => self.undefine(name, &line),
            Directive::If(test) => self.open_conditional(test, name, &line, is_first),
            Directive::Elif(_) | Directive::Else | Directive::Endif => {
                if !self.continue_conditional(directive, name, &line) {
                    self.skip_groups();
                }
            }
            Directive::Include | Directive::IncludeNext => self.include(name, &line, directive != Directive::Include),
            Directive::Line => {
                let operands = self.expanded(&line);
                self.renumber(*operands.first().unwrap_or(&name), operands.get(1));
            }
            Directive::LineMarker => self.renumber(name, line.first()),
            Directive::Pragma => self.pragma(name.origin, &line),
            Directive::Unknown => self.error(name.origin, self.unknown_directive(name)),
            Directive::Error | Directive::Warning | Directive::Ignored => {}
        }
        self.expander.recycle(line);
    }

    /// The rest of the directive's line.
    fn read_line(&mut self, mut at_header: bool) -> Vec<Lexeme> {
        let mut line = self.expander.buffer();
        let lexer = &mut self.includes.top().lexer;
        loop {
            let header = if at_header { lexer.header_name(self.sources) } else { None };
            let Some(lexeme) = header.or_else(|| lexer.next_on_line(self.sources)) else { return line };
            at_header = lexeme.kind == Kind::LPAREN
                && line.last().and_then(|last| self.macros.get(last.symbol)).is_some_and(|last| {
                    matches!(last.shape, Shape::Special(Special::Has(Query::Include | Query::IncludeNext)))
                });
            line.push(lexeme);
        }
    }

    fn user_message(&mut self, directive: Directive, name: Lexeme) {
        let text = String::from_utf8_lossy(self.includes.top().lexer.skip_line()).into_owned();
        let message = if text.is_empty() { format!("#{}", self.text(name)) } else { text };
        match directive {
            Directive::Error => self.error(name.origin, message),
            _ => self.warn(Warning::Cpp, name.origin, message),
        }
    }

    fn renumber(&mut self, number: Lexeme, file: Option<&Lexeme>) {
        let Ok(line) = self.text(number).parse::<u32>() else {
            return self.error(number.origin, "expected a line number");
        };
        let name = match file.map(|&file| (file, self.string_value(file))) {
            Some((file, None)) => return self.error(file.origin, "expected a file name in quotes"),
            Some((_, Some(name))) => Some(self.sources.intern(&name)),
            None => None,
        };
        self.sources.renumber(self.includes.top().lexer.next_line_offset(), name, line);
    }

    /// The value of a narrow string literal.
    pub(super) fn string_value(&self, lexeme: Lexeme) -> Option<String> {
        let text = (lexeme.kind == Kind::STRING).then(|| literal::string(&[self.text(lexeme)]))?.ok()?;
        Some(String::from_utf8_lossy_owned(text.units.iter().map(|&unit| unit as u8).collect()))
    }

    fn test(&mut self, test: Test, name: Lexeme, line: &[Lexeme]) -> bool {
        match test {
            Test::Expression => self.condition(name, line),
            _ => self
                .macro_name(name, line)
                .is_some_and(|operand| self.macros.is_defined(operand.symbol) == (test == Test::Defined)),
        }
    }

    /// The macro that a conditional tests in the manner of an include guard.
    fn guard_macro(&self, test: Test, line: &[Lexeme]) -> Option<Symbol> {
        let operand = match (test, line) {
            (Test::Undefined, operand) => operand,
            (Test::Expression, [not, defined, operand @ ..])
                if not.is(TokenKind::Bang) && self.text(*defined) == "defined" =>
            {
                operand
            }
            _ => return None,
        };
        match operand {
            [name] => Some(name.symbol),
            [open, name, _] if open.kind == Kind::LPAREN => Some(name.symbol),
            _ => None,
        }
    }

    fn open_conditional(&mut self, test: Test, name: Lexeme, line: &[Lexeme], is_first_in_file: bool) {
        if let Some(guard) = is_first_in_file.then(|| self.guard_macro(test, line)).flatten() {
            self.includes.top().guard = Guard::Open(guard);
        }
        let taken = self.test(test, name, line);
        self.conditionals.push(Conditional { opened_at: name.origin, taken, has_else: false });
        if !taken {
            self.skip_groups();
        }
    }

    /// Runs an `#elif`, `#else` or `#endif`. Returns whether the lines after it are kept.
    fn continue_conditional(&mut self, directive: Directive, name: Lexeme, line: &[Lexeme]) -> bool {
        let file = self.includes.top();
        let is_own = self.conditionals.len() > file.outer_conditionals;
        let Some(mut conditional) = self.conditionals.pop_if(|_| is_own) else {
            self.error(name.origin, format!("'#{}' without '#if'", self.text(name)));
            return true;
        };
        if self.conditionals.len() == file.outer_conditionals {
            file.guard.end_outermost_group(directive == Directive::Endif);
        }
        let kept = match directive {
            Directive::Endif => return true,
            _ if conditional.has_else => {
                self.error(name.origin, format!("'#{}' after '#else'", self.text(name)));
                false
            }
            Directive::Elif(test) => !conditional.taken && self.test(test, name, line),
            _ => !conditional.taken,
        };
        conditional.taken |= kept;
        conditional.has_else |= directive == Directive::Else;
        self.conditionals.push(conditional);
        kept
    }

    /// Skips to the group of the innermost conditional that is kept, or past its `#endif`.
    fn skip_groups(&mut self) {
        let mut depth = 0usize;
        while self.includes.top().lexer.skip_to_directive() {
            let Some(name) = self.includes.top().lexer.next_on_line(self.sources) else { continue };
            match self.classify(name) {
                Directive::If(_) => depth += 1,
                Directive::Endif if depth > 0 => depth -= 1,
                directive @ (Directive::Elif(_) | Directive::Else | Directive::Endif) if depth == 0 => {
                    let line = self.read_line(false);
                    let kept = self.continue_conditional(directive, name, &line);
                    self.expander.recycle(line);
                    if kept {
                        return;
                    }
                }
                Directive::Unknown if depth == 0 && FOREIGN_ELIFS.contains(&self.text(name)) => {
                    self.warn(Warning::UnknownDirectives, name.origin, self.unknown_directive(name));
                }
                _ => {}
            }
        }
    }
}
