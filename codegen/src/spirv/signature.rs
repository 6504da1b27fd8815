//! How a function looks from outside: its parameters and result, and what a kernel asks of its launch.
//!
//! A split value is several parameters, and several results are a structure. After its own parameters a function may
//! have the address of dynamic shared memory, and after its own result whether it trapped.

use inkwell::attributes::AttributeLoc;
use inkwell::types::FunctionType;
use llvm_sys::LLVMCallConv;
use rspirv::spirv::{
    Capability, Decoration, ExecutionMode, ExecutionModel, FunctionControl, FunctionParameterAttribute as Passed,
    LinkageType, Op, StorageClass, Word,
};
use rustc_hash::FxHashSet;

use super::constant::NO_METADATA;
use super::module::{Module, Section, string};
use super::spaces::Key;
use super::types::{Lane, Ty};
use super::value::Val;
use super::{GROUP_SIZE, Result, Writer, is_exported};
use crate::llvm::{Node, Type};

/// The most parameters that every consumer must accept.
const MOST_PARAMETERS: usize = 255;

#[derive(Default)]
pub struct Signature {
    pub parameters: Vec<Ty>,
    pub dynamic_shared: Option<Ty>,
    pub result: Option<Ty>,
    pub reports_traps: bool,
}

impl Signature {
    fn all_parameters(&self) -> impl Iterator<Item = Ty> {
        self.parameters.iter().copied().chain(self.dynamic_shared)
    }

    /// The ids of the types of all the values that the function returns.
    pub fn result_types(&self, module: &Module) -> Vec<Word> {
        let types = self.result.into_iter().chain(self.reports_traps.then_some(Ty::BOOL));
        types.flat_map(|ty| module.leaf_types(ty)).collect()
    }

    /// The id of the one type that holds all those.
    pub fn result_type(&self, module: &Module) -> Word {
        match &self.result_types(module)[..] {
            [] => module.void(),
            &[only] => only,
            several => module.share(Op::TypeStruct, None, several),
        }
    }

    pub fn function_type(&self, module: &Module) -> Word {
        let leaves = Vec::from_iter(self.all_parameters().flat_map(|ty| module.leaf_types(ty)));
        if leaves.len() > MOST_PARAMETERS {
            module.refuse(format!("a function has {} parameters, and SPIR-V allows {MOST_PARAMETERS}", leaves.len()));
        }
        module.share(Op::TypeFunction, None, &[vec![self.result_type(module)], leaves].concat())
    }
}

pub fn is_kernel(function: Node) -> bool {
    function.as_function().is_some_and(|it| it.get_call_conventions() == LLVMCallConv::LLVMSPIRKERNELCallConv as u32)
}

impl<'m> Writer<'m> {
    /// The signature of a function as others call it, or with `is_entry` as the host launches it.
    pub(super) fn signature(&self, function: Node<'m>, is_entry: bool) -> Result<Signature> {
        let ty = function.as_function().ok_or("SPIR-V has no aliases")?.get_type();
        if ty.is_var_arg() {
            return Err(format!("'{}' has variable arguments, which SPIR-V lacks", function.name()));
        }
        let parameter = |(index, node)| match self.by_value(function, index) {
            Some((size, align)) => {
                let object = self.module.share(Op::TypeStruct, None, &[self.module.storage_type(size, align)]);
                Ok(Lane::Pointer(StorageClass::Function, Some(object)).into())
            }
            None => match self.type_of(node)? {
                // The host passes each parameter as one.
                Ty { lane: Lane::Int(128), lanes: 1 } if is_entry => Ok(Ty { lanes: 2, ..Ty::LONG }),
                ty if ty.is_split() && is_entry => Err("SPIR-V has no type for a parameter of this kernel".into()),
                ty => Ok(ty),
            },
        };
        Ok(Signature {
            parameters: (0..).zip(function.parameters()).map(parameter).collect::<Result<_>>()?,
            dynamic_shared: self.survey.sharing.contains(&function).then(|| self.dynamic_shared_type()),
            result: ty.get_return_type().map(|ty| self.inferred_type(ty, Key::Result(function))).transpose()?,
            reports_traps: self.survey.trapping.contains(&function) && self.spaces.own.contains(&function),
        })
    }

    /// The signature that a function has if all that is known of it is its type.
    pub(super) fn open_signature(&self, ty: FunctionType) -> Result<Signature> {
        let parameter = |ty| self.declared_type(Type::try_from(ty).map_err(|()| NO_METADATA)?);
        Ok(Signature {
            parameters: ty.get_param_types().into_iter().map(parameter).collect::<Result<_>>()?,
            result: ty.get_return_type().map(|ty| self.declared_type(ty)).transpose()?,
            ..Signature::default()
        })
    }

    /// The size and alignment of a parameter that is passed as a copy of the object that it points to.
    fn by_value(&self, function: Node, index: u32) -> Option<(u64, u64)> {
        let attribute = |name| function.attribute(AttributeLoc::Param(index), name);
        let size = self.size_of(attribute("byval")?.get_type_value().try_into().ok()?);
        Some((size, attribute("align").map_or(1, |it| it.get_enum_value())))
    }

