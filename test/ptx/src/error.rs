//! Why a module could not be loaded, or a launch did not finish.

/// A failure of the simulator's interface, or of the program it runs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The text is not PTX.
    #[error("line {line}: {message}")]
    Syntax { line: u32, message: String },
    /// The launch does not suit the kernel, or there is no such kernel.
    #[error("{0}")]
    Launch(String),
    /// The host named bytes outside every allocation.
    #[error("no allocation holds {size} bytes at {address:#x}")]
    Range { address: u64, size: usize },
    /// A thread stopped the launch.
    #[error("{fault}, at `{instruction}` on line {line} in thread {thread:?} of block {block:?}")]
    Fault { fault: Fault, instruction: String, line: u32, thread: [u32; 3], block: [u32; 3] },
}

/// What stopped a thread.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("the simulator lacks this instruction")]
    Unsupported,
    #[error("the function `{0}` is not defined")]
    Undefined(String),
    #[error("ran out of steps")]
    OutOfSteps,
    #[error("the address {0:#x} is misaligned")]
    Misaligned(u64),
    #[error("the {space} address {address:#x} is out of bounds")]
    OutOfBounds { space: &'static str, address: u64 },
    #[error("the target of the call or branch is invalid")]
    BadTarget,
    #[error("the stack overflowed")]
    StackOverflow,
    #[error("threads wait for others that never arrive")]
    Deadlock,
    #[error("trapped")]
    Trap,
    #[error("assertion failed: {0}")]
    Assertion(String),
}

impl Error {
    pub(crate) fn syntax(line: u32, message: impl Into<String>) -> Self {
        Error::Syntax { line, message: message.into() }
    }
}
