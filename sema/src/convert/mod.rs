//! Implicit conversions: whether one exists, and how good it is. Initialisation carries them out.

mod explain;
mod overload;
mod standard;

pub(crate) use overload::{Call, Candidate, Choice, Rejection};
pub(crate) use standard::bit_field_of;

use std::cmp::Ordering;

use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;

use crate::budget::Work;
use crate::class::{ClassState, Specials};
use crate::context::Sema;
use crate::expr::{List, Operand};
use crate::init::Init;
use crate::names::{Callable, Entity, Key};
use crate::tree::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Form {
    Standard,
    User,
    Ellipsis,
    /// Neither better nor worse than any other: to or from a host-only type, or the object of a static member.
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Exact,
    /// From an enumeration to its fixed underlying type.
    ToUnderlying,
    Promotion,
    Conversion,
    PointerToBool,
}

/// An implicit conversion sequence. With [`Form::User`], the rest describes what follows the user's function.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conversion<'a> {
    pub form: Form,
    via: Option<FunctionId>,
    rank: Rank,
    /// How many derivations it crosses; `void *` is furthest.
    base_distance: u32,
    /// The kind of reference that it binds, where that can break a tie.
    binding: Option<RefKind>,
    is_reference: bool,
    is_initializer_list: bool,
    /// What it arrives at, or what its reference refers to.
    to: Ty<'a>,
}

impl<'a> Conversion<'a> {
    pub fn new(form: Form, to: Ty<'a>) -> Self {
        Self {
            form,
            via: None,
            rank: Rank::Exact,
            base_distance: 0,
            binding: None,
            is_reference: false,
            is_initializer_list: false,
            to,
        }
    }

    fn ranked(rank: Rank, to: Ty<'a>) -> Self {
        Self { rank, ..Self::new(Form::Standard, to) }
    }

    fn to_base(base_distance: u32, to: Ty<'a>) -> Self {
        Self { base_distance, ..Self::ranked(if base_distance == 0 { Rank::Exact } else { Rank::Conversion }, to) }
    }

    fn bound(self, reference: Ty<'a>) -> Self {
        Self { binding: reference.ref_kind(), is_reference: true, to: reference.referent(), ..self }
    }

    /// The better one is less.
    pub fn compare(&self, other: &Self) -> Ordering {
        if self.form == Form::Any || other.form == Form::Any {
            return Ordering::Equal;
        }
        let outer = other.is_initializer_list.cmp(&self.is_initializer_list).then(self.form.cmp(&other.form));
        let is_same_function = self.via == other.via && (self.via.is_some() || self.to.same_unqualified(other.to));
        if outer.is_ne() || self.form == Form::User && !is_same_function {
            return outer;
        }
        let both_derive = self.base_distance > 0 && other.base_distance > 0;
        let target = |ty: Ty<'a>| {
            if let TypeKind::MemberPointer { member, .. } = *ty.kind() { Some(member) } else { ty.pointee() }
        };
        let pointees = target(self.to).zip(target(other.to)).map_or(Ordering::Equal, |(a, b)| fewer_qualifiers(a, b));
        (self.rank.cmp(&other.rank))
            .then(if both_derive { self.base_distance.cmp(&other.base_distance) } else { Ordering::Equal })
            .then(pointees)
            .then(self.compare_binding(other))
            .then(if self.is_reference && other.is_reference {
                fewer_qualifiers(self.to, other.to)
            } else {
                Ordering::Equal
            })
    }

    fn compare_binding(&self, other: &Self) -> Ordering {
        match (self.binding, other.binding) {
            (Some(a), Some(b)) => (a == RefKind::LValue).cmp(&(b == RefKind::LValue)),
            _ => Ordering::Equal,
        }
    }

    /// The standard ranks alike two classes that a braced list makes. nvcc and Clang prefer an rvalue reference.
    fn compare_listed(&self, other: &Self) -> Ordering {
        let is_listed = |conversion: &Self| conversion.form == Form::User && conversion.via.is_none();
        if is_listed(self) && is_listed(other) { self.compare_binding(other) } else { Ordering::Equal }
    }
}

/// Of two types that differ only in qualifiers, the one with fewer is less. So is a `noexcept` function.
fn fewer_qualifiers<'a>(a: Ty<'a>, b: Ty<'a>) -> Ordering {
    let here = a.quals.includes(b.quals).cmp(&b.quals.includes(a.quals));
    match (a.pointee(), b.pointee()) {
        _ if a.same_unqualified(b) => here,
        _ if a.is_function() => b.adds_noexcept_to(a).cmp(&a.adds_noexcept_to(b)),
        (Some(x), Some(y)) => here.then(fewer_qualifiers(x, y)),
        _ => Ordering::Equal,
    }
}

