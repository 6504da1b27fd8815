//! How the command's time and memory grow with ten times the input.

use std::fs;

use anyhow::{Context, Result};
use rcuda_test::corpus::{Corpus, Output};
use rcuda_test::growth::SHAPES;

use crate::measure::{Bench, Measurement, Route};
use crate::table::{figure, print_head, print_row};

pub fn report(bench: &Bench, filter: &str) -> Result<()> {
    print_head(&["Input", "Count", "ms", "MB", "Ten times: ms", "MB", "Growth of time", "Of memory"]);
    let (corpus, file) = (Corpus::kernels()?, bench.scratch.path().join("grown.cu"));
    for shape in SHAPES.iter().filter(|shape| shape.name.contains(filter)) {
        let measure = |count| -> Result<Measurement> {
            fs::write(&file, (shape.source)(count))?;
            let row = bench.measure(&[Route::Command], &corpus, &file, Output::Ptx)?;
            row.get(&Route::Command).copied().with_context(|| format!("{count} {} are refused", shape.name))
        };
        let (small, large) = (measure(shape.count / 10)?, measure(shape.count)?);
        let mut cells = vec![shape.name.to_owned(), (shape.count / 10).to_string()];
        cells.extend([small, large].iter().flat_map(|it| [figure(Some(it.milliseconds), 0), figure(it.megabytes, 0)]));
        cells.push(figure(Some(large.milliseconds / small.milliseconds), 1));
        cells.push(figure(large.megabytes.zip(small.megabytes).map(|(large, small)| large / small), 1));
        print_row(&cells);
    }
    Ok(())
}
