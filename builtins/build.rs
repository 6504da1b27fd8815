//! Turns the builtin tables, the headers and the device library into static data.

#[path = "build/library.rs"]
mod library;
#[path = "build/tables.rs"]
mod tables;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = std::path::PathBuf::from(std::env::var("OUT_DIR")?);
    tables::generate(&out)?;
    library::generate(&out)
}
