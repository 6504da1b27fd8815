//! Holds an OpenCL runtime for a test, which sends requests over the socket that is standard input.
//!
//! The addresses in requests are trusted: a wrong one ends this process, and the test reports that.

use std::ffi::{CString, c_char, c_void};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::ptr::{null, null_mut};

use anyhow::{Context, Result, anyhow};
use borsh::BorshDeserialize;
use cl3::error_codes::error_text;
use cl3::types::*;
use cl3::{command_queue as queue, context, device, kernel, memory, platform, program, sampler};
use rcuda_test::opencl::protocol::{Answer, Argument, Range, Request};

/// By the numbers of `CL_ADDRESS_*` and `CL_FILTER_*`, after the first of each.
const ADDRESSING: [&str; 5] = ["NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT", "MIRRORED_REPEAT"];
const FILTERS: [&str; 2] = ["NEAREST", "LINEAR"];

/// `clGetDeviceGlobalVariablePointerINTEL`.
type FindVariable = unsafe extern "C" fn(cl_device_id, cl_program, *const c_char, *mut usize, *mut u64) -> cl_int;

/// Nothing is released, since the process serves one test.
struct Host {
    platform: cl_platform_id,
    device: cl_device_id,
    context: cl_context,
    queue: cl_command_queue,
    program: cl_program,
}

fn main() -> Result<()> {
    let mut channel = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let mut host = Host::new()?;
    while let Ok(request) = Request::deserialize_reader(&mut channel) {
        let answer: Answer = host.serve(request).map_err(|error| format!("{error:#}"));
        channel.write_all(&borsh::to_vec(&answer)?)?;
    }
    Ok(())
}

fn checked<T>(result: Result<T, cl_int>) -> Result<T> {
    result.map_err(|code| anyhow!(error_text(code)))
}

impl Host {
    fn new() -> Result<Self> {
        let platform = *checked(platform::get_platform_ids())?.first().context("there is no platform")?;
        let devices = checked(device::get_device_ids(platform, device::CL_DEVICE_TYPE_ALL))?;
        let device = *devices.first().context("there is no device")?;
        let context = checked(context::create_context(&[device], null(), None, null_mut()))?;
        // SAFETY: the device is the context's.
        let queue = checked(unsafe { queue::create_command_queue_with_properties(context, device, null()) })?;
        Ok(Self { platform, device, context, queue, program: null_mut() })
    }

    fn serve(&mut self, request: Request) -> Result<Vec<u8>> {
        match request {
            Request::Build(module, options) => self.build(&module, &options).map(|()| Vec::new()),
            Request::Allocate(size) => {
                // SAFETY: the context is live.
                let buffer = unsafe { memory::svm_alloc(self.context, memory::CL_MEM_READ_WRITE, size.max(1), 0) };
                Ok(borsh::to_vec(&(checked(buffer)? as u64))?)
            }
            Request::Variable(name) => Ok(borsh::to_vec(&self.variable(&name)?)?),
            Request::Write(address, bytes) => {
                self.copy(address as _, bytes.as_ptr().cast(), bytes.len()).map(|()| Vec::new())
            }
            Request::Read(address, size) => {
                let mut bytes = vec![0u8; size];
                self.copy(bytes.as_mut_ptr().cast(), address as _, size).map(|()| bytes)
            }
            Request::Launch(name, range, arguments) => self.launch(&name, &range, arguments).context(name),
        }
    }

    fn build(&mut self, module: &[u8], options: &str) -> Result<()> {
        self.program = checked(program::create_program_with_il(self.context, module))?;
        let built = program::build_program(self.program, &[self.device], &CString::new(options)?, None, null_mut());
        let log = checked(program::get_program_build_info(self.program, self.device, program::CL_PROGRAM_BUILD_LOG))?;
        checked(built).context(String::from(log))
    }

    fn variable(&self, name: &str) -> Result<u64> {
        let (function, name) = (c"clGetDeviceGlobalVariablePointerINTEL", CString::new(name)?);
        let runtime = cl3::load_library().as_ref().ok();
        let function =
            runtime.and_then(|it| it.clGetExtensionFunctionAddressForPlatform(self.platform, function.as_ptr()));
        let (mut size, mut address) = (0, 0);
        // SAFETY: that function has this type, and every pointer is live.
        let status = unsafe {
            let find = std::mem::transmute::<*mut c_void, Option<FindVariable>>(function.unwrap_or_default())
                .context("variables have no address")?;
            find(self.device, self.program, name.as_ptr(), &mut size, &mut address)
        };
        checked(if status == 0 { Ok(address) } else { Err(status) })
    }

