//! The functions without a body that stand for SPIR-V's own instructions and variables.
//!
//! | Name, before any mangling | Meaning |
//! |---|---|
//! | `__spirv_NAME` | `OpNAME`, with the same operands. Literals and enumerators are constant integers |
//! | `__spirv_ocl_NAME` | That instruction of `OpenCL.std`, likewise |
//! | `__spirv_BuiltInNAME` | That built-in variable, or the component that the argument numbers |
//!
//! `OpImageSampleExplicitLod` takes the image and the sampler apart.

use inkwell::attributes::AttributeLoc;
use rspirv::dr::Operand;
use rspirv::grammar::{self, LogicalOperand, OperandKind, OperandQuantifier};
use rspirv::spirv::{BuiltIn, Capability, Decoration, ImageOperands, Op, StorageClass, Word};

use super::module::OPENCL_STD;
use super::types::{Lane, Ty};
use super::value::Val;
use super::{Result, Writer};
use crate::llvm::{Ir, Node};

/// The values of LLVM's attribute `memory`.
const NO_MEMORY: u64 = 0;
const ONLY_ARGUMENTS: u64 = 3;

type Argument<'m> = (Node<'m>, Val<'m>);

/// What follows `__spirv_` in the name that a symbol has in source.
pub fn builtin_name(symbol: &str) -> Option<&str> {
    let name = match symbol.strip_prefix("_Z") {
        Some(mangled) => {
            let (length, rest) = mangled.split_at(mangled.find(|letter: char| !letter.is_ascii_digit())?);
            rest.get(..length.parse().ok()?)?
        }
        None => symbol,
    };
    name.strip_prefix("__spirv_")
}

/// Tells the optimiser which of these functions it may merge, move and remove.
pub fn declare_effects(ir: &Ir) {
    for function in ir.module.get_functions().filter(|function| function.count_basic_blocks() == 0) {
        let symbol = function.get_name().to_string_lossy();
        let Some(name) = builtin_name(&symbol) else { continue };
        let memory = match name.strip_prefix("ocl_") {
            Some("printf") => continue,
            Some(_) if function.get_param_iter().any(|it| it.is_pointer_value()) => ONLY_ARGUMENTS,
            Some(_) => NO_MEMORY,
            None if name.starts_with("BuiltIn") || name.starts_with("ImageQuery") => NO_MEMORY,
            None => continue,
        };
        function.remove_enum_attribute(AttributeLoc::Function, ir.attribute("convergent", 0).get_enum_kind_id());
        for (name, argument) in [("memory", memory), ("willreturn", 0)] {
            function.add_attribute(AttributeLoc::Function, ir.attribute(name, argument));
        }
    }
}

