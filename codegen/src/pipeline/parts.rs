//! Divides a module's work into parts, and does them on several threads.
//!
//! The parts depend only on the module, so the output is the same for any number of threads.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, panic, thread};

use crate::{STACK_BYTES, spawn_apart};

/// Working on several items of more instructions than this would add much to the peak of memory.
pub const LARGEST_ITEM: usize = 10_000;

/// Ranges of items that have these numbers of instructions; `None` if the work does not suit.
///
/// A part ends with the item that takes it to `least` instructions, or to its share of `most` parts.
pub fn divide(sizes: &[usize], least: usize, most: usize) -> Option<Vec<Range<usize>>> {
    sizes.iter().all(|&size| size <= LARGEST_ITEM).then_some(())?;
    let enough = least.max(sizes.iter().sum::<usize>() / most);
    let (mut parts, mut start, mut size) = (Vec::new(), 0, 0);
    for (end, own) in (1..).zip(sizes) {
        size += own;
        if size >= enough || end == sizes.len() {
            parts.push(start..end);
            (start, size) = (end, 0);
        }
    }
    (parts.len() > 1).then_some(parts)
}

/// The results of all parts, in order. Each thread runs `work` once, which gives a result for each part that it takes.
/// A failure leaves no parts for the others.
pub fn run<P: Sync, T: Send>(
    parts: &[P],
    most_threads: usize,
    work: impl Fn(&mut dyn Iterator<Item = &P>) -> Option<Vec<T>> + Sync,
) -> Option<Vec<T>> {
    let next = AtomicUsize::new(0);
    let take_parts = || {
        let (indices, mut taken) = (iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)), Vec::new());
        let results = work(&mut indices.map_while(|index| parts.get(index).inspect(|_| taken.push(index))));
        next.store(parts.len(), Ordering::Relaxed);
        Some(iter::zip(taken, results?))
    };
    let threads = thread::available_parallelism().map_or(1, usize::from).min(most_threads).min(parts.len());
    let results = thread::scope(|scope| {
        let spawn = |work| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
        let helpers = Vec::from_iter((1..threads).filter_map(|_| spawn_apart(take_parts, spawn)));
        let mut results = vec![take_parts()];
        results.extend(helpers.into_iter().map(|it| it.join().unwrap_or_else(|fault| panic::resume_unwind(fault))));
        results
    });
    let mut results = Vec::from_iter(Option::<Vec<_>>::from_iter(results)?.into_iter().flatten());
    results.sort_unstable_by_key(|&(index, _)| index);
    Some(Vec::from_iter(results.into_iter().map(|(_, result)| result)))
}
