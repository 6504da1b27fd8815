//! Reaches every part of the built-in headers, since the compiler itself parses only the parts that a program names.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use rcuda_builtins::library::{self, Declaration};
use rcuda_test::{corpus, tools};
use regex_lite::Regex;

/// Calls a function with arguments from memory, and keeps its result.
const CALLER: &str = "
template <class R, class... A> __device__ void call(R (*f)(A...), char *memory) {
    int slot = 0;
    if constexpr (std::is_void_v<R>) f(static_cast<A>(*(std::remove_reference_t<A> *)(memory + 64 * ++slot))...);
    else new (memory) auto(f(static_cast<A>(*(std::remove_reference_t<A> *)(memory + 64 * ++slot))...));
}
";

fn compile(name: &str, source: &str, flags: &str) -> Result<String> {
    let flags: Vec<_> = flags.split(' ').map(String::from).collect();
    Ok(String::from_utf8(rcuda::compile(name, source, &corpus::options(&flags)?).into_result()?)?)
}

fn include_everything() -> String {
    library::header_names().map(|name| format!("#include <{name}>\n")).collect()
}

/// The names and declarations that a C++ file sees when it includes every header and defines no switch.
fn visible(is_hip: bool) -> impl Iterator<Item = (&'static str, Declaration)> {
    library::index().filter(move |(name, found)| {
        let other_dialect = if is_hip { "cuda_warp" } else { "hip" };
        let is_off = [other_dialect, "libc_c"].contains(&found.module) || found.module.ends_with("without_conversions");
        !is_off && *name != "using" && !found.text.starts_with("namespace")
    })
}

/// A kernel for each function that is neither a template nor a member, among those that `is_wanted`.
fn call_everything(is_hip: bool, is_wanted: impl Fn(&str, &Declaration) -> bool) -> Result<String> {
    let head =
        Regex::new(r"^(?:constexpr |static |inline |__attribute__\(\(\w+\)\) )*([^(]*?) ?(?:operator[^(]*|\w+)\(")?;
    let default = Regex::new(" = [^,]*")?;
    let mut source = include_everything() + CALLER;
    for (name, found) in visible(is_hip).filter(|(name, found)| is_wanted(name, found)) {
        let Some((signature, _)) = found.text.split_once('{').filter(|_| found.text.ends_with('}')) else { continue };
        let Some(parts) = head.captures(signature).filter(|_| !signature.starts_with("template")) else { continue };
        let parameters = default.replace_all(&signature[parts[0].len()..signature.rfind(')').unwrap_or(0)], "");
        let (id, result, scope) = (found.id, &parts[1], found.namespace);
        let name = name.replace("operator", "operator ");
        let body = format!("{result} (*f)({parameters}) = {scope}::{name}; ::call(f, memory);");
        writeln!(source, "namespace {scope} {{ __global__ void kernel{id}(char *memory) {{ {body} }} }}")?;
    }
    Ok(source)
}

#[test]
fn every_header_stands_alone() -> Result<()> {
    for name in library::header_names() {
        compile("alone.cu", &format!("#include <{name}>\n#include <{name}>\n"), "-fsyntax-only -Werror")?;
    }
    Ok(())
}

#[test]
fn every_declaration_parses() -> Result<()> {
    for (file, is_hip) in [("names.cu", false), ("names.hip", true)] {
        let names: BTreeSet<_> = visible(is_hip).map(|(name, found)| (found.namespace, name)).collect();
        let mut source = include_everything();
        for (i, (scope, name)) in names.iter().enumerate() {
            writeln!(source, "namespace probe{i} {{ using {scope}::{}; }}", name.replace("operator", "operator "))?;
        }
        compile(file, &source, "-fsyntax-only -arch=sm_90")?;
    }
    Ok(())
}

#[test]
fn every_function_compiles_and_assembles() -> Result<()> {
    let source = call_everything(false, |_, found| !found.module.starts_with("math"))?;
    let ptx = compile("calls.cu", &source, "-arch=sm_90")?;
    assert!(tools::entry_names(&ptx).len() > 1000);
    tools::assemble(&ptx, false)
}
