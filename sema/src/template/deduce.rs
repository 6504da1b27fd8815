//! Matching a dependent type against a concrete one.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;

use super::{Header, Param};
use crate::budget::Work;
use crate::context::Sema;
use crate::tree::*;

/// The arguments found so far for a template's parameters.
#[derive(Clone)]
pub(super) struct Deduction<'a> {
    params: &'a [Param<'a>],
    pub slots: Vec<Option<TemplateArg<'a>>>,
    /// How many were given explicitly. Deduction leaves those alone, but may extend a pack.
    explicit: usize,
    /// `T &&` is no forwarding reference for this many of the first parameters.
    pub class_params: usize,
    pub span: Span,
    /// The first parameter that got two different arguments, and the second of them.
    pub conflict: Option<(usize, TemplateArg<'a>)>,
    /// Whether a list of arguments ended in a pack for which its pattern had no place.
    ignores_pack: bool,
}

/// How one template accepts the pattern of another. Of two, the more specialised is the one that is accepted better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Acceptance {
    None,
    IgnoringPack,
    Whole,
}

impl<'a> Deduction<'a> {
    pub fn new(header: Header<'a>, explicit: &[TemplateArg<'a>], span: Span) -> Self {
        Self::for_params(header.params, explicit, span)
    }

    pub fn for_params(params: &'a [Param<'a>], explicit: &[TemplateArg<'a>], span: Span) -> Self {
        let slots = (0..params.len().max(1)).map(|index| explicit.get(index).copied()).collect();
        Self { params, slots, explicit: explicit.len(), class_params: 0, span, conflict: None, ignores_pack: false }
    }

    pub fn acceptance(&self, is_match: bool) -> Acceptance {
        match (is_match, self.ignores_pack) {
            (false, _) => Acceptance::None,
            (true, true) => Acceptance::IgnoringPack,
            (true, false) => Acceptance::Whole,
        }
    }

    fn is_pack(&self, index: usize) -> bool {
        self.params.get(index).is_some_and(|param| param.syntax.is_pack)
    }

    /// Whether deduction may still find something for a parameter.
    pub fn is_open(&self, index: usize) -> bool {
        index >= self.explicit || self.is_pack(index)
    }

    /// A value parameter is deduced only from an instance's argument of its own type.
    fn suits(&self, pattern: TemplateArg<'a>, arg: TemplateArg<'a>) -> bool {
        let (TemplateArg::Symbolic(&Symbolic::Param(index)), TemplateArg::Value(actual, _)) = (pattern, arg) else {
            return true;
        };
        let own = self.params.get(index as usize).and_then(|param| param.ty).filter(|_| self.is_open(index as usize));
        own.is_none_or(|own| own == actual || own.is_dependent() || own.has_auto())
    }

    fn assign(&mut self, index: u32, arg: TemplateArg<'a>) -> bool {
        let index = index as usize;
        let is_open = self.is_open(index);
        let is_opaque = |arg| matches!(arg, TemplateArg::Type(ty) if ty.opaque_part().is_some());
        let Some(slot) = self.slots.get_mut(index) else { return false };
        match (*slot, arg) {
            (Some(_), _) if is_opaque(arg) => {}
            // The call's own conversions check an explicit type's qualifiers.
            (Some(TemplateArg::Type(old)), TemplateArg::Type(new)) if !is_open => {
                return is_opaque(TemplateArg::Type(old)) || old.referent().same_unqualified(new.referent());
            }
            (Some(TemplateArg::Value(_, old)), TemplateArg::Value(_, new)) if old == new => {}
            (Some(old), _) if old != arg && !is_opaque(old) => {
                self.conflict = Some((index, arg));
                return false;
            }
            _ => *slot = Some(arg),
        }
        true
    }
}

/// How an argument of a call may differ from its parameter.
#[derive(Clone, Copy, Default)]
pub(super) struct Leeway {
    pub more_qualified: bool,
    pub derived: bool,
}

