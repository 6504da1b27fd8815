//! GNU `asm` statements.

use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::Span;

use crate::context::{R, Sema};
use crate::tree::*;

impl<'a> Sema<'a> {
    pub fn asm_statement(&mut self, asm: &'a ast::Asm<'a>, span: Span) -> R<()> {
        let text = self.string_text(asm.template)?;
        let pieces = if asm.is_extended { self.asm_pieces(&text, asm, span)? } else { vec![AsmPiece::Text(text)] };
        let outputs = asm.outputs.iter().map(|operand| self.asm_operand(operand, true)).collect::<R<_>>()?;
        let inputs = asm.inputs.iter().map(|operand| self.asm_operand(operand, false)).collect::<R<_>>()?;
        let clobbers = asm.clobbers.iter().map(|clobber| self.string_text(clobber)).collect::<R<_>>()?;
        let is_volatile = asm.is_volatile || asm.outputs.is_empty();
        let id = self.program.asms.push(Asm { pieces, outputs, inputs, clobbers, is_volatile, span });
        let block =
            self.prvalue(ExprKind::Block { stmts: self.slice(&[Stmt::Asm(id)]), result: None }, self.types.void, span);
        if self.cx.has_cleanups {
            self.emit_discarded(block)?
        } else {
            self.emit(Stmt::Asm(id))
        }
        Ok(())
    }

    fn asm_operand(&mut self, operand: &ast::AsmOperand<'a>, is_output: bool) -> R<AsmOperand<'a>> {
        let (constraint, mut value) = (self.string_text(operand.constraint)?, self.expr(operand.value)?);
        if !is_output {
            value = self.rvalue(value)?;
        }
        if constraint == "n" {
            value = self.literal_of(value).unwrap_or(value);
        }
        Ok(AsmOperand { constraint, value })
    }

    fn asm_pieces(&mut self, text: &str, asm: &ast::Asm<'a>, span: Span) -> R<Vec<AsmPiece>> {
        let (mut pieces, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once('%') {
            let digits = after.len() - after.trim_start_matches(|c: char| c.is_ascii_digit()).len();
            let (piece, length) = match after.strip_prefix('[').and_then(|name| name.split_once(']')) {
                Some((name, _)) => match asm
                    .outputs
                    .iter()
                    .chain(asm.inputs)
                    .position(|operand| operand.name.is_some_and(|known| self.text(known.symbol) == name))
                {
                    Some(index) => (AsmPiece::Operand(index, None), name.len() + 2),
                    None => return self.error(span, format!("there is no operand named '{name}'")),
                },
                None if let Ok(index) = after[..digits].parse() => (AsmPiece::Operand(index, None), digits),
                None if after.starts_with('=') => (AsmPiece::UniqueNumber, 1),
                None => (AsmPiece::Text("%".into()), usize::from(after.starts_with('%'))),
            };
            pieces.extend([AsmPiece::Text(before.into()), piece]);
            rest = &after[length..];
        }
        pieces.push(AsmPiece::Text(rest.into()));
        Ok(pieces)
    }
}
