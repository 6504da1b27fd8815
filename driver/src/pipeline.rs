//! The phases of one compilation, in order. Each runs only if those before it found no error.

use std::path::Path;
use std::time::Instant;

use bumpalo::Bump;
use rcuda_builtins::library;
use rcuda_codegen::{FloatModes, Format};
use rcuda_frontend::diagnostic::{Diagnostic, Severity};
use rcuda_frontend::language::Language;
use rcuda_frontend::preprocess::{self, Input, Preamble, Preprocessed};
use rcuda_frontend::report::Report;
use rcuda_frontend::source::Sources;
use rcuda_frontend::token::Unit;
use rcuda_sema::tree::{Linked, Program};
use rcuda_targets::Target;

use crate::environment::{self, BuiltIns};
use crate::{Assembled, Compilation, Kernel, Macro, Options, Ptxas, Stage, warnings};

pub fn run(path: &Path, source: &[u8], options: &Options) -> Compilation {
    let started = Instant::now();
    let (language, target) = match settings(path, options) {
        Ok(settings) => settings,
        Err(message) => return Compilation::refused(Report::error(message)),
    };
    let (sources, diagnostics, result) = Default::default();
    let mut pipeline = Pipeline { path, options, language, target, sources, diagnostics, result, started };
    let output = pipeline.output(source);
    let mut result = pipeline.result;
    result.diagnostics = warnings::reports(&pipeline.diagnostics, &pipeline.sources, options);
    result.output = output.filter(|_| !result.has_errors());
    if let Some(ptxas) = options.ptxas.as_ref().filter(|_| options.stage == Stage::Generate(Format::Object)) {
        assemble(&mut result, ptxas, options);
    }
    result
}

/// Replaces the PTX, if there is any, by machine code.
fn assemble(result: &mut Compilation, ptxas: &Ptxas, options: &Options) {
    let started = Instant::now();
    match result.output.take().map(|ptx| ptxas.assemble(&ptx, options)) {
        Some(Ok(Assembled { cubin, log })) => (result.output, result.ptxas_log) = (Some(cubin), log),
        Some(Err(message)) => result.diagnostics.push(Report::error(message)),
        None => return,
    }
    result.timings.push(("ptxas", started.elapsed()));
}

fn settings(path: &Path, options: &Options) -> Result<(Language, Target), String> {
    if options.optimisation > 3 {
        return Err(format!("the optimisation level is from 0 to 3, not {}", options.optimisation));
    }
    if options.as_built && matches!(options.stage, Stage::Generate(Format::Assembly | Format::Object)) {
        return Err("-disable-llvm-passes needs -emit-llvm; use -O0 for unoptimised code".into());
    }
    let target = Target::new(&options.target)?;
    if options.ptxas.is_some() && !target.triple().is_nvptx() {
        return Err(format!("a CUBIN needs an NVIDIA target, not {}", target.name()));
    }
    Ok((options.language(path)?, target))
}

struct Pipeline<'a> {
    path: &'a Path,
    options: &'a Options,
    language: Language,
    target: Target,
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
    result: Compilation,
    /// When the current phase began.
    started: Instant,
}

