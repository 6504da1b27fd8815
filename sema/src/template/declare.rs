//! Declarations of templates and of partial specialisations.

use rcuda_frontend::syntax::{self as ast, BaseType, Declaration, FunctionTail, TemplateParamKind, Tokens};
use rcuda_frontend::token::{Span, Symbol, Token, TokenKind};

use super::{Form, FunctionForm, FunctionTemplate, Header, OuterMember, Param, Role, TemplateInfo};
use crate::context::{R, Sema};
use crate::declare::Site;
use crate::names::{Callable, Entity, Friend, Key, Qualifier, Query, ScopeId};
use crate::tree::*;

/// What a template declares.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub declaration: &'a ast::TypeId<'a>,
    pub name: &'a ast::Name<'a>,
    pub kind: SubjectKind<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum SubjectKind<'a> {
    Class(&'a ast::ClassHead<'a>),
    Function(FunctionTail<'a>),
    Variable(Option<Tokens<'a>>),
}

impl<'a> Sema<'a> {
    /// Everything after `template <`.
    pub fn template_declaration(&mut self, tokens: &mut Tokens<'a>) -> R<()> {
        let (header, scope) = self.template_header(tokens)?;
        if header.params.is_empty() {
            return self.explicit_specialization(tokens);
        }
        let start = *tokens;
        self.in_scope(scope, |s| match s.parse(tokens, |p| p.declaration())? {
            Declaration::Alias(name, _, declaration) => s.alias_template(header, name, declaration),
            Declaration::Simple if s.deduction_guide(header, tokens) => Ok(()),
            Declaration::Simple => {
                let subject = s.subject(tokens)?;
                s.template_subject(header, subject, start.until(*tokens))
            }
            Declaration::Template => {
                let (_, inner) = s.template_header(tokens)?;
                let subject = s.in_scope(inner, |s| s.subject(tokens))?;
                match s.outer_member(header, subject, start.until(*tokens))? {
                    true => Ok(()),
                    false => s.error(subject.name.span, "this has more 'template' headers than it needs"),
                }
            }
            _ => s.error(start.peek().span(), "expected a class, function, variable or alias after 'template <…>'"),
        })
    }

    /// Parses template parameters, and gives the scope in which they are dependent.
    pub fn template_header(&mut self, tokens: &mut Tokens<'a>) -> R<(Header<'a>, ScopeId)> {
        self.extended_header(Header { params: &[], scope: self.cx.scope }, tokens)
    }

    /// The same for parameters that follow those of `outer`.
    pub(super) fn extended_header(&mut self, outer: Header<'a>, tokens: &mut Tokens<'a>) -> R<(Header<'a>, ScopeId)> {
        let placeholders = self.placeholders(outer);
        let (scope, mut params) = (self.bind(outer, placeholders), outer.params.to_vec());
        self.in_scope(scope, |s| {
            while let Some(syntax) = s.parse(tokens, |p| p.template_parameter(params.len() == outer.params.len()))? {
                let ty = match syntax.kind {
                    TemplateParamKind::Value(id) => Some(s.type_id(id)?.unqualified()),
                    _ => None,
                };
                let param = Param { syntax, key: syntax.name.map(|name| Key::Name(name.symbol)), ty };
                let placeholder = s.placeholder(&param, params.len());
                s.bind_param(scope, &param, placeholder);
                params.push(param);
            }
            Ok(())
        })?;
        Ok((Header { params: self.slice(&params), ..outer }, scope))
    }

    /// Parses one declaration to its end, analysing none of it.
    pub(super) fn subject(&mut self, tokens: &mut Tokens<'a>) -> R<Subject<'a>> {
        let place = self.place();
        let specifiers = self.parse(tokens, |p| p.specifiers(place))?;
        let (declarator, name, kind) = match specifiers.base {
            BaseType::Class(head) if tokens.kind() == TokenKind::Semi => {
                (ast::Declarator::default(), head.name, SubjectKind::Class(head))
            }
            _ => self.parse(tokens, |p| {
                let declarator = p.declarator(place)?;
                let kind = match declarator.function() {
                    Some(_) => SubjectKind::Function(p.function_tail()?),
                    None => SubjectKind::Variable(p.skip_initializer()),
                };
                Ok((declarator, declarator.name, kind))
            })?,
        };
        if !matches!(kind, SubjectKind::Function(FunctionTail::Body(_))) {
            self.parse(tokens, |p| p.expect(TokenKind::Semi, ";"))?;
        }
        let Some(name) = name else { return self.error(specifiers.span, "a template needs a name") };
        Ok(Subject { declaration: self.alloc(ast::TypeId { specifiers, declarator, span: name.span }), name, kind })
    }

    fn template_subject(&mut self, header: Header<'a>, subject: Subject<'a>, tokens: Tokens<'a>) -> R<()> {
        if let Some(class) = self.declaring_class().filter(|_| subject.declaration.specifiers.is_friend) {
            let key = self.key_of(&subject.name.last)?;
            self.befriend(class, Friend::Named(key));
            if !matches!(subject.kind, SubjectKind::Function(FunctionTail::Body(_))) {
                return Ok(());
            }
        }
        if self.outer_member(header, subject, tokens)? {
            return Ok(());
        }
        self.note_template(subject.name, subject.declaration, tokens);
        let result = self.target_scope(subject.name).and_then(|(target, inside)| {
            let header = Header { scope: if subject.name.is_qualified() { target } else { header.scope }, ..header };
            self.in_scope(inside, |s| match subject.kind {
                SubjectKind::Class(_) => s.add_form(Role::Class, header, target, subject, None),
                SubjectKind::Variable(initializer) => s.add_form(Role::Variable, header, target, subject, initializer),
                SubjectKind::Function(tail) => {
                    s.declare_function_template(FunctionForm { header, declaration: subject.declaration, tail }, target)
                }
            })
        });
        self.poison(subject.name, result)
    }

    /// Files a member of a class template that is defined outside it, if that is what this is.
    fn outer_member(&mut self, header: Header<'a>, subject: Subject<'a>, tokens: Tokens<'a>) -> R<bool> {
        let name = subject.name;
        for (index, &last) in name.scope.iter().enumerate().filter(|(_, segment)| segment.args.is_some()) {
            let ty = self.named_type(&ast::Name { scope: &name.scope[..index], last, ..*name })?;
            if let TypeKind::Dependent(Dependent::Instance { template: &TemplateArg::Template(template), args }) =
                *ty.kind()
            {
                let key = self.declared_key(name, &subject.declaration.specifiers)?;
                let member = OuterMember { header, pattern: args, tokens };
                self.templates[template].members.entry(key).or_default().push(member);
                self.note_template(&ast::Name { last, ..*name }, subject.declaration, tokens);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn alias_template(&mut self, header: Header<'a>, name: Token, declaration: &'a ast::TypeId<'a>) -> R<()> {
        let template = self.declare_template(Role::Alias, header, self.declaring_scope(), name.symbol, name.span())?;
        self.templates[template].forms.push(Form {
            header,
            pattern: &[],
            written: None,
            declaration,
            initializer: None,
        });
        Ok(())
    }

    /// Declares a class, alias or variable template, or finds its earlier declaration.
    fn declare_template(
        &mut self,
        role: Role,
        header: Header<'a>,
        scope: ScopeId,
        name: Symbol,
        span: Span,
    ) -> R<TemplateId> {
        for old in self.declared_in(scope, Key::Name(name)) {
            if let Entity::Template(template) = old.entity
                && self.templates[template].role == role
                && self.is_library(old.from) == self.is_library(span.first)
            {
                if self.templates[template].headers[0].params.len() != header.params.len() {
                    return self.error_with(
                        span,
                        "these template parameters differ from the earlier ones",
                        self.templates[template].span,
                        "declared here",
                    );
                }
                self.templates[template].headers.push(header);
                return Ok(template);
            }
        }
        let owner = self.owner_in(scope, Some(Ok(name)));
        let template = self.new_template(role, FunctionName::Plain(name), owner, header, span);
        self.declare_checked(scope, Key::Name(name), Entity::Template(template), span).map(|()| template)
    }

    /// The class or variable template that a specialisation names.
    pub(super) fn specialized_template(&mut self, role: Role, name: &ast::Name<'a>) -> R<TemplateId> {
        let (qualifier, key) = (self.qualifier(name)?, self.key_of(&name.last)?);
        let query = Query::new(key, name.last.span);
        match self.find(qualifier, query)?.map(|found| found.entity) {
            Some(Entity::Template(template)) if self.templates[template].role == role => Ok(template),
            Some(Entity::Template(_)) => {
                let kind = if role == Role::Class { "class" } else { "variable" };
                self.error(name.span, format!("'{}' is not a {kind} template", self.key_text(key)))
            }
            Some(Entity::Failed(id)) => Err(crate::context::Stop::Error(id)),
            Some(_) => self.error(name.span, format!("'{}' is not a template", self.key_text(key))),
            None => self.undeclared(qualifier, query, "template"),
        }
    }

    fn add_form(
        &mut self,
        role: Role,
        header: Header<'a>,
        scope: ScopeId,
        subject: Subject<'a>,
        initializer: Option<Tokens<'a>>,
    ) -> R<()> {
        let (name, span) = (subject.name, subject.name.span);
        let (template, pattern) = match (name.last.args, name.last.symbol()) {
            (Some(args), _) => {
                let template = self.specialized_template(role, name)?;
                let given = self.given_arguments(args)?;
                (template, self.template_arguments(template, given, span)?)
            }
            (None, Some(symbol)) => {
                (self.declare_template(role, header, scope, symbol, span)?, self.placeholders(header))
            }
            (None, None) => return self.error(span, "only a function can have this name"),
        };
        let form = Form { header, pattern, written: name.last.args, declaration: subject.declaration, initializer };
        let is_definition = |form: &Form| {
            form.initializer.is_some()
                || matches!(form.declaration.specifiers.base, BaseType::Class(ast::ClassHead { body: Some(_), .. }))
        };
        let TemplateInfo { forms, first_forms, .. } = &mut self.templates[template];
        let first = *first_forms.entry((pattern, form.written.is_some())).or_insert(forms.len());
        match forms.get_mut(first) {
            Some(old) if !is_definition(old) => *old = form,
            Some(_) if !is_definition(&form) => {}
            Some(&mut old) if form.written.is_none() => {
                let key = self.key_of(&name.last)?;
                return self.redefinition(key, span, old.declaration.span.first);
            }
            // Two patterns can look alike and still fail differently, as with `void_t`.
            _ => forms.push(form),
        }
        Ok(())
    }

    fn declare_function_template(&mut self, form: FunctionForm<'a>, scope: ScopeId) -> R<()> {
        let declaration = form.declaration;
        let site = self.site_of(declaration, scope);
        let (template, key) = self.new_function_template(form, site)?;
        if let Some(class) = self.declaring_class().filter(|_| declaration.specifiers.is_friend) {
            self.classes[class].friends.entry(key).or_default().push(Callable::Template(template));
            return Ok(());
        }
        let has_body = |form: &FunctionForm| matches!(form.tail, FunctionTail::Body(_) | FunctionTail::Delete);
        let earlier = match self.template_shape(template) {
            None => self.declared_in(scope, key),
            shape => self.declared_like(scope, key, shape),
        };
        for old in earlier {
            let Entity::Callable(Callable::Template(old)) = old.entity else { continue };
            if self.is_same_template(old, template)
                && self.is_library(self.templates[old].span.first) == self.is_library(declaration.span.first)
                && !(has_body(&form) && self.function_template(old).forms.iter().any(has_body))
            {
                let execution = self.function_template(template).execution;
                let old = &mut self.templates[old];
                old.headers.push(form.header);
                old.function.iter_mut().for_each(|old| {
                    old.forms.push(form);
                    old.execution = old.execution.merged(execution);
                });
                return Ok(());
            }
            if let FunctionTail::Body(body) = form.tail {
                self.note_lookalike(old, template, body);
            }
        }
        if declaration.declarator.name.is_some_and(|name| name.is_qualified()) {
            return self.error(
                declaration.span,
                format!("no template '{}' like this one was declared there", self.key_text(key)),
            );
        }
        self.declare_callable(scope, key, Callable::Template(template), declaration.span)
    }

    /// Analyses a function template's signature. The current scope makes its parameters dependent.
    pub fn new_function_template(&mut self, form: FunctionForm<'a>, site: Site) -> R<(TemplateId, Key)> {
        let (function, info) = self.in_signature_of(form.declaration, |s| {
            let base = s.base_type(&form.declaration.specifiers)?;
            s.describe_function(form.declaration, base, form.tail, site)
        })?;
        let is_pack = |ty: &Ty| matches!(ty.kind(), TypeKind::Dependent(Dependent::Expansion(_)));
        let params = function.signature.params.iter().zip(&info.defaults);
        let required = params.filter(|(ty, default)| default.is_none() && !is_pack(ty)).count();
        let plain_name = match function.name {
            FunctionName::Plain(symbol) => FunctionName::Plain(symbol),
            FunctionName::Operator(op) => FunctionName::Operator(op),
            _ => FunctionName::Constructor,
        };
        let template = self.new_template(Role::Function, plain_name, site.owner, form.header, function.span);
        let Function { name, signature: pattern, execution, .. } = function;
        self.templates[template].function =
            Some(FunctionTemplate { forms: vec![form], site, name, pattern, required, class_params: 0, execution });
        Ok((template, info.key))
    }

    /// Does `work` as host code if `declaration` is that of a host function.
    pub(super) fn in_signature_of<V>(
        &mut self,
        declaration: &ast::TypeId<'a>,
        work: impl FnOnce(&mut Self) -> R<V>,
    ) -> R<V> {
        let is_host = self.is_host_function(declaration) && !declaration.specifiers.is_constexpr;
        let outer = std::mem::replace(&mut self.cx.is_host, is_host);
        let result = work(self);
        self.cx.is_host = outer;
        if let (Err(crate::context::Stop::Error(id)), true) = (&result, is_host) {
            self.make_opaque(*id);
        }
        result
    }

    fn is_same_template(&self, a: TemplateId, b: TemplateId) -> bool {
        let shape = |template: TemplateId| {
            let params = self.templates[template].headers[0].params.iter();
            params.map(|param| (std::mem::discriminant(&param.syntax.kind), param.syntax.is_pack, param.ty))
        };
        let (x, y) = (self.function_template(a), self.function_template(b));
        (x.name, x.pattern) == (y.name, y.pattern) && shape(a).eq(shape(b))
    }

    /// The scope that a declaration of `name` belongs to, and the scope to analyse the rest of it in.
    pub fn target_scope(&mut self, name: &ast::Name<'a>) -> R<(ScopeId, ScopeId)> {
        match self.qualifier(name)? {
            Qualifier::None => Ok((self.declaring_scope(), self.cx.scope)),
            Qualifier::Scope(scope) => Ok((scope, self.reenter(scope))),
            Qualifier::Dependent(_) => self.error(name.span, "this qualifier does not name a class template"),
        }
    }
}
