//! The command line, in Clang's and nvcc's spellings, as a list of compilations and the files they write.

mod flags;
mod spelling;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use clap::error::ErrorKind;
use clap::{ArgMatches, ColorChoice, CommandFactory, FromArgMatches};
use rcuda_targets::{PROCESSORS, Target, Triple};

use crate::{
    Dialect, FloatModes, Format, Macro, Options, Profile, Ptxas, SearchPath, Stage, TargetRequest, TextStyle, Warnings,
};
use flags::{CodeFlags, Flags, LanguageName, MessageFormat, OutputFlags};
pub use rcuda_frontend::suggest::nearest;

/// What a command line asks for.
#[derive(Debug)]
pub enum Invocation {
    /// Show the help, the version or a shell's completions.
    Show(String),
    ListProcessors(Option<Triple>),
    ListBuiltins(Target),
    /// Check each source on every processor. Each list holds one source's jobs, and none writes a file.
    Survey(Vec<Vec<Job>>),
    Compile(Build),
}

#[derive(Debug)]
pub struct Build {
    /// One for each source and processor.
    pub jobs: Vec<Job>,
    /// `None` leaves it to the terminal.
    pub colour: Option<bool>,
    pub uses_sarif: bool,
    pub time_report: bool,
}

/// One compilation. In its paths, `-` is a standard stream.
#[derive(Debug)]
pub struct Job {
    pub input: PathBuf,
    pub options: Options,
    pub output: Option<PathBuf>,
    pub depfile: Option<Depfile>,
    /// Where to describe the kernels, in JSON.
    pub kernel_info: Option<PathBuf>,
}

/// A Make rule to write.
#[derive(Debug)]
pub struct Depfile {
    pub path: PathBuf,
    /// Targets that are already in Make's syntax.
    pub targets: Vec<String>,
    /// Targets that are file names.
    pub target_files: Vec<PathBuf>,
    pub lists_system_headers: bool,
    /// Each header gets an empty rule, so that deleting one breaks no build.
    pub has_phony_rules: bool,
}

/// Reads the arguments that follow the command's name. An `Err` says what is wrong with them.
pub fn parse(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Invocation, String> {
    let mut command = Flags::command().no_binary_name(true).bin_name("rcuda");
    // This adds `--help` and `--version`.
    command.build();
    let arguments = spelling::normalise(arguments.into_iter().map(Into::into), &command)?;
    let read = |matches: ArgMatches| Ok((Flags::from_arg_matches(&matches)?, matches));
    match command.try_get_matches_from(arguments).and_then(read) {
        Ok((flags, matches)) => invocation(&flags, &matches),
        Err(shown) if matches!(shown.kind(), ErrorKind::DisplayHelp | ErrorKind::DisplayVersion) => {
            Ok(Invocation::Show(shown.to_string()))
        }
        Err(error) => {
            let text = error.to_string();
            let lines = text.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
            Err(lines
                .filter(|line| !line.is_empty())
                .collect::<Vec<_>>()
                .join("\n")
                .trim_start_matches("error: ")
                .to_owned())
        }
    }
}

fn invocation(flags: &Flags, matches: &ArgMatches) -> Result<Invocation, String> {
    if let Some(shell) = flags.messages.completions {
        return Ok(Invocation::Show(completions(shell)));
    }
    let requests = target_requests(flags);
    if flags.target.print_supported_cpus {
        return Ok(Invocation::ListProcessors(flags.target.target.as_deref().map(str::parse).transpose()?));
    }
    if flags.target.print_builtins {
        return Ok(Invocation::ListBuiltins(target(&requests[0])?));
    }
    if flags.inputs.is_empty() {
        return Err("no input files; try 'rcuda --help'".into());
    }
    let options = options(flags, matches);
    if flags.target.portability {
        return flags
            .inputs
            .iter()
            .map(|input| survey(flags, input, &options))
            .collect::<Result<_, _>>()
            .map(Invocation::Survey);
    }
    let mut jobs = Vec::new();
    for request in &requests {
        let target = target(request)?;
        if flags.output.ptx && !target.triple().is_nvptx() {
            return Err(format!("-ptx needs an NVIDIA target, not {}", target.name()));
        }
        let suffix = if flags.output.cubin { "cubin" } else { suffix(options.stage, target.triple()) };
        let suffix = match &request.processor {
            Some(processor) if requests.len() > 1 => format!("{processor}.{suffix}"),
            _ => suffix.to_owned(),
        };
        let options = Options { target: request.clone(), ..options.clone() };
        jobs.extend(flags.inputs.iter().map(|input| job(flags, input, options.clone(), &suffix)));
    }
    if jobs.iter().filter(|job| job.input == Path::new("-")).count() > 1 {
        return Err("standard input can be read only once, so several processors need a file".into());
    }
    check_distinct_files(&jobs)?;
    let colour = flags.messages.fdiagnostics_color;
    let colour = (colour != ColorChoice::Auto).then_some(colour == ColorChoice::Always);
    let uses_sarif = flags.messages.fdiagnostics_format == MessageFormat::Sarif;
    Ok(Invocation::Compile(Build { jobs, colour, uses_sarif, time_report: flags.messages.ftime_report }))
}

/// A job for each processor that the flags name, or else for all that they allow.
fn survey(flags: &Flags, input: &Path, options: &Options) -> Result<Vec<Job>, String> {
    if input == Path::new("-") {
        return Err("--portability reads its source once for each processor, so it needs a file".into());
    }
    let triple: Option<Triple> = flags.target.target.as_deref().map(str::parse).transpose()?;
    let allowed = Target::all().filter(|target| triple.is_none_or(|it| it.vendor() == target.triple().vendor()));
    let targets = match flags.target.arch.is_empty() {
        true => allowed.collect(),
        false => target_requests(flags).iter().map(target).collect::<Result<Vec<_>, _>>()?,
    };
    let job = |target: Target| {
        let processor = target.processor().map(|processor| processor.name.to_owned());
        let request = TargetRequest { triple: Some(target.triple().name().into()), processor, features: Vec::new() };
        // Only the writer knows all that SPIR-V cannot express.
        let stage = if target.triple().is_spirv() { Stage::Generate(Format::Object) } else { Stage::Check };
        let options = Options { target: request, stage, ..options.clone() };
        Job { input: input.to_owned(), options, output: None, depfile: None, kernel_info: None }
    };
    Ok(targets.into_iter().map(job).collect())
}

fn completions(shell: clap_complete::Shell) -> String {
    let processors = PossibleValuesParser::new(PROCESSORS.iter().map(|processor| processor.name));
    let mut command = Flags::command().mut_arg("arch", |arch| arch.value_parser(processors));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "rcuda", &mut script);
    String::from_utf8_lossy_owned(script)
}

