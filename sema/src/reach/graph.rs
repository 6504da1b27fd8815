//! The graph of reached functions and variables, and the rules that apply to it as a whole.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::Span;
use rustc_hash::FxHashMap;

use crate::constant::Definitions;
use crate::tree::{Execution, GlobalId, Linked, Memory, Program};

/// The most steps of a call chain that a diagnostic shows, besides its root.
const CHAIN_NOTES: usize = 8;
/// The most variables that the error for too much shared memory shows.
const SHARED_NOTES: usize = 3;

/// One end of a use, by its index among the nodes, and where the use is.
#[derive(Clone, Copy)]
pub struct Edge {
    pub node: usize,
    pub span: Span,
}

pub struct Node {
    pub item: Linked,
    /// The use through which it was first reached.
    pub user: Option<Edge>,
    pub root: usize,
    pub uses: Vec<Edge>,
}

/// Nodes are in the order of their discovery.
#[derive(Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    indices: FxHashMap<Linked, usize>,
}

impl Graph {
    pub fn add(&mut self, item: Linked, user: Option<Edge>) {
        let node = *self.indices.entry(item).or_insert_with(|| {
            let root = user.map_or(self.nodes.len(), |user| self.nodes[user.node].root);
            self.nodes.push(Node { item, user, root, uses: Vec::new() });
            self.nodes.len() - 1
        });
        if let Some(user) = user {
            self.nodes[user.node].uses.push(Edge { node, span: user.span });
        }
    }

    pub fn name(&self, defs: &dyn Definitions, node: usize) -> String {
        match self.nodes[node].item {
            Linked::Function(function) => defs.function_name(function),
            Linked::Global(global) => defs.global_name(global),
        }
    }

    pub fn span(&self, program: &Program, node: usize) -> Span {
        match self.nodes[node].item {
            Linked::Function(function) => program.functions[function].span,
            Linked::Global(global) => program.globals[global].span,
        }
    }

    pub fn is_library(&self, program: &Program, node: usize) -> bool {
        matches!(self.nodes[node].item, Linked::Function(function) if program.functions[function].is_library)
    }

    /// Adds notes that say how the user's code reaches `node`.
    pub fn with_chain(&self, defs: &dyn Definitions, node: usize, mut diagnostic: Diagnostic) -> Diagnostic {
        let mut chain = std::iter::successors(Some(node), |&node| Some(self.nodes[node].user?.node))
            .filter_map(|node| Some((node, self.nodes[node].user?)))
            .filter(|(_, user)| !self.is_library(defs.program(), user.node));
        for (used, user) in chain.by_ref().take(CHAIN_NOTES) {
            let message = format!("'{}' is reached from '{}'", self.name(defs, used), self.name(defs, user.node));
            diagnostic = diagnostic.note(user.span, message);
        }
        if chain.next().is_some() {
            let root = self.nodes[node].root;
            let message = format!("more calls lead there from '{}'", self.name(defs, root));
            diagnostic = diagnostic.note(self.span(defs.program(), root), message);
        }
        diagnostic
    }

    /// The uses of each node.
    pub fn users(&self) -> Vec<Vec<Edge>> {
        let mut users = vec![Vec::new(); self.nodes.len()];
        for (node, user) in self.nodes.iter().enumerate() {
            user.uses.iter().for_each(|used| users[used.node].push(Edge { node, span: used.span }));
        }
        users
    }

    /// Each kernel's name, with the first of `errors` that is in a node which the kernel reaches.
    pub fn verdicts<'e>(
        &self,
        defs: &dyn Definitions,
        errors: impl Iterator<Item = (usize, &'e Diagnostic)>,
    ) -> Vec<(String, Option<Diagnostic>)> {
        let (users, mut blamed) = (self.users(), vec![None; self.nodes.len()]);
        for (node, error) in errors {
            let mut pending = vec![node];
            while let Some(node) = pending.pop() {
                if blamed[node].is_none() {
                    blamed[node] = Some(error);
                    pending.extend(users[node].iter().map(|user| user.node));
                }
            }
        }
        let kernels = (0..self.nodes.len()).filter(|&node| self.is_kernel(defs.program(), node));
        kernels.map(|node| (self.name(defs, node), blamed[node].cloned())).collect()
    }

