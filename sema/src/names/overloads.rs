//! Long sets of overloads. Each is gathered once, and every lookup that finds it shares that.

use rcuda_frontend::token::Pos;
use rustc_hash::FxHashSet;

use super::{Callable, Declared, Entity, Key, ScopeId};
use crate::budget::Work;
use crate::context::Sema;

/// What the user's code finds under one key of one scope, which holds nothing but functions.
pub(crate) struct LongSet<'a> {
    /// How many declarations the scope had under the key.
    declarations: usize,
    /// In the order in which they become visible, with no repeats.
    callables: &'a [Callable],
    visible_from: Vec<Pos>,
    /// The declaration that stands for them all.
    first: Declared<'a>,
}

impl<'a> Sema<'a> {
    /// One declaration for all the functions under `key` that the user's code sees at `at`, if there is nothing else.
    pub(super) fn long_set(&mut self, scope: ScopeId, key: Key, at: Pos) -> Option<Declared<'a>> {
        let declarations = self.scopes[scope].names.get(&key)?.len();
        if self.long_sets.get(&(scope, key)).is_none_or(|set| set.declarations != declarations) {
            let set = self.gather(&self.scopes[scope].names[&key])?;
            self.long_sets.insert((scope, key), set);
        }
        let set = &self.long_sets[&(scope, key)];
        let visible = &set.callables[..set.visible_from.partition_point(|&from| from <= at)];
        (!visible.is_empty()).then_some(Declared { entity: Entity::Overloads(visible), ..set.first })
    }

    fn gather(&self, list: &[Declared<'a>]) -> Option<LongSet<'a>> {
        self.spend(Work::Step, list.len());
        let current = || list.iter().filter(|declared| !declared.is_replaced);
        let dated = |declared: &Declared| match declared.entity {
            Entity::Callable(callable) if self.is_library(declared.from) => Some((Pos::default(), callable)),
            Entity::Callable(callable) => Some((declared.from, callable)),
            _ => None,
        };
        let (mut all, mut seen) = (current().map(dated).collect::<Option<Vec<_>>>()?, FxHashSet::default());
        all.sort_by_key(|&(from, _)| from);
        let (visible_from, callables): (Vec<_>, Vec<_>) =
            all.into_iter().filter(|&(_, callable)| seen.insert(callable)).unzip();
        let first = Declared { access: current().map(|declared| declared.access).min()?, ..*current().next()? };
        Some(LongSet { declarations: list.len(), callables: self.slice(&callables), visible_from, first })
    }

    /// The overloads of `first` and then the others of `parts`. A set that holds all the rest is not copied.
    pub(super) fn merged(&self, first: &'a [Callable], parts: impl Iterator<Item = Entity<'a>>) -> &'a [Callable] {
        let (mut longest, mut others) = (first, Vec::new());
        for part in parts {
            match part {
                Entity::Overloads(set)
                    if set.as_ptr() == longest.as_ptr() || longest.is_empty() && others.is_empty() =>
                {
                    longest = std::cmp::max_by_key(longest, set, |set| set.len());
                }
                Entity::Overloads(set) => others.extend(set),
                Entity::Callable(callable) => others.push(callable),
                _ => {}
            }
        }
        if others.is_empty() || others == longest {
            return longest;
        }
        let (mut all, mut seen) = ([longest, &others].concat(), FxHashSet::default());
        self.spend(Work::Glance, 2 * all.len());
        if all.len() > 1 {
            all.retain(|&callable| seen.insert(callable));
        }
        self.slice(&all)
    }
}
