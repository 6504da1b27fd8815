//! OpenCL C's type names, and the address spaces and access qualifiers that types carry.
//!
//! An image or a sampler is a pointer into an address space that stands for its type.

use rcuda_builtins::opencl::{self, Scalar};
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::Attribute;
use rcuda_frontend::token::Span;
use rcuda_targets::{AddressSpace, Image, ImageAccess, ImageShape};

use crate::context::{R, Sema};
use crate::names::Entity;
use crate::tree::*;

pub(super) const GENERIC_SPACE: &str = "__opencl_c_generic_address_space";

/// An event carries nothing, so it only needs a type that OpenCL C has no other name for.
pub(super) const EVENT: IntKind = IntKind::Char32;

const IMAGES: [(&str, ImageShape, bool); 8] = [
    ("image1d_t", ImageShape::Line, false),
    ("image1d_array_t", ImageShape::LineArray, false),
    ("image1d_buffer_t", ImageShape::Buffer, false),
    ("image2d_t", ImageShape::Plane, false),
    ("image2d_array_t", ImageShape::PlaneArray, false),
    ("image3d_t", ImageShape::Volume, false),
    ("image2d_depth_t", ImageShape::Plane, true),
    ("image2d_array_depth_t", ImageShape::PlaneArray, true),
];

const ACCESSES: [(&str, ImageAccess); 3] =
    [("read_only", ImageAccess::Read), ("write_only", ImageAccess::Write), ("read_write", ImageAccess::ReadWrite)];

const SPACES: [(&str, AddressSpace); 5] = [
    ("global", AddressSpace::Global),
    ("local", AddressSpace::Shared),
    ("constant", AddressSpace::Constant),
    ("private", AddressSpace::Private),
    ("generic", AddressSpace::Generic),
];

/// The attribute that one of OpenCL C's qualifiers stands for.
pub(crate) fn attribute_of_keyword(keyword: &str) -> &'static str {
    const ATTRIBUTES: &str = "opencl_global opencl_local opencl_constant opencl_private opencl_generic \
        opencl_read_only opencl_write_only opencl_read_write opencl_pipe";
    let is_named = |attribute: &&str| attribute.strip_prefix("opencl_") == Some(keyword.trim_start_matches("__"));
    ATTRIBUTES.split(' ').find(is_named).unwrap_or("device_kernel")
}

/// A type whose values only built-in functions can look into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Handle {
    Image(Image),
    Sampler,
    Event,
}

impl Handle {
    pub fn of(ty: Ty) -> Option<Handle> {
        match *ty.kind() {
            TypeKind::Int(EVENT) => Some(Handle::Event),
            TypeKind::Pointer(to) if to.quals.space == AddressSpace::SAMPLER => Some(Handle::Sampler),
            TypeKind::Pointer(to) => to.quals.space.as_image().map(Handle::Image),
            _ => None,
        }
    }

    fn name(self) -> String {
        let Handle::Image(image) = self else {
            return if self == Handle::Event { "event_t" } else { "sampler_t" }.into();
        };
        let names = IMAGES.iter().filter(|it| (it.1, it.2) == (image.shape, image.is_depth)).map(|it| it.0);
        let accesses = ACCESSES.iter().filter(|it| it.1 == image.access).map(|it| it.0);
        accesses.chain(names).collect::<Vec<_>>().join(" ")
    }
}

pub(super) fn space_name(space: AddressSpace) -> &'static str {
    SPACES.iter().find(|named| named.1 == space).map_or("numbered", |named| named.0)
}

