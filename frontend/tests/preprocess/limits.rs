//! Long input is ordinary, and input that grows without bound is refused by the limit's name.

use rcuda_frontend::preprocess::SearchPath;

use crate::{run, run_with};

/// Forty macros, each of which applies `step` to the one before it.
fn tower(step: &str) -> String {
    let levels =
        (1..=40).map(|level| format!("#define M{level}(x) {}\n", step.replace('M', &format!("M{}", level - 1))));
    format!("#define M0(x)\n{}M40(a)", levels.collect::<String>())
}

#[test]
fn doubling_macros_are_refused() {
    for step in ["M(x) M(x)", "M(x x)", "M(x ## x)"] {
        assert!(run(tower(step)).only_message().contains("steps in one macro expansion"), "{step}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let nested = |open: &str, count| format!("{}1{}", open.repeat(count), ")".repeat(count));
    assert_eq!(run(format!("#define F(x) x\n{}", nested("F(", 1000))).spellings(), ["1"]);
    assert!(run(format!("#define F(x) x\n{}", nested("F(", 1100))).only_message().contains("nested in arguments"));
    assert!(run(format!("#if {}\n#endif", nested("(", 100_000))).only_message().contains("levels of nesting"));
    assert!(run(format!("#if {}1\n#endif", "!".repeat(100_000))).only_message().contains("levels of nesting"));
}

#[test]
fn endless_includes_are_refused() {
    let search = SearchPath { memory: vec![("h".into(), "#include <h>\n#include <h>".into())], ..Default::default() };
    let outcome = run_with("#include <h>", &search);
    assert_eq!(outcome.only_message(), "exceeded the limit of 200 nested includes");
    assert!(outcome.reports[0].notes.len() <= 8);
}

#[test]
fn long_flat_input_is_ordinary() {
    const COUNT: usize = 50_000;
    assert_eq!(run(format!("#if {}0 == {COUNT}\nyes\n#endif", "1 + ".repeat(COUNT))).spellings(), ["yes"]);
    assert_eq!(run(format!("{}deep\n{}", "#if 1\n".repeat(COUNT), "#endif\n".repeat(COUNT))).spellings(), ["deep"]);
    let chain: String = (0..COUNT).map(|link| format!("#define L{link} L{}\n", link + 1)).collect();
    assert_eq!(run(chain + "L0").spellings(), [format!("L{COUNT}")]);
}
