//! The arguments of `printf` against its format. On a device, one argument of the wrong size spoils all that follow.

use rcuda_frontend::diagnostic::Warning;

use crate::context::Sema;
use crate::tree::{Expr, Repr};

/// What a conversion reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Wanted {
    Int,
    Long,
    Float,
    Pointer,
}

/// The text of each conversion that reads an argument, with what it reads. `None` if one is not C's.
fn conversions(format: &str) -> Option<Vec<(&str, Wanted)>> {
    let (mut found, mut rest) = (Vec::new(), format);
    while let Some(start) = rest.find('%') {
        let length = rest[start + 1..].find(|letter| !"0123456789.*#+- 'hljztL".contains(letter))?;
        let text = rest.get(start..start + length + 2)?;
        found.extend(text.matches('*').map(|_| (text, Wanted::Int)));
        found.extend(match text.as_bytes()[length + 1] {
            b'%' => None,
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' if text.contains(['l', 'j', 'z', 't']) => {
                Some((text, Wanted::Long))
            }
            b'd' | b'i' | b'o' | b'u' | b'x' | b'X' | b'c' => Some((text, Wanted::Int)),
            b'f' | b'F' | b'e' | b'E' | b'g' | b'G' | b'a' | b'A' => Some((text, Wanted::Float)),
            b's' | b'p' => Some((text, Wanted::Pointer)),
            _ => return None,
        });
        rest = &rest[start + text.len()..];
    }
    Some(found)
}

impl<'a> Sema<'a> {
    /// `args` starts with the format.
    pub(super) fn check_format(&mut self, args: &[Expr<'a>]) -> Option<()> {
        let (format, args) = args.split_first()?;
        let text = String::from_utf8_lossy(self.program.literal_text(format)?);
        let conversions = conversions(&text)?;
        for (&(conversion, wanted), arg) in conversions.iter().zip(args) {
            let (given, suggestion) = match self.program.repr(arg.ty) {
                Repr::Int { bits: 64, signed } => {
                    (Some(Wanted::Long), if signed { "use '%lld'" } else { "use '%llu'" })
                }
                Repr::Int { bits: ..64, .. } | Repr::Bool => (Some(Wanted::Int), "use '%d'"),
                Repr::Float(_) => (Some(Wanted::Float), "use '%f'"),
                Repr::Pointer(_) => (Some(Wanted::Pointer), "use '%p'"),
                _ => (None, "convert it to a number"),
            };
            // An address prints well enough as a number, and the other way round.
            let is_alike = matches!((wanted, given), (Wanted::Long, Some(Wanted::Pointer)))
                || conversion == "%p" && given == Some(Wanted::Long);
            if given != Some(wanted) && !is_alike {
                let what =
                    ["a 32-bit integer", "a 64-bit integer", "a floating-point number", "a pointer"][wanted as usize];
                let message =
                    format!("'{conversion}' reads {what}, and this is '{}'; {suggestion}", self.type_name(arg.ty));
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
