//! Calls and kernel launches.

use rcuda_builtins::table::{self, Builtin};
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::{self as ast, ExprKind as E, Op, Word};
use rcuda_frontend::token::Span;

use super::{Operand, Overloads};
use crate::class::Synthesized;
use crate::context::{R, Sema, Stop};
use crate::convert::Call;
use crate::init::Init;
use crate::names::{Accessed, Callable, Entity, Key, Qualifier, Query, ScopeId, ScopeKind};
use crate::template::Given;
use crate::tree::*;

impl<'a> Sema<'a> {
    pub(super) fn call(&mut self, callee: &'a ast::Expr<'a>, args: ast::Exprs<'a>, span: Span) -> R<Expr<'a>> {
        let target = match callee.without_parens().kind {
            E::Name(name) if !name.is_qualified() && matches!(callee.kind, E::Name(_)) => {
                return self.unqualified_call(name, args, span);
            }
            E::Member { object, arrow, name } if matches!(name.last.word, Word::Destructor(_)) => {
                return self.destructor_call(object, arrow, name, span);
            }
            E::Binary(op @ (Op::DotStar | Op::ArrowStar), object, pointer) => {
                return self.call_through_member_pointer(op, object, pointer, args, span);
            }
            _ => self.any_operand(callee.without_parens())?,
        };
        let args = self.operands(args)?;
        self.call_operand(target, args, span)
    }

    fn unqualified_call(&mut self, name: &'a ast::Name<'a>, args: ast::Exprs<'a>, span: Span) -> R<Expr<'a>> {
        let query = Query::new(self.key_of(&name.last)?, name.last.span);
        let found = self.lookup(query)?;
        if let (None, Some(symbol)) = (found, name.simple())
            && let Some(builtin) = table::find(self.text(symbol))
        {
            return self.operands(args).and_then(|args| self.builtin_call(builtin, args, span));
        }
        let uses = self.cx.dependent_uses;
        let set = match found.map(|found| self.found_operand(found, Qualifier::None, name, None)).transpose()? {
            Some(Operand::Overloads(set)) => *set,
            Some(other) => return self.operands(args).and_then(|args| self.call_operand(other, args, span)),
            None => {
                let given = name.last.args.map(|args| self.given_arguments(args)).transpose()?;
                Overloads {
                    key: query.key,
                    callables: &[],
                    given,
                    object: None,
                    named: None,
                    is_qualified: false,
                    is_address: false,
                    span: query.span,
                }
            }
        };
        let args = self.operands(args)?;
        let mut callables = set.callables;
        if self.is_cxx() && !found.is_some_and(|found| matches!(self.scopes[found.scope].kind, ScopeKind::Class(_))) {
            callables = self.with_associated(query.key, query.span, args, uses != self.cx.dependent_uses, callables);
        }
        if callables.is_empty() {
            return self.undeclared(Qualifier::None, query, "function");
        }
        self.call_overloads(&Overloads { callables, ..set }, args, span)
    }

    fn call_operand(&mut self, callee: Operand<'a>, args: &'a [Operand<'a>], span: Span) -> R<Expr<'a>> {
        let callee = match callee {
            Operand::Overloads(set) => return self.call_overloads(set, args, span),
            other => self.plain(other)?,
        };
        if let Some(class) = callee.ty.class()
            && let operators @ [_, ..] = self.member_functions(class, Key::Operator(Op::Call), span)?
        {
            return self.call_member(operators, callee, args, span);
        }
        let pointers = self.built_in_types(callee);
        let Some((ty, signature)) = pointers.into_iter().find_map(|ty| Some((ty, ty.pointee()?.signature()?))) else {
            let ty = self.type_name(callee.ty);
            let message = match callee.kind {
                ExprKind::Local(local) if let Some(name) = self.program.locals[local].name => {
                    format!("'{}' is a variable of type '{ty}', which is not a function", self.text(name))
                }
                _ => format!("'{ty}' is not a function"),
            };
            return self.error(callee.span, message);
        };
        let pointer = self.initialize(ty, Init::Copy(Operand::Expr(callee)), span)?;
        match pointer.kind {
            ExprKind::AddressOf(&ExprNode { kind: ExprKind::Function(function), .. }) => {
                self.call_function(function, None, args, false, span)
            }
            _ => self.call_indirectly(pointer, signature, None, args, span),
        }
    }

    fn call_indirectly(
        &mut self,
        pointer: Expr<'a>,
        signature: &Signature<'a>,
        this: Option<Expr<'a>>,
        args: &[Operand<'a>],
        span: Span,
    ) -> R<Expr<'a>> {
        self.check_count("this function", signature, signature.params.len(), args.len(), span)?;
        let mut values = Vec::from_iter(this);
        for (index, &arg) in args.iter().enumerate() {
            values.push(self.argument(signature.params.get(index).copied(), arg)?);
        }
        let ty = self.call_type(signature.result, span)?;
        Ok(self.result_of(
            self.prvalue(ExprKind::CallIndirect { pointer, args: self.slice(&values) }, ty, span),
            signature.result,
        ))
    }

    fn check_count(
        &mut self,
        name: &str,
        signature: &Signature<'a>,
        required: usize,
        count: usize,
        span: Span,
    ) -> R<()> {
        match signature.params.len() {
            _ if count < required => {
                self.error(span, format!("too few arguments: {name} takes {required}, and has {count}"))
            }
            most if count > most && !signature.variadic => {
                self.error(span, format!("too many arguments: {name} takes {most}, and has {count}"))
            }
            _ => Ok(()),
        }
    }

    fn call_through_member_pointer(
        &mut self,
        op: Op,
        object: &'a ast::Expr<'a>,
        pointer: &'a ast::Expr<'a>,
        args: ast::Exprs<'a>,
        span: Span,
    ) -> R<Expr<'a>> {
        let (object, pointer, args) = (self.expr(object)?, self.expr(pointer)?, self.operands(args)?);
        let (this, member) = self.member_pointer_object(op, object, pointer)?;
        let Some(signature) = member.signature() else {
            let data = self.data_through_pointer(op, object, pointer, span)?;
            return self.call_operand(Operand::Expr(data), args, span);
        };
        let is_lvalue = op == Op::ArrowStar || object.category == Category::LValue;
        let suits = this.ty.pointee().is_some_and(|object| signature.this_quals.includes(object.quals))
            && match signature.this_ref {
                Some(RefKind::LValue) => is_lvalue || signature.this_quals == Quals::CONST,
                Some(RefKind::RValue) => !is_lvalue,
                None => true,
            };
        self.fail_trial_if(!suits, span, "this member function for this object")?;
        let (function, adjustment) = self.split_member_pointer(pointer, self.types.pointer(member))?;
        self.call_indirectly(function, signature, Some(self.offset_in_bytes(this, adjustment, this.ty)), args, span)
    }

    fn destructor_call(
        &mut self,
        object: &'a ast::Expr<'a>,
        arrow: bool,
        name: &'a ast::Name<'a>,
        span: Span,
    ) -> R<Expr<'a>> {
        let object = self.member_object(object, arrow)?;
        self.check_destructor_name(object.ty, name)?;
        let Some(own) = object.ty.class() else {
            let is_scalar = !(object.ty.is_array() || object.ty.is_function() || object.ty.is_void());
            self.fail_trial_if(!is_scalar, span, "a destructor call for this type")?;
            return Ok(self.prvalue(ExprKind::Convert(object), self.types.void, span));
        };
        let class = match self.member_qualifier(own, name)? {
            Qualifier::Scope(scope) if let ScopeKind::Class(named) = self.scopes[scope].kind => named,
            _ => own,
        };
        let destructor = self.destructor(class, span)?;
        self.call_function(destructor, Some(object), &[], name.is_qualified(), span)
    }

    /// Fails a trial if `~Name` names another type than the object's.
    fn check_destructor_name(&mut self, object: Ty<'a>, name: &ast::Name<'a>) -> R<()> {
        let (Word::Destructor(symbol), false, Some(_)) = (name.last.word, name.is_qualified(), self.cx.trial) else {
            return Ok(());
        };
        let (key, span) = (Key::Name(symbol), name.last.span);
        let is_member = match object.class() {
            Some(class) => self.lookup_member(class, key, span)?.is_some(),
            None => false,
        };
        let is_other = matches!(self.lookup_entity(key, span)?,
            Some(Entity::Type(ty) | Entity::Arg(TemplateArg::Type(ty))) if !ty.same_unqualified(object) && !ty.is_dependent());
        self.fail_trial_if(is_other && !is_member, span, "the destructor of another type")
    }

    fn select_call(
        &mut self,
        set: &Overloads<'a>,
        args: &[Operand<'a>],
        span: Span,
    ) -> R<(FunctionId, Option<Expr<'a>>)> {
        let owner = |callable: &Callable| match *callable {
            Callable::Function(function) => self.program.functions[function].owner,
            Callable::Template(template) => self.program.templates[template].owner,
        };
        let class = set
            .callables
            .iter()
            .map(owner)
            .find_map(|owner| if let Owner::Class(class) = owner { Some(class) } else { None });
        // Only a call of a non-static member captures `this`, so at first just its type is taken.
        let object = set.object.or_else(|| {
            let object =
                class.and_then(|_| self.unevaluated(|s| s.this_pointer(set.span)).ok()?).map(|this| self.deref(this));
            object
                .filter(|object| object.ty.class().zip(class).is_some_and(|(own, class)| self.derives_from(own, class)))
        });
        let function = match set.callables {
            &[Callable::Function(only)] if !self.is_cxx() => only,
            callables => self.resolve(callables, &Call { object, given: set.given, ..Call::new(args, span) })?,
        };
        self.settle(set.span.first);
        self.check_access(set.named, Accessed::Function(function), span)?;
        match (set.object, &self.program.functions[function]) {
            (None, Function { has_this: true, .. })
                if object.is_none() && set.is_qualified && self.cx.trial.is_some() =>
            {
                self.error(span, format!("the member '{}' needs an object here", self.function_name(function)))
            }
            (None, &Function { has_this: true, owner: Owner::Class(class), .. }) => {
                Ok((function, Some(self.implicit_object(class, set.key, set.span)?)))
            }
            (object, _) => Ok((function, object)),
        }
    }

    fn call_overloads(&mut self, set: &Overloads<'a>, args: &[Operand<'a>], span: Span) -> R<Expr<'a>> {
        let (function, object) = self.select_call(set, args, span)?;
        self.call_function(function, object, args, set.is_qualified, span)
    }

    pub(super) fn call_member(
        &mut self,
        callables: &[Callable],
        object: Expr<'a>,
        args: &[Operand<'a>],
        span: Span,
    ) -> R<Expr<'a>> {
        let function = self.resolve(callables, &Call { object: Some(object), ..Call::new(args, span) })?;
        self.call_function(function, Some(object), args, false, span)
    }

    /// The member functions of an object that have this name.
    pub fn methods_named(&mut self, object: Expr<'a>, name: &str) -> R<&'a [Callable]> {
        let key = Key::Name(self.sources.intern(name));
        object.ty.class().map_or(Ok(&[]), |class| self.member_functions(class, key, object.span))
    }

    /// `object.name()`, or else `name(object)` by argument-dependent lookup, as for `begin` and `get`.
    pub fn call_by_protocol(
        &mut self,
        name: &str,
        is_member: bool,
        given: Option<&'a [Given<'a>]>,
        object: Expr<'a>,
    ) -> R<Expr<'a>> {
        let (key, span) = (Key::Name(self.sources.intern(name)), object.span);
        let callables = self.methods_named(object, name)?;
        let set = Overloads {
            key,
            callables,
            given,
            object: Some(object),
            named: None,
            is_qualified: false,
            is_address: false,
            span,
        };
        if is_member {
            return self.call_overloads(&set, &[], span);
        }
        let args = [Operand::Expr(object)];
        let free = self.with_associated(key, span, &args, true, &[]);
        if free.is_empty() {
            return self.error(span, format!("'{}' has no '{name}' function", self.type_name(object.ty)));
        }
        self.call_overloads(&Overloads { callables: free, object: None, ..set }, &args, span)
    }

