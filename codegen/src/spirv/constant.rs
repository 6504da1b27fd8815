//! LLVM's types, constants and other operands in the writer's terms.

use llvm_sys::LLVMValueKind::*;
use rcuda_targets::{AddressSpace, Image, ImageAccess, ImageShape};
use rspirv::spirv::{AccessQualifier, Capability, Dim, ImageFormat, Op, StorageClass, Word};

use super::spaces::{Key, type_space};
use super::types::{Lane, Ty};
use super::value::Val;
use super::{Result, Writer};
use crate::llvm::{Node, Type};

pub const NO_METADATA: &str = "SPIR-V has no operands that are metadata";

impl<'m> Writer<'m> {
    /// The type of a value. A generic pointer has the class that it really points into.
    pub(super) fn type_of(&self, node: Node<'m>) -> Result<Ty> {
        self.inferred_type(node.ty().ok_or(NO_METADATA)?, Key::Value(node))
    }

    pub(super) fn inferred_type(&self, ty: Type, key: Key<'m>) -> Result<Ty> {
        match type_space(ty, self.target) {
            Some(AddressSpace::Generic) => self.pointer_type(self.spaces.get(key)),
            _ => self.declared_type(ty),
        }
    }

    /// The type of a value as other code, or memory, holds it.
    pub(super) fn plain_type_of(&self, node: Node<'m>) -> Result<Ty> {
        self.declared_type(node.ty().ok_or(NO_METADATA)?)
    }

    pub(super) fn declared_type(&self, ty: Type) -> Result<Ty> {
        let missing = || format!("SPIR-V has no type {ty}");
        Ok(match ty {
            Type::IntType(int) => Ty::int(int.get_bit_width()),
            Type::FloatType(float) if float == float.get_context().bf16_type() => Lane::BFloat.into(),
            Type::FloatType(float) if float.get_bit_width() <= 64 => Lane::Float(float.get_bit_width()).into(),
            Type::PointerType(_) => self.pointer_type(type_space(ty, self.target).ok_or_else(missing)?)?,
            Type::VectorType(vector) => {
                Ty { lanes: vector.get_size(), ..self.declared_type(vector.get_element_type())? }
            }
            Type::ArrayType(array) => match self.declared_type(array.get_element_type())? {
                element if element.is_plain() && !array.is_empty() => {
                    Lane::Opaque(self.module.array_type(self.module.type_id(element), array.len().into())).into()
                }
                element => {
                    let size = self.size_of(array.get_element_type());
                    self.module.record((0..u64::from(array.len())).map(|index| (index * size, element)).collect())
                }
            },
            Type::StructType(record) => {
                let offset = |index| self.layout.offset_of_element(&record, index).unwrap_or_default();
                let member = |(index, ty)| Ok((offset(index), self.declared_type(ty)?));
                self.module.record((0..).zip(record.get_field_types_iter()).map(member).collect::<Result<_>>()?)
            }
            Type::FloatType(_) | Type::ScalableVectorType(_) => return Err(missing()),
        })
    }

    pub(super) fn size_of(&self, ty: Type) -> u64 {
        self.layout.get_abi_size(&ty)
    }

    fn pointer_type(&self, space: AddressSpace) -> Result<Ty> {
        Ok(Ty::pointer(match (space, space.as_image()) {
            (AddressSpace::Generic, _) => StorageClass::Generic,
            (AddressSpace::Private, _) => StorageClass::Function,
            (AddressSpace::Global, _) => StorageClass::CrossWorkgroup,
            (AddressSpace::Shared, _) => StorageClass::Workgroup,
            (AddressSpace::Constant, _) => StorageClass::UniformConstant,
            (AddressSpace::SAMPLER, _) => return Ok(Lane::Opaque(self.sampler_type()).into()),
            (_, Some(image)) => return Ok(Lane::Opaque(self.image_type(image)).into()),
            (AddressSpace::Numbered(number), None) => return Err(format!("SPIR-V has no address space {number}")),
        }))
    }

    fn sampler_type(&self) -> Word {
        self.module.require(Capability::ImageBasic);
        self.module.share(Op::TypeSampler, None, &[])
    }

