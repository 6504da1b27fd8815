//! Frees small arrays from the stack although a variable indexes them: each such access chooses among the elements.

use inkwell::IntPredicate;
use inkwell::targets::TargetData;
use inkwell::values::{FunctionValue, InstructionOpcode as Op};
use llvm_sys::LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic;

use crate::llvm::{Ir, Node, Step, Type, Value, align_after};

/// An array stays on the stack if its accesses would together choose among more registers than this.
const MOST_CHOICES: u64 = 96;
const REGISTER_BYTES: u64 = 4;

/// An address within a slot.
#[derive(Clone)]
struct Address<'c> {
    pointer: Node<'c>,
    offset: i64,
    steps: Vec<Step<'c>>,
}

/// A load or a store whose address is not constant.
struct Access<'c> {
    instruction: Node<'c>,
    ty: Type<'c>,
    address: Address<'c>,
    /// The offsets that it can have without leaving the slot.
    places: Vec<u64>,
}

/// A function's stack slots.
pub fn of<'c>(function: FunctionValue<'c>) -> impl Iterator<Item = Node<'c>> {
    let entry = Node::of(function).blocks().take(1).flat_map(Node::instructions);
    entry.filter(|instruction| instruction.operation() == Some(Op::Alloca))
}

/// Leaves only constant offsets into each slot for which that is cheap, and says whether there were any.
pub fn choose_elements<'c>(ir: &Ir<'c>, layout: &TargetData, function: FunctionValue<'c>) -> bool {
    let mut has_changed = false;
    for slot in Vec::from_iter(of(function)) {
        for access in variable_accesses(layout, slot).unwrap_or_default() {
            rewrite(ir, slot, &access);
            has_changed = true;
        }
    }
    has_changed
}

/// `None` if the slot has to stay in memory.
fn variable_accesses<'c>(layout: &TargetData, slot: Node<'c>) -> Option<Vec<Access<'c>>> {
    let size = slot.slot_size(layout).filter(|&size| size <= MOST_CHOICES * REGISTER_BYTES)?;
    let (mut accesses, mut choices) = (Vec::new(), 0);
    let mut pending = vec![Address { pointer: slot, offset: 0, steps: Vec::new() }];
    while let Some(address) = pending.pop() {
        for user in address.pointer.users() {
            let value = match user.operation()? {
                Op::GetElementPtr => {
                    let (offset, steps) = user.steps(layout)?;
                    let (offset, steps) = (address.offset.checked_add(offset)?, [&address.steps[..], &steps].concat());
                    pending.push(Address { pointer: user, offset, steps });
                    continue;
                }
                Op::Call if user.callee().name().starts_with("llvm.lifetime.") => continue,
                Op::Load => user,
                Op::Store if user.operand(0) != address.pointer => user.operand(0),
                _ => return None,
            };
            let ty = value.ty().filter(|ty| !ty.is_struct_type() && !ty.is_array_type())?;
            if user.is_volatile() || user.ordering() != LLVMAtomicOrderingNotAtomic {
                return None;
            }
            if !address.steps.is_empty() {
                let (width, align) = (layout.get_store_size(&ty), user.alignment().min(slot.alignment()));
                let places = (0..=size.checked_sub(width)?).step_by(align as usize);
                let places = Vec::from_iter(places.filter(|&place| address.can_be(place)));
                choices += places.len().checked_sub(1)? as u64 * width.div_ceil(REGISTER_BYTES);
                accesses.push(Access { instruction: user, ty, address: address.clone(), places });
            }
        }
    }
    (choices <= MOST_CHOICES).then_some(accesses)
}

impl<'c> Address<'c> {
    /// What the variable part is a multiple of.
    fn stride(&self) -> u64 {
        self.steps.iter().map(|step| step.size).fold(0, greatest_common_divisor)
    }

    fn can_be(&self, place: u64) -> bool {
        self.offset.abs_diff(place as i64).is_multiple_of(self.stride())
    }

    /// The variable part, in strides. The low bits tell the few places apart.
    fn strides(&self, ir: &Ir<'c>) -> Value<'c> {
        let terms = self.steps.iter().map(|step| {
            let index = ir.resize(step.index.value(), ir.int_type(32), true);
            ir.binary(Op::Mul, index, ir.i32((step.size / self.stride()) as i64))
        });
        terms.fold(ir.i32(0), |sum, term| ir.binary(Op::Add, term, sum))
    }
}

fn greatest_common_divisor(left: u64, right: u64) -> u64 {
    if right == 0 { left } else { greatest_common_divisor(right, left % right) }
}

fn rewrite<'c>(ir: &Ir<'c>, slot: Node<'c>, Access { instruction, ty, address, places }: &Access<'c>) {
    ir.position_before(*instruction);
    let strides = address.strides(ir);
    let elements = places.iter().map(|&place| {
        let wanted = ir.i32((place as i64).wrapping_sub(address.offset) / address.stride() as i64);
        let is_chosen = if places.len() == 1 { ir.bool(true) } else { ir.compare(IntPredicate::EQ, strides, wanted) };
        let (pointer, align) = (ir.offset(slot.value(), place), align_after(slot.alignment(), place));
        (is_chosen, pointer, align, ir.load(*ty, pointer, align))
    });
    if instruction.operation() == Some(Op::Store) {
        let new = instruction.operand(0).value();
        elements
            .for_each(|(is_chosen, pointer, align, old)| _ = ir.store(ir.select(is_chosen, new, old), pointer, align));
    } else {
        let choose = |rest, (is_chosen, _, _, element)| {
            Some(Option::map_or(rest, element, |it| ir.select(is_chosen, element, it)))
        };
        instruction.replace_with(Node::of(elements.fold(None, choose).expect("an access has a place")));
    }
    instruction.erase_if_unused();
}
