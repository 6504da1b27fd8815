//! Takes a large module from inlining to PTX a few functions at a time, on several threads.
//!
//! Each thread reads the functions of a part from the module's bitcode, and forgets them once they are written. The
//! parts depend only on the module, so the text is the same for any number of threads.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use rcuda_targets::Target;

use super::definitions;
use super::ptx::{refine_for_ptx, shape_accesses};
use crate::llvm::{self, Ir, Machine, Node, body};
use crate::{STACK_BYTES, ptx};

/// A module of fewer instructions is done before threads have paid for themselves.
const SMALLEST_MODULE: usize = 3000;
/// A part ends with the function that takes it past this many instructions, or past its share of the module.
const SMALLEST_PART: usize = 300;
/// Working on several functions of more instructions than this would add much to the peak of memory.
const LARGEST_FUNCTION: usize = 10_000;
const MOST_PARTS: usize = 256;
/// Each thread has its own copy of the module's variables.
const MOST_THREADS: usize = 8;

struct Work<'w> {
    bitcode: Vec<u8>,
    target: &'w Target,
    /// Each is a range of the module's definitions.
    parts: Vec<Range<usize>>,
    next: AtomicUsize,
}

/// `None` if the module does not suit, or if anything fails. It is then still whole, and the usual way finds the reason.
pub fn emit_ptx_in_parts(ir: &Ir, machine: &Machine, target: &Target) -> Option<Vec<u8>> {
    let parts = divide(ir)?;
    // This settles the alignment of parameters, on which a function and its callers must agree.
    let mut called = definitions(ir).filter(|&function| Node::of(function).users().next().is_some());
    called.try_for_each(|function| machine.run_on(function, "nvptx-lower-args")).ok()?;
    let declarations = ptx::declarations(ir, target)?;

    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS).min(parts.len());
    let (work, level) = (Work { bitcode: ir.bitcode(), target, parts, next: AtomicUsize::new(0) }, machine.level());
    let results = thread::scope(|scope| {
        let help = || work.take_parts(&Machine::new(target, level).ok()?);
        let spawn = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help).ok();
        let helpers = Vec::from_iter((1..threads).filter_map(spawn));
        let mut results = vec![work.take_parts(machine)];
        results.extend(helpers.into_iter().map(|it| it.join().unwrap_or_else(|fault| panic::resume_unwind(fault))));
        results
    });
    let mut texts = Vec::from_iter(Option::<Vec<_>>::from_iter(results)?.into_iter().flatten());
    texts.sort_unstable_by_key(|&(index, _)| index);
    Some(texts.into_iter().fold(declarations, |all, (_, text)| all + &text).into_bytes())
}

fn divide(ir: &Ir) -> Option<Vec<Range<usize>>> {
    let sizes = Vec::from_iter(definitions(ir).map(|function| body(function).count()));
    let total = Some(sizes.iter().sum::<usize>()).filter(|&total| total >= SMALLEST_MODULE)?;
    sizes.iter().all(|&size| size <= LARGEST_FUNCTION).then_some(())?;
    let (mut parts, mut start, mut size) = (Vec::new(), 0, 0);
    for (end, own) in (1..).zip(&sizes) {
        size += own;
        if size >= SMALLEST_PART.max(total / MOST_PARTS) || end == sizes.len() {
            parts.push(start..end);
            (start, size) = (end, 0);
        }
    }
    (parts.len() > 1).then_some(parts)
}

impl Work<'_> {
    /// The text of each part that this thread took, with its place. A failure leaves no parts for the others.
    fn take_parts(&self, machine: &Machine) -> Option<Vec<(usize, String)>> {
        let write_all = |ir: &Ir| {
            let functions = Vec::from_iter(ir.functions().filter(|function| !function.is_declaration()));
            let indices = std::iter::repeat_with(|| self.next.fetch_add(1, Ordering::Relaxed));
            let parts = indices.map_while(|index| Some((index, &functions[self.parts.get(index)?.clone()])));
            parts.map(|(index, part)| Some((index, self.write(ir, machine, part)?))).collect::<Option<Vec<_>>>()
        };
        let texts = llvm::session(false, false, |ir, reports| {
            ir.with_lazy_module(&self.bitcode, write_all).flatten().filter(|_| reports.check().is_ok())
        });
        texts.ok().flatten().or_else(|| {
            self.next.store(self.parts.len(), Ordering::Relaxed);
            None
        })
    }

    fn write(&self, ir: &Ir, machine: &Machine, part: &[Node]) -> Option<String> {
        part.iter().all(|function| function.load_body()).then_some(())?;
        refine_for_ptx(ir, machine).and_then(|()| shape_accesses(ir, machine)).ok()?;
        let text = ptx::definitions(ir, self.target);
        part.iter().for_each(|function| function.forget_body());
        text
    }
}
