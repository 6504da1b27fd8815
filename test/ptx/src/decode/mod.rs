//! Lowers PTX to the register machine.
//!
//! An instruction is accepted only if every one of its modifiers and operands is understood. Any other becomes
//! [`Op::Unsupported`](crate::code::Op), which faults when a thread reaches it.

mod atomic;
mod bits;
mod compare;
mod control;
mod convert;
mod float;
mod function;
mod integer;
mod matrix;
mod memory;
mod modifiers;
mod operands;
mod texture;
mod video;
mod warp;

use rustc_hash::FxHashMap;

use crate::Error;
use crate::code::{Function, Module, Relocation, SHARED_STRIDE, Span, Storage, Symbol, Variable};
use crate::syntax::{self, Declaration, Item, Operand};
use function::Builder;
pub(crate) use modifiers::{Class, Type};

/// The size of the largest variable.
const MAX_VARIABLE_BYTES: u64 = 1 << 31;

/// The module's names.
type Symbols<'a> = FxHashMap<&'a str, Symbol>;

pub(crate) fn module(text: &str) -> Result<Module, Error> {
    let items = syntax::parse(text)?;
    let mut module = Module {
        text: text.into(),
        functions: vec![],
        variables: vec![],
        steps: vec![],
        origins: vec![],
        flushes: Default::default(),
    };
    let symbols = declare(&items, &mut module);
    for item in &items {
        if let Item::Variable(declaration) = item {
            module.variables.push(variable(declaration, &symbols)?);
        }
    }
    for item in &items {
        if let Item::Function(function @ syntax::Function { body: Some(body), .. }) = item
            && let Some(&Symbol::Function(index)) = symbols.get(function.name)
        {
            module.functions[index] = Builder::new(&mut module, &symbols).function(index, function, body)?;
        }
    }
    Ok(module)
}

/// Numbers the functions and variables, so that anything can name anything.
fn declare<'a>(items: &[Item<'a>], module: &mut Module) -> Symbols<'a> {
    let (mut symbols, mut variables) = (Symbols::default(), 0..);
    for item in items {
        match item {
            Item::Variable(declaration) => {
                symbols.extend(variables.next().map(|index| (declaration.name, Symbol::Variable(index))));
            }
            Item::Function(function) if !symbols.contains_key(function.name) => {
                let index = module.functions.len();
                symbols.insert(function.name, Symbol::Function(index));
                module.functions.push(Function { name: function.name.into(), index, ..Function::default() });
            }
            Item::Function(_) => {}
            Item::Alias { name, target } => symbols.extend(symbols.get(target).map(|&symbol| (*name, symbol))),
        }
    }
    symbols
}

/// A declaration's type, size and alignment.
fn layout(declaration: &Declaration) -> Result<(Type, usize, usize), Error> {
    let invalid = |what: &str| Error::syntax(declaration.line, format!("`{}` {what}", declaration.name));
    let is_handle = |word: &str| word.ends_with("ref").then_some(Type::bits(64));
    let ty = declaration.words.iter().find_map(|word| Type::named(word).or_else(|| is_handle(word)));
    let ty = ty.ok_or_else(|| invalid("has no type"))?;
    let element = ty.bytes() as u64 * vector_width(declaration) as u64;
    let listed = declaration.initialiser.len() as u64 * ty.bytes() as u64;
    let size = if declaration.elements == 0 { listed } else { element.saturating_mul(declaration.elements) };
    let align = declaration.align.unwrap_or(element);
    if size > MAX_VARIABLE_BYTES || listed > size {
        return Err(invalid("is too large, or its initialiser is"));
    }
    if !align.is_power_of_two() || align > 1 << 16 {
        return Err(invalid("has an invalid alignment"));
    }
    Ok((ty, size as usize, align as usize))
}

fn vector_width(declaration: &Declaration) -> usize {
    [("v2", 2), ("v4", 4)].iter().find(|(word, _)| declaration.has(word)).map_or(1, |&(_, width)| width)
}

fn variable(declaration: &Declaration, symbols: &Symbols) -> Result<Variable, Error> {
    let invalid = |what: &str| Error::syntax(declaration.line, format!("`{}` {what}", declaration.name));
    let (ty, size, _) = layout(declaration)?;
    let storage = match (declaration.has("shared"), declaration.has("extern") && size == 0) {
        (true, true) => Storage::DynamicShared,
        (true, false) if size >= 1 << SHARED_STRIDE => return Err(invalid("is too large for shared memory")),
        (true, false) => Storage::Shared,
        _ if declaration.has("const") => Storage::Constant,
        _ if declaration.has("global") => Storage::Global,
        _ => return Err(invalid("is in no state space that a module has")),
    };
    let (mut initialiser, mut relocations) = (Vec::new(), Vec::new());
    for element in &declaration.initialiser {
        let at = Span { offset: initialiser.len(), size: ty.bytes() };
        let (shift, inner) = match element {
            Operand::Masked(mask, inner) => (mask.trailing_zeros() % 64, &**inner),
            plain => (0, plain),
        };
        let value = if let &(Operand::Name(name, addend) | Operand::Generic(name, addend)) = inner {
            let symbol = *symbols.get(name).ok_or_else(|| invalid(&format!("names the undeclared `{name}`")))?;
            relocations.push(Relocation { at, symbol, addend: addend as u64, shift });
            0
        } else {
            ty.literal(inner).ok_or_else(|| invalid("has an invalid initialiser"))?
        };
        initialiser.extend(&u128::from(value >> shift).to_le_bytes()[..at.size]);
    }
    Ok(Variable { name: declaration.name.into(), storage, size, initialiser, relocations })
}
