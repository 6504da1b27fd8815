//! Single instructions, against values worked out from the ISA document.

use rcuda_ptx::{Approximation, Device, Error, Fault, Launch};

/// Runs `code` in one thread. It may use `h`, `r`, `d` and `p` registers 0 to 3, and leaves its result in the first
/// register 0 that it names.
fn evaluate(code: &str, launch: &Launch) -> Result<u64, Error> {
    let result = code.split(|c: char| !c.is_alphanumeric()).find(|word| ["h0", "r0", "d0", "p0"].contains(word));
    let store = match result.expect("the code names a register 0") {
        "h0" => "st.u16 [out], h0;",
        "r0" => "st.u32 [out], r0;",
        "p0" => "@p0 st.u32 [out], 1;",
        _ => "st.u64 [out], d0;",
    };
    let mut device = Device::default();
    let program = device.load(&format!(
        ".entry k(.param .u64 a) {{ .reg .b16 h<4>; .reg .b32 r<4>; .reg .b64 d<4>, out; .reg .pred p<4>;
         .shared .align 16 .b8 s[32]; ld.param.u64 out, [a]; {code}; {store} }}"
    ))?;
    let out = device.upload(&[0u64]);
    device.launch(&program, "k", launch, &[&out.to_le_bytes()])?;
    Ok(device.read(out, 1)?[0])
}

