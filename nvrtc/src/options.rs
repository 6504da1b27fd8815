//! NVRTC's options, in its own spellings. One that NVRTC does not know is refused here too.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

use rcuda::arguments::nearest;
use rcuda::{Dialect, Macro, Options, Ptxas, Stage};
use rcuda_targets::{PROCESSORS, Processor, Sm, SmVariant};

/// The oldest processor of CUDA 13, and the default.
const OLDEST_LISTED: u8 = 75;
/// The oldest of CUDA 12, whose clients may load this library too.
const OLDEST_ACCEPTED: u8 = 50;
/// CUDA 13 calls this processor `sm_110`.
const RENAMED: u8 = 101;

/// What a list of options asks for.
#[derive(Default)]
pub struct Request {
    pub options: Options,
    /// The architecture is an `sm_` one, so the program has a CUBIN.
    pub is_real: bool,
    pub ptxas: Ptxas,
    pub has_brief_diagnostics: bool,
    pub time_table: Option<PathBuf>,
    pub time_trace: Option<PathBuf>,
    is_debug: bool,
    optimises_debug: bool,
}

/// What follows an option's name, and what the option does with it.
#[derive(Clone, Copy)]
enum Action {
    Switch(fn(&mut Request)),
    Bool(fn(&mut Request, bool)),
    Count(fn(&mut Request, u32)),
    /// One or more of these words, with commas between.
    Words(&'static [&'static str], fn(&mut Request, &str)),
    Checked(fn(&mut Request, &str) -> Result<(), String>),
    Any(fn(&mut Request, &OsStr)),
    /// It asks for this, which we cannot make.
    Missing(&'static str),
}

use Action::{Any, Bool, Checked, Count, Missing, Switch, Words};

// These stand for options that only permit something, or that tune parts of NVRTC that rcuda does without.
const IGNORED_SWITCH: Action = Switch(|_| {});
const IGNORED_BOOL: Action = Bool(|_, _| {});
const IGNORED_COUNT: Action = Count(|_, _| {});
const IGNORED_VALUE: Action = Any(|_, _| {});

const STANDARDS: &[&str] = &["c++03", "c++11", "c++14", "c++17", "c++20", "c++23"];
const WARNING_KINDS: &[&str] = &["all-warnings", "reorder", "deprecated-declarations", "conversion"];

