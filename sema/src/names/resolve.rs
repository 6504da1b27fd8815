//! From a written name, with its qualifiers and template arguments, to what it denotes.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::{self as ast, Word};
use rcuda_frontend::token::Span;

use super::{Accessed, Entity, Found, Key, Query, ScopeId, ScopeKind};
use crate::context::{R, Sema, Stop};
use crate::tree::*;

/// What precedes the last segment of a name.
#[derive(Clone, Copy)]
pub(crate) enum Qualifier<'a> {
    None,
    Scope(ScopeId),
    Dependent(Ty<'a>),
}

impl<'a> Sema<'a> {
    pub fn key_of(&mut self, segment: &ast::Segment<'a>) -> R<Key> {
        match segment.word {
            Word::Ident(symbol) => Ok(Key::Name(symbol)),
            Word::Operator(op) => Ok(Key::Operator(op)),
            Word::Literal(suffix) => {
                let suffix = self.text(suffix).trim_start_matches('"').to_owned();
                Ok(self.literal_operator(&suffix))
            }
            Word::Conversion(_) => Ok(Key::Conversion),
            Word::Destructor(_) => Ok(Key::Destructor),
            Word::Decltype(_) => self.error(segment.span, "expected a name, found a type"),
        }
    }

    pub fn qualifier(&mut self, name: &ast::Name<'a>) -> R<Qualifier<'a>> {
        let mut qualifier =
            if name.is_global { Qualifier::Scope(self.namespace_scopes[NamespaceId::GLOBAL]) } else { Qualifier::None };
        let uses = self.cx.dependent_uses;
        for segment in name.scope {
            self.check_type_access(qualifier, segment, uses)?;
            qualifier = match self.scope_segment(qualifier, segment, true)? {
                Entity::Namespace(namespace) => Qualifier::Scope(self.namespace_scopes[namespace]),
                Entity::Type(ty) => self.scope_of_type(ty, segment.span)?,
                _ => return self.error(segment.span, "this template needs its arguments before '::'"),
            };
        }
        Ok(qualifier)
    }

    /// A partial specialisation may name any private type outright, so this checks only after a dependent qualifier.
    fn check_type_access(&mut self, qualifier: Qualifier<'a>, segment: &ast::Segment<'a>, uses_before: u32) -> R<()> {
        let named = self.naming_class(qualifier).filter(|_| uses_before != self.cx.dependent_uses);
        segment.symbol().map_or(Ok(()), |name| self.check_access(named, Accessed::Name(Key::Name(name)), segment.span))
    }

    fn scope_of_type(&mut self, ty: Ty<'a>, span: Span) -> R<Qualifier<'a>> {
        match *ty.kind() {
            TypeKind::Class(class) => {
                self.open_class(class, span).map(|()| Qualifier::Scope(self.classes[class].scope))
            }
            TypeKind::Enum(id) => Ok(Qualifier::Scope(self.enums[id].scope)),
            TypeKind::Opaque(id) => Err(Stop::Error(id)),
            TypeKind::Dependent(_) => Ok(Qualifier::Dependent(ty.unqualified())),
            _ => self.error(span, format!("'{}' has no members", self.type_name(ty))),
        }
    }

    /// Looks up a segment, ignoring its template arguments. A pack stays a pack.
    pub fn find(&mut self, qualifier: Qualifier<'a>, query: Query) -> R<Option<Found<'a>>> {
        match qualifier {
            Qualifier::None => self.lookup(query),
            Qualifier::Scope(scope) => self.lookup_in(scope, query),
            Qualifier::Dependent(_) => Err(Stop::Dependent),
        }
    }

    /// A segment as a namespace, a type, or a template with no arguments. Anything else is an error.
    pub fn scope_segment(
        &mut self,
        qualifier: Qualifier<'a>,
        segment: &ast::Segment<'a>,
        wants_scope: bool,
    ) -> R<Entity<'a>> {
        let span = segment.span;
        let name = match segment.word {
            Word::Ident(name) => name,
            Word::Decltype(expr) => return self.decltype(expr).map(Entity::Type),
            _ => return self.error(span, "expected a type"),
        };
        if let Qualifier::Dependent(scope) = qualifier {
            let args = segment.args.map(|args| self.unchecked_arguments(args)).transpose()?;
            return Ok(Entity::Type(self.types.dependent(Dependent::Member { scope, name, args })));
        }
        let query = Query { key: Key::Name(name), span, wants_scope };
        let Some(found) = self.find(qualifier, query)? else { return self.undeclared(qualifier, query, "type") };
        let entity = match (self.pack_element(found.entity)?, segment.args) {
            (Entity::Failed(id), _) => return Err(Stop::Error(id)),
            (Entity::Type(ty) | Entity::AlignedType(ty, _) | Entity::Arg(TemplateArg::Type(ty)), None) => {
                Entity::Type(ty)
            }
            (entity @ (Entity::Namespace(_) | Entity::Template(_)), None) => entity,
            (Entity::Arg(TemplateArg::Template(template)), None) => Entity::Template(template),
            (entity @ Entity::TemplateParam(_), None) => entity,
            (entity, Some(args)) if let Some(template) = self.as_template(entity) => {
                Entity::Type(self.template_type(template, args, span)?)
            }
            (_, None) => return self.error(span, format!("'{}' is not a type", self.text(name))),
            (_, Some(_)) => return self.error(span, format!("'{}' is not a class template", self.text(name))),
        };
        if let Entity::Type(ty) = entity
            && let Some(id) = ty.opaque()
        {
            return Err(Stop::Error(id));
        }
        self.settle(span.first);
        Ok(entity)
    }

    /// The class or alias template that an entity is, or is the injected name of.
    pub fn as_template(&self, entity: Entity<'a>) -> Option<TemplateArg<'a>> {
        match entity {
            Entity::Template(template) if !self.is_variable_template(template) => Some(TemplateArg::Template(template)),
            Entity::Arg(arg @ TemplateArg::Template(_)) => Some(arg),
            Entity::TemplateParam(index) => Some(TemplateArg::Symbolic(self.alloc(Symbolic::Param(index)))),
            Entity::Type(ty) => Some(TemplateArg::Template(self.program.classes[ty.class()?].instance?.template)),
            _ => None,
        }
    }

    /// A name as a namespace, a type, or a template with no arguments.
    pub fn scope_name(&mut self, name: &ast::Name<'a>) -> R<Entity<'a>> {
        let uses = self.cx.dependent_uses;
        let qualifier = self.qualifier(name)?;
        self.check_type_access(qualifier, &name.last, uses)?;
        self.scope_segment(qualifier, &name.last, false)
    }

    pub fn named_type(&mut self, name: &ast::Name<'a>) -> R<Ty<'a>> {
        match self.scope_name(name)? {
            Entity::Type(ty) => Ok(ty),
            Entity::Template(template) => {
                self.error(name.span, format!("'{}' needs its template arguments here", self.template_name(template)))
            }
            _ => self.error(name.span, "expected a type"),
        }
    }

    pub fn named_namespace(&mut self, name: &ast::Name<'a>) -> R<NamespaceId> {
        let qualifier = self.qualifier(name)?;
        match self.scope_segment(qualifier, &name.last, true)? {
            Entity::Namespace(namespace) => Ok(namespace),
            _ => self.error(name.span, "expected a namespace"),
        }
    }

    /// The alignment of the typedef that specifiers name, if it has its own.
    pub fn typedef_alignment(&mut self, specs: &ast::Specifiers<'a>) -> Option<u64> {
        let ast::BaseType::Name(name) = specs.base else { return None };
        if !self.has_aligned_typedefs {
            return None;
        }
        let qualifier = self.qualifier(name).ok()?;
        match self.find(qualifier, Query::new(Key::Name(name.last.symbol()?), name.last.span)).ok()??.entity {
            Entity::AlignedType(_, align) => Some(align),
            _ => None,
        }
    }

    /// The error for a name that lookup did not find. `what` says what was expected.
    pub fn undeclared<V>(&mut self, qualifier: Qualifier<'a>, query: Query, what: &str) -> R<V> {
        if let Key::Name(name) = query.key
            && let Some(&id) = self.lost_names.get(&name)
        {
            return Err(Stop::Error(id));
        }
        // One error for a name is enough in a function.
        let within = self.cx.body.function.filter(|_| matches!(qualifier, Qualifier::None) && !self.cx.is_host);
        let Some(function) = within else { return self.first_undeclared(qualifier, query, what) };
        if let Some(&id) = self.undeclared_names.get(&(function, query.key)).filter(|&&id| self.is_reported(id)) {
            return Err(Stop::Error(id));
        }
        let result = self.first_undeclared(qualifier, query, what);
        if let Err(Stop::Error(id)) = result {
            self.undeclared_names.insert((function, query.key), id);
        }
        result
    }

    fn first_undeclared<V>(&mut self, qualifier: Qualifier<'a>, query: Query, what: &str) -> R<V> {
        let name = self.key_text(query.key);
        if let Some(diagnostic) = self.missing_feature(&name, query.span) {
            return Err(self.stop(diagnostic));
        }
        if let Some(diagnostic) = self.absent_library(&name, query.span) {
            return self.opaque_error(diagnostic);
        }
        let scope = if let Qualifier::Scope(scope) = qualifier { Some(scope) } else { None };
        let kind = scope.map(|scope| self.scopes[scope].kind);
        if let Some(ScopeKind::Class(class)) = kind
            && let Some(id) = self.classes[class].error
        {
            return Err(Stop::Error(id));
        }
        let message = match kind {
            Some(ScopeKind::Class(class))
                if name == "type"
                    && self.program.classes[class].name.is_some_and(|it| self.text(it) == "enable_if") =>
            {
                "the condition of 'enable_if' is false".into()
            }
            Some(ScopeKind::Class(class)) => format!("no member named '{name}' in '{}'", self.class_name(class)),
            Some(ScopeKind::Namespace(id)) if let Some(outer) = self.program.namespaces[id].name => {
                format!("no member named '{name}' in namespace '{}'", self.text(outer))
            }
            Some(ScopeKind::Enum) => format!("no enumerator named '{name}'"),
            _ if query.wants_scope => format!("unknown namespace or class '{name}'"),
            _ if what == "type" => format!("unknown type name '{name}'"),
            _ => format!("use of undeclared {what} '{name}'"),
        };
        let mut diagnostic = Diagnostic::error(query.span, message);
        // Substitution asks for missing members all the time, and host code for missing names.
        let is_read = !self.cx.is_host && (!self.cx.is_unevaluated || scope.is_none());
        let similar = if is_read { self.similar_name(scope, &name, query.span) } else { None };
        let may_be_hosts = match kind {
            // The library's classes lack their host-only members.
            Some(ScopeKind::Class(class)) => self.cx.is_host && self.is_library(self.program.classes[class].span.first),
            Some(ScopeKind::Enum) => false,
            _ if self.cx.is_host || is_runtime_name(&name) => true,
            _ => self.library.has_host_headers && !(scope.is_none() && self.is_surely_a_mistake(&name, what, similar)),
        };
        match (similar, scope) {
            (_, None) if is_read => diagnostic = self.with_advice(diagnostic, query.key, what, similar),
            (Some(other), _) => diagnostic = diagnostic.help(format!("did you mean '{other}'?")),
            (None, Some(scope)) if is_read && let Some(other) = self.similar_in_library(scope, &name) => {
                diagnostic = diagnostic.help(format!("did you mean '{other}'?"));
            }
            (None, Some(_)) if may_be_hosts => {
                diagnostic = diagnostic.help("device code can use only the parts of a library that are made for it");
            }
            _ => {}
        }
        if may_be_hosts { self.opaque_error(diagnostic) } else { Err(self.stop(diagnostic)) }
    }

    /// Whether an unknown name is too like a typing error to be one that a host header declares.
    fn is_surely_a_mistake(&self, name: &str, what: &str, similar: Option<&str>) -> bool {
        // A header's macro often differs from a variable only in case.
        let similar = similar.filter(|other| strsim::osa_distance(name, other) <= name.len() / 3);
        let is_variable = what == "identifier"
            && self.scopes[ScopeId::GLOBAL].usings.is_empty()
            && !name.starts_with("std")
            && name.starts_with(char::is_lowercase);
        match self.cx.body.function {
            Some(_) => is_variable || similar.is_some() && what != "function",
            None => matches!(similar, Some("float" | "double" | "unsigned")),
        }
    }
}

/// Whether the name could belong to the host side of the CUDA or HIP runtime, which is always included.
fn is_runtime_name(name: &str) -> bool {
    ["cuda", "CU", "hip"].iter().any(|prefix| name.starts_with(prefix))
}
