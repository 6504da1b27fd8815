//! Makes several objects of an optimised module, none of which refers to another.
//!
//! A kernel's registers and scratch depend on all that it calls, so symbols that refer to each other stay together. A
//! variable whose address means nothing to other kernels does not join its users: each object has its own.

use inkwell::module::Linkage;
use inkwell::values::UnnamedAddress;
use rcuda_targets::Target;
use rustc_hash::{FxHashMap, FxHashSet};

use super::parts;
use crate::llvm::{self, Ir, Machine, Node, space_number};
use crate::ptx::SHARED;

/// Each part has to set the code generator up, which in a smaller one would be much of the work.
const SMALLEST_PART: usize = 250;
const MOST_PARTS: usize = 16;
/// Each thread's code generator adds about 10 MB to the peak of memory.
const MOST_THREADS: usize = 4;

/// `None` if the module does not suit, or if anything fails. It is then still whole, and the usual way finds the reason.
pub fn emit(ir: &Ir, target: &Target, level: u8, omitted: &[&str]) -> Option<Vec<Vec<u8>>> {
    let symbols = Vec::from_iter(ir.symbols());
    if ir.module.get_global_metadata_size("llvm.dbg.cu") > 0 || !ir.functions().all(is_only_called) {
        return None;
    }
    let groups = groups(&symbols);
    let size = |group: &Vec<usize>| {
        let functions = group.iter().filter_map(|&index| symbols[index].as_function());
        functions.flat_map(llvm::body).count()
    };
    let sizes = Vec::from_iter(groups.iter().map(size));
    let mut parts = parts::divide(&sizes, SMALLEST_PART, MOST_PARTS)?;
    // With the largest first, the threads end at about the same time.
    parts.sort_by_key(|part| std::cmp::Reverse(sizes[part.clone()].iter().sum::<usize>()));
    let (parts, bitcode) = (Vec::from_iter(parts.into_iter().map(|part| groups[part].concat())), ir.bitcode());
    parts::run(&parts, MOST_THREADS, |taken| {
        let machine = Machine::new(target, level).ok()?;
        let emit = |part: &Vec<usize>| {
            llvm::lazy_session(&bitcode, |ir| {
                ir.keep_only(part).then(|| machine.emit(&ir.module, true, omitted).ok())?
            })
        };
        taken.map(emit).collect()
    })
}

/// A call through a pointer may go to any function whose address is taken, so that joins them all.
fn is_only_called(function: Node) -> bool {
    function.users().all(|user| user.direct_callee() == Some(function) && user.arguments().all(|it| it != function))
}

/// Each is a list of places in `symbols`, and is all that its members need.
fn groups(symbols: &[Node]) -> Vec<Vec<usize>> {
    let places = FxHashMap::from_iter(symbols.iter().copied().zip(0..));
    let mut neighbours = vec![Vec::new(); symbols.len()];
    let mut is_own = vec![true; symbols.len()];
    for (index, &symbol) in symbols.iter().enumerate() {
        let users = Vec::from_iter(owners_of_uses(symbol).iter().filter_map(|user| places.get(user).copied()));
        users.iter().for_each(|&user| neighbours[user].push(index));
        is_own[index] = users.is_empty() || !can_be_copied(symbol);
        neighbours[index].extend(users.into_iter().filter(|_| is_own[index]));
    }
    let (mut groups, mut is_taken) = (Vec::new(), vec![false; symbols.len()]);
    for first in 0..symbols.len() {
        let (mut group, mut pending) = (Vec::new(), Vec::from_iter(is_own[first].then_some(first)));
        while let Some(next) = pending.pop() {
            if !is_taken[next] {
                is_taken[next] = is_own[next];
                group.push(next);
                pending.extend(&neighbours[next]);
            }
        }
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

fn can_be_copied(symbol: Node) -> bool {
    let variable = symbol.as_symbol();
    let Some(value) = symbol.as_function().is_none().then(|| symbol.initialiser()).flatten() else { return false };
    let is_table = variable.is_constant() && variable.get_unnamed_address() == UnnamedAddress::Global;
    matches!(variable.get_linkage(), Linkage::Internal | Linkage::Private)
        && (is_table && value.operands().next().is_none() || symbol.ty().and_then(space_number) == Some(SHARED))
}

/// The functions and variables that refer to a symbol.
fn owners_of_uses(symbol: Node) -> Vec<Node> {
    let (mut owners, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), Vec::from_iter(symbol.users()));
    while let Some(user) = pending.pop() {
        let user = if user.operation().is_some() { user.function() } else { user };
        match seen.insert(user) {
            true if user.is_symbol() => owners.push(user),
            true => pending.extend(user.users()),
            false => {}
        }
    }
    owners
}
