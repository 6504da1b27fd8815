//! Runs a launch, deterministically.
//!
//! Blocks run one after another. Within a block each thread runs alone until it must wait for others, or touches
//! memory in a way that others may be waiting for. So the schedule follows from the launch's [`Order`] and the
//! program's synchronisation, never from how many instructions a compiler spent.

mod link;
mod memory;
mod runtime;
mod schedule;
mod thread;

pub(crate) use link::{Linked, place};
pub(crate) use memory::{Global, read_bytes, write_bytes};

use crate::code::Function;
use crate::float::Numerics;
use crate::random::{mix, shuffle};
use crate::{Approximation, Error, Fault};
use memory::Memory;
use thread::Thread;

/// The limits of every current GPU.
pub(crate) const MAX_THREADS: u64 = 1024;
const MAX_SHARED_BYTES: u32 = 227 << 10;

const RAN: u8 = 1;
const JUMPED: u8 = 2;

/// The shape of a launch, and the choices that the ISA leaves to the hardware.
#[derive(Clone, Debug)]
pub struct Launch {
    pub grid: [u32; 3],
    pub block: [u32; 3],
    /// The size of dynamic shared memory.
    pub shared_bytes: u32,
    /// What the driver puts in `%envreg0` to `%envreg31`.
    pub environment: [u32; 32],
    /// How many steps all threads together may take. Most instructions are one, and one that moves much data is more.
    pub max_steps: u64,
    pub approximation: Approximation,
    pub order: Order,
    /// Every byte of a register, or of local or shared memory, before its first write.
    pub fill: u8,
    /// A seed that rounds each inexact result up or down at random, splits some fused multiply-adds, and moves
    /// `.approx` results either way: what another compiler's contraction and maths library might do.
    pub rounding_noise: Option<u64>,
    /// Whether the noise moves all results of one instruction the same way. An iteration can then reach a fixed point.
    pub is_noise_steady: bool,
    /// A seed for what the source language leaves undefined: unwritten registers and local memory, quotients by zero,
    /// integers from floats that are out of range, and shuffles from absent lanes.
    pub junk: Option<u64>,
    /// Whether a load outside shared memory gives `fill` instead of a fault. A compiler may hoist an unused one.
    pub forgives_shared_loads: bool,
}

impl Default for Launch {
    fn default() -> Self {
        Launch {
            grid: [1; 3],
            block: [1; 3],
            shared_bytes: 0,
            environment: [0; 32],
            max_steps: 1 << 31,
            approximation: Approximation::Nearest,
            order: Order::Ascending,
            fill: 0xa5,
            rounding_noise: None,
            is_noise_steady: false,
            junk: None,
            forgives_shared_loads: false,
        }
    }
}

impl Launch {
    /// Where dynamic shared memory starts, for parameters that point into it.
    pub const DYNAMIC_SHARED: u64 = 1 << crate::code::SHARED_STRIDE;

    /// The value of something that has not been written; `place` tells one such thing from another.
    fn unwritten(&self, place: u64) -> u64 {
        self.junk.map_or(u64::from_le_bytes([self.fill; 8]), |seed| mix(seed, place))
    }

    /// Makes `bytes` unwritten.
    fn scramble(&self, bytes: &mut [u8]) {
        match self.junk {
            None => bytes.fill(self.fill),
            Some(_) => {
                bytes.chunks_mut(8).zip(0..).for_each(|(chunk, place)| write_bytes(chunk, self.unwritten(place)))
            }
        }
    }
}

/// The order in which blocks, warps and lanes get their turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
    /// From a seed.
    Shuffled(u64),
    /// Shuffled, and a turn ends at every access to global or shared memory.
    Interleaved(u64),
}

impl Order {
    fn arrange(self, count: usize) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..count).collect();
        match self {
            Order::Ascending => {}
            Order::Descending => indices.reverse(),
            Order::Shuffled(seed) | Order::Interleaved(seed) => shuffle(&mut indices, seed),
        }
        indices
    }
}

/// What a launch did besides storing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// PTX instructions executed by all threads, those whose guard was false included.
    pub instructions: u64,
    /// What `printf` wrote.
    pub output: String,
}

/// A launch that may have stopped early.
pub(crate) struct Run {
    pub report: Report,
    pub error: Option<Error>,
    pub steps: u64,
    /// For each step of the module: 0 if it never ran, and otherwise `RAN`, with `JUMPED` if it ever jumped.
    pub coverage: Vec<u8>,
    /// The step at which a thread faulted.
    pub last_pc: usize,
    /// Whether a thread divided by zero, or was forgiven a load.
    pub misbehaved: bool,
}

