//! Very long functions get passes of their own, and for AMDGCN are cut into pieces. They must do what they do at `-O0`.
//!
//! Nothing here runs AMDGCN, so its IR goes through LLVM's NVPTX back end to the simulator.

use std::fs;
use std::process::Command;

use anyhow::Result;
use fastrand::Rng;
use rcuda_ptx::Launch;
use rcuda_test::{corpus, gpu, tools};

const VARIABLES: usize = 6;
const WORDS: usize = 64;
const TYPES: &str = "struct Mixed { unsigned char low; unsigned word; unsigned short halves[2]; unsigned *at; };
union Views { size_t whole; unsigned words[2]; unsigned char bytes[8]; };";

fn statement(rng: &mut Rng, depth: u32, is_in_loop: bool) -> String {
    let [a, b, c] = [(); 3].map(|()| format!("v{}", rng.usize(..VARIABLES)));
    let (number, word) = (rng.u32(1..1000), rng.usize(..WORDS));
    let mut block = |is_in_loop| String::from_iter((0..2).map(|_| statement(rng, depth - 1, is_in_loop)));
    match number % if depth == 0 { 6 } else { 12 } {
        0 => format!("{a} = ({b} >> 3) + {c} * {number};\n"),
        1 => format!("p[{a} % {WORDS}] += {b};\n"),
        2 => format!("{a} ^= p[{word}] + own[{b} % 40]++;\n"),
        3 if is_in_loop => format!("if ({a} % 512 == 0) {};\n", if word % 2 == 0 { "break" } else { "continue" }),
        3 => format!("if ({a} % 4096 == {number}) return;\n"),
        4 => format!(
            "{{ Mixed m, n = {{1, {b}, {{2, 3}}, p}}; m = n; if ({c} & 4) m.halves[1] = {a}, m.at += {word};
               else if ({c} & 8) n.low = {a}, m = n;
               {a} += m.low + m.word + m.halves[0] * m.halves[1] + *m.at; }}\n"
        ),
        5 => format!(
            "{{ Views u = {{}}; for (unsigned i = {c} % 3; i > 0; --i) u.bytes[{}] += {b};
               if ({b} & 2) u.words[1] ^= {a}; {a} ^= u.whole % 65521; }}\n",
            word % 8
        ),
        6..=8 => format!("if ({a} & 16) {{\n{}}} else {{\n{}}}\n", block(is_in_loop), block(is_in_loop)),
        9 | 10 => format!("for (unsigned i = {a} % 3; i > 0; --i) {{\n{}}}\n", block(true)),
        _ => format!("switch ({a} % 4) {{\ncase 0: {}case 1: {}}}\n", block(is_in_loop), block(is_in_loop)),
    }
}

fn program(rng: &mut Rng, is_one_loop: bool) -> String {
    let start = String::from_iter((0..VARIABLES).map(|index| format!("unsigned v{index} = p[{index}];\n")));
    let mut body = String::from_iter((0..500).map(|_| statement(rng, 2, is_one_loop)));
    if is_one_loop {
        body = format!("for (unsigned round = v0 % 2 + 2; round > 0; --round) {{\n{body}}}\n");
    }
    let end = String::from_iter((0..VARIABLES).map(|index| format!("p[{index}] ^= v{index};\n")));
    kernel(&format!("unsigned own[40] = {{}};\n{start}{body}{end}"))
}

/// Short enough to be left whole, but for the number of values that are alive at once.
fn crowded_program(rng: &mut Rng) -> String {
    const COUNT: usize = 4000;
    let define = |index| {
        let (ty, far) = (["unsigned", "unsigned char", "size_t"][index % 3], rng.usize(..=index));
        format!("{ty} v{} = v{index} * 3u + (v{far} ^ {index});\n", index + 1)
    };
    let body = String::from_iter((0..COUNT).map(define));
    let rounds = format!("for (int round = 0; round < p[1] % 3; ++round) {{\n{body}v0 += v{COUNT};\n}}");
    kernel(&format!("unsigned v0 = p[0];\n{rounds}\n*p = v0;"))
}

/// Its pieces have no branches, and share many addresses.
fn straight_program(rng: &mut Rng) -> String {
    let step = |_| format!("p[{}] += p[{}] >> {};\n", rng.usize(..WORDS), rng.usize(..WORDS), rng.u32(..8));
    kernel(&String::from_iter((0..18_000).map(step)))
}

