//! A library with NVRTC's interface, loaded into this process: NVIDIA's, or ours.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::ptr;
use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};
use libloading::Library;

use crate::tools;

type Handle = *mut c_void;
type Strings = *const *const c_char;

pub struct Nvrtc {
    library: Library,
    /// NVIDIA's library finds its builtins by name, so they are loaded first.
    _builtins: Option<Library>,
}

/// The path of our library, which is built now with this program's profile. Cargo builds no `cdylib` for a test.
pub fn our_library() -> Result<&'static Path> {
    static BUILT: OnceLock<Result<PathBuf>> = OnceLock::new();
    let build = || {
        let folder = tools::profile_folder()?;
        let mut cargo = Command::new(env!("CARGO"));
        // Naming this package too keeps its dependencies' features, so that they are not built again.
        cargo.current_dir(tools::in_checkout("")).args(["build", "--lib", "-p", "nvrtc", "-p", "rcuda-test"]);
        tools::run(cargo.args(folder.ends_with("release").then_some("--release")))?;
        Ok(folder.join("libnvrtc.so"))
    };
    BUILT.get_or_init(build).as_deref().map_err(|error| anyhow!("{error:#}"))
}

pub fn nvidias_library() -> Result<PathBuf> {
    tools::installed("cuda/lib/libnvrtc.so.13")
}

pub fn nvidias_builtins() -> Result<PathBuf> {
    tools::installed("cuda/lib/libnvrtc-builtins.so.13.5")
}

impl Nvrtc {
    pub fn nvidias() -> Result<Self> {
        // SAFETY: these are NVIDIA's libraries at a pinned version.
        unsafe {
            let _builtins = Some(Library::new(nvidias_builtins()?)?);
            Ok(Self { library: Library::new(nvidias_library()?)?, _builtins })
        }
    }

    pub fn ours() -> Result<Self> {
        // SAFETY: the library is this checkout's.
        Ok(Self { library: unsafe { Library::new(our_library()?)? }, _builtins: None })
    }

    /// # Safety
    /// `F` must be the function's type in `nvrtc.h`.
    unsafe fn function<F: Copy>(&self, name: &str) -> F {
        // SAFETY: the caller vouches for the type.
        *unsafe { self.library.get(format!("nvrtc{name}").as_str()) }.expect("the library has NVRTC's functions")
    }

    /// Each header is a name and a text.
    pub fn create(&self, name: &str, source: &[u8], headers: &[(&str, &str)]) -> Result<Program<'_>> {
        type Create = extern "C" fn(*mut Handle, *const c_char, *const c_char, c_int, Strings, Strings) -> c_int;
        let (name, source) = (CString::new(name)?, CString::new(source)?);
        let (names, texts) = (List::new(headers.iter().map(|it| it.0))?, List::new(headers.iter().map(|it| it.1))?);
        let mut handle = ptr::null_mut();
        // SAFETY: the type is that of `nvrtc.h`.
        let create: Create = unsafe { self.function("CreateProgram") };
        let status = create(&mut handle, source.as_ptr(), name.as_ptr(), names.count(), texts.start(), names.start());
        ensure!(status == 0, "nvrtcCreateProgram gives {status}");
        Ok(Program { nvrtc: self, handle })
    }

    /// From source to PTX, as a client does it. A failure holds the log.
    pub fn ptx(&self, name: &str, source: &[u8], options: &[impl AsRef<str>]) -> Result<String> {
        let program = self.create(name, source, &[])?;
        ensure!(program.compile(options)? == 0, "{name} is refused:\n{}", program.text("ProgramLog"));
        Ok(program.text("PTX"))
    }
}

/// An `nvrtcProgram`. Its methods give NVRTC's status codes.
pub struct Program<'a> {
    nvrtc: &'a Nvrtc,
    handle: Handle,
}

impl Program<'_> {
    pub fn compile(&self, options: &[impl AsRef<str>]) -> Result<c_int> {
        let options = List::new(options.iter().map(AsRef::as_ref))?;
        // SAFETY: the type is that of `nvrtc.h`.
        let compile: extern "C" fn(Handle, c_int, Strings) -> c_int = unsafe { self.nvrtc.function("CompileProgram") };
        Ok(compile(self.handle, options.count(), options.start()))
    }

    /// The result of `nvrtcGet{kind}`.
    pub fn bytes(&self, kind: &str) -> Result<Vec<u8>, c_int> {
        // SAFETY: every such pair of functions has these types.
        let (get_size, get): (extern "C" fn(Handle, *mut usize) -> c_int, extern "C" fn(Handle, *mut u8) -> c_int) =
            unsafe { (self.nvrtc.function(&format!("Get{kind}Size")), self.nvrtc.function(&format!("Get{kind}"))) };
        let mut size = 0;
        checked(get_size(self.handle, &mut size))?;
        let mut bytes = vec![0; size];
        checked(get(self.handle, bytes.as_mut_ptr())).map(|()| bytes)
    }

    /// The same, up to its null character.
    pub fn text(&self, kind: &str) -> String {
        let bytes = self.bytes(kind).expect("a program always has a log and PTX");
        CStr::from_bytes_until_nul(&bytes).expect("the size counts a null character").to_string_lossy().into()
    }

    pub fn add_name_expression(&self, expression: &str) -> Result<c_int> {
        // SAFETY: the type is that of `nvrtc.h`.
        let add: extern "C" fn(Handle, *const c_char) -> c_int = unsafe { self.nvrtc.function("AddNameExpression") };
        Ok(add(self.handle, CString::new(expression)?.as_ptr()))
    }

    pub fn lowered_name(&self, expression: &str) -> Result<Result<String, c_int>> {
        let (expression, mut symbol) = (CString::new(expression)?, ptr::null());
        // SAFETY: the type is that of `nvrtc.h`, and on success the symbol is a C string that the program owns.
        unsafe {
            let get: extern "C" fn(Handle, *const c_char, *mut *const c_char) -> c_int =
                self.nvrtc.function("GetLoweredName");
            let status = checked(get(self.handle, expression.as_ptr(), &mut symbol));
            Ok(status.map(|()| CStr::from_ptr(symbol).to_string_lossy().into()))
        }
    }
}

impl Drop for Program<'_> {
    fn drop(&mut self) {
        // SAFETY: the type is that of `nvrtc.h`.
        let destroy: extern "C" fn(*mut Handle) -> c_int = unsafe { self.nvrtc.function("DestroyProgram") };
        destroy(&mut self.handle);
    }
}

fn checked(status: c_int) -> Result<(), c_int> {
    if status == 0 { Ok(()) } else { Err(status) }
}

/// An array of C strings.
struct List {
    pointers: Vec<*const c_char>,
    _strings: Vec<CString>,
}

impl List {
    fn new<'a>(items: impl Iterator<Item = &'a str>) -> Result<Self> {
        let strings = items.map(CString::new).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { pointers: strings.iter().map(|string| string.as_ptr()).collect(), _strings: strings })
    }

    fn count(&self) -> c_int {
        self.pointers.len() as c_int
    }

    fn start(&self) -> Strings {
        self.pointers.as_ptr()
    }
}
