//! Template arguments, and the expressions in a template's signature.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Symbol;
use rcuda_sema::tree::{
    ClassId, Dependent, FunctionName, Linked, Owner, Repr, Symbolic, Template, TemplateArg, Ty, TypeKind,
};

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
            TemplateArg::Value(ty, offset) if let Some((class, name)) = self.pointed_field(ty, offset) => {
                self.put("XadL_ZN");
                self.prefix(Owner::Class(class));
                self.source_name(name);
                self.put("EEE");
            }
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

    /// The field that a pointer to a data member names.
    fn pointed_field(&self, ty: Ty<'a>, offset: i128) -> Option<(ClassId, Symbol)> {
        let TypeKind::MemberPointer { class, member } = *ty.kind() else { return None };
        let mut fields = self.program.classes[class.class()?].fields.iter();
        class.class().zip(fields.find(|field| i128::from(field.offset) == offset && field.ty == member)?.name)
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

    fn simple_id(&mut self, name: Symbol, args: Option<&[TemplateArg<'a>]>) {
        self.source_name(name);
        args.into_iter().for_each(|args| self.template_args(args));
    }

    /// The `scope::` of a name in an expression. Only a template parameter or a `decltype` in it counts as a type.
    fn unresolved_scope(&mut self, scope: Ty<'a>) {
        let (mut root, mut members) = (scope, Vec::new());
        while let TypeKind::Dependent(Dependent::Member { scope, name, args }) = *root.kind() {
            members.push((name, args));
            root = scope.unqualified();
        }
        match *root.kind() {
            TypeKind::Dependent(Dependent::Instance { template: &TemplateArg::Template(id), args })
                if let Template { name: FunctionName::Plain(name), owner } = self.program.templates[id] =>
            {
                self.put("sr");
                self.written_namespaces(owner);
                members.push((name, Some(args)));
            }
            _ if members.is_empty() => return self.coded("sr", root),
            _ => self.coded("srN", root),
        }
        self.bracketed("", |this| members.into_iter().rev().for_each(|(name, args)| this.simple_id(name, args)));
    }

    /// The ABI spells such a scope as the source did, which the tree does not record. Source commonly names just the
    /// namespaces that the function is not in.
    fn written_namespaces(&mut self, owner: Owner) {
        let Owner::Namespace(id) = owner else { return };
        let namespaces = &self.program.namespaces;
        let mut around = std::iter::successors(Some(self.namespace), |&inner| namespaces[inner].parent);
        if let Some(parent) = namespaces[id].parent.filter(|_| !around.any(|outer| outer == id)) {
            self.written_namespaces(Owner::Namespace(parent));
            namespaces[id].name.into_iter().for_each(|name| self.source_name(name));
        }
    }

    pub(super) fn symbolic(&mut self, expr: &Symbolic<'a>) {
        match *expr {
            Symbolic::Param(index) => {
                self.put('T');
                self.sequence(index);
            }
            Symbolic::FunctionParam(index) => {
                self.put(if self.is_in_params { "fL0p" } else { "fp" });
                self.sequence(index);
            }
            Symbolic::Value(ty, value) => self.literal(ty, value),
            Symbolic::Type(ty) => self.ty(ty),
            Symbolic::Name { scope, name, args } => {
                scope.into_iter().for_each(|scope| self.unresolved_scope(scope.unqualified()));
                self.simple_id(name, args);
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
