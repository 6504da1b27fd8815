//! Declaration specifiers, attributes, and the heads of classes and enumerations.

use super::name::Setting;
use super::{NameKind, Parsed, Parser, Place, fail};
use crate::syntax::*;
use crate::token::{Keyword as K, Span, TokenKind as T};

/// The keywords of a fundamental type, as they are met.
#[derive(Default)]
struct TypeWords {
    core: Option<Fundamental>,
    signedness: Option<Signedness>,
    shorts: u32,
    longs: u32,
    repeated: bool,
}

impl TypeWords {
    fn is_empty(&self) -> bool {
        self.core.is_none() && self.signedness.is_none() && self.shorts + self.longs == 0
    }

    fn add(&mut self, keyword: K) -> bool {
        match keyword {
            K::Short => self.shorts += 1,
            K::Long => self.longs += 1,
            K::Signed => self.repeated |= self.signedness.replace(Signedness::Signed).is_some(),
            K::Unsigned => self.repeated |= self.signedness.replace(Signedness::Unsigned).is_some(),
            _ => match core_type(keyword) {
                Some(core) => self.repeated |= self.core.replace(core).is_some(),
                None => return false,
            },
        }
        true
    }

    fn resolve(&self) -> Option<BaseType<'static>> {
        use Fundamental::*;
        let ty = match (self.core.unwrap_or(Int), self.shorts, self.longs) {
            (core, 0, 0) => core,
            (Int, 1, 0) => Short,
            (Int, 0, 1) => Long,
            (Int, 0, 2) => LongLong,
            (Double, 0, 1) => LongDouble,
            _ => return None,
        };
        let takes_sign = matches!(ty, Char | Short | Int | Long | LongLong | Int128);
        (!self.repeated && (takes_sign || self.signedness.is_none()))
            .then_some(BaseType::Fundamental(ty, self.signedness))
    }
}

fn core_type(keyword: K) -> Option<Fundamental> {
    Some(match keyword {
        K::Void => Fundamental::Void,
        K::Bool => Fundamental::Bool,
        K::Char => Fundamental::Char,
        K::WChar => Fundamental::WChar,
        K::Char16 => Fundamental::Char16,
        K::Char32 => Fundamental::Char32,
        K::Int => Fundamental::Int,
        K::Int128 => Fundamental::Int128,
        K::Float16 => Fundamental::Float16,
        K::BFloat16 => Fundamental::BFloat16,
        K::Float => Fundamental::Float,
        K::Double => Fundamental::Double,
        _ => return None,
    })
}

/// Whether the keyword can start an expression such as `float(x)`.
pub(super) fn is_simple_type(keyword: K) -> bool {
    core_type(keyword).is_some()
        || matches!(keyword, K::Short | K::Long | K::Signed | K::Unsigned | K::Typename | K::Typeof)
}

pub fn starts_type(keyword: K) -> bool {
    is_simple_type(keyword)
        || matches!(keyword, K::Const | K::Volatile | K::Restrict | K::Atomic | K::Complex | K::Attribute | K::OpenCl)
        || matches!(keyword, K::Struct | K::Class | K::Union | K::Enum | K::Auto | K::AutoType)
}

pub(super) fn starts_specifiers(keyword: K) -> bool {
    starts_type(keyword)
        || matches!(keyword, K::Typedef | K::Extern | K::Static | K::Register | K::ThreadLocal | K::Mutable)
        || matches!(keyword, K::Inline | K::Constexpr | K::Virtual | K::Explicit | K::Friend | K::Noreturn | K::Alignas)
}

