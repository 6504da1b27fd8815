//! The library's results, and its promises about threads.

use std::fs;
use std::thread;

use rcuda::{Format, Macro, Options, Severity, Stage, TextStyle, compile};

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
    for path in
        fs::read_dir("../test/kernels").unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
    {
        let source = fs::read(&path).unwrap();
        let text = compile(&path, &source, &preprocess).into_result().unwrap();
        let [direct, later] = [source, text].map(|source| compile(&path, source, &Options::default()).into_result());
        assert!(direct.unwrap() == later.unwrap(), "{}", path.display());
    }
}

#[test]
fn parameters_lie_where_the_targets_put_them() {
    let source = "namespace ops {
        struct alignas(32) Wide { char c; };
        struct Empty {};
        template <class T> __global__ void k(bool, const T *p, Empty e, short3 s, Wide w, char c, double2 d) {}
    }";
    let mut options = Options { name_expressions: vec!["ops::k<float>".into()], ..Options::default() };
    let compilation = compile("k.cu", source, &options);
    let [kernel] = &compilation.kernels[..] else { panic!("{compilation:?}") };
    assert_eq!((kernel.name.as_str(), &compilation.lowered_names[..]), ("ops::k<float>", &[kernel.symbol.clone()][..]));
    let named = Vec::from_iter(kernel.parameters[..2].iter().map(|it| (it.name.as_str(), it.type_name.as_str())));
    assert_eq!(named, [("", "bool"), ("p", "const float *")]);
    let layout = Vec::from_iter(kernel.parameters.iter().map(|it| (it.offset, it.size, it.alignment)));
    assert_eq!(layout, [(0, 1, 1), (8, 8, 8), (16, 1, 1), (18, 6, 2), (32, 32, 32), (64, 1, 1), (80, 16, 16)]);

    // LLVM works the layout out for itself in an AMD kernel's metadata.
    (options.target.processor, options.stage) = (Some("gfx942".into()), Stage::Generate(Format::Assembly));
    let for_amd = compile("k.cu", source, &options);
    assert_eq!(for_amd.kernels, compilation.kernels);
    let assembly = String::from_utf8(for_amd.output.unwrap()).unwrap();
    let offsets = assembly.lines().filter_map(|line| line.split_once(".offset:")?.1.trim().parse::<u64>().ok());
    assert_eq!(Vec::from_iter(offsets.take(layout.len())), Vec::from_iter(layout.iter().map(|it| it.0)));
}