    fn image_type(&self, image: Image) -> Word {
        let (dimension, capability) = match image.shape {
            ImageShape::Line | ImageShape::LineArray => (Dim::Dim1D, Capability::Sampled1D),
            ImageShape::Buffer => (Dim::DimBuffer, Capability::SampledBuffer),
            ImageShape::Plane | ImageShape::PlaneArray => (Dim::Dim2D, Capability::ImageBasic),
            ImageShape::Volume => (Dim::Dim3D, Capability::ImageBasic),
        };
        let (access, allowance) = match image.access {
            ImageAccess::Read => (AccessQualifier::ReadOnly, Capability::ImageBasic),
            ImageAccess::Write => (AccessQualifier::WriteOnly, Capability::ImageBasic),
            ImageAccess::ReadWrite => (AccessQualifier::ReadWrite, Capability::ImageReadWrite),
        };
        [Capability::ImageBasic, capability, allowance].into_iter().for_each(|it| self.module.require(it));
        let is_array = matches!(image.shape, ImageShape::LineArray | ImageShape::PlaneArray);
        let shape = [self.module.void(), dimension as Word, image.is_depth.into(), is_array.into()];
        // Only the run time knows whether it is sampled, and in what format.
        self.module.share(Op::TypeImage, None, &[shape, [0, 0, ImageFormat::Unknown as Word, access as Word]].concat())
    }

    /// The sampler with these `CLK_` flags.
    pub(super) fn sampler(&self, flags: i64) -> Val<'m> {
        let (ty, flags) = (self.sampler_type(), flags as Word);
        self.module.require(Capability::LiteralSampler);
        let modes = [(flags >> 1 & 7).min(4), flags & 1, flags >> 5 & 1];
        self.module.value(Lane::Opaque(ty).into(), self.module.share(Op::ConstantSampler, Some(ty), &modes))
    }

    /// An operand. A generic pointer may come as a pointer of a narrower class.
    pub(super) fn value(&mut self, node: Node<'m>) -> Result<Val<'m>> {
        match self.frame.values.get(&node) {
            Some(&value) => Ok(value),
            None if node.is_constant() => self.constant(node),
            None => Err(NO_METADATA.into()),
        }
    }

    /// An operand as one type of pointer, if it is one.
    pub(super) fn value_as(&mut self, node: Node<'m>, ty: Ty) -> Result<Val<'m>> {
        match ty.lane {
            Lane::Pointer(..) if node.is_blank() => Ok(self.module.zero(ty)),
            _ => Ok(self.value(node)?.to(ty)),
        }
    }

    /// An operand with exactly the type that LLVM gives it.
    pub(super) fn plain_value(&mut self, node: Node<'m>) -> Result<Val<'m>> {
        self.value_as(node, self.plain_type_of(node)?)
    }

    fn constant(&mut self, node: Node<'m>) -> Result<Val<'m>> {
        let module = self.module;
        match (node.kind(), node.opcode()) {
            (_, Some(opcode)) => return self.operation(node, opcode),
            (LLVMGlobalVariableValueKind, _) => return self.variable(node),
            (LLVMFunctionValueKind, _) => return self.function_pointer(node),
            _ => {}
        }
        let ty = self.type_of(node)?;
        // An undefined value is zero, so that it needs no freezing.
        if node.is_blank() {
            return Ok(match (ty.lane, node.ty()) {
                (Lane::Opaque(id), Some(Type::PointerType(_))) if id == self.sampler_type() => self.sampler(0),
                (Lane::Opaque(id), Some(Type::PointerType(_))) => {
                    module.value(ty, module.share(Op::Undef, Some(id), &[]))
                }
                _ => module.zero(ty),
            });
        }
        if ty.lanes == 1 && matches!(node.kind(), LLVMConstantIntValueKind | LLVMConstantFPValueKind) {
            return Ok(module.number(ty, |index| node.limb(ty.bits(), index)));
        }
        let count = match node.ty() {
            Some(Type::ArrayType(array)) => array.len(),
            Some(Type::StructType(record)) => record.count_fields(),
            _ => ty.lanes,
        };
        let elements = (0..count).map(|index| node.element(index)).collect::<Option<Vec<_>>>();
        let elements = elements.ok_or("SPIR-V has no address of a label")?;
        let members = elements.iter().map(|&element| self.plain_value(element)).collect::<Result<Vec<_>>>()?;
        let is_computed = elements.iter().any(|element| element.opcode().is_some());
        Ok(if is_computed { module.assemble(ty, &members) } else { module.constant_of(ty, &members) })
    }
}
