//! SPIR-V, for OpenCL run times and for AMD's. LLVM only optimises: [`crate::spirv`] writes the module.

use inkwell::GlobalVisibility;
use inkwell::values::{FastMathFlags, FunctionValue, GlobalValue, InstructionOpcode as Op};
use llvm_sys::LLVMCallConv;
use rcuda_sema::tree::KernelProperties;
use rcuda_targets::{AddressSpace, Target};

use super::{Backend, set_property};
use crate::llvm::{Ir, Machine, Type, Value};
use crate::lower::Summary;
use crate::{FloatModes, Options, spirv};

pub struct Spirv;

impl Backend for Spirv {
    fn initialise(&self) {}

    fn by_value(&self, _is_kernel: bool) -> (&'static str, AddressSpace) {
        ("byval", AddressSpace::Private)
    }

    fn has_writable_kernel_params(&self) -> bool {
        true
    }

    fn kernel_pointer_space(&self) -> AddressSpace {
        AddressSpace::Global
    }

    fn visibility(&self) -> GlobalVisibility {
        GlobalVisibility::Default
    }

    fn describe_module(&self, _ir: &Ir, _options: &Options) {}

    fn describe_kernel<'c>(
        &self,
        ir: &Ir<'c>,
        kernel: FunctionValue<'c>,
        properties: &KernelProperties,
        _constants: &[u32],
    ) {
        kernel.set_call_conventions(LLVMCallConv::LLVMSPIRKERNELCallConv as u32);
        if let Some([x, y, z]) = properties.block_size {
            set_property(ir, kernel, spirv::GROUP_SIZE, format!("{x},{y},{z}"));
        }
    }

    /// Managed variables are plain device variables here.
    fn mark_managed<'c>(&self, _ir: &Ir<'c>, _variable: GlobalValue<'c>) {}

    fn approximate_quotient<'c>(&self, ir: &Ir<'c>, left: Value<'c>, right: Value<'c>, modes: FloatModes) -> Value<'c> {
        let flags = if modes.approximate { FastMathFlags::AllowReciprocal } else { FastMathFlags::empty() };
        ir.with_flags(ir.binary(Op::FDiv, left, right), flags)
    }

    fn saturating_conversion<'c>(
        &self,
        ir: &Ir<'c>,
        value: Value<'c>,
        to: Type<'c>,
        is_signed: bool,
        _modes: FloatModes,
    ) -> Option<Value<'c>> {
        ir.intrinsic(if is_signed { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" }, &[to, value.get_type()], &[value])
    }

    fn may_involve_other_lanes(&self, _assembly: &str) -> bool {
        true
    }

    fn maths_library(&self) -> Option<&'static [u8]> {
        None
    }

    /// The run time optimises again, for a device that only it knows. What is done here makes the module small, and
    /// frees the pointers in local variables for the writer to find their address spaces.
    fn optimise(&self, ir: &Ir, machine: &Machine, summary: &Summary, _level: u8) -> Result<(), String> {
        spirv::declare_effects(ir);
        // There is no C library for LLVM to turn a loop or a `printf` into a call to.
        ir.module.get_functions().for_each(|function| set_property(ir, function, "no-builtins", ""));
        let mut passes = String::from("function(sroa,early-cse,simplifycfg)");
        if summary.has_calls {
            passes += ",cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce";
        }
        machine.run(&ir.module, &passes)
    }

    fn emit(&self, ir: &Ir, _machine: &Machine, target: &Target, is_object: bool) -> Result<Vec<u8>, String> {
        spirv::write(ir, target, !is_object)
    }
}
