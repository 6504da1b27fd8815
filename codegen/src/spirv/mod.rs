//! Writes a module of LLVM IR as SPIR-V for the OpenCL environment.
//!
//! Any IR gives a valid module or a refusal that says what SPIR-V lacks. `docs/spirv.md` has the ABI and the limits.
//!
//! The lower half knows only SPIR-V: [`module`] holds the words, and a [`value::Val`] offers LLVM's operations on all
//! of LLVM's types. The upper half, [`Writer`], walks the IR and asks for those operations.

mod atomic;
mod bits;
mod builtin;
mod call;
mod constant;
mod float;
mod flow;
mod function;
mod instruction;
mod integer;
mod intrinsic;
mod memory;
mod module;
mod signature;
mod spaces;
mod survey;
mod text;
mod types;
mod value;
mod variable;
mod wide;

use inkwell::module::Linkage;
use inkwell::targets::TargetData;
use rcuda_targets::{Target, Triple};
use rspirv::spirv::{BuiltIn, Capability, Decoration, LinkageType, Op, Scope, Word};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::llvm::{Ir, Node};
pub use builtin::declare_effects;
use module::{Module, Section, string};
use value::Val;

/// The attribute of a kernel that gives the size of its work-groups, as `x,y,z`.
pub const GROUP_SIZE: &str = "spirv-group-size";
/// The attribute of a declaration that gives the size of the sub-groups of every kernel that reaches it.
pub const SUBGROUP_SIZE: &str = "spirv-subgroup-size";

/// An `Err` says why a module cannot be written.
type Result<T> = std::result::Result<T, String>;

struct Writer<'m> {
    module: &'m Module,
    target: &'m Target,
    layout: TargetData,
    /// SPIR-V's scope for each of LLVM's but that of the whole system.
    scopes: [(u32, Scope); 4],
    spaces: spaces::Spaces<'m>,
    survey: survey::Survey<'m>,
    /// `None` while a variable's initial value is being written.
    variables: FxHashMap<Node<'m>, Option<Val<'m>>>,
    builtins: FxHashMap<BuiltIn, Word>,
    functions: FxHashMap<Node<'m>, Word>,
    /// The functions that have an id and no definition yet.
    pending: Vec<Node<'m>>,
    /// The symbols that each symbol's definition names, and the one that is being defined.
    mentions: FxHashMap<Word, FxHashSet<Word>>,
    owner: Word,
    /// The target and each piece of inline assembly.
    assembly: FxHashMap<Option<Node<'m>>, Word>,
    files: FxHashMap<String, Word>,
    frame: function::Frame<'m>,
}

/// The module's bytes, or with `is_text` its assembly.
pub fn write(ir: &Ir, target: &Target, is_text: bool) -> Result<Vec<u8>> {
    let module = Module::new();
    let (functions, variables) = (Vec::from_iter(ir.functions()), Vec::from_iter(ir.variables()));
    let scopes = [
        ("singlethread", Scope::Invocation),
        ("subgroup", Scope::Subgroup),
        ("workgroup", Scope::Workgroup),
        ("device", Scope::Device),
    ];
    let mut writer = Writer {
        module: &module,
        target,
        layout: TargetData::create(target.data_layout()),
        scopes: scopes.map(|(name, scope)| (ir.scope_id(name), scope)),
        spaces: spaces::Spaces::infer(&functions, target),
        survey: survey::Survey::new(&functions, &variables, target),
        variables: FxHashMap::default(),
        builtins: FxHashMap::default(),
        functions: FxHashMap::default(),
        pending: Vec::new(),
        mentions: FxHashMap::default(),
        owner: 0,
        assembly: FxHashMap::default(),
        files: FxHashMap::default(),
        frame: function::Frame::default(),
    };
    writer.write_symbols(&functions, &variables)?;
    let words = module.finish()?;
    Ok(match is_text {
        true => text::disassemble(&words)?.into_bytes(),
        false => words.into_iter().flat_map(Word::to_le_bytes).collect(),
    })
}

/// A refusal that names the function to report it at, unless it names one already.
fn blame(function: Node, reason: &str) -> String {
    if reason.starts_with("in '") { reason.into() } else { format!("in '{}': {reason}", function.name()) }
}

fn is_exported(symbol: Node) -> bool {
    let is_own = matches!(symbol.as_symbol().get_linkage(), Linkage::Internal | Linkage::Private | Linkage::Appending);
    !is_own && !symbol.is_declaration()
}

impl<'m> Writer<'m> {
    /// Writes what others can name, and all that it refers to.
    fn write_symbols(&mut self, functions: &[Node<'m>], variables: &[Node<'m>]) -> Result<()> {
        for &variable in variables.iter().filter(|&&variable| is_exported(variable)) {
            self.variable(variable)?;
        }
        let mut kernels = Vec::new();
        for &function in functions.iter().filter(|&&function| is_exported(function)) {
            if signature::is_kernel(function) {
                let id = self.module.id();
                self.define(function, id, true)?;
                kernels.push((function, id));
            } else {
                self.owner = 0;
                self.function_id(function)?;
            }
        }
        while let Some(function) = self.pending.pop() {
            self.define(function, self.functions[&function], false)?;
        }
        // Only a library may have no entry point.
        if kernels.is_empty() {
            self.module.require(Capability::Linkage);
        }
        self.describe_entry_points(&kernels);
        Ok(())
    }

    fn is_amd(&self) -> bool {
        self.target.triple() == Triple::SpirvAmd
    }

    /// Records that the symbol being defined names another.
    fn mention(&mut self, id: Word) -> Word {
        self.mentions.entry(self.owner).or_default().insert(id);
        id
    }

    /// Names a symbol, and lets other modules link with it if `linkage` is given.
    fn name(&self, id: Word, name: &str, linkage: Option<LinkageType>) {
        // A run time that turns the module back into LLVM IR takes a name such as `_Z4sqrtf` for its own function.
        let shown = if linkage.is_some() { string(name) } else { string(&format!("local.{name}")) };
        self.module.add(Section::Names, Op::Name, &[&[id], &shown]);
        if let Some(linkage) = linkage {
            self.module.require(Capability::Linkage);
            self.module.decorate(id, Decoration::LinkageAttributes, &[shown, vec![linkage as Word]].concat());
        }
    }
}
