//! Finds the place in the source of a refusal by LLVM or a back end, which knows only symbols.

use rcuda_frontend::diagnostic::{Diagnostic, Severity};
use rcuda_frontend::source::Sources;
use rcuda_sema::tree::{Linked, Program};

use crate::symbol_name;

/// How a message names a symbol: what comes before it and after it. The first is rcuda's own form.
const NAMINGS: [(&str, &str); 4] =
    [("in '", "': "), (" in function '", "'"), ("in function ", " "), ("\nIn function: ", "\n")];

/// The error, at the function or variable that `reason` names if there is one.
pub fn explain(reason: &str, program: &Program, sources: &Sources) -> Vec<Diagnostic> {
    let reason = format!("{}\n", reason.trim_start_matches("<unknown>:0:0: "));
    let located = NAMINGS.into_iter().find_map(|(opening, closing)| {
        let (before, rest) = reason.split_once(opening)?;
        let (symbol, after) = rest.split_once(closing)?;
        let is_named = |linked| symbol_name(program, sources, linked) == symbol;
        let function = program.reached.functions.iter().find(|&&id| is_named(Linked::Function(id)));
        let variable = || program.reached.globals.iter().find(|&&id| is_named(Linked::Global(id)));
        let span =
            function.map(|&id| program.functions[id].span).or_else(|| Some(program.globals[*variable()?].span))?;
        // LLVM puts the function's type between its name and the message.
        let after = if closing == " " { after.split_once("): ").map_or(after, |(_, message)| message) } else { after };
        Some(Diagnostic::error(span, format!("{before}{after}").trim_end()))
    });
    let message = format!("code generation failed: {}", reason.trim_end());
    vec![located.unwrap_or(Diagnostic { severity: Severity::Error, span: None, message, notes: Vec::new() })]
}
