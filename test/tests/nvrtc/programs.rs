//! Options, headers and name expressions, given to both libraries.

use std::fs;

use anyhow::Result;
use rcuda_test::nvrtc::Nvrtc;
use rcuda_test::tools::entry_names;

use crate::{COMPILATION, INVALID_OPTION, KERNEL, NO_OPTIONS, SUCCESS};

/// Lists of options, with `|` between the options of one.
const ACCEPTED: &[&str] = &[
    "--gpu-architecture=compute_90a|--std=c++20|-dc|-lineinfo|--maxrregcount=32|-w|--restrict|--minimal",
    "--gpu-architecture|compute_86|--split-compile|0|-std=c++14|-rdc=true|--extra-device-vectorization",
    "-arch=compute_80|-arch=compute_120f|-dw|-G|--dopt=on|-Ofc=min|-default-device|-device-int128",
    " -DX|-D=Y=1|-D|Z|-D M(x)=#x|--define-macro=W|-UX|--undefine-macro|Y|-I|absent|-Iabsent|--include-path=absent",
    "-Werror=all-warnings,reorder|-Wreorder|--diag-suppress=177,550|-fmax-errors=3|-brief-diag=true|-no-err-no",
    "-builtin-move-forward=false|--modify-stack-limit=false|-jtd=50|-no-cache|-frandom-seed=1|-opt-info=inline|-ewp",
    "--use_fast_math|-prec-div=true|--fmad=false|--device-stack-protector=false|-fno-signed-zeros|-time=-",
];

const REFUSED: &str = "-O3 -g -Wall -m64 k.cu --arch=sm_80 -gpu-architecture=sm_80 -arch -arch=native -arch=sm_35 \
    -arch=sm_999 -arch=gfx942 -std=c++98 -std=c11 -ftz -ftz=1 -rdc -lineinfo=1 -maxrregcount=x -Werror=other \
    --fmax-errors=0 -dopt=off --use-fast-math --expt-relaxed-constexpr";

fn both() -> Result<[Nvrtc; 2]> {
    Ok([Nvrtc::nvidias()?, Nvrtc::ours()?])
}

#[test]
fn both_take_and_refuse_the_same_options() -> Result<()> {
    let accepted = ACCEPTED.iter().map(|list| (*list, SUCCESS));
    let cases = Vec::from_iter(accepted.chain(REFUSED.split(' ').map(|option| (option, INVALID_OPTION))));
    for nvrtc in both()? {
        for &(list, status) in &cases {
            let program = nvrtc.create("k.cu", KERNEL, &[])?;
            let found = program.compile(&Vec::from_iter(list.split('|')))?;
            let log = program.text("ProgramLog");
            assert!(found == status && (status == SUCCESS || log.contains("error")), "{list} gives {found}: {log}");
        }
    }
    Ok(())
}

#[test]
fn options_change_the_code_alike() -> Result<()> {
    let cases: [(&[&str], &[&str]); _] = [
        (&[], &[".target sm_75", "sqrt.rn.f32", "div.rn.f32"]),
        (&["-arch=sm_90a", "--ftz=true"], &[".target sm_90a", "sqrt.rn.ftz.f32"]),
        (&["--prec-div=true", "--ftz=false", "--use_fast_math"], &["div.rn.f32"]),
        (&["--use_fast_math"], &["div.approx.ftz.f32"]),
        (&["-lineinfo"], &[".loc"]),
    ];
    for nvrtc in both()? {
        for (options, parts) in cases {
            let ptx = nvrtc.ptx("k.cu", KERNEL, options)?;
            assert!(parts.iter().all(|part| ptx.contains(part)), "{options:?}: {ptx}");
        }
    }
    Ok(())
}

#[test]
fn both_search_for_headers_alike() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("disk.h"), "#define ON_DISK 1")?;
    let (name, include) = (format!("{}/k.cu", folder.path().display()), format!("-I{}", folder.path().display()));
    let headers = [
        ("stdint.h", "typedef long long int64_t;"),
        ("math.h", "constexpr float INFINITY = 9;"),
        ("type_traits", "namespace std { template <class T> struct is_void { enum { value = 5 }; }; }"),
        ("first.h", "#define FIRST 1"),
    ];
    let source = br#"
        #include <stdint.h>
        #include "math.h"
        #include <type_traits>
        #include "disk.h"
        __device__ long long *same(int64_t *p) { return p; }
        static_assert(FIRST && ON_DISK && INFINITY == 9 && std::is_void<int>::value == 5, "");
    "#;
    for nvrtc in both()? {
        let program = nvrtc.create(&name, source, &headers)?;
        assert_eq!(program.compile(&["-include=first.h"])?, SUCCESS, "{}", program.text("ProgramLog"));
        assert_eq!(program.compile(&["-include=first.h", "-no-source-include"])?, COMPILATION);
        assert_eq!(program.compile(&["-include=first.h", "-no-source-include", &include])?, SUCCESS);
    }
    Ok(())
}

