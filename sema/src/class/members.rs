//! The body of a class: its bases and fields, laid out as they are declared.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::{self as ast, Access, ClassKey, Tokens};
use rcuda_frontend::token::{Keyword, Span, Symbol};

use super::FieldInfo;
use crate::budget::Work;
use crate::context::{R, Sema, Stop};
use crate::layout::{FieldRequest, Layout, LayoutRules};
use crate::names::{Entity, Key, Member};
use crate::tree::*;

/// How many base subobjects a class may have.
const MAX_BASES: usize = 16_384;
/// Layout compares an empty base with every object that it overlaps.
const MAX_EMPTY_BASE: u64 = 65_536;

impl<'a> Sema<'a> {
    /// Defines `class`, whose scope is the current one. Its members are declared even if its bases fail.
    pub(super) fn class_body(&mut self, class: ClassId, head: &'a ast::ClassHead<'a>) -> R<()> {
        let (scope, is_union) = (self.cx.scope, head.key == ClassKey::Union);
        let access = if head.key == ClassKey::Class { Access::Private } else { Access::Public };
        self.program.classes[class].is_union = is_union;
        self.classes[class].is_packed = self.attribute_in(&[head.attributes], "packed").is_some();
        self.classes[class].is_final = head.is_final;
        let bases = self.in_scope(self.scopes[scope].parent.unwrap_or(scope), |s| s.bases(class, head.bases, access));
        let align = self.explicit_alignment(&[head.attributes]);
        let packing =
            self.unit.packing[..self.unit.packing.partition_point(|(from, _)| *from <= head.span.first)].last();
        let pack = packing.and_then(|&(_, pack)| pack).filter(|_| !self.is_library(head.span.first)).map(u64::from);
        let rules = LayoutRules {
            is_union,
            is_cxx: self.is_cxx(),
            packed: self.classes[class].is_packed,
            pack,
            align: align.ok().flatten().unwrap_or(1),
        };
        let mut layout = Layout::new(rules);
        self.place_bases(class, &mut layout, head.body.is_some_and(declares_virtual));
        self.classes[class].layout = Some(layout);
        if let Some(name) = head.name.and_then(|name| name.last.symbol()).filter(|_| self.is_cxx()) {
            let ty = self.types.class(class);
            self.declare_in(scope, Key::Name(name), Entity::Type(ty), head.span.first);
        }
        if let Err(stop) = bases.and(align) {
            let id = self.error_of(stop, head.span);
            self.classes[class].error = Some(id);
            if !self.is_opaque_error(id) && !self.cx.is_host {
                self.report(id);
            }
        }
        self.classes[class].access = access;
        head.body.into_iter().for_each(|body| self.declarations(body));
        self.classes[class].access = Access::Public;
        self.check_own_name(class, head);
        self.finish_class(class);
        Ok(())
    }

    /// A field may have its class's name only if no constructor does.
    fn check_own_name(&mut self, class: ClassId, head: &ast::ClassHead<'a>) {
        let info = &self.classes[class];
        let Some(name) = head.name.and_then(|name| name.last.symbol()) else { return };
        let names = &self.scopes[info.scope].names;
        if let Some(field) =
            names.get(&Key::Name(name)).into_iter().flatten().find(|it| matches!(it.entity, Entity::Field(..)))
            && info.methods.iter().any(|&method| self.functions[method].key == Key::Constructor)
        {
            let message = "a member cannot have the name of its class, since that has a constructor";
            let id = self.refusal(Diagnostic::error(Span::at(field.from), message));
            self.report(id);
        }
    }

    fn bases(&mut self, class: ClassId, tokens: Option<Tokens<'a>>, default_access: Access) -> R<()> {
        let Some(mut tokens) = tokens else { return Ok(()) };
        let mut outcome = Ok(());
        loop {
            let specifier = self.parse(&mut tokens, |p| p.base_specifier())?;
            outcome = outcome.and(self.add_bases(class, specifier, default_access));
            if !self.parse(&mut tokens, |p| p.more())? {
                return outcome;
            }
        }
    }

