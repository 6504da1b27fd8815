//! The state spaces, with their bounds and alignment checked.

use super::{Launch, Linked};
use crate::Fault;
use crate::code::{
    Access, Function, LOCAL_WINDOW, SHARED_STRIDE, SHARED_WINDOW, Space, Storage, Symbol, Variable, low_bits,
};

/// The local address of the bottom of each thread's stack. Below it, null pointers fault.
pub(super) const STACK_BASE: usize = 1 << 16;

/// Global memory. Accesses are aligned and of 1, 2, 4 or 8 bytes; `pc` is the step that makes them.
pub(crate) trait Global {
    /// `None` if the address is invalid.
    fn read_value(&mut self, address: u64, size: u8, pc: usize) -> Option<u64>;
    /// `None` if the address is invalid.
    fn write_value(&mut self, address: u64, size: u8, value: u64, pc: usize) -> Option<()>;
    /// 0 if there is no room.
    fn malloc(&mut self, size: u64) -> u64;
    fn release(&mut self, address: u64);
}

/// The little-endian number in up to 8 bytes.
#[inline]
pub(crate) fn read_bytes(bytes: &[u8]) -> u64 {
    match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        _ => bytes.iter().rev().fold(0, |value, &byte| value << 8 | u64::from(byte)),
    }
}

/// Fills up to 8 bytes with the low end of `value`. Copies of a known length need no call.
#[inline]
pub(crate) fn write_bytes(bytes: &mut [u8], value: u64) {
    let source = value.to_le_bytes();
    match bytes.len() {
        1 => bytes[0] = source[0],
        4 => bytes.copy_from_slice(&source[..4]),
        8 => bytes.copy_from_slice(&source),
        _ => bytes.iter_mut().zip(source).for_each(|(byte, new)| *byte = new),
    }
}

/// All that the threads of a block have in common.
pub(super) struct Memory<'a> {
    pub global: &'a mut dyn Global,
    /// One entry for each stride of shared addresses.
    shared: Vec<Vec<u8>>,
    /// What a load outside shared memory gives, unless it is a fault.
    forgiveness: Option<u64>,
    pub has_forgiven: bool,
}

/// An aligned address in a specific state space.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub space: Space,
    address: u64,
    size: u8,
}

impl Place {
    #[inline]
    pub fn new(access: Access, base: u64) -> Result<Place, Fault> {
        let address = base.wrapping_add_signed(access.offset.into());
        if address & u64::from(access.align - 1) != 0 {
            return Err(Fault::Misaligned(address));
        }
        let space = match access.space {
            Space::Generic if address >> 32 == SHARED_WINDOW >> 32 => Space::Shared,
            Space::Generic if address >> 32 == LOCAL_WINDOW >> 32 => Space::Local,
            Space::Generic => Space::Global,
            space => space,
        };
        let address = if space == Space::Global { address } else { address & 0xffff_ffff };
        Ok(Place { space, address, size: access.size })
    }

    #[cold]
    fn out_of_bounds(self) -> Fault {
        let space = match self.space {
            Space::Shared => "shared",
            Space::Local => "local",
            Space::Global | Space::Generic => "global",
        };
        Fault::OutOfBounds { space, address: self.address }
    }
}

impl<'a> Memory<'a> {
    pub fn new(global: &'a mut dyn Global, launch: &Launch) -> Self {
        let forgiveness = launch.forgives_shared_loads.then(|| launch.unwritten(0));
        let mut shared = vec![Vec::new(); (Launch::DYNAMIC_SHARED >> SHARED_STRIDE) as usize];
        shared.push(vec![0; launch.shared_bytes as usize]);
        Memory { global, shared, forgiveness, has_forgiven: false }
    }

    /// Makes room for the static shared variables that `function` names.
    pub fn declare_shared(&mut self, linked: Linked, function: &Function) {
        for symbol in function.symbols() {
            let Symbol::Variable(index) = symbol else { continue };
            let Variable { storage: Storage::Shared, size, .. } = linked.module.variables[index] else { continue };
            let slot = (linked.addresses[index] >> SHARED_STRIDE) as usize;
            self.shared.resize(self.shared.len().max(slot + 1), Vec::new());
            self.shared[slot].resize(size, 0);
        }
    }

    pub fn fill_shared(&mut self, byte: u8) {
        self.shared.iter_mut().for_each(|variable| variable.fill(byte));
    }

    #[inline]
    fn on_chip<'m>(&'m mut self, place: Place, stack: &'m mut [u8]) -> Option<&'m mut [u8]> {
        let (bytes, offset) = if place.space == Space::Local {
            (stack, (place.address as usize).checked_sub(STACK_BASE)?)
        } else {
            let variable = self.shared.get_mut((place.address >> SHARED_STRIDE) as usize)?;
            (variable.as_mut_slice(), place.address as usize % (1 << SHARED_STRIDE))
        };
        bytes.get_mut(offset..offset + usize::from(place.size))
    }

    #[inline]
    pub fn load(&mut self, place: Place, stack: &mut [u8], pc: usize) -> Result<u64, Fault> {
        let value = match place.space {
            Space::Global => self.global.read_value(place.address, place.size, pc),
            _ => self.on_chip(place, stack).map(|bytes| read_bytes(bytes)),
        };
        value.map_or_else(|| self.forgive(place), Ok)
    }

    #[cold]
    fn forgive(&mut self, place: Place) -> Result<u64, Fault> {
        let value = self.forgiveness.filter(|_| place.space == Space::Shared).ok_or_else(|| place.out_of_bounds())?;
        self.has_forgiven = true;
        Ok(value & low_bits(8 * u32::from(place.size)))
    }

    #[inline]
    pub fn store(&mut self, place: Place, value: u64, stack: &mut [u8], pc: usize) -> Result<(), Fault> {
        let stored = match place.space {
            Space::Global => self.global.write_value(place.address, place.size, value, pc),
            _ => self.on_chip(place, stack).map(|bytes| write_bytes(bytes, value)),
        };
        stored.ok_or_else(|| place.out_of_bounds())
    }
}