const NAMED: &[u8] = br#"
    namespace ops {
    enum class Mode { sum, product };
    template <class T> struct Box { T item; };
    template <class T, int N = 2> __global__ void fill(T *out) {}
    template <Mode mode, class... T> __global__ void mix(Box<T>... boxes) {}
    template <template <class> class C, bool B> __global__ void wrap(C<float> c) {}
    __device__ int counter;
    }
    __constant__ float table[4];
    template <class T> __device__ T scale;
    static __global__ void hidden() {}
    static __device__ int private_counter;
    __global__ void pick(int) {}
    __global__ void pick(float) {}
    extern "C" __global__ void plain() {}
    __device__ void helper() {}
    typedef unsigned long long wide;
    #define BYTES ops::fill<char, -1>
"#;

#[test]
fn both_lower_names_alike() -> Result<()> {
    let expressions = [
        "ops::fill<wide>",
        "&ops::fill<const float2, 3>",
        "ops::mix<ops::Mode::product, int, ops::Box<short>>",
        "ops::wrap<ops::Box, true>",
        "BYTES",
        "(void (*)(float))pick",
        "&::plain // a comment",
        "hidden",
        "&ops::counter",
        "&private_counter",
        "&scale<double>",
        "table",
    ];
    let results = both()?.map(|nvrtc| {
        let program = nvrtc.create("k.cu", NAMED, &[])?;
        for expression in expressions {
            program.add_name_expression(expression)?;
        }
        assert_eq!(program.compile(NO_OPTIONS)?, SUCCESS, "{}", program.text("ProgramLog"));
        let ptx = program.text("PTX");
        let symbols = expressions.map(|expression| program.lowered_name(expression).unwrap().unwrap());
        assert!(symbols.iter().all(|symbol| ptx.contains(symbol)));
        anyhow::Ok((symbols, entry_names(&ptx).join(" ")))
    });
    let [theirs, ours] = results;
    assert_eq!(ours?, theirs?);
    Ok(())
}

#[test]
fn both_refuse_what_names_nothing_for_the_host() -> Result<()> {
    for nvrtc in both()? {
        for expression in ["helper", "pick", "ops::fill", "&table[1]", "absent", "1", "plain;", ""] {
            let program = nvrtc.create("k.cu", NAMED, &[])?;
            program.add_name_expression(expression)?;
            assert_eq!(program.compile(NO_OPTIONS)?, COMPILATION, "{expression}");
        }
    }
    Ok(())
}

#[test]
fn sources_as_editors_save_them_give_the_clean_ptx() -> Result<()> {
    let nvrtc = Nvrtc::ours()?;
    let ptx = |source: &[u8]| nvrtc.ptx("two \"w\u{F6}rds\".cu", source, &["-lineinfo"]);
    let clean = ptx(b"#define N \\\n7 // size\n__global__ void k(int *p) { *p = N; }\n")?;
    assert_eq!(ptx(b"\xEF\xBB\xBF#define N \\ \r\n7 // gr\xF6\xDFe\r\n__global__ void k(int *p) { *p = N; }")?, clean);
    rcuda_test::tools::assemble(&clean, false)
}

#[test]
fn the_log_says_what_we_cannot_make() -> Result<()> {
    let nvrtc = Nvrtc::ours()?;
    let program = nvrtc.create("k.cu", KERNEL, &[])?;
    for (option, part) in [("-dlto", "LTO IR"), ("--optix-ir", "OptiX IR"), ("--use-fast-math", "--use_fast_math?")] {
        assert_eq!(program.compile(&[option])?, INVALID_OPTION);
        assert!(program.text("ProgramLog").contains(part), "{option}");
    }
    Ok(())
}

#[test]
fn times_go_to_files() -> Result<()> {
    let (nvrtc, folder) = (Nvrtc::ours()?, tempfile::tempdir()?);
    let program = nvrtc.create("a,b.cu", KERNEL, &[])?;
    let option = |name: &str, file: &str| format!("--{name}={}", folder.path().join(file).display());
    for _ in 0..2 {
        assert_eq!(program.compile(&[option("time", "table"), option("fdevice-time-trace", "trace")])?, SUCCESS);
    }
    let table = fs::read_to_string(folder.path().join("table"))?;
    assert_eq!([table.matches("File name").count(), table.matches("\n\"a,b.cu\", analyse, ").count()], [1, 2]);
    assert!(fs::read_to_string(folder.path().join("trace.json"))?.contains(r#"{"name": "analyse", "ph": "X""#));
    assert_eq!(program.compile(&[option("time", "absent/table")])?, 12);
    Ok(())
}
