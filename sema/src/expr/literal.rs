//! The types and values of literals.

use rcuda_frontend::language::Dialect;
use rcuda_frontend::literal::{self, Encoding, FloatSuffix, Number, Text};
use rcuda_frontend::token::{Span, Symbol, Token};
use rcuda_targets::AddressSpace;

use crate::budget::Work;
use crate::constant::{round_float, wrap_int};
use crate::context::{R, Sema};
use crate::tree::*;

const INTEGER_TYPES: [IntKind; 6] = {
    use IntKind::*;
    [Int, UInt, Long, ULong, LongLong, ULongLong]
};

impl<'a> Sema<'a> {
    pub(super) fn number(&mut self, spelling: Symbol, span: Span) -> R<Expr<'a>> {
        if let Some((digits, operator)) = self.split_user_literal(spelling) {
            return self.user_number(digits, operator, span);
        }
        Ok(match literal::number(self.text(spelling)).or_else(|message| self.error(span, message))? {
            Number::Int { value, decimal, unsigned, longs } => {
                let suits = |kind: &IntKind| if kind.is_signed() { !unsigned } else { unsigned || !decimal };
                let holds = |kind: &IntKind| wrap_int(value.into(), kind.bits(), kind.is_signed()) == value.into();
                let kind = INTEGER_TYPES.into_iter().skip(2 * usize::from(longs)).filter(suits).find(holds);
                self.int(value.into(), self.types.integer(kind.unwrap_or(IntKind::ULongLong)), span)
            }
            Number::Float { value, suffix } => {
                let kind = match suffix {
                    FloatSuffix::None => self.plain_float_kind(),
                    FloatSuffix::F16 => FloatKind::Half,
                    FloatSuffix::BF16 => FloatKind::BFloat16,
                    FloatSuffix::F => FloatKind::Float,
                    FloatSuffix::L => FloatKind::LongDouble,
                };
                self.prvalue(ExprKind::Float(round_float(value, kind)), self.types.float(kind), span)
            }
        })
    }

    fn unit_kind(&self, encoding: Encoding) -> IntKind {
        match (encoding, self.is_cxx()) {
            (Encoding::Plain | Encoding::Utf8, _) => IntKind::Char,
            (Encoding::Utf16, true) => IntKind::Char16,
            (Encoding::Utf16, false) => IntKind::UShort,
            (Encoding::Utf32, true) => IntKind::Char32,
            (Encoding::Utf32, false) => IntKind::UInt,
            (Encoding::Wide, true) => IntKind::WChar,
            (Encoding::Wide, false) => IntKind::Int,
        }
    }

    pub(super) fn character(&mut self, spelling: Symbol, span: Span) -> R<Expr<'a>> {
        if let Some((plain, operator)) = self.split_user_literal(spelling) {
            return self.character(plain, span).and_then(|value| self.user_literal(operator, &[value], span));
        }
        let text = literal::character(self.text(spelling)).or_else(|message| self.error(span, message))?;
        let kind = if text.units.len() > 1 { IntKind::Int } else { self.unit_kind(text.encoding) };
        let value = text.units.iter().fold(0i128, |value, &unit| (value << 8 & 0xffff_ffff) | i128::from(unit));
        let ty = if kind == IntKind::Char && !self.is_cxx() { self.types.int } else { self.types.integer(kind) };
        Ok(self.int(wrap_int(value, kind.bits(), kind.is_signed()), ty, span))
    }

    fn joined(&mut self, pieces: &[Token]) -> R<Text> {
        let spellings: Vec<_> = pieces.iter().map(|piece| self.text(piece.symbol)).collect();
        self.spend(Work::Glance, spellings.iter().map(|spelling| spelling.len()).sum());
        literal::string(&spellings).or_else(|message| self.error(pieces[0].span(), message))
    }

    /// Adjacent string literals as text for the compiler's own use.
    pub fn string_text(&mut self, pieces: &[Token]) -> R<String> {
        let bytes: Vec<_> = self.joined(pieces)?.units.into_iter().map(|unit| unit as u8).collect();
        Ok(String::from_utf8_lossy_owned(bytes))
    }

    pub(super) fn string(&mut self, pieces: &[Token], span: Span) -> R<Expr<'a>> {
        if pieces.iter().any(|piece| literal::user_suffix(self.text(piece.symbol)).is_some()) && self.is_cxx() {
            return self.user_string(pieces, span);
        }
        let text = self.joined(pieces)?;
        Ok(self.string_object(self.unit_kind(text.encoding), text.units, span))
    }

    pub fn string_object(&mut self, kind: IntKind, units: Vec<u32>, span: Span) -> Expr<'a> {
        let quals = match self.options.language.dialect {
            Dialect::C => Quals::NONE,
            Dialect::Cuda | Dialect::Hip => Quals::CONST,
            Dialect::OpenCl => Quals { space: AddressSpace::Constant, ..Quals::CONST },
        };
        let element = self.types.integer(kind).qualified(quals);
        let ty = self.types.array(element, Some(units.len() as u64 + 1));
        let width = kind.bits() as usize / 8;
        self.spend(Work::Glance, units.len());
        let bytes: Vec<_> =
            units.into_iter().chain([0]).flat_map(|unit| unit.to_le_bytes().into_iter().take(width)).collect();
        let global = self.new_global(ty, span);
        self.program.globals[global].value = Some(Data { bytes: self.slice(&bytes), relocations: &[] });
        self.globals[global].is_string = true;
        self.node(ExprKind::Global(global), ty, Category::LValue, span)
    }

    pub fn is_string_literal(&self, expr: Expr<'a>) -> bool {
        matches!(expr.kind, ExprKind::Global(global) if self.globals[global].is_string)
    }
}
