//! Class template argument deduction, from constructors and deduction guides.

use rcuda_frontend::parse::Place;
use rcuda_frontend::syntax::{self as ast, BaseType, Declaration, Tokens};
use rcuda_frontend::token::{Keyword, Span, TokenKind};

use super::{FunctionForm, Header, Role};
use crate::budget::Work;
use crate::context::{Context, Demand, R, Sema};
use crate::convert::Call;
use crate::expr::Operand;
use crate::init::Init;
use crate::names::{Callable, Entity, Key};
use crate::tree::*;

/// A deduction guide or a constructor.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'a> {
    header: Header<'a>,
    /// From its name on.
    tokens: Tokens<'a>,
    is_explicit: bool,
}

impl<'a> Sema<'a> {
    /// Takes `Name(params) -> Name<args>;`, if that is what stands here.
    pub fn deduction_guide(&mut self, header: Header<'a>, tokens: &mut Tokens<'a>) -> bool {
        let mut ahead = *tokens;
        while ahead.eat_keyword(Keyword::Explicit) || ahead.eat_keyword(Keyword::Attribute) && ahead.group().is_some() {
        }
        let (start, name) = (ahead, ahead.bump());
        if name.kind != TokenKind::Ident
            || ahead.kind() != TokenKind::LParen
            || ahead.group().is_none()
            || ahead.kind() != TokenKind::Arrow
        {
            return false;
        }
        let is_explicit =
            tokens.until(start).as_slice().iter().any(|token| token.kind == TokenKind::Keyword(Keyword::Explicit));
        tokens.skip_declaration();
        if let Ok(Some(Entity::Template(template))) = self.lookup_entity(Key::Name(name.symbol), name.span()) {
            self.templates[template].guides.push(Guide { header, tokens: start, is_explicit });
        }
        true
    }

    /// The class template that specifiers name with no arguments.
    pub fn undeduced_template(&mut self, specs: &ast::Specifiers<'a>) -> Option<TemplateId> {
        let BaseType::Name(name) = specs.base else { return None };
        match (name.last.args.is_none() && name.last.symbol().is_some()).then(|| self.scope_name(name))? {
            Ok(Entity::Template(template)) if self.templates[template].role == Role::Class => Some(template),
            _ => None,
        }
    }

