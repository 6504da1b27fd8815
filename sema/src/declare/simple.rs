//! A declaration with specifiers and declarators, which is sent on to what each declarator makes.

use rcuda_frontend::parse::Place;
use rcuda_frontend::syntax::{self as ast, BaseType, FunctionTail, Storage, Tokens};
use rcuda_frontend::token::{Keyword, Symbol, TokenKind};

use crate::context::{R, Sema, Stop};
use crate::names::{Entity, Key};
use crate::template::Header;
use crate::tree::*;

impl<'a> Sema<'a> {
    /// With `is_extern`, the declaration follows `extern "C"` directly.
    pub fn simple_declaration(&mut self, tokens: &mut Tokens<'a>, is_extern: bool) -> R<()> {
        let place = self.place();
        if place == Place::Namespace && self.deduction_guide(Header { params: &[], scope: self.cx.scope }, tokens) {
            return Ok(());
        }
        let mut is_field = false;
        let result = self.parse(tokens, |p| p.specifiers(place)).and_then(|mut specs| {
            if is_extern && specs.storage == Storage::None {
                specs.storage = Storage::Extern;
            }
            is_field = specs.storage == Storage::None && !specs.is_friend && !specs.is_virtual;
            self.declarators(specs, tokens, &mut is_field)
        });
        if let (Err(Stop::Error(id)), Some(class), true) = (result, self.declaring_class(), is_field) {
            self.classes[class].error.get_or_insert(id);
        }
        result
    }

    /// `is_field` is cleared once the declaration is known to add nothing to a class's layout.
    fn declarators(&mut self, specs: ast::Specifiers<'a>, tokens: &mut Tokens<'a>, is_field: &mut bool) -> R<()> {
        let defines_tag = matches!(
            specs.base,
            BaseType::Class(ast::ClassHead { body: Some(_), .. }) | BaseType::Enum(ast::EnumHead { body: Some(_), .. })
        );
        let starts_another = matches!(tokens.kind(), TokenKind::Keyword(keyword) if keyword != Keyword::Operator)
            || tokens.kind() == TokenKind::Ident && tokens.kind_at(1) == TokenKind::Ident;
        if tokens.kind() == TokenKind::Semi || defines_tag && starts_another {
            self.declaration_of_no_name(&specs)?;
            return self.end_after_tag(tokens);
        }
        if self.place() == Place::Block
            && self.is_cxx()
            && let Some((declarator, names)) = self.parse(tokens, |p| Ok(p.structured_binding()))?
        {
            let initializer = self.parse(tokens, |p| p.initializer())?;
            let init = self.init_of(initializer);
            self.structured_binding(
                self.alloc(ast::TypeId { specifiers: specs, declarator, span: declarator.span }),
                names,
                init,
            )?;
            return self.parse(tokens, |p| p.expect(TokenKind::Semi, ";")).map(drop);
        }
        let (mut base, mut outcome) = (None, Ok(()));
        loop {
            let declaration = self.next_declarator(specs, tokens)?;
            *is_field &= declaration.declarator.function().is_none();
            let result = self.declarator_and_tail(declaration, &mut base, tokens);
            let has_ended = declaration.declarator.function().is_some() && tokens.previous().kind == TokenKind::RBrace;
            outcome = outcome.and(declaration.declarator.name.map_or(result, |name| self.poison(name, result)));
            if has_ended {
                return outcome;
            }
            if !tokens.eat(TokenKind::Comma) {
                return outcome.and(self.parse(tokens, |p| p.expect(TokenKind::Semi, ";")).map(drop));
            }
        }
    }

    fn end_after_tag(&mut self, tokens: &mut Tokens<'a>) -> R<()> {
        // The attributes of the next declaration were taken for the class's, so go back to its brace.
        if tokens.kind() != TokenKind::Semi {
            tokens.rewind_to_after(TokenKind::RBrace);
        }
        self.parse(tokens, |p| p.expect(TokenKind::Semi, ";")).map(drop)
    }

