//! Finding a header and loading it once.
//!
//! A quoted name is sought beside the including file, among the headers in memory, on the include path and among
//! the built-in headers, in that order. The include path never supplies a toolkit's or the C library's version of a
//! header that is built in, since only ours works with this compiler.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Dependency, Input, limits};
use crate::source::{Author, Text};
use crate::token::Symbol;

/// A file that only a GPU toolkit's folder holds.
const TOOLKIT_SIGN: &str = "cuda_runtime_api.h";
/// Files that only a folder of the C or C++ library holds.
const SYSTEM_SIGNS: [&str; 2] = ["stdc-predef.h", "bits/stl_pair.h"];

/// Reads a source file, but no more of it than is needed to refuse one past [`limits::FILE_BYTES`].
pub fn read_source(source: impl Read, expected_size: u64) -> io::Result<Vec<u8>> {
    let most = limits::FILE_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(expected_size.min(most) as usize + 1);
    source.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The text of the file `path`, or why it is none.
pub(super) fn checked_text(path: &Path, bytes: Vec<u8>) -> Result<Text, String> {
    let fault = if bytes.len() > limits::FILE_BYTES {
        format!("exceeds the limit of {} bytes in a file", limits::FILE_BYTES)
    } else if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
        "is encoded as UTF-16 or UTF-32; save it as UTF-8".to_owned()
    } else if memchr::memchr(0, &bytes).is_some() {
        "holds null bytes, so it is a binary file or UTF-16; source files are UTF-8 text".to_owned()
    } else {
        return Ok(Text::new(bytes));
    };
    Err(format!("'{}' {fault}", path.display()))
}

/// A loaded file, however often and by whatever path it is included.
pub(super) struct Content {
    pub text: Arc<Text>,
    /// The file is empty while this macro is defined.
    pub guard: Option<Symbol>,
    /// It has run `#pragma once`.
    pub once: bool,
}

/// One way to reach a file.
#[derive(Clone)]
pub(super) struct Found {
    /// An index into [`Files::contents`].
    pub content: usize,
    pub path: PathBuf,
    pub author: Author,
    /// The index of the folder from which `#include_next` searches on.
    pub next_folder: usize,
}

pub(super) struct Request<'r> {
    pub name: &'r Path,
    pub is_quoted: bool,
    pub is_next: bool,
    /// The including file; none for the command line.
    pub from: Option<&'r Found>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Disk { device: u64, inode: u64 },
    Memory(usize),
    BuiltIn(String),
}

#[derive(Default)]
pub(super) struct Files {
    pub contents: Vec<Content>,
    pub dependencies: Vec<Dependency>,
    identities: FxHashMap<Identity, usize>,
    /// The index of each header in memory.
    in_memory: FxHashMap<PathBuf, usize>,
    /// What each path tried so far holds.
    paths: FxHashMap<OsString, Option<usize>>,
}

/// The result of a search. An `Err` says why a file that exists cannot be used.
type Search = Result<Option<Found>, String>;

/// `path` without `.` and `..`, for names that no file system resolves.
fn normalised(path: &Path) -> PathBuf {
    let mut result = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if result.file_name().is_some() => _ = result.pop(),
            other => result.push(other),
        }
    }
    result
}

impl Files {
    pub fn add(&mut self, text: Text) -> usize {
        self.contents.push(Content { text: Arc::new(text), guard: None, once: false });
        self.contents.len() - 1
    }

    pub fn find(&mut self, request: &Request<'_>, input: &Input<'_>) -> Search {
        let name = request.name.to_string_lossy();
        let built_in = input.environment.header(&name);
        let is_ours = request.from.is_some_and(|from| from.author == Author::BuiltIn);
        if !(is_ours && built_in.is_some()) {
            let is_toolkit = built_in.is_some() && input.environment.is_toolkit_header(&name);
            if let Some(found) = self.find_nearby(request, input, is_toolkit)? {
                return Ok(Some(found));
            }
            if let Some(found) = self.find_on_path(request, input, built_in.is_some(), is_toolkit)? {
                return Ok(Some(found));
            }
        }
        let Some(text) = built_in else { return Ok(None) };
        let content = self.load(Identity::BuiltIn(name.to_string()), || Ok(Text::new(text.into())))?;
        let path = Path::new("<built-in>").join(request.name);
        Ok(Some(Found { content, path, author: Author::BuiltIn, next_folder: usize::MAX }))
    }

