//! Frees arrays from the stack although a variable indexes them. An access to a small one chooses among the elements,
//! and one that is never read needs no stores.

use inkwell::IntPredicate;
use inkwell::targets::TargetData;
use inkwell::values::{FunctionValue, InstructionOpcode as Op};

use crate::llvm::{Ir, Node, Step, Type, Value, align_after};

/// An array stays on the stack if its accesses would together choose among more registers than this.
const MOST_CHOICES: u64 = 128;
/// It also stays if they would on average choose among more elements than this, which takes longer than an access.
const MOST_MEAN_PLACES: usize = 12;
/// An address is followed through this many variable indices.
const MOST_STEPS: usize = 16;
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

/// Erases the stores to each slot that nothing reads.
pub fn drop_unread(layout: &TargetData, function: FunctionValue) {
    for accesses in Vec::from_iter(of(function).filter_map(|slot| accesses(layout, slot))) {
        if accesses.iter().all(|(access, _)| access.operation() == Some(Op::Store)) {
            accesses.iter().for_each(|(store, _)| store.erase_if_unused());
        }
    }
}

/// `None` if anything but plain loads and stores uses the slot.
fn accesses<'c>(layout: &TargetData, slot: Node<'c>) -> Option<Vec<(Node<'c>, Address<'c>)>> {
    let (mut accesses, mut pending) = (Vec::new(), vec![Address { pointer: slot, offset: 0, steps: Vec::new() }]);
    while let Some(address) = pending.pop() {
        for user in address.pointer.users() {
            match user.operation()? {
                Op::GetElementPtr if address.steps.len() < MOST_STEPS => {
                    let (offset, steps) = user.steps(layout)?;
                    let (offset, steps) = (address.offset.checked_add(offset)?, [&address.steps[..], &steps].concat());
                    pending.push(Address { pointer: user, offset, steps });
                }
                Op::Call if user.callee().name().starts_with("llvm.lifetime.") => {}
                _ => {
                    let (_, value) = user.access()?;
                    accesses
                        .push((user.is_plain_access() && value != address.pointer).then(|| (user, address.clone()))?);
                }
            }
        }
    }
    Some(accesses)
}

/// `None` if the slot has to stay in memory.
fn variable_accesses<'c>(layout: &TargetData, slot: Node<'c>) -> Option<Vec<Access<'c>>> {
    let size = slot.slot_size(layout).filter(|&size| size <= MOST_CHOICES * REGISTER_BYTES)?;
    let (mut variable, mut choices) = (Vec::new(), 0);
    for (instruction, address) in accesses(layout, slot)? {
        let ty = instruction.access()?.1.ty().filter(|ty| !ty.is_struct_type() && !ty.is_array_type())?;
        if !address.steps.is_empty() {
            let (width, align) = (layout.get_store_size(&ty), instruction.alignment().min(slot.alignment()));
            let (places, (least, stride)) = ((0..=size.checked_sub(width)?).step_by(align as usize), address.grid());
            let places = Vec::from_iter(places.filter(|&place| least.abs_diff(place as i64).is_multiple_of(stride)));
            choices += places.len().checked_sub(1)? as u64 * width.div_ceil(REGISTER_BYTES);
            variable.push(Access { instruction, ty, address, places });
        }
    }
    let places = variable.iter().map(|access| access.places.len()).sum::<usize>();
    (choices <= MOST_CHOICES && places <= MOST_MEAN_PLACES * variable.len()).then_some(variable)
}

impl<'c> Address<'c> {
    /// An offset that it may have, and what all its offsets differ by multiples of.
    fn grid(&self) -> (i64, u64) {
        self.steps.iter().fold((self.offset, 0), |(offset, stride), step| {
            let (count, bits) = step.index.known_low_bits();
            let own = step.size.checked_mul(1 << count).unwrap_or(step.size);
            (offset.wrapping_add(step.size.wrapping_mul(bits) as i64), greatest_common_divisor(stride, own))
        })
    }

    /// What the sizes of the steps are multiples of.
    fn unit(&self) -> u64 {
        self.steps.iter().map(|step| step.size).fold(0, greatest_common_divisor)
    }

    /// The variable part, in units. The low bits tell the few places apart.
    fn units(&self, ir: &Ir<'c>) -> Value<'c> {
        let terms = self.steps.iter().map(|step| {
            let index = ir.resize(step.index.value(), ir.int_type(32), true);
            ir.binary(Op::Mul, index, ir.i32((step.size / self.unit()) as i64))
        });
        terms.fold(ir.i32(0), |sum, term| ir.binary(Op::Add, term, sum))
    }
}

fn greatest_common_divisor(left: u64, right: u64) -> u64 {
    if right == 0 { left } else { greatest_common_divisor(right, left % right) }
}

fn rewrite<'c>(ir: &Ir<'c>, slot: Node<'c>, Access { instruction, ty, address, places }: &Access<'c>) {
    ir.position_before(*instruction);
    let units = address.units(ir);
    let elements = places.iter().map(|&place| {
        let wanted = ir.i32((place as i64).wrapping_sub(address.offset) / address.unit() as i64);
        let is_chosen = if places.len() == 1 { ir.bool(true) } else { ir.compare(IntPredicate::EQ, units, wanted) };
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
