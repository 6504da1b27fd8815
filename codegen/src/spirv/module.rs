//! The words of a module under construction, in the sections that SPIR-V orders them by.
//!
//! The module declares the capabilities and the lowest version that its contents need. It knows nothing of LLVM.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use rspirv::binary::Assemble;
use rspirv::dr::{ModuleHeader, Operand};
use rspirv::spirv::{AddressingModel, Capability, Decoration, MemoryModel, Op, Word};
use rustc_hash::{FxHashMap, FxHashSet};

use super::types::Ty;

/// The largest number of ids that every consumer must accept.
const MOST_IDS: Word = 0x3f_ffff;
/// The id of the `OpenCL.std` instructions.
pub const OPENCL_STD: Word = 1;

#[derive(Clone, Copy)]
pub enum Section {
    Preamble,
    EntryPoints,
    Modes,
    Strings,
    Names,
    Decorations,
    /// Types, constants and variables.
    Globals,
    Imports,
    Code,
}

#[derive(Default)]
pub struct Module {
    sections: [RefCell<Vec<Word>>; Section::Code as usize + 1],
    last_id: Cell<Word>,
    minor_version: Cell<u8>,
    capabilities: RefCell<BTreeSet<Capability>>,
    /// The id of each declaration that exists only once, by its opcode and operands.
    shared: RefCell<FxHashMap<Vec<Word>, Word>>,
    /// The constants that the run time works out.
    computed: RefCell<FxHashSet<Word>>,
    refusal: RefCell<Option<String>>,
    /// The block that code is being added to. Without one, instructions compute a variable's initial value.
    pub(super) label: Cell<Option<Word>>,
    pub(super) type_ids: RefCell<FxHashMap<Ty, Word>>,
    pub(super) numbers: RefCell<FxHashMap<(Ty, u64), Word>>,
    /// The offset and type of each member of each aggregate type.
    pub(super) records: RefCell<Vec<Vec<(u64, Ty)>>>,
    /// The parts of each value that SPIR-V holds as several.
    pub(super) parts: RefCell<Vec<Vec<(Ty, Word)>>>,
}

/// The words of a literal string, which ends at any null character.
pub fn string(text: &str) -> Vec<Word> {
    Operand::from(text.split('\0').next().unwrap_or_default()).assemble()
}

impl Module {
    pub fn new() -> Self {
        let module = Module { last_id: Cell::new(OPENCL_STD), ..Module::default() };
        [Capability::Addresses, Capability::Kernel].into_iter().for_each(|it| module.require(it));
        module
    }

    pub fn id(&self) -> Word {
        self.last_id.update(|id| id + 1);
        self.last_id.get()
    }

    /// Fails the module, if nothing has yet. Writing goes on, with any value of the right type.
    pub fn refuse(&self, reason: impl Into<String>) {
        self.refusal.borrow_mut().get_or_insert_with(|| reason.into());
    }

    pub fn take_refusal(&self) -> Option<String> {
        self.refusal.take()
    }

    pub fn require(&self, capability: Capability) {
        const NON_UNIFORM: std::ops::RangeInclusive<Capability> =
            Capability::GroupNonUniform..=Capability::GroupNonUniformQuad;
        self.capabilities.borrow_mut().insert(capability);
        match capability {
            Capability::SubgroupDispatch => self.require_version(1),
            _ if NON_UNIFORM.contains(&capability) => self.require_version(3),
            _ => {}
        }
    }

    /// Requires the first of these alternatives, unless the module has one of them.
    pub fn require_any(&self, choices: &[Capability]) {
        if !choices.is_empty() && !choices.iter().any(|it| self.capabilities.borrow().contains(it)) {
            self.require(choices[0]);
        }
    }

    /// Raises the version to at least 1.`minor`.
    pub fn require_version(&self, minor: u8) {
        self.minor_version.update(|own| own.max(minor));
    }

    pub fn minor_version(&self) -> u8 {
        self.minor_version.get()
    }