/// Each option's long name, its short name if that differs, and its action.
const OPTIONS: &[(&str, &str, Action)] = &[
    ("gpu-architecture", "arch", Checked(Request::set_architecture)),
    ("device-c", "dc", Switch(|it| it.options.relocatable = true)),
    ("device-w", "dw", Switch(|it| it.options.relocatable = false)),
    ("relocatable-device-code", "rdc", Bool(|it, is_on| it.options.relocatable = is_on)),
    ("extensible-whole-program", "ewp", Switch(Request::extend_whole_program)),
    ("device-debug", "G", Switch(|it| it.is_debug = true)),
    ("dopt", "", Words(&["on"], |it, _| it.optimises_debug = true)),
    ("generate-line-info", "lineinfo", Switch(|it| it.options.line_info = true)),
    ("ptxas-options", "Xptxas", Any(|it, list| it.ptxas.add_arguments(&list.to_string_lossy()))),
    ("maxrregcount", "", Count(|it, count| it.options.max_registers = Some(count).filter(|&count| count != 0))),
    ("ftz", "", Bool(|it, is_on| it.options.float.flush_denormals = is_on)),
    ("prec-sqrt", "", Bool(|it, is_on| it.options.float.precise_sqrt = is_on)),
    ("prec-div", "", Bool(|it, is_on| it.options.float.precise_division = is_on)),
    ("fmad", "", Bool(|it, is_on| it.options.float.contract = is_on)),
    (FAST_MATH, "", Switch(Request::use_fast_math)),
    ("define-macro", "D", Any(|it, text| it.define(&text.to_string_lossy()))),
    ("undefine-macro", "U", Any(|it, name| it.options.macros.push(Macro::Undefine(name.display().to_string())))),
    ("include-path", "I", Any(|it, folder| it.options.search.user.push(folder.into()))),
    ("pre-include", "include", Any(|it, header| it.options.includes.push(header.into()))),
    ("no-source-include", "", Switch(|it| it.options.search.skips_own_folder = true)),
    ("std", "", Words(STANDARDS, |it, name| it.options.standard = name.parse().ok())),
    ("device-as-default-execution-space", "default-device", Switch(|it| it.options.default_device = true)),
    ("device-int128", "", Switch(|it| it.define("__CUDACC_RTC_INT128__"))),
    ("minimal", "", Switch(|it| it.define("__CUDACC_RTC_MINIMAL__"))),
    ("fdevice-syntax-only", "", Switch(|it| it.options.stage = Stage::Check)),
    ("disable-warnings", "w", Switch(|it| it.options.warnings.silent = true)),
    (
        "warning-as-error",
        "Werror",
        Words(WARNING_KINDS, |it, kind| it.options.warnings.apply(&format!("error={kind}"))),
    ),
    ("fmax-errors", "", Checked(Request::set_error_limit)),
    ("brief-diagnostics", "brief-diag", Bool(|it, is_on| it.has_brief_diagnostics = is_on)),
    ("time", "", Any(|it, file| it.time_table = Some(file.into()))),
    ("fdevice-time-trace", "", Any(|it, file| it.time_trace = Some(file.into()))),
    ("dlink-time-opt", "dlto", Missing("LTO IR")),
    ("optix-ir", "", Missing("OptiX IR")),
    ("enable-tile", "", Missing("Tile IR")),
    ("tile-only", "", Missing("Tile IR")),
    ("default-tile", "", Missing("Tile IR")),
    ("tile-preview", "", Missing("Tile IR")),
    ("device-stack-protector", "", Checked(refuse_stack_protector)),
    ("Ofast-compile", "Ofc", Words(&["0", "min", "mid", "max"], |_, _| {})),
    ("optimization-info", "opt-info", Words(&["inline"], |_, _| {})),
    ("builtin-initializer-list", "", IGNORED_BOOL),
    ("builtin-move-forward", "", IGNORED_BOOL),
    ("create-pch", "", IGNORED_VALUE),
    ("device-float128", "", IGNORED_SWITCH),
    ("diag-error", "", IGNORED_VALUE),
    ("diag-suppress", "", IGNORED_VALUE),
    ("diag-warn", "", IGNORED_VALUE),
    ("diagnose-implicit-tile-var", "", IGNORED_SWITCH),
    ("display-error-number", "err-no", IGNORED_SWITCH),
    ("extra-device-vectorization", "", IGNORED_SWITCH),
    ("ffinite-math-only", "", IGNORED_SWITCH),
    ("fno-signed-zeros", "", IGNORED_SWITCH),
    ("frandom-seed", "", IGNORED_VALUE),
    ("gen-opt-lto", "", IGNORED_SWITCH),
    ("instantiate-templates-in-pch", "", IGNORED_BOOL),
    ("jump-table-density", "jtd", IGNORED_COUNT),
    ("modify-stack-limit", "", IGNORED_BOOL),
    ("no-cache", "", IGNORED_SWITCH),
    ("no-display-error-number", "no-err-no", IGNORED_SWITCH),
    ("pch", "", IGNORED_SWITCH),
    ("pch-dir", "", IGNORED_VALUE),
    ("pch-messages", "", IGNORED_BOOL),
    ("pch-verbose", "", IGNORED_BOOL),
    ("restrict", "", IGNORED_SWITCH),
    ("simt-only", "", IGNORED_SWITCH),
    ("split-compile", "", IGNORED_COUNT),
    ("use-bundled-headers", "", IGNORED_VALUE),
    ("use-pch", "", IGNORED_VALUE),
    ("utf-8", "", IGNORED_SWITCH),
    ("Wconversion", "", IGNORED_SWITCH),
    ("Wreorder", "", IGNORED_SWITCH),
];

const FAST_MATH: &str = "use_fast_math";

/// The architectures of CUDA 13 that rcuda compiles for, in ascending order.
pub fn architectures() -> Vec<u8> {
    let is_listed = |sm: &Sm| sm.variant == SmVariant::Portable && sm.number >= OLDEST_LISTED && sm.number != RENAMED;
    let mut numbers: Vec<_> =
        PROCESSORS.iter().filter_map(Processor::sm).filter(is_listed).map(|sm| sm.number).collect();
    numbers.sort_unstable();
    numbers
}

