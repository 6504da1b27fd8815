//! Every `sm_` and `gfx` processor of LLVM 22.

use crate::{PtxVersion, Vendor};

#[derive(Debug, PartialEq, Eq)]
pub struct Processor {
    pub name: &'static str,
    pub architecture: Architecture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Architecture {
    Nvidia { sm: Sm, first_ptx: PtxVersion },
    Amd(Amd),
}

/// An NVIDIA architecture: `sm_90a` has the number 90 and is [`SmVariant::Specific`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sm {
    pub number: u8,
    pub variant: SmVariant,
}

/// Each variant has the instructions of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SmVariant {
    /// Code that runs on every later processor.
    Portable,
    /// `f`: code that runs on later processors of the same major version.
    Family,
    /// `a`: code for this processor alone.
    Specific,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amd {
    /// The 9 of `gfx90a`, or the 11 of `gfx1100`.
    pub generation: u8,
    shared_kib: u16,
    /// Lists of names, separated by spaces.
    features: &'static [&'static str],
}

impl Sm {
    /// Whether this has the instructions that `other` introduced.
    pub fn includes(self, other: Sm) -> bool {
        self.variant >= other.variant
            && match other.variant {
                SmVariant::Portable => self.number >= other.number,
                SmVariant::Family => self.number >= other.number && self.number / 10 == other.number / 10,
                SmVariant::Specific => self.number == other.number,
            }
    }
}

impl Processor {
    pub fn find(name: &str) -> Option<&'static Processor> {
        PROCESSORS.iter().find(|processor| processor.name == name)
    }

    pub fn vendor(&self) -> Vendor {
        match self.architecture {
            Architecture::Nvidia { .. } => Vendor::Nvidia,
            Architecture::Amd(_) => Vendor::Amd,
        }
    }

    pub fn sm(&self) -> Option<Sm> {
        if let Architecture::Nvidia { sm, .. } = self.architecture { Some(sm) } else { None }
    }

    pub fn amd(&self) -> Option<Amd> {
        if let Architecture::Amd(amd) = self.architecture { Some(amd) } else { None }
    }

    /// The AMDGCN features that this has, or that may be turned on for it.
    pub fn features(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.amd().map_or(&[][..], |amd| amd.features).iter().flat_map(|list| list.split_ascii_whitespace())
    }

    pub(crate) fn has_feature(&self, name: &str) -> bool {
        self.features().any(|feature| feature == name)
    }

    pub(crate) fn shared_memory_limit(&self) -> u64 {
        1024 * match self.architecture {
            Architecture::Amd(amd) => u64::from(amd.shared_kib),
            Architecture::Nvidia { sm: Sm { variant: SmVariant::Specific, number: 120.. }, .. } => 99,
            Architecture::Nvidia { sm: Sm { variant: SmVariant::Specific, .. }, .. } => 227,
            Architecture::Nvidia { .. } => 48,
        }
    }
}

const fn sm(name: &'static str, number: u8, first_ptx: u8) -> Processor {
    let variant = match name.as_bytes().last() {
        Some(b'a') => SmVariant::Specific,
        Some(b'f') => SmVariant::Family,
        _ => SmVariant::Portable,
    };
    let architecture = Architecture::Nvidia { sm: Sm { number, variant }, first_ptx: PtxVersion(first_ptx) };
    Processor { name, architecture }
}

