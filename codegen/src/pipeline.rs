//! The passes between lowering and instruction selection.

use inkwell::OptimizationLevel;

use crate::llvm::{Ir, Machine};
use crate::lower::Summary;

pub fn tuned_machine_level(level: u8) -> OptimizationLevel {
    if level == 0 { OptimizationLevel::None } else { OptimizationLevel::Default }
}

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
    machine.run(&ir.module, &passes)
}

/// LLVM's standard pipeline, for devices whose code no other compiler optimises again.
pub fn optimise_fully(ir: &Ir, machine: &Machine, level: u8) -> Result<(), String> {
    machine.run(&ir.module, &format!("default<O{}>", level.min(3)))
}
