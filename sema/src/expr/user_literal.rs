//! User-defined literals, which are calls of a function named like `operator""_x`.

use rcuda_frontend::literal;
use rcuda_frontend::token::{Span, Symbol, Token};

use super::Operand;
use crate::context::{R, Sema};
use crate::convert::Call;
use crate::names::{Callable, Entity, Key, Qualifier, Query};
use crate::template::Given;
use crate::tree::*;

impl<'a> Sema<'a> {
    pub fn literal_operator(&mut self, suffix: &str) -> Key {
        Key::Name(self.sources.intern(&format!("operator\"\"{suffix}")))
    }

    /// The literal without its suffix, and the operator that the suffix names.
    pub(super) fn split_user_literal(&mut self, spelling: Symbol) -> Option<(Symbol, Key)> {
        let (plain, suffix) = literal::user_suffix(self.text(spelling)).filter(|_| self.is_cxx())?;
        let (plain, suffix) = (plain.to_owned(), suffix.to_owned());
        Some((self.sources.intern(&plain), self.literal_operator(&suffix)))
    }

    /// The operator takes the value if it can, and otherwise the digits, as a string or as template arguments.
    pub(super) fn user_number(&mut self, digits: Symbol, operator: Key, span: Span) -> R<Expr<'a>> {
        let (value, operators) = (self.number(digits, span)?, self.literal_operators(operator, span)?);
        let widest = if value.ty.is_float() {
            TypeKind::Float(FloatKind::LongDouble)
        } else {
            TypeKind::Int(IntKind::ULongLong)
        };
        let value = self.convert(value, self.types.get(widest));
        let takes_value = |callable: &Callable| matches!(*callable, Callable::Function(id) if self.program.functions[id].signature.params == [value.ty]);
        if operators.iter().any(takes_value) {
            return self.user_literal(operator, &[value], span);
        }
        let units: Vec<_> = self.text(digits).bytes().map(u32::from).collect();
        if operators.iter().all(|callable| matches!(callable, Callable::Function(_))) {
            let text = self.string_object(IntKind::Char, units, span);
            return self.user_literal(operator, &[text], span);
        }
        let char = self.types.integer(IntKind::Char);
        let given: Vec<_> = units.into_iter().map(|unit| Given::Arg(TemplateArg::Value(char, unit.into()))).collect();
        let function = self.resolve(operators, &Call { given: Some(self.slice(&given)), ..Call::new(&[], span) })?;
        self.call_function(function, None, &[], false, span)
    }

    /// Adjacent strings, of which at least one has a suffix.
    pub(super) fn user_string(&mut self, pieces: &[Token], span: Span) -> R<Expr<'a>> {
        let (mut plain, mut operator) = (pieces.to_vec(), Key::This);
        for piece in &mut plain {
            (piece.symbol, operator) = self.split_user_literal(piece.symbol).unwrap_or((piece.symbol, operator));
        }
        let text = self.string(&plain, span)?;
        let length = self.int((text.ty.flattened().1 - 1).into(), self.types.size, span);
        self.user_literal(operator, &[text, length], span)
    }

    pub(super) fn user_literal(&mut self, operator: Key, args: &[Expr<'a>], span: Span) -> R<Expr<'a>> {
        let args: Vec<_> = args.iter().copied().map(Operand::Expr).collect();
        let operators = self.literal_operators(operator, span)?;
        let function = self.resolve(operators, &Call::new(&args, span))?;
        self.call_function(function, None, &args, false, span)
    }

    fn literal_operators(&mut self, operator: Key, span: Span) -> R<&'a [Callable]> {
        match self.lookup_entity(operator, span)? {
            Some(Entity::Overloads(callables)) => Ok(callables),
            _ => self.undeclared(Qualifier::None, Query::new(operator, span), "function"),
        }
    }
}
