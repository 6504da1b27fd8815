//! The register machine that PTX is decoded to.
//!
//! Every operand is a 64-bit register of the current frame; literals and addresses are registers that start out
//! holding their value. The bits above a value's type are unspecified, so each operation narrows what it reads.
//! One PTX instruction becomes one or more steps.

use std::ops::Range;

use crate::float::Numerics;

pub(crate) type Register = u32;

/// Always zero.
pub(crate) const ZERO: Register = 0;
/// Takes results that nobody wants.
pub(crate) const SINK: Register = 1;
/// The carry flag of `add.cc` and its kin.
pub(crate) const CARRY: Register = 2;
/// The address of the frame's `.param` variables in local memory.
pub(crate) const PARAMETERS: Register = 3;
/// The address of the frame's `.local` variables.
pub(crate) const LOCALS: Register = 4;

/// Where shared and local memory appear among generic addresses. Each window is 4 GiB.
pub(crate) const SHARED_WINDOW: u64 = 0x7f00_0000_0000;
pub(crate) const LOCAL_WINDOW: u64 = 0x7e00_0000_0000;
/// Shared variables lie `1 << SHARED_STRIDE` bytes apart, so that running off one never lands in the next.
pub(crate) const SHARED_STRIDE: u32 = 18;

pub(crate) struct Module {
    pub text: String,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    /// The steps of all functions; an index here is a program counter.
    pub steps: Vec<Step>,
    /// Parallel to `steps`.
    pub origins: Vec<Origin>,
    pub flushes: std::sync::OnceLock<bool>,
}

impl Module {
    /// Whether it was compiled to flush denormal floats, as most of its arithmetic shows.
    pub fn flushes(&self) -> bool {
        let count = |suffix| {
            ["add", "mul", "fma.rn"]
                .iter()
                .map(|name| self.text.matches(&format!("{name}{suffix}")).count())
                .sum::<usize>()
        };
        *self.flushes.get_or_init(|| count(".ftz.f32") > count(".f32"))
    }

    pub fn kernels(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(|function| function.is_kernel && !function.steps.is_empty())
    }

    /// The instruction that the step at `pc` came from, without its guard.
    pub fn instruction(&self, pc: usize) -> &str {
        &self.text[self.origins[pc].span.clone()]
    }

    /// That instruction's opcode and modifiers.
    pub fn opcode(&self, pc: usize) -> &str {
        self.instruction(pc).split(|c: char| !c.is_ascii_alphanumeric() && !"._:".contains(c)).next().unwrap_or("")
    }
}

/// The PTX instruction that a step came from.
#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub line: u32,
    pub span: Range<usize>,
}

