//! Host-only types, of which rcuda knows nothing but how they are written.
//!
//! Each occurrence is a type of its own, so that it keeps its own error. Only in signatures are those that are written
//! alike the same, so that a function can be declared again.

use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::Span;

use crate::context::{R, Sema, Stop};
use crate::names::{Entity, ScopeKind};
use crate::tree::*;

impl<'a> Sema<'a> {
    /// In host code, a type that rcuda does not model is opaque rather than an error. `name` is how it was written.
    pub fn or_opaque(&mut self, result: R<Ty<'a>>, name: Option<&ast::Name<'a>>, span: Span) -> R<Ty<'a>> {
        let id = match result {
            Err(Stop::Error(id)) if self.cx.is_host && self.is_opaque_error(id) => id,
            _ => return result,
        };
        self.note_host_failure(span, id);
        let is_shared = self.scopes[self.cx.scope].kind == ScopeKind::Prototype && !self.has_opaque_argument();
        let Some(spelling) = name.filter(|_| is_shared).and_then(|name| self.spelling(name)) else {
            return Ok(self.types.get(TypeKind::Opaque(id)));
        };
        // Several types can fail with one error, so each spelling gets a copy.
        let known = self.host.spellings.get(&spelling).copied();
        let id = known.unwrap_or_else(|| self.refusal(self.program.refusals[id].clone()));
        self.make_opaque(id);
        self.host.spellings.insert(spelling, id);
        Ok(self.types.get(TypeKind::Opaque(id)))
    }

    /// The type that a function's specifiers name, as a part of its signature.
    pub fn in_signature(&mut self, base: Ty<'a>, specs: &ast::Specifiers<'a>) -> R<Ty<'a>> {
        if base.opaque().is_none() {
            return Ok(base);
        }
        let scope = self.new_scope(ScopeKind::Prototype);
        self.in_scope(scope, |s| s.base_type(specs))
    }

    /// A name with its template arguments resolved, and without `std::`, which a using-directive makes optional.
    fn spelling(&mut self, name: &ast::Name<'a>) -> Option<Ty<'a>> {
        let mut spelling = self.types.void;
        for segment in name.scope.iter().chain([&name.last]) {
            let name = segment.symbol()?;
            if self.text(name) != "std" {
                let args = segment.args.map(|args| self.unchecked_arguments(args)).transpose().ok()?;
                spelling = self.types.dependent(Dependent::Member { scope: spelling, name, args });
            }
        }
        Some(spelling)
    }

    /// A new type for each such argument would let a recursive template make instances without end.
    fn has_opaque_argument(&self) -> bool {
        let bindings = self.scope_chain(self.cx.scope).map(|scope| &self.scopes[scope]);
        let bindings = bindings.filter(|scope| scope.kind == ScopeKind::Template);
        bindings.flat_map(|scope| scope.names.values().flatten()).any(|declared| is_opaque(&declared.entity))
    }
}

fn is_opaque(entity: &Entity) -> bool {
    match entity {
        Entity::Arg(TemplateArg::Type(ty)) => ty.opaque_part().is_some(),
        Entity::Pack(_, elements) => elements.iter().any(is_opaque),
        _ => false,
    }
}
