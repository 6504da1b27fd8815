//! Decides which loops to unroll, by giving them the properties that LLVM's unroller obeys.
//!
//! LLVM alone leaves on the stack arrays that unrolling would put in registers, and sets no limit to a stated count.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::targets::TargetData;
use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::Loop;
use super::slots;
use crate::llvm::{Ir, LoopProperty, Node};

/// Requests to unroll add at most about this many instructions to a function.
const MOST_GROWTH: u64 = 200_000;
/// LLVM's own limit to a loop that it is asked to unroll in full.
const LONGEST_UNROLLED_LOOP: u64 = 16 * 1024;
/// A guess, for a loop whose trips are not plain to see.
const USUAL_TRIPS: u64 = 8;
/// A larger array would not fit in a thread's registers.
const LARGEST_PROMOTED_ARRAY: u64 = 1024;
/// nvcc unrolls a loop in full if that makes up to about this many instructions.
const SHORT_IN_FULL: u64 = 400;
/// A loop of up to this many instructions spends much of its time waiting for its loads, one trip at a time.
const SHORT_LOOP: usize = 40;
/// A loop of up to this many spends much of its time counting.
const TINY_LOOP: usize = 12;
const INTERLEAVED_TRIPS: u32 = 4;

const ENABLE: &str = "llvm.loop.unroll.enable";
const DISABLE: &str = "llvm.loop.unroll.disable";
const COUNT: &str = "llvm.loop.unroll.count";

/// What has been asked of a loop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Nothing,
    /// In full, if its trips turn out to be constant.
    Full,
    Count(u32),
    Never,
}

impl Request {
    /// The request on the branch that closes a loop.
    pub fn of(latch: Node) -> Self {
        let read = |property: LoopProperty| match property {
            (ENABLE, _) => Some(Self::Full),
            (DISABLE, _) => Some(Self::Never),
            (COUNT, count) => count.map(Self::Count),
            _ => None,
        };
        latch.loop_properties().into_iter().find_map(read).unwrap_or(Self::Nothing)
    }

    /// Records the request on the branch that closes a loop.
    pub fn make<'c>(self, ir: &Ir<'c>, latch: Node<'c>) {
        match self {
            Self::Nothing => {}
            Self::Full => ir.annotate_loop(latch, &[(ENABLE, None)]),
            Self::Never | Self::Count(0 | 1) => ir.annotate_loop(latch, &[(DISABLE, None)]),
            Self::Count(count) => ir.annotate_loop(latch, &[(COUNT, Some(count))]),
        }
    }
}

/// Cuts down the requests that would take a function past [`MOST_GROWTH`]. `loops` has inner loops first.
pub fn limit_requests<'c>(ir: &Ir<'c>, loops: &[Loop<'c>]) {
    let (mut budget, mut growths) = (MOST_GROWTH, FxHashMap::<Node, u64>::default());
    for subject in loops {
        let request = Request::of(subject.latch);
        if matches!(request, Request::Nothing | Request::Never) {
            continue;
        }
        let size = subject.instructions().count() as u64;
        let size = size + subject.blocks.iter().filter_map(|block| growths.get(block)).sum::<u64>();
        let trips = subject.counter().and_then(|counter| counter.trips());
        let copies = match request {
            Request::Count(count) => trips.unwrap_or(u64::MAX).min(count.into()),
            _ => Some(trips.unwrap_or(USUAL_TRIPS)).filter(|&it| it <= LONGEST_UNROLLED_LOOP / size).unwrap_or(1),
        };
        let allowed = copies.min(budget / size + 1);
        match request {
            _ if allowed == copies => {}
            Request::Count(_) => Request::Count(1 << allowed.ilog2()).make(ir, subject.latch),
            _ => Request::Never.make(ir, subject.latch),
        }
        let growth = (allowed - 1) * size;
        budget -= growth;
        *growths.entry(subject.header).or_default() += growth;
    }
}

/// Whether LLVM's unroller might change a loop.
pub fn is_candidate(subject: &Loop) -> bool {
    match Request::of(subject.latch) {
        Request::Never => false,
        Request::Nothing => !subject.counter().is_some_and(|counter| counter.is_open_ended()),
        Request::Full | Request::Count(_) => true,
    }
}

