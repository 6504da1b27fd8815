//! Declared things: namespaces, classes, functions and variables.

use rcuda_builtins::table::Builtin;
use rcuda_frontend::token::{Span, Symbol};

use super::table::ids;
use super::{Linked, Signature, Stmt, TemplateArg, Ty};

ids!(NamespaceId, ClassId, EnumId, TemplateId, FunctionId, GlobalId, LocalId, AsmId, LabelId, RefusalId);

impl NamespaceId {
    pub const GLOBAL: NamespaceId = NamespaceId(0);
}

/// What a declaration is a member of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Namespace(NamespaceId),
    Class(ClassId),
    /// A function's body. `index` counts earlier entities there of the same name, or closures of the same signature.
    Function {
        function: FunctionId,
        index: u32,
    },
}

#[derive(Debug)]
pub struct Namespace {
    /// `None` for the global namespace and for unnamed ones.
    pub name: Option<Symbol>,
    pub parent: Option<NamespaceId>,
}

#[derive(Debug)]
pub struct Template {
    pub name: FunctionName<'static>,
    pub owner: Owner,
}

/// The template and arguments that a class, function or variable was made from.
#[derive(Clone, Copy, Debug)]
pub struct Instance<'a> {
    pub template: TemplateId,
    pub args: &'a [TemplateArg<'a>],
}

#[derive(Debug)]
pub struct Class<'a> {
    /// Its own name, or the first typedef name of an unnamed class.
    pub name: Option<Symbol>,
    pub owner: Owner,
    pub span: Span,
    pub instance: Option<Instance<'a>>,
    /// For a closure, the parameters of its call operator.
    pub closure: Option<&'a [Ty<'a>]>,
    /// For a closure or an unnamed class, how many like it come before it in its owner.
    pub ordinal: u32,
    pub is_union: bool,
    pub size: u64,
    /// The size without tail padding that a derived class may reuse.
    pub data_size: u64,
    pub align: u64,
    pub trivial_for_calls: bool,
    pub bases: Vec<Base>,
    pub fields: Vec<Field<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Base {
    pub class: ClassId,
    pub offset: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub name: Option<Symbol>,
    pub ty: Ty<'a>,
    pub offset: u64,
    pub bits: Option<Bits>,
}

/// A bit-field: `width` bits that start `shift` (0 to 7) bits into the byte at its offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits {
    pub shift: u8,
    pub width: u8,
}

#[derive(Debug)]
pub struct Enum<'a> {
    pub name: Option<Symbol>,
    pub owner: Owner,
    pub underlying: Ty<'a>,
    /// As for a class. Unnamed enumerations count on from their owner's unnamed classes.
    pub ordinal: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FunctionName<'a> {
    Plain(Symbol),
    /// An operator function, by its spelling: `+`, `()`, `new[]`.
    Operator(&'static str),
    Conversion(Ty<'a>),
    Constructor,
    Destructor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Execution {
    Host,
    Device,
    HostDevice,
    Kernel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    External,
    /// Inline functions and variables, and instances of templates.
    Shared,
    Internal,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Inlining {
    #[default]
    Default,
    Hint,
    Always,
    Never,
}

/// A kernel's launch attributes, already checked against each other and the target.
#[derive(Clone, Copy, Debug, Default)]
pub struct KernelProperties {
    pub max_threads: Option<u32>,
    pub min_blocks: Option<u32>,
    pub max_cluster_blocks: Option<u32>,
    pub max_registers: Option<u32>,
    /// All zeros if the launch gives the size.
    pub cluster_dims: Option<[u32; 3]>,
    pub block_size: Option<[u32; 3]>,
    /// Whether a launch's grid counts clusters, as under `__block_size__`.
    pub blocks_are_clusters: bool,
    /// AMD's own bounds: the waves on each SIMD unit, and the vector registers.
    pub min_waves: Option<u32>,
    pub max_waves: Option<u32>,
    pub max_vector_registers: Option<u32>,
}

#[derive(Debug)]
pub struct Function<'a> {
    pub name: FunctionName<'a>,
    pub owner: Owner,
    pub span: Span,
    pub signature: &'a Signature<'a>,
    /// For an instance of a function template: where it came from, and the template's own signature.
    pub instance: Option<(Instance<'a>, &'a Signature<'a>)>,
    /// The symbol's name, where it is not mangled: in C, under `extern "C"`, or by an `asm` label.
    pub symbol: Option<Symbol>,
    /// Whether a pointer to the object precedes the parameters.
    pub has_this: bool,
    pub execution: Execution,
    pub linkage: Linkage,
    pub inlining: Inlining,
    pub is_constexpr: bool,
    pub is_noreturn: bool,
    /// Whether it comes from the device library. Errors inside it are reported at the user's call.
    pub is_library: bool,
    /// The builtin that calls to this function stand for.
    pub builtin: Option<&'static Builtin>,
    pub kernel: KernelProperties,
    /// `None` until the body is needed, and for a function that the unit does not define.
    pub body: Option<Body<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Body<'a> {
    /// `this`, if any, and then the parameters.
    pub params: &'a [LocalId],
    pub stmt: &'a Stmt<'a>,
}

/// A parameter, an automatic variable or a temporary. It has storage throughout the function that mentions it.
#[derive(Debug)]
pub struct Local<'a> {
    pub name: Option<Symbol>,
    pub ty: Ty<'a>,
    pub align: u64,
    pub span: Span,
    /// A kernel parameter marked `__grid_constant__`.
    pub is_grid_constant: bool,
    /// For a long constant, the read-only data that it starts as a copy of. Nothing writes to such a variable.
    pub table: Option<GlobalId>,
}

/// Where a variable of static storage duration lives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// Device code can use only a constant value of such a variable.
    Host,
    Device,
    Managed,
    Constant,
    Shared,
    /// Read-only data that the host cannot name: a literal, a `constexpr` variable or a virtual table.
    ReadOnly,
}

#[derive(Debug)]
pub struct Global<'a> {
    /// `None` for a string literal or other data that sema made.
    pub name: Option<Symbol>,
    pub owner: Owner,
    pub span: Span,
    pub instance: Option<Instance<'a>>,
    /// The symbol's name, where it is not mangled.
    pub symbol: Option<Symbol>,
    pub ty: Ty<'a>,
    pub align: u64,
    pub memory: Memory,
    pub linkage: Linkage,
    /// False for a declaration, such as `extern __shared__`.
    pub is_defined: bool,
    /// Whether constant expressions may read `value`.
    pub is_constant: bool,
    /// The initial contents. A defined variable with none is zero, or uninitialised if it is shared.
    pub value: Option<Data<'a>>,
}

/// The bytes of an object, with the addresses that are filled in at link time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Data<'a> {
    /// May be shorter than the object; the rest is zero.
    pub bytes: &'a [u8],
    /// In order of their offsets.
    pub relocations: &'a [Relocation],
}

/// A pointer at `offset` that holds the address of `target` plus `addend`. It is generic, unless the target's type is
/// in the constant space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relocation {
    pub offset: u64,
    pub target: Linked,
    pub addend: i64,
}