impl<'a> Sema<'a> {
    /// The conversion by which `from` would initialise a parameter of type `to`.
    pub fn conversion(&mut self, from: Operand<'a>, to: Ty<'a>, allows_user: bool) -> Option<Conversion<'a>> {
        let expr = match from {
            _ if to.opaque_part().is_some() => return Some(Conversion::new(Form::Any, to)),
            Operand::Expr(expr) if expr.ty.opaque_part().is_some() => return Some(Conversion::new(Form::Any, to)),
            Operand::Expr(expr) => expr,
            Operand::List(list) => return deeper(|| self.list_conversion(list, to, allows_user)),
            Operand::Overloads(set) => {
                self.select_overload(set, Some(to)).map(|function| self.function_value(function, set))?
            }
        };
        if to.is_reference() {
            return self.reference_conversion(expr, to, allows_user);
        }
        match self.base_distance(expr.ty, to, expr.span) {
            Some(distance) => Some(Conversion::to_base(distance, to)),
            None if expr.ty.is_class() || to.is_class() => self.ranked_user_conversion(expr, to, allows_user),
            None => self.standard_conversion(expr, to.unqualified()),
        }
    }

    /// How many derivations lie between an object and a reference that could bind to it directly.
    pub fn reference_distance(&mut self, from: Expr<'a>, to: Ty<'a>) -> Option<u32> {
        let is_same = from.ty.same_unqualified(to)
            || from.ty.adds_noexcept_to(to)
            || to.is_unbounded_array() && from.ty.is_array() && from.ty.element().same_unqualified(to.element());
        if is_same { Some(0) } else { self.base_distance(from.ty, to, from.span) }
    }

    fn reference_conversion(&mut self, from: Expr<'a>, reference: Ty<'a>, allows_user: bool) -> Option<Conversion<'a>> {
        let to = reference.referent();
        let is_lvalue = from.category == Category::LValue;
        if let Some(distance) = self.reference_distance(from, to) {
            let suits = if is_lvalue {
                reference.ref_kind() == Some(RefKind::LValue) || to.is_function()
            } else {
                binds_rvalues(reference)
            };
            return (suits && to.quals.includes(from.ty.quals))
                .then(|| Conversion::to_base(distance, to).bound(reference));
        }
        if from.ty.is_class() || to.is_class() {
            return self.ranked_user_conversion(from, reference, allows_user);
        }
        self.standard_conversion(from, to.unqualified())
            .filter(|_| binds_rvalues(reference))
            .map(|conversion| conversion.bound(reference))
    }

    fn ranked_user_conversion(&mut self, from: Expr<'a>, to: Ty<'a>, allows_user: bool) -> Option<Conversion<'a>> {
        match (allows_user && self.may_convert_by_function(from.ty, to.referent()))
            .then(|| self.user_conversion(from, to, false))?
        {
            Choice::Best(best) => Some(Conversion { form: Form::User, via: best.function, ..best.result? }),
            // It counts as a conversion that no other beats, and is an error only if its candidate wins.
            Choice::Ambiguous(..) => Some(Conversion::new(Form::User, to)),
            Choice::None => None,
        }
    }

    /// False where it is plain that no constructor or conversion function applies, as for most overloads in a long set.
    fn may_convert_by_function(&self, from: Ty<'a>, to: Ty<'a>) -> bool {
        let may_have = |class: ClassId, has: fn(&Specials) -> bool| {
            let info = &self.classes[class];
            !matches!(info.state, ClassState::Complete) || has(&info.specials)
        };
        match (from.class(), to.class()) {
            (Some(from), _) if may_have(from, |specials| specials.has_conversion_function) => true,
            (Some(_), Some(to)) => may_have(to, |specials| specials.is_made_from_other_classes),
            (_, to) => to.is_some(),
        }
    }

    /// Chooses among the converting constructors of `to` and the conversion functions of `from`.
    pub fn user_conversion(&mut self, from: Expr<'a>, to: Ty<'a>, is_direct: bool) -> Choice<'a> {
        let (span, target, args) = (from.span, to.referent(), [Operand::Expr(from)]);
        let mut candidates = Vec::new();
        if let Some(class) = target.class().filter(|_| !to.is_reference() || binds_rvalues(to)) {
            let call = Call { allows_user: false, ..Call::new(&args, span) };
            let exact = Conversion::ranked(Rank::Exact, target);
            for callable in self.constructors(class, span).unwrap_or_default() {
                if let Ok(candidate) = self.candidate(callable, &call)
                    && candidate.function.is_some_and(|function| !self.functions[function].is_explicit)
                {
                    candidates.push(Candidate {
                        result: Some(if to.is_reference() { exact.bound(to) } else { exact }),
                        ..candidate
                    });
                }
            }
        }
        let call = Call { object: Some(from), ..Call::new(&[], span) };
        let generic = from.ty.class().and_then(|class| self.generic_conversion(class, target, span));
        let declared = from.ty.class().map(|class| self.conversion_functions(class, span)).unwrap_or_default();
        for callable in declared.into_iter().chain(generic.map(Callable::Function)) {
            let (function, template) = match callable {
                Callable::Function(function) => (Some(function), None),
                Callable::Template(template) => (self.deduce_conversion(template, to, span), Some(template)),
            };
            let Some(function) = function else { continue };
            let result = self.conversion_result(function, span);
            let is_explicit = self.functions[function].is_explicit;
            if let Some(conversion) = self.conversion(Operand::Expr(result), to, false)
                && (!is_explicit || is_direct && conversion.rank == Rank::Exact)
                && let Ok(candidate) = self.candidate(Callable::Function(function), &call)
            {
                candidates.push(Candidate { template, result: Some(conversion), ..candidate });
            }
        }
        self.best(candidates)
    }

    /// An expression like a call of a conversion function.
    pub fn conversion_result(&mut self, function: FunctionId, span: Span) -> Expr<'a> {
        if self.program.functions[function].signature.result.has_auto() {
            self.define_body(function, span);
        }
        self.placeholder_expr(self.program.functions[function].signature.result, span)
    }

    /// The conversion functions of a class, and those of its bases that they do not hide.
    pub fn conversion_functions(&mut self, class: ClassId, span: Span) -> Vec<Callable> {
        if self.open_class(class, span).is_err() {
            return Vec::new();
        }
        let declared = self.scopes[self.classes[class].scope].names.get(&Key::Conversion).into_iter().flatten();
        let mut all: Vec<_> = declared
            .filter_map(|old| if let Entity::Callable(callable) = old.entity { Some(callable) } else { None })
            .collect();
        let own = all.len();
        self.spend(Work::Step, 1 + own);
        for base in self.program.classes[class].bases.clone() {
            for inherited in deeper(|| self.conversion_functions(base.class, span)) {
                let name = |callable| match callable {
                    Callable::Function(function) => self.program.functions[function].name,
                    Callable::Template(template) => self.function_template(template).name,
                };
                self.spend(Work::Glance, own);
                if all[..own].iter().all(|&callable| name(callable) != name(inherited)) {
                    all.push(inherited);
                }
            }
        }
        all
    }

    fn list_conversion(&mut self, list: &'a List<'a>, to: Ty<'a>, allows_user: bool) -> Option<Conversion<'a>> {
        let target = to.referent();
        if let [only] = list.items
            && let (Operand::Expr(expr), []) = (only.value, only.designators)
            && self.reference_distance(expr, target).is_some()
        {
            return self.conversion(only.value, to, allows_user);
        }
        if to.is_reference() {
            return self
                .list_conversion(list, target, allows_user)
                .filter(|_| binds_rvalues(to))
                .map(|conversion| conversion.bound(to));
        }
        let listed = self.initializer_list_element(to);
        if let Some(element) = listed.or(to.is_array().then(|| to.element())) {
            let fits = !matches!(*to.kind(), TypeKind::Array(_, Some(length)) if length < list.items.len() as u64);
            let mut worst = fits.then_some(Conversion::ranked(Rank::Exact, to))?;
            for item in list.items {
                worst = std::cmp::max_by(worst, self.conversion(item.value, element, true)?, Conversion::compare);
            }
            return Some(Conversion {
                is_initializer_list: listed.is_some(),
                binding: None,
                is_reference: false,
                ..worst
            });
        }
        match list.items {
            _ if to.is_class() || to.is_vector() => {
                // Narrowing and access have no part in choosing a function.
                let init = Init::Copy(Operand::List(list));
                (allows_user && self.with_trial(None, |s| s.unevaluated(|s| s.initialize(to, init, list.span))).is_ok())
                    .then(|| Conversion::new(Form::User, to))
            }
            [] => Some(Conversion::ranked(Rank::Exact, to)),
            [only] if !matches!(only.value, Operand::List(_)) => self.conversion(only.value, to, allows_user),
            _ => None,
        }
    }

    /// The conversion of the object of a call of a member function.
    fn object_conversion(&mut self, object: Expr<'a>, function: FunctionId) -> Option<Conversion<'a>> {
        let Function { owner: Owner::Class(class), signature, has_this: true, .. } = self.program.functions[function]
        else {
            return Some(Conversion::new(Form::Any, object.ty));
        };
        let to = self.classes[class].ty.qualified(signature.this_quals);
        if signature.this_ref.is_some() {
            return self.reference_conversion(object, self.types.reference(to, signature.this_ref?), false);
        }
        // With `using Base::f`, the inherited overloads rank as the class's own do.
        self.base_distance(object.ty, to, object.span)?;
        let to = object.ty.unqualified().qualified(signature.this_quals);
        to.quals
            .includes(object.ty.quals)
            .then(|| Conversion { is_reference: true, ..Conversion::ranked(Rank::Exact, to) })
    }
}

pub(crate) fn binds_rvalues(reference: Ty) -> bool {
    let quals = reference.referent().quals;
    reference.ref_kind() == Some(RefKind::RValue) || quals.is_const && !quals.is_volatile
}
