//! Input that multiplies is refused by name, and long flat input costs in proportion to its length.

use std::path::Path;

use bumpalo::Bump;
use rcuda_frontend::language::{Dialect, Language};
use rcuda_frontend::preprocess::{Input, SearchPath, preprocess};
use rcuda_frontend::source::Sources;
use rcuda_targets::{Request, Target};

use super::BASE_UNITS;
use crate::Options;
use crate::context::Sema;

/// The units that analysing `source` takes, and its messages. Every function is a device function.
fn analyse(source: &str, limit: u64) -> (u64, Vec<String>) {
    let language = Language { dialect: Dialect::Cuda, year: 2017 };
    let input = Input {
        path: Path::new("test.cu"),
        bytes: source.as_bytes(),
        language,
        preamble: &[],
        name_expressions: &[],
        search: &SearchPath::default(),
        environment: &(),
    };
    let options = Options {
        language,
        opencl: Default::default(),
        target: Target::new(&Request::default()).unwrap(),
        default_device: true,
        own_kernels_only: false,
        export_functions: true,
        fast_math: false,
        precise_division: true,
        reflect: Vec::new(),
    };
    let (arena, mut sources) = (Bump::new(), Sources::default());
    let unit = preprocess(input, &mut sources, &mut Vec::new()).output;
    let mut sema = Sema::new(&arena, &unit, sources, options);
    sema.budget.limit = limit;
    sema.analyse_unit();
    (sema.units_used(), sema.diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect())
}

/// `count` copies of `text`, with `#` numbered from 1 and `@` from 0.
fn numbered(count: usize, text: &str) -> String {
    (0..count).map(|index| text.replace('#', &(index + 1).to_string()).replace('@', &index.to_string())).collect()
}

fn nested(count: usize, open: &str, middle: &str, close: &str) -> String {
    open.repeat(count) + middle + &close.repeat(count)
}

#[test]
fn work_that_multiplies_is_refused() {
    const LIMIT: u64 = 20_000_000;
    let fields = numbered(1000, "int a#;");
    let sources = [
        format!("int f0(); {} int x = f40();", numbered(40, "int f#(int = f@(), int = f@());")),
        format!("struct S0 {{ char c = 1; }}; {} S35 s = {{}};", numbered(35, "struct S# { S@ a, b; };")),
        format!("struct S0 {{ S0(int); }}; {} S30 s{};", numbered(30, "struct S# { S#(S@); };"), nested(31, "{", "1", "}")),
        format!(
            "template <int... I> int f() {{ return {}; }} int g() {{ return f<{}0>(); }}",
            nested(8, "((I + ", "1", ") + ...)"),
            numbered(30, "#,")
        ),
        format!(
            "template <int n, unsigned m> struct A {{ {fields} enum {{ v = A<n - 1, m * 2>::v + A<n - 1, m * 2 + 1>::v }}; }};
             template <unsigned m> struct A<0, m> {{ enum {{ v }}; }}; int x = A<30, 1>::v;"
        ),
        format!(
            "struct S {{ template <class F> S &g(F); template <int> int f(); }}; void h(S s) {{ {} }}",
            nested(30, "s.g([&] {", "", "}).f<1>();")
        ),
        format!("void f({});", nested(4000, "void (*)(", "", ")")),
        format!("auto f() -> {} int;", "auto (*)() -> ".repeat(5000)),
        format!("template <{} class = int> struct A {{}}; A<> a;", numbered(2000, "class T# = int,")),
        format!("{} int g() {{ return {} 0; }}", numbered(1000, "struct S# {}; int f(S#);"), numbered(1000, "f(S#()) +")),
    ];
    for source in sources {
        let (units, messages) = analyse(&source, LIMIT);
        assert_eq!(messages, [format!("analysing this file takes more work than the limit of {LIMIT} units")]);
        assert!(units < 2 * LIMIT, "{units} units for {}", &source[..60]);
    }
}

