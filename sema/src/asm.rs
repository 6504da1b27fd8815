//! GNU `asm` statements, whose constraints, operands and register names are checked against the target.
//!
//! A statement that was written for another target, or perhaps for the host, is an error only where it is reached.

use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::Span;
use rcuda_targets::{Constraint, Vendor};

use crate::budget::Work;
use crate::constant::{Value, value_of};
use crate::context::{R, Sema, Stop};
use crate::expr::Operand;
use crate::reach::unsupported;
use crate::tree::*;

/// The clobbers that name no register.
const GENERAL_CLOBBERS: [&str; 2] = ["memory", "cc"];

/// An operand as it is written.
struct Written<'a> {
    constraint: String,
    syntax: &'a ast::AsmOperand<'a>,
}

impl Written<'_> {
    /// The constraint without its modifiers.
    fn code(&self) -> &str {
        self.constraint.trim_start_matches(['=', '+', '&'])
    }

    fn span(&self) -> Span {
        self.syntax.constraint[0].span()
    }
}

impl<'a> Sema<'a> {
    pub fn asm_statement(&mut self, asm: &'a ast::Asm<'a>, span: Span) -> R<()> {
        let id = match self.checked_asm(asm, span) {
            Ok(Ok(checked)) => self.program.asms.push(checked),
            Err(stop) if self.is_device_only() => return Err(stop),
            Ok(Err(refusal)) | Err(Stop::Error(refusal)) => {
                self.cx.has_cleanups = false;
                self.emit(Stmt::Expr(self.prvalue(ExprKind::Refused(refusal), self.types.void, span)));
                return Ok(());
            }
            Err(stop) => return Err(stop),
        };
        if !self.cx.has_cleanups {
            self.emit(Stmt::Asm(id));
            return Ok(());
        }
        let stmts = self.slice(&[Stmt::Asm(id)]);
        self.emit_discarded(self.prvalue(ExprKind::Block { stmts, result: None }, self.types.void, span))
    }

    /// The inner error is that of a statement for another vendor's processors.
    fn checked_asm(&mut self, asm: &'a ast::Asm<'a>, span: Span) -> R<Result<Asm<'a>, RefusalId>> {
        let text = self.string_text(asm.template)?;
        let mut written = Vec::new();
        for syntax in asm.outputs.iter().chain(asm.inputs) {
            written.push(Written { constraint: self.string_text(syntax.constraint)?, syntax });
        }
        let mut clobbers = asm.clobbers.iter().map(|clobber| self.string_text(clobber)).collect::<R<Vec<_>>>()?;
        let own = self.program.target.triple().vendor();
        let vendor = language(own, &text, &written, &clobbers);
        let is_barrier = text.trim().is_empty();
        if own != Some(vendor) && !(is_barrier && own.is_none()) {
            return Ok(Err(self.refusal(unsupported(span, self.program.target.foreign_asm(vendor)))));
        }
        self.check_clobbers(vendor, &clobbers, asm)?;
        clobbers.retain(|name| name != "cc");

