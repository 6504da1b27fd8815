//! A GPU compiler for CUDA C++, HIP, OpenCL C and C.
//!
//! Source and [`Options`] go in; bytes and structured diagnostics come out. A compilation prints nothing, writes no
//! file and shares nothing with others, so any number may run at once.
//!
//! ```
//! let source = r#"extern "C" __global__ void fill(int *out) { out[threadIdx.x] = VALUE; }"#;
//! let mut options = rcuda::Options::default();
//! options.target.processor = Some("sm_90".into());
//! options.macros.push(rcuda::Macro::Define("VALUE=7".into()));
//!
//! let ptx = rcuda::compile("fill.cu", source, &options).into_result()?;
//! assert!(String::from_utf8(ptx)?.contains(".entry fill("));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod arguments;
mod compilation;
mod environment;
mod guard;
mod options;
mod pipeline;
mod ptxas;
mod warnings;

pub use compilation::{Compilation, Kernel, Refused, compile, compile_file};
pub use options::{Macro, Options, Stage, Standard};
pub use ptxas::{Assembled, Ptxas};
pub use rcuda_builtins::opencl::Profile;
pub use rcuda_codegen::{FloatModes, Format};
pub use rcuda_frontend::diagnostic::{Severity, Warning};
pub use rcuda_frontend::language::Dialect;
pub use rcuda_frontend::preprocess::{Dependency, SearchPath, Style as TextStyle};
pub use rcuda_frontend::report::{Place, Remark, Report};
pub use rcuda_sema::tree::Parameter;
pub use rcuda_targets::Request as TargetRequest;
pub use warnings::Warnings;

/// The manual's examples run as tests.
#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Manual;