fn target(request: &TargetRequest) -> Result<Target, String> {
    Target::new(request).map_err(|message| {
        let name = request.processor.as_deref().unwrap_or_default();
        match nearest(name, PROCESSORS.iter().map(|processor| processor.name)).filter(|&meant| meant != name) {
            Some(meant) => format!("{message}. Did you mean '{meant}'?"),
            None => message,
        }
    })
}

/// One request for each distinct processor, and at least one.
fn target_requests(flags: &Flags) -> Vec<TargetRequest> {
    let mut processors = Vec::new();
    for name in flags.target.arch.iter().chain(&flags.target.gencode) {
        let name = Some(name.replacen("compute_", "sm_", 1));
        if !processors.contains(&name) {
            processors.push(name);
        }
    }
    processors.resize(processors.len().max(1), None);
    let (triple, features) = (&flags.target.target, &flags.target.mattr);
    let request = |processor| TargetRequest { triple: triple.clone(), processor, features: features.clone() };
    processors.into_iter().map(request).collect()
}

fn options(flags: &Flags, matches: &ArgMatches) -> Options {
    let (source, code, defaults) = (&flags.source, &flags.code, Options::default());
    let mut warnings = Warnings { silent: flags.messages.disable_warnings, ..Warnings::default() };
    flags.messages.warn.iter().for_each(|flag| warnings.apply(flag));
    let only_dependencies = flags.dependencies.only || flags.dependencies.only_users;
    Options {
        dialect: source.language.map(|name| match name {
            LanguageName::Cu => Dialect::Cuda,
            LanguageName::Hip => Dialect::Hip,
            LanguageName::Cl => Dialect::OpenCl,
            LanguageName::C => Dialect::C,
        }),
        standard: source.std,
        opencl: Profile {
            switches: source.cl_ext.clone(),
            single_precision_constants: source.cl_single_precision_constant,
            ..Profile::default()
        },
        stage: if only_dependencies { Stage::Preprocess(TextStyle::Plain) } else { stage(&flags.output) },
        macros: macros(flags, matches),
        includes: source.include.clone(),
        name_expressions: source.name_expression.clone(),
        like_nvrtc: source.like_nvrtc,
        ptxas: flags.output.cubin.then(|| ptxas(&flags.output)),
        search: SearchPath {
            quote: source.iquote.clone(),
            user: source.include_path.clone(),
            system: source.isystem.clone(),
            ..SearchPath::default()
        },
        optimisation: code.optimize.map_or(defaults.optimisation, |level| level as u8),
        float: float_modes(code),
        as_built: flags.output.disable_llvm_passes,
        line_info: code.lineinfo,
        max_registers: code.maxrregcount.filter(|&count| count != 0),
        default_device: source.default_device,
        own_kernels_only: source.own_kernels_only,
        relocatable: code.rdc.unwrap_or(defaults.relocatable),
        warnings,
        error_limit: flags.messages.ferror_limit.unwrap_or(defaults.error_limit),
        ..defaults
    }
}

fn ptxas(flags: &OutputFlags) -> Ptxas {
    let mut ptxas = Ptxas { program: flags.ptxas_path.clone(), ..Ptxas::default() };
    flags.ptxas_options.iter().for_each(|list| ptxas.add_arguments(list));
    ptxas
}

