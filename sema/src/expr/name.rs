//! Names in expressions.

use rcuda_builtins::table;
use rcuda_frontend::syntax::{self as ast, Op, Tokens};
use rcuda_frontend::token::Span;

use super::{Operand, Overloads};
use crate::context::{R, Sema, Stop};
use crate::convert::bit_field_of;
use crate::init::Init;
use crate::names::{Accessed, Entity, Found, Key, Qualifier, Query, ScopeId, Variable};
use crate::tree::*;

impl<'a> Sema<'a> {
    pub(super) fn name_operand(&mut self, name: &'a ast::Name<'a>) -> R<Operand<'a>> {
        let (qualifier, query) = (self.qualifier(name)?, Query::new(self.key_of(&name.last)?, name.last.span));
        match self.find(qualifier, query)? {
            Some(found) => self.found_operand(found, qualifier, name, None),
            None => self.predefined_name(qualifier, query).map(Operand::Expr),
        }
    }

    /// The names that nothing declares.
    pub(super) fn predefined_name(&mut self, qualifier: Qualifier<'a>, query: Query) -> R<Expr<'a>> {
        let (name, span) = (self.key_text(query.key), query.span);
        let text = match (
            name.as_str(),
            self.cx.body.function.map(|function| (function, self.program.functions[function].name)),
        ) {
            ("__null", _) => return Ok(self.int(0, self.types.long, span)),
            ("__func__" | "__FUNCTION__", Some((_, FunctionName::Plain(symbol)))) => self.text(symbol).to_owned(),
            ("__func__" | "__FUNCTION__", Some((function, _))) => {
                self.function_name(function).rsplit("::").take(1).collect()
            }
            ("__PRETTY_FUNCTION__", Some((function, _))) => {
                format!(
                    "{} {}",
                    self.type_name(self.program.functions[function].signature.result),
                    self.function_description(function)
                )
            }
            _ if table::find(&name).is_some() => {
                return self.error(span, format!("the builtin '{name}' can only be called"));
            }
            _ => return self.undeclared(qualifier, query, "identifier"),
        };
        Ok(self.string_object(IntKind::Char, text.bytes().map(u32::from).collect(), span))
    }

    /// What a name that lookup found stands for, as a member of `object` if there is one.
    pub(super) fn found_operand(
        &mut self,
        found: Found<'a>,
        qualifier: Qualifier<'a>,
        name: &'a ast::Name<'a>,
        object: Option<Expr<'a>>,
    ) -> R<Operand<'a>> {
        let (key, span) = (self.key_of(&name.last)?, name.span);
        let named = self.naming_class(qualifier);
        self.check_name_access(found, named, key, span)?;
        let expr = match (self.pack_element(found.entity)?, name.last.args) {
            (Entity::Overloads(callables), args) => {
                let given = args.map(|args| self.given_arguments(args)).transpose()?;
                if given
                    .into_iter()
                    .flatten()
                    .any(|given| matches!(given, crate::template::Given::Arg(arg) if arg.is_dependent()))
                {
                    return Err(Stop::Dependent);
                }
                let set = Overloads {
                    key,
                    callables,
                    given,
                    object,
                    named,
                    is_qualified: name.is_qualified(),
                    is_address: false,
                    span: name.last.span,
                };
                return Ok(Operand::Overloads(self.alloc(set)));
            }
            (Entity::Template(template), Some(args)) if self.is_variable_template(template) => {
                let global = self.variable_instance(template, args, span)?;
                self.entity_expr(Entity::Variable(Variable::Global(global)), key, span)?
            }
            (Entity::Field(class, member), _) => {
                let object = object.map_or_else(|| self.implicit_object(class, key, span), Ok)?;
                self.field_of(object, class, member, object.span.to(span))?
            }
            (entity, _) => {
                let expr = self.entity_expr(entity, key, span)?;
                object
                    .filter(|object| has_effects(object))
                    .map_or(Ok(expr), |object| Ok(self.discarded(object)?).map(|object| self.sequence(object, expr)))?
            }
        };
        self.settle(name.last.span.first);
        Ok(Operand::Expr(expr))
    }

    pub fn entity_expr(&mut self, entity: Entity<'a>, key: Key, span: Span) -> R<Expr<'a>> {
        let (expr, declared) = match entity {
            Entity::Variable(variable) => (self.place_of(variable, span)?, self.declared_type_of(variable)),
            Entity::Part(variable, member) => {
                let object = self.place_of(variable, span)?;
                let whole = self.alloc(ExprNode { ty: self.declared_type_of(variable).referent(), ..*object });
                let declared = if member.ty.is_reference() { member.ty } else { self.part_of(whole, member).ty };
                (self.part_of(object, member), declared)
            }
            Entity::Constant(ty, value) | Entity::Arg(TemplateArg::Value(ty, value)) => match self.program.repr(ty) {
                Repr::Pointer(_) | Repr::Memory => (self.zero(ty, span), ty),
                _ => (self.named_constant(ExprKind::Int(value), ty, span), ty),
            },
            Entity::Arg(TemplateArg::Address(ty, target)) => (self.address_argument(ty, target, span)?, ty),
            Entity::Arg(TemplateArg::Symbolic(_)) => return Err(Stop::Dependent),
            Entity::Param(_, ty) if ty.is_dependent() => return Err(Stop::Dependent),
            Entity::Param(_, ty) if self.cx.is_unevaluated => {
                (self.placeholder_expr(self.types.reference(ty, RefKind::LValue), span), ty)
            }
            Entity::Expression(ty, tokens) => {
                let value = self.library_value(ty, tokens, span)?;
                (self.alloc(ExprNode { span, ..*value }), ty)
            }
            Entity::Failed(id) => return Err(Stop::Error(id)),
            Entity::Type(ty) if self.is_opencl() && ty.is_vector() => {
                let name = self.key_text(key);
                return self.error(span, format!("'{name}' is a type; a vector is written '({name})(…)'"));
            }
            Entity::Template(_) => {
                return self.error(span, format!("'{}' needs its template arguments here", self.key_text(key)));
            }
            _ => return self.error(span, format!("'{}' is not a value", self.key_text(key))),
        };
        self.cx.last_named = Some((expr, declared));
        Ok(expr)
    }

    /// The expression that a library name stands for. That of `threadIdx` and its kin is analysed only once.
    fn library_value(&mut self, ty: Ty<'a>, tokens: Tokens<'a>, span: Span) -> R<Expr<'a>> {
        let key = tokens.peek().pos;
        if let Some(&known) = self.library_values.get(&key) {
            return Ok(known);
        }
        let value = self.borrowing_function(ScopeId::GLOBAL, span, |s| {
            let value = s.parse_all(tokens, |p| p.value()).and_then(|value| s.operand(value))?;
            s.initialize(ty, Init::Copy(value), span)
        })?;
        if matches!(value.kind, ExprKind::Aggregate(whole) if self.is_of_builtins(whole)) {
            self.library_values.insert(key, value);
        }
        Ok(value)
    }

    /// Whether each member is read by a builtin that the library calls, as those of `threadIdx` are.
    pub(super) fn is_of_builtins(&self, whole: &Aggregate<'a>) -> bool {
        let is_read = |value: Expr| {
            let is_number = |arg: &Expr| matches!(arg.kind, ExprKind::Int(_));
            self.is_library(value.span.first)
                && matches!(value.kind, ExprKind::Builtin { args, .. } if args.iter().all(is_number))
        };
        whole.this.is_none() && whole.pieces.iter().all(|piece| is_read(piece.value))
    }

    fn declared_type_of(&self, variable: Variable) -> Ty<'a> {
        match variable {
            Variable::Local(local) => self.program.locals[local].ty,
            Variable::Global(global) => self.program.globals[global].ty,
        }
    }

    fn address_argument(&mut self, ty: Ty<'a>, target: Linked, span: Span) -> R<Expr<'a>> {
        let place = match target {
            Linked::Function(function) if ty.is_member_pointer() => {
                return self.use_function(function, span).map(|()| self.member_function_pointer(function, ty, span));
            }
            Linked::Function(function) => {
                self.use_function(function, span).map(|()| self.function_place(function, span))?
            }
            Linked::Global(global) => self.global_place(global, span)?,
        };
        Ok(self.result_of(self.prvalue(ExprKind::AddressOf(place), self.types.storage(ty), span), ty))
    }

    pub fn place_of(&mut self, variable: Variable, span: Span) -> R<Expr<'a>> {
        match variable {
            Variable::Global(global) => {
                self.name_constant(global);
                self.global_place(global, span)
            }
            Variable::Local(local) if self.local_owners[local] != self.cx.body.function => {
                self.captured_place(local, span)
            }
            Variable::Local(local) => {
                Ok(self.through_reference(ExprKind::Local(local), self.automatic(self.program.locals[local].ty), span))
            }
        }
    }

    /// The execution space of the function whose body is being analysed.
    pub fn current_execution(&self) -> Option<Execution> {
        self.cx.body.function.map(|function| self.program.functions[function].execution)
    }

    /// Whether the current function runs only on the device, and the current expression is evaluated.
    pub fn is_device_only(&self) -> bool {
        !self.cx.is_unevaluated && matches!(self.current_execution(), Some(Execution::Device | Execution::Kernel))
    }

    pub fn this_pointer(&mut self, span: Span) -> R<Option<Expr<'a>>> {
        match self.lookup_entity(Key::This, span)? {
            Some(Entity::Variable(this)) => self.place_of(this, span).and_then(|this| self.rvalue(this)).map(Some),
            Some(Entity::Param(_, ty)) => Ok(Some(self.placeholder_expr(ty, span))),
            _ => Ok(None),
        }
    }

    /// The object of a member that is named with none.
    pub(super) fn implicit_object(&mut self, class: ClassId, key: Key, span: Span) -> R<Expr<'a>> {
        match self.this_pointer(span)?.map(|this| self.deref(this)) {
            Some(object) if object.ty.class().is_some_and(|own| self.derives_from(own, class)) => Ok(object),
            _ if self.cx.is_unevaluated => {
                Ok(self.placeholder_expr(self.types.reference(self.classes[class].ty, RefKind::LValue), span))
            }
            _ => self.error(
                span,
                format!("the member '{}' of '{}' needs an object here", self.key_text(key), self.class_name(class)),
            ),
        }
    }

    pub fn function_place(&self, function: FunctionId, span: Span) -> Expr<'a> {
        self.node(
            ExprKind::Function(function),
            self.types.function(*self.program.functions[function].signature),
            Category::LValue,
            span,
        )
    }

    /// The type of a function's name, or of `&` applied to it.
    pub fn function_reference_type(&mut self, function: FunctionId, is_address: bool) -> Ty<'a> {
        if self.program.functions[function].signature.result.has_auto() {
            self.define_body(function, self.program.functions[function].span);
        }
        let Function { signature, owner, has_this, span, .. } = self.program.functions[function];
        // A faulty condition is an error only once the function is chosen.
        let ty = self.function_type(function, span).unwrap_or_else(|_| self.types.function(*signature));
        match owner {
            Owner::Class(class) if has_this && is_address => {
                self.types.get(TypeKind::MemberPointer { class: self.classes[class].ty, member: ty })
            }
            _ if is_address => self.types.pointer(ty),
            _ => ty,
        }
    }

    /// One member of an overload set as an expression, with no check that it may be used.
    pub fn function_value(&mut self, function: FunctionId, set: &Overloads<'a>) -> Expr<'a> {
        let ty = self.function_reference_type(function, set.is_address);
        let place = self.node(ExprKind::Function(function), ty.pointee().unwrap_or(ty), Category::LValue, set.span);
        let address = self.address_of(place);
        match ty.kind() {
            TypeKind::Function(_) => place,
            TypeKind::Pointer(_) => address,
            _ => self.member_function_pointer(function, ty, set.span),
        }
    }

    pub(super) fn overload_expr(&mut self, set: &Overloads<'a>, target: Option<Ty<'a>>) -> R<Expr<'a>> {
        let (name, span) = (self.key_text(set.key), set.span);
        let Some(function) = self.select_overload(set, target).or_else(|| self.select_overload(set, None)) else {
            return self.error(span, format!("cannot tell which '{name}' is meant here"));
        };
        if self.program.functions[function].has_this && !(set.is_address && set.is_qualified) {
            return self.error(span, format!("the member function '{name}' must be called"));
        }
        if self.program.functions[function].builtin.is_some() && self.program.functions[function].signature.variadic {
            return self.unsupported(span, &format!("taking the address of '{name}' is"));
        }
        self.check_access(set.named, Accessed::Function(function), span)?;
        self.use_function(function, span)?;
        self.function_type(function, span)?;
        self.settle(span.first);
        let expr = self.function_value(function, set);
        self.cx.last_named = Some((expr, expr.ty));
        Ok(expr)
    }

    /// `&operand`
    pub(super) fn address_operand(&mut self, operand: &'a ast::Expr<'a>, span: Span) -> R<Operand<'a>> {
        if let ast::ExprKind::Name(name) = operand.kind
            && name.is_qualified()
            && let (qualifier, key) = (self.qualifier(name)?, self.key_of(&name.last)?)
            && let Some(Entity::Field(class, member @ crate::names::Member { bits: None, .. })) =
                self.find(qualifier, Query::new(key, name.last.span))?.map(|found| found.entity)
        {
            self.check_access(self.naming_class(qualifier), Accessed::Name(key), span)?;
            let ty = self.types.get(TypeKind::MemberPointer { class: self.classes[class].ty, member: member.ty });
            return Ok(Operand::Expr(self.int(member.offset.into(), ty, span)));
        }
        match self.operand(operand)? {
            Operand::Overloads(set) => Ok(Operand::Overloads(self.alloc(Overloads { is_address: true, ..*set }))),
            other => self.plain(other).and_then(|place| self.unary(Op::Amp, place, false, span)).map(Operand::Expr),
        }
    }

    pub(super) fn built_in_address(&mut self, place: Expr<'a>, span: Span) -> R<Expr<'a>> {
        if bit_field_of(place).is_some() {
            return self.error(span, "a bit-field has no address");
        }
        if !place.is_place() {
            return self
                .error(span, format!("cannot take the address of a value of type '{}'", self.type_name(place.ty)));
        }
        let place = self.own_object(place)?;
        Ok(self.prvalue(ExprKind::AddressOf(place), self.types.pointer(place.ty), span))
    }
}

/// Whether evaluating an object could do anything but find it.
pub(super) fn has_effects(mut expr: Expr) -> bool {
    loop {
        expr = match expr.kind {
            ExprKind::Local(_) | ExprKind::Global(_) | ExprKind::Uninit | ExprKind::Zero => return false,
            ExprKind::Deref(inner) | ExprKind::Load(inner) | ExprKind::Part { base: inner, .. } => inner,
            _ => return true,
        };
    }
}