    fn next_declarator(&mut self, specifiers: ast::Specifiers<'a>, tokens: &mut Tokens<'a>) -> R<&'a ast::TypeId<'a>> {
        let place = self.place();
        let opens_parameters = tokens.kind() == TokenKind::LParen
            && match tokens.kind_at(1) {
                TokenKind::Keyword(keyword) => !matches!(keyword, Keyword::Attribute | Keyword::Operator),
                kind => kind == TokenKind::RParen,
            };
        if let BaseType::Name(name) = specifiers.base
            && let Some(symbol) = name.simple().filter(|_| opens_parameters && place != Place::Block)
        {
            return self.error(name.span, format!("the function '{}' needs a return type", self.text(symbol)));
        }
        let declarator = match tokens.kind() {
            TokenKind::Colon if matches!(place, Place::Member(_)) => {
                ast::Declarator { span: tokens.peek().span(), ..Default::default() }
            }
            _ => self.parse(tokens, |p| p.declarator(place))?,
        };
        if matches!(specifiers.base, BaseType::None)
            && declarator.name.is_none_or(|name| name.last.symbol().is_some() && declarator.function().is_none())
        {
            return self.error(declarator.span, "this declaration needs a type");
        }
        Ok(self.alloc(ast::TypeId { specifiers, declarator, span: declarator.span }))
    }

