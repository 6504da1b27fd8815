//! Types, concrete and dependent.

use std::fmt::Display;

use rcuda_sema::tree::{
    Dependent, FloatKind, IntKind, Noexcept, Owner, Quals, RefKind, Signature, Symbolic, TemplateArg, Ty, TypeKind,
};
use rcuda_targets::AddressSpace;

use super::name::ref_qualifier;
use super::{Component, Mangler};

fn builtin_code(kind: &TypeKind) -> Option<&'static str> {
    Some(match kind {
        TypeKind::Void => "v",
        TypeKind::Bool => "b",
        TypeKind::Int(IntKind::Char) => "c",
        TypeKind::Int(IntKind::SChar) => "a",
        TypeKind::Int(IntKind::UChar) => "h",
        TypeKind::Int(IntKind::Short) => "s",
        TypeKind::Int(IntKind::UShort) => "t",
        TypeKind::Int(IntKind::Int) => "i",
        TypeKind::Int(IntKind::UInt) => "j",
        TypeKind::Int(IntKind::Long) => "l",
        TypeKind::Int(IntKind::ULong) => "m",
        TypeKind::Int(IntKind::LongLong) => "x",
        TypeKind::Int(IntKind::ULongLong) => "y",
        TypeKind::Int(IntKind::Int128) => "n",
        TypeKind::Int(IntKind::UInt128) => "o",
        TypeKind::Int(IntKind::WChar) => "w",
        TypeKind::Int(IntKind::Char16) => "Ds",
        TypeKind::Int(IntKind::Char32) => "Di",
        TypeKind::Float(FloatKind::BFloat16) => "DF16b",
        TypeKind::Float(FloatKind::Half) => "DF16_",
        TypeKind::Float(FloatKind::Float) => "f",
        TypeKind::Float(FloatKind::Double) => "d",
        TypeKind::Float(FloatKind::LongDouble) => "e",
        TypeKind::NullPtr => "Dn",
        TypeKind::Auto { decltype: false } => "Da",
        TypeKind::Auto { decltype: true } => "Dc",
        _ => return None,
    })
}