    /// Searches beside the including file and in memory.
    fn find_nearby(&mut self, request: &Request<'_>, input: &Input<'_>, is_toolkit: bool) -> Search {
        if request.is_next {
            return Ok(None);
        }
        let author = request.from.map_or(Author::User, |from| from.author);
        let folder = request.from.and_then(|from| from.path.parent()).unwrap_or(Path::new(""));
        let tries_own_folder = request.is_quoted && author != Author::BuiltIn && !input.search.skips_own_folder;
        if tries_own_folder || request.name.is_absolute() {
            let path = folder.join(request.name);
            if let Some(found) = self.find_in_memory(&path, input)? {
                return Ok(Some(found));
            }
            if !(is_toolkit && folder.join(TOOLKIT_SIGN).exists())
                && let Some(content) = self.read(&path, author)?
            {
                let next_folder = request.from.map_or(0, |from| from.next_folder);
                return Ok(Some(Found { content, path, author, next_folder }));
            }
        }
        self.find_in_memory(request.name, input)
    }

    fn find_in_memory(&mut self, path: &Path, input: &Input<'_>) -> Search {
        let headers = &input.search.memory;
        if headers.is_empty() {
            return Ok(None);
        }
        if self.in_memory.is_empty() {
            self.in_memory = headers.iter().map(|header| normalised(header.0.as_ref())).zip(0..).collect();
        }
        let path = normalised(path);
        let Some(&index) = self.in_memory.get(&path) else { return Ok(None) };
        let content = self.load(Identity::Memory(index), || checked_text(&path, headers[index].1.clone()))?;
        Ok(Some(Found { content, path, author: Author::User, next_folder: 0 }))
    }

    fn find_on_path(
        &mut self,
        request: &Request<'_>,
        input: &Input<'_>,
        is_built_in: bool,
        is_toolkit: bool,
    ) -> Search {
        if is_toolkit {
            return Ok(None);
        }
        let search = input.search;
        let resumed = request.from.filter(|_| request.is_next).map_or(0, |from| from.next_folder);
        let first = resumed.max(if request.is_quoted { 0 } else { search.quote.len() });
        for (index, folder) in search.quote.iter().chain(&search.user).chain(&search.system).enumerate().skip(first) {
            let path = folder.join(request.name);
            if is_built_in && path.exists() && SYSTEM_SIGNS.iter().any(|sign| folder.join(sign).exists()) {
                continue;
            }
            let author = if index < search.quote.len() + search.user.len() { Author::User } else { Author::System };
            if let Some(content) = self.read(&path, author)? {
                return Ok(Some(Found { content, path, author, next_folder: index + 1 }));
            }
        }
        Ok(None)
    }

    /// The content of the file `path`, if there is one.
    fn read(&mut self, path: &Path, author: Author) -> Result<Option<usize>, String> {
        if let Some(&known) = self.paths.get(path.as_os_str()) {
            return Ok(known);
        }
        let failure = |error: io::Error| format!("cannot read '{}': {error}", path.display());
        let content = match fs::metadata(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => None,
            Err(error) => return Err(failure(error)),
            Ok(metadata) if metadata.is_dir() => None,
            // Reading a pipe or a terminal could wait for ever.
            Ok(metadata) if !metadata.is_file() && path != Path::new("/dev/null") => {
                return Err(format!("cannot include '{}': it is not a regular file", path.display()));
            }
            Ok(metadata) => {
                let known = self.contents.len();
                let content = self.load(Identity::Disk { device: metadata.dev(), inode: metadata.ino() }, || {
                    let bytes = File::open(path).and_then(|file| read_source(file, metadata.len()));
                    checked_text(path, bytes.map_err(failure)?)
                })?;
                if content == known {
                    self.dependencies.push(Dependency { path: path.to_owned(), is_system: author == Author::System });
                }
                Some(content)
            }
        };
        self.paths.insert(path.into(), content);
        Ok(content)
    }

    fn load(&mut self, identity: Identity, text: impl FnOnce() -> Result<Text, String>) -> Result<usize, String> {
        if let Some(&known) = self.identities.get(&identity) {
            return Ok(known);
        }
        let content = self.add(text()?);
        self.identities.insert(identity, content);
        Ok(content)
    }
}
