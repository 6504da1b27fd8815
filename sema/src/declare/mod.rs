//! Declarations, in namespaces, classes and blocks alike, and recovery from those that fail.

mod attributes;
mod binding;
mod enumeration;
mod function;
mod global;
mod local;
mod namespace;
mod redeclare;
mod simple;
mod slips;
mod table;

pub(crate) use enumeration::EnumInfo;
pub(crate) use function::{Definition, FunctionInfo, Site};
pub(crate) use global::{GlobalInfo, Pending};

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::parse::Place;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, Declaration, Tokens};
use rcuda_frontend::token::{Keyword, Span, Token, TokenKind};

use crate::context::{R, Sema, Stop};
use crate::names::{Entity, Key, ScopeKind};
use crate::tree::*;

impl<'a> Sema<'a> {
    /// The declarations of a namespace or class.
    pub fn declarations(&mut self, mut tokens: Tokens<'a>) {
        while !tokens.is_empty() && !self.has_given_up() {
            let start = tokens;
            if let Err(stop) = deeper(|| self.declaration(&mut tokens)) {
                let id = self.error_of(stop, start.peek().span());
                self.resume(id, start, &mut tokens, Tokens::skip_declaration);
                self.declaration_failed(id, start.until(tokens));
            }
        }
    }

    /// Moves `tokens` past what failed, which began at `start`.
    pub fn resume(&mut self, error: RefusalId, start: Tokens<'a>, tokens: &mut Tokens<'a>, skip: fn(&mut Tokens<'a>)) {
        let line = |token: Token| self.sources.location(token.pos).line;
        let has_advanced = tokens.offset() > start.offset();
        // Where a line only lacks its semicolon, the next one is sound and may declare something.
        let lacks_semicolon = self.program.refusals[error].message.starts_with("expected ';'");
        if has_advanced && lacks_semicolon && line(tokens.previous()) != line(tokens.peek()) {
            return;
        }
        let mut end = start;
        skip(&mut end);
        if end.offset() == start.offset() {
            end.bump();
        }
        if end.offset() > tokens.offset() || !matches!(tokens.previous().kind, TokenKind::Semi | TokenKind::RBrace) {
            *tokens = end;
            self.lose_names(start.until(end), error);
        }
        self.explain_slip(error, start.until(*tokens));
    }

    /// Remembers the names that a skipped piece of text may have declared, so that their uses add no errors.
    fn lose_names(&mut self, skipped: Tokens<'a>, error: RefusalId) {
        use TokenKind::*;
        for run in skipped.as_slice().windows(3).filter(|_| !self.cx.is_host) {
            if let (Ident | Keyword(_) | Star | Amp | Greater, Ident, Eq | Semi | Comma | LBracket | LParen | LBrace) =
                (run[0].kind, run[1].kind, run[2].kind)
            {
                self.lost_names.insert(run[1].symbol, error);
            }
        }
    }

    /// Reports the error, unless the declaration may matter to the host alone. Then its uses report it.
    fn declaration_failed(&mut self, id: RefusalId, tokens: Tokens<'a>) {
        let (is_device, is_host) = (self.mentions_device(tokens), self.mentions_attribute(tokens, &["host"]));
        let is_opaque = self.is_opaque_error(id);
        let waits = match (is_device, is_host) {
            (true, false) => self.cx.is_host && is_opaque,
            (true, true) => is_opaque,
            _ if self.options.default_device || !self.is_cxx() || self.is_library(tokens.peek().pos) => self.cx.is_host,
            _ => is_opaque || self.cx.is_host,
        };
        if !waits {
            self.report(id);
        } else if self.scopes[self.cx.scope].kind == ScopeKind::Template || tokens.is(Keyword::Template) {
            self.pass_over(tokens, id);
        } else {
            self.note_host_failure(tokens.span(), id);
        }
    }

    pub fn declaration(&mut self, tokens: &mut Tokens<'a>) -> R<()> {
        let span = tokens.peek().span();
        self.step(span)?;
        self.check_qualifier(*tokens)?;
        self.check_class_keyword(*tokens)?;
        match self.parse(tokens, |p| p.declaration())? {
            Declaration::Empty => Ok(()),
            Declaration::Namespace { path, is_inline, body } => self.namespace_definition(path, is_inline, body, span),
            Declaration::NamespaceAlias(alias, name) => {
                let namespace = self.named_namespace(name).map(Entity::Namespace);
                self.declare_or_poison(alias, namespace)
            }
            Declaration::UsingNamespace(name) => self.using_namespace(name),
            Declaration::Using(names) => names.iter().try_for_each(|&(name, is_pack)| {
                let result = self.expand_if(is_pack, name.span, |s| s.using_declaration(name)).map(drop);
                self.poison(&ast::Name { is_global: false, scope: &[], ..*name }, result)
            }),
            Declaration::Alias(name, attributes, id) => {
                let uses = self.cx.dependent_uses;
                let entity = self.type_id(id).and_then(|ty| self.typedef_entity(name.symbol, id, ty, attributes));
                self.declare_or_poison(name, entity)?;
                self.mark_dependent(Key::Name(name.symbol), uses != self.cx.dependent_uses);
                Ok(())
            }
            Declaration::StaticAssert(condition, message) => self.static_assertion(condition, message),
            Declaration::Linkage(language, body) => self.linkage(language, body, tokens),
            Declaration::Template => self.template_declaration(tokens),
            Declaration::Instantiation { is_extern } => self.explicit_instantiation(tokens, is_extern),
            Declaration::Access(access) => match self.declaring_class() {
                Some(class) => {
                    self.classes[class].access = access;
                    Ok(())
                }
                None => self.error(span, "an access specifier belongs in a class"),
            },
            Declaration::Asm => self.unmodelled(span, "'asm' outside a function is"),
            Declaration::Simple => self.simple_declaration(tokens, false),
        }
    }

    /// Where the parser stands, as its grammar sees it.
    pub fn place(&self) -> Place {
        match self.scopes[self.declaring_scope()].kind {
            ScopeKind::Namespace(_) => Place::Namespace,
            ScopeKind::Class(class) => Place::Member(self.program.classes[class].name),
            _ => Place::Block,
        }
    }

    /// If `result` is an error, makes each later use of `name` give it again rather than a new one.
    pub fn poison<V>(&mut self, name: &ast::Name<'a>, result: R<V>) -> R<V> {
        if let (Err(Stop::Error(id)), Some(symbol)) = (&result, name.simple()) {
            self.poison_name(Key::Name(symbol), *id, name.span);
        }
        result
    }

    fn poison_name(&mut self, key: Key, id: RefusalId, span: Span) {
        self.declare_in(self.declaring_scope(), key, Entity::Failed(id), span.first);
    }

    fn declare_or_poison(&mut self, name: Token, entity: R<Entity<'a>>) -> R<()> {
        if let Err(Stop::Error(id)) = entity {
            self.poison_name(Key::Name(name.symbol), id, name.span());
        }
        self.declare(Key::Name(name.symbol), entity?, name.span())
    }

    fn static_assertion(&mut self, condition: &'a ast::Expr<'a>, message: Option<&'a [Token]>) -> R<()> {
        if !self.bool_constant(condition, "the condition of a static assertion")? {
            let message = message.map(|strings| self.string_text(strings)).transpose()?;
            let message =
                message.map_or("static assertion failed".into(), |text| format!("static assertion failed: {text}"));
            let mut diagnostic = Diagnostic::error(condition.span, message);
            if let Some(comparison) = self.compared_values(condition) {
                diagnostic = diagnostic.help(format!("the comparison is '{comparison}'"));
            }
            let id = self.refusal(diagnostic);
            self.report(id);
        }
        Ok(())
    }

    /// A comparison of two integer constants, written with their values.
    fn compared_values(&mut self, condition: &'a ast::Expr<'a>) -> Option<String> {
        use ast::Op::*;
        let ast::ExprKind::Binary(op @ (EqEq | BangEq | Less | Greater | LessEq | GreaterEq), left, right) =
            condition.without_parens().kind
        else {
            return None;
        };
        let [left, right] = [left, right].map(|side| self.integer_constant(side, "an operand").ok());
        Some(format!("{} {} {}", left?.1, op.spelling(), right?.1))
    }

    fn linkage(&mut self, language: Token, body: Option<Tokens<'a>>, tokens: &mut Tokens<'a>) -> R<()> {
        let is_c = match self.text(language.symbol) {
            "\"C\"" => true,
            "\"C++\"" => false,
            other => return self.error(language.span(), format!("unknown language linkage {other}")),
        };
        let outer = std::mem::replace(&mut self.cx.is_extern_c, is_c);
        let mut ahead = *tokens;
        let result = match body {
            Some(body) => {
                self.declarations(body);
                Ok(())
            }
            None if matches!(self.parse(&mut ahead, |p| p.declaration()), Ok(Declaration::Simple)) => {
                self.simple_declaration(tokens, true)
            }
            None => deeper(|| self.declaration(tokens)),
        };
        self.cx.is_extern_c = outer;
        result
    }
}
