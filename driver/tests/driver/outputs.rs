//! What the command writes for other programs: CUBIN, SARIF, kernels' descriptions and completions.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::KERNEL;
use crate::folder::{Folder, refusal};

const TOOLKIT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../.tools/cuda");

#[test]
fn ptxas_makes_the_cubin() {
    let folder = Folder::with(&[("k.cu", KERNEL), ("bad.cu", "__global__ void k() { asm(\"nonsense;\"); }")]);
    let with_toolkit = |line: &str| {
        let mut command = folder.command(line);
        command.env_remove("RCUDA_PTXAS").env("CUDA_HOME", TOOLKIT);
        command
    };
    let printed = with_toolkit("-cubin -arch=sm_90 -Xptxas -v,-O2 k.cu").output().unwrap().stderr;
    assert!(String::from_utf8_lossy(&printed).contains("entry function 'fill' for 'sm_90'"));
    folder.run(&format!("-cubin -arch=sm_80 --ptxas-path '{TOOLKIT}/bin/ptxas' k.cu"));
    let cubin = fs::read(folder.0.path().join("k.cubin")).unwrap();
    assert!(
        cubin.starts_with(b"\x7fELF") && cubin == with_toolkit("-cubin -arch=sm_80 k.cu -o -").output().unwrap().stdout
    );

    assert!(refusal(&mut with_toolkit("-cubin bad.cu")).contains("nonsense"));
    assert!(refusal(&mut with_toolkit("-cubin -arch=gfx942 k.cu")).contains("needs an NVIDIA target"));
    assert!(refusal(folder.command("-cubin k.cu").env("RCUDA_PTXAS", "absent")).contains("needs NVIDIA's ptxas"));
    assert_eq!(folder.names(), ["bad.cu", "k.cu", "k.cubin"]);
}

#[test]
fn one_sarif_log_covers_every_source() {
    let source = "#define USE \"x\" absent\n/* é */ __device__ void f() { (void)sizeof(USE); }";
    let folder = Folder::with(&[("é \"a\".cu", source), ("b.cu", "#warning \"quoted\"\\"), ("k.cu", KERNEL)]);
    let log = refusal(&mut folder.command("-fdiagnostics-format=sarif 'é \"a\".cu' b.cu absent.cu -ftime-report"));
    let log: Value = serde_json::from_str(&log).unwrap();
    let (run, results) = (&log["runs"][0], &log["runs"][0]["results"]);
    assert_eq!((&log["version"], &run["invocations"][0]["executionSuccessful"]), (&json!("2.1.0"), &json!(false)));
    let place = json!({
        "artifactLocation": { "uri": "%C3%A9%20%22a%22.cu" },
        "region": { "startLine": 2, "startColumn": 44, "endColumn": 47 },
    });
    assert_eq!(results[0]["locations"][0]["physicalLocation"], place);
    assert_eq!(results[0]["relatedLocations"][0]["message"]["text"], "expanded from macro 'USE'");
    assert_eq!((&results[1]["level"], &results[1]["ruleId"]), (&json!("warning"), &json!("cpp")));
    assert_eq!((&results[2]["level"], &results[2]["locations"]), (&json!("error"), &json!([])));

    let clean = folder.command("-fdiagnostics-format=sarif k.cu").output().unwrap().stderr;
    assert_eq!(serde_json::from_slice::<Value>(&clean).unwrap()["runs"][0]["results"], json!([]));
}

#[test]
fn kernels_are_described_beside_the_output_as_the_manual_shows() {
    let folder = Folder::with(&[("k.cu", "template <class T> __global__ void fill(T *out) {}")]);
    folder.run("k.cu -kernel-info -name-expression 'fill<int>' -arch=sm_80,gfx942");
    let example = include_str!("../../../docs/command-line.md").split("```json").nth(1).unwrap();
    let expected: Value = serde_json::from_str(example.split("```").next().unwrap()).unwrap();
    for name in ["k.sm_80.json", "k.gfx942.json"] {
        assert_eq!(serde_json::from_str::<Value>(&folder.read(name)).unwrap(), expected);
    }
}

#[test]
fn bash_completes_flags_and_processors() {
    let script = Folder::with(&[]).run("--completions bash");
    let complete = |previous: &str, word: &str| {
        let request = format!(
            "COMP_WORDS=(rcuda {previous} {word}); COMP_CWORD=2; _rcuda rcuda {word} {previous}; echo ${{COMPREPLY[*]}}"
        );
        String::from_utf8(Command::new("bash").arg("-c").arg(script.clone() + &request).output().unwrap().stdout)
            .unwrap()
    };
    assert_eq!([complete("k.cu", "--linei"), complete("--arch", "sm_9")], ["--lineinfo\n", "sm_90 sm_90a\n"]);
}

#[test]
fn portability_names_processors_and_lines_for_each_kernel() {
    let source = "__device__ void nap() { __nanosleep(1); }
        __global__ void plain(int *x) { *x = 1; }
        __global__ void sleepy() { nap(); }
        __global__ void fixed(int *x) {
            asm(\"mov.u32 %0, 1;\" : \"=r\"(*x));
        }";
    let text = Folder::with(&[("k.cu", source)]).run("--portability -arch=sm_60,sm_80,gfx942 k.cu");
    let lines = Vec::from_iter(text.lines().map(str::trim));
    assert_eq!(lines[..3], ["plain", "compiles for: sm_60 sm_80 gfx942", "sleepy"], "{text}");
    assert!(
        lines[3].contains("sm_80") && lines[4] == "not for: sm_60" && lines[5].starts_with("k.cu:1:25: "),
        "{text}"
    );
    assert!(text.contains("fixed\n  compiles for: sm_60 sm_80\n  not for: gfx942\n    k.cu:5:"), "{text}");
}
