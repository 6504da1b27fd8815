//! C source that calls builtins, which rcuda and Clang both read.

use std::fmt::Write;

use rcuda_builtins::table::{Builtin, Class, Element, Lowering, MemoryOp, Param, Role, Type};
use rcuda_targets::{AddressSpace, Target, Vendor};

/// The values that a call passes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arguments {
    /// Each constant is its nearest to zero, and each other value may differ from lane to lane.
    Usual,
    /// Each constant is the lowest that its row allows.
    Lowest,
    Highest,
    /// Like `Usual`, but the other values are the same in every lane.
    Uniform,
    /// Like `Usual`, but the other numbers are literals.
    Literal,
    /// Like `Highest`, but pointers are null, which also suits whichever address space Clang expects.
    Null,
}

/// One line for each builtin, with a kernel whose name is `call` and the builtin's.
pub fn kernels(builtins: &[&Builtin], target: &Target, arguments: Arguments) -> String {
    builtins.iter().map(|builtin| kernel(builtin, target, arguments) + "\n").collect()
}

pub fn kernel(builtin: &Builtin, target: &Target, arguments: Arguments) -> String {
    let named = builtin.params().iter().zip(1..).filter(|(param, _)| param.role != Role::SpaceName);
    let mut args: Vec<_> = named.map(|(param, slot)| argument(builtin, param, slot, target, arguments)).collect();
    if builtin.lowering == Lowering::Printf {
        args = vec![r#""%d\n""#.into(), "*m".into()];
    }
    let mut call = format!("{}({})", builtin.name(), args.join(", "));
    if builtin.result != (Type { element: Element::Void, lanes: 1, pointee: None }) {
        call = format!("__auto_type result = {call}; *(volatile __typeof__(result) *)m = result");
    }
    format!("__attribute__((device_kernel)) void call{}(char *m) {{ {call}; }}", builtin.name())
}

fn argument(builtin: &Builtin, param: &Param, slot: usize, target: &Target, arguments: Arguments) -> String {
    let pick = |low: i64, high: i64| match arguments {
        Arguments::Lowest => low.to_string(),
        Arguments::Highest | Arguments::Null => high.to_string(),
        _ => 0.clamp(low, high).to_string(),
    };
    let is_atomic_control = matches!(builtin.lowering, Lowering::Atomic(_))
        && builtin.vendor.is_none()
        && (param.ty.element, param.ty.pointee) == (Element::Int, None);
    let is_plain_pointer = param.ty.pointee.is_some_and(|to| to.space != AddressSpace::BUFFER_RESOURCE)
        && param.role == Role::Value
        // Clang deduces the type of a packed addition from its pointer.
        && !builtin.name().contains("atomic_fadd_v2")
        && !matches!(param.ty.element, Element::Variable(..));
    match param.role {
        Role::Constant(low, high) => pick(low, high),
        Role::OneOf(mask) => pick(mask.trailing_zeros().into(), mask.ilog2().into()),
        Role::TransferSize => pick(1, 4),
        Role::Saturation => pick(0, target.supports(None, "!ptx65").into()),
        Role::Literal => r#""1""#.into(),
        Role::ScopeName | Role::SpaceName => r#""agent""#.into(),
        Role::HipScope => pick(1, 5),
        // An order or a scope that is not a constant costs a copy of the operation for each of its values.
        _ if is_atomic_control && arguments != Arguments::Uniform => pick(0, 5),
        _ if builtin.lowering == Lowering::Memory(MemoryOp::Allocate) => "(unsigned char)*m".into(),
        _ if param.ty.element == Element::Bool && builtin.lowering == Lowering::Assume => "*m > 0".into(),
        _ if arguments == Arguments::Null && is_plain_pointer => "0".into(),
        _ if arguments == Arguments::Literal && param.ty.pointee.is_none() => {
            format!("({}){{32}}", type_name(param.ty, target))
        }
        _ => {
            let ty = match param.role {
                Role::Indirect if param.ty.lanes == 8 && is_amd(target) => "__amdgpu_texture_t".into(),
                _ => type_name(param.ty, target),
            };
            let volatile = if arguments == Arguments::Uniform { "" } else { "volatile" };
            format!("*({volatile} __typeof__({ty}) *)(m + {})", 256 * slot)
        }
    }
}

/// Only AMD's targets name the types of its descriptors.
fn is_amd(target: &Target) -> bool {
    target.triple().vendor() == Some(Vendor::Amd)
}

fn type_name(ty: Type, target: &Target) -> String {
    let mut name = match ty.element {
        Element::Variable(_, Class::Unsigned) => "unsigned",
        Element::Variable(_, Class::Floating | Class::FloatingLanes) => "float",
        Element::Variable(..) => "int",
        Element::Bool => "_Bool",
        element => element.name(),
    }
    .to_owned();
    // Clang converts freely between GCC's vectors and either spelling of a half, but those cannot have three lanes.
    match ty.lanes {
        1 => {}
        lanes if lanes.is_power_of_two() => {
            _ = write!(name, " __attribute__((vector_size({lanes} * sizeof({}))))", name.clone())
        }
        lanes => _ = write!(name, " __attribute__((ext_vector_type({lanes})))"),
    }
    match ty.pointee.map(|pointee| pointee.space) {
        None => name,
        Some(AddressSpace::BUFFER_RESOURCE) if is_amd(target) => "__amdgpu_buffer_rsrc_t".into(),
        Some(AddressSpace::Generic) => format!("__typeof__({name}) *"),
        Some(space) => {
            format!("__typeof__({name}) __attribute__((address_space({}))) *", target.address_space_number(space))
        }
    }
}
