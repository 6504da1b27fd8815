//! Writes optimised IR as PTX, or declines to.
//!
//! PTX has virtual registers and ptxas selects the real instructions, so most of what LLVM's code generator spends its
//! time on is done again later. This writer goes through each function once. It knows the IR that kernels commonly
//! become, and anything else makes it give `None`, after which LLVM writes the whole module.
//!
//! [`code`] holds a function's text and registers, and [`value`] says how registers hold LLVM's values.

mod assembly;
mod atomic;
mod call;
mod code;
mod convert;
mod division;
mod float;
mod flow;
mod integer;
mod intrinsic;
mod memory;
mod phis;
mod signature;
mod value;
mod variable;

use bumpalo::Bump;
use inkwell::targets::TargetData;
use llvm_sys::LLVMOpcode;
use rcuda_targets::{Target, Triple};
use rustc_hash::FxHashMap;

use crate::llvm::{Ir, Node};
use code::{Code, Operand};
pub use memory::{CONSTANT, GLOBAL, LOCAL, SHARED};
use value::{Shape, Value};

/// Earlier processors have another memory model and fewer instructions for halves.
const OLDEST: &str = "sm_70";

/// What holds for a whole module.
struct Module<'m> {
    target: &'m Target,
    layout: TargetData,
    /// PTX's name for each of LLVM's scopes.
    scopes: [(u32, &'static str); 4],
    arena: &'m Bump,
}

/// The state of writing one function.
struct Writer<'w, 'm> {
    module: &'w Module<'m>,
    function: Node<'m>,
    code: Code,
    values: FxHashMap<Node<'m>, Value<'m>>,
    /// `.ftz` if single-precision instructions flush denormals, and otherwise nothing.
    ftz: &'static str,
    /// The size and alignment of the stack frame.
    frame: (u64, u64),
    /// The word that each of some 64-bit registers is the extension of.
    sources: FxHashMap<Operand<'m>, Operand<'m>>,
    /// The quotients that the current block has computed, by their operands and whether they are signed.
    quotients: FxHashMap<(Operand<'m>, Operand<'m>, bool), Operand<'m>>,
}

/// The start of the module's text: from its `.version` to its last variable.
pub fn declarations(ir: &Ir, target: &Target) -> Option<String> {
    // Annotations mark managed variables and OpenCL's images, and a unit comes with line tables.
    let has_metadata = ["nvvm.annotations", "llvm.dbg.cu"].iter().any(|it| ir.module.get_global_metadata_size(it) > 0);
    if !target.supports(None, OLDEST) || has_metadata {
        return None;
    }
    let arena = Bump::new();
    let module = Module::new(ir, target, &arena);
    let mode = if target.triple() == Triple::NvptxOpenCl { ", texmode_independent" } else { "" };
    let (major, minor) = target.ptx_version()?.parts();
    let mut text = format!(".version {major}.{minor}\n.target {}{mode}\n.address_size 64\n\n", target.name());
    let is_own = |symbol: &Node| !symbol.name().starts_with("llvm.");
    for function in ir.functions().filter(|function| is_own(function) && function.users().next().is_some()) {
        module.signature(function, &mut text)?;
        text += ";\n";
    }
    ir.variables().filter(is_own).try_for_each(|variable| module.variable(variable, &mut text))?;
    Some(text)
}

/// The text of each function whose body is in memory.
pub fn definitions(ir: &Ir, target: &Target) -> Option<String> {
    let (arena, mut text) = (Bump::new(), String::new());
    let module = Module::new(ir, target, &arena);
    let numbered = ir.functions().filter(|function| !function.is_declaration()).enumerate();
    for (number, function) in numbered.filter(|(_, function)| function.blocks().next().is_some()) {
        text.push('\n');
        module.signature(function, &mut text)?;
        Writer::new(&module, function, number).body(&mut text)?;
    }
    Some(text)
}

impl<'m> Module<'m> {
    fn new(ir: &Ir, target: &'m Target, arena: &'m Bump) -> Self {
        let scopes = [("device", "gpu"), ("block", "cta"), ("cluster", "cluster"), ("", "sys")];
        let scopes = scopes.map(|(name, own)| (ir.scope_id(name), own));
        Self { target, layout: TargetData::create(target.data_layout()), scopes, arena }
    }
}

impl<'w, 'm> Writer<'w, 'm> {
    fn new(module: &'w Module<'m>, function: Node<'m>, number: usize) -> Self {
        let flushes = function.property("denormal-fp-math-f32").is_some_and(|mode| mode.starts_with("preserve-sign"));
        let (values, sources, quotients) = Default::default();
        let ftz = if flushes { ".ftz" } else { "" };
        Self { module, function, code: Code::new(number), values, ftz, frame: (0, 1), sources, quotients }
    }

    fn has(&self, features: &str) -> bool {
        self.module.target.has_now(features)
    }

    /// Writes an instruction that is neither a phi nor the end of its block.
    fn instruction(&mut self, node: Node<'m>, opcode: LLVMOpcode) -> Option<()> {
        use LLVMOpcode::*;
        let value = match opcode {
            LLVMStore => return self.store(node),
            LLVMFence => return self.fence(node),
            LLVMCall => match self.call(node)? {
                Some(value) => value,
                None => return Some(()),
            },
            LLVMAlloca => self.allocate(node)?,
            LLVMLoad => self.load(node)?,
            LLVMAtomicRMW => self.update(node)?,
            LLVMAtomicCmpXchg => self.compare_and_swap(node)?,
            _ => self.operation(node, opcode)?,
        };
        self.values.insert(node, value);
        Some(())
    }

    /// The value of an instruction or a constant expression that only computes.
    fn operation(&mut self, node: Node<'m>, opcode: LLVMOpcode) -> Option<Value<'m>> {
        use LLVMOpcode::*;
        let shape = Shape::of(node)?;
        match opcode {
            LLVMAdd | LLVMSub | LLVMMul | LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem | LLVMShl | LLVMLShr | LLVMAShr
            | LLVMAnd | LLVMOr | LLVMXor => self.integer_operation(node, opcode, shape),
            LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFNeg => self.float_operation(node, opcode, shape),
            LLVMICmp => self.compare_integers(node),
            LLVMFCmp => self.compare_floats(node),
            LLVMSelect => self.select(node, shape),
            LLVMGetElementPtr => self.element_address(node),
            LLVMFreeze => self.value(node.operand(0)),
            LLVMExtractElement | LLVMInsertElement | LLVMShuffleVector | LLVMExtractValue | LLVMInsertValue => {
                self.rearrange(node, opcode, shape)
            }
            _ => self.convert(node, opcode, shape),
        }
    }
}