    /// A launch matters only for the instance that it makes.
    pub(super) fn launch(&mut self, callee: &'a ast::Expr<'a>, args: ast::Exprs<'a>, span: Span) -> R<Expr<'a>> {
        if let (Operand::Overloads(set), args) = (self.any_operand(callee.without_parens())?, self.operands(args)?) {
            let (function, _) = self.select_call(set, args, span)?;
            self.use_function(function, span)?;
        }
        let id = self.refusal(Diagnostic::error(span, "launching a kernel from device code is not supported"));
        if self.is_device_only() {
            Err(Stop::Error(id))
        } else {
            Ok(self.prvalue(ExprKind::Refused(id), self.types.void, span))
        }
    }

    /// Checks that a function may be called or have its address taken, and makes sure that its type is whole.
    pub fn use_function(&mut self, function: FunctionId, span: Span) -> R<()> {
        if !self.cx.is_unevaluated && self.functions[function].first_use.is_none() {
            self.note_first_use(function, span);
        }
        let is_implicit = matches!(self.functions[function].synthesized, Some(Synthesized::Special(_)))
            && self.trivial_special(function).is_none();
        let has_auto = |s: &Self| s.program.functions[function].signature.result.has_auto();
        let Function { execution, span: declared, .. } = self.program.functions[function];
        if self.functions[function].is_deleted {
            return self.error_with(
                span,
                format!("'{}' is deleted", self.function_description(function)),
                declared,
                "declared here",
            );
        }
        if is_implicit || has_auto(self) {
            self.define_body(function, span);
        }
        match self.functions[function].error {
            Some(id) if is_implicit || has_auto(self) => return Err(Stop::Error(id)),
            _ if has_auto(self) => {
                return self.error(
                    span,
                    format!("'{}' is used before its return type is deduced", self.function_name(function)),
                );
            }
            _ => {}
        }
        if self.program.functions[function].is_host_only()
            && self.is_device_only()
            && self.functions[function].unavailable.is_none()
        {
            let diagnostic = Diagnostic::error(
                span,
                format!("device code cannot call the host function '{}'", self.function_name(function)),
            );
            return Err(self.stop(if self.is_library(declared.first) {
                diagnostic
            } else {
                diagnostic.note(declared, "declare it '__device__' or '__host__ __device__'")
            }));
        }
        // An implicit member is analysed once, for host and device.
        let is_host = self.cx.is_host
            || self.current_execution() == Some(Execution::HostDevice)
            || self.cx.body.function.is_some_and(|user| self.functions[user].synthesized.is_some());
        match execution {
            _ if self.cx.is_unevaluated => {}
            Execution::Kernel => self.schedule(function, span),
            _ if is_host => self.note_host_use(function, span),
            _ => {}
        }
        Ok(())
    }

    fn note_first_use(&mut self, function: FunctionId, span: Span) {
        let user = self.cx.body.function;
        self.functions[function].first_use = Some((span, user));
        let Function { instance, owner, is_library, .. } = self.program.functions[function];
        if self.is_templated(function) && !is_library {
            // A lambda is made with the function around it.
            let is_lambda = matches!(owner, Owner::Class(class) if self.program.classes[class].closure.is_some());
            let outer = user.map_or(0, |user| self.functions[user].instance_depth);
            self.functions[function].instance_depth = outer + usize::from(instance.is_some() || !is_lambda);
        }
    }

    /// The builtin that a function with no definition is a prototype of, as some programs write for their editors.
    fn redeclared_builtin(&self, function: FunctionId) -> Option<&'static Builtin> {
        let Function {
            name: FunctionName::Plain(name),
            owner: Owner::Namespace(NamespaceId::GLOBAL),
            instance: None,
            is_library: false,
            ..
        } = self.program.functions[function]
        else {
            return None;
        };
        self.functions[function].definition.is_none().then(|| table::find(self.text(name)))?
    }

