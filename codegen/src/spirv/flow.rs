//! Blocks and phis, and the loops and branches that stand for one instruction of LLVM's.

use rspirv::spirv::{Op, Word};

use super::module::Module;
use super::types::Ty;
use super::value::Val;

/// A phi whose operands are yet to be filled in.
pub struct Phi<'m> {
    pub value: Val<'m>,
    /// Where the operands of each leaf start.
    positions: Vec<usize>,
}

impl Phi<'_> {
    /// Gives the phi, for each edge, the block that it comes from and a value of the phi's own type.
    pub fn complete(&self, arrivals: &[(Word, Val)]) {
        for (edge, &(label, value)) in arrivals.iter().enumerate() {
            for (position, leaf) in self.positions.iter().zip(value.leaves()) {
                self.value.module.patch(position + 2 * edge, &[leaf, label]);
            }
        }
    }
}

impl Module {
    /// Starts a block, after the last one's terminator.
    pub fn place(&self, label: Word) {
        self.perform(Op::Label, &[label]);
        self.label.set(Some(label));
    }

    pub fn current_label(&self) -> Word {
        self.label.get().unwrap_or_default()
    }

    pub fn phi(&self, ty: Ty, edges: usize) -> Phi<'_> {
        let (mut positions, blank) = (Vec::new(), vec![0; 2 * edges]);
        let value = self.gather(ty, &mut |leaf| {
            let id = self.compute(Op::Phi, leaf, &blank);
            positions.push(self.position() - blank.len());
            id
        });
        Phi { value, positions }
    }

    /// Runs `body` if a condition holds. It ends its last block itself, and is given the label of what follows.
    pub fn branch(&self, condition: Val, body: impl FnOnce(Word)) {
        let (inside, after) = (self.id(), self.id());
        self.perform(Op::BranchConditional, &[condition.id, inside, after]);
        self.place(inside);
        body(after);
        self.place(after);
    }

    /// Runs `body` if a condition holds, and then goes on.
    pub fn when(&self, condition: Val, body: impl FnOnce()) {
        self.branch(condition, |after| {
            body();
            self.perform(Op::Branch, &[after]);
        });
    }

    /// A selection between values of a type that `OpSelect` does not take.
    pub fn choose<'m>(&'m self, condition: Val, then: Val<'m>, otherwise: Val<'m>) -> Val<'m> {
        let (before, mut inside) = (self.current_label(), 0);
        self.when(condition, || inside = self.current_label());
        let phi = self.phi(then.ty, 2);
        phi.complete(&[(inside, then), (before, otherwise)]);
        phi.value
    }

    /// Runs `step` at least once. It makes the next state from the last, and says whether that is the final one.
    pub fn repeat<'m, const N: usize>(
        &'m self,
        initial: [Val<'m>; N],
        step: impl FnOnce([Val<'m>; N]) -> ([Val<'m>; N], Val<'m>),
    ) -> [Val<'m>; N] {
        let (before, head, after) = (self.current_label(), self.id(), self.id());
        self.perform(Op::Branch, &[head]);
        self.place(head);
        let phis = initial.map(|value| self.phi(value.ty, 2));
        let (next, is_final) = step(phis.each_ref().map(|phi| phi.value));
        for ((phi, initial), next) in phis.iter().zip(initial).zip(next) {
            phi.complete(&[(before, initial), (self.current_label(), next)]);
        }
        self.perform(Op::BranchConditional, &[is_final.id, after, head]);
        self.place(after);
        next
    }
}
