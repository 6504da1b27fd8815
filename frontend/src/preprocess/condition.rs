//! The value of an `#if` expression, in 64-bit arithmetic.

use super::{Preprocessor, limits};
use crate::language::Language;
use crate::lex::{self, Kind, Lexeme};
use crate::literal::{self, Encoding, Number};
use crate::source::{Origin, Sources};
use crate::stack::deeper;
use crate::token::{Keyword, TokenKind as T};

impl Preprocessor<'_> {
    /// Whether the expression `line` of `directive` is true. A faulty one is false.
    pub(super) fn condition(&mut self, directive: Lexeme, line: &[Lexeme]) -> bool {
        let errors = self.errors;
        self.expander.in_condition = true;
        let lexemes = self.expanded(line);
        self.expander.in_condition = false;
        if self.errors > errors {
            return false;
        }
        let (sources, language) = (&*self.sources, self.input.language);
        let end = line.last().unwrap_or(&directive).origin;
        let result = Evaluator { rest: &lexemes, end, sources, language, depth: 0 }.whole();
        result.unwrap_or_else(|(origin, message)| {
            self.error(origin, message);
            false
        })
    }
}

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    unsigned: bool,
}

impl From<bool> for Value {
    fn from(truth: bool) -> Self {
        Self { bits: truth.into(), unsigned: false }
    }
}

type Outcome<V = Value> = Result<V, (Origin, String)>;

struct Evaluator<'e> {
    rest: &'e [Lexeme],
    /// Where a missing token is reported.
    end: Origin,
    sources: &'e Sources,
    language: Language,
    depth: usize,
}

const CONDITIONAL: u8 = 2;
const UNARY: u8 = 13;

/// How tightly a binary operator binds; zero for other tokens.
fn precedence(operator: T) -> u8 {
    match operator {
        T::Comma => 1,
        T::Question => CONDITIONAL,
        T::PipePipe => 3,
        T::AmpAmp => 4,
        T::Pipe => 5,
        T::Caret => 6,
        T::Amp => 7,
        T::EqEq | T::BangEq => 8,
        T::Less | T::Greater | T::LessEq | T::GreaterEq => 9,
        T::Shl | T::ShrHalf => 10,
        T::Plus | T::Minus => 11,
        T::Star | T::Slash | T::Percent => 12,
        _ => 0,
    }
}

/// A negative count shifts the other way, as in GCC.
fn shift(value: Value, count: Value, leftwards: bool) -> Value {
    let negative = !count.unsigned && (count.bits as i64) < 0;
    let count = if negative { count.bits.wrapping_neg() } else { count.bits }.min(64) as u32;
    let bits = match (leftwards != negative, value.unsigned) {
        (true, _) => value.bits.unbounded_shl(count),
        (false, true) => value.bits.unbounded_shr(count),
        (false, false) => (value.bits as i64).unbounded_shr(count) as u64,
    };
    Value { bits, ..value }
}

/// `None` for a division by zero.
fn apply(operator: T, left: Value, right: Value) -> Option<Value> {
    let unsigned = left.unsigned || right.unsigned;
    let widen = |value: Value| if unsigned { i128::from(value.bits) } else { i128::from(value.bits as i64) };
    let (a, b) = (widen(left), widen(right));
    let number = |exact: i128| Value { bits: exact as u64, unsigned };
    Some(match operator {
        T::PipePipe => (a != 0 || b != 0).into(),
        T::AmpAmp => (a != 0 && b != 0).into(),
        T::Pipe => number(a | b),
        T::Caret => number(a ^ b),
        T::Amp => number(a & b),
        T::EqEq => (a == b).into(),
        T::BangEq => (a != b).into(),
        T::Less => (a < b).into(),
        T::Greater => (a > b).into(),
        T::LessEq => (a <= b).into(),
        T::GreaterEq => (a >= b).into(),
        T::Shl | T::ShrHalf => shift(left, right, operator == T::Shl),
        T::Plus => number(a + b),
        T::Minus => number(a - b),
        T::Star => number(a.wrapping_mul(b)),
        T::Slash => number(a.checked_div(b)?),
        T::Percent => number(a.checked_rem(b)?),
        _ => right,
    })
}