    /// Adds an instruction, whose operands are given in several runs.
    pub fn add(&self, section: Section, op: Op, operands: &[&[Word]]) {
        let length = 1 + operands.iter().map(|run| run.len()).sum::<usize>();
        if length > usize::from(u16::MAX) {
            self.refuse(format!("an Op{op:?} instruction would have {length} words, and SPIR-V allows {}", u16::MAX));
        }
        let mut words = self.sections[section as usize].borrow_mut();
        words.push((length as Word) << 16 | op as Word);
        operands.iter().for_each(|run| words.extend_from_slice(run));
    }

    /// Adds an instruction that has no result to the current block.
    pub fn perform(&self, op: Op, operands: &[Word]) {
        self.add(Section::Code, op, &[operands]);
    }

    /// Adds an instruction whose result has the type with id `ty`, and returns the result.
    pub fn compute(&self, op: Op, ty: Word, operands: &[Word]) -> Word {
        if self.label.get().is_none() {
            return self.share(Op::SpecConstantOp, Some(ty), &[&[op as Word], operands].concat());
        }
        let id = self.id();
        self.add(Section::Code, op, &[&[ty, id], operands]);
        id
    }

    /// Declares a type, a constant or a variable.
    pub fn declare(&self, op: Op, ty: Option<Word>, operands: &[Word]) -> Word {
        let (id, mut computed) = (self.id(), self.computed.borrow_mut());
        let holds_computed = op == Op::ConstantComposite && operands.iter().any(|member| computed.contains(member));
        if holds_computed || op == Op::SpecConstantOp {
            computed.insert(id);
        }
        self.add(
            Section::Globals,
            if holds_computed { Op::SpecConstantComposite } else { op },
            &[ty.as_slice(), &[id], operands],
        );
        id
    }

    /// [`Self::declare`], unless the same declaration has been shared before.
    pub fn share(&self, op: Op, ty: Option<Word>, operands: &[Word]) -> Word {
        let key = [&[op as Word], ty.as_slice(), operands].concat();
        *self.shared.borrow_mut().entry(key).or_insert_with(|| self.declare(op, ty, operands))
    }

    pub fn decorate(&self, id: Word, decoration: Decoration, operands: &[Word]) {
        self.add(Section::Decorations, Op::Decorate, &[&[id, decoration as Word], operands]);
    }

    /// The number of words of code so far.
    pub fn position(&self) -> usize {
        self.sections[Section::Code as usize].borrow().len()
    }

    /// Replaces words of code.
    pub fn patch(&self, position: usize, words: &[Word]) {
        self.sections[Section::Code as usize].borrow_mut()[position..][..words.len()].copy_from_slice(words);
    }

    /// The whole module, or why there is none.
    pub fn finish(&self) -> Result<Vec<Word>, String> {
        let capabilities = self.capabilities.take();
        let add = |op, operands: &[&[Word]]| self.add(Section::Preamble, op, operands);
        capabilities.iter().for_each(|&capability| add(Op::Capability, &[&[capability as Word]]));
        let extension = |&capability| Operand::Capability(capability).required_extensions().first().copied();
        for name in BTreeSet::from_iter(capabilities.iter().filter_map(extension)) {
            add(Op::Extension, &[&string(name)]);
        }
        add(Op::ExtInstImport, &[&[OPENCL_STD], &string("OpenCL.std")]);
        add(Op::MemoryModel, &[&[AddressingModel::Physical64 as Word, MemoryModel::OpenCL as Word]]);
        let mut header = ModuleHeader::new(self.id());
        if header.bound > MOST_IDS {
            self.refuse(format!("the module has {} values, and SPIR-V allows {MOST_IDS}", header.bound));
        }
        header.set_version(1, self.minor_version());
        let mut words = header.assemble();
        self.sections.iter().for_each(|section| words.append(&mut section.borrow_mut()));
        self.take_refusal().map_or(Ok(words), Err)
    }
}
