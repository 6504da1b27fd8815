//! One row for each builtin: its prototype, the features it needs and its lowering.

/// How a builtin call becomes IR.
#[derive(Debug)]
pub enum Lowering {
    /// A call to this LLVM intrinsic with the same arguments.
    Intrinsic(&'static str),
}

#[derive(Debug)]
pub struct Builtin {
    pub name: &'static str,
    pub lowering: Lowering,
}

/// The builtin of this name, on any target.
pub fn find(_name: &str) -> Option<&'static Builtin> {
    None
}
