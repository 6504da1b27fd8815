//! Seeded choices that are the same on every machine and in every version.

/// A well-mixed function of both arguments: SplitMix64's finaliser.
pub(crate) fn mix(seed: u64, value: u64) -> u64 {
    let mut x = seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23) ^ value;
    x = (x ^ (x >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ (x >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ (x >> 31)
}

/// Puts `items` in an order that depends only on `seed`.
pub(crate) fn shuffle<T>(items: &mut [T], seed: u64) {
    for last in (1..items.len()).rev() {
        items.swap(last, (mix(seed, last as u64) % (last as u64 + 1)) as usize);
    }
}