    /// An error for each kernel whose static shared variables exceed the target's limit, with the kernel's node.
    pub fn check_shared_memory(&self, defs: &dyn Definitions) -> Vec<(usize, Diagnostic)> {
        let program = defs.program();
        let limit = program.target.shared_memory_limit();
        let size = |node: usize| self.shared_size(program, node);
        let total = |nodes: &[usize]| nodes.iter().map(|&node| size(node)).fold(0, u64::saturating_add);
        let all: Vec<usize> = (0..self.nodes.len()).collect();
        if total(&all) <= limit {
            return Vec::new();
        }
        let mut errors = Vec::new();
        let mut last_visitor = vec![usize::MAX; self.nodes.len()];
        let leads_to_shared = self.leading_to(all.iter().copied().filter(|&node| size(node) > 0));
        for kernel in all.into_iter().filter(|&node| self.is_kernel(program, node)) {
            let mut used =
                self.closure(kernel, |node| leads_to_shared[node] && !self.is_kernel(program, node), &mut last_visitor);
            let total = total(&used);
            if total <= limit {
                continue;
            }
            let (name, target) = (self.name(defs, kernel), program.target.name());
            let message = format!("'{name}' uses {total} bytes of static shared memory; {target} allows {limit}");
            let mut error = Diagnostic::error(self.span(program, kernel), message);
            used.sort_by_key(|&node| std::cmp::Reverse(size(node)));
            for node in used.into_iter().take(SHARED_NOTES).filter(|&node| size(node) > 0) {
                let message = format!("'{}' takes {} bytes", self.name(defs, node), size(node));
                error = error.note(self.span(program, node), message);
            }
            errors.push((kernel, error));
        }
        errors
    }

    fn is_kernel(&self, program: &Program, node: usize) -> bool {
        matches!(self.nodes[node].item, Linked::Function(id) if program.functions[id].execution == Execution::Kernel)
    }

    fn global(&self, node: usize) -> Option<GlobalId> {
        if let Linked::Global(global) = self.nodes[node].item { Some(global) } else { None }
    }

    fn shared_size(&self, program: &Program, node: usize) -> u64 {
        let global = self.global(node).map(|global| &program.globals[global]);
        let shared = global.filter(|global| global.memory == Memory::Shared && global.is_defined);
        shared.map_or(0, |global| program.size_of(global.ty))
    }

    /// For each node, whether it reaches one of `targets`.
    fn leading_to(&self, targets: impl Iterator<Item = usize>) -> Vec<bool> {
        let (users, mut leads, mut pending) = (self.users(), vec![false; self.nodes.len()], Vec::from_iter(targets));
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut leads[node], true) {
                pending.extend(users[node].iter().map(|user| user.node));
            }
        }
        leads
    }

    /// All that `kernel` reaches through the nodes that `is_followed` accepts.
    fn closure(&self, kernel: usize, is_followed: impl Fn(usize) -> bool, last_visitor: &mut [usize]) -> Vec<usize> {
        let (mut found, mut next) = (vec![kernel], 0);
        while let Some(&node) = found.get(next) {
            for used in self.nodes[node].uses.iter().filter(|used| is_followed(used.node)) {
                if std::mem::replace(&mut last_visitor[used.node], kernel) != kernel {
                    found.push(used.node);
                }
            }
            next += 1;
        }
        found
    }

    /// PTX declares a variable before any initialiser that names it, so it cannot express a cycle of them.
    pub fn check_initializer_cycles(&self, defs: &dyn Definitions) -> Option<Diagnostic> {
        #[derive(Clone, Copy, PartialEq)]
        enum State {
            New,
            Open,
            Done,
        }
        let state_of = |node| if self.global(node).is_some() { State::New } else { State::Done };
        let mut states: Vec<State> = (0..self.nodes.len()).map(state_of).collect();
        let mut pending: Vec<(usize, bool)> = (0..self.nodes.len()).rev().map(|node| (node, false)).collect();
        while let Some((node, is_leaving)) = pending.pop() {
            match states[node] {
                _ if is_leaving => states[node] = State::Done,
                State::New => {
                    states[node] = State::Open;
                    pending.push((node, true));
                    pending.extend(self.nodes[node].uses.iter().map(|used| (used.node, false)));
                }
                State::Open => {
                    let message =
                        format!("the initialiser of '{}' leads back to its own address", self.name(defs, node));
                    let error = Diagnostic::error(self.span(defs.program(), node), message);
                    return Some(error.help("PTX cannot express such a cycle; store one of the pointers at run time"));
                }
                State::Done => {}
            }
        }
        None
    }
}
