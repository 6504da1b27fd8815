//! A module as the assembly from which `spirv-as` makes the same words.
//!
//! rspirv's disassembler knows no declarations of extensions, and spells strings and some numbers as Rust does.

use rspirv::binary::{Consumer, Disassemble, ParseAction, parse_words};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::grammar::{OPENCL_STD_100_INSTRUCTION_TABLE, OperandKind};
use rspirv::spirv::{FPRoundingMode, Op, Word};
use rustc_hash::FxHashMap;

pub fn disassemble(words: &[Word]) -> Result<String, String> {
    let mut printer = Printer::default();
    parse_words(words, &mut printer).map_err(|error| error.to_string())?;
    Ok(printer.text)
}

#[derive(Default)]
struct Printer {
    text: String,
    /// The width of each floating-point type, by its id.
    floats: FxHashMap<Word, Word>,
}

impl Consumer for Printer {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, header: ModuleHeader) -> ParseAction {
        self.text = header.disassemble() + "\n";
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        let Instruction { class, result_type, result_id, mut operands } = instruction;
        let function = (class.opcode == Op::ExtInst).then(|| library_function(&mut operands)).flatten();
        if let (Op::TypeFloat, Some(id), &[Operand::LiteralBit32(width)]) = (class.opcode, result_id, &operands[..]) {
            self.floats.insert(id, width);
        }
        let width = result_type.filter(|_| class.opcode == Op::Constant).and_then(|ty| self.floats.get(&ty).copied());
        let head = [result_id.map(|id| format!("%{id} =")), Some(format!("Op{}", class.opname))];
        let rest = result_type.map(|ty| format!("%{ty}")).into_iter().chain(operands.iter().map(|operand| {
            match (operand, function) {
                (Operand::LiteralExtInstInteger(_), Some(name)) => name.into(),
                _ => spelt(operand, width),
            }
        }));
        self.text += &Vec::from_iter(head.into_iter().flatten().chain(rest)).join(" ");
        self.text.push('\n');
        ParseAction::Continue
    }
}

/// The name of the function of `OpenCL.std` that these operands call. The parser takes all its arguments for ids, and
/// those that are literals become so here.
fn library_function(operands: &mut [Operand]) -> Option<&'static str> {
    let [_, Operand::LiteralExtInstInteger(number), arguments @ ..] = operands else { return None };
    let entry = OPENCL_STD_100_INSTRUCTION_TABLE.iter().find(|entry| Word::from(entry.opcode) == *number)?;
    for (argument, expected) in arguments.iter_mut().zip(entry.operands) {
        *argument = match (expected.kind, argument.id_ref_any()?) {
            (OperandKind::LiteralInteger, word) => Operand::LiteralBit32(word),
            (OperandKind::FPRoundingMode, word) => FPRoundingMode::from_u32(word)?.into(),
            (_, id) => Operand::IdRef(id),
        };
    }
    Some(entry.opname)
}

/// `float_width` is that of the constant whose value the operand is. After `!` stands a word as it is.
fn spelt(operand: &Operand, float_width: Option<Word>) -> String {
    match (operand, float_width) {
        (&Operand::LiteralBit32(bits), Some(32)) if f32::from_bits(bits).is_finite() => {
            format!("{:?}", f32::from_bits(bits))
        }
        (&Operand::LiteralBit64(bits), Some(_)) if f64::from_bits(bits).is_finite() => {
            format!("{:?}", f64::from_bits(bits))
        }
        (&Operand::LiteralBit32(bits), Some(_)) => format!("!{bits:#x}"),
        (&Operand::LiteralBit64(bits), Some(_)) => format!("!{:#x} !{:#x}", bits as Word, bits >> 32),
        (Operand::LiteralString(text), _) => format!("\"{}\"", text.replace('\\', r"\\").replace('"', r#"\""#)),
        _ => operand.disassemble(),
    }
}
