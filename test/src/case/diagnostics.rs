//! Comparing diagnostics with comments such as `expected-error@+1 {{text}}`.

use std::fmt::Write;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, ensure};
use rcuda::{Place, Report, Severity};
use regex_lite::Regex;

static EXPECTATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"([\w-]+)-(error|warning|note)(?:@([-+]?\d+|\*))? +(?:(\d+) +)?\{\{(.*?\}*)\}\}").expect("it is valid")
});

struct Expectation<'a> {
    level: &'a str,
    /// `None` for anywhere, other files included.
    line: Option<i64>,
    text: &'a str,
}

struct Message<'a> {
    level: &'static str,
    place: Option<&'a Place>,
    text: &'a str,
    /// The report that it heads. A note heads none, and need not be expected.
    report: Option<&'a Report>,
}

fn expectations<'a>(source: &'a str, prefixes: &[&str]) -> Result<Vec<Expectation<'a>>> {
    let mut found = Vec::new();
    for (line, number) in source.lines().zip(1..).filter(|(line, _)| line.contains("{{")) {
        for parts in EXPECTATION.captures_iter(line) {
            let part = |index| parts.get(index).map_or("", |part| part.as_str());
            let line = match part(3) {
                "" => Some(number),
                "*" => None,
                offset if offset.starts_with(['+', '-']) => Some(number + offset.parse::<i64>()?),
                absolute => Some(absolute.parse()?),
            };
            if part(1) == "expected" || prefixes.contains(&part(1)) {
                let count = part(4).parse().unwrap_or(1);
                found.extend((0..count).map(|_| Expectation { level: part(2), line, text: part(5) }));
            }
        }
    }
    // Those that name a line choose first.
    found.sort_by_key(|expectation| expectation.line.is_none());
    Ok(found)
}

/// The line and prefix of each expectation that is for some runs only.
pub fn prefixes(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = source.lines().zip(1..).filter(|(line, _)| line.contains("{{"));
    let found = lines.flat_map(|(line, number)| EXPECTATION.captures_iter(line).map(move |parts| (number, parts)));
    found.filter_map(|(number, parts)| Some((number, parts.get(1)?.as_str()))).filter(|found| found.1 != "expected")
}

fn messages(report: &Report) -> impl Iterator<Item = Message<'_>> {
    let level = if report.severity == Severity::Error { "error" } else { "warning" };
    let head = Message { level, place: report.place.as_ref(), text: &report.message, report: Some(report) };
    let notes = report.notes.iter().map(|note| Message {
        level: "note",
        place: note.place.as_ref().or(report.place.as_ref()),
        text: &note.message,
        report: None,
    });
    [head].into_iter().chain(notes)
}

/// Every expectation must be met, and every error and warning expected.
pub fn verify(path: &Path, source: &str, prefixes: &[&str], reports: &[Report]) -> Result<()> {
    let mut unclaimed: Vec<_> = reports.iter().flat_map(messages).collect();
    let mut faults = String::new();
    for Expectation { level, line, text } in expectations(source, prefixes)? {
        let is_there = |place: &Place| Path::new(&place.file) == path && Some(place.line.into()) == line;
        let met = unclaimed.iter().position(|message| {
            message.level == level
                && message.text.contains(text)
                && (line.is_none() || message.place.is_some_and(is_there))
        });
        match (met, line) {
            (Some(index), _) => drop(unclaimed.remove(index)),
            (None, Some(line)) => writeln!(faults, "missing {level} on line {line}: {text}")?,
            (None, None) => writeln!(faults, "missing {level}: {text}")?,
        }
    }
    for report in unclaimed.iter().filter_map(|message| message.report) {
        writeln!(faults, "unexpected: {report}")?;
    }
    ensure!(faults.is_empty(), faults);
    Ok(())
}
