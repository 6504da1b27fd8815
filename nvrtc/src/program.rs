//! An `nvrtcProgram`: a source, and the results of its latest compilation. Nothing here sees a pointer.

use std::ffi::{CStr, CString};
use std::fmt::Display;
use std::path::PathBuf;

use rcuda::{Compilation, Report, Stage};

use crate::options::{self, Request};
use crate::status::{Failure, Status};
use crate::timing;

/// Says whether the client wants the compilation abandoned.
pub type Cancels = Box<dyn Fn() -> bool>;

#[derive(Default)]
pub struct Program {
    name: PathBuf,
    source: Vec<u8>,
    headers: Vec<(String, Vec<u8>)>,
    name_expressions: Vec<String>,
    pub cancels: Option<Cancels>,
    was_compiled: bool,
    log: String,
    ptx: Vec<u8>,
    cubin: Cubin,
    /// The symbol of each name expression, for each compilation that succeeded. Clients keep pointers to these.
    lowered_names: Vec<Vec<CString>>,
}

/// Many clients name an `sm_` architecture and take only the PTX, so ptxas runs when its result is first asked for.
#[derive(Default)]
enum Cubin {
    #[default]
    None,
    Pending(Box<Request>),
    Made(Status<Vec<u8>>),
}

impl Program {
    pub fn new(name: PathBuf, source: Vec<u8>, headers: Vec<(String, Vec<u8>)>) -> Self {
        let name = if name.as_os_str().is_empty() { "default_program".into() } else { name };
        Self { name, source, headers, ..Self::default() }
    }

    pub fn add_name_expression(&mut self, expression: &str) -> Status {
        if self.was_compiled {
            return Err(Failure::NameExpressionAfterCompilation);
        }
        self.name_expressions.push(expression.into());
        Ok(())
    }

    pub fn compile(&mut self, words: &[&[u8]]) -> Status {
        (self.log, self.ptx, self.cubin) = Default::default();
        let mut request = options::parse(words).map_err(|message| self.fail(Failure::InvalidOption, message))?;
        self.was_compiled = true;
        self.check_not_cancelled()?;
        let compilation = self.run(&mut request);
        self.check_not_cancelled()?;
        for report in &compilation.diagnostics {
            let text = report.render(false);
            self.log += text.split_inclusive('\n').next().filter(|_| request.has_brief_diagnostics).unwrap_or(&text);
        }
        self.record_times(&request, &compilation)?;
        let is_our_fault = compilation.is_internal_error;
        self.ptx = compilation.output.ok_or(if is_our_fault { Failure::Internal } else { Failure::Compilation })?;
        self.keep_lowered_names(compilation.lowered_names)?;
        if request.is_real && request.options.stage != Stage::Check {
            // A client that passes flags to ptxas expects its messages in the log.
            let is_eager = !request.ptxas.arguments.is_empty() && request.ptxas.find().is_ok();
            self.cubin = Cubin::Pending(Box::new(request));
            if is_eager {
                self.cubin()?;
            }
        }
        Ok(())
    }

    fn run(&mut self, request: &mut Request) -> Compilation {
        let options = &mut request.options;
        options.name_expressions = self.name_expressions.clone();
        options.search.memory = std::mem::take(&mut self.headers);
        let compilation = rcuda::compile(&self.name, &self.source, options);
        self.headers = std::mem::take(&mut options.search.memory);
        compilation
    }

    fn check_not_cancelled(&self) -> Status {
        if self.cancels.as_ref().is_some_and(|cancels| cancels()) { Err(Failure::Cancelled) } else { Ok(()) }
    }

    fn keep_lowered_names(&mut self, symbols: Vec<String>) -> Status {
        let symbols = symbols.into_iter().map(CString::new).collect::<Result<_, _>>().or(Err(Failure::Internal))?;
        if self.lowered_names.last() != Some(&symbols) {
            self.lowered_names.push(symbols);
        }
        Ok(())
    }

    fn record_times(&mut self, request: &Request, compilation: &Compilation) -> Status {
        match &request.time_table {
            Some(file) if file.as_os_str() == "-" => self.log += &timing::table(&self.name, &compilation.timings, true),
            Some(file) => timing::append_table(file, &self.name, &compilation.timings).map_err(|error| {
                self.fail(Failure::TimeFile, format_args!("cannot write '{}': {error}", file.display()))
            })?,
            None => {}
        }
        let Some(file) = &request.time_trace else { return Ok(()) };
        timing::write_trace(file, &compilation.timings).map_err(|error| {
            self.fail(Failure::TimeTraceFile, format_args!("cannot write '{}': {error}", file.display()))
        })
    }

    /// Adds the reason for a failure to the log.
    fn fail(&mut self, failure: Failure, reason: impl Display) -> Failure {
        self.log += &Report::error(reason.to_string()).render(false);
        failure
    }

    pub fn log(&self) -> &[u8] {
        self.log.as_bytes()
    }

    pub fn ptx(&self) -> &[u8] {
        &self.ptx
    }

    /// Empty for a virtual architecture.
    pub fn cubin(&mut self) -> Status<&[u8]> {
        if let Cubin::Pending(request) = &self.cubin {
            let failure = if request.ptxas.find().is_ok() { Failure::Compilation } else { Failure::BuiltinOperation };
            let assembled = request.ptxas.assemble(&self.ptx, &request.options);
            self.log.extend(assembled.iter().map(|assembled| assembled.log.as_str()));
            self.cubin = Cubin::Made(assembled.map(|it| it.cubin).map_err(|reason| self.fail(failure, reason)));
        }
        match &self.cubin {
            Cubin::Made(cubin) => cubin.as_deref().map_err(|&failure| failure),
            _ => Ok(&[]),
        }
    }

    pub fn lowered_name(&self, expression: &str) -> Status<&CStr> {
        let symbols = self.lowered_names.last().ok_or(Failure::LoweredNameBeforeCompilation)?;
        let mut named = self.name_expressions.iter().zip(symbols);
        named.find(|named| named.0 == expression).map(|named| &**named.1).ok_or(Failure::NameExpressionNotValid)
    }
}
