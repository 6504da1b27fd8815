//! The implicit captures of generic lambdas.
//!
//! A generic lambda's body is analysed for each call, after its closure is laid out, so its captures are foreseen from
//! its tokens. A closure that the host passes to a kernel is refused unless the calls bear them out.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::parse::starts_type;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, CaptureMode, Tokens};
use rcuda_frontend::token::{Keyword, Symbol, Token, TokenKind};
use rustc_hash::FxHashSet;

use crate::context::Sema;
use crate::names::{Entity, Key, Query, ScopeKind, Variable};
use crate::tree::*;

impl<'a> Sema<'a> {
    /// Captures what a generic lambda's tokens could mean.
    pub(super) fn capture_named(&mut self, class: ClassId, mode: CaptureMode, lambda: &ast::Lambda<'a>) {
        let (uses, has_cleanups) = (self.cx.dependent_uses, self.cx.has_cleanups);
        let (mut own, mut free) = (parameter_names(lambda.suffix.params), Vec::new());
        self.free_names(lambda.body, &mut own, &mut free);
        for (previous, token) in free {
            for variable in self.variables_named_by(class, token) {
                match variable {
                    // A qualified name can only be a member.
                    _ if previous == TokenKind::ColonColon
                        && !matches!(variable, Variable::Local(local) if self.closure(class).this == Some(local)) => {}
                    Variable::Local(local) => {
                        let ty = self.program.locals[local].ty.referent();
                        let field =
                            if mode == CaptureMode::Copy { ty } else { self.types.reference(ty, RefKind::LValue) };
                        // A name that is only shadowed inside need not be one that could be captured.
                        if self.captured_value(variable, field, token.span()).is_ok() {
                            self.capture(class, local, mode);
                        }
                    }
                    Variable::Global(global) if previous == TokenKind::Amp || self.follows_nvcc(class) => {
                        self.capture_constant(class, global, mode)
                    }
                    Variable::Global(_) => {}
                }
            }
        }
        (self.cx.dependent_uses, self.cx.has_cleanups) = (uses, has_cleanups);
    }

    /// Adds to `free` each name that `tokens` may evaluate, after the kind of token before it.
    /// `own` holds the names that the lambda declares.
    fn free_names(&mut self, mut tokens: Tokens<'a>, own: &mut Vec<Symbol>, free: &mut Vec<(TokenKind, Token)>) {
        // Where in `own` the names begin that last only as long as the current statement.
        let (mut header, mut follows_type, mut is_declaration) = (None, false, false);
        while !tokens.is_empty() {
            let (previous, token, known) = (tokens.previous().kind, tokens.peek(), own.len());
            let is_unevaluated = matches!(
                previous,
                TokenKind::Keyword(Keyword::Sizeof | Keyword::Alignof | Keyword::Decltype | Keyword::Typeof)
            );
            match tokens.group() {
                Some(_) if is_unevaluated => {}
                // A structured binding.
                Some(inside)
                    if follows_type
                        && token.kind == TokenKind::LBracket
                        && matches!(tokens.kind(), TokenKind::Eq | TokenKind::Colon) =>
                {
                    own.extend(parameter_names(inside))
                }
                Some(inside) => deeper(|| self.free_names(inside, own, free)),
                None => _ = tokens.bump(),
            }
            match token.kind {
                TokenKind::LParen if own.len() > known => _ = header.get_or_insert(known),
                TokenKind::LBrace | TokenKind::Semi => {
                    own.truncate(header.take().unwrap_or(known));
                    is_declaration &= token.kind == TokenKind::LBrace && tokens.kind() == TokenKind::Comma;
                }
                TokenKind::Ident | TokenKind::Keyword(Keyword::This) => match previous {
                    TokenKind::Dot | TokenKind::Arrow | TokenKind::Keyword(Keyword::Sizeof) => {}
                    _ if token.kind == TokenKind::Ident && (follows_type || previous == TokenKind::Ident) => {
                        own.push(token.symbol);
                        is_declaration = true;
                    }
                    _ if token.kind == TokenKind::Ident && own.contains(&token.symbol) => {}
                    _ => free.push((previous, token)),
                },
                _ => {}
            }
            follows_type = match token.kind {
                TokenKind::Star | TokenKind::Amp | TokenKind::AmpAmp => follows_type,
                TokenKind::Keyword(Keyword::Const | Keyword::Volatile | Keyword::Restrict) => follows_type,
                TokenKind::Keyword(keyword) => starts_type(keyword),
                TokenKind::Comma => is_declaration,
                TokenKind::Ident
                    if !matches!(previous, TokenKind::Dot | TokenKind::Arrow) && !own.contains(&token.symbol) =>
                {
                    self.crosses_type(token, &mut tokens)
                }
                _ => false,
            };
        }
    }

