//! Textures and surfaces: `tex`, `tld4`, `suld` and `sust`.
//!
//! The host's description of a texture is not in PTX, so every one is the same here. Its handle is the address of
//! texels of four 32-bit channels, in [`AXES`]. A fetch takes the texel that its coordinates fall in, unfiltered, and
//! coordinates wrap, whatever the sampler. A surface is the same bytes.

use super::Type;
use super::function::Builder;
use super::memory::Run;
use super::modifiers::Modifiers;
use super::operands::Address;
use crate::code::{Register, Space, ZERO, low_bits};
use crate::float::Format;
use crate::syntax::Operand;

/// The bits of an address that hold a coordinate: the lowest, and how many.
#[derive(Clone, Copy)]
struct Axis(u32, u32);

const COLUMN: Axis = Axis(4, 10);
const ROW: Axis = Axis(14, 8);
const SLICE: Axis = Axis(22, 3);
const LAYER: Axis = Axis(25, 2);
const LEVEL: Axis = Axis(27, 2);

/// The coordinates of each geometry, in the order of the operand.
const AXES: [(&str, &[Axis]); 7] = [
    ("1d", &[Axis(4, 25)]),
    ("2d", &[COLUMN, ROW]),
    ("3d", &[COLUMN, ROW, SLICE]),
    ("cube", &[COLUMN, ROW, SLICE]),
    ("a1d", &[LAYER, COLUMN]),
    ("a2d", &[LAYER, COLUMN, ROW]),
    ("acube", &[LAYER, COLUMN, ROW, SLICE]),
];

impl<'a> Builder<'_, 'a> {
    pub fn texture(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let (geometry, axes) = m.find(|word| AXES.into_iter().find(|(name, _)| *name == word))?;
        let (is_store, [first, second, rest @ ..]) = (m.name == "sust", operands) else { return None };
        let (values, Operand::Address(parts)) = (if is_store { (second, first) } else { (first, second) }) else {
            return None;
        };
        let ([handle, coordinates] | [handle, _, coordinates]) = &parts[..] else { return None };
        let (count, ty) = (m.vector_width(), m.scalar_type()?);
        let is_surface = m.name.starts_with("su") && m.take("b");
        let is_float = !is_surface && m.scalar_type()? == Type::named("f32")?;
        let mut address = self.source(handle, Type::bits(64))?;
        let coordinates = self.elements(coordinates, Type::named(if is_float { "f32" } else { "s32" })?)?;
        for (index, &Axis(shift, bits)) in axes.iter().enumerate() {
            let is_layer = index == 0 && geometry.starts_with('a');
            // A surface's columns are counted in bytes.
            let axis = if is_surface && shift == COLUMN.0 { Axis(0, shift + bits) } else { Axis(shift, bits) };
            address = self.along(address, axis, *coordinates.get(index)?, is_float && !is_layer);
        }
        match (m.any_of(&["level", "grad"]), rest) {
            (None, []) => {}
            (Some("level"), [level]) => {
                let level = self.source(level, Type::named("f32")?)?;
                address = self.along(address, LEVEL, level, is_float);
            }
            // Each component of the gradients moves the level, so that a wrong one shows.
            (Some("grad"), [_, _]) => {
                for gradient in rest {
                    for component in self.elements(gradient, Type::named("f32")?)?.into_iter().take(axes.len()) {
                        address = self.along(address, LEVEL, component, true);
                    }
                }
            }
            _ => return None,
        }
        m.any_of(&["trap", "clamp", "zero"]);
        m.consistency();
        let registers = self.elements(values, ty).filter(|registers| registers.len() == count)?;
        let run = |offset, count| Run::new(Address { base: address, offset, space: None }, Space::Global, ty, count);
        match m.name {
            "sust" => self.store(run(0, count), &registers),
            "tld4" => {
                let channel = m.find(|word| ["r", "g", "b", "a"].iter().position(|name| *name == word))?;
                let corners = [1 << ROW.0, 1 << ROW.0 | 1 << COLUMN.0, 1 << COLUMN.0, 0];
                let mut texels = corners.into_iter().zip(registers);
                texels.try_for_each(|(corner, target)| self.load(run(corner + 4 * channel as i64, 1), &[target]))
            }
            _ => self.load(run(0, count), &registers),
        }
    }

    /// `address` moved along one axis. The sources are an integer, a float and an address, whichever are used.
    fn along(&mut self, address: Register, Axis(shift, bits): Axis, coordinate: Register, is_float: bool) -> Register {
        let sources = if is_float { [ZERO, coordinate, address] } else { [coordinate, ZERO, address] };
        self.derive(sources, move |integer, float, address| {
            let index = integer | Format::F32.decode(float).floor() as i64 as u64;
            address.wrapping_add((index & low_bits(bits)) << shift)
        })
    }
}
