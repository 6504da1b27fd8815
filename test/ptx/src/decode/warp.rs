//! The instructions in which the lanes of a warp meet: shuffles, votes, matches and reductions.

use super::Type;
use super::atomic::{UPDATES, integer_update};
use super::function::Builder;
use super::modifiers::Modifiers;
use crate::code::{Collective, Exchange, Op, Register, SINK, each_lane, lanes_of};
use crate::float::Numerics;
use crate::syntax::Operand;

impl<'a> Builder<'_, 'a> {
    pub fn collective(&mut self, mask: Register, targets: Vec<Register>, sources: Vec<Register>, exchange: Exchange) {
        self.emit(Op::Collective(Box::new(Collective { sources, targets, exchange })), SINK, [mask]);
    }

    pub fn warp(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        if let ("activemask", [target]) = (m.name, operands) {
            let target = self.target(target).filter(|_| m.take("b32"))?;
            self.emit(Op::ActiveMask, target, []);
            return Some(());
        }
        let (mask, operands) = operands.split_last().filter(|_| m.take("sync"))?;
        let mask = self.source(mask, Type::bits(32))?;
        let Some((targets, operands)) = operands.split_first() else {
            self.collective(mask, Vec::new(), Vec::new(), Box::new(|_, _| {}));
            return Some(());
        };
        let (ty, targets) = (m.scalar_type().unwrap_or(Type::bits(32)), self.target_pair(targets)?);
        let sources = operands.iter().map(|operand| self.source(operand, ty)).collect::<Option<Vec<_>>>()?;
        let exchange: Exchange = match (m.name, sources.len()) {
            ("shfl", 3) => shuffle(m)?,
            ("vote", 1) => vote(m)?,
            ("match", 1) => matching(m, ty)?,
            ("redux", 1) if ty.format().is_none() => reduction(m, ty)?,
            ("elect", 0) => each_lane(|lanes, lane, results| {
                let leader = lanes.members.trailing_zeros();
                results.copy_from_slice(&[leader.into(), (leader as usize == lane).into()]);
            }),
            _ => return None,
        };
        self.collective(mask, vec![targets.0, targets.1], sources, exchange);
        Some(())
    }
}

fn shuffle(m: &mut Modifiers) -> Option<Exchange> {
    // From the lane, the operand `b`, the segment mask and the bound: the lane to read, and whether it is in range.
    let pick: fn(i32, i32, i32, i32) -> (i32, bool) = match m.any_of(&["up", "down", "bfly", "idx"])? {
        "up" => |lane, b, _, bound| (lane - b, lane - b >= bound),
        "down" => |lane, b, _, bound| (lane + b, lane + b <= bound),
        "bfly" => |lane, b, _, bound| (lane ^ b, lane ^ b <= bound),
        _ => |lane, b, segment, bound| (lane & segment | b & !segment, lane & segment | b & !segment <= bound),
    };
    Some(each_lane(move |lanes, lane, results| {
        let (b, c) = (lanes.get(lane, 1) as i32, lanes.get(lane, 2) as i32);
        let segment = c >> 8 & 31;
        let (from, in_range) = pick(lane as i32, b & 31, segment, lane as i32 & segment | c & 31 & !segment);
        results.copy_from_slice(&[lanes.get(if in_range { from as usize } else { lane }, 0), in_range.into()]);
    }))
}

fn vote(m: &mut Modifiers) -> Option<Exchange> {
    let verdict: fn(u32, u32) -> u32 = match m.any_of(&["all", "any", "uni", "ballot"])? {
        "all" => |ayes, members| (ayes == members).into(),
        "any" => |ayes, _| (ayes != 0).into(),
        "uni" => |ayes, members| (ayes == 0 || ayes == members).into(),
        _ => |ayes, _| ayes,
    };
    Some(each_lane(move |lanes, _, results| {
        results[0] = verdict(lanes.ballot(|lane| lanes.get(lane, 0) & 1 == 1), lanes.members).into();
    }))
}

fn matching(m: &mut Modifiers, ty: Type) -> Option<Exchange> {
    let needs_all = m.any_of(&["any", "all"])? == "all";
    Some(each_lane(move |lanes, lane, results| {
        let equal = lanes.ballot(|other| ty.value(lanes.get(other, 0)) == ty.value(lanes.get(lane, 0)));
        let all = equal == lanes.members;
        results.copy_from_slice(&[if needs_all && !all { 0 } else { equal.into() }, all.into()]);
    }))
}

fn reduction(m: &mut Modifiers, ty: Type) -> Option<Exchange> {
    let update = integer_update(m.any_of(&UPDATES)?, ty);
    Some(each_lane(move |lanes, _, results| {
        let values = lanes_of(lanes.members).map(|lane| lanes.get(lane, 0));
        results[0] = values.reduce(|a, b| update(a, b, 0, &Numerics::default())).unwrap_or(0);
    }))
}
