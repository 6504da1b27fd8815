//! Address spaces, pointers and data layouts.

use crate::{Target, Triple};

/// An address space as the source language names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AddressSpace {
    /// What every unqualified CUDA, HIP and C pointer points into.
    #[default]
    Generic,
    Private,
    Global,
    Shared,
    Constant,
    /// A target's own space that has no name above.
    Numbered(u8),
}

impl AddressSpace {
    /// AMD's 128-bit buffer descriptors, which `__amdgpu_buffer_rsrc_t` points into.
    pub const BUFFER_RESOURCE: AddressSpace = AddressSpace::Numbered(8);
}

impl Target {
    /// The space that `__attribute__((address_space(number)))` names.
    pub fn address_space(&self, number: u8) -> AddressSpace {
        use AddressSpace::*;
        let mut named = [Generic, Private, Global, Shared, Constant].into_iter();
        named.find(|&space| self.address_space_number(space) == number.into()).unwrap_or(Numbered(number))
    }

    /// LLVM's number for `space`.
    pub fn address_space_number(&self, space: AddressSpace) -> u32 {
        match (space, self.triple.is_spirv()) {
            (AddressSpace::Generic, false) | (AddressSpace::Private, true) => 0,
            (AddressSpace::Global, _) => 1,
            (AddressSpace::Constant, true) => 2,
            (AddressSpace::Shared, _) => 3,
            (AddressSpace::Constant, false) | (AddressSpace::Generic, true) => 4,
            (AddressSpace::Private, false) => 5,
            // An image or a sampler is a handle on NVPTX, and on AMDGCN the address of a descriptor.
            (_, false) if space == AddressSpace::SAMPLER || space.as_image().is_some() => {
                self.address_space_number(if self.triple.is_nvptx() {
                    AddressSpace::Global
                } else {
                    AddressSpace::Constant
                })
            }
            (AddressSpace::Numbered(number), _) => number.into(),
        }
    }

    /// The size and alignment of a pointer into `space`, in bytes.
    pub fn pointer_size(&self, space: AddressSpace) -> u64 {
        match (self.triple, self.address_space_number(space)) {
            (Triple::Amdgcn, 2 | 3 | 5 | 6) | (Triple::NvptxCuda | Triple::NvptxOpenCl, 6) => 4,
            (Triple::Amdgcn, 8) => 16,
            (Triple::Amdgcn, 7 | 9) => 32,
            _ => 8,
        }
    }

    /// Whether the null pointer into `space` has every bit set, address zero being a real one there.
    pub fn is_null_all_ones(&self, space: AddressSpace) -> bool {
        self.triple == Triple::Amdgcn && matches!(self.address_space_number(space), 2 | 3 | 5)
    }

    /// LLVM's data layout string.
    pub fn data_layout(&self) -> &'static str {
        match self.triple {
            Triple::NvptxCuda | Triple::NvptxOpenCl => "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-n16:32:64",
            Triple::Amdgcn => {
                "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-\
                 p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-\
                 v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
            }
            Triple::SpirvAmd => {
                "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n32:64-S32-G1-P4-A0"
            }
            Triple::Spirv => {
                "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-n8:16:32:64-G1"
            }
        }
    }
}
