//! The pipeline for AMDGCN. No other compiler optimises the code again, so this is LLVM's standard one.
//!
//! LLVM's time grows faster than a function's length, a block's length and the nesting of branches. All three are
//! bounded here, at sizes that few real kernels reach.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rcuda_targets::Target;

use super::{amdgcn_parts, chains, constants, definitions, loops, pieces, unroll};
use crate::llvm::{Ir, Machine, Node, body};

/// The scheduler and the vectoriser see at most this many instructions at a time.
const LONGEST_RUN: usize = 1024;
/// The same for a piece of a function, which may be little but loads and stores.
const LONGEST_RUN_IN_PIECE: usize = 128;
/// Shortening live ranges across `else` takes time that grows with the cube of a function's blocks.
const MOST_BLOCKS_TO_SHORTEN: u32 = 512;
/// Reusing earlier sums and products takes memory that grows with the square of a function's instructions.
const MOST_INSTRUCTIONS_TO_REUSE: usize = 12_000;
/// The optimiser vectorises neither a piece nor a function with a longer block. That would take most of its time.
const LONGEST_VECTORISED_BLOCK: usize = 8192;
/// Giving structure to loops with several entries takes time that grows with a power of their number.
const MOST_TANGLES: u32 = 64;
/// So does giving it to a run of places that can each be jumped to.
const LONGEST_LADDER: u32 = 300;
/// Scheduling takes time that grows with the cube of a run's wide stores, so each counts as this many instructions.
const WIDE_STORE_WEIGHT: usize = 6;
/// The attribute that keeps LLVM's vectorisers out of a function.
const UNVECTORISED: &str = "noimplicitfloat";
/// The value of a `memory` attribute for what touches no memory that the program can name.
const INACCESSIBLE_MEMORY: u64 = 0b1100;

pub fn optimise_for_amdgcn(ir: &Ir, machine: &Machine, level: u8) -> Result<(), String> {
    definitions(ir).try_for_each(check_jumps)?;
    definitions(ir).for_each(|function| unroll::limit_requests(ir, &loops::find(function)));
    machine.run(&ir.module, "always-inline")?;
    pieces::shrink_and_cut(ir, machine)?;
    for function in definitions(ir) {
        if pieces::is_piece(function) || is_slow_to_vectorise(machine, function)? {
            function.add_attribute(AttributeLoc::Function, ir.attribute(UNVECTORISED, 0));
        }
    }
    machine.run(&ir.module, &format!("default<O{}>", level.min(3)))
}

/// One assembly text, or with `is_object` one or more relocatable objects.
pub fn emit_amdgcn(ir: &Ir, machine: &Machine, target: &Target, is_object: bool) -> Result<Vec<Vec<u8>>, String> {
    definitions(ir).try_for_each(check_jumps)?;
    constants::refuse_writes(ir)?;
    let mut omitted = Vec::new();
    if definitions(ir).any(|function| is_huge(function) || body(function).nth(MOST_INSTRUCTIONS_TO_REUSE).is_some()) {
        omitted.push("slsr nary-reassociate");
    }
    // Inlining and unrolling may have made other functions long.
    pieces::cut(ir, machine)?;
    if definitions(ir).any(|function| function.count_basic_blocks() > MOST_BLOCKS_TO_SHORTEN) {
        omitted.push("si-opt-vgpr-liverange");
    }
    follow_traps(ir);
    for function in definitions(ir) {
        let length = if is_huge(function) { LONGEST_RUN_IN_PIECE } else { LONGEST_RUN };
        // Loads and stores are still worth joining, a run at a time.
        function.remove_enum_attribute(AttributeLoc::Function, Attribute::get_named_enum_kind_id(UNVECTORISED));
        for block in Node::of(function).blocks() {
            chains::break_sums(block);
            divide(ir, block, length);
        }
    }
    match is_object.then(|| amdgcn_parts::emit(ir, target, machine.level(), &omitted)).flatten() {
        Some(objects) => Ok(objects),
        None => Ok(vec![machine.emit(&ir.module, is_object, &omitted)?]),
    }
}

fn is_slow_to_vectorise(machine: &Machine, function: FunctionValue) -> Result<bool, String> {
    let longest = Node::of(function).blocks().map(|block| block.instructions().count()).max().unwrap_or(0);
    if !(LONGEST_RUN..=LONGEST_VECTORISED_BLOCK).contains(&longest) {
        return Ok(longest > LONGEST_VECTORISED_BLOCK);
    }
    // Until then, a chain may go through a variable.
    machine.run_on(function, "sroa")?;
    Ok(Node::of(function).blocks().any(chains::is_slow_to_vectorise))
}

fn is_huge(function: FunctionValue) -> bool {
    pieces::is_piece(function) || Node::of(function).attribute(AttributeLoc::Function, UNVECTORISED).is_some()
}

/// Refuses the control flow that no cut makes simpler.
fn check_jumps(function: FunctionValue) -> Result<(), String> {
    let function = Node::of(function);
    let refuse =
        |problem, limit| Err(format!("in '{}': for AMDGCN, {problem} than the limit of {limit}", function.name()));
    if function.tangles() > MOST_TANGLES {
        refuse("more loops have a jump into their middle", MOST_TANGLES)
    } else if function.longest_ladder() > LONGEST_LADDER {
        refuse("more cases or labels fall through to one another", LONGEST_LADDER)
    } else {
        Ok(())
    }
}

/// Puts an empty statement after each trap. After a trap that ends its block, LLVM 22 leaves the rest of the function's
/// pseudo-instructions unexpanded on gfx11.
fn follow_traps(ir: &Ir) {
    for trap in Vec::from_iter(ir.module.get_function("llvm.trap").into_iter().flat_map(|it| Node::of(it).users())) {
        ir.position_after(trap);
        ir.assembly("", "", true, None, &[]);
    }
}

/// Divides a block that is longer than two runs. The schedulers stop at a barrier, and the vectoriser at what might not
/// return.
fn divide<'c>(ir: &Ir<'c>, block: Node<'c>, length: usize) {
    let work = Vec::from_iter(block.instructions().skip_while(|it| it.operation() == Some(Op::Phi)));
    let weight = |instruction: Node| match instruction.operation() {
        Some(Op::Store) if instruction.operand(0).ty().is_some_and(|ty| ty.is_vector_type()) => WIDE_STORE_WEIGHT,
        Some(Op::Call) if instruction.callee().name().starts_with("llvm.mem") => WIDE_STORE_WEIGHT,
        _ => 1,
    };
    if work.iter().map(|&it| weight(it)).sum::<usize>() <= 2 * length {
        return;
    }
    let mut run = 0;
    for &instruction in &work[..work.len() - 1] {
        run += weight(instruction);
        if run >= length {
            run = 0;
            ir.position_after(instruction);
            ir.intrinsic("llvm.amdgcn.sched.barrier", &[], &[ir.i32(0)]);
            let pause = ir.assembly("", "", true, None, &[]);
            pause.add_attribute(AttributeLoc::Function, ir.attribute("memory", INACCESSIBLE_MEMORY));
        }
    }
}