const fn gfx(name: &'static str, generation: u8, shared_kib: u16, features: &'static [&'static str]) -> Processor {
    Processor { name, architecture: Architecture::Amd(Amd { generation, shared_kib, features }) }
}

const BASE: &str = "cube-insts cvt-pknorm-vop2-insts lerp-inst sad-insts";
const SINCE_7: &str = "ci-insts qsad-insts";
const SINCE_8: &str = "ci-insts qsad-insts 16-bit-insts dpp gfx8-insts";
const SINCE_10: &str = "gfx9-insts gfx10-insts dl-insts atomic-fmin-fmax-global-f32 wavefrontsize32";
const SINCE_11: &str = "gfx10-3-insts gfx11-insts dot7-insts dot8-insts atomic-fadd-rtn-insts";
const SINCE_12: &str = "gfx12-insts fp8-conversion-insts atomic-buffer-pk-add-bf16-inst";
const UNTIL_10: &str = "gws s-memtime-inst wavefrontsize64";
const IMAGES: &str = "image-insts extended-image-insts";
const GFX6: &str = "atomic-fmin-fmax-global-f32 atomic-fmin-fmax-global-f64";
const GFX8: &str = "s-memrealtime";
const GFX9: &str = "gfx9-insts s-memrealtime vmem-to-lds-load-insts xnack";
const GFX906: &str = "dl-insts dot1-insts dot2-insts dot7-insts dot10-insts sramecc";
const GFX908: &str = "dot3-insts dot4-insts dot5-insts dot6-insts mai-insts";
const GFX90A: &str = "gfx90a-insts atomic-buffer-global-pk-add-f16-insts atomic-fadd-rtn-insts \
    atomic-fmin-fmax-global-f64 tgsplit";
const PACKED_ATOMICS: &str = "atomic-buffer-global-pk-add-f16-insts atomic-ds-pk-add-16-insts \
    atomic-flat-pk-add-16-insts atomic-global-pk-add-bf16-inst";
const GFX942: &str = "gfx940-insts fp8-insts fp8-conversion-insts xf32-insts";
const GFX950: &str = "gfx940-insts fp8-insts fp8-conversion-insts gfx950-insts ashr-pk-insts \
    atomic-buffer-pk-add-bf16-inst bf8-cvt-scale-insts bitop3-insts dot12-insts dot13-insts \
    f16bf16-to-fp6bf6-cvt-scale-insts f32-to-f16bf16-cvt-sr-insts fp4-cvt-scale-insts fp6bf6-cvt-scale-insts \
    fp8-cvt-scale-insts permlane16-swap permlane32-swap prng-inst";
const GFX10: &str = "atomic-fmin-fmax-global-f64 s-memrealtime vmem-to-lds-load-insts cumode";
const GFX10_DOTS: &str = "dot1-insts dot2-insts dot5-insts dot6-insts dot7-insts dot10-insts";
const GFX11: &str = "dot5-insts dot9-insts dot10-insts dot12-insts gws wavefrontsize64 cumode";
const GFX12: &str = "dot9-insts dot10-insts dot11-insts dot12-insts wavefrontsize64 cumode";
const GFX1250: &str = "gfx1250-insts add-min-max-insts ashr-pk-insts atomic-fmin-fmax-global-f64 bf16-cvt-insts \
    bf16-pk-insts bf16-trans-insts bitop3-insts clusters fp8e5m3-insts mcast-load-insts permlane16-swap \
    pk-add-min-max-insts prng-inst s-wakeup-barrier-inst setprio-inc-wg-inst tanh-insts tensor-cvt-lut-insts \
    transpose-load-f4f6-insts vmem-pref-insts";

const SOUTHERN_ISLANDS: &[&str] = &[BASE, UNTIL_10, IMAGES, GFX6];
const SEA_ISLANDS: &[&str] = &[BASE, SINCE_7, UNTIL_10, IMAGES, GFX6];
const VOLCANIC_ISLANDS: &[&str] = &[BASE, SINCE_8, UNTIL_10, IMAGES, GFX8];
const CARRIZO: &[&str] = &[BASE, SINCE_8, UNTIL_10, IMAGES, GFX8, "xnack"];
const VEGA: &[&str] = &[BASE, SINCE_8, UNTIL_10, IMAGES, GFX9];
const VEGA_20: &[&str] = &[BASE, SINCE_8, UNTIL_10, IMAGES, GFX9, GFX906];
const CDNA_1: &[&str] = &[BASE, SINCE_8, UNTIL_10, IMAGES, GFX9, GFX906, GFX908];
const CDNA_2: &[&str] = &[BASE, SINCE_8, UNTIL_10, GFX9, GFX906, GFX908, GFX90A, "image-insts"];
const CDNA_3: &[&str] = &[BASE, SINCE_8, UNTIL_10, GFX9, GFX906, GFX908, GFX90A, PACKED_ATOMICS, GFX942];
const CDNA_4: &[&str] = &[BASE, SINCE_8, UNTIL_10, GFX9, GFX906, GFX908, GFX90A, PACKED_ATOMICS, GFX950];
const CDNA_3_OR_4: &[&str] = &[BASE, SINCE_8, UNTIL_10, GFX9, GFX906, GFX908, GFX90A, PACKED_ATOMICS, "gfx940-insts"];
const RDNA_1: &[&str] = &[BASE, SINCE_8, SINCE_10, UNTIL_10, IMAGES, GFX10, "xnack"];
const RDNA_1_DOTS: &[&str] = &[BASE, SINCE_8, SINCE_10, UNTIL_10, IMAGES, GFX10, GFX10_DOTS, "xnack"];
const RDNA_2: &[&str] = &[BASE, SINCE_8, SINCE_10, UNTIL_10, IMAGES, GFX10, GFX10_DOTS, "gfx10-3-insts"];
const RDNA_3: &[&str] = &[BASE, SINCE_8, SINCE_10, SINCE_11, IMAGES, GFX11];
const RDNA_4: &[&str] = &[BASE, SINCE_8, SINCE_10, SINCE_11, SINCE_12, IMAGES, PACKED_ATOMICS, GFX12];
const GFX125: &[&str] = &[BASE, SINCE_8, SINCE_10, SINCE_11, SINCE_12, PACKED_ATOMICS, GFX1250];

/// Each vendor's processors, oldest first.
pub static PROCESSORS: &[Processor] = &[
    sm("sm_20", 20, 32),
    sm("sm_21", 21, 32),
    sm("sm_30", 30, 32),
    sm("sm_32", 32, 40),
    sm("sm_35", 35, 32),
    sm("sm_37", 37, 41),
    sm("sm_50", 50, 40),
    sm("sm_52", 52, 41),
    sm("sm_53", 53, 42),
    sm("sm_60", 60, 50),
    sm("sm_61", 61, 50),
    sm("sm_62", 62, 50),
    sm("sm_70", 70, 60),
    sm("sm_72", 72, 61),
    sm("sm_75", 75, 63),
    sm("sm_80", 80, 70),
    sm("sm_86", 86, 71),
    sm("sm_87", 87, 74),
    sm("sm_88", 88, 90),
    sm("sm_89", 89, 78),
    sm("sm_90", 90, 78),
    sm("sm_90a", 90, 80),
    sm("sm_100", 100, 86),
    sm("sm_100f", 100, 88),
    sm("sm_100a", 100, 86),
    sm("sm_101", 101, 86),
    sm("sm_101f", 101, 88),
    sm("sm_101a", 101, 86),
    sm("sm_103", 103, 88),
    sm("sm_103f", 103, 88),
    sm("sm_103a", 103, 88),
    sm("sm_110", 110, 90),
    sm("sm_110f", 110, 90),
    sm("sm_110a", 110, 90),
    sm("sm_120", 120, 87),
    sm("sm_120f", 120, 88),
    sm("sm_120a", 120, 87),
    sm("sm_121", 121, 88),
    sm("sm_121f", 121, 88),
    sm("sm_121a", 121, 88),
    gfx("gfx600", 6, 32, SOUTHERN_ISLANDS),
    gfx("gfx601", 6, 32, SOUTHERN_ISLANDS),
    gfx("gfx602", 6, 32, SOUTHERN_ISLANDS),
    gfx("gfx700", 7, 64, SEA_ISLANDS),
    gfx("gfx701", 7, 64, SEA_ISLANDS),
    gfx("gfx702", 7, 64, SEA_ISLANDS),
    gfx("gfx703", 7, 64, SEA_ISLANDS),
    gfx("gfx704", 7, 64, SEA_ISLANDS),
    gfx("gfx705", 7, 64, SEA_ISLANDS),
    gfx("gfx801", 8, 64, CARRIZO),
    gfx("gfx802", 8, 64, VOLCANIC_ISLANDS),
    gfx("gfx803", 8, 64, VOLCANIC_ISLANDS),
    gfx("gfx805", 8, 64, VOLCANIC_ISLANDS),
    gfx("gfx810", 8, 64, CARRIZO),
    gfx("gfx900", 9, 64, VEGA),
    gfx("gfx902", 9, 64, VEGA),
    gfx("gfx904", 9, 64, VEGA),
    gfx("gfx906", 9, 64, VEGA_20),
    gfx("gfx908", 9, 64, CDNA_1),
    gfx("gfx909", 9, 64, VEGA),
    gfx("gfx90a", 9, 64, CDNA_2),
    gfx("gfx90c", 9, 64, VEGA),
    gfx("gfx9-generic", 9, 64, VEGA),
    gfx("gfx942", 9, 64, CDNA_3),
    gfx("gfx950", 9, 160, CDNA_4),
    gfx("gfx9-4-generic", 9, 64, CDNA_3_OR_4),
    gfx("gfx1010", 10, 64, RDNA_1),
    gfx("gfx1011", 10, 64, RDNA_1_DOTS),
    gfx("gfx1012", 10, 64, RDNA_1_DOTS),
    gfx("gfx1013", 10, 64, RDNA_1),
    gfx("gfx10-1-generic", 10, 64, RDNA_1),
    gfx("gfx1030", 10, 64, RDNA_2),
    gfx("gfx1031", 10, 64, RDNA_2),
    gfx("gfx1032", 10, 64, RDNA_2),
    gfx("gfx1033", 10, 64, RDNA_2),
    gfx("gfx1034", 10, 64, RDNA_2),
    gfx("gfx1035", 10, 64, RDNA_2),
    gfx("gfx1036", 10, 64, RDNA_2),
    gfx("gfx10-3-generic", 10, 64, RDNA_2),
    gfx("gfx1100", 11, 64, RDNA_3),
    gfx("gfx1101", 11, 64, RDNA_3),
    gfx("gfx1102", 11, 64, RDNA_3),
    gfx("gfx1103", 11, 64, RDNA_3),
    gfx("gfx1150", 11, 64, RDNA_3),
    gfx("gfx1151", 11, 64, RDNA_3),
    gfx("gfx1152", 11, 64, RDNA_3),
    gfx("gfx1153", 11, 64, RDNA_3),
    gfx("gfx11-generic", 11, 64, RDNA_3),
    gfx("gfx1200", 12, 64, RDNA_4),
    gfx("gfx1201", 12, 64, RDNA_4),
    gfx("gfx12-generic", 12, 64, RDNA_4),
    gfx("gfx1250", 12, 320, GFX125),
    gfx("gfx1251", 12, 320, GFX125),
];
