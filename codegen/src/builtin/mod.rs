//! Lowers calls to builtins, family by family.
//!
//! Sema has checked each call against its row and the target, so nothing emitted here can make LLVM abort. No code
//! here knows a builtin by name.

mod amdgpu;
mod atomic;
mod atomic_ptx;
mod intrinsic;
mod memory;
mod nvptx;
mod portable;
mod printf;
mod pure;

use rcuda_builtins::table::{Builtin, Lowering, Operand, Role};
use rcuda_frontend::token::Span;
use rcuda_sema::tree::{Expr, Repr, Ty};

use crate::llvm::{Type, Value, constant};
use crate::lower::Body;
use intrinsic::coerce;

/// A call to a builtin, with its arguments evaluated.
pub struct Call<'a, 'c> {
    pub builtin: &'static Builtin,
    pub result: Ty<'a>,
    pub args: &'a [Expr<'a>],
    /// The value of each argument; for a class, its address. A `bool` is an `i1`.
    pub values: Vec<Value<'c>>,
    pub span: Span,
}

/// Emits the call and returns its value, unless that is `void`.
pub fn lower<'a, 'c>(body: &mut Body<'_, 'a, 'c>, call: &Call<'a, 'c>) -> Option<Value<'c>> {
    let produced = match call.builtin.lowering {
        Lowering::Intrinsic => intrinsic::of_row(body, call),
        Lowering::Pure(op) => Some(pure::lower(body, call, op)),
        Lowering::Memory(op) => memory::lower(body, call, op),
        Lowering::Atomic(op) => atomic::lower(body, call, op),
        Lowering::Portable(op) => portable::lower(body, call, op),
        Lowering::Nvptx(op) => nvptx::lower(body, call, op),
        Lowering::Amdgpu(op) => amdgpu::lower(body, call, op),
        Lowering::Printf => Some(printf::lower(body, call)),
        Lowering::Reflect => Some(body.reflect(call.literal(body, 0))),
        Lowering::Assume => body.ir.intrinsic("llvm.assume", &[], &call.values),
        // Sema has made a call to a function of the library in place of a `Library` builtin.
        Lowering::Unreachable | Lowering::Ignore | Lowering::Library => None,
    };
    if call.builtin.is_noreturn {
        body.unreachable();
    }
    call.deliver(body, produced?)
}

impl<'a, 'c> Call<'a, 'c> {
    fn role(&self, index: usize) -> Role {
        self.builtin.params().get(index).map_or(Role::Value, |param| param.role)
    }

    /// The value of an argument that must be a constant.
    fn constant(&self, index: usize) -> u64 {
        constant(self.values[index]).unwrap_or_default()
    }

    /// The text of an argument that must be a string literal.
    fn literal(&self, body: &Body<'_, 'a, 'c>, index: usize) -> &'a [u8] {
        body.program.literal_text(self.args[index]).unwrap_or_default()
    }

    /// The type of the result, for a row that has one.
    fn result_type(&self, body: &Body<'_, 'a, 'c>) -> Type<'c> {
        stored_type(body, self.result)
    }

    /// What a pointer argument points to.
    fn pointee(&self, index: usize) -> Ty<'a> {
        let ty = self.args[index].ty;
        ty.pointee().unwrap_or(ty)
    }

    fn load(&self, body: &Body<'_, 'a, 'c>, index: usize) -> Value<'c> {
        let ty = self.pointee(index);
        body.ir.load(stored_type(body, ty), self.values[index], body.program.align_of(ty))
    }

    fn store(&self, body: &Body<'_, 'a, 'c>, index: usize, value: Value<'c>) {
        let ty = self.pointee(index);
        body.ir.store(coerce(body, value, stored_type(body, ty)), self.values[index], body.program.align_of(ty));
    }

    /// The values that the row passes on.
    fn operands(&self, body: &Body<'_, 'a, 'c>) -> Vec<Value<'c>> {
        let value = |operand: &Operand| match *operand {
            Operand::Argument(index) => match self.role(index.into()) {
                Role::Indirect => self.load(body, index.into()),
                // Unfrozen, a value that only one lane sets lets LLVM remove the test that picks that lane.
                Role::Shuffled => body.ir.freeze(self.values[usize::from(index)]),
                Role::Uniform => {
                    let own = self.values[usize::from(index)];
                    intrinsic::value(body, "amdgcn.readfirstlane", &[own.get_type()], &[own])
                }
                _ => self.values[usize::from(index)],
            },
            Operand::Number(number) => body.ir.i32(number.into()),
            Operand::Undefined | Operand::Result => body.ir.poison(self.result_type(body)),
        };
        self.builtin.operands().iter().map(value).collect()
    }

    /// Shares what a lowering produced among the result and the outputs.
    fn deliver(&self, body: &Body<'_, 'a, 'c>, produced: Value<'c>) -> Option<Value<'c>> {
        let mut members = intrinsic::members(body.ir, produced).into_iter();
        let result = body.value_type(self.result).and_then(|ty| match ty {
            Type::VectorType(vector) if members.len() == vector.get_size() as usize => {
                Some(body.ir.assemble(ty, members.by_ref().map(|lane| coerce(body, lane, vector.get_element_type()))))
            }
            _ => Some(coerce(body, members.next()?, ty)),
        });
        let outputs = (0..self.args.len()).filter(|&index| self.role(index) == Role::Output);
        outputs.zip(members).for_each(|(index, member)| self.store(body, index, member));
        result
    }
}

/// The type of an object as one load reads it. What has no type as a value is an integer of its size.
fn stored_type<'a, 'c>(body: &Body<'_, 'a, 'c>, ty: Ty<'a>) -> Type<'c> {
    let own = body.value_type(ty).filter(|_| !ty.is_bool());
    own.unwrap_or_else(|| body.ir.int_type(body.program.size_of(ty) as u32 * 8))
}

/// What kind of number a scalar, or each lane of a vector, is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Number {
    Signed,
    Unsigned,
    Floating,
}

impl Number {
    fn of<'a>(body: &Body<'_, 'a, '_>, ty: Ty<'a>) -> Number {
        match body.program.repr(if ty.is_vector() { ty.element() } else { ty }) {
            Repr::Float(_) => Number::Floating,
            Repr::Int { signed: true, .. } => Number::Signed,
            _ => Number::Unsigned,
        }
    }

    fn pick<T>(self, signed: T, unsigned: T, floating: T) -> T {
        match self {
            Number::Signed => signed,
            Number::Unsigned => unsigned,
            Number::Floating => floating,
        }
    }
}
