//! What a caller chooses about code generation.

/// The form of the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// LLVM IR as text.
    Ir,
    Bitcode,
    /// PTX, or AMDGCN assembly.
    #[default]
    Assembly,
    /// What the vendor's driver loads: PTX, or an AMD code object.
    Object,
}

impl Format {
    pub fn is_ir(self) -> bool {
        matches!(self, Format::Ir | Format::Bitcode)
    }
}

/// How floating-point operations may depart from IEEE 754. The defaults are nvcc's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FloatModes {
    /// Single-precision denormals become zero.
    pub flush_denormals: bool,
    /// Single-precision division is correctly rounded.
    pub precise_division: bool,
    /// Single-precision square roots are correctly rounded.
    pub precise_sqrt: bool,
    /// A product and a sum may become one fused operation.
    pub contract: bool,
    /// `--use_fast_math`: division that is not precise takes the fastest approximation, which has a narrower range.
    pub approximate: bool,
}

impl Default for FloatModes {
    fn default() -> Self {
        Self { flush_denormals: false, precise_division: true, precise_sqrt: true, contract: true, approximate: false }
    }
}

#[derive(Clone, Debug)]
pub struct Options {
    pub format: Format,
    /// From 0 to 3, as in `-O`.
    pub level: u8,
    /// Runs no pass and keeps calls to `llvm.nvvm.reflect`. Only IR and bitcode can be had this way.
    pub as_built: bool,
    pub float: FloatModes,
    /// The keys for which `__nvvm_reflect` is not zero.
    pub reflect: Vec<(&'static str, u32)>,
    pub line_info: bool,
    /// The register limit of kernels that state none of their own.
    pub max_registers: Option<u32>,
    /// Runs LLVM's verifier on the IR as built.
    pub verify: bool,
    /// Skips freeing LLVM's memory, for a process that ends after this compilation.
    pub leak_memory: bool,
    /// The main source file's path, as the user wrote it.
    pub file_name: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            format: Format::default(),
            level: 3,
            as_built: false,
            float: FloatModes::default(),
            reflect: Vec::new(),
            line_info: false,
            max_registers: None,
            verify: cfg!(debug_assertions),
            leak_memory: false,
            file_name: String::new(),
        }
    }
}
