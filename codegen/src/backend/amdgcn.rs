//! AMD devices, through the HSA run time's code objects.

use inkwell::GlobalVisibility;
use inkwell::module::FlagBehavior;
use inkwell::targets::{InitializationConfig, Target};
use inkwell::values::{BasicValue, FastMathFlags, FunctionValue, GlobalValue, InstructionOpcode as Op};
use llvm_sys::LLVMCallConv;
use rcuda_sema::tree::KernelProperties;
use rcuda_targets::{AddressSpace, LARGEST_BLOCK};

use super::{Backend, code_object, set_limits, set_property};
use crate::llvm::{Ir, Machine, Type, Value};
use crate::lower::Summary;
use crate::{FloatModes, Options, pipeline};

const CODE_OBJECT_VERSION: i64 = 600;
const WAVES: &str = "amdgpu-waves-per-eu";
/// LLVM's extent for a cluster whose size the launch gives.
const VARIABLE_CLUSTER: u32 = 1024;
/// The error, in units in the last place, that OpenCL and HIP allow a division that is not precise.
const DIVISION_ERROR: f64 = 2.5;

pub struct Amdgcn;

impl Backend for Amdgcn {
    fn initialise(&self) {
        Target::initialize_amd_gpu(&InitializationConfig::default());
    }

    fn by_value(&self, is_kernel: bool) -> (&'static str, AddressSpace) {
        if is_kernel { ("byref", AddressSpace::Constant) } else { ("byval", AddressSpace::Private) }
    }

    fn has_writable_kernel_params(&self) -> bool {
        false
    }

    fn kernel_pointer_space(&self) -> AddressSpace {
        AddressSpace::Global
    }

    fn visibility(&self) -> GlobalVisibility {
        GlobalVisibility::Protected
    }

    fn describe_module(&self, ir: &Ir, _options: &Options) {
        ir.module.add_basic_value_flag("amdhsa_code_object_version", FlagBehavior::Error, ir.i32(CODE_OBJECT_VERSION));
    }

    fn describe_kernel<'c>(
        &self,
        ir: &Ir<'c>,
        kernel: FunctionValue<'c>,
        properties: &KernelProperties,
        _constants: &[u32],
    ) {
        kernel.set_call_conventions(LLVMCallConv::LLVMAMDGPUKERNELCallConv as u32);
        let exact = properties.block_size.map(|size| size.iter().product());
        let most = exact.or(properties.max_threads).map_or(LARGEST_BLOCK, |most| most.min(LARGEST_BLOCK));
        set_property(ir, kernel, "amdgpu-flat-work-group-size", format!("{},{most}", exact.unwrap_or(1)));
        set_property(ir, kernel, "uniform-work-group-size", true);
        set_limits(ir, kernel, &[("amdgpu-num-vgpr", properties.max_vector_registers.or(properties.max_registers))]);
        match (properties.min_waves, properties.max_waves) {
            (least, Some(most)) => set_property(ir, kernel, WAVES, format!("{},{most}", least.unwrap_or(1))),
            (least, None) => set_limits(ir, kernel, &[(WAVES, least)]),
        }
        if let Some(dims) = properties.cluster_dims {
            let [x, y, z] = if dims == [0; 3] { [VARIABLE_CLUSTER; 3] } else { dims };
            set_property(ir, kernel, "amdgpu-cluster-dims", format!("{x},{y},{z}"));
        }
        if let Some(size) = properties.block_size {
            let node = ir.context.metadata_node(&size.map(|extent| ir.i32(extent.into()).into()));
            kernel.as_global_value().set_metadata(node, ir.context.get_kind_id("reqd_work_group_size"));
        }
    }

    /// Managed variables are plain device variables here.
    fn mark_managed<'c>(&self, _ir: &Ir<'c>, _variable: GlobalValue<'c>) {}

    fn approximate_quotient<'c>(&self, ir: &Ir<'c>, left: Value<'c>, right: Value<'c>, modes: FloatModes) -> Value<'c> {
        let quotient = ir.binary(Op::FDiv, left, right);
        if let Some(division) = quotient.as_instruction_value() {
            let error = ir.context.metadata_node(&[ir.context.f32_type().const_float(DIVISION_ERROR).into()]);
            division.set_metadata(error, ir.context.get_kind_id("fpmath")).ok();
        }
        ir.with_flags(quotient, if modes.approximate { FastMathFlags::ApproxFunc } else { FastMathFlags::empty() })
    }

    fn saturating_conversion<'c>(
        &self,
        ir: &Ir<'c>,
        value: Value<'c>,
        to: Type<'c>,
        is_signed: bool,
        _modes: FloatModes,
    ) -> Option<Value<'c>> {
        // The instruction saturates, so only a constant, which LLVM would fold to poison, needs to be told to.
        let name = if is_signed { "llvm.fptosi.sat" } else { "llvm.fptoui.sat" };
        value.into_float_value().is_const().then(|| ir.intrinsic(name, &[to, value.get_type()], &[value]))?
    }

    fn may_involve_other_lanes(&self, _assembly: &str) -> bool {
        true
    }

    fn maths_library(&self) -> Option<&'static [u8]> {
        Some(include_bytes!(concat!(env!("OUT_DIR"), "/amdgcn.bc")))
    }

    fn optimise(&self, ir: &Ir, machine: &Machine, _summary: &Summary, level: u8) -> Result<(), String> {
        pipeline::optimise_for_amdgcn(ir, machine, level)
    }

    fn emit(
        &self,
        ir: &Ir,
        machine: &Machine,
        target: &rcuda_targets::Target,
        is_object: bool,
    ) -> Result<Vec<u8>, String> {
        let outputs = pipeline::emit_amdgcn(ir, machine, target, is_object)?;
        if is_object { code_object::link(&outputs) } else { Ok(outputs.concat()) }
    }
}