/// Asks for loops to be unrolled in full or not at all: those with a pragma, short ones, and those whose counters alone
/// keep a small array on the stack. Unrolling in part would spoil a loop whose trips become constant later.
pub fn request_in_full<'c>(ir: &Ir<'c>, layout: &TargetData, function: FunctionValue<'c>, loops: &[Loop<'c>]) {
    let slots =
        slots::of(function).filter(|&slot| slot.slot_size(layout).is_some_and(|size| size <= LARGEST_PROMOTED_ARRAY));
    let headers = FxHashSet::from_iter(slots.filter_map(blocks_that_index).flatten());
    for subject in loops {
        let request = Request::of(subject.latch);
        let is_worth_it = || headers.contains(&subject.header) || is_short_in_full(subject, loops);
        if request == Request::Full || (request == Request::Nothing && is_worth_it()) {
            ir.annotate_loop(subject.latch, &[(ENABLE, None), ("llvm.loop.unroll.runtime.disable", None)]);
        }
    }
}

fn is_short_in_full<'c>(subject: &Loop<'c>, all: &[Loop<'c>]) -> bool {
    let is_work = |instruction: &Node| {
        !matches!(instruction.operation(), Some(Op::Phi | Op::Br | Op::GetElementPtr | Op::SExt | Op::ZExt | Op::Trunc))
    };
    let trips = subject.counter().and_then(|counter| counter.trips());
    trips.is_some_and(|trips| subject.instructions().filter(is_work).count() as u64 <= SHORT_IN_FULL / trips)
        && subject.is_plain(all)
}

/// The blocks whose phis the addresses within a slot depend on; `None` if they also depend on the kernel's input.
///
/// A load counts as its address does, since it may read a constant table or another array that becomes registers.
fn blocks_that_index(slot: Node) -> Option<Vec<Node>> {
    let (mut seen, mut addresses, mut sources) = (FxHashSet::default(), vec![slot], Vec::new());
    while let Some(address) = addresses.pop() {
        let derived = address.users().filter(|user| matches!(user.operation(), Some(Op::GetElementPtr | Op::Phi)));
        addresses.extend(derived.filter(|&user| seen.insert(user)));
        sources.push(address);
    }
    let mut blocks = Vec::new();
    while let Some(source) = sources.pop() {
        match source.operation() {
            Some(Op::Phi) => blocks.extend(source.block()),
            Some(Op::Call) if source.inputs().count() == 1 || source.is_opaque_call() => return None,
            None if !source.is_constant() => return None,
            _ => {}
        }
        sources.extend(source.inputs().filter(|&operand| seen.insert(operand)));
    }
    Some(blocks)
}

/// Asks for short loops to run several trips at a time, so that their loads overlap. Returns whether there are any.
pub fn request_interleaving<'c>(ir: &Ir<'c>, function: FunctionValue<'c>, loops: &[Loop<'c>]) -> bool {
    let no_alias = Attribute::get_named_enum_kind_id("noalias");
    let is_restrict = |index| function.get_enum_attribute(AttributeLoc::Param(index), no_alias).is_some();
    let has_restrict = (0..function.count_params()).any(is_restrict);
    let gains = |subject: &&Loop<'c>| {
        let has = |opcode| subject.instructions().any(|instruction| instruction.operation() == Some(opcode));
        // No load can overtake a store that might change what it reads.
        let longest = if has(Op::Store) && !has_restrict { TINY_LOOP } else { SHORT_LOOP };
        matches!(Request::of(subject.latch), Request::Nothing | Request::Full)
            && subject.instructions().nth(longest).is_none()
            && subject.counter().is_some_and(|counter| counter.is_predictable() && !counter.needs_long_division())
            && has(Op::Load)
            && !subject.instructions().any(Node::is_opaque_call)
            && subject.is_plain(loops)
    };
    let properties = [
        (COUNT, Some(INTERLEAVED_TRIPS)),
        // C and C++ let a loop that tests a variable be assumed to end, which LLVM needs in order to count its trips.
        ("llvm.loop.mustprogress", None),
        // Otherwise the new loop would forbid ptxas to unroll it further.
        ("llvm.loop.unroll.followup_unrolled", None),
    ];
    loops.iter().filter(gains).map(|subject| ir.annotate_loop(subject.latch, &properties)).count() > 0
}
