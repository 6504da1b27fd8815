//! Template arguments, and the expressions in a template's signature.

use rcuda_frontend::stack::deeper;
use rcuda_sema::tree::{Linked, Repr, Symbolic, TemplateArg, Ty, TypeKind};

use super::{Component, Mangler};

impl<'a> Mangler<'_, 'a> {
    pub(super) fn template_args(&mut self, args: &[TemplateArg<'a>]) {
        self.bracketed("I", |this| args.iter().for_each(|arg| this.template_arg(arg)));
    }

    pub(super) fn bracketed(&mut self, opening: &str, write: impl FnOnce(&mut Self)) {
        self.put(opening);
        deeper(|| write(self));
        self.put('E');
    }

    pub(super) fn template_arg(&mut self, arg: &TemplateArg<'a>) {
        match *arg {
            TemplateArg::Type(ty) => self.ty(ty),
            TemplateArg::Value(ty, value) | TemplateArg::Symbolic(&Symbolic::Value(ty, value)) => {
                self.literal(ty, value)
            }
            TemplateArg::Address(ty, entity) if ty.is_reference() => self.entity(entity),
            TemplateArg::Address(_, entity) => self.bracketed("Xad", |this| this.entity(entity)),
            TemplateArg::Template(id) => self.component(Component::Template(id), |this| {
                this.qualified(this.program.templates[id].owner, false, None, |this| this.template_name(id));
            }),
            TemplateArg::Pack(args) => self.bracketed("J", |this| args.iter().for_each(|arg| this.template_arg(arg))),
            TemplateArg::Symbolic(value) => self.bracketed("X", |this| this.symbolic(value)),
            TemplateArg::Expansion(&TemplateArg::Symbolic(pattern)) => {
                self.bracketed("Xsp", |this| this.symbolic(pattern))
            }
            TemplateArg::Expansion(&TemplateArg::Type(pattern)) => self.expansion(pattern),
            TemplateArg::Expansion(pattern) => self.template_arg(pattern),
        }
    }

    fn entity(&mut self, entity: Linked) {
        self.bracketed("L", |this| match this.plain_name(entity) {
            Some(name) => {
                this.put("_Z");
                this.source_name(name);
            }
            None => this.mangled_name(entity),
        });
    }

    fn literal(&mut self, ty: Ty<'a>, value: i128) {
        self.bracketed("L", |this| {
            this.ty(ty.unqualified());
            match this.program.repr(ty) {
                _ if matches!(ty.kind(), TypeKind::NullPtr) => {}
                Repr::Int { signed: false, .. } => this.put(value.cast_unsigned()),
                _ => this.put(format_args!("{}{}", if value < 0 { "n" } else { "" }, value.unsigned_abs())),
            }
        });
    }

    pub(super) fn symbolic(&mut self, expr: &Symbolic<'a>) {
        match *expr {
            Symbolic::Param(index) => {
                self.put('T');
                self.sequence(index);
            }
            Symbolic::FunctionParam(index) => {
                self.put("fp");
                self.sequence(index);
            }
            Symbolic::Value(ty, value) => self.literal(ty, value),
            Symbolic::Type(ty) => self.ty(ty),
            Symbolic::Name { scope, name, args } => {
                scope.into_iter().for_each(|scope| self.coded("sr", scope));
                self.source_name(name);
                args.into_iter().for_each(|args| self.template_args(args));
            }
            Symbolic::Operation("cv", [ty, operands @ ..]) if operands.len() != 1 => {
                self.put("cv");
                self.symbolic(ty);
                self.bracketed("_", |this| operands.iter().for_each(|operand| this.symbolic(operand)));
            }
            Symbolic::Operation(code, operands) => {
                self.put(code);
                operands.iter().for_each(|operand| deeper(|| self.symbolic(operand)));
                self.put(if matches!(code, "cl" | "il" | "tl") { "E" } else { "" });
            }
        }
    }
}
