//! The manual's generated tables are current, its links lead somewhere, and its commands and cases work.
//! The tests of `driver` run its examples in Rust, Python, Make and JSON.
//!
//! With `UPDATE_MANUAL` set, the generated page is written instead of checked.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use rcuda::arguments;
use rcuda_builtins::table;
use rcuda_targets::{Target, Vendor};
use rcuda_test::corpus::files_under;
use rcuda_test::tools::in_checkout;
use regex_lite::Regex;

/// The page of processors and builtins.
fn tables() -> Result<String> {
    let mut page = "# Processors and builtins\n\n".to_owned();
    page += "`UPDATE_MANUAL=1 cargo test -p rcuda-test --test manual` makes this page from the compiler's tables.\n";
    page += "`rcuda --print-builtins -arch=NAME` gives a processor's builtins with their prototypes.\n\n";
    page +=
        "## Processors\n\n| Processor | First PTX | Lanes | Static shared memory | Builtins |\n|---|---|---|---|---|\n";
    for target in Target::all() {
        let ptx =
            target.ptx_version().map_or("".into(), |version| format!("{}.{}", version.parts().0, version.parts().1));
        let lanes = target.wave_width().map_or("".into(), |width| width.to_string());
        let count = table::all().iter().filter(|builtin| builtin.is_available(&target)).count();
        writeln!(
            page,
            "| `{}` | {ptx} | {lanes} | {} KiB | {count} |",
            target.name(),
            target.shared_memory_limit() / 1024
        )?;
    }
    for (vendor, title) in [(None, "Generic"), (Some(Vendor::Nvidia), "NVIDIA"), (Some(Vendor::Amd), "AMD")] {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for builtin in table::all().iter().filter(|builtin| builtin.vendor == vendor) {
            groups.entry(builtin.features()).or_default().push(format!("`{}`", builtin.name()));
        }
        writeln!(page, "\n## {title} builtins\n\n| Needs | Builtins |\n|---|---|")?;
        for (features, mut names) in groups {
            names.sort();
            writeln!(page, "| {} | {} |", features.replace(',', " and ").replace('|', " or "), names.join(" "))?;
        }
    }
    Ok(page)
}

#[test]
fn the_page_of_builtins_is_current() -> Result<()> {
    let path = in_checkout("docs/builtins.md");
    if env::var_os("UPDATE_MANUAL").is_some() {
        fs::write(&path, tables()?)?;
    }
    ensure!(fs::read_to_string(path)? == tables()?, "docs/builtins.md is stale; its first line says how to update it");
    Ok(())
}

fn pages() -> Result<Vec<std::path::PathBuf>> {
    Ok([files_under(&in_checkout("docs"), &["md"])?, vec![in_checkout("README.md")]].concat())
}

#[test]
fn links_lead_to_files_and_headings() -> Result<()> {
    let link = Regex::new(r"\]\(([^)#:]*)#?([^)]*)\)")?;
    for page in pages()? {
        for found in link.captures_iter(&fs::read_to_string(&page)?) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            ensure!(target.exists(), "{}: {}", page.display(), &found[0]);
            let text = if found[2].is_empty() { continue } else { fs::read_to_string(target)? };
            let anchor = |heading: &str| {
                heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-").replace(['\'', '`'], "")
            };
            ensure!(
                text.lines().any(|line| line.starts_with('#') && anchor(line) == found[2]),
                "{}: {}",
                page.display(),
                &found[0]
            );
        }
    }
    Ok(())
}

/// Each command's flags are read as the command reads them, and applied to a small kernel in each source's language.
#[test]
fn example_commands_compile() -> Result<()> {
    let (command, mut count) = (Regex::new(r"(?m)^    (?:target/release/)?rcuda (-[^#\n]*)")?, 0);
    for page in pages()? {
        for found in command.captures_iter(&fs::read_to_string(&page)?) {
            let invocation =
                arguments::parse(shlex::split(&found[1]).unwrap_or_default()).map_err(anyhow::Error::msg)?;
            let arguments::Invocation::Compile(build) = invocation else { continue };
            for job in build.jobs {
                let is_opencl = job.input.extension().is_some_and(|suffix| suffix == "cl");
                let source = if is_opencl {
                    "kernel void k(global int *x) { *x = 1; }"
                } else {
                    "__global__ void k(int *x) { *x = 1; }"
                };
                rcuda::compile(&job.input, source, &job.options).into_result()?;
                count += 1;
            }
        }
    }
    ensure!(count > 10, "only {count} commands were found");
    Ok(())
}

#[test]
fn example_cases_pass() -> Result<()> {
    let page = fs::read_to_string(in_checkout("docs/testing.md"))?;
    let examples = Vec::from_iter(page.split("```cuda\n").skip(1).filter_map(|rest| rest.split("```").next()));
    ensure!(!examples.is_empty(), "no example was found");
    for example in examples {
        let file = tempfile::NamedTempFile::with_suffix(".cu")?;
        fs::write(&file, example)?;
        rcuda_test::case::check(file.path()).with_context(|| example.to_owned())?;
    }
    Ok(())
}
