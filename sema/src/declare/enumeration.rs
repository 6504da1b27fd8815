//! Enumerations. In C, the type of one is simply its underlying integer type.

use rcuda_frontend::syntax::{self as ast, Tokens};
use rcuda_frontend::token::Token;

use crate::constant::wrap_int;
use crate::context::{R, Sema, Stop};
use crate::names::{Entity, Key, Query, ScopeId, ScopeKind};
use crate::tree::*;

pub(crate) struct EnumInfo {
    pub scope: ScopeId,
    pub is_scoped: bool,
    pub is_fixed: bool,
    /// Whether it has no fixed type and `int` holds all its values.
    pub promotes_to_int: bool,
    is_defined: bool,
}

/// The first of these that holds every value is the underlying type. A packed enumeration may use the first four.
const CANDIDATES: [IntKind; 8] = {
    use IntKind::*;
    [UChar, SChar, UShort, Short, UInt, Int, ULong, Long]
};

fn holds(kind: IntKind, value: i128) -> bool {
    wrap_int(value, kind.bits(), kind.is_signed()) == value
}

impl<'a> Sema<'a> {
    pub fn enum_specifier(&mut self, head: &'a ast::EnumHead<'a>) -> R<Ty<'a>> {
        let name = head.name.and_then(|name| name.last.symbol());
        if let (Some(written), Some(name), None, None, false) =
            (head.name, name, head.body, head.underlying, head.is_scoped)
        {
            let qualifier = self.qualifier(written)?;
            let query = Query::new(Key::Tag(name), written.last.span);
            return match self.find(qualifier, query)?.map(|found| found.entity) {
                Some(Entity::Type(ty)) if !ty.is_class() => Ok(ty),
                _ => self.undeclared(qualifier, query, "enumeration"),
            };
        }
        let scope = match head.name.filter(|name| name.is_qualified()) {
            Some(name) => self.target_scope(name)?.0,
            None => self.tag_scope(),
        };
        let old = name.and_then(|name| self.own_tag(scope, name, head.span));
        let id = match old.map(|(ty, _)| *ty.kind()) {
            None => self.new_enum(head, scope)?,
            Some(TypeKind::Enum(id)) if head.body.is_none() || !self.enums[id].is_defined => id,
            Some(_) => {
                return self.redefinition(
                    name.map_or(Key::This, Key::Tag),
                    head.span,
                    old.map_or(head.span.first, |old| old.1),
                );
            }
        };
        if let Some(body) = head.body {
            self.enums[id].is_defined = true;
            self.enumerators(id, head, scope, body)?;
        }
        if self.is_cxx() {
            return Ok(self.types.get(TypeKind::Enum(id)));
        }
        let ty = self.program.enums[id].underlying;
        name.map_or(Ok(()), |name| self.declare_tag(scope, name, ty, head.span)).map(|()| ty)
    }

    fn new_enum(&mut self, head: &'a ast::EnumHead<'a>, scope: ScopeId) -> R<EnumId> {
        let underlying = head.underlying.map_or(Ok(self.types.int), |id| self.type_id(id))?.unqualified();
        if !underlying.is_integral() {
            return self.error(head.span, format!("'{}' cannot underlie an enumeration", self.type_name(underlying)));
        }
        let name = head.name.and_then(|name| name.last.symbol());
        let owner = self.owner_in(scope, name.map(Ok));
        let id = self.program.enums.push(Enum { name, owner, underlying, ordinal: 0 });
        let is_fixed = head.is_scoped || head.underlying.is_some();
        let inner = self.new_scope(ScopeKind::Enum);
        self.enums.push(EnumInfo {
            scope: inner,
            is_scoped: head.is_scoped,
            is_fixed,
            promotes_to_int: false,
            is_defined: false,
        });
        if let Some(name) = name.filter(|_| self.is_cxx()) {
            let ty = self.types.get(TypeKind::Enum(id));
            self.declare_tag(scope, name, ty, head.span)?;
        }
        Ok(id)
    }

    fn enumerators(&mut self, id: EnumId, head: &'a ast::EnumHead<'a>, outer: ScopeId, mut body: Tokens<'a>) -> R<()> {
        let inner = self.enums[id].scope;
        let fixed = self.enums[id].is_fixed.then_some(self.program.enums[id].underlying);
        let (mut values, mut next, mut outcome) = (Vec::<(Token, R<i128>)>::new(), Ok(0), Ok(()));
        let (uses, mut ty) = (self.cx.dependent_uses, self.types.int);
        // Until the closing brace an enumerator has the type of its value, and only the list itself sees it.
        let listing = self.new_scope(ScopeKind::Enum);
        self.in_scope(listing, |s| {
            while !body.is_empty() {
                let (name, expr) = s.parse(&mut body, |p| p.enumerator())?;
                let value = expr.map_or(next, |expr| {
                    let (own, value) = s.integer_constant(expr, "an enumerator's value")?;
                    ty = match own.kind() {
                        _ if !s.is_cxx() || !s.is_integer_like(own) => s.types.int,
                        TypeKind::Int(_) => own,
                        _ => s.promoted(own),
                    };
                    Ok(value)
                });
                let value = value.and_then(|value| s.enumerator_value(name, value, fixed));
                let entity = s.enumerator_entity(value, |s, value| {
                    let preferred = if let TypeKind::Int(kind) = *ty.kind() { kind } else { IntKind::Int };
                    fixed.unwrap_or_else(|| s.smallest_holder(&[value], preferred))
                });
                s.declare_checked(listing, Key::Name(name.symbol), entity?, name.span())?;
                (next, outcome) = (value.map(|value| value.wrapping_add(1)), outcome.and(value.map(drop)));
                values.push((name, value));
                s.parse(&mut body, |p| p.more())?;
            }
            Ok(())
        })?;
        let known: Vec<_> = values.iter().filter_map(|(_, value)| value.ok()).collect();
        if fixed.is_none() {
            let is_packed = self.attribute_in(&[head.attributes], "packed").is_some();
            self.program.enums[id].underlying =
                self.smallest_holder(&known, if is_packed { IntKind::UChar } else { IntKind::UInt });
            self.enums[id].promotes_to_int = known.iter().all(|&value| holds(IntKind::Int, value));
        }
        for (name, value) in values {
            let entity = self.enumerator_entity(value, |s, value| match s.is_cxx() {
                true => s.types.get(TypeKind::Enum(id)),
                false if holds(IntKind::Int, value) => s.types.int,
                false => s.program.enums[id].underlying,
            })?;
            self.declare_in(inner, Key::Name(name.symbol), entity, name.pos);
            if !self.is_cxx() {
                self.enums_of_c.insert(name.symbol, id);
            }
            if !head.is_scoped {
                self.declare_checked(outer, Key::Name(name.symbol), entity, name.span())?;
                self.mark_dependent(Key::Name(name.symbol), uses != self.cx.dependent_uses);
            }
        }
        outcome
    }

    /// In no particular order.
    pub fn enumerator_values(&self, id: EnumId) -> impl Iterator<Item = i128> {
        let declared = self.scopes[self.enums[id].scope].names.values().flatten();
        declared.filter_map(|it| if let Entity::Constant(_, value) = it.entity { Some(value) } else { None })
    }

    fn enumerator_value(&mut self, name: Token, value: i128, fixed: Option<Ty<'a>>) -> R<i128> {
        match fixed.map(|ty| (ty, self.program.repr(ty))) {
            // nvcc lets a value such as 0xffffffff wrap, so only lost bits are refused.
            Some((ty, Repr::Int { bits, signed }))
                if wrap_int(value, bits, !signed) != value && wrap_int(value, bits, signed) != value =>
            {
                self.error(name.span(), format!("the value {value} does not fit in '{}'", self.type_name(ty)))
            }
            Some((_, Repr::Int { bits, signed })) => Ok(wrap_int(value, bits, signed)),
            _ => Ok(value),
        }
    }

    fn enumerator_entity(&mut self, value: R<i128>, ty: impl FnOnce(&mut Self, i128) -> Ty<'a>) -> R<Entity<'a>> {
        match value {
            Ok(value) => Ok(Entity::Constant(ty(self, value), value)),
            Err(Stop::Error(id)) => Ok(Entity::Failed(id)),
            Err(stop) => Err(stop),
        }
    }

    /// The first type that holds all of `values`: `preferred`, or else one of the candidates no narrower.
    fn smallest_holder(&mut self, values: &[i128], preferred: IntKind) -> Ty<'a> {
        let mut kinds = [preferred].into_iter().chain(CANDIDATES).filter(|kind| kind.bits() >= preferred.bits());
        self.types
            .integer(kinds.find(|&kind| values.iter().all(|&value| holds(kind, value))).unwrap_or(IntKind::Int128))
    }
}
