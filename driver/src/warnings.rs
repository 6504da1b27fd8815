//! Which diagnostics the caller gets, and how severe each is.

use rcuda_frontend::diagnostic::{Diagnostic, Severity, Warning};
use rcuda_frontend::report::Report;
use rcuda_frontend::source::Sources;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Options;

/// The most warnings that one compilation reports.
const WARNING_LIMIT: usize = 1000;

/// What the `-w` and `-W` flags choose. By default every warning is on, and none is an error.
#[derive(Clone, Debug, Default)]
pub struct Warnings {
    pub silent: bool,
    pub as_errors: bool,
    pub disabled: FxHashSet<Warning>,
    /// The warnings for which `as_errors` is overridden.
    pub errors: FxHashMap<Warning, bool>,
}

impl Warnings {
    /// Applies what follows `-W`. A name that only other compilers know changes nothing.
    pub fn apply(&mut self, flag: &str) {
        let (is_on, rest) = flag.strip_prefix("no-").map_or((true, flag), |rest| (false, rest));
        let error_kinds = rest.strip_prefix("error=");
        if rest == "error" || error_kinds.is_some_and(|kinds| kinds.split(',').any(|kind| kind == "all-warnings")) {
            self.as_errors = is_on;
        }
        self.silent |= flag == "no-everything";
        let Ok(warning) = error_kinds.unwrap_or(rest).parse() else { return };
        if error_kinds.is_some() {
            self.errors.insert(warning, is_on);
        }
        if is_on {
            self.disabled.remove(&warning);
        } else if error_kinds.is_none() {
            self.disabled.insert(warning);
        }
    }

    /// How `diagnostic` is reported, if at all.
    fn severity(&self, diagnostic: &Diagnostic, sources: &Sources) -> Option<Severity> {
        let Severity::Warning(kind) = diagnostic.severity else { return Some(Severity::Error) };
        if self.silent || self.disabled.contains(&kind) || diagnostic.span.is_some_and(|at| !sources.is_users(at.first))
        {
            return None;
        }
        let is_error = self.errors.get(&kind).copied().unwrap_or(self.as_errors && kind != Warning::PragmaMessage);
        Some(if is_error { Severity::Error } else { diagnostic.severity })
    }
}

/// The reports for a compilation's diagnostics. One that several template instances repeat is given once.
pub(crate) fn reports(diagnostics: &[Diagnostic], sources: &Sources, options: &Options) -> Vec<Report> {
    let (mut reports, mut errors) = (Vec::new(), 0);
    let mut seen = FxHashSet::default();
    for diagnostic in diagnostics.iter().filter(|diagnostic| seen.insert((diagnostic.span, &diagnostic.message))) {
        let Some(severity) = options.warnings.severity(diagnostic, sources) else { continue };
        if severity != Severity::Error && reports.len() - errors >= WARNING_LIMIT {
            continue;
        }
        errors += usize::from(severity == Severity::Error);
        if errors > options.error_limit && options.error_limit != 0 {
            let limit = options.error_limit;
            reports.push(Report::error(format!("stopped at the limit of {limit} errors; -ferror-limit=0 shows all")));
            break;
        }
        let mut report = Report { severity, ..Report::resolve(diagnostic, sources) };
        if let (Severity::Warning(kind), Severity::Error) = (diagnostic.severity, severity) {
            report.message += &format!(" [-Werror={}]", <&str>::from(kind));
        }
        reports.push(report);
    }
    reports
}
