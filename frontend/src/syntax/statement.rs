//! The starts of statements.

use super::{Expr, Tokens};
use crate::token::Token;

/// The start of a statement: all of it, or what precedes its first inner declaration or statement.
#[derive(Clone, Copy, Debug)]
pub enum Statement<'a> {
    Empty,
    Expr(&'a Expr<'a>),
    /// A declaration follows.
    Declaration,
    /// Statements and a `}` follow.
    Block,
    /// This and the next three hold what their parentheses do, and a statement follows.
    If {
        is_constexpr: bool,
        header: Tokens<'a>,
    },
    While(Tokens<'a>),
    For(Tokens<'a>),
    Switch(Tokens<'a>),
    Do,
    /// One value, or GNU C's range.
    Case(&'a Expr<'a>, Option<&'a Expr<'a>>),
    Default,
    Label(Token),
    Goto(Token),
    Break,
    Continue,
    Return(Option<&'a Expr<'a>>),
    Unroll(Option<&'a Expr<'a>>),
    Asm(&'a Asm<'a>),
    /// A block and its handlers follow.
    Try,
}

#[derive(Clone, Copy, Debug)]
pub struct Asm<'a> {
    pub is_volatile: bool,
    /// False for the basic form, which has no colon and in which `%` is text.
    pub is_extended: bool,
    pub template: &'a [Token],
    pub outputs: &'a [AsmOperand<'a>],
    pub inputs: &'a [AsmOperand<'a>],
    pub clobbers: &'a [&'a [Token]],
}

#[derive(Clone, Copy, Debug)]
pub struct AsmOperand<'a> {
    pub name: Option<Token>,
    pub constraint: &'a [Token],
    pub value: &'a Expr<'a>,
}
