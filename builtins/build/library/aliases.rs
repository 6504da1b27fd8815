//! Expands `include/aliases.txt`, which describes its own format, into headers.

/// Each header's name and text.
pub fn headers(table: &str) -> Result<Vec<(String, String)>, String> {
    let mut headers = Vec::new();
    for paragraph in table.split("\n\n").filter(|paragraph| !paragraph.starts_with('#')) {
        let (names, parts) = paragraph.split_once(':').ok_or_else(|| format!("no ':' in the alias {paragraph}"))?;
        let text: String = parts.split_whitespace().map(directive).collect();
        headers.extend(names.split_whitespace().map(|name| (name.to_owned(), text.clone())));
    }
    Ok(headers)
}

fn directive(part: &str) -> String {
    match part.split_at(1) {
        ("+", module) => format!("#pragma rcuda library {module}\n"),
        ("=", guard) => format!("#define {guard}\n"),
        _ => format!("#include <{part}>\n"),
    }
}
