//! Failures, threads and many compilations leave the host's process as it was.

use std::thread;

use anyhow::{Context, Result};
use rcuda_test::nvrtc::Nvrtc;

use crate::{COMPILATION, KERNEL, NO_OPTIONS, SUCCESS};

const THREADS: usize = 8;
const SMALL_STACK: usize = 32 << 10;

/// Sema does not know that this processor has no 128-bit registers, and LLVM calls it fatal.
const FATAL: (&str, &str) = (r#"__global__ void k(__int128 *p) { asm("// %0" ::"q"(*p)); }"#, "-arch=compute_60");

/// A compilation's status, log and PTX.
type Outcome = (i32, String, String);

fn outcome(nvrtc: &Nvrtc, source: &str, options: &[&str]) -> Outcome {
    let program = nvrtc.create("k.cu", source.as_bytes(), &[]).unwrap();
    (program.compile(options).unwrap(), program.text("ProgramLog"), program.text("PTX"))
}

/// Does `work` for each number below `count`, on threads with small stacks.
fn in_parallel<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let work = &work;
    let mut results: Vec<_> = thread::scope(|scope| {
        let spawn = |first| {
            let share = move || Vec::from_iter((first..count).step_by(THREADS).map(|index| (index, work(index))));
            thread::Builder::new().stack_size(SMALL_STACK).spawn_scoped(scope, share).unwrap()
        };
        Vec::from_iter((0..THREADS).map(spawn)).into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    results.sort_by_key(|result| result.0);
    results.into_iter().map(|result| result.1).collect()
}

#[test]
fn a_fatal_error_in_llvm_fails_only_its_compilation() -> Result<()> {
    let nvrtc = Nvrtc::ours()?;
    let before = nvrtc.ptx("k.cu", KERNEL, NO_OPTIONS)?;
    in_parallel(2 * THREADS, |_| {
        let (status, log, _) = outcome(&nvrtc, FATAL.0, &[FATAL.1]);
        assert!(status == COMPILATION && log.contains("code generation failed"), "{log}");
        assert_eq!(nvrtc.ptx("k.cu", KERNEL, NO_OPTIONS).unwrap(), before);
    });
    Ok(())
}

#[test]
fn deep_nesting_needs_none_of_the_callers_stack() -> Result<()> {
    let nvrtc = Nvrtc::ours()?;
    let nestings = [("(", ")"), ("- ", ""), ("abs(", ")"), ("*p ? 1 : ", "")];
    let statuses = in_parallel(2 * nestings.len(), |index| {
        let ((open, close), depth) = (nestings[index / 2], [1000, 50_000][index % 2]);
        let source = format!("__global__ void k(int *p) {{ *p = {}*p{}; }}", open.repeat(depth), close.repeat(depth));
        let (status, log, _) = outcome(&nvrtc, &source, &[]);
        assert!(status == SUCCESS || log.contains("limit"), "{open} {depth}: {log}");
        status
    });
    assert!(statuses.iter().step_by(2).all(|&status| status == SUCCESS) && statuses.contains(&COMPILATION));
    Ok(())
}

/// One of many different programs. Every tenth fails, in the preprocessor, the parser, sema or the options.
fn numbered(nvrtc: &Nvrtc, index: usize) -> Outcome {
    const BODIES: [&str; 4] = [
        "out[i] = in[i] * N + expf(in[0]);",
        "__shared__ float tile[64]; tile[i] = in[i]; __syncthreads(); out[i] = tile[(i + N) % 64];",
        "out[i] = __half2float(__hadd(__float2half(in[i]), __float2half(N)));",
        "float sum = 0; for (int j = 0; j < N % 7; j++) sum += in[i + j]; atomicAdd(out, sum);",
    ];
    const MISTAKES: [&str; 4] = ["\n#include \"absent.h\"\n", "out[i] = (;", "out[i] = absent(N);", ""];
    let fails = index % 10 == 9;
    let body = if fails { MISTAKES[index / 10 % 4] } else { BODIES[index % 4] };
    let source = format!(
        "#include <cuda_fp16.h>\n__global__ void k{index}(float *out, const float *in) {{ int i = threadIdx.x; {body} }}"
    );
    let architecture = if body.is_empty() { "-arch=none" } else { ["-arch=compute_75", "-arch=sm_90"][index / 4 % 2] };
    let result = outcome(nvrtc, &source, &[architecture, &format!("-DN={index}")]);
    assert_eq!(result.0 != SUCCESS, fails, "{}", result.1);
    result
}

#[test]
fn threads_give_what_serial_runs_give() -> Result<()> {
    let nvrtc = Nvrtc::ours()?;
    assert_eq!(
        in_parallel(80, |index| numbered(&nvrtc, index)),
        Vec::from_iter((0..80).map(|it| numbered(&nvrtc, it)))
    );
    Ok(())
}

fn resident_kilobytes() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
    Ok(line.trim().trim_end_matches(" kB").parse()?)
}

#[test]
#[ignore = "takes a minute, and measures the whole process"]
fn ten_thousand_compilations_keep_memory_flat() -> Result<()> {
    const ROUND: usize = 1000;
    let nvrtc = Nvrtc::ours()?;
    let serial = Vec::from_iter((0..10 * ROUND).map(|index| numbered(&nvrtc, index)));
    let mut resident = Vec::new();
    for start in (0..serial.len()).step_by(ROUND) {
        in_parallel(ROUND, |index| assert_eq!(numbered(&nvrtc, start + index), serial[start + index]));
        resident.push(resident_kilobytes()?);
    }
    println!("resident kB after each {ROUND} compilations: {resident:?}");
    assert!(resident[9] < resident[1] + 2048);
    Ok(())
}
