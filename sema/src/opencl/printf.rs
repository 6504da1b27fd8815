//! `printf`. Only SPIR-V's run times know the conversions for vectors, so elsewhere each lane gets one of its own.

use rcuda_builtins::table;
use rcuda_frontend::token::Span;

use super::{Bindings, operands};
use crate::context::{R, Sema};
use crate::tree::*;

/// The format with each vector conversion spelled out, and how many lanes each conversion takes.
fn spelled_out(format: &[u8]) -> (Vec<u8>, Vec<u32>) {
    let (mut text, mut widths, mut rest) = (Vec::new(), Vec::new(), format);
    while let Some(start) = rest.iter().position(|&byte| byte == b'%') {
        let Some(length) = rest[start + 1..].iter().position(|byte| b"%diouxXfFeEgGaAcsp".contains(byte)) else {
            break;
        };
        let (head, letter) = (String::from_utf8_lossy(&rest[start..=start + length]), rest[start + length + 1]);
        let (flags, vector) = head.split_once('v').unwrap_or((&head, ""));
        let size = vector.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let lanes =
            vector[..vector.len() - size.len()].parse().ok().filter(|lanes| (2..=16).contains(lanes)).unwrap_or(1);
        let size = if size == "hl" || b"fFeEgGaA".contains(&letter) { "" } else { size };
        text.extend(&rest[..start]);
        text.extend(vec![format!("{flags}{size}{}", char::from(letter)); lanes as usize].join(",").bytes());
        widths.extend((letter != b'%').then_some(lanes));
        rest = &rest[start + length + 2..];
    }
    text.extend(rest);
    (text, widths)
}

impl<'a> Sema<'a> {
    pub(super) fn printf(&mut self, args: &[Expr<'a>], span: Span) -> R<Expr<'a>> {
        let Some((format, args)) =
            args.split_first().and_then(|(first, rest)| Some((self.program.literal_text(first)?, rest)))
        else {
            return self.error(span, "the format of 'printf' must be a string literal");
        };
        let (spelled, widths) = spelled_out(format);
        if let Some((arg, lanes)) = args.iter().zip(widths).find(|(arg, lanes)| arg.ty.lanes() != *lanes) {
            let wanted = if lanes == 1 { "a scalar".into() } else { format!("a vector of {lanes}") };
            return self
                .error(arg.span, format!("the format asks for {wanted}, and this is '{}'", self.type_name(arg.ty)));
        }
        let is_spirv = self.program.target.triple().is_spirv();
        let text = if is_spirv { format } else { &spelled };
        let mut values = vec![self.string_object(IntKind::Char, text.iter().copied().map(u32::from).collect(), span)];
        let mut bindings = Bindings::default();
        for &arg in args {
            match arg.ty.pointee() {
                _ if is_spirv => values.push(arg),
                Some(_) => values.push(self.convert(arg, self.types.pointer(self.types.void))),
                None if arg.ty.is_vector() => {
                    let vector = self.bind_value(&mut bindings, arg);
                    values.extend((0..arg.ty.lanes()).map(|lane| self.lane(vector, lane)));
                }
                None => values.push(arg),
            }
        }
        let builtin = table::find("__builtin_printf").expect("the tables have printf");
        let status = self.on_side(true, |s| s.builtin_call(builtin, &operands(&values), span))?;
        // NVIDIA's function counts the arguments, where OpenCL's gives 0 or -1.
        let status = self.combined(BinaryOp::Shr, status, self.int(31, status.ty, span));
        Ok(self.after(bindings, status))
    }
}
