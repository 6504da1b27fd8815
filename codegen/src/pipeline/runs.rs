//! Divides long blocks into runs, since the time of AMDGCN's schedulers grows with the square or the cube of a run.

use inkwell::attributes::AttributeLoc;
use inkwell::values::InstructionOpcode as Op;

use crate::llvm::{Ir, Node};

/// The weight of a run, in plain instructions.
pub const LONGEST: usize = 1024;
/// The same in a piece of a function, which may be little but loads and stores.
pub const LONGEST_IN_PIECE: usize = 128;
/// Each load or store in a run is compared with all the others.
const MOST_ACCESSES: usize = 128;
const WIDE_STORE_WEIGHT: usize = 6;
/// A load that follows a store may have to wait for it, and such chains are searched again and again.
const TURN_WEIGHT: usize = 16;
/// The code generator writes a division out.
const DIVISION_WEIGHT: usize = 16;
/// The value of a `memory` attribute for what touches no memory that the program can name.
const INACCESSIBLE_MEMORY: u64 = 0b1100;

/// Divides a block that is longer than two runs. The schedulers stop at a barrier, and the vectoriser at what might not
/// return.
pub fn divide<'c>(ir: &Ir<'c>, block: Node<'c>, length: usize) {
    let work = Vec::from_iter(block.instructions().skip_while(|it| it.operation() == Some(Op::Phi)));
    let weights = weights(&work, length / MOST_ACCESSES);
    if weights.iter().sum::<usize>() <= 2 * length {
        return;
    }
    let mut run = 0;
    for (&instruction, weight) in work[..work.len() - 1].iter().zip(weights) {
        run += weight;
        if run >= length {
            run = 0;
            ir.position_after(instruction);
            ir.intrinsic("llvm.amdgcn.sched.barrier", &[], &[ir.i32(0)]);
            let pause = ir.assembly("", "", true, None, &[]);
            pause.add_attribute(AttributeLoc::Function, ir.attribute("memory", INACCESSIBLE_MEMORY));
        }
    }
}

fn weights(instructions: &[Node], access_weight: usize) -> Vec<usize> {
    let mut has_stored = false;
    let weight = |instruction: &Node| {
        let lanes =
            || instruction.operand(0).ty().filter(|ty| ty.is_vector_type()).map(|ty| ty.into_vector_type().get_size());
        let ends_in_variable = || instruction.inputs().last().is_some_and(|last| !last.is_constant());
        match instruction.operation() {
            Some(Op::Load) if std::mem::take(&mut has_stored) => TURN_WEIGHT,
            Some(Op::Load) => access_weight,
            Some(Op::Store) => {
                has_stored = true;
                lanes().map_or(access_weight, |_| WIDE_STORE_WEIGHT.max(access_weight))
            }
            Some(Op::Call) if instruction.callee().name().starts_with("llvm.mem") => WIDE_STORE_WEIGHT,
            Some(Op::SDiv | Op::UDiv | Op::SRem | Op::URem | Op::FDiv) if ends_in_variable() => DIVISION_WEIGHT,
            // A variable index chooses among all of a vector's elements.
            Some(Op::ExtractElement | Op::InsertElement) if ends_in_variable() => lanes().unwrap_or(1) as usize,
            _ => 1,
        }
    };
    instructions.iter().map(weight).collect()
}
