//! The preprocessor through its public interface. What one source file can show is in `test/cases/preprocessor`.

mod differential;
mod encodings;
mod limits;
mod literals;
mod mutation;

use rcuda_frontend::language::{Dialect, Language};
use rcuda_frontend::preprocess::{Input, SearchPath, Style, preprocess, preprocess_to_text};
use rcuda_frontend::report::Report;
use rcuda_frontend::source::Sources;

/// The tokens of a source as spelling and line, and its diagnostics.
#[derive(Debug, PartialEq)]
struct Outcome {
    tokens: Vec<(String, u32)>,
    reports: Vec<Report>,
}

fn input<'a>(bytes: &'a [u8], search: &'a SearchPath) -> Input<'a> {
    let language = Language { dialect: Dialect::Cuda, year: 2020 };
    Input { path: "main.cu".as_ref(), bytes, language, preamble: &[], name_expressions: &[], search, environment: &() }
}

fn run(source: impl AsRef<[u8]>) -> Outcome {
    run_with(source, &SearchPath::default())
}

fn run_with(source: impl AsRef<[u8]>, search: &SearchPath) -> Outcome {
    let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
    let unit = preprocess(input(source.as_ref(), search), &mut sources, &mut diagnostics).output;
    let spelt =
        |token: &rcuda_frontend::token::Token| (sources.text(token.symbol).into(), sources.location(token.pos).line);
    Outcome {
        tokens: unit.tokens.iter().map(spelt).collect(),
        reports: diagnostics.iter().map(|diagnostic| Report::resolve(diagnostic, &sources)).collect(),
    }
}

/// What `-E` shows.
fn printed(source: impl AsRef<[u8]>) -> String {
    let search = SearchPath::default();
    preprocess_to_text(input(source.as_ref(), &search), Style::LineMarkers, &mut Sources::default(), &mut Vec::new())
        .output
}

/// The seeds of the random tests. `PREPROCESS_SEEDS` asks for a longer run.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("PREPROCESS_SEEDS").map_or(5, |count| count.parse().unwrap())
}

impl Outcome {
    fn spellings(&self) -> Vec<&str> {
        self.tokens.iter().map(|token| token.0.as_str()).collect()
    }

    #[track_caller]
    fn only_message(&self) -> &str {
        let [report] = &self.reports[..] else { panic!("not one diagnostic: {:?}", self.reports) };
        &report.message
    }
}

#[test]
fn packing_changes_at_the_next_token() {
    let source =
        "a\n#pragma pack(push, outer, 2)\nb\n#pragma pack(push)\n#pragma pack(1)\nc _Pragma(\"pack(pop, outer)\") d";
    let (search, mut sources) = (SearchPath::default(), Sources::default());
    let unit = preprocess(input(source.as_bytes(), &search), &mut sources, &mut Vec::new()).output;
    let in_force = |pos| unit.packing.iter().rfind(|change| change.0 <= pos).and_then(|change| change.1);
    assert_eq!(unit.tokens.iter().map(|token| in_force(token.pos)).collect::<Vec<_>>(), [None, Some(2), Some(1), None]);
}

#[test]
fn headers_in_memory_find_their_neighbours() {
    let headers = [("lib/a.h", "#pragma once\n#include \"../lib/b.h\"\na"), ("lib/b.h", "#include <lib/a.h>\nb")];
    let search =
        SearchPath { memory: headers.map(|(name, text)| (name.into(), text.into())).into(), ..Default::default() };
    assert_eq!(run_with("#include \"./lib/a.h\"\nmain", &search).spellings(), ["b", "a", "main"]);
}

#[test]
fn only_a_whole_file_conditional_is_a_guard() {
    for (header, twice) in [
        ("#if !defined(G)\n#define G\nx\n#endif", &["x"][..]),
        ("#ifndef G\n#define G\nx\n#else\ny\n#endif", &["x", "y"]),
        ("#ifndef G\n#define G\nx\n#endif\ny", &["x", "y", "y"]),
        ("y\n#ifndef G\n#define G\nx\n#endif", &["y", "x", "y"]),
        ("#if !defined G || 1\n#define G\nx\n#endif", &["x", "x"]),
        ("#ifndef G\n#define G\n#endif\n#ifndef H\ny\n#endif", &["y", "y"]),
    ] {
        let search = SearchPath { memory: vec![("h".into(), header.into())], ..Default::default() };
        assert_eq!(run_with("#include <h>\n#include <h>", &search).spellings(), twice, "{header}");
    }
}
