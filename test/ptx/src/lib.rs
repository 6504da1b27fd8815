//! A deterministic PTX simulator, written from the PTX ISA document.
//!
//! ```
//! use rcuda_ptx::{Device, Launch};
//!
//! let mut device = Device::default();
//! let program = device.load(
//!     ".entry store(.param .u64 p) { .reg .b64 a; ld.param.u64 a, [p]; st.global.u32 [a], 42; ret; }",
//! )?;
//! let buffer = device.upload(&[0u32]);
//! let report = device.launch(&program, "store", &Launch::default(), &[&buffer.to_le_bytes()])?;
//! assert_eq!((device.read::<u32>(buffer, 1)?, report.instructions), (vec![42], 3));
//! # Ok::<(), rcuda_ptx::Error>(())
//! ```
//!
//! Text becomes a tree in `syntax`, `decode` lowers that to the register machine of `code`, and `machine` runs it.

mod code;
mod decode;
mod device;
pub mod diff;
mod driver;
mod error;
mod float;
mod machine;
mod playback;
mod random;
mod recording;
mod syntax;

pub use device::{Device, Program};
pub use driver::{DriverError, Gpu};
pub use error::{Error, Fault};
pub use float::Approximation;
pub use machine::{Launch, Order, Report};
pub use playback::{Played, play};
