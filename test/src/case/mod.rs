//! Source files that carry their own flags and expectations, as `docs/testing.md` describes them.

mod diagnostics;
mod launch;
mod values;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use rcuda::{Compilation, Format, Options, Stage};

use crate::{corpus, gpu, opencl, tools};

const PATTERN_SUFFIXES: [&str; 7] = ["", "-NEXT", "-SAME", "-EMPTY", "-NOT", "-DAG", "-LABEL"];
/// The symbols of a kernel `test()`.
const TEST_KERNELS: [&str; 2] = ["test", "_Z4testv"];

/// A comment of the form `// KEY: text`.
#[derive(Clone, Copy)]
struct Directive<'a> {
    line: usize,
    key: &'a str,
    text: &'a str,
}

/// One compilation of a case, and the prefixes of the directives that apply to it alone.
#[derive(Default)]
struct Run<'a> {
    prefixes: Vec<&'a str>,
    flags: Vec<String>,
}

impl Run<'_> {
    /// `key` without this run's prefix, as in `FAST-LAUNCH`.
    fn unprefixed<'k>(&self, key: &'k str) -> &'k str {
        self.prefixes.iter().find_map(|prefix| key.strip_prefix(prefix)?.strip_prefix('-')).unwrap_or(key)
    }
}

struct Case<'a> {
    path: &'a Path,
    source: &'a [u8],
    text: &'a str,
    directives: Vec<Directive<'a>>,
}

/// Runs the case at `path`. An `Err` says which expectation failed.
pub fn check(path: &Path) -> Result<()> {
    let source = fs::read(path)?;
    let text = String::from_utf8_lossy(&source);
    let directives = text.lines().zip(1..).filter_map(|(line, number)| {
        let (key, text) = line.split_once("// ")?.1.split_once(':')?;
        Some(Directive { line: number, key, text: text.trim() })
    });
    let case = Case { path, source: &source, text: &text, directives: directives.collect() };
    let runs = case.runs()?;
    case.check_prefixes(&runs)?;
    let mut has_launched = false;
    for run in &runs {
        has_launched |= case.run(run).with_context(|| format!("rcuda {} {}", run.flags.join(" "), path.display()))?;
    }
    let launch = case.directives.iter().find(|directive| launch::KEYS.contains(&directive.key));
    launch.filter(|_| !has_launched).map_or(Ok(()), |it| bail!("line {}: no run gives anything to launch", it.line))
}

fn is_pattern(key: &str, prefix: &str) -> bool {
    key.strip_prefix(prefix).is_some_and(|suffix| PATTERN_SUFFIXES.contains(&suffix) || suffix.starts_with("-COUNT-"))
}

/// The prefix of a key that is a pattern's or a launch's. Capitals alone are a pattern's, and other keys are prose.
fn prefix_of(key: &str) -> Option<&str> {
    let is_capitals = key.len() > 1 && key.chars().all(|c| c.is_ascii_uppercase() || c.is_ascii_digit() || c == '-');
    if !is_capitals || launch::KEYS.contains(&key) || ["RUN", "NO-PTXAS"].contains(&key) {
        return None;
    }
    key.split('-').next()
}