impl<'a> Parser<'a, '_> {
    pub fn specifiers(&mut self, place: Place) -> Parsed<Specifiers<'a>> {
        let start = self.here();
        let (mut specs, mut words, mut attributes) = (Specifiers::default(), TypeWords::default(), Vec::new());
        loop {
            self.attributes_into(&mut attributes)?;
            let has_type = !words.is_empty() || !matches!(specs.base, BaseType::None);
            if let T::Keyword(keyword) = self.tokens.kind()
                && (self.flag(keyword, &mut specs)? || matches!(specs.base, BaseType::None) && words.add(keyword))
            {
                self.tokens.bump();
            } else if !has_type && let Some(base) = self.named_base_type(place)? {
                specs.base = base;
            } else {
                break;
            }
        }
        specs.span = self.since(start);
        specs.attributes = self.slice(&attributes);
        if !words.is_empty() {
            let Some(base) = words.resolve() else {
                return fail(specs.span, "these type specifiers do not make a type");
            };
            specs.base = base;
        }
        Ok(specs)
    }

    /// Records a keyword that is not part of the base type.
    fn flag(&mut self, keyword: K, specs: &mut Specifiers<'a>) -> Parsed<bool> {
        let mut store = |storage| match std::mem::replace(&mut specs.storage, storage) {
            old if old == Storage::None || old == storage => Ok(()),
            _ => fail(self.here(), "a declaration can have only one storage class"),
        };
        match keyword {
            K::Typedef => store(Storage::Typedef)?,
            K::Extern => store(Storage::Extern)?,
            K::Static => store(Storage::Static)?,
            K::Const => specs.qualifiers.is_const = true,
            K::Volatile => specs.qualifiers.is_volatile = true,
            K::Restrict => specs.qualifiers.is_restrict = true,
            K::Inline => specs.is_inline = true,
            K::Constexpr => specs.is_constexpr = true,
            K::Virtual => specs.is_virtual = true,
            K::Explicit => specs.is_explicit = true,
            K::Friend => specs.is_friend = true,
            K::Mutable => specs.is_mutable = true,
            K::Noreturn => specs.is_noreturn = true,
            K::ThreadLocal => specs.is_thread_local = true,
            K::Register | K::Extension => {}
            K::Auto if !self.language.is_cxx() => {}
            K::Atomic => return fail(self.here(), "'_Atomic' types are not supported; use the '__atomic' builtins"),
            K::Complex => return fail(self.here(), "'_Complex' types are not supported"),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// A base type that is not made of fundamental keywords.
    fn named_base_type(&mut self, place: Place) -> Parsed<Option<BaseType<'a>>> {
        Ok(Some(match self.tokens.kind() {
            T::Keyword(K::Auto | K::AutoType) => BaseType::Auto(self.tokens.bump().span()),
            T::Keyword(K::Struct | K::Class | K::Union) => BaseType::Class(self.class_head()?),
            T::Keyword(K::Enum) => BaseType::Enum(self.enum_head()?),
            T::Keyword(K::Typename) => BaseType::Name(self.type_name()?),
            T::Keyword(K::Typeof) => {
                self.tokens.bump();
                let operand = self.parenthesised(Self::type_or_expression)?;
                BaseType::Typeof(self.alloc(operand))
            }
            T::Keyword(K::Decltype) if self.at_decltype_auto() => {
                self.tokens.bump();
                self.tokens.skip();
                BaseType::DecltypeAuto
            }
            T::Ident if self.at_word("__underlying_type") => {
                self.tokens.bump();
                BaseType::Underlying(self.parenthesised(Self::type_id)?)
            }
            T::Ident | T::ColonColon | T::Keyword(K::Decltype) => {
                let start = self.tokens;
                let (name, _) = self.name(Setting::Plain)?;
                if self.names_a_function(name, place) {
                    self.tokens = start;
                    return Ok(None);
                }
                BaseType::Name(name)
            }
            _ => return Ok(None),
        }))
    }

    fn at_decltype_auto(&self) -> bool {
        self.tokens.is(K::Decltype) && self.tokens.kind_at(2) == T::Keyword(K::Auto)
    }

    /// Whether the name just read starts the declarator of a function with no return type.
    fn names_a_function(&self, name: &Name<'a>, place: Place) -> bool {
        let Word::Ident(symbol) = name.last.word else { return !matches!(name.last.word, Word::Decltype(_)) };
        let class = match (name.scope.last(), place) {
            (Some(scope), Place::Namespace | Place::Member(_)) => scope.symbol(),
            (None, Place::Member(class)) => class,
            _ => None,
        };
        class == Some(symbol) && self.tokens.kind() == T::LParen && !matches!(self.tokens.kind_at(1), T::Star | T::Amp)
    }

    /// Whether a type starts here. An unknown name counts where what follows it could follow nothing else.
    pub(super) fn at_type(&mut self) -> bool {
        match self.tokens.kind() {
            T::Keyword(K::Decltype) if self.at_decltype_auto() => true,
            T::Ident if self.at_word("__underlying_type") => true,
            T::Ident | T::ColonColon | T::Keyword(K::Decltype) => self.looks_like(|p| {
                Ok(match p.name(Setting::Plain)?.1 {
                    NameKind::Type | NameKind::TypeTemplate => true,
                    NameKind::Unknown | NameKind::Dependent => p.follows_only_a_type(),
                    _ => false,
                })
            }),

            T::Keyword(keyword) => starts_type(keyword),
            _ => false,
        }
    }

    fn follows_only_a_type(&mut self) -> bool {
        let mut is_indirect = false;
        while matches!(self.tokens.kind(), T::Star | T::Amp | T::AmpAmp) {
            self.tokens.bump();
            is_indirect = true;
        }
        match self.tokens.kind() {
            T::Keyword(K::Const | K::Volatile | K::Restrict) => true,
            T::Ident => !is_indirect || matches!(self.tokens.kind_at(1), T::Eq | T::Semi),
            T::RParen if !is_indirect => matches!(self.tokens.kind_at(1), T::Ident | T::Number),
            T::RParen | T::Greater | T::ShrHalf | T::Comma => is_indirect,
            _ => false,
        }
    }

    fn class_head(&mut self) -> Parsed<&'a ClassHead<'a>> {
        let keyword = self.tokens.bump();
        let key = match keyword.kind {
            T::Keyword(K::Union) => ClassKey::Union,
            T::Keyword(K::Class) => ClassKey::Class,
            _ => ClassKey::Struct,
        };
        let mut attributes = Vec::new();
        let (name, span) = self.tag_name(keyword.span(), &mut attributes)?;
        let is_final = self.at_word("final") && matches!(self.tokens.kind_at(1), T::Colon | T::LBrace);
        if is_final {
            self.tokens.bump();
        }
        let bases = self.attempt(|p| {
            let bases =
                (p.language.is_cxx() && p.tokens.eat(T::Colon)).then(|| p.tokens.take_until(&[T::LBrace, T::Semi]));
            Ok(bases.filter(|_| p.tokens.kind() == T::LBrace))
        });
        let body = self.tag_body(name, &mut attributes)?;
        Ok(self.alloc(ClassHead { key, name, is_final, bases, body, attributes: self.slice(&attributes), span }))
    }

    fn enum_head(&mut self) -> Parsed<&'a EnumHead<'a>> {
        let start = self.tokens.bump().span();
        let is_scoped = self.tokens.eat_keyword(K::Class) || self.tokens.eat_keyword(K::Struct);
        let mut attributes = Vec::new();
        let (name, span) = self.tag_name(start, &mut attributes)?;
        let underlying = self.attempt(|p| {
            if p.tokens.eat(T::Colon) && p.at_type() { p.nested(Self::pointer_type_id).map(Some) } else { Ok(None) }
        });
        let body = self.tag_body(name, &mut attributes)?;
        Ok(self.alloc(EnumHead { is_scoped, name, underlying, body, attributes: self.slice(&attributes), span }))
    }

    fn tag_name(&mut self, start: Span, attributes: &mut Vec<Attribute<'a>>) -> Parsed<(Option<&'a Name<'a>>, Span)> {
        self.attributes_into(attributes)?;
        let name = if self.at_name() { Some(self.type_name()?) } else { None };
        Ok((name, name.map_or(start, |name| name.span)))
    }

    fn tag_body(&mut self, name: Option<&Name>, attributes: &mut Vec<Attribute<'a>>) -> Parsed<Option<Tokens<'a>>> {
        if name.is_some() && self.tokens.kind() != T::LBrace {
            return Ok(None);
        }
        let body = self.group(T::LBrace, "{")?;
        // These belong to the type, except that a memory space after the braces is the variable's.
        while self.tokens.is(K::Attribute) && !self.at_memory_space() {
            self.attribute_list(attributes)?;
        }
        Ok(Some(body))
    }

    fn at_memory_space(&self) -> bool {
        let word = self.tokens.as_slice().get(3).map(|token| self.names.spelling(token.symbol));
        matches!(word, Some("shared" | "device" | "constant" | "managed"))
    }

    pub fn base_specifier(&mut self) -> Parsed<BaseSpecifier<'a>> {
        let mut is_virtual = self.tokens.eat_keyword(K::Virtual);
        let access = self.access();
        is_virtual |= self.tokens.eat_keyword(K::Virtual);
        Ok(BaseSpecifier { name: self.type_name()?, is_virtual, access, is_pack: self.tokens.eat(T::Ellipsis) })
    }

    pub(super) fn access(&mut self) -> Option<Access> {
        let access = match self.tokens.kind() {
            T::Keyword(K::Public) => Access::Public,
            T::Keyword(K::Protected) => Access::Protected,
            T::Keyword(K::Private) => Access::Private,
            _ => return None,
        };
        self.tokens.bump();
        Some(access)
    }

    pub(super) fn at_attribute(&self) -> bool {
        match self.tokens.kind() {
            T::Keyword(K::Attribute | K::Alignas | K::OpenCl) => true,

            T::LBracket => self.tokens.kind_at(1) == T::LBracket,
            _ => false,
        }
    }

    pub fn attributes(&mut self) -> Parsed<&'a [Attribute<'a>]> {
        let mut attributes = Vec::new();
        self.attributes_into(&mut attributes)?;
        Ok(self.slice(&attributes))
    }

    pub(super) fn attributes_into(&mut self, attributes: &mut Vec<Attribute<'a>>) -> Parsed<()> {
        while self.at_attribute() {
            self.attribute_list(attributes)?;
        }
        Ok(())
    }

    fn attribute_list(&mut self, attributes: &mut Vec<Attribute<'a>>) -> Parsed<()> {
        if self.tokens.is(K::Alignas) {
            attributes.push(Attribute { name: self.tokens.bump(), args: Some(self.group(T::LParen, "(")?) });
            return Ok(());
        }
        // Each of OpenCL C's qualifiers is an attribute by itself.
        if self.tokens.is(K::OpenCl) {
            attributes.push(Attribute { name: self.tokens.bump(), args: None });
            return Ok(());
        }
        let start = self.here();
        let is_gnu = self.tokens.eat_keyword(K::Attribute);
        let mut outer = if is_gnu { self.group(T::LParen, "(")? } else { self.group(T::LBracket, "[")? };
        let Some(mut list) = outer.group() else { return fail(start, "attributes are written in double brackets") };
        while !list.is_empty() {
            let name = list.bump();
            // `__noinline__` is both a macro and an attribute's name, so one list can stand inside another.
            let is_word = matches!(name.kind, T::Ident | T::Keyword(_)) && name.kind != T::Keyword(K::Attribute);
            if is_word && list.kind() != T::ColonColon {
                attributes.push(Attribute { name, args: if list.kind() == T::LParen { list.group() } else { None } });
            }
        }
        Ok(())
    }
}