fn sums(rng: &mut Rng) -> String {
    let step = |_| {
        let (sum, sign) = (["narrow", "wide"][rng.usize(..2)], ['+', '-'][rng.usize(..2)]);
        let (word, factor) = (rng.usize(..WORDS), rng.u32(..));
        format!("{sum} {sign}= decltype({sum})(p[{word}]) * {factor}u - {};\n", rng.u32(..3))
    };
    let steps = String::from_iter((0..14_000).map(step));
    kernel(&format!("unsigned narrow = 0; size_t wide = 0;\n{steps}p[0] = narrow, p[1] = wide, p[2] = wide >> 32;"))
}

fn choices(rng: &mut Rng) -> String {
    let links =
        String::from_iter((1..1000).map(|index| format!("if (*p % 1000 < {index}) v = {}u;\nelse ", rng.u32(..))));
    kernel(&format!("unsigned v;\n{links}v = 0;\n*p = v;"))
}

fn kernel(body: &str) -> String {
    format!("{TYPES}\nextern \"C\" __global__ void k(unsigned *p) {{\n{body}\n}}\n")
}

fn compile(source: &str, flags: &[&str]) -> Result<String> {
    let options = corpus::options(&Vec::from_iter(flags.iter().chain(&["-xcuda"]).map(|&flag| flag.to_owned())))?;
    Ok(String::from_utf8(rcuda::compile("long.cu", source, &options).into_result()?)?)
}

fn retarget(ir: &str) -> Result<String> {
    let lines = ir.lines().filter(|line| !line.starts_with("target ") && !line.starts_with("attributes "));
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, Vec::from_iter(lines).join("\n").replace("amdgpu_kernel", "ptx_kernel"))?;
    tools::run(Command::new("llc-22").args(["-O0", "-mtriple=nvptx64-nvidia-cuda", "-o", "-"]).arg(file.path()))
}

fn results(ptx: &str) -> Result<Vec<Vec<u8>>> {
    let (mut gpu, mut rng) = (gpu::load(ptx.as_bytes())?, Rng::with_seed(0));
    let run = |_| {
        let words = gpu.upload(&Vec::from_iter((0..4 * WORDS).map(|_| rng.u8(..))))?;
        gpu.launch("k", &Launch::default(), &[&words.to_le_bytes()])?;
        gpu.read(words, 4 * WORDS)
    };
    (0..20).map(run).collect()
}

/// Returns the number of functions for AMDGCN.
fn check(source: &str) -> Result<usize> {
    let expected = results(&compile(source, &["-O0"])?)?;
    assert_eq!(results(&compile(source, &[])?)?, expected, "PTX");
    let ir = compile(source, &["-arch=gfx1100", "-S", "-emit-llvm"])?;
    assert_eq!(results(&retarget(&ir)?)?, expected, "AMDGCN");
    Ok(ir.matches("\ndefine ").count())
}

#[test]
fn pieces_do_what_the_function_did() -> Result<()> {
    let programs: [fn(&mut Rng) -> String; 4] =
        [|rng| program(rng, false), |rng| program(rng, true), crowded_program, straight_program];
    for (seed, program) in (1..).zip(programs) {
        assert!(check(&program(&mut Rng::with_seed(seed)))? > 5, "seed {seed} is not cut");
    }
    Ok(())
}

#[test]
fn long_sums_shrink_and_stay_whole() -> Result<()> {
    assert_eq!(check(&sums(&mut Rng::with_seed(1)))?, 1);
    Ok(())
}

#[test]
fn pieces_know_what_a_kernel_only_reads() -> Result<()> {
    let body = String::from_iter((0..12_000).map(|index| format!("out[{index}] = out[{index}] * 3 + in[{index}];\n")));
    let source = format!("__global__ void k(const int *__restrict__ in, float *__restrict__ out) {{\n{body}}}");
    let ir = compile(&source, &["-arch=gfx1100", "-S", "-emit-llvm"])?;
    let count = |load: &str| ir.lines().filter(|line| line.contains(load) && line.contains("!invariant.load")).count();
    assert_eq!([count("load i32"), count("load float")], [12_000, 0]);
    Ok(())
}

#[test]
fn many_branches_may_meet() -> Result<()> {
    check(&choices(&mut Rng::with_seed(1))).map(drop)
}

#[test]
fn a_loop_with_many_exits_is_cut() -> Result<()> {
    let exits = String::from_iter(
        (0..900).map(|index| format!("x = x * 3 + {index};\nif (x % 997 == p[{}] % 4) break;\n", index % WORDS)),
    );
    let body = format!("unsigned x = *p;\nfor (unsigned i = 0; i < p[1] % 3; ++i) {{\n{exits}}}\n*p = x;");
    assert!(check(&kernel(&body))? > 3);
    Ok(())
}
