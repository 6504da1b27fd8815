//! Function bodies, which are analysed when something needs them.

use rcuda_frontend::diagnostic::Warning;
use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::{Keyword, Pos, Span, Symbol, TokenKind};
use rustc_hash::FxHashMap;

use crate::class::Synthesized;
use crate::context::{Context, Demand, R, Sema, Stop};
use crate::declare::Definition;
use crate::expr::Operand;
use crate::init::Init;
use crate::names::{Entity, Key, Qualifier, Query, ScopeId, ScopeKind, Variable};
use crate::reach::falls_through;
use crate::tree::*;

/// Where a function's body comes from.
#[derive(Clone, Copy)]
enum Source<'a> {
    Written(Definition<'a>),
    Synthesized(Synthesized),
    /// A library function that stands for a builtin has a body only for the sake of its address.
    Builtin,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Target<'a> {
    Field(Symbol),
    /// A base, or the class itself.
    Class(Ty<'a>),
}

/// One part that a constructor's list names, and its initialiser.
struct Listed<'a> {
    target: Target<'a>,
    init: Init<'a>,
    has_cleanups: bool,
    span: Span,
    is_used: bool,
}

impl<'a> Sema<'a> {
    /// Analyses a function's body, if it has one and that has not been done.
    pub fn define_body(&mut self, function: FunctionId, at: Span) {
        self.define_in(function, at, false);
    }

    /// A lambda's body may name a pack that is being expanded around it.
    pub fn define_lambda(&mut self, function: FunctionId, at: Span) {
        self.define_in(function, at, true);
    }

    fn define_in(&mut self, function: FunctionId, at: Span, is_nested: bool) {
        if self.functions[function].is_started || self.has_given_up() {
            return;
        }
        let is_host = self.program.functions[function].execution == Execution::Host;
        let cx = Context { is_host, expansion: self.cx.expansion.filter(|_| is_nested), ..Context::default() };
        let result = self.demand(Demand::Function(function), at, cx, |s| {
            if let Some(source) = s.body_source(function, at)? {
                s.functions[function].is_started = true;
                s.analyse_body(function, source)?;
            }
            Ok((s.cx.expansion, s.cx.dependent_uses))
        });
        match result {
            Ok((expansion, uses)) if is_nested => {
                (self.cx.expansion, self.cx.dependent_uses) = (expansion, self.cx.dependent_uses + uses)
            }
            Ok(_) => {}
            Err(stop) => self.body_failed(function, stop, at),
        }
    }

    /// The function gets a body that only refuses, so that nothing takes it for undefined.
    fn body_failed(&mut self, function: FunctionId, stop: Stop, at: Span) {
        let id = self.error_of(stop, at);
        let info = &mut self.functions[function];
        (info.is_started, info.error) = (true, Some(id));
        let (is_implicit, definition) = (info.synthesized.is_some(), info.definition);
        match self.program.functions[function].execution {
            _ if is_implicit => {}
            Execution::Host => {
                definition.into_iter().for_each(|definition| self.note_host_failure(definition.body.span(), id))
            }
            Execution::HostDevice if self.is_opaque_error(id) => {}
            _ => self.report(id),
        }
        let stmt = self.alloc(Stmt::Expr(self.prvalue(ExprKind::Refused(id), self.types.void, at)));
        let params = self.parameter_locals(function);
        self.program.functions[function].body = Some(Body { params: self.slice(&params), stmt });
    }

