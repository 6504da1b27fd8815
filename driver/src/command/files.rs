//! Writing outputs whole or not at all: a failure leaves every earlier file as it was.

use std::fs::{self, OpenOptions, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Writes each file beside its destination, and renames them when all are complete. `-` is standard output.
pub fn write_all(files: &[(&Path, &[u8])]) -> Result<(), String> {
    let failure = |path: &Path, error: io::Error| {
        let name = if path == Path::new("-") { "standard output".to_owned() } else { format!("'{}'", path.display()) };
        // tempfile adds its own file's name to the cause.
        let cause = error.to_string();
        format!("cannot write {name}: {}", cause.split(" at path ").next().unwrap_or_default())
    };
    let staged = files.iter().map(|&(path, bytes)| stage(path, bytes).map_err(|error| failure(path, error)));
    for (temporary, destination) in staged.collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
        temporary.persist(&destination).map_err(|error| failure(&destination, error.error))?;
    }
    Ok(())
}

/// Returns the file to rename and its new name, or writes straight to what cannot be replaced, such as a pipe.
fn stage(path: &Path, bytes: &[u8]) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    if path == Path::new("-") {
        let mut stream = io::stdout().lock();
        return stream.write_all(bytes).and_then(|()| stream.flush()).map(|()| None);
    }
    let is_stream = path.starts_with("/dev/fd") || path == Path::new("/dev/stdout") || path == Path::new("/dev/stderr");
    if is_stream || fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return OpenOptions::new().append(true).open(path)?.write_all(bytes).map(|()| None);
    }
    let destination = if path.is_symlink() { path.canonicalize().unwrap_or(path.to_owned()) } else { path.to_owned() };
    let folder = destination.parent().unwrap_or(Path::new(""));
    let mut temporary =
        tempfile::Builder::new().prefix(".rcuda").permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
    temporary.write_all(bytes)?;
    Ok(Some((temporary, destination)))
}

/// Refuses a destination that is one of `sources`, by whatever name.
pub fn check_is_no_source<'a>(destination: &Path, mut sources: impl Iterator<Item = &'a Path>) -> Result<(), String> {
    let identity = |path: &Path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|it| (it.dev(), it.ino()));
    match identity(destination) {
        Some(existing) if sources.any(|source| identity(source) == Some(existing)) => {
            Err(format!("the output '{}' would overwrite a source file", destination.display()))
        }
        _ => Ok(()),
    }
}
