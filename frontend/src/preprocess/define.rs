//! The macro table, and `#define`, which turns a replacement list into steps for substitution.

use std::ops::Range;

use super::Preprocessor;
use super::special::{SPECIALS, Special};
use crate::diagnostic::{Diagnostic, Warning};
use crate::lex::{self, Kind, Lexeme};
use crate::source::{Author, Origin, Sources};
use crate::token::{Symbol, TokenKind};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Object,
    /// The count includes the variadic parameter, which is last.
    Function {
        parameters: u32,
        variadic: bool,
    },
    Special(Special),
}

#[derive(Clone, Copy)]
pub(super) struct Macro {
    pub shape: Shape,
    /// The bounds of its steps in [`Macros::steps`].
    start: u32,
    end: u32,
    /// Every step copies a lexeme, and none pastes.
    pub is_plain: bool,
    pub name: Lexeme,
    /// Where its parameter names start in [`Macros::parameters`].
    first_parameter: u32,
}

impl Macro {
    pub fn steps(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    Copy,
    /// The argument of this index, with its macros expanded.
    Expand(u32),
    /// The argument as it was written, since `##` is beside it.
    Verbatim(u32),
    Stringify(u32),
    /// `__VA_OPT__`, which governs this many of the following steps.
    Optional {
        length: u32,
        stringify: bool,
    },
}

/// One element of a replacement list.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub lexeme: Lexeme,
    pub action: Action,
    /// `##` precedes it.
    pub pasted: bool,
}

/// What a name means to the preprocessor.
#[derive(Clone, Copy, Default)]
pub(super) struct Binding {
    /// One more than an index into [`Macros::definitions`]; zero if the name is no macro.
    pub definition: u32,
    /// The macro is being expanded.
    pub active: bool,
    /// One more than the index of the parameter of this name, while a definition is read.
    parameter: u32,
}

/// Definitions are never freed, so one stays usable after an `#undef` among its own arguments.
pub(super) struct Macros {
    bindings: Vec<Binding>,
    definitions: Vec<Macro>,
    parameters: Vec<Symbol>,
    pub steps: Vec<Step>,
    va_args: Symbol,
    va_opt: Symbol,
}

