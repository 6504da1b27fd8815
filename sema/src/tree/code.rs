//! Typed expressions and statements.
//!
//! No expression has a reference type. A glvalue evaluates to a place. A prvalue evaluates to a value or, if its type
//! is [`super::Repr::Memory`], initialises the destination that its context gives. Operands are evaluated in the
//! order of their fields.

use rcuda_builtins::table::Builtin;
use rcuda_frontend::token::Span;

use super::{AsmId, Bits, FunctionId, GlobalId, LabelId, LocalId, RefusalId, Ty};

pub type Expr<'a> = &'a ExprNode<'a>;

#[derive(Clone, Copy, Debug)]
pub struct ExprNode<'a> {
    pub kind: ExprKind<'a>,
    pub ty: Ty<'a>,
    pub category: Category,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    PRValue,
    LValue,
    XValue,
}

impl ExprNode<'_> {
    pub fn is_place(&self) -> bool {
        self.category != Category::PRValue
    }
}

#[derive(Clone, Copy, Debug)]
pub enum ExprKind<'a> {
    /// A `bool`, integer or enumerator, sign-extended if its type is signed.
    Int(i128),
    /// Exactly representable in its type.
    Float(f64),
    /// Zero of any type: a null pointer, or an object full of zero bytes. Of `void`, nothing.
    Zero,
    /// An indeterminate value: it leaves a destination as it is.
    Uninit,

    /// The variable's own storage. That of a reference is typed as a pointer.
    Local(LocalId),
    /// Likewise; the place is in the address space of the expression's type, wherever the variable lives.
    Global(GlobalId),
    Function(FunctionId),
    Deref(Expr<'a>),
    /// Part of a place: a field, a base, or the same bytes as another type. Nothing is known of its alignment but
    /// what follows from `base` and `offset`, which matters in packed classes.
    Part {
        base: Expr<'a>,
        offset: u64,
        bits: Option<Bits>,
    },
    /// The place of `local`, after `init` has initialised it. If this is evaluated, so is `cleanup`, at the end of
    /// the enclosing [`ExprKind::Full`].
    Temporary {
        local: LocalId,
        init: Expr<'a>,
        cleanup: Option<Expr<'a>>,
    },
    /// A full-expression with cleanups, which run in reverse order after the operand.
    Full(Expr<'a>),

    /// The value in a place. A class is copied byte by byte, all of its size.
    Load(Expr<'a>),
    /// The address of a place. For an array, the type may be a pointer to its element.
    AddressOf(Expr<'a>),
    /// A conversion between scalars, or lane by lane between vectors, as their [`super::Repr`]s dictate. To `bool` it
    /// compares with zero; between pointers it changes at most the address space; to `void` it discards anything.
    Convert(Expr<'a>),
    /// The same bytes as a prvalue of another type.
    BitCast(Expr<'a>),
    /// A vector of these lanes, or of one value in every lane.
    Vector(&'a [Expr<'a>]),
    /// Lanes of a vector prvalue, as a vector or as one scalar. A lane past the end is indeterminate.
    Swizzle {
        vector: Expr<'a>,
        lanes: &'a [u32],
    },
    Unary(UnaryOp, Expr<'a>),
    /// Both operands have the result's type, shifts included.
    Binary(BinaryOp, Expr<'a>, Expr<'a>),
    /// Both operands have one type. The result is `bool`, or for vectors a vector of 0 and -1.
    Compare(CompareOp, Expr<'a>, Expr<'a>),
    /// A pointer plus a `long` number of its pointees.
    Offset {
        pointer: Expr<'a>,
        index: Expr<'a>,
    },
    /// The `long` number of pointees from the second pointer up to the first.
    Distance(Expr<'a>, Expr<'a>),
    /// `&&` of two `bool`s.
    And(Expr<'a>, Expr<'a>),
    /// `||` of two `bool`s.
    Or(Expr<'a>, Expr<'a>),
    /// Both arms have the result's type and category.
    Conditional {
        condition: Expr<'a>,
        then: Expr<'a>,
        otherwise: Expr<'a>,
    },
    /// Evaluates and discards the first, then is the second.
    Comma(Expr<'a>, Expr<'a>),

    /// Stores a prvalue. As an lvalue this is the place; as a prvalue, what the place then holds. Of a class, only
    /// [`super::Class::data_size`] bytes are stored.
    Assign {
        value: Expr<'a>,
        place: Expr<'a>,
    },
    /// Compound assignment, `++` or `--`: loads the place and stores `value`, which is built on [`ExprKind::Old`] and
    /// [`ExprKind::Operand`]. The result is as for an assignment, or with `yields_old` the loaded value.
    Update {
        operand: Expr<'a>,
        place: Expr<'a>,
        value: Expr<'a>,
        yields_old: bool,
    },
    Old,
    Operand,
    /// Makes `place` the destination of the prvalue `value`. The result is `void`. With `is_base`, a byte copy or
    /// zero fill of the whole class covers only its [`super::Class::data_size`].
    Initialize {
        place: Expr<'a>,
        value: Expr<'a>,
        is_base: bool,
    },

    /// `this` is the first argument. Each is a prvalue, but a place where the parameter
    /// [is passed by address](super::Program::is_passed_by_address). Further ones may follow a variadic prototype.
    Call {
        function: FunctionId,
        args: &'a [Expr<'a>],
    },
    /// A call through a pointer, whose arguments give the prototype.
    CallIndirect {
        pointer: Expr<'a>,
        args: &'a [Expr<'a>],
    },
    /// Arguments have the prototype's types, and those that must be constant are [`ExprKind::Int`].
    Builtin {
        builtin: &'static Builtin,
        args: &'a [Expr<'a>],
    },
    /// Calls a constructor with the destination's address before `args`.
    Construct {
        constructor: FunctionId,
        args: &'a [Expr<'a>],
    },
    /// Initialises a class or array piece by piece.
    Aggregate(&'a Aggregate<'a>),
    /// A statement expression: `result` is evaluated inside the scope of `stmts`.
    Block {
        stmts: &'a [Stmt<'a>],
        result: Option<Expr<'a>>,
    },
    /// An error if device code reaches it.
    Refused(RefusalId),
}

