//! Finding macro uses, collecting their arguments and rescanning their replacements.
//!
//! Replacements wait on one stack, last lexeme first, each above a marker that ends its macro's expansion. The file
//! is read only when that stack is empty. A list that is expanded on its own stands above an [`Kind::End`].

use std::mem;
use std::ops::Range;

use super::define::{Macro, Shape};
use super::{Preprocessor, limits};
use crate::diagnostic::Diagnostic;
use crate::lex::{Kind, Lexeme};
use crate::source::Origin;
use crate::stack::deeper;

/// What recording one expansion counts against the limits, beside the lexemes it copies.
const STEPS_PER_USE: usize = 8;

#[derive(Default)]
pub(super) struct Expander {
    pending: Vec<Lexeme>,
    /// A macro that followed white space has expanded, perhaps to nothing.
    space_owed: bool,
    /// How many lists are being expanded on their own.
    pub depth: usize,
    /// An `#if` is being expanded.
    pub in_condition: bool,
    steps: usize,
    /// The value of `steps` when the outermost use began.
    steps_before_use: usize,
    spare_arguments: Vec<Arguments>,
    spare_buffers: Vec<Vec<Lexeme>>,
}

impl Expander {
    /// An empty buffer that may have room already.
    pub fn buffer(&mut self) -> Vec<Lexeme> {
        self.spare_buffers.pop().unwrap_or_default()
    }

    pub fn recycle(&mut self, mut buffer: Vec<Lexeme>) {
        buffer.clear();
        self.spare_buffers.push(buffer);
    }

    /// Makes `lexemes` the next to be read.
    pub fn unread(&mut self, lexemes: impl DoubleEndedIterator<Item = Lexeme>) {
        self.pending.extend(lexemes.rev());
    }

    pub fn pop(&mut self) -> Option<Lexeme> {
        self.pending.pop()
    }
}

/// The arguments of one macro use, as ranges of one buffer.
#[derive(Default)]
pub(super) struct Arguments {
    pub lexemes: Vec<Lexeme>,
    pub written: Vec<Range<usize>>,
    expanded: Vec<Option<Range<usize>>>,
    /// The use has no variadic argument, not even an empty one.
    pub variadic_omitted: bool,
}

