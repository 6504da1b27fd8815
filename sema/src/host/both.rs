//! The `__host__ __device__` templates that host code uses.
//!
//! Their bodies are analysed as device code, whose errors are reported, so only those that may lead to kernels are.

use rcuda_frontend::syntax::{FunctionTail, Tokens};
use rcuda_frontend::token::Span;
use rustc_hash::FxHashSet;

use super::marks::Marks;
use super::names;
use crate::budget::Work;
use crate::context::Sema;
use crate::tree::*;

impl<'a> Sema<'a> {
    /// Has a function that host code uses analysed, if it may have launches of its own.
    pub fn note_host_use(&mut self, function: FunctionId, span: Span) {
        let Function { execution, is_library, .. } = self.program.functions[function];
        match execution {
            Execution::Host => self.schedule(function, span),
            Execution::HostDevice if !is_library && self.host.has_kernel_templates() => {
                self.host.undecided.push((function, span))
            }
            _ => {}
        }
    }

    /// Schedules those that may lead to kernels.
    pub fn schedule_launchers(&mut self) {
        let (mut undecided, mut seen) = (std::mem::take(&mut self.host.undecided), FxHashSet::default());
        undecided.retain(|&(function, _)| !self.functions[function].is_started && seen.insert(function));
        if undecided.is_empty() {
            return;
        }
        let ((mut marks, read), count) =
            (std::mem::take(&mut self.host.launchers), self.program.functions.next_id().index());
        let tokens = marks.extend(&self.host, self.pending_members((read..count).map(FunctionId::new)));
        self.spend(Work::Glance, tokens);
        for (function, span) in undecided {
            if let Owner::Class(class) = self.program.functions[function].owner {
                self.load_outer_members(class, self.functions[function].key, span);
            }
            if self.names_any(function, &marks) {
                self.schedule(function, span);
            }
        }
        self.host.launchers = (marks, count);
    }

    /// Whether a marked name stands in a function's body, or is a class in its template arguments or its class's.
    fn names_any(&self, function: FunctionId, marks: &Marks) -> bool {
        let Function { instance, owner, .. } = self.program.functions[function];
        let own = instance.map(|(instance, _)| instance);
        let outer = if let Owner::Class(class) = owner { self.program.classes[class].instance } else { None };
        let mut args = own.iter().chain(&outer).flat_map(|instance| instance.args).flat_map(TemplateArg::flattened);
        let mut is_marked = |ty: Ty<'a>| {
            ty.class().and_then(|class| self.program.classes[class].name).is_some_and(|name| marks.contains(name))
        };
        let bodies = own.into_iter().flat_map(|instance| self.template_bodies(instance.template));
        let mut bodies = bodies.chain(self.functions[function].definition.map(|definition| definition.body));
        bodies.any(|body| names(body.as_slice()).any(|token| marks.contains(token.symbol)))
            || args.any(|arg| matches!(*arg, TemplateArg::Type(ty) if ty.any_part(&mut is_marked)))
    }

    pub(super) fn template_bodies(&self, template: TemplateId) -> impl Iterator<Item = Tokens<'a>> {
        let forms = self.function_template(template).forms.iter();
        forms.filter_map(|form| if let FunctionTail::Body(body) = form.tail { Some(body) } else { None })
    }
}
