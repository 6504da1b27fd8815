//! NVIDIA's run-time compiler, loaded into this process.

use std::ffi::{CString, c_char, c_int, c_void};
use std::path::Path;
use std::ptr;

use anyhow::{Result, ensure};
use libloading::Library;
use rcuda_test::tools;

type Program = *mut c_void;
type Strings = *const *const c_char;

pub struct Nvrtc {
    create: unsafe extern "C" fn(*mut Program, *const c_char, *const c_char, c_int, Strings, Strings) -> c_int,
    compile: unsafe extern "C" fn(Program, c_int, Strings) -> c_int,
    ptx_size: unsafe extern "C" fn(Program, *mut usize) -> c_int,
    ptx: unsafe extern "C" fn(Program, *mut u8) -> c_int,
    destroy: unsafe extern "C" fn(*mut Program) -> c_int,
    /// Keeps the functions loaded.
    _libraries: [Library; 2],
}

impl Nvrtc {
    pub fn load() -> Result<Self> {
        // NVRTC finds its builtins by name, so they are loaded first.
        let builtins = tools::installed("cuda/lib/libnvrtc-builtins.so.13.5")?;
        let compiler = tools::installed("cuda/lib/libnvrtc.so.13")?;
        // SAFETY: these are NVIDIA's libraries at a pinned version, and the fields have the types of `nvrtc.h`.
        unsafe {
            let (builtins, library) = (Library::new(builtins)?, Library::new(compiler)?);
            Ok(Self {
                create: *library.get("nvrtcCreateProgram")?,
                compile: *library.get("nvrtcCompileProgram")?,
                ptx_size: *library.get("nvrtcGetPTXSize")?,
                ptx: *library.get("nvrtcGetPTX")?,
                destroy: *library.get("nvrtcDestroyProgram")?,
                _libraries: [library, builtins],
            })
        }
    }

    /// From source to PTX, as a client does it.
    pub fn compile(&self, name: &Path, source: &[u8], flags: &[String]) -> Result<Vec<u8>> {
        let (name, source) = (CString::new(name.as_os_str().as_encoded_bytes())?, CString::new(source)?);
        let flags = flags.iter().map(|flag| CString::new(flag.as_str())).collect::<Result<Vec<_>, _>>()?;
        let flags: Vec<_> = flags.iter().map(|flag| flag.as_ptr()).collect();
        let (mut program, mut size, mut ptx) = (ptr::null_mut(), 0, Vec::new());
        // SAFETY: the strings outlive the calls, the buffer has the size that NVRTC asks for, and the program is used
        // only between its creation and its destruction.
        let succeeded = unsafe {
            let status = (self.create)(&mut program, source.as_ptr(), name.as_ptr(), 0, ptr::null(), ptr::null());
            ensure!(status == 0, "NVRTC cannot create a program");
            let compiled = (self.compile)(program, flags.len() as c_int, flags.as_ptr()) == 0
                && (self.ptx_size)(program, &mut size) == 0;
            ptx.resize(size, 0);
            let succeeded = compiled && (self.ptx)(program, ptx.as_mut_ptr()) == 0;
            (self.destroy)(&mut program);
            succeeded
        };
        ensure!(succeeded, "NVRTC refuses {name:?}");
        Ok(ptx)
    }
}
