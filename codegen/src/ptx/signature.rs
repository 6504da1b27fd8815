//! How a function is declared, and how its parameters arrive and its result leaves.

use std::fmt::{self, Display, Write};

use inkwell::attributes::AttributeLoc;
use llvm_sys::LLVMCallConv;

use super::code::{List, Operand};
use super::memory::{Access, Address, GENERIC, PARAMETER, space_name};
use super::value::{Kind, Lane, Shape, Value};
use super::{Module, Writer};
use crate::llvm::{Node, Type};

pub const RESULT: &str = "func_retval0";

/// Each of a kernel's attributes, and the directive that states it.
const DIRECTIVES: [(&str, &str); 4] = [
    ("nvvm.maxntid", "maxntid"),
    ("nvvm.reqntid", "reqntid"),
    ("nvvm.minctasm", "minnctapersm"),
    ("nvvm.maxnreg", "maxnreg"),
];
const CLUSTER_ATTRIBUTES: [&str; 3] = ["nvvm.cluster_dim", "nvvm.maxclusterrank", "nvvm.blocksareclusters"];

/// The `.param` variable of a parameter or a result.
#[derive(Clone, Copy)]
pub struct Slot {
    /// `None` for an object that the IR passes by address.
    shape: Option<Shape>,
    size: u64,
    align: u64,
    /// The letter of its type, unless it is an array of bytes.
    letter: Option<char>,
    is_signed: bool,
}

impl Slot {
    pub fn declared(self, name: &str) -> impl Display {
        fmt::from_fn(move |formatter| match (self.letter, self.shape.map(|shape| shape.kind)) {
            (Some('u'), Some(Kind::Pointer(space))) if space != GENERIC => {
                write!(formatter, ".param .u64 .ptr {} .align 1 {name}", space_name(space).unwrap_or_default())
            }
            (Some(letter), _) => write!(formatter, ".param .{letter}{} {name}", 8 * self.size),
            (None, _) => write!(formatter, ".param .align {} .b8 {name}[{}]", self.align, self.size),
        })
    }
}

pub fn is_kernel(function: Node) -> bool {
    function.as_function().is_some_and(|it| it.get_call_conventions() == LLVMCallConv::LLVMPTXKernelCallConv as u32)
}

impl<'m> Module<'m> {
    /// The slot of the result or of a parameter of `function`, which has type `ty`.
    pub(super) fn slot(&self, function: Node<'m>, at: AttributeLoc, ty: Type<'m>) -> Option<Slot> {
        let number = |name| function.attribute(at, name).map(|it| it.get_enum_value());
        let (is_kernel, is_signed) = (is_kernel(function), function.attribute(at, "signext").is_some());
        if let Some(object) = function.attribute(at, "byval") {
            let size = self.layout.get_abi_size(&Type::try_from(object.get_type_value()).ok()?);
            return is_kernel.then_some(Slot { shape: None, size, align: number("align")?, letter: None, is_signed });
        }
        let shape = Shape::of_type(ty)?;
        let (size, align) = (self.layout.get_abi_size(&ty), self.layout.get_abi_alignment(&ty).into());
        let (letter, size) = match shape.kind {
            _ if ty.is_vector_type() && !is_kernel => return None,
            _ if ty.is_array_type() || ty.is_vector_type() => (None, size),
            Kind::Half | Kind::Brain => (None, size),
            Kind::Float | Kind::Double if is_kernel => (Some('f'), size),
            Kind::Int(8 | 16 | 32 | 64) | Kind::Pointer(_) if is_kernel => (Some('u'), size),
            _ if is_kernel => return None,
            _ => (Some('b'), size.max(4)),
        };
        let align = if letter.is_some() { size } else { number("alignstack").unwrap_or(align) };
        Some(Slot { shape: Some(shape), size, align, letter, is_signed })
    }

    /// `None` within says that the function has no result.
    pub(super) fn result_slot(&self, function: Node<'m>) -> Option<Option<Slot>> {
        let ty = Some(function.as_function()?.get_type()).filter(|ty| !ty.is_var_arg())?;
        ty.get_return_type().map_or(Some(None), |ty| self.slot(function, AttributeLoc::Return, ty).map(Some))
    }

    /// Each parameter with its slot.
    pub(super) fn parameters(&self, function: Node<'m>) -> Option<Vec<(Node<'m>, Slot)>> {
        let describe =
            |(index, it): (u32, Node<'m>)| Some((it, self.slot(function, AttributeLoc::Param(index), it.ty()?)?));
        (0..).zip(function.parameters()).map(describe).collect()
    }

    /// Appends all of a function's declaration but its body or its semicolon.
    pub(super) fn signature(&self, function: Node<'m>, text: &mut String) -> Option<()> {
        let (name, linkage) = (self.name(function)?, super::variable::linkage(function)?);
        _ = match self.result_slot(function)? {
            _ if is_kernel(function) => write!(text, "{linkage}.entry {name}("),
            Some(result) => write!(text, "{linkage}.func ({}) {name}(", result.declared(RESULT)),
            None => write!(text, "{linkage}.func {name}("),
        };
        let parameters = self.parameters(function)?.into_iter().enumerate();
        let lines =
            parameters.map(|(index, (_, slot))| format!("\n\t{}", slot.declared(&format!("{name}_param_{index}"))));
        let lines = Vec::from_iter(lines).join(",");
        _ = write!(text, "{lines}{})", if lines.is_empty() { "" } else { "\n" });
        for (attribute, directive) in DIRECTIVES {
            if let Some(numbers) = function.property(attribute) {
                _ = write!(text, "\n.{directive} {}", List(&Vec::from_iter(numbers.split(','))));
            }
        }
        CLUSTER_ATTRIBUTES.iter().all(|attribute| function.property(attribute).is_none()).then_some(())
    }
}

impl<'m> Writer<'_, 'm> {
    pub(super) fn receive_parameters(&mut self) -> Option<()> {
        let function = self.module.name(self.function)?;
        for (index, (parameter, slot)) in self.module.parameters(self.function)?.into_iter().enumerate() {
            if parameter.users().next().is_some() {
                let value = self.receive(slot, self.module.arena.alloc_str(&format!("{function}_param_{index}")))?;
                self.values.insert(parameter, value);
            }
        }
        Some(())
    }

    /// The value in the slot with this name.
    pub(super) fn receive(&mut self, slot: Slot, name: &'m str) -> Option<Value<'m>> {
        let access = Access::parameter(name, slot.align);
        match slot.shape {
            None => Some(self.one(Address { base: Operand::Symbol(name), offset: 0, space: PARAMETER })),
            Some(Shape { kind, .. }) if slot.letter == Some('b') && kind.bits() < 32 => {
                let word = self.read(access, Shape { kind: Kind::WORD, lanes: 1 }, false)?[0];
                let lane = self.resize(word, Kind::WORD, kind, false);
                Some(self.one(lane))
            }
            Some(shape) => self.read(access, shape, false),
        }
    }

    /// Puts a value in the slot with this name.
    pub(super) fn send(&mut self, slot: Slot, name: &'m str, value: Node<'m>) -> Option<()> {
        let (access, shape, value) = (Access::parameter(name, slot.align), slot.shape?, self.value(value)?);
        if slot.letter.is_none() || shape.kind.bits() >= 32 {
            return self.write(access, shape, value);
        }
        let word: Lane = self.resize(value[0], shape.kind, Kind::WORD, slot.is_signed);
        self.write(access, Shape { kind: Kind::WORD, lanes: 1 }, &[word])
    }
}
