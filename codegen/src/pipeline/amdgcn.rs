//! The pipeline for AMDGCN. No other compiler optimises the code again, so this is LLVM's standard one.
//!
//! LLVM's time grows faster than a function's length, a block's length and the nesting of branches. All three are
//! bounded here, at sizes that few real kernels reach.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::values::FunctionValue;
use rcuda_targets::Target;

use super::{amdgcn_parts, chains, constants, definitions, loops, pieces, runs, unroll};
use crate::llvm::{Ir, Machine, Node, body};

/// Shortening live ranges across `else` takes time that grows with the cube of a function's blocks.
const MOST_BLOCKS_TO_SHORTEN: u32 = 512;
/// Reusing earlier sums and products takes memory that grows with the square of a function's instructions.
const MOST_INSTRUCTIONS_TO_REUSE: usize = 12_000;
/// It also chains a block's addresses to one another, and later passes follow the whole chain for each.
const MOST_ACCESSES_TO_REUSE: usize = 192;
/// The optimiser vectorises neither a piece nor a function with a longer block. That would take most of its time.
const LONGEST_VECTORISED_BLOCK: usize = 8192;
/// Giving structure to loops with several entries takes time that grows with a power of their number.
const MOST_TANGLES: u32 = 64;
/// So does giving it to a run of places that can each be jumped to.
const LONGEST_LADDER: u32 = 300;
/// The attribute that keeps LLVM's vectorisers out of a function.
const UNVECTORISED: &str = "noimplicitfloat";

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
    if definitions(ir).any(is_slow_to_reuse) {
        omitted.push("slsr nary-reassociate");
    }
    // Inlining and unrolling may have made other functions long.
    pieces::cut(ir, machine)?;
    if definitions(ir).any(|function| function.count_basic_blocks() > MOST_BLOCKS_TO_SHORTEN) {
        omitted.push("si-opt-vgpr-liverange");
    }
    follow_traps(ir);
    for function in definitions(ir) {
        let length = if is_huge(function) { runs::LONGEST_IN_PIECE } else { runs::LONGEST };
        // Loads and stores are still worth joining, a run at a time.
        function.remove_enum_attribute(AttributeLoc::Function, Attribute::get_named_enum_kind_id(UNVECTORISED));
        for block in Node::of(function).blocks() {
            chains::break_sums(block);
            runs::divide(ir, block, length);
        }
    }
    match is_object.then(|| amdgcn_parts::emit(ir, target, machine.level(), &omitted)).flatten() {
        Some(objects) => Ok(objects),
        None => Ok(vec![machine.emit(&ir.module, is_object, &omitted)?]),
    }
}

fn is_slow_to_vectorise(machine: &Machine, function: FunctionValue) -> Result<bool, String> {
    let longest = Node::of(function).blocks().map(|block| block.instructions().count()).max().unwrap_or(0);
    if !(runs::LONGEST..=LONGEST_VECTORISED_BLOCK).contains(&longest) {
        return Ok(longest > LONGEST_VECTORISED_BLOCK);
    }
    // Until then, a chain may go through a variable.
    machine.run_on(function, "sroa")?;
    Ok(Node::of(function).blocks().any(chains::is_slow_to_vectorise))
}

fn is_slow_to_reuse(function: FunctionValue) -> bool {
    let is_crowded = |block: Node| block.instructions().filter_map(Node::access).nth(MOST_ACCESSES_TO_REUSE).is_some();
    is_huge(function)
        || body(function).nth(MOST_INSTRUCTIONS_TO_REUSE).is_some()
        || Node::of(function).blocks().any(is_crowded)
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
