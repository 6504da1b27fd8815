//! Directives, declarations and statements. Debugging information and pragmas are dropped.

use super::lexer::Cursor;
use super::{Declaration, Function, Instruction, Item, Operand, Statement};
use crate::Error;

/// Directives that end with their line.
const LINE_DIRECTIVES: [&str; 5] = [".version", ".target", ".address_size", ".file", ".loc"];

pub(crate) fn parse(text: &str) -> Result<Vec<Item<'_>>, Error> {
    let mut cursor = Cursor::new(text);
    let mut items = Vec::new();
    while !cursor.peek().text.is_empty() {
        if !cursor.skip_annotation()? {
            cursor.item(&mut items)?;
        }
    }
    Ok(items)
}

impl<'a> Cursor<'a> {
    fn skip_annotation(&mut self) -> Result<bool, Error> {
        match self.peek().text {
            ".address_size" if self.ahead(1).text != "64" => {
                return Err(Error::syntax(self.peek().line, "only 64-bit addresses are supported"));
            }
            text if LINE_DIRECTIVES.contains(&text) => self.skip_line(),
            ".pragma" | ";" => self.skip_past(";")?,
            ".section" => self.skip_past("}")?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn item(&mut self, items: &mut Vec<Item<'a>>) -> Result<(), Error> {
        if self.eat(".alias") {
            let [name, target] = self.list(";", Self::name)?[..] else { return Err(self.expected("two names")) };
            items.push(Item::Alias { name, target });
            return Ok(());
        }
        let head = self.head()?;
        if head.has("entry") || head.has("func") {
            items.push(Item::Function(self.function(head.has("entry"))?));
        } else {
            items.extend(self.list(";", |cursor| cursor.declarator(&head))?.into_iter().map(Item::Variable));
        }
        Ok(())
    }

    /// The directives before a declared name.
    fn head(&mut self) -> Result<Declaration<'a>, Error> {
        if !self.peek().is_directive() {
            return Err(self.expected("a directive"));
        }
        let (line, mut words, mut align) = (self.peek().line, Vec::new(), None);
        while self.peek().is_directive() {
            words.extend(self.advance().text.split('.').skip(1));
            match words.last() {
                // After `.ptr`, the alignment is that of what the parameter points to.
                Some(&"align") if words.contains(&"ptr") => drop(self.unsigned()?),
                Some(&"align") => align = Some(self.unsigned()?),
                Some(&"attribute") => self.skip_past(")")?,
                _ => {}
            }
        }
        Ok(Declaration { line, words, align, name: "", range: None, elements: 1, initialiser: Vec::new() })
    }

    fn declarator(&mut self, head: &Declaration<'a>) -> Result<Declaration<'a>, Error> {
        let mut declaration = Declaration { name: self.name()?, ..head.clone() };
        if self.eat("<") {
            declaration.range = Some(self.unsigned()?);
            self.expect(">")?;
        }
        while self.eat("[") {
            let length = if self.peek().text == "]" { 0 } else { self.unsigned()? };
            declaration.elements = declaration.elements.saturating_mul(length);
            self.expect("]")?;
        }
        if self.eat("=") {
            flatten(self.operand()?, &mut declaration.initialiser);
        }
        Ok(declaration)
    }

    fn parameters(&mut self) -> Result<Vec<Declaration<'a>>, Error> {
        if !self.eat("(") {
            return Ok(Vec::new());
        }
        self.list(")", |cursor| {
            let head = cursor.head()?;
            cursor.declarator(&head)
        })
    }

    fn function(&mut self, is_kernel: bool) -> Result<Function<'a>, Error> {
        let (results, name, parameters) = (self.parameters()?, self.name()?, self.parameters()?);
        let mut directives = Vec::new();
        while self.peek().is_directive() {
            if self.skip_annotation()? {
                continue;
            }
            let (directive, mut values) = (self.advance().text, Vec::new());
            while self.eat(",") || self.peek().text.starts_with(|c: char| c.is_ascii_digit()) {
                values.push(u32::try_from(self.unsigned()?).unwrap_or(u32::MAX));
            }
            directives.push((directive, values));
        }
        let body = if self.eat(";") { None } else { Some(self.block()?) };
        Ok(Function { name, is_kernel, results, parameters, directives, body })
    }

    fn block(&mut self) -> Result<Vec<Statement<'a>>, Error> {
        self.expect("{")?;
        let mut statements = Vec::new();
        while !self.eat("}") {
            if self.skip_annotation()? {
                continue;
            }
            if self.peek().text == "{" {
                statements.push(Statement::Block(self.nested(Self::block)?));
            } else if self.peek().is_directive() {
                let head = self.head()?;
                let declarations = self.list(";", |cursor| cursor.declarator(&head))?;
                statements.extend(declarations.into_iter().map(Statement::Declaration));
            } else if self.ahead(1).text == ":" {
                statements.push(self.labelled()?);
            } else {
                statements.push(Statement::Instruction(self.instruction()?));
            }
        }
        Ok(statements)
    }

    fn labelled(&mut self) -> Result<Statement<'a>, Error> {
        let name = self.name()?;
        self.expect(":")?;
        if self.eat(".branchtargets") {
            return Ok(Statement::BranchTargets { name, labels: self.list(";", Self::name)? });
        }
        if self.eat(".callprototype") || self.eat(".calltargets") {
            self.skip_past(";")?;
        }
        Ok(Statement::Label(name))
    }

    fn instruction(&mut self) -> Result<Instruction<'a>, Error> {
        let guard = match self.eat("@") {
            false => None,
            true if self.eat("!") => Some(Operand::Not(self.name()?)),
            true => Some(Operand::Name(self.name()?, 0)),
        };
        let (first, opcode) = (self.peek(), self.name()?);
        let operand = if opcode.starts_with("call") { Self::call_operand } else { Self::operand };
        let mut operands = Vec::new();
        while self.peek().text != ";" {
            if !operands.is_empty() {
                self.expect(",")?;
            }
            operands.push(operand(self)?);
        }
        Ok(Instruction { line: first.line, span: first.offset..self.advance().offset, guard, opcode, operands })
    }
}

fn flatten<'a>(operand: Operand<'a>, into: &mut Vec<Operand<'a>>) {
    match operand {
        Operand::List(items) => items.into_iter().for_each(|item| flatten(item, into)),
        scalar => into.push(scalar),
    }
}
