//! Saves the simulator's launches, so that a machine with a GPU and no compiler can repeat them.
//!
//! A module's launches are appended to `HASH.launches`, beside its text in `HASH.ptx`.

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::Path;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::{Device, Launch, Program};

/// The environment variable that names the folder for recordings.
const FOLDER: &str = "RCUDA_RECORD";

/// All that a launch starts from.
#[derive(BorshSerialize, BorshDeserialize)]
pub(crate) struct Recording {
    pub kernel: String,
    pub arguments: Vec<Vec<u8>>,
    pub memory: Device,
    /// Where the module's variables are.
    pub addresses: Vec<u64>,
    grid: [u32; 3],
    block: [u32; 3],
    shared_bytes: u32,
    environment: [u32; 32],
    max_steps: u64,
}

impl Recording {
    pub fn launch(&self) -> Launch {
        let Recording { grid, block, shared_bytes, environment, max_steps, .. } = *self;
        Launch { grid, block, shared_bytes, environment, max_steps, ..Launch::default() }
    }
}

/// Does nothing unless the environment asks for recordings.
pub(crate) fn save(
    device: &Device,
    program: &Program,
    kernel: &str,
    launch: &Launch,
    arguments: &[&[u8]],
) -> io::Result<()> {
    let Some(folder) = std::env::var_os(FOLDER) else { return Ok(()) };
    let Launch { grid, block, shared_bytes, environment, max_steps, .. } = *launch;
    let recording = Recording {
        kernel: kernel.into(),
        arguments: arguments.iter().map(|argument| argument.to_vec()).collect(),
        memory: device.clone(),
        addresses: program.addresses.clone(),
        grid,
        block,
        shared_bytes,
        environment,
        max_steps,
    };
    let text = &program.module.text;
    let ptx = Path::new(&folder).join(format!("{:016x}.ptx", rustc_hash::FxBuildHasher.hash_one(text)));
    fs::create_dir_all(&folder)?;
    let mut launches = File::options().create(true).append(true).open(ptx.with_extension("launches"))?;
    // Tests that run side by side may have the same module.
    launches.lock()?;
    fs::write(ptx, text)?;
    launches.write_all(&borsh::to_vec(&recording)?)
}

/// The recorded launches of a file of PTX.
pub(crate) fn read(ptx: &Path) -> io::Result<Vec<Recording>> {
    let bytes = fs::read(ptx.with_extension("launches"))?;
    let mut rest = &bytes[..];
    std::iter::from_fn(|| (!rest.is_empty()).then(|| Recording::deserialize(&mut rest))).collect()
}