#[test]
fn long_lists_cost_in_proportion() {
    // Each is a frame, in which the two lists replace `$1` and `$2`.
    let shapes = [
        ("struct S { $1 }; S s = { $2 };", "int a#;", ".a# = 1,"),
        ("struct S { $1 }; S s = { $2 };", "union { int a#; };", ".a# = 1,"),
        ("struct S { int z; $1 S() : $2 z() {} };", "int a#;", "a#(1),"),
        ("struct S { $1 }; void f() { $2 }", "int a#;", "S s# = {};"),
        ("namespace n { int v; } $1 int f() { return $2 0; }", "using namespace n;", "v +"),
        ("namespace n { int g(); } $1 int f() { return $2 0; }", "using n::g;", "g() +"),
        ("struct S { int x; }; bool f(S s) { return $1 $2 1; }", "s.x < # &&", ""),
        ("$1 $2", "struct S# {}; int f(S#);", "int f(S#) { return 1; }"),
        ("$1 $2", "struct S# {}; template <class T> int f(S#, T);", "template <class T> int f(S#, T) { return 1; }"),
        ("$1 struct S { $2 };", "struct S# {};", "S(S#); operator S#();"),
        ("template <int, class> struct A; $1 $2", "template <class T> struct A<#, T> {};", ""),
        ("struct B { $1 }; struct D : B { $2 };", "virtual int f#();", "int f#() { return f1(); }"),
        (
            "template <class T> struct S { $1 }; $2 template struct S<int>;",
            "T f#();",
            "template <class T> T S<T>::f#() { return 1; }",
        ),
        ("$1 $2", "int f(); int g#() { return f(); }", ""),
    ];
    for (frame, first, second) in shapes {
        let [(short, _), (long, messages)] = [200, 2000].map(|count| {
            analyse(&frame.replace("$1", &numbered(count, first)).replace("$2", &numbered(count, second)), BASE_UNITS)
        });
        assert_eq!(messages, [""; 0]);
        assert!(long < 12 * short, "{short} and then {long} units for {frame}");
    }
}

#[test]
fn a_chain_of_launchers_costs_in_proportion() {
    let [(short, _), (long, messages)] = [100, 1000].map(|count| {
        let chain = numbered(count, "template <class T> __attribute__((host, device)) void f#(T x) { f@(x); }");
        let source = format!(
            "template <class T> __attribute__((global)) void k(T) {{}}
             template <class T> __attribute__((host, device)) void f0(T) {{ void (*kernel)(T) = k<T>; }}
             {chain} __attribute__((host)) void launch() {{ f{count}(1); }}"
        );
        analyse(&source, BASE_UNITS)
    });
    assert_eq!(messages, [""; 0]);
    assert!(long < 12 * short, "{short} and then {long} units");
}

#[test]
fn five_thousand_calls_to_as_many_overloads_are_within_the_limit() {
    const FRACTION: u64 = 10;
    let count = 5000 / FRACTION as usize;
    let shapes = [
        ("struct S# { S#(int); }; int f(S#);", "f(S#(1));"),
        ("struct S# {}; S# operator+(const S# &, const S# &);", "S#() + S#();"),
    ];
    for (declaration, call) in shapes {
        let source = format!("{} void g() {{ {} }}", numbered(count, declaration), numbered(count, call));
        assert_eq!(analyse(&source, BASE_UNITS / FRACTION.pow(2)).1, [""; 0]);
    }
}

#[test]
fn a_syntax_error_deep_in_a_type_is_found_at_once() {
    for (open, close) in [("sizeof(int[", "])"), ("(typeof(", "))0"), ("A<decltype(", ")>()"), ("A<", ">")] {
        let source = format!("template <class> struct A {{}}; int f() {{ return {}; }}", nested(40, open, "+", close));
        let (_, messages) = analyse(&source, 1_000_000);
        std::assert_matches!(&messages[..], [only] if only.starts_with("expected an expression"));
    }
}

#[test]
fn a_nested_decltype_is_analysed_once() {
    let source = format!("int x = {};", nested(40, "decltype(", "1", ")()"));
    assert_eq!(analyse(&source, 1_000_000).1, [""; 0]);
}

#[test]
fn each_limit_on_a_declaration_is_named() {
    let cases = [
        (format!("typedef int T0; {}", numbered(300, "typedef T@ *T#;")), "pointers and arrays than the limit of 256"),
        (
            format!("void f(int p0) {{ {} }}", numbered(300, "auto p# = &p@;")),
            "pointers and arrays than the limit of 256",
        ),
        (
            format!(
                "template <class, class> struct P; template <class T> using A0 = T; {} template <class T> void f(A40<T> *);",
                numbered(40, "template <class T> using A# = P<A@<T>, A@<T>>;")
            ),
            "more parts than the limit of 16384",
        ),
        (format!("struct A {{ typedef A t; }}; A{} x;", "::t".repeat(300)), "qualifiers than the limit of 256"),
        (numbered(300, "struct S# {") + &"};".repeat(300), "classes nest deeper than the limit of 256"),
        (
            format!("template <int> struct A; template <int n> void f(A<n{}> *);", " + n".repeat(20_000)),
            "nesting is deeper than the limit of 10000",
        ),
        ("struct alignas(65536) E {}; struct S : E {};".to_owned(), "limit of 65536 bytes"),
    ];
    for (source, limit) in cases {
        let (_, messages) = analyse(&source, BASE_UNITS);
        assert!(messages.iter().any(|message| message.contains(limit)), "{limit}: {messages:?}");
    }
}