impl<'a> Mangler<'_, 'a> {
    pub(super) fn qualifiers(&mut self, quals: Quals) {
        if quals.space != AddressSpace::Generic {
            let name = format!("AS{}", self.program.target.address_space_number(quals.space));
            self.put(format_args!("U{}{name}", name.len()));
        }
        for (holds, code) in [(quals.is_restrict, 'r'), (quals.is_volatile, 'V'), (quals.is_const, 'K')] {
            self.text.extend(holds.then_some(code));
        }
    }

    pub(super) fn params(&mut self, params: &[Ty<'a>], is_variadic: bool) {
        params.iter().for_each(|&param| self.ty(param));
        match (is_variadic, params) {
            (true, _) => self.put('z'),
            (false, []) => self.put('v'),
            _ => {}
        }
    }

    pub(super) fn ty(&mut self, ty: Ty<'a>) {
        let is_array = matches!(ty.kind(), TypeKind::Array(..) | TypeKind::Dependent(Dependent::Array(..)));
        if ty.quals != Quals::NONE && !is_array {
            return self.component(Component::Type(ty), |this| {
                this.qualifiers(ty.quals);
                this.ty(ty.unqualified());
            });
        }
        match *ty.kind() {
            ref kind if let Some(code) = builtin_code(kind) => self.put(code),
            TypeKind::Class(id) => self.component(Component::Class(id), |this| {
                let class = &this.program.classes[id];
                this.qualified(class.owner, class.name.is_some(), None, |this| this.class_name(id));
            }),
            TypeKind::Enum(id) => self.component(Component::Enum(id), |this| {
                let enumeration = &this.program.enums[id];
                this.qualified(enumeration.owner, true, None, |this| {
                    this.prefix(enumeration.owner);
                    match enumeration.name {
                        Some(name) => this.source_name(name),
                        None => {
                            this.put("Ut");
                            this.sequence(enumeration.ordinal);
                        }
                    }
                });
            }),
            TypeKind::Dependent(Dependent::Param(index)) => self.template_param(index),
            TypeKind::Dependent(Dependent::Expansion(pattern)) => self.expansion(pattern),
            _ => self.component(Component::Type(ty), |this| this.compound(ty)),
        }
    }

    fn template_param(&mut self, index: u32) {
        self.component(Component::Param(index), |this| this.symbolic(&Symbolic::Param(index)));
    }

    pub(super) fn expansion(&mut self, pattern: Ty<'a>) {
        self.component(Component::Expansion(pattern), |this| this.coded("Dp", pattern));
    }

    pub(super) fn coded(&mut self, code: impl Display, operand: Ty<'a>) {
        self.put(code);
        self.ty(operand);
    }

    fn compound(&mut self, ty: Ty<'a>) {
        match *ty.kind() {
            TypeKind::Pointer(to) => self.coded('P', to),
            TypeKind::Reference(to, RefKind::LValue) => self.coded('R', to),
            TypeKind::Reference(to, RefKind::RValue) => self.coded('O', to),
            TypeKind::MemberPointer { class, member } => {
                self.coded('M', class);
                self.ty(member);
            }
            TypeKind::Array(_, Some(length)) => self.coded(format_args!("A{length}_"), ty.element()),
            TypeKind::Array(_, None) => self.coded("A_", ty.element()),
            TypeKind::Vector { element, lanes } => self.coded(format_args!("Dv{lanes}_"), element),
            TypeKind::Function(signature) => self.function_type(signature),
            TypeKind::Dependent(Dependent::Array(_, length)) => {
                self.put('A');
                self.symbolic(length);
                self.coded('_', ty.element());
            }
            TypeKind::Dependent(Dependent::Decltype(operand)) => self.decltype(operand),
            TypeKind::Dependent(name @ Dependent::Instance { template: &TemplateArg::Template(id), .. }) => {
                self.qualified(self.program.templates[id].owner, false, None, |this| this.dependent_name(name));
            }
            TypeKind::Dependent(name @ Dependent::Member { .. }) => {
                self.bracketed("N", |this| this.dependent_name(name))
            }
            TypeKind::Dependent(name) => self.dependent_name(name),
            _ => self.put("u6opaque"),
        }
    }

    fn function_type(&mut self, signature: &Signature<'a>) {
        self.qualifiers(signature.this_quals);
        match signature.noexcept {
            Noexcept::No => {}
            Noexcept::Yes => self.put("Do"),
            Noexcept::If(condition) => self.bracketed("DO", |this| this.symbolic(condition)),
        }
        self.bracketed("F", |this| {
            this.ty(signature.result);
            this.params(signature.params, signature.variadic);
            this.put(ref_qualifier(Some(signature)));
        });
    }

    fn decltype(&mut self, operand: &Symbolic<'a>) {
        use Symbolic::*;
        let is_name = matches!(operand, Param(_) | FunctionParam(_) | Name { .. } | Operation("dt" | "pt", _));
        self.bracketed(if is_name { "Dt" } else { "DT" }, |this| this.symbolic(operand));
    }

    /// A dependent instance or member, without the brackets of a nested name.
    fn dependent_name(&mut self, dependent: Dependent<'a>) {
        match dependent {
            Dependent::Instance { template, args } => {
                match *template {
                    TemplateArg::Template(id) => self.component(Component::Template(id), |this| this.template_name(id)),
                    TemplateArg::Symbolic(&Symbolic::Param(index)) => self.template_param(index),
                    _ => self.template_arg(template),
                }
                self.template_args(args);
            }
            Dependent::Member { scope, name, args } => {
                let member = |this: &mut Self| {
                    this.scope_prefix(scope.unqualified());
                    this.source_name(name);
                };
                let Some(args) = args else { return member(self) };
                self.component(Component::MemberTemplate(scope, name), member);
                self.template_args(args);
            }
            _ => {}
        }
    }

    fn scope_prefix(&mut self, scope: Ty<'a>) {
        match *scope.kind() {
            TypeKind::Class(id) => self.prefix(Owner::Class(id)),
            TypeKind::Dependent(dependent @ (Dependent::Instance { .. } | Dependent::Member { .. })) => {
                self.component(Component::Type(scope), |this| this.dependent_name(dependent));
            }
            _ => self.ty(scope),
        }
    }
}
