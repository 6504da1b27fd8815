//! Long lists of overloads by name and parameters, so that a declaration finds the one that it repeats without
//! passing the rest.

use rustc_hash::FxHashMap;

use super::{Callable, Declared, Entity, Key, LONG_SET, ScopeId};
use crate::budget::Work;
use crate::context::Sema;
use crate::tree::*;

/// What all declarations of one function or function template have in common.
pub(crate) type Shape<'a> = (FunctionName<'a>, &'a [Ty<'a>]);

/// An index of what one scope declares under one key.
#[derive(Default)]
pub(crate) struct Shapes<'a> {
    /// How many of the declarations it covers.
    count: usize,
    positions: FxHashMap<Option<Shape<'a>>, Vec<usize>>,
}

impl<'a> Sema<'a> {
    /// A template has none if it has a host-only type, which another declaration may write in another way.
    pub fn template_shape(&self, template: TemplateId) -> Option<Shape<'a>> {
        let function = self.function_template(template);
        let mut types = function.pattern.params.iter().chain([&function.pattern.result]);
        types.all(|ty| ty.opaque_part().is_none()).then_some((function.name, function.pattern.params))
    }

    fn shape_of(&self, entity: Entity<'a>) -> Option<Shape<'a>> {
        match entity {
            Entity::Callable(Callable::Function(id)) => {
                Some((self.program.functions[id].name, self.program.functions[id].signature.params))
            }
            Entity::Callable(Callable::Template(template)) => self.template_shape(template),
            _ => None,
        }
    }

    /// [`Self::declared_in`], which may leave out the overloads that have a shape other than `shape`.
    pub fn declared_like(&mut self, scope: ScopeId, key: Key, shape: Option<Shape<'a>>) -> Vec<Declared<'a>> {
        self.load_library(scope, key);
        // In C, declarations of one function may differ in their parameters.
        let Some(list) = self.scopes[scope].names.get(&key).filter(|list| list.len() >= LONG_SET && self.is_cxx())
        else {
            return self.declared_in(scope, key);
        };
        let mut index = self.shapes.remove(&(scope, key)).unwrap_or_default();
        for (position, declared) in list.iter().enumerate().skip(index.count) {
            index.positions.entry(self.shape_of(declared.entity)).or_default().push(position);
        }
        index.count = list.len();
        let wanted = shape.map(Some).into_iter().chain([None]);
        let mut positions: Vec<_> = wanted.filter_map(|shape| index.positions.get(&shape)).flatten().copied().collect();
        positions.sort_unstable();
        self.shapes.insert((scope, key), index);
        self.spend(Work::Glance, positions.len());
        positions.into_iter().map(|position| list[position]).filter(|old| !old.is_replaced).collect()
    }
}
