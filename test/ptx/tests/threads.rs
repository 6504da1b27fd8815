//! Calls, the runtime's functions, and threads that work together.

use rcuda_ptx::{Device, Error, Fault, Launch, Order};

/// Runs `body` in one block, and gives each thread's `r0` and what was printed. `t` is the thread's index.
fn run_in(order: Order, threads: u32, prelude: &str, body: &str) -> Result<(Vec<u32>, String), Error> {
    let mut device = Device::default();
    let program = device.load(&format!(
        "{prelude} .entry k(.param .u64 a) {{ .reg .b32 r<16>, t; .reg .b64 d<4>; .reg .pred p<4>;
         .shared .align 16 .b8 s[1024]; mov.u32 t, %tid.x; {body};
         ld.param.u64 d0, [a]; mad.wide.u32 d0, t, 4, d0; st.global.u32 [d0], r0; }}"
    ))?;
    let out = device.upload(&vec![0u32; threads as usize]);
    let launch = Launch { block: [threads, 1, 1], order, max_steps: 1 << 22, ..Launch::default() };
    let report = device.launch(&program, "k", &launch, &[&out.to_le_bytes()])?;
    Ok((device.read(out, threads as usize)?, report.output))
}

/// Checks each thread's result, in every order.
fn check(threads: u32, prelude: &str, body: &str, expected: impl Fn(u32) -> u32) {
    for order in [Order::Ascending, Order::Descending, Order::Interleaved(1)] {
        let (results, _) = run_in(order, threads, prelude, body).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(results, (0..threads).map(&expected).collect::<Vec<_>>(), "{order:?}: {body}");
    }
}

fn fault(threads: u32, prelude: &str, body: &str) -> Option<Fault> {
    let Err(Error::Fault { fault, .. }) = run_in(Order::Ascending, threads, prelude, body) else { return None };
    Some(fault)
}

#[test]
fn shuffles() {
    check(64, "", "shfl.sync.bfly.b32 r0, t, 5, 31, -1", |t| t ^ 5);
    check(32, "", "shfl.sync.up.b32 r0, t, 3, 0x1800, -1", |t| if t % 8 < 3 { t } else { t - 3 });
    check(
        32,
        "",
        "shfl.sync.down.b32 r1|p0, t, 2, 31, -1; selp.b32 r0, r1, 99, p0",
        |t| if t < 30 { t + 2 } else { 99 },
    );
    check(32, "", "shfl.sync.idx.b32 r0, t, 17, 0x101f, -1", |t| t / 16 * 16 + 1);
    let divergent =
        "setp.lt.u32 p0, t, 9; @p0 shfl.sync.idx.b32 r0, t, 20, 31, -1; @!p0 shfl.sync.idx.b32 r0, t, 2, 31, -1";
    check(32, "", divergent, |t| if t < 9 { 20 } else { 2 });
}

#[test]
fn votes_matches_and_reductions() {
    check(40, "", "setp.lt.u32 p0, t, 34; vote.sync.ballot.b32 r0, !p0, -1", |t| if t < 32 { 0 } else { 0xfc });
    check(32, "", "and.b32 r1, t, 1; match.any.sync.b32 r0, r1, -1", |t| 0x5555_5555 << (t % 2));
    check(32, "", "sub.s32 r1, 5, t; redux.sync.min.s32 r0, r1, -1", |_| -26i32 as u32);
    check(32, "", "setp.lt.u32 p0, t, 4; @p0 activemask.b32 r1; activemask.b32 r0; @p0 sub.s32 r0, r0, r1", |t| {
        if t < 4 { !0xf } else { !0 }
    });
}

#[test]
fn barriers() {
    let place = "mov.u32 r2, s; mad.lo.s32 r1, t, 4, r2; st.shared.u32 [r1], t";
    check(
        96,
        "",
        &format!("{place}; bar.sync 0; sub.s32 r3, 95, t; mad.lo.s32 r1, r3, 4, r2; ld.shared.u32 r0, [r1]"),
        |t| 95 - t,
    );
    check(70, "", "setp.lt.u32 p0, t, 50; bar.red.popc.u32 r0, 0, p0", |_| 50);
    let handover =
        "setp.lt.u32 p0, t, 32; @p0 bar.arrive 1, 64; @!p0 bar.sync 1, 64; @p0 exit; ld.shared.u32 r0, [r1-128]";
    check(64, "", &format!("{place}; {handover}"), |t| t.saturating_sub(32));
    assert_eq!(fault(64, "", "setp.lt.u32 p0, t, 32; @p0 bar.sync 1; @!p0 bar.sync 2"), Some(Fault::Deadlock));
}

#[test]
fn a_spin_lock_makes_progress() {
    let body = "L: atom.global.cas.b32 r1, [lock], 0, 1; setp.ne.u32 p0, r1, 0; @p0 bra L;
        ld.volatile.global.u32 r1, [n]; add.s32 r1, r1, 1; st.volatile.global.u32 [n], r1;
        atom.global.exch.b32 r1, [lock], 0; bar.sync 0; ld.global.u32 r0, [n]";
    check(64, ".global .u32 lock, n;", body, |_| 64);
}

