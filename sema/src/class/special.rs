//! Special member functions: which a class has, which are trivial, and the bodies of the others.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{Access, Op};
use rcuda_frontend::token::{Pos, Span};

use super::selection::Selection;
use super::{ClassState, Subobject};
use crate::budget::Work;
use crate::context::{R, Sema, Stop};
use crate::declare::FunctionInfo;
use crate::names::{Accessed, Callable, Entity, Key};
use crate::tree::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Special {
    DefaultConstructor,
    CopyConstructor,
    MoveConstructor,
    CopyAssignment,
    MoveAssignment,
    Destructor,
}

use Special::*;

const ALL: [Special; 6] =
    [DefaultConstructor, CopyConstructor, MoveConstructor, CopyAssignment, MoveAssignment, Destructor];

impl Special {
    pub(super) fn is_assignment(self) -> bool {
        matches!(self, CopyAssignment | MoveAssignment)
    }

    /// The kind of reference that it takes, if it copies or moves.
    pub fn parameter_kind(self) -> Option<RefKind> {
        match self {
            DefaultConstructor | Destructor => None,
            CopyConstructor | CopyAssignment => Some(RefKind::LValue),
            MoveConstructor | MoveAssignment => Some(RefKind::RValue),
        }
    }

    /// The moving twin of a copying member.
    pub(super) fn moving(self) -> Special {
        if self.is_assignment() { MoveAssignment } else { MoveConstructor }
    }
}

/// A function whose body sema writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Synthesized {
    Special(Special),
    /// Moves `this` by an offset and calls an overrider.
    Thunk(FunctionId, i64),
    /// Calls a virtual function through its table.
    Dispatcher(FunctionId),
    /// Destroys an object and frees it.
    Deleter,
    /// Calls a closure's operator with no closure.
    Invoker(FunctionId),
    /// Gives the address of a function.
    AddressOf(FunctionId),
}

#[derive(Default)]
pub(crate) struct Specials {
    is_declared: [bool; 6],
    /// Whether overload resolution sees one, declared or implicit.
    is_present: [bool; 6],
    /// Whether its parameter is a reference to `const`, or a value.
    takes_const: [bool; 6],
    /// Whether a call of it only copies bytes, or does nothing.
    is_trivial: [bool; 6],
    is_deleted: [bool; 6],
    has_implicit: [bool; 3],
    has_constructor_template: bool,
    has_assignment_template: bool,
    /// Whether one is not public, is explicit, or has another signature than the usual one.
    is_irregular: bool,
    /// Whether the user declared an assignment that is not defaulted.
    pub has_own_assignment: bool,
    has_any_constructor: bool,
    pub is_aggregate: bool,
    /// In the sense of C++03, which decides whether its tail padding is reused.
    pub is_pod: bool,
    pub is_standard_layout: bool,
    /// Whether it declares or inherits one.
    pub has_conversion_function: bool,
    /// Whether a constructor might take an object of an unrelated class with no conversion function.
    pub is_made_from_other_classes: bool,
    /// Whether C++ deletes its default constructor, though that could be defined.
    pub forbids_default: bool,
    pub has_explicit_default: bool,
    pub has_const_field: bool,
    pub has_mutable: bool,
    /// Whether all its bytes being zero is what zero-initialisation means.
    pub is_zeroable: bool,
}

impl Specials {
    pub fn is_trivial(&self, special: Special) -> bool {
        self.is_trivial[special as usize] && !self.is_deleted[special as usize]
    }

    /// Whether it is plain that overload resolution chooses what the flags for `special` describe.
    pub fn is_selected(&self, special: Special, is_from_const: bool) -> bool {
        let has_template =
            if special.is_assignment() { self.has_assignment_template } else { self.has_constructor_template };
        !self.is_irregular
            && match special.parameter_kind() {
                None => true,
                Some(RefKind::LValue) => is_from_const || !has_template,
                Some(RefKind::RValue) if self.is_present[special as usize] => !is_from_const,
                Some(RefKind::RValue) => !has_template,
            }
    }

    pub(super) fn selection(&self, special: Special) -> Selection {
        Selection { is_trivial: self.is_trivial[special as usize], is_deleted: self.is_deleted[special as usize] }
    }

