//! Calls to intrinsics. Most of NVIDIA's are one instruction, whose name can be read off the intrinsic's.

use std::borrow::Cow;

use super::Writer;
use super::code::{Class, List, Operand, define, emit};
use super::memory::PARAMETER;
use super::value::{Form, Kind, Lane, Shape, Value};
use crate::llvm::Node;

/// The intrinsics that only inform the optimiser.
const HINTS: [&str; 4] = ["assume", "lifetime.", "experimental.noalias.scope.decl", "invariant.end"];

/// The special registers that may differ from one read to the next.
const CHANGING_REGISTERS: [&str; 5] = ["warpid", "smid", "clock", "clock64", "globaltimer"];

/// The types that conversions name, and PTX's names for them.
const NUMBERS: [(&str, &str); 6] =
    [("f", "f32"), ("d", "f64"), ("i", "s32"), ("ui", "u32"), ("ll", "s64"), ("ull", "u64")];

/// Each intrinsic after `llvm.nvvm.`, its instruction, and which arguments are that instruction's operands.
const INSTRUCTIONS: &[(&str, &str, &[usize])] = &[
    ("activemask", "activemask.b32", &[]),
    ("bar.warp.sync", "bar.warp.sync", &[0]),
    ("barrier.cta.sync.aligned.all", "bar.sync", &[0]),
    ("barrier.cta.sync.aligned.count", "bar.sync", &[0, 1]),
    ("barrier.cta.red.and.aligned.all", "bar.red.and.pred", &[0, 1]),
    ("barrier.cta.red.or.aligned.all", "bar.red.or.pred", &[0, 1]),
    ("barrier.cta.red.popc.aligned.all", "bar.red.popc.u32", &[0, 1]),
    ("cp.async.commit.group", "cp.async.commit_group", &[]),
    ("cp.async.wait.all", "cp.async.wait_all", &[]),
    ("cp.async.wait.group", "cp.async.wait_group", &[0]),
    ("div.full", "div.full.f32", &[0, 1]),
    ("div.full.ftz", "div.full.ftz.f32", &[0, 1]),
    ("e4m3x2.to.f16x2.rn", "cvt.rn.f16x2.e4m3x2", &[0]),
    ("e5m2x2.to.f16x2.rn", "cvt.rn.f16x2.e5m2x2", &[0]),
    ("ex2.approx.f32", "ex2.approx.f32", &[0]),
    ("ex2.approx.ftz.f32", "ex2.approx.ftz.f32", &[0]),
    ("ff.to.e4m3x2.rn", "cvt.rn.satfinite.e4m3x2.f32", &[0, 1]),
    ("ff.to.e5m2x2.rn", "cvt.rn.satfinite.e5m2x2.f32", &[0, 1]),
    ("fns", "fns.b32", &[0, 1, 2]),
    ("isspacep.global", "isspacep.global", &[0]),
    ("isspacep.local", "isspacep.local", &[0]),
    ("isspacep.shared", "isspacep.shared", &[0]),
    ("match.any.sync.i32", "match.any.sync.b32", &[1, 0]),
    ("match.any.sync.i64", "match.any.sync.b64", &[1, 0]),
    ("membar.cta", "membar.cta", &[]),
    ("membar.gl", "membar.gl", &[]),
    ("membar.sys", "membar.sys", &[]),
    ("mul24.i", "mul24.lo.s32", &[0, 1]),
    ("mul24.ui", "mul24.lo.u32", &[0, 1]),
    ("mulhi.i", "mul.hi.s32", &[0, 1]),
    ("mulhi.ll", "mul.hi.s64", &[0, 1]),
    ("mulhi.ui", "mul.hi.u32", &[0, 1]),
    ("mulhi.ull", "mul.hi.u64", &[0, 1]),
    ("nanosleep", "nanosleep.u32", &[0]),
    ("prmt", "prmt.b32", &[0, 1, 2]),
    ("redux.sync.add", "redux.sync.add.s32", &[0, 1]),
    ("redux.sync.max", "redux.sync.max.s32", &[0, 1]),
    ("redux.sync.min", "redux.sync.min.s32", &[0, 1]),
    ("redux.sync.umax", "redux.sync.max.u32", &[0, 1]),
    ("redux.sync.umin", "redux.sync.min.u32", &[0, 1]),
    ("sad.i", "sad.s32", &[0, 1, 2]),
    ("sad.ui", "sad.u32", &[0, 1, 2]),
    ("saturate.f", "cvt.sat.f32.f32", &[0]),
    ("saturate.ftz.f", "cvt.ftz.sat.f32.f32", &[0]),
    ("vote.all.sync", "vote.sync.all.pred", &[1, 0]),
    ("vote.any.sync", "vote.sync.any.pred", &[1, 0]),
    ("vote.ballot.sync", "vote.sync.ballot.b32", &[1, 0]),
];

/// The instruction for an intrinsic with `count` arguments, and which of them are its operands.
fn instruction(name: &str, count: usize) -> Option<(Cow<'static, str>, &'static [usize])> {
    if let Some(&(_, text, order)) = INSTRUCTIONS.iter().find(|row| row.0 == name) {
        return Some((text.into(), order));
    }
    let (family, rest) = name.split_once('.')?;
    let number = |short| NUMBERS.iter().find(|row| row.0 == short).map(|row| row.1);
    let text = match (family, family.split_once('2'), rest.rsplit_once('.')) {
        ("shfl", _, Some((mode, "i32" | "f32"))) if mode.starts_with("sync.") => {
            return Some((format!("shfl.{mode}.b32").into(), &[1, 2, 3, 0]));
        }
        ("add" | "mul" | "div" | "fma" | "sqrt" | "rsqrt" | "rcp" | "lg2" | "sin" | "cos", _, Some((modes, ty))) => {
            format!("{family}.{modes}.{}", number(ty)?)
        }
        (_, Some((from, to)), _) if rest.starts_with('r') => {
            let (from, to, (rounding, ftz)) = (number(from)?, number(to)?, rest.split_at_checked(2)?);
            format!("cvt.{rounding}{}{ftz}.{to}.{from}", if to.starts_with('f') { "" } else { "i" })
        }
        _ => return None,
    };
    Some((text.into(), [0, 1, 2].get(..count)?))
}

