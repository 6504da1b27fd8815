//! The host's view of the simulator: buffers, loaded programs and launches.

use borsh::{BorshDeserialize, BorshSerialize};
use bytemuck::Pod;

use crate::code::{Function, Module, Storage};
use crate::machine::{self, Global, Linked, read_bytes, write_bytes};
use crate::{Error, Launch, Report, decode, recording};

/// What a fresh allocation is filled with, so that a missing store shows.
const FRESH: u8 = 0xcd;
/// The most that a kernel may ask `malloc` for: CUDA's default heap.
const HEAP_SIZE: usize = 8 << 20;

/// The first buffer's address. Ordinary data does not look like it, so a recording's pointers can be recognised.
const FIRST_BUFFER: u64 = 0x2b5c_9e00 << 32;

/// A GPU's global memory. Buffers lie 4 GiB apart, so running off one is always a fault.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Device {
    pub(crate) buffers: Vec<Vec<u8>>,
}

/// A PTX module whose variables live on the [`Device`] that loaded it.
pub struct Program {
    pub(crate) module: Module,
    pub(crate) addresses: Vec<u64>,
}

impl Program {
    /// The names of the kernels, in the file's order.
    pub fn kernels(&self) -> impl Iterator<Item = &str> {
        self.module.kernels().map(|kernel| kernel.name.as_str())
    }

    /// The size in bytes of each parameter of a kernel.
    pub fn parameter_sizes(&self, kernel: &str) -> Result<Vec<usize>, Error> {
        Ok(self.kernel(kernel)?.parameters.iter().map(|parameter| parameter.size).collect())
    }

    /// The address of a `.global` or `.const` variable.
    pub fn variable(&self, name: &str) -> Option<u64> {
        let mut variables = self.module.variables.iter().zip(&self.addresses);
        let (variable, address) = variables.find(|(variable, _)| variable.name == name)?;
        matches!(variable.storage, Storage::Global | Storage::Constant).then_some(*address)
    }

    fn kernel(&self, name: &str) -> Result<&Function, Error> {
        let kernel = self.module.kernels().find(|kernel| kernel.name == name);
        kernel.ok_or_else(|| Error::Launch(format!("there is no kernel named `{name}`")))
    }
}

impl Device {
    /// Decodes PTX and initialises its variables. An instruction that the simulator lacks fails only when it is reached.
    pub fn load(&mut self, ptx: &str) -> Result<Program, Error> {
        let module = decode::module(ptx)?;
        let addresses = machine::place(&module, |variable| self.adopt(vec![0; variable.size]));
        let linked = Linked { module: &module, addresses: &addresses };
        for (variable, &address) in module.variables.iter().zip(&addresses) {
            if !variable.initialiser.is_empty() {
                self.write(address, &linked.initialiser(variable))?;
            }
        }
        Ok(Program { module, addresses })
    }

    /// A buffer of `size` bytes, each `0xcd`.
    pub fn allocate(&mut self, size: usize) -> u64 {
        self.adopt(vec![FRESH; size])
    }

    /// A buffer that holds `values`.
    pub fn upload<T: Pod>(&mut self, values: &[T]) -> u64 {
        self.adopt(bytemuck::cast_slice(values).to_vec())
    }

    /// Gives back the buffer at `address`.
    pub fn free(&mut self, address: u64) {
        if let Some(buffer) = self.buffers.get_mut(index_of(address)) {
            *buffer = Vec::new();
        }
    }

    /// Overwrites part of a buffer or a variable.
    pub fn write<T: Pod>(&mut self, address: u64, values: &[T]) -> Result<(), Error> {
        let size = size_of_val(values);
        let bytes = self.bytes_mut(address, size).ok_or(Error::Range { address, size })?;
        bytes.copy_from_slice(bytemuck::cast_slice(values));
        Ok(())
    }

    /// Copies `count` values out of a buffer or a variable.
    pub fn read<T: Pod>(&self, address: u64, count: usize) -> Result<Vec<T>, Error> {
        let size = count.saturating_mul(size_of::<T>());
        let bytes =
            self.buffers.get(index_of(address)).and_then(|buffer| buffer.get(offset_of(address)..)?.get(..size));
        let bytes = bytes.ok_or(Error::Range { address, size })?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    /// Runs a kernel to its end. Each argument is the bytes of one parameter; a pointer is a `u64`.
    pub fn launch(
        &mut self,
        program: &Program,
        kernel: &str,
        launch: &Launch,
        arguments: &[&[u8]],
    ) -> Result<Report, Error> {
        recording::save(self, program, kernel, launch, arguments)
            .map_err(|error| Error::Launch(format!("cannot record the launch: {error}")))?;
        self.run(program, kernel, launch, arguments)
    }

    pub(crate) fn run(
        &mut self,
        program: &Program,
        kernel: &str,
        launch: &Launch,
        arguments: &[&[u8]],
    ) -> Result<Report, Error> {
        let function = program.kernel(kernel)?;
        let expected = program.parameter_sizes(kernel)?;
        let given: Vec<usize> = arguments.iter().map(|argument| argument.len()).collect();
        if given != expected {
            return Err(Error::Launch(format!("`{kernel}` takes arguments of {expected:?} bytes, not {given:?}")));
        }
        let mut block = vec![0; function.argument_size()];
        for (parameter, argument) in function.parameters.iter().zip(arguments) {
            block[parameter.range(0)].copy_from_slice(argument);
        }
        let block = self.adopt(block);
        let linked = Linked { module: &program.module, addresses: &program.addresses };
        let run = machine::run(linked, function, launch, block, self);
        self.free(block);
        run.error.map_or(Ok(run.report), Err)
    }

    fn adopt(&mut self, bytes: Vec<u8>) -> u64 {
        self.buffers.push(bytes);
        address_of(self.buffers.len() - 1)
    }

    fn bytes_mut(&mut self, address: u64, size: usize) -> Option<&mut [u8]> {
        self.buffers.get_mut(index_of(address))?.get_mut(offset_of(address)..)?.get_mut(..size)
    }
}

pub(crate) fn address_of(index: usize) -> u64 {
    FIRST_BUFFER + ((index as u64) << 32)
}

pub(crate) fn index_of(address: u64) -> usize {
    (address.wrapping_sub(FIRST_BUFFER) >> 32) as usize
}

pub(crate) fn offset_of(address: u64) -> usize {
    address as u32 as usize
}

impl Global for Device {
    fn read_value(&mut self, address: u64, size: u8, _pc: usize) -> Option<u64> {
        self.bytes_mut(address, size.into()).map(|bytes| read_bytes(bytes))
    }

    fn write_value(&mut self, address: u64, size: u8, value: u64, _pc: usize) -> Option<()> {
        self.bytes_mut(address, size.into()).map(|bytes| write_bytes(bytes, value))
    }

    fn malloc(&mut self, size: u64) -> u64 {
        if size <= HEAP_SIZE as u64 { self.allocate(size as usize) } else { 0 }
    }

    fn release(&mut self, address: u64) {
        self.free(address);
    }
}
