//! A stand-in for the CUDA driver, backed by the simulator, for testing `ptxgpu` and `ptxplay` without a GPU.
//!
//! Its buffers have bounds, unlike `ptxdiff`'s memory. Its clock counts a microsecond for each instruction. It runs
//! `add.f32/*miscompiled*/` as a subtraction and `/*trap*/` as a trap, so that a test can make the "GPU" disagree with
//! the simulator.
//!
//! Every function has the driver API's contract: pointers are valid, and handles came from this library.

#![allow(non_snake_case, clippy::missing_safety_doc)]

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_int, c_void};

use rcuda_ptx::{Device, Launch, Program};

const INVALID_VALUE: c_int = 1;

#[derive(Default)]
struct State {
    device: Device,
    programs: Vec<Program>,
    /// A program and a kernel's name.
    functions: Vec<(usize, String)>,
    events: Vec<u64>,
    clock: u64,
}

thread_local!(static STATE: RefCell<State> = RefCell::default());

fn status(call: impl FnOnce(&mut State) -> Option<()>) -> c_int {
    STATE.with_borrow_mut(call).map_or(INVALID_VALUE, |()| 0)
}

/// Adds an object and sets `handle` to its index.
fn register<T>(objects: &mut Vec<T>, object: T, handle: &mut usize) -> Option<()> {
    *handle = objects.len();
    objects.push(object);
    Some(())
}

unsafe fn text<'a>(pointer: *const c_char) -> Option<&'a str> {
    // SAFETY: the caller passes a C string.
    unsafe { CStr::from_ptr(pointer) }.to_str().ok()
}

macro_rules! succeed {
    ($($name:ident($($type:ty),*);)*) => {$(
        #[unsafe(no_mangle)]
        pub extern "C" fn $name($(_: $type),*) -> c_int {
            0
        }
    )*};
}

succeed! {
    cuInit(u32);
    cuDeviceGet(*mut c_int, c_int);
    cuDevicePrimaryCtxRetain(*mut usize, c_int);
    cuCtxSetCurrent(usize);
    cuModuleUnload(usize);
    cuFuncSetAttribute(usize, c_int, c_int);
    cuEventSynchronize(usize);
    cuEventDestroy_v2(usize);
}

#[unsafe(no_mangle)]
pub extern "C" fn cuGetErrorName(_: c_int, name: &mut *const c_char) -> c_int {
    *name = c"CUDA_ERROR_INVALID_VALUE".as_ptr();
    0
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cuModuleLoadData(module: &mut usize, ptx: *const c_char) -> c_int {
    // SAFETY: by the contract.
    let ptx = unsafe { text(ptx) }.filter(|ptx| ptx.contains(".version"));
    status(|state| {
        let program =
            state.device.load(&ptx?.replace("add.f32/*miscompiled*/", "sub.f32").replace("/*trap*/", "trap;")).ok()?;
        register(&mut state.programs, program, module)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cuModuleGetFunction(function: &mut usize, module: usize, name: *const c_char) -> c_int {
    // SAFETY: by the contract.
    let name = unsafe { text(name) };
    status(|state| register(&mut state.functions, (module, name?.into()), function))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cuModuleGetGlobal_v2(
    address: &mut u64,
    _: usize,
    module: usize,
    name: *const c_char,
) -> c_int {
    // SAFETY: by the contract.
    let name = unsafe { text(name) };
    status(|state| state.programs[module].variable(name?).map(|found| *address = found))
}

#[unsafe(no_mangle)]
pub extern "C" fn cuMemAlloc_v2(address: &mut u64, size: usize) -> c_int {
    *address = STATE.with_borrow_mut(|state| state.device.allocate(size));
    0
}

#[unsafe(no_mangle)]
pub extern "C" fn cuMemFree_v2(address: u64) -> c_int {
    STATE.with_borrow_mut(|state| state.device.free(address));
    0
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cuMemcpyHtoD_v2(address: u64, source: *const u8, size: usize) -> c_int {
    // SAFETY: by the contract.
    let source = unsafe { std::slice::from_raw_parts(source, size) };
    status(|state| state.device.write(address, source).ok())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cuMemcpyDtoH_v2(target: *mut u8, address: u64, size: usize) -> c_int {
    // SAFETY: by the contract.
    let target = unsafe { std::slice::from_raw_parts_mut(target, size) };
    status(|state| state.device.read(address, size).ok().map(|bytes| target.copy_from_slice(&bytes)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn cuLaunchKernel(
    function: usize,
    grid_x: u32,
    grid_y: u32,
    grid_z: u32,
    block_x: u32,
    block_y: u32,
    block_z: u32,
    shared_bytes: u32,
    _stream: usize,
    parameters: *const *const u8,
    _extra: *mut c_void,
) -> c_int {
    let (grid, block) = ([grid_x, grid_y, grid_z], [block_x, block_y, block_z]);
    status(|state| {
        let (program, name) = &state.functions[function];
        let sizes = state.programs[*program].parameter_sizes(name).ok()?;
        // SAFETY: by the contract, there is a pointer to the value of each parameter.
        let argument = |(index, &size)| unsafe { std::slice::from_raw_parts(*parameters.add(index), size) };
        let arguments: Vec<&[u8]> = sizes.iter().enumerate().map(argument).collect();
        let launch = Launch { grid, block, shared_bytes, ..Launch::default() };
        state.clock += state.device.launch(&state.programs[*program], name, &launch, &arguments).ok()?.instructions;
        Some(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn cuEventCreate(event: &mut usize, _flags: u32) -> c_int {
    status(|state| register(&mut state.events, 0, event))
}

#[unsafe(no_mangle)]
pub extern "C" fn cuEventRecord(event: usize, _stream: usize) -> c_int {
    status(|state| state.events.get_mut(event).map(|time| *time = state.clock))
}

#[unsafe(no_mangle)]
pub extern "C" fn cuEventElapsedTime(milliseconds: &mut f32, start: usize, end: usize) -> c_int {
    *milliseconds = STATE.with_borrow(|state| (state.events[end] - state.events[start]) as f32 / 1000.0);
    0
}
