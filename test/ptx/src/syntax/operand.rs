//! Operands, initialisers and the constant expressions in them.

use super::Operand;
use super::lexer::Cursor;
use crate::Error;

/// Binary operators, from the loosest to the tightest.
const OPERATORS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/"]];

impl<'a> Cursor<'a> {
    /// An operand of a call, where parentheses make a list.
    pub(super) fn call_operand(&mut self) -> Result<Operand<'a>, Error> {
        if self.eat("(") { self.list(")", Self::operand).map(Operand::List) } else { self.operand() }
    }

    pub(super) fn operand(&mut self) -> Result<Operand<'a>, Error> {
        if self.eat("{") {
            self.list("}", Self::operand).map(Operand::List)
        } else if self.eat("[") {
            self.list("]", Self::operand).map(Operand::Address)
        } else {
            self.expression(0)
        }
    }

    pub(super) fn unsigned(&mut self) -> Result<u64, Error> {
        let Some(Operand::Integer(value)) = number(self.peek().text) else { return Err(self.expected("an integer")) };
        self.advance();
        Ok(value as u64)
    }

    fn expression(&mut self, level: usize) -> Result<Operand<'a>, Error> {
        let Some(operators) = OPERATORS.get(level) else { return self.unary() };
        let mut left = self.expression(level + 1)?;
        while operators.contains(&self.peek().text) {
            let operator = self.advance();
            left = combine(left, operator.text, self.expression(level + 1)?)
                .ok_or_else(|| Error::syntax(operator.line, format!("invalid operands of `{}`", operator.text)))?;
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Operand<'a>, Error> {
        if !["-", "+", "!", "~"].contains(&self.peek().text) {
            return self.primary();
        }
        let operator = self.advance();
        Ok(match (operator.text, self.nested(Self::unary)?) {
            ("+", operand) => operand,
            ("-", Operand::Integer(value)) => Operand::Integer(value.wrapping_neg()),
            ("-", Operand::Single(bits)) => Operand::Single(bits ^ 1 << 31),
            ("-", Operand::Double(bits)) => Operand::Double(bits ^ 1 << 63),
            ("-", Operand::Name(name, 0)) => Operand::Negated(name),
            ("!", Operand::Name(name, 0)) => Operand::Not(name),
            ("!", Operand::Integer(value)) => Operand::Integer((value == 0).into()),
            ("~", Operand::Integer(value)) => Operand::Integer(!value),
            (text, _) => return Err(Error::syntax(operator.line, format!("invalid operand of `{text}`"))),
        })
    }

    fn primary(&mut self) -> Result<Operand<'a>, Error> {
        if self.eat("(") {
            let inner = self.nested(|cursor| cursor.expression(0))?;
            return self.expect(")").map(|()| inner);
        }
        if self.peek().is_name() {
            let name = self.advance().text;
            if name == "generic" && self.eat("(") {
                let symbol = self.name()?;
                return self.expect(")").map(|()| Operand::Generic(symbol, 0));
            }
            return Ok(if name == "WARP_SZ" { Operand::Integer(32) } else { Operand::Name(name, 0) });
        }
        let literal = number(self.peek().text).ok_or_else(|| self.expected("an operand"))?;
        self.advance();
        match literal {
            Operand::Integer(mask) if self.peek().text == "(" => {
                Ok(Operand::Masked(mask as u64, Box::new(self.primary()?)))
            }
            _ => Ok(literal),
        }
    }
}

fn combine<'a>(left: Operand<'a>, operator: &str, right: Operand<'a>) -> Option<Operand<'a>> {
    let fold = |a: i64, b: i64| match operator {
        "|" => Some(a | b),
        "^" => Some(a ^ b),
        "&" => Some(a & b),
        "<<" => Some(a.wrapping_shl(b as u32)),
        ">>" => Some(a.wrapping_shr(b as u32)),
        "+" => Some(a.wrapping_add(b)),
        "-" => Some(a.wrapping_sub(b)),
        "*" => Some(a.wrapping_mul(b)),
        _ => a.checked_div(b),
    };
    match (left, operator, right) {
        (Operand::Integer(a), _, Operand::Integer(b)) => fold(a, b).map(Operand::Integer),
        (Operand::Name(name, a), "+" | "-", Operand::Integer(b)) => Some(Operand::Name(name, fold(a, b)?)),
        (Operand::Generic(name, a), "+" | "-", Operand::Integer(b)) => Some(Operand::Generic(name, fold(a, b)?)),
        (Operand::Name(a, 0), "|", Operand::Name(b, 0)) => Some(Operand::Pair(a, b)),
        _ => None,
    }
}

fn number(text: &str) -> Option<Operand<'static>> {
    let digits = text.trim_suffix('U');
    let integer = |digits, radix| u64::from_str_radix(digits, radix).ok().map(|value| Operand::Integer(value as i64));
    match digits.as_bytes() {
        [b'0', b'f' | b'F', ..] => u32::from_str_radix(&digits[2..], 16).ok().map(Operand::Single),
        [b'0', b'd' | b'D', ..] => u64::from_str_radix(&digits[2..], 16).ok().map(Operand::Double),
        [b'0', b'x' | b'X', ..] => integer(&digits[2..], 16),
        [b'0', b'b' | b'B', ..] => integer(&digits[2..], 2),
        [first @ b'0'..=b'9', ..] => integer(digits, if *first == b'0' { 8 } else { 10 })
            .or_else(|| text.parse().ok().map(|value: f64| Operand::Double(value.to_bits()))),
        _ => None,
    }
}
