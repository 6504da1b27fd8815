//! Turns relocatable AMDGCN objects into the shared object that the HSA run time loads.
//!
//! With no imports there is little to do: sections are joined and get their addresses, relocations are applied,
//! and the loader's tables are added. Linking lld for that would slow the start of every compilation.

mod input;
mod join;
mod layout;

use object::elf::{self, RelocationType};
use object::write::elf::{FileHeader, ProgramHeader, Rel, SectionHeader, Sym, Writer};

use input::{Input, Segment};
use layout::Layout;

const R_AMDGPU_ABS32_LO: RelocationType = RelocationType(1);
const R_AMDGPU_ABS32_HI: RelocationType = RelocationType(2);
const R_AMDGPU_ABS64: RelocationType = RelocationType(3);
const R_AMDGPU_REL32: RelocationType = RelocationType(4);
const R_AMDGPU_REL64: RelocationType = RelocationType(5);
const R_AMDGPU_ABS32: RelocationType = RelocationType(6);
const R_AMDGPU_REL32_LO: RelocationType = RelocationType(10);
const R_AMDGPU_REL32_HI: RelocationType = RelocationType(11);
const R_AMDGPU_RELATIVE64: RelocationType = RelocationType(13);

type Error = Box<dyn std::error::Error>;

pub fn link(objects: &[Vec<u8>]) -> Result<Vec<u8>, String> {
    let mut output = Vec::new();
    join::all(objects).and_then(|input| write(input, &mut output)).map_err(|error| error.to_string())?;
    Ok(output)
}

fn write(mut input: Input, output: &mut Vec<u8>) -> Result<(), Error> {
    let mut writer = Writer::new(object::Endianness::Little, true, output);
    let layout = Layout::reserve(&input, &mut writer)?;
    let deferred = relocate(&mut input, &layout)?;

    writer.write_file_header(&FileHeader { e_type: elf::ET_DYN, ..input.header })?;
    writer.write_align_program_headers();
    layout.segments.iter().for_each(|segment: &ProgramHeader| writer.write_program_header(segment));
    writer.write_null_dynamic_symbol();
    for (symbol, &name) in input.exports().zip(&layout.export_names) {
        writer
            .write_dynamic_symbol(&Sym { st_name: writer.dynamic_string_offset(Some(name)), ..layout.symbol(symbol) });
    }
    let hashes: Vec<_> = [None].into_iter().chain(input.exports().map(|symbol| Some(elf::hash(symbol.name)))).collect();
    writer.write_hash(hashes.len() as u32, hashes.len() as u32, |index| hashes[index as usize]);
    writer.write_dynstr();
    writer.write_align_relocation();
    deferred.iter().for_each(|relocation| writer.write_relocation(true, relocation));
    for segment in Segment::ALL {
        if segment == Segment::Data {
            writer.pad_until(layout.dynamic.offset);
            layout.dynamic_entries.iter().try_for_each(|&(tag, value)| writer.write_dynamic(tag, value))?;
        }
        for (index, section) in input.sections_in(segment).filter(|(_, section)| !section.bytes.is_empty()) {
            writer.pad_until(layout.sections[index].offset);
            writer.write(&section.bytes);
        }
    }
    writer.write_null_symbol();
    for (symbol, &name) in input.listed_symbols().zip(&layout.symbol_names) {
        writer.write_symbol(&Sym { st_name: writer.string_offset(Some(name)), ..layout.symbol(symbol) });
    }
    writer.write_strtab();
    writer.write_shstrtab();
    write_section_headers(&input, &layout, &mut writer);
    Ok(())
}

fn write_section_headers(input: &Input, layout: &Layout, writer: &mut Writer) {
    writer.write_null_section_header();
    writer.write_dynsym_section_header(layout.exports, 1);
    writer.write_hash_section_header(layout.hash);
    writer.write_dynstr_section_header(layout.export_strings);
    let (sh_name, sh_link) = (writer.section_name_offset(Some(layout.relocations_name)), writer.dynsym_index().0);
    writer.write_section_header(&SectionHeader { sh_name, sh_link, ..layout.relocations.clone() });
    for (index, section) in Segment::ALL.into_iter().flat_map(|segment| input.sections_in(segment)) {
        let place = &layout.sections[index];
        let header = section.header.clone();
        writer.write_section_header(&SectionHeader {
            sh_name: writer.section_name_offset(place.name),
            sh_addr: place.address,
            sh_offset: place.offset,
            ..header
        });
    }
    writer.write_dynamic_section_header(layout.dynamic.address);
    writer.write_symtab_section_header(1 + input.listed_symbols().filter(|symbol| symbol.is_local()).count() as u32);
    writer.write_strtab_section_header();
    writer.write_shstrtab_section_header();
}

/// Applies the relocations, and returns those that need the load address and so are left to the loader.
fn relocate(input: &mut Input, layout: &Layout) -> Result<Vec<Rel>, Error> {
    let mut deferred = Vec::new();
    for (section, place) in input.sections.iter_mut().zip(&layout.sections) {
        for relocation in &section.relocations {
            let named = &input.symbols[relocation.r_sym as usize];
            // Inline assembly may name what another object defines.
            let mut namesakes = [named].into_iter().chain(input.symbols.iter().filter(|it| it.name == named.name));
            let Some(symbol) = namesakes.find(|it| it.entry.st_shndx != elf::SHN_UNDEF) else {
                let name = String::from_utf8_lossy(named.name);
                return Err(format!("in '{name}': this is used but never defined").into());
            };
            let here = place.address + relocation.r_offset;
            let target = layout.symbol(symbol).st_value.wrapping_add_signed(relocation.r_addend);
            let (value, width) = match relocation.r_type {
                _ if section.is_left_to_loader(relocation) => {
                    deferred.push(Rel {
                        r_offset: here,
                        r_sym: 0,
                        r_type: R_AMDGPU_RELATIVE64,
                        r_addend: target as i64,
                    });
                    continue;
                }
                R_AMDGPU_ABS32 | R_AMDGPU_ABS32_LO => (target, 4),
                R_AMDGPU_ABS32_HI => (target >> 32, 4),
                R_AMDGPU_ABS64 => (target, 8),
                R_AMDGPU_REL32 | R_AMDGPU_REL32_LO => (target.wrapping_sub(here), 4),
                R_AMDGPU_REL32_HI => (target.wrapping_sub(here) >> 32, 4),
                R_AMDGPU_REL64 => (target.wrapping_sub(here), 8),
                kind => return Err(format!("relocation type {kind} is not supported in a code object").into()),
            };
            section.bytes[relocation.r_offset as usize..][..width].copy_from_slice(&value.to_le_bytes()[..width]);
        }
    }
    Ok(deferred)
}
