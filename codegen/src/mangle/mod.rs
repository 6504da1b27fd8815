//! Symbol names, by the Itanium C++ ABI as nvcc applies it.
//!
//! nvcc puts no `L` before a name with internal linkage, so neither do we. It spells unnamed namespaces with a hash
//! that changes from run to run; they get the ABI's usual `_GLOBAL__N_1`.

mod expr;
mod name;
mod types;

use std::fmt::{Display, Write};

use rcuda_frontend::source::Sources;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Symbol;
use rcuda_sema::tree::{ClassId, EnumId, Linked, NamespaceId, Program, TemplateId, Ty};
use rustc_hash::FxHashMap;

/// What a later part of a name may refer back to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Component<'a> {
    Namespace(NamespaceId),
    Class(ClassId),
    Enum(EnumId),
    Template(TemplateId),
    Param(u32),
    Type(Ty<'a>),
    /// `pattern...`
    Expansion(Ty<'a>),
    /// `scope::template name`, without its arguments.
    MemberTemplate(Ty<'a>, Symbol),
}

struct Mangler<'p, 'a> {
    program: &'p Program<'a>,
    sources: &'p Sources,
    text: String,
    substitutions: FxHashMap<Component<'a>, usize>,
    /// The namespace of the function whose signature is being written.
    namespace: NamespaceId,
    is_in_params: bool,
}

/// The name of a function or variable in the output. It is an identifier in PTX.
pub fn symbol_name(program: &Program, sources: &Sources, entity: Linked) -> String {
    let mut mangler = Mangler {
        program,
        sources,
        text: String::new(),
        substitutions: FxHashMap::default(),
        namespace: NamespaceId::GLOBAL,
        is_in_params: false,
    };
    match (mangler.plain_name(entity), entity) {
        (Some(name), _) => return identifier(sources.text(name)),
        (None, Linked::Global(id)) if program.globals[id].name.is_none() => return "$str".into(),
        (None, _) => mangler.mangled_name(entity),
    }
    mangler.text
}

/// Spells by its code point each character that PTX does not allow there, and avoids the names that PTX reserves.
fn identifier(name: &str) -> String {
    let mut text = String::new();
    for character in name.chars() {
        let is_inner_digit = character.is_ascii_digit() && !text.is_empty();
        if character.is_ascii_alphabetic() || matches!(character, '_' | '$') || is_inner_digit {
            text.push(character);
        } else {
            _ = write!(text, "_${:x}_", u32::from(character));
        }
    }
    match name {
        "" => "_$0_".into(),
        "$" => "_$24_".into(),
        "_" | "WARP_SZ" | "function_name" | "inlined_at" => text + "$",
        _ => text,
    }
}

impl<'a> Mangler<'_, 'a> {
    fn put(&mut self, text: impl Display) {
        _ = write!(self.text, "{text}");
    }

    fn source_name(&mut self, name: Symbol) {
        let name = identifier(self.sources.text(name));
        self.put(format_args!("{}{name}", name.len()));
    }

    /// Writes nothing for 0, and otherwise one less than `index`; then an underscore.
    fn sequence(&mut self, index: u32) {
        index.checked_sub(1).into_iter().for_each(|number| self.put(number));
        self.put('_');
    }

    /// Refers back to `component`, or else writes it and remembers it.
    fn component(&mut self, component: Component<'a>, write: impl FnOnce(&mut Self)) {
        let Some(&index) = self.substitutions.get(&component) else {
            deeper(|| write(self));
            let index = self.substitutions.len();
            self.substitutions.entry(component).or_insert(index);
            return;
        };
        self.put('S');
        let start = self.text.len();
        for rest in std::iter::successors(index.checked_sub(1), |rest| Some(rest / 36).filter(|&rest| rest > 0)) {
            self.text.insert(start, char::from(b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"[rest % 36]));
        }
        self.put('_');
    }
}