#[test]
fn recursion_through_a_pointer_in_an_initialiser() {
    let prelude = ".func (.param .b32 out) factorial(.param .b32 in);
        .global .align 8 .u8 table[8] = {0xFF(factorial), 0xFF00(factorial), 0xFF0000(factorial), 0xFF000000(factorial),
            0xFF00000000(factorial), 0xFF0000000000(factorial), 0, 0};
        .global .u64 pointer = generic(table);
        .func (.param .b32 out) factorial(.param .b32 in) { .reg .b32 n, m; .reg .b64 f; .reg .pred p;
            ld.param.b32 n, [in]; st.param.b32 [out], 1; setp.eq.u32 p, n, 0; @p ret;
            ld.global.u64 f, [pointer]; ld.u64 f, [f];
            { .param .b32 x, y; sub.s32 m, n, 1; st.param.b32 [x], m; P: .callprototype (.param .b32 _) _ (.param .b32 _);
              call (y), f, (x), P; ld.param.b32 m, [y]; }
            mul.lo.s32 n, n, m; st.param.b32 [out], n; ret; }";
    let call =
        |n: &str| format!(".param .b32 x, y; st.param.b32 [x], {n}; call (y), factorial, (x); ld.param.b32 r0, [y]");
    check(8, prelude, &call("t"), |t| (1..=t).product());
    assert_eq!(fault(1, prelude, &call("-1")), Some(Fault::StackOverflow));
    assert_eq!(fault(1, ".extern .func f();", "call f, ()"), Some(Fault::Undefined("f".into())));
}

#[test]
fn printf_formats_as_c_does() {
    let format =
        "%5.1f|%-3d|%hhx|%llu|%.2s|%*c|%%\n\0".bytes().map(|byte| byte.to_string()).collect::<Vec<_>>().join(",");
    let prelude = format!(
        ".extern .func (.param .b32 r) vprintf(.param .b64 f, .param .b64 a); .global .b8 text[] = {{{format}}};"
    );
    let body = ".local .align 8 .b8 l[40]; .param .b64 f, arguments; .param .b32 count;
        st.local.f64 [l], 2.25; st.local.v2.u32 [l+8], {-7, 0x1ff}; st.local.u64 [l+16], -1; mov.u64 d1, text;
        st.local.u64 [l+24], d1; st.local.v2.u32 [l+32], {2, 65}; cvta.local.u64 d2, l;
        st.param.b64 [f], d1; st.param.b64 [arguments], d2; call (count), vprintf, (f, arguments); ld.param.b32 r0, [count]";
    let expected = (vec![7], "  2.2|-7 |ff|18446744073709551615|%5| A|%\n".into());
    assert_eq!(run_in(Order::Ascending, 1, &prelude, body), Ok(expected));
}

/// Fills shared memory with a 16 by 16 matrix of halves whose element at `i` is `i % 7`.
const MATRIX: &str = "mov.u32 r15, s; mov.b32 r14, t;
    F: rem.u32 r1, r14, 7; cvt.rn.f16.u32 r1, r1; mad.lo.s32 r2, r14, 2, r15; st.shared.b16 [r2], r1;
    add.s32 r14, r14, 32; setp.lt.u32 p0, r14, 256; @p0 bra F; bar.sync 0";

/// An element of that matrix's square.
fn square(row: u32, column: u32) -> u32 {
    (0..16).map(|k| (16 * row + k) % 7 * ((16 * k + column) % 7)).sum()
}

#[test]
fn ldmatrix_feeds_mma() {
    let product = "and.b32 r1, t, 15; shr.u32 r2, t, 4; mad.lo.s32 r1, r1, 32, r15; mad.lo.s32 r2, r2, 16, r1;
        ldmatrix.sync.aligned.m8n8.x4.shared.b16 {r4, r5, r6, r7}, [r2];
        ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {r8, r9}, [r1];
        mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {r10, r11, r12, r13}, {r4, r5, r6, r7}, {r8, r9}, {0, 0, 0, 0}";
    for element in 0..4 {
        let body = format!("{MATRIX}; {product}; cvt.rni.u32.f32 r0, r1{element}");
        check(32, "", &body, |t| square(t / 4 + element / 2 * 8, t % 4 * 2 + element % 2));
    }
}

#[test]
fn wmma_multiplies() {
    let product = ".reg .b32 a<8>, b<8>, c<8>;
        wmma.load.a.sync.aligned.row.m16n16k16.shared.f16 {a0, a1, a2, a3, a4, a5, a6, a7}, [s], 16;
        wmma.load.b.sync.aligned.row.m16n16k16.shared.f16 {b0, b1, b2, b3, b4, b5, b6, b7}, [s];
        wmma.mma.sync.aligned.row.row.m16n16k16.f32.f32 {c0, c1, c2, c3, c4, c5, c6, c7},
            {a0, a1, a2, a3, a4, a5, a6, a7}, {b0, b1, b2, b3, b4, b5, b6, b7}, {0, 0, 0, 0, 0, 0, 0, 0};
        wmma.store.d.sync.aligned.col.m16n16k16.shared.f32 [s], {c0, c1, c2, c3, c4, c5, c6, c7}, 16;
        mad.lo.s32 r1, t, 28, r15; ld.shared.f32 r1, [r1]; cvt.rni.u32.f32 r0, r1";
    check(32, "", &format!("{MATRIX}; {product}"), |t| square(7 * t % 16, 7 * t / 16));
}
