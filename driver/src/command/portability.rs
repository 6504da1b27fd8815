//! The text of `--portability`: where each kernel compiles, and what stops it elsewhere.

use std::fmt::Write;

use rcuda::arguments::Job;
use rcuda::{Compilation, Report, Severity};

/// The processors that one source line rules out, and the first error there.
struct Obstacle<'a> {
    report: Option<&'a Report>,
    processors: Vec<&'a str>,
}

/// The report on one source, from a job and its result for each processor. An `Err` has the errors of a source in
/// which no processor finds a kernel.
pub fn text<'a>(jobs: &'a [Job], results: &'a [Compilation]) -> Result<String, &'a [Report]> {
    let mut seen = rustc_hash::FxHashSet::default();
    let names = results.iter().flat_map(|result| {
        let refused = result.kernel_verdicts.iter().map(|verdict| &verdict.0);
        result.kernels.iter().map(|kernel| &kernel.name).chain(refused)
    });
    let names = Vec::from_iter(names.filter(|&name| seen.insert(name)));
    if names.is_empty() && results.iter().all(|result| result.output.is_none()) {
        return Err(&results[0].diagnostics);
    }
    let mut text =
        if names.is_empty() { format!("{} has no kernel\n", jobs[0].input.display()) } else { String::new() };
    for name in names {
        let (mut accepted, mut obstacles) = (Vec::new(), Vec::<Obstacle>::new());
        for (job, result) in jobs.iter().zip(results) {
            let target = &job.options.target;
            let processor = target.processor.as_deref().or(target.triple.as_deref()).unwrap_or_default();
            let Err(report) = verdict(name, result) else {
                accepted.push(processor);
                continue;
            };
            let line = |report: Option<&'a Report>| report.map(|it| it.place.as_ref().map(|at| (&at.file, at.line)));
            match obstacles.iter_mut().find(|known| line(known.report) == line(report)) {
                Some(known) => known.processors.push(processor),
                None => obstacles.push(Obstacle { report, processors: vec![processor] }),
            }
        }
        let accepted = if accepted.is_empty() { "none".into() } else { accepted.join(" ") };
        _ = writeln!(text, "{name}\n  compiles for: {accepted}");
        obstacles.iter().for_each(|obstacle| obstacle.describe(&mut text));
    }
    Ok(text)
}

/// An `Err` has the error that rules the kernel out, or nothing if this processor sees no such kernel.
fn verdict<'a>(kernel: &str, result: &'a Compilation) -> Result<(), Option<&'a Report>> {
    let (verdicts, first_error) =
        (&result.kernel_verdicts, result.diagnostics.iter().find(|it| it.severity == Severity::Error));
    match verdicts.iter().find(|verdict| verdict.0 == kernel) {
        Some((_, Some(report))) => Err(Some(report)),
        // An error that no kernel reaches stops them all.
        Some((_, None)) if verdicts.iter().any(|verdict| verdict.1.is_some()) => Ok(()),
        _ if first_error.is_none() && result.kernels.iter().any(|known| known.name == kernel) => Ok(()),
        _ => Err(first_error),
    }
}

impl Obstacle<'_> {
    fn describe(&self, text: &mut String) {
        _ = writeln!(text, "  not for: {}", self.processors.join(" "));
        _ = match self.report {
            None => writeln!(text, "    the source does not define it there"),
            Some(Report { message, place: None, .. }) => writeln!(text, "    {message}"),
            Some(Report { message, place: Some(at), .. }) => {
                writeln!(text, "    {}:{}:{}: {message}\n      {}", at.file, at.line, at.column, at.snippet.trim())
            }
        };
    }
}
