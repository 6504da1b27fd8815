//! Argument-dependent lookup.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;
use rustc_hash::FxHashSet;

use super::{Callable, Entity, Key, Query};
use crate::budget::Work;
use crate::context::Sema;
use crate::expr::Operand;
use crate::tree::*;

#[derive(Default)]
struct Associated {
    namespaces: Vec<NamespaceId>,
    classes: Vec<ClassId>,
    visited: FxHashSet<ClassId>,
}

impl<'a> Sema<'a> {
    /// `found` with the functions that `args` bring to a call. Those declared after it count only if an argument was
    /// dependent.
    pub fn with_associated(
        &mut self,
        key: Key,
        span: Span,
        args: &[Operand<'a>],
        is_dependent: bool,
        found: &'a [Callable],
    ) -> &'a [Callable] {
        let mut associated = Associated::default();
        for arg in args {
            match *arg {
                Operand::Expr(expr) => self.associate(expr.ty, span, &mut associated),
                Operand::Overloads(set) => {
                    for &callable in set.callables {
                        if let Callable::Function(function) = callable {
                            self.associate(
                                self.types.function(*self.program.functions[function].signature),
                                span,
                                &mut associated,
                            );
                        }
                    }
                }
                Operand::List(_) => {}
            }
        }
        let end = self.library.last_user_token;
        let query = Query::new(key, if is_dependent { Span::at(end) } else { span });
        let mut hits = Vec::new();
        for namespace in associated.namespaces {
            self.collect_inlined(self.namespace_scopes[namespace], query, &mut hits);
        }
        let friends = associated.classes.iter().filter_map(|&class| self.classes[class].friends.get(&key)).flatten();
        let members = hits.iter().map(|(declared, _)| declared.entity);
        self.merged(found, members.chain(friends.copied().map(Entity::Callable)))
    }

    fn associate(&mut self, ty: Ty<'a>, span: Span, associated: &mut Associated) {
        ty.any_part(&mut |part| {
            match *part.kind() {
                TypeKind::Class(class) => deeper(|| self.associate_class(class, span, associated)),
                TypeKind::Enum(id) => self.associate_owner(self.program.enums[id].owner, associated),
                _ => {}
            }
            false
        });
    }

    fn associate_class(&mut self, class: ClassId, span: Span, associated: &mut Associated) {
        if !associated.visited.insert(class) {
            return;
        }
        self.spend(Work::Step, 1);
        // A class that cannot be completed simply has no bases and no friends.
        let _ = self.complete_class(class, span);
        self.associate_owner(Owner::Class(class), associated);
        for base in self.program.classes[class].bases.clone() {
            self.associate_class(base.class, span, associated);
        }
        for arg in
            self.program.classes[class].instance.iter().flat_map(|instance| instance.args).copied().collect::<Vec<_>>()
        {
            for arg in arg.flattened() {
                match *arg {
                    TemplateArg::Type(ty) => self.associate(ty, span, associated),
                    TemplateArg::Template(template) => {
                        self.associate_owner(self.program.templates[template].owner, associated)
                    }
                    _ => {}
                }
            }
        }
    }

    fn associate_owner(&self, owner: Owner, associated: &mut Associated) {
        match owner {
            Owner::Class(class) => {
                self.spend(Work::Glance, 1 + associated.classes.len() / 8);
                if !associated.classes.contains(&class) {
                    associated.classes.push(class);
                }
                self.associate_owner(self.program.classes[class].owner, associated);
            }
            Owner::Function { function, .. } => {
                self.associate_owner(self.program.functions[function].owner, associated)
            }
            Owner::Namespace(namespace) if !associated.namespaces.contains(&namespace) => {
                associated.namespaces.push(namespace);
                if let Some(parent) = self.program.namespaces[namespace].parent
                    && self.scopes[self.namespace_scopes[parent]].inlined.contains(&namespace)
                {
                    self.associate_owner(Owner::Namespace(parent), associated);
                }
            }
            Owner::Namespace(_) => {}
        }
    }
}
