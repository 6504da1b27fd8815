//! Keeps the module's symbols from being hidden by the names that PTX gives to parameters, results and the stack.

use inkwell::module::Linkage as Binding;
use llvm_sys::LLVMOpcode::{LLVMAddrSpaceCast, LLVMAtomicRMW, LLVMGetElementPtr, LLVMLoad, LLVMStore};
use rcuda_frontend::stack::deeper;

use super::Body;
use crate::llvm::Node;

impl Body<'_, '_, '_> {
    /// Renames each such symbol that is internal, and refuses the others.
    pub(super) fn free_reserved_names(&mut self) {
        if !self.program.target.triple().is_nvptx() {
            return;
        }
        let symbols = self.ir.functions().chain(self.ir.variables());
        for symbol in Vec::from_iter(symbols.filter(|&symbol| self.is_hidden(symbol))) {
            let (name, symbol) = (symbol.name().into_owned(), symbol.as_symbol());
            if symbol.get_linkage() == Binding::Internal {
                symbol.set_name(&format!("{name}$"));
                continue;
            }
            let function = self.symbols.functions().find(|(_, function)| function.as_global_value() == symbol);
            let variable = self.symbols.globals.iter().find(|&(_, &variable)| variable == symbol);
            let span = function.map(|(id, _)| self.program.functions[id].span);
            if let Some(span) = span.or(variable.map(|(&id, _)| self.program.globals[id].span)) {
                self.error(span, format!("PTX uses the name '{name}' itself; choose another, or make this 'static'"));
            }
        }
    }

    fn is_hidden(&self, symbol: Node) -> bool {
        let name = symbol.name();
        let stem = name.trim_end_matches(|character: char| character.is_ascii_digit());
        match (stem, name[stem.len()..].parse::<u32>()) {
            ("__local_depot", _) | ("func_retval", Ok(0)) => true,
            // These are in force only around a call.
            ("param" | "prototype_", Ok(_)) | ("retval", Ok(0)) => self.has_any_call() && escapes(symbol),
            (_, Ok(index)) => {
                let function = stem.strip_suffix("_param_").and_then(|name| self.ir.module.get_function(name));
                function.is_some_and(|function| index < function.count_params())
            }
            _ => false,
        }
    }

    fn has_any_call(&self) -> bool {
        self.summary.has_calls
            || self.ir.functions().any(|function| function.is_declaration() && !function.name().starts_with("llvm."))
    }
}

/// Whether an address serves for more than reading and writing what it points to.
fn escapes(address: Node) -> bool {
    address.users().any(|user| match user.opcode() {
        Some(LLVMLoad | LLVMAtomicRMW) => false,
        Some(LLVMStore) => user.operand(0) == address,
        Some(LLVMGetElementPtr | LLVMAddrSpaceCast) => deeper(|| escapes(user)),
        _ => true,
    })
}
