//! One thread: its frames, and the loop that executes its steps.

use super::memory::{Place, STACK_BASE};
use super::{JUMPED, Machine, Order, RAN, coordinates};
use crate::Fault;
use crate::code::{Call, Function, LOCALS, Op, PARAMETERS, Register, Space, Special, Step, low_bits};

/// The most local memory that a GPU gives one thread.
const MAX_STACK_BYTES: usize = 512 << 10;
/// Bounds recursion that uses no local memory.
const MAX_REGISTERS: usize = 1 << 21;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Ready,
    /// At a collective or an `activemask`, its last step.
    AtWarp,
    /// At a barrier, its last step, and not yet counted there.
    AtBarrier,
    /// Counted at this barrier.
    Parked(usize),
    Exited,
}

struct Frame {
    function: usize,
    /// Where the caller goes on.
    pc: usize,
    /// Where the frame starts among the thread's registers.
    registers: usize,
    /// Where its parameters start in the stack.
    parameters: usize,
    /// The size of the stack before the call.
    below: usize,
}

pub(super) struct Thread {
    pub index: usize,
    pub state: State,
    pub stack: Vec<u8>,
    registers: Vec<u64>,
    frames: Vec<Frame>,
    /// Just after the last step executed.
    pc: usize,
    /// How often it has read a clock, which is all that moves the clock.
    ticks: u64,
}

impl Thread {
    pub fn new(index: usize) -> Self {
        Thread { index, state: State::Ready, stack: vec![], registers: vec![], frames: vec![], pc: 0, ticks: 0 }
    }

    pub fn reset(&mut self) {
        self.state = State::Ready;
        self.stack.clear();
        self.registers.clear();
        self.frames.clear();
    }

    pub fn last_pc(&self) -> usize {
        self.pc.saturating_sub(1)
    }

    fn frame(&self) -> &Frame {
        self.frames.last().expect("a live thread has a frame")
    }

    pub fn get(&self, register: Register) -> u64 {
        self.registers[self.frame().registers + register as usize]
    }

    pub fn set(&mut self, register: Register, value: u64) {
        let index = self.frame().registers + register as usize;
        self.registers[index] = value;
    }

    /// Where the current frame's parameters start in the stack.
    pub fn parameters(&self) -> usize {
        self.frame().parameters
    }
}

