//! Running a case's `BUFFER`, `LAUNCH` and `EXPECT` lines in order, in the simulator or on the OpenCL runtime.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use rcuda_ptx::Launch;

use super::Directive;
use super::values::Element;
use crate::gpu::{self, Gpu};

pub const KEYS: [&str; 3] = ["BUFFER", "LAUNCH", "EXPECT"];

/// Far more instructions than a case needs, and few enough that an endless loop fails soon.
const MAX_STEPS: u64 = 200_000_000;

/// Returns whether anything was launched. With no `LAUNCH`, one thread runs the kernel `test()`, if `has_test`.
pub fn execute(module: &[u8], has_test: bool, mut directives: Vec<Directive<'_>>) -> Result<bool> {
    if directives.iter().all(|directive| directive.key != "LAUNCH") {
        if !has_test {
            ensure!(directives.is_empty(), "there are buffers or expectations, but no LAUNCH");
            return Ok(false);
        }
        directives.insert(0, Directive { line: 0, key: "LAUNCH", text: "test<<<1, 1>>>()" });
    }
    let mut session = Session { gpu: gpu::load(module)?, buffers: HashMap::new(), printed: String::new(), fault: None };
    for Directive { line, key, text } in directives {
        session.step(key, text).with_context(|| format!("line {line}: {key}: {text}"))?;
    }
    session.check_no_fault().map(|()| true)
}

struct Session<'a> {
    gpu: Box<dyn Gpu>,
    buffers: HashMap<&'a str, (u64, Element)>,
    /// What the last launch printed, and what stopped it if that has not been expected yet.
    printed: String,
    fault: Option<String>,
}

/// The parts of `NAME = TYPE[LIST] REST`.
fn assignment(text: &str) -> Result<[&str; 4]> {
    let parts = || {
        let (name, rest) = text.split_once('=')?;
        let (element, rest) = rest.split_once('[')?;
        let (list, rest) = rest.split_once(']')?;
        Some([name, element, list, rest].map(str::trim))
    };
    parts().context("expected NAME = TYPE[VALUES]")
}

/// Reads `8` or `8x4x2`.
fn extent(text: &str) -> Result<[u32; 3]> {
    let mut extent = [1; 3];
    for (size, part) in extent.iter_mut().zip(text.split('x')) {
        *size = part.parse()?;
    }
    Ok(extent)
}

fn unquoted(text: &str) -> Result<String> {
    let body = text.strip_circumfix('"', '"').context("expected text in quotes")?;
    Ok(body.replace("\\n", "\n").replace("\\t", "\t"))
}

impl<'a> Session<'a> {
    fn step(&mut self, key: &str, text: &'a str) -> Result<()> {
        if let ("EXPECT", Some(wanted)) = (key, text.strip_prefix("fault ")) {
            let fault = self.fault.take().context("the launch did not fault")?;
            ensure!(fault.contains(&unquoted(wanted)?), "the fault is: {fault}");
            return Ok(());
        }
        self.check_no_fault()?;
        match (key, text.strip_prefix("printed ")) {
            ("BUFFER", _) => self.buffer(text),
            ("LAUNCH", _) => self.launch(text),
            (_, Some(wanted)) if self.printed == unquoted(wanted)? => Ok(()),
            (_, Some(_)) => bail!("the launch printed {:?}", self.printed),
            (_, None) => self.expect(text),
        }
    }

    fn check_no_fault(&self) -> Result<()> {
        self.fault.as_ref().map_or(Ok(()), |fault| bail!("{fault}"))
    }

    fn buffer(&mut self, text: &'a str) -> Result<()> {
        let [name, element, list, _] = assignment(text)?;
        let element: Element = element.parse()?;
        let bytes = element.encode(list)?;
        let address = match self.gpu.variable(name) {
            Some(variable) => self.gpu.write(variable, &bytes).map(|()| variable)?,
            None => self.gpu.upload(&bytes)?,
        };
        self.buffers.insert(name, (address, element));
        Ok(())
    }

    fn launch(&mut self, text: &str) -> Result<()> {
        let parts = || {
            let (name, rest) = text.split_once("<<<")?;
            let (shape, rest) = rest.split_once(">>>")?;
            Some((name.trim(), shape, rest.strip_circumfix('(', ')')?))
        };
        let (name, shape, arguments) = parts().context("expected KERNEL<<<GRID, BLOCK>>>(ARGUMENTS)")?;
        let shape: Vec<_> = shape.split(',').map(str::trim).collect();
        let [grid, block, shared @ ..] = &shape[..] else { bail!("a launch needs a grid and a block") };
        let shared_bytes = shared.first().map_or(Ok(0), |bytes| bytes.parse())?;
        let launch = Launch {
            grid: extent(grid)?,
            block: extent(block)?,
            shared_bytes,
            max_steps: MAX_STEPS,
            ..Launch::default()
        };
        let arguments = arguments.split(',').map(str::trim).filter(|argument| !argument.is_empty());
        let arguments = arguments.map(|argument| self.argument(argument)).collect::<Result<Vec<_>>>()?;
        let arguments: Vec<_> = arguments.iter().map(Vec::as_slice).collect();
        match self.gpu.launch(&self.kernel(name)?, &launch, &arguments) {
            Ok(printed) => self.printed = printed,
            Err(error) => self.fault = Some(format!("{text}: {error:#}")),
        }
        Ok(())
    }

    /// The kernel with this symbol, or the only one whose mangled symbol holds this name.
    fn kernel(&self, name: &str) -> Result<String> {
        let mangled = format!("{}{name}", name.len());
        let kernels = self.gpu.kernels();
        let exact = kernels.iter().find(|&kernel| kernel == name);
        let near: Vec<_> = kernels.iter().filter(|kernel| kernel.contains(&mangled)).collect();
        match (exact, &near[..]) {
            (Some(kernel), _) | (None, &[kernel]) => Ok(kernel.to_owned()),
            _ => bail!("'{name}' names not exactly one of {kernels:?}"),
        }
    }

    /// The bytes of a buffer's address, of `TYPE VALUE`, or of several of these joined by `&`.
    fn argument(&mut self, text: &str) -> Result<Vec<u8>> {
        let member = |text: &str| match text.trim().split_once(' ') {
            Some((element, value)) => element.parse::<Element>()?.encode(value),
            None => Ok(self.address(text.trim())?.to_le_bytes().to_vec()),
        };
        Ok(text.split('&').map(member).collect::<Result<Vec<_>>>()?.concat())
    }

    fn address(&mut self, name: &str) -> Result<u64> {
        let address = self.buffers.get(name).map(|buffer| buffer.0).or_else(|| self.gpu.variable(name));
        address.with_context(|| format!("there is no buffer or variable '{name}'"))
    }

    fn expect(&mut self, text: &str) -> Result<()> {
        let [name, element, list, rest] = assignment(text)?;
        let element =
            self.buffers.get(name).filter(|_| element.is_empty()).map_or_else(|| element.parse(), |it| Ok(it.1))?;
        let tolerance = match rest.strip_prefix("within ") {
            None if !rest.is_empty() => bail!("expected 'within TOLERANCE'"),
            tolerance => tolerance.map(str::parse).transpose()?,
        };
        let expected = element.encode(list)?;
        let address = self.address(name)?;
        element.compare(&self.gpu.read(address, expected.len())?, &expected, tolerance)
    }
}
