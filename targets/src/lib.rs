//! What rcuda knows about each GPU target.

/// An address space as the source language names it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AddressSpace {
    /// What every unqualified CUDA, HIP and C pointer points into.
    #[default]
    Generic,
    Private,
    Global,
    Shared,
    Constant,
    /// A target's own space that has no name above.
    Numbered(u8),
}

/// A triple, a processor and its features.
#[derive(Clone, Debug)]
pub struct Target {}

impl Target {
    /// The space that `__attribute__((address_space(number)))` names.
    pub fn address_space(&self, _number: u8) -> AddressSpace {
        todo!()
    }

    /// The size and alignment of a pointer into `space`, in bytes.
    pub fn pointer_size(&self, _space: AddressSpace) -> u64 {
        todo!()
    }
}
