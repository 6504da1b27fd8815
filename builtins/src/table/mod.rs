//! One row for each builtin: its prototype, the features it needs and its lowering.
//!
//! The rows are the C prototypes under `tables/`, whose notation `tables/types.h` explains. The build turns them into
//! one sorted array that holds no pointers, so it costs nothing until a name is looked up.

mod lowering;
mod prototype;

pub use lowering::*;
pub use prototype::*;

use rcuda_targets::{AddressSpace, Target, Unsupported, Vendor};

/// Part of one of the generated pools.
#[derive(Clone, Copy, Debug)]
struct Run(u32, u16);

impl Run {
    fn range(self) -> std::ops::Range<usize> {
        self.0 as usize..self.0 as usize + usize::from(self.1)
    }
}

pub struct Builtin {
    name: Run,
    features: Run,
    intrinsic: Run,
    params: Run,
    overloads: Run,
    operands: Run,
    /// `None` for a builtin that every target has.
    pub vendor: Option<Vendor>,
    pub result: Type,
    pub lowering: Lowering,
    /// Whether more arguments may follow the parameters, with the default promotions.
    pub is_variadic: bool,
    pub is_noreturn: bool,
}

mod rows {
    include!(concat!(env!("OUT_DIR"), "/tables.rs"));
}

impl Builtin {
    pub fn name(&self) -> &'static str {
        &rows::TEXT[self.name.range()]
    }

    /// The feature expression, in the notation of [`Target::admit`]; empty if there is none.
    pub fn features(&self) -> &'static str {
        &rows::TEXT[self.features.range()]
    }

    pub fn params(&self) -> &'static [Param] {
        &rows::PARAMS[self.params.range()]
    }

    /// The LLVM intrinsic, without `llvm.` and its overloaded types; empty if the lowering needs none.
    pub fn intrinsic(&self) -> &'static str {
        &rows::TEXT[self.intrinsic.range()]
    }

    /// The values whose types select among the intrinsic's overloads.
    pub fn overloads(&self) -> &'static [Operand] {
        &rows::OPERANDS[self.overloads.range()]
    }

    /// What the lowering works on: unless the row says otherwise, each argument that is not a [`Role::Output`].
    pub fn operands(&self) -> &'static [Operand] {
        &rows::OPERANDS[self.operands.range()]
    }

    /// Whether a call compiles for `target`.
    pub fn is_available(&self, target: &Target) -> bool {
        target.supports(self.vendor, self.features())
    }

    /// Raises `target`'s PTX version to cover a call, or says why it cannot have one.
    pub fn admit(&self, target: &mut Target) -> Result<(), Unsupported> {
        target.admit(self.name(), self.vendor, self.features())
    }
}

impl std::fmt::Debug for Builtin {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

/// Every builtin of every target, sorted by name.
pub fn all() -> &'static [Builtin] {
    &rows::BUILTINS
}

/// The builtin of this name, on any target.
pub fn find(name: &str) -> Option<&'static Builtin> {
    if !name.starts_with("__") {
        return None;
    }
    all().binary_search_by(|builtin| builtin.name().cmp(name)).ok().map(|index| &all()[index])
}

/// The answer of `__has_builtin(name)`.
pub fn has_builtin(name: &str, target: &Target) -> bool {
    find(name).map_or_else(|| is_form(name), |builtin| builtin.is_available(target))
}

/// Whether `name` is a builtin that takes types or unevaluated operands, which sema reads as syntax.
pub fn is_form(name: &str) -> bool {
    name.starts_with("__") && FORMS.split(' ').any(|form| form == name)
}

const FORMS: &str = "__builtin_addressof __builtin_bit_cast __builtin_choose_expr __builtin_constant_p \
    __builtin_convertvector __builtin_vectorelements \
    __builtin_offsetof __builtin_types_compatible_p __has_trivial_destructor __has_virtual_destructor __integer_pack \
    __is_abstract __is_aggregate __is_arithmetic __is_array __is_assignable __is_base_of __is_class __is_compound \
    __is_const __is_constructible __is_convertible __is_convertible_to __is_destructible __is_empty __is_enum \
    __is_final __is_floating_point __is_function __is_fundamental __is_integral __is_lvalue_reference \
    __is_member_function_pointer __is_member_object_pointer __is_member_pointer __is_nothrow_assignable \
    __is_nothrow_constructible __is_nothrow_destructible __is_object __is_pod __is_pointer __is_polymorphic \
    __is_reference __is_rvalue_reference __is_same __is_same_as __is_scalar __is_signed __is_standard_layout \
    __is_trivial __is_trivially_assignable __is_trivially_constructible __is_trivially_copyable \
    __is_trivially_destructible __is_union __is_unsigned __is_void __is_volatile";
