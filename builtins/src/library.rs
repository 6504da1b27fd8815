//! The built-in headers, and the device library behind them.
//!
//! A header holds only macros, includes and `#pragma rcuda library MODULE`, so including one is cheap. A module's
//! declarations are indexed by name at build time, and sema parses each when its name is first looked up.

use rcuda_frontend::language::Dialect;

/// The start and the end of a string in [`TEXT`].
type Run = (u32, u32);

static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/library.txt"));

// HEADERS holds each header's name and text, and NAMES each name with an index into DECLARATIONS. Both are sorted.
include!(concat!(env!("OUT_DIR"), "/library.rs"));

fn text((start, end): Run) -> &'static str {
    &TEXT[start as usize..end as usize]
}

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

fn declaration(id: u32) -> Declaration {
    let (runs, line) = DECLARATIONS[id as usize];
    let [module, namespace, file, text] = runs.map(text);
    Declaration { id, module, namespace, file, line, text }
}

/// Every declaration of `name`, in any namespace and module, in source order.
///
/// Operators are named like `operator+` and `operatornew[]`. An enumeration is also found by each unscoped enumerator,
/// a specialisation by its template's name, and a namespace by a declaration whose text is `namespace NAME {}`.
pub fn declarations(name: &str) -> impl Iterator<Item = Declaration> + use<> {
    let rest = &NAMES[NAMES.partition_point(|&(key, _)| text(key) < name)..];
    let count = rest.iter().take_while(|&&(key, _)| text(key) == name).count();
    rest[..count].iter().map(|&(_, id)| declaration(id))
}

/// Every name in the library with each of its declarations, ordered by name.
pub fn index() -> impl Iterator<Item = (&'static str, Declaration)> {
    NAMES.iter().map(|&(name, id)| (text(name), declaration(id)))
}

/// The text of the built-in header that `#include <name>` finds.
pub fn header(name: &str) -> Option<&'static str> {
    let find = |name: &str| HEADERS.binary_search_by_key(&name, |&[name, _]| text(name)).ok();
    let found = find(name).or_else(|| find(&format!("{}/*", name.split_once('/')?.0)))?;
    Some(text(HEADERS[found][1]))
}

/// The names of all built-in headers, in order.
pub fn header_names() -> impl Iterator<Item = &'static str> {
    HEADERS.iter().map(|&[name, _]| text(name))
}

/// Whether a built-in header's name can only mean a GPU toolkit's header. A project may well have a `cuda.h` or a
/// `vector_types.h` of its own, but its `cuda_fp16.h` is a copy of the toolkit's.
pub fn is_toolkit_header(name: &str) -> bool {
    const PREFIXES: [&str; 10] =
        ["cooperative_groups", "crt/", "cub", "cuComplex", "cuda/", "cuda_", "cufft", "curand", "hip/", "thrust/"];
    PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// The name of the built-in header that is included before every file of `dialect`, if there is one.
pub fn prelude(dialect: Dialect) -> Option<&'static str> {
    match dialect {
        Dialect::C => None,
        Dialect::OpenCl => Some("opencl-c.h"),
        Dialect::Cuda => Some("cuda_runtime.h"),
        Dialect::Hip => Some("hip/hip_runtime.h"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn only(name: &str) -> Declaration {
        let [found] = declarations(name).collect::<Vec<_>>()[..] else { panic!("{name} is not declared once") };
        found
    }

    #[test]
    fn a_declaration_knows_its_module_namespace_and_line() {
        let found = only("this_grid");
        assert_eq!((found.module, found.namespace), ("cooperative_groups", "cooperative_groups"));
        let line = include_str!("../library/cooperative_groups.h").lines().nth(found.line as usize - 1).unwrap();
        assert!(line.starts_with("grid_group this_grid()"), "{line}");
    }

    #[test]
    fn enumerators_find_their_enumeration() {
        assert_eq!(only("cudaRoundZero").id, only("cudaRoundMode").id);
    }

    #[test]
    fn operators_and_namespaces_have_names() {
        assert!(declarations("operator>>=").any(|found| found.text.contains("operator >>=")));
        assert!(declarations("operatornew[]").count() > 0);
        assert_eq!((only("wmma").namespace, only("wmma").text), ("nvcuda", "namespace wmma {}"));

        assert_eq!(declarations("no_such_name").count(), 0);
    }

    #[test]
    fn headers_name_only_headers_and_modules_that_exist() {
        for line in header_names().flat_map(|name| header(name).unwrap().lines()) {
            if let Some(name) = line.strip_prefix("#include <") {
                assert!(header(name.trim_end_matches('>')).is_some(), "{line}");
            } else if let Some(module) = line.strip_prefix("#pragma rcuda library ") {
                let is_marker = ["host", "cub", "curand", "thrust"].contains(&module);
                assert!(is_marker || index().any(|(_, found)| found.module == module), "{line}");
            }
        }
    }
}
