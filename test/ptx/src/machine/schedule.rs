//! Takes turns among a block's threads, and releases those that have met at a collective or a barrier.
//!
//! A warp runs as far ahead of the others as its synchronisation lets it, which is what exposes a missing barrier.
//! Exited threads count as having arrived everywhere.

use super::Machine;
use super::thread::{State, Thread};
use crate::code::{Barrier, Collective, Lanes, Module, Op, lanes_of};
use crate::{Error, Fault};

/// How many turns each lane of a warp gets before the next warp, so that one that polls cannot starve the rest.
const TURNS: usize = 64;
const BARRIERS: usize = 16;

/// The threads counted at one barrier since it last opened.
#[derive(Clone, Default)]
struct Arrivals {
    /// A mask of lanes for each warp.
    lanes: [u32; 32],
    /// 0 for the whole block.
    expected: u32,
    votes: u32,
}

fn mask_of(warp: &[Thread], test: impl Fn(&Thread) -> bool) -> u32 {
    warp.iter().enumerate().fold(0, |mask, (lane, thread)| mask | u32::from(test(thread)) << lane)
}

fn live_lanes(warp: &[Thread]) -> u32 {
    mask_of(warp, |thread| thread.state != State::Exited)
}

/// Whether lanes at two different steps can exchange operands. `.aligned` instructions need the same one.
fn can_meet(module: &Module, pc: usize, other: usize) -> bool {
    let opcode = module.opcode(pc);
    opcode == module.opcode(other) && opcode.contains(".sync") && !opcode.contains(".aligned")
}