impl<'m> Writer<'_, 'm> {
    /// `name` is what follows `llvm.`. Gives the call's value if it has one.
    pub(super) fn intrinsic(&mut self, call: Node<'m>, name: &str) -> Option<Option<Value<'m>>> {
        if let Some(name) = name.strip_prefix("nvvm.") {
            return self.nvidia_intrinsic(call, name);
        }
        if HINTS.iter().any(|hint| name.starts_with(hint)) {
            return Some(None);
        }
        if name.starts_with("masked.load.") {
            return self.load_with_gaps(call).map(Some);
        }
        if name == "trap" {
            emit!(self, "trap");
            return Some(None);
        }
        let ((name, _), shape) = (name.rsplit_once('.')?, Shape::of(call)?);
        let arguments = call.arguments().map(|argument| self.value(argument)).collect::<Option<Vec<_>>>()?;
        let value = match shape.kind {
            _ if arguments.is_empty() || Shape::of(call.operand(0)) != Some(shape) => None,
            Kind::Int(_) => self.each(shape.lanes as usize, |writer, index| {
                let lanes = Vec::from_iter(arguments.iter().map(|value| value[index % value.len()]));
                writer.integer_intrinsic(name, shape.kind, &lanes)
            }),
            _ => self.float_intrinsic(call, name, shape, &arguments),
        };
        value.map(Some)
    }

    fn nvidia_intrinsic(&mut self, call: Node<'m>, name: &str) -> Option<Option<Value<'m>>> {
        if let Some(register) = name.strip_prefix("read.ptx.sreg.") {
            return self.special_register(register, Shape::of(call)?.kind).map(|operand| Some(self.one(operand)));
        }
        if name.starts_with("internal.addrspace.wrap") {
            let is_parameter = |lane: &Lane| matches!(lane.form, Form::Address { space: PARAMETER, .. });
            return self.lane(call.operand(0)).filter(is_parameter).map(|lane| Some(self.one(lane)));
        }
        if let Some(rest) = name.strip_prefix("cp.async.").filter(|rest| rest.contains("shared.global")) {
            return self.copy_asynchronously(call, rest).map(|()| None);
        }
        let (text, order) = instruction(name, call.arguments().count())?;
        let operands = order.iter().map(|&index| self.intrinsic_operand(call.operand(index as u32)));
        let mut operands = operands.collect::<Option<Vec<_>>>()?;
        let shape = call.ty().map_or(Some(None), |ty| Shape::of_type(ty).map(Some))?;
        let class = |shape: Shape| match shape.kind.bits() * shape.lanes {
            16 => Class::Short,
            32 => Class::Word,
            _ => shape.kind.class(),
        };
        let result = shape.map(|shape| Operand::Register(self.code.register(class(shape))));
        operands.splice(..0, result);
        emit!(self, "{text}{}{}", if operands.is_empty() { "" } else { " " }, List(&operands));
        match shape.zip(result) {
            Some((shape, word)) if shape.is_packed() => self.unpack(&[word], shape).map(Some),
            other => Some(other.map(|(_, result)| self.one(result))),
        }
    }

    fn intrinsic_operand(&mut self, argument: Node<'m>) -> Option<Operand<'m>> {
        let (lane, kind) = (self.lane(argument)?, Shape::of(argument)?.kind);
        Some(self.natural(lane, if kind == Kind::Int(16) { Kind::Half } else { kind }))
    }

    fn special_register(&mut self, name: &str, kind: Kind) -> Option<Operand<'m>> {
        let (family, member) = name.split_once('.').unwrap_or((name, ""));
        let (class, width) = (kind.class(), kind.width());
        match (family, member) {
            ("warpsize", _) => Some(define!(self, class, "mov.u32 {}, WARP_SZ")),
            ("lanemask", _) => Some(define!(self, class, "mov.u32 {}, %lanemask_{member}")),
            ("tid" | "ntid" | "ctaid" | "nctaid", "x" | "y" | "z") | ("laneid", _) => {
                Some(define!(self, class, "mov.u32 {}, %{name}"))
            }
            _ if CHANGING_REGISTERS.contains(&name) => {
                let result = self.code.register(class);
                emit!(self, "mov.u{width} {result}, %{name}");
                Some(Operand::Register(result))
            }
            _ => None,
        }
    }

    /// `rest` is such as `cg.shared.global.16`, with `.s` after it if an argument gives the source's size.
    fn copy_asynchronously(&mut self, call: Node<'m>, rest: &str) -> Option<()> {
        let (modes, size) = rest.trim_end_matches(".s").rsplit_once('.').filter(|_| rest.starts_with('c'))?;
        let (to, from) = (self.reachable_address(call.operand(0))?, self.reachable_address(call.operand(1))?);
        let mut sizes = vec![Operand::Int(size.parse().ok()?)];
        sizes.extend(call.arguments().nth(2).map_or(Some(None), |size| self.operand(size).map(Some))?);
        emit!(self, "cp.async.{modes} {to}, {from}, {}", List(&sizes));
        Some(())
    }
}