    /// Whether `name` is a type. If it is a class or variable template, `rest` moves past its arguments.
    fn crosses_type(&mut self, name: Token, rest: &mut Tokens<'a>) -> bool {
        match self.lookup_entity(Key::Name(name.symbol), name.span()) {
            Ok(Some(Entity::Type(_) | Entity::Arg(TemplateArg::Type(_)))) => true,
            Ok(Some(Entity::Template(template))) => rest.skip_angles() && !self.is_variable_template(template),
            _ => false,
        }
    }

    fn variables_named_by(&mut self, class: ClassId, token: Token) -> Vec<Variable> {
        let this = self.closure(class).this.map(Variable::Local);
        if token.kind != TokenKind::Ident {
            return Vec::from_iter(this);
        }
        let found = self.lookup(Query::new(Key::Name(token.symbol), token.span())).ok().flatten();
        let variable = |entity: &Entity| match *entity {
            Entity::Variable(variable) | Entity::Part(variable, _) => Some(variable),
            _ => None,
        };
        match found.map(|found| (found.entity, self.scopes[found.scope].kind)) {
            Some((Entity::Field(..) | Entity::Overloads(_), ScopeKind::Class(_))) => Vec::from_iter(this),
            Some((Entity::Pack(_, elements), _)) => elements.iter().filter_map(variable).collect(),
            found => Vec::from_iter(found.and_then(|(entity, _)| variable(&entity))),
        }
    }

    /// Refuses each closure in a kernel's parameters that the host's compiler may lay out in another way.
    pub fn check_closure_parameters(&mut self) {
        let functions = self.program.reached.functions.iter().map(|&id| &self.program.functions[id]);
        let kernels = functions.filter(|function| function.execution == Execution::Kernel);
        let mut pending = Vec::from_iter(kernels.flat_map(|kernel| kernel.signature.params).copied());
        let mut seen = FxHashSet::default();
        while let Some(ty) = pending.pop() {
            let Some(id) = ty.flattened().0.class().filter(|&id| seen.insert(id)) else { continue };
            let (class, info) = (&self.program.classes[id], &self.classes[id]);
            pending.extend(info.fields.iter().map(|field| field.member.ty));
            pending.extend(class.bases.iter().map(|base| self.classes[base.class].ty));
            if let Some(closure) = &info.closure
                && closure.is_extended
                && (closure.is_misjudged || closure.confirmed < closure.captures.len())
            {
                let message = "cannot tell what this generic lambda captures, and a kernel takes it as an argument";
                self.diagnostics.push(Diagnostic::error(class.span, message).help("list its captures"));
            }
        }
    }
}

/// The names that end the parameters of a list.
fn parameter_names(params: Tokens) -> Vec<Symbol> {
    let params = params.as_slice();
    let is_last = |index: usize| params.get(index + 1).is_none_or(|next| next.kind == TokenKind::Comma);
    let names = params.iter().enumerate().filter(|&(index, token)| token.kind == TokenKind::Ident && is_last(index));
    names.map(|(_, token)| token.symbol).collect()
}
