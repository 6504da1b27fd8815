//! Which overload of a built-in function a call means.
//!
//! The arguments decide the general type, and it decides every parameter. Where scalars of several types stand for
//! the general one, it is their common type.

use std::ops::RangeInclusive;

use rcuda_builtins::opencl::{Form, ImageUse, Overloads as Rows, Reach, Scalar, Slot};
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::Span;
use rcuda_targets::{AddressSpace, Image, ImageAccess, ImageShape};

use super::Handle;
use super::types::scalar_of;
use crate::context::{R, Sema};
use crate::tree::*;
use crate::wording::{argument_count, one_of};

/// One overload.
pub(super) struct Overload<'a> {
    pub rows: Rows,
    pub element: Scalar,
    pub lanes: u32,
    pub image: Option<Image>,
    pub params: Vec<Ty<'a>>,
    pub result: Ty<'a>,
}

/// The scalar of `element`'s size among `sizes`, which go up from one byte.
fn sized(element: Scalar, sizes: [Scalar; 4]) -> Scalar {
    sizes[element.size().ilog2() as usize]
}

fn dimensions(shape: ImageShape) -> u32 {
    match shape {
        ImageShape::Line | ImageShape::LineArray | ImageShape::Buffer => 1,
        ImageShape::Plane | ImageShape::PlaneArray => 2,
        ImageShape::Volume => 3,
    }
}

fn is_array(shape: ImageShape) -> bool {
    matches!(shape, ImageShape::LineArray | ImageShape::PlaneArray)
}

fn allows(image: Image, purpose: ImageUse) -> bool {
    match purpose {
        ImageUse::Sample => image.access == ImageAccess::Read && image.shape != ImageShape::Buffer,
        ImageUse::Read => image.access != ImageAccess::Write,
        ImageUse::Write => image.access != ImageAccess::Read,
        ImageUse::Measure(least) => dimensions(image.shape) >= least,
        ImageUse::Count => is_array(image.shape),
    }
}

fn argument_counts(rows: Rows) -> RangeInclusive<usize> {
    let count = rows.row.params.len();
    match rows.row.form {
        Form::Ordered(orders) if rows.is_explicit => count + orders..=count + orders + 1,
        _ => count..=count,
    }
}

