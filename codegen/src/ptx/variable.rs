//! The names of symbols, and the declarations of variables.

use std::fmt::Write;

use inkwell::module::Linkage;
use llvm_sys::LLVMValueKind::LLVMConstantDataArrayValueKind;

use super::Module;
use super::memory::{GENERIC, space_name};
use super::value::Kind;
use crate::llvm::{Node, Type, space_number};

/// The directive that says who can name a symbol.
pub fn linkage(symbol: Node) -> Option<&'static str> {
    match symbol.as_symbol().get_linkage() {
        Linkage::External if symbol.is_declaration() => Some(".extern "),
        Linkage::External => Some(".visible "),
        Linkage::WeakODR => Some(".weak "),
        Linkage::Internal | Linkage::Private => Some(""),
        _ => None,
    }
}

impl<'m> Module<'m> {
    /// LLVM tells the module's own symbols apart with full stops, which PTX does not allow.
    pub(super) fn name(&self, symbol: Node<'m>) -> Option<&'m str> {
        let name = symbol.name();
        let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_$".contains(&byte);
        let name =
            if linkage(symbol)?.is_empty() && name.contains('.') { name.replace('.', "_$_").into() } else { name };
        (!name.is_empty() && name.bytes().all(is_allowed)).then(|| &*self.arena.alloc_str(&name))
    }

    pub(super) fn variable(&self, variable: Node<'m>, text: &mut String) -> Option<()> {
        let (name, linkage) = (self.name(variable)?, linkage(variable)?);
        let space = space_name(space_number(variable.ty()?).filter(|&space| space != GENERIC)?)?;
        let ty = Type::try_from(variable.as_symbol().get_value_type()).ok()?;
        let align = variable.alignment().max(self.layout.get_abi_alignment(&ty).into());
        _ = match self.layout.get_abi_size(&ty) {
            0 => write!(text, "{linkage}{space} .align {align} .b8 {name}[]"),
            size => write!(text, "{linkage}{space} .align {align} .b8 {name}[{size}]"),
        };
        let mut bytes = Vec::new();
        variable.initialiser().map_or(Some(()), |contents| self.contents(contents, 0, &mut bytes))?;
        if let Some(last) = bytes.iter().rposition(|&byte| byte != 0) {
            for (index, &byte) in bytes[..=last].iter().enumerate() {
                text.extend([if index == 0 { " = {" } else { ", " }, itoa::Buffer::new().format(byte)]);
            }
            text.push('}');
        }
        text.push_str(";\n");
        Some(())
    }

    /// Adds a constant at `offset`, unless it is zero. One that holds an address gives `None`.
    fn contents(&self, constant: Node<'m>, mut offset: usize, bytes: &mut Vec<u8>) -> Option<()> {
        match constant.ty()? {
            _ if constant.is_blank() => {}
            Type::ArrayType(array) if constant.kind() == LLVMConstantDataArrayValueKind => {
                (Kind::of(array.get_element_type())? == Kind::Int(8)).then_some(())?;
                bytes.resize(offset, 0);
                bytes.extend(constant.data());
            }
            Type::StructType(record) if record.is_packed() => {
                for member in constant.operands() {
                    self.contents(member, offset, bytes)?;
                    offset += self.layout.get_abi_size(&member.ty()?) as usize;
                }
            }
            _ => return None,
        }
        Some(())
    }
}
