//! Runs tests from SPIR-V on the OpenCL runtime.

use anyhow::Result;

use super::format::{Argument, Test};
use super::{Module, SLACK};
use crate::opencl::{self, Runtime};

pub struct Native {
    module: Vec<u8>,
    options: &'static str,
    /// `None` after a failure, which may have ended its process.
    runtime: Option<Runtime>,
}

impl Native {
    pub fn load(module: Vec<u8>, flushes_denormals: bool) -> Result<Self> {
        opencl::validate(&module)?;
        let options = if flushes_denormals { "-cl-denorms-are-zero" } else { "" };
        Ok(Self { runtime: Some(Runtime::new(&module, options)?), module, options })
    }
}

impl Module for Native {
    fn run(&mut self, test: &Test) -> Result<Vec<Vec<u8>>> {
        let mut runtime = self.runtime.take().map_or_else(|| Runtime::new(&self.module, self.options), Ok)?;
        let mut arguments = Vec::new();
        for argument in &test.arguments {
            arguments.push(match argument {
                Argument::Buffer(bytes) => opencl::Argument::Pointer(runtime.upload(&[bytes, &SLACK[..]].concat())?),
                Argument::Other(other) => other.clone(),
            });
        }
        runtime.launch(&test.kernel, test.range.clone(), &mut arguments)?;
        let outputs = test.expectations.iter().map(|expected| match &arguments[expected.argument] {
            opencl::Argument::Pointer(address) => runtime.read(*address, expected.values.bytes.len()),
            opencl::Argument::Image { texels, .. } => Ok(texels.clone()),
            _ => anyhow::bail!("argument {} is no output", expected.argument),
        });
        let outputs = outputs.collect();
        self.runtime = Some(runtime);
        outputs
    }
}
