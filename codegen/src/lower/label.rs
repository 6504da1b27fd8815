//! Labels, of `goto` and of `case`. One gets a block only if something jumps to it.

use std::rc::Rc;

use inkwell::basic_block::BasicBlock;
use rcuda_sema::tree::{Expr, LabelId};

use super::Body;
use super::survey::address_of;

impl<'a, 'c> Body<'_, 'a, 'c> {
    pub(super) fn label_block(&mut self, label: LabelId) -> BasicBlock<'c> {
        let block = self.frame.labels.get(&label).copied().unwrap_or_else(|| self.new_block("label"));
        self.frame.labels.insert(label, block);
        block
    }

    pub(super) fn label(&mut self, label: LabelId) {
        if self.frame.labels.contains_key(&label) || self.frame.survey.goto_targets.contains(&label) {
            let block = self.label_block(label);
            block.move_before(self.limbo()).ok();
            self.link([], block);
            self.resume(block);
        }
    }

    pub(super) fn goto(&mut self, label: LabelId) {
        let depth = self.frame.survey.labels.get(&label).copied().unwrap_or_default();
        self.unwind(self.frame.cleanups.mark_at(depth));
        let target = self.label_block(label);
        self.link([], target);
    }

    /// Runs `emit` in the scope of the statement expression `expr`. One may be lowered several times, as a default
    /// member initialiser is, so its labels get blocks that only jumps from inside this copy find.
    pub(super) fn with_own_labels<T>(&mut self, expr: Expr<'a>, emit: impl FnOnce(&mut Self) -> T) -> T {
        let survey = Rc::clone(&self.frame.survey);
        let own = survey.enclosures.get(&address_of(expr)).map_or(&[][..], |(_, labels)| labels);
        let outer = Vec::from_iter(own.iter().filter_map(|label| self.frame.labels.remove_entry(label)));
        let result = self.scoped(emit);
        own.iter().for_each(|label| _ = self.frame.labels.remove(label));
        self.frame.labels.extend(outer);
        result
    }

    /// Refuses the jumps that a finished body made into its statement expressions, which no target awaits.
    pub(super) fn refuse_inward_jumps(&mut self) {
        let survey = Rc::clone(&self.frame.survey);
        let is_entered = |labels: &[LabelId]| labels.iter().any(|label| self.frame.labels.contains_key(label));
        let entered = survey.enclosures.values().filter(|(_, labels)| is_entered(labels)).map(|&(span, _)| span);
        if let Some(span) = entered.min_by_key(|span| span.first) {
            self.error(span, "a jump cannot enter a statement expression".into());
        }
    }
}
