//! Calls to functions, by name and through pointers, and to inline assembly.

use std::iter::zip;

use llvm_sys::LLVMValueKind::LLVMInlineAsmValueKind;
use rspirv::spirv::{Capability, Decoration, Op, StorageClass, Word};

use super::builtin::builtin_name;
use super::module::{Section, string};
use super::signature::Signature;
use super::types::{Lane, Ty};
use super::value::Val;
use super::{Result, Writer, blame};
use crate::llvm::Node;

impl<'m> Writer<'m> {
    /// Writes a call, and returns its value if it has one.
    pub(super) fn call(&mut self, call: Node<'m>) -> Result<Option<Val<'m>>> {
        if call.callee().kind() == LLVMInlineAsmValueKind {
            return self.assembly(call);
        }
        let Some(callee) = call.direct_callee() else {
            let (signature, pointer) = (self.open_signature(call.called_type())?, self.value(call.callee())?);
            let pointer = pointer.to(self.function_pointer_type(&signature));
            return self.invoke(call, Op::FunctionPointerCallINTEL, pointer.id, &signature);
        };
        if callee.is_declaration() {
            let name = callee.name();
            match builtin_name(&name) {
                Some(builtin) => return self.builtin(call, builtin),
                None if name == "printf" => return self.builtin(call, "ocl_printf"),
                None if name.starts_with("llvm.") && !self.is_for_amd(&name) => return self.intrinsic(call, &name),
                None => {}
            }
        }
        let (id, signature) = (self.function_id(callee)?, self.signature(callee, false)?);
        self.invoke(call, Op::FunctionCall, id, &signature)
    }

    /// Whether an intrinsic is left for AMD's run time to compile.
    fn is_for_amd(&self, intrinsic: &str) -> bool {
        self.is_amd() && (intrinsic.starts_with("llvm.amdgcn.") || intrinsic == "llvm.trap")
    }

    fn invoke(&mut self, call: Node<'m>, op: Op, callee: Word, signature: &Signature) -> Result<Option<Val<'m>>> {
        let (module, mut operands) = (self.module, vec![callee]);
        for (argument, &ty) in zip(call.arguments(), &signature.parameters) {
            operands.extend(self.value_as(argument, ty)?.leaves());
        }
        operands.extend(signature.dynamic_shared.and(self.frame.dynamic_shared).map(|shared| shared.id));
        let bundle = module.compute(op, signature.result_type(module), &operands);
        let (count, mut members) = (signature.result_types(module).len(), 0..);
        let mut next = |ty| match count {
            1 => bundle,
            _ => module.compute(Op::CompositeExtract, ty, &[bundle, members.next().unwrap_or_default()]),
        };
        let result = signature.result.map(|ty| module.gather(ty, &mut next));
        if signature.reports_traps {
            self.trap(Some(module.gather(Ty::BOOL, &mut next)));
        }
        Ok(result)
    }

    fn function_pointer_type(&self, signature: &Signature) -> Ty {
        self.module.require(Capability::FunctionPointersINTEL);
        Lane::Pointer(StorageClass::CodeSectionINTEL, Some(signature.function_type(self.module))).into()
    }

    pub(super) fn function_pointer(&mut self, function: Node<'m>) -> Result<Val<'m>> {
        let (module, signature) = (self.module, self.signature(function, false)?);
        if signature.dynamic_shared.is_some() {
            return Err(blame(function, "this function uses dynamic shared memory, so its address cannot be taken"));
        }
        let (ty, id) = (self.function_pointer_type(&signature), self.function_id(function)?);
        Ok(module.value(ty, module.share(Op::ConstantFunctionPointerINTEL, Some(module.type_id(ty)), &[id])))
    }

    fn assembly(&mut self, call: Node<'m>) -> Result<Option<Val<'m>>> {
        let (module, code) = (self.module, call.callee());
        let [text, constraints] = code.assembly();
        if !self.is_amd() {
            return match text.trim().is_empty() && call.ty().is_none() {
                true => Ok(None),
                false => Err("plain SPIR-V has no inline assembly".into()),
            };
        }
        let signature = self.open_signature(call.called_type())?;
        let target = *self.assembly.entry(None).or_insert_with(|| {
            module.require(Capability::AsmINTEL);
            module.declare(Op::AsmTargetINTEL, None, &string(self.target.triple().name()))
        });
        let id = *self.assembly.entry(Some(code)).or_insert_with(|| {
            let head = [signature.result_type(module), module.id(), signature.function_type(module), target];
            module.add(Section::Globals, Op::AsmINTEL, &[&head, &string(&text), &string(&constraints)]);
            if code.has_side_effects() {
                module.decorate(head[1], Decoration::SideEffectsINTEL, &[]);
            }
            head[1]
        });
        self.invoke(call, Op::AsmCallINTEL, id, &signature)
    }
}
