//! Gives a module's symbols their addresses.

use rustc_hash::FxHashSet;

use super::{Launch, write_bytes};
use crate::code::{Function, Initial, Module, SHARED_STRIDE, Storage, Symbol, Variable};

/// Functions have addresses 16 bytes apart from here.
const CODE: u64 = 0x7d00_0000_0000;

/// A module, and the address of each of its variables.
#[derive(Clone, Copy)]
pub(crate) struct Linked<'a> {
    pub module: &'a Module,
    pub addresses: &'a [u64],
}

/// The address of each variable. `allocate` places those in global and constant memory.
pub(crate) fn place(module: &Module, mut allocate: impl FnMut(&Variable) -> u64) -> Vec<u64> {
    let mut slot = 1;
    let address = |variable: &Variable| match variable.storage {
        Storage::Global | Storage::Constant => allocate(variable),
        Storage::DynamicShared => Launch::DYNAMIC_SHARED,
        Storage::Shared => {
            slot += 1;
            slot << SHARED_STRIDE
        }
    };
    module.variables.iter().map(address).collect()
}

impl<'a> Linked<'a> {
    fn address(&self, symbol: Symbol, arguments: u64) -> u64 {
        match symbol {
            Symbol::Variable(index) => self.addresses[index],
            Symbol::Function(index) => CODE + 16 * index as u64,
            Symbol::Arguments => arguments,
        }
    }

    pub(super) fn function_at(&self, address: u64) -> Option<&'a Function> {
        let function = self.module.functions.get((address.checked_sub(CODE)? / 16) as usize)?;
        (address.is_multiple_of(16) && !function.is_kernel).then_some(function)
    }

    /// The first bytes of a variable, with the addresses in them filled in.
    pub fn initialiser(&self, variable: &Variable) -> Vec<u8> {
        let mut bytes = variable.initialiser.clone();
        for relocation in &variable.relocations {
            let address = self.address(relocation.symbol, 0).wrapping_add(relocation.addend);
            write_bytes(&mut bytes[relocation.at.range(0)], address >> relocation.shift);
        }
        bytes
    }

    /// A function's registers on entry.
    pub(super) fn registers(&self, function: &Function, arguments: u64, unwritten: impl Fn(u64) -> u64) -> Vec<u64> {
        let value = |(initial, register): (&Initial, u64)| match *initial {
            Initial::Undefined => unwritten(register),
            Initial::Literal(value) => value,
            Initial::Address(symbol) => self.address(symbol, arguments),
        };
        function.registers.iter().zip(0..).map(value).collect()
    }
}

impl Module {
    /// The indices of `kernel` and of the functions that it names, directly or not.
    pub fn reachable(&self, kernel: &Function) -> Vec<usize> {
        let (mut pending, mut seen) = (vec![Symbol::Function(kernel.index)], FxHashSet::default());
        let mut functions = Vec::new();
        while let Some(symbol) = pending.pop() {
            match symbol {
                _ if !seen.insert(symbol) => {}
                Symbol::Function(index) => {
                    functions.push(index);
                    pending.extend(self.functions[index].symbols());
                }
                Symbol::Variable(index) => pending.extend(self.variables[index].relocations.iter().map(|r| r.symbol)),
                Symbol::Arguments => {}
            }
        }
        functions
    }
}
