//! What rcuda knows about each GPU target.
//!
//! A [`Target`] is a triple, a processor and its features. Every fact that differs between devices is asked of it:
//! no other crate writes an address-space number, a warp width or a version. It knows nothing of languages or LLVM's
//! interface.

mod asm;
mod features;
mod image;
mod kernel;
mod layout;
mod macros;
mod processor;
mod ptx;
mod select;
mod triple;

pub use asm::Constraint;
pub use features::Unsupported;
pub use image::{Image, ImageAccess, ImageShape};
pub use kernel::{LARGEST_BLOCK, Property};
pub use layout::AddressSpace;
pub use processor::{Amd, Architecture, PROCESSORS, Processor, Sm, SmVariant};
pub use ptx::PtxVersion;
pub use select::Request;
pub use triple::{Triple, Vendor};

use ptx::PtxRange;

/// A triple, a processor and its features.
#[derive(Clone, Debug)]
pub struct Target {
    triple: Triple,
    processor: Option<&'static Processor>,
    ptx: PtxRange,
    /// The AMDGCN features that the user turned on or off, each named once.
    switches: Vec<(&'static str, bool)>,
}

impl Target {
    pub fn triple(&self) -> Triple {
        self.triple
    }

    /// `None` for SPIR-V.
    pub fn processor(&self) -> Option<&'static Processor> {
        self.processor
    }

    /// The processor's name, or the triple's where there is no processor.
    pub fn name(&self) -> &'static str {
        self.processor.map_or(self.triple.name(), |processor| processor.name)
    }

    /// The NVIDIA architecture, if this is one.
    pub fn sm(&self) -> Option<Sm> {
        self.processor?.sm()
    }

    /// The value of `__CUDA_ARCH__` in CUDA source.
    pub fn cuda_arch(&self) -> u32 {
        self.sm().map_or(800, |sm| u32::from(sm.number) * 10)
    }

    /// The number of lanes that the hardware runs together; `None` for SPIR-V, where the device decides.
    pub fn wave_width(&self) -> Option<u32> {
        self.processor.map(|_| if self.has_amd_feature("wavefrontsize64") { 64 } else { 32 })
    }

    /// The most bytes of static shared memory that a kernel may use.
    pub fn shared_memory_limit(&self) -> u64 {
        let limits = PROCESSORS.iter().map(Processor::shared_memory_limit);
        match self.processor {
            Some(processor) => processor.shared_memory_limit(),
            // A portable module is refused only if no known device could load it.
            None => limits.max().unwrap_or_default(),
        }
    }

    /// The feature string for LLVM's target machine.
    pub fn llvm_features(&self) -> String {
        let switches = self.switches.iter().map(|&(name, is_on)| format!("{}{name}", if is_on { '+' } else { '-' }));
        match self.triple {
            Triple::NvptxCuda | Triple::NvptxOpenCl => format!("+{}", self.ptx.current),
            Triple::Amdgcn => switches.collect::<Vec<_>>().join(","),
            Triple::SpirvAmd | Triple::Spirv => String::new(),
        }
    }

    /// Whether the user turned an AMDGCN feature on or off.
    fn switch(&self, feature: &str) -> Option<bool> {
        self.switches.iter().find(|(name, _)| *name == feature).map(|&(_, is_on)| is_on)
    }
}
