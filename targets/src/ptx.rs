//! PTX versions, and choosing the lowest that covers the processor and the code.

use std::fmt;

use crate::Target;

/// A version of the PTX ISA, as ten times its number. It is displayed as its feature, such as `ptx63`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PtxVersion(pub u8);

impl PtxVersion {
    pub const OLDEST: PtxVersion = PtxVersion(32);
    pub const NEWEST: PtxVersion = PtxVersion(90);
    /// The least that a user's inline PTX gets, since its text cannot be fully checked.
    const INLINE: PtxVersion = PtxVersion(80);

    /// The numbers before and after the point.
    pub fn parts(self) -> (u8, u8) {
        (self.0 / 10, self.0 % 10)
    }

    pub(crate) fn from_feature(name: &str) -> Option<PtxVersion> {
        let number = name.strip_prefix("ptx")?.parse().ok()?;
        matches!(number, 32 | 40..=43 | 50 | 60..=65 | 70..=78 | 80..=88 | 90).then_some(PtxVersion(number))
    }
}

impl fmt::Display for PtxVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "ptx{}", self.0)
    }
}

/// The versions that suit the code seen so far.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PtxRange {
    pub current: PtxVersion,
    /// Lowered by code that later versions dropped.
    pub highest: PtxVersion,
    pub is_pinned: bool,
}

impl PtxRange {
    pub fn starting_at(current: PtxVersion) -> Self {
        Self { current, highest: PtxVersion::NEWEST, is_pinned: false }
    }

    pub fn pinned(version: PtxVersion) -> Self {
        Self { current: version, highest: version, is_pinned: true }
    }
}

/// The version that introduced each instruction, modifier or special register: a word that has all of a row's
/// dot-separated parts needs it. Those that come with the first processor to have them need no row.
const INTRODUCED: &[(u8, &str)] = &[
    (60, "shfl.sync vote.sync bar.warp barrier fns"),
    (62, "activemask atom.f16x2 red.f16x2"),
    (63, "nanosleep atom.f16 red.f16 atom.b16 wmma"),
    (65, "ldmatrix cvt.pack abs.f16 abs.f16x2 mma"),
    (70, "tanh ex2.f16 ex2.f16x2"),
    (71, "mma.sp mma.and mbarrier.parity"),
    (72, "xorsign"),
    (73, "alloca stacksave stackrestore"),
    (74, "createpolicy applypriority discard L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last"),
    (74, "L1::no_allocate L2::cache_hint L2::64B L2::128B L2::256B L2::evict_last L2::evict_normal"),
    (75, "cp.async fence.proxy membar.proxy"),
    (76, "szext bmsk"),
    (77, "cvta.param isspacep.param"),
    (78, "movmatrix shared::cta"),
    (80, "elect cp.bulk mbarrier.expect_tx mbarrier.complete_tx mbarrier.cluster mbarrier.release mbarrier.acquire"),
    (80, "barrier.relaxed barrier.release barrier.acquire fence.async fence.mbarrier_init s16x2 u16x2 relu.s32"),
    (81, "multimem st.async red.async cvt.satfinite e4m3x2 e5m2x2 atom.v2 atom.v4 atom.v8 red.v2 red.v4 red.v8"),
    (81, "%aggr_smem_size"),
    (82, "mmio wgmma.sp lop3.or lop3.and"),
    (83, "b128 tensormap tensormap::generic param::entry param::func"),
    (84, "mma.e4m3 mma.e5m2 b128.sys wgmma.s8.u8"),
    (85, "sp::ordered_metadata"),
    (86, "fence.acquire fence.release sync_restrict::shared::cta sync_restrict::shared::cluster mbarrier.relaxed"),
    (86, "cp.bulk.shared::cta.mbarrier::complete_tx::bytes"),
    (87, "mma.e4m3.f16 mma.e5m2.f16 mma.e4m3.m16n8k16 mma.e5m2.m16n8k16 cvt.rs st.async.global red.async.global"),
    (87, "kind::mxf4nvf4"),
    (88, "ld.v8 st.v8 ld.v4.b64 ld.v4.u64 ld.v4.s64 ld.v4.f64 st.v4.b64 st.v4.u64 st.v4.s64 st.v4.f64"),
    (88, "ld.L2::evict_first ld.L2::evict_last ld.L2::evict_normal st.L2::evict_first st.L2::evict_last"),
    (88, "st.L2::evict_normal tcgen05.red block16 block32"),
    (90, "enable_smem_spilling"),
];

/// The oldest version that has every name in this PTX text.
fn version_for(text: &str) -> PtxVersion {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_.:%".contains(c));
    let needs = |word: &str| {
        let has = |pattern: &str| pattern.split('.').all(|part| word.split('.').any(|own| own == part));
        INTRODUCED.iter().rev().find(|(_, patterns)| patterns.split(' ').any(has)).map(|&(version, _)| version)
    };
    let named = words.filter(|word| word.len() > 4).filter_map(needs);
    named.max().map_or(PtxVersion::OLDEST, PtxVersion)
}

impl Target {
    /// The version that the output will state; `None` off NVIDIA.
    pub fn ptx_version(&self) -> Option<PtxVersion> {
        self.triple.is_nvptx().then_some(self.ptx.current)
    }

    /// Raises the version for inline PTX, as far as the user's choice and the other code allow.
    pub(crate) fn cover_inline_ptx(&mut self, text: &str, is_library: bool) {
        let least = if is_library { PtxVersion::OLDEST } else { PtxVersion::INLINE };
        self.ptx.current = self.ptx.current.max(version_for(text).max(least).min(self.ptx.highest));
    }
}
