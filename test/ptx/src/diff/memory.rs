//! A global memory in which every address is valid.
//!
//! A location gets its first contents when any run of the trial first reads it, from the trial's seed, the address
//! and what that load's value is used for. All runs of a trial share those contents, and each has its own stores.

use rustc_hash::{FxHashMap, FxHashSet};

use super::data::{self, Data};
use super::pair::{Contents, Side};
use crate::code::{LOCAL_WINDOW, SHARED_WINDOW, low_bits};
use crate::machine::{Global, read_bytes};
use crate::random::{Random, mix};

/// The address space is cut into regions, each for one thing, which starts in the region's middle.
pub(super) mod region {
    const BITS: u32 = 40;
    const VARIABLES: u64 = 1 << 21;
    const BUFFERS: u64 = 1 << 22;

    pub const ARGUMENTS: u64 = start(1 << 20);
    pub const HEAP: u64 = start((1 << 20) + 1);

    pub const fn start(region: u64) -> u64 {
        region << BITS | 1 << (BITS - 1)
    }

    pub fn of(address: u64) -> u64 {
        address >> BITS
    }

    pub fn offset(address: u64) -> i64 {
        address.wrapping_sub(start(of(address))) as i64
    }

    pub fn variable(slot: usize) -> u64 {
        start(VARIABLES + slot as u64)
    }

    pub fn slot(address: u64) -> Option<usize> {
        (VARIABLES..BUFFERS).contains(&of(address)).then(|| (of(address) - VARIABLES) as usize)
    }

    pub fn buffer(hash: u64) -> u64 {
        start(BUFFERS + hash % BUFFERS)
    }
}

/// No sensible launch of this size reaches so far into a buffer: some index overflowed.
const FAR: u64 = 1 << 30;
/// The size of the heap, as CUDA's is by default.
const HEAP_BYTES: u64 = 8 << 20;

/// Some bytes of an aligned 64-bit word.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub bits: u64,
    /// `0xff` for each byte that is there.
    pub known: u64,
}

impl Word {
    /// These bytes, and `background`'s for the rest.
    pub fn over(self, background: u64) -> u64 {
        self.bits & self.known | background & !self.known
    }

    fn put(&mut self, bits: u64, mask: u64) {
        *self = Word { bits: Word { bits, known: mask }.over(self.bits), known: self.known | mask };
    }
}

/// What one run wrote to a word.
#[derive(Clone, Copy, Default)]
pub(super) struct Stored {
    pub word: Word,
    /// The step that last wrote each byte.
    pub writers: [u32; 8],
}

/// By the address of the word.
pub(super) type Stores = FxHashMap<u64, Stored>;

/// A trial's memory before any run.
pub(super) struct Image {
    pub data: Data,
    /// Whether some argument is a null pointer, which must not be followed.
    pub has_null: bool,
    pub words: FxHashMap<u64, Word>,
    /// Where pointers were made up.
    pub pointers: Vec<u64>,
    /// The regions that a sound program can reach, besides its variables.
    regions: FxHashSet<u64>,
}

/// The word that holds `size` bytes at `address`, and their position and mask in it.
pub(super) fn locate(address: u64, size: u8) -> (u64, u64, u64) {
    let shift = address % 8 * 8;
    (address & !7, shift, low_bits(8 * u32::from(size)) << shift)
}

impl Image {
    pub fn new(data: Data) -> Image {
        let regions = [region::ARGUMENTS, region::HEAP].into_iter().map(region::of).collect();
        Image { data, has_null: false, words: FxHashMap::default(), pointers: Vec::new(), regions }
    }

    pub fn define_pointer(&mut self, address: u64, pointer: u64) {
        self.define(address, 8, pointer);
        self.has_null |= pointer == 0;
        self.pointers.push(address);
        self.regions.insert(region::of(pointer));
    }

