//! Source files, preprocessor, parser and diagnostics.
//!
//! This crate knows the grammar of C and C++ and nothing about types or targets.

pub mod diagnostic;
pub mod language;
mod lex;
pub mod literal;
pub mod parse;
pub mod preprocess;
pub mod report;
pub mod source;
pub mod stack;
pub mod suggest;
pub mod syntax;
pub mod token;
