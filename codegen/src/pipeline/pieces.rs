//! Cuts each function that is too long for LLVM's AMDGCN passes into pieces, which it calls.

use inkwell::attributes::AttributeLoc;
use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use llvm_sys::LLVMCallConv;

use super::{definitions, sums};
use crate::llvm::{Ir, Machine, Node, body};

/// Once a piece has a variable's address, the variable stays in memory.
const TIDY: &str = "sroa<modify-cfg>,simplifycfg<switch-to-lookup>";
/// Merges repeated values, and lets the pieces see which addresses are a constant apart.
const MERGE: &str = "early-cse,infer-address-spaces,sccp,separate-const-offset-from-gep,early-cse";
/// All that a piece without branches or calls has a use for.
const FINISH: &str = "instcombine<no-verify-fixpoint>,gvn,dse,dce";
/// The attribute that `outline` gives each piece.
const PIECE: &str = "rcuda-piece";
/// The attribute that keeps all further passes of the optimiser out of a function.
const FINISHED: &str = "rcuda-finished";

pub fn cut(ir: &Ir, machine: &Machine) -> Result<(), String> {
    too_long(ir).try_for_each(|function| machine.run_on(function, TIDY))?;
    machine.run(&ir.module, "outline")
}

/// First does what would span the pieces and takes linear time, which may leave nothing to cut.
pub fn shrink_and_cut(ir: &Ir, machine: &Machine) -> Result<(), String> {
    for function in too_long(ir) {
        machine.run_on(function, TIDY)?;
        if Node::of(function).is_too_long() {
            mark_unchanging_loads(ir, function);
            machine.run_on(function, MERGE)?;
            sums::gather_terms(ir, function);
            machine.run_on(function, "dce")?;
        }
    }
    machine.run(&ir.module, "outline")?;
    for piece in definitions(ir).filter(|&function| is_piece(function)) {
        machine.run_on(piece, "simplifycfg")?;
        let is_call = |instruction: Node| instruction.direct_callee().is_some_and(|callee| !callee.is_declaration());
        if piece.count_basic_blocks() == 1 && !body(piece).any(is_call) {
            machine.run_on(piece, FINISH)?;
            piece.add_attribute(AttributeLoc::Function, ir.context.create_string_attribute(FINISHED, ""));
        }
    }
    Ok(())
}

/// A piece would not know that nothing writes what a kernel only reads through a `__restrict__` pointer.
fn mark_unchanging_loads<'c>(ir: &Ir<'c>, function: FunctionValue<'c>) {
    let is_kernel = function.get_call_conventions() == LLVMCallConv::LLVMAMDGPUKERNELCallConv as u32;
    for (index, parameter) in (0..).zip(Node::of(function).parameters()) {
        if is_kernel && Node::of(function).attribute(AttributeLoc::Param(index), "noalias").is_some() {
            only_loads(parameter).into_iter().flatten().for_each(|load| _ = ir.as_invariant(load.value()));
        }
    }
}

/// `None` if the pointer has any other use.
fn only_loads(pointer: Node) -> Option<Vec<Node>> {
    let (mut loads, mut pending) = (Vec::new(), Vec::from_iter(pointer.users()));
    while let Some(user) = pending.pop() {
        match user.operation()? {
            Op::GetElementPtr | Op::AddrSpaceCast => pending.extend(user.users()),
            Op::Load if user.is_plain_access() => loads.push(user),
            _ => return None,
        }
    }
    Some(loads)
}

pub fn is_piece(function: FunctionValue) -> bool {
    function.get_string_attribute(AttributeLoc::Function, PIECE).is_some()
}

fn too_long<'c>(ir: &Ir<'c>) -> impl Iterator<Item = FunctionValue<'c>> {
    definitions(ir).filter(|&function| Node::of(function).is_too_long())
}
