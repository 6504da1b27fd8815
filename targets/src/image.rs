//! OpenCL's images and samplers, which are pointers into address spaces that name their types.

use crate::AddressSpace;

/// The number of the first image's space.
const FIRST: u8 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageShape {
    Line,
    LineArray,
    Buffer,
    Plane,
    PlaneArray,
    Volume,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ImageAccess {
    Read,
    Write,
    ReadWrite,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub shape: ImageShape,
    pub is_depth: bool,
    pub access: ImageAccess,
}

impl AddressSpace {
    /// A constant sampler is the sum of its `CLK_` flags, as a pointer into this space.
    pub const SAMPLER: AddressSpace = AddressSpace::Numbered(FIRST - 1);

    pub const fn image(shape: ImageShape, is_depth: bool, access: ImageAccess) -> AddressSpace {
        AddressSpace::Numbered(FIRST + 16 * access as u8 + 8 * is_depth as u8 + shape as u8)
    }

    /// The image type that this space stands for, if any.
    pub fn as_image(self) -> Option<Image> {
        use {ImageAccess::*, ImageShape::*};
        let AddressSpace::Numbered(number) = self else { return None };
        let code = usize::from(number.checked_sub(FIRST)?);
        let shape = *[Line, LineArray, Buffer, Plane, PlaneArray, Volume].get(code % 8)?;
        Some(Image { shape, is_depth: code & 8 != 0, access: *[Read, Write, ReadWrite].get(code / 16)? })
    }
}
