//! From the typed tree to LLVM IR.
//!
//! LLVM's time grows with the IR it is given, so lowering gives it little: only functions that emitted code refers
//! to, no dead statements, no empty blocks, no stack slot for a scalar that is never reassigned, and small callees
//! already in place.

mod abi;
mod arithmetic;
mod asm;
mod call;
mod choice;
mod cleanup;
mod convert;
mod expr;
mod flow;
mod function;
mod global;
mod initialise;
mod label;
mod lines;
mod opencl;
mod place;
mod reserved;
mod restrict;
mod stmt;
mod survey;
mod symbol;
mod table;
mod types;

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::source::Sources;
use rcuda_frontend::token::Span;
use rcuda_sema::tree::{ClassId, Program};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::backend::Backend;
use crate::llvm::{Ir, LineTable};

/// What lowering found out about a module, so that later phases can skip work.
#[derive(Debug, Default)]
pub struct Summary {
    /// Whether a function of the module calls another.
    pub has_calls: bool,
    /// Whether inlining would bring very many loops together.
    pub gathers_loops: bool,
    /// Whether a kernel has a `__restrict__` parameter.
    pub has_restrict: bool,
    /// Whether the device library named a function that it does not define.
    pub has_library_imports: bool,
}

/// The state of lowering, positioned in the body of one function at a time.
pub struct Body<'u, 'a, 'c> {
    pub ir: &'u Ir<'c>,
    pub program: &'u Program<'a>,
    pub options: &'u Options,
    sources: &'u Sources,
    backend: &'static dyn Backend,
    symbols: symbol::Symbols<'c>,
    surveys: survey::Surveys,
    lines: Option<LineTable<'c>>,
    cursor: flow::Cursor<'c>,
    /// The source function being lowered, which may be a callee that is being inlined.
    frame: function::Frame<'a, 'c>,
    /// How many expressions have been lowered into the current function.
    expressions: u32,
    /// For the classes examined so far, whether one holds a pointer whose null is not zero.
    has_odd_null: FxHashMap<ClassId, bool>,
    summary: Summary,
    errors: Vec<Diagnostic>,
}

/// Fills the module of `ir` with the program's roots, its variables and all that they refer to.
pub fn lower(
    ir: &Ir,
    program: &Program,
    sources: &Sources,
    options: &Options,
    backend: &'static dyn Backend,
) -> Result<Summary, Vec<Diagnostic>> {
    let mut body = Body {
        ir,
        program,
        options,
        sources,
        backend,
        symbols: symbol::Symbols::new(&program.reached),
        surveys: survey::Surveys::new(program, options),
        lines: options.line_info.then(|| LineTable::new(ir, &lines::file_name(&program.target, &options.file_name))),
        cursor: Default::default(),
        frame: Default::default(),
        expressions: 0,
        has_odd_null: FxHashMap::default(),
        summary: Summary::default(),
        errors: Vec::new(),
    };
    backend.describe_module(ir, options);
    body.emit_symbols();
    body.free_reserved_names();
    if body.errors.is_empty() {
        Ok(Summary { gathers_loops: body.surveys.gathers_loops(), ..body.summary })
    } else {
        Err(body.errors)
    }
}

impl Body<'_, '_, '_> {
    /// Fails the compilation. Lowering goes on, with any value of the right type.
    pub fn error(&mut self, span: Span, message: String) {
        self.errors.push(Diagnostic::error(span, message));
    }
}
