//! Diagnostics as data. Nothing here prints.

use crate::token::Span;

/// A kind of warning, which `-W` flags name in kebab case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum Warning {
    ArrayBounds,
    Cpp,
    DivergentBarrier,
    DivisionByZero,
    ExcessInitializers,
    Format,
    IncompatiblePointerTypes,
    IntConversion,
    MacroRedefined,
    Parentheses,
    PragmaMessage,
    Pragmas,
    ReturnStackAddress,
    ReturnType,
    UnknownDirectives,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning(Warning),
}

/// A remark under a diagnostic: a related place, or advice with no place.
#[derive(Clone, Debug)]
pub struct Note {
    pub span: Option<Span>,
    pub message: String,
}

/// One problem. The macro expansions behind a span are found when it is rendered.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Option<Span>,
    pub message: String,
    pub notes: Vec<Note>,
}

impl Diagnostic {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Error, span: Some(span), message: message.into(), notes: Vec::new() }
    }

    pub fn warning(kind: Warning, span: Span, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning(kind), ..Self::error(span, message) }
    }

    pub fn note(mut self, span: Span, message: impl Into<String>) -> Self {
        self.notes.push(Note { span: Some(span), message: message.into() });
        self
    }

    pub fn help(mut self, message: impl Into<String>) -> Self {
        self.notes.push(Note { span: None, message: message.into() });
        self
    }
}
