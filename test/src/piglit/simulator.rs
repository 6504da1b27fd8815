//! Runs tests from PTX in the simulator, launched as NVIDIA's OpenCL driver would launch them.

use anyhow::{Result, bail};
use rcuda_ptx::{Device, Launch, Program};

use super::format::{Argument, Test};
use super::{Module, SLACK};
use crate::opencl::Argument as Plain;

/// The alignment of `long16`, the largest type.
const LOCAL_ALIGNMENT: u32 = 128;

pub struct Simulated {
    device: Device,
    program: Program,
}

impl Simulated {
    pub fn load(ptx: &str) -> Result<Self> {
        let mut device = Device::default();
        Ok(Self { program: device.load(ptx)?, device })
    }
}

impl Module for Simulated {
    fn run(&mut self, test: &Test) -> Result<Vec<Vec<u8>>> {
        let mut launch = Launch::default();
        for (axis, &size) in test.range.global_size.iter().enumerate() {
            let block = test.range.local_size.as_ref().map_or(1, |sizes| sizes[axis]);
            (launch.grid[axis], launch.block[axis]) = ((size / block).try_into()?, block.try_into()?);
            launch.environment[3 + axis] =
                test.range.global_offset.as_ref().map_or(0, |offsets| offsets[axis]).try_into()?;
        }
        launch.environment[9] = test.range.global_size.len().try_into()?;
        let mut arguments = Vec::new();
        for argument in &test.arguments {
            arguments.push(match argument {
                Argument::Other(Plain::Value(bytes)) => bytes.clone(),
                Argument::Buffer(bytes) => self.device.upload(&[bytes, &SLACK[..]].concat()).to_le_bytes().into(),
                &Argument::Other(Plain::Local(size)) => {
                    let start = launch.shared_bytes.next_multiple_of(LOCAL_ALIGNMENT);
                    launch.shared_bytes = start + u32::try_from(size)?;
                    (Launch::DYNAMIC_SHARED + u64::from(start)).to_le_bytes().into()
                }
                Argument::Other(_) => bail!("the simulator has no images"),
            });
        }
        self.device.launch(
            &self.program,
            &test.kernel,
            &launch,
            &Vec::from_iter(arguments.iter().map(Vec::as_slice)),
        )?;
        let outputs = test.expectations.iter().map(|expected| {
            let address = u64::from_le_bytes(arguments[expected.argument][..].try_into()?);
            Ok(self.device.read(address, expected.values.bytes.len())?)
        });
        outputs.collect()
    }
}
