//! The functions that the driver provides: `vprintf`, `__assertfail`, `malloc` and `free`.

use std::ffi::{CString, c_int};

use super::memory::Place;
use super::thread::Thread;
use super::{Machine, read_bytes, write_bytes};
use crate::Fault;
use crate::code::{Access, Call, Space};

/// Longer strings and conversions are cut here.
const MAX_TEXT: usize = 4096;
/// The size of the driver's buffer; output beyond it is dropped.
const MAX_OUTPUT: usize = 1 << 20;

/// An argument of one `printf` conversion.
enum Argument {
    Integer(i64),
    Real(f64),
    Text(CString),
}

/// A cursor over `vprintf`'s buffer of arguments.
struct Arguments {
    next: u64,
    count: u64,
}

impl Machine<'_> {
    pub(super) fn call_runtime(&mut self, thread: &mut Thread, name: &str, call: &Call) -> Result<(), Fault> {
        let base = thread.parameters();
        let arguments: Vec<u64> =
            call.arguments.iter().map(|span| read_bytes(&thread.stack[span.range(base)])).collect();
        let result = match (name, &arguments[..]) {
            ("vprintf", &[format, arguments]) => self.printf(thread, format, arguments)?,
            ("malloc", &[size]) => self.memory.global.malloc(size),
            ("free", &[address]) => {
                self.memory.global.release(address);
                0
            }
            ("__assertfail", &[message, file, line, ..]) => {
                let (message, file) = (self.string(thread, message)?, self.string(thread, file)?);
                let (message, file) = (message.to_string_lossy(), file.to_string_lossy());
                return Err(Fault::Assertion(format!("{file}:{}: {message}", line as u32)));
            }
            _ => return Err(Fault::Undefined(name.into())),
        };
        if let Some(span) = call.results.first() {
            write_bytes(&mut thread.stack[span.range(base)], result);
        }
        Ok(())
    }

    fn peek(&mut self, thread: &mut Thread, address: u64, size: u8) -> Result<u64, Fault> {
        let access = Access { space: Space::Generic, offset: 0, size, align: size, signed: false, strong: false };
        let pc = thread.last_pc();
        self.memory.load(Place::new(access, address)?, &mut thread.stack, pc)
    }

    fn string(&mut self, thread: &mut Thread, address: u64) -> Result<CString, Fault> {
        let mut bytes = Vec::new();
        while bytes.len() < MAX_TEXT {
            match self.peek(thread, address.wrapping_add(bytes.len() as u64), 1)? {
                0 => break,
                byte => bytes.push(byte as u8),
            }
        }
        Ok(CString::new(bytes).expect("reading stopped at the first NUL"))
    }

    fn next_argument(&mut self, thread: &mut Thread, arguments: &mut Arguments, size: u8) -> Result<u64, Fault> {
        let address = arguments.next.wrapping_add(u64::from(size) - 1) & !(u64::from(size) - 1);
        *arguments = Arguments { next: address.wrapping_add(size.into()), count: arguments.count + 1 };
        self.peek(thread, address, size)
    }

    /// Returns the number of arguments, as CUDA's `printf` does.
    fn printf(&mut self, thread: &mut Thread, format: u64, arguments: u64) -> Result<u64, Fault> {
        if format == 0 {
            return Ok(u64::MAX);
        }
        let format = self.string(thread, format)?;
        let (mut rest, mut text) = (format.as_bytes(), Vec::new());
        let mut arguments = Arguments { next: arguments, count: 0 };
        while let Some(start) = rest.iter().position(|&byte| byte == b'%') {
            let Some(length) = rest[start + 1..].iter().position(|byte| !b"-+ #.*0123456789hlzjt".contains(byte))
            else {
                break;
            };
            text.extend_from_slice(&rest[..start]);
            text.extend(self.convert(thread, &rest[start..start + length + 2], &mut arguments)?);
            rest = &rest[start + length + 2..];
        }
        if self.output.len() < MAX_OUTPUT {
            self.output.extend(text.iter().chain(rest));
        }
        Ok(arguments.count)
    }

    /// Formats one conversion, such as `%-8.*lf`.
    fn convert(&mut self, thread: &mut Thread, text: &[u8], arguments: &mut Arguments) -> Result<Vec<u8>, Fault> {
        let (&conversion, options) = text[1..].split_last().expect("a conversion has its letter");
        let mut layout = String::new();
        for &byte in options.iter().filter(|byte| !byte.is_ascii_alphabetic()) {
            match byte {
                b'*' => layout += &(self.next_argument(thread, arguments, 4)? as i32).to_string(),
                _ => layout.push(byte.into()),
            }
        }
        let size = if options.iter().any(|byte| b"lzjt".contains(byte)) { 8 } else { 4 };
        let unused = 64 - ((8 * size) >> options.iter().filter(|&&byte| byte == b'h').count().min(2));
        let mut next = |size| self.next_argument(thread, arguments, size);
        let argument = match conversion {
            b'%' => return Ok(vec![b'%']),
            b'd' | b'i' => Argument::Integer((next(size)? << unused) as i64 >> unused),
            b'u' | b'o' | b'x' | b'X' => Argument::Integer((next(size)? << unused >> unused) as i64),
            b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'a' | b'A' => Argument::Real(f64::from_bits(next(8)?)),
            b'c' => Argument::Text(CString::new([next(4)? as u8]).unwrap_or_default()),
            b'p' => Argument::Text(CString::new(format!("{:#x}", next(8)?)).unwrap_or_default()),
            b's' => match next(8)? {
                0 => Argument::Text(c"(null)".into()),
                address => Argument::Text(self.string(thread, address)?),
            },
            _ => return Ok(text.to_vec()),
        };
        Ok(format_one(&layout, conversion.into(), &argument))
    }
}

/// Formats through the C library. `layout` holds only flags, digits and dots, and `conversion` suits the argument.
fn format_one(layout: &str, conversion: char, argument: &Argument) -> Vec<u8> {
    let format = match argument {
        Argument::Integer(_) => format!("%{layout}ll{conversion}\0"),
        Argument::Real(_) => format!("%{layout}{conversion}\0"),
        Argument::Text(_) => format!("%{layout}s\0"),
    };
    let mut buffer = vec![0u8; MAX_TEXT];
    let (output, format) = (buffer.as_mut_ptr().cast(), format.as_ptr().cast());
    // SAFETY: the format is NUL-terminated and has one conversion, which matches the one argument passed,
    // and `snprintf` writes no more than the buffer's size.
    let length: c_int = unsafe {
        match argument {
            Argument::Integer(value) => libc::snprintf(output, MAX_TEXT, format, *value),
            Argument::Real(value) => libc::snprintf(output, MAX_TEXT, format, *value),
            Argument::Text(text) => libc::snprintf(output, MAX_TEXT, format, text.as_ptr()),
        }
    };
    buffer.truncate(usize::try_from(length).unwrap_or(0).min(MAX_TEXT - 1));
    buffer
}
