//! Programs from Csmith, whose defaults include bit-fields, packed structs, unions and jumps.

use std::process::Command;

use anyhow::Result;

use super::cached;
use super::program::{HEADER, Language};
use crate::tools::run;

/// Small programs find more faults in a given time, and are easier to reduce.
const FLAGS: &str = "--no-argc --concise --max-funcs 4 --max-array-len-per-dim 4";

/// A whole program, starting with [`HEADER`].
pub fn generate(seed: u64, language: Language, has_volatiles: bool) -> Result<String> {
    let dialect = if language == Language::Cxx { "--lang-cpp --cpp11" } else { "" };
    let volatiles = if has_volatiles { "" } else { "--no-volatiles --no-volatile-pointers" };
    let flags = format!("--seed {seed} {FLAGS} {dialect} {volatiles}");
    let text = cached(&flags, || {
        // Csmith leaves a file in the current folder.
        let folder = tempfile::tempdir()?;
        run(Command::new("csmith").args(flags.split_whitespace()).current_dir(&folder))
    })?;
    Ok(HEADER.to_owned() + &text.replace("#include \"csmith.h\"", ""))
}

/// The same program as one constant expression: its variables and functions become the members of a class.
pub fn as_constant_expression(source: &str) -> String {
    let (mut types, mut members) = (String::new(), String::new());
    let mut is_in_types = true;
    for line in source[HEADER.len()..].lines() {
        let declaration = line.strip_prefix("static ").filter(|_| !line.contains("__undefined"));
        is_in_types &= declaration.is_none();
        match declaration {
            None if is_in_types => types += &line.replace(" union U", " U").replace(" struct S", " S"),
            Some(variable) if variable.contains('=') => members += variable,
            Some(prototype) if prototype.ends_with(';') => {}
            Some(function) => members += &format!("constexpr {function}"),
            None => members += &line.replace("int main", "constexpr int main"),
        }
        if is_in_types { &mut types } else { &mut members }.push('\n');
    }
    let types = types.replace("    U", "    constexpr U").replace("    S", "    constexpr S");
    format!(
        "{HEADER}{types}struct Program {{\nuint64_t checksum = 0;\n{members}}};\n\
         constexpr uint64_t fold() {{ Program state{{}}; state.main(); return state.checksum; }}\n\
         static int main() {{ constexpr uint64_t folded = fold(); checksum = folded; return 0; }}\n"
    )
}
