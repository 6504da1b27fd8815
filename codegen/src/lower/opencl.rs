//! What OpenCL run times need to be told: the kinds of a kernel's arguments, and the modes of constant samplers.

use inkwell::module::Linkage as Binding;
use inkwell::values::{BasicMetadataValueEnum, FunctionValue, GlobalValue, InstructionOpcode as Op};
use rcuda_sema::tree::{Function, Ty};
use rcuda_targets::{AddressSpace, ImageAccess, ImageShape, Triple};

use super::Body;
use crate::llvm::{Value, constant};

/// The parts of a sampler's `CLK_` flags.
struct Sampler {
    is_normalised: bool,
    /// None, to the edge, to the border, repeating, or mirrored.
    addressing: usize,
    is_linear: bool,
}

impl Sampler {
    /// As LLVM's NVPTX back end reads it.
    fn ptx_flags(&self) -> u64 {
        [2, 2, 1, 3, 4][self.addressing] | u64::from(self.is_normalised) << 3 | u64::from(self.is_linear) << 4
    }

    /// The hardware's descriptor, whose border is transparent black.
    fn amdgcn_descriptor(&self) -> [u64; 4] {
        let clamp = [2, 2, 6, 0, 1][self.addressing];
        let clamps = clamp | clamp << 3 | clamp << 6;
        let filters = if self.is_linear { 1 << 20 | 1 << 22 | 2 << 24 } else { 1 << 24 };
        [clamps | u64::from(!self.is_normalised) << 15, 0, filters, 0]
    }
}

/// The name of an image's or a sampler's type, and its access qualifier.
fn handle_names(ty: Ty) -> Option<(String, &'static str)> {
    let space = ty.pointee()?.quals.space;
    let Some(image) = space.as_image() else {
        return (space == AddressSpace::SAMPLER).then(|| ("sampler_t".into(), "none"));
    };
    let shape = match image.shape {
        ImageShape::Line => "1d",
        ImageShape::LineArray => "1d_array",
        ImageShape::Buffer => "1d_buffer",
        ImageShape::Plane => "2d",
        ImageShape::PlaneArray => "2d_array",
        ImageShape::Volume => "3d",
    };
    let access = match image.access {
        ImageAccess::Read => "read_only",
        ImageAccess::Write => "write_only",
        ImageAccess::ReadWrite => "read_write",
    };
    Some((format!("image{shape}{}_t", if image.is_depth { "_depth" } else { "" }), access))
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// The sampler that constant `CLK_` flags describe.
    pub(crate) fn sampler(&mut self, flags: Value<'c>) -> Value<'c> {
        let (ir, triple) = (self.ir, self.program.target.triple());
        let ty = self.pointer_type(AddressSpace::SAMPLER);
        let bits = constant(flags).expect("sema makes samplers only of constants");
        if triple.is_spirv() {
            return ir.cast(Op::IntToPtr, ir.i64(bits as i64), ty);
        }
        let sampler =
            Sampler { is_normalised: bits & 1 != 0, addressing: (bits >> 1 & 7) as usize, is_linear: bits & 0x20 != 0 };
        let name = format!("$sampler{bits}");
        let variable = ir.module.get_global(&name).unwrap_or_else(|| self.define_sampler(&name, &sampler));
        let address = variable.as_pointer_value().into();
        if !triple.is_nvptx() {
            return address;
        }
        let handle = ir.intrinsic("llvm.nvvm.texsurf.handle.internal", &[ty], &[address]);
        ir.cast(Op::IntToPtr, handle.expect("a sampler has a handle"), ty)
    }

    fn define_sampler(&self, name: &str, sampler: &Sampler) -> GlobalValue<'c> {
        let (ir, is_nvptx) = (self.ir, self.program.target.triple().is_nvptx());
        let words = sampler.amdgcn_descriptor().map(|word| ir.i32(word as i64));
        let contents = match is_nvptx {
            true => ir.i64(sampler.ptx_flags() as i64),
            false => ir.assemble(ir.vector_type(ir.int_type(32), 4), words),
        };
        // LLVM would take NVPTX's, which nothing loads, for data that it can drop.
        let binding = if is_nvptx { Binding::External } else { Binding::Internal };
        let variable = self.add_variable(name, contents.get_type(), AddressSpace::SAMPLER, binding);
        variable.set_initializer(&contents);
        variable.set_constant(!is_nvptx);
        if is_nvptx {
            self.annotate_for_ptx(variable, "sampler", 1);
        }
        variable
    }

    fn annotate_for_ptx(&self, subject: GlobalValue<'c>, property: &str, value: i64) {
        let ir = self.ir;
        let parts =
            [subject.as_pointer_value().into(), ir.context.metadata_string(property).into(), ir.i32(value).into()];
        ir.module.add_global_metadata("nvvm.annotations", &ir.context.metadata_node(&parts)).ok();
    }

    /// Marks the parameters that are images or samplers.
    pub(super) fn describe_handles(&self, function: &Function<'a>, kernel: FunctionValue<'c>) {
        let (context, triple) = (self.ir.context, self.program.target.triple());
        let handles: Vec<_> = function.signature.params.iter().map(|&ty| handle_names(ty)).collect();
        if triple.is_nvptx() {
            for (index, (_, access)) in (0..).zip(&handles).filter_map(|(index, it)| Some((index, it.as_ref()?))) {
                let properties = [("read_only", "rdoimage"), ("write_only", "wroimage"), ("read_write", "rdwrimage")];
                let property =
                    properties.into_iter().find(|known| known.0 == *access).map_or("sampler", |known| known.1);
                self.annotate_for_ptx(kernel.as_global_value(), property, index);
            }
        } else if triple == Triple::Amdgcn && handles.iter().any(Option::is_some) {
            let text = |text: &str| BasicMetadataValueEnum::from(context.metadata_string(text));
            let (types, accesses): (Vec<_>, Vec<_>) = handles
                .iter()
                .map(|it| it.as_ref().map_or(("", "none"), |it| (&it.0, it.1)))
                .map(|(a, b)| (text(a), text(b)))
                .unzip();
            for (kind, list) in
                [("kernel_arg_base_type", &types), ("kernel_arg_type", &types), ("kernel_arg_access_qual", &accesses)]
            {
                kernel.as_global_value().set_metadata(context.metadata_node(list), context.get_kind_id(kind));
            }
        }
    }
}
