//! What the fuzz targets share.

use rcuda::{Options, Stage, TargetRequest};

const LANGUAGES: [&str; 4] = ["fuzz.cu", "fuzz.c", "fuzz.cl", "fuzz.hip"];
const PROCESSORS: [&str; 4] = ["sm_90", "sm_60", "gfx1100", "amdgcnspirv"];

/// Compiles `source` as far as `stage`, and aborts if that shows a fault in rcuda.
///
/// The source's length picks the language and the processor, so that any source file can be a seed.
pub fn exercise(source: &[u8], stage: Stage) {
    let (language, processor) = (source.len() % LANGUAGES.len(), source.len() / LANGUAGES.len() % PROCESSORS.len());
    let target = TargetRequest { processor: Some(PROCESSORS[processor].into()), ..TargetRequest::default() };
    let compilation = rcuda::compile(LANGUAGES[language], source, &Options { stage, target, ..Options::default() });
    let is_stray =
        |report: &&rcuda::Report| report.message.starts_with("code generation failed") && report.place.is_none();
    if let Some(fault) = compilation.diagnostics.iter().find(|it| compilation.is_internal_error || is_stray(it)) {
        eprintln!("{} for {}: {fault}", LANGUAGES[language], PROCESSORS[processor]);
        std::process::abort();
    }
}