    pub fn is_trivially_copyable(&self) -> bool {
        self.is_trivial[1..].iter().all(|&is_trivial| is_trivial)
    }
}

impl<'a> Sema<'a> {
    /// Which special member a member function is.
    fn special_kind(&self, function: FunctionId) -> Option<Special> {
        let (Function { owner: Owner::Class(class), signature, .. }, info) =
            (&self.program.functions[function], &self.functions[function])
        else {
            return None;
        };
        let needs = |count: usize| info.defaults.iter().skip(count).all(Option::is_some);
        let first = signature.params.first().filter(|param| param.referent().class() == Some(*class) && needs(1));
        match (info.key, first.map(|param| param.ref_kind())) {
            (Key::Destructor, _) => Some(Destructor),
            (Key::Constructor, _) if needs(0) => Some(DefaultConstructor),
            (Key::Constructor, Some(Some(RefKind::LValue))) => Some(CopyConstructor),
            (Key::Constructor, Some(Some(RefKind::RValue))) => Some(MoveConstructor),
            (Key::Operator(Op::Assign), Some(Some(RefKind::RValue))) => Some(MoveAssignment),
            (Key::Operator(Op::Assign), Some(_)) => Some(CopyAssignment),
            _ => None,
        }
    }

    /// `= default`
    pub fn default_function(&mut self, function: FunctionId, span: Span) -> R<()> {
        let Some(special) = self.special_kind(function) else {
            return self.error(span, "only a special member function can be defaulted");
        };
        self.functions[function].synthesized = Some(Synthesized::Special(special));
        let function = &mut self.program.functions[function];
        (function.execution, function.is_constexpr) = (Execution::HostDevice, true);
        Ok(())
    }

    pub(super) fn classify_specials(&mut self, class: ClassId) {
        let info = &self.classes[class];
        let is_polymorphic = self.is_polymorphic(class);
        let has_initializer = info.fields.iter().any(|field| field.initializer.is_some());
        let mut s = Specials { is_trivial: [!is_polymorphic; 6], is_zeroable: true, ..Specials::default() };
        s.is_trivial[Destructor as usize] = true;
        s.is_trivial[DefaultConstructor as usize] &= !has_initializer;
        s.is_pod = !info.has_hidden_parts
            && !is_polymorphic
            && !has_initializer
            && self.program.classes[class].bases.is_empty();
        let parts = self.subobjects(class);
        s.is_standard_layout = self.has_standard_layout(class, &parts);
        for copy in [CopyConstructor, CopyAssignment] {
            s.takes_const[copy as usize] = self.copy_takes_const(class, copy, &parts);
            s.is_irregular |= !s.takes_const[copy as usize];
        }
        for part in parts {
            self.inherit_specials(&mut s, part, self.program.classes[class].is_union);
        }
        let (info, deleted_by_parts) = (&self.classes[class], s.is_deleted);
        let templates = |key| {
            self.scopes[info.scope]
                .names
                .get(&key)
                .into_iter()
                .flatten()
                .any(|old| matches!(old.entity, Entity::Callable(Callable::Template(_))))
        };
        (s.has_constructor_template, s.has_assignment_template) =
            (templates(Key::Constructor), templates(Key::Operator(Op::Assign)));
        (s.has_any_constructor, s.has_own_assignment) = (s.has_constructor_template, s.has_assignment_template);
        let mut has_provided_constructor = s.has_constructor_template;
        for &method in &info.methods {
            let function = &self.functions[method];
            let is_own = function.synthesized.is_none();
            let is_constructor = function.key == Key::Constructor;
            s.has_any_constructor |= is_constructor;
            s.has_own_assignment |= function.key == Key::Operator(Op::Assign) && is_own;
            has_provided_constructor |= is_constructor && (is_own && !function.is_deleted || function.is_explicit);
            if let Some(special) = self.special_kind(method) {
                s.is_declared[special as usize] = true;
                let is_defaulted_away = !is_own && deleted_by_parts[special as usize];
                s.is_present[special as usize] |=
                    !is_defaulted_away || special.parameter_kind() != Some(RefKind::RValue);
                s.is_irregular |= self.is_irregular(class, method, special);
                if special == DefaultConstructor {
                    s.forbids_default &= !is_own;
                    s.has_explicit_default = function.is_explicit;
                }
                s.is_deleted[special as usize] = function.is_deleted || is_defaulted_away;
                s.is_trivial[special as usize] &= (!is_own || function.is_deleted) && !function.is_virtual;
                s.is_pod &= !is_own || special == DefaultConstructor && function.is_deleted;
                self.functions[method].is_deleted |= is_defaulted_away;
            }
        }
        s.is_pod &= !has_provided_constructor;
        s.forbids_default &= s.is_declared[DefaultConstructor as usize] || !s.has_any_constructor;
        if info.closure.is_some() && (self.options.language.year < 2020 || !info.fields.is_empty()) {
            s.forbids_default = true;
            (s.is_deleted[CopyAssignment as usize], s.is_deleted[MoveAssignment as usize]) = (true, true);
        }
        s.is_aggregate = !has_provided_constructor
            && !is_polymorphic
            && !info.has_hidden_parts
            && info.inherited_constructors.is_empty()
            && info.closure.is_none();
        s.settle_implicit();
        let has_copy = !s.is_deleted[CopyConstructor as usize] || !s.is_deleted[MoveConstructor as usize];
        let is_trivial =
            [CopyConstructor, MoveConstructor, Destructor].iter().all(|&special| s.is_trivial[special as usize]);
        self.program.classes[class].trivial_for_calls = has_copy && is_trivial;
        self.classes[class].specials = s;
        self.classify_conversions(class);
    }

