//! Source lines for `-lineinfo`. Code of the device library counts as the user's line that called it.

use std::borrow::Cow;

use inkwell::values::FunctionValue;
use rcuda_frontend::token::Span;
use rcuda_sema::tree::{Function, FunctionName};
use rcuda_targets::Target;

use super::Body;
use crate::llvm::Scope;

/// A path as the target can record it. A string in PTX has no way to hold a double quote.
pub(super) fn file_name<'p>(target: &Target, path: &'p str) -> Cow<'p, str> {
    if target.triple().is_nvptx() && path.contains('"') { path.replace('"', "'").into() } else { path.into() }
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// Starts the lines of a function that is being defined or, with no `definition`, inlined at this point.
    pub(super) fn open_scope(
        &mut self,
        function: &Function<'a>,
        definition: Option<FunctionValue<'c>>,
    ) -> Option<Scope<'c>> {
        let call = self.ir.location();
        let lines = self.lines.as_mut().filter(|_| !function.is_library && (definition.is_some() || call.is_some()))?;
        let name = if let FunctionName::Plain(name) = function.name { self.sources.text(name) } else { "" };
        let at = self.sources.location(function.span.first);
        let file = file_name(&self.program.target, at.file);
        let scope = lines.function(name, &file, at.line, definition, call);
        self.ir.set_location(Some(lines.location(self.ir, scope, &file, at.line, at.column)));
        Some(scope)
    }

    /// Attributes what is emitted from now on to `span`.
    pub(super) fn locate_at(&mut self, span: Span) {
        if let (Some(lines), Some(scope)) = (&mut self.lines, self.frame.scope)
            && !self.sources.is_library(span.first)
        {
            let at = self.sources.location(span.first);
            let file = file_name(&self.program.target, at.file);
            self.ir.set_location(Some(lines.location(self.ir, scope, &file, at.line, at.column)));
        }
    }
}
