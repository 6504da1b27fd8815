//! The command's files, streams and exit status.

use std::fs::File;
use std::process::Command;

use crate::KERNEL;
use crate::folder::{Folder, refusal};

#[test]
fn the_output_goes_to_the_current_folder() {
    let folder = Folder::with(&[("é src/k.cu", KERNEL)]);
    folder.run("-target nvptx64-nvidia-cuda 'é src/k.cu'");
    assert_eq!(folder.names(), ["k.ptx", "é src"]);
    assert!(folder.read("k.ptx").contains(".target sm_75"));
    assert_eq!(folder.run("'é src/k.cu' -o -"), folder.read("k.ptx"));

    let piped = folder.command("-").stdin(File::open(folder.0.path().join("é src/k.cu")).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&piped.stdout).contains(".entry fill("));
}

#[test]
fn a_failure_leaves_earlier_files_alone() {
    let folder = Folder::with(&[("bad.cu", "\n#error no"), ("good.cu", KERNEL), ("bad.ptx", "earlier")]);
    assert!(refusal(&mut folder.command("bad.cu -MD")).starts_with("bad.cu:2:2: error: no\n"));
    assert!(
        refusal(&mut folder.command("good.cu -o bad.ptx -MD -MF absent/k.d")).contains("cannot write 'absent/k.d'")
    );
    assert!(refusal(&mut folder.command("good.cu -o ./good.cu")).contains("would overwrite a source file"));
    assert!(refusal(&mut folder.command("good.cu -o /dev/full")).contains("No space left"));
    assert!(refusal(&mut folder.command("absent.cu")).contains("cannot read 'absent.cu'"));
    assert_eq!(folder.names(), ["bad.cu", "bad.ptx", "good.cu"]);
    assert_eq!((folder.read("bad.ptx").as_str(), folder.read("good.cu").as_str()), ("earlier", KERNEL));
}

#[test]
fn a_closed_pipe_gets_a_message() {
    let folder = Folder::with(&[("k.cu", KERNEL)]);
    let writer = std::io::pipe().unwrap().1;
    assert!(refusal(folder.command("-E k.cu").stdout(writer)).contains("cannot write standard output"));
}

#[test]
fn a_limit_on_file_size_gets_a_message() {
    let table = "__device__ int table[2000] = {[0 ... 1999] = 7};";
    let folder = Folder::with(&[("k.cu", table), ("k.ptx", "earlier")]);
    let mut limited = Command::new("sh");
    limited.current_dir(&folder.0).args(["-c", "ulimit -f 1 && exec \"$0\" k.cu", env!("CARGO_BIN_EXE_rcuda")]);
    assert!(refusal(&mut limited).contains("cannot write 'k.ptx': File too large"));
    assert_eq!(folder.names(), ["k.cu", "k.ptx"]);
    assert_eq!(folder.read("k.ptx"), "earlier");
}

#[test]
fn each_source_and_processor_gets_its_output() {
    let folder = Folder::with(&[("a.cu", KERNEL), ("b.cu", "#if __CUDA_ARCH__ < 900\n#error too old\n#endif")]);
    assert!(refusal(&mut folder.command("a.cu b.cu -arch sm_80 -arch sm_90")).contains("too old"));
    assert_eq!(folder.names(), ["a.cu", "a.sm_80.ptx", "a.sm_90.ptx", "b.cu", "b.sm_90.ptx"]);
    assert_eq!(folder.read("a.sm_90.ptx"), folder.run("a.cu -arch sm_90 -o -"));
}

#[test]
fn make_reads_the_depfile() {
    let source = "#include \"odd $name#1: é.h\"\n#include <system.h>\n#include <cuda_fp16.h>";
    let folder = Folder::with(&[("k.cu", source), ("odd $name#1: é.h", ""), ("sys/system.h", "")]);
    assert_eq!(folder.run("-MM -isystem sys k.cu"), "k.ptx: k.cu \\\n  odd\\ $$name\\#1\\:\\ é.h\n");
    folder.run("-MD -MP -isystem sys k.cu -o 'k 1.ptx'");
    let make = ["-s", "-B", "-f", "k 1.d", "--eval=%.ptx: ; @echo '$^'"];
    let output = Command::new("make").current_dir(&folder.0).args(make).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "k.cu odd $name#1: é.h sys/system.h\n");
}

