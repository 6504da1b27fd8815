//! The library's entry points and their result.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use rcuda_frontend::diagnostic::Severity;
use rcuda_frontend::preprocess::{Dependency, read_source};
use rcuda_frontend::report::{Remark, Report};

use crate::guard::guarded;
use crate::{Options, Parameter, pipeline};

/// The result of compiling one source.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Compilation {
    /// `None` exactly when a diagnostic is an error.
    pub output: Option<Vec<u8>>,
    pub diagnostics: Vec<Report>,
    /// Whether it failed through a fault in rcuda.
    pub is_internal_error: bool,
    /// The kernels in the output.
    pub kernels: Vec<Kernel>,
    /// If code that kernels run has errors: each kernel's name, with the first error in the code that it runs.
    pub kernel_verdicts: Vec<(String, Option<Report>)>,
    /// The symbol for each of [`Options::name_expressions`].
    pub lowered_names: Vec<String>,
    /// What ptxas printed, if it made the output.
    pub ptxas_log: String,
    /// The headers that were read from disk.
    pub dependencies: Vec<Dependency>,
    /// How long each phase took, in order.
    pub timings: Vec<(&'static str, Duration)>,
}

/// What a host needs to launch a kernel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Kernel {
    /// As the source spells it, such as `ops::fill<float>`.
    pub name: String,
    /// The name by which the vendor's driver finds it.
    pub symbol: String,
    pub parameters: Vec<Parameter>,
}

impl Compilation {
    /// The output, without any warnings, or else the diagnostics.
    pub fn into_result(self) -> Result<Vec<u8>, Refused> {
        self.output.ok_or(Refused { diagnostics: self.diagnostics })
    }

    pub(crate) fn refused(report: Report) -> Self {
        Self { diagnostics: vec![report], ..Self::default() }
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|report| report.severity == Severity::Error)
    }
}

/// The diagnostics of a compilation that gave no output. It shows as the command prints them.
#[derive(Clone)]
pub struct Refused {
    pub diagnostics: Vec<Report>,
}

impl fmt::Display for Refused {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.diagnostics.iter().try_for_each(|report| writeln!(formatter, "{report}"))
    }
}

/// `unwrap` and `main` show this form, and a compiler's messages are meant to be read.
impl fmt::Debug for Refused {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "\n{self}")
    }
}

impl std::error::Error for Refused {}

/// Compiles `source`. No file need have `name`: it appears in diagnostics, its suffix chooses the language, and its
/// folder is searched for quoted includes.
pub fn compile(name: impl AsRef<Path>, source: impl AsRef<[u8]>, options: &Options) -> Compilation {
    let (name, source) = (name.as_ref(), source.as_ref());
    guarded(|| pipeline::run(name, source, options)).unwrap_or_else(|fault| {
        let mut report = Report::error(format!("internal compiler error in '{}': {fault}", name.display()));
        let message = "this is a fault in rcuda; the output of -E reproduces it".to_owned();
        report.notes.push(Remark { message, place: None });
        Compilation { is_internal_error: true, ..Compilation::refused(report) }
    })
}

/// Compiles the file at `path`, or standard input for `-`.
pub fn compile_file(path: impl AsRef<Path>, options: &Options) -> Compilation {
    let path = path.as_ref();
    let (name, source) = if path == Path::new("-") {
        (Path::new("<stdin>"), read_source(io::stdin().by_ref(), 0))
    } else {
        (path, File::open(path).and_then(|file| read_source(&file, file.metadata()?.len())))
    };
    match source {
        Ok(source) => compile(name, source, options),
        Err(error) => Compilation::refused(Report::error(format!("cannot read '{}': {error}", name.display()))),
    }
}
