//! The operators of C and C++.

use crate::token::TokenKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Plus,
    Minus,
    Star,
    Slash,
    Percent,
    Amp,
    Pipe,
    Caret,
    Shl,
    Shr,
    Tilde,
    Bang,
    Less,
    Greater,
    LessEq,
    GreaterEq,
    EqEq,
    BangEq,
    AmpAmp,
    PipePipe,
    PlusPlus,
    MinusMinus,
    Comma,
    Arrow,
    ArrowStar,
    DotStar,
    Assign,
    PlusEq,
    MinusEq,
    StarEq,
    SlashEq,
    PercentEq,
    AmpEq,
    PipeEq,
    CaretEq,
    ShlEq,
    ShrEq,
    Call,
    Index,
    New,
    NewArray,
    Delete,
    DeleteArray,
}

impl Op {
    /// The operator that starts with this token.
    pub fn from_token(kind: TokenKind) -> Option<Op> {
        use TokenKind as T;
        Some(match kind {
            T::Plus => Op::Plus,
            T::Minus => Op::Minus,
            T::Star => Op::Star,
            T::Slash => Op::Slash,
            T::Percent => Op::Percent,
            T::Amp => Op::Amp,
            T::Pipe => Op::Pipe,
            T::Caret => Op::Caret,
            T::Shl => Op::Shl,
            T::ShrHalf => Op::Shr,
            T::Tilde => Op::Tilde,
            T::Bang => Op::Bang,
            T::Less => Op::Less,
            T::Greater => Op::Greater,
            T::LessEq => Op::LessEq,
            T::GreaterEq => Op::GreaterEq,
            T::EqEq => Op::EqEq,
            T::BangEq => Op::BangEq,
            T::AmpAmp => Op::AmpAmp,
            T::PipePipe => Op::PipePipe,
            T::PlusPlus => Op::PlusPlus,
            T::MinusMinus => Op::MinusMinus,
            T::Comma => Op::Comma,
            T::Arrow => Op::Arrow,
            T::ArrowStar => Op::ArrowStar,
            T::DotStar => Op::DotStar,
            T::Eq => Op::Assign,
            T::PlusEq => Op::PlusEq,
            T::MinusEq => Op::MinusEq,
            T::StarEq => Op::StarEq,
            T::SlashEq => Op::SlashEq,
            T::PercentEq => Op::PercentEq,
            T::AmpEq => Op::AmpEq,
            T::PipeEq => Op::PipeEq,
            T::CaretEq => Op::CaretEq,
            T::ShlEq => Op::ShlEq,
            T::ShrEq => Op::ShrEq,
            _ => return None,
        })
    }

    pub fn spelling(self) -> &'static str {
        self.names().0
    }

    /// The Itanium ABI's code for the binary form, if there are two.
    pub fn mangling(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Op::Plus => ("+", "pl"),
            Op::Minus => ("-", "mi"),
            Op::Star => ("*", "ml"),
            Op::Slash => ("/", "dv"),
            Op::Percent => ("%", "rm"),
            Op::Amp => ("&", "an"),
            Op::Pipe => ("|", "or"),
            Op::Caret => ("^", "eo"),
            Op::Shl => ("<<", "ls"),
            Op::Shr => (">>", "rs"),
            Op::Tilde => ("~", "co"),
            Op::Bang => ("!", "nt"),
            Op::Less => ("<", "lt"),
            Op::Greater => (">", "gt"),
            Op::LessEq => ("<=", "le"),
            Op::GreaterEq => (">=", "ge"),
            Op::EqEq => ("==", "eq"),
            Op::BangEq => ("!=", "ne"),
            Op::AmpAmp => ("&&", "aa"),
            Op::PipePipe => ("||", "oo"),
            Op::PlusPlus => ("++", "pp"),
            Op::MinusMinus => ("--", "mm"),
            Op::Comma => (",", "cm"),
            Op::Arrow => ("->", "pt"),
            Op::ArrowStar => ("->*", "pm"),
            Op::DotStar => (".*", "ds"),
            Op::Assign => ("=", "aS"),
            Op::PlusEq => ("+=", "pL"),
            Op::MinusEq => ("-=", "mI"),
            Op::StarEq => ("*=", "mL"),
            Op::SlashEq => ("/=", "dV"),
            Op::PercentEq => ("%=", "rM"),
            Op::AmpEq => ("&=", "aN"),
            Op::PipeEq => ("|=", "oR"),
            Op::CaretEq => ("^=", "eO"),
            Op::ShlEq => ("<<=", "lS"),
            Op::ShrEq => (">>=", "rS"),
            Op::Call => ("()", "cl"),
            Op::Index => ("[]", "ix"),
            Op::New => ("new", "nw"),
            Op::NewArray => ("new[]", "na"),
            Op::Delete => ("delete", "dl"),
            Op::DeleteArray => ("delete[]", "da"),
        }
    }

    /// The operator that a compound assignment applies.
    pub fn compounded(self) -> Option<Op> {
        Some(match self {
            Op::PlusEq => Op::Plus,
            Op::MinusEq => Op::Minus,
            Op::StarEq => Op::Star,
            Op::SlashEq => Op::Slash,
            Op::PercentEq => Op::Percent,
            Op::AmpEq => Op::Amp,
            Op::PipeEq => Op::Pipe,
            Op::CaretEq => Op::Caret,
            Op::ShlEq => Op::Shl,
            Op::ShrEq => Op::Shr,
            _ => return None,
        })
    }

    pub fn is_assignment(self) -> bool {
        self == Op::Assign || self.compounded().is_some()
    }

    /// How tightly a left-associative binary operator binds, from 1 up.
    pub fn precedence(self) -> Option<u8> {
        Some(match self {
            Op::PipePipe => 1,
            Op::AmpAmp => 2,
            Op::Pipe => 3,
            Op::Caret => 4,
            Op::Amp => 5,
            Op::EqEq | Op::BangEq => 6,
            Op::Less | Op::Greater | Op::LessEq | Op::GreaterEq => 7,
            Op::Shl | Op::Shr => 8,
            Op::Plus | Op::Minus => 9,
            Op::Star | Op::Slash | Op::Percent => 10,
            Op::DotStar | Op::ArrowStar => 11,
            _ => return None,
        })
    }
}
