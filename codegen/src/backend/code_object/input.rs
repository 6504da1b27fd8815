//! A relocatable object, as LLVM wrote it.

use object::read::elf::{FileHeader as _, SectionHeader as _};
use object::write::elf::{FileHeader, Rel, SectionHeader, Sym};
use object::{LittleEndian as LE, elf};

use super::{Error, R_AMDGPU_ABS64};

/// The parts of the output, in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Segment {
    ReadOnly,
    Code,
    Data,
    /// The end of the data, which takes no room in the file.
    Zeros,
    /// Line tables, which only tools read.
    Unloaded,
}

impl Segment {
    pub const ALL: [Segment; 5] = [Self::ReadOnly, Self::Code, Self::Data, Self::Zeros, Self::Unloaded];

    fn of(kind: elf::SectionType, flags: elf::SectionFlags) -> Option<Self> {
        Some(match kind {
            elf::SHT_NOBITS => Self::Zeros,
            elf::SHT_PROGBITS | elf::SHT_NOTE if !flags.contains(elf::SHF_ALLOC) => Self::Unloaded,
            elf::SHT_PROGBITS if flags.contains(elf::SHF_EXECINSTR) => Self::Code,
            elf::SHT_PROGBITS if flags.contains(elf::SHF_WRITE) => Self::Data,
            elf::SHT_PROGBITS | elf::SHT_NOTE => Self::ReadOnly,
            _ => return None,
        })
    }
}

pub struct Section<'o> {
    pub name: &'o [u8],
    /// `None` for what the output does not keep.
    pub segment: Option<Segment>,
    pub header: SectionHeader,
    pub bytes: Vec<u8>,
    pub relocations: Vec<Rel>,
}

impl Section<'_> {
    pub fn is_left_to_loader(&self, relocation: &Rel) -> bool {
        relocation.r_type == R_AMDGPU_ABS64 && self.segment != Some(Segment::Unloaded)
    }
}

pub struct Symbol<'o> {
    pub name: &'o [u8],
    pub entry: Sym,
}

impl Symbol<'_> {
    pub fn is_local(&self) -> bool {
        self.entry.st_info.st_bind() == elf::STB_LOCAL
    }
}

pub struct Input<'o> {
    pub header: FileHeader,
    pub sections: Vec<Section<'o>>,
    pub symbols: Vec<Symbol<'o>>,
}

impl<'o> Input<'o> {
    pub fn read(object: &'o [u8]) -> Result<Self, Error> {
        let file = elf::FileHeader64::<LE>::parse(object)?;
        let table = file.sections(LE, object)?;
        let mut sections = Vec::new();
        for section in table.iter() {
            let header = SectionHeader {
                sh_name: 0,
                sh_type: section.sh_type(LE),
                sh_flags: section.sh_flags(LE),
                sh_addr: 0,
                sh_offset: 0,
                sh_size: section.sh_size(LE),
                sh_link: 0,
                sh_info: 0,
                sh_addralign: section.sh_addralign(LE).max(1),
                sh_entsize: section.sh_entsize(LE),
            };
            let (name, segment) = (table.section_name(LE, section)?, Segment::of(header.sh_type, header.sh_flags));
            sections.push(Section {
                name,
                segment,
                header,
                bytes: section.data(LE, object)?.to_vec(),
                relocations: Vec::new(),
            });
        }
        for section in table.iter() {
            let Some((entries, _)) = section.rela(LE, object)? else { continue };
            sections[section.sh_info(LE) as usize]
                .relocations
                .extend(entries.iter().map(|entry| Rel::from_rela(LE, entry, false)));
        }
        let (entries, mut symbols) = (table.symbols(LE, object, elf::SHT_SYMTAB)?, Vec::new());
        for symbol in entries.iter() {
            let entry = Sym::from_raw(LE, symbol, None);
            symbols.push(Symbol { name: entries.symbol_name(LE, symbol)?, entry });
        }
        Ok(Self { header: FileHeader::from_raw(LE, file), sections, symbols })
    }

    /// The sections of a segment, each with its index in the input.
    pub fn sections_in(&self, segment: Segment) -> impl Iterator<Item = (usize, &Section<'o>)> {
        self.sections.iter().enumerate().filter(move |(_, section)| section.segment == Some(segment))
    }

    /// The functions and variables that the object defines, local ones first.
    pub fn listed_symbols(&self) -> impl Iterator<Item = &Symbol<'o>> {
        let is_listed = |entry: &Sym| {
            matches!(entry.st_info.st_type(), elf::STT_FUNC | elf::STT_OBJECT) && entry.st_shndx.index().is_some()
        };
        let listed = self.symbols.iter().filter(move |symbol| is_listed(&symbol.entry));
        listed.clone().filter(|symbol| symbol.is_local()).chain(listed.filter(|symbol| !symbol.is_local()))
    }

    /// What the host can look up.
    pub fn exports(&self) -> impl Iterator<Item = &Symbol<'o>> {
        self.listed_symbols().filter(|symbol| !symbol.is_local())
    }
}