impl Pipeline<'_> {
    fn output(&mut self, source: &[u8]) -> Option<Vec<u8>> {
        let format = match self.options.stage {
            Stage::Preprocess(style) => {
                let print = |input: Input<'_>, sources: &mut _, diagnostics: &mut _| {
                    preprocess::preprocess_to_text(input, style, sources, diagnostics)
                };
                return self.preprocess(source, print).map(String::into_bytes);
            }
            Stage::Check => None,
            Stage::Generate(format) => Some(format),
        };
        let unit = self.preprocess(source, preprocess::preprocess)?;
        self.translate(&unit, format)
    }

    fn preprocess<T>(
        &mut self,
        bytes: &[u8],
        phase: impl FnOnce(Input<'_>, &mut Sources, &mut Vec<Diagnostic>) -> Preprocessed<T>,
    ) -> Option<T> {
        let (options, language) = (self.options, self.language);
        let chosen = environment::chosen_macros(language, &self.target, options);
        let prelude = library::prelude(language.dialect).map(|name| format!("#include <{name}>"));
        let mut preamble = vec![Preamble::BuiltIn(&chosen), Preamble::BuiltIn(environment::FIXED_MACROS)];
        preamble.extend(options.macros.iter().map(|change| match change {
            Macro::Define(definition) => Preamble::Define(definition),
            Macro::Undefine(name) => Preamble::Undefine(name),
        }));
        preamble.extend(prelude.as_deref().map(Preamble::BuiltIn));
        preamble.extend(options.includes.iter().map(|header| Preamble::Include(header)));

        let input = Input {
            path: self.path,
            bytes,
            language,
            preamble: &preamble,
            name_expressions: &options.name_expressions,
            search: &options.search,
            environment: &BuiltIns { target: &self.target },
        };
        let Preprocessed { output, dependencies } = phase(input, &mut self.sources, &mut self.diagnostics);
        self.result.dependencies = dependencies;
        self.end_phase("preprocess").then_some(output)
    }

    fn translate(&mut self, unit: &Unit, format: Option<Format>) -> Option<Vec<u8>> {
        let (arena, options) = (Bump::new(), self.options);
        let float = FloatModes {
            contract: options.float.contract && !unit.forbids_contraction,
            // OpenCL only permits flushing, and LLVM's NVPTX back end would flush halves too.
            flush_denormals: options.float.flush_denormals
                && !(self.target.triple().is_nvptx() && unit.extensions.iter().any(|pragma| pragma.1 == "cl_khr_fp16")),
            ..options.float
        };
        let reflect = environment::reflect(&self.target, float);
        let analysis = rcuda_sema::Options {
            language: self.language,
            opencl: options.profile(),
            target: self.target.clone(),
            default_device: options.default_device,
            own_kernels_only: options.own_kernels_only,
            export_functions: options.relocatable || matches!(format, Some(Format::Ir | Format::Bitcode)),
            fast_math: options.float.approximate,
            precise_division: options.float.precise_division,
            reflect: reflect.clone(),
        };
        let program = rcuda_sema::analyse(&arena, unit, &mut self.sources, &analysis, &mut self.diagnostics);
        if !self.end_phase("analyse") {
            let resolve = |error: &Diagnostic| Report::resolve(error, &self.sources);
            let verdicts =
                program.interface.verdicts.iter().map(|(name, error)| (name.clone(), error.as_ref().map(resolve)));
            self.result.kernel_verdicts = verdicts.collect();
            return None;
        }
        self.describe(&program);
        let Some(format) = format else { return Some(Vec::new()) };
        let generation = rcuda_codegen::Options {
            format,
            level: options.optimisation,
            as_built: options.as_built,
            float,
            reflect,
            line_info: options.line_info,
            max_registers: options.max_registers,
            leak_memory: options.leak_memory,
            file_name: self.path.to_string_lossy().into_owned(),
            ..rcuda_codegen::Options::default()
        };
        let generated = rcuda_codegen::generate(&program, &self.sources, &generation);
        let output = generated.map_err(|errors| self.diagnostics.extend(errors)).ok()?;
        self.result.timings.extend(output.timings);
        Some(output.bytes)
    }

    fn describe(&mut self, program: &Program) {
        let symbol = |entity| rcuda_codegen::symbol_name(program, &self.sources, entity);
        let kernels = program.interface.kernels.iter().cloned();
        self.result.kernels = kernels
            .map(|(id, name, parameters)| Kernel { name, symbol: symbol(Linked::Function(id)), parameters })
            .collect();
        self.result.lowered_names = program.interface.named.iter().copied().map(symbol).collect();
    }

    /// Records the phase's time, and returns whether the next may run.
    fn end_phase(&mut self, name: &'static str) -> bool {
        self.result.timings.push((name, std::mem::replace(&mut self.started, Instant::now()).elapsed()));
        self.diagnostics.iter().all(|diagnostic| diagnostic.severity != Severity::Error)
    }
}
