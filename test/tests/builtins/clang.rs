//! Each vendor's builtin calls the intrinsics that Clang 22 calls for it, with the same atomic operations.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;
use std::sync::LazyLock;

use anyhow::Result;
use rcuda::{Format, Options, Stage};
use rcuda_targets::{PtxVersion, SmVariant, Vendor};
use rcuda_test::tools;
use regex_lite::Regex;

use crate::source::{self, Arguments};
use crate::{Batch, batches, settings_of};

/// Whether the manual's table of departures from Clang has a pattern that matches `name`.
fn departs(name: &str) -> bool {
    static PATTERNS: LazyLock<Regex> = LazyLock::new(|| {
        let manual = include_str!("../../../docs/targets.md");
        let table = manual.split("### Departures from Clang").nth(1).and_then(|rest| rest.split("\n#").next());
        let cells = table.unwrap_or_default().lines().filter_map(|row| row.strip_prefix('|')?.split('|').next());
        let patterns: Vec<_> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
        Regex::new(&format!("^({})$", patterns.join("|").replace('*', ".*"))).unwrap()
    });
    PATTERNS.is_match(name)
}

/// The operations in each kernel of a module, by the name of its builtin.
fn operations(ir: &str) -> BTreeMap<&str, BTreeSet<&str>> {
    let operation = Regex::new(r"@llvm\.[\w.]+|atomicrmw (volatile )?\w+|cmpxchg|fence").unwrap();
    let is_incidental = |name: &&str| ["@llvm.lifetime", "@llvm.memcpy"].iter().any(|start| name.starts_with(start));
    let kernels = ir.split("\ndefine ").skip(1).filter_map(|text| text.split_once("@call")?.1.split_once('('));
    kernels
        .map(|(name, rest)| {
            let body = rest.split("\n}").next().unwrap_or_default();
            let found = operation.find_iter(body).map(|found| found.as_str()).filter(|name| !is_incidental(name));
            (name, found.map(|name| name.rsplit(' ').next().unwrap_or(name)).collect())
        })
        .collect()
}

fn clang_ir(batch: &Batch, source: &str) -> Result<String> {
    let (target, file) = (&batch.setting.target, tempfile::NamedTempFile::with_suffix(".c")?);
    std::fs::write(&file, source)?;
    let mut raised = target.clone();
    batch.builtins[0].admit(&mut raised).expect("an available builtin is admitted");
    let version = raised.ptx_version().map(|version| format!("+{}", version.max(PtxVersion(42))));
    let mut clang = Command::new("clang-22");
    clang.args(["-cc1", "-emit-llvm", "-o", "-", "-w", "-fnative-half-type", "-fnative-half-arguments-and-returns"]);
    clang.args(["-Wno-error=incompatible-pointer-types", "-disable-llvm-passes"]);
    clang.args(["-triple", target.triple().name(), "-target-cpu", target.name()]);
    // Clang gives this feature to no processor.
    let images = target.supports(None, "extended-image-insts").then(|| "+extended-image-insts".to_owned());
    for feature in version.iter().chain(&images).chain(&batch.setting.request.features) {
        clang.args(["-target-feature", feature]);
    }
    tools::run(clang.arg(file.path()))
}

fn differences(batch: &Batch) -> Result<Vec<String>> {
    let source = source::kernels(&batch.builtins, &batch.setting.target, Arguments::Null);
    let options = Options { as_built: true, ..batch.setting.options(Stage::Generate(Format::Ir)) };
    let ours = String::from_utf8(rcuda::compile("calls.c", &source, &options).into_result()?)?;
    let theirs = clang_ir(batch, &source)?;
    let (ours, theirs) = (operations(&ours), operations(&theirs));
    assert_eq!((ours.len(), theirs.len()), (batch.builtins.len(), batch.builtins.len()));
    let different = ours.iter().filter(|(name, own)| theirs[*name] != **own);
    Ok(different.map(|(name, own)| format!("{name}: {own:?}, but Clang has {:?}", theirs[name])).collect())
}

#[test]
fn lowering_matches_clang() -> Result<()> {
    let mut found = Vec::new();
    for vendor in [Vendor::Nvidia, Vendor::Amd] {
        // Clang knows no family of NVIDIA's.
        let mut settings = settings_of(vendor);
        settings.retain(|setting| setting.target.sm().is_none_or(|sm| sm.variant != SmVariant::Family));
        for mut batch in batches(&settings, |indices| Vec::from_iter(indices.first().copied())) {
            batch.builtins.retain(|builtin| builtin.vendor.is_some() && !departs(builtin.name()));
            if !batch.builtins.is_empty() {
                found.extend(differences(&batch)?);
            }
        }
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
    Ok(())
}
