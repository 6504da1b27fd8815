//! Objects inside host-only types, such as a `std::map`, whose members can be called without rcuda seeing it.

use rcuda_frontend::token::{Symbol, Token};
use rustc_hash::FxHashSet;

use crate::context::Sema;
use crate::tree::*;

impl<'a> Sema<'a> {
    /// The name and text of each host member of such an object that no known call needs.
    pub(super) fn hidden_members(&self) -> Vec<(Symbol, &'a [Token])> {
        self.pending_members(self.hidden_classes().into_iter().flat_map(|class| &self.classes[class].methods).copied())
    }

    /// The name and text of each of `functions` that is a member of the user's, may run on the host, and is not scheduled.
    pub(super) fn pending_members(&self, functions: impl Iterator<Item = FunctionId>) -> Vec<(Symbol, &'a [Token])> {
        let mut members = Vec::new();
        for id in functions {
            let (function, info) = (&self.program.functions[id], &self.functions[id]);
            if let (Owner::Class(class), FunctionName::Plain(name), Execution::Host | Execution::HostDevice) =
                (function.owner, function.name, function.execution)
                && !(function.is_library || function.instance.is_some() || info.is_scheduled)
            {
                let outer = self.program.classes[class].instance.map(|it| &self.templates[it.template].members);
                let outer = outer.and_then(|members| members.get(&info.key)).into_iter().flatten();
                let texts = outer.map(|member| member.tokens).chain(info.definition.map(|it| it.body));
                members.extend(texts.map(|text| (name, text.as_slice())));
            }
        }
        members
    }

    /// The user's classes whose names or values were passed over, and those that their bases, fields and arguments lead to.
    fn hidden_classes(&self) -> FxHashSet<ClassId> {
        let names: FxHashSet<_> = self.host.suspects.iter().map(|(token, _)| token.symbol).collect();
        let own = self.program.classes.iter().filter(|(_, class)| !self.is_library(class.span.first));
        let named = own.filter(|(_, class)| class.name.is_some_and(|name| names.contains(&name)));
        let (mut hidden, mut pending) = (FxHashSet::default(), Vec::from_iter(named.map(|(id, _)| id)));
        pending.extend(&self.host.returned);
        while let Some(id) = pending.pop() {
            if !hidden.insert(id) {
                continue;
            }
            let Class { bases, fields, instance, .. } = &self.program.classes[id];
            let args = instance.iter().flat_map(|instance| instance.args).flat_map(TemplateArg::flattened);
            let args = args.filter_map(|arg| if let TemplateArg::Type(ty) = *arg { Some(ty) } else { None });
            pending.extend(bases.iter().map(|base| base.class));
            for ty in fields.iter().map(|field| field.ty).chain(args) {
                ty.any_part(&mut |part| {
                    pending.extend(part.class());
                    false
                });
            }
        }
        hidden
    }
}
