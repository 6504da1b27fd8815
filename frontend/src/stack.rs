//! Room for recursion over long input, such as a sum of 100,000 terms.

const RED_ZONE: usize = 256 << 10;
const SEGMENT: usize = 8 << 20;

/// Runs `work`, on a fresh stack segment if the current one is nearly full.
#[inline]
pub fn deeper<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE, SEGMENT, work)
}