    /// Declares one name and takes what follows it, even if that fails. The base type is analysed once.
    fn declarator_and_tail(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        base: &mut Option<R<(Ty<'a>, bool)>>,
        tokens: &mut Tokens<'a>,
    ) -> R<()> {
        let (specs, place) = (&declaration.specifiers, self.place());
        let is_function = declaration.declarator.function().is_some() && specs.storage != Storage::Typedef;
        let is_host = match place {
            _ if specs.storage == Storage::Typedef => false,
            _ if is_function => self.is_host_function(declaration) && !specs.is_constexpr,
            Place::Namespace => self.memory_of(declaration) == Memory::Host,
            _ => false,
        };
        let outer = self.cx.is_host;
        self.cx.is_host |= is_host;
        let base = *base.get_or_insert_with(|| {
            let uses = self.cx.dependent_uses;
            let is_deduced = !is_function && self.undeduced_template(specs).is_some();
            let auto = self.types.auto().qualified(crate::types::quals_of(specs.qualifiers));
            let base = if is_deduced { auto } else { self.base_type(specs)? };
            Ok((base, uses != self.cx.dependent_uses))
        });
        let uses = self.cx.dependent_uses;
        let result = self.declare_by_kind(declaration, base.map(|(ty, _)| ty), tokens);
        self.cx.is_host = outer;
        if let (Err(Stop::Error(id)), true) = (result, is_host) {
            self.make_opaque(id);
        }
        if let (Ok((_, is_dependent)), Some(name)) = (base, declaration.declarator.name.and_then(ast::Name::simple)) {
            let has_own = uses != self.cx.dependent_uses
                && (!declaration.declarator.chunks.is_empty() || base.is_ok_and(|(ty, _)| ty.has_auto()));
            self.mark_dependent(Key::Name(name), is_dependent || has_own);
        }
        result
    }

    fn declare_by_kind(&mut self, declaration: &'a ast::TypeId<'a>, base: R<Ty<'a>>, tokens: &mut Tokens<'a>) -> R<()> {
        let (specs, declarator, place) = (&declaration.specifiers, &declaration.declarator, self.place());
        if specs.storage == Storage::Typedef {
            return self.typedef(declaration, base?);
        }
        if declarator.function().is_some() || declarator.chunks.is_empty() && base.is_ok_and(Ty::is_function) {
            let tail = self.parse(tokens, |p| p.function_tail())?;
            if place == Place::Block && matches!(tail, FunctionTail::Body(_)) {
                return self.error(declarator.span, "a function cannot be defined inside another");
            }
            return self.function_declaration(declaration, base?, tail);
        }
        if self.is_opencl() && !matches!(place, Place::Member(_)) && self.opencl_variable(declaration, base?, tokens)? {
            return Ok(());
        }
        if place == Place::Block && specs.storage == Storage::None && !self.has_memory_space(declaration) {
            let start = *tokens;
            let result = base.and_then(|base| {
                self.local_variable(declaration, base, &mut |s| {
                    s.parse(tokens, |p| p.initializer()).and_then(|init| s.init_of(init))
                })
            });
            if result.is_err() {
                *tokens = start;
                self.parse(tokens, |p| Ok(p.skip_initializer()))?;
            }
            return result.map(drop);
        }
        if matches!(place, Place::Member(_)) && specs.storage != Storage::Static {
            let width = tokens.eat(TokenKind::Colon).then(|| self.parse(tokens, |p| p.conditional())).transpose()?;
            let (attributes, initializer) = self.parse(tokens, |p| Ok((p.attributes()?, p.skip_initializer())))?;
            return self.field(declaration, base?, width, attributes, initializer);
        }
        let initializer = self.parse(tokens, |p| Ok(p.skip_initializer()))?;
        self.static_variable(declaration, base?, initializer).map(drop)
    }

    /// Specifiers with no declarator: a class or enumeration, a friend, or an anonymous union.
    fn declaration_of_no_name(&mut self, specs: &ast::Specifiers<'a>) -> R<()> {
        if let Some(class) = self.declaring_class().filter(|_| specs.is_friend) {
            self.befriend_type(class, specs);
            return Ok(());
        }
        match specs.base {
            BaseType::Class(head) => {
                let ty = self.class_specifier(head, true)?.qualified(crate::types::quals_of(specs.qualifiers));
                match self.declaring_class() {
                    _ if head.name.is_some() || specs.storage == Storage::Typedef => Ok(()),
                    Some(class) => self.anonymous_member(class, ty, head.span),
                    None if self.is_cxx() => self.anonymous_variable(specs, ty),
                    None => Ok(()),
                }
            }
            BaseType::None => Ok(()),
            _ => self.base_type(specs).map(drop),
        }
    }

    fn typedef(&mut self, declaration: &'a ast::TypeId<'a>, base: Ty<'a>) -> R<()> {
        let (ty, _) = self.declared_type(base, &declaration.declarator)?;
        let name = self.simple_name(declaration)?;
        let entity = self.typedef_entity(name, declaration, ty, declaration.specifiers.attributes)?;
        self.declare(Key::Name(name), entity, declaration.span)
    }

    /// What `name` stands for, as a typedef or alias of `id`, whose type is `ty`.
    pub(super) fn typedef_entity(
        &mut self,
        name: Symbol,
        id: &ast::TypeId<'a>,
        ty: Ty<'a>,
        attributes: &'a [ast::Attribute<'a>],
    ) -> R<Entity<'a>> {
        self.note_typedef(name, id.specifiers.span);
        // An unnamed class or enumeration takes its first typedef name into symbols.
        match *ty.kind() {
            TypeKind::Class(class) if self.program.classes[class].closure.is_none() => {
                self.program.classes[class].name.get_or_insert(name);
            }
            TypeKind::Enum(id) => drop(self.program.enums[id].name.get_or_insert(name)),
            _ => {}
        }
        let align = self.explicit_alignment(&[attributes, id.declarator.attributes])?.or(self.inherited_alignment(id));
        self.has_aligned_typedefs |= align.is_some();
        Ok(align.map_or(Entity::Type(ty), |align| Entity::AlignedType(ty, align)))
    }

    pub fn simple_name(&mut self, declaration: &ast::TypeId<'a>) -> R<Symbol> {
        match declaration.declarator.name.and_then(ast::Name::simple) {
            Some(name) => Ok(name),
            None => self.error(declaration.span, "expected a plain name"),
        }
    }
}