type Refusal = (Origin, &'static str);

impl Macros {
    pub fn new(sources: &mut Sources) -> Self {
        let mut macros = Self {
            bindings: Vec::new(),
            definitions: Vec::with_capacity(1024),
            parameters: Vec::new(),
            steps: Vec::with_capacity(4096),
            va_args: sources.intern("__VA_ARGS__"),
            va_opt: sources.intern("__VA_OPT__"),
        };
        for &(name, special) in SPECIALS {
            let name = Lexeme::new(Kind::IDENT, sources.intern(name), Origin::default());
            let shape = Shape::Special(special);
            macros.insert(Macro { shape, start: 0, end: 0, is_plain: false, name, first_parameter: 0 });
        }
        macros
    }

    #[inline]
    pub fn binding(&self, name: Symbol) -> Binding {
        self.bindings.get(name.0 as usize).copied().unwrap_or_default()
    }

    #[inline]
    pub fn binding_mut(&mut self, name: Symbol) -> &mut Binding {
        let index = name.0 as usize;
        if index >= self.bindings.len() {
            self.bindings.resize(index + 256, Binding::default());
        }
        &mut self.bindings[index]
    }

    #[inline]
    pub fn get(&self, name: Symbol) -> Option<Macro> {
        self.definitions.get((self.binding(name).definition as usize).wrapping_sub(1)).copied()
    }

    pub fn is_defined(&self, name: Symbol) -> bool {
        self.get(name).is_some_and(|found| found.shape != Shape::Special(Special::Defined))
    }

    /// The macros now defined, in the order of their definitions.
    pub fn current(&self) -> impl Iterator<Item = Macro> {
        let numbered = self.definitions.iter().zip(1..);
        numbered.filter(|&(found, number)| self.binding(found.name.symbol).definition == number).map(|found| *found.0)
    }

    pub fn parameters(&self, definition: Macro) -> &[Symbol] {
        let Shape::Function { parameters, .. } = definition.shape else { return &[] };
        &self.parameters[definition.first_parameter as usize..][..parameters as usize]
    }

    fn insert(&mut self, definition: Macro) {
        self.definitions.push(definition);
        self.binding_mut(definition.name.symbol).definition = self.definitions.len() as u32;
    }

    fn are_alike(&self, old: Macro, new: Macro) -> bool {
        let key = |step: &Step| (step.lexeme.symbol, step.action, step.pasted);
        old.shape == new.shape && self.steps[old.steps()].iter().map(key).eq(self.steps[new.steps()].iter().map(key))
    }

    /// Reads what follows a macro's name.
    fn compile(&mut self, name: Lexeme, rest: &[Lexeme]) -> Result<Macro, Refusal> {
        let (start, first_parameter) = (self.steps.len(), self.parameters.len());
        let shape = match rest {
            [open, rest @ ..] if open.kind == Kind::LPAREN && !open.spaced => self.read_parameters(*open, rest),
            _ => Ok((Shape::Object, rest)),
        };
        let shape = shape.and_then(|(shape, body)| self.compile_body(shape, body, false).map(|()| shape));
        for index in first_parameter..self.parameters.len() {
            self.binding_mut(self.parameters[index]).parameter = 0;
        }
        Ok(Macro {
            shape: shape?,
            start: start as u32,
            end: self.steps.len() as u32,
            is_plain: self.steps[start..].iter().all(|step| step.action == Action::Copy && !step.pasted),
            name,
            first_parameter: first_parameter as u32,
        })
    }

    /// Returns the shape and the replacement list.
    fn read_parameters<'l>(&mut self, open: Lexeme, mut rest: &'l [Lexeme]) -> Result<(Shape, &'l [Lexeme]), Refusal> {
        let mut parameters = 0;
        loop {
            let (name, variadic, length) = match rest {
                [close, body @ ..] if close.kind == Kind::RPAREN && parameters == 0 => {
                    return Ok((Shape::Function { parameters, variadic: false }, body));
                }
                [dots, ..] if dots.is(TokenKind::Ellipsis) => (self.va_args, true, 1),
                [name, dots, ..] if name.kind == Kind::IDENT && dots.is(TokenKind::Ellipsis) => (name.symbol, true, 2),
                [name, ..] if name.kind == Kind::IDENT => (name.symbol, false, 1),
                _ => return Err((rest.first().unwrap_or(&open).origin, "expected a macro parameter's name")),
            };
            parameters += 1;
            self.parameters.push(name);
            if std::mem::replace(&mut self.binding_mut(name).parameter, parameters) != 0 {
                return Err((rest[0].origin, "duplicate macro parameter"));
            }
            rest = match &rest[length..] {
                [close, body @ ..] if close.kind == Kind::RPAREN => {
                    return Ok((Shape::Function { parameters, variadic }, body));
                }
                [comma, rest @ ..] if comma.kind == Kind::COMMA && !variadic => rest,
                other => return Err((other.first().unwrap_or(&open).origin, "expected ')' after macro parameters")),
            };
        }
    }

    fn compile_body(&mut self, shape: Shape, body: &[Lexeme], in_optional: bool) -> Result<(), Refusal> {
        if let Some(edge) = [body.first(), body.last()].into_iter().flatten().find(|edge| edge.kind == Kind::HashHash) {
            return Err((edge.origin, "'##' cannot stand at either end of a macro's replacement"));
        }
        let is_variadic = matches!(shape, Shape::Function { variadic: true, .. });
        let mut rest = body;
        while let [first, ..] = rest {
            let pasted = first.kind == Kind::HashHash;
            let spaced = first.spaced && !pasted && rest.len() < body.len();
            rest = &rest[rest.iter().take_while(|lexeme| lexeme.kind == Kind::HashHash).count()..];
            let stringify = rest[0].kind == Kind::Hash && shape != Shape::Object;
            let unusable = (rest[0].origin, "'#' is not followed by a macro parameter");
            let (&operand, after) = rest[usize::from(stringify)..].split_first().ok_or(unusable)?;
            let lexeme = Lexeme { spaced, ..operand };
            rest = after;
            if is_variadic && operand.symbol == self.va_opt {
                if in_optional {
                    return Err((operand.origin, "'__VA_OPT__' cannot be nested"));
                }
                rest = self.compile_optional(shape, Step { lexeme, action: Action::Copy, pasted }, stringify, rest)?;
                continue;
            }
            let verbatim = pasted || rest.first().is_some_and(|next| next.kind == Kind::HashHash);
            let action = match self.binding(operand.symbol).parameter.checked_sub(1) {
                Some(index) if stringify => Action::Stringify(index),
                Some(index) if verbatim => Action::Verbatim(index),
                Some(index) => Action::Expand(index),
                None if stringify => return Err(unusable),
                None => Action::Copy,
            };
            self.steps.push(Step { lexeme, action, pasted });
        }
        Ok(())
    }

    /// Compiles the parenthesised group that `rest` starts with, and returns what follows it.
    fn compile_optional<'l>(
        &mut self,
        shape: Shape,
        head: Step,
        stringify: bool,
        rest: &'l [Lexeme],
    ) -> Result<&'l [Lexeme], Refusal> {
        let close = lex::group_length(rest).ok_or((head.lexeme.origin, "'__VA_OPT__' needs parentheses"))? - 1;
        let index = self.steps.len();
        self.steps.push(head);
        self.compile_body(shape, &rest[1..close], true)?;
        self.steps[index].action = Action::Optional { length: (self.steps.len() - index - 1) as u32, stringify };
        Ok(&rest[close + 1..])
    }
}

