//! The typed tree: what sema hands to code generation.
//!
//! Every language rule is already decided. Conversions, temporaries and cleanups are explicit, members are byte
//! offsets, references are pointers, and virtual calls, lambdas and special member functions are ordinary code.
//! Types, expressions and statements are immutable and live in one arena; declarations live in tables.

mod code;
mod entity;
mod interface;
mod table;
mod types;
mod walk;

pub use code::*;
pub use entity::*;
pub use interface::{Interface, Parameter};
pub use table::{Id, Table};
pub use types::*;
pub use walk::Node;

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_targets::Target;

/// Everything declared in one unit.
pub struct Program<'a> {
    /// The target, with its features raised to what the reached code needs.
    pub target: Target,
    pub namespaces: Table<NamespaceId, Namespace>,
    pub classes: Table<ClassId, Class<'a>>,
    pub enums: Table<EnumId, Enum<'a>>,
    pub templates: Table<TemplateId, Template>,
    pub functions: Table<FunctionId, Function<'a>>,
    pub globals: Table<GlobalId, Global<'a>>,
    pub locals: Table<LocalId, Local<'a>>,
    pub asms: Table<AsmId, Asm<'a>>,
    /// Errors that count only if device code reaches them.
    pub refusals: Table<RefusalId, Diagnostic>,
    /// What long constant evaluations have spent so far.
    pub(crate) evaluation_steps: u64,
    pub reached: Reached,
    pub interface: Interface,
}

/// What becomes IR, in a reproducible order.
///
/// Reached code may hold branches that `__nvvm_reflect` or a constant makes dead. A function, global or assembly
/// statement that is not listed here, a builtin that the target lacks and [`ExprKind::Refused`] occur only in those.
#[derive(Debug, Default)]
pub struct Reached {
    pub functions: Vec<FunctionId>,
    pub globals: Vec<GlobalId>,
    pub asms: Vec<AsmId>,
    /// The functions that must stay visible in the output: kernels and exported device functions.
    pub roots: Vec<FunctionId>,
}

impl<'a> Program<'a> {
    pub fn new(target: Target) -> Self {
        let mut namespaces = Table::default();
        namespaces.push(Namespace { name: None, parent: None });
        Self {
            target,
            evaluation_steps: 0,
            namespaces,
            classes: Table::default(),
            enums: Table::default(),
            templates: Table::default(),
            functions: Table::default(),
            globals: Table::default(),
            locals: Table::default(),
            asms: Table::default(),
            refusals: Table::default(),
            reached: Reached::default(),
            interface: Interface::default(),
        }
    }

    /// How values of `ty` are held.
    pub fn repr(&self, ty: Ty<'a>) -> Repr<'a> {
        match *ty.kind() {
            TypeKind::Bool => Repr::Bool,
            TypeKind::Int(kind) => Repr::Int { bits: kind.bits(), signed: kind.is_signed() },
            TypeKind::Float(kind) => Repr::Float(kind),
            TypeKind::Enum(id) => self.repr(self.enums[id].underlying),
            TypeKind::Pointer(to) | TypeKind::Reference(to, _) => Repr::Pointer(to.quals.space),
            TypeKind::NullPtr => Repr::Pointer(Default::default()),
            TypeKind::MemberPointer { member, .. } if !member.is_function() => Repr::Int { bits: 64, signed: true },
            TypeKind::Vector { element, lanes } => Repr::Vector { element, lanes },
            TypeKind::Class(_) | TypeKind::Array(..) | TypeKind::MemberPointer { .. } => Repr::Memory,
            _ => Repr::Void,
        }
    }

    /// The size of a complete type in bytes. A reference has a pointer's, and `void` and functions have 1.
    pub fn size_of(&self, ty: Ty<'a>) -> u64 {
        match *ty.kind() {
            TypeKind::Class(id) => self.classes[id].size,
            TypeKind::Array(_, length) => self.size_of(ty.element()).saturating_mul(length.unwrap_or(0)),
            _ => match self.repr(ty) {
                Repr::Void | Repr::Bool => 1,
                Repr::Int { bits, .. } => u64::from(bits / 8),
                Repr::Float(kind) => kind.size(),
                Repr::Pointer(space) => self.target.pointer_size(space),
                Repr::Vector { element, lanes } => self.size_of(element) * u64::from(lanes.next_power_of_two()),
                Repr::Memory => 16,
            },
        }
    }

    pub fn align_of(&self, ty: Ty<'a>) -> u64 {
        match *ty.kind() {
            TypeKind::Class(id) => self.classes[id].align,
            TypeKind::Array(element, _) => self.align_of(element),
            TypeKind::MemberPointer { .. } => 8,
            _ => self.size_of(ty),
        }
    }

    /// Whether a device function takes an argument of this type as the address of the caller's temporary.
    pub fn is_passed_by_address(&self, ty: Ty<'a>) -> bool {
        ty.class().is_some_and(|id| !self.classes[id].trivial_for_calls)
    }
}
