//! The names whose replacement is computed: `__LINE__`, `defined`, `_Pragma`, the `__has_` operators and their kin.

use super::Preprocessor;
use super::expand::Arguments;
use crate::lex::{Kind, Lexeme};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Special {
    File,
    FileName,
    BaseFile,
    Line,
    Counter,
    IncludeLevel,
    /// A string literal that never changes.
    Fixed(&'static str),
    Defined,
    Pragma,
    Has(Query),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Query {
    Include,
    IncludeNext,
    Builtin,
    Attribute,
    StandardAttribute,
    Feature,
}

pub(super) const SPECIALS: &[(&str, Special)] = &[
    ("__FILE__", Special::File),
    ("__FILE_NAME__", Special::FileName),
    ("__BASE_FILE__", Special::BaseFile),
    ("__LINE__", Special::Line),
    ("__COUNTER__", Special::Counter),
    ("__INCLUDE_LEVEL__", Special::IncludeLevel),
    // The same input gives the same bytes, on any day.
    ("__DATE__", Special::Fixed("Jan  1 1970")),
    ("__TIME__", Special::Fixed("00:00:00")),
    ("__TIMESTAMP__", Special::Fixed("Thu Jan  1 00:00:00 1970")),
    ("defined", Special::Defined),
    ("_Pragma", Special::Pragma),
    ("__has_include", Special::Has(Query::Include)),
    ("__has_include_next", Special::Has(Query::IncludeNext)),
    ("__has_builtin", Special::Has(Query::Builtin)),
    ("__has_attribute", Special::Has(Query::Attribute)),
    ("__has_cpp_attribute", Special::Has(Query::StandardAttribute)),
    ("__has_c_attribute", Special::Has(Query::StandardAttribute)),
    ("__has_feature", Special::Has(Query::Feature)),
    ("__has_extension", Special::Has(Query::Feature)),
];

/// The GNU attributes that are honoured, or that can be ignored without changing what a program does.
const GNU_ATTRIBUTES: &str = "address_space aligned always_inline artificial cold const constant deprecated device \
    fallthrough flatten format format_arg global hot host launch_bounds malloc managed may_alias noinline nonnull \
    noreturn nothrow packed pure returns_nonnull shared unused used vector_size visibility warn_unused_result weak";

const STANDARD_ATTRIBUTES: &[(&str, u32)] = &[
    ("deprecated", 201309),
    ("fallthrough", 201603),
    ("likely", 201803),
    ("maybe_unused", 201603),
    ("nodiscard", 201907),
    ("noreturn", 200809),
    ("unlikely", 201803),
];

const C_FEATURES: &str = "c_alignas c_alignof c_generic_selections c_static_assert";
const CXX_FEATURES: &str = "cxx_alias_templates cxx_alignas cxx_alignof cxx_attributes cxx_auto_type \
    cxx_binary_literals cxx_constexpr cxx_decltype cxx_decltype_auto cxx_defaulted_functions \
    cxx_delegating_constructors cxx_deleted_functions cxx_explicit_conversions cxx_generalized_initializers \
    cxx_generic_lambdas cxx_init_captures cxx_inline_namespaces cxx_lambdas cxx_noexcept cxx_nonstatic_member_init \
    cxx_nullptr cxx_override_control cxx_range_for cxx_raw_string_literals cxx_relaxed_constexpr \
    cxx_return_type_deduction cxx_rvalue_references cxx_static_assert cxx_strong_enums cxx_trailing_return \
    cxx_unicode_literals cxx_variable_templates cxx_variadic_templates";

fn is_listed(list: &str, name: &str) -> bool {
    list.split(' ').any(|listed| listed == name)
}

/// `name` for `__name__`.
fn undecorated(name: &str) -> &str {
    name.strip_circumfix("__", "__").unwrap_or(name)
}

/// A string literal whose value is `text`.
pub(super) fn quote(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => literal.extend(['\\', character]),
            '\0'..' ' => literal.push_str(&format!("\\{:03o}", u32::from(character))),
            _ => literal.push(character),
        }
    }
    literal + "\""
}

