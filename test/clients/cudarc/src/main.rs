//! Compiles through cudarc, with whichever library the loader finds, and prints the PTX and then an error.

use cudarc::nvrtc::{CompileOptions, compile_ptx, compile_ptx_with_opts};

const SOURCE: &str = r#"extern "C" __global__ void wave(float *x) { x[threadIdx.x] = sin(*x) / SCALE; }"#;

fn main() {
    let options = CompileOptions {
        arch: Some("compute_80"),
        ftz: Some(true),
        use_fast_math: Some(true),
        maxrregcount: Some(32),
        include_paths: vec!["include".into()],
        options: vec!["-DSCALE=3".into()],
        ..CompileOptions::default()
    };
    println!("{}", compile_ptx_with_opts(SOURCE, options).unwrap().to_src());
    println!("{:?}", compile_ptx(SOURCE).unwrap_err());
}
