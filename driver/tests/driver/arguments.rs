//! What each spelling of the command line means.

use std::path::Path;

use rcuda::arguments::{Invocation, Job, parse};
use rcuda::{FloatModes, Format, Macro, Stage, Standard};

fn jobs(line: &str) -> Vec<Job> {
    match parse(shlex::split(line).unwrap()) {
        Ok(Invocation::Compile(build)) => build.jobs,
        other => panic!("{line}: {other:?}"),
    }
}

fn job(line: &str) -> Job {
    let [job] = jobs(line).try_into().unwrap();
    job
}

#[test]
fn every_spelling_of_a_processor_is_alike() {
    for flag in [
        "-arch sm_90",
        "-arch=compute_90",
        "--offload-arch=sm_90",
        "--cuda-gpu-arch=sm_90",
        "-march=sm_90",
        "-mcpu=sm_90",
        "--gpu-architecture compute_90 --gpu-code sm_90",
        "-gencode arch=compute_90,code=sm_90 -gencode=arch=compute_90,code=compute_90",
        "--generate-code=arch=compute_90,code=[compute_90,sm_90]",
    ] {
        assert_eq!(job(&format!("{flag} k.cu")).options.target.processor.as_deref(), Some("sm_90"), "{flag}");
    }
}

#[test]
fn outputs_are_named_by_stage_and_target() {
    for (flags, output, stage) in [
        ("", "k.v2.ptx", Stage::Generate(Format::Object)),
        ("-S -odir out", "out/k.v2.ptx", Stage::Generate(Format::Assembly)),
        ("-c -mcpu=gfx942", "k.v2.hsaco", Stage::Generate(Format::Object)),
        ("-S -mcpu=gfx942", "k.v2.s", Stage::Generate(Format::Assembly)),
        ("-target spirv64", "k.v2.spv", Stage::Generate(Format::Object)),
        ("-emit-llvm", "k.v2.ll", Stage::Generate(Format::Ir)),
        ("-c -emit-llvm", "k.v2.bc", Stage::Generate(Format::Bitcode)),
        ("-ptx -o -", "-", Stage::Generate(Format::Object)),
        ("-oa=b", "a=b", Stage::Generate(Format::Object)),
    ] {
        let job = job(&format!("{flags} src/k.v2.cu"));
        assert_eq!((job.output.as_deref(), job.options.stage), (Some(Path::new(output)), stage), "{flags}");
    }
    let outputs: Vec<_> = jobs("a.cu b.cu -arch sm_80,gfx942").into_iter().filter_map(|job| job.output).collect();
    assert_eq!(outputs, ["a.sm_80.ptx", "b.sm_80.ptx", "a.gfx942.hsaco", "b.gfx942.hsaco"].map(Path::new));
}

#[test]
fn a_real_nvcc_line_is_understood() {
    let options = job(
        "-forward-unknown-to-host-compiler -DA=1 -U A -D 'F(x)=x + 1' -Iinc -isystem=sys -isystem/opt -O 2 -std=c++14 \
         -m64 -ccbin g++ -Xcompiler -fPIC,-DB -Xptxas -v -Xptxas=-O3 --use_fast_math --prec-div=true -lineinfo -lcuda \
         --maxrregcount 32 -Werror all-warnings -Wno-deprecated-gpu-targets -Wall -g -x cu -c k.cpp -o k.o \
         -fmad=false -ffp-contract=fast-honor-pragmas",
    )
    .options;
    let define = |text: &str| Macro::Define(text.into());
    assert_eq!(options.macros, [define("A=1"), Macro::Undefine("A".into()), define("F(x)=x + 1"), define("B")]);
    assert_eq!(options.search.system, ["sys", "/opt"].map(Path::new));
    assert_eq!((options.optimisation, options.standard), (2, Some(Standard::Cxx(2014))));
    let float = FloatModes { flush_denormals: true, precise_sqrt: false, approximate: true, ..FloatModes::default() };
    assert_eq!((options.float, options.max_registers), (float, Some(32)));
    assert!(options.line_info && options.warnings.as_errors);
}

#[test]
fn faults_are_named() {
    for (line, reason) in [
        ("", "no input files"),
        ("k.cu -o", "'-o' needs a value"),
        ("k.cu -use_fastmath", "unknown flag '-use_fastmath'; did you mean '-use_fast_math'?"),
        ("k.cu --maxregcount=3", "did you mean '--maxrregcount'?"),
        ("k.cu -lineinf", "'-lineinfo'"),
        ("k.cu -optimise=3", "'-optimize'"),
        ("k.cu -ofast", "'-Ofast'"),
        ("k.cu --extended-lamda", "'--extended-lambda'"),
        ("k.cu --Xcompilr", "'--Xcompiler'"),
        ("k.cu -é", "--help lists them"),
        ("k.cu -arch=sm80", "Did you mean 'sm_80'?"),
        ("k.cu -cubin -S", "cannot be used with"),
        ("k.cu -fatbin", "-cubin"),
        ("k.cu -Xcompiler -funsigned-char", "'-funsigned-char' is not supported"),
        ("k.cu -std=c++18", "the standards are"),
        ("k.cu -O7", "invalid value '7'"),
        ("k.cu -ptx -arch gfx942", "needs an NVIDIA target"),
        ("a.cu b.cu -o k.ptx", "written twice"),
        ("- -arch=sm_80,sm_90", "standard input can be read only once"),
        ("k.cu @absent", "cannot read 'absent'"),
    ] {
        let message = parse(line.split_whitespace()).unwrap_err();
        assert!(message.contains(reason), "{line}: {message}");
    }
}
