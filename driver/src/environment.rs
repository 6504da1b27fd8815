//! What a source file can learn about the compiler: predefined macros, built-in headers, builtins and reflect keys.

use std::fmt::{Display, Write};

use rcuda_builtins::{library, table};
use rcuda_codegen::FloatModes;
use rcuda_frontend::language::{Dialect, Language};
use rcuda_frontend::preprocess::Environment;
use rcuda_targets::Target;

use crate::Options;

/// The macros that follow from [`chosen_macros`] or from nothing.
pub const FIXED_MACROS: &str = include_str!("predefined.h");

pub struct BuiltIns<'a> {
    pub target: &'a Target,
}

impl Environment for BuiltIns<'_> {
    fn header(&self, name: &str) -> Option<&'static str> {
        library::header(name)
    }

    fn header_names(&self) -> Vec<&'static str> {
        library::header_names().collect()
    }

    fn is_toolkit_header(&self, name: &str) -> bool {
        library::is_toolkit_header(name)
    }

    fn has_builtin(&self, name: &str) -> bool {
        table::has_builtin(name, self.target)
    }
}

/// The definitions of the macros that the options choose.
pub fn chosen_macros(language: Language, target: &Target, options: &Options) -> String {
    let mut text = String::new();
    let mut define = |name: &str, value: &dyn Display| _ = writeln!(text, "#define {name} {value}");
    define("__RCUDA_MAJOR__", &env!("CARGO_PKG_VERSION_MAJOR"));
    define("__RCUDA_MINOR__", &env!("CARGO_PKG_VERSION_MINOR"));
    define("__VERSION__", &concat!("\"rcuda ", env!("CARGO_PKG_VERSION"), "\""));
    if let Some(version) = standard_version(language) {
        define(if language.is_cxx() { "__cplusplus" } else { "__STDC_VERSION__" }, &version);
    }
    let flags = [
        ("__CUDACC__", language.dialect == Dialect::Cuda),
        ("__CUDACC_RDC__", language.dialect == Dialect::Cuda && options.relocatable),
        ("__CUDACC_RTC__", language.dialect == Dialect::Cuda && options.like_nvrtc),
        ("__HIP__", language.dialect == Dialect::Hip),
        ("__OPTIMIZE__", options.optimisation > 0),
        ("__USE_FAST_MATH__", options.float.approximate),
    ];
    for (name, _) in flags.into_iter().filter(|flag| flag.1) {
        define(name, &1);
    }
    if language.dialect == Dialect::OpenCl {
        let profile = options.profile();
        ["__OPENCL_VERSION__", "__OPENCL_C_VERSION__"].iter().for_each(|name| define(name, &profile.version));
        profile.features().for_each(|name| define(name, &1));
    }
    for (name, value) in target.macros(language.dialect == Dialect::Cuda) {
        define(&name, &value);
    }
    text
}

fn standard_version(language: Language) -> Option<&'static str> {
    Some(match (language.is_cxx(), language.year) {
        (true, ..2011) => "199711L",
        (true, ..2014) => "201103L",
        (true, ..2017) => "201402L",
        (true, ..2020) => "201703L",
        (true, ..2023) => "202002L",
        (true, _) => "202302L",
        (false, ..1999) => return None,
        (false, ..2011) => "199901L",
        (false, ..2017) => "201112L",
        (false, ..2023) => "201710L",
        (false, _) => "202311L",
    })
}

/// The keys for which `__nvvm_reflect` is not zero.
pub fn reflect(target: &Target, float: FloatModes) -> Vec<(&'static str, u32)> {
    let keys = [
        ("__CUDA_ARCH", target.sm().map_or(0, |_| target.cuda_arch())),
        ("__CUDA_FTZ", float.flush_denormals.into()),
        ("__CUDA_PREC_SQRT", float.precise_sqrt.into()),
    ];
    keys.into_iter().filter(|key| key.1 != 0).collect()
}