fn check(cases: &[(&str, u64)]) {
    let wrong = |&(code, expected): &(&str, u64)| {
        let actual = evaluate(code, &Launch::default());
        (actual != Ok(expected)).then(|| format!("{code}: {actual:x?}, not {expected:x}"))
    };
    let wrong: Vec<String> = cases.iter().filter_map(wrong).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn integers() {
    check(&[
        ("add.sat.s32 r0, 0x7fffffff, 1", 0x7fff_ffff),
        ("sub.sat.s32 r0, -2147483648, 1", 0x8000_0000),
        ("add.u16x2 r0, 0x0001ffff, 0x00010001", 0x0002_0000),
        ("mul.hi.s32 r0, -2, 3", 0xffff_ffff),
        ("mul.hi.u64 d0, -1, -1", u64::MAX - 1),
        ("mul.wide.s16 r0, -3, 5", 0xffff_fff1),
        ("mad.wide.u32 d0, 0xffffffff, 2, 3", 0x2_0000_0001),
        ("mul24.hi.u32 r0, 0x1ffffff, 0x10000", 0xff_ffff),
        ("mul24.lo.s32 r0, 0xffffff, 2", 0xffff_fffe),
        ("div.s32 r0, -7, 2", 0xffff_fffd),
        ("rem.s64 d0, -7, 2", u64::MAX),
        ("div.s64 d0, 0x8000000000000000, -1", 1 << 63),
        ("min.u32 r0, -1, 2", 2),
        ("max.relu.s16x2 r0, 0xfffe0003, 0xffff0001", 3),
        ("abs.s16 h0, -5", 5),
        ("sad.s32 r0, -2, 3, 10", 15),
        ("dp4a.s32.u32 r0, 0xff020304, 0xff010101, 1000", 754),
        ("dp2a.hi.u32.s32 r0, 0x00020003, 0xff050000, 0", 13),
        ("add.cc.u32 r1, -1, 1; addc.u32 r0, 5, 0", 6),
        ("sub.cc.u64 d1, 0, 1; subc.cc.u64 d2, 0, 0; subc.u64 d0, 5, 0", 4),
        ("mad.lo.cc.u32 r1, -1, -1, -1; madc.hi.u32 r0, -1, -1, 0", 0xffff_ffff),
        ("cvt.sat.u8.s32 r0, 300", 255),
        ("cvt.s32.s8 r0, 0x80", 0xffff_ff80),
        ("cvt.pack.sat.s8.s32.b32 r0, 200, -200, 0x1234", 0x1234_7f80),
        ("cvt.pack.sat.u16.s32 r0, -1, 70000", 0xffff),
    ]);
}

#[test]
fn bits() {
    check(&[
        ("shl.b32 r0, 1, 32", 0),
        ("shr.s32 r0, -8, 99", 0xffff_ffff),
        ("shr.u16 h0, -1, 4", 0xfff),
        ("shf.l.wrap.b32 r0, 0x80000000, 1, 33", 3),
        ("shf.r.clamp.b32 r0, 1, 7, 40", 7),
        ("clz.b32 r0, 0", 32),
        ("popc.b64 r0, -1", 64),
        ("brev.b32 r0, 6", 0x6000_0000),
        ("bfind.s32 r0, -5", 2),
        ("bfind.shiftamt.u32 r0, 4", 29),
        ("bfind.u64 r0, 0", 0xffff_ffff),
        ("bfe.s32 r0, 0xf0, 4, 4", 0xffff_ffff),
        ("bfe.u32 r0, 0x80000000, 28, 8", 8),
        ("bfi.b32 r0, 0xff, 0x1000, 4, 4", 0x10f0),
        ("bmsk.clamp.b32 r0, 28, 8", 0xf000_0000),
        ("szext.wrap.s32 r0, 0x1f, 5", 0xffff_ffff),
        ("fns.b32 r0, 0xaaaaaaaa, 3, 2", 5),
        ("fns.b32 r0, 0xaaaaaaaa, 2, -1", 1),
        ("prmt.b32 r0, 0x33221180, 0x77665544, 0x8741", 0xff77_4411),
        ("prmt.b32.f4e r0, 0x33221100, 0x77665544, 1", 0x4433_2211),
        ("lop3.b32 r0, 0xf0, 0xcc, 0xaa, 0x96", 0x96),
        ("mov.b32 r0, {1, 2}", 0x2_0001),
        ("mov.b64 {_, r0}, 0x500000004", 5),
        (".reg .b128 q; mov.b128 q, {1, 2}; mov.b128 {_, d0}, q", 2),
        (".reg .v2 .b32 v; mov.v2.b32 v, {1, 2}; mov.b32 r0, v.y", 2),
        ("mov.b32 r0, (1 << 4) + 2 * 3", 22),
    ]);
}

#[test]
fn comparisons() {
    check(&[
        ("setp.lt.s16 p0, 0xffff, 0", 1),
        ("setp.lo.u32 p0, -1, 0", 0),
        ("setp.ne.f32 p0, 0f7FC00000, 1.0", 0),
        ("setp.neu.f32 p0, 0f7FC00000, 1.0", 1),
        ("setp.eq.ftz.f32 p0, 0f00000001, 0f80000000", 1),
        ("mov.pred p1, 0; setp.gt.and.s32 _|p0, 1, 2, !p1", 1),
        ("setp.lt.f16x2 _|p0, 0x3c004000, 0x40003c00", 1),
        ("set.lt.f32.s32 r0, 1, 2", 0x3f80_0000),
        ("set.lt.u32.f16x2 r0, 0x3c004000, 0x40003c00", 0xffff_0000),
        ("set.eq.bf16x2.bf16x2 r0, 1, 1", 0x3f80_3f80),
        ("slct.b32.f32 r0, 1, 2, 0f80000000", 1),
        ("testp.subnormal.f64 p0, 0d0000000000000001", 1),
    ]);
}

#[test]
fn floats() {
    check(&[
        ("add.rp.f32 r0, 1.0, 0f00000001", 0x3f80_0001),
        ("add.rm.f32 r0, 1.0, -1.0", 0x8000_0000),
        ("add.ftz.f32 r0, 0f00000001, 0f00000001", 0),
        ("add.sat.f32 r0, 0f7FC00000, 1.0", 0),
        ("mul.rz.f32 r0, 0f7F000000, 4.0", 0x7f7f_ffff),
        ("fma.rn.f32 r0, 0f3F800001, 0f3F800001, 0fBF800002", 0x2880_0000),
        ("div.rm.f64 d0, -1.0, 3.0", 0xbfd5_5555_5555_5556),
        ("sqrt.rz.f64 d0, 2.0", 0x3ff6_a09e_667f_3bcc),
        ("sqrt.rp.f32 r0, 2.0", 0x3fb5_04f4),
        ("sqrt.rn.f32 r0, -1.0", 0x7fff_ffff),
        ("min.f32 r0, 0f00000000, 0f80000000", 0x8000_0000),
        ("max.f64 d0, 0d7FF8000000000000, 1.0", 0x3ff0_0000_0000_0000),
        ("max.NaN.f16 h0, 0x7e00, 0x3c00", 0x7fff),
        ("min.xorsign.abs.f32 r0, -1.0, 2.0", 0xbf80_0000),
        ("copysign.f32 r0, -1.0, 2.0", 0xc000_0000),
        ("fma.rn.relu.f16x2 r0, 0x4000c000, 0x40004000, 0", 0x4400_0000),
        ("neg.bf16x2 r0, 0x3f80bf80", 0xbf80_3f80),
        ("div.approx.f32 r0, 1.0, 0f7F000000", 0),
        ("rcp.approx.ftz.f64 d0, 3.0", 0x3fd5_5555_0000_0000),
    ]);
}

#[test]
fn conversions() {
    check(&[
        ("cvt.rni.s32.f32 r0, 2.5", 2),
        ("cvt.rmi.s64.f64 d0, -0.5", u64::MAX),
        ("cvt.rzi.u32.f32 r0, -5.0", 0),
        ("cvt.rzi.s32.f32 r0, 1e20", 0x7fff_ffff),
        ("cvt.rzi.s32.f32 r0, 0f7FC00000", 0),
        ("cvt.rpi.f32.f32 r0, -0.5", 0x8000_0000),
        ("cvt.rz.f64.u64 d0, -1", 0x43ef_ffff_ffff_ffff),
        ("cvt.rn.f32.u64 r0, 0x8000008000000001", 0x5f00_0001),
        ("cvt.rn.f16.f32 h0, 65520.0", 0x7c00),
        ("cvt.rn.satfinite.f16.f32 h0, 0f7F800000", 0x7bff),
        ("cvt.rn.f16.f64 h0, 0d3E60000000000001", 1),
        ("cvt.rn.bf16x2.f32 r0, 1.0, 2.0", 0x3f80_4000),
        ("cvt.rna.tf32.f32 r0, 0f3F801000", 0x3f80_2000),
        ("cvt.rn.satfinite.e4m3x2.f32 h0, 1000.0, -1.0", 0x7eb8),
        ("cvt.rn.f16x2.e5m2x2 r0, 0x3c7c", 0x3c00_7c00),
        ("cvt.rn.f16x2.e4m3x2 r0, 0x7f01", 0x7fff_1800),
    ]);
}

#[test]
fn video() {
    check(&[
        ("vabsdiff4.u32.u32.u32.add r0, 0x01020304, 0x04030201, 100", 108),
        ("vadd2.s32.s32.s32.sat r0, 0x7fff0001, 0x00010001, 0", 0x7fff_0002),
        ("vset4.u32.u32.lt r0, 0x01020304, 0x04030201, 0", 0x0101_0000),
        ("mov.b32 r1, 0x0500; mov.b32 r2, 9; vadd.u32.u32.u32 r0.h1, r1.b1, r2, 7", 0xe_0007),
        ("vmin.s32.s32.s32.max r0, -4, 9, -2", 0xffff_fffe),
        ("mov.b32 r1, 3; vmad.s32.s32.s32 r0, -r1, r1, 1", 0xffff_fff8),
    ]);
}

#[test]
fn memory() {
    check(&[
        ("st.shared.v2.u16 [s+4], {1, 0xfffe}; ld.shared.s8 r0, [s+6]", 0xffff_fffe),
        ("cvta.shared.u64 d1, s; st.u32 [d1+8], 7; ld.shared.u32 r0, [s+8]", 7),
        ("cvta.shared.u64 d1, s; isspacep.global p0, d1", 0),
        ("st.shared.u32 [s], 3; atom.shared.inc.u32 r1, [s], 3; ld.shared.u32 r0, [s]", 0),
        ("st.shared.u32 [s], 0; red.shared.min.s32 [s], -1; atom.shared.cas.b32 r0, [s], 1, 2", 0xffff_ffff),
        ("st.u32 [out], 0x3c003c00; red.add.noftz.f16x2 [out], 0x40003c00; ld.u32 r0, [out]", 0x4200_4000),
        ("st.u64 [out], -1; cp.async.ca.shared.global [s], [out], 8, 3; ld.shared.u64 d0, [s]", 0xff_ffff),
        (
            ".global .b32 texels[8] = {1, 2, 3, 4, 5, 6, 7, 8}; mov.u64 d1, texels; mov.u64 d2, 0;
            tex.1d.v4.u32.s32 {r0, r1, r2, r3}, [d1, d2, {1}]",
            5,
        ),
        ("alloca.u64 d1, 24, 16; st.local.u64 [d1+16], 9; ld.local.u64 d0, [d1+16]", 9),
        (
            "mbarrier.init.shared.b64 [s], 2; mbarrier.arrive.shared.b64 d1, [s]; mbarrier.test_wait.shared.b64 p0, [s], d1",
            0,
        ),
        (
            "mbarrier.init.shared.b64 [s], 1; mbarrier.arrive.shared.b64 d1, [s]; mbarrier.test_wait.shared.b64 p0, [s], d1",
            1,
        ),
        ("T: .branchtargets A, B; mov.b32 r0, 1; brx.idx r0, T; A: mov.b32 r0, 5; B: add.s32 r0, r0, 1", 2),
    ]);
}

#[test]
fn approximations_move_by_their_bounds() {
    let at = |code, approximation| evaluate(code, &Launch { approximation, ..Launch::default() });
    for (code, [down, nearest, up]) in [
        ("ex2.approx.f32 r0, 0.5", [0x3fb5_04f2, 0x3fb5_04f3, 0x3fb5_04f5]),
        ("rcp.approx.f32 r0, 3.0", [0x3eaa_aaaa, 0x3eaa_aaab, 0x3eaa_aaab]),
        ("lg2.approx.f32 r0, 1.5", [0x3f15_c017, 0x3f15_c01a, 0x3f15_c01e]),
        ("ex2.approx.f32 r0, -148.5", [0, 1, 3]),
        ("ex2.approx.f32 r0, 0.0", [0x3f80_0000; 3]),
    ] {
        let results = [Approximation::Down, Approximation::Nearest, Approximation::Up].map(|side| at(code, side));
        assert_eq!(results, [Ok(down), Ok(nearest), Ok(up)], "{code}");
    }
}

#[test]
fn faults() {
    let outside = |space, address| Fault::OutOfBounds { space, address };
    for (code, expected) in [
        ("ld.shared.u32 r0, [s+32]", outside("shared", 0x8_0020)),
        ("ld.shared.v2.u32 {r0, r1}, [s+4]", Fault::Misaligned(0x8_0004)),
        (".local .b32 l; ld.local.u32 r0, [l+4]", outside("local", 0x1_0004)),
        ("ld.global.u32 r0, [out+8]", outside("global", 0x2b5c_9e00_0000_0008)),
        ("tcgen05.ld.sync.aligned.16x64b.x1.b32 {r0}, [r1]", Fault::Unsupported),
        ("add.strange.s32 r0, 1, 2", Fault::Unsupported),
        ("mov.b32 r0, %pm3", Fault::Unsupported),
        ("L: mov.b32 r0, 1; bra L", Fault::OutOfSteps),
        ("mov.b32 r0, 1; trap", Fault::Trap),
    ] {
        let result = evaluate(code, &Launch { max_steps: 1000, ..Launch::default() });
        std::assert_matches!(&result, Err(Error::Fault { fault, .. }) if *fault == expected, "{code}");
    }
}
