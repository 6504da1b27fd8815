//! Calls to functions.

use llvm_sys::LLVMValueKind::LLVMInlineAsmValueKind;

use super::Writer;
use super::code::{List, emit};
use super::value::Value;
use crate::llvm::Node;

impl<'m> Writer<'_, 'm> {
    /// Writes a call of any kind, and gives its value if it has one.
    pub(super) fn call(&mut self, call: Node<'m>) -> Option<Option<Value<'m>>> {
        if call.callee().kind() == LLVMInlineAsmValueKind {
            return self.assembly(call).map(Some);
        }
        let callee = call.direct_callee()?;
        if let Some(name) = callee.name().strip_prefix("llvm.") {
            return self.intrinsic(call, name);
        }
        let (name, result) = (self.module.name(callee)?, self.module.result_slot(callee)?);
        self.code.line(format_args!("\t{{\n"));
        let mut names = Vec::new();
        for ((_, slot), argument) in self.module.parameters(callee)?.into_iter().zip(call.arguments()) {
            let name = &*self.module.arena.alloc_str(&format!("param{}", names.len()));
            emit!(self, "{}", slot.declared(name));
            self.send(slot, name, argument)?;
            names.push(name);
        }
        let value = match result {
            Some(slot) => {
                emit!(self, "{};\n\tcall.uni (retval0), {name}, ({})", slot.declared("retval0"), List(&names));
                Some(self.receive(slot, "retval0")?)
            }
            None => {
                emit!(self, "call.uni {name}, ({})", List(&names));
                None
            }
        };
        self.code.line(format_args!("\t}}\n"));
        Some(value)
    }
}
