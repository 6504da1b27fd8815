//! Lambdas and their captures.
//!
//! An ordinary lambda's body is analysed at once, and captures as it goes. For the others, see `generic_lambda.rs`.

use rcuda_frontend::syntax::{self as ast, CaptureMode, FunctionTail, Op, TemplateParamKind};
use rcuda_frontend::token::{Keyword, Pos, Span, TokenKind};
use rustc_hash::FxHashMap;

use crate::class::{ClassState, Synthesized};
use crate::context::{R, Sema};
use crate::declare::{Definition, Site};
use crate::layout::{Layout, LayoutRules};
use crate::names::{Callable, Entity, Key, Member, Query, ScopeId, ScopeKind, Variable};
use crate::template::{FunctionForm, Header, Param};
use crate::tree::*;

pub(crate) struct Closure<'a> {
    pub(super) default: Option<CaptureMode>,
    /// Whether it is a device lambda in host code, whose layout the host's compiler also decides.
    pub(super) is_extended: bool,
    /// How many captures are explicit, or have been used in their order.
    pub(super) confirmed: usize,
    /// Whether a generic lambda's body has shown that its captures were not foreseen.
    pub(super) is_misjudged: bool,
    /// The enclosing function's `this`, which is always captured as a pointer unless `*this` is asked for.
    pub(super) this: Option<LocalId>,
    pub(super) captures: Vec<Capture<'a>>,
    indices: FxHashMap<LocalId, usize>,
    /// The call operator of a generic lambda that captures nothing.
    plain_template: Option<TemplateId>,
    /// For each instance of that, the conversion to a pointer.
    conversions: FxHashMap<FunctionId, FunctionId>,
}

