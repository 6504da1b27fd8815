//! The names that may lead to kernels: the kernel templates, and to a fixed point whatever names one of these.

use rcuda_frontend::token::{Symbol, Token};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{HostCode, names};

/// It grows with what it is told, so that each text is read only once.
#[derive(Default)]
pub(super) struct Marks {
    marked: FxHashSet<Symbol>,
    /// For each name that is not marked, the names in whose texts it stands.
    users: FxHashMap<Symbol, Vec<Symbol>>,
    /// How many of the kernel templates and of the other templates have been read.
    kernels_read: usize,
    templates_read: usize,
}

impl Marks {
    pub fn contains(&self, name: Symbol) -> bool {
        self.marked.contains(&name)
    }

    /// Reads the templates that are new since the last call, and `members`. Gives the number of their tokens.
    pub fn extend<'a>(
        &mut self,
        host: &HostCode<'a>,
        members: impl IntoIterator<Item = (Symbol, &'a [Token])>,
    ) -> usize {
        let (mut pending, mut tokens) = (host.kernel_templates[self.kernels_read..].to_vec(), 0);
        for (user, text) in host.templates[self.templates_read..].iter().copied().chain(members) {
            tokens += text.len();
            for Token { symbol, .. } in names(text) {
                if self.contains(symbol) { &mut pending } else { self.users.entry(symbol).or_default() }.push(user);
            }
        }
        (self.kernels_read, self.templates_read) = (host.kernel_templates.len(), host.templates.len());
        while let Some(name) = pending.pop() {
            if self.marked.insert(name) {
                pending.extend(self.users.remove(&name).unwrap_or_default());
            }
        }
        tokens
    }
}
