//! Answers the parser's questions about names.

use rcuda_frontend::parse::{NameKind, Names};
use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::{Span, Symbol};

use super::{Callable, Entity, Query};
use crate::context::{R, Sema, Stop};

use crate::tree::*;

impl<'a> Names<'a> for Sema<'a> {
    fn classify(&mut self, name: &ast::Name<'a>) -> NameKind {
        self.probe(|s| {
            let qualifier = s.qualifier(name)?;
            let query = Query::new(s.key_of(&name.last)?, name.last.span);
            Ok(match s.find(qualifier, query)? {
                Some(found) => s.name_kind(found.entity),
                None if name.simple().is_some_and(|symbol| rcuda_builtins::table::is_form(s.text(symbol))) => {
                    NameKind::Intrinsic
                }
                None => NameKind::Unknown,
            })
        })
    }

    fn classify_member(&mut self, object: &'a ast::Expr<'a>, arrow: bool, name: &ast::Name<'a>) -> NameKind {
        if name.is_qualified() {
            return self.classify(name);
        }
        let kind = self.probe(|s| {
            let object = s.unevaluated(|s| s.member_object(object, arrow))?;
            let (Some(class), key) = (object.ty.class(), s.key_of(&name.last)?) else { return Ok(NameKind::Value) };
            let found = s.lookup_member(class, key, name.span)?;
            Ok(found.map_or(NameKind::Unknown, |found| s.name_kind(found.entity)))
        });
        if kind == NameKind::Unknown && self.classify(name) == NameKind::TypeTemplate {
            NameKind::TypeTemplate
        } else {
            kind
        }
    }

    fn spelling(&self, symbol: Symbol) -> &str {
        self.text(symbol)
    }

    fn may_descend(&mut self, at: Span) -> bool {
        self.step(at).is_ok()
    }
}

impl<'a> Sema<'a> {
    /// Asks a question with no effect on the pack expansion or the dependence of what is being analysed.
    fn probe(&mut self, question: impl FnOnce(&mut Self) -> R<NameKind>) -> NameKind {
        let outer = (self.cx.expansion.take(), self.cx.dependent_uses);
        let answer = self.unevaluated(question);
        (self.cx.expansion, self.cx.dependent_uses) = outer;
        match answer {
            Ok(kind) => kind,
            Err(Stop::Error(_)) => NameKind::Unknown,
            Err(_) => NameKind::Dependent,
        }
    }

    fn name_kind(&self, entity: Entity<'a>) -> NameKind {
        match entity {
            Entity::Namespace(_) => NameKind::Namespace,
            Entity::Type(_) | Entity::AlignedType(..) | Entity::Arg(TemplateArg::Type(_)) => NameKind::Type,
            Entity::Template(template) if self.is_variable_template(template) => NameKind::ValueTemplate,
            Entity::Template(_) | Entity::TemplateParam(_) | Entity::Arg(TemplateArg::Template(_)) => {
                NameKind::TypeTemplate
            }
            Entity::Pack(kind, _) => kind,
            Entity::Overloads(callables)
                if callables.iter().any(|callable| matches!(callable, Callable::Template(_))) =>
            {
                NameKind::ValueTemplate
            }
            Entity::Failed(_) => NameKind::Unknown,
            _ => NameKind::Value,
        }
    }
}
