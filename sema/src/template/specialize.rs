//! Explicit specialisations and explicit instantiations.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, Declaration, FunctionTail, Tokens};
use rcuda_frontend::token::{Keyword, Span};

use super::Role;
use super::declare::{Subject, SubjectKind};
use crate::context::{R, Sema, Stop};
use crate::names::{Callable, Entity, Key, Query, Variable};
use crate::tree::*;

impl<'a> Sema<'a> {
    /// Everything after `template <>`.
    pub(super) fn explicit_specialization(&mut self, tokens: &mut Tokens<'a>) -> R<()> {
        if tokens.is(Keyword::Template) {
            return match self.parse(tokens, |p| p.declaration())? {
                Declaration::Template => deeper(|| self.template_declaration(tokens)),
                _ => self.error(tokens.peek().span(), "expected '<' after 'template'"),
            };
        }
        let subject = self.subject(tokens)?;
        let (name, span) = (subject.name, subject.name.span);
        match (subject.kind, name.last.args) {
            (SubjectKind::Class(head), _) => {
                let class = self.named_class(name)?;
                self.specialize_class(class, head)
            }
            (SubjectKind::Function(tail), _) => self.specialize_function(subject, tail),
            (SubjectKind::Variable(initializer), Some(args)) => {
                let template = self.specialized_template(Role::Variable, name)?;
                let args = self.concrete_arguments(template, args, span)?;
                let (_, inside) = self.target_scope(name)?;
                let global = self.in_scope(inside, |s| s.instantiate_variable(subject.declaration, initializer))?;
                self.program.globals[global].instance = Some(Instance { template, args });
                self.templates[template].instances.insert(args, Entity::Variable(Variable::Global(global)));
                Ok(())
            }
            (SubjectKind::Variable(initializer), None) => {
                let base = self.base_type(&subject.declaration.specifiers)?;
                let global = self.static_variable(subject.declaration, base, initializer)?;
                self.globals[global].is_specialized = true;
                Ok(())
            }
        }
    }

    fn named_class(&mut self, name: &ast::Name<'a>) -> R<ClassId> {
        match self.named_type(name)?.class() {
            Some(class) => Ok(class),
            None => self.error(name.span, "expected a class"),
        }
    }

    fn specialize_function(&mut self, subject: Subject<'a>, tail: FunctionTail<'a>) -> R<()> {
        let (function, inside) = self.named_instance(subject, tail)?;
        let info = &mut self.functions[function];
        if !std::mem::replace(&mut info.is_specialized, true) {
            (info.definition, info.is_deleted) = (None, false);
        }
        if matches!(tail, FunctionTail::Body(_)) {
            self.note_host_use(function, subject.name.span);
        }
        self.in_scope(inside, |s| s.redeclare_function(function, subject.declaration, tail))
    }

    /// The instance, or the member of one, that a declaration names, and the scope for the rest of the declaration.
    fn named_instance(
        &mut self,
        subject: Subject<'a>,
        tail: FunctionTail<'a>,
    ) -> R<(FunctionId, crate::names::ScopeId)> {
        let (name, span, declaration) = (subject.name, subject.name.span, subject.declaration);
        let (target, inside) = self.target_scope(name)?;
        let site = self.site_of(declaration, target);
        let (described, info) = self.in_signature_of(declaration, |s| {
            let base = s.base_type(&declaration.specifiers)?;
            s.in_scope(inside, |s| s.describe_function(declaration, base, tail, site))
        })?;
        let given = name.last.args.map(|args| self.given_arguments(args)).transpose()?;
        let (qualifier, query) = (self.qualifier(name)?, Query::new(info.key, name.last.span));
        let callables = match self.find(qualifier, query)?.map(|found| found.entity) {
            Some(Entity::Overloads(callables)) => callables,
            Some(Entity::Failed(id)) => return Err(Stop::Error(id)),
            _ => return self.undeclared(qualifier, query, "template"),
        };
        let is_templated = |&callable: &Callable| match callable {
            Callable::Function(function) => self.is_templated(function),
            Callable::Template(_) => true,
        };
        let callables: Vec<_> = callables.iter().copied().filter(is_templated).collect();
        match self.function_with_signature(&callables, given, described.signature, span) {
            Some(function) => {
                self.settle(name.last.span.first);
                Ok((function, inside))
            }
            None if let Some(id) = self.types.function(*described.signature).opaque_part() => Err(Stop::Error(id)),
            None => self
                .error(span, format!("no template '{}' has an instance with this signature", self.key_text(info.key))),
        }
    }

