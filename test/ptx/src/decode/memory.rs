//! Loads, stores, asynchronous copies and conversions between address spaces.

use super::Type;
use super::function::Builder;
use super::modifiers::Modifiers;
use super::operands::Address;
use crate::code::{Access, LOCAL_WINDOW, Op, Register, SHARED_WINDOW, SINK, Space, ZERO, low_bits};
use crate::syntax::Operand;

/// Consecutive elements that one instruction moves.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub address: Address,
    pub space: Space,
    pub element: Type,
    pub count: usize,
    pub strong: bool,
}

impl Run {
    pub fn new(address: Address, space: Space, element: Type, count: usize) -> Run {
        Run { address, space, element, count, strong: false }
    }

    pub fn access(&self, index: usize) -> Option<Access> {
        let size = self.element.bytes();
        Some(Access {
            space: self.address.space.unwrap_or(self.space),
            offset: self.address.offset.checked_add((index * size) as i64)?.try_into().ok()?,
            size: size as u8,
            align: u8::try_from(if index == 0 { size * self.count } else { size }).ok()?,
            signed: self.element.is_signed(),
            strong: self.strong && index + 1 == self.count,
        })
    }
}

impl<'a> Builder<'_, 'a> {
    /// Where `.param` is when a register gives the address.
    pub fn parameter_space(&self) -> Space {
        if self.function.is_kernel { Space::Global } else { Space::Local }
    }

    pub fn load(&mut self, mut run: Run, targets: &[Register]) -> Option<()> {
        if targets.len() > 1 && targets.contains(&run.address.base) {
            let copy = self.temporary();
            self.emit(Op::Move, copy, [run.address.base]);
            run.address.base = copy;
        }
        for (index, &target) in targets.iter().enumerate() {
            self.emit(Op::Load(run.access(index)?), target, [run.address.base]);
        }
        Some(())
    }

    pub fn store(&mut self, run: Run, values: &[Register]) -> Option<()> {
        for (index, &value) in values.iter().enumerate().filter(|(_, value)| **value != SINK) {
            self.emit(Op::Store(run.access(index)?), SINK, [run.address.base, value]);
        }
        Some(())
    }

    /// `ld`, `ldu` and `st`. A third operand is a cache policy.
    pub fn transfer(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let (strong, space, ty) = (m.consistency(), m.space(self.parameter_space()), m.storage_type()?);
        let (element, count) = (Type { bits: ty.bits.min(64), ..ty }, m.vector_width() * ty.bits.div_ceil(64) as usize);
        let [first, second, ..] = operands else { return None };
        let (address, values) = if m.name == "st" { (first, second) } else { (second, first) };
        let run = Run { address: self.address(address)?, space, element, count, strong };
        let registers = self.elements(values, element).filter(|registers| registers.len() == count)?;
        if m.name == "st" { self.store(run, &registers) } else { self.load(run, &registers) }
    }

    /// `cvta` and `isspacep`.
    pub fn address_space(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let (target, sources) = self.operands(operands, 1, Type::bits(64))?;
        // Constants and kernel parameters cannot be told from global memory.
        let is_testable = m.name == "cvta" || m.any_of(&["const", "param", "param::entry"]).is_none();
        let window = match m.space(self.parameter_space()) {
            _ if !is_testable => return None,
            Space::Generic => return None,
            Space::Global => None,
            Space::Shared => Some(SHARED_WINDOW),
            Space::Local => Some(LOCAL_WINDOW),
        };
        if m.name == "isspacep" {
            let window_of = |address: u64| [SHARED_WINDOW, LOCAL_WINDOW].into_iter().find(|w| w >> 32 == address >> 32);
            self.compute(target, sources, move |a, _, _| (window_of(a) == window).into());
            return Some(());
        }
        m.take("u64").then_some(())?;
        match (window, m.take("to")) {
            (None, _) => self.emit(Op::Move, target, sources),
            (Some(_), true) => self.compute(target, sources, |a, _, _| a & low_bits(32)),
            (Some(window), false) => self.compute(target, sources, move |a, _, _| window | a & low_bits(32)),
        }
        Some(())
    }

    /// `cp.async`. The copy happens at once, so waiting for it does nothing.
    pub fn copy_async(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        m.take("async").then_some(())?;
        if m.any_of(&["commit_group", "wait_group", "wait_all"]).is_some() {
            return self.nothing(m);
        }
        if m.take("mbarrier") {
            return if m.take("noinc") { self.memory_barrier(m, operands) } else { self.nothing(m) };
        }
        let has_policy = m.take("L2::cache_hint");
        m.consistency();
        let (Space::Shared, Space::Global) = (m.space(Space::Generic), m.space(Space::Generic)) else { return None };
        let [to, from, Operand::Integer(size @ (4 | 8 | 16)), rest @ ..] = operands else { return None };
        let to = Run::new(self.address(to)?, Space::Shared, Type::bits(32), *size as usize / 4);
        let from = Run { address: self.address(from)?, space: Space::Global, ..to };
        let Some(limit) = rest[..rest.len().checked_sub(has_policy.into())?].first() else {
            let words: Vec<Register> = (0..to.count).map(|_| self.temporary()).collect();
            self.load(from, &words)?;
            return self.store(to, &words);
        };
        self.partial_copy(to, from, limit)
    }

    /// Copies the bytes below `limit`, or all if it is a false predicate, and zeroes the rest.
    fn partial_copy(&mut self, to: Run, from: Run, limit: &Operand<'a>) -> Option<()> {
        let (is_predicate, limit) = (self.is_predicate(limit), self.source(limit, Type::bits(32))?);
        let length = move |limit: u64| if is_predicate { (!limit & 1) * 16 } else { limit & low_bits(32) };
        for index in 0..from.count {
            let (word, start) = (self.temporary(), 4 * index as u64);
            let kept = self.derive([limit], move |a, _, _| low_bits(8 * length(a).saturating_sub(start).min(4) as u32));
            let access = from.access(index)?;
            self.emit(Op::Move, word, [ZERO]);
            self.conditional(kept, true, |builder| builder.emit(Op::Load(access), word, [from.address.base]));
            let value = self.derive([word, kept], |word, kept, _| word & kept);
            self.emit(Op::Store(to.access(index)?), SINK, [to.address.base, value]);
        }
        Some(())
    }
}
