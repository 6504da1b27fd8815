//! The analysis of a whole unit: its declarations, then its bodies, then what the device code reaches.

use rcuda_frontend::diagnostic::Severity;
use rcuda_frontend::syntax::Tokens;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::Sema;
use crate::reach::reach;
use crate::tree::*;

impl Sema<'_> {
    pub fn analyse_unit(&mut self) {
        self.note_kernel_libraries();

        self.declarations(Tokens::new(&self.unit.tokens));
        self.resolve_name_expressions();
        self.check_bodies();
        self.check_host_code();
        let roots = self.roots();
        if !self.has_given_up() {
            let options = self.options.clone();
            let errors = reach(self, &roots, &options);
            // Past a limit, whatever was still to be instantiated looks undefined.
            if !self.has_given_up() {
                self.diagnostics.extend(errors);
            }
            self.check_closure_parameters();
            self.describe_kernels();
        }
        self.number_unnamed_types();
        self.tidy_diagnostics();
    }

    /// This waits for the end, since a typedef can still give a type its name.
    fn number_unnamed_types(&mut self) {
        let mut counts = FxHashMap::default();
        let mut next = |key| *counts.entry(key).and_modify(|count| *count += 1).or_insert(0);
        for class in self.program.classes.values_mut().filter(|class| class.name.is_none()) {
            class.ordinal = if let Owner::Function { index, .. } = class.owner {
                index
            } else {
                next((class.owner, class.closure))
            };
        }
        for enumeration in self.program.enums.values_mut().filter(|enumeration| enumeration.name.is_none()) {
            enumeration.ordinal = next((enumeration.owner, None));
        }
    }

    /// Host bodies may schedule more as they go.
    fn check_bodies(&mut self) {
        let mut next = 0;
        self.schedule_launchers();
        while let Some(&(function, at)) = self.scheduled.get(next) {
            let is_host = self.program.functions[function].execution == Execution::Host;
            if (!is_host || self.host.has_kernel_templates()) && !self.functions[function].is_extern_instance {
                self.define_body(function, at);
            }
            next += 1;
            if next == self.scheduled.len() {
                self.schedule_launchers();
            }
        }
    }

    /// The kernels, the functions that are exported, and the variables that the host can name.
    fn roots(&mut self) -> Vec<Linked> {
        let defined = self
            .scheduled
            .iter()
            .map(|&(function, _)| function)
            .filter(|&function| self.program.functions[function].body.is_some());
        let (kernels, others): (Vec<_>, Vec<_>) =
            defined.partition(|&function| self.program.functions[function].execution == Execution::Kernel);
        let is_exported = |&id: &FunctionId| {
            let function = &self.program.functions[id];
            function.execution != Execution::Host
                && (function.linkage == Linkage::External || self.functions[id].is_instantiated)
        };
        let exported =
            others.into_iter().filter(is_exported).filter(|_| self.options.export_functions || kernels.is_empty());
        let mut roots: Vec<_> = kernels.iter().copied().chain(exported).map(Linked::Function).collect();
        self.sync_globals();
        for (id, global) in self.program.globals.iter() {
            let is_named = matches!(global.owner, Owner::Namespace(_))
                && global.name.is_some()
                && !self.is_library(global.span.first);
            let is_visible = matches!(global.memory, Memory::Device | Memory::Constant | Memory::Managed);
            let is_wanted = self.is_cxx() || global.linkage == Linkage::External;
            if is_named && is_visible && is_wanted && global.is_defined && self.globals[id].error.is_none() {
                roots.push(Linked::Global(id));
            }
        }
        roots
    }

    /// Puts diagnostics in the order of the source, and drops those that repeat another.
    fn tidy_diagnostics(&mut self) {
        let mut seen = FxHashSet::default();
        self.diagnostics.retain(|diagnostic| seen.insert((diagnostic.span, diagnostic.message.clone())));
        self.diagnostics
            .sort_by_key(|diagnostic| (diagnostic.span.map(|span| span.first), diagnostic.severity != Severity::Error));
    }
}
