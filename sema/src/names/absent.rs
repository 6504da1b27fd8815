//! The toolkit's libraries that rcuda lacks. Their headers declare nothing, so a use is known by its name alone.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::{Span, Symbol};

use crate::context::Sema;

/// Each library that has kernels of its own: its namespace, which also names its module, and its title.
const WITH_KERNELS: [(&str, &str); 2] = [("cub", "CUB"), ("thrust", "Thrust")];

impl Sema<'_> {
    /// The namespaces of the included libraries whose host functions make kernels.
    pub fn kernel_libraries(&mut self) -> Vec<Symbol> {
        let included = WITH_KERNELS.into_iter().filter(|&(name, _)| self.has_module(name));
        included.collect::<Vec<_>>().into_iter().map(|(name, _)| self.sources.intern(name)).collect()
    }

    /// The title of the included library that has this namespace.
    pub fn kernel_library(&self, name: &str) -> Option<&'static str> {
        WITH_KERNELS.into_iter().find(|&(known, _)| known == name && self.has_module(name)).map(|(_, title)| title)
    }

    /// The error that device code gets for an undeclared `name`, if that belongs to such a library.
    pub(super) fn absent_library(&self, name: &str, span: Span) -> Option<Diagnostic> {
        let is_runtime = name.strip_prefix("cuda").is_some_and(|rest| rest.starts_with(char::is_uppercase));
        let library = match self.kernel_library(name) {
            Some(title) => title,
            None if name.starts_with("curand") && self.has_module("curand") => "cuRAND",
            None if is_runtime && self.is_device_only() => "the CUDA runtime",
            None => return None,
        };
        Some(Diagnostic::error(span, format!("'{name}' belongs to {library}, which is not supported in device code")))
    }
}