    /// A call of a function that has been chosen. With `is_qualified` it is not virtual.
    pub fn call_function(
        &mut self,
        function: FunctionId,
        object: Option<Expr<'a>>,
        args: &[Operand<'a>],
        is_qualified: bool,
        span: Span,
    ) -> R<Expr<'a>> {
        self.check_access(object.and_then(|object| object.ty.class()), Accessed::Function(function), span)?;
        self.use_function(function, span)?;
        let Function { signature, owner, has_this, execution, builtin, .. } = self.program.functions[function];
        if execution == Execution::Kernel && !self.cx.is_unevaluated {
            return self.error(
                span,
                format!("the kernel '{}' can only be launched, with '<<<…>>>'", self.function_name(function)),
            );
        }
        let mut values = self.call_arguments(function, args, span)?;
        let ty = self.call_type(signature.result, span)?;
        if let Some(reason) = &self.functions[function].unavailable {
            let id = self.refusal(Diagnostic::error(
                span,
                format!("'{}' is not available: {reason}", self.function_name(function)),
            ));
            return Ok(self.result_of(self.prvalue(ExprKind::Refused(id), ty, span), signature.result));
        }
        if let Some(builtin) = builtin.or_else(|| self.redeclared_builtin(function)) {
            let args: Vec<_> = values.into_iter().map(Operand::Expr).collect();
            let call = self.builtin_call(builtin, &args, span)?;
            let are_alike =
                [call.ty, ty].iter().all(|&it| self.is_arithmetic(it)) || call.ty.is_pointer() && ty.is_pointer();
            if !(are_alike || call.ty.same_unqualified(ty) || ty.is_void()) {
                let message = format!("'{}' is a builtin with another result type", self.function_name(function));
                return self.error_with(span, message, self.program.functions[function].span, "declared here");
            }
            return Ok(self.convert(call, ty));
        }
        let mut before = None;
        match (object, owner) {
            (Some(object), Owner::Class(class)) if has_this => {
                let object = self.materialize(object).and_then(|object| self.base_part(object, class))?;
                if let (Some(_), [source]) = (self.trivial_special(function), &values[..]) {
                    return Ok(self.bytewise_assignment(object, self.deref(source), span));
                }
                values.insert(0, self.address_of(object));
            }
            _ => {
                before = object
                    .filter(|object| super::name::has_effects(object))
                    .map(|object| self.discarded(object))
                    .transpose()?
            }
        }
        let call =
            if has_this && !is_qualified { self.virtual_call(function, false, &mut values, ty, span) } else { None };
        let call = self.result_of(
            call.unwrap_or_else(|| self.prvalue(ExprKind::Call { function, args: self.slice(&values) }, ty, span)),
            signature.result,
        );
        Ok(before.map_or(call, |before| self.sequence(before, call)))
    }