struct Machine<'a> {
    linked: Linked<'a>,
    launch: &'a Launch,
    numerics: Numerics,
    /// For each function that can run, its registers on entry.
    frames: Vec<Vec<u64>>,
    memory: Memory<'a>,
    block: [u32; 3],
    instructions: u64,
    steps: u64,
    output: Vec<u8>,
    coverage: Vec<u8>,
    last_pc: usize,
}

/// Runs `kernel`, whose parameter block is at the global address `arguments`.
pub(crate) fn run(linked: Linked, kernel: &Function, launch: &Launch, arguments: u64, global: &mut dyn Global) -> Run {
    let mut machine = Machine {
        linked,
        launch,
        numerics: Numerics {
            approximation: launch.approximation,
            noise: launch.rounding_noise,
            is_noise_steady: launch.is_noise_steady,
            junk: launch.junk,
            ..Numerics::default()
        },
        frames: Vec::new(),
        memory: Memory::new(global, launch),
        block: [0; 3],
        instructions: 0,
        steps: 0,
        output: Vec::new(),
        coverage: vec![0; linked.module.steps.len()],
        last_pc: 0,
    };
    let error = check(kernel, launch).and_then(|()| machine.run_grid(kernel, arguments)).err();
    let output = String::from_utf8_lossy_owned(machine.output);
    Run {
        report: Report { instructions: machine.instructions, output },
        error,
        steps: machine.steps,
        coverage: machine.coverage,
        last_pc: machine.last_pc,
        misbehaved: machine.numerics.had_bad_divisor.get() || machine.memory.has_forgiven,
    }
}

pub(crate) fn volume(shape: [u32; 3]) -> u64 {
    shape.iter().fold(1, |product, &side| product.saturating_mul(side.into()))
}

fn coordinates(index: usize, shape: [u32; 3]) -> [u32; 3] {
    let [x, y, _] = shape.map(|side| side as usize);
    [index % x, index / x % y, index / x / y].map(|coordinate| coordinate as u32)
}

fn check(kernel: &Function, launch: &Launch) -> Result<(), Error> {
    let limit = kernel.max_threads.map_or(MAX_THREADS, volume).min(MAX_THREADS);
    let problem = if !(1..=limit).contains(&volume(launch.block)) {
        format!("takes 1 to {limit} threads in a block, not {:?}", launch.block)
    } else if let Some(required) = kernel.required_threads.filter(|&required| required != launch.block) {
        format!("needs blocks of {required:?}, not {:?}", launch.block)
    } else if !(1..=1 << 24).contains(&volume(launch.grid)) {
        format!("can run on 1 to 2^24 blocks, not {:?}", launch.grid)
    } else if launch.shared_bytes > MAX_SHARED_BYTES {
        format!("can have {MAX_SHARED_BYTES} bytes of dynamic shared memory, not {}", launch.shared_bytes)
    } else {
        return Ok(());
    };
    Err(Error::Launch(format!("`{}` {problem}", kernel.name)))
}

impl<'a> Machine<'a> {
    fn run_grid(&mut self, kernel: &'a Function, arguments: u64) -> Result<(), Error> {
        let (linked, launch) = (self.linked, self.launch);
        self.frames = vec![Vec::new(); linked.module.functions.len()];
        // An earlier launch may have left a pointer to any function.
        for function in linked.module.functions.iter().filter(|other| other.index == kernel.index || !other.is_kernel) {
            self.frames[function.index] = linked.registers(function, arguments, |register| launch.unwritten(register));
            self.memory.declare_shared(linked, function);
        }
        let mut threads: Vec<Thread> = (0..volume(launch.block) as usize).map(Thread::new).collect();
        for index in launch.order.arrange(volume(launch.grid) as usize) {
            self.block = coordinates(index, launch.grid);
            self.memory.fill_shared(launch.fill);
            for thread in &mut threads {
                thread.reset();
                self.enter(thread, kernel).map_err(|fault| self.error(fault, thread))?;
            }
            self.run_block(&mut threads)?;
        }
        Ok(())
    }

    fn error(&mut self, fault: Fault, thread: &Thread) -> Error {
        self.last_pc = thread.last_pc();
        let (module, pc) = (self.linked.module, thread.last_pc());
        Error::Fault {
            fault,
            instruction: module.instruction(pc).split_whitespace().collect::<Vec<_>>().join(" "),
            line: module.origins[pc].line,
            thread: coordinates(thread.index, self.launch.block),
            block: self.block,
        }
    }
}
