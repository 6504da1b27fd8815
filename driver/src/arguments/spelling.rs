//! From the spellings of Clang and nvcc to the `--name=value` form that clap reads.
//!
//! Response files are read here, flags that cannot change device code are dropped, and those that we cannot honour
//! or do not know are refused.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::Path;

use clap::{Arg, Command};
use rcuda_frontend::preprocess::read_source;

use super::nearest;

const MAX_RESPONSE_FILES: usize = 256;

/// Flags that stand for others. A value is part of the name here.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("O", &["-O1"]),
    ("Ofast", &["-O3", "-ffast-math"]),
    ("mwavefrontsize64", &["-mattr=+wavefrontsize64"]),
    ("mno-wavefrontsize64", &["-mattr=-wavefrontsize64"]),
    ("mcumode", &["-mattr=+cumode"]),
    ("mno-cumode", &["-mattr=-cumode"]),
    ("ffp-contract=off", &["-fmad=false"]),
    ("ffp-contract=on", &["-fmad=true"]),
    ("ffp-contract=fast", &["-fmad=true"]),
    ("ffp-contract=fast-honor-pragmas", &["-fmad=true"]),
    ("fgpu-flush-denormals-to-zero", &["-ftz=true"]),
    ("fcuda-flush-denormals-to-zero", &["-ftz=true"]),
    ("fgpu-rdc", &["-rdc=true"]),
    ("fno-gpu-rdc", &["-rdc=false"]),
    ("dc", &["-c", "-rdc=true"]),
    ("device-c", &["-c", "-rdc=true"]),
    ("dw", &["-c"]),
    ("device-w", &["-c"]),
    ("expt-relaxed-constexpr", &["-D__CUDACC_RELAXED_CONSTEXPR__"]),
    ("extended-lambda", &["-D__CUDACC_EXTENDED_LAMBDA__"]),
    ("expt-extended-lambda", &["-D__CUDACC_EXTENDED_LAMBDA__"]),
    ("fcolor-diagnostics", &["-fdiagnostics-color=always"]),
    ("fno-color-diagnostics", &["-fdiagnostics-color=never"]),
    ("cl-opt-disable", &["-O0"]),
    ("cl-denorms-are-zero", &["-ftz=true"]),
    ("cl-fp32-correctly-rounded-divide-sqrt", &["-prec-div=true", "-prec-sqrt=true"]),
    ("cl-finite-math-only", &["-U__FINITE_MATH_ONLY__", "-D__FINITE_MATH_ONLY__"]),
    ("cl-unsafe-math-optimizations", &["-use_fast_math"]),
    ("cl-fast-relaxed-math", &["-use_fast_math", "-cl-finite-math-only", "-D__FAST_RELAXED_MATH__"]),
    // What follows is one of our own flags.
    ("Xclang", &[]),
    ("Xarch_device", &[]),
];

/// Flags for host code, the linker or another compiler's insides.
const IGNORED: &str = "m64 g g0 g1 g2 g3 ggdb pg profile debug v verbose pipe pthread pedantic shared static \
    fPIC fpic fPIE fpie fopenmp fexceptions fno-exceptions noeh no-exceptions frtti fno-rtti fstrict-aliasing \
    fno-strict-aliasing fno-omit-frame-pointer fno-math-errno fno-common funroll-loops ffunction-sections \
    fdata-sections fstack-protector fstack-protector-strong fno-stack-protector fsigned-char ffreestanding \
    cuda-device-only offload-device-only nocudainc nocudalib nogpuinc nogpulib no-cuda-version-check \
    no-gpu-bundle-output forward-unknown-to-host-compiler forward-unknown-to-host-linker forward-unknown-opts \
    allow-unsupported-compiler use-local-env extra-device-vectorization restrict src-in-ptx source-in-ptx \
    resource-usage res-usage keep save-temps objtemp objdir-as-tempdir display-error-number err-no \
    no-display-error-number no-err-no no-compress no-device-link nodlink minimal utf-8 jobserver \
    cl-mad-enable cl-no-signed-zeros cl-strict-aliasing cl-uniform-work-group-size cl-no-subgroup-ifp \
    cl-kernel-arg-info cl-no-stdinc cl-nv-verbose finclude-default-header fdeclare-opencl-builtins";

/// The same, each with a value.
const IGNORED_WITH_VALUE: &str = "Xlinker linker-options Xnvlink nvlink-options \
    Xfatbin Xcudafe Xarchive Xarch_host ccbin compiler-bindir cudart cudadevrt cuda-path rocm-path hip-path code \
    gpu-code t threads split-compile split-compile-extended default-stream keep-dir diag-suppress diag-warn \
    diag-error dopt Ofc Ofast-compile compress-mode brief-diagnostics brief-diag ftemplate-backtrace-limit \
    ftemplate-depth fconstexpr-depth fconstexpr-steps static-global-template-stub fvisibility frandom-seed stdlib \
    device-entity-has-hidden-visibility library library-path l L";

