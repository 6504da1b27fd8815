//! Safe wrappers for what inkwell lacks or makes long-winded. Nothing here knows the source language.

mod atomic;
mod bitcode;
mod edit;
mod ir;
mod lines;
mod machine;
mod process;
mod read;
mod rearrange;
mod session;
mod shape;

pub use atomic::Synchrony;
pub use bitcode::lazy_session;
pub use edit::{VECTOR_WIDTH, align_after, has_side_effects, result_of};
pub use ir::{Ir, Type, UNNAMED, Value, built, constant};
pub use lines::{LineTable, Scope};
pub use machine::Machine;
pub use process::prepare_process;
pub use read::{Node, space_number};
pub use rearrange::{LoopProperty, body};
pub use session::{Reports, session};
pub use shape::Step;
