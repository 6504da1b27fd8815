//! What the preprocessor accepts. Each limit is far above real code, and together they bound its time and memory.

/// Includes within includes.
pub const INCLUDE_DEPTH: usize = 200;
/// Files entered, counting each repeat that no guard prevents.
pub const INCLUSIONS: usize = 1 << 19;
/// Bytes in one file.
pub const FILE_BYTES: usize = 256 << 20;
/// Bytes in all files entered, counting repeats.
pub const TOTAL_BYTES: usize = 512 << 20;
/// Macro uses within the arguments of macro uses, parentheses in an `#if`, and `#pragma pack(push)`.
pub const NESTING: usize = 1024;
/// Tokens copied and bytes pasted for one macro use in a file, with all that it expands to.
pub const EXPANSION_STEPS: usize = 1 << 25;
/// The same, over the whole unit.
pub const TOTAL_EXPANSION_STEPS: usize = 1 << 28;
/// Tokens in the result.
pub const TOKENS: usize = 1 << 25;
/// Errors after which preprocessing stops, and diagnostics after which warnings are dropped.
pub const DIAGNOSTICS: usize = 10_000;
