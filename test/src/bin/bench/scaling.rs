//! How the command's time and memory grow with ten times the input.

use std::fs;

use anyhow::{Context, Result};
use rcuda_test::corpus::{Corpus, Output};
use rcuda_test::growth::SHAPES;
use rcuda_test::opencl;

use crate::measure::{Bench, Measurement, Route};
use crate::table::{figure, print_head, print_row};

const OUTPUTS: [Output; 3] = [Output::Ptx, Output::Amdgcn("gfx1100"), Output::Spirv(opencl::TRIPLE)];

/// Each output gets the larger source's time and memory, and how many times the smaller one's they are.
pub fn report(bench: &Bench, filter: &str) -> Result<()> {
    print_head(&Vec::from_iter(
        ["Input", "Count"].into_iter().chain(OUTPUTS.iter().flat_map(|it| [it.name(), "Growth"])),
    ));
    let (corpus, file) = (Corpus::kernels()?, bench.scratch.path().join("grown.cu"));
    for shape in SHAPES.iter().filter(|shape| shape.name.contains(filter)) {
        let mut cells = vec![shape.name.to_owned(), shape.count.to_string()];
        for output in OUTPUTS {
            let measure = |count| -> Result<Measurement> {
                fs::write(&file, (shape.source)(count))?;
                let row = bench.measure(&[Route::Command], &corpus, &file, output)?;
                row.get(&Route::Command).copied().with_context(|| format!("{count} {} are refused", shape.name))
            };
            let (small, large) = (measure(shape.count / 10)?, measure(shape.count)?);
            let more_memory = large.megabytes.zip(small.megabytes).map(|(large, small)| large / small);
            cells.push(format!("{:.2} s, {} MB", large.milliseconds / 1e3, figure(large.megabytes, 0)));
            cells.push(format!("{:.1}, {}", large.milliseconds / small.milliseconds, figure(more_memory, 1)));
        }
        print_row(&cells);
    }
    Ok(())
}
