//! Safe wrappers for what inkwell lacks or makes long-winded. Nothing here knows the source language.

mod ir;

pub use ir::{Ir, Type, UNNAMED, Value, built, constant};