impl Evaluator<'_> {
    fn whole(mut self) -> Outcome<bool> {
        let value = self.expression(1, true)?;
        match self.rest {
            [] => Ok(value.bits != 0),
            _ => Err(self.expected("an operator")),
        }
    }

    /// The kind of the next token, with all of `>>` as [`T::ShrHalf`].
    fn peek(&self) -> T {
        match self.rest.first().map(|next| (next.kind, next.symbol)) {
            Some((Kind::IDENT, symbol)) => lex::word(symbol, self.language).0,
            Some((Kind::Token(kind), _)) => kind,
            Some((Kind::Shr, _)) => T::ShrHalf,
            _ => T::End,
        }
    }

    fn bump(&mut self) -> Lexeme {
        let next = self.rest[0];
        self.rest = &self.rest[1..];
        next
    }

    fn expected(&self, what: &str) -> (Origin, String) {
        match self.rest.first() {
            Some(next) => {
                (next.origin, format!("expected {what} before '{}' in this condition", self.sources.text(next.symbol)))
            }
            None => (self.end, format!("expected {what} at the end of this condition")),
        }
    }

    fn expect(&mut self, kind: T, spelling: &str) -> Outcome<Lexeme> {
        if self.peek() == kind { Ok(self.bump()) } else { Err(self.expected(spelling)) }
    }

    /// Reads operators that bind at least as tightly as `lowest`. Only a `live` operand can divide by zero.
    fn expression(&mut self, lowest: u8, live: bool) -> Outcome {
        let mut left = deeper(|| self.operand(live))?;
        while precedence(self.peek()) >= lowest {
            let (operator, origin) = (self.peek(), self.bump().origin);
            let truth = left.bits != 0;
            if operator == T::Question {
                let if_true = self.nested(1, live && truth)?;
                self.expect(T::Colon, "':'")?;
                let if_false = self.nested(CONDITIONAL, live && !truth)?;
                let bits = if truth { if_true.bits } else { if_false.bits };
                left = Value { bits, unsigned: if_true.unsigned || if_false.unsigned };
                continue;
            }
            let decided = operator == if truth { T::PipePipe } else { T::AmpAmp };
            let right = self.expression(precedence(operator) + 1, live && !decided)?;
            left = match apply(operator, left, right) {
                Some(value) => value,
                None if live => return Err((origin, "division by zero in this condition".into())),
                None => Value { bits: 0, unsigned: left.unsigned || right.unsigned },
            };
        }
        Ok(left)
    }

    fn nested(&mut self, lowest: u8, live: bool) -> Outcome {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let origin = self.rest.first().map_or(self.end, |next| next.origin);
            return Err((
                origin,
                format!("exceeded the limit of {} levels of nesting in a condition", limits::NESTING),
            ));
        }
        let value = deeper(|| self.expression(lowest, live));
        self.depth -= 1;
        value
    }

    fn operand(&mut self, live: bool) -> Outcome {
        match self.peek() {
            operator @ (T::Plus | T::Minus | T::Tilde | T::Bang) => {
                self.bump();
                let value = self.nested(UNARY, live)?;
                Ok(match operator {
                    T::Minus => Value { bits: value.bits.wrapping_neg(), ..value },
                    T::Tilde => Value { bits: !value.bits, ..value },
                    T::Bang => (value.bits == 0).into(),
                    _ => value,
                })
            }
            T::LParen => {
                self.bump();
                let value = self.nested(1, live)?;
                self.expect(T::RParen, "')'").map(|_| value)
            }
            kind @ (T::Ident | T::Keyword(_)) => {
                let name = self.bump();
                if self.peek() == T::LParen {
                    let message = format!("function-like macro '{}' is not defined", self.sources.text(name.symbol));
                    return Err((name.origin, message));
                }
                Ok((kind == T::Keyword(Keyword::True)).into())
            }
            kind @ (T::Number | T::Char) => {
                let literal = self.bump();
                let spelling = self.sources.text(literal.symbol);
                let value = if kind == T::Number { integer(spelling) } else { character(spelling) };
                value.map_err(|message| (literal.origin, message))
            }
            _ => Err(self.expected("a value")),
        }
    }
}

fn integer(spelling: &str) -> Result<Value, String> {
    match literal::number(spelling)? {
        Number::Int { value, unsigned, .. } => Ok(Value { bits: value, unsigned: unsigned || (value as i64) < 0 }),
        Number::Float { .. } => Err("a condition cannot hold a floating-point number".into()),
    }
}

fn character(spelling: &str) -> Result<Value, String> {
    let text = literal::character(spelling)?;
    let value = match (text.encoding, text.units.as_slice()) {
        (Encoding::Plain, &[unit]) => i64::from(unit as i8),
        (Encoding::Plain, units) => units.iter().fold(0, |value: i32, &unit| value << 8 | unit as i32).into(),
        (Encoding::Wide, units) => (units[0] as i32).into(),
        (_, units) => units[0].into(),
    };
    Ok(Value { bits: value as u64, unsigned: !matches!(text.encoding, Encoding::Plain | Encoding::Wide) })
}