    /// Everything after `template` or `extern template`.
    pub fn explicit_instantiation(&mut self, tokens: &mut Tokens<'a>, is_extern: bool) -> R<()> {
        let start = *tokens;
        let subject = self.subject(tokens)?;
        let span = subject.name.span;
        match subject.kind {
            _ if is_extern => {
                self.settle_all(start.until(*tokens));
                if let SubjectKind::Function(tail) = subject.kind {
                    let (function, _) = self.named_instance(subject, tail)?;
                    self.functions[function].is_extern_instance = true;
                }
            }
            SubjectKind::Class(_) => {
                let class = self.named_class(subject.name)?;
                self.instantiate_members(class, span)?;
            }
            SubjectKind::Function(tail) => {
                let (function, _) = self.named_instance(subject, tail)?;
                self.instantiate_explicitly(function, span);
            }
            SubjectKind::Variable(_) => {
                if let Some(args) = subject.name.last.args {
                    let template = self.specialized_template(Role::Variable, subject.name)?;
                    let global = self.variable_instance(template, args, span)?;
                    self.globals[global].is_specialized = true;
                    self.instantiate_for_host(global, span);
                } else {
                    let (qualifier, key) = (self.qualifier(subject.name)?, self.key_of(&subject.name.last)?);
                    if let Some(Entity::Variable(Variable::Global(global))) =
                        self.find(qualifier, Query::new(key, subject.name.last.span))?.map(|found| found.entity)
                    {
                        self.instantiate_for_host(global, span);
                    }
                }
            }
        }
        Ok(())
    }

    /// Instantiates the members of `class`, and those of the classes that it defines.
    fn instantiate_members(&mut self, class: ClassId, span: Span) -> R<()> {
        self.open_class(class, span)?;
        let (mut functions, mut variables, mut nested) = (Vec::new(), Vec::new(), Vec::new());
        for (key, list) in &self.scopes[self.classes[class].scope].names {
            for declared in list {
                match (key, declared.entity) {
                    (_, Entity::Callable(Callable::Function(id))) => functions.push(id),
                    (_, Entity::Variable(Variable::Global(id))) => variables.push(id),
                    (Key::Tag(_), Entity::Type(ty)) => nested.extend(ty.class()),
                    _ => {}
                }
            }
        }
        functions.sort();
        variables.sort();
        nested.sort();
        variables.into_iter().for_each(|global| self.instantiate_for_host(global, span));
        functions.into_iter().for_each(|function| self.instantiate_explicitly(function, span));
        // One that is only declared has nothing to instantiate.
        nested.into_iter().for_each(|inner| _ = self.instantiate_members(inner, span));
        Ok(())
    }

    /// A host variable's initialiser may launch kernels.
    fn instantiate_for_host(&mut self, global: GlobalId, span: Span) {
        if self.host.has_kernel_templates() {
            let outer = std::mem::replace(&mut self.cx.is_host, true);
            self.define_variable(global, span);
            self.cx.is_host = outer;
        }
    }

    fn instantiate_explicitly(&mut self, function: FunctionId, span: Span) {
        let info = &mut self.functions[function];
        (info.is_extern_instance, info.is_instantiated) = (false, true);
        self.schedule(function, span);
    }
}