impl<'m> Writer<'m> {
    /// A call to the function that [`builtin_name`] gives this name.
    pub(super) fn builtin(&mut self, call: Node<'m>, name: &str) -> Result<Option<Val<'m>>> {
        let unknown = || format!("SPIR-V has nothing that this call to '__spirv_{name}' could stand for");
        let result = call.ty().map(|ty| self.declared_type(ty)).transpose()?;
        let mut arguments = call.arguments().map(|node| Ok((node, self.value(node)?))).collect::<Result<Vec<_>>>()?;
        if arguments.iter().map(|argument| argument.1.ty).chain(result).any(Ty::is_split) {
            return Err(unknown());
        }
        let (op, operands) = if let Some(variable) = name.strip_prefix("BuiltIn") {
            let (variable, ty) = variable.parse().ok().zip(result).ok_or_else(unknown)?;
            return Ok(Some(self.read_variable(variable, ty, arguments.first().copied())));
        } else if let Some(function) = name.strip_prefix("ocl_") {
            let mut table = grammar::OPENCL_STD_100_INSTRUCTION_TABLE.iter();
            let entry = table.find(|entry| entry.opname == function).ok_or_else(unknown)?;
            let first_class = arguments.first().and_then(|first| first.1.class());
            if function == "printf" && first_class != Some(StorageClass::UniformConstant) {
                return Err("SPIR-V's 'printf' takes its format only from constant memory".into());
            }
            self.type_pointers(function, result, &mut arguments);
            let operands = self.encode(entry.operands, &arguments).ok_or_else(unknown)?;
            (Op::ExtInst, [vec![OPENCL_STD, entry.opcode.into()], operands].concat())
        } else {
            let entry = grammar::INSTRUCTION_TABLE.iter().find(|entry| entry.opname == name).ok_or_else(unknown)?;
            self.module.require_any(entry.capabilities);
            self.adapt(entry.opcode, &mut arguments)?;
            (entry.opcode, self.encode(entry.operands, &arguments).ok_or_else(unknown)?)
        };
        let module = self.module;
        match result {
            Some(ty) => return Ok(Some(module.emit(op, ty, &operands))),
            None if op == Op::ExtInst => _ = module.compute(op, module.void(), &operands),
            None => module.perform(op, &operands),
        }
        Ok(None)
    }

    fn read_variable(&mut self, variable: BuiltIn, ty: Ty, dimension: Option<Argument<'m>>) -> Val<'m> {
        let (module, whole) = (self.module, if dimension.is_some() { Ty { lanes: 3, ..Ty::LONG } } else { ty });
        let id = *self.builtins.entry(variable).or_insert_with(|| {
            let pointer = module.type_id(Lane::Pointer(StorageClass::Input, Some(module.type_id(whole))).into());
            let id = module.declare(Op::Variable, Some(pointer), &[StorageClass::Input as Word]);
            module.require_any(&Operand::BuiltIn(variable).required_capabilities());
            module.decorate(id, Decoration::BuiltIn, &[variable as Word]);
            module.decorate(id, Decoration::Constant, &[]);
            id
        });
        let value = module.emit(Op::Load, whole, &[self.mention(id)]);
        let Some((node, index)) = dimension else { return value };
        let component = match node.integer() {
            Some(index) => value.lane(index as u32 % 3),
            // Run times turn the variable into calls, and find those only for constant components.
            None => (1..3).fold(value.lane(0), |other, at| index.equals(i128::from(at)).select(value.lane(at), other)),
        };
        component.resize(ty.bits(), false)
    }

    /// Gives each pointer among the arguments of a function of `OpenCL.std` the type that the function expects.
    fn type_pointers(&self, function: &str, result: Option<Ty>, arguments: &mut [Argument<'m>]) {
        let module = self.module;
        let Some(data) = result.or(arguments.first().map(|first| first.1.ty)) else { return };
        for (_, pointer) in arguments.iter_mut().filter(|argument| argument.1.class().is_some()) {
            *pointer = pointer.pointing_to(match function {
                "printf" | "prefetch" => module.type_id(Ty::BYTE),
                "frexp" | "lgamma_r" | "remquo" => module.type_id(data.of(Lane::Int(32))),
                "vloadn" | "vstoren" => module.type_id(data.scalar()),
                // These work on devices that have no arithmetic on halves.
                _ if function.contains("_half") => {
                    module.require(Capability::Float16Buffer);
                    module.share(Op::TypeFloat, None, &[16])
                }
                _ => module.type_id(data),
            });
        }
    }

    /// Turns the arguments of a call into the operands of the instruction that it stands for.
    fn adapt(&mut self, op: Op, arguments: &mut Vec<Argument<'m>>) -> Result<()> {
        let module = self.module;
        if let (Op::ImageSampleExplicitLod, &[(node, image), (_, sampler), ..]) = (op, &arguments[..]) {
            let ty = Lane::Opaque(module.share(Op::TypeSampledImage, None, &[module.type_id(image.ty)])).into();
            arguments.splice(..2, [(node, module.emit(Op::SampledImage, ty, &[image.id, sampler.id]))]);
        }
        for (node, pointer) in arguments.iter_mut().filter(|argument| argument.1.class().is_some()) {
            *pointer = self.plain_value(*node)?;
        }
        Ok(())
    }

    /// The words of the operands that a grammar describes, or `None` if the arguments do not suit it.
    fn encode(&self, grammar: &[LogicalOperand], arguments: &[Argument<'m>]) -> Option<Vec<Word>> {
        use OperandKind::{IdMemorySemantics, IdRef, IdResult, IdResultType, IdScope};
        let expected = Vec::from_iter(grammar.iter().filter(|it| !matches!(it.kind, IdResult | IdResultType)));
        let least = expected.iter().filter(|operand| operand.quantifier == OperandQuantifier::One).count();
        let word = |(index, &(node, value)): (usize, &Argument)| match expected.get(index).map(|it| it.kind) {
            // Operands after the last are those that it repeats, or that its flags announce.
            None | Some(IdRef | IdScope | IdMemorySemantics) => Some(value.id),
            Some(kind) => {
                let number = node.integer()? as Word;
                let extensions = ImageOperands::SIGN_EXTEND | ImageOperands::ZERO_EXTEND;
                if kind == OperandKind::ImageOperands && number & extensions.bits() != 0 {
                    self.module.require_version(4);
                }
                Some(number)
            }
        };
        arguments.iter().enumerate().map(word).collect::<Option<_>>().filter(|_| arguments.len() >= least)
    }
}