impl<'a> Closure<'a> {
    pub(super) fn capture_of(&self, local: LocalId) -> Option<Capture<'a>> {
        self.indices.get(&local).map(|&index| self.captures[index])
    }

    /// Records that the body needs a capture of `local`.
    pub(super) fn confirm(&mut self, local: LocalId) {
        match self.indices.get(&local) {
            Some(&index) if index <= self.confirmed => self.confirmed = self.confirmed.max(index + 1),
            _ => self.is_misjudged = true,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Capture<'a> {
    local: LocalId,
    member: Member<'a>,
    /// The value of an init-capture or of `*this`.
    value: Option<Expr<'a>>,
    /// The constant that `local` stands for.
    constant: Option<GlobalId>,
}

impl<'a> Sema<'a> {
    pub(super) fn lambda(&mut self, lambda: &'a ast::Lambda<'a>, span: Span) -> R<Expr<'a>> {
        let owner = self.owner_in(self.cx.scope, None);
        let class = self.new_class(None, owner, span);
        let this = self.named_local(Key::This, span);
        let info = &mut self.classes[class];
        info.state = ClassState::Defining;
        info.layout =
            Some(Layout::new(LayoutRules { is_union: false, is_cxx: true, packed: false, pack: None, align: 1 }));
        info.closure = Some(Box::new(Closure {
            default: lambda.default,
            is_extended: false,
            confirmed: 0,
            is_misjudged: false,
            this,
            captures: Vec::new(),
            indices: FxHashMap::default(),
            plain_template: None,
            conversions: FxHashMap::default(),
        }));
        self.scopes[info.scope].parent = Some(self.cx.scope);
        self.program.classes[class].closure = Some(&[]);
        let scope = self.new_scope(ScopeKind::Block);
        for capture in lambda.captures {
            self.expand_if(capture.is_pack, capture.name.span(), |s| s.explicit_capture(class, scope, capture))?;
        }
        self.closure(class).confirmed = self.closure(class).captures.len();
        let operator = self.in_scope(scope, |s| s.call_operator(class, lambda, span))?;
        self.declare_in(self.classes[class].scope, Key::Operator(Op::Call), Entity::Callable(operator), Pos::default());
        match (operator, lambda.default, lambda.captures) {
            (Callable::Function(operator), None, []) => {
                let conversion = Entity::Callable(Callable::Function(self.pointer_conversion_of(class, operator)?));
                self.declare_in(self.classes[class].scope, Key::Conversion, conversion, Pos::default());
            }
            (Callable::Template(operator), None, []) => self.closure(class).plain_template = Some(operator),
            _ => {}
        }
        let last = self.host_pointer(class, operator, lambda, span);
        self.finish_class(class);
        self.classes[class].state = ClassState::Complete;
        let mut pieces = Vec::new();
        for capture in self.closure(class).captures.clone() {
            let variable = capture.constant.map_or(Variable::Local(capture.local), Variable::Global);
            let value = capture.value.map_or_else(|| self.captured_value(variable, capture.member.ty, span), Ok)?;
            pieces.push(Piece::at(capture.member.offset, value));
        }
        pieces.extend(last);
        Ok(self.aggregate(self.classes[class].ty, false, None, &pieces, span))
    }

    /// nvcc ends an extended `__host__ __device__` closure that may capture with a pointer, which only the host uses.
    fn host_pointer(
        &mut self,
        class: ClassId,
        operator: Callable,
        lambda: &ast::Lambda<'a>,
        span: Span,
    ) -> Option<Piece<'a>> {
        let Callable::Function(operator) = operator else { return None };
        let is_for_both = self.program.functions[operator].execution == Execution::HostDevice;
        let may_capture = lambda.default.is_some() || !lambda.captures.is_empty();
        (is_for_both && may_capture && self.follows_nvcc(class)).then(|| {
            let pointer = self.types.pointer(self.types.void);
            Piece::at(self.unnamed_field(class, pointer).offset, self.zero(pointer, span))
        })
    }

    pub(super) fn closure(&mut self, class: ClassId) -> &mut Closure<'a> {
        self.classes[class].closure.as_mut().expect("only closures capture")
    }

    fn named_local(&mut self, key: Key, span: Span) -> Option<LocalId> {
        match self.lookup_entity(key, span) {
            Ok(Some(Entity::Variable(Variable::Local(local)) | Entity::Part(Variable::Local(local), _))) => Some(local),
            _ => None,
        }
    }

    pub(super) fn captured_value(&mut self, variable: Variable, field: Ty<'a>, span: Span) -> R<Expr<'a>> {
        let place = self.place_of(variable, span).and_then(|place| self.own_object(place))?;
        if field.is_reference() { Ok(self.address_of(place)) } else { self.copy_of(place) }
    }

    fn explicit_capture(&mut self, class: ClassId, scope: ScopeId, capture: &'a ast::Capture<'a>) -> R<()> {
        let (span, key) = (capture.name.span(), Key::Name(capture.name.symbol));
        if capture.name.kind != TokenKind::Ident {
            let Some(this) = self.closure(class).this else { return self.error(span, "there is no 'this' here") };
            let object = if capture.mode == CaptureMode::Copy { self.this_pointer(span)? } else { None };
            let value = object.map(|this| self.copy_of(self.deref(this))).transpose()?;
            self.add_capture(class, this, value.map_or(self.program.locals[this].ty, |value| value.ty), value);
        } else if matches!(capture.init, ast::Initializer::None) {
            match self.lookup_entity(key, span)? {
                Some(Entity::Variable(Variable::Local(local)) | Entity::Part(Variable::Local(local), _)) => {
                    self.capture(class, local, capture.mode);
                }
                Some(Entity::Variable(Variable::Global(global))) => self.capture_constant(class, global, capture.mode),
                Some(_) => {}
                None => return self.undeclared(crate::names::Qualifier::None, Query::new(key, span), "identifier"),
            }
        } else {
            let auto = if capture.mode == CaptureMode::Copy {
                self.types.auto()
            } else {
                self.types.reference(self.types.auto(), RefKind::LValue)
            };
            let init = self.init_of(capture.init)?;
            let ty = self.deduced_type(
                self.alloc(ast::TypeId { specifiers: Default::default(), declarator: Default::default(), span }),
                auto,
                init,
            )?;
            let (value, local) =
                (self.initialize(ty, init, span)?, self.new_local(Some(capture.name.symbol), ty, span));
            self.declare_in(scope, key, Entity::Variable(Variable::Local(local)), span.first);
            self.add_capture(class, local, ty, Some(value));
        }
        Ok(())
    }

    /// Captures `global`, if it is a local constant.
    pub(super) fn capture_constant(&mut self, class: ClassId, global: GlobalId, mode: CaptureMode) {
        if let Some(local) = self.globals[global].automatic {
            self.capture(class, local, mode);
            let closure = self.closure(class);
            closure.captures[closure.indices[&local]].constant = Some(global);
        }
    }

    pub(super) fn capture(&mut self, class: ClassId, local: LocalId, mode: CaptureMode) -> Capture<'a> {
        let (declared, seen) = (self.program.locals[local].ty.referent(), self.seen_type(local));
        let closure = self.closure(class);
        if let Some(known) = closure.capture_of(local) {
            return known;
        }
        let ty = match mode {
            _ if closure.this == Some(local) => seen.unqualified(),
            CaptureMode::Copy if !declared.is_function() => declared,
            _ => self.types.reference(seen, RefKind::LValue),
        };
        self.add_capture(class, local, ty, None)
    }

    /// The type of the object that a variable names here: that of its copy in the nearest lambda that has one, or
    /// would have if the variable were used.
    fn seen_type(&self, local: LocalId) -> Ty<'a> {
        let ty = self.program.locals[local].ty.referent();
        for scope in self.scope_chain(self.cx.scope) {
            let ScopeKind::Function(function) = self.scopes[scope].kind else { continue };
            let Function { owner: Owner::Class(class), signature, .. } = self.program.functions[function] else {
                break;
            };
            let Some(closure) = &self.classes[class].closure else { break };
            let is_this = closure.this == Some(local);
            match closure.capture_of(local) {
                _ if self.local_owners[local] == Some(function) => break,
                Some(Capture { member, value: Some(_), .. }) if is_this => {
                    return self.types.pointer(member.ty.qualified(signature.this_quals));
                }
                _ if is_this => {}
                Some(Capture { member, .. }) => return member.ty.qualified(signature.this_quals).referent(),
                None if closure.default == Some(CaptureMode::Copy) => return ty.qualified(signature.this_quals),
                None => {}
            }
        }
        ty
    }

    fn add_capture(&mut self, class: ClassId, local: LocalId, ty: Ty<'a>, value: Option<Expr<'a>>) -> Capture<'a> {
        let capture = Capture { local, member: self.unnamed_field(class, ty), value, constant: None };
        let closure = self.closure(class);
        closure.indices.entry(local).or_insert(closure.captures.len());
        closure.captures.push(capture);
        capture
    }

    /// A variable of an enclosing function, as the current one sees it. For `this`, it may be a prvalue.
    pub(super) fn captured_place(&mut self, local: LocalId, span: Span) -> R<Expr<'a>> {
        let Local { ty, name, .. } = self.program.locals[local];
        let this = self.cx.body.this.map(|this| self.pointee_of(this, span));
        let (mut capture, mut is_this) = (None, false);
        if let Some(class) = this.and_then(|this| this.ty.class())
            && let Some(closure) = &self.classes[class].closure
        {
            (capture, is_this) = (closure.capture_of(local), closure.this == Some(local));
            if let (None, Some(mode), false, Some(_)) =
                (capture, closure.default, self.cx.is_unevaluated, &self.classes[class].layout)
            {
                capture = Some(self.capture(class, local, mode));
            }
            if capture.is_some() && !self.cx.is_unevaluated {
                self.closure(class).confirm(local);
            }
        }
        match this.zip(capture) {
            Some((this, capture)) => {
                let place = self.part_of(this, capture.member);
                Ok(if is_this && capture.value.is_some() { self.address_of(place) } else { place })
            }
            None if self.cx.is_unevaluated => {
                let place = self.through_reference(ExprKind::Local(local), ty, span);
                Ok(self.alloc(ExprNode { ty: self.seen_type(local), ..*place }))
            }
            None => {
                let name = name.map_or("this", |name| self.text(name));
                self.error(span, format!("'{name}' belongs to an enclosing function, and is not captured"))
            }
        }
    }

    fn call_operator(&mut self, class: ClassId, lambda: &'a ast::Lambda<'a>, span: Span) -> R<Callable> {
        let suffix = self.alloc(lambda.suffix);
        let last = ast::Segment { word: ast::Word::Operator(Op::Call), args: None, span };
        let name = self.alloc(ast::Name { is_global: false, scope: &[], last, span });
        let declarator = ast::Declarator {
            name: Some(name),
            chunks: self.slice(&[ast::Chunk::Function(suffix)]),
            attributes: lambda.attributes,
            span,
            ..Default::default()
        };
        let mut declaration = ast::TypeId {
            specifiers: ast::Specifiers { base: ast::BaseType::Auto(span), span, ..Default::default() },
            declarator,
            span,
        };
        let enclosing = self.current_execution();
        let stated = self.stated_execution(&declaration);
        self.closure(class).is_extended = matches!(stated, Some(Execution::Device | Execution::HostDevice))
            && matches!(enclosing, Some(Execution::Host | Execution::HostDevice));
        let execution = stated.unwrap_or(match enclosing {
            _ if self.cx.is_host => Execution::Host,
            Some(Execution::Device | Execution::Kernel) => Execution::Device,
            _ => Execution::HostDevice,
        });
        declaration.specifiers.is_constexpr = execution != Execution::Host;
        let (declaration, tail) = (self.alloc(declaration), FunctionTail::Body(lambda.body));
        let site = Site { owner: Owner::Class(class), is_extern_c: false, is_in_class: true };
        let header = self.lambda_header(lambda)?;
        if header.params.is_empty() {
            let (function, mut info) = self.describe_function(declaration, self.types.auto(), tail, site)?;
            info.definition = Some(Definition { scope: self.cx.scope, suffix, body: lambda.body });
            self.number_closure(class, function.signature.params);
            let function = self.add_function(Function { execution, is_constexpr: true, ..function }, info);
            self.define_lambda(function, span);
            return Ok(Callable::Function(function));
        }
        let placeholders = self.placeholders(header);
        let scope = self.bind(header, placeholders);
        let (template, _) =
            self.in_scope(scope, |s| s.new_function_template(FunctionForm { header, declaration, tail }, site))?;
        self.templates[template].function.iter_mut().for_each(|function| function.execution = execution);
        self.number_closure(class, self.function_template(template).pattern.params);
        self.note_generic_lambda(template, lambda.body);
        lambda.default.into_iter().for_each(|mode| self.capture_named(class, mode, lambda));
        Ok(Callable::Template(template))
    }

    fn number_closure(&mut self, class: ClassId, params: &'a [Ty<'a>]) {
        self.program.classes[class].owner = self.owner_in(self.cx.scope, Some(Err(params)));
        self.program.classes[class].closure = Some(params);
    }

    /// The explicit template parameters, and one for each `auto` among the parameters.
    fn lambda_header(&mut self, lambda: &ast::Lambda<'a>) -> R<Header<'a>> {
        let mut params = lambda.template_params.map_or(Ok(Vec::new()), |mut tokens| {
            self.template_header(&mut tokens).map(|(header, _)| header.params.to_vec())
        })?;
        let mut tokens = lambda.suffix.params;
        while !tokens.is_empty() {
            let mut declaration = tokens.take_until(&[TokenKind::Comma]);
            tokens.bump();
            let declaration = declaration.take_until(&[TokenKind::Eq]).as_slice();
            let is_pack = declaration.iter().any(|token| token.kind == TokenKind::Ellipsis);
            let syntax = ast::TemplateParam { kind: TemplateParamKind::Type, name: None, is_pack, default: None };
            let autos = declaration.iter().filter(|token| token.kind == TokenKind::Keyword(Keyword::Auto));
            params.extend(autos.map(|auto| Param { syntax, key: Some(Key::Auto(auto.pos)), ty: None }));
        }
        Ok(Header { params: self.slice(&params), scope: self.cx.scope })
    }

    /// The conversion of a generic lambda to the function pointer `to`, if it has that.
    pub fn generic_conversion(&mut self, class: ClassId, to: Ty<'a>, span: Span) -> Option<FunctionId> {
        let (template, wanted) = (self.classes[class].closure.as_ref()?.plain_template?, to.pointee()?.signature()?);
        let this_quals = self.function_template(template).pattern.this_quals;
        let operator =
            self.deduce_from_signature(template, &[], Some(&Signature { this_quals, ..*wanted }), span).ok()?;
        if !self.closure(class).conversions.contains_key(&operator) {
            self.use_function(operator, span).ok()?;
            let conversion = self.pointer_conversion_of(class, operator).ok()?;
            self.closure(class).conversions.insert(operator, conversion);
        }
        Some(self.closure(class).conversions[&operator])
    }

    /// A lambda that captures nothing converts to a function pointer.
    fn pointer_conversion_of(&mut self, class: ClassId, operator: FunctionId) -> R<FunctionId> {
        let Function { signature, execution, span, .. } = self.program.functions[operator];
        let typed = self.function_type(operator, span)?.signature().unwrap_or(signature);
        let signature = Signature { this_quals: Quals::NONE, ..*typed };
        let name = self.sources.intern("__invoke");
        let invoker = self.synthesize(
            class,
            FunctionName::Plain(name),
            Key::Name(name),
            signature,
            Synthesized::Invoker(operator),
        );
        (self.program.functions[invoker].has_this, self.program.functions[invoker].execution) = (false, execution);
        let pointer = self.types.pointer(self.types.function(signature));
        let signature = Signature { this_quals: Quals::CONST, ..self.types.signature(pointer, &[]) };
        Ok(self.synthesize(
            class,
            FunctionName::Conversion(pointer),
            Key::Conversion,
            signature,
            Synthesized::AddressOf(invoker),
        ))
    }
}
