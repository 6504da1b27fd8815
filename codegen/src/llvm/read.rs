//! Reads finished IR through one kind of handle, so that the same code serves instructions and constant expressions.
//!
//! A question must suit the value that it is put to, as in LLVM's own interface: only a load has a load's alignment.

use std::borrow::Cow;
use std::iter::successors;
use std::marker::PhantomData;
use std::slice;

use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::{AsTypeRef, FunctionType};
use inkwell::values::{AsValueRef, CallSiteValue, FunctionValue, GlobalValue};
use llvm_sys::core::*;
use llvm_sys::prelude::{LLVMBasicBlockRef, LLVMBool, LLVMTypeRef, LLVMUseRef, LLVMValueRef};
use llvm_sys::{
    LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMIntPredicate, LLVMOpcode, LLVMRealPredicate, LLVMTypeKind,
    LLVMValueKind,
};

use super::{Ir, Type, UNNAMED};

/// Any of LLVM's values: an instruction, a constant, a parameter, a block or a symbol.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node<'c>(pub(super) LLVMValueRef, PhantomData<&'c ()>);

/// Defines methods that each put one question to LLVM and convert the answer.
macro_rules! questions {
    ($($(#[$doc:meta])* fn $name:ident($($arg:ident),*) -> $result:ty = $ask:ident $(=> $convert:expr)?;)*) => {$(
        $(#[$doc])*
        pub fn $name(self $(, $arg: u32)*) -> $result {
            // SAFETY: the value is live, and the caller asks only what suits it.
            unsafe { $($convert)?($ask(self.0 $(, $arg)*)) }
        }
    )*};
}

fn is_true(answer: LLVMBool) -> bool {
    answer != 0
}

pub(super) fn node<'c>(value: LLVMValueRef) -> Node<'c> {
    Node(value, PhantomData)
}

pub(super) fn optional<'c>(value: LLVMValueRef) -> Option<Node<'c>> {
    (!value.is_null()).then(|| node(value))
}

/// # Safety
/// The block must be live.
unsafe fn block<'c>(block: LLVMBasicBlockRef) -> Node<'c> {
    // SAFETY: as the caller promises.
    node(unsafe { LLVMBasicBlockAsValue(block) })
}

/// # Safety
/// The type must be live.
unsafe fn basic<'c>(ty: LLVMTypeRef) -> Option<Type<'c>> {
    use LLVMTypeKind::*;
    // SAFETY: as the caller promises. The kinds that inkwell has no basic type for are left out.
    unsafe {
        match LLVMGetTypeKind(ty) {
            LLVMVoidTypeKind | LLVMLabelTypeKind | LLVMFunctionTypeKind | LLVMMetadataTypeKind | LLVMTokenTypeKind => {
                None
            }
            _ => Some(Type::new(ty)),
        }
    }
}

/// # Safety
/// `ask` must return the start of bytes that live as long as the module, and store their number.
unsafe fn bytes<'c, T>(ask: impl FnOnce(&mut usize) -> *const T) -> &'c [u8] {
    let mut length = 0;
    let start = ask(&mut length);
    // SAFETY: as the caller promises.
    if length == 0 { &[] } else { unsafe { slice::from_raw_parts(start.cast(), length) } }
}

/// The number of the address space of a pointer type.
pub fn space_number(ty: Type) -> Option<u32> {
    // SAFETY: the type is live, and is a pointer's.
    ty.is_pointer_type().then(|| unsafe { LLVMGetPointerAddressSpace(ty.as_type_ref()) })
}

impl<'c> Ir<'c> {
    pub fn functions(&self) -> impl Iterator<Item = Node<'c>> {
        self.module.get_functions().map(|function| node(function.as_value_ref()))
    }

    pub fn variables(&self) -> impl Iterator<Item = Node<'c>> {
        self.module.get_globals().map(|variable| node(variable.as_value_ref()))
    }

    /// The functions and variables that the module defines, without LLVM's own.
    pub fn symbols(&self) -> impl Iterator<Item = Node<'c>> {
        let all = self.functions().chain(self.variables());
        all.filter(|symbol| !symbol.is_declaration() && !symbol.name().starts_with("llvm."))
    }
}

