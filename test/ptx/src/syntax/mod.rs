//! PTX text as a tree that borrows from it. Nothing here knows what an instruction means.

mod lexer;
mod operand;
mod parser;

use std::ops::Range;

pub(crate) use parser::parse;

pub(crate) enum Item<'a> {
    Variable(Declaration<'a>),
    Function(Function<'a>),
    Alias { name: &'a str, target: &'a str },
}

pub(crate) struct Function<'a> {
    pub name: &'a str,
    pub is_kernel: bool,
    pub results: Vec<Declaration<'a>>,
    pub parameters: Vec<Declaration<'a>>,
    /// Such as `.maxntid 256, 1, 1`.
    pub directives: Vec<(&'a str, Vec<u32>)>,
    pub body: Option<Vec<Statement<'a>>>,
}

/// One register, parameter or variable.
#[derive(Clone)]
pub(crate) struct Declaration<'a> {
    pub line: u32,
    /// The linkage, state space, vector width and type, without their dots.
    pub words: Vec<&'a str>,
    pub align: Option<u64>,
    pub name: &'a str,
    /// The `N` of `%r<N>`.
    pub range: Option<u64>,
    /// The product of the array's dimensions: 1 for a scalar, 0 for `[]`.
    pub elements: u64,
    /// Flattened, however the braces nest.
    pub initialiser: Vec<Operand<'a>>,
}

pub(crate) enum Statement<'a> {
    Declaration(Declaration<'a>),
    Label(&'a str),
    BranchTargets { name: &'a str, labels: Vec<&'a str> },
    Block(Vec<Statement<'a>>),
    Instruction(Instruction<'a>),
}

pub(crate) struct Instruction<'a> {
    pub line: u32,
    /// From the opcode to just before the semicolon.
    pub span: Range<usize>,
    pub guard: Option<Operand<'a>>,
    /// With its modifiers, as in `ld.global.f32`.
    pub opcode: &'a str,
    pub operands: Vec<Operand<'a>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Operand<'a> {
    /// A register, label or symbol, plus a byte offset.
    Name(&'a str, i64),
    Integer(i64),
    /// The bits of a `0f` literal.
    Single(u32),
    /// The bits of a `0d` or decimal literal.
    Double(u64),
    /// `!p`.
    Not(&'a str),
    /// `-a`, which only `vmad` takes.
    Negated(&'a str),
    /// `d|p`.
    Pair(&'a str, &'a str),
    /// `{a, b}`, or the `(a, b)` of a call.
    List(Vec<Operand<'a>>),
    /// `[a + 4]`; textures have several parts.
    Address(Vec<Operand<'a>>),
    /// `generic(symbol) + 4` in an initialiser.
    Generic(&'a str, i64),
    /// `0xff00(address)` in an initialiser: one byte of the address.
    Masked(u64, Box<Operand<'a>>),
}

impl Declaration<'_> {
    pub fn has(&self, word: &str) -> bool {
        self.words.contains(&word)
    }
}
