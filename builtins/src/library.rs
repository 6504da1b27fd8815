//! The built-in headers, and the device library behind them.
//!
//! A header holds only macros, includes and `#pragma rcuda library MODULE`, so including one is cheap. A module's
//! declarations are indexed by name at build time, and sema parses each when its name is first looked up.

use rcuda_frontend::language::Dialect;

/// One namespace-scope declaration of the device library, with its macros expanded.
#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    /// The same whichever of its names found the declaration.
    pub id: u32,
    /// The module that must be enabled for this declaration to exist.
    pub module: &'static str,
    /// The enclosing namespace, such as `cuda::std`; empty for the global one.
    pub namespace: &'static str,
    pub file: &'static str,
    pub line: u32,
    pub text: &'static str,
}

/// Every declaration of `name`, in any namespace and module, in source order.
///
/// Operators are named like `operator+`. An enumeration is also found by each unscoped enumerator, a specialisation
/// by its template's name, and a namespace by a declaration whose text is `namespace NAME {}`. A using-directive is
/// found under the name `using`.
pub fn declarations(_name: &str) -> impl Iterator<Item = Declaration> + use<> {
    [].into_iter()
}

/// The text of the built-in header that `#include <name>` finds.
pub fn header(_name: &str) -> Option<&'static str> {
    None
}

/// The name of the built-in header that is included before every file of `dialect`.
pub fn prelude(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::C => "rcuda/c.h",
        Dialect::Cuda => "cuda_runtime.h",
        Dialect::Hip => "hip/hip_runtime.h",
    }
}