    /// Whether a copying member takes a `const` object. An implicit one does if those of all the parts do.
    fn copy_takes_const(&self, class: ClassId, copy: Special, parts: &[Subobject<'a>]) -> bool {
        let declared = self.classes[class].methods.iter().filter(|&&method| self.special_kind(method) == Some(copy));
        let params = declared.map(|&method| self.program.functions[method].signature.params[0]);
        params.map(|param| !param.is_reference() || param.referent().quals.is_const).max().unwrap_or_else(|| {
            let mut classes = parts.iter().filter_map(|part| part.member.ty.flattened().0.class());
            classes.all(|inner| self.classes[inner].specials.takes_const[copy as usize])
        })
    }

    fn is_irregular(&self, class: ClassId, method: FunctionId, special: Special) -> bool {
        let signature = self.program.functions[method].signature;
        let usual = self.special_parameter(class, special, special.parameter_kind() == Some(RefKind::LValue));
        self.own_access(class, Accessed::Function(method)) != Some(Access::Public)
            || usual.is_some()
                && (self.functions[method].is_explicit
                    || !signature.same_overload(&self.types.signature(signature.result, usual.as_slice())))
    }

    fn special_parameter(&self, class: ClassId, special: Special, is_const: bool) -> Option<Ty<'a>> {
        let ty = self.classes[class].ty.qualified(Quals { is_const, ..Quals::NONE });
        special.parameter_kind().map(|kind| self.types.reference(ty, kind))
    }

    fn classify_conversions(&mut self, class: ClassId) {
        let info = &self.classes[class];
        let takes_other_class = |&method: &FunctionId| {
            let Function { name, signature, .. } = self.program.functions[method];
            let is_other = |ty: Ty| ty.opaque_part().is_some() || ty.class().is_some_and(|other| other != class);
            name == FunctionName::Constructor
                && signature.params.first().map_or(signature.variadic, |first| is_other(first.referent()))
        };
        let is_made = info.specials.has_constructor_template
            || !info.inherited_constructors.is_empty()
            || info.methods.iter().any(takes_other_class);
        let converts = info.closure.is_some()
            || self.scopes[info.scope].names.contains_key(&Key::Conversion)
            || self.program.classes[class]
                .bases
                .iter()
                .any(|base| self.classes[base.class].specials.has_conversion_function);
        let specials = &mut self.classes[class].specials;
        (specials.is_made_from_other_classes, specials.has_conversion_function) = (is_made, converts);
    }

