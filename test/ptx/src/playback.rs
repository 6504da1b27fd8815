//! Repeats recorded launches on a GPU, and compares what they leave in memory with the simulator's results.

use std::fs;
use std::path::Path;

use crate::device::{address_of, index_of, offset_of};
use crate::driver::{self, Allocation, DriverError, Gpu};
use crate::machine::{Linked, read_bytes, write_bytes};
use crate::recording::{self, Recording};
use crate::{Approximation, Device, Launch, Order, Program, decode};

const WORD: usize = size_of::<u64>();

/// What came of one recorded launch.
pub enum Played {
    Agree,
    Differ(String),
    /// It faults in the simulator, and would leave the GPU unusable.
    NotRun,
}

/// Plays each recorded launch of the file `ptx`, and names its kernel.
pub fn play(gpu: &Gpu, ptx: &Path) -> Result<Vec<(String, Played)>, Box<dyn std::error::Error>> {
    let mut program = Program { module: decode::module(&fs::read_to_string(ptx)?)?, addresses: Vec::new() };
    let module = gpu.load(&program.module.text)?;
    let mut results = Vec::new();
    for recording in recording::read(ptx)? {
        program.addresses.clone_from(&recording.addresses);
        let played = compare(gpu, &module, &program, &recording)?;
        results.push((recording.kernel, played));
    }
    Ok(results)
}

fn compare(
    gpu: &Gpu,
    module: &driver::Module,
    program: &Program,
    recording: &Recording,
) -> Result<Played, DriverError> {
    let simulate = |launch: &Launch| {
        let (mut memory, arguments) =
            (recording.memory.clone(), Vec::from_iter(recording.arguments.iter().map(Vec::as_slice)));
        memory.run(program, &recording.kernel, launch, &arguments).ok().map(|_| memory)
    };
    let launch = recording.launch();
    let Some(expected) = simulate(&launch) else { return Ok(Played::NotRun) };
    let actual = Mirror::new(gpu, module, program, recording)?.run(module, recording)?;
    let mut suspects = differing_words(&actual, &expected);
    // A word that depends on what the ISA leaves open may hold anything.
    for variant in [
        Launch { approximation: Approximation::Up, ..launch.clone() },
        Launch { approximation: Approximation::Down, ..launch.clone() },
        Launch { order: Order::Descending, junk: Some(0), ..launch.clone() },
    ] {
        if !suspects.is_empty()
            && let Some(moved) = simulate(&variant)
        {
            suspects.retain(|&address| word(&moved, address) == word(&expected, address));
        }
    }
    let Some(&first) = suspects.first() else { return Ok(Played::Agree) };
    let difference = format!(
        "{} words differ; the GPU left {:#x} and the simulator {:#x} at byte {} of buffer {}",
        suspects.len(),
        word(&actual, first),
        word(&expected, first),
        offset_of(first),
        index_of(first)
    );
    Ok(Played::Differ(difference))
}

/// Eight bytes, or what is left of the buffer.
fn word(memory: &Device, address: u64) -> u64 {
    let rest = memory.buffers[index_of(address)].get(offset_of(address)..).unwrap_or_default();
    read_bytes(&rest[..rest.len().min(WORD)])
}

fn differing_words(actual: &Device, expected: &Device) -> Vec<u64> {
    let words = |(index, buffer): (usize, &Vec<u8>)| (address_of(index)..).take(buffer.len()).step_by(WORD);
    actual.buffers.iter().enumerate().flat_map(words).filter(|&at| word(actual, at) != word(expected, at)).collect()
}

/// One of the simulator's buffers, on the GPU.
struct Twin<'g> {
    address: u64,
    size: usize,
    /// What a variable starts with, in the simulator and on the GPU. The addresses of functions differ.
    initial: Option<[Vec<u8>; 2]>,
    _allocation: Option<Allocation<'g>>,
}

struct Mirror<'g> {
    gpu: &'g Gpu,
    twins: Vec<Twin<'g>>,
}

impl<'g> Mirror<'g> {
    fn new(
        gpu: &'g Gpu,
        module: &driver::Module,
        program: &Program,
        recording: &Recording,
    ) -> Result<Self, DriverError> {
        let linked = Linked { module: &program.module, addresses: &program.addresses };
        let twin = |(index, buffer): (usize, &Vec<u8>)| {
            let size = buffer.len();
            let variable = program.addresses.iter().position(|&address| address == address_of(index));
            // ptxas drops a variable that nothing uses.
            if let Some(variable) = variable.map(|at| &program.module.variables[at])
                && let Ok(address) = module.variable(&variable.name)
            {
                let (mut simulated, mut real) = (linked.initialiser(variable), vec![0; size]);
                simulated.resize(size, 0);
                gpu.read(address, &mut real)?;
                return Ok(Twin { address, size, initial: Some([simulated, real]), _allocation: None });
            }
            let allocation = gpu.allocate(size.max(1))?;
            Ok(Twin { address: allocation.address, size, initial: None, _allocation: Some(allocation) })
        };
        Ok(Mirror {
            gpu,
            twins: recording.memory.buffers.iter().enumerate().map(twin).collect::<Result<_, DriverError>>()?,
        })
    }

    fn real(&self, word: u64) -> Option<u64> {
        let twin = self.twins.get(index_of(word)).filter(|twin| offset_of(word) <= twin.size)?;
        Some(twin.address + offset_of(word) as u64)
    }

    fn simulated(&self, word: u64) -> Option<u64> {
        let index = self.twins.iter().rposition(|twin| word.wrapping_sub(twin.address) < twin.size as u64)?;
        Some(address_of(index) + (word - self.twins[index].address))
    }

    /// Gives the memory after the launch, as the simulator would have it.
    fn run(&self, module: &driver::Module, recording: &Recording) -> Result<Device, DriverError> {
        for (twin, buffer) in self.twins.iter().zip(&recording.memory.buffers) {
            let initial = twin.initial.as_ref().map(|[simulated, real]| [simulated, real]);
            self.gpu.write(twin.address, &translate(buffer, initial, |word| self.real(word)))?;
        }
        let arguments =
            Vec::from_iter(recording.arguments.iter().map(|bytes| translate(bytes, None, |word| self.real(word))));
        module.launch(&recording.kernel, &recording.launch(), &Vec::from_iter(arguments.iter().map(Vec::as_slice)))?;
        let result = |twin: &Twin| {
            let mut bytes = vec![0; twin.size];
            self.gpu.read(twin.address, &mut bytes)?;
            // Variables outlive the launch.
            twin.initial.as_ref().map_or(Ok(()), |[_, real]| self.gpu.write(twin.address, real))?;
            let initial = twin.initial.as_ref().map(|[simulated, real]| [real, simulated]);
            Ok(translate(&bytes, initial, |word| self.simulated(word)))
        };
        Ok(Device { buffers: self.twins.iter().map(result).collect::<Result<_, DriverError>>()? })
    }
}

/// Converts the pointers in `bytes`. A word that is as in the first of `initial` becomes that of the second.
fn translate(bytes: &[u8], initial: Option<[&Vec<u8>; 2]>, pointer: impl Fn(u64) -> Option<u64>) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for (index, word) in bytes.as_chunks_mut::<WORD>().0.iter_mut().enumerate() {
        match initial.map(|both| both.map(|bytes| bytes.as_chunks().0[index])) {
            Some([from, to]) if from == *word => *word = to,
            _ if let Some(converted) = pointer(read_bytes(word)) => write_bytes(word, converted),
            _ => {}
        }
    }
    bytes
}
