//! The types in a builtin's prototype, and what each argument must be.

use std::fmt;

use super::AddressSpace;

/// A scalar, a vector of scalars, or a pointer to either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type {
    pub element: Element,
    /// 1 unless this is, or points to, a vector.
    pub lanes: u8,
    /// For a pointer, the qualifiers of what it points to.
    pub pointee: Option<Pointee>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointee {
    pub is_const: bool,
    pub is_volatile: bool,
    /// An argument may point into this space or the generic one, or into any if this is the generic one.
    pub space: AddressSpace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    Void,
    Bool,
    Char,
    SChar,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    LongLong,
    ULongLong,
    Half,
    BFloat16,
    Float,
    Double,
    LongDouble,
    /// A type variable, numbered from 0 to 2, which the first argument that mentions it decides.
    Variable(u8, Class),
}

/// The types that a variable may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Integer,
    Unsigned,
    Floating,
    /// Integers, floating-point numbers and pointers. A pointer's addend is a `long` number of bytes.
    Addable,
    /// Integers, floating-point numbers and vectors of them.
    Numeric,
    /// Integers and vectors of them.
    IntegerLanes,
    /// Floating-point numbers and vectors of them.
    FloatingLanes,
    /// Whatever is held as a value: numbers, enumerations, pointers and vectors.
    Scalar,
    /// Any complete type.
    Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Param {
    pub ty: Type,
    pub role: Role,
    /// What sema passes for an argument that the call leaves out.
    pub default: Option<i8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Value,
    /// A value that other lanes read, and that may be indeterminate in some.
    Shuffled,
    /// A 32-bit value for a scalar register, which the first active lane gives.
    Uniform,
    /// An integer constant expression from the first number to the second, inclusive.
    Constant(i64, i64),
    /// An integer constant expression whose bit is set in this mask.
    OneOf(u32),
    /// The constant number of bytes that each lane loads into shared memory: 1, 2 or 4, or on gfx950 also 12 or 16.
    TransferSize,
    /// Whether a floating-point matrix product saturates: the constant 0, or before PTX 6.5 also 1.
    Saturation,
    /// A string literal.
    Literal,
    /// A string literal that names one of AMDGCN's synchronisation scopes.
    ScopeName,
    /// A string literal that names an address space for a fence to order: `local` or `global`.
    SpaceName,
    /// A memory scope in the numbering of `__HIP_MEMORY_SCOPE_*`.
    HipScope,
    /// A pointer through which the lowering stores its next result.
    Output,
    /// A pointer to the value that the lowering works on.
    Indirect,
}

impl Role {
    /// Whether the argument must be an integer constant expression.
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Constant(..) | Self::OneOf(_) | Self::TransferSize | Self::Saturation)
    }
}

impl Element {
    /// The C spelling.
    pub fn name(self) -> &'static str {
        match self {
            Self::Void => "void",
            Self::Bool => "bool",
            Self::Char => "char",
            Self::SChar => "signed char",
            Self::UChar => "unsigned char",
            Self::Short => "short",
            Self::UShort => "unsigned short",
            Self::Int => "int",
            Self::UInt => "unsigned int",
            Self::Long => "long",
            Self::ULong => "unsigned long",
            Self::LongLong => "long long",
            Self::ULongLong => "unsigned long long",
            Self::Half => "_Float16",
            Self::BFloat16 => "__bf16",
            Self::Float => "float",
            Self::Double => "double",
            Self::LongDouble => "long double",
            Self::Variable(index, _) => ["T", "U", "V"][usize::from(index)],
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let pointee =
            self.pointee.unwrap_or(Pointee { is_const: false, is_volatile: false, space: AddressSpace::Generic });
        let space = match pointee.space {
            AddressSpace::BUFFER_RESOURCE => return f.write_str("__amdgpu_buffer_rsrc_t"),
            AddressSpace::Global => "global ",
            AddressSpace::Shared => "shared ",
            AddressSpace::Constant => "constant ",
            _ => "",
        };
        let word = |is_present, word| if is_present { word } else { "" };
        write!(f, "{}{}", word(pointee.is_const, "const "), word(pointee.is_volatile, "volatile "))?;
        match self.lanes {
            1 => write!(f, "{space}{}", self.element.name())?,
            lanes => write!(f, "{space}vector<{}, {lanes}>", self.element.name())?,
        }
        f.write_str(word(self.pointee.is_some(), " *"))
    }
}

/// The prototype, for people to read.
impl fmt::Display for super::Builtin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let describe =
            |param: &Param| format!("{}{}", if param.role.is_constant() { "constexpr " } else { "" }, param.ty);
        let params: Vec<_> = self.params().iter().map(describe).chain(self.is_variadic.then(|| "...".into())).collect();
        write!(f, "{} {}({})", self.result, self.name(), params.join(", "))
    }
}