/// The built-in scalar that a number, or each lane of a vector, is held as.
pub(super) fn scalar_of(ty: Ty) -> Option<Scalar> {
    use Scalar::*;
    match *if ty.is_vector() { ty.element() } else { ty }.kind() {
        TypeKind::Int(EVENT) => None,
        TypeKind::Int(kind) => {
            let pairs = [[UChar, Char], [UShort, Short], [UInt, Int], [ULong, Long]];
            Some(pairs.get(kind.bits().ilog2() as usize - 3)?[usize::from(kind.is_signed())])
        }
        TypeKind::Float(FloatKind::Half) => Some(Half),
        TypeKind::Float(FloatKind::Float) => Some(Float),
        TypeKind::Float(FloatKind::Double) => Some(Double),
        _ => None,
    }
}

impl<'a> Sema<'a> {
    /// A scalar, or with more than one lane a vector.
    pub(super) fn numbers(&self, scalar: Scalar, lanes: u32) -> Ty<'a> {
        let element = self.types.get(match scalar {
            Scalar::Char => TypeKind::Int(IntKind::Char),
            Scalar::UChar => TypeKind::Int(IntKind::UChar),
            Scalar::Short => TypeKind::Int(IntKind::Short),
            Scalar::UShort => TypeKind::Int(IntKind::UShort),
            Scalar::Int => TypeKind::Int(IntKind::Int),
            Scalar::UInt => TypeKind::Int(IntKind::UInt),
            Scalar::Long => TypeKind::Int(IntKind::Long),
            Scalar::ULong => TypeKind::Int(IntKind::ULong),
            Scalar::Half => TypeKind::Float(FloatKind::Half),
            Scalar::Float => TypeKind::Float(FloatKind::Float),
            Scalar::Double => TypeKind::Float(FloatKind::Double),
        });
        self.types.lanes(element, lanes)
    }

    pub(super) fn handle_type(&self, handle: Handle) -> Ty<'a> {
        let space = match handle {
            Handle::Image(image) => AddressSpace::image(image.shape, image.is_depth, image.access),
            Handle::Sampler => AddressSpace::SAMPLER,
            Handle::Event => return self.types.integer(EVENT),
        };
        self.types.pointer(self.types.void.in_space(space))
    }

    /// What a name means that every OpenCL C file starts with.
    pub fn predeclared(&mut self, name: &str) -> Option<Entity<'a>> {
        let is_modern = self.has_feature("200");
        let image = |&(_, shape, is_depth)| Handle::Image(Image { shape, is_depth, access: ImageAccess::Read });
        let atomic = name.strip_prefix("atomic_").filter(|_| is_modern);
        Some(Entity::Type(match atomic.unwrap_or(name) {
            "size_t" | "uintptr_t" => self.types.size,
            "ptrdiff_t" | "intptr_t" => self.types.long,
            "flag" if atomic.is_some() => self.types.int,
            "int" | "uint" | "long" | "ulong" | "float" | "double" => {
                self.numbers(Scalar::read(atomic.unwrap_or(name))?.0, 1)
            }
            _ if atomic.is_some() => return None,
            "cl_mem_fence_flags" => self.types.integer(IntKind::UInt),
            "memory_order" | "memory_scope" if is_modern => self.types.int,
            "sampler_t" => self.handle_type(Handle::Sampler),
            "event_t" => self.handle_type(Handle::Event),
            _ if let Some((scalar, lanes, "")) = Scalar::read(name) => self.numbers(scalar, lanes),
            _ => self.handle_type(IMAGES.iter().find(|known| known.0 == name).map(image)?),
        }))
    }

    /// The error for an undeclared name that belongs to a part of OpenCL C that rcuda lacks.
    pub fn missing_feature(&self, name: &str, span: Span) -> Option<Diagnostic> {
        let feature = opencl::missing_feature(name).filter(|_| self.is_opencl())?;
        Some(Diagnostic::error(span, format!("'{name}' belongs to {feature}, which rcuda does not support")))
    }

    /// How OpenCL C spells a type that C spells otherwise.
    pub fn opencl_type_name(&self, ty: Ty<'a>) -> Option<String> {
        match (Handle::of(ty), scalar_of(ty), ty.lanes()) {
            _ if !self.is_opencl_unit() => None,
            (Some(handle), ..) => Some(handle.name()),
            (_, scalar, 1) => Some(scalar?.name().into()),
            (_, scalar, lanes) => Some(format!("{}{lanes}", scalar?.name())),
        }
    }

    /// The space of automatic variables. NVPTX reaches them through generic pointers, so with no generic space in the
    /// language, the two are one.
    pub(super) fn private_space(&self) -> AddressSpace {
        let is_generic = self.program.target.triple().is_nvptx() && !self.has_feature(GENERIC_SPACE);
        if is_generic { AddressSpace::Generic } else { AddressSpace::Private }
    }

    /// The type of an automatic variable or a temporary, as a place.
    pub fn automatic(&self, ty: Ty<'a>) -> Ty<'a> {
        if self.is_opencl() { ty.in_space(self.private_space()) } else { ty }
    }

    /// A pointer to `to` as a declarator makes it: with no space stated, it points into the default one.
    pub fn declared_pointer(&self, to: Ty<'a>) -> Ty<'a> {
        let is_private =
            self.is_opencl() && to.quals.space == AddressSpace::Generic && !self.has_feature(GENERIC_SPACE);
        self.types.pointer(if is_private { self.automatic(to) } else { to })
    }

    /// Applies the address-space and access qualifiers among `attributes`.
    pub fn with_opencl_qualifiers(&mut self, mut ty: Ty<'a>, attributes: &'a [Attribute<'a>]) -> R<Ty<'a>> {
        if let Some(pipe) = attributes.iter().find(|attribute| self.attribute_name(attribute) == "opencl_pipe") {
            return self.unsupported(pipe.name.span(), "pipes are");
        }
        let mut stated = None;
        for attribute in attributes {
            let Some(name) = self.attribute_name(attribute).strip_prefix("opencl_") else { continue };
            let (space, access) = (SPACES.iter().find(|it| it.0 == name), ACCESSES.iter().find(|it| it.0 == name));
            let span = attribute.name.span();
            ty = match (space, access) {
                (Some(&(_, space)), _) => self.with_space(ty, space, span)?,
                (_, Some(&(_, access))) if stated.replace(access).is_some_and(|old| old != access) => {
                    return self.error(span, "an image can have only one access qualifier");
                }
                (_, Some(&(name, access))) => self.with_access(ty, access, name, span)?,
                _ => ty,
            };
        }
        Ok(ty)
    }

    fn with_space(&mut self, ty: Ty<'a>, space: AddressSpace, span: Span) -> R<Ty<'a>> {
        let space = match space {
            AddressSpace::Private => self.private_space(),
            AddressSpace::Generic => self.require_feature(GENERIC_SPACE, "'generic'", span).map(|()| space)?,
            _ => space,
        };
        if ![AddressSpace::Generic, space].contains(&ty.quals.space) {
            return self.error(span, "a type can be in only one address space");
        }
        Ok(ty.qualified(Quals { is_const: space == AddressSpace::Constant, space, ..Quals::NONE }))
    }

    fn with_access(&mut self, ty: Ty<'a>, access: ImageAccess, name: &str, span: Span) -> R<Ty<'a>> {
        let Some(Handle::Image(image)) = Handle::of(ty) else {
            return self.error(span, format!("'{name}' applies only to images, not to '{}'", self.type_name(ty)));
        };
        if access == ImageAccess::ReadWrite {
            self.require_feature("__opencl_c_read_write_images", "'read_write'", span)?;
        }
        Ok(self.handle_type(Handle::Image(Image { access, ..image })).qualified(ty.quals))
    }

    /// The type of a floating-point literal with no suffix.
    pub fn plain_float_kind(&self) -> FloatKind {
        let is_single = self.options.opencl.single_precision_constants || !self.has_feature("cl_khr_fp64");
        if self.is_opencl() && is_single { FloatKind::Float } else { FloatKind::Double }
    }
}
