//! Reads `include/` and `library/`, and writes the arrays that `src/library.rs` includes.
//!
//! All strings lie in one text, and the arrays hold only offsets into it, so the loader has nothing to relocate.

#[path = "library/aliases.rs"]
mod aliases;
#[path = "library/name.rs"]
mod name;
#[path = "library/split.rs"]
mod split;

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::fs;
use std::path::Path;

use rcuda_frontend::language::{Dialect, Language};
use rcuda_frontend::preprocess::{Input, SearchPath, preprocess};
use rcuda_frontend::report::Report;
use rcuda_frontend::source::Sources;
use walkdir::WalkDir;

use split::{Declaration, Word};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub fn generate(out: &Path) -> Result<()> {
    let mut text = Text::default();
    let headers: Vec<_> = headers()?.iter().map(|(name, body)| [text.run(name), text.run(body)]).collect();
    let (mut rows, mut names) = (Vec::new(), Vec::new());
    for file in files("library")?.iter().filter(|file| file.ends_with(".h")) {
        for declaration in declarations(file)? {
            let Declaration { module, namespace, file, line, text: body, .. } = &declaration;
            let runs = [module, namespace, &format!("<built-in>/{file}"), body].map(|part| text.run(part));
            names.extend(declaration.names.iter().map(|name| (name.clone(), rows.len())));
            rows.push((runs, *line));
        }
    }
    names.sort();
    let names: Vec<_> = names.iter().map(|(name, row)| (text.run(name), row)).collect();
    let code = format!(
        "static HEADERS: [[Run; 2]; {}] = {headers:?};\n\
         static DECLARATIONS: [([Run; 4], u32); {}] = {rows:?};\n\
         static NAMES: [(Run, u32); {}] = {names:?};\n",
        headers.len(),
        rows.len(),
        names.len(),
    );
    fs::write(out.join("library.txt"), text.all)?;
    Ok(fs::write(out.join("library.rs"), code)?)
}

/// Strings, each stored once.
#[derive(Default)]
struct Text {
    all: String,
    starts: HashMap<String, usize>,
}

impl Text {
    fn run(&mut self, part: &str) -> (usize, usize) {
        let start = *self.starts.entry(part.to_owned()).or_insert_with(|| {
            self.all += part;
            self.all.len() - part.len()
        });
        (start, start + part.len())
    }
}

/// The files under `folder`, relative to it and in a fixed order.
fn files(folder: &str) -> Result<Vec<String>> {
    println!("cargo::rerun-if-changed={folder}");
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            found.push(entry.path().strip_prefix(folder)?.display().to_string());
        }
    }
    Ok(found)
}

fn headers() -> Result<BTreeMap<String, String>> {
    let mut headers = BTreeMap::new();
    for file in files("include")? {
        let body = fs::read_to_string(Path::new("include").join(&file))?;
        for (name, body) in if file == "aliases.txt" { aliases::headers(&body)? } else { vec![(file, body)] } {
            if headers.insert(name.clone(), body).is_some() {
                return Err(format!("there are two headers named {name}").into());
            }
        }
    }
    Ok(headers)
}

/// The declarations of one file, whose module is the first part of its path.
fn declarations(file: &str) -> Result<Vec<Declaration>> {
    let path = Path::new("library").join(file);
    let input = Input {
        path: &path,
        bytes: &fs::read(&path)?,
        language: Language { dialect: Dialect::Cuda, year: 2017 },
        preamble: &[],
        name_expressions: &[],
        search: &SearchPath::default(),
        environment: &(),
    };
    let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
    let unit = preprocess(input, &mut sources, &mut diagnostics).output;
    if let Some(diagnostic) = diagnostics.first() {
        return Err(Report::resolve(diagnostic, &sources).to_string().into());
    }
    let word = |token: &rcuda_frontend::token::Token| {
        let place = sources.location(token.pos);
        Word { kind: token.kind, text: sources.text(token.symbol), file: place.file, line: place.line }
    };
    let words: Vec<_> = unit.tokens.iter().map(word).collect();
    Ok(split::declarations(&words, file.split(['/', '.']).next().unwrap_or(file))?)
}
