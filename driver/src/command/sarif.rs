//! A run's diagnostics as one SARIF 2.1.0 log, which editors and CI services read.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use rcuda::{Place, Remark, Report, Severity};
use serde_json::{Value, json};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// `asides` are the other things that would have been printed, such as ptxas's messages.
pub fn log(reports: &[Report], asides: &[String], succeeded: bool) -> String {
    let notifications = Vec::from_iter(asides.iter().map(|text| json!({ "level": "note", "message": message(text) })));
    let run = json!({
        "tool": { "driver": { "name": "rcuda", "version": env!("CARGO_PKG_VERSION") } },
        "invocations": [{ "executionSuccessful": succeeded, "toolExecutionNotifications": notifications }],
        "columnKind": "unicodeCodePoints",
        "results": Vec::from_iter(reports.iter().map(result)),
    });
    format!("{:#}\n", json!({ "version": "2.1.0", "runs": [run] }))
}

fn result(report: &Report) -> Value {
    let (level, rule) = match report.severity {
        Severity::Error => ("error", "error"),
        Severity::Warning(kind) => ("warning", kind.into()),
    };
    let locations = report.place.iter().map(|place| json!({ "physicalLocation": location(place) }));
    json!({
        "ruleId": rule,
        "level": level,
        "message": message(&report.message),
        "locations": Vec::from_iter(locations),
        "relatedLocations": Vec::from_iter(report.notes.iter().enumerate().map(related)),
    })
}

/// The number keeps two notes that say the same apart, as the format requires.
fn related((number, note): (usize, &Remark)) -> Value {
    let mut related = json!({ "id": number, "message": message(&note.message) });
    if let Some(place) = &note.place {
        related["physicalLocation"] = location(place);
    }
    related
}

fn message(text: &str) -> Value {
    json!({ "text": text })
}

fn location(place: &Place) -> Value {
    let scheme = if Path::new(&place.file).is_absolute() { "file://" } else { "" };
    // What a long line has before its snippet is counted in bytes.
    let hidden = (place.column as usize).saturating_sub(place.marked.start + 1);
    let column = |offset: usize| hidden + place.snippet[..offset].chars().count() + 1;
    json!({
        "artifactLocation": { "uri": format!("{scheme}{}", utf8_percent_encode(&place.file, ESCAPED)) },
        "region": {
            "startLine": place.line.max(1),
            "startColumn": column(place.marked.start),
            "endColumn": column(place.marked.end),
        },
    })
}