    /// Adds the bases that one specifier names. A virtual one is added too, for host code to find its members.
    fn add_bases(&mut self, class: ClassId, specifier: ast::BaseSpecifier<'a>, default_access: Access) -> R<()> {
        let (span, uses) = (specifier.name.span, self.cx.dependent_uses);
        for ty in self.expand_if(specifier.is_pack, span, |s| s.named_type(specifier.name))? {
            let Some(base) = ty.class().filter(|&base| !self.program.classes[base].is_union) else {
                return self.error(span, format!("'{}' cannot be a base class", self.type_name(ty)));
            };
            self.open_class(base, span)?;
            if !matches!(self.classes[base].state, super::ClassState::Complete) {
                return self.incomplete(base, span);
            }
            if let Class { data_size: 0, size: MAX_EMPTY_BASE.., .. } = self.program.classes[base] {
                return self.error(span, format!("this empty base's size reaches the limit of {MAX_EMPTY_BASE} bytes"));
            }
            self.classes[class].base_count += self.classes[base].base_count + 1;
            if self.classes[class].base_count > MAX_BASES {
                return self
                    .fatal(span, format!("a class has more direct and indirect bases than the limit of {MAX_BASES}"));
            }
            let inherited = self.classes[base].error;
            let info = &mut self.classes[class];
            info.error = info.error.or(inherited);
            let access = specifier.access.unwrap_or(default_access);
            info.has_hidden_parts |= access != Access::Public;
            info.base_access.push(access);
            info.dependent_bases
                .extend((uses != self.cx.dependent_uses).then_some(self.program.classes[class].bases.len()));
            self.program.classes[class].bases.push(Base { class: base, offset: 0 });
        }
        if specifier.is_virtual { self.unmodelled(span, "virtual base classes are") } else { Ok(()) }
    }

    /// The first polymorphic base comes first and shares its pointer to a virtual table.
    fn place_bases(&mut self, class: ClassId, layout: &mut Layout, has_virtuals: bool) {
        let bases = self.program.classes[class].bases.clone();
        let primary = bases.iter().position(|base| self.is_polymorphic(base.class));
        if primary.is_none() && has_virtuals {
            layout.add_vtable_pointer();
        }
        for index in primary.into_iter().chain((0..bases.len()).filter(|&index| Some(index) != primary)) {
            self.program.classes[class].bases[index].offset = layout.add_base(&self.program, bases[index].class);
        }
    }

