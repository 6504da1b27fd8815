//! Operands as registers, and `mov`. Each function gives `None` for an operand that does not suit.

use super::Type;
use super::function::{Binding, Builder};
use super::modifiers::Modifiers;
use crate::code::{Initial, LOCALS, Op, PARAMETERS, Register, SINK, Space, Special, Storage, Symbol, ZERO, low_bits};
use crate::syntax::Operand;

/// A register plus an offset, and the state space if a variable's name tells it.
#[derive(Clone, Copy)]
pub(super) struct Address {
    pub base: Register,
    pub offset: i64,
    pub space: Option<Space>,
}

impl<'a> Builder<'_, 'a> {
    /// The registers behind a name such as `%r1` or `v.x`.
    fn registers(&mut self, name: &'a str) -> Option<std::ops::Range<Register>> {
        let (whole, component) = name.split_once('.').map_or((name, None), |(whole, part)| (whole, Some(part)));
        let Binding::Registers { first, count, .. } = self.lookup(whole)? else { return None };
        let Some(component) = component else { return Some(first..first + count) };
        let index = ["x", "y", "z", "w", "r", "g", "b", "a"].iter().position(|known| *known == component)? as u32 % 4;
        (index < count).then_some(first + index..first + index + 1)
    }

    pub fn is_predicate(&mut self, operand: &Operand<'a>) -> bool {
        let &(Operand::Name(name, _) | Operand::Not(name)) = operand else { return false };
        matches!(self.lookup(name), Some(Binding::Registers { is_predicate: true, .. }))
    }

    pub fn named_target(&mut self, name: &'a str) -> Option<Register> {
        if name == "_" { Some(SINK) } else { self.registers(name).map(|registers| registers.start) }
    }

    pub fn target(&mut self, operand: &Operand<'a>) -> Option<Register> {
        match operand {
            Operand::Name(name, 0) => self.named_target(name),
            Operand::List(items) if items.len() == 1 => self.target(&items[0]),
            _ => None,
        }
    }

    /// `d` or `d|p`.
    pub fn target_pair(&mut self, operand: &Operand<'a>) -> Option<(Register, Register)> {
        match operand {
            Operand::Pair(first, second) => Some((self.named_target(first)?, self.named_target(second)?)),
            _ => Some((self.target(operand)?, SINK)),
        }
    }

    pub fn source(&mut self, operand: &Operand<'a>, ty: Type) -> Option<Register> {
        match *operand {
            Operand::Name(name, offset) => {
                let Address { base, offset, .. } = self.named_address(name, offset)?;
                Some(self.displaced(base, offset))
            }
            Operand::Not(name) => {
                let predicate = self.registers(name)?.start;
                Some(self.derive([predicate], |a, _, _| !a & 1))
            }
            Operand::List(ref items) if items.len() == 1 => self.source(&items[0], ty),
            _ => ty.literal(operand).map(|value| self.literal(value)),
        }
    }

    pub fn displaced(&mut self, base: Register, offset: i64) -> Register {
        if offset == 0 {
            return base;
        }
        let (sum, offset) = (self.temporary(), self.literal(offset as u64));
        self.emit(Op::Add, sum, [base, offset]);
        sum
    }

    /// A target and exactly `arity` sources of one type; the missing sources are zero.
    pub fn operands(&mut self, operands: &[Operand<'a>], arity: usize, ty: Type) -> Option<(Register, [Register; 3])> {
        let (target, given) = operands.split_first().filter(|(_, given)| given.len() == arity)?;
        let mut sources = [ZERO; 3];
        for (source, operand) in sources.iter_mut().zip(given) {
            *source = self.source(operand, ty)?;
        }
        Some((self.target(target)?, sources))
    }

    /// The common instruction: `d = compute(a, b, c)`.
    pub fn simple(
        &mut self,
        operands: &[Operand<'a>],
        arity: usize,
        ty: Type,
        compute: impl Fn(u64, u64, u64) -> u64 + Send + Sync + 'static,
    ) -> Option<()> {
        let (target, sources) = self.operands(operands, arity, ty)?;
        self.compute(target, sources, compute);
        Some(())
    }

    /// Each register of a vector, a `b128` or a scalar.
    pub fn elements(&mut self, operand: &Operand<'a>, ty: Type) -> Option<Vec<Register>> {
        match *operand {
            Operand::List(ref items) => {
                items.iter().map(|item| self.elements(item, ty)).collect::<Option<Vec<_>>>().map(|all| all.concat())
            }
            Operand::Name("_", 0) => Some(vec![SINK]),
            Operand::Name(name, 0) if let Some(registers) = self.registers(name) => Some(registers.collect()),
            _ => Some(vec![self.source(operand, ty)?]),
        }
    }

    pub fn address(&mut self, operand: &Operand<'a>) -> Option<Address> {
        let Operand::Address(parts) = operand else { return None };
        match parts[..] {
            [Operand::Name(name, offset)] => self.named_address(name, offset),
            [Operand::Integer(value)] => Some(Address { base: self.literal(value as u64), offset: 0, space: None }),
            _ => None,
        }
    }

    fn named_address(&mut self, name: &'a str, offset: i64) -> Option<Address> {
        let (base, start, space) = match self.lookup(name) {
            Some(Binding::Parameter(span)) => (PARAMETERS, span.offset, Some(Space::Local)),
            Some(Binding::Local(span)) => (LOCALS, span.offset, Some(Space::Local)),
            Some(Binding::Argument(span)) => {
                (self.constant(Initial::Address(Symbol::Arguments)), span.offset, Some(Space::Global))
            }
            Some(Binding::Symbol(symbol)) => {
                let is_shared = matches!(symbol, Symbol::Variable(index)
                    if matches!(self.module().variables[index].storage, Storage::Shared | Storage::DynamicShared));
                (
                    self.constant(Initial::Address(symbol)),
                    0,
                    Some(if is_shared { Space::Shared } else { Space::Global }),
                )
            }
            _ => (self.registers(name).map(|registers| registers.start).or_else(|| self.special(name))?, 0, None),
        };
        Some(Address { base, offset: offset.wrapping_add(start as i64), space })
    }

    pub fn read_special(&mut self, special: Special) -> Register {
        let target = self.temporary();
        self.emit(Op::Special(special), target, []);
        target
    }

    /// A special register, on a GPU with one multiprocessor, where each block is its own cluster.
    fn special(&mut self, name: &str) -> Option<Register> {
        let (name, axis) = name.split_once('.').unwrap_or((name, "x"));
        let axis = ["x", "y", "z"].iter().position(|known| *known == axis)?;
        let special = match name {
            _ if let Some(Ok(index @ 0..32)) = name.strip_prefix("%envreg").map(str::parse) => {
                Special::Environment(index)
            }
            "%tid" => Special::Thread(axis),
            "%ntid" => Special::BlockSize(axis),
            "%ctaid" | "%clusterid" => Special::Block(axis),
            "%nctaid" | "%nclusterid" => Special::GridSize(axis),
            "%laneid" => Special::Lane,
            "%warpid" => Special::Warp,
            "%dynamic_smem_size" => Special::DynamicSharedSize,
            "%clock" | "%clock64" | "%globaltimer" | "%globaltimer_lo" => Special::Clock,
            "%nwarpid" => return Some(self.literal(64)),
            "%nsmid" | "%gridid" | "%cluster_nctaid" | "%cluster_nctarank" => return Some(self.literal(1)),
            "%smid" | "%cluster_ctaid" | "%cluster_ctarank" | "%is_explicit_cluster" => return Some(ZERO),
            _ => {
                let mask: fn(u64) -> u64 = match name.strip_prefix("%lanemask_")? {
                    "eq" => |lane| 1 << lane,
                    "lt" => |lane| (1 << lane) - 1,
                    "le" => |lane| (2 << lane) - 1,
                    "gt" => |lane| u64::MAX << lane << 1,
                    "ge" => |lane| u64::MAX << lane,
                    _ => return None,
                };
                let lane = self.read_special(Special::Lane);
                return Some(self.derive([lane], move |lane, _, _| mask(lane)));
            }
        };
        Some(self.read_special(special))
    }

    /// Joins equal parts, lowest first, into `target`.
    pub fn pack(&mut self, target: Register, parts: &[Register], bits: u32) {
        let mut joined = ZERO;
        for (index, &part) in parts.iter().enumerate().rev() {
            let into = if index == 0 { target } else { self.temporary() };
            self.compute(into, [part, joined], move |low, high, _| low & low_bits(bits) | high.unbounded_shl(bits));
            joined = into;
        }
    }

    pub fn mov(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let (width, ty, [target, source]) = (m.vector_width(), m.storage_type()?, operands) else { return None };
        let is_register = |operand: &Operand| matches!(operand, Operand::Name(..) | Operand::List(_));
        let (targets, sources) =
            (self.elements(target, ty).filter(|_| is_register(target))?, self.elements(source, ty)?);
        let bits = ty.bits * ty.lanes * width as u32;
        if targets.len() == sources.len() {
            targets.iter().zip(sources).for_each(|(&target, source)| self.emit(Op::Move, target, [source]));
        } else if sources.len().is_multiple_of(targets.len().max(1)) && !sources.is_empty() {
            for (&target, parts) in targets.iter().zip(sources.chunks(sources.len() / targets.len().max(1))) {
                self.pack(target, parts, (bits / sources.len() as u32).min(64));
            }
        } else {
            let (parts, part_bits) = (targets.len().checked_div(sources.len())?, bits / targets.len().max(1) as u32);
            for (index, &target) in targets.iter().enumerate() {
                let shift = index.checked_rem(parts)? as u32 * part_bits;
                self.compute(target, [*sources.get(index / parts)?], move |whole, _, _| whole.unbounded_shr(shift));
            }
        }
        Some(())
    }
}
