//! Branches, calls, barriers, the stack, and the hints that do nothing here.

use super::Type;
use super::function::{Binding, Builder};
use super::modifiers::Modifiers;
use crate::code::{Barrier, Call, Op, Register, SINK, Span, Special, ZERO};
use crate::syntax::Operand;

impl<'a> Builder<'_, 'a> {
    /// An instruction that has no effect in a sequentially consistent machine without caches, whatever its modifiers.
    pub fn nothing(&mut self, m: &mut Modifiers) -> Option<()> {
        m.ignore(|_| true);
        self.emit(Op::Move, SINK, []);
        Some(())
    }

    pub fn control(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        m.take("uni");
        match (m.name, operands) {
            ("ret", []) => self.emit(Op::Return, SINK, []),
            ("exit", []) => self.emit(Op::Exit, SINK, []),
            ("trap" | "brkpt", []) => self.emit(Op::Trap, SINK, []),
            ("nanosleep", [_]) if m.take("u32") => self.emit(Op::Yield, SINK, []),
            ("brx", [index, Operand::Name(table, 0)]) if m.take("idx") => {
                let Binding::Labels(labels) = self.lookup(table)? else { return None };
                let index = self.source(index, Type::bits(32))?;
                self.emit(Op::Table(labels.into()), SINK, [index]);
            }
            ("alloca" | "stacksave" | "stackrestore", _) => self.stack(m, operands)?,
            ("createpolicy", [policy, ..]) => {
                let policy = self.target(policy)?;
                m.ignore(|_| true);
                self.emit(Op::Move, policy, [ZERO]);
            }
            ("membar" | "fence" | "prefetch" | "prefetchu" | "applypriority" | "discard" | "pmevent", _)
            | ("griddepcontrol" | "setmaxnreg", _) => self.nothing(m)?,
            _ => return None,
        }
        Some(())
    }

    fn stack(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        let (ty, top) = (m.ty()?, self.read_special(Special::StackTop));
        let (target, sources) = match (m.name, operands) {
            ("stacksave", [target]) => (self.target(target)?, [top, ZERO, ZERO]),
            ("stackrestore", [saved]) => (SINK, [self.source(saved, ty)?, ZERO, ZERO]),
            ("alloca", [target, size, align @ ..]) => {
                let align = ty.literal(align.first().unwrap_or(&Operand::Integer(8)))?;
                (self.target(target)?, [top, self.literal(align.clamp(8, 1 << 23)), self.source(size, ty)?])
            }
            _ => return None,
        };
        self.emit(Op::SetStack, target, sources);
        Some(())
    }

    /// Jumps when the predicate has the given value.
    pub fn branch(&mut self, m: &mut Modifiers, operands: &[Operand<'a>], guard: (Register, bool)) -> Option<()> {
        m.take("uni");
        let [Operand::Name(label, 0)] = operands else { return None };
        let to = self.label(label)?;
        self.emit(Op::Branch { to, when: guard.1 }, SINK, [guard.0]);
        Some(())
    }

    /// A last operand names a prototype or the possible callees, which the simulator does not need.
    pub fn call(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        m.take("uni");
        let (results, rest) = match operands {
            [Operand::List(results), rest @ ..] => (self.parameter_list(results)?, rest),
            _ => (Vec::new(), operands),
        };
        let callee = self.source(rest.first()?, Type::bits(64))?;
        let arguments = match rest.get(1) {
            Some(Operand::List(arguments)) => self.parameter_list(arguments)?,
            _ => Vec::new(),
        };
        self.emit(Op::Call(Box::new(Call { arguments, results })), SINK, [callee]);
        Some(())
    }

    fn parameter_list(&mut self, operands: &[Operand<'a>]) -> Option<Vec<Span>> {
        let span = |operand: &Operand<'a>| {
            let Operand::Name(name, 0) = operand else { return None };
            if let Binding::Parameter(span) = self.lookup(name)? { Some(span) } else { None }
        };
        operands.iter().map(span).collect()
    }

    pub fn barrier(&mut self, m: &mut Modifiers, operands: &[Operand<'a>]) -> Option<()> {
        if m.take("warp") {
            return self.warp(m, operands);
        }
        m.ignore(|word| ["cta", "aligned", "u32", "pred"].contains(&word));
        let (barrier, target, operands, vote) = match (m.any_of(&["sync", "arrive", "red"])?, operands) {
            ("sync", _) => (Barrier::Sync, SINK, operands, ZERO),
            ("arrive", _) => (Barrier::Arrive, SINK, operands, ZERO),
            (_, [target, operands @ .., vote]) => {
                let barrier = match m.any_of(&["popc", "and", "or"])? {
                    "popc" => Barrier::Count,
                    "and" => Barrier::All,
                    _ => Barrier::Any,
                };
                (barrier, self.target(target)?, operands, self.source(vote, Type::PREDICATE)?)
            }
            _ => return None,
        };
        let name = self.source(operands.first()?, Type::bits(32))?;
        let count = self.source(operands.get(1).unwrap_or(&Operand::Integer(0)), Type::bits(32))?;
        self.emit(Op::Barrier(barrier), target, [name, count, vote]);
        Some(())
    }
}
