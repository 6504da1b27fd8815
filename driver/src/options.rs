//! Everything a caller chooses about one compilation. The defaults are the command's.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use rcuda_builtins::opencl::Profile;
use rcuda_codegen::{FloatModes, Format};
use rcuda_frontend::language::{Dialect, Language};
use rcuda_frontend::preprocess::{SearchPath, Style};
use rcuda_targets::Request;

use crate::{Ptxas, Warnings};

/// Where a compilation stops, and so what its output is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Preprocessed text.
    Preprocess(Style),
    /// Diagnostics only; the output is empty.
    Check,
    Generate(Format),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Macro {
    /// `NAME`, `NAME=VALUE` or `NAME(a, b)=VALUE`.
    Define(String),
    Undefine(String),
}

/// A language standard, by its year. It parses from the spellings of `-std=` and `-cl-std=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standard {
    C(u16),
    Cxx(u16),
    /// By its version: 120 for OpenCL C 1.2.
    OpenCl(u16),
}

impl FromStr for Standard {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        if let Some(version) = name.to_lowercase().strip_prefix("cl") {
            let versions = [("", 100), ("1.0", 100), ("1.1", 110), ("1.2", 120), ("2.0", 200), ("3.0", 300)];
            let known = versions.into_iter().find(|known| known.0 == version);
            return Ok(Self::OpenCl(known.ok_or("OpenCL C's versions are CL1.0, CL1.1, CL1.2, CL2.0 and CL3.0")?.1));
        }
        Ok(match name.strip_prefix("gnu").or_else(|| name.strip_prefix('c')).unwrap_or_default() {
            "89" | "90" => Self::C(1989),
            "99" => Self::C(1999),
            "11" | "1x" => Self::C(2011),
            "17" | "18" => Self::C(2017),
            "23" | "2x" => Self::C(2023),
            "++98" | "++03" => Self::Cxx(1998),
            "++11" | "++0x" => Self::Cxx(2011),
            "++14" | "++1y" => Self::Cxx(2014),
            "++17" | "++1z" => Self::Cxx(2017),
            "++20" | "++2a" => Self::Cxx(2020),
            "++23" | "++2b" => Self::Cxx(2023),
            _ => return Err("the standards are c89, c99, c11, c17, c23, and c++03 to c++23".into()),
        })
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    /// By default, the file name's suffix decides.
    pub dialect: Option<Dialect>,
    /// By default, C++17, C11 or OpenCL C 1.2.
    pub standard: Option<Standard>,
    /// OpenCL C's extensions and literals. A `standard` outranks the version here.
    pub opencl: Profile,
    pub target: Request,
    pub stage: Stage,
    /// Applied in order, after the predefined macros.
    pub macros: Vec<Macro>,
    /// Headers read before the source.
    pub includes: Vec<PathBuf>,
    /// Expressions such as `fill<float>` or `&table`, read after the source. Each kernel or variable that one names
    /// is instantiated, and [`crate::Compilation::lowered_names`] gives its symbol.
    pub name_expressions: Vec<String>,
    /// Include folders and in-memory headers.
    pub search: SearchPath,
    /// From 0 to 3, as in `-O`.
    pub optimisation: u8,
    pub float: FloatModes,
    /// Gives the IR before any pass. The stage must be IR or bitcode.
    pub as_built: bool,
    pub line_info: bool,
    /// The register limit of kernels that state none of their own.
    pub max_registers: Option<u32>,
    /// Functions and variables with no execution or memory space belong to the device.
    pub default_device: bool,
    /// Host code may use CUB and Thrust, though those libraries' kernels are left out.
    pub own_kernels_only: bool,
    /// External device functions stay in the output even beside kernels, for linking.
    pub relocatable: bool,
    /// The source sees what NVRTC predefines, which is less than nvcc does.
    pub like_nvrtc: bool,
    /// Makes the object a CUBIN instead of PTX.
    pub ptxas: Option<Ptxas>,
    pub warnings: Warnings,
    /// The most errors that are reported; zero for all.
    pub error_limit: usize,
    /// Leaves memory for the system to reclaim, which saves time in a process that is about to end.
    pub leak_memory: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            dialect: None,
            standard: None,
            opencl: Profile::default(),
            target: Request::default(),
            stage: Stage::Generate(Format::Object),
            macros: Vec::new(),
            includes: Vec::new(),
            name_expressions: Vec::new(),
            search: SearchPath::default(),
            optimisation: 3,
            float: FloatModes::default(),
            as_built: false,
            line_info: false,
            max_registers: None,
            default_device: false,
            own_kernels_only: false,
            relocatable: false,
            like_nvrtc: false,
            ptxas: None,
            warnings: Warnings::default(),
            error_limit: 20,
            leak_memory: false,
        }
    }
}

impl Options {
    pub(crate) fn profile(&self) -> Profile {
        let version = if let Some(Standard::OpenCl(version)) = self.standard { version } else { self.opencl.version };
        Profile { version, ..self.opencl.clone() }
    }

    pub(crate) fn language(&self, path: &Path) -> Result<Language, String> {
        let implied = matches!(self.standard, Some(Standard::OpenCl(_))).then_some(Dialect::OpenCl);
        let by_suffix = || dialect_of(path).or_else(|message| implied.ok_or(message));
        let dialect = self.dialect.or(implied.filter(|_| path.extension().is_none())).map_or_else(by_suffix, Ok)?;
        let year = match (dialect, self.standard) {
            (Dialect::OpenCl, None | Some(Standard::OpenCl(_))) if self.profile().has("200") => 2011,
            (Dialect::OpenCl, None | Some(Standard::OpenCl(_))) => 1999,
            (Dialect::OpenCl, _) => {
                return Err(format!("'{}' is OpenCL C; choose its version with -cl-std", path.display()));
            }
            (_, Some(Standard::OpenCl(_))) => {
                return Err(format!(
                    "'{}' is not OpenCL C, but -cl-std is given; add -x cl for OpenCL C",
                    path.display()
                ));
            }
            (Dialect::C, None) => 2011,
            (Dialect::C, Some(Standard::C(year))) => year,
            (Dialect::C, Some(Standard::Cxx(_))) => {
                return Err(format!("'{}' is C, but -std names a C++ standard; add -x cu for C++", path.display()));
            }
            (_, None) => 2017,
            (_, Some(Standard::Cxx(year))) => year,
            (_, Some(Standard::C(_))) => {
                return Err(format!("'{}' is C++, but -std names a C standard; add -x c for C", path.display()));
            }
        };
        Ok(Language { dialect, year })
    }
}

fn dialect_of(path: &Path) -> Result<Dialect, String> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "" | "cu" | "cuh" | "cui" | "ii" | "cpp" | "cc" | "cxx" | "h" | "hpp" => Ok(Dialect::Cuda),
        "hip" => Ok(Dialect::Hip),
        "c" | "i" => Ok(Dialect::C),
        "cl" => Ok(Dialect::OpenCl),
        _ => Err(format!(
            "the suffix of '{}' names no language; choose one with -x cu, -x hip, -x cl or -x c",
            path.display()
        )),
    }
}