    fn has_standard_layout(&self, class: ClassId, parts: &[Subobject<'a>]) -> bool {
        let has_data = |part: &&Subobject| {
            part.is_base && part.member.ty.class().is_some_and(|base| self.program.classes[base].data_size > 0)
        };
        let holders = parts.iter().filter(has_data).count() + usize::from(parts.iter().any(|part| !part.is_base));
        let is_standard = |ty: Ty<'a>| {
            !ty.is_reference()
                && ty.flattened().0.class().is_none_or(|inner| self.classes[inner].specials.is_standard_layout)
        };
        let fields = &self.classes[class].fields;
        let first = fields.first().and_then(|field| field.member.ty.flattened().0.class());
        holders <= 1
            && !first.is_some_and(|first| self.derives_from(class, first))
            && !self.is_polymorphic(class)
            && parts.iter().all(|part| is_standard(part.member.ty))
            && fields.iter().all(|field| field.access == fields[0].access)
    }

    fn inherit_specials(&mut self, s: &mut Specials, part: Subobject<'a>, is_union: bool) {
        let ty = part.member.ty.flattened().0;
        s.has_mutable |= part.member.is_mutable;
        s.has_const_field |= part.member.ty.quals.is_const;
        s.is_zeroable &= self.is_zeroable(ty);
        s.is_pod &= !ty.is_reference();
        if (ty.is_reference() || ty.quals.is_const && !ty.is_class()) && self.is_cxx() {
            (s.is_deleted[CopyAssignment as usize], s.is_deleted[MoveAssignment as usize]) = (true, true);
            s.is_deleted[DefaultConstructor as usize] |= ty.is_reference() && part.initializer.is_none();
            s.is_deleted[CopyConstructor as usize] |= ty.ref_kind() == Some(RefKind::RValue);
            s.forbids_default |= part.initializer.is_none() && !is_union;
        }
        let Some(class) = ty.class().filter(|_| self.is_cxx()) else { return };
        let inner = &self.classes[class].specials;
        s.has_mutable |= inner.has_mutable;
        s.is_pod &= inner.is_pod;
        let is_left_out = is_union
            && !inner.is_trivial[DefaultConstructor as usize]
            && !self.classes[part.owner].fields.iter().any(|field| field.initializer.is_some());
        s.forbids_default |= part.initializer.is_none() && (inner.forbids_default || is_left_out);

        for special in ALL {
            let index = special as usize;
            let Selection { is_trivial, is_deleted } = self.select_for_part(part, class, special, s.takes_const[index]);
            let is_initialized =
                special == DefaultConstructor && (part.initializer.is_some() || is_union && !s.is_trivial[index]);
            s.is_trivial[index] &= is_trivial;
            s.is_deleted[index] |=
                is_deleted && !is_initialized || is_union && !is_trivial && special != DefaultConstructor;
        }
    }

    /// Declares the implicit members under `key`, the first time that it is looked up.
    pub fn declare_implicit_members(&mut self, class: ClassId, key: Key) {
        let (group, specials): (usize, &[Special]) = match key {
            Key::Constructor => (0, &[DefaultConstructor, CopyConstructor, MoveConstructor]),
            Key::Operator(Op::Assign) => (1, &[CopyAssignment, MoveAssignment]),
            Key::Destructor => (2, &[Destructor]),
            _ => return,
        };
        let info = &mut self.classes[class];
        if !matches!(info.state, ClassState::Complete)
            || std::mem::replace(&mut info.specials.has_implicit[group], true)
        {
            return;
        }
        for &special in specials {
            let Specials { is_present, is_declared, .. } = self.classes[class].specials;
            if is_present[special as usize] && !is_declared[special as usize] {
                self.declare_implicit(class, key, special);
            }
        }
    }

    fn declare_implicit(&mut self, class: ClassId, key: Key, special: Special) {
        let ty = self.types.class(class);
        let param = self.special_parameter(class, special, self.classes[class].specials.takes_const[special as usize]);
        let (name, result) = match key {
            Key::Constructor => (FunctionName::Constructor, self.types.void),
            Key::Destructor => (FunctionName::Destructor, self.types.void),
            _ => (FunctionName::Operator("="), self.types.reference(ty, RefKind::LValue)),
        };
        let function = self.synthesize(
            class,
            name,
            key,
            self.types.signature(result, param.as_slice()),
            Synthesized::Special(special),
        );
        self.functions[function].is_deleted = self.classes[class].specials.is_deleted[special as usize];
        self.classes[class].access = Access::Public;
        self.declare_in(self.classes[class].scope, key, Entity::Callable(Callable::Function(function)), Pos::default());
    }

