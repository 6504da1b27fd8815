//! How arguments and results cross a call.

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{BasicType, FunctionType};
use rcuda_sema::tree::{Function, Repr, Ty};
use rcuda_targets::{AddressSpace, Triple};

use super::Body;
use super::symbol::LARGEST_COPIED_CLASS;
use crate::llvm::Type;

/// A larger parameter would take too many registers.
const LARGEST_IN_WORDS: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Convention {
    /// What the host's launch expects: every parameter by value, in its own bytes.
    Kernel,
    /// nvcc's convention, for whatever other code may call.
    Public,
    /// Classes go by address, which leaves LLVM no copies to remove. For direct calls that will be inlined, or that
    /// would copy much.
    Private,
}

#[derive(Clone, Copy)]
pub(super) enum Passing<'c> {
    /// Not at all: a `void` result.
    Nothing,
    Direct(Type<'c>),
    /// As the address of the caller's object, or of where the result belongs.
    Address,
    /// As the bytes of an object. A parameter names them by address, and a result is an array of integers.
    Bytes(Type<'c>),
    /// A parameter's bytes as an array of integers. PTX declares it alike, and the caller needs no stack for it.
    Words(Type<'c>),
}

pub(super) struct Prototype<'c> {
    pub result: Passing<'c>,
    /// The size of a large result. It is loaded and stored as volatile, since LLVM would otherwise split it into its
    /// words, in quadratic time.
    pub large_result: Option<u64>,
    /// `this`, if any, and then the parameters.
    pub params: Vec<Passing<'c>>,
    pub ty: FunctionType<'c>,
    pub attributes: Vec<(AttributeLoc, Attribute)>,
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// The prototype of a function, followed by the `extra` arguments of one variadic call.
    pub(super) fn prototype_of(&self, function: &Function<'a>, how: Convention, extra: &[Ty<'a>]) -> Prototype<'c> {
        let signature = function.signature;
        let this = function.has_this.then_some(signature.this_quals.space);
        let fixed = signature.variadic.then_some(signature.params.len());
        self.prototype(how, signature.result, this, &[signature.params, extra].concat(), fixed)
    }

    /// `fixed` is the number of named parameters of a variadic function.
    pub(super) fn prototype(
        &self,
        how: Convention,
        result_type: Ty<'a>,
        this: Option<AddressSpace>,
        param_types: &[Ty<'a>],
        fixed: Option<usize>,
    ) -> Prototype<'c> {
        let (ir, generic) = (self.ir, self.pointer_type(AddressSpace::Generic));
        let result = self.result_passing(how, result_type);
        let mut attributes = Vec::from_iter(self.extension(result_type).map(|it| (AttributeLoc::Return, it)));
        let mut types = Vec::new();
        match result {
            Passing::Address => types.push(generic),
            Passing::Bytes(_) => {
                attributes.extend(self.alignment_of_words(result_type).map(|it| (AttributeLoc::Return, it)))
            }
            _ => {}
        }
        let mut params = Vec::from_iter(this.map(|space| Passing::Direct(self.pointer_type(space))));
        types.extend(this.map(|space| self.pointer_type(space)));
        let named = types.len() + fixed.unwrap_or(param_types.len());
        for &ty in param_types {
            let (passing, at) = (self.param_passing(how, ty, fixed.is_some()), AttributeLoc::Param(types.len() as u32));
            types.push(match passing {
                Passing::Direct(direct) => {
                    attributes.extend(self.extension(ty).filter(|_| how != Convention::Kernel).map(|it| (at, it)));
                    direct
                }
                Passing::Bytes(bytes) => {
                    let (attribute, space) = self.backend.by_value(how == Convention::Kernel);
                    attributes.push((at, ir.type_attribute(attribute, bytes)));
                    attributes.push((at, ir.attribute("align", self.program.align_of(ty))));
                    self.pointer_type(space)
                }
                Passing::Words(words) => {
                    attributes.extend(self.alignment_of_words(ty).map(|it| (at, it)));
                    words
                }
                Passing::Address | Passing::Nothing => generic,
            });
            params.push(passing);
        }
        let returned = if let Passing::Direct(ty) | Passing::Bytes(ty) = result { Some(ty) } else { None };
        let large_result = self.large_size(result_type);
        Prototype {
            result,
            large_result,
            params,
            ty: ir.function_type(returned, &types[..named], fixed.is_some()),
            attributes,
        }
    }

    fn large_size(&self, ty: Ty<'a>) -> Option<u64> {
        self.is_in_memory(ty).then(|| self.program.size_of(ty)).filter(|&size| size > LARGEST_COPIED_CLASS)
    }

    fn result_passing(&self, how: Convention, ty: Ty<'a>) -> Passing<'c> {
        if !self.is_in_memory(ty) {
            return self.value_type(ty).map_or(Passing::Nothing, Passing::Direct);
        }
        let size = self.program.size_of(ty);
        // AMDGCN has too few registers for a large one.
        let is_spilled = self.large_size(ty).is_some() && self.program.target.triple() == Triple::Amdgcn;
        if how == Convention::Private || size == 0 || is_spilled || self.program.is_passed_by_address(ty) {
            return Passing::Address;
        }
        Passing::Bytes(self.words_type(ty))
    }

    fn words_type(&self, ty: Ty<'a>) -> Type<'c> {
        let word = self.program.align_of(ty).min(8);
        self.ir.int_type(word as u32 * 8).array_type((self.program.size_of(ty) / word) as u32).into()
    }

    /// The words carry any smaller alignment. NVPTX would declare a smaller one that is stated, and yet store an
    /// internal function's result as if it had 16.
    fn alignment_of_words(&self, ty: Ty<'a>) -> Option<Attribute> {
        let align = self.program.align_of(ty);
        (align > 8).then(|| self.ir.attribute("alignstack", align))
    }

    fn suits_words(&self, ty: Ty<'a>) -> bool {
        let (size, align) = (self.program.size_of(ty), self.program.align_of(ty));
        let is_whole_words = (4..=16).contains(&align) && size.is_multiple_of(align);
        self.program.target.triple().is_nvptx() && is_whole_words && (1..=LARGEST_IN_WORDS).contains(&size)
    }

    fn param_passing(&self, how: Convention, ty: Ty<'a>, is_variadic: bool) -> Passing<'c> {
        let bytes = || Passing::Bytes(self.ir.bytes_type(self.program.size_of(ty).max(1)));
        match (self.program.repr(ty), how) {
            (Repr::Memory, Convention::Kernel) => bytes(),
            (Repr::Memory, Convention::Public) if !self.program.is_passed_by_address(ty) => {
                if !is_variadic && self.suits_words(ty) { Passing::Words(self.words_type(ty)) } else { bytes() }
            }
            (Repr::Memory | Repr::Void, _) => Passing::Address,
            (Repr::Bool, Convention::Kernel) => Passing::Direct(self.ir.int_type(8)),
            (Repr::Pointer(AddressSpace::Generic), Convention::Kernel) => {
                Passing::Direct(self.pointer_type(self.backend.kernel_pointer_space()))
            }
            _ => Passing::Direct(self.scalar_type(ty)),
        }
    }

    /// How an integer narrower than a register is widened.
    fn extension(&self, ty: Ty<'a>) -> Option<Attribute> {
        match self.program.repr(ty) {
            Repr::Int { bits: ..32, signed: true } => Some(self.ir.attribute("signext", 0)),
            Repr::Int { bits: ..32, signed: false } | Repr::Bool => Some(self.ir.attribute("zeroext", 0)),
            _ => None,
        }
    }
}
