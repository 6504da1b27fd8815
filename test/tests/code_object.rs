//! A code object for AMDGCN, read as a loader would: every address in it leads to what the source names.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};
use object::{Object, ObjectSegment, ObjectSymbol};
use rcuda_test::{corpus, tools};
use regex_lite::Regex;

const TABLE: [u8; 8] = [2, 3, 5, 7, 11, 13, 17, 19];

/// Each kernel has variables of its own, and all read one table. Each pair calls one function.
fn source(kernels: usize) -> String {
    let kernel = |number: usize| {
        let pair = number / 2;
        let callee = format!("extern \"C\" __device__ __noinline__ int f{pair}(int x) {{ return x * x + {pair}; }}\n");
        let steps = "x = x * 3 + out[x & 255];\n".repeat(30);
        let rest = format!(
            "__device__ int own{number} = {number} + 1, zero{number}, *pointer{number} = &own{number};
            extern \"C\" __global__ void k{number}(int *out) {{
                int x = f{pair}(table[*out]);
                {steps}
                own{number} += x, zero{number} += x, *pointer{number} += x;
            }}\n"
        );
        if number.is_multiple_of(2) { callee + &rest } else { rest }
    };
    let table = Vec::from_iter(TABLE.map(|entry| entry.to_string())).join(", ");
    format!("static constexpr char table[] = {{{table}}};\n") + &String::from_iter((0..kernels).map(kernel))
}

/// The addresses that a function computes from the program counter.
fn targets(path: &str, function: &str) -> Result<Vec<u64>> {
    let only = format!("--disassemble-symbols={function}");
    let text = tools::run(Command::new("llvm-objdump-22").args([&only, path]))?;
    let sum = Regex::new(r"s_getpc_b64.*\n\s*s_add_u32.*// (\w+): \w+ (\w+)")?;
    let target = |found: regex_lite::Captures| {
        let (here, distance) = (u64::from_str_radix(&found[1], 16)?, u32::from_str_radix(&found[2], 16)?);
        Ok(here.wrapping_add_signed(distance.cast_signed().into()))
    };
    sum.captures_iter(&text).map(target).collect()
}

fn check(kernels: usize) -> Result<()> {
    let options = corpus::options(&["--offload-arch=gfx90a".into(), "-xhip".into()])?;
    let bytes = rcuda::compile("linked.hip", source(kernels), &options).into_result()?;
    let saved = tempfile::NamedTempFile::new()?;
    fs::write(&saved, &bytes)?;
    let (file, path) = (object::File::parse(&*bytes)?, saved.path().to_str().context("the path is no text")?);
    let address = |name: &str| file.symbol_by_name(name).map(|it| it.address()).with_context(|| format!("no {name}"));
    let read = |address, size| file.segments().find_map(|it| it.data_range(address, size).ok().flatten());
    let metadata = tools::run(Command::new("llvm-readelf-22").args(["--notes", path]))?;
    let patches = Vec::from_iter(file.dynamic_relocations().into_iter().flatten().map(|(at, it)| (at, it.addend())));
    assert_eq!((metadata.matches(".symbol:").count(), patches.len()), (kernels, kernels));

    for number in 0..kernels {
        let [kernel, own, zero, pointer] = ["k", "own", "zero", "pointer"].map(|name| format!("{name}{number}"));
        let (descriptor, reached) = (address(&format!("{kernel}.kd"))?, targets(path, &kernel)?);
        assert!(metadata.contains(&format!(" {kernel}.kd\n")));
        let to_entry = address(&kernel)?.wrapping_sub(descriptor);
        assert_eq!(read(descriptor + 16, 8), Some(&to_entry.to_le_bytes()[..]), "{kernel}");
        for name in [&own, &zero, &pointer, &format!("f{}", number / 2)] {
            assert!(reached.contains(&address(name)?), "{kernel} misses {name}");
        }
        assert!(reached.iter().any(|&at| read(at, TABLE.len() as u64) == Some(&TABLE[..])), "{kernel}");
        assert_eq!(read(address(&own)?, 4), Some(&(number as u32 + 1).to_le_bytes()[..]));
        assert!(patches.contains(&(address(&pointer)?, address(&own)?.cast_signed())), "{pointer}");
    }
    let tables = file.symbols().filter(|symbol| symbol.name().is_ok_and(|name| name.contains("table"))).count();
    assert_eq!(tables > 1, kernels > 2, "each part has its own table");
    Ok(())
}

#[test]
fn one_object_is_linked() -> Result<()> {
    check(2)
}

#[test]
fn several_objects_are_joined() -> Result<()> {
    check(12)
}
