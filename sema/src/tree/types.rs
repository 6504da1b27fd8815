//! Canonical, interned types: equal types are the same pointer, and aliases leave no trace.

use std::hash::{Hash, Hasher};

use rcuda_frontend::token::Symbol;
use rcuda_targets::AddressSpace;

use super::{ClassId, EnumId, FunctionId, GlobalId, RefusalId, TemplateId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quals {
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
    pub space: AddressSpace,
}

impl Quals {
    pub const NONE: Quals =
        Quals { is_const: false, is_volatile: false, is_restrict: false, space: AddressSpace::Generic };
    pub const CONST: Quals = Quals { is_const: true, ..Quals::NONE };

    pub fn union(self, other: Quals) -> Quals {
        Quals {
            is_const: self.is_const || other.is_const,
            is_volatile: self.is_volatile || other.is_volatile,
            is_restrict: self.is_restrict || other.is_restrict,
            space: if other.space == AddressSpace::Generic { self.space } else { other.space },
        }
    }

    /// Whether these are at least as `const` and `volatile` as `other`.
    pub fn includes(self, other: Quals) -> bool {
        self.is_const >= other.is_const && self.is_volatile >= other.is_volatile
    }
}

/// A qualified type. An array carries its elements' qualifiers itself.
#[derive(Clone, Copy, Debug)]
pub struct Ty<'a> {
    pub(crate) kind: &'a TypeKind<'a>,
    pub quals: Quals,
}

impl PartialEq for Ty<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.kind, other.kind) && self.quals == other.quals
    }
}

impl Eq for Ty<'_> {}

