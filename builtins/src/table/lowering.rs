//! The families into which builtins fall. A row's `lowering(...)` attribute is one of these values.

/// How a call becomes IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    /// A call to the row's intrinsic. Operands are converted to its types, and any that are missing are zero. The
    /// members of a compound result go to the builtin's own result and its outputs, or else to the result's lanes.
    Intrinsic,
    /// Sema calls the device library's function that the row names in place of an intrinsic.
    Library,
    /// A function of its arguments' values, which constant expressions may call.
    Pure(PureOp),
    Memory(MemoryOp),
    Atomic(AtomicOp),
    Portable(PortableOp),
    Nvptx(NvptxOp),
    Amdgpu(AmdgpuOp),
    /// The optimiser may take the operand as true.
    Assume,
    Unreachable,
    /// The arguments are evaluated, and that is all.
    Ignore,
    Printf,
    /// `__nvvm_reflect`, whose value is known before any optimisation.
    Reflect,
}

/// The width and signedness of each operation are those of its first argument's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PureOp {
    /// The first argument, as in `__builtin_expect`.
    Identity,
    /// True in a constant expression and false at run time.
    IsConstantEvaluated,
    /// `__atomic_always_lock_free`: whether a size is 1, 2, 4 or 8.
    IsLockFree,
    /// Of zero, the second argument if it is given and not -1, and otherwise the width.
    LeadingZeros,
    /// Likewise.
    TrailingZeros,
    /// The number of bits after the sign bit that equal it.
    RedundantSignBits,
    /// One more than the index of the lowest set bit, or zero.
    FirstSet,
    PopCount,
    Parity,
    ByteSwap,
    BitReverse,
    RotateLeft,
    RotateRight,
    /// Of an integer or a floating-point number.
    Abs,
    /// Likewise. A NaN loses to a number.
    Minimum,
    Maximum,
    /// Stores the exact result, wrapped, through the third argument, and gives whether wrapping changed it.
    Overflow(Arithmetic),
    Saturate(Arithmetic),
    Infinity,
    /// The argument is a string literal that holds the payload, or is empty.
    QuietNan,
    SignalingNan,
    IsNan,
    IsInfinite,
    IsFinite,
    IsNormal,
    /// 1 or -1 for an infinity, and otherwise 0.
    InfinitySign,
    SignBit,
    /// One of five arguments, as the sixth is a NaN, infinite, normal, subnormal or zero.
    Classify,
    IsGreater,
    IsGreaterEqual,
    IsLess,
    IsLessEqual,
    IsLessGreater,
    IsUnordered,
    CopySign,
    Sqrt,
    Fma,
    Floor,
    Ceil,
    Trunc,
    /// To nearest, with halves away from zero.
    Round,
    /// To nearest, with halves to even.
    RoundEven,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Sum,
    Difference,
    Product,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemoryOp {
    /// `memcpy`. Like the next two, it gives its first argument unless its result is `void`.
    Copy,
    Move,
    Fill,
    /// The pointer, which less the third operand is a multiple of the second.
    AssumeAligned,
    NontemporalLoad,
    NontemporalStore,
    /// Room on the stack, until the function returns.
    Allocate,
}

/// The operands are the pointer, any values, the memory order and the scope, in that order. An order is numbered like
/// `__ATOMIC_*` and a scope like `__MEMORY_SCOPE_*`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtomicOp {
    Load,
    Store,
    /// Gives the old value.
    Fetch(Update),
    /// Gives the new value.
    Apply(Update),
    /// Takes the expected value and the new one, and gives the old.
    CompareAndSwap,
    /// Likewise, but gives whether it stored.
    CompareAndTest,
    /// Likewise, but the expected value is behind a pointer, where the old one is left. The order on failure comes
    /// before the other.
    CompareExchange,
    /// Has no pointer.
    Fence,
}

/// Signedness, and whether the arithmetic is floating-point, follow the type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    Exchange,
    Add,
    Sub,
    And,
    Or,
    Xor,
    Nand,
    Min,
    Max,
    /// Counts up to the operand and wraps to zero.
    Increment,
    /// Counts down to zero and wraps to the operand.
    Decrement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PortableOp {
    /// In the dimension that the argument gives.
    Geometry(Extent),
    /// Waits for the whole block, and orders its accesses to shared and global memory.
    BlockBarrier,
    /// Loads global memory that nothing writes while the kernel runs.
    LoadReadOnly,
    Wave(WaveOp),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    ThreadId,
    BlockId,
    BlockSize,
    /// In blocks.
    GridSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WaveOp {
    Size,
    Lane,
    /// The first argument as it is in the lane that the second names.
    Read,
    /// A bit for each active lane whose argument is true.
    Ballot,
    /// Also orders the wave's accesses to memory.
    Barrier,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NvptxOp {
    /// A call to the driver's function that the row names in place of an intrinsic.
    Runtime,
    /// `ldu`, whose intrinsic depends on the element's kind.
    LoadUniform,
    /// The row's intrinsic, or its `.s` form when the source's size is given.
    CopyAsync,
    /// Loads a fragment of a matrix. In the intrinsic's name, `{}` stands for the layout.
    MatrixLoad,
    MatrixStore,
    /// Multiplies and accumulates fragments, whose A and B fill these many registers.
    MatrixMultiply(u8, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AmdgpuOp {
    /// The field at this offset in the structure that the row's intrinsic points to.
    LaunchField(u8),
    /// The upper half of the execution mask.
    ExecHigh,
    /// An atomic addition of two `__bf16`s that the prototype calls `short`s.
    AddBFloatPair,
    /// The row's intrinsic, whose three-lane vectors the prototype pads to four.
    IntersectRay,
    /// A fence whose further arguments name the address spaces that it orders.
    NamedFence,
    /// The row's intrinsic, with its scope as metadata.
    CooperativeAtomic,
    /// The row's intrinsic on an integer that holds the operands' bits.
    LaneMove,
}

/// The threads that an atomic operation or a fence concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    System,
    Device,
    Block,
    Wave,
    Thread,
    Cluster,
}

impl Scope {
    /// In the order of `__MEMORY_SCOPE_*`, which starts at 0.
    pub const ALL: [Scope; 6] = [Self::System, Self::Device, Self::Block, Self::Wave, Self::Thread, Self::Cluster];
    /// In the order of `__HIP_MEMORY_SCOPE_*`, which starts at 1.
    pub const HIP: [Scope; 6] = [Self::Thread, Self::Wave, Self::Block, Self::Device, Self::System, Self::Cluster];

    /// The name of this scope in AMD's builtins and in LLVM's AMDGCN back end.
    pub fn amdgcn_name(self) -> &'static str {
        ["", "agent", "workgroup", "wavefront", "singlethread", "cluster"][self as usize]
    }

    /// Also reads the `one-as` forms, which promise less.
    pub fn from_amdgcn_name(name: &[u8]) -> Option<Scope> {
        let name = if name == b"one-as" { b"" } else { name.strip_suffix(b"-one-as").unwrap_or(name) };
        Self::ALL.into_iter().find(|scope| scope.amdgcn_name().as_bytes() == name)
    }
}

/// A value that a row passes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Argument(u8),
    Number(i32),
    /// Any value of the result's type.
    Undefined,
    /// The call's result, of which only the type is known.
    Result,
}