    /// The instance of `template` that `init` initialises.
    pub fn deduce_class(&mut self, template: TemplateId, init: Init<'a>, span: Span) -> R<Ty<'a>> {
        let args: Vec<Operand<'a>> = match init {
            Init::Default | Init::Value => Vec::new(),
            Init::Copy(Operand::List(list)) | Init::List(list) => list.items.iter().map(|item| item.value).collect(),
            Init::Copy(only) => vec![only],
            Init::Direct(args) => args.to_vec(),
        };
        let is_own = |s: &Self, ty: Ty<'a>| match *ty.kind() {
            TypeKind::Dependent(Dependent::Instance { template: &named, .. }) => {
                named == TemplateArg::Template(template)
            }
            _ => s.as_template(Entity::Type(ty)) == Some(TemplateArg::Template(template)),
        };
        let templates = |s: &mut Self, guides: Vec<Guide<'a>>, class_params| {
            let usable =
                guides.into_iter().filter(|guide| !guide.is_explicit || !matches!(init, Init::Copy(Operand::Expr(_))));
            Vec::from_iter(
                usable.filter_map(|guide| s.guide(template, guide, class_params).ok()).map(Callable::Template),
            )
        };
        let count = self.templates[template].headers[0].params.len();
        let mut written = templates(self, self.templates[template].guides.clone(), 0);
        let mut implicit = Vec::new();
        // An instance is copied, unless a guide is written for that.
        let copied = if let [Operand::Expr(only)] = args[..]
            && is_own(self, only.ty)
        {
            Some(only.ty.unqualified())
        } else {
            None
        };
        if copied.is_some() {
            written.retain(|&guide| self.first_parameter(guide).is_some_and(|param| is_own(self, param)));
        } else {
            let constructors = self.constructor_guides(template);
            implicit = templates(self, constructors, count);
        }
        let all = [&written[..], &implicit].concat();
        let listing: Vec<_> = all.iter().copied().filter(|&guide| self.takes_list(guide)).collect();
        let whole = match init {
            Init::Copy(Operand::List(list)) | Init::List(list) => vec![Operand::List(list)],
            _ => Vec::new(),
        };
        // A written guide wins a tie.
        for (guides, args) in [(&listing, &whole), (&all, &args), (&written, &args)] {
            if let Ok(function) = self.resolve(guides, &Call::new(args, span)) {
                let Function { signature, instance, .. } = self.program.functions[function];
                return match instance.filter(|(instance, _)| implicit.contains(&Callable::Template(instance.template)))
                {
                    Some((instance, _)) => self.type_instance(template, &instance.args[..count], span),
                    None if is_own(self, signature.result) => Ok(signature.result),
                    None => {
                        let (result, name) = (self.type_name(signature.result), self.template_name(template));
                        self.error(
                            span,
                            format!("the deduction guide gives '{result}', which is not an instance of '{name}'"),
                        )
                    }
                };
            }
        }
        let message = |s: &Self| {
            format!("cannot deduce the template arguments of '{}' from this initialiser", s.template_name(template))
        };
        copied.map_or_else(|| self.error(span, message(self)), Ok)
    }

    /// The declarators of the primary template's constructors.
    fn constructor_guides(&mut self, template: TemplateId) -> Vec<Guide<'a>> {
        let mut guides = Vec::new();
        let Some(&form) = self.templates[template].forms.iter().find(|form| form.written.is_none()) else {
            return guides;
        };
        let BaseType::Class(&ast::ClassHead { name: Some(name), body: Some(mut body), .. }) =
            form.declaration.specifiers.base
        else {
            return guides;
        };
        self.spend(Work::Glance, body.as_slice().len());
        while !body.is_empty() {
            let mut member = body;
            match self.parse(&mut member, |p| p.declaration()) {
                Ok(Declaration::Access(_)) => body = member,
                declaration => {
                    let header = match declaration {
                        Ok(Declaration::Simple) => Some(form.header),
                        Ok(Declaration::Template) => {
                            self.extended_header(form.header, &mut member).ok().map(|(header, _)| header)
                        }
                        _ => None,
                    };
                    if let Some(header) = header
                        && let Ok(specs) = self.parse(&mut member, |p| p.specifiers(Place::Member(name.simple())))
                        && matches!(specs.base, BaseType::None)
                        && member.kind() == TokenKind::Ident
                    {
                        guides.push(Guide { header, tokens: member, is_explicit: specs.is_explicit });
                    }
                    body.skip_declaration();
                }
            }
        }
        guides
    }

    /// A function template for a guide.
    fn guide(&mut self, template: TemplateId, guide: Guide<'a>, class_params: usize) -> R<TemplateId> {
        let Guide { header, mut tokens, .. } = guide;
        let placeholders = self.placeholders(header);
        let (span, scope) = (self.templates[template].span, self.bind(header, placeholders));
        self.demand(Demand::Other, span, Context::at(scope), |s| {
            let declarator = s.parse(&mut tokens, |p| p.declarator(Place::Member(None)))?;
            let base = BaseType::Fundamental(ast::Fundamental::Void, None);
            let specifiers = ast::Specifiers { base, is_constexpr: true, ..ast::Specifiers::default() };
            let declaration = s.alloc(ast::TypeId { specifiers, declarator, span });
            let site = s.site_of(declaration, s.enclosing_namespace());
            let (guide, _) =
                s.new_function_template(FunctionForm { header, declaration, tail: ast::FunctionTail::None }, site)?;
            s.templates[guide].function.iter_mut().for_each(|function| function.class_params = class_params);
            Ok(guide)
        })
    }
}