    /// OpenCL aligns the memory of a `local` parameter as the type that it points to.
    fn dynamic_shared_type(&self) -> Ty {
        let align = self.survey.dynamic_shared.iter().map(|variable| variable.alignment()).fold(1, u64::max);
        Lane::Pointer(StorageClass::Workgroup, Some(self.module.type_id(Ty::aligned_to(align)))).into()
    }

    /// Starts a function's declaration or definition. Returns its parameters, with any for dynamic shared memory.
    pub(super) fn open(&self, function: Node<'m>, id: Word, signature: &Signature) -> Vec<Val<'m>> {
        let module = self.module;
        let section = if function.is_declaration() { Section::Imports } else { Section::Code };
        let controls = [("noinline", FunctionControl::DONT_INLINE), ("alwaysinline", FunctionControl::INLINE)];
        let control = controls.into_iter().find(|(name, _)| function.attribute(AttributeLoc::Function, name).is_some());
        let (result, ty) = (signature.result_type(module), signature.function_type(module));
        module.add(section, Op::Function, &[&[result, id, control.map_or(0, |it| it.1.bits()), ty]]);

        let mut declare = |ty| {
            let id = module.id();
            module.add(section, Op::FunctionParameter, &[&[ty, id]]);
            id
        };
        let parameters = Vec::from_iter(signature.all_parameters().map(|ty| module.gather(ty, &mut declare)));
        for (index, parameter) in (0..).zip(&parameters[..signature.parameters.len()]) {
            let passed = |how: Passed| module.decorate(parameter.id, Decoration::FuncParamAttr, &[how as Word]);
            if let Some((_, align)) = self.by_value(function, index) {
                passed(Passed::ByVal);
                module.decorate(parameter.id, Decoration::Alignment, &[align as Word]);
            } else if function.attribute(AttributeLoc::Param(index), "noalias").is_some() && parameter.class().is_some()
            {
                passed(Passed::NoAlias);
            }
        }
        parameters
    }

    /// The id of a function as others call it.
    pub(super) fn function_id(&mut self, function: Node<'m>) -> Result<Word> {
        if let Some(&id) = self.functions.get(&function) {
            return Ok(self.mention(id));
        }
        let id = self.module.id();
        self.functions.insert(function, id);
        if function.is_declaration() {
            self.open(function, id, &self.signature(function, false)?);
            self.module.add(Section::Imports, Op::FunctionEnd, &[]);
            // This is how AMD's run time is told of one of LLVM's intrinsics.
            let name = function.name();
            let name =
                if name.starts_with("llvm.") { format!("spirv.{}", name.replace('.', "_")).into() } else { name };
            self.name(id, &name, Some(LinkageType::Import));
        } else {
            // An entry point cannot be called, so a kernel that is has a second, private definition.
            let is_linked = is_exported(function) && !is_kernel(function);
            self.name(id, &function.name(), is_linked.then_some(LinkageType::Export));
            self.pending.push(function);
        }
        Ok(self.mention(id))
    }

    /// Declares each kernel, whose definition has the id beside it, as an entry point.
    pub(super) fn describe_entry_points(&self, kernels: &[(Node<'m>, Word)]) {
        // One must list the inputs that it reaches, and from SPIR-V 1.4 on all other variables too.
        let others = self.variables.values().flatten().map(|it| it.id).filter(|_| self.module.minor_version() >= 4);
        let listable = self.builtins.values().copied().chain(others).collect();
        for &(kernel, id) in kernels {
            self.describe_entry_point(kernel, id, &self.reached_among(id, &listable));
        }
    }

    fn describe_entry_point(&self, kernel: Node<'m>, id: Word, interface: &[Word]) {
        let module = self.module;
        let mode = |mode: ExecutionMode, operands: &[Word]| {
            module.add(Section::Modes, Op::ExecutionMode, &[&[id, mode as Word], operands]);
        };
        if let Some(size) = kernel.property(GROUP_SIZE) {
            mode(ExecutionMode::LocalSize, &Vec::from_iter(size.split(',').filter_map(|it| it.parse().ok())));
        }
        if let Some(&size) = self.survey.subgroup_sizes.get(&kernel) {
            module.require(Capability::SubgroupDispatch);
            mode(ExecutionMode::SubgroupSize, &[size]);
        }
        if self.survey.unfused.contains(&kernel) {
            mode(ExecutionMode::ContractionOff, &[]);
        }
        let (model, name) = (ExecutionModel::Kernel as Word, string(&kernel.name()));
        module.add(Section::EntryPoints, Op::EntryPoint, &[&[model, id], &name, interface]);
    }

    /// Those of `symbols` that the definition of `entry` leads to, in order.
    fn reached_among(&self, entry: Word, symbols: &FxHashSet<Word>) -> Vec<Word> {
        let (mut reached, mut waiting) = (FxHashSet::default(), vec![entry]);
        while let Some(id) = waiting.pop() {
            waiting.extend(self.mentions.get(&id).into_iter().flatten().filter(|&&next| reached.insert(next)));
        }
        let mut listed = Vec::from_iter(reached.into_iter().filter(|id| symbols.contains(id)));
        listed.sort_unstable();
        listed
    }
}
