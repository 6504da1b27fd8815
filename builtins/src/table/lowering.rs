//! The families into which builtins fall. A row's `lowering(...)` attribute is one of these values.

/// How a call becomes IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lowering {
    /// A call to the row's intrinsic. Operands and results are converted to and from its types, and the members of a
    /// compound result fill the builtin's own result and then its outputs.
    Intrinsic,
    /// Sema calls the device library's function whose name follows `__builtin_`.
    Library,
    /// A function of its arguments' values, which constant expressions may call.
    Pure(PureOp),
    Memory(MemoryOp),
    Atomic(AtomicOp),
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
pub enum NvptxOp {
    /// `ld.global.nc`
    LoadReadOnly,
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
    DispatchField(u8),
    /// The execution mask, shifted right by this many bits.
    ExecMask(u8),
    /// A fence whose further arguments name the address spaces that it orders.
    NamedFence,
    /// The row's intrinsic, with its memory order renumbered and its scope as metadata.
    CooperativeAtomic,
    /// The row's intrinsic on an integer that holds the operands' bits.
    LaneMove,
}

/// A value that a row passes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operand {
    Argument(u8),
    /// What an argument points to.
    Target(u8),
    Number(i32),
    /// The call's result, of which only the type is known.
    Result,
}