#[derive(Clone, Copy, Debug)]
pub struct Aggregate<'a> {
    /// Whether the destination is filled with zeros first.
    pub zero: bool,
    /// A pointer variable that gets the destination's address before any piece is evaluated.
    pub this: Option<LocalId>,
    pub pieces: &'a [Piece<'a>],
}

/// Initialises `count` adjacent objects, each by a fresh evaluation of the prvalue `value`.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub offset: u64,
    pub bits: Option<Bits>,
    pub count: u64,
    /// As in [`ExprKind::Initialize`].
    pub is_base: bool,
    pub value: Expr<'a>,
}

impl<'a> Piece<'a> {
    /// One whole object.
    pub fn at(offset: u64, value: Expr<'a>) -> Self {
        Self { offset, bits: None, count: 1, is_base: false, value }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Negate,
    /// Flips every bit, which for `bool` is `!`.
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    And,
    Or,
    Xor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

#[derive(Clone, Copy, Debug)]
pub enum Stmt<'a> {
    /// Evaluates and discards. A discarded place is not loaded.
    Expr(Expr<'a>),
    /// Starts a variable's life, as the destination of the prvalue `init`.
    Let {
        local: LocalId,
        init: Expr<'a>,
    },
    /// Evaluates the expression whenever control leaves the enclosing block from below here, latest first.
    Defer(Expr<'a>),
    Block(&'a [Stmt<'a>]),
    If {
        condition: Expr<'a>,
        then: &'a Stmt<'a>,
        otherwise: Option<&'a Stmt<'a>>,
    },
    Loop(&'a Loop<'a>),
    Switch(&'a Switch<'a>),
    /// A target of `goto` or of a `switch`. No jump to it enters the range of a [`Stmt::Defer`].
    Label(LabelId),
    Goto(LabelId),
    Break,
    Continue,
    /// The prvalue is evaluated before the deferred expressions.
    Return(Option<Expr<'a>>),
    Asm(AsmId),
}

#[derive(Clone, Copy, Debug)]
pub struct Loop<'a> {
    pub condition: Option<Expr<'a>>,
    /// False for `do`, which tests after the body.
    pub tests_first: bool,
    pub body: Stmt<'a>,
    pub step: Option<Expr<'a>>,
    pub unroll: Unroll,
    pub span: Span,
}

/// What `#pragma unroll` asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unroll {
    #[default]
    Unspecified,
    Full,
    /// A count of 1 forbids unrolling.
    Count(u32),
}

#[derive(Clone, Copy, Debug)]
pub struct Switch<'a> {
    pub value: Expr<'a>,
    pub cases: &'a [Case],
    pub default: Option<LabelId>,
    /// Whether the cases are meant to cover every value. Only warnings may rely on this.
    pub seems_complete: bool,
    pub body: Stmt<'a>,
}

/// The values from `low` to `high`, inclusive, go to `label`.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub low: i128,
    pub high: i128,
    pub label: LabelId,
}

/// A GNU `asm` statement whose constraints suit its operands and the target.
#[derive(Debug)]
pub struct Asm<'a> {
    pub pieces: Vec<AsmPiece>,
    /// Places.
    pub outputs: Vec<AsmOperand<'a>>,
    /// Scalar prvalues.
    pub inputs: Vec<AsmOperand<'a>>,
    pub clobbers: Vec<String>,
    pub is_volatile: bool,
    pub span: Span,
}

#[derive(Debug)]
pub enum AsmPiece {
    /// Text, with `%%` already reduced to `%`.
    Text(String),
    /// An operand, counting outputs and then inputs, with its modifier letter.
    Operand(usize, Option<char>),
    /// `%=`
    UniqueNumber,
}

#[derive(Debug)]
pub struct AsmOperand<'a> {
    /// As written, with any `=`, `+` and `&`.
    pub constraint: String,
    pub value: Expr<'a>,
}
