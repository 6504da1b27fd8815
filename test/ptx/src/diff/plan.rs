//! Chooses one trial: the launch's shape, the arguments and the kinds of data.

use super::analysis::Field;
use super::data::{self, Data, Floats, Integers};
use super::memory::{Image, region};
use super::pair::Pair;
use super::uses::Uses;
use crate::machine::{MAX_THREADS, volume};
use crate::random::Random;
use crate::{Launch, Order};

/// What every GPU offers without being asked.
pub(super) const DYNAMIC_SHARED_BYTES: u32 = 48 << 10;
/// What it offers at most.
const LARGEST_SHARED_BYTES: u32 = 227 << 10;
/// Any four sizes multiply to no more than this, so that index arithmetic does not overflow.
const MAX_PRODUCT: u64 = 1 << 26;

/// How the integer arguments that are sizes relate to each other.
#[derive(Clone, Copy)]
enum Sizes {
    /// Each is 1 to 3.
    Tiny,
    /// Each is up to 12.
    Small,
    /// All are this.
    Equal(i64),
    /// Each is a power of two, as tiles and vectors need.
    Aligned,
    /// Each is a few, or about the number of threads, or anything.
    Mixed,
}

#[derive(Clone)]
pub(super) struct Plan {
    pub launch: Launch,
    pub data: Data,
    /// One for each of the pair's fields.
    arguments: Vec<u64>,
}

impl Field {
    fn size(&self) -> u8 {
        self.at.size as u8
    }

    fn is_size(&self) -> bool {
        self.uses.intersects(Uses::INDEX | Uses::CONDITION | Uses::SMALL | Uses::ADDRESS)
            && !self.uses.is_pointer(self.size())
            && !self.is_bool()
            && !self.is_selector
            && data::float_format(self.uses, self.size()).is_none()
    }

    fn is_bool(&self) -> bool {
        self.at.size == 1 && self.uses.intersects(Uses::TRUTH) && self.uses.last_case() == 1
    }
}

impl Plan {
    /// A plan that owes nothing to earlier trials. Consecutive numbers go through all the kinds of data.
    pub fn fresh(pair: &Pair, number: usize, random: &mut Random) -> Plan {
        let block = block_shape(pair, random);
        let launch =
            Launch { block, grid: grid_shape(pair, block, random), forgives_shared_loads: true, ..Launch::default() };
        let data = Data {
            seed: 0,
            floats: Floats::Ordinary,
            integers: Integers::Tiny,
            has_bools: pair.either(|analysis| analysis.reads_bools),
            may_overflow: pair.either(|analysis| analysis.may_overflow),
        };
        let mut plan = Plan { launch, data, arguments: vec![0; pair.fields.len()] };
        plan.refresh(number, random);
        let sizes = match number % 8 {
            1 => Sizes::Tiny,
            2 => Sizes::Equal(random.pick(&[4, 8, 16, 32, 64])),
            4 => Sizes::Aligned,
            6 => Sizes::Small,
            _ => Sizes::Mixed,
        };
        plan.choose_arguments(pair, random, |_, _| Some(sizes));
        plan
    }

    /// A plan near this one: the same but for new data and a few of the sizes, or the shape.
    pub fn varied(&self, pair: &Pair, number: usize, random: &mut Random) -> Plan {
        let mut plan = self.clone();
        plan.refresh(number, random);
        if random.one_in(2) {
            plan.data.integers = self.data.integers;
        }
        if random.one_in(4) {
            plan.launch.block = block_shape(pair, random);
            plan.launch.grid = grid_shape(pair, plan.launch.block, random);
        }
        let sizes = pair.fields.iter().filter(|field| field.is_size()).count() as u64;
        plan.choose_arguments(pair, random, |field, random| {
            (!field.is_size() || random.one_in(sizes.div_ceil(2).max(2))).then_some(Sizes::Mixed)
        });
        plan
    }

    fn refresh(&mut self, number: usize, random: &mut Random) {
        self.data.seed = random.next();
        self.data.floats = Floats::ALL[number % Floats::ALL.len()];
        self.data.integers = Integers::ALL[number % Integers::ALL.len()];
        self.launch.order = [Order::Ascending, Order::Descending, Order::Shuffled(random.next())][number % 3];
        // Zeros keep kernels going that read shared memory which a smaller block leaves unwritten.
        self.launch.fill = random.pick(&[0, self.revealing_fill()]);
        self.launch.shared_bytes = if random.one_in(4) { LARGEST_SHARED_BYTES } else { DYNAMIC_SHARED_BYTES };
    }

