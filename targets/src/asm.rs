//! Inline assembly: each target's constraints and register names, and whose language a text is in.

use std::ops::RangeInclusive;

use crate::{Target, Unsupported, Vendor};

/// What an operand's constraint asks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Constraint {
    /// A PTX register that holds an integer or a pointer of this many bytes.
    Integer(u64),
    /// A PTX register that holds a floating-point number of this many bytes.
    Float(u64),
    /// As many AMDGCN registers as the operand fills.
    Registers,
    /// An integer constant in this range.
    Immediate(RangeInclusive<i128>),
    /// nvcc's `C`: a constant string that is spliced into the text.
    Text,
}

impl Constraint {
    /// Whether AMDGCN has a register, or a group of them, for an operand of this many bytes.
    pub fn fills_registers(bytes: u64) -> bool {
        matches!(bytes, 1 | 2 | 64 | 128) || bytes.is_multiple_of(4) && (4..=48).contains(&bytes)
    }
}

const ANY_INTEGER: RangeInclusive<i128> = i64::MIN as i128..=u64::MAX as i128;
const NUMBERED_REGISTERS: [(char, u32); 3] = [('v', 256), ('s', 128), ('a', 256)];
const PAIRED_REGISTERS: [&str; 3] = ["exec", "vcc", "flat_scratch"];
const AMD_MNEMONIC_PREFIXES: [&str; 9] =
    ["s_", "v_", "ds_", "flat_", "global_", "scratch_", "buffer_", "tbuffer_", "image_"];
/// The PTX instructions that may be written with no modifier.
const BARE_PTX_MNEMONICS: [&str; 7] = ["trap", "exit", "ret", "brkpt", "bra", "call", "pmevent"];

impl Vendor {
    /// The meaning of a constraint, given without its `=`, `+` and `&`.
    pub fn constraint(self, code: &str) -> Option<Constraint> {
        Some(match (self, code) {
            (_, "n" | "i") => Constraint::Immediate(ANY_INTEGER),
            (Vendor::Nvidia, "c") => Constraint::Integer(1),
            (Vendor::Nvidia, "h") => Constraint::Integer(2),
            (Vendor::Nvidia, "r") => Constraint::Integer(4),
            (Vendor::Nvidia, "l") => Constraint::Integer(8),
            (Vendor::Nvidia, "q") => Constraint::Integer(16),
            (Vendor::Nvidia, "f") => Constraint::Float(4),
            (Vendor::Nvidia, "d") => Constraint::Float(8),
            (Vendor::Nvidia, "C") => Constraint::Text,
            (Vendor::Amd, "v" | "s" | "a" | "r") => Constraint::Registers,
            (Vendor::Amd, "I") => Constraint::Immediate(-16..=64),
            (Vendor::Amd, "J") => Constraint::Immediate(i16::MIN.into()..=i16::MAX.into()),
            (Vendor::Amd, "B") => Constraint::Immediate(i32::MIN.into()..=i32::MAX.into()),
            (Vendor::Amd, _) if self.is_register(code.strip_circumfix('{', '}')?) => Constraint::Registers,
            _ => return None,
        })
    }

    /// The usual constraints, for a user who wrote another.
    pub fn constraint_summary(self) -> &'static str {
        match self {
            Vendor::Nvidia => "PTX has h, r, l and q for integers, f and d for floating point, and n for constants",
            Vendor::Amd => "AMDGCN has v, s and a for registers, and n for constants",
        }
    }

    /// Whether a clobber list, or braces in a constraint, may hold this name. PTX has no fixed registers.
    pub fn is_register(self, name: &str) -> bool {
        let pair = name.strip_suffix("_lo").or(name.strip_suffix("_hi")).unwrap_or(name);
        self == Vendor::Amd
            && (matches!(name, "scc" | "m0") || PAIRED_REGISTERS.contains(&pair) || is_numbered_register(name))
    }

    /// Whose assembly language `text` is in, if an instruction shows it.
    pub fn of_assembly(text: &str) -> Option<Vendor> {
        let code = text.lines().map(|line| line.split("//").next().unwrap_or_default().trim_start());
        let statements = code.filter(|line| !line.starts_with(';')).flat_map(|line| line.split([';', '{', '}']));
        let mut mnemonics = statements
            .filter_map(|text| text.split_whitespace().find(|word| !word.starts_with('@') && !word.ends_with(':')));
        mnemonics.find_map(|word| {
            if AMD_MNEMONIC_PREFIXES.iter().any(|prefix| word.starts_with(prefix)) {
                Some(Vendor::Amd)
            } else {
                let is_dotted = word.starts_with(|c: char| c.is_ascii_lowercase()) && word.contains('.');
                (is_dotted || word.starts_with(".reg") || BARE_PTX_MNEMONICS.contains(&word)).then_some(Vendor::Nvidia)
            }
        })
    }
}

/// Whether `name` is like `v7`, `v[7]` or `v[4:7]`.
fn is_numbered_register(name: &str) -> bool {
    NUMBERED_REGISTERS.iter().any(|&(file, count)| {
        let Some(rest) = name.strip_prefix(file) else { return false };
        let range = rest.strip_circumfix('[', ']');
        let (first, last) = range.map_or((rest, rest), |range| range.split_once(':').unwrap_or((range, range)));
        let index = |text: &str| text.parse::<u32>().ok().filter(|index| index.to_string() == text);
        index(first).zip(index(last)).is_some_and(|(first, last)| first <= last && last < count)
    })
}

impl Target {
    /// Makes the target cover the text of an `asm` statement, by raising the PTX version, or refuses another
    /// vendor's language. The device library's own statements raise it only as far as their names need.
    pub fn admit_asm(&mut self, text: &str, is_library: bool) -> Result<(), Unsupported> {
        let own = self.triple.vendor();
        match Vendor::of_assembly(text) {
            Some(vendor) if own != Some(vendor) => return Err(self.foreign_asm(vendor)),
            _ if text.trim().is_empty() => {}
            _ if own.is_none() => {
                return Err(Unsupported { message: format!("{} has no inline assembly", self.name()), help: None });
            }
            _ => self.cover_inline_ptx(text, is_library),
        }
        Ok(())
    }

    /// The error for an `asm` statement that was written for `vendor`, which is not this target's.
    pub fn foreign_asm(&self, vendor: Vendor) -> Unsupported {
        let (language, guard) = match vendor {
            Vendor::Nvidia => ("inline PTX", "__NVPTX__"),
            Vendor::Amd => ("inline AMDGCN assembly", "__AMDGCN__"),
        };
        Unsupported {
            message: format!("{language} needs an {vendor} target; compiling for {}", self.name()),
            help: Some(format!("put it under '#ifdef {guard}' and give the other targets an alternative")),
        }
    }
}