impl Hash for Ty<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.kind, state);
        self.quals.hash(state);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind<'a> {
    Void,
    Bool,
    Int(IntKind),
    Float(FloatKind),
    NullPtr,
    Pointer(Ty<'a>),
    Reference(Ty<'a>, RefKind),
    /// To data, an offset with -1 for null. To a function, its address and then an adjustment of `this`.
    MemberPointer {
        class: Ty<'a>,
        member: Ty<'a>,
    },
    Array(Ty<'a>, Option<u64>),
    Vector {
        element: Ty<'a>,
        lanes: u32,
    },
    Function(&'a Signature<'a>),
    Class(ClassId),
    Enum(EnumId),
    /// A return type, or a variable's, that is still to be deduced.
    Auto {
        decltype: bool,
    },
    /// A host-only type that rcuda does not model, with the error that using it in device code gives.
    Opaque(RefusalId),
    /// A type in a template's signature.
    Dependent(Dependent<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RefKind {
    LValue,
    RValue,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IntKind {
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
    Int128,
    UInt128,
    WChar,
    Char16,
    Char32,
}

impl IntKind {
    pub fn bits(self) -> u32 {
        use IntKind::*;
        match self {
            Char | SChar | UChar => 8,
            Short | UShort | Char16 => 16,
            Int | UInt | WChar | Char32 => 32,
            Long | ULong | LongLong | ULongLong => 64,
            Int128 | UInt128 => 128,
        }
    }

    pub fn is_signed(self) -> bool {
        use IntKind::*;
        matches!(self, Char | SChar | Short | Int | Long | LongLong | Int128 | WChar)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum FloatKind {
    BFloat16,
    Half,
    Float,
    Double,
    /// A `double` in the first half of the host's 16 bytes.
    LongDouble,
}

impl FloatKind {
    pub fn size(self) -> u64 {
        match self {
            FloatKind::BFloat16 | FloatKind::Half => 2,
            FloatKind::Float => 4,
            FloatKind::Double => 8,
            FloatKind::LongDouble => 16,
        }
    }
}

/// A function type. Parameters are decayed and unqualified, and `this` is not among them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature<'a> {
    pub result: Ty<'a>,
    pub params: &'a [Ty<'a>],
    pub variadic: bool,
    pub this_quals: Quals,
    pub this_ref: Option<RefKind>,
    /// Of a type. A function's own condition is evaluated only when needed, and is not in its signature.
    pub noexcept: Noexcept<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Noexcept<'a> {
    No,
    Yes,
    /// A dependent condition.
    If(&'a Symbolic<'a>),
}

/// The forms that only deduction, redeclaration and mangling see. Instances are made by replaying tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dependent<'a> {
    /// The template's parameter at this index. Enclosing templates are concrete by then, so there is no depth.
    Param(u32),
    /// `Template<args>`, where `template` is a [`TemplateArg::Template`] or a template template parameter.
    Instance {
        template: &'a TemplateArg<'a>,
        args: &'a [TemplateArg<'a>],
    },
    /// `typename scope::name`, or `typename scope::template name<args>`.
    Member {
        scope: Ty<'a>,
        name: Symbol,
        args: Option<&'a [TemplateArg<'a>]>,
    },
    Array(Ty<'a>, &'a Symbolic<'a>),
    Decltype(&'a Symbolic<'a>),
    /// `pattern...` among a function's parameters.
    Expansion(Ty<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TemplateArg<'a> {
    Type(Ty<'a>),
    /// An integer, `bool` or enumerator, sign-extended if its type is signed; or a null pointer.
    Value(Ty<'a>, i128),
    /// The address of a function or variable, or a reference to it, as the parameter's type says.
    Address(Ty<'a>, Linked),
    Template(TemplateId),
    Pack(&'a [TemplateArg<'a>]),
    /// A dependent value, or a template template parameter.
    Symbolic(&'a Symbolic<'a>),
    /// `pattern...`
    Expansion(&'a TemplateArg<'a>),
}

/// Something with an address that is fixed at link time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Linked {
    Function(FunctionId),
    Global(GlobalId),
}

/// An expression in a template's signature, in the shape that the Itanium ABI mangles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbolic<'a> {
    Param(u32),
    FunctionParam(u32),
    Value(Ty<'a>, i128),
    /// An operand that is a type, as in `sizeof(T)` or a cast.
    Type(Ty<'a>),
    /// `name`, `scope::name` or either with template arguments.
    Name {
        scope: Option<Ty<'a>>,
        name: Symbol,
        args: Option<&'a [TemplateArg<'a>]>,
    },
    /// An operator, by its Itanium code (`pl`, `qu`, `st`, `cl`, `cv`, `sZ`…), and its operands.
    Operation(&'static str, &'a [Symbolic<'a>]),
}

/// How the values of a type are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repr<'a> {
    Void,
    /// One bit as a value, one byte in memory.
    Bool,
    Int {
        bits: u32,
        signed: bool,
    },
    Float(FloatKind),
    Pointer(AddressSpace),
    Vector {
        element: Ty<'a>,
        lanes: u32,
    },
    /// Bytes in memory: a prvalue of this kind initialises a destination.
    Memory,
}

impl<'a> Ty<'a> {
    pub fn kind(self) -> &'a TypeKind<'a> {
        self.kind
    }

    pub fn unqualified(self) -> Ty<'a> {
        Ty { kind: self.kind, quals: Quals::NONE }
    }

    /// This type with `quals` added. References and functions take none.
    pub fn qualified(self, quals: Quals) -> Ty<'a> {
        match self.kind {
            TypeKind::Reference(..) | TypeKind::Function(_) => self,
            _ => Ty { kind: self.kind, quals: self.quals.union(quals) },
        }
    }

    /// The element of an array or vector; any other type is returned as it is.
    pub fn element(self) -> Ty<'a> {
        match *self.kind {
            TypeKind::Array(element, _)
            | TypeKind::Vector { element, .. }
            | TypeKind::Dependent(Dependent::Array(element, _)) => element.qualified(self.quals),
            _ => self,
        }
    }

    /// The innermost element of an array of any rank, and how many there are.
    pub fn flattened(self) -> (Ty<'a>, u64) {
        let (mut ty, mut count) = (self, 1u64);
        while let TypeKind::Array(_, length) = ty.kind {
            count = count.saturating_mul(length.unwrap_or(0));
            ty = ty.element();
        }
        (ty, count)
    }

    pub fn pointee(self) -> Option<Ty<'a>> {
        if let TypeKind::Pointer(to) = *self.kind { Some(to) } else { None }
    }

    /// What a reference refers to; any other type is returned as it is.
    pub fn referent(self) -> Ty<'a> {
        if let TypeKind::Reference(to, _) = *self.kind { to } else { self }
    }

    pub fn ref_kind(self) -> Option<RefKind> {
        if let TypeKind::Reference(_, kind) = *self.kind { Some(kind) } else { None }
    }

    pub fn class(self) -> Option<ClassId> {
        if let TypeKind::Class(id) = *self.kind { Some(id) } else { None }
    }

    pub fn signature(self) -> Option<&'a Signature<'a>> {
        if let TypeKind::Function(signature) = *self.kind { Some(signature) } else { None }
    }

    pub fn is_void(self) -> bool {
        matches!(self.kind, TypeKind::Void)
    }

    pub fn is_bool(self) -> bool {
        matches!(self.kind, TypeKind::Bool)
    }

    /// `bool` and the integer types, but not enumerations.
    pub fn is_integral(self) -> bool {
        matches!(self.kind, TypeKind::Bool | TypeKind::Int(_))
    }

    pub fn is_float(self) -> bool {
        matches!(self.kind, TypeKind::Float(_))
    }

    pub fn is_enum(self) -> bool {
        matches!(self.kind, TypeKind::Enum(_))
    }

    pub fn is_pointer(self) -> bool {
        matches!(self.kind, TypeKind::Pointer(_))
    }

    pub fn is_reference(self) -> bool {
        matches!(self.kind, TypeKind::Reference(..))
    }

    pub fn is_array(self) -> bool {
        matches!(self.kind, TypeKind::Array(..))
    }

    pub fn is_vector(self) -> bool {
        matches!(self.kind, TypeKind::Vector { .. })
    }

    pub fn is_class(self) -> bool {
        matches!(self.kind, TypeKind::Class(_))
    }

    pub fn is_function(self) -> bool {
        matches!(self.kind, TypeKind::Function(_))
    }
}