    /// Gives their contents to those of the bytes that have none yet.
    pub fn define(&mut self, address: u64, size: u8, value: u64) {
        let (key, shift, mask) = locate(address, size);
        let word = self.words.entry(key).or_default();
        word.put(value << shift, mask & !word.known);
    }

    /// A word's first contents. Bytes that nothing has read hold an arbitrary pattern.
    pub fn word(&self, key: u64) -> u64 {
        self.words.get(&key).copied().unwrap_or_default().over(mix(self.data.seed, key))
    }
}

/// The memory of one run.
pub(super) struct Memory<'a> {
    side: &'a Side<'a>,
    image: &'a mut Image,
    pub stores: Stores,
    /// Whether it touched a buffer implausibly far from its start.
    pub strayed: bool,
    heap_used: u64,
}

impl<'a> Memory<'a> {
    pub fn new(side: &'a Side<'a>, image: &'a mut Image) -> Self {
        Memory { side, image, stores: Stores::default(), strayed: false, heap_used: 0 }
    }

    /// Checks an access. Unlike buffers, variables have bounds.
    fn admit(&mut self, address: u64, size: u8) -> Option<()> {
        let offset = region::offset(address);
        if let Some(slot) = region::slot(address) {
            let end = usize::try_from(offset).ok()? + usize::from(size);
            return (end <= self.side.variables.get(slot)?.as_ref()?.size).then_some(());
        }
        // An index that overflowed can carry a generic address out of its window.
        if (region::of(LOCAL_WINDOW) - 1..=region::of(SHARED_WINDOW)).contains(&region::of(address)) {
            return None;
        }
        self.strayed |= offset.unsigned_abs() > FAR || !self.image.regions.contains(&region::of(address));
        (!self.image.has_null || (address as i64).unsigned_abs() > FAR).then_some(())
    }

    fn first_contents(&mut self, address: u64, size: u8, pc: usize) -> u64 {
        let (key, _, mask) = locate(address, size);
        if let Some(word) = self.side.initial_word(key) {
            return word;
        }
        if let Some(word) = self.image.words.get(&key).filter(|word| word.known & mask == mask) {
            return word.bits;
        }
        let uses = self.side.analysis.reads[pc];
        if uses.is_pointer(size) {
            self.image.define_pointer(address, data::pointer(address));
        } else {
            let value = self.image.data.value(uses, size, &mut Random(mix(self.image.data.seed, address)));
            self.image.define(address, size, value);
        }
        self.image.word(key)
    }
}

impl Side<'_> {
    /// A word of a variable that the module initialises.
    pub fn initial_word(&self, key: u64) -> Option<u64> {
        let Contents::Given(bytes) = &self.variables.get(region::slot(key)?)?.as_ref()?.contents else { return None };
        let rest = bytes.get(region::offset(key) as usize..).unwrap_or_default();
        Some(read_bytes(&rest[..rest.len().min(8)]))
    }
}

impl Global for Memory<'_> {
    fn read_value(&mut self, address: u64, size: u8, pc: usize) -> Option<u64> {
        self.admit(address, size)?;
        let (key, shift, mask) = locate(address, size);
        let stored = self.stores.get(&key).map_or(Word::default(), |stored| stored.word);
        let background = if stored.known & mask == mask { 0 } else { self.first_contents(address, size, pc) };
        Some((stored.over(background) & mask) >> shift)
    }

    fn write_value(&mut self, address: u64, size: u8, value: u64, pc: usize) -> Option<()> {
        self.admit(address, size)?;
        let (key, shift, mask) = locate(address, size);
        let stored = self.stores.entry(key).or_default();
        stored.word.put(value << shift, mask);
        stored.writers[address as usize % 8..][..size.into()].fill(pc as u32);
        Some(())
    }

    fn malloc(&mut self, size: u64) -> u64 {
        if size > HEAP_BYTES - self.heap_used {
            return 0;
        }
        let address = region::HEAP + self.heap_used;
        self.heap_used += size.next_multiple_of(16);
        address
    }

    fn release(&mut self, _address: u64) {}
}