impl Machine<'_> {
    pub(super) fn run_block(&mut self, threads: &mut [Thread]) -> Result<(), Error> {
        let warps = self.launch.order.arrange(threads.len().div_ceil(32));
        let lanes = self.launch.order.arrange(32);
        let mut barriers = vec![Arrivals::default(); BARRIERS];
        loop {
            let mut progress = false;
            for &index in &warps {
                let end = threads.len().min(32 * index + 32);
                progress |= self.run_warp(&mut threads[32 * index..end], &lanes, &mut barriers)?;
                for (barrier, arrivals) in barriers.iter_mut().enumerate() {
                    progress |= self.open(barrier, arrivals, threads);
                }
            }
            match threads.iter().find(|thread| thread.state != State::Exited) {
                None => return Ok(()),
                Some(stuck) if !progress => return Err(self.error(Fault::Deadlock, stuck)),
                Some(_) => {}
            }
        }
    }

    /// Returns whether anything happened.
    fn run_warp(&mut self, warp: &mut [Thread], lanes: &[usize], barriers: &mut [Arrivals]) -> Result<bool, Error> {
        for turn in 0..TURNS {
            let mut progress = false;
            for &lane in lanes {
                let Some(thread) = warp.get_mut(lane).filter(|thread| thread.state == State::Ready) else { continue };
                progress = true;
                self.run_thread(thread).map_err(|fault| self.error(fault, thread))?;
                if thread.state == State::AtBarrier {
                    self.arrive(thread, barriers);
                }
                if self.steps > self.launch.max_steps {
                    return Err(self.error(Fault::OutOfSteps, thread));
                }
            }
            progress |= self.meet(warp);
            if !progress && !self.converge(warp) {
                return Ok(turn > 0);
            }
        }
        Ok(true)
    }

    fn arrive(&self, thread: &mut Thread, barriers: &mut [Arrivals]) {
        let step = self.last_step(thread);
        let [barrier, expected, vote] = step.sources.map(|source| thread.get(source) as u32);
        let barrier = barrier as usize % BARRIERS;
        let arrivals = &mut barriers[barrier];
        arrivals.lanes[thread.index / 32] |= 1 << (thread.index % 32);
        arrivals.expected = expected;
        arrivals.votes += vote & 1;
        let waits = !matches!(step.op, Op::Barrier(Barrier::Arrive));
        thread.state = if waits { State::Parked(barrier) } else { State::Ready };
    }

    /// Opens a barrier if enough warps have arrived whole, and returns whether it did.
    fn open(&self, barrier: usize, arrivals: &mut Arrivals, threads: &mut [Thread]) -> bool {
        if arrivals.lanes == [0; 32] {
            return false;
        }
        let warps = || threads.chunks(32).zip(arrivals.lanes);
        let whole = |&(warp, arrived): &(&[Thread], u32)| live_lanes(warp) & !arrived == 0;
        let complete = match arrivals.expected {
            0 => warps().all(|warp| whole(&warp)),
            count => 32 * warps().filter(|warp| warp.1 != 0 && whole(warp)).count() >= count as usize,
        };
        if !complete {
            return false;
        }
        let present: u32 = arrivals.lanes.iter().map(|lanes| lanes.count_ones()).sum();
        for thread in threads.iter_mut().filter(|thread| thread.state == State::Parked(barrier)) {
            let step = self.last_step(thread);
            let result = match step.op {
                Op::Barrier(Barrier::All) => (arrivals.votes == present).into(),
                Op::Barrier(Barrier::Any) => (arrivals.votes > 0).into(),
                _ => arrivals.votes.into(),
            };
            thread.set(step.target, result);
            thread.state = State::Ready;
        }
        *arrivals = Arrivals::default();
        true
    }

    /// Carries out each collective whose members are all there, and returns whether there was one.
    ///
    /// Members may wait at different instructions, if the opcodes and the masks are the same.
    fn meet(&self, warp: &mut [Thread]) -> bool {
        let module = self.linked.module;
        let (mut waiting, mut met) = (mask_of(warp, |thread| thread.state == State::AtWarp), false);
        while waiting != 0 {
            let lane = waiting.trailing_zeros() as usize;
            let (pc, step) = (warp[lane].last_pc(), self.last_step(&warp[lane]));
            let mask = warp[lane].get(step.sources[0]) as u32;
            let members = mask_of(warp, |other| {
                other.state == State::AtWarp
                    && (other.last_pc() == pc || can_meet(module, other.last_pc(), pc))
                    && other.get(self.last_step(other).sources[0]) as u32 == mask
            });
            waiting &= !members;
            if let Op::Collective(collective) = &step.op
                && mask & live_lanes(warp) & !members == 0
            {
                self.exchange(warp, collective, members, mask);
                met = true;
            }
        }
        met
    }

    fn exchange(&self, warp: &mut [Thread], shape: &Collective, members: u32, mask: u32) {
        let own = |thread: &Thread| match &self.last_step(thread).op {
            Op::Collective(collective) => collective,
            _ => unreachable!("members wait at the same opcode"),
        };
        let width = shape.sources.len();
        let mut operands = vec![self.launch.unwritten(0); 32 * width];
        for lane in lanes_of(members) {
            for (operand, &source) in operands[lane * width..][..width].iter_mut().zip(&own(&warp[lane]).sources) {
                *operand = warp[lane].get(source);
            }
        }
        let lanes = Lanes { members: members & mask, operands: &operands };
        let mut results = vec![0; 32 * shape.targets.len()];
        (shape.exchange)(&lanes, &mut results);
        for lane in lanes_of(members) {
            let thread = &mut warp[lane];
            for (&target, &result) in own(thread).targets.iter().zip(&results[lane * shape.targets.len()..]) {
                thread.set(target, result);
            }
            thread.state = State::Ready;
        }
    }

    /// In a warp that can do nothing else, releases the lanes at the earliest `activemask`: those further on wait for
    /// them, as converging hardware would. Returns whether there were any.
    fn converge(&self, warp: &mut [Thread]) -> bool {
        let asks =
            |thread: &Thread| thread.state == State::AtWarp && matches!(self.last_step(thread).op, Op::ActiveMask);
        let Some(pc) = warp.iter().filter(|thread| asks(thread)).map(Thread::last_pc).min() else { return false };
        let mask = mask_of(warp, |thread| asks(thread) && thread.last_pc() == pc);
        for lane in lanes_of(mask) {
            warp[lane].set(self.linked.module.steps[pc].target, mask.into());
            warp[lane].state = State::Ready;
        }
        true
    }
}