    /// A byte for unwritten memory that shows a missing initialisation. 0x3c is a plausible float of any size, and 1 a
    /// valid `bool`.
    pub fn revealing_fill(&self) -> u8 {
        if self.data.has_bools { 1 } else { 0x3c }
    }

    /// This plan with its sizes made multiples of a vector's, for a kernel whose accesses were misaligned.
    pub fn aligned(&self, pair: &Pair, random: &mut Random) -> Plan {
        let (mut plan, multiple) = (self.clone(), random.pick(&[4, 8, 16]));
        for (size, field) in plan.arguments.iter_mut().zip(&pair.fields) {
            if field.is_size()
                && field.uses.intersects(Uses::INDEX | Uses::ADDRESS)
                && !field.uses.contains(Uses::SMALL)
            {
                *size = size.wrapping_add(multiple - 1) / multiple * multiple;
            }
        }
        plan.limit_product(pair, random);
        plan
    }

    /// Replaces the arguments for which `choice` gives a kind of size.
    fn choose_arguments(
        &mut self,
        pair: &Pair,
        random: &mut Random,
        choice: impl Fn(&Field, &mut Random) -> Option<Sizes>,
    ) {
        for (index, field) in pair.fields.iter().enumerate() {
            if let Some(sizes) = choice(field, random) {
                self.arguments[index] = self.argument(field, sizes, random);
            }
        }
        self.limit_product(pair, random);
    }

    fn limit_product(&mut self, pair: &Pair, random: &mut Random) {
        let mut sizes: Vec<&mut u64> = self
            .arguments
            .iter_mut()
            .zip(&pair.fields)
            .filter(|(_, field)| field.is_size())
            .map(|(size, _)| size)
            .collect();
        loop {
            sizes.sort_by_key(|size| std::cmp::Reverse(**size as i32));
            if sizes.iter().take(4).map(|size| (**size as i32).max(1) as u64).product::<u64>() <= MAX_PRODUCT {
                return;
            }
            let large = random.between(0, sizes.len().min(4) as i64 - 1) as usize;
            *sizes[large] = random.pick(&[4, 8, 16]);
        }
    }

    fn argument(&self, field: &Field, sizes: Sizes, random: &mut Random) -> u64 {
        if field.uses.is_pointer(field.size()) {
            let is_null = field.uses.contains(Uses::CONDITION) && random.one_in(4);
            return if is_null { 0 } else { data::pointer(field.at.offset as u64) };
        }
        if field.is_selector && !field.is_bool() {
            let last = field.uses.last_case();
            return (if random.one_in(6) { last + 1 } else { random.between(0, last) }) as u64;
        }
        if !field.is_size() {
            // A scalar is often a scale or a threshold, and one odd value of it would hide all of the data's variety.
            let floats =
                if self.data.floats.is_typical() || random.one_in(4) { self.data.floats } else { Floats::Halves };
            return Data { floats, has_bools: field.is_bool(), ..self.data }.value(field.uses, field.size(), random);
        }
        let threads = (volume(self.launch.block) * u64::from(self.launch.grid[0])) as i64;
        (match sizes {
            _ if field.uses.contains(Uses::SMALL) => random.between(1, 4),
            Sizes::Mixed if random.one_in(8) => {
                random.between(1, 8) + data::beyond_32_bits(field.uses, field.size()) as i64
            }
            Sizes::Tiny => random.between(1, 3),
            Sizes::Small => random.between(1, 12),
            Sizes::Equal(size) => size,
            Sizes::Aligned => 1 << random.between(2, 8),
            Sizes::Mixed => match random.between(0, 15) {
                0 => random.pick(&[0, 0, -1, -3]),
                1..=5 => random.between(1, 4),
                6..=8 => random.between(5, 20),
                9 => random.between(21, 70),
                10 => 1 << random.between(2, 6),
                11 => 1 << random.between(5, 11),
                12 | 13 => random.between(threads / 2, threads + 1),
                14 => random.between(threads, 3 * threads),
                _ => random.between(3 * threads, 6 * threads),
            },
        }) as u64
    }