const REFUSED: &[(&str, &str)] = &[
    ("fatbin optix-ir ltoir lto dlto", "for NVIDIA devices rcuda writes PTX, or with -cubin machine code"),
    ("dlink device-link link lib run cuda cuda-host-only offload-host-only", "rcuda compiles device code only"),
    ("G device-debug", "rcuda writes no debug information for variables; use -O0 -lineinfo"),
    ("m32", "every target has 64-bit pointers"),
    (CHANGES_LAYOUT, "types have the sizes and signs that they have on x86-64 Linux"),
];

const CHANGES_LAYOUT: &str = "funsigned-char fshort-enums fshort-wchar fpack-struct";

/// What nvcc's `-Werror` takes as a separate argument.
const ERROR_KINDS: &str = "all-warnings cross-execution-space-call reorder default-stream-launch \
    missing-launch-bounds ext-lambda-captures-this deprecated-declarations";

/// The flags whose values hold other flags.
const CARRIERS: &str = "options-file optf Xcompiler compiler-options Werror";

/// The flags whose value may follow with nothing between. The last two are the linker's.
const JOINED: [&str; 15] =
    ["isystem", "iquote", "idirafter", "MF", "MT", "MQ", "D", "U", "I", "O", "W", "o", "x", "l", "L"];

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

/// `arguments` in the form that `command` parses.
pub fn normalise(arguments: impl Iterator<Item = OsString>, command: &Command) -> Result<Vec<OsString>, String> {
    let mut speller = Speller { command, rest: arguments.collect(), result: Vec::new(), response_files: 0 };
    while let Some(argument) = speller.rest.pop_front() {
        match argument.as_bytes() {
            b"--" => speller.result.extend([argument].into_iter().chain(speller.rest.drain(..))),
            [b'@', path @ ..] => speller.response_file(Path::new(OsStr::from_bytes(path)))?,
            [b'-', b'-', body @ ..] => speller.flag(&argument, body, false)?,
            [b'-', body @ ..] if !body.is_empty() => speller.flag(&argument, body, true)?,
            _ => speller.result.push(argument),
        }
    }
    Ok(speller.result)
}

struct Speller<'a> {
    command: &'a Command,
    rest: VecDeque<OsString>,
    result: Vec<OsString>,
    response_files: usize,
}

impl<'a> Speller<'a> {
    /// Reads the flag `argument`, which is `body` after one dash or two.
    fn flag(&mut self, argument: &OsStr, body: &[u8], has_one_dash: bool) -> Result<(), String> {
        let (name, value) = match body.iter().position(|&byte| byte == b'=') {
            Some(equals) => (&body[..equals], Some(OsStr::from_bytes(&body[equals + 1..]))),
            None => (body, None),
        };
        let name = &*String::from_utf8_lossy(name);
        if let Some((_, meaning)) = SYNONYMS.iter().find(|synonym| synonym.0.as_bytes() == body)
            && !(name == "O" && self.next_is(|next| matches!(next, "0" | "1" | "2" | "3")))
        {
            self.unread(meaning.iter().map(OsString::from));
        } else if let Some(known) = self.find(name) {
            let needs_value = known.get_action().takes_values() && !known.is_require_equals_set();
            let value = if needs_value { Some(self.value(argument, value)?) } else { value.map(OsStr::to_owned) };
            self.push(known, value.as_deref());
        } else if let Some((_, reason)) = REFUSED.iter().find(|refused| is_listed(refused.0, name)) {
            return Err(format!("'{}' is not supported: {reason}", argument.display()));
        } else if is_listed(IGNORED_WITH_VALUE, name) {
            self.value(argument, value)?;
        } else if !is_listed(IGNORED, name) && !self.carrier(argument, name, value)? {
            self.joined(argument, name, body, has_one_dash)?;
        }
        Ok(())
    }

