//! `__restrict__` parameters.
//!
//! LLVM's `noalias` also says that no barrier changes what a pointer points to, yet other threads store through their
//! copy of the same parameter. So a pointer that may be written through gets it only where nothing synchronises.

use inkwell::attributes::AttributeLoc;
use inkwell::values::{CallSiteValue, FunctionValue, InstructionOpcode as Op, InstructionValue};
use rcuda_frontend::stack::deeper;
use rcuda_sema::tree::{Execution, Function, FunctionId};
use rustc_hash::FxHashMap;

use super::Body;
use crate::llvm::has_side_effects;

impl<'c> Body<'_, '_, 'c> {
    pub(super) fn mark_restrict(&mut self, defined: &[(FunctionId, FunctionValue<'c>)]) {
        let maths = self.symbols.functions().filter(|&(id, declared)| is_maths(&self.program.functions[id], declared));
        let mut known: FxHashMap<_, _> = maths.map(|(_, declared)| (declared, false)).collect();
        for &(id, definition) in defined {
            let function = &self.program.functions[id];
            let params = function.body.map_or(&[][..], |body| body.params);
            for (index, &param) in (definition.count_params() - params.len() as u32..).zip(params) {
                let ty = self.program.locals[param].ty;
                let Some(pointee) = ty.pointee().filter(|_| ty.quals.is_restrict) else { continue };
                if !pointee.quals.is_volatile && (pointee.quals.is_const || !synchronises(definition, &mut known)) {
                    definition.add_attribute(AttributeLoc::Param(index), self.ir.attribute("noalias", 0));
                    self.summary.has_restrict |= function.execution == Execution::Kernel;
                }
            }
        }
    }
}

fn synchronises<'c>(function: FunctionValue<'c>, known: &mut FxHashMap<FunctionValue<'c>, bool>) -> bool {
    if let Some(&answer) = known.get(&function) {
        return answer;
    }
    known.insert(function, true);
    let answer = if function.count_basic_blocks() == 0 {
        let name = function.get_name().to_string_lossy();
        ["bar", "fence"].iter().any(|word| name.contains(word)) || !name.starts_with("llvm.")
    } else {
        let mut instructions = function.get_basic_block_iter().flat_map(|block| block.get_instructions());
        deeper(|| instructions.any(|instruction| orders_memory(instruction, known)))
    };
    known.insert(function, answer);
    answer
}

/// Whether it is one of the maths functions that the device library imports. A user's import may do anything.
fn is_maths(function: &Function, declared: FunctionValue) -> bool {
    let gives_float = declared.get_type().get_return_type().is_some_and(|result| result.is_float_type());
    function.is_library && function.body.is_none() && gives_float
}

fn orders_memory<'c>(instruction: InstructionValue<'c>, known: &mut FxHashMap<FunctionValue<'c>, bool>) -> bool {
    match instruction.get_opcode() {
        Op::Fence | Op::AtomicCmpXchg => true,
        Op::Call => CallSiteValue::try_from(instruction).is_ok_and(|call| match call.get_called_fn_value() {
            Some(callee) => synchronises(callee, known),
            None => has_side_effects(call),
        }),
        _ => instruction.get_atomic_ordering().is_ok_and(|order| order > inkwell::AtomicOrdering::Monotonic),
    }
}
