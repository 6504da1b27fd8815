//! Making, classifying and printing types.

mod display;
mod opaque;
mod syntax;

pub(crate) use syntax::{Parameter as WrittenParameter, quals_of};

use std::cell::RefCell;
use std::ops::Range;

use bumpalo::Bump;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;
use rcuda_targets::AddressSpace;
use rustc_hash::FxHashSet;

use crate::budget::Work;
use crate::context::{R, Sema, Stop};
use crate::tree::*;

/// The largest object, in bytes.
pub(crate) const MAX_OBJECT_SIZE: u64 = 1 << 40;
/// How many types and template arguments one type may be built from, counting repeats. A class counts as one.
const MAX_TYPE_PARTS: usize = 16_384;
/// How many pointers and arrays may lie one inside another.
const MAX_TYPE_LEVELS: usize = 256;

/// The interner, and the types that are named most.
pub(crate) struct Types<'a> {
    arena: &'a Bump,
    interned: RefCell<FxHashSet<&'a TypeKind<'a>>>,
    pub void: Ty<'a>,
    pub bool: Ty<'a>,
    pub int: Ty<'a>,
    pub long: Ty<'a>,
    pub size: Ty<'a>,
}

impl<'a> Types<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        let kinds: [&'a TypeKind<'a>; 5] = [
            arena.alloc(TypeKind::Void),
            arena.alloc(TypeKind::Bool),
            arena.alloc(TypeKind::Int(IntKind::Int)),
            arena.alloc(TypeKind::Int(IntKind::Long)),
            arena.alloc(TypeKind::Int(IntKind::ULong)),
        ];
        let [void, bool, int, long, size] = kinds.map(|kind| Ty { kind, quals: Quals::NONE });
        Self { arena, interned: RefCell::new(kinds.into_iter().collect()), void, bool, int, long, size }
    }

    pub fn get(&self, kind: TypeKind<'a>) -> Ty<'a> {
        let mut interned = self.interned.borrow_mut();
        let kind = interned.get(&kind).copied().unwrap_or_else(|| {
            let kind = &*self.arena.alloc(kind);
            interned.insert(kind);
            kind
        });
        Ty { kind, quals: Quals::NONE }
    }

    pub fn integer(&self, kind: IntKind) -> Ty<'a> {
        self.get(TypeKind::Int(kind))
    }

    pub fn float(&self, kind: FloatKind) -> Ty<'a> {
        self.get(TypeKind::Float(kind))
    }

    pub fn class(&self, class: ClassId) -> Ty<'a> {
        self.get(TypeKind::Class(class))
    }

    pub fn auto(&self) -> Ty<'a> {
        self.get(TypeKind::Auto { decltype: false })
    }

    pub fn dependent(&self, form: Dependent<'a>) -> Ty<'a> {
        self.get(TypeKind::Dependent(form))
    }

    pub fn pointer(&self, to: Ty<'a>) -> Ty<'a> {
        self.get(TypeKind::Pointer(to))
    }

    /// A reference to `to`, collapsed if that is a reference itself.
    pub fn reference(&self, to: Ty<'a>, kind: RefKind) -> Ty<'a> {
        let kind = if to.ref_kind() == Some(RefKind::LValue) { RefKind::LValue } else { kind };
        self.get(TypeKind::Reference(to.referent(), kind))
    }

    pub fn array(&self, element: Ty<'a>, length: Option<u64>) -> Ty<'a> {
        self.get(TypeKind::Array(element.unqualified(), length)).qualified(element.quals)
    }

    /// A vector of `element`, or with one lane the scalar itself.
    pub fn lanes(&self, element: Ty<'a>, lanes: u32) -> Ty<'a> {
        let element = element.unqualified();
        if lanes == 1 { element } else { self.get(TypeKind::Vector { element, lanes }) }
    }

    pub fn function(&self, signature: Signature<'a>) -> Ty<'a> {
        self.get(TypeKind::Function(self.arena.alloc(signature)))
    }

    /// The signature of a function with a fixed list of parameters and no qualifiers.
    pub fn signature(&self, result: Ty<'a>, params: &[Ty<'a>]) -> Signature<'a> {
        let params = self.arena.alloc_slice_copy(params);
        Signature { result, params, variadic: false, this_quals: Quals::NONE, this_ref: None, noexcept: Noexcept::No }
    }

    /// The type of a value of `ty` that is passed on: arrays and functions become pointers, and qualifiers go.
    pub fn decayed(&self, ty: Ty<'a>) -> Ty<'a> {
        match ty.kind() {
            TypeKind::Array(..) | TypeKind::Dependent(Dependent::Array(..)) => self.pointer(ty.element()),
            TypeKind::Function(_) => self.pointer(ty),
            _ => ty.unqualified(),
        }
    }

    /// The type of the storage of a variable of type `ty`: a reference is held as a pointer.
    pub fn storage(&self, ty: Ty<'a>) -> Ty<'a> {
        if ty.is_reference() { self.pointer(ty.referent()) } else { ty }
    }

    /// `ty` with `replacement` in the place of its `auto`.
    pub fn replace_auto(&self, ty: Ty<'a>, replacement: Ty<'a>) -> Ty<'a> {
        match *ty.kind() {
            TypeKind::Auto { .. } => replacement,
            TypeKind::Pointer(to) => self.pointer(self.replace_auto(to, replacement)),
            TypeKind::Reference(to, kind) => self.reference(self.replace_auto(to, replacement), kind),
            _ => ty,
        }
        .qualified(ty.quals)
    }
}

impl<'a> Ty<'a> {
    /// Whether `test` holds for this type or one that it is built from. Classes are not entered.
    pub(crate) fn any_part(self, test: &mut dyn FnMut(Ty<'a>) -> bool) -> bool {
        test(self)
            || match *self.kind() {
                TypeKind::Pointer(inner) | TypeKind::Reference(inner, _) | TypeKind::Array(inner, _) => {
                    deeper(|| inner.any_part(test))
                }
                TypeKind::Vector { element, .. } => element.any_part(test),
                TypeKind::MemberPointer { class, member } => class.any_part(test) || deeper(|| member.any_part(test)),
                TypeKind::Function(signature) => {
                    deeper(|| signature.params.iter().chain([&signature.result]).any(|ty| ty.any_part(test)))
                }
                _ => false,
            }
    }

    pub(crate) fn is_dependent(self) -> bool {
        self.any_part(&mut |ty| {
            matches!(
                ty.kind(),
                TypeKind::Dependent(_) | TypeKind::Function(Signature { noexcept: Noexcept::If(_), .. })
            )
        })
    }

    pub(crate) fn has_auto(self) -> bool {
        self.any_part(&mut |ty| matches!(ty.kind(), TypeKind::Auto { .. }))
    }

    /// The error behind a host-only type that this is built from.
    pub(crate) fn opaque_part(self) -> Option<RefusalId> {
        let mut found = None;
        self.any_part(&mut |ty| {
            found = ty.opaque();
            found.is_some()
        });
        found
    }

    pub(crate) fn opaque(self) -> Option<RefusalId> {
        if let TypeKind::Opaque(id) = *self.kind() { Some(id) } else { None }
    }

    pub(crate) fn in_space(self, space: AddressSpace) -> Ty<'a> {
        Ty { quals: Quals { space, ..self.quals }, ..self }
    }

    /// The lanes of a vector, and 1 for any other type.
    pub fn lanes(self) -> u32 {
        if let TypeKind::Vector { lanes, .. } = *self.kind() { lanes } else { 1 }
    }

    pub(crate) fn is_nullptr(self) -> bool {
        matches!(self.kind(), TypeKind::NullPtr)
    }

    pub(crate) fn is_member_pointer(self) -> bool {
        matches!(self.kind(), TypeKind::MemberPointer { .. })
    }

    pub(crate) fn is_unbounded_array(self) -> bool {
        matches!(self.kind(), TypeKind::Array(_, None))
    }

    /// Whether this is the function type `other` with `noexcept` added.
    pub(crate) fn adds_noexcept_to(self, other: Ty<'a>) -> bool {
        self.signature().is_some_and(|own| {
            own.noexcept == Noexcept::Yes && other.signature() == Some(&Signature { noexcept: Noexcept::No, ..*own })
        })
    }

    pub(crate) fn same_unqualified(self, other: Ty<'a>) -> bool {
        self.unqualified() == other.unqualified()
    }
}

impl<'a> Sema<'a> {
    /// An integer type or an unscoped enumeration.
    pub fn is_integer_like(&self, ty: Ty<'a>) -> bool {
        match *ty.kind() {
            TypeKind::Enum(id) => !self.enums[id].is_scoped,
            _ => ty.is_integral(),
        }
    }

    pub fn is_arithmetic(&self, ty: Ty<'a>) -> bool {
        ty.is_float() || self.is_integer_like(ty)
    }

    /// The result of the integral promotions; any other type only loses its qualifiers.
    pub fn promoted(&self, ty: Ty<'a>) -> Ty<'a> {
        match *ty.kind() {
            TypeKind::Bool | TypeKind::Int(IntKind::WChar) => self.types.int,
            TypeKind::Int(IntKind::Char32) => self.types.integer(IntKind::UInt),
            TypeKind::Int(kind) if kind.bits() < 32 => self.types.int,
            TypeKind::Enum(id) if self.enums[id].promotes_to_int => self.types.int,
            TypeKind::Enum(id) if !self.enums[id].is_scoped => self.promoted(self.program.enums[id].underlying),
            _ => ty.unqualified(),
        }
    }

    /// The usual arithmetic conversions.
    pub fn common_arithmetic(&self, left: Ty<'a>, right: Ty<'a>) -> Ty<'a> {
        let (left, right) = (self.promoted(left), self.promoted(right));
        match (*left.kind(), *right.kind()) {
            (TypeKind::Float(a), TypeKind::Float(b)) => self.types.float(a.max(b)),
            (TypeKind::Int(a), TypeKind::Int(b)) => {
                // Promoted kinds are listed by rank, each signed one before its unsigned twin.
                let (low, high) = if (a as u8) < (b as u8) { (a, b) } else { (b, a) };
                let holds_both = low.is_signed() || !high.is_signed() || high.bits() > low.bits();
                self.types.integer(if holds_both { high } else { IntKind::ULongLong })
            }
            (TypeKind::Float(_), _) => left,
            _ => right,
        }
    }

    /// Refuses a type too large to be walked at each use. A few aliases can describe one of any size.
    pub fn check_size_of_type(&mut self, ty: Ty<'a>, span: Span) -> R<()> {
        let inner = |ty: &Ty<'a>| ty.pointee().or(ty.is_array().then(|| ty.element()));
        if std::iter::successors(inner(&ty), inner).nth(MAX_TYPE_LEVELS).is_some() {
            return self.fatal(
                span,
                format!("a type has more levels of pointers and arrays than the limit of {MAX_TYPE_LEVELS}"),
            );
        }
        let mut parts = 0..MAX_TYPE_PARTS;
        if runs_out(&TemplateArg::Type(ty), &mut parts) {
            return self.fatal(span, format!("a type has more parts than the limit of {MAX_TYPE_PARTS}"));
        }
        self.spend(Work::Glance, parts.start);
        Ok(())
    }

    /// Whether the size of `ty` is known, instantiating its class if need be.
    pub fn is_complete(&mut self, ty: Ty<'a>, span: Span) -> R<bool> {
        match *ty.kind() {
            TypeKind::Class(class) => self.complete_class(class, span),
            TypeKind::Array(_, Some(_)) => self.is_complete(ty.flattened().0, span),
            TypeKind::Opaque(id) => Err(Stop::Error(id)),
            TypeKind::Dependent(_) => Err(Stop::Dependent),
            TypeKind::Void | TypeKind::Function(_) | TypeKind::Array(_, None) | TypeKind::Auto { .. } => Ok(false),
            _ => Ok(true),
        }
    }

    pub fn require_complete(&mut self, ty: Ty<'a>, span: Span) -> R<()> {
        if !self.is_complete(ty, span)? {
            if let Some(class) = ty.flattened().0.class().filter(|_| !ty.is_unbounded_array()) {
                return self.incomplete(class, span);
            }
            return self.error(span, format!("the type '{}' is incomplete here", self.type_name(ty)));
        }
        if self.program.size_of(ty) > MAX_OBJECT_SIZE {
            return self.error(span, format!("'{}' is larger than the limit of 1 TiB", self.type_name(ty)));
        }
        Ok(())
    }

    /// Like [`Self::require_complete`], but host code may hold an object whose layout we do not know.
    pub fn require_usable(&mut self, ty: Ty<'a>, span: Span) -> R<()> {
        match (self.require_complete(ty, span), ty.flattened().0.class()) {
            (Err(_), Some(class)) if self.cx.is_host => self.open_class(class, span),
            (result, _) => result,
        }
    }

    /// Whether two declarations may give these types to one thing. In C that is looser than equality.
    pub fn are_compatible(&self, a: Ty<'a>, b: Ty<'a>) -> bool {
        a == b
            || a.quals == b.quals
                && deeper(|| match (*a.kind(), *b.kind()) {
                    (TypeKind::Array(a, m), TypeKind::Array(b, n)) => {
                        (m.is_none() || n.is_none() || m == n) && self.are_compatible(a, b)
                    }
                    _ if self.is_cxx() => false,
                    (TypeKind::Pointer(a), TypeKind::Pointer(b)) => self.are_compatible(a, b),
                    (TypeKind::Function(a), TypeKind::Function(b)) => {
                        let same_params = a.variadic == b.variadic
                            && a.params.len() == b.params.len()
                            && a.params.iter().zip(b.params).all(|(&a, &b)| self.are_compatible(a, b));
                        (same_params || a.is_unprototyped() || b.is_unprototyped())
                            && self.are_compatible(a.result, b.result)
                    }
                    _ => false,
                })
    }
}

/// Takes one of `parts` for each part of `arg`, and gives whether they were too few.
fn runs_out(arg: &TemplateArg, parts: &mut Range<usize>) -> bool {
    match *arg {
        TemplateArg::Type(ty) => ty.any_part(&mut |part| {
            parts.next().is_none()
                || deeper(|| match *part.kind() {
                    TypeKind::Dependent(Dependent::Instance { args, .. }) => runs_out(&TemplateArg::Pack(args), parts),
                    TypeKind::Dependent(Dependent::Array(inner, _) | Dependent::Expansion(inner)) => {
                        runs_out(&TemplateArg::Type(inner), parts)
                    }
                    _ => false,
                })
        }),
        TemplateArg::Pack(args) => args.iter().any(|arg| runs_out(arg, parts)),
        TemplateArg::Expansion(pattern) => runs_out(pattern, parts),
        _ => false,
    }
}

impl Signature<'_> {
    /// C's `int f()`, which is held as `int f(...)`.
    pub(crate) fn is_unprototyped(&self) -> bool {
        self.variadic && self.params.is_empty()
    }

    /// Whether two member or free functions would be the same overload.
    pub(crate) fn same_overload(&self, other: &Self) -> bool {
        Signature { result: other.result, noexcept: other.noexcept, ..*self } == *other
    }
}
