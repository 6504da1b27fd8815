//! The five triples.

use std::fmt;
use std::str::FromStr;

use target_lexicon::{Architecture, OperatingSystem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Triple {
    NvptxCuda,
    NvptxOpenCl,
    Amdgcn,
    /// AMD's portable SPIR-V, which has the builtins and inline assembly of every AMDGCN processor.
    SpirvAmd,
    /// SPIR-V for OpenCL runtimes.
    Spirv,
}

/// Whose builtins and assembly language a target takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Vendor {
    Nvidia,
    Amd,
}

impl Triple {
    pub const ALL: [Triple; 5] = [Self::NvptxCuda, Self::NvptxOpenCl, Self::Amdgcn, Self::SpirvAmd, Self::Spirv];

    /// The spelling that users and LLVM share.
    pub fn name(self) -> &'static str {
        match self {
            Self::NvptxCuda => "nvptx64-nvidia-cuda",
            Self::NvptxOpenCl => "nvptx64-nvidia-nvcl",
            Self::Amdgcn => "amdgcn-amd-amdhsa",
            Self::SpirvAmd => "spirv64-amd-amdhsa",
            Self::Spirv => "spirv64",
        }
    }

    pub fn vendor(self) -> Option<Vendor> {
        match self {
            Self::NvptxCuda | Self::NvptxOpenCl => Some(Vendor::Nvidia),
            Self::Amdgcn | Self::SpirvAmd => Some(Vendor::Amd),
            Self::Spirv => None,
        }
    }

    pub fn is_nvptx(self) -> bool {
        matches!(self, Self::NvptxCuda | Self::NvptxOpenCl)
    }

    pub fn is_spirv(self) -> bool {
        matches!(self, Self::SpirvAmd | Self::Spirv)
    }

    /// Reads the other spellings of the triples that target-lexicon knows, such as a bare `nvptx64`.
    fn from_lexicon(text: &str) -> Option<Self> {
        let triple = target_lexicon::Triple::from_str(text).ok()?;
        match (triple.architecture, triple.operating_system) {
            (Architecture::Nvptx64, OperatingSystem::Cuda | OperatingSystem::Unknown) => Some(Self::NvptxCuda),
            (Architecture::AmdGcn, OperatingSystem::AmdHsa | OperatingSystem::Unknown) => Some(Self::Amdgcn),
            _ => None,
        }
    }
}

impl FromStr for Triple {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let short = text.trim_end_matches("-unknown");
        let known = Self::ALL.into_iter().find(|triple| triple.name() == short);
        known
            .or_else(|| Self::from_lexicon(text))
            .ok_or_else(|| format!("unknown target '{text}'; the targets are {}", Self::ALL.map(Self::name).join(", ")))
    }
}

impl fmt::Display for Triple {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Vendor {
    /// The triple that this vendor's processors imply.
    pub fn triple(self) -> Triple {
        match self {
            Self::Nvidia => Triple::NvptxCuda,
            Self::Amd => Triple::Amdgcn,
        }
    }
}

impl fmt::Display for Vendor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Nvidia => "NVIDIA",
            Self::Amd => "AMD",
        })
    }
}
