//! The short pipeline for PTX. ptxas optimises again, so this does only what ptxas cannot, and a function gets only
//! the passes that it has a use for.

use inkwell::targets::TargetData;
use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rcuda_targets::Target;

use super::{bases, constants, copies, definitions, loops, offsets, placement, slots, spaces, unroll};
use crate::llvm::{Ir, Machine, Node, body, space_number};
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

const SEPARATE: &str = "separate-const-offset-from-gep,early-cse";
const WIDEN: &str = ",split-accesses,load-store-vectorizer,simplifycfg";
/// The code generator's passes for the work of [`shape_accesses`], which it would do several times over.
const SHAPED: &str = "nvptx-lower-args sroa gvn early-cse separate-const-offset-from-gep load-store-vectorizer";

const TIDY: &str = "sroa,early-cse,simplifycfg";
const COMBINE: &str = "instcombine<no-verify-fixpoint>";
/// `instcombine` checks each comparison against every branch on the same value, and `loop-rotate` finds the dominators
/// again for each exit, so a longer function does without them.
const MOST_BLOCKS_TO_COMBINE: u32 = 4096;
/// Giving a loop its standard form goes through it for each exit, so a function with more keeps its loops as they are.
const MOST_EXITS: usize = 256;
/// For each `freeze`, which every shuffle has, `instcombine` goes through the whole block.
const MOST_FREEZES_TO_COMBINE: usize = 1024;
/// Unrolls in full what is small, and otherwise only what is asked for.
const UNROLL: &str = "loop-unroll<O3;no-partial;no-runtime;no-peeling>";
/// Unrolling one loop can make another's trips constant.
const MOST_UNROLLING_ROUNDS: usize = 4;

/// The only part of the pipeline in which one function bears on another.
pub fn inline_for_ptx(ir: &Ir, machine: &Machine, summary: &Summary) -> Result<(), String> {
    if summary.gathers_loops {
        with_narrow_integers(ir, machine, unroll_before_inlining)?;
    }
    // Only a `__restrict__` pointer that is known to be read and never written gets `ld.global.nc`.
    let attributes = if summary.has_restrict { ",function-attrs" } else { "" };
    let passes = match summary.has_calls {
        true => format!("cgscc(devirt<2>(inline,function({TIDY}){attributes})),globaldce"),
        false if summary.has_restrict => format!("cgscc(function({TIDY}){attributes})"),
        false => format!("function({TIDY})"),
    };
    machine.run(&ir.module, &passes)
}

pub fn refine_for_ptx(ir: &Ir, machine: &Machine) -> Result<(), String> {
    with_narrow_integers(ir, machine, simplify)?;
    copies::widen(ir);
    definitions(ir).try_for_each(|function| spare_stack(ir, machine, function))
}

/// Takes a step on each function. The target's layout calls 64-bit integers native, so LLVM would otherwise widen sums
/// that take half the work in 32 bits.
fn with_narrow_integers<'c>(
    ir: &Ir<'c>,
    machine: &Machine,
    step: fn(&Ir<'c>, &Machine, FunctionValue<'c>) -> Result<(), String>,
) -> Result<(), String> {
    let layout = machine.layout().get_data_layout();
    let narrow = TargetData::create(&layout.as_str().to_string_lossy().replace("-n16:32:64", "-n16:32"));
    ir.module.set_data_layout(&narrow.get_data_layout());
    definitions(ir).try_for_each(|function| step(ir, machine, function))?;
    ir.module.set_data_layout(&layout);
    Ok(())
}

/// A loop is unrolled once here, where its many copies might make a function too long for any to be.
fn unroll_before_inlining<'c>(ir: &Ir<'c>, machine: &Machine, function: FunctionValue<'c>) -> Result<(), String> {
    if Node::of(function).users().next().is_none() || loops::find(function).is_empty() {
        return Ok(());
    }
    machine.run_on(function, TIDY)?;
    combine_and_unroll(ir, machine, function).map(drop)
}