/// Calls `visit` with each template parameter that a pattern could deduce.
pub(super) fn deducible_params(pattern: &TemplateArg, visit: &mut dyn FnMut(usize)) {
    match *pattern {
        TemplateArg::Symbolic(&Symbolic::Param(index)) => visit(index as usize),
        TemplateArg::Pack(args) => args.iter().for_each(|arg| deducible_params(arg, visit)),
        TemplateArg::Expansion(pattern) => deducible_params(pattern, visit),
        TemplateArg::Type(ty) => drop(ty.any_part(&mut |part| {
            match *part.kind() {
                TypeKind::Dependent(Dependent::Param(index)) => visit(index as usize),
                TypeKind::Dependent(Dependent::Instance { template, args }) => {
                    args.iter().chain([template]).for_each(|arg| deducible_params(arg, visit));
                }
                TypeKind::Dependent(Dependent::Array(element, length)) => {
                    deducible_params(&TemplateArg::Type(element), visit);
                    deducible_params(&TemplateArg::Symbolic(length), visit);
                }
                TypeKind::Dependent(Dependent::Expansion(pattern)) => {
                    deducible_params(&TemplateArg::Type(pattern), visit)
                }
                TypeKind::Function(&Signature { noexcept: Noexcept::If(condition), .. }) => {
                    deducible_params(&TemplateArg::Symbolic(condition), visit)
                }
                _ => {}
            }
            false
        })),
        _ => {}
    }
}

impl<'a> Sema<'a> {
    pub(super) fn match_type(&mut self, d: &mut Deduction<'a>, p: Ty<'a>, a: Ty<'a>, leeway: Leeway) -> bool {
        if a.opaque().is_some() {
            let mut indices = Vec::new();
            deducible_params(&TemplateArg::Type(p), &mut |index| indices.push(index));
            indices.retain(|&index| d.params.get(index).is_none_or(|param| param.ty.is_none()));
            return indices.into_iter().all(|index| d.assign(index as u32, TemplateArg::Type(a)));
        }
        match *p.kind() {
            TypeKind::Dependent(Dependent::Param(index)) => {
                let quals = Quals {
                    is_const: a.quals.is_const && !p.quals.is_const,
                    is_volatile: a.quals.is_volatile && !p.quals.is_volatile,
                    ..a.quals
                };
                (leeway.more_qualified || a.quals.includes(p.quals))
                    && d.assign(index, TemplateArg::Type(a.unqualified().qualified(quals)))
            }
            TypeKind::Dependent(Dependent::Member { .. } | Dependent::Decltype(_)) => true,
            // An array's qualifiers are its elements'.
            TypeKind::Array(..) | TypeKind::Dependent(Dependent::Array(..)) => {
                deeper(|| self.match_array(d, p, a, leeway))
            }
            _ if p.quals != a.quals && !leeway.more_qualified => false,
            _ => deeper(|| self.match_structure(d, p, a, leeway)),
        }
    }

