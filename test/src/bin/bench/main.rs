//! Times rcuda, as a command and as a library, beside nvcc, Clang and NVRTC, and prints Markdown tables.

mod measure;
mod nvrtc;

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use clap::Parser;
use measure::{Bench, Route, Row};
use rcuda_test::corpus::{Corpus, PROCESSOR};

/// Times the way from source to PTX in rcuda, nvcc, Clang and NVRTC.
#[derive(Parser)]
struct Arguments {
    /// Only the files whose name holds this text, such as 'kernels/' or 'dfdx/'
    #[arg(default_value = "")]
    filter: String,
    /// Timed runs of each compiler on each file, after one that is not timed
    #[arg(long, default_value = "3")]
    runs: NonZeroUsize,
}

/// Our route, and the peers whose fastest it is compared with.
const COMPARISONS: [(Route, &[Route]); 4] = [
    (Route::Command, &[Route::Nvcc]),
    (Route::Command, &[Route::Clang]),
    (Route::Command, &[Route::Nvcc, Route::Clang]),
    (Route::Library, &[Route::Nvrtc]),
];

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let rcuda = std::env::current_exe()?.with_file_name("rcuda");
    ensure!(!cfg!(debug_assertions) && rcuda.exists(), "the benchmark needs a release build; run scripts/bench.sh");
    let bench =
        Bench { rcuda, nvrtc: nvrtc::Nvrtc::load()?, scratch: tempfile::tempdir()?, runs: arguments.runs.get() };
    println!("Source to PTX for {PROCESSOR}: the median of {} runs, in ms. A dash is a refusal.", bench.runs);
    for corpus in [Corpus::kernels()?, Corpus::dfdx()?] {
        let mut rows = Vec::new();
        for file in corpus.files.iter().filter(|file| corpus.label(file).contains(&arguments.filter)) {
            if rows.is_empty() {
                print_head("File", &Route::ALL.map(Route::name));
            }
            let row = bench.measure(&corpus, file)?;
            print_figures(&corpus.label(file), row.map(|cell| cell.map(|cell| cell.milliseconds)));
            rows.push(row);
        }
        if !rows.is_empty() {
            summarise(&rows);
        }
    }
    Ok(())
}

fn summarise(rows: &[Row]) {
    let column = |route: Route| rows.iter().filter_map(move |row| row[route as usize]);
    let mean_time = |route| geometric_mean(&column(route).map(|cell| cell.milliseconds).collect::<Vec<_>>());
    print_figures("Geometric mean", Route::ALL.map(mean_time));
    let peak = |route| column(route).filter_map(|cell| cell.megabytes).reduce(f64::max);
    print_figures("Peak memory, MB", Route::ALL.map(peak));

    print_head("Times as fast", &["Mean", "Least", "Files"]);
    for (ours, peers) in COMPARISONS {
        let ratio = |row: &Row| {
            let times = peers.iter().filter_map(|&peer| row[peer as usize]).map(|cell| cell.milliseconds);
            Some(times.reduce(f64::min)? / row[ours as usize]?.milliseconds)
        };
        let ratios: Vec<_> = rows.iter().filter_map(ratio).collect();
        let names: Vec<_> = peers.iter().map(|peer| peer.name()).collect();
        let against = if peers.len() > 1 { "against the faster of" } else { "against" };
        let [mean, least] = [geometric_mean(&ratios), ratios.iter().copied().reduce(f64::min)].map(figure);
        let title = format!("{} {against} {}", ours.name(), names.join(" and "));
        print_row(&title, &[mean, least, format!("{} of {}", ratios.len(), rows.len())]);
    }
}

fn geometric_mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp())
}

fn figure(value: Option<f64>) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.1}"))
}

fn print_figures(title: &str, figures: [Option<f64>; 5]) {
    print_row(title, &figures.map(figure));
}

fn print_head(title: &str, columns: &[&str]) {
    println!();
    print_row(title, columns);
    print_row("---", &vec!["---:"; columns.len()]);
}

fn print_row(title: &str, cells: &[impl AsRef<str>]) {
    let cells: String = cells.iter().map(|cell| format!(" {:>8} |", cell.as_ref())).collect();
    println!("| {title:<58} |{cells}");
}