    fn copy(&self, to: *mut c_void, from: *const c_void, size: usize) -> Result<()> {
        if size > 0 {
            // SAFETY: both addresses have that many bytes, and the copy is done when the call returns.
            checked(unsafe { queue::enqueue_svm_mem_cpy(self.queue, CL_TRUE, to, from, size, 0, null()) })?;
        }
        Ok(())
    }

    fn launch(&self, name: &str, range: &Range, mut arguments: Vec<Argument>) -> Result<Vec<u8>> {
        let kernel = checked(kernel::create_kernel(self.program, &CString::new(name)?))?;
        let bind = |(index, argument)| self.bind(kernel, index, argument).with_context(|| format!("argument {index}"));
        let objects = (0..).zip(&mut arguments).map(bind).collect::<Result<Vec<_>>>()?;
        let [local, offset] =
            [&range.local_size, &range.global_offset].map(|it| it.as_ref().map_or(null(), Vec::as_ptr));
        let (dimensions, global) = (range.global_size.len() as u32, range.global_size.as_ptr());
        // SAFETY: each list has a number for each dimension.
        checked(unsafe {
            queue::enqueue_nd_range_kernel(self.queue, kernel, dimensions, offset, global, local, 0, null())
        })?;
        checked(queue::finish(self.queue))?;
        let mut answer = Vec::new();
        for (argument, image) in arguments.into_iter().zip(objects) {
            if let Argument::Image { mut texels, width, height, .. } = argument {
                let (origin, region, to) = ([0; 3], [width, height, 1], texels.as_mut_ptr().cast());
                // SAFETY: the image was made from these texels, and the copy is done when the call returns.
                checked(unsafe {
                    queue::enqueue_read_image(
                        self.queue,
                        image,
                        CL_TRUE,
                        origin.as_ptr(),
                        region.as_ptr(),
                        0,
                        0,
                        to,
                        0,
                        null(),
                    )
                })?;
                answer.extend(texels);
            }
        }
        Ok(answer)
    }

    /// Sets an argument, and returns the object that was made for it, if any.
    fn bind(&self, kernel: cl_kernel, index: u32, argument: &mut Argument) -> Result<*mut c_void> {
        // SAFETY: each value below is null, or has the size that comes with it.
        let set = |size, value| checked(unsafe { kernel::set_kernel_arg(kernel, index, size, value) });
        let object = match argument {
            Argument::Value(bytes) => return set(bytes.len(), bytes.as_ptr().cast()).map(|()| null_mut()),
            Argument::Local(size) => return set(*size, null()).map(|()| null_mut()),
            Argument::Pointer(address) => {
                // SAFETY: the address is null or a buffer's.
                let result = unsafe { kernel::set_kernel_arg_svm_pointer(kernel, index, *address as _) };
                return checked(result).map(|()| null_mut());
            }
            Argument::Image { channels, texels, width, height } => self.image(channels, texels, *width, *height)?,
            Argument::Sampler { is_normalised, addressing, filter } => {
                let number =
                    |names: &[&str], name: &str| names.iter().position(|it| *it == name).context("unknown mode");
                let addressing = memory::CL_ADDRESS_NONE + number(&ADDRESSING, addressing)? as u32;
                let filter = memory::CL_FILTER_NEAREST + number(&FILTERS, filter)? as u32;
                checked(sampler::create_sampler(self.context, (*is_normalised).into(), addressing, filter))?
            }
        };
        set(size_of_val(&object), (&raw const object).cast()).map(|()| object)
    }

    fn image(&self, channels: &str, texels: &mut [u8], width: usize, height: usize) -> Result<cl_mem> {
        let (image_channel_data_type, texel_size) = match channels {
            "FLOAT" => (memory::CL_FLOAT, 16),
            "SIGNED_INT8" => (memory::CL_SIGNED_INT8, 4),
            "UNSIGNED_INT8" => (memory::CL_UNSIGNED_INT8, 4),
            _ => anyhow::bail!("unknown type of channel {channels}"),
        };
        anyhow::ensure!(texels.len() == width * height * texel_size, "the texels do not fill the image");
        let format = cl_image_format { image_channel_order: memory::CL_RGBA, image_channel_data_type };
        let flags = memory::CL_MEM_READ_WRITE | memory::CL_MEM_COPY_HOST_PTR;
        // SAFETY: zero is the default of each field of the description, and the texels fill the image.
        checked(unsafe {
            let (image_type, rest) = (memory::CL_MEM_OBJECT_IMAGE2D, std::mem::zeroed());
            let description = cl_image_desc { image_type, image_width: width, image_height: height, ..rest };
            memory::create_image(self.context, flags, &format, &description, texels.as_mut_ptr().cast())
        })
    }
}
