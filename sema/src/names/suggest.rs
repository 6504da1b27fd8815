//! Finds the declared name that a misspelt one is closest to.

use rcuda_frontend::token::Span;

use super::{Key, ScopeId};
use crate::context::Sema;

/// How many declared names are compared before giving up.
const MAX_CANDIDATES: usize = 4096;

impl Sema<'_> {
    /// A name like `name` in `scope`, or visible from here if there is none.
    pub(super) fn similar_name(&self, scope: Option<ScopeId>, name: &str, span: Span) -> Option<&str> {
        let scopes =
            self.scope_chain(scope.unwrap_or(self.cx.scope)).take(if scope.is_some() { 1 } else { usize::MAX });
        let declared = scopes.flat_map(|scope| &self.scopes[scope].names).filter_map(|(key, list)| match key {
            Key::Name(symbol) if scope.is_some() || self.is_visible(list.first()?.from, span.first) => {
                Some(self.text(*symbol))
            }
            _ => None,
        });
        let common = [
            "threadIdx",
            "blockIdx",
            "blockDim",
            "gridDim",
            "__syncthreads",
            "atomicAdd",
            "float",
            "double",
            "unsigned",
        ];
        declared
            .take(MAX_CANDIDATES)
            .chain(common.into_iter().filter(|_| scope.is_none()))
            .filter(|other| other.len().abs_diff(name.len()) <= 2)
            .map(|other| (strsim::osa_distance(name, other), other))
            .filter(|&(distance, _)| distance > 0 && distance <= name.len() / 3)
            .min()
            .map(|(_, other)| other)
    }
}
