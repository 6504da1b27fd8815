//! Where each part of the shared object goes, in the file and in memory.

use object::elf;
use object::write::StringId;
use object::write::elf::{ProgramHeader, SectionHeader, SectionIndex, Sym, Writer};

use super::Error;
use super::input::{Input, Segment, Symbol};

const PAGE_SIZE: u64 = 0x1000;
const SYMBOL_SIZE: u64 = size_of::<elf::Sym64<object::LittleEndian>>() as u64;
const RELOCATION_SIZE: u64 = size_of::<elf::Rela64<object::LittleEndian>>() as u64;

#[derive(Clone, Copy, Default)]
pub struct Place {
    pub offset: u64,
    pub address: u64,
    pub name: Option<StringId>,
    index: Option<SectionIndex>,
}

/// The loader's tables start the first segment, where an offset is also an address.
pub struct Layout {
    pub segments: Vec<ProgramHeader>,
    /// By index in the input.
    pub sections: Vec<Place>,
    pub exports: u64,
    pub hash: u64,
    pub export_strings: u64,
    pub relocations: SectionHeader,
    pub relocations_name: StringId,
    pub dynamic: Place,
    pub dynamic_entries: Vec<(elf::DynamicTag, u64)>,
    pub export_names: Vec<StringId>,
    pub symbol_names: Vec<StringId>,
}

fn segment(
    p_type: elf::ProgramType,
    p_flags: elf::ProgramFlags,
    start: Place,
    p_filesz: u64,
    p_memsz: u64,
    p_align: u64,
) -> ProgramHeader {
    let Place { offset: p_offset, address, .. } = start;
    ProgramHeader { p_type, p_flags, p_offset, p_vaddr: address, p_paddr: address, p_filesz, p_memsz, p_align }
}