/// The module's text from its `.version` on, with or without a comment before that.
pub fn emit_ptx(ir: &Ir, machine: &Machine, target: &Target) -> Result<Vec<u8>, String> {
    let mut omitted = OMITTED.to_vec();
    if machine.level() > 0 {
        shape_accesses(ir, machine)?;
        if let Some(text) = ptx::declarations(ir, target).and_then(|it| Some(it + &ptx::definitions(ir, target)?)) {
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

/// Gives loads and stores their address spaces, constant offsets and widths.
pub(super) fn shape_accesses(ir: &Ir, machine: &Machine) -> Result<(), String> {
    spaces::infer(ir, machine)?;
    constants::refuse_writes(ir)?;
    for function in definitions(ir) {
        bases::share(ir, machine.layout(), function);
        offsets::expose_constants(ir, function);
        let tidy = if may_widen(machine.layout(), function) { WIDEN } else { tidy_branches(function) };
        machine.run_on(function, &format!("{SEPARATE}{tidy},nvptx-tag-invariant-loads"))?;
        offsets::join_indices(ir, machine.layout(), function);
        placement::sink_into_long_loops(ir, function);
    }
    copies::widen(ir);
    placement::read_block_size_first(ir);
    definitions(ir).for_each(|function| _ = placement::sink_past_guard(ir, function));
    Ok(())
}

/// Accesses can be joined only where more is known of an address than that it suits one of them.
fn may_widen(layout: &TargetData, function: FunctionValue) -> bool {
    let tells_more = |instruction: Node| match instruction.operation() {
        _ if let Some((pointer, value)) = instruction.access() => {
            pointer.ty().and_then(space_number) != Some(ptx::GLOBAL)
                || pointer.is_constant()
                || value.ty().is_none_or(|ty| instruction.alignment() > layout.get_store_size(&ty))
        }
        Some(Op::Call) => instruction.callee().name() == "llvm.assume",
        Some(Op::IntToPtr) => true,
        _ => instruction.inputs().any(|input| input.is_constant() && input.ty().and_then(space_number).is_some()),
    };
    body(function).any(tells_more)
}

fn simplify<'c>(ir: &Ir<'c>, machine: &Machine, function: FunctionValue<'c>) -> Result<(), String> {
    if combine_and_unroll(ir, machine, function)? {
        machine.run_on(function, "simplifycfg")?;
        if unroll::request_interleaving(ir, function, &loops::find(function)) {
            machine.run_on(function, UNROLL)?;
        }
    }
    Ok(())
}

/// Returns whether there are loops to interleave.
///
/// `instcombine` is the dearest pass, so it runs before unrolling has multiplied the code.
fn combine_and_unroll<'c>(ir: &Ir<'c>, machine: &Machine, function: FunctionValue<'c>) -> Result<bool, String> {
    let run = |passes: &str| machine.run_on(function, passes).map(|()| loops::find(function));
    let is_long = function.count_basic_blocks() > MOST_BLOCKS_TO_COMBINE;
    let combine = if is_long || Node::of(function).blocks().any(freezes_much) { "instsimplify" } else { COMBINE };
    let found = loops::find(function);
    if found.is_empty() || found.iter().any(|it| it.exits().nth(MOST_EXITS).is_some()) {
        return machine.run_on(function, &format!("{combine}{}", tidy_branches(function))).map(|()| false);
    }
    let rotate = if is_long { "" } else { "loop-rotate," };
    let mut loops = run(&format!("{combine},loop-mssa({rotate}licm<no-allowspeculation>)"))?;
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
    Ok(!loops.is_empty())
}

fn tidy_branches(function: FunctionValue) -> &'static str {
    if function.count_basic_blocks() > 1 { ",simplifycfg" } else { "" }
}

fn freezes_much(block: Node) -> bool {
    block.instructions().filter(|it| it.operation() == Some(Op::Freeze)).nth(MOST_FREEZES_TO_COMBINE).is_some()
}

/// Puts in registers what it can of the arrays that are left, and keeps the elements of the others there for a while.
fn spare_stack<'c>(ir: &Ir<'c>, machine: &Machine, function: FunctionValue<'c>) -> Result<(), String> {
    if slots::of(function).next().is_none() {
        return Ok(());
    }
    if slots::choose_elements(ir, machine.layout(), function) {
        machine.run_on(function, &format!("instsimplify,dce,{TIDY}"))?;
    }
    if slots::of(function).next().is_some() && function.count_basic_blocks() <= MOST_BLOCKS_TO_COMBINE {
        machine.run_on(function, "early-cse<memssa>,loop-mssa(licm),gvn,dse")?;
        slots::drop_unread(machine.layout(), function);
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
