//! The library's results, and its promises about threads.

use std::fs;
use std::thread;

use rcuda::{Macro, Options, Severity, Stage, TextStyle, compile};

use crate::KERNEL;

#[test]
fn diagnostics_are_data() {
    let mut options = Options::default();
    options.search.memory.push(("lib/size.h".into(), "\n__device__ void f() { missing(); }".into()));
    let compilation = compile("k.cu", "#include <lib/size.h>", &options);
    let [report] = &compilation.diagnostics[..] else { panic!("{:?}", compilation.diagnostics) };
    let place = report.place.as_ref().unwrap();
    assert_eq!((report.severity, compilation.output.as_ref()), (Severity::Error, None));
    assert_eq!((place.file.as_str(), place.line, place.column), ("lib/size.h", 2, 23));
    assert_eq!(&place.snippet[place.marked.clone()], "missing");
}

#[test]
fn errors_stop_at_the_limit() {
    let count = |error_limit| {
        compile("k.cu", "#error\n".repeat(30), &Options { error_limit, ..Options::default() }).diagnostics.len()
    };
    assert_eq!([count(5), count(30), count(0)], [6, 30, 30]);
}

#[test]
fn small_threads_give_what_serial_runs_give() {
    let run = |index: usize| {
        let value = if index.is_multiple_of(4) { "missing".to_owned() } else { index.to_string() };
        let options = Options { macros: vec![Macro::Define(format!("VALUE={value}"))], ..Options::default() };
        let compilation = compile("k.cu", KERNEL.replace('7', "VALUE * sinf(*out)"), &options);
        assert_eq!(compilation.output.is_none(), index.is_multiple_of(4));
        (compilation.output, compilation.diagnostics)
    };
    let parallel: Vec<_> = thread::scope(|scope| {
        let spawn =
            |index| thread::Builder::new().stack_size(64 << 10).spawn_scoped(scope, move || run(index)).unwrap();
        (0..16).map(spawn).collect::<Vec<_>>().into_iter().map(|worker| worker.join().unwrap()).collect()
    });
    assert_eq!(parallel, (0..16).map(run).collect::<Vec<_>>());
}

#[test]
fn preprocessed_text_compiles_to_the_same_bytes() {
    let preprocess = Options { stage: Stage::Preprocess(TextStyle::LineMarkers), ..Options::default() };
    for entry in fs::read_dir("../test/kernels").unwrap() {
        let path = entry.unwrap().path();
        let source = fs::read(&path).unwrap();
        let text = compile(&path, &source, &preprocess).into_result().unwrap();
        let [direct, later] = [source, text].map(|source| compile(&path, source, &Options::default()).into_result());
        assert!(direct.unwrap() == later.unwrap(), "{}", path.display());
    }
}