#[derive(Default)]
pub(crate) struct Function {
    pub name: String,
    /// Its place in the module's list.
    pub index: usize,
    pub is_kernel: bool,
    /// Empty for a function that is only declared.
    pub steps: Range<usize>,
    /// What each register holds on entry.
    pub registers: Vec<Initial>,
    /// In the frame; for a kernel, in the launch's parameter block.
    pub parameters: Vec<Span>,
    pub results: Vec<Span>,
    pub parameter_area: Area,
    pub local_area: Area,
    pub max_threads: Option<[u32; 3]>,
    pub required_threads: Option<[u32; 3]>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Area {
    pub size: usize,
    pub align: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub offset: usize,
    pub size: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Initial {
    Undefined,
    Literal(u64),
    Address(Symbol),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Symbol {
    Variable(usize),
    Function(usize),
    /// The launch's parameter block.
    Arguments,
}

pub(crate) struct Variable {
    pub name: String,
    pub storage: Storage,
    pub size: usize,
    /// The first bytes; the rest are zero.
    pub initialiser: Vec<u8>,
    pub relocations: Vec<Relocation>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Storage {
    Global,
    Constant,
    Shared,
    /// `.extern .shared`: all such variables are the launch's dynamic shared memory.
    DynamicShared,
}

/// Bytes of an initialiser that hold `(symbol + addend) >> shift`.
pub(crate) struct Relocation {
    pub at: Span,
    pub symbol: Symbol,
    pub addend: u64,
    pub shift: u32,
}

pub(crate) struct Step {
    pub op: Op,
    pub target: Register,
    pub sources: [Register; 3],
    /// Whether this is the first step of its instruction, and so counts as one.
    pub counted: bool,
}

pub(crate) type Compute = Box<dyn Fn(u64, u64, u64, &Numerics) -> u64 + Send + Sync>;

pub(crate) enum Op {
    Move,
    Add,
    Compute(Compute),
    Special(Special),
    /// The first source is the address.
    Load(Access),
    /// The second source is the value.
    Store(Access),
    /// Computes the new value from the old one and the other two sources.
    Atomic(Box<(Access, Compute)>),
    /// Jumps if the low bit of the first source is `when`.
    Branch {
        to: usize,
        when: bool,
    },
    /// Jumps to the entry that the first source picks.
    Table(Box<[usize]>),
    /// The first source is the callee's address.
    Call(Box<Call>),
    Return,
    /// Moves the top of the stack to the first source, rounded up to the second, plus the third.
    /// The target gets the rounded address.
    SetStack,
    /// The sources are the barrier, the thread count (0 for the whole block) and a predicate.
    Barrier(Barrier),
    /// The first source is the mask of lanes that take part.
    Collective(Box<Collective>),
    /// Gives the mask of the lanes that have come here together.
    ActiveMask,
    Yield,
    Exit,
    Trap,
    Unsupported,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    Generic,
    /// Constants and kernel parameters too: they have global addresses.
    Global,
    Shared,
    /// The parameters of calls too.
    Local,
}

#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub space: Space,
    pub offset: i32,
    pub size: u8,
    /// The first element of a vector checks the alignment of the whole.
    pub align: u8,
    pub signed: bool,
    /// Volatile or ordered, so that other threads must get a turn.
    pub strong: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Special {
    Thread(usize),
    BlockSize(usize),
    Block(usize),
    GridSize(usize),
    Environment(usize),
    Lane,
    Warp,
    DynamicSharedSize,
    Clock,
    StackTop,
}

pub(crate) struct Call {
    pub arguments: Vec<Span>,
    pub results: Vec<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Barrier {
    Sync,
    Arrive,
    Count,
    All,
    Any,
}

/// Fills 32 rows of results, which start as zeros, from the operands of all lanes.
pub(crate) type Exchange = Box<dyn Fn(&Lanes, &mut [u64]) + Send + Sync>;

/// The exchange in which `row` gives each lane's results.
pub(crate) fn each_lane(row: impl Fn(&Lanes, usize, &mut [u64]) + Send + Sync + 'static) -> Exchange {
    Box::new(move |lanes, results| {
        let width = (results.len() / 32).max(1);
        results.chunks_mut(width).enumerate().for_each(|(lane, results)| row(lanes, lane, results));
    })
}

pub(crate) struct Collective {
    pub sources: Vec<Register>,
    pub targets: Vec<Register>,
    pub exchange: Exchange,
}

/// The operands of the lanes that meet at a collective.
pub(crate) struct Lanes<'a> {
    pub members: u32,
    /// 32 rows of equal length; an absent lane's are undefined values.
    pub operands: &'a [u64],
}

impl Lanes<'_> {
    pub fn get(&self, lane: usize, operand: usize) -> u64 {
        self.operands[lane * (self.operands.len() / 32) + operand]
    }

    /// The mask of the members that pass `test`.
    pub fn ballot(&self, test: impl Fn(usize) -> bool) -> u32 {
        lanes_of(self.members).filter(|&lane| test(lane)).fold(0, |mask, lane| mask | 1 << lane)
    }
}

pub(crate) fn lanes_of(mask: u32) -> impl Iterator<Item = usize> {
    (0..32).filter(move |lane| mask >> lane & 1 == 1)
}

/// The low `bits` bits, for 0 to 64.
pub(crate) fn low_bits(bits: u32) -> u64 {
    u64::MAX.checked_shr(64 - bits).unwrap_or(0)
}

impl Step {
    pub fn access(&self) -> Option<Access> {
        match &self.op {
            Op::Load(access) | Op::Store(access) => Some(*access),
            Op::Atomic(atomic) => Some(atomic.0),
            _ => None,
        }
    }
}

impl Area {
    pub fn add(&mut self, size: usize, align: usize) -> Span {
        let offset = self.size.next_multiple_of(align);
        *self = Area { size: offset + size, align: self.align.max(align) };
        Span { offset, size }
    }
}

impl Function {
    /// The variables and functions that it names.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.registers
            .iter()
            .filter_map(|initial| if let Initial::Address(symbol) = initial { Some(*symbol) } else { None })
    }

    /// The size of a kernel's parameter block.
    pub fn argument_size(&self) -> usize {
        self.parameters.last().map_or(0, |last| last.offset + last.size)
    }
}

impl Span {
    pub fn range(self, base: usize) -> Range<usize> {
        base + self.offset..base + self.offset + self.size
    }
}