impl<'a> Sema<'a> {
    /// The error for a call that none of `rows` takes.
    pub(super) fn no_overload<V>(&mut self, name: &str, rows: &[Rows], args: &[Expr<'a>], span: Span) -> R<V> {
        let counts = || rows.iter().flat_map(|&rows| argument_counts(rows));
        let Some(fitting) = rows.iter().find(|&&rows| argument_counts(rows).contains(&args.len())) else {
            let wanted = argument_count(counts().min().unwrap_or(0), counts().max().unwrap_or(0));
            return self.error(span, format!("'{name}' takes {wanted}, and has {}", args.len()));
        };
        let types: Vec<_> = args.iter().map(|arg| self.type_name(arg.ty)).collect();
        let mut error = Diagnostic::error(span, format!("no overload of '{name}' takes ({})", types.join(", ")));
        let elements = fitting.row.elements;
        if elements.len() > 1 && elements.len() < Scalar::ALL.len() {
            let names = one_of(elements.iter().map(|element| element.name().to_owned()));
            error = error.help(format!("it works on {names}"));
        }
        Err(self.stop(error))
    }

    /// The overload in `rows` that takes these prvalues.
    pub(super) fn overload(&self, rows: Rows, args: &[Expr<'a>]) -> Option<Overload<'a>> {
        let row = rows.row;
        argument_counts(rows).contains(&args.len()).then_some(())?;
        let (element, lanes) = self.general_type(rows, args)?;
        let image = args.first().and_then(|arg| arg.ty.pointee()?.quals.space.as_image());
        let mut overload = Overload { rows, element, lanes, image, params: Vec::new(), result: self.types.void };
        for (index, arg) in args.iter().enumerate() {
            let ty =
                self.slot_type(row.params.get(index).copied().unwrap_or(Slot::Fixed(Scalar::Int)), &overload, arg.ty)?;
            overload.params.push(Some(ty).filter(|&ty| self.is_accepted(arg.ty, ty))?);
        }
        overload.result = self.slot_type(row.result, &overload, args.first().map_or(self.types.void, |arg| arg.ty))?;
        Some(overload)
    }

    fn general_type(&self, rows: Rows, args: &[Expr<'a>]) -> Option<(Scalar, u32)> {
        let (row, mut lanes, mut fixed, mut scalars) = (rows.row, rows.width, None, Vec::new());
        for (&slot, arg) in row.params.iter().zip(args) {
            let (slot, ty, is_fixed) = match slot {
                Slot::Pointer(Reach::Output, _) => continue,
                Slot::Pointer(_, &inner) => (inner, arg.ty.pointee()?.flattened().0, true),
                _ => (slot, arg.ty, arg.ty.is_vector()),
            };
            if ty.is_vector() && matches!(slot, Slot::General | Slot::Unsigned | Slot::Mask) {
                lanes.get_or_insert(ty.lanes());
            }
            match slot {
                Slot::General | Slot::Element | Slot::Source if is_fixed => fixed = fixed.or(scalar_of(ty)),
                Slot::General => scalars.push(ty),
                _ => {}
            }
        }
        let element = fixed.or_else(|| self.common_element(&scalars, row.elements))?;
        let lanes = lanes.unwrap_or(1);
        (row.elements.contains(&element) && row.widths.contains(&lanes)).then_some((element, lanes))
    }

    fn common_element(&self, scalars: &[Ty<'a>], allowed: &[Scalar]) -> Option<Scalar> {
        let is_allowed = |ty: &Ty| scalar_of(*ty).is_some_and(|scalar| allowed.contains(&scalar));
        let common = |a: Ty<'a>, b| if a == b { a } else { self.common_arithmetic(a, b) };
        let exact = scalars.iter().copied().filter(is_allowed).reduce(common);
        let promoted = || scalars.iter().map(|&ty| self.promoted(ty)).find(is_allowed);
        // A function of several integer types has none to prefer for a floating-point argument, as in `abs(1.5f)`.
        let is_ambiguous =
            allowed.len() > 1 && !allowed.iter().any(|it| it.is_float()) && scalars.iter().any(|ty| ty.is_float());
        exact.or_else(promoted).map_or(allowed.first().copied().filter(|_| !is_ambiguous), scalar_of)
    }

    /// The type that a slot has in an overload. A pointer, an image or coordinates follow the argument `given`.
    fn slot_type(&self, slot: Slot, overload: &Overload<'a>, given: Ty<'a>) -> Option<Ty<'a>> {
        use Scalar::*;
        let Overload { element, lanes, image, .. } = *overload;
        let signed = sized(element, [Char, Short, Int, Long]);
        let address_lanes =
            || image.map(|it| (dimensions(it.shape) + u32::from(is_array(it.shape))).next_power_of_two());
        Some(match slot {
            Slot::Void => self.types.void,
            Slot::Bool => self.types.bool,
            Slot::Fixed(scalar) => self.numbers(scalar, 1),
            Slot::General => self.numbers(element, lanes),
            Slot::Element => self.numbers(element, 1),
            Slot::Each(scalar) => self.numbers(scalar, lanes),
            Slot::Unsigned => self.numbers(sized(element, [UChar, UShort, UInt, ULong]), lanes),
            Slot::Floating => self.numbers(sized(element, [Half, Half, Float, Double]), lanes),
            Slot::Wider if element == signed => self.numbers(sized(element, [Short, Int, Long, Long]), lanes),
            Slot::Wider => self.numbers(sized(element, [UShort, UInt, ULong, ULong]), lanes),
            Slot::Truth => self.numbers(if lanes == 1 { Int } else { signed }, lanes),
            Slot::Mask if lanes == 1 => self.types.bool,
            Slot::Mask if given.element().is_integral() && self.mask_type(given) == self.numbers(signed, lanes) => {
                given
            }
            Slot::Mask => self.numbers(signed, lanes),
            Slot::Source if given.is_vector() && given.lanes() != 3 => self.numbers(element, given.lanes()),
            Slot::Source => return None,
            Slot::Pointer(reach, &inner) => {
                let quals = given.pointee().filter(|to| self.reaches(reach, to.quals.space))?.quals;
                let quals = Quals { is_const: quals.is_const && reach == Reach::Read, ..quals };
                self.types.pointer(self.slot_type(inner, overload, given)?.qualified(quals))
            }
            Slot::Address => given.pointee().filter(|to| to.quals.space != AddressSpace::Constant).map(|_| given)?,
            Slot::AddressIn(reach) => {
                let spaces = [AddressSpace::Global, AddressSpace::Shared, AddressSpace::Private];
                self.types.pointer(given.pointee()?.in_space(spaces.into_iter().find(|&it| self.reaches(reach, it))?))
            }
            Slot::Event => self.handle_type(Handle::Event),
            Slot::Sampler => self.handle_type(Handle::Sampler),
            Slot::Image(purpose) => image.filter(|&image| allows(image, purpose)).map(|_| given)?,
            Slot::Coordinates if given.element().is_float() => self.numbers(Float, address_lanes()?),
            Slot::Position | Slot::Coordinates => self.numbers(Int, address_lanes()?),
            Slot::Texel(scalar) if image?.is_depth => self.numbers(Some(scalar).filter(|&it| it == Float)?, 1),
            Slot::Texel(scalar) => self.numbers(scalar, 4),
            Slot::Extents => self.numbers(Int, dimensions(image?.shape).next_power_of_two()),
        })
    }

    fn reaches(&self, reach: Reach, space: AddressSpace) -> bool {
        match reach {
            _ if matches!(space, AddressSpace::Numbered(_)) => false,
            Reach::Read => true,
            Reach::Write | Reach::Output => space != AddressSpace::Constant,
            Reach::Atomic => space != AddressSpace::Constant && space != self.private_space(),
            Reach::Global => space == AddressSpace::Global,
            Reach::Local => space == AddressSpace::Shared,
            Reach::Private => space == self.private_space(),
        }
    }

    /// Whether an argument of type `from` converts to a parameter's type, if only with a warning.
    fn is_accepted(&self, from: Ty<'a>, to: Ty<'a>) -> bool {
        match (Handle::of(from), Handle::of(to)) {
            (None, Some(_)) => from.is_integral(),
            (None, None) if from.is_vector() => (scalar_of(from), from.lanes()) == (scalar_of(to), to.lanes()),
            (None, None) => to.is_pointer() || self.is_arithmetic(from),
            (from, to) => from == to,
        }
    }
}
