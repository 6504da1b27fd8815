//! Branches and loops for code that has no statement behind it, such as the expansion of a builtin.

use inkwell::IntPredicate;

use super::Body;
use crate::llvm::{Value, built, constant};

impl<'c> Body<'_, '_, 'c> {
    /// Emits the case whose number the `i32` `selector` holds, or else `default`. Only a selector that is not a
    /// constant costs branches. Either every case gives a value or none does.
    pub fn by_cases<T: Copy + PartialEq>(
        &mut self,
        selector: Value<'c>,
        cases: impl IntoIterator<Item = (u64, T)>,
        default: T,
        mut emit: impl FnMut(&mut Self, T) -> Option<Value<'c>>,
    ) -> Option<Value<'c>> {
        let mut cases = cases.into_iter().filter(|&(_, case)| case != default);
        if let Some(known) = constant(selector) {
            return emit(self, cases.find(|&(number, _)| number == known).map_or(default, |(_, case)| case));
        }
        let mut arrivals = Vec::new();
        for (number, case) in cases {
            let outcomes = self.branch(self.ir.compare(IntPredicate::EQ, selector, self.ir.i32(number as i64)));
            self.join(outcomes.yes, "case");
            let value = emit(self, case);
            arrivals.extend(self.leave().map(|edge| (edge, value)));
            self.join(outcomes.no, "other");
        }
        let value = emit(self, default);
        arrivals.extend(self.leave().map(|edge| (edge, value)));
        let Some(ty) = value.map(|value| value.get_type()) else {
            self.join(arrivals.iter().map(|&(edge, _)| edge).collect(), "chosen");
            return None;
        };
        let arrivals: Vec<_> = arrivals.into_iter().filter_map(|(edge, value)| Some((edge, value?))).collect();
        Some(self.join_values(ty, &arrivals, "chosen"))
    }

    /// Runs `step`, which emits no branch, from `first` and then on its own result until it gives true beside it.
    /// Returns that last result.
    pub fn iterate(
        &mut self,
        first: Value<'c>,
        step: impl FnOnce(&Self, Value<'c>) -> (Value<'c>, Value<'c>),
    ) -> Value<'c> {
        let builder = &self.ir.builder;
        let before = builder.get_insert_block().expect("a function is open");
        let (again, done) = (self.new_block("again"), self.new_block("done"));
        built(builder.build_unconditional_branch(again));
        self.resume(again);
        let current = built(builder.build_phi(first.get_type(), ""));
        let (next, is_done) = step(self, current.as_basic_value());
        current.add_incoming(&[(&first, before), (&next, again)]);
        built(builder.build_conditional_branch(is_done.into_int_value(), done, again));
        self.resume(done);
        next
    }
}
