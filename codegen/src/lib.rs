//! From the typed tree through LLVM to device code.
//!
//! This is the only crate that sees LLVM. It works out no language rule: sema has decided them all.

mod backend;
mod blame;
mod builtin;
mod cores;
mod llvm;
mod lower;
mod mangle;
mod options;
mod pipeline;
mod ptx;
mod spirv;

use std::time::{Duration, Instant};

use inkwell::module::Linkage;
use inkwell::values::FunctionValue;
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::source::Sources;
use rcuda_sema::tree::Program;

use backend::Backend;
pub use cores::spawn_apart;
pub use llvm::prepare_process;
use llvm::{Ir, Machine, Reports};
pub use mangle::symbol_name;
pub use options::{FloatModes, Format, Options};

/// LLVM recurses over long chains of values and cannot grow its stack. Pages that stay untouched cost nothing.
pub const STACK_BYTES: usize = 256 << 20;

/// Generated code.
#[derive(Debug)]
pub struct Output {
    pub bytes: Vec<u8>,
    /// How long each phase took, in order.
    pub timings: Vec<(&'static str, Duration)>,
}

/// Generates code for a program that sema found no error in. A failure comes with at least one error.
///
/// This needs a stack of [`STACK_BYTES`].
pub fn generate(program: &Program, sources: &Sources, options: &Options) -> Result<Output, Vec<Diagnostic>> {
    let clock = Clock { last: Instant::now(), timings: Vec::new() };
    let work = |ir: &Ir, reports: &Reports| compile(ir, reports, program, sources, options, clock);
    llvm::session(options.format.is_ir(), options.leak_memory, work)
        .map_err(|reason| blame::explain(&reason, program, sources))?
}

fn compile(
    ir: &Ir,
    reports: &Reports,
    program: &Program,
    sources: &Sources,
    options: &Options,
    mut clock: Clock,
) -> Result<Output, Vec<Diagnostic>> {
    let (target, failure) = (&program.target, |reason: String| blame::explain(&reason, program, sources));
    let backend = backend::find(target);
    backend.initialise();
    let machine = Machine::new(target, options.level).map_err(failure)?;
    machine.adopt(&ir.module);
    ir.module.set_source_file_name(&options.file_name);
    clock.lap("start LLVM");

    let summary = lower::lower(ir, program, sources, options, backend)?;
    if options.verify {
        ir.module.verify().map_err(|error| failure(error.to_string()))?;
    }
    clock.lap("lower");

    let mut early = None;
    if !(options.as_built && options.format.is_ir()) {
        if summary.has_library_imports {
            link_maths(ir, backend, options).map_err(failure)?;
            clock.lap("link maths");
        }
        if options.level > 0 {
            pipeline::prepare_long_functions(ir, &machine).map_err(failure)?;
            backend.optimise(ir, &machine, &summary, options.level).map_err(failure)?;
            early = (!options.format.is_ir()).then(|| backend.emit_in_parts(ir, &machine, target)).flatten();
            if early.is_none() {
                backend.refine(ir, &machine).map_err(failure)?;
            }
        }
        clock.lap("optimise");
    }

    let bytes = match (early, options.format) {
        (Some(bytes), _) => bytes,
        (None, Format::Ir) => ir.module.print_to_string().to_bytes().to_vec(),
        (None, Format::Bitcode) => ir.bitcode(),
        (None, format) => backend.emit(ir, &machine, target, format == Format::Object).map_err(failure)?,
    };
    reports.check().map_err(|errors| Vec::from_iter(errors.into_iter().flat_map(failure)))?;
    machine.release();
    clock.lap("emit");
    Ok(Output { bytes, timings: clock.timings })
}

/// Brings in the functions of libclc that the module declares, as its own.
fn link_maths(ir: &Ir, backend: &dyn Backend, options: &Options) -> Result<(), String> {
    let is_maths = |function: FunctionValue| {
        function.count_basic_blocks() == 0 && function.get_name().to_bytes().starts_with(b"_Z")
    };
    let Some(library) = backend.maths_library().filter(|_| ir.module.get_functions().any(is_maths)) else {
        return Ok(());
    };
    ir.link(library)?;
    for function in ir.module.get_functions().filter(|function| function.get_linkage() == Linkage::LinkOnceODR) {
        function.set_linkage(Linkage::Internal);
        backend::describe_function(ir, function, options);
    }
    for table in ir.module.get_globals().filter(|table| table.get_linkage() == Linkage::LinkOnceODR) {
        table.set_linkage(Linkage::Internal);
    }
    Ok(())
}

struct Clock {
    last: Instant,
    timings: Vec<(&'static str, Duration)>,
}

impl Clock {
    fn lap(&mut self, phase: &'static str) {
        let start = std::mem::replace(&mut self.last, Instant::now());
        self.timings.push((phase, self.last - start));
    }
}
