//! The arguments of `printf` against its format. On a device, one argument of the wrong size spoils all that follow.

use rcuda_frontend::diagnostic::Warning;

use crate::context::Sema;
use crate::tree::{Expr, ExprKind, Repr, Ty};

/// What a conversion reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Int,
    Long,
    Float,
    Pointer,
    Text,
}

/// The letters that only some libraries or OpenCL C give a meaning, and whose arguments are not modelled.
const EXTENSIONS: &str = "$bBCImnqSv";

/// The text of each conversion that reads an argument, with what it reads; or else the first that is not C's.
fn conversions(format: &str) -> Result<Vec<(&str, Wanted)>, &str> {
    let (mut found, mut rest) = (Vec::new(), format);
    while let Some(start) = rest.find('%') {
        let mut letters = rest[start + 1..].char_indices();
        let (length, letter) =
            letters.find(|&(_, it)| !"0123456789.*#+- 'hljztL".contains(it)).ok_or(&rest[start..])?;
        let text = &rest[start..start + 1 + length + letter.len_utf8()];
        found.extend(text.matches('*').map(|_| (text, Wanted::Int)));
        found.extend(match text.as_bytes()[length + 1] {
            b'%' => None,
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' if text.contains(['l', 'j', 'z', 't']) => {
                Some((text, Wanted::Long))
            }
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'c' => Some((text, Wanted::Int)),
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => Some((text, Wanted::Float)),
            b'p' => Some((text, Wanted::Pointer)),
            b's' => Some((text, if text.contains('l') { Wanted::Pointer } else { Wanted::Text })),
            _ => return Err(text),
        });
        rest = &rest[start + text.len()..];
    }
    Ok(found)
}

/// An argument as it was written.
fn unpromoted(arg: Expr) -> Expr {
    match arg.kind {
        ExprKind::Convert(written) if written.span == arg.span && !written.ty.is_pointer() => written,
        _ => arg,
    }
}

impl<'a> Sema<'a> {
    fn may_be_text(&self, pointer: Ty<'a>) -> bool {
        pointer.pointee().is_none_or(|to| to.is_void() || to.is_integral() && self.program.size_of(to) == 1)
    }

    /// `args` starts with the format.
    pub(super) fn check_format(&mut self, args: &[Expr<'a>]) -> Option<()> {
        let (format, args) = args.split_first()?;
        let text = String::from_utf8_lossy(self.program.literal_text(format)?);
        let conversions = match conversions(&text) {
            Ok(conversions) => conversions,
            Err(other) if other.ends_with(|letter| EXTENSIONS.contains(letter)) => return None,
            Err(other) => {
                let message = format!("'{}' is not a conversion; a percent sign is written '%%'", other.escape_debug());
                self.warn(Warning::Format, format.span, message);
                return None;
            }
        };
        for (&(conversion, wanted), arg) in conversions.iter().zip(args) {
            let (given, suggestion) = match self.program.repr(arg.ty) {
                Repr::Int { bits: 64, signed } => {
                    (Some(Wanted::Long), if signed { "use '%lld'" } else { "use '%llu'" })
                }
                Repr::Int { bits: 32, signed: false } => (Some(Wanted::Int), "use '%u'"),
                Repr::Int { bits: ..64, .. } | Repr::Bool => (Some(Wanted::Int), "use '%d'"),
                Repr::Float(_) => (Some(Wanted::Float), "use '%f'"),
                Repr::Pointer(_) if self.may_be_text(arg.ty) => (Some(Wanted::Text), "use '%s' or '%p'"),
                Repr::Pointer(_) => (Some(Wanted::Pointer), "use '%p'"),
                _ => (None, "convert it to a number"),
            };
            // An address prints well enough as a number, and the other way round.
            let is_alike =
                matches!((wanted, given), (Wanted::Long | Wanted::Pointer, Some(Wanted::Pointer | Wanted::Text)))
                    || conversion == "%p" && given == Some(Wanted::Long);
            if given != Some(wanted) && !is_alike {
                let what = ["a 32-bit integer", "a 64-bit integer", "a floating-point number", "a pointer", "a string"]
                    [wanted as usize];
                let message = format!(
                    "'{conversion}' reads {what}, and this is '{}'; {suggestion}",
                    self.type_name(unpromoted(arg).ty)
                );
                self.warn(Warning::Format, arg.span, message);
            }
        }
        match (conversions.get(args.len()), args.get(conversions.len())) {
            (Some((conversion, _)), _) => {
                self.warn(Warning::Format, format.span, format!("there is no argument for '{conversion}'"))
            }
            (_, Some(extra)) => {
                self.warn(Warning::Format, extra.span, "the format has no conversion for this argument")
            }
            _ => {}
        }
        Some(())
    }
}
