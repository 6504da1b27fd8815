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
    library::index().filter(move |(_, found)| {
        let other_dialect = if is_hip { "cuda_warp" } else { "hip" };
        let is_off = [other_dialect, "libc_c", "opencl"].contains(&found.module)
            || found.module.ends_with("without_conversions");
        !is_off && !found.text.starts_with("namespace")
    })
}

/// A kernel for each public function that is neither a template nor a member, nor has a name with a part in `lacking`.
/// The maths library has tests of its own.
fn call_everything(is_hip: bool, lacking: &str) -> Result<String> {
    let head =
        Regex::new(r"^(?:constexpr |static |inline |__attribute__\(\(\w+\)\) )*([^(]*?) ?(?:operator[^(]*|\w+)\(")?;
    let default = Regex::new(" = [^,]*")?;
    let mut source = include_everything() + CALLER;
    let is_lacking = |name: &str| lacking.split_whitespace().any(|part| name.contains(part));
    for (name, found) in visible(is_hip) {
        if name.starts_with("__rcuda_") || found.module.starts_with("math") || is_lacking(name) {
            continue;
        }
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
fn every_function_assembles_for_nvidia() -> Result<()> {
    for (flags, lacking) in [("-arch=sm_90", ""), ("-arch=sm_75 --ftz=true", "luster __reduce_ tf32")] {
        let ptx = compile("calls.cu", &call_everything(false, lacking)?, flags)?;
        assert!(tools::entry_names(&ptx).len() > 1000);
        tools::assemble(&ptx, false)?;
    }
    Ok(())
}

#[test]
fn every_portable_function_compiles_for_amd() -> Result<()> {
    let lacking = "luster tf32 __isConstant operatornew operatordelete";
    for (file, is_hip, flags) in [("calls.cu", false, "-S -arch=gfx90a"), ("calls.hip", true, "-S -arch=gfx1100")] {
        let assembly = compile(file, &call_everything(is_hip, lacking)?, flags)?;
        assert!(assembly.matches(".amdhsa_kernel").count() > 1000);
    }
    Ok(())
}