impl Preprocessor<'_> {
    /// The name that `line` starts with, which a directive at `directive` needs.
    pub(super) fn macro_name(&mut self, directive: Lexeme, line: &[Lexeme]) -> Option<Lexeme> {
        match line.first() {
            Some(&name) if name.kind == Kind::IDENT => return Some(name),
            Some(other) => self.error(other.origin, "a macro's name must be an identifier"),
            None => self.error(directive.origin, format!("'#{}' needs a macro's name", self.text(directive))),
        }
        None
    }

    pub(super) fn define(&mut self, directive: Lexeme, line: &[Lexeme]) {
        let Some(name) = self.macro_name(directive, line) else { return };
        let new = match self.macros.compile(name, &line[1..]) {
            Ok(new) => new,
            Err((origin, message)) => return self.error(origin, message),
        };
        match self.macros.get(name.symbol) {
            Some(Macro { shape: Shape::Special(Special::Defined), .. }) => {
                return self.error(name.origin, "'defined' cannot be a macro's name");
            }
            Some(old) if !self.macros.are_alike(old, new) => self.redefined(old, name),
            _ => {}
        }
        self.macros.insert(new);
    }

    /// Our headers spell their macros otherwise than the system's, so repeating one of those is no mistake.
    fn redefined(&mut self, old: Macro, name: Lexeme) {
        if matches!(old.shape, Shape::Special(_)) || self.sources.file(old.name.origin.offset).author != Author::User {
            return;
        }
        let (here, before) = (self.span(name.origin), self.span(old.name.origin));
        let message = format!("'{}' macro redefined", self.text(name));
        self.report(Diagnostic::warning(Warning::MacroRedefined, here, message).note(before, "it was defined here"));
    }

    pub(super) fn undefine(&mut self, directive: Lexeme, line: &[Lexeme]) {
        if let Some(name) = self.macro_name(directive, line).filter(|name| self.macros.is_defined(name.symbol)) {
            self.macros.binding_mut(name.symbol).definition = 0;
        }
    }
}