    fn body_source(&mut self, function: FunctionId, at: Span) -> R<Option<Source<'a>>> {
        if let Owner::Class(class) = self.program.functions[function].owner
            && self.functions[function].definition.is_none()
        {
            self.load_outer_members(class, self.functions[function].key, at);
        }
        if self.functions[function].definition.is_none() && !self.functions[function].is_specialized {
            self.functions[function].definition = self.instance_definition(function)?;
        }
        let info = &self.functions[function];
        let builtin = self.program.functions[function].builtin.map(|_| Source::Builtin);
        Ok(info.synthesized.map(Source::Synthesized).or(info.definition.map(Source::Written)).or(builtin))
    }

    /// Unnamed locals for `this`, if there is one, and the parameters.
    fn parameter_locals(&mut self, function: FunctionId) -> Vec<LocalId> {
        let Function { owner, has_this, signature, span, .. } = self.program.functions[function];
        let this = match owner {
            Owner::Class(class) if has_this => {
                Some(self.types.pointer(self.classes[class].ty.qualified(signature.this_quals)))
            }
            _ => None,
        };
        this.into_iter().chain(signature.params.iter().copied()).map(|ty| self.new_local(None, ty, span)).collect()
    }

    fn analyse_body(&mut self, function: FunctionId, source: Source<'a>) -> R<()> {
        let Function { owner, has_this, signature, span, execution, .. } = self.program.functions[function];
        self.cx.scope = match (source, owner) {
            (Source::Written(definition), _) => definition.scope,
            (_, Owner::Class(class)) => self.classes[class].scope,
            _ => ScopeId::GLOBAL,
        };
        self.cx.scope = self.new_scope(ScopeKind::Function(function));
        self.cx.body.function = Some(function);
        self.cx.body.deduced_result = Some(signature.result).filter(|result| result.has_auto());
        for &ty in signature.params.iter().chain([&signature.result]) {
            if !(ty.is_void() || ty.has_auto() || self.cx.is_host && ty.opaque_part().is_some()) {
                self.require_usable(ty, span)?;
            }
        }
        if execution == Execution::Kernel {
            self.program.functions[function].kernel = self.kernel_properties(function)?;
        }
        let params = self.parameter_locals(function);
        self.cx.body.this = params.first().copied().filter(|_| has_this);
        let (stmts, ()) = self.collect(|s| match source {
            Source::Written(definition) => s.written_body(function, definition, &params),
            Source::Synthesized(kind) => s.synthesized_body(function, kind, &params),
            Source::Builtin => s.builtin_body(function, &params, span),
        })?;
        let stmt = self.alloc(Stmt::Block(stmts));
        self.program.functions[function].body = Some(Body { params: self.slice(&params), stmt });
        if !self.cx.is_host && !self.program.functions[function].is_library {
            self.lint(stmt);
        }
        let result = self.program.functions[function].signature.result;
        match (source, self.functions[function].error) {
            (_, None) if result.has_auto() => self.set_result(function, self.types.void),
            (_, Some(id)) if result.has_auto() && self.cx.is_host => {
                self.set_result(function, self.types.get(TypeKind::Opaque(id)))
            }
            (Source::Written(definition), None) if !result.is_void() && falls_through(&self.program, stmt) => {
                let end = definition.body.span().last;
                self.warn(
                    Warning::ReturnType,
                    Span::at(end),
                    format!("'{}' can end without returning a value", self.function_name(function)),
                );
            }
            _ => {}
        }
        Ok(())
    }

    fn builtin_body(&mut self, function: FunctionId, params: &[LocalId], span: Span) -> R<()> {
        let args = params
            .iter()
            .map(|&param| self.place_of(Variable::Local(param), span).map(Operand::Expr))
            .collect::<R<Vec<_>>>()?;
        let call = self.call_function(function, None, &args, false, span)?;
        self.emit(if call.ty.is_void() { Stmt::Expr(call) } else { Stmt::Return(Some(call)) });
        Ok(())
    }

    fn written_body(&mut self, function: FunctionId, definition: Definition<'a>, params: &[LocalId]) -> R<()> {
        let Function { owner, name, span, .. } = self.program.functions[function];
        let (this, mut tokens) = (self.cx.body.this, definition.body);
        self.unsettle(tokens);
        if let (Some(this), Owner::Class(class)) = (this, owner)
            && self.classes[class].closure.is_none()
        {
            self.declare_in(self.cx.scope, Key::This, Entity::Variable(Variable::Local(this)), Pos::default());
            self.mark_dependent(Key::This, self.classes[class].is_templated);
        }
        self.name_parameters(definition, &params[usize::from(this.is_some())..])?;
        if tokens.is(Keyword::Try) {
            self.statement(&mut tokens);
            return Ok(());
        }
        let initializers = self.parse(&mut tokens, |p| p.member_initializers())?;
        let started = match (name, this.map(|this| self.pointee_of(this, span)), initializers) {
            (FunctionName::Constructor, Some(object), _) => self.start_constructor(object, initializers),
            (_, _, [first, ..]) => self.error(first.name.span, "only a constructor can initialise members"),
            (FunctionName::Destructor, Some(object), _) => self.start_destructor(object),
            _ => Ok(()),
        };
        if let Err(stop) = started {
            let refused = self.refuse(stop, self.types.void, definition.body.until(tokens).span());
            self.emit(Stmt::Expr(refused));
        }
        self.parse(&mut tokens, |p| p.expect(TokenKind::LBrace, "{"))?;
        let scope = self.new_scope(ScopeKind::Block);
        self.in_scope(scope, |s| s.statements(&mut tokens));
        self.check_gotos()
    }

    /// Replays the parameter list of the definition, for its names and qualifiers.
    fn name_parameters(&mut self, definition: Definition<'a>, locals: &[LocalId]) -> R<()> {
        let prototype = self.new_scope(ScopeKind::Prototype);
        let parameters = self.in_scope(prototype, |s| s.parameters(definition.suffix.params))?;
        if parameters.list.len() != locals.len() {
            return self
                .error(definition.suffix.params.span(), "these parameters differ from those that were declared");
        }
        for group in &parameters.groups {
            for index in group.range.clone() {
                let param = parameters.list[index];
                let is_grid_constant = self.is_grid_constant(param.syntax.ty, param.ty)?;
                let local = &mut self.program.locals[locals[index]];
                (local.ty, local.is_grid_constant) = (local.ty.qualified(param.ty.quals), is_grid_constant);
                (local.name, local.span) = group.name.map_or((None, local.span), |(name, span)| (Some(name), span));
            }
            let entities: Vec<_> =
                locals[group.range.clone()].iter().map(|&local| Entity::Variable(Variable::Local(local))).collect();
            self.declare_parameters(group, &entities)?;
        }
        Ok(())
    }

    fn start_constructor(&mut self, object: Expr<'a>, initializers: &'a [ast::MemberInitializer<'a>]) -> R<()> {
        let mut listed = Vec::new();
        for initializer in initializers {
            let span = initializer.name.span;
            match self.expand_if(initializer.is_pack, span, |s| s.listed_part(object, initializer)) {
                // The other parts may still lead to kernels.
                Err(Stop::Error(id)) if self.cx.is_host => self.note_host_failure(span, id),
                parts => listed.extend(parts?),
            }
        }
        if let (Some(class), [Listed { target: Target::Class(ty), init, has_cleanups, span, .. }]) =
            (object.ty.class(), &listed[..])
            && ty.class() == Some(class)
        {
            self.cx.has_cleanups = *has_cleanups;
            let value = self.initialize_class(class, *init, *span).map(|value| self.full(value))?;
            self.emit_pieces(object, &[Piece { offset: 0, bits: None, count: 1, is_base: true, value }]);
            return Ok(());
        }
        let indices: FxHashMap<_, _> =
            listed.iter().map(|entry| Some(entry.target)).zip(0..listed.len()).rev().collect();
        let pieces = self.member_pieces(object, &mut |s, part| {
            let target = if part.is_base { Some(Target::Class(part.member.ty)) } else { part.name.map(Target::Field) };
            let Some(entry) = indices.get(&target).map(|&index| &mut listed[index]) else { return Ok(None) };
            (entry.is_used, s.cx.has_cleanups) = (true, entry.has_cleanups);
            s.initialize_part(part, entry.init, entry.span).map(Some)
        })?;
        if let Some(stray) = listed.iter().find(|entry| !entry.is_used) {
            return self.error(stray.span, "this is not a member or a direct base, or it is initialised twice");
        }
        self.emit_pieces(object, &pieces);
        Ok(())
    }

    fn listed_part(&mut self, object: Expr<'a>, initializer: &ast::MemberInitializer<'a>) -> R<Listed<'a>> {
        let (name, span) = (initializer.name, initializer.name.span);
        let init = self.init_of(initializer.init)?;
        let is_field = |&symbol: &Symbol| {
            object.ty.class().is_some_and(|class| {
                let mut declared =
                    self.scopes[self.classes[class].scope].names.get(&Key::Name(symbol)).into_iter().flatten();
                declared.any(|declared| matches!(declared.entity, Entity::Field(owner, _) if owner == class))
            })
        };
        let target = match name.simple().filter(is_field) {
            Some(symbol) => Target::Field(symbol),
            None if let (Some(symbol), Some(class)) =
                (name.simple(), object.ty.class().filter(|_| !self.cx.is_host))
                && self.lookup_entity(Key::Name(symbol), span)?.is_none() =>
            {
                let members = Qualifier::Scope(self.classes[class].scope);
                return self.undeclared(members, Query::new(Key::Name(symbol), span), "member");
            }
            None => Target::Class(self.named_type(name)?.unqualified()),
        };
        Ok(Listed { target, init, has_cleanups: std::mem::take(&mut self.cx.has_cleanups), span, is_used: false })
    }
}
