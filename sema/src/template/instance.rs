//! Instances of class, alias and variable templates.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::Span;

use super::deduce::{Acceptance, Deduction};
use super::{Args, Form, Role, opaque_argument};
use crate::budget::Work;
use crate::context::{Demand, R, Sema, Stop, Trial};
use crate::names::{Entity, Key, ScopeId, Variable};
use crate::tree::*;

/// How many instances one unit may make.
const MAX_INSTANCES: usize = 250_000;

impl<'a> Sema<'a> {
    /// The instance with these arguments, which `make` makes the first time.
    pub(super) fn cached_instance(
        &mut self,
        template: TemplateId,
        args: Args<'a>,
        span: Span,
        make: impl FnOnce(&mut Self) -> R<Entity<'a>>,
    ) -> R<Entity<'a>> {
        if let Some(&known) = self.templates[template].instances.get(args) {
            return Ok(known);
        }
        self.instance_count += 1;
        if self.instance_count > MAX_INSTANCES || self.has_given_up() {
            return self.fatal(span, format!("there are more template instances than the limit of {MAX_INSTANCES}"));
        }
        let entity = make(self)?;
        Ok(*self.templates[template].instances.entry(args).or_insert(entity))
    }

    /// The type that `template<args>` names.
    pub fn template_type(&mut self, template: TemplateArg<'a>, args: &'a [ast::Arg<'a>], span: Span) -> R<Ty<'a>> {
        let given = self.given_arguments(args)?;
        match template {
            TemplateArg::Template(id) => {
                let args = self.template_arguments(id, given, span)?;
                self.type_instance(id, args, span)
            }
            _ => {
                let args = self.unchecked_list(given)?;
                Ok(self.types.dependent(Dependent::Instance { template: self.alloc(template), args }))
            }
        }
    }

    pub fn type_instance(&mut self, template: TemplateId, args: Args<'a>, span: Span) -> R<Ty<'a>> {
        if let Some(id) = opaque_argument(args) {
            return Err(Stop::Error(id));
        }
        let is_alias = self.templates[template].role == Role::Alias;
        let is_unmatched = args.iter().any(|arg| matches!(arg, TemplateArg::Expansion(_)));
        if is_unmatched || !is_alias && args.iter().any(TemplateArg::is_dependent) {
            let template = self.alloc(TemplateArg::Template(template));
            return Ok(self.types.dependent(Dependent::Instance { template, args }));
        }
        let entity = self.cached_instance(template, args, span, |s| {
            if let (true, Some(&form)) = (is_alias, s.templates[template].forms.first()) {
                return s.with_arguments(form.header, args, span, |s| s.type_id(form.declaration)).map(Entity::Type);
            }
            let Template { name, owner } = s.program.templates[template];
            let name = if let FunctionName::Plain(name) = name { Some(name) } else { None };
            let class = s.new_class(name, owner, s.templates[template].span);
            s.program.classes[class].instance = Some(Instance { template, args });
            s.classes[class].is_templated = true;
            Ok(Entity::Type(s.types.class(class)))
        })?;
        if let Entity::Type(ty) = entity { Ok(ty) } else { self.error(span, "expected a type") }
    }

    /// The variable that `template<args>` names.
    pub fn variable_instance(&mut self, template: TemplateId, args: &'a [ast::Arg<'a>], span: Span) -> R<GlobalId> {
        let args = self.concrete_arguments(template, args, span)?;
        let entity = self.cached_instance(template, args, span, |s| {
            let Some((form, bound)) = s.select_form(Instance { template, args }, span)? else {
                return s.error(span, format!("'{}' has no definition", s.template_name(template)));
            };
            let global = s.with_arguments(form.header, bound, span, |s| {
                s.instantiate_variable(form.declaration, form.initializer)
            })?;
            s.program.globals[global].instance = Some(Instance { template, args });
            Ok(Entity::Variable(Variable::Global(global)))
        })?;
        match entity {
            Entity::Variable(Variable::Global(global)) => Ok(global),
            _ => unreachable!("a variable template's instances are variables"),
        }
    }

    pub(super) fn concrete_arguments(
        &mut self,
        template: TemplateId,
        args: &'a [ast::Arg<'a>],
        span: Span,
    ) -> R<Args<'a>> {
        let given = self.given_arguments(args)?;
        let args = self.template_arguments(template, given, span)?;
        match opaque_argument(args) {
            Some(id) => Err(Stop::Error(id)),
            None if args.iter().any(TemplateArg::is_dependent) => Err(Stop::Dependent),
            None => Ok(args),
        }
    }

    /// The head that an instance of a class template is defined by, and the scope that binds its parameters.
    pub fn class_form(
        &mut self,
        class: ClassId,
        instance: Instance<'a>,
        span: Span,
    ) -> R<Option<(&'a ast::ClassHead<'a>, ScopeId)>> {
        if let Template { name: FunctionName::Plain(name), owner: Owner::Class(owner) } =
            self.program.templates[instance.template]
        {
            self.load_outer_members(owner, Key::Name(name), span);
        }
        let Some((form, bound)) = self.select_form(instance, span)? else { return Ok(None) };
        let ast::BaseType::Class(head @ ast::ClassHead { body: Some(_), .. }) = form.declaration.specifiers.base else {
            return Ok(None);
        };
        self.classes[class].form = Some((form.pattern, bound));
        Ok(Some((head, self.bind(form.header, bound))))
    }

    /// The most specialised form that applies, with the arguments of its own parameters.
    fn select_form(&mut self, instance: Instance<'a>, span: Span) -> R<Option<(Form<'a>, Args<'a>)>> {
        let forms = self.templates[instance.template].forms.clone();
        self.spend(Work::Step, forms.len());
        let matches: Vec<_> = self.with_trial(Some(Trial::Template(instance.template)), |s| {
            forms.iter().filter_map(|&form| Some((form, s.match_form(form, instance, span)?))).collect()
        });
        let mut best = None;
        for (index, &(form, bound)) in matches.iter().enumerate() {
            let mut others = matches.iter().enumerate().filter(|(other, _)| *other != index);
            if others
                .all(|(_, &(other, _))| self.accepts_form(other, form, span) > self.accepts_form(form, other, span))
            {
                best = Some((form, bound));
            }
        }
        match (best, &matches[..]) {
            (None, [(first, _), (second, _), ..]) => {
                let message = format!(
                    "more than one partial specialisation of '{}' applies",
                    self.template_name(instance.template)
                );
                let diagnostic = Diagnostic::error(span, message).note(first.declaration.span, "this one does");
                Err(self.stop(diagnostic.note(second.declaration.span, "and so does this")))
            }
            _ => {
                Ok(best.or_else(|| forms.iter().find(|form| form.written.is_none()).map(|&form| (form, instance.args))))
            }
        }
    }

    fn match_form(&mut self, form: Form<'a>, instance: Instance<'a>, span: Span) -> Option<Args<'a>> {
        let written = form.written?;
        let mut d = Deduction::new(form.header, &[], span);
        self.match_list(&mut d, form.pattern, instance.args).then_some(())?;
        let bound = self.complete_arguments(&[form.header], &d.slots, span).ok()?;
        let replayed =
            self.with_arguments(form.header, bound, span, |s| s.concrete_arguments(instance.template, written, span));
        (replayed.ok()? == instance.args).then_some(bound)
    }

    /// Whether everything that `narrow` applies to, `wide` does too.
    fn accepts_form(&mut self, wide: Form<'a>, narrow: Form<'a>, span: Span) -> Acceptance {
        self.spend(Work::Step, 1);
        let mut d = Deduction::new(wide.header, &[], span);
        let is_match = self.match_list(&mut d, wide.pattern, narrow.pattern);
        d.acceptance(is_match)
    }

    /// Replays the definitions of `key` that were written outside the templates that `class` comes from.
    pub fn load_outer_members(&mut self, class: ClassId, key: Key, span: Span) {
        if let Owner::Class(outer) = self.program.classes[class].owner {
            self.load_outer_members(outer, key, span);
        }
        let (Some(instance), Some((pattern, bound))) = (self.program.classes[class].instance, self.classes[class].form)
        else {
            return;
        };
        let count = self.templates[instance.template].members.get(&key).map_or(0, Vec::len);
        self.spend(Work::Glance, count);
        for index in 0..count {
            let member = self.templates[instance.template].members[&key][index];
            if member.pattern == pattern && self.classes[class].loaded_members.insert((key, index)) {
                let cx = crate::context::Context::at(self.bind(member.header, bound));
                // Errors are dealt with inside; this fails only at the limit on depth, which is reported.
                let _ = self.demand(Demand::Class(class), span, cx, |s| {
                    s.declarations(member.tokens);
                    Ok(())
                });
            }
        }
    }
}