impl<'a> Machine<'a> {
    /// The step that `thread` executed last, or waits at.
    pub(super) fn last_step(&self, thread: &Thread) -> &'a Step {
        &self.linked.module.steps[thread.last_pc()]
    }

    /// Runs `thread` until its turn ends.
    pub(super) fn run_thread(&mut self, thread: &mut Thread) -> Result<(), Fault> {
        loop {
            self.run_simple_steps(thread)?;
            let step = self.last_step(thread);
            let [a, b, c] = step.sources.map(|source| thread.get(source));
            match &step.op {
                Op::Call(call) => self.call(thread, call, a)?,
                Op::Return if thread.frames.len() > 1 => self.leave(thread),
                Op::Return | Op::Exit => thread.state = State::Exited,
                Op::Special(special) => {
                    let value = self.special(*special, thread);
                    thread.set(step.target, value);
                }
                Op::SetStack => {
                    let address = (a as u32 as usize).next_multiple_of(b.max(1) as usize);
                    let floor = thread.get(LOCALS) as usize;
                    self.resize_stack(thread, address.max(floor).saturating_add(c as usize) - STACK_BASE)?;
                    thread.set(step.target, address as u64);
                }
                Op::Barrier(_) => thread.state = State::AtBarrier,
                Op::Collective(collective) => {
                    self.steps += (collective.sources.len() + collective.targets.len()) as u64;
                    thread.state = State::AtWarp;
                }
                Op::ActiveMask => thread.state = State::AtWarp,
                Op::Trap => return Err(Fault::Trap),
                Op::Unsupported => return Err(Fault::Unsupported),
                _ => return Ok(()),
            }
            if thread.state != State::Ready {
                return Ok(());
            }
        }
    }

    /// The hot loop. Returns after a step that ends the turn, or one that `run_thread` must carry out.
    fn run_simple_steps(&mut self, thread: &mut Thread) -> Result<(), Fault> {
        let steps = &self.linked.module.steps[..];
        let interleaved = matches!(self.launch.order, Order::Interleaved(_));
        let max_steps = self.launch.max_steps;
        let base = thread.frame().registers;
        let (registers, stack) = (&mut thread.registers[base..], &mut thread.stack[..]);
        let (mut pc, mut count, mut taken) = (thread.pc, self.instructions, self.steps);
        let (memory, numerics, coverage) = (&mut self.memory, &self.numerics, &mut self.coverage[..steps.len()]);
        let mut run = || loop {
            let step = &steps[pc];
            let here = pc;
            coverage[here] |= RAN;
            numerics.site.set(here);
            pc += 1;
            taken += 1;
            count += u64::from(step.counted);
            let (source, target) = (|index: usize| registers[step.sources[index] as usize], step.target as usize);
            match &step.op {
                Op::Move => registers[target] = source(0),
                Op::Add => registers[target] = source(0).wrapping_add(source(1)),
                Op::Compute(compute) => registers[target] = compute(source(0), source(1), source(2), numerics),
                Op::Branch { when, .. } if (source(0) & 1 == 1) != *when => {}
                Op::Branch { .. } | Op::Table(_) | Op::Call(_) if taken > max_steps => return Err(Fault::OutOfSteps),
                Op::Branch { to, .. } => (pc, coverage[here]) = (*to, RAN | JUMPED),
                Op::Table(table) => pc = *table.get(source(0) as u32 as usize).ok_or(Fault::BadTarget)?,
                Op::Load(access) => {
                    let place = Place::new(*access, source(0))?;
                    let (value, unused) = (memory.load(place, stack, here)?, 64 - 8 * access.size);
                    registers[target] = if access.signed { ((value << unused) as i64 >> unused) as u64 } else { value };
                    if (access.strong || interleaved) && place.space != Space::Local {
                        return Ok(());
                    }
                }
                Op::Store(access) => {
                    let place = Place::new(*access, source(0))?;
                    memory.store(place, source(1), stack, here)?;
                    if (access.strong || interleaved) && place.space != Space::Local {
                        return Ok(());
                    }
                }
                Op::Atomic(atomic) => {
                    let place = Place::new(atomic.0, source(0))?;
                    let old = memory.load(place, stack, here)?;
                    let new = atomic.1(old, source(1), source(2), numerics) & low_bits(8 * u32::from(atomic.0.size));
                    memory.store(place, new, stack, here)?;
                    registers[target] = old;
                    // An atomic that changed nothing may be polling a lock.
                    if new == old || interleaved {
                        return Ok(());
                    }
                }
                _ => return Ok(()),
            }
        };
        let result = run();
        (thread.pc, self.instructions, self.steps) = (pc, count, taken);
        result
    }

    fn special(&self, special: Special, thread: &mut Thread) -> u64 {
        match special {
            Special::Thread(axis) => coordinates(thread.index, self.launch.block)[axis].into(),
            Special::BlockSize(axis) => self.launch.block[axis].into(),
            Special::Block(axis) => self.block[axis].into(),
            Special::GridSize(axis) => self.launch.grid[axis].into(),
            Special::Environment(index) => self.launch.environment[index].into(),
            Special::Lane => thread.index as u64 % 32,
            Special::Warp => thread.index as u64 / 32,
            Special::DynamicSharedSize => self.launch.shared_bytes.into(),
            Special::StackTop => (STACK_BASE + thread.stack.len()) as u64,
            Special::Clock => {
                thread.ticks += 1;
                thread.ticks << 10
            }
        }
    }

    fn resize_stack(&self, thread: &mut Thread, size: usize) -> Result<(), Fault> {
        if size > MAX_STACK_BYTES {
            return Err(Fault::StackOverflow);
        }
        let old = thread.stack.len().min(size);
        thread.stack.resize(size, 0);
        self.launch.scramble(&mut thread.stack[old..]);
        Ok(())
    }

    /// Pushes a frame for `function`.
    pub(super) fn enter(&self, thread: &mut Thread, function: &Function) -> Result<(), Fault> {
        let (below, registers) = (thread.stack.len(), thread.registers.len());
        let parameters = below.next_multiple_of(function.parameter_area.align.max(1));
        let locals = (parameters + function.parameter_area.size).next_multiple_of(function.local_area.align.max(1));
        if registers > MAX_REGISTERS {
            return Err(Fault::StackOverflow);
        }
        self.resize_stack(thread, locals + function.local_area.size)?;
        thread.registers.extend_from_slice(&self.frames[function.index]);
        thread.frames.push(Frame { function: function.index, pc: thread.pc, registers, parameters, below });
        thread.set(PARAMETERS, (STACK_BASE + parameters) as u64);
        thread.set(LOCALS, (STACK_BASE + locals) as u64);
        thread.pc = function.steps.start;
        Ok(())
    }

    fn call(&mut self, thread: &mut Thread, call: &Call, address: u64) -> Result<(), Fault> {
        let callee = self.linked.function_at(address).ok_or(Fault::BadTarget)?;
        if callee.steps.is_empty() {
            return self.call_runtime(thread, &callee.name, call);
        }
        let from = thread.parameters();
        self.enter(thread, callee)?;
        let to = thread.parameters();
        for (argument, parameter) in call.arguments.iter().zip(&callee.parameters) {
            let start = from + argument.offset;
            thread.stack.copy_within(start..start + argument.size.min(parameter.size), to + parameter.offset);
        }
        Ok(())
    }

    fn leave(&self, thread: &mut Thread) {
        let frame = thread.frames.pop().expect("a returning thread has a frame");
        thread.pc = frame.pc;
        if let Op::Call(call) = &self.last_step(thread).op {
            let to = thread.parameters();
            for (result, wanted) in self.linked.module.functions[frame.function].results.iter().zip(&call.results) {
                let start = frame.parameters + result.offset;
                thread.stack.copy_within(start..start + result.size.min(wanted.size), to + wanted.offset);
            }
        }
        thread.registers.truncate(frame.registers);
        thread.stack.truncate(frame.below);
    }
}
