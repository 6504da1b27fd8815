//! The flags that mean something, as clap sees them after [`super::spelling`] has given each its long form.

use std::path::PathBuf;

use clap::{ArgAction, Args, Parser, ValueEnum};

use crate::Standard;

/// Compiles the device code of CUDA C++, HIP, OpenCL C and C for GPUs.
#[derive(Parser)]
#[command(name = "rcuda", version, args_override_self = true)]
#[command(after_help = "A long flag takes one dash or two, and its value follows '=' or a space: -arch sm_90 is \
    --arch=sm_90.\n@FILE reads more arguments from FILE. nvcc's flags for host code are accepted and ignored.")]
pub struct Flags {
    /// Source files; '-' is standard input
    #[arg(value_name = "FILE")]
    pub inputs: Vec<PathBuf>,
    #[command(flatten)]
    pub output: OutputFlags,
    #[command(flatten)]
    pub target: TargetFlags,
    #[command(flatten)]
    pub source: SourceFlags,
    #[command(flatten)]
    pub code: CodeFlags,
    #[command(flatten)]
    pub dependencies: DependencyFlags,
    #[command(flatten)]
    pub messages: MessageFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputFlags {
    /// The output; '-' is standard output [default: the source's name, in the current folder]
    #[arg(short = 'o', long, alias = "output", value_name = "FILE")]
    pub output_file: Option<PathBuf>,
    /// The folder for outputs
    #[arg(long, alias = "odir", value_name = "FOLDER")]
    pub output_directory: Option<PathBuf>,
    /// Only preprocess
    #[arg(short = 'E', long)]
    pub preprocess: bool,
    /// With -E, write no line markers
    #[arg(short = 'P', long)]
    pub no_line_markers: bool,
    /// With -E, list the macros instead
    #[arg(long = "dM")]
    pub list_macros: bool,
    /// Only check the source
    #[arg(long, alias = "fdevice-syntax-only")]
    pub fsyntax_only: bool,
    /// Write assembly
    #[arg(short = 'S', long)]
    pub assembly: bool,
    /// Write what the vendor's driver loads; with -emit-llvm, bitcode
    #[arg(short = 'c', long)]
    pub compile: bool,
    /// Write PTX
    #[arg(long)]
    pub ptx: bool,
    /// Write machine code for an NVIDIA device, through an installed ptxas
    #[arg(long, conflicts_with_all = ["ptx", "assembly", "emit_llvm"])]
    pub cubin: bool,
    /// With -cubin, flags for ptxas
    #[arg(long, aliases = ["Xptxas", "Xcuda-ptxas"], value_name = "LIST")]
    pub ptxas_options: Vec<String>,
    /// With -cubin, the ptxas to run [default: RCUDA_PTXAS, or the first one found]
    #[arg(long, value_name = "FILE")]
    pub ptxas_path: Option<PathBuf>,
    /// Also write the kernels' symbols and parameter layouts, named like the output with '.json'
    #[arg(long)]
    pub kernel_info: bool,
    /// Write LLVM IR
    #[arg(long)]
    pub emit_llvm: bool,
    /// Write the IR as built, before any pass
    #[arg(long, alias = "disable-llvm-optzns")]
    pub disable_llvm_passes: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Target")]
pub struct TargetFlags {
    /// The target triple [default: from the processor]
    #[arg(long, value_name = "TRIPLE")]
    pub target: Option<String>,
    /// The processor, such as sm_90 or gfx942; several give an output each [default: sm_75]
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    #[arg(aliases = ["offload-arch", "cuda-gpu-arch", "gpu-architecture", "march", "mcpu", "amdgpu-target"])]
    pub arch: Vec<String>,
    /// The processor in nvcc's form, such as arch=compute_90,code=sm_90
    #[arg(long, alias = "generate-code", value_name = "SPEC", value_parser = gencode_processor)]
    pub gencode: Vec<String>,
    /// Target features, such as +ptx63
    #[arg(long, aliases = ["cuda-feature", "target-feature"], value_name = "LIST")]
    pub mattr: Vec<String>,
    /// List the processors
    #[arg(long, aliases = ["list-gpu-code", "code-ls", "list-gpu-arch", "arch-ls"])]
    pub print_supported_cpus: bool,
    /// List the builtins of the chosen processor
    #[arg(long)]
    pub print_builtins: bool,
    /// For each kernel, list the processors that it compiles for and the lines that rule out the rest
    #[arg(long, conflicts_with_all = ["gencode", "mattr", "output_file", "preprocess", "cubin"])]
    pub portability: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum LanguageName {
    #[value(aliases = ["cuda", "c++"])]
    Cu,
    Hip,
    #[value(alias = "opencl")]
    Cl,
    C,
}

#[derive(Args)]
#[command(next_help_heading = "Source")]
pub struct SourceFlags {
    /// The language [default: by suffix]
    #[arg(short = 'x', long, alias = "x")]
    pub language: Option<LanguageName>,
    /// The language standard [default: c++17, c11 or CL1.2]
    #[arg(long, alias = "cl-std", value_name = "STANDARD")]
    pub std: Option<Standard>,
    /// Turn OpenCL extensions and features on or off, such as -all,+cl_khr_fp64
    #[arg(long, value_name = "LIST", value_delimiter = ',', allow_hyphen_values = true, value_parser = switch)]
    pub cl_ext: Vec<(String, bool)>,
    /// In OpenCL C, floating-point literals with no suffix are floats
    #[arg(long)]
    pub cl_single_precision_constant: bool,
    /// Define a macro
    #[arg(short = 'D', long, value_name = "NAME[=VALUE]")]
    pub define_macro: Vec<String>,
    /// Undefine a macro
    #[arg(short = 'U', long, value_name = "NAME")]
    pub undefine_macro: Vec<String>,
    /// Search a folder for headers
    #[arg(short = 'I', long, alias = "include-directory", value_name = "FOLDER")]
    pub include_path: Vec<PathBuf>,
    /// Search a folder for quoted headers
    #[arg(long, value_name = "FOLDER")]
    pub iquote: Vec<PathBuf>,
    /// Search a folder last, and show no warnings from its headers
    #[arg(long, aliases = ["system-include", "idirafter"], value_name = "FOLDER")]
    pub isystem: Vec<PathBuf>,
    /// Read a header before the source
    #[arg(long, alias = "pre-include", value_name = "FILE")]
    pub include: Vec<PathBuf>,
    /// Instantiate the kernel or variable that an expression names, such as 'fill<float>'
    #[arg(long, value_name = "EXPRESSION")]
    pub name_expression: Vec<String>,
    /// Predefine what NVRTC does, instead of what nvcc does
    #[arg(long)]
    pub like_nvrtc: bool,
    /// Functions and variables with no stated space belong to the device
    #[arg(long, alias = "device-as-default-execution-space")]
    pub default_device: bool,
    /// Accept host code that uses CUB or Thrust, and leave those libraries' kernels out
    #[arg(long)]
    pub own_kernels_only: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Level {
    #[value(name = "0")]
    None,
    #[value(name = "1", alias = "g")]
    Less,
    #[value(name = "2", aliases = ["s", "z"])]
    More,
    #[value(name = "3", alias = "4")]
    Most,
}

#[derive(Args)]
#[command(next_help_heading = "Code")]
pub struct CodeFlags {
    /// The optimisation level [default: 3]
    #[arg(short = 'O', long, value_name = "LEVEL")]
    pub optimize: Option<Level>,
    /// Use approximate maths functions; implies --ftz=true --prec-div=false --prec-sqrt=false
    #[arg(long = "use_fast_math", alias = "use-fast-math")]
    pub use_fast_math: bool,
    /// The same, and define __FAST_MATH__
    #[arg(long, overrides_with = "fno_fast_math")]
    pub ffast_math: bool,
    #[arg(long, hide = true)]
    pub fno_fast_math: bool,
    /// Flush single-precision denormals to zero [default: false]
    #[arg(long, value_name = "BOOL", hide_possible_values = true, action = ArgAction::Set)]
    pub ftz: Option<bool>,
    /// Round single-precision division correctly [default: true]
    #[arg(long, value_name = "BOOL", hide_possible_values = true, action = ArgAction::Set)]
    pub prec_div: Option<bool>,
    /// Round single-precision square roots correctly [default: true]
    #[arg(long, value_name = "BOOL", hide_possible_values = true, action = ArgAction::Set)]
    pub prec_sqrt: Option<bool>,
    /// Fuse products and sums [default: true]
    #[arg(long, value_name = "BOOL", hide_possible_values = true, action = ArgAction::Set)]
    pub fmad: Option<bool>,
    /// Keep external device functions, for linking [default: false]
    #[arg(long, alias = "relocatable-device-code", value_name = "BOOL", hide_possible_values = true)]
    pub rdc: Option<bool>,
    /// Record source lines in the output
    #[arg(long, aliases = ["generate-line-info", "gline-tables-only"])]
    pub lineinfo: bool,
    /// The register limit of kernels that state none
    #[arg(long, alias = "cl-nv-maxrregcount", value_name = "COUNT")]
    pub maxrregcount: Option<u32>,
}

#[derive(Args)]
#[command(next_help_heading = "Dependencies")]
pub struct DependencyFlags {
    /// Only write a Make rule with the headers that the source reads
    #[arg(long = "M", alias = "generate-dependencies")]
    pub only: bool,
    /// The same, without system headers
    #[arg(long = "MM", alias = "generate-nonsystem-dependencies")]
    pub only_users: bool,
    /// Write that rule as well as the output
    #[arg(long = "MD", alias = "generate-dependencies-with-compile")]
    pub also: bool,
    /// The same, without system headers
    #[arg(long = "MMD", alias = "generate-nonsystem-dependencies-with-compile")]
    pub also_users: bool,
    /// The rule's file [default: the output's name with '.d']
    #[arg(long = "MF", alias = "dependency-output", value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// The rule's target, as Make spells it [default: the output]
    #[arg(long = "MT", alias = "dependency-target-name", value_name = "TARGET")]
    pub targets: Vec<String>,
    /// The rule's target, to be escaped for Make
    #[arg(long = "MQ", value_name = "FILE")]
    pub target_files: Vec<PathBuf>,
    /// Add an empty rule for each header
    #[arg(long = "MP", alias = "generate-dependency-targets")]
    pub phony: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Messages")]
pub struct MessageFlags {
    /// Show no warnings
    #[arg(short = 'w', long)]
    pub disable_warnings: bool,
    /// -Werror, -Werror=NAME, -Wno-error=NAME, -Wno-NAME or -WNAME
    #[arg(short = 'W', long, value_name = "FLAG")]
    pub warn: Vec<String>,
    /// The most errors to show; 0 for all [default: 20]
    #[arg(long, alias = "fmax-errors", value_name = "COUNT")]
    pub ferror_limit: Option<usize>,
    /// When to colour messages
    #[arg(long, value_name = "WHEN", default_value = "auto", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "always")]
    pub fdiagnostics_color: clap::ColorChoice,
    /// The form of messages
    #[arg(long, value_name = "FORM", default_value = "text")]
    pub fdiagnostics_format: MessageFormat,
    /// Show each phase's time
    #[arg(long)]
    pub ftime_report: bool,
    /// Print the script that completes flags in a shell
    #[arg(long, value_name = "SHELL")]
    pub completions: Option<clap_complete::Shell>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum MessageFormat {
    #[value(alias = "clang")]
    Text,
    #[value(aliases = ["SARIF", "sarif-stderr"])]
    Sarif,
}

fn gencode_processor(specification: &str) -> Result<String, &'static str> {
    let arch = specification.trim_matches('"').split(',').find_map(|part| part.strip_prefix("arch="));
    arch.map(str::to_owned).ok_or("it needs the form arch=compute_90,code=sm_90")
}

fn switch(text: &str) -> Result<(String, bool), &'static str> {
    let signed = |sign, is_on| text.strip_prefix(sign).map(|name| (name.to_owned(), is_on));
    signed('+', true).or(signed('-', false)).ok_or("each name needs a '+' or a '-' before it")
}