#[test]
fn response_files_nest_and_may_come_from_windows() {
    let outer = "\u{FEFF}-E -P\r\n'-DA=two words' @inner\r\n";
    let folder = Folder::with(&[("outer", outer), ("inner", "k.c"), ("k.c", "A"), ("loop", "@loop")]);
    assert_eq!(folder.run("@outer"), "two words\n");
    assert!(refusal(&mut folder.command("@loop")).contains("limit of 256 response files"));
}

#[test]
fn warning_flags_choose_the_severity() {
    let folder = Folder::with(&[("k.c", "#warning careful\n")]);
    for flags in ["-w", "-Wno-cpp", "-Werror -Wno-cpp", "-Werror -w"] {
        folder.run(&format!("-fsyntax-only k.c {flags}"));
    }
    for flags in ["-Werror", "-Wno-cpp -Werror=cpp"] {
        assert!(refusal(&mut folder.command(&format!("k.c {flags}"))).contains("error: careful [-Werror=cpp]"));
    }
    let output = folder.command("-fsyntax-only k.c -Werror -Wno-error=cpp").output().unwrap();
    assert!(output.status.success() && output.stderr.starts_with(b"k.c:1:2: warning: careful [-Wcpp]\n"));
}

#[test]
fn it_describes_itself() {
    let folder = Folder::with(&[("k.cu", KERNEL)]);
    assert_eq!(folder.run("--version"), format!("rcuda {}\n", env!("CARGO_PKG_VERSION")));
    assert!(folder.run("--help").contains("--arch <NAME>"));
    let processors = folder.run("--print-supported-cpus -target amdgcn-amd-amdhsa");
    assert!(processors.contains("gfx942\n") && !processors.contains("sm_"));
    let has_nanosleep = |arch| folder.run(&format!("--print-builtins -arch {arch}")).contains("__nvvm_nanosleep(");
    assert!(has_nanosleep("sm_70") && !has_nanosleep("sm_60"));
    let report = folder.command("k.cu -ftime-report").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&report).contains(" ms  preprocess\n"));
}

#[test]
fn a_large_module_is_the_same_on_one_core() {
    let kernel = |index| {
        let body = "for (int i = 0; i < *p; ++i) p[i] = pick(p[i], p[i + 1]) / 7 + table[i & 3];";
        format!("extern \"C\" __global__ void k{index}(int *p) {{ {body} }}\n")
    };
    // For AMDGCN, kernels that share a function or a variable stay in one part.
    let shared = "#ifdef APART\n#define table p\n#define pick max\n#else\n__constant__ int table[4];
        __device__ __noinline__ int pick(int a, int b) { return a * b; }\n#endif\n";
    let folder = Folder::with(&[("many.cu", &(shared.to_owned() + &String::from_iter((0..300).map(kernel))))]);
    assert_eq!(folder.run("many.cu -o -").matches(".entry k").count(), 300);
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let cores = status.lines().find_map(|line| line.strip_prefix("Cpus_allowed_list:")).unwrap();
    let core = cores.trim().split(['-', ',']).next().unwrap();
    for flags in [&["-arch=sm_80"][..], &["-arch=gfx90a", "-DAPART"]] {
        let [on_all, on_one] = [cores.trim(), core].map(|list| {
            let mut confined = std::process::Command::new("taskset");
            confined.current_dir(&folder.0).args([
                "--cpu-list",
                list,
                env!("CARGO_BIN_EXE_rcuda"),
                "many.cu",
                "-o",
                "-",
            ]);
            confined.args(flags).output().unwrap().stdout
        });
        assert!(!on_all.is_empty() && on_all == on_one, "{flags:?}");
    }
}
