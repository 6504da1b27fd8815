//! The text of one function, whose registers can still be merged and whose unused results can still be dropped.
//!
//! A register stands in the text as a mark and its number until the function is printed. Lines are added in an order
//! in which each register's definition comes before its uses, but for those that hold phis.

use std::fmt::{self, Display, Write};
use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

/// Stands before the digits of a register's number.
pub const MARK: u8 = 1;
/// Each digit holds six bits.
const DIGITS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Class {
    Predicate,
    Short,
    Word,
    Long,
}

impl Class {
    pub const ALL: [Class; 4] = [Class::Predicate, Class::Short, Class::Word, Class::Long];

    /// The type of the register, as in `mov`.
    pub fn name(self) -> &'static str {
        ["pred", "b16", "b32", "b64"][self as usize]
    }

    fn prefix(self) -> &'static str {
        ["%p", "%rs", "%r", "%rd"][self as usize]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Register {
    pub class: Class,
    pub number: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operand<'m> {
    Register(Register),
    Int(i64),
    /// The bits of a `float`.
    Single(u32),
    Double(u64),
    Symbol(&'m str),
}

impl Display for Register {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |index: usize| if index == 0 { MARK } else { b'0' + (self.number >> (6 * index - 6) & 63) as u8 };
        formatter
            .write_str(str::from_utf8(&std::array::from_fn::<_, { DIGITS + 1 }, _>(digit)).map_err(|_| fmt::Error)?)
    }
}

impl Display for Operand<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Register(register) => register.fmt(formatter),
            Self::Int(value) => value.fmt(formatter),
            Self::Single(bits) => write!(formatter, "0f{bits:08X}"),
            Self::Double(bits) => write!(formatter, "0d{bits:016X}"),
            Self::Symbol(name) => formatter.write_str(name),
        }
    }
}

/// Operands separated by commas, and in braces if there are several.
pub struct Group<'a, 'm>(pub &'a [Operand<'m>]);

impl Display for Group<'_, '_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            [only] => only.fmt(formatter),
            several => write!(formatter, "{{{}}}", List(several)),
        }
    }
}

/// Items separated by commas.
pub struct List<'a, T>(pub &'a [T]);

impl<T: Display> Display for List<'_, T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().enumerate().try_for_each(|(index, item)| {
            formatter.write_str(if index == 0 { "" } else { ", " }).and_then(|()| item.fmt(formatter))
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Label {
    function: usize,
    number: usize,
}

impl Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "$L__BB{}_{}", self.function, self.number)
    }
}

/// Adds an instruction that stays whether or not anything uses its results.
macro_rules! emit {
    ($writer:expr, $($format:tt)*) => {
        $writer.code.line(format_args!("\t{};\n", format_args!($($format)*)))
    };
}

/// Gives the register that holds the result of an instruction with no other effect, and adds the instruction unless the
/// same one has run. The register is the format's first argument.
macro_rules! define {
    ($writer:expr, $class:expr, $format:literal $(, $argument:expr)*) => {{
        let result = $writer.code.register($class);
        let text = format_args!($format, result $(, $argument)*);
        $crate::ptx::code::Operand::Register($writer.code.define(result, format_args!("\t{text};\n")))
    }};
}

pub(super) use {define, emit};

struct Line {
    text: Range<usize>,
    /// The one register that it sets, if it does nothing else.
    result: Option<Register>,
}

/// The first and the last line that mention a register.
#[derive(Clone, Copy)]
pub struct Extent {
    pub first: usize,
    pub last: usize,
}

struct Usage {
    class: Class,
    extent: Option<Extent>,
    /// The register that it has been merged into, or itself.
    merged: u32,
    /// Whether the line that sets it may read its operands afterwards.
    is_set_early: bool,
    /// Its number in the output, or zero until it is first printed.
    shown: u32,
}

#[derive(Default)]
pub struct Code {
    function: usize,
    text: String,
    lines: Vec<Line>,
    registers: Vec<Usage>,
    /// The lines with results that have surely run, by their hashes.
    results: FxHashMap<u64, usize>,
    labels: usize,
    shown: [u32; 4],
}

/// The numbers of the registers in some text, each with the place of its mark.
fn mentions(text: &str) -> impl Iterator<Item = (usize, usize)> {
    let number = |digits: &[u8]| digits.iter().rfold(0, |number, digit| number << 6 | usize::from(digit - b'0'));
    memchr::memchr_iter(MARK, text.as_bytes()).map(move |at| (at, number(&text.as_bytes()[at + 1..][..DIGITS])))
}

/// A line's text before its first register, and after it.
fn without_result<'t>(text: &'t str, line: &Line) -> (&'t str, &'t str) {
    let line = &text[line.text.clone()];
    mentions(line).next().map_or((line, ""), |(at, _)| (&line[..at], &line[at + 1 + DIGITS..]))
}

fn last_name(registers: &[Usage], mut number: usize) -> usize {
    while registers[number].merged as usize != number {
        number = registers[number].merged as usize;
    }
    number
}

