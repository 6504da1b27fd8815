//! What a test asks of the process that holds the OpenCL runtime, and what that answers.

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(BorshSerialize, BorshDeserialize)]
pub enum Request {
    /// Builds a SPIR-V module with these options, in place of any earlier one.
    Build(Vec<u8>, String),
    /// Answers with the address of this many new bytes.
    Allocate(usize),
    /// Answers with the address of an exported variable.
    Variable(String),
    Write(u64, Vec<u8>),
    Read(u64, usize),
    /// Runs a kernel to its end, and answers with the texels of its images, one after another.
    Launch(String, Range, Vec<Argument>),
}

pub type Answer = Result<Vec<u8>, String>;

/// The work-items of a launch. Each list has as many numbers as the launch has dimensions.
#[derive(Clone, Default, BorshSerialize, BorshDeserialize)]
pub struct Range {
    pub global_size: Vec<usize>,
    pub local_size: Option<Vec<usize>>,
    pub global_offset: Option<Vec<usize>>,
}

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub enum Argument {
    Value(Vec<u8>),
    /// The address of a buffer.
    Pointer(u64),
    /// This many bytes of local memory.
    Local(usize),
    /// Two dimensions of `CL_RGBA`. The channels' type is named as in OpenCL, without `CL_`.
    Image {
        channels: String,
        texels: Vec<u8>,
        width: usize,
        height: usize,
    },
    /// The modes are named as in `CL_ADDRESS_*` and `CL_FILTER_*`, without the prefix.
    Sampler {
        is_normalised: bool,
        addressing: String,
        filter: String,
    },
}