    /// Reads a flag whose value holds other flags. Returns false if `name` is none.
    fn carrier(&mut self, argument: &OsStr, name: &str, value: Option<&OsStr>) -> Result<bool, String> {
        match name {
            "options-file" | "optf" => {
                let path = self.value(argument, value)?;
                self.response_file(path.as_ref())?;
            }
            // nvcc's host compiler preprocesses the device code too, and lays out its types.
            "Xcompiler" | "compiler-options" => {
                let list = self.value(argument, value)?;
                let flags = list.as_bytes().split(|byte| matches!(byte, b',' | b' ')).filter(|flag| match flag {
                    [b'-', b'D' | b'U' | b'I', _, ..] => true,
                    [b'-', name @ ..] => is_listed(CHANGES_LAYOUT, &String::from_utf8_lossy(name)),
                    _ => false,
                });
                self.unread(flags.map(|flag| OsStr::from_bytes(flag).to_owned()));
            }
            "Werror"
                if value.is_none() && self.next_is(|next| next.split(',').all(|kind| is_listed(ERROR_KINDS, kind))) =>
            {
                let kinds = self.value(argument, None)?;
                self.result.push(format!("--warn=error={}", kinds.display()).into());
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Reads a flag with its value attached, such as `-DN=4` or `-lcuda`, or refuses an unknown one.
    fn joined(&mut self, argument: &OsStr, name: &str, body: &[u8], has_one_dash: bool) -> Result<(), String> {
        // `-optimise` and `-lineinf` are slips, though they could name an output and a library.
        let is_slip = || {
            let namesakes =
                self.names().filter(|known| known.get(..1).is_some_and(|first| first.eq_ignore_ascii_case(&name[..1])));
            name.starts_with(['o', 'l']) && nearest(name, namesakes).is_some()
        };
        let is_prefix = |prefix: &&str| body.starts_with(prefix.as_bytes()) && (has_one_dash || *prefix == "W");
        match JOINED.into_iter().find(is_prefix).filter(|_| !is_slip()) {
            Some(prefix) => {
                if let Some(known) = self.find(prefix) {
                    self.push(known, Some(OsStr::from_bytes(&body[prefix.len()..])));
                }
                Ok(())
            }
            None => {
                let dashes = if has_one_dash { "-" } else { "--" };
                let advice = nearest(name, self.names()).map(|meant| format!("did you mean '{dashes}{meant}'?"));
                Err(format!("unknown flag '{}'; {}", argument.display(), advice.unwrap_or("--help lists them".into())))
            }
        }
    }

    /// The long name of every flag that is accepted or has a reason for its refusal.
    fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let own = |known: &'a Arg| known.get_long().into_iter().chain(known.get_all_aliases().unwrap_or_default());
        let lists = [IGNORED, IGNORED_WITH_VALUE, CARRIERS].into_iter().chain(REFUSED.iter().map(|refused| refused.0));
        let others = SYNONYMS.iter().map(|synonym| synonym.0).chain(lists.flat_map(|list| list.split(' ')));
        self.command.get_arguments().flat_map(own).chain(others)
    }

    fn find(&self, name: &str) -> Option<&'a Arg> {
        self.command.get_arguments().find(|known| {
            known.get_long() == Some(name)
                || known.get_short().is_some_and(|short| name.chars().eq([short]))
                || known.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
        })
    }

    fn push(&mut self, known: &Arg, value: Option<&OsStr>) {
        let mut argument = OsString::from(format!("--{}", known.get_long().unwrap_or_default()));
        argument.extend(value.into_iter().flat_map(|value| [OsStr::new("="), value]));
        self.result.push(argument);
    }

    fn next_is(&self, test: impl FnOnce(&str) -> bool) -> bool {
        self.rest.front().and_then(|next| next.to_str()).is_some_and(test)
    }

    fn value(&mut self, argument: &OsStr, attached: Option<&OsStr>) -> Result<OsString, String> {
        let value = attached.map(OsStr::to_owned).or_else(|| self.rest.pop_front());
        value.ok_or_else(|| format!("'{}' needs a value", argument.display()))
    }

    fn unread(&mut self, arguments: impl DoubleEndedIterator<Item = OsString>) {
        arguments.rev().for_each(|argument| self.rest.push_front(argument));
    }

    fn response_file(&mut self, path: &Path) -> Result<(), String> {
        self.response_files += 1;
        if self.response_files > MAX_RESPONSE_FILES {
            return Err(format!("'{}' exceeds the limit of {MAX_RESPONSE_FILES} response files", path.display()));
        }
        let bytes = File::open(path).and_then(|file| read_source(file, 0));
        let bytes = bytes.map_err(|error| format!("cannot read '{}': {error}", path.display()))?;
        if bytes.contains(&0) {
            return Err(format!("'{}' is a binary file or UTF-16; response files are UTF-8 text", path.display()));
        }
        let text = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&bytes);
        let text: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
        let words =
            shlex::bytes::split(&text).ok_or_else(|| format!("a quote in '{}' never closes", path.display()))?;
        self.unread(words.into_iter().map(OsString::from_vec));
        Ok(())
    }
}