impl Preprocessor<'_> {
    /// Replaces the special name at `name`. Returns false where it is an ordinary identifier.
    pub(super) fn expand_special(&mut self, special: Special, name: Lexeme) -> bool {
        let location = || self.sources.location_of(self.sources.root(name.origin));
        let (kind, spelling) = match special {
            Special::File => (Kind::STRING, quote(location().file)),
            Special::FileName => (Kind::STRING, quote(location().file.rsplit('/').next().unwrap_or_default())),
            Special::BaseFile => (Kind::STRING, quote(&self.input.path.to_string_lossy())),
            Special::Fixed(text) => (Kind::STRING, quote(text)),
            Special::Line => (Kind::NUMBER, location().line.to_string()),
            Special::IncludeLevel => (Kind::NUMBER, self.includes.level().to_string()),
            Special::Counter => {
                self.counter += 1;
                (Kind::NUMBER, (self.counter - 1).to_string())
            }
            Special::Defined if !self.expander.in_condition => return false,
            Special::Defined => (Kind::NUMBER, u8::from(self.defined_operand(name)).to_string()),
            Special::Has(query) => (Kind::NUMBER, self.answer(query, name).to_string()),
            // In an argument it waits until the argument reaches the output, if it ever does.
            Special::Pragma if self.expander.depth > 0 => return false,
            Special::Pragma => {
                self.pragma_operator(name);
                return true;
            }
        };
        self.spend(spelling.len(), name);
        let result = Lexeme { kind, symbol: self.sources.intern(&spelling), ..name };
        self.expander.unread([result].into_iter());
        true
    }

    /// The lexemes in the parentheses after the operator `name`.
    pub(super) fn operand(&mut self, name: Lexeme) -> Option<Vec<Lexeme>> {
        if !self.take_open_paren() {
            self.error(name.origin, format!("expected '(' after '{}'", self.text(name)));
            return None;
        }
        let mut arguments = Arguments::default();
        self.collect(name, Some(0), &mut arguments).then_some(arguments.lexemes)
    }

    fn defined_operand(&mut self, name: Lexeme) -> bool {
        let in_parentheses = self.take_open_paren();
        let operand = self.expect(Kind::IDENT, name, "expected a macro's name after 'defined'");
        if in_parentheses && operand.is_some() {
            self.expect(Kind::RPAREN, name, "expected ')' after the operand of 'defined'");
        }
        operand.is_some_and(|operand| self.macros.is_defined(operand.symbol))
    }

    fn expect(&mut self, kind: Kind, operator: Lexeme, message: &str) -> Option<Lexeme> {
        let next = self.next_unexpanded();
        if next.kind != kind {
            self.expander.unread([next].into_iter());
            self.error(operator.origin, message);
        }
        (next.kind == kind).then_some(next)
    }

    fn answer(&mut self, query: Query, name: Lexeme) -> u32 {
        let Some(operand) = self.operand(name) else { return 0 };
        let spelling = self.spell(&operand).replace(' ', "");
        let subject = undecorated(&spelling);
        match query {
            Query::Include => self.has_include(name, &operand, false).into(),
            Query::IncludeNext => self.has_include(name, &operand, true).into(),
            Query::Builtin => self.input.environment.has_builtin(&spelling).into(),
            Query::Attribute => is_listed(GNU_ATTRIBUTES, subject).into(),
            Query::StandardAttribute => match spelling.split_once("::") {
                Some((scope, name)) => {
                    (undecorated(scope) == "gnu" && is_listed(GNU_ATTRIBUTES, undecorated(name))).into()
                }
                None => STANDARD_ATTRIBUTES.iter().find(|row| row.0 == subject).map_or(0, |row| row.1),
            },
            Query::Feature => {
                is_listed(if self.input.language.is_cxx() { CXX_FEATURES } else { C_FEATURES }, subject).into()
            }
        }
    }
}