impl<'c> Node<'c> {
    questions! {
        fn kind() -> LLVMValueKind = LLVMGetValueKind;
        /// `None` for what yields no value.
        fn ty() -> Option<Type<'c>> = LLVMTypeOf => basic;
        fn operand(index) -> Self = LLVMGetOperand => node;
        fn is_constant() -> bool = LLVMIsConstant => is_true;
        /// Whether this is undefined or poison.
        fn is_undefined() -> bool = LLVMIsUndef => is_true;
        fn element(index) -> Option<Self> = LLVMGetAggregateElement => optional;
        fn alignment() -> u64 = LLVMGetAlignment => u64::from;
        fn is_volatile() -> bool = LLVMGetVolatile => is_true;
        fn ordering() -> LLVMAtomicOrdering = LLVMGetOrdering;
        fn success_ordering() -> LLVMAtomicOrdering = LLVMGetCmpXchgSuccessOrdering;
        fn scope() -> u32 = LLVMGetAtomicSyncScopeID;
        fn update() -> LLVMAtomicRMWBinOp = LLVMGetAtomicRMWBinOp;
        fn integer_predicate() -> LLVMIntPredicate = LLVMGetICmpPredicate;
        fn float_predicate() -> LLVMRealPredicate = LLVMGetFCmpPredicate;
        fn fast_math_flags() -> u32 = LLVMGetFastMathFlags;
        /// Whether the operand of a `zext` is known not to be negative.
        fn is_non_negative() -> bool = LLVMGetNNeg => is_true;
        /// Whether the operands of an `or` are known to have no bit in common.
        fn is_disjoint() -> bool = LLVMGetIsDisjoint => is_true;
        fn is_in_bounds() -> bool = LLVMIsInBounds => is_true;
        fn indexed_type() -> Option<Type<'c>> = LLVMGetGEPSourceElementType => basic;
        fn allocated_type() -> Option<Type<'c>> = LLVMGetAllocatedType => basic;
        /// The lane that a shuffle picks, or `None` if any will do.
        fn picked_lane(index) -> Option<usize> = LLVMGetMaskValue => (|lane| usize::try_from(lane).ok());
        fn callee() -> Self = LLVMGetCalledValue => node;
        fn called_type() -> FunctionType<'c> = LLVMGetCalledFunctionType => FunctionType::new;
        fn has_side_effects() -> bool = LLVMGetInlineAsmHasSideEffects => is_true;
        fn is_declaration() -> bool = LLVMIsDeclaration => is_true;
        fn initialiser() -> Option<Self> = LLVMGetInitializer => optional;
        fn as_function() -> Option<FunctionValue<'c>> = LLVMIsAFunction => FunctionValue::new;
        fn is_symbol() -> bool = LLVMIsAGlobalValue => (|it: LLVMValueRef| !it.is_null());
        fn as_symbol() -> GlobalValue<'c> = LLVMIsAGlobalValue => GlobalValue::new;
        /// The line of source that an instruction came from, or zero.
        fn line() -> u32 = LLVMGetDebugLocLine;
        fn column() -> u32 = LLVMGetDebugLocColumn;
        /// The function that holds an instruction.
        fn function() -> Self = LLVMGetInstructionParent => (|it| node(LLVMGetBasicBlockParent(it)));
        /// A block's last instruction.
        fn terminator() -> Self = LLVMValueAsBasicBlock => (|it| node(LLVMGetBasicBlockTerminator(it)));
        /// What a switch compares with to choose a successor after the first.
        fn case_value(successor) -> Self = LLVMGetSwitchCaseValue => node;
    }

    /// The operation of an instruction or a constant expression.
    pub fn opcode(self) -> Option<LLVMOpcode> {
        // SAFETY: the value is live and of the kind that each question needs.
        unsafe {
            match self.kind() {
                LLVMValueKind::LLVMInstructionValueKind => Some(LLVMGetInstructionOpcode(self.0)),
                LLVMValueKind::LLVMConstantExprValueKind => Some(LLVMGetConstOpcode(self.0)),
                _ => None,
            }
        }
    }

