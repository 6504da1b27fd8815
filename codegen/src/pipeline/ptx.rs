//! The short pipeline for PTX. ptxas optimises again, so this does only what ptxas cannot, and a function gets only
//! the passes that it has a use for.

use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rcuda_targets::Target;

use super::{constants, copies, definitions, loops, offsets, placement, slots, spaces, unroll};
use crate::llvm::{Ir, Machine, Node, body};
use crate::lower::Summary;
use crate::ptx;

/// The passes of the code generator that PTX does without.
const OMITTED: &[&str] = &[
    // What no module of ours holds.
    "nvvm-reflect nvptx-lower-ctor-dtor gc-lowering shadow-stack-gc-lowering gc-analysis fixup-statepoint-caller-saved",
    "lowerinvoke callbrprepare objc-arc-contract safe-stack post-inline-ee-instrument fentry-insert",
    "xray-instrumentation machine-sanmd removeredundantdebugvalues livedebugvalues stack-frame-layout",
    "mergeicmps expand-memcmp replace-with-veclib partially-inline-libcalls",
    // What ptxas does again, knowing the real instructions and registers.
    "slsr nary-reassociate canon-freeze loop-reduce consthoist early-tailduplication opt-phis",
    "early-machinelicm machine-cse peephole-opt machine-scheduler stack-slot-coloring block-placement",
];

/// Gives loads and stores their constant offsets and widths.
const SHAPE_ACCESSES: &str = "separate-const-offset-from-gep,early-cse,split-accesses,load-store-vectorizer,simplifycfg,nvptx-tag-invariant-loads";
/// The code generator's passes for the same work, which it would do several times over.
const SHAPED: &str = "nvptx-lower-args sroa gvn early-cse separate-const-offset-from-gep load-store-vectorizer";

const TIDY: &str = "sroa,early-cse,simplifycfg";
const COMBINE: &str = "instcombine<no-verify-fixpoint>";
/// `instcombine` checks each comparison against every branch on the same value, so a longer function does without it.
const MOST_BLOCKS_TO_COMBINE: u32 = 4096;
/// Unrolls in full what is small, and otherwise only what is asked for.
const UNROLL: &str = "loop-unroll<O3;no-partial;no-runtime;no-peeling>";
/// Unrolling one loop can make another's trips constant.
const MOST_UNROLLING_ROUNDS: usize = 4;

pub fn optimise_for_ptx(ir: &Ir, machine: &Machine, summary: &Summary) -> Result<(), String> {
    // Only a `__restrict__` pointer that is known to be read and never written gets `ld.global.nc`.
    let attributes = if summary.has_restrict { ",function-attrs" } else { "" };
    let passes = match summary.has_calls {
        true => format!("cgscc(devirt<2>(inline,function({TIDY}){attributes})),globaldce"),
        false if summary.has_restrict => format!("cgscc(function({TIDY}){attributes})"),
        false => format!("function({TIDY})"),
    };
    machine.run(&ir.module, &passes)?;
    definitions(ir).try_for_each(|function| simplify(ir, machine, function))?;
    copies::widen(ir);
    definitions(ir).try_for_each(|function| spare_stack(ir, machine, function))
}

/// The module's text from its `.version` on, with or without a comment before that.
pub fn emit_ptx(ir: &Ir, machine: &Machine, target: &Target) -> Result<Vec<u8>, String> {
    let mut omitted = OMITTED.to_vec();
    if machine.optimises() {
        spaces::infer(ir, machine)?;
        constants::refuse_writes(ir)?;
        definitions(ir).for_each(|function| offsets::expose_constants(ir, function));
        machine.run(&ir.module, &format!("function({SHAPE_ACCESSES})"))?;
        definitions(ir).for_each(|function| offsets::join_indices(ir, machine.layout(), function));
        copies::widen(ir);
        placement::read_block_size_first(ir);
        definitions(ir).for_each(|function| _ = placement::sink_past_guard(ir, function));
        let has_lines = ir.module.get_global_metadata_size("llvm.dbg.cu") > 0;
        if let Some(text) = (!has_lines).then(|| ptx::write(ir, target)).flatten() {
            return Ok(text.into_bytes());
        }
        definitions(ir).for_each(|function| placement::sink_offsets(ir, function));
        omitted.push(SHAPED);
    }
    if !definitions(ir).flat_map(body).any(is_slow_division) {
        omitted.push("codegenprepare");
    }
    machine.emit(&ir.module, false, &omitted)
}

/// `instcombine` is the dearest pass, so it runs before unrolling has multiplied the code.
fn simplify<'c>(ir: &Ir<'c>, machine: &Machine, function: FunctionValue<'c>) -> Result<(), String> {
    let run = |passes: &str| machine.run_on(function, passes).map(|()| loops::find(function));
    let combine = if function.count_basic_blocks() > MOST_BLOCKS_TO_COMBINE { "instsimplify" } else { COMBINE };
    if loops::find(function).is_empty() {
        return machine.run_on(function, &format!("{combine},simplifycfg"));
    }
    let mut loops = run(&format!("{combine},loop-mssa(loop-rotate,licm)"))?;
    unroll::request_in_full(ir, machine.layout(), function, &loops);
    for _ in 0..MOST_UNROLLING_ROUNDS {
        unroll::limit_requests(ir, &loops);
        if !loops.iter().any(unroll::is_candidate) {
            break;
        }
        let size = work_in(function);
        loops = run(UNROLL)?;
        if work_in(function) == size {
            break;
        }
        // `sccp` finds the sums that cannot wrap now that the counters are constants.
        loops = run(&format!("{TIDY},sccp"))?;
    }
    if !loops.is_empty() && unroll::request_interleaving(ir, function, &run("simplifycfg")?) {
        machine.run_on(function, UNROLL)?;
    }
    Ok(())
}

/// Puts in registers what it can of the arrays that are left, and keeps the elements of the others there for a while.
fn spare_stack<'c>(ir: &Ir<'c>, machine: &Machine, function: FunctionValue<'c>) -> Result<(), String> {
    if slots::choose_elements(ir, machine.layout(), function) {
        machine.run_on(function, &format!("instsimplify,dce,{TIDY}"))?;
    }
    if slots::of(function).next().is_some() && function.count_basic_blocks() <= MOST_BLOCKS_TO_COMBINE {
        machine.run_on(function, "early-cse<memssa>,loop-mssa(licm),gvn,dse")?;
    }
    Ok(())
}

/// The number of instructions, without those that LLVM adds to give loops their standard form.
fn work_in(function: FunctionValue) -> usize {
    body(function).filter(|instruction| !matches!(instruction.operation(), Some(Op::Phi | Op::Br))).count()
}

/// A 64-bit division is a long subroutine. `codegenprepare` goes round it when both operands fit in 32 bits.
fn is_slow_division(instruction: Node) -> bool {
    matches!(instruction.operation(), Some(Op::UDiv | Op::SDiv | Op::URem | Op::SRem))
        && instruction.bits() == Some(64)
        && instruction.inputs().nth(1).is_some_and(|divisor| !divisor.is_constant())
}