impl Layout {
    /// Reserves everything in `writer`, in the order in which it must then be written.
    pub fn reserve<'o>(input: &Input<'o>, writer: &mut Writer<'o>) -> Result<Self, Error> {
        let notes =
            || input.sections_in(Segment::ReadOnly).filter(|(_, section)| section.header.sh_type == elf::SHT_NOTE);
        writer.reserve_file_header();
        writer.reserve_program_headers(4 + notes().count() as u32);
        let mut layout = Self::reserve_tables(input, writer)?;
        layout.reserve_segments(input, writer);
        for (index, note) in notes() {
            let (size, align) = (note.header.sh_size, note.header.sh_addralign);
            layout.segments.push(segment(elf::PT_NOTE, elf::PF_R, layout.sections[index], size, size, align));
        }
        writer.reserve_dynamic_section_index();
        writer.reserve_symtab_section_index();
        writer.reserve_strtab_section_index();
        writer.reserve_shstrtab_section_index();
        writer.reserve_null_symbol_index();
        for symbol in input.listed_symbols() {
            writer.reserve_symbol_index(layout.symbol(symbol).section.map(SectionIndex));
            layout.symbol_names.push(writer.add_string(symbol.name));
        }
        writer.require_strtab();
        writer.reserve_symtab();
        writer.reserve_strtab()?;
        writer.reserve_shstrtab()?;
        writer.reserve_section_headers();
        Ok(layout)
    }

    fn reserve_tables<'o>(input: &Input<'o>, writer: &mut Writer<'o>) -> Result<Self, Error> {
        writer.reserve_null_section_index();
        writer.reserve_dynsym_section_index();
        writer.reserve_hash_section_index();
        writer.reserve_dynstr_section_index();
        writer.reserve_section_index();
        writer.reserve_null_dynamic_symbol_index();
        let export_names = Vec::from_iter(input.exports().map(|symbol| {
            writer.reserve_dynamic_symbol_index();
            writer.add_dynamic_string(symbol.name)
        }));
        writer.require_dynstr();
        let (exports, count) = (writer.reserve_dynsym(), writer.dynamic_symbol_count());
        let (hash, export_strings) = (writer.reserve_hash(count, count), writer.reserve_dynstr()?);
        let deferred =
            input.sections.iter().flat_map(|at| at.relocations.iter().filter(|it| at.is_left_to_loader(it))).count();
        let start = writer.reserve_relocations(deferred, true);
        let relocations = SectionHeader {
            sh_name: 0,
            sh_type: elf::SHT_RELA,
            sh_flags: elf::SHF_ALLOC,
            sh_addr: start,
            sh_offset: start,
            sh_size: deferred as u64 * RELOCATION_SIZE,
            sh_link: 0,
            sh_info: 0,
            sh_addralign: 8,
            sh_entsize: RELOCATION_SIZE,
        };
        let dynamic_entries = vec![
            (elf::DT_RELA, start),
            (elf::DT_RELASZ, relocations.sh_size),
            (elf::DT_RELAENT, RELOCATION_SIZE),
            (elf::DT_SYMTAB, exports),
            (elf::DT_SYMENT, SYMBOL_SIZE),
            (elf::DT_STRTAB, export_strings),
            (elf::DT_STRSZ, writer.dynstr_len().into()),
            (elf::DT_HASH, hash),
            (elf::DT_NULL, 0),
        ];
        Ok(Self {
            segments: Vec::new(),
            sections: vec![Place::default(); input.sections.len()],
            exports,
            hash,
            export_strings,
            relocations,
            relocations_name: writer.add_section_name(b".rela.dyn"),
            dynamic: Place::default(),
            dynamic_entries,
            export_names,
            symbol_names: Vec::new(),
        })
    }

    /// Each segment lies one page further on in memory than in the file, so no two share a page.
    fn reserve_segments<'o>(&mut self, input: &Input<'o>, writer: &mut Writer<'o>) {
        let page = input.sections.iter().map(|section| section.header.sh_addralign).fold(PAGE_SIZE, u64::max);
        let at = |offset: u64, shift| Place { offset, address: offset + shift, ..Place::default() };
        let load = |flags, start: Place, writer: &Writer, zeros| {
            let size = writer.reserved_len() - start.offset;
            segment(elf::PT_LOAD, flags, start, size, size + zeros, page)
        };
        self.reserve_sections(input, writer, Segment::ReadOnly, Some(0));
        self.segments.push(load(elf::PF_R, Place::default(), writer, 0));

        let code = at(writer.reserved_len(), page);
        self.reserve_sections(input, writer, Segment::Code, Some(page));
        self.segments.push(load(elf::PF_R | elf::PF_X, code, writer, 0));

        self.dynamic = at(writer.reserve_dynamic(self.dynamic_entries.len()), 2 * page);
        let table_size = writer.reserved_len() - self.dynamic.offset;
        self.reserve_sections(input, writer, Segment::Data, Some(2 * page));
        let zeros = self.reserve_sections(input, writer, Segment::Zeros, Some(2 * page));
        self.segments.push(load(elf::PF_R | elf::PF_W, self.dynamic, writer, zeros));
        self.segments.push(segment(elf::PT_DYNAMIC, elf::PF_R | elf::PF_W, self.dynamic, table_size, table_size, 8));

        self.reserve_sections(input, writer, Segment::Unloaded, None);
    }

    /// Places a segment's sections, `shift` bytes further on in memory if they are loaded. Returns the bytes of memory
    /// that they need beyond the file's.
    fn reserve_sections<'o>(
        &mut self,
        input: &Input<'o>,
        writer: &mut Writer<'o>,
        segment: Segment,
        shift: Option<u64>,
    ) -> u64 {
        let mut end = writer.reserved_len();
        for (index, section) in input.sections_in(segment) {
            let offset = end.next_multiple_of(section.header.sh_addralign);
            if section.header.sh_size > 0 {
                end = offset + section.header.sh_size;
            }
            if segment != Segment::Zeros {
                writer.reserve_until(end);
            }
            self.sections[index] = Place {
                offset: offset.min(writer.reserved_len()),
                address: shift.map_or(0, |shift| offset + shift),
                name: Some(writer.add_section_name(section.name)),
                index: Some(writer.reserve_section_index()),
            };
        }
        end - writer.reserved_len()
    }

    /// A symbol's entry in the output, but for its name.
    pub fn symbol(&self, symbol: &Symbol) -> Sym {
        let place = self.sections.get(usize::from(symbol.entry.st_shndx.0)).copied().unwrap_or_default();
        Sym {
            section: place.index.map(|index| index.0),
            st_value: place.address + symbol.entry.st_value,
            ..symbol.entry
        }
    }
}
