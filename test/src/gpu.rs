//! One way to launch a CUDA kernel, whether it is PTX in the simulator or SPIR-V on an OpenCL runtime.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use rcuda_ptx::{Device, Launch, Program};
use rspirv::binary::{Consumer, ParseAction};
use rspirv::dr::{Instruction, ModuleHeader, Operand};
use rspirv::spirv::{Op, StorageClass, Word};

use crate::opencl::{self, Argument, Range, Runtime};

/// A loaded module, and the memory that its kernels work on.
pub trait Gpu {
    fn kernels(&self) -> Vec<String>;
    fn variable(&mut self, name: &str) -> Option<u64>;
    /// The address of a new buffer with these contents.
    fn upload(&mut self, bytes: &[u8]) -> Result<u64>;
    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()>;
    fn read(&mut self, address: u64, size: usize) -> Result<Vec<u8>>;
    /// Runs a kernel on the bytes of each argument, and returns what it printed.
    fn launch(&mut self, kernel: &str, launch: &Launch, arguments: &[&[u8]]) -> Result<String>;
}

/// Loads PTX or SPIR-V.
pub fn load(module: &[u8]) -> Result<Box<dyn Gpu>> {
    if opencl::is_spirv(module) {
        return Ok(Box::new(OpenCl { runtime: Runtime::new(module, "")?, kernels: spirv_kernels(module)? }));
    }
    let mut device = Device::default();
    let program = device.load(str::from_utf8(module)?)?;
    Ok(Box::new(Simulator { device, program }))
}

struct Simulator {
    device: Device,
    program: Program,
}

impl Gpu for Simulator {
    fn kernels(&self) -> Vec<String> {
        self.program.kernels().map(str::to_owned).collect()
    }

    fn variable(&mut self, name: &str) -> Option<u64> {
        self.program.variable(name)
    }

    fn upload(&mut self, bytes: &[u8]) -> Result<u64> {
        Ok(self.device.upload(bytes))
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        Ok(self.device.write(address, bytes)?)
    }

    fn read(&mut self, address: u64, size: usize) -> Result<Vec<u8>> {
        Ok(self.device.read(address, size)?)
    }

    fn launch(&mut self, kernel: &str, launch: &Launch, arguments: &[&[u8]]) -> Result<String> {
        Ok(self.device.launch(&self.program, kernel, launch, arguments)?.output)
    }
}

/// The storage class of each parameter that is a pointer.
pub type Parameters = Vec<Option<StorageClass>>;

struct OpenCl {
    runtime: Runtime,
    kernels: BTreeMap<String, Parameters>,
}

/// The kernels of a SPIR-V module, by name.
pub fn spirv_kernels(module: &[u8]) -> Result<BTreeMap<String, Parameters>> {
    let mut reader = KernelReader::default();
    rspirv::binary::parse_bytes(module, &mut reader)?;
    let kernel = |(id, name)| Some((name, reader.functions.remove(&id)?));
    reader.entry_points.into_iter().map(kernel).collect::<Option<_>>().context("an entry point has no function")
}

/// Reads instruction by instruction, since rspirv's loader refuses a module that has function pointers.
#[derive(Default)]
struct KernelReader {
    entry_points: Vec<(Word, String)>,
    pointer_types: BTreeMap<Word, StorageClass>,
    functions: BTreeMap<Word, Parameters>,
    current_function: Word,
}

impl Consumer for KernelReader {
    fn initialize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn finalize(&mut self) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_header(&mut self, _: ModuleHeader) -> ParseAction {
        ParseAction::Continue
    }

    fn consume_instruction(&mut self, instruction: Instruction) -> ParseAction {
        let id = instruction.result_id.unwrap_or_default();
        match (instruction.class.opcode, &instruction.operands[..]) {
            (Op::EntryPoint, [_, Operand::IdRef(function), Operand::LiteralString(name), ..]) => {
                self.entry_points.push((*function, name.clone()));
            }
            (Op::TypePointer, [Operand::StorageClass(class), _]) => _ = self.pointer_types.insert(id, *class),
            (Op::Function, _) => {
                self.current_function = id;
                self.functions.insert(id, Parameters::new());
            }
            (Op::FunctionParameter, _) => {
                let class = instruction.result_type.and_then(|ty| self.pointer_types.get(&ty).copied());
                self.functions.entry(self.current_function).or_default().push(class);
            }
            _ => {}
        }
        ParseAction::Continue
    }
}

impl Gpu for OpenCl {
    fn kernels(&self) -> Vec<String> {
        self.kernels.keys().cloned().collect()
    }

    fn variable(&mut self, name: &str) -> Option<u64> {
        self.runtime.variable(name).ok()
    }

    fn upload(&mut self, bytes: &[u8]) -> Result<u64> {
        self.runtime.upload(bytes)
    }

    fn write(&mut self, address: u64, bytes: &[u8]) -> Result<()> {
        self.runtime.write(address, bytes)
    }

    fn read(&mut self, address: u64, size: usize) -> Result<Vec<u8>> {
        self.runtime.read(address, size)
    }

    fn launch(&mut self, kernel: &str, launch: &Launch, arguments: &[&[u8]]) -> Result<String> {
        let mut given = arguments.iter();
        let argument = |class: &Option<StorageClass>| {
            let mut next = || given.next().context("too few arguments");
            Ok(match class {
                Some(StorageClass::Workgroup) => Argument::Local(launch.shared_bytes.max(1) as usize),
                Some(StorageClass::CrossWorkgroup | StorageClass::UniformConstant) => {
                    Argument::Pointer(u64::from_le_bytes((*next()?).try_into()?))
                }
                _ => Argument::Value(next()?.to_vec()),
            })
        };
        let parameters = self.kernels.get(kernel).context("no such kernel")?;
        let mut arguments = parameters.iter().map(argument).collect::<Result<Vec<_>>>()?;
        ensure!(given.next().is_none(), "too many arguments");
        let block = launch.block.map(|size| size as usize);
        let global_size = block.iter().zip(launch.grid).map(|(size, count)| size * count as usize).collect();
        let range = Range { global_size, local_size: Some(block.to_vec()), global_offset: None };
        let printed = self.runtime.launch(kernel, range, &mut arguments)?;
        // A thread whose assertion fails can only say so and return.
        ensure!(!printed.contains(": assertion failed: "), "{printed}");
        Ok(printed)
    }
}
