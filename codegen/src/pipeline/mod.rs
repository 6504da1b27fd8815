//! Which of LLVM's passes run. `docs/code-generation.md` gives the reasons and the measurements.

mod copies;

use crate::llvm::{Ir, Machine};
use crate::lower::Summary;

/// The passes of the code generator that PTX does without.
pub const OMITTED_FOR_PTX: &[&str] = &[
    // What no module of ours holds.
    "nvvm-reflect nvptx-lower-ctor-dtor gc-lowering shadow-stack-gc-lowering gc-analysis fixup-statepoint-caller-saved",
    "lowerinvoke callbrprepare objc-arc-contract safe-stack post-inline-ee-instrument fentry-insert",
    "xray-instrumentation machine-sanmd removeredundantdebugvalues livedebugvalues stack-frame-layout",
    "mergeicmps expand-memcmp replace-with-veclib partially-inline-libcalls",
    // What ptxas does again, knowing the real instructions and registers.
    "slsr nary-reassociate canon-freeze loop-reduce consthoist codegenprepare early-tailduplication opt-phis",
    "early-machinelicm machine-cse machine-sink peephole-opt machine-scheduler stack-slot-coloring block-placement",
];

/// A short pipeline, since ptxas optimises again. It does what ptxas cannot, and skips what the module has no use for.
pub fn optimise_for_ptx(ir: &Ir, machine: &Machine, summary: &Summary) -> Result<(), String> {
    let mut passes = String::from("function(sroa,early-cse,simplifycfg)");
    if summary.has_calls {
        passes += ",cgscc(inline,function(sroa,instcombine<no-verify-fixpoint>,simplifycfg)),globaldce";
    }
    if summary.has_loops {
        passes += ",function(loop-mssa(loop-rotate,licm),loop(indvars,loop-unroll-full),sroa,early-cse<memssa>)";
    }
    passes += ",function(instcombine<no-verify-fixpoint>,loop-unroll<O3>,simplifycfg)";
    if summary.has_restrict {
        passes += ",cgscc(function-attrs)";
    }
    machine.run(&ir.module, &passes)?;
    copies::widen(ir);
    Ok(())
}

/// LLVM's standard pipeline, for devices whose code no other compiler optimises again.
pub fn optimise_fully(ir: &Ir, machine: &Machine, level: u8) -> Result<(), String> {
    machine.run(&ir.module, &format!("default<O{}>", level.min(3)))
}