    /// The type of the node for a call that returns `result`.
    fn call_type(&mut self, result: Ty<'a>, span: Span) -> R<Ty<'a>> {
        if result.is_class() && !self.cx.is_unevaluated {
            self.require_usable(result, span)?;
        }
        Ok(if result.is_class() { result } else { self.types.storage(result).unqualified() })
    }

    /// Converts the arguments, and adds the defaults of those that are left out.
    pub fn call_arguments(&mut self, function: FunctionId, args: &[Operand<'a>], span: Span) -> R<Vec<Expr<'a>>> {
        let signature = self.program.functions[function].signature;
        let required = self.functions[function].defaults.iter().rposition(Option::is_none).map_or(0, |last| last + 1);
        if args.len() != signature.params.len() {
            self.check_count(&format!("'{}'", self.function_name(function)), signature, required, args.len(), span)?;
        }
        let mut values = Vec::with_capacity(signature.params.len() + 1);
        for (index, &arg) in args.iter().enumerate() {
            values.push(self.argument(signature.params.get(index).copied(), arg)?);
        }
        for (index, &param) in signature.params.iter().enumerate().skip(args.len()) {
            let Some((tokens, scope)) = self.functions[function].defaults[index] else { continue };
            values.push(self.borrowing_function(scope, span, |s| {
                let default = s.parse_all(tokens, |p| p.value()).and_then(|default| s.argument_operand(default))?;
                s.argument(Some(param), default)
            })?);
        }
        Ok(values)
    }

    /// One argument. With no parameter it gets the default promotions.
    pub fn argument(&mut self, param: Option<Ty<'a>>, arg: Operand<'a>) -> R<Expr<'a>> {
        let ty = match (param, arg) {
            (Some(ty), _) => ty,
            (None, Operand::Expr(expr)) if expr.ty.opaque().is_some() => expr.ty,
            (None, _) => match self.plain(arg)? {
                expr if expr.ty.is_float() => self.types.float(FloatKind::Double),
                expr if expr.ty.is_void() => return self.error(expr.span, "an argument cannot be 'void'"),
                expr => self.types.decayed(self.promoted_type(expr)),
            },
        };
        let value = self.initialize(ty, Init::Copy(arg), arg.span())?;
        if self.program.is_passed_by_address(ty) { self.materialize(value) } else { Ok(value) }
    }

    /// The overloads of a name that sema itself calls, such as `operator new`.
    pub(super) fn global_functions(&mut self, key: Key, span: Span) -> R<&'a [Callable]> {
        let query = Query::new(key, span);
        match self.lookup_in(ScopeId::GLOBAL, query)?.map(|found| found.entity) {
            Some(Entity::Overloads(callables)) => Ok(callables),
            _ => self.undeclared(Qualifier::None, query, "function"),
        }
    }
}