impl<'a> Case<'a> {
    fn runs(&self) -> Result<Vec<Run<'a>>> {
        let folder = self.path.parent().unwrap_or(Path::new("")).to_string_lossy();
        let mut runs = Vec::new();
        for directive in &self.directives {
            let prefixes = match directive.key.strip_circumfix("RUN[", ']') {
                Some(list) => list.split(',').map(str::trim).collect(),
                None if directive.key == "RUN" => Vec::new(),
                None => continue,
            };
            let flags = shlex::split(directive.text).with_context(|| format!("line {}: bad quotes", directive.line))?;
            runs.push(Run { prefixes, flags: flags.iter().map(|flag| flag.replace("%S", &folder)).collect() });
        }
        runs.resize_with(runs.len().max(1), Run::default);
        Ok(runs)
    }

    /// A directive under a prefix that no run names would pass without being checked.
    fn check_prefixes(&self, runs: &[Run<'_>]) -> Result<()> {
        let prefixes = || runs.iter().flat_map(|run| &run.prefixes).chain(&["CHECK"]);
        let of_directives = self.directives.iter().filter_map(|it| Some((it.line, prefix_of(it.key)?)));
        for (line, prefix) in of_directives.chain(diagnostics::prefixes(self.text)) {
            ensure!(prefixes().any(|known| *known == prefix), "line {line}: no run has '{prefix}'");
        }
        Ok(())
    }

    /// Returns whether anything was launched.
    fn run(&self, run: &Run<'_>) -> Result<bool> {
        let options = corpus::options(&run.flags)?;
        let compilation = rcuda::compile(self.path, self.source, &options);
        diagnostics::verify(self.path, self.text, &run.prefixes, &compilation.diagnostics)?;
        let shown = match &compilation.output {
            Some(output) if opencl::is_spirv(output) => opencl::disassemble(output)?,
            Some(output) if options.stage != Stage::Check => String::from_utf8_lossy(output).into_owned(),
            _ => compilation.diagnostics.iter().map(|report| report.render(false)).collect(),
        };
        self.match_patterns(run, &shown)?;
        let has_launched = self.execute(run, &options, &compilation)?;
        if has_launched && !run.flags.iter().any(|flag| flag.starts_with("-O")) {
            let options = Options { optimisation: 0, ..options };
            let unoptimised = rcuda::compile(self.path, self.source, &options);
            diagnostics::verify(self.path, self.text, &run.prefixes, &unoptimised.diagnostics)
                .and_then(|()| self.execute(run, &options, &unoptimised))
                .context("at -O0")?;
        }
        Ok(has_launched)
    }

    fn match_patterns(&self, run: &Run<'_>, shown: &str) -> Result<()> {
        let is_used = |prefix: &&str| self.directives.iter().any(|directive| is_pattern(directive.key, prefix));
        let prefixes: Vec<_> = run.prefixes.iter().copied().chain(["CHECK"]).filter(is_used).collect();
        if prefixes.is_empty() {
            return Ok(());
        }
        let input = tempfile::NamedTempFile::new()?;
        fs::write(&input, shown)?;
        let mut command = Command::new("FileCheck-22");
        command.arg(self.path).arg(format!("--check-prefixes={}", prefixes.join(","))).arg("--allow-empty");
        tools::run(command.arg("--input-file").arg(input.path())).map(drop)
    }

    /// Has the output checked if it is PTX or SPIR-V, and runs its launches. Returns whether there were any.
    fn execute(&self, run: &Run<'_>, options: &Options, compilation: &Compilation) -> Result<bool> {
        let is_code = matches!(options.stage, Stage::Generate(Format::Assembly | Format::Object));
        let output = compilation.output.as_deref().filter(|_| is_code).unwrap_or_default();
        let text = str::from_utf8(output).unwrap_or_default();
        let assembled = text.starts_with("; SPIR-V").then(|| opencl::assemble(text)).transpose()?;
        let module = assembled.as_deref().unwrap_or(output);
        let own =
            self.directives.iter().map(|&directive| Directive { key: run.unprefixed(directive.key), ..directive });
        let launches = own.clone().filter(|directive| launch::KEYS.contains(&directive.key)).collect();
        if text.contains("\n.target sm_") {
            let kernels = tools::entry_names(text);
            if own.clone().all(|directive| directive.key != "NO-PTXAS") {
                tools::assemble(text, options.relocatable || kernels.is_empty())?;
            }
            let has_test = TEST_KERNELS.iter().any(|name| kernels.contains(name)) && !text.contains("test_param_0");
            return launch::execute(module, has_test, launches);
        }
        if opencl::is_spirv(module) {
            opencl::validate(module)?;
            if options.target.triple.as_deref() == Some(opencl::TRIPLE) {
                let kernels = gpu::spirv_kernels(module)?;
                let has_test = TEST_KERNELS.iter().any(|&name| kernels.get(name).is_some_and(Vec::is_empty));
                return launch::execute(module, has_test, launches);
            }
        }
        let is_for_this_run =
            |directive: &&Directive<'_>| directive.key != "LAUNCH" && run.unprefixed(directive.key) == "LAUNCH";
        match self.directives.iter().find(is_for_this_run) {
            Some(launch) => bail!("line {}: this run gives nothing to launch", launch.line),
            None => Ok(false),
        }
    }
}

#[cfg(test)]
mod tests {
    const STORE: &str = "__global__ void store(int *out) { *out = 7; }\n// BUFFER: out = i32[0]\n";

    #[test]
    fn each_kind_of_expectation_can_fail() {
        for (source, reason) in [
            ("#warning stray", "unexpected: "),
            ("// expected-error {{absent}}", "missing error on line 1"),
            ("// expected-error {{moved}}\n#error moved", "missing error on line 1"),
            ("// CHECK: absent", "expected string not found"),
            ("// TYPO-NOT: absent", "no run has 'TYPO'"),
            ("// TYPO: absent", "no run has 'TYPO'"),
            ("// TYPO-COUNT-2: absent", "no run has 'TYPO'"),
            ("// expectd-error {{absent}}", "no run has 'expectd'"),
            (&format!("// RUN: -arch=gfx90a\n{STORE}// LAUNCH: store<<<1, 1>>>(out)"), "anything to launch"),
            ("__global__ void k() { asm(\"nonsense;\"); }", "ptxas"),
            ("__global__ void test() { assert(threadIdx.x == 1); }", "assertion failed"),
            ("__global__ void test() {\n#ifndef __OPTIMIZE__\nassert(0);\n#endif\n}", "at -O0"),
            (&format!("{STORE}// LAUNCH: store<<<1, 1>>>(out)\n// EXPECT: out = [8]"), "element 0 is 7"),
            (&format!("{STORE}// LAUNCH: store<<<1, 1>>>(out)\n// EXPECT: fault \"\""), "did not fault"),
            (&format!("{STORE}// EXPECT: out = [7]"), "no LAUNCH"),
        ] {
            let file = tempfile::NamedTempFile::with_suffix(".cu").unwrap();
            std::fs::write(&file, source).unwrap();
            let fault = format!("{:#}", super::check(file.path()).expect_err(source));
            assert!(fault.contains(reason), "{source}: {fault}");
        }
    }
}
