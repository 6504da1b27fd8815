//! The times of a compilation's phases, in the forms of `--time` and `--fdevice-time-trace`.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

type Timings = [(&'static str, Duration)];

/// Comma-separated rows, one for each phase.
pub fn table(program: &Path, timings: &Timings, has_headings: bool) -> String {
    let mut name = program.display().to_string();
    if name.contains([',', '"', '\n', '\r']) {
        name = format!("\"{}\"", name.replace('"', "\"\""));
    }
    let rows = timings.iter().map(|(phase, time)| format!("{name}, {phase}, {:.3}, ms\n", time.as_secs_f64() * 1e3));
    has_headings.then(|| "File name, phase name, metric, unit\n".to_owned()).into_iter().chain(rows).collect()
}

pub fn append_table(file: &Path, program: &Path, timings: &Timings) -> io::Result<()> {
    let mut file = OpenOptions::new().append(true).create(true).open(file)?;
    file.write_all(table(program, timings, file.metadata()?.len() == 0).as_bytes())
}

/// Writes Chrome's trace format.
pub fn write_trace(file: &Path, timings: &Timings) -> io::Result<()> {
    let mut end = 0;
    let event = |(phase, time): &(&str, Duration)| {
        let (start, length) = (end, time.as_micros());
        end += length;
        format!(r#"{{"name": "{phase}", "ph": "X", "pid": 1, "tid": 1, "ts": {start}, "dur": {length}}}"#)
    };
    let events: Vec<_> = timings.iter().map(event).collect();
    let file =
        if file.extension().is_some_and(|it| it == "json") { file.into() } else { file.with_added_extension("json") };
    fs::write(file, format!("{{\"traceEvents\": [\n{}\n]}}\n", events.join(",\n")))
}
