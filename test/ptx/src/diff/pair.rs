//! Two builds of one kernel, with what they must have in common: parameters, variables and launch bounds.

use rustc_hash::FxHashMap;

use super::analysis::{Analysis, Field};
use super::memory::region;
use super::names::canonical;
use crate::code::{Function, Module, Storage, Variable};
use crate::machine::{self, Linked};

pub(super) enum Contents {
    /// These bytes, then zeros.
    Given(Vec<u8>),
    /// Whatever the host put there.
    MadeUp,
}

/// A variable in global or constant memory.
pub(super) struct Placed<'a> {
    pub name: &'a str,
    pub size: usize,
    pub contents: Contents,
}

pub(super) struct Side<'a> {
    pub module: &'a Module,
    pub kernel: &'a Function,
    pub analysis: Analysis,
    addresses: Vec<u64>,
    /// By slot. A variable that both sides have is in the same slot, and so at the same address.
    pub variables: Vec<Option<Placed<'a>>>,
}

impl Side<'_> {
    /// The least size that the source's elements can have, in an access that may move several at once.
    pub fn element_size(&self, pc: usize) -> u64 {
        let Some(access) = self.module.steps[pc].access() else { return 1 };
        let format = (self.analysis.reads[pc] | self.analysis.writes[pc]).format(access.size);
        format.map_or(access.size.min(4).into(), |format| (format.bits() / 8).into())
    }

    pub fn linked(&self) -> Linked<'_> {
        Linked { module: self.module, addresses: &self.addresses }
    }
}

pub(super) struct Pair<'a> {
    pub sides: [Side<'a>; 2],
    /// The parts of the parameter block, narrowest first, with their uses on both sides.
    pub fields: Vec<Field>,
}

impl<'a> Pair<'a> {
    pub fn new(kernels: [(&'a Module, &'a Function); 2]) -> Pair<'a> {
        let mut slots: FxHashMap<(String, usize, usize), usize> = FxHashMap::default();
        let addresses = kernels.map(|(module, _)| {
            // Variables in different scopes may share a name.
            let mut repeats: FxHashMap<String, usize> = FxHashMap::default();
            machine::place(module, |variable| {
                let (name, next) = (canonical(&variable.name), slots.len());
                let repeat = *repeats.entry(name.clone()).and_modify(|count| *count += 1).or_default();
                region::variable(*slots.entry((name, variable.size, repeat)).or_insert(next))
            })
        });
        let sides = [0, 1].map(|index| {
            let ((module, kernel), addresses, others) = (kernels[index], &addresses[index], &addresses[1 - index]);
            let mut variables: Vec<Option<Placed>> = (0..slots.len()).map(|_| None).collect();
            for (variable, address) in module.variables.iter().zip(addresses) {
                if let Some(slot) = region::slot(*address) {
                    variables[slot] = Some(placed(variable, Linked { module, addresses }, others.contains(address)));
                }
            }
            Side { module, kernel, analysis: Analysis::new(module, kernel), addresses: addresses.clone(), variables }
        });
        Pair { fields: merge_fields(&sides), sides }
    }

    /// Whether a store to `address` is a result: the heap is not, nor a variable that one compiler did away with.
    pub fn is_observable(&self, address: u64) -> bool {
        match region::slot(address) {
            Some(slot) => self.sides.iter().all(|side| side.variables[slot].is_some()),
            None => region::of(address) != region::of(region::HEAP),
        }
    }

    /// Whether each side's value is the same place in a variable with the same contents, such as a string literal that
    /// the compilers named differently.
    pub fn point_to_alike_constants(&self, addresses: [u64; 2]) -> bool {
        let [first, second] = [0, 1].map(|side| {
            let variable = self.sides[side].variables.get(region::slot(addresses[side])?)?.as_ref()?;
            let Contents::Given(bytes) = &variable.contents else { return None };
            Some((&bytes[..=bytes.iter().rposition(|&byte| byte != 0)?], region::offset(addresses[side])))
        });
        first.is_some() && first == second
    }

    pub fn either(&self, test: impl Fn(&Analysis) -> bool) -> bool {
        self.sides.iter().any(|side| test(&side.analysis))
    }
}

fn placed<'a>(variable: &'a Variable, linked: Linked, is_paired: bool) -> Placed<'a> {
    let is_set_by_host = variable.storage == Storage::Constant && variable.initialiser.is_empty() && is_paired;
    let contents = if is_set_by_host { Contents::MadeUp } else { Contents::Given(linked.initialiser(variable)) };
    Placed { name: &variable.name, size: variable.size, contents }
}

/// Where one side loads several members at once, the other side's narrower loads say what they are.
fn merge_fields(sides: &[Side; 2]) -> Vec<Field> {
    let mut all: Vec<Field> = sides.iter().flat_map(|side| side.analysis.fields.iter().copied()).collect();
    all.retain(|field| field.at.offset.is_multiple_of(field.at.size));
    all.sort_by_key(|field| (field.at.size, field.at.offset));
    let mut fields: Vec<Field> = Vec::new();
    for field in all {
        match fields.last_mut() {
            Some(last) if last.at == field.at => {
                last.uses |= field.uses;
                last.is_selector |= field.is_selector;
            }
            _ => fields.push(field),
        }
    }
    fields
}
