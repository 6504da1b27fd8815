//! The Make rule that lists what a source reads. Make, Ninja and CMake all read this form.

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rcuda::Dependency;
use rcuda::arguments::Depfile;

pub fn rule(depfile: &Depfile, source: &Path, headers: &[Dependency]) -> Result<Vec<u8>, String> {
    let headers = headers.iter().filter(|header| depfile.lists_system_headers || !header.is_system);
    let headers = headers.map(|header| escaped(&header.path)).collect::<Result<Vec<_>, _>>()?;
    let source = (source != Path::new("-")).then(|| escaped(source)).transpose()?;
    let spelt = depfile.targets.iter().map(|target| Ok(target.clone().into_bytes()));
    let targets = spelt.chain(depfile.target_files.iter().map(|file| escaped(file))).collect::<Result<Vec<_>, _>>()?;

    let mut text = targets.join(&b' ');
    text.extend(b": ");
    text.extend(source.iter().chain(&headers).map(Vec::as_slice).collect::<Vec<_>>().join(&b" \\\n  "[..]));
    text.push(b'\n');
    for header in headers.iter().filter(|_| depfile.has_phony_rules) {
        text.extend([b"\n", &header[..], b":\n"].concat());
    }
    Ok(text)
}

fn escaped(path: &Path) -> Result<Vec<u8>, String> {
    let mut text = Vec::new();
    let mut backslashes = 0;
    for &byte in path.as_os_str().as_bytes() {
        match byte {
            b'\n' | b'\r' => return Err(format!("a depfile cannot name {path:?}, which holds a line break")),
            // Backslashes are themselves, except before an escape.
            b' ' | b'\t' | b'#' | b':' => text.extend(std::iter::repeat_n(b'\\', backslashes + 1)),
            b'$' => text.push(b'$'),
            _ => {}
        }
        text.push(byte);
        backslashes = if byte == b'\\' { backslashes + 1 } else { 0 };
    }
    Ok(text)
}