impl Code {
    /// `function` is the function's number in its module.
    pub fn new(function: usize) -> Self {
        Self { function, ..Self::default() }
    }

    pub fn register(&mut self, class: Class) -> Register {
        let number = self.registers.len() as u32;
        self.registers.push(Usage { class, extent: None, merged: number, is_set_early: false, shown: 0 });
        Register { class, number }
    }

    /// A register for a line that may set it before it has read its operands.
    pub fn early_register(&mut self, class: Class) -> Register {
        let register = self.register(class);
        self.registers[register.number as usize].is_set_early = true;
        register
    }

    pub fn is_set_early(&self, register: Register) -> bool {
        self.registers[register.number as usize].is_set_early
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        Label { function: self.function, number: self.labels }
    }

    /// A number that no other place in the module has.
    pub fn unique_number(&mut self) -> u64 {
        (self.function as u64) << 32 | self.label().number as u64
    }

    /// The number of lines so far.
    pub fn position(&self) -> usize {
        self.lines.len()
    }

    pub fn line(&mut self, text: fmt::Arguments) {
        let start = self.text.len();
        _ = self.text.write_fmt(text);
        self.lines.push(Line { text: start..self.text.len(), result: None });
    }

    /// Adds a line whose first register is `result`, or gives the result of the same line if that has run.
    pub fn define(&mut self, result: Register, text: fmt::Arguments) -> Register {
        self.line(text);
        let position = self.lines.len() - 1;
        let key = without_result(&self.text, &self.lines[position]);
        let known = self.results.entry(FxBuildHasher.hash_one(key)).or_insert(position);
        match self.lines[*known].result.filter(|_| without_result(&self.text, &self.lines[*known]) == key) {
            Some(earlier) => {
                self.text.truncate(self.lines[position].text.start);
                self.lines.pop();
                earlier
            }
            None => {
                self.lines[position].result = Some(result);
                result
            }
        }
    }

    /// Says that control can reach the next line without running those before it.
    pub fn forget(&mut self) {
        // Clearing would take as long as the largest block's table is.
        self.results = FxHashMap::default();
    }

    pub fn place(&mut self, label: Label) {
        self.line(format_args!("{label}:\n"));
        self.forget();
    }

    /// Records a use that is not in the text yet, and will stand before the line at `position`.
    pub fn note_use(&mut self, operand: Operand, position: usize) {
        if let Operand::Register(register) = operand {
            self.mention(register.number as usize, position);
        }
    }

    fn mention(&mut self, number: usize, position: usize) {
        let extent = self.registers[number].extent.get_or_insert(Extent { first: position, last: position });
        (extent.first, extent.last) = (extent.first.min(position), extent.last.max(position));
    }

    /// Drops the lines whose results have no use, and finds the extent of each register.
    pub fn prune(&mut self) {
        let text = std::mem::take(&mut self.text);
        for position in (0..self.lines.len()).rev() {
            let line = &mut self.lines[position];
            if line.result.is_some_and(|result| self.registers[result.number as usize].extent.is_none()) {
                line.text = 0..0;
            }
            mentions(&text[line.text.clone()]).for_each(|(_, number)| self.mention(number, position));
        }
        self.text = text;
    }

    /// `None` for a register that nothing mentions.
    pub fn extent(&self, register: Register) -> Option<Extent> {
        self.registers[register.number as usize].extent
    }

    /// Makes `register` another name for `other`. Neither is one already.
    pub fn merge(&mut self, register: Register, other: Register) {
        self.registers[register.number as usize].merged = other.number;
    }

    /// The register that an operand has become.
    pub fn resolve<'m>(&self, operand: Operand<'m>) -> Operand<'m> {
        if let Operand::Register(it) = operand { Operand::Register(self.merged(it)) } else { operand }
    }

    pub fn merged(&self, register: Register) -> Register {
        Register { number: last_name(&self.registers, register.number as usize) as u32, ..register }
    }

    /// Appends these lines to `output`, with the final names of their registers.
    pub fn print(&mut self, lines: Range<usize>, output: &mut String) {
        for line in &self.lines[lines] {
            let (text, mut start) = (&self.text[line.text.clone()], 0);
            for (at, number) in mentions(text) {
                let number = last_name(&self.registers, number);
                let usage = &mut self.registers[number];
                if usage.shown == 0 {
                    self.shown[usage.class as usize] += 1;
                    usage.shown = self.shown[usage.class as usize];
                }
                output.extend([&text[start..at], usage.class.prefix(), itoa::Buffer::new().format(usage.shown)]);
                start = at + 1 + DIGITS;
            }
            output.push_str(&text[start..]);
        }
    }

    /// Declares the registers that have been printed.
    pub fn declare_registers(&self, output: &mut String) {
        for (class, count) in Class::ALL.into_iter().zip(self.shown).filter(|used| used.1 > 0) {
            _ = writeln!(output, "\t.reg .{} {}<{}>;", class.name(), class.prefix(), count + 1);
        }
    }
}
