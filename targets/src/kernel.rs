//! The properties of kernels and variables that only some processors have, and the limits on a launch.

use crate::{Target, Triple, Unsupported};

/// The most threads in a block, on every processor.
pub const LARGEST_BLOCK: u32 = 1024;
/// The most bytes of parameters that every PTX version and processor takes.
const SMALL_PARAMETERS: u64 = 4096;
const LARGEST_PARAMETERS: u64 = 32764;
/// The SIMD units of an AMD compute unit, among which its waves are shared.
const SIMD_UNITS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    /// The third launch bound.
    ClusterBound,
    ClusterDims,
    /// `__block_size__`, under which a launch counts clusters. With `true`, they hold more than one block.
    BlockSize(bool),
    GridConstant,
    Managed,
    /// An initial value that holds addresses and cannot be written as whole words.
    PackedAddress,
}

impl Property {
    /// The user's name for it, and the features that it needs on NVPTX, on AMDGCN and in SPIR-V.
    fn row(self) -> (&'static str, [&'static str; 3]) {
        match self {
            Self::ClusterBound => ("__launch_bounds__(threads, blocks, cluster)", ["sm_90,ptx78", "nvptx", "nvptx"]),
            Self::ClusterDims => ("__cluster_dims__", ["sm_90,ptx78", "clusters", "nvptx"]),
            Self::BlockSize(false) => ("__block_size__", ["sm_90,ptx90", "", ""]),
            Self::BlockSize(true) => ("__block_size__", ["sm_90,ptx90", "nvptx", "nvptx"]),
            Self::GridConstant => ("__grid_constant__", ["sm_70,ptx77", "", ""]),
            Self::Managed => ("__managed__", ["sm_30,ptx40", "", "nvptx"]),
            Self::PackedAddress => ("an address in a packed initialiser", ["ptx71", "", ""]),
        }
    }
}

impl Target {
    /// Raises the PTX version to cover a property, or says why the target cannot have it.
    pub fn admit_property(&mut self, property: Property) -> Result<(), Unsupported> {
        let (name, [nvptx, amdgcn, spirv]) = property.row();
        match self.triple {
            Triple::NvptxCuda | Triple::NvptxOpenCl => self.require(name, nvptx),
            Triple::Amdgcn => self.require(name, amdgcn),
            Triple::SpirvAmd | Triple::Spirv => self.require(name, spirv),
        }
    }

    /// Likewise for the kernel `name`, whose parameters fill this many bytes.
    pub fn admit_parameters(&mut self, name: &str, bytes: u64) -> Result<(), Unsupported> {
        if !self.triple.is_nvptx() || bytes <= SMALL_PARAMETERS {
            return Ok(());
        }
        let too_many = |limit, help| {
            let message = format!("'{name}' has {bytes} bytes of parameters; {} allows {limit}", self.name());
            Unsupported { message, help }
        };
        if bytes > LARGEST_PARAMETERS {
            return Err(too_many(LARGEST_PARAMETERS, None));
        }
        let mut raised = self.clone();
        raised.require(name, "sm_70,ptx81").map_err(|reason| too_many(SMALL_PARAMETERS, reason.help))?;
        *self = raised;
        Ok(())
    }

    /// The waves that each SIMD unit must hold for this many blocks to share an AMD compute unit.
    pub fn waves_for_blocks(&self, blocks: u32, threads: u32) -> Option<u32> {
        self.wave_width().map(|width| threads.div_ceil(width).saturating_mul(blocks).div_ceil(SIMD_UNITS))
    }
}
