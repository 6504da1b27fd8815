//! Inline assembly.

use std::fmt::Write;

use super::Writer;
use super::code::{Class, MARK, Operand, emit};
use super::value::{Kind, Shape, Value};
use crate::llvm::Node;

/// The registers that a constraint's letter asks for.
fn class_of(letter: &str) -> Option<Class> {
    match letter {
        "h" | "c" => Some(Class::Short),
        "r" | "f" => Some(Class::Word),
        "l" | "d" | "N" => Some(Class::Long),
        _ => None,
    }
}

impl<'m> Writer<'_, 'm> {
    /// Gives one lane for each output.
    pub(super) fn assembly(&mut self, call: Node<'m>) -> Option<Value<'m>> {
        let [text, constraints] = call.callee().assembly();
        let constraints = constraints.split(',').filter(|it| !it.is_empty() && !it.starts_with('~'));
        let (outputs, inputs): (Vec<_>, Vec<_>) = constraints.partition(|it| it.starts_with('='));
        let mut operands = Vec::new();
        for (index, output) in outputs.iter().enumerate() {
            let class = class_of(output.trim_start_matches(['=', '&']))?;
            // The text may set an output before it has read its inputs, so they must not share a register.
            let is_tied = inputs.iter().any(|input| input.parse() == Ok(index));
            operands.push(if is_tied { self.code.register(class) } else { self.code.early_register(class) });
        }
        let mut operands = Vec::from_iter(operands.into_iter().map(Operand::Register));
        for (constraint, argument) in inputs.into_iter().zip(call.arguments()) {
            let operand = match (constraint, constraint.parse::<usize>()) {
                ("n" | "i", _) => Operand::Int(argument.integer()?),
                (_, Ok(index)) => {
                    let &Operand::Register(output) = operands.get(index)? else { return None };
                    let input = self.assembly_input(argument, output.class)?;
                    emit!(self, "mov.{} {output}, {input}", output.class.name());
                    Operand::Register(output)
                }
                _ => {
                    let class = class_of(constraint)?;
                    let input = self.assembly_input(argument, class)?;
                    self.in_register(input, class)
                }
            };
            operands.push(operand);
        }
        let text = self.substitute(&text, &operands)?;
        self.code.line(format_args!("\t// begin inline asm\n\t{text}\n\t// end inline asm\n"));
        self.each(outputs.len(), |_, index| Some(operands[index].into()))
    }

    fn assembly_input(&mut self, argument: Node<'m>, class: Class) -> Option<Operand<'m>> {
        let kind = match Shape::of(argument)?.scalar()? {
            Kind::Int(16) => Kind::Half,
            kind => kind,
        };
        let lane = self.lane(argument).filter(|_| kind.class() == class)?;
        Some(self.natural(lane, kind))
    }

    /// Replaces `$N`, `${N}`, `${:uid}` and `$$`.
    fn substitute(&mut self, mut text: &str, operands: &[Operand<'m>]) -> Option<String> {
        let (mut result, unique) = (String::new(), self.code.unique_number());
        (!text.as_bytes().contains(&MARK)).then_some(())?;
        while let Some((before, rest)) = text.split_once('$') {
            result += before;
            let (name, rest) = match rest.strip_prefix('{') {
                Some(rest) => rest.split_once('}')?,
                None if rest.starts_with('$') => rest.split_at(1),
                None => rest.split_at(rest.find(|it: char| !it.is_ascii_digit()).unwrap_or(rest.len())),
            };
            _ = match name {
                "$" => result.write_char('$'),
                ":uid" => write!(result, "{unique}"),
                _ => write!(result, "{}", operands.get(name.parse::<usize>().ok()?)?),
            };
            text = rest;
        }
        Some(result + text)
    }
}