impl Preprocessor<'_> {
    #[inline(always)]
    pub(super) fn next_expanded(&mut self) -> Lexeme {
        loop {
            let mut lexeme = self.next_unexpanded();
            if lexeme.kind != Kind::IDENT || lexeme.painted {
                return lexeme;
            }
            let binding = self.macros.binding(lexeme.symbol);
            lexeme.painted = binding.active;
            if binding.definition == 0 || binding.active || !self.expand(lexeme) {
                return lexeme;
            }
        }
    }

    #[inline(always)]
    pub(super) fn next_unexpanded(&mut self) -> Lexeme {
        self.end_finished_macros();
        let mut lexeme = match self.expander.pending.pop() {
            Some(lexeme) => lexeme,
            None => self.next_from_file(),
        };
        if mem::take(&mut self.expander.space_owed) {
            lexeme.spaced = true;
        }
        lexeme
    }

    #[inline(always)]
    fn end_finished_macros(&mut self) {
        while let Some(&Lexeme { kind: Kind::MacroEnd, symbol, spaced, .. }) = self.expander.pending.last() {
            self.expander.pending.pop();
            self.expander.space_owed |= spaced;
            self.macros.binding_mut(symbol).active = false;
        }
    }

    /// Reads the next lexeme if it is `(`. The search stops at a directive and at the end of a file.
    pub(super) fn take_open_paren(&mut self) -> bool {
        self.end_finished_macros();
        let is_next = match self.expander.pending.last() {
            Some(next) => next.kind == Kind::LPAREN,
            None => self.includes.peek() == Some(b'('),
        };
        is_next && self.next_unexpanded().kind == Kind::LPAREN
    }

    /// Replaces the use of a macro that starts at `name`. Returns false if it is no use.
    #[inline(never)]
    fn expand(&mut self, name: Lexeme) -> bool {
        let Some(definition) = self.macros.get(name.symbol).filter(|_| !self.stopped) else { return false };
        if self.expander.pending.is_empty() {
            self.expander.steps_before_use = self.expander.steps;
        }
        match definition.shape {
            Shape::Special(special) => return self.expand_special(special, name),
            Shape::Object => self.replace(definition, name, &mut Arguments::default()),
            Shape::Function { parameters, variadic } => {
                if !self.take_open_paren() {
                    return false;
                }
                let mut arguments = self.expander.spare_arguments.pop().unwrap_or_default();
                let last = variadic.then(|| parameters as usize - 1);
                if self.collect(name, last, &mut arguments) && self.check_count(definition, name, &mut arguments) {
                    self.replace(definition, name, &mut arguments);
                }
                self.expander.spare_arguments.push(arguments);
            }
        }
        true
    }

    /// Reads arguments up to the closing parenthesis. Commas do not part the argument of index `last`.
    pub(super) fn collect(&mut self, name: Lexeme, last: Option<usize>, arguments: &mut Arguments) -> bool {
        arguments.lexemes.clear();
        arguments.written.clear();
        arguments.expanded.clear();
        let (mut depth, mut start) = (0usize, 0);
        loop {
            let mut lexeme = self.next_unexpanded();
            match lexeme.kind {
                Kind::IDENT => lexeme.painted |= self.macros.binding(lexeme.symbol).active,
                Kind::LPAREN => depth += 1,
                Kind::RPAREN if depth > 0 => depth -= 1,
                Kind::RPAREN => break,
                Kind::COMMA if depth == 0 && Some(arguments.written.len()) != last => {
                    arguments.written.push(start..arguments.lexemes.len());
                    start = arguments.lexemes.len();
                    continue;
                }
                Kind::Pragma => continue,
                Kind::End => {
                    self.expander.pending.push(lexeme);
                    self.error(
                        name.origin,
                        format!("the arguments of macro '{}' have no closing ')'", self.text(name)),
                    );
                    return false;
                }
                _ => {}
            }
            arguments.lexemes.push(lexeme);
        }
        arguments.written.push(start..arguments.lexemes.len());
        self.spend(arguments.lexemes.len() + arguments.written.len(), name)
    }

    /// Checks that there is one argument for each parameter, adding the variadic one if it was omitted.
    fn check_count(&mut self, definition: Macro, name: Lexeme, arguments: &mut Arguments) -> bool {
        let Shape::Function { parameters, variadic } = definition.shape else { return true };
        let needed = parameters as usize - usize::from(variadic);
        if needed == 0 && arguments.written.len() == 1 && arguments.lexemes.is_empty() {
            arguments.written.clear();
        }
        let given = arguments.written.len();
        arguments.variadic_omitted = variadic && given == needed;
        if arguments.variadic_omitted {
            arguments.written.push(0..0);
        }
        if arguments.written.len() == parameters as usize {
            arguments.expanded.resize(parameters as usize, None);
            return true;
        }
        let (least, plural) = (if variadic { "at least " } else { "" }, if needed == 1 { "" } else { "s" });
        let message = format!("macro '{}' takes {least}{needed} argument{plural}, but has {given}", self.text(name));
        let (here, defined) = (self.span(name.origin), self.span(definition.name.origin));
        self.report(Diagnostic::error(here, message).note(defined, "the macro is defined here"));
        false
    }

    fn replace(&mut self, definition: Macro, name: Lexeme, arguments: &mut Arguments) {
        if !self.spend(STEPS_PER_USE + definition.steps().len(), name) {
            return;
        }
        let expansion = self.sources.expand(name.symbol, name.origin);
        if definition.is_plain {
            let steps = self.macros.steps[definition.steps()].iter();
            self.expander.pending.push(Lexeme::new(Kind::MacroEnd, name.symbol, name.origin));
            self.expander.unread(steps.map(|step| step.placed(expansion)));
        } else {
            let replacement = self.substitute(definition, name, expansion, arguments);
            self.expander.unread(replacement.iter().copied());
            self.expander.recycle(replacement);
        }
        self.macros.binding_mut(name.symbol).active = true;
        self.expander.space_owed = name.spaced;
    }

    /// The range of `arguments.lexemes` that holds an argument with its macros expanded.
    pub(super) fn expanded_argument(&mut self, arguments: &mut Arguments, index: usize) -> Range<usize> {
        if let Some(known) = &arguments.expanded[index] {
            return known.clone();
        }
        let mut range = arguments.written[index].clone();
        let written = &arguments.lexemes[range.clone()];
        if written.iter().any(|lexeme| !lexeme.painted && self.macros.binding(lexeme.symbol).definition != 0) {
            self.begin_list(written);
            let start = arguments.lexemes.len();
            deeper(|| self.finish_list(&mut arguments.lexemes));
            range = start..arguments.lexemes.len();
        }
        arguments.expanded[index] = Some(range.clone());
        range
    }

    /// `lexemes` with their macros expanded.
    pub(super) fn expanded(&mut self, lexemes: &[Lexeme]) -> Vec<Lexeme> {
        if self.expander.pending.is_empty() {
            self.expander.steps_before_use = self.expander.steps;
        }
        let mut result = Vec::with_capacity(lexemes.len());
        self.begin_list(lexemes);
        deeper(|| self.finish_list(&mut result));
        result
    }

    fn begin_list(&mut self, lexemes: &[Lexeme]) {
        let origin = lexemes.last().map_or_else(Origin::default, |last| last.origin);
        self.expander.pending.push(Lexeme::marker(Kind::End, origin));
        self.expander.unread(lexemes.iter().copied());
        self.expander.depth += 1;
        if self.expander.depth > limits::NESTING {
            self.past_limit(origin, "macro uses nested in arguments", limits::NESTING);
        }
    }

    fn finish_list(&mut self, result: &mut Vec<Lexeme>) {
        loop {
            match self.next_expanded() {
                Lexeme { kind: Kind::End, .. } => break,
                lexeme => result.push(lexeme),
            }
        }
        self.expander.depth -= 1;
    }

    /// Counts work for the macro used at `name`. Returns false once preprocessing has stopped.
    #[inline]
    pub(super) fn spend(&mut self, steps: usize, name: Lexeme) -> bool {
        self.expander.steps += steps;
        if self.expander.steps - self.expander.steps_before_use > limits::EXPANSION_STEPS {
            self.overspent(name, "steps in one macro expansion", limits::EXPANSION_STEPS);
        } else if self.expander.steps > limits::TOTAL_EXPANSION_STEPS {
            self.overspent(name, "steps in all macro expansions", limits::TOTAL_EXPANSION_STEPS);
        }
        !self.stopped
    }

    #[cold]
    fn overspent(&mut self, name: Lexeme, what: &str, limit: usize) {
        self.past_limit(Origin { offset: self.sources.root(name.origin), expansion: 0 }, what, limit);
    }
}
