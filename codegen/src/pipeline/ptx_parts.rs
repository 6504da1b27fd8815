//! Takes a large module from inlining to PTX a few functions at a time.
//!
//! Each thread reads the functions of a part from the module's bitcode, and forgets them once they are written.

use std::ops::Range;

use rcuda_targets::Target;

use super::ptx::{refine_for_ptx, shape_accesses};
use super::{definitions, parts};
use crate::llvm::{self, Ir, Machine, Node, body};
use crate::ptx;

/// A module of fewer instructions is done before threads have paid for themselves.
const SMALLEST_MODULE: usize = 3000;
const SMALLEST_PART: usize = 300;
/// Each part goes through the list of the module's functions.
const MOST_PARTS: usize = 64;
/// Each thread has its own copy of the module's variables.
const MOST_THREADS: usize = 8;

/// `None` if the module does not suit, or if anything fails. It is then still whole, and the usual way finds the reason.
pub fn emit_ptx_in_parts(ir: &Ir, machine: &Machine, target: &Target) -> Option<Vec<u8>> {
    let sizes = Vec::from_iter(definitions(ir).map(|function| body(function).take(parts::LARGEST_ITEM + 1).count()));
    (sizes.iter().sum::<usize>() >= SMALLEST_MODULE).then_some(())?;
    let parts = parts::divide(&sizes, SMALLEST_PART, MOST_PARTS)?;
    // This settles the alignment of parameters, on which a function and its callers must agree.
    let mut called = definitions(ir).filter(|&function| Node::of(function).users().next().is_some());
    called.try_for_each(|function| machine.run_on(function, "nvptx-lower-args")).ok()?;
    let declarations = ptx::declarations(ir, target)?;

    let (bitcode, level) = (ir.bitcode(), machine.level());
    let texts = parts::run(&parts, MOST_THREADS, |taken| {
        let machine = Machine::new(target, level).ok()?;
        llvm::lazy_session(&bitcode, |ir| {
            let functions = Vec::from_iter(ir.functions().filter(|function| !function.is_declaration()));
            taken.map(|part: &Range<usize>| write(ir, &machine, target, &functions[part.clone()])).collect()
        })
    })?;
    Some(texts.into_iter().fold(declarations, |all, text| all + &text).into_bytes())
}

fn write(ir: &Ir, machine: &Machine, target: &Target, part: &[Node]) -> Option<String> {
    part.iter().all(|function| function.load_body()).then_some(())?;
    refine_for_ptx(ir, machine).and_then(|()| shape_accesses(ir, machine)).ok()?;
    let text = ptx::definitions(ir, target);
    part.iter().for_each(|function| function.forget_body());
    text
}
