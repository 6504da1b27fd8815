//! All that code generation does differently from one kind of device to another.
//!
//! The numbers of address spaces and the features of processors belong to the `targets` crate.

mod amdgcn;
mod code_object;
mod nvptx;
mod spirv;

use inkwell::GlobalVisibility;
use inkwell::attributes::AttributeLoc;
use inkwell::values::{FunctionValue, GlobalValue};
use rcuda_sema::tree::KernelProperties;
use rcuda_targets::{AddressSpace, Target, Triple};

use crate::llvm::{Ir, Machine, Type, Value};
use crate::lower::Summary;
use crate::{FloatModes, Options};

pub trait Backend {
    /// Registers this back end, and no other, with LLVM.
    fn initialise(&self);

    /// The attribute that passes a class by value to a kernel or a device function, and the space of its address.
    fn by_value(&self, is_kernel: bool) -> (&'static str, AddressSpace);

    /// Whether a kernel may treat such a parameter as a variable of its own.
    fn has_writable_kernel_params(&self) -> bool;

    /// The space that a kernel's unqualified pointer parameters are declared to point into.
    fn kernel_pointer_space(&self) -> AddressSpace;

    /// The visibility of what the module defines and others may name.
    fn visibility(&self) -> GlobalVisibility;

    fn describe_module(&self, ir: &Ir, options: &Options);

    /// Gives a function its calling convention and launch properties, and marks its `__grid_constant__` parameters.
    fn describe_kernel<'c>(
        &self,
        ir: &Ir<'c>,
        kernel: FunctionValue<'c>,
        properties: &KernelProperties,
        constants: &[u32],
    );

    fn mark_managed<'c>(&self, ir: &Ir<'c>, variable: GlobalValue<'c>);

    /// A single-precision division that need not be correctly rounded.
    fn approximate_quotient<'c>(&self, ir: &Ir<'c>, left: Value<'c>, right: Value<'c>, modes: FloatModes) -> Value<'c>;

    /// A `float` or `double` truncated to 32 or 64 bits with saturation, if that takes no extra instruction.
    fn saturating_conversion<'c>(
        &self,
        ir: &Ir<'c>,
        value: Value<'c>,
        to: Type<'c>,
        is_signed: bool,
        modes: FloatModes,
    ) -> Option<Value<'c>>;

    /// Whether inline assembly may need the other lanes of its warp to run it too.
    fn may_involve_other_lanes(&self, assembly: &str) -> bool;

    /// The scalar functions of libclc, as bitcode, unless the run time has its own.
    fn maths_library(&self) -> Option<&'static [u8]>;

    /// Optimises a module at an `-O` level of at least 1.
    fn optimise(&self, ir: &Ir, machine: &Machine, summary: &Summary, level: u8) -> Result<(), String>;

    /// The part of optimising that comes after [`Self::optimise`] and takes each function by itself.
    fn refine(&self, _ir: &Ir, _machine: &Machine) -> Result<(), String> {
        Ok(())
    }

    /// What refining and emitting would give, if several threads can make it sooner.
    fn emit_in_parts(&self, _ir: &Ir, _machine: &Machine, _target: &Target) -> Option<Vec<u8>> {
        None
    }

    /// Assembly, or with `is_object` what the vendor's driver loads.
    fn emit(&self, ir: &Ir, machine: &Machine, target: &Target, is_object: bool) -> Result<Vec<u8>, String>;
}

pub fn find(target: &Target) -> &'static dyn Backend {
    match target.triple() {
        Triple::NvptxCuda | Triple::NvptxOpenCl => &nvptx::Nvptx,
        Triple::Amdgcn => &amdgcn::Amdgcn,
        Triple::SpirvAmd | Triple::Spirv => &spirv::Spirv,
    }
}

/// Gives a function definition the floating-point environment that the options ask for.
pub fn describe_function(ir: &Ir, function: FunctionValue, options: &Options) {
    if options.float.flush_denormals {
        set_property(ir, function, "denormal-fp-math-f32", "preserve-sign,preserve-sign");
    }
}

fn set_property(ir: &Ir, function: FunctionValue, name: &str, value: impl ToString) {
    function.add_attribute(AttributeLoc::Function, ir.context.create_string_attribute(name, &value.to_string()));
}

/// Sets each property that has a limit. A limit of zero means none.
fn set_limits(ir: &Ir, function: FunctionValue, limits: &[(&str, Option<u32>)]) {
    for &(name, limit) in limits {
        if let Some(limit @ 1..) = limit {
            set_property(ir, function, name, limit);
        }
    }
}