/// Reads a list of options. An `Err` says what is wrong with one.
pub fn parse(words: &[&[u8]]) -> Result<Request, String> {
    let mut words = words.iter().map(|word| word.trim_ascii());
    let mut given = Vec::new();
    while let Some(word) = words.next() {
        let (long, action, attached) = recognise(word)?;
        let value = match action {
            Switch(_) if attached.is_some() => return Err(format!("--{long} takes no value")),
            Switch(_) | Missing(_) => &[],
            _ => attached.or_else(|| words.next()).ok_or_else(|| format!("--{long} needs a value"))?,
        };
        given.push((long, action, OsStr::from_bytes(value)));
    }
    // It only changes the defaults of other options, wherever it stands.
    given.sort_by_key(|option| option.0 != FAST_MATH);

    let options = Options { dialect: Some(Dialect::Cuda), like_nvrtc: true, ..Options::default() };
    let mut request = Request { options, ..Request::default() };
    for (long, action, value) in given {
        request.apply(action, value).map_err(|complaint| format!("--{long} {complaint}"))?;
    }
    if request.is_debug {
        request.define("__CUDACC_DEBUG__");
        request.options.line_info = true;
        request.options.optimisation *= u8::from(request.optimises_debug);
    }
    Ok(request)
}

/// The long name and the action of the option in `word`, and any value that is attached.
fn recognise(word: &[u8]) -> Result<(&'static str, Action, Option<&[u8]>), String> {
    for &(long, short, action) in OPTIONS {
        let short = if short.is_empty() { long } else { short };
        let after = |dashes: &str, name: &str| word.strip_prefix(dashes.as_bytes())?.strip_prefix(name.as_bytes());
        let takes_joined = short.len() == 1 && matches!(action, Any(_));
        match after("--", long).or_else(|| after("-", short)) {
            Some([]) => return Ok((long, action, None)),
            Some([b'=', value @ ..]) => return Ok((long, action, Some(value))),
            Some(value) if takes_joined && word[1] != b'-' => return Ok((long, action, Some(value.trim_ascii()))),
            _ => {}
        }
    }
    let word = String::from_utf8_lossy(word);
    let name = word.trim_start_matches('-').split(['=', ' ']).next().unwrap_or_default();
    let meant = nearest(name, OPTIONS.iter().flat_map(|option| [option.0, option.1]));
    let meant = OPTIONS.iter().find(|option| !name.is_empty() && [Some(option.0), Some(option.1)].contains(&meant));
    let advice = meant.map(|option| format!("; did you mean --{}?", option.0));
    Err(format!("unrecognized option '{word}'{}", advice.unwrap_or_default()))
}

fn refuse_stack_protector(_: &mut Request, value: &str) -> Result<(), String> {
    if value == "false" { Ok(()) } else { Err("must be false: rcuda makes no stack canaries".into()) }
}

impl Request {
    /// An `Err` completes a sentence that starts with the option's name.
    fn apply(&mut self, action: Action, value: &OsStr) -> Result<(), String> {
        let text = &*value.to_string_lossy();
        match action {
            Switch(act) => act(self),
            Bool(act) => act(self, text.parse().map_err(|_| format!("takes true or false, not '{text}'"))?),
            Count(act) => act(self, text.parse().map_err(|_| format!("takes a number, not '{text}'"))?),
            Words(known, act) => match text.split(',').find(|word| !known.contains(word)) {
                Some(word) => return Err(format!("takes {}, not '{word}'", known.join(" or "))),
                None => text.split(',').for_each(|word| act(self, word)),
            },
            Checked(act) => act(self, text)?,
            Any(act) => act(self, value),
            Missing(what) => return Err(format!("asks for {what}, which rcuda cannot make; compile to PTX or CUBIN")),
        }
        Ok(())
    }

    fn define(&mut self, definition: &str) {
        self.options.macros.push(Macro::Define(definition.into()));
    }

    fn set_architecture(&mut self, name: &str) -> Result<(), String> {
        let processor = name.replacen("compute_", "sm_", 1);
        if Processor::find(&processor).and_then(Processor::sm).is_none_or(|sm| sm.number < OLDEST_ACCEPTED) {
            let numbers: Vec<_> = architectures().iter().map(u8::to_string).collect();
            return Err(format!("takes compute_NN or sm_NN, where NN is {}; not '{name}'", numbers.join(", ")));
        }
        self.is_real = processor == name;
        self.options.target.processor = Some(processor);
        Ok(())
    }

    fn set_error_limit(&mut self, count: &str) -> Result<(), String> {
        let limit = count.parse().ok().filter(|&limit| limit > 0);
        self.options.error_limit = limit.ok_or_else(|| format!("takes a positive number, not '{count}'"))?;
        Ok(())
    }

    fn extend_whole_program(&mut self) {
        self.define("__CUDACC_EWP__");
        self.ptxas.add_arguments("--extensible-whole-program");
    }

    fn use_fast_math(&mut self) {
        let float = &mut self.options.float;
        (float.approximate, float.flush_denormals, float.precise_division, float.precise_sqrt) =
            (true, true, false, false);
    }
}
