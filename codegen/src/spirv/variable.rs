//! The module's variables, each declared on first use, and their initial contents.

use llvm_sys::LLVMValueKind::LLVMConstantDataArrayValueKind;
use rcuda_frontend::stack::deeper;
use rspirv::spirv::{Decoration, LinkageType, Op, StorageClass, Word};

use super::module::Section;
use super::types::{Lane, Ty};
use super::value::Val;
use super::{Result, Writer, is_exported};
use crate::llvm::{Node, Type};

/// The most members that every consumer must accept in a structure.
const MOST_MEMBERS: usize = 16383;

/// The ids of a constant's type and of its value.
type Contents = (Word, Word);

impl<'m> Writer<'m> {
    /// A variable's address.
    pub(super) fn variable(&mut self, node: Node<'m>) -> Result<Val<'m>> {
        if self.survey.dynamic_shared.contains(&node) {
            return self.frame.dynamic_shared.ok_or("dynamic shared memory has no address outside a launch".into());
        }
        let address = match self.variables.get(&node) {
            Some(&Some(address)) => address,
            Some(None) => return Err(format!("the initial value of '{}' leads back to its own address", node.name())),
            None => {
                self.variables.insert(node, None);
                let (id, label) = (self.module.id(), self.module.label.take());
                let owner = std::mem::replace(&mut self.owner, id);
                let address = deeper(|| self.declare_variable(node, id))?;
                self.owner = owner;
                self.module.label.set(label);
                self.variables.insert(node, Some(address));
                address
            }
        };
        self.mention(address.id);
        Ok(address)
    }

    fn declare_variable(&mut self, node: Node<'m>, id: Word) -> Result<Val<'m>> {
        let (module, symbol) = (self.module, node.as_symbol());
        let Lane::Pointer(class, _) = self.plain_type_of(node)?.lane else {
            return Err(format!("'{}' is in an address space that holds no variables", node.name()));
        };
        let size = Type::try_from(symbol.get_value_type()).map_or(0, |ty| self.size_of(ty));
        let align = node.alignment().max(1);
        let (ty, initial) = match node.initialiser().filter(|_| class != StorageClass::Workgroup) {
            Some(initial) if !initial.is_blank() => self.contents(initial).map(|(ty, value)| (ty, Some(value)))?,
            initial => {
                let ty = module.storage_type(size, align);
                (ty, initial.map(|_| module.share(Op::ConstantNull, Some(ty), &[])))
            }
        };
        let pointer = Lane::Pointer(class, Some(ty)).into();
        module.add(
            Section::Globals,
            Op::Variable,
            &[&[module.type_id(pointer), id, class as Word], initial.as_slice()],
        );
        module.decorate(id, Decoration::Alignment, &[align as Word]);
        if symbol.is_constant() {
            module.decorate(id, Decoration::Constant, &[]);
        }
        let linkage = node.is_declaration().then_some(LinkageType::Import);
        self.name(id, &node.name(), linkage.or(is_exported(node).then_some(LinkageType::Export)));
        Ok(module.value(pointer, id))
    }

    /// A constant of some type that has the same bytes.
    fn contents(&mut self, node: Node<'m>) -> Result<Contents> {
        let module = self.module;
        let bytes_type = |count| module.array_type(module.type_id(Ty::BYTE), count);
        match node.ty() {
            Some(Type::PointerType(_)) => self.plain_value(node).map(|it| (module.type_id(it.ty), it.id)),
            Some(ty) if node.is_blank() => {
                let ty = bytes_type(self.size_of(ty));
                Ok((ty, module.share(Op::ConstantNull, Some(ty), &[])))
            }
            _ if node.kind() == LLVMConstantDataArrayValueKind => {
                let array = |chunk: &[u8]| {
                    let ty = bytes_type(chunk.len() as u64);
                    let bytes = Vec::from_iter(chunk.iter().map(|&byte| module.int(Ty::BYTE, byte.into()).id));
                    (ty, module.declare(Op::ConstantComposite, Some(ty), &bytes))
                };
                Ok(self.packed(node.data().chunks(MOST_MEMBERS).map(array).collect()))
            }
            Some(Type::StructType(record)) if record.is_packed() => {
                let members = node.operands().map(|member| self.contents(member)).collect::<Result<_>>()?;
                Ok(self.packed(members))
            }
            _ => Err("an initial value must be made of bytes and addresses".into()),
        }
    }

    /// Constants side by side.
    fn packed(&self, members: Vec<Contents>) -> Contents {
        match members[..] {
            [only] => only,
            _ if members.len() > MOST_MEMBERS => {
                self.packed(members.chunks(MOST_MEMBERS).map(|chunk| self.packed(chunk.to_vec())).collect())
            }
            _ => {
                let (types, values): (Vec<_>, Vec<_>) = members.into_iter().unzip();
                let ty = self.module.declare(Op::TypeStruct, None, &types);
                self.module.decorate(ty, Decoration::CPacked, &[]);
                (ty, self.module.declare(Op::ConstantComposite, Some(ty), &values))
            }
        }
    }
}