/// The earliest stage that a flag names.
fn stage(flags: &OutputFlags) -> Stage {
    match flags {
        OutputFlags { preprocess: true, list_macros: true, .. } => Stage::Preprocess(TextStyle::Macros),
        OutputFlags { preprocess: true, no_line_markers: true, .. } => Stage::Preprocess(TextStyle::Plain),
        OutputFlags { preprocess: true, .. } => Stage::Preprocess(TextStyle::LineMarkers),
        OutputFlags { fsyntax_only: true, .. } => Stage::Check,
        OutputFlags { emit_llvm: true, compile: true, assembly: false, .. } => Stage::Generate(Format::Bitcode),
        OutputFlags { emit_llvm: true, .. } => Stage::Generate(Format::Ir),
        OutputFlags { assembly: true, .. } => Stage::Generate(Format::Assembly),
        _ => Stage::Generate(Format::Object),
    }
}

/// `-D` and `-U`, in the order they were given.
fn macros(flags: &Flags, matches: &ArgMatches) -> Vec<Macro> {
    let places = |flag: &str| matches.indices_of(flag).into_iter().flatten();
    let defined = places("define_macro").zip(flags.source.define_macro.iter().cloned().map(Macro::Define));
    let undefined = places("undefine_macro").zip(flags.source.undefine_macro.iter().cloned().map(Macro::Undefine));
    let implied = flags.code.ffast_math.then(|| (0, Macro::Define("__FAST_MATH__".into())));
    let mut changes: Vec<_> = implied.into_iter().chain(defined).chain(undefined).collect();
    changes.sort_by_key(|change| change.0);
    changes.into_iter().map(|change| change.1).collect()
}

fn float_modes(flags: &CodeFlags) -> FloatModes {
    let is_fast = flags.use_fast_math || flags.ffast_math;
    FloatModes {
        flush_denormals: flags.ftz.unwrap_or(is_fast),
        precise_division: flags.prec_div.unwrap_or(!is_fast),
        precise_sqrt: flags.prec_sqrt.unwrap_or(!is_fast),
        contract: flags.fmad.unwrap_or(true),
        approximate: is_fast,
    }
}

fn suffix(stage: Stage, triple: Triple) -> &'static str {
    match stage {
        Stage::Generate(Format::Ir) => "ll",
        Stage::Generate(Format::Bitcode) => "bc",
        _ if triple.is_nvptx() => "ptx",
        Stage::Generate(Format::Assembly) if triple.is_spirv() => "spvasm",
        Stage::Generate(Format::Assembly) => "s",
        _ if triple.is_spirv() => "spv",
        _ => "hsaco",
    }
}

fn job(flags: &Flags, input: &Path, options: Options, suffix: &str) -> Job {
    let (stream, rule) = (PathBuf::from("-"), &flags.dependencies);
    let folder = flags.output.output_directory.as_deref().unwrap_or(Path::new(""));
    let named =
        flags.output.output_file.as_ref().map(|name| if *name == stream { stream.clone() } else { folder.join(name) });
    let default = folder.join(Path::new(input.file_name().unwrap_or_default()).with_extension(suffix));
    let only_rule = rule.only || rule.only_users;
    let product = named.clone().filter(|name| !only_rule && *name != stream).unwrap_or(default);
    let output = match options.stage {
        Stage::Check => None,
        Stage::Generate(_) if input != stream => Some(named.unwrap_or_else(|| product.clone())),
        _ => Some(named.unwrap_or(stream)),
    };
    let (output, rule_path) = if only_rule { (None, output) } else { (output, None) };
    let is_analysed = !matches!(options.stage, Stage::Preprocess(_));
    let kernel_info = (flags.output.kernel_info && is_analysed).then(|| product.with_extension("json"));
    let has_targets = !(rule.targets.is_empty() && rule.target_files.is_empty());
    let depfile = (only_rule || rule.also || rule.also_users).then(|| Depfile {
        path: rule.file.clone().or(rule_path).unwrap_or_else(|| product.with_extension("d")),
        targets: rule.targets.clone(),
        target_files: if has_targets { rule.target_files.clone() } else { vec![product] },
        lists_system_headers: rule.only || rule.also,
        has_phony_rules: rule.phony,
    });
    Job { input: input.to_owned(), options, output, depfile, kernel_info }
}

impl Job {
    /// The files and streams that it writes.
    pub fn destinations(&self) -> impl Iterator<Item = &Path> {
        let depfile = self.depfile.as_ref().map(|depfile| depfile.path.as_path());
        [self.output.as_deref(), depfile, self.kernel_info.as_deref()].into_iter().flatten()
    }
}

fn check_distinct_files(jobs: &[Job]) -> Result<(), String> {
    let mut written = rustc_hash::FxHashSet::default();
    let mut files =
        jobs.iter().flat_map(Job::destinations).filter(|path| !["-", "/dev/null"].map(Path::new).contains(path));
    match files.find(|&path| !written.insert(path)) {
        Some(path) => Err(format!(
            "'{}' would be written twice; each source and processor needs an output of its own",
            path.display()
        )),
        None => Ok(()),
    }
}
