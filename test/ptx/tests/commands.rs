//! `ptxdiff` and `ptxgpu` as users run them, on small pairs of kernels that are known to agree or to differ.

mod mock;

use std::process::Command;

/// A kernel `k(T *in, T *out, int n)`. `body` has 8 bytes of its own at `[out]`, inputs in `r1` and `r2`, and its index in `t`.
fn kernel(body: &str) -> String {
    format!(
        ".version 8.0\n.shared .align 4 .b8 s[256]; .const .f32 scale; .global .u32 total = 5;
        .entry k(.param .u64 a, .param .u64 b, .param .u32 c) .reqntid 64 {{
        .reg .b32 r<8>, t, n; .reg .b64 d<4>, in, out; .reg .pred p;
        ld.param.u64 in, [a]; ld.param.u64 out, [b]; ld.param.u32 n, [c]; mov.u32 t, %tid.x;
        cvta.to.global.u64 in, in; cvta.to.global.u64 out, out; mad.wide.u32 in, t, 8, in; mad.wide.u32 out, t, 8, out;
        ld.global.v2.b32 {{r1, r2}}, [in]; {body}; ret; }}"
    )
}

/// The exit status, and all that was printed.
fn run(command: &mut Command, files: [&str; 2]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in ["a.ptx", "b.ptx"].into_iter().zip(files) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let output = command.current_dir(&folder).args(["a.ptx", "b.ptx"]).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn ptxdiff(files: [&str; 2]) -> (i32, String) {
    run(&mut Command::new(env!("CARGO_BIN_EXE_ptxdiff")), files)
}

/// Checks the verdict with the files in either order. `#` in `template` stands for each of `fillings`.
fn check(verdict: &str, template: &str, fillings: [&str; 2]) {
    let [a, b] = fillings.map(|filling| kernel(&template.replace('#', filling)));
    for files in [[&*a, &*b], [&*b, &*a]] {
        let (status, output) = ptxdiff(files);
        assert!(output.starts_with(&format!("k: {verdict}")), "{template} with {fillings:?}: {output}");
        assert_eq!(status, i32::from(verdict == "differ"));
    }
}

#[test]
fn the_report_has_a_line_for_each_kernel() {
    let a = kernel("st.global.b32 [out], r1") + ".entry _Z4idlev() { ret; } .entry only() { ret; }";
    let b = kernel("mov.b32 r3, r1; st.global.b32 [out], r3") + ".entry _ZL4idlev() { ret; }";
    let (status, output) = ptxdiff([&a, &b]);
    let lines: Vec<&str> = output.lines().collect();
    let (counts_a, counts_b) = lines[0].strip_prefix("k: agree, executed ").unwrap().split_once(" vs ").unwrap();
    assert_eq!(counts_a.parse::<u64>().unwrap() * 12, counts_b.parse::<u64>().unwrap() * 11);
    let rest = [
        "idle(): not run, it stored nothing",
        "only: not run, missing from the second file",
        "1 agree, 0 differ, 2 not run",
    ];
    assert_eq!((status, &lines[1..]), (0, &rest[..]));
}

#[test]
fn what_cannot_run_is_said() {
    check(
        "not run, the simulator lacks this instruction, at `wgmma.fence`",
        "#; st.global.b32 [out], r1",
        ["wgmma.fence", ""],
    );
    check("not run, ran out of steps", "st.global.b32 [out], r1; L: #", ["bra L", ""]);
    assert_eq!(ptxdiff(["\n.entry k( {", ""]), (2, "error: a.ptx: line 2: expected a directive, found `{`\n".into()));
}

#[test]
fn an_invalid_index_into_an_array_in_registers_is_no_difference() {
    let on_stack =
        ".local .b32 own[2]; mov.u64 d0, own; or.b32 r2, r2, 4096; mad.wide.u32 d0, r2, 4, d0; ld.local.b32 r0, [d0]";
    check("not run", "#; st.global.b32 [out], r0", [on_stack, "mov.b32 r0, 0"]);
}

/// Both builds sum the first `n` elements of `int a[8]`. One has it at the start of a larger frame, and counts the
/// trips apart from the index or pointer. The other has it in registers, where there is nothing beyond it.
#[test]
fn a_loop_over_a_local_array_stays_inside_it() {
    for address in ["mad.wide.u32 d1, r3, 4, d0; add.s32 r3, r3, 1", "add.u64 d1, d1, 4"] {
        let in_frame = format!(
            ".local .b32 frame[4096]; mov.u64 d0, frame; mov.u64 d1, d0; mov.b32 r3, 0; mov.b32 r4, n;
            L: {address}; st.local.b32 [d1], r1; ld.local.b32 r5, [d1]; add.s32 r0, r0, r5;
            add.s32 r4, r4, -1; setp.ne.s32 p, r4, 0; @p bra L"
        );
        let template = "mov.b32 r0, 0; setp.le.s32 p, n, 0; @p ret; #; st.global.b32 [out], r0";
        check("agree", template, [&in_frame, "min.s32 r3, n, 8; mul.lo.s32 r0, r1, r3"]);
        check("differ", template, [&in_frame, "min.s32 r3, n, 3; mul.lo.s32 r0, r1, r3"]);
    }
}

#[test]
fn damaged_files_never_crash_it() {
    let text = kernel("fma.rn.f32 r0, r1, r2, 0f3F800000; mov.b64 d0, {r0, r1}; st.global.v2.b32 [out], {r0, r1}");
    for end in (0..text.len()).step_by(7) {
        let damaged = format!("{}{}", &text[..end], &text[text.len().min(end + 3)..]);
        let (status, output) = ptxdiff([&text, &damaged]);
        assert!(status <= 2, "{damaged}\n{output}");
    }
}

#[test]
fn contraction_agrees_even_where_it_cancels() {
    let template = "mul.rn.f32 r3, r1, r2; #; st.global.b32 [out], r0";
    check("agree", template, ["neg.f32 r3, r3; fma.rn.f32 r0, r1, r2, r3", "mul.f32 r4, r1, r2; sub.f32 r0, r4, r3"]);
}

/// The loop ends when its value stops changing, and what follows it cancels.
#[test]
fn contraction_agrees_after_an_iteration_to_a_fixed_point() {
    let template = "mov.b32 r4, r1; L: mov.b32 r3, r4; fma.rn.f32 r4, r3, 0f3B5BBAD4, r1;
        setp.gt.f32 p, r4, r3; setp.lt.or.f32 p, r4, r3, p; @p bra L;
        mul.rn.f32 r3, r4, r2; neg.f32 r3, r3; #; st.global.b32 [out], r0";
    check("agree", template, ["fma.rn.f32 r0, r4, r2, r3", "mul.f32 r0, r4, r2; add.f32 r0, r0, r3"]);
    check("differ", template, ["fma.rn.f32 r0, r4, r2, r3", "fma.rn.f32 r0, r1, r2, r3"]);
}

#[test]
fn approximate_division_agrees_even_in_an_integer_result() {
    let template = "#; mul.f32 r0, r0, 3.0; setp.eq.f32 p, r0, r1; selp.b32 r0, 1, 0, p; st.global.b32 [out], r0";
    check("agree", template, ["div.rn.f32 r0, r1, 3.0", "mul.f32 r0, r1, 0f3EAAAAAB"]);
}

#[test]
fn lost_precision_differs() {
    let template = "cvt.f64.f32 d0, r1; div.rn.f64 d0, d0, 3.0; #; st.global.b64 [out], d0";
    check("differ", template, ["", "cvt.rn.f32.f64 r0, d0; cvt.f64.f32 d0, r0"]);
}

#[test]
fn integers_must_be_equal() {
    check("differ", "#; st.global.b32 [out], r0", ["shr.s32 r0, r1, 1", "shr.u32 r0, r1, 1"]);
    check("differ", "#; st.global.b32 [out], r0", ["or.b32 r0, r1, 0x40000000", "or.b32 r0, r1, 0x40000001"]);
    check("differ", "setp.#.s32 p, t, n; @p st.global.b32 [out], r1", ["lt", "le"]);
}

#[test]
fn special_floats_are_tried() {
    check("differ", "setp.#.f32 p, r1, r2; @p st.global.b32 [out], r1", ["lt", "ltu"]);
    check(
        "agree",
        "add.f32 r0, r1, r2; setp.nan.f32 p, r0, r0; @p mov.b32 r0, #; st.global.b32 [out], r0",
        ["0x7fc00000", "0x7fffffff"],
    );
}

#[test]
fn variables_are_inputs_and_results() {
    check("differ", "ld.const.f32 r3, [scale]; #.f32 r0, r1, r3; st.global.b32 [out], r0", ["add", "sub"]);
    check("differ", "red.global.#.u32 [total], t", ["add", "max"]);
}

#[test]
fn pointers_to_texts_agree_only_if_the_texts_do() {
    let storing = |name: &str, bytes: &str| {
        let text = kernel(&format!("mov.u64 d0, {name}; st.global.b64 [out], d0"));
        text.replacen(".shared", &format!(".global .b8 {name}[3] = {{{bytes}}}; .shared"), 1)
    };
    assert_eq!(ptxdiff([&storing("ours", "97, 98"), &storing("theirs", "97, 98, 0")]).0, 0);
    assert_eq!(ptxdiff([&storing("ours", "97, 98"), &storing("theirs", "97, 99")]).0, 1);
}

#[test]
fn textures_and_surfaces_are_inputs_and_results() {
    let fetch = "ld.param.u64 d0, [a]; tex.2d.v4.f32.f32 {r3, r4, r5, r6}, [d0, {#}]; st.global.b32 [out], r4";
    check("agree", fetch, ["r1, r2", "r1, r2, r2"]);
    check("differ", fetch, ["r1, r2", "r2, r1"]);
    let write = "ld.param.u64 d0, [b]; shl.b32 r3, t, 2; sust.b.a1d.b32.trap [d0, {#, r3}], {r1}";
    check("differ", write, ["0", "1"]);
}

#[test]
fn a_missing_barrier_differs() {
    let template = "mov.u32 r3, s; mad.lo.s32 r4, t, 4, r3; st.shared.b32 [r4], r1; #; ld.shared.b32 r0, [s]; st.global.b32 [out], r0";
    check("differ", template, ["bar.sync 0", ""]);
}

#[test]
fn the_order_of_atomics_does_not_matter() {
    let add = "ld.param.u64 d0, [b]; red.global.add.f32 [d0], r1; #; red.global.add.f32 [d0], r2";
    check("agree", add, ["", "bar.sync 0"]);
}

#[test]
fn undefined_behaviour_is_no_difference() {
    let remainders = ["rem.u32 r0, r1, n", "div.u32 r0, r1, n; mul.lo.s32 r0, r0, n; sub.s32 r0, r1, r0"];
    check("agree", "#; st.global.b32 [out], r0", remainders);
    // A load through any byte offset, before or after the test that may leave nothing to do.
    let loads = ["ld.global.b32 r0, [d0]; @p ret", "@p ret; ld.global.b32 r0, [d0]"];
    let guarded =
        "cvt.u64.u32 d0, n; add.u64 d0, d0, in; and.b32 r3, n, 3; setp.ne.u32 p, r3, 0; #; st.global.b32 [out], r0";
    check("agree", guarded, loads);
    // An `enum` of three values, with the impossible case sent to different ones.
    let switches = [
        "mov.b32 r0, 30; setp.eq.s32 p, n, 0; @p mov.b32 r0, 10; setp.eq.s32 p, n, 1; @p mov.b32 r0, 20",
        "mov.b32 r0, 10; setp.eq.s32 p, n, 1; selp.b32 r0, 20, r0, p; setp.eq.s32 p, n, 2; selp.b32 r0, 30, r0, p",
    ];
    check("agree", "#; st.global.b32 [out], r0", switches);
}

#[test]
fn padding_is_no_difference_but_a_dropped_zero_is() {
    let after_a_word = |verdict, store| check(verdict, "mov.b32 r0, 0; st.global.b32 [out], r1; #", ["", store]);
    after_a_word("agree", "st.global.b32 [out+4], r7");
    after_a_word("agree", "st.global.v4.u8 [out+4], {r0, r0, r0, r0}");
    after_a_word("differ", "st.global.b32 [out+4], r0");
    after_a_word("differ", "st.global.v2.u16 [out+4], {r0, r0}");
    after_a_word("differ", "st.global.u8 [out+4], r0");
    after_a_word("differ", "st.global.u8 [out+7], r0");
    let after_bytes = "mov.b32 r0, 0; st.global.v4.u8 [out], {r1, r1, r2, r2}; #";
    check("differ", after_bytes, ["", "st.global.v4.u8 [out+4], {r0, r0, r0, r0}"]);
}

#[test]
fn undefined_behaviour_on_one_side_is() {
    check("differ", "#; add.s32 r0, r0, r1; st.global.b32 [out], r0", ["mov.b32 r0, 0", ""]);
    check("differ", "st.global.b32 [out+#], r1", ["0", "2"]);
}

/// The source sets `r0` only for one size, and one build makes up a value for the others. The few trials with that
/// size happen to have zeros in unwritten memory.
#[test]
fn rare_valid_inputs_clear_a_value_that_others_leave_undefined() {
    let template = "#; setp.eq.s32 p, n, 10; selp.b32 r0, r1, r0, p; setp.lt.s32 p, t, n; @p st.global.b32 [out], r0";
    check("agree", template, ["mov.b32 r0, 7", ""]);
}

fn ptxgpu(files: [&str; 2]) -> (i32, String) {
    run(&mut mock::command(env!("CARGO_BIN_EXE_ptxgpu")), files)
}

#[test]
fn without_a_driver_the_gpu_runner_skips() {
    let (status, output) = run(Command::new(env!("CARGO_BIN_EXE_ptxgpu")).arg("--driver=./absent.so"), ["", ""]);
    assert!(status == 0 && output.starts_with("skipped: there is no GPU"), "{output}");
}

#[test]
fn the_gpu_runner_compares_and_times_what_the_gpu_does() {
    // It follows a pointer in a buffer, stores one, and uses both kinds of variable.
    let sound = kernel(
        "ld.global.u64 d0, [in+1024]; ld.global.f32 r3, [d0+-8]; st.global.u64 [out+1024], d0; red.global.add.u32 [total], 1;
        ld.const.f32 r4, [scale]; mul.f32 r3, r3, r4; add.f32 r0, r1, r3; st.global.b32 [out], r0",
    );
    let (status, output) = ptxgpu([&sound, &sound.replace("ret;", "mov.b32 r0, 0; ret;")]);
    assert!(status == 0 && output.ends_with(", took 9216.0 vs 9728.0 us\n1 agree, 0 differ, 0 not run\n"), "{output}");

    let miscompiled = sound.replace("add.f32", "add.f32/*miscompiled*/");
    assert_eq!(ptxdiff([&sound, &miscompiled]).0, 0);
    let (status, output) = ptxgpu([&sound, &miscompiled]);
    assert!(status == 1 && output.starts_with("k: differ") && output.contains("on the GPU, stored"), "{output}");

    let faulting = sound.replace("ret;", "mov.b32 r0, 0; /*trap*/ ret;") + ".entry next() { ret; }";
    let (status, output) = ptxgpu([&faulting, &faulting]);
    assert!(status == 1 && output.contains("cuLaunchKernel failed"), "{output}");
    assert!(output.contains("next: not run, the GPU is unusable after a fault"), "{output}");

    let refused = ptxgpu([&sound, &sound.replace(".version 8.0", "")]);
    assert_eq!(refused, (2, "error: cuModuleLoadData failed with CUDA_ERROR_INVALID_VALUE\n".into()));
}
