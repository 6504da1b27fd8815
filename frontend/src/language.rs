//! The dialect switches of the one front end.

/// A source language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// C in which every function is a device function.
    C,
    Cuda,
    Hip,
    /// OpenCL C, whose year is 1999 before version 2.0 and 2011 from then on.
    OpenCl,
}

/// A dialect and the year of its base standard, such as 2011 for C11 or 2017 for C++17.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    pub dialect: Dialect,
    pub year: u16,
}

impl Language {
    pub fn is_cxx(self) -> bool {
        matches!(self.dialect, Dialect::Cuda | Dialect::Hip)
    }
}
