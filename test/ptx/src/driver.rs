//! The few calls of the CUDA driver that running a kernel takes. The library is loaded at run time.

use std::ffi::{CStr, CString, OsStr, c_char, c_int, c_uint, c_void};
use std::ptr::null_mut;

use libloading::Library;

use crate::Launch;

type Handle = *mut c_void;

/// `CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES`: the block needs more registers than the GPU has.
const OUT_OF_RESOURCES: c_int = 701;
/// `CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES`.
const MAX_DYNAMIC_SHARED: c_int = 8;

#[derive(Debug, thiserror::Error)]
pub enum DriverError {
    #[error("cannot load the CUDA driver: {0}")]
    Library(#[from] libloading::Error),
    #[error("{function} failed with {name}")]
    Call { function: &'static str, code: c_int, name: String },
    #[error("a NUL byte cannot be passed to the driver")]
    Text(#[from] std::ffi::NulError),
}

impl DriverError {
    pub(crate) fn is_out_of_resources(&self) -> bool {
        matches!(self, DriverError::Call { code: OUT_OF_RESOURCES, .. })
    }
}

type Result<T> = std::result::Result<T, DriverError>;

/// Calls a driver function. Each use must state the function's C parameter types, and pass what it requires.
macro_rules! call {
    ($gpu:expr, $function:ident($($argument:expr => $type:ty),*)) => {{
        let (gpu, name): (&Gpu, _) = ($gpu, stringify!($function));
        // SAFETY: the signature is the driver API's. Handles come from the same driver and are alive, since their
        // wrappers borrow the `Gpu`, and pointers are to values that outlive the call.
        let code = unsafe {
            gpu.library.get::<unsafe extern "C" fn($($type),*) -> c_int>(name).map(|function| function($($argument),*))
        };
        code.map_err(DriverError::from).and_then(|code| gpu.check(name, code))
    }};
}

/// The first GPU, current on the thread that opened it.
pub struct Gpu {
    library: Library,
    /// Keeps the type on that thread.
    context: Handle,
}

pub(crate) struct Module<'g>(&'g Gpu, Handle);

/// Device memory, freed when dropped.
pub(crate) struct Allocation<'g> {
    gpu: &'g Gpu,
    pub address: u64,
}

struct Event<'g>(&'g Gpu, Handle);

impl Gpu {
    /// Fails if there is no driver or no GPU.
    pub fn open(library: &OsStr) -> Result<Gpu> {
        // SAFETY: the caller names a CUDA driver, whose initialisers are safe to run.
        let library = unsafe { Library::new(library) }?;
        let (mut gpu, mut device, mut context) = (Gpu { library, context: null_mut() }, 0, null_mut());
        call!(&gpu, cuInit(0 => c_uint))?;
        call!(&gpu, cuDeviceGet(&mut device => *mut c_int, 0 => c_int))?;
        call!(&gpu, cuDevicePrimaryCtxRetain(&mut context => *mut Handle, device => c_int))?;
        gpu.context = context;
        call!(&gpu, cuCtxSetCurrent(gpu.context => Handle))?;
        Ok(gpu)
    }

    fn check(&self, function: &'static str, code: c_int) -> Result<()> {
        if code == 0 {
            return Ok(());
        }
        let mut text = std::ptr::null();
        let is_named = function != "cuGetErrorName"
            && call!(self, cuGetErrorName(code => c_int, &mut text => *mut *const c_char)).is_ok();
        // SAFETY: on success the driver gave a static C string.
        let name = is_named.then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned());
        Err(DriverError::Call { function, code, name: name.unwrap_or_else(|| format!("error {code}")) })
    }

    pub(crate) fn load(&self, ptx: &str) -> Result<Module<'_>> {
        let (ptx, mut module) = (CString::new(ptx.trim_end_matches('\0'))?, null_mut());
        call!(self, cuModuleLoadData(&mut module => *mut Handle, ptx.as_ptr() => *const c_char))?;
        Ok(Module(self, module))
    }

    pub(crate) fn allocate(&self, size: usize) -> Result<Allocation<'_>> {
        let mut address = 0;
        call!(self, cuMemAlloc_v2(&mut address => *mut u64, size => usize))?;
        Ok(Allocation { gpu: self, address })
    }

    pub(crate) fn write(&self, address: u64, bytes: &[u8]) -> Result<()> {
        call!(self, cuMemcpyHtoD_v2(address => u64, bytes.as_ptr() => *const u8, bytes.len() => usize))
    }

    pub(crate) fn read(&self, address: u64, bytes: &mut [u8]) -> Result<()> {
        call!(self, cuMemcpyDtoH_v2(bytes.as_mut_ptr() => *mut u8, address => u64, bytes.len() => usize))
    }

    fn event(&self) -> Result<Event<'_>> {
        let mut event = null_mut();
        call!(self, cuEventCreate(&mut event => *mut Handle, 0 => c_uint))?;
        Ok(Event(self, event))
    }
}

impl Module<'_> {
    pub fn variable(&self, name: &str) -> Result<u64> {
        let (name, mut address) = (CString::new(name)?, 0);
        call!(self.0, cuModuleGetGlobal_v2(
            &mut address => *mut u64, null_mut() => *mut usize, self.1 => Handle, name.as_ptr() => *const c_char
        ))?;
        Ok(address)
    }

    /// Runs a kernel to its end, and gives its time in microseconds. `arguments` must hold each of its parameters.
    pub fn launch(&self, kernel: &str, launch: &Launch, arguments: &[&[u8]]) -> Result<f32> {
        let (gpu, name, mut function) = (self.0, CString::new(kernel)?, null_mut());
        call!(gpu, cuModuleGetFunction(&mut function => *mut Handle, self.1 => Handle, name.as_ptr() => *const c_char))?;
        let (Launch { grid, block, shared_bytes, .. }, stream) = (launch, null_mut());
        call!(gpu, cuFuncSetAttribute(function => Handle, MAX_DYNAMIC_SHARED => c_int, *shared_bytes => c_uint))?;
        let pointers: Vec<*const u8> = arguments.iter().map(|argument| argument.as_ptr()).collect();
        let (start, end, mut milliseconds) = (gpu.event()?, gpu.event()?, 0.0);
        call!(gpu, cuEventRecord(start.1 => Handle, stream => Handle))?;
        call!(gpu, cuLaunchKernel(
            function => Handle,
            grid[0] => c_uint, grid[1] => c_uint, grid[2] => c_uint,
            block[0] => c_uint, block[1] => c_uint, block[2] => c_uint,
            *shared_bytes => c_uint, stream => Handle, pointers.as_ptr() => *const *const u8, null_mut() => Handle
        ))?;
        call!(gpu, cuEventRecord(end.1 => Handle, stream => Handle))?;
        call!(gpu, cuEventSynchronize(end.1 => Handle))?;
        call!(gpu, cuEventElapsedTime(&mut milliseconds => *mut f32, start.1 => Handle, end.1 => Handle))?;
        Ok(1000.0 * milliseconds)
    }
}

// Releasing fails only after an error that has been reported already.

impl Drop for Module<'_> {
    fn drop(&mut self) {
        call!(self.0, cuModuleUnload(self.1 => Handle)).ok();
    }
}

impl Drop for Allocation<'_> {
    fn drop(&mut self) {
        call!(self.gpu, cuMemFree_v2(self.address => u64)).ok();
    }
}

impl Drop for Event<'_> {
    fn drop(&mut self) {
        call!(self.0, cuEventDestroy_v2(self.1 => Handle)).ok();
    }
}