        let (mut outputs, mut inputs, mut numbering) = (Vec::new(), Vec::new(), Vec::new());
        for (index, operand) in written.iter().enumerate() {
            numbering.push(AsmPiece::Operand(outputs.len() + inputs.len(), None));
            if index < asm.outputs.len() {
                outputs.push(self.asm_output(vendor, operand)?);
            } else if vendor.constraint(operand.code()) == Some(Constraint::Text) {
                numbering[index] = AsmPiece::Text(self.spliced_text(operand)?);
            } else {
                inputs.push(self.asm_input(vendor, operand, &outputs, &inputs)?);
            }
        }
        // To AMDGCN `r` is a scalar register, which would give every lane the value of the first.
        if is_barrier && vendor == Vendor::Amd {
            let general = outputs.iter_mut().chain(&mut inputs).filter(|operand| operand.constraint.ends_with('r'));
            general.for_each(|operand| operand.constraint = operand.constraint.replace('r', "v"));
        }
        let pieces = match asm.is_extended {
            true => self.asm_pieces(vendor, &text, asm, &numbering)?,
            false => vec![AsmPiece::Text(text)],
        };
        let is_volatile = asm.is_volatile || outputs.is_empty();
        Ok(Ok(Asm { pieces, outputs, inputs, clobbers, is_volatile, span }))
    }

    fn check_clobbers(&mut self, vendor: Vendor, names: &[String], asm: &ast::Asm<'a>) -> R<()> {
        match names.iter().zip(asm.clobbers).find(|(name, _)| !is_clobber(vendor, name)) {
            Some((name, tokens)) => self.error(tokens[0].span(), format!("unknown register name '{name}' in 'asm'")),
            None => Ok(()),
        }
    }

    fn asm_constraint(&mut self, vendor: Vendor, operand: &Written<'a>) -> R<Constraint> {
        let code = operand.code();
        if vendor == Vendor::Amd && (code == "a" || code.starts_with("{a")) {
            let verdict = self.program.target.require(code, "mai-insts");
            verdict.map_err(|reason| self.stop(crate::reach::unsupported(operand.span(), reason)))?;
        }
        vendor.constraint(code).ok_or(()).or_else(|()| {
            let message = match code.strip_circumfix('{', '}') {
                Some(name) => format!("unknown register name '{name}' in 'asm'"),
                None => format!("unknown 'asm' constraint '{code}'; {}", vendor.constraint_summary()),
            };
            self.error(operand.span(), message)
        })
    }

    fn asm_output(&mut self, vendor: Vendor, operand: &Written<'a>) -> R<AsmOperand<'a>> {
        let code = operand.code();
        let modifiers = &operand.constraint[..operand.constraint.len() - code.len()];
        if !["=", "+", "=&", "+&"].contains(&modifiers) {
            return self.error(operand.span(), "the constraint of an 'asm' output must start with '=' or '+'");
        }
        let constraint = self.asm_constraint(vendor, operand)?;
        if matches!(constraint, Constraint::Immediate(_) | Constraint::Text) {
            return self.error(operand.span(), format!("an 'asm' output cannot have the constraint '{code}'"));
        }
        let value = self.expr(operand.syntax.value)?;
        if value.category != Category::LValue || value.ty.quals.is_const || value.ty.is_array() {
            return self.error(value.span, "an 'asm' output must be a modifiable lvalue");
        }
        self.check_fit(&constraint, code, value)?;
        Ok(AsmOperand { constraint: operand.constraint.clone(), value })
    }

    fn asm_input(
        &mut self,
        vendor: Vendor,
        operand: &Written<'a>,
        outputs: &[AsmOperand<'a>],
        earlier: &[AsmOperand<'a>],
    ) -> R<AsmOperand<'a>> {
        let (mut code, mut spelling) = (operand.code(), operand.constraint.clone());
        if code != spelling {
            return self.error(operand.span(), "the constraint of an 'asm' input cannot have '=', '+' or '&'");
        }
        let tied = code.parse::<usize>().ok().map(|index| (index, outputs.get(index)));
        let constraint = match tied {
            Some((index, Some(output))) if output.constraint.starts_with('=') => {
                (code, spelling) = (output.constraint.trim_start_matches(['=', '&']), index.to_string());
                vendor.constraint(code).filter(|_| earlier.iter().all(|input| input.constraint != spelling))
            }
            Some(_) => None,
            None => Some(self.asm_constraint(vendor, operand)?),
        };
        let Some(constraint) = constraint else {
            return self.error(operand.span(), format!("'{spelling}' must name an '=' output that has no other input"));
        };
        let mut value = self.asm_value(operand, &constraint)?;
        if let Constraint::Immediate(range) = &constraint {
            let what = format!("an 'asm' operand with the constraint '{code}'");
            let number = self.integer_value(value, &what).and_then(|value| self.integer_of(value, &what))?;
            if !range.contains(&number) {
                let (low, high) = (range.start(), range.end());
                return self.error(value.span, format!("{what} must be from {low} to {high}, not {number}"));
            }
            value = self.int(number, self.promoted(value.ty), value.span);
        }
        self.check_fit(&constraint, code, value)?;
        Ok(AsmOperand { constraint: spelling, value })
    }

    /// An input's value. A class stands for its bits in AMDGCN, and in PTX for the one type that it converts to.
    fn asm_value(&mut self, operand: &Written<'a>, constraint: &Constraint) -> R<Expr<'a>> {
        let value = self.expr(operand.syntax.value)?;
        if !value.ty.is_class() {
            return self.rvalue(value);
        }
        let size = self.program.size_of(value.ty);
        let bits = match size {
            1 => self.types.integer(IntKind::UChar),
            2 => self.types.integer(IntKind::UShort),
            4 => self.types.int,
            _ => self.types.get(TypeKind::Vector { element: self.types.int, lanes: (size / 4) as u32 }),
        };
        match self.built_in_types(value)[..] {
            _ if *constraint == Constraint::Registers
                && size.is_power_of_two()
                && Constraint::fills_registers(size) =>
            {
                self.rvalue(value).map(|object| self.prvalue(ExprKind::BitCast(object), bits, value.span))
            }
            [ty] => self.argument(Some(ty), Operand::Expr(value)),
            _ => self.rvalue(value),
        }
    }

    /// Checks that a register of the constraint's kind holds `value`.
    fn check_fit(&mut self, constraint: &Constraint, code: &str, value: Expr<'a>) -> R<()> {
        self.require_complete(value.ty, value.span)?;
        let (size, repr) = (self.program.size_of(value.ty), self.program.repr(value.ty));
        let (is_float, is_value) = (matches!(repr, Repr::Float(_)), !matches!(repr, Repr::Memory | Repr::Void));
        let wanted = match *constraint {
            // No PTX type shows a half, which therefore travels as its bits.
            Constraint::Integer(bytes) if size == bytes && is_value && (!is_float || bytes == 2) => return Ok(()),
            Constraint::Integer(bytes) => format!("an integer or pointer of {bytes} bytes"),
            Constraint::Float(bytes) if size == bytes && is_float => return Ok(()),
            Constraint::Float(bytes) => format!("a '{}'", if bytes == 4 { "float" } else { "double" }),
            Constraint::Registers if Constraint::fills_registers(size) && (is_value || value.is_place()) => {
                return Ok(());
            }
            Constraint::Registers => "a number, pointer or vector that fills a group of registers".to_owned(),
            Constraint::Immediate(_) | Constraint::Text => return Ok(()),
        };
        let given = self.type_name(value.ty.unqualified());
        self.error(value.span, format!("the 'asm' constraint '{code}' needs {wanted}, not '{given}'"))
    }

    /// The characters that a `C` operand puts into the text.
    fn spliced_text(&mut self, operand: &Written<'a>) -> R<String> {
        let (what, value) = ("an 'asm' operand with the constraint 'C'", self.value(operand.syntax.value)?);
        let is_text = value.ty.pointee().is_some_and(|to| to.unqualified() == self.types.integer(IntKind::Char));
        if let (true, Value::Address { target: Linked::Global(global), addend }) =
            (is_text, self.evaluate(value, what)?)
            && self.program.globals[global].ty.flattened().0.quals.is_const
            && let Some(bytes) = value_of(self, global, value.span).and_then(|data| data.bytes.get(addend as usize..))
        {
            return Ok(String::from_utf8_lossy(bytes.split(|&byte| byte == 0).next().unwrap_or_default()).into_owned());
        }
        self.error(value.span, format!("{what} must be a constant array of characters"))
    }

    /// Cuts the text at each `%`. `numbering` has what stands for each operand as it was written.
    fn asm_pieces(&mut self, vendor: Vendor, text: &str, asm: &ast::Asm, numbering: &[AsmPiece]) -> R<Vec<AsmPiece>> {
        let (mut pieces, mut rest, span) = (Vec::new(), text, asm.template[0].span());
        while let Some((before, after)) = rest.split_once('%') {
            pieces.push(AsmPiece::Text(before.into()));
            let Some(Reference { modifier, operand, end }) = Reference::at(vendor, after) else {
                // As with nvcc, a `%` that starts no operand is text, so that `%laneid` needs no doubling.
                pieces.push(if after.starts_with('=') { AsmPiece::UniqueNumber } else { AsmPiece::Text("%".into()) });
                rest = after.strip_prefix(['%', '=']).unwrap_or(after);
                continue;
            };
            self.step(span)?;
            let is_named = |known: &ast::AsmOperand| {
                self.spend(Work::Glance, 1);
                known.name.is_some_and(|name| self.text(name.symbol) == operand)
            };
            let index = operand.parse().ok().or_else(|| asm.outputs.iter().chain(asm.inputs).position(is_named));
            pieces.push(match index.and_then(|index: usize| numbering.get(index)) {
                Some(&AsmPiece::Operand(index, _)) => AsmPiece::Operand(index, modifier),
                Some(AsmPiece::Text(text)) => AsmPiece::Text(text.clone()),
                _ => return self.error(span, format!("this 'asm' statement has no operand '{operand}'")),
            });
            rest = end;
        }
        pieces.push(AsmPiece::Text(rest.into()));
        Ok(pieces)
    }
}

/// A mention of an operand in the text, such as `%0`, `%[name]` or `%c1`.
struct Reference<'t> {
    modifier: Option<char>,
    /// Its number or its name.
    operand: &'t str,
    /// The text after it.
    end: &'t str,
}

impl<'t> Reference<'t> {
    /// Reads what follows a `%`. PTX has no modifiers, and there `%c1` is a register.
    fn at(vendor: Vendor, text: &'t str) -> Option<Self> {
        let modifier = text.chars().next().filter(|&letter| vendor == Vendor::Amd && matches!(letter, 'c' | 'n'));
        let text = &text[modifier.map_or(0, char::len_utf8)..];
        let (operand, end) = match text.strip_prefix('[') {
            Some(name) => name.split_once(']')?,
            None => text.split_at(text.bytes().take_while(u8::is_ascii_digit).count()),
        };
        (!operand.is_empty()).then_some(Self { modifier, operand, end })
    }
}

fn is_clobber(vendor: Vendor, name: &str) -> bool {
    GENERAL_CLOBBERS.contains(&name) || vendor.is_register(name)
}

/// Whose processors a statement was written for: its instructions tell, or else its constraints and registers.
fn language(own: Option<Vendor>, text: &str, operands: &[Written], clobbers: &[String]) -> Vendor {
    let knows = |vendor: &Vendor| {
        let is_known = |code: &str| code.parse::<usize>().is_ok() || vendor.constraint(code).is_some();
        operands.iter().all(|operand| is_known(operand.code())) && clobbers.iter().all(|name| is_clobber(*vendor, name))
    };
    let by_names = || own.into_iter().chain([Vendor::Nvidia, Vendor::Amd]).find(knows);
    Vendor::of_assembly(text).or_else(by_names).or(own).unwrap_or(Vendor::Nvidia)
}