    pub fn field(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        base: Ty<'a>,
        width: Option<&'a ast::Expr<'a>>,
        later_attributes: &'a [ast::Attribute<'a>],
        initializer: Option<Tokens<'a>>,
    ) -> R<()> {
        let span = declaration.span;
        let Some(class) = self.declaring_class() else { return self.error(span, "a field belongs in a class") };
        let name = declaration.declarator.name.map(|_| self.simple_name(declaration)).transpose()?;
        let (ty, _) = self.declared_type(base, &declaration.declarator)?;
        if self.has_memory_space(declaration) {
            return self.error(span, "a non-static member cannot have a memory space of its own");
        }
        if self.is_opencl() {
            self.check_opencl_field(ty, width.is_some(), span)?;
        }
        if let Some(tokens) = initializer.filter(|_| !self.is_cxx()) {
            return self.error(tokens.span(), "a member cannot have an initialiser in C");
        }
        let fields = &self.program.classes[class].fields;
        if !self.program.classes[class].is_union && fields.last().is_some_and(|last| last.ty.is_unbounded_array()) {
            return self.error(span, "no member can follow an array of unknown size");
        }
        let inner_error = |s: &Self| ty.flattened().0.class().and_then(|inner| s.classes[inner].error);
        match self.require_complete(if ty.is_unbounded_array() { ty.element() } else { ty }, span) {
            // Host code can use a field whose layout is unknown.
            Err(Stop::Error(id)) if inner_error(self) == Some(id) && self.is_opaque_error(id) => {
                self.classes[class].error.get_or_insert(id);
            }
            result => result?,
        }
        let attributes = [declaration.specifiers.attributes, declaration.declarator.attributes, later_attributes];
        if let Some(attribute) = self.attribute_in(&attributes, "no_unique_address")
            && ty.class().is_some_and(|inner| self.program.classes[inner].data_size < self.program.size_of(ty))
        {
            return self
                .unmodelled(attribute.name.span(), "'no_unique_address' on a member that could be overlapped is");
        }
        let request = FieldRequest {
            ty,
            align: self
                .requested_alignment(declaration)?
                .max(self.explicit_alignment(&[later_attributes])?.unwrap_or(1)),
            packed: self.packs_member(class, ty)
                || self.attribute_in(&attributes, "packed").is_some()
// A typedef's alignment takes the place of its type's, even if it is less.
|| width.is_none() && self.inherited_alignment(declaration).is_some(),
            width: width.map(|width| self.bit_field_width(ty, width, name.is_some())).transpose()?,
            named: name.is_some(),
        };
        let member = Member { is_mutable: declaration.specifiers.is_mutable, ..self.place_field(class, name, request) };
        let Some(name) = name else { return Ok(()) };
        let info = &mut self.classes[class];
        info.has_hidden_parts |= info.access != Access::Public;
        info.fields.push(FieldInfo { name: Some(name), member, initializer, access: info.access });
        self.declare(Key::Name(name), Entity::Field(class, member), span)
    }

    /// Whether a class's own `packed` applies to a member. It stops at a class that is neither packed nor a POD.
    fn packs_member(&self, class: ClassId, ty: Ty<'a>) -> bool {
        let inner = ty.flattened().0.class().map(|inner| &self.classes[inner]);
        self.classes[class].is_packed && inner.is_none_or(|inner| inner.is_packed || inner.specials.is_pod)
    }

    fn bit_field_width(&mut self, ty: Ty<'a>, width: &'a ast::Expr<'a>, is_named: bool) -> R<u64> {
        if !ty.is_integral() && !ty.is_enum() {
            return self.error(width.span, format!("a bit-field cannot have type '{}'", self.type_name(ty)));
        }
        let (least, most) = (i128::from(is_named), i128::from(self.program.size_of(ty)) * 8);
        match self.integer_constant(width, "a bit-field's width")?.1 {
            bits if (least..=most).contains(&bits) => Ok(bits as u64),
            _ => self.error(width.span, format!("this bit-field's width must be from {least} to {most}")),
        }
    }

    pub fn place_field(&mut self, class: ClassId, name: Option<Symbol>, request: FieldRequest<'a>) -> Member<'a> {
        let ty = request.ty;
        let (offset, bits) =
            self.classes[class].layout.as_mut().map_or((0, None), |layout| layout.add_field(&self.program, request));
        self.program.classes[class].fields.push(Field { name, ty, offset, bits });
        Member { ty, offset, bits, is_mutable: false }
    }

    /// An unnamed field of the natural alignment, which is initialised and destroyed with its class.
    pub fn unnamed_field(&mut self, class: ClassId, ty: Ty<'a>) -> Member<'a> {
        let packed = self.packs_member(class, ty);
        let member = self.place_field(class, None, FieldRequest { ty, align: 1, packed, width: None, named: true });
        let info = &mut self.classes[class];
        info.fields.push(FieldInfo { name: None, member, initializer: None, access: info.access });
        member
    }

    pub fn anonymous_member(&mut self, class: ClassId, ty: Ty<'a>, span: Span) -> R<()> {
        self.require_complete(ty, span)?;
        let offset = self.unnamed_field(class, ty).offset;
        for (name, inner) in ty.class().map(|inner| self.visible_fields(inner)).unwrap_or_default() {
            let member = Member { offset: offset + inner.offset, ty: inner.ty.qualified(ty.quals), ..inner };
            self.declare(Key::Name(name), Entity::Field(class, member), span)?;
        }
        Ok(())
    }

    /// A class's named fields, with those of its anonymous members.
    pub fn visible_fields(&self, class: ClassId) -> Vec<(Symbol, Member<'a>)> {
        self.spend(Work::Step, self.classes[class].fields.len());
        let visible = |field: &FieldInfo<'a>| match (field.name, field.member.ty.class()) {
            (Some(name), _) => vec![(name, field.member)],
            (None, inner) => {
                let mut members = inner.map(|inner| self.visible_fields(inner)).unwrap_or_default();
                members.iter_mut().for_each(|(_, member)| member.offset += field.member.offset);
                members
            }
        };
        self.classes[class].fields.iter().flat_map(visible).collect()
    }

    /// Settles what follows from the members, once all are declared.
    pub fn finish_class(&mut self, class: ClassId) {
        self.build_virtual_tables(class);
        self.classify_specials(class);
        let packs_all = self.program.classes[class].fields.iter().all(|field| self.packs_member(class, field.ty));
        self.classes[class].is_packed &= packs_all;
        if let Some(layout) = self.classes[class].layout.take() {
            let extent = layout.finish(self.classes[class].specials.is_pod);
            let class = &mut self.program.classes[class];
            (class.size, class.data_size, class.align) = (extent.size, extent.data_size, extent.align);
        }
    }
}

/// Whether a class's body has `virtual` outside all brackets. The layout must know before the first field.
fn declares_virtual(mut body: Tokens) -> bool {
    while !body.is_empty() && !body.is(Keyword::Virtual) {
        body.skip();
    }
    !body.is_empty()
}
