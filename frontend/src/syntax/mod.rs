//! The syntax tree. It holds no semantics, and lives in an arena.
//!
//! Whatever opens a scope or may be needed only later (bodies, parameter lists, default arguments) stays a range of
//! [`Tokens`], which sema parses when it gets there. So there is no tree for statements or for whole declarations.

mod declaration;
mod expression;
mod operator;
mod statement;
mod tokens;

pub use declaration::*;
pub use expression::*;
pub use operator::Op;
pub use statement::*;
pub use tokens::Tokens;
pub(crate) use tokens::with_brackets_paired;
