//! Reads the C prototypes under `tables/` and writes the arrays that `src/table` includes.

#[path = "tables/read.rs"]
mod read;

use std::collections::HashMap;
use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use read::Row;

/// Each folder of tables, with the vendor whose targets have its builtins.
const FOLDERS: [(&str, &str); 3] =
    [("generic", "None"), ("nvptx", "Some(Vendor::Nvidia)"), ("amdgpu", "Some(Vendor::Amd)")];

const IMPORTS: &str = "use super::{AddressSpace, Builtin, Class, Element, Operand, Param, Pointee, Role, Run, Type, \
    Vendor, AmdgpuOp::*, Arithmetic::*, AtomicOp::*, Extent::*, Lowering::*, MemoryOp::*, NvptxOp::*, \
    PortableOp::*, PureOp::*, Update::*, WaveOp::*};";

pub fn generate(out: &Path) -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=tables");
    let types = fs::read_to_string("tables/types.h")?;
    let mut rows = Vec::new();
    for (folder, vendor) in FOLDERS {
        for entry in fs::read_dir(Path::new("tables").join(folder))? {
            let path = entry?.path();
            let found = read::rows(&types, &fs::read_to_string(&path)?);
            let found = found.map_err(|error| format!("{}: {error}", path.display()))?;
            rows.extend(found.into_iter().map(|row| (row, vendor)));
        }
    }
    rows.sort_by(|a, b| a.0.name.cmp(&b.0.name));
    if let Some(pair) = rows.windows(2).find(|pair| pair[0].0.name == pair[1].0.name) {
        return Err(format!("{} has two rows", pair[0].0.name).into());
    }
    Ok(fs::write(out.join("tables.rs"), render(&rows)?)?)
}

/// A sequence in which each distinct run is stored once.
#[derive(Default)]
struct Pool<T> {
    items: Vec<T>,
    starts: HashMap<Vec<T>, usize>,
}

impl<T: Clone + Eq + std::hash::Hash> Pool<T> {
    fn run(&mut self, items: &[T]) -> String {
        let start = *self.starts.entry(items.to_vec()).or_insert_with(|| {
            self.items.extend_from_slice(items);
            self.items.len() - items.len()
        });
        format!("Run({start}, {})", items.len())
    }
}

fn render(rows: &[(Row, &str)]) -> Result<String, Box<dyn Error>> {
    let (mut text, mut params, mut operands) = (Pool::default(), Pool::default(), Pool::default());
    let mut code = format!("#[allow(unused_imports)]\n{IMPORTS}\npub static BUILTINS: [Builtin; {}] = [\n", rows.len());
    for (row, vendor) in rows {
        let [name, features, intrinsic] = [&row.name, &row.features, &row.intrinsic].map(|s| text.run(s.as_bytes()));
        writeln!(
            code,
            "Builtin {{ name: {name}, features: {features}, intrinsic: {intrinsic}, params: {}, overloads: {}, \
             operands: {}, vendor: {vendor}, result: {}, lowering: {}, is_variadic: {}, is_noreturn: {} }},",
            params.run(&row.params),
            operands.run(&row.overloads),
            operands.run(&row.operands),
            row.result,
            row.lowering,
            row.is_variadic,
            row.is_noreturn,
        )?;
    }
    writeln!(code, "];\npub static TEXT: &str = {:?};", String::from_utf8(text.items)?)?;
    writeln!(code, "pub static PARAMS: [Param; {}] = [{}];", params.items.len(), params.items.join(",\n"))?;
    writeln!(code, "pub static OPERANDS: [Operand; {}] = [{}];", operands.items.len(), operands.items.join(",\n"))?;
    Ok(code)
}