    /// A member function of `class` whose body sema writes when it is needed.
    pub fn synthesize(
        &mut self,
        class: ClassId,
        name: FunctionName<'a>,
        key: Key,
        signature: Signature<'a>,
        kind: Synthesized,
    ) -> FunctionId {
        let (owner, span) = (Owner::Class(class), self.program.classes[class].span);
        let linkage = if self.is_unit_local(owner) { Linkage::Internal } else { Linkage::Shared };
        let function = Function {
            linkage,
            is_library: self.is_library(span.first),
            ..Function::new(name, owner, self.alloc(signature), span)
        };
        let info = FunctionInfo { synthesized: Some(kind), ..FunctionInfo::new(key, signature.params.len()) };
        self.add_function(function, info)
    }

    /// Which special member `function` is, if it is defaulted and trivial.
    pub fn trivial_special(&self, function: FunctionId) -> Option<Special> {
        match (self.functions[function].synthesized?, self.program.functions[function].owner) {
            (Synthesized::Special(special), Owner::Class(class))
                if self.classes[class].specials.is_trivial(special) =>
            {
                Some(special)
            }
            _ => None,
        }
    }

    /// Whether `function` is a defaulted move that cannot be defined, which overload resolution passes over.
    pub fn is_ignored_move(&self, function: FunctionId) -> bool {
        let info = &self.functions[function];
        info.is_deleted && matches!(info.synthesized, Some(Synthesized::Special(MoveConstructor | MoveAssignment)))
    }

    pub fn destructor(&mut self, class: ClassId, span: Span) -> R<FunctionId> {
        match self.member_functions(class, Key::Destructor, span)? {
            &[Callable::Function(function), ..] => Ok(function),
            _ => Err(self.complete_class(class, span).err().unwrap_or(Stop::Dependent)),
        }
    }

    /// The constructors of a complete class, with those that it inherits.
    pub fn constructors(&mut self, class: ClassId, span: Span) -> R<Vec<Callable>> {
        let mut constructors = self.member_functions(class, Key::Constructor, span)?.to_vec();
        for base in self.classes[class].inherited_constructors.clone() {
            let inherited = deeper(|| self.constructors(base, span))?.into_iter().filter(|&callable| match callable {
                Callable::Function(function) => match self.special_kind(function) {
                    Some(DefaultConstructor) => !self.functions[function].defaults.is_empty(),
                    special => special.is_none(),
                },
                Callable::Template(_) => true,
            });
            constructors.extend(inherited.collect::<Vec<_>>());
        }
        self.spend(Work::Glance, constructors.len());
        Ok(constructors)
    }
}

impl Specials {
    fn has_implicit(&self, special: Special) -> bool {
        match special {
            DefaultConstructor => !self.has_any_constructor,
            MoveConstructor | MoveAssignment => {
                !self.is_declared[1..].contains(&true) && !self.is_deleted[special as usize]
            }
            _ => !self.is_declared[special as usize],
        }
    }

    /// Applies the rules by which one declared member removes another.
    fn settle_implicit(&mut self) {
        for special in ALL {
            self.is_present[special as usize] |= self.has_implicit(special);
        }
        let has_move = self.is_declared[MoveConstructor as usize] || self.is_declared[MoveAssignment as usize];
        for (copy, moving) in [(CopyConstructor as usize, MoveConstructor), (CopyAssignment as usize, MoveAssignment)] {
            self.is_deleted[copy] |= has_move && !self.is_declared[copy];
            // With no move of its own, an rvalue is copied.
            if !self.is_present[moving as usize] {
                (self.is_trivial[moving as usize], self.is_deleted[moving as usize]) =
                    (self.is_trivial[copy], self.is_deleted[copy]);
            }
        }
        // A constructor template may still take no arguments, so this one is only not trivial.
        self.is_trivial[DefaultConstructor as usize] &=
            self.is_declared[DefaultConstructor as usize] || !self.has_any_constructor;
    }
}
