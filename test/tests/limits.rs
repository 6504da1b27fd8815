//! Input past a limit is refused by name, and long flat input is ordinary.

use anyhow::Result;
use rcuda::Options;
use rcuda_test::corpus;
use rcuda_test::growth::SHAPES;

/// The benchmark takes the full sizes, which an unoptimised build is too slow for.
const SHRINKAGE: usize = 10;

fn chain(count: usize, link: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|index| link(index, index + 1)).collect()
}

fn kernel(before: &str, body: &str) -> String {
    format!("{before}\n__global__ void k(int *p) {{ {body} }}")
}

#[test]
fn long_programs_compile() -> Result<()> {
    for shape in SHAPES {
        let ptx =
            rcuda::compile("long.cu", (shape.source)(shape.count / SHRINKAGE), &Options::default()).into_result()?;
        assert!(String::from_utf8(ptx)?.contains(".entry k0("), "{}", shape.name);
    }
    Ok(())
}

/// These are long enough to be cut into pieces.
#[test]
fn long_branches_compile_for_amdgcn() -> Result<()> {
    let options = corpus::options(&["-arch=gfx90a".into(), "-xcuda".into(), "-S".into()])?;
    for shape in SHAPES.iter().filter(|shape| shape.name.contains("branches") || shape.name.contains("switch")) {
        let assembly = rcuda::compile("long.cu", (shape.source)(1500), &options).into_result()?;
        assert!(String::from_utf8(assembly)?.contains("s_swappc_b64"), "{}", shape.name);
    }
    Ok(())
}

#[test]
fn tangled_jumps_are_refused_for_amdgcn() -> Result<()> {
    let options = corpus::options(&["-arch=gfx90a".into(), "-xcuda".into()])?;
    let compile = |body: &str| rcuda::compile("tangled.cu", kernel("", body), &options).into_result();
    let switch = |work: &str| format!("switch (*p) {{ {} *p = 0; }}", chain(400, |i, _| format!("case {i}: {work}")));
    let loops = chain(1000, |i, _| format!("l{i}: if (p[{i}]++) goto l{};", i * 7 % 1000));
    for (body, limit) in [(loops, "limit of 64"), (switch("p[1] *= p[2];"), "limit of 300")] {
        let messages = compile(&body).unwrap_err().to_string();
        assert!(messages.contains("tangled.cu:2:") && messages.contains(limit), "{}", &messages[..200]);
    }
    assert!(compile(&switch(""))?.starts_with(b"\x7fELF"));
    Ok(())
}

#[test]
fn function_instances_nest_up_to_the_limit() -> Result<()> {
    let count = "template <int n> __device__ int f() { if constexpr (n > 1) return f<n - 1>() + 1; else return 1; }";
    let ptx = rcuda::compile("deep.cu", kernel(count, "*p = f<1024>();"), &Options::default()).into_result()?;
    assert!(String::from_utf8(ptx)?.contains(", 1024;"));
    Ok(())
}

#[test]
fn each_limit_is_named() {
    let nested = |open: &str, middle: &str, close: &str| open.repeat(20_000) + middle + &close.repeat(20_000);
    let diamonds =
        chain(30, |i, j| format!("struct L{i} : B{i} {{}}; struct R{i} : B{i} {{}}; struct B{j} : L{i}, R{i} {{}};"));
    let guards = chain(2000, |i, _| format!("G g{i}{{p}}; if (p[{i}]) return;"));
    let cases = [
        (kernel("", &format!("*p = {};", nested("(", "1", ")"))), "nesting is deeper than the limit of 10000"),
        (
            format!("template <class> struct A {{}}; {} a;", nested("A<", "int", ">")),
            "nesting is deeper than the limit of 10000",
        ),
        (kernel("", &format!("{};", "while (*p) ".repeat(300))), "loops are nested deeper than the limit of 256"),
        (nested("namespace a {", "", "}"), "limit of 256"),
        (
            kernel("template <int n> struct A { enum { v = A<n + 1>::v }; };", "*p = A<0>::v;"),
            "deeper than the limit of 1024",
        ),
        (
            kernel("template <int n> __device__ int f(int x) { return x ? f<n + 1>(x - 1) : 0; }", "*p = f<0>(*p);"),
            "template instantiation is deeper than the limit of 1024",
        ),
        (
            kernel("", &("[&] {".repeat(1100) + &"}();".repeat(1100))),
            "lambdas, members and default arguments nest deeper than the limit of 1024",
        ),
        (format!("struct B0 {{}}; {diamonds}"), "bases than the limit of 16384"),
        (
            format!("typedef int T0; {}", chain(99, |i, j| format!("typedef void (*T{j})(T{i}, T{i});"))),
            "parts than the limit of 16384",
        ),
        (format!("struct S0 {{}}; {}", chain(60, |i, j| format!("struct S{j} {{ S{i} a, b; }};"))), "limit of 1 TiB"),
        (kernel("constexpr int f(int n) { return f(n + 1); }", "constexpr int v = f(0);"), "limit of 2048"),
        (kernel("struct G { int *p; __device__ ~G() { ++*p; } };", &guards), "expressions than the limit of 5000000"),
    ];
    for (source, limit) in cases {
        let messages = rcuda::compile("deep.cu", source, &Options::default()).into_result().unwrap_err().to_string();
        assert!(messages.contains(limit), "{limit}: {}", &messages[..messages.len().min(300)]);
    }
}