    /// Whether a selector is beyond the cases that the code tests for. It may then be no value of its `enum` at all.
    pub fn is_speculative(&self, pair: &Pair) -> bool {
        pair.fields
            .iter()
            .zip(&self.arguments)
            .any(|(field, &value)| field.is_selector && value as i64 > field.uses.last_case())
    }

    /// Whether every integer is small and positive.
    pub fn is_modest(&self, pair: &Pair) -> bool {
        let mut sizes = pair.fields.iter().zip(&self.arguments).filter(|(field, _)| field.is_size());
        self.data.integers == Integers::Tiny
            && self.data.floats.is_typical()
            && sizes.all(|(_, size)| (1..1 << 16).contains(size))
    }

    /// This plan with its selectors at each case in turn.
    pub fn grounded(&self, pair: &Pair) -> Vec<Plan> {
        let selectors = || pair.fields.iter().enumerate().filter(|(_, field)| field.is_selector);
        let at = |case: i64| {
            let mut plan = self.clone();
            for (index, field) in
                selectors().filter(|&(index, field)| self.arguments[index] as i64 > field.uses.last_case())
            {
                plan.arguments[index] = case.min(field.uses.last_case()) as u64;
            }
            plan
        };
        (0..=selectors().map(|(_, field)| field.uses.last_case()).max().unwrap_or(0)).map(at).collect()
    }

    /// Memory with the arguments in it.
    pub fn image(&self, pair: &Pair) -> Image {
        let mut image = Image::new(self.data);
        for (field, &value) in pair.fields.iter().zip(&self.arguments) {
            let address = region::ARGUMENTS + field.at.offset as u64;
            if field.uses.is_pointer(field.size()) {
                image.define_pointer(address, value);
            } else {
                image.define(address, field.size(), value);
            }
        }
        image
    }

    /// Enough to see what kind of launch it was.
    pub fn describe(&self, pair: &Pair) -> String {
        let mut sizes: Vec<_> = pair.fields.iter().zip(&self.arguments).filter(|(field, _)| field.is_size()).collect();
        sizes.sort_by_key(|(field, _)| field.at.offset);
        let sizes: Vec<i64> = sizes.iter().map(|&(_, &size)| size as i64).collect();
        let (Launch { grid, block, order, .. }, Data { floats, integers, .. }) = (&self.launch, self.data);
        format!("grid {grid:?}, block {block:?}, sizes {sizes:?}, {floats:?} floats, {integers:?} integers, {order:?}")
    }
}

fn block_shape(pair: &Pair, random: &mut Random) -> [u32; 3] {
    if let Some(required) = pair.sides.iter().find_map(|side| side.kernel.required_threads) {
        return required;
    }
    let bound = pair.sides.iter().filter_map(|side| side.kernel.max_threads.map(volume)).min();
    let limit = bound.unwrap_or(MAX_THREADS).clamp(1, MAX_THREADS) as u32;
    // A launch bound is usually the size that the kernel is written for.
    let threads = match bound {
        Some(_) if !random.one_in(4) => limit,
        _ => random.pick(&[8, 20, 32, 32, 32, 32, 64, 64, 64, 64, 96, 128, 128, 256, 256, 1024]).min(limit),
    };
    let threads = if threads == 1024 && bound.is_none() { random.pick(&[128, 512, 1024]) } else { threads };
    let needs_warps = pair.either(|analysis| analysis.uses_warps);
    let threads = if needs_warps { threads.next_multiple_of(32).min(limit) } else { threads };
    let mut side = |axis: usize, within: u32, choices: &[u32]| {
        let fitting: Vec<u32> = choices.iter().copied().filter(|side| within.is_multiple_of(*side)).collect();
        if pair.either(|analysis| analysis.block_axes[axis]) { random.pick(&fitting) } else { 1 }
    };
    let z = side(2, threads, &[1, 2, 4]);
    let (square, warps) = ((threads / z).isqrt(), (threads / z / 32).max(1));
    let y = side(1, threads / z, &[1, 2, 4, square, square, warps, warps]);
    [threads / z / y, y, z]
}

fn grid_shape(pair: &Pair, block: [u32; 3], random: &mut Random) -> [u32; 3] {
    let choices: &[u32] = if volume(block) > 128 { &[1, 1, 2] } else { &[1, 2, 2, 3] };
    [0, 1, 2].map(|axis| if pair.either(|analysis| analysis.grid_axes[axis]) { random.pick(choices) } else { 1 })
}
