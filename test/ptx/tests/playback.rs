//! Launches are recorded, and `ptxplay` repeats them.

mod mock;

use std::process::Command;

use rcuda_ptx::{Device, Launch};

/// It follows a pointer in a buffer and one in a variable's initialiser, and stores a pointer.
const KERNEL: &str = ".version 8.0
    .global .f32 bias = 0f3f800000; .global .u64 to_bias = generic(bias); .global .u32 count;
    .entry k(.param .u64 a) {
        .reg .b64 d<3>; .reg .f32 f<2>;
        ld.param.u64 d0, [a]; ld.u64 d1, [d0]; ld.global.u64 d2, [to_bias]; ld.f32 f0, [d1]; ld.f32 f1, [d2];
        add.f32 f0, f0, f1; st.f32 [d1], f0; st.u64 [d0+8], d2; red.global.add.u32 [count], 1; ret;
    }";

#[test]
#[ignore = "the next test runs it in an environment that asks for recordings"]
fn launches() {
    for ptx in [KERNEL.into(), KERNEL.replace("add.f32", "add.f32/*miscompiled*/"), KERNEL.replace("ret;", "trap;")] {
        let mut device = Device::default();
        let (program, value) = (device.load(&ptx).unwrap(), device.upload(&[2f32]));
        let pointers = device.upload(&[value, 0]).to_le_bytes();
        for _ in 0..2 {
            assert_eq!(device.launch(&program, "k", &Launch::default(), &[&pointers]).is_err(), ptx.contains("trap"));
        }
    }
}

#[test]
fn only_the_launches_that_the_gpu_gets_wrong_differ() {
    let folder = tempfile::tempdir().unwrap();
    let mut recorder = Command::new(std::env::current_exe().unwrap());
    assert!(recorder.arg("--ignored").env("RCUDA_RECORD", folder.path()).output().unwrap().status.success());
    let files = folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    let modules = files.filter(|file| file.extension().unwrap() == "ptx");
    let output = mock::command(env!("CARGO_BIN_EXE_ptxplay")).args(modules).output().unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("the GPU left 0x3f800000 and the simulator 0x40400000"), "{report}");
    assert!(report.ends_with("2 agree, 2 differ, 2 not run\n") && output.status.code() == Some(1), "{report}");
}
