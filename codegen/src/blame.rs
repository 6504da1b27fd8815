//! Finds the place in the source of a refusal by LLVM or a back end, which knows only symbols.

use rcuda_frontend::diagnostic::{Diagnostic, Severity};
use rcuda_frontend::source::Sources;
use rcuda_sema::tree::{Asm, AsmPiece, Linked, Program};

use crate::symbol_name;

/// How a message names a symbol: what comes before it and after it. The first is rcuda's own form.
const NAMINGS: [(&str, &str); 4] =
    [("in '", "': "), (" in function '", "'"), ("in function ", " "), ("\nIn function: ", "\n")];

/// The error, at the function, variable or `asm` statement that `reason` names if there is one.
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
    let located = located.or_else(|| in_assembly(&reason, program));
    let message = format!("code generation failed: {}", reason.trim_end());
    vec![located.unwrap_or(Diagnostic { severity: Severity::Error, span: None, message, notes: Vec::new() })]
}

/// The assembler gives a line's number and quotes the line, with its operands filled in.
fn in_assembly(reason: &str, program: &Program) -> Option<Diagnostic> {
    let mut lines = reason.strip_prefix("<inline asm>:")?.lines();
    let (place, message) = lines.next()?.split_once(": ")?;
    let (number, quoted) = (place.split_once(':')?.0.parse::<usize>().ok()?, lines.next()?.trim());
    let statements = program.reached.asms.iter().map(|&id| &program.asms[id]);
    let fits = statements.filter_map(|asm| Some((common_text(asm, number.checked_sub(1)?, quoted)?, asm.span)));
    let (_, span) = fits.min_by_key(|&(length, span)| (std::cmp::Reverse(length), span.first))?;
    Some(Diagnostic::error(span, format!("the assembler refuses '{quoted}': {message}")))
}

/// How much of `quoted` is the fixed text of this line of `asm`; `None` if the line cannot become `quoted`.
fn common_text(asm: &Asm, line: usize, quoted: &str) -> Option<usize> {
    let squeezed = |text: &str| String::from_iter(text.split_whitespace());
    let pieces = asm.pieces.iter().map(|piece| if let AsmPiece::Text(text) = piece { text } else { "\0" });
    let (pattern, quoted) = (squeezed(String::from_iter(pieces).lines().nth(line)?), squeezed(quoted));
    let mut parts = pattern.split('\0');
    let mut rest = quoted.strip_prefix(parts.next()?)?;
    rest = parts.next_back().map_or(rest.is_empty().then_some(rest), |last| rest.strip_suffix(last))?;
    parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1))?;
    Some(pattern.split('\0').map(str::len).sum())
}