    fn match_array(&mut self, d: &mut Deduction<'a>, p: Ty<'a>, a: Ty<'a>, leeway: Leeway) -> bool {
        let length = |ty: Ty<'a>| match *ty.kind() {
            TypeKind::Array(_, length) => Some(length.map(|length| TemplateArg::Value(self.types.size, length.into()))),
            TypeKind::Dependent(Dependent::Array(_, length)) => Some(Some(TemplateArg::Symbolic(length))),
            _ => None,
        };
        let lengths_match = match (length(p), length(a)) {
            (Some(Some(p)), Some(Some(a))) => self.match_argument(d, p, a),
            (p, a) => p == a,
        };
        lengths_match && self.match_type(d, p.element(), a.element(), Leeway { derived: false, ..leeway })
    }

    fn match_structure(&mut self, d: &mut Deduction<'a>, p: Ty<'a>, a: Ty<'a>, leeway: Leeway) -> bool {
        use TypeKind as K;
        let exact = Leeway::default();
        match (*p.kind(), *a.kind()) {
            (K::Pointer(p), K::Pointer(a)) => self.match_type(d, p, a, leeway),
            (K::Reference(p, x), K::Reference(a, y)) => x == y && self.match_type(d, p, a, exact),
            (K::MemberPointer { class: x, member: p }, K::MemberPointer { class: y, member: a }) => {
                self.match_type(d, x, y, exact) && self.match_type(d, p, a, leeway)
            }
            (K::Function(p), K::Function(a)) => {
                let [wanted, given] = [p, a].map(|signature| match signature.noexcept {
                    Noexcept::If(condition) => TemplateArg::Symbolic(condition),
                    known => TemplateArg::Value(self.types.bool, (known == Noexcept::Yes).into()),
                });
                (p.variadic, p.this_quals, p.this_ref) == (a.variadic, a.this_quals, a.this_ref)
                    && (leeway.more_qualified && p.noexcept == Noexcept::No || self.match_argument(d, wanted, given))
                    && self.match_type(d, p.result, a.result, exact)
                    && self.match_parameters(d, p.params, a.params)
            }
            (
                K::Dependent(Dependent::Instance { template, args }),
                K::Dependent(Dependent::Instance { template: other, args: others }),
            ) => self.match_argument(d, *template, *other) && self.match_list(d, args, others),
            (K::Dependent(Dependent::Instance { template, args }), K::Class(class)) => {
                // Explicit arguments choose among the bases, though a class that contradicts them may still convert.
                if leeway.derived && d.explicit > 0 {
                    let mut strict = Deduction { explicit: 0, ..d.clone() };
                    if self.match_instance(&mut strict, template, args, class, true) {
                        d.slots = strict.slots;
                        return true;
                    }
                }
                self.match_instance(d, template, args, class, leeway.derived)
            }
            _ => p.same_unqualified(a),
        }
    }

    fn match_instance(
        &mut self,
        d: &mut Deduction<'a>,
        template: &TemplateArg<'a>,
        args: &[TemplateArg<'a>],
        class: ClassId,
        tries_bases: bool,
    ) -> bool {
        if let Some(instance) = self.program.classes[class].instance {
            let mut attempt = d.clone();
            if self.match_argument(&mut attempt, *template, TemplateArg::Template(instance.template))
                && self.match_list(&mut attempt, args, instance.args)
            {
                *d = attempt;
                return true;
            }
        }
        if !tries_bases || self.complete_class(class, d.span).is_err() {
            return false;
        }
        // Bases that give different arguments give none.
        let mut found = Vec::new();
        for base in self.program.classes[class].bases.clone() {
            let mut attempt = d.clone();
            if self.match_instance(&mut attempt, template, args, base.class, true) {
                found.push(attempt);
            }
        }
        let only = found.pop().filter(|last| found.iter().all(|other| other.slots == last.slots));
        only.map(|only| *d = only).is_some()
    }

    pub(super) fn match_parameters(&mut self, d: &mut Deduction<'a>, p: &[Ty<'a>], a: &[Ty<'a>]) -> bool {
        let as_arguments = |types: &[Ty<'a>]| -> Vec<_> {
            let argument = |&ty: &Ty<'a>| match *ty.kind() {
                TypeKind::Dependent(Dependent::Expansion(pattern)) => {
                    TemplateArg::Expansion(self.alloc(TemplateArg::Type(pattern)))
                }
                _ => TemplateArg::Type(ty),
            };
            types.iter().map(argument).collect()
        };
        let (p, a) = (as_arguments(p), as_arguments(a));
        self.match_list(d, &p, &a)
    }

    pub(super) fn match_list(&mut self, d: &mut Deduction<'a>, p: &[TemplateArg<'a>], a: &[TemplateArg<'a>]) -> bool {
        let flatten =
            |args: &[TemplateArg<'a>]| -> Vec<_> { args.iter().flat_map(TemplateArg::flattened).copied().collect() };
        let (p, a) = (flatten(p), flatten(a));
        self.spend(Work::Glance, p.len() + a.len());
        for (index, &pattern) in p.iter().enumerate() {
            match (pattern, a.get(index)) {
                (TemplateArg::Expansion(_), _) if index + 1 < p.len() => return true,
                (TemplateArg::Expansion(&pattern), _) => {
                    return self.match_expansion(d, pattern, &a[index..], |s, d, &arg| match arg {
                        TemplateArg::Expansion(&inner) => s.match_argument(d, pattern, inner),
                        _ => d.suits(pattern, arg) && s.match_argument(d, pattern, arg),
                    });
                }
                (_, Some(TemplateArg::Expansion(_)) | None) => return false,
                (_, Some(&arg)) if !d.suits(pattern, arg) || !self.match_argument(d, pattern, arg) => return false,
                _ => {}
            }
        }
        d.ignores_pack |= a.len() > p.len();
        matches!(a[p.len()..], [] | [TemplateArg::Expansion(_)])
    }

    /// Matches `pattern` against each of `items`, and collects the packs that it names.
    pub(super) fn match_expansion<T>(
        &mut self,
        d: &mut Deduction<'a>,
        pattern: TemplateArg<'a>,
        items: &[T],
        mut match_one: impl FnMut(&mut Self, &mut Deduction<'a>, &T) -> bool,
    ) -> bool {
        let mut packs: Vec<(usize, Option<TemplateArg<'a>>, Vec<TemplateArg<'a>>)> = Vec::new();
        deducible_params(&pattern, &mut |index| {
            if d.is_pack(index) && packs.iter().all(|pack| pack.0 != index) {
                packs.push((index, d.slots[index], Vec::new()));
            }
        });
        for (position, item) in items.iter().enumerate() {
            packs.iter().for_each(|pack| d.slots[pack.0] = None);
            let is_match = match_one(self, d, item);
            for (index, old, elements) in &mut packs {
                let explicit =
                    old.filter(|_| *index < d.explicit).and_then(|old| old.flattened().get(position).copied());
                match explicit.or(d.slots[*index].filter(|_| is_match)) {
                    Some(element) => elements.push(element),
                    None => return false,
                }
            }
            if !is_match && packs.is_empty() {
                return false;
            }
        }
        packs.into_iter().all(|(index, old, elements)| {
            let pack = TemplateArg::Pack(self.slice(&elements));
            d.slots[index] = Some(pack);
            old.is_none_or(|old| if index < d.explicit { old.flattened().len() <= elements.len() } else { old == pack })
        })
    }

    pub(super) fn match_argument(&mut self, d: &mut Deduction<'a>, p: TemplateArg<'a>, a: TemplateArg<'a>) -> bool {
        match (p, a) {
            (TemplateArg::Type(p), TemplateArg::Type(a)) => self.match_type(d, p, a, Leeway::default()),
            (TemplateArg::Type(_), _) | (_, TemplateArg::Type(_)) => false,
            (TemplateArg::Symbolic(&Symbolic::Param(index)), _) => {
                // A value also tells its type, where that is a parameter and nothing else has.
                if let (Some(Param { ty: Some(ty), .. }), TemplateArg::Value(actual, _)) =
                    (d.params.get(index as usize), a)
                    && let TypeKind::Dependent(Dependent::Param(type_index)) = *ty.kind()
                    && d.slots[type_index as usize].is_none()
                {
                    d.assign(type_index, TemplateArg::Type(actual));
                }
                d.assign(index, a)
            }
            (TemplateArg::Symbolic(_), _) => true,
            (TemplateArg::Value(_, p), TemplateArg::Value(_, a)) => p == a,
            _ => p == a,
        }
    }
}