    /// Whether this is a constant that is zero, null, undefined or poison.
    pub fn is_blank(self) -> bool {
        // SAFETY: the value is live.
        unsafe { is_true(LLVMIsNull(self.0)) || is_true(LLVMIsUndef(self.0)) }
    }

    /// One of LLVM's own attributes of a function or a call.
    pub fn attribute(self, at: AttributeLoc, name: &str) -> Option<Attribute> {
        let kind = Attribute::get_named_enum_kind_id(name);
        match self.as_function() {
            Some(function) => function.get_enum_attribute(at, kind),
            // SAFETY: the value is a live call.
            None => unsafe { CallSiteValue::new(self.0) }.get_enum_attribute(at, kind),
        }
    }

    /// The value of one of a function's string attributes.
    pub fn property(self, name: &str) -> Option<String> {
        let attribute = self.as_function()?.get_string_attribute(AttributeLoc::Function, name)?;
        Some(attribute.get_string_value().to_string_lossy().into_owned())
    }

    pub fn name(self) -> Cow<'c, str> {
        // SAFETY: the value is live, and owns its name.
        String::from_utf8_lossy(unsafe { bytes(|length| LLVMGetValueName2(self.0, length)) })
    }

    /// The file of [`Self::line`].
    pub fn file(self) -> Cow<'c, str> {
        let mut length = 0;
        // SAFETY: the instruction is live, and the context owns the name.
        String::from_utf8_lossy(unsafe {
            let start = LLVMGetDebugLocFilename(self.0, &mut length);
            bytes(|count| {
                *count = length as usize;
                start
            })
        })
    }

    /// The contents of a constant array of bytes.
    pub fn data(self) -> &'c [u8] {
        // SAFETY: the constant is live, and owns its data.
        unsafe { bytes(|length| LLVMGetAsString(self.0, length)) }
    }

    /// The text and the constraints of inline assembly.
    pub fn assembly(self) -> [Cow<'c, str>; 2] {
        // SAFETY: the value is live, and owns both strings.
        [LLVMGetInlineAsmAsmString, LLVMGetInlineAsmConstraintString]
            .map(|ask| String::from_utf8_lossy(unsafe { bytes(|length| ask(self.0, length)) }))
    }

    /// Bits `64 * index` and up of a constant integer or floating-point number that has `width` bits.
    pub fn limb(self, width: u32, index: u32) -> u64 {
        // SAFETY: the constant is live. A builder folds operations on constants, and inserts nothing.
        unsafe {
            let context = LLVMGetTypeContext(LLVMTypeOf(self.0));
            let integer = LLVMIntTypeInContext(context, width);
            let mut bits = LLVMConstBitCast(self.0, integer);
            if width > 64 {
                let builder = LLVMCreateBuilderInContext(context);
                bits = LLVMBuildLShr(builder, bits, LLVMConstInt(integer, u64::from(index) * 64, 0), UNNAMED);
                bits = LLVMConstTrunc(bits, LLVMInt64TypeInContext(context));
                LLVMDisposeBuilder(builder);
            }
            LLVMConstIntGetZExtValue(bits)
        }
    }

    /// The sign-extended value of a constant integer of at most 64 bits.
    pub fn integer(self) -> Option<i64> {
        let is_narrow = matches!(self.ty(), Some(Type::IntType(ty)) if ty.get_bit_width() <= 64);
        let is_number = is_narrow && self.kind() == LLVMValueKind::LLVMConstantIntValueKind;
        // SAFETY: the value is live, and is such a constant.
        is_number.then(|| unsafe { LLVMConstIntGetSExtValue(self.0) })
    }

    pub fn operands(self) -> impl Iterator<Item = Self> {
        // SAFETY: the value is live.
        (0..unsafe { LLVMGetNumOperands(self.0) } as u32).map(move |index| self.operand(index))
    }

    /// The operands of a call, without the callee.
    pub fn arguments(self) -> impl Iterator<Item = Self> {
        // SAFETY: the call is live.
        (0..unsafe { LLVMGetNumArgOperands(self.0) }).map(move |index| self.operand(index))
    }

    /// The path to the member that `extractvalue` or `insertvalue` names.
    pub fn indices(self) -> &'c [u32] {
        // SAFETY: the instruction is live, and owns at least one index.
        unsafe { slice::from_raw_parts(LLVMGetIndices(self.0), LLVMGetNumIndices(self.0) as usize) }
    }

    /// Each block that leads to a phi, with the value that it brings.
    pub fn incoming(self) -> impl Iterator<Item = (Self, Self)> {
        // SAFETY: the phi is live, and the indices are below its count.
        unsafe {
            (0..LLVMCountIncoming(self.0)).map(move |at| (block(LLVMGetIncomingBlock(self.0, at)), self.operand(at)))
        }
    }

    /// The blocks that a terminator may jump to. A switch's default is first.
    pub fn successors(self) -> impl DoubleEndedIterator<Item = Self> {
        // SAFETY: the terminator is live, and the indices are below its count.
        unsafe { (0..LLVMGetNumSuccessors(self.0)).map(move |index| block(LLVMGetSuccessor(self.0, index))) }
    }

    pub fn has_one_use(self) -> bool {
        self.users().take(2).count() == 1
    }

    /// An instruction's metadata of this kind.
    pub fn metadata(self, kind: &str) -> Option<Self> {
        // SAFETY: the instruction is live, and the name comes with its length.
        unsafe {
            let kind = LLVMGetMDKindIDInContext(LLVMGetValueContext(self.0), kind.as_ptr().cast(), kind.len() as u32);
            optional(LLVMGetMetadata(self.0, kind))
        }
    }

    /// One entry for each use.
    pub fn users(self) -> impl Iterator<Item = Self> {
        let present = |it: LLVMUseRef| (!it.is_null()).then_some(it);
        // SAFETY: the value and its uses are live.
        unsafe {
            successors(present(LLVMGetFirstUse(self.0)), move |&it| present(LLVMGetNextUse(it)))
                .map(|it| node(LLVMGetUser(it)))
        }
    }

    pub fn parameters(self) -> impl Iterator<Item = Self> {
        // SAFETY: the function is live, and the indices are below its count.
        unsafe { (0..LLVMCountParams(self.0)).map(move |index| node(LLVMGetParam(self.0, index))) }
    }

    /// A function's blocks, from its entry on.
    pub fn blocks(self) -> impl Iterator<Item = Self> {
        let present = |it: LLVMBasicBlockRef| (!it.is_null()).then_some(it);
        // SAFETY: the function and its blocks are live.
        unsafe {
            successors(present(LLVMGetFirstBasicBlock(self.0)), move |&it| present(LLVMGetNextBasicBlock(it)))
                .map(|it| block(it))
        }
    }

    /// A block's instructions.
    pub fn instructions(self) -> impl Iterator<Item = Self> {
        // SAFETY: the block and its instructions are live.
        unsafe {
            let first = optional(LLVMGetFirstInstruction(LLVMValueAsBasicBlock(self.0)));
            successors(first, |it| optional(LLVMGetNextInstruction(it.0))).inspect(fetch_ahead)
        }
    }

    /// The function that an instruction calls by name and with the function's own type.
    pub fn direct_callee(self) -> Option<Self> {
        let callee = (self.opcode() == Some(LLVMOpcode::LLVMCall)).then(|| self.callee())?;
        (callee.as_function()?.get_type() == self.called_type()).then_some(callee)
    }
}

/// A long function outgrows the cache, and the processor cannot foresee a walk over it. Its instructions mostly lie in
/// the order of their making, so this asks for the memory of one that comes a little later.
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
fn fetch_ahead(instruction: &Node) {
    // The two lines of the cache that the instruction about 15 places on covers.
    #[cfg(target_arch = "x86_64")]
    for distance in [2208, 2272] {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: a prefetch has no effect on the program, whatever the address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(instruction.0.cast::<i8>().wrapping_add(distance)) }
    }
}
