//! Source files, preprocessor, parser and diagnostics.
//!
//! This crate knows the grammar of C and C++ and nothing about types or targets.

pub mod diagnostic;
pub mod language;
pub mod literal;
pub mod parse;
pub mod source;
pub mod stack;
pub mod syntax;
pub mod token;
