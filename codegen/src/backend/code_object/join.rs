//! Joins objects that do not refer to each other.

use object::elf;
use object::write::elf::Rel;
use rmpv::Value;

use super::Error;
use super::input::{Input, Section};

/// The note's three words and its owner's name, before the metadata.
const NOTE_HEADER: usize = 20;
/// The second of the words.
const METADATA_SIZE: std::ops::Range<usize> = 4..8;

pub fn all(objects: &[Vec<u8>]) -> Result<Input<'_>, Error> {
    let mut inputs = objects.iter().map(|object| Input::read(object));
    let first = inputs.next().ok_or("there is no object")?;
    inputs.try_fold(first?, |whole, part| join(whole, part?))
}

fn join<'o>(mut whole: Input<'o>, part: Input<'o>) -> Result<Input<'o>, Error> {
    let (first_symbol, mut places) = (whole.symbols.len() as u32, Vec::new());
    for mut section in part.sections {
        let index = whole.sections.iter().position(|it| it.name == section.name).unwrap_or(whole.sections.len());
        let relocations = std::mem::take(&mut section.relocations);
        let start = match whole.sections.get_mut(index) {
            Some(known) if known.header.sh_type == elf::SHT_NOTE => join_metadata(known, &section).map(|()| 0)?,
            Some(known) => append(known, &section),
            None => {
                whole.sections.push(section);
                0
            }
        };
        let moved = |it: Rel| Rel { r_offset: it.r_offset + start, r_sym: it.r_sym + first_symbol, ..it };
        whole.sections[index].relocations.extend(relocations.into_iter().map(moved));
        places.push((elf::SymbolSection::new(index as u32), start));
    }
    for mut symbol in part.symbols {
        if let Some(&(index, start)) = places.get(usize::from(symbol.entry.st_shndx.0)) {
            (symbol.entry.st_shndx, symbol.entry.st_value) = (index, symbol.entry.st_value + start);
        }
        whole.symbols.push(symbol);
    }
    Ok(whole)
}

/// Returns where the contents of `more` start.
fn append(section: &mut Section, more: &Section) -> u64 {
    let header = &mut section.header;
    let start = header.sh_size.next_multiple_of(more.header.sh_addralign);
    header.sh_size = start + more.header.sh_size;
    header.sh_addralign = header.sh_addralign.max(more.header.sh_addralign);
    if header.sh_type != elf::SHT_NOBITS {
        section.bytes.resize(start as usize, 0);
        section.bytes.extend(&more.bytes);
    }
    start
}

/// The notes differ only in their lists of kernels.
fn join_metadata(note: &mut Section, more: &Section) -> Result<(), Error> {
    let read = |note: &Section| rmpv::decode::read_value(&mut note.bytes.get(NOTE_HEADER..).unwrap_or_default());
    let (mut metadata, mut other) = (read(note)?, read(more)?);
    kernels(&mut metadata)?.append(kernels(&mut other)?);
    note.bytes.truncate(NOTE_HEADER);
    rmpv::encode::write_value(&mut note.bytes, &metadata)?;
    let size = u32::try_from(note.bytes.len() - NOTE_HEADER)?;
    note.bytes[METADATA_SIZE].copy_from_slice(&size.to_le_bytes());
    note.bytes.resize(note.bytes.len().next_multiple_of(4), 0);
    note.header.sh_size = note.bytes.len() as u64;
    Ok(())
}

fn kernels(metadata: &mut Value) -> Result<&mut Vec<Value>, Error> {
    if let Value::Map(entries) = metadata
        && let Some((_, Value::Array(list))) = entries.iter_mut().find(|it| it.0.as_str() == Some("amdhsa.kernels"))
    {
        return Ok(list);
    }
    Err("an object's metadata lists no kernels".into())
}
