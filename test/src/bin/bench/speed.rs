//! Compile time and peak memory, as ratios to the peers'.

use anyhow::Result;

use crate::chart::Bar;
use crate::measure::{Bench, Measurement, Row};
use crate::suites::{Comparison, Suite};
use crate::table::{figure, geometric_mean, print_head, print_row};

const COLUMNS: [&str; 10] =
    ["Input", "Route", "Against", "Files", "Ours, ms", "Theirs, ms", "Times as fast", "Held out", "Least", "Peak MB"];

/// Prints a row for each comparison of each suite.
pub fn report(bench: &Bench, suites: &[Suite], is_verbose: bool) -> Result<Vec<Bar>> {
    println!(
        "Geometric means over the files that both sides compile. With two peers, the better counts for each file."
    );
    print_head(&COLUMNS);
    let mut bars = Vec::new();
    for suite in suites {
        let mut rows = Vec::new();
        for file in &suite.corpus.files {
            let row = bench.measure(&suite.routes(), &suite.corpus, file, suite.output)?;
            if is_verbose {
                let times = row.iter().map(|(route, cell)| format!(" {} {:.1};", route.name(), cell.milliseconds));
                eprintln!("{}:{}", suite.corpus.label(file), String::from_iter(times));
            }
            rows.push((suite.is_held_out(file), row));
        }
        bars.extend(suite.comparisons.iter().filter_map(|&comparison| summarise(suite, comparison, &rows)));
    }
    Ok(bars)
}

/// The least time and the least memory of two routes.
fn better(a: Measurement, b: Measurement) -> Measurement {
    let megabytes = a.megabytes.zip(b.megabytes).map(|(a, b)| a.min(b));
    Measurement { milliseconds: a.milliseconds.min(b.milliseconds), megabytes }
}

fn summarise(suite: &Suite, (ours, peers): Comparison, rows: &[(bool, Row)]) -> Option<Bar> {
    let pair = |(is_held_out, row): &(bool, Row)| {
        let best = peers.iter().filter_map(|peer| row.get(peer).copied()).reduce(better)?;
        Some((*is_held_out, [*row.get(&ours)?, best]))
    };
    let pairs = Vec::from_iter(rows.iter().filter_map(pair));
    let ratio = |(_, [ours, theirs]): &(bool, [Measurement; 2])| theirs.milliseconds / ours.milliseconds;
    let time = |side: usize| figure(geometric_mean(pairs.iter().map(|pair| pair.1[side].milliseconds)), 1);
    let peak = |side: usize| pairs.iter().filter_map(|pair| pair.1[side].megabytes).reduce(f64::max);
    let against = Vec::from_iter(peers.iter().map(|peer| peer.name())).join(", ");
    let mean = geometric_mean(pairs.iter().map(ratio));
    print_row(&[
        suite.title(),
        ours.name().into(),
        against.clone(),
        format!("{} of {}", pairs.len(), rows.len()),
        time(0),
        time(1),
        figure(mean, 1),
        figure(geometric_mean(pairs.iter().filter(|pair| pair.0).map(ratio)), 1),
        figure(pairs.iter().map(ratio).reduce(f64::min), 1),
        peak(0).zip(peak(1)).map_or("-".into(), |(ours, theirs)| format!("{ours:.0} vs {theirs:.0}")),
    ]);
    Some(Bar { label: format!("{}: {} against {against}", suite.title(), ours.name()), ratio: mean? })
}
