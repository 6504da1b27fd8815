//! Markdown tables, and the figures in them.

pub fn geometric_mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (count, sum) = values.into_iter().fold((0, 0.0), |(count, sum), value| (count + 1, sum + value.ln()));
    (count > 0).then(|| (sum / f64::from(count)).exp())
}

/// A dash stands for no figure.
pub fn figure(value: Option<f64>, decimals: usize) -> String {
    value.map_or("-".to_owned(), |value| format!("{value:.decimals$}"))
}

pub fn print_head(columns: &[&str]) {
    println!();
    print_row(columns);
    print_row(&vec!["---"; columns.len()]);
}

pub fn print_row(cells: &[impl AsRef<str>]) {
    println!("|{}", String::from_iter(cells.iter().map(|cell| format!(" {} |", cell.as_ref()))));
}
