//! The `rcuda` command: the only part of the compiler that prints, writes files or exits.

mod depfile;
mod files;
mod kernel_info;
mod portability;
mod process;
mod sarif;

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use rcuda::arguments::{self, Build, Invocation, Job};
use rcuda::{Compilation, Report};
use rcuda_builtins::table;
use rcuda_codegen::spawn_apart;
use rcuda_targets::PROCESSORS;

fn main() {
    process::start();
    let outcome = arguments::parse(std::env::args_os().skip(1)).and_then(|invocation| match invocation {
        Invocation::Show(text) => show(&text),
        Invocation::ListProcessors(triple) => {
            let listed = PROCESSORS.iter().filter(|known| triple.is_none_or(|it| it.vendor() == Some(known.vendor())));
            show(&listed.map(|processor| processor.name.to_owned() + "\n").collect::<String>())
        }
        Invocation::ListBuiltins(target) => {
            let listed = table::all().iter().filter(|builtin| builtin.is_available(&target));
            show(&listed.map(|builtin| builtin.to_string() + "\n").collect::<String>())
        }
        Invocation::Survey(sources) => sources.iter().try_fold(true, |succeeded, jobs| Ok(survey(jobs)? && succeeded)),
        Invocation::Compile(mut build) => {
            if let [only] = &mut build.jobs[..] {
                only.options.leak_memory = true;
            }
            Ok(run(&build))
        }
    });
    if let Err(message) = &outcome {
        complain(&Report::error(message.clone()).render(terminal_has_colour()));
    }
    process::end(outcome == Ok(true))
}

fn show(text: &str) -> Result<bool, String> {
    files::write_all(&[(Path::new("-"), text.as_bytes())]).map(|()| true)
}

/// With standard error closed there is nowhere left to complain.
fn complain(text: &str) {
    _ = io::stderr().write_all(text.as_bytes());
}

fn terminal_has_colour() -> bool {
    let variable = |name| std::env::var_os(name).unwrap_or_default();
    io::stderr().is_terminal() && variable("NO_COLOR").is_empty() && variable("TERM") != "dumb"
}

/// Reports on one source's portability. Returns whether any processor could read it.
fn survey(jobs: &[Job]) -> Result<bool, String> {
    match portability::text(jobs, &compile_all(jobs)) {
        Ok(text) => show(&text),
        Err(reports) => {
            reports.iter().for_each(|report| complain(&report.render(terminal_has_colour())));
            Ok(false)
        }
    }
}

/// Runs every job, and reports on them in order. Returns whether all succeeded.
fn run(build: &Build) -> bool {
    let (mut succeeded, mut reports, mut asides) = (true, Vec::new(), Vec::new());
    for (job, mut compilation) in build.jobs.iter().zip(compile_all(&build.jobs)) {
        let written = compilation.output.as_deref().map(|output| write_outputs(job, output, &compilation));
        succeeded &= written == Some(Ok(()));
        reports.append(&mut compilation.diagnostics);
        reports.extend(written.and_then(Result::err).map(Report::error));
        asides.extend(Some(compilation.ptxas_log).filter(|log| !log.is_empty()));
        asides.extend(build.time_report.then(|| time_report(&job.input, &compilation.timings)));
    }
    if build.uses_sarif {
        complain(&sarif::log(&reports, &asides, succeeded));
    } else {
        let texts = reports.iter().map(|report| report.render(build.colour.unwrap_or_else(terminal_has_colour)));
        texts.chain(asides).for_each(|text| complain(&text));
    }
    succeeded
}

fn compile_all(jobs: &[Job]) -> Vec<Compilation> {
    let next = AtomicUsize::new(0);
    let work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let claimed = indices.map_while(|index| Some((index, jobs.get(index)?)));
        claimed.map(|(index, job)| (index, rcuda::compile_file(&job.input, &job.options))).collect::<Vec<_>>()
    };
    // Counting the cores reads several files, which a single job need not wait for.
    let cores = if jobs.len() > 1 { thread::available_parallelism().map_or(1, usize::from) } else { 1 };
    let mut results = thread::scope(|scope| {
        let spawn = |work| thread::Builder::new().spawn_scoped(scope, work).ok();
        let workers: Vec<_> = (1..cores.min(jobs.len())).filter_map(|_| spawn_apart(work, spawn)).collect();
        let mut results = work();
        for worker in workers {
            results.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

fn write_outputs(job: &Job, output: &[u8], compilation: &Compilation) -> Result<(), String> {
    let headers = compilation.dependencies.iter().map(|header| header.path.as_path());
    for destination in job.destinations() {
        files::check_is_no_source(destination, [job.input.as_path()].into_iter().chain(headers.clone()))?;
    }
    let rule = job.depfile.as_ref().map(|depfile| depfile::rule(depfile, &job.input, &compilation.dependencies));
    let rule = rule.transpose()?;
    let info = job.kernel_info.as_ref().map(|_| kernel_info::text(&job.options.name_expressions, compilation));
    let contents = [job.output.as_ref().map(|_| output), rule.as_deref(), info.as_ref().map(String::as_bytes)];
    files::write_all(&job.destinations().zip(contents.into_iter().flatten()).collect::<Vec<_>>())
}

fn time_report(input: &Path, timings: &[(&str, Duration)]) -> String {
    let total = ("total", timings.iter().map(|phase| phase.1).sum());
    let line = |(name, time): &(&str, Duration)| format!("{:10.3} ms  {name}\n", time.as_secs_f64() * 1e3);
    format!("time for {}:\n{}", input.display(), timings.iter().chain([&total]).map(line).collect::<String>())
}
