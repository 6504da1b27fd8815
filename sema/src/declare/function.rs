//! Declarations of functions. Bodies wait as tokens until they are needed.

use rcuda_builtins::table;
use rcuda_frontend::syntax::{self as ast, Attribute, BaseType, FunctionTail, Op, Storage, Tokens, Word};
use rcuda_frontend::token::Span;

use crate::budget::Work;
use crate::class::Synthesized;
use crate::context::{R, Sema};
use crate::kernel::is_launch_attribute;
use crate::names::{Callable, Entity, Key, ScopeId, ScopeKind};
use crate::tree::*;

/// Where a function is declared.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    pub owner: Owner,
    pub is_extern_c: bool,
    /// Whether it is written inside a class, so that a body makes it inline.
    pub is_in_class: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Definition<'a> {
    /// The scope around the parameters.
    pub scope: ScopeId,
    pub suffix: &'a ast::FunctionSuffix<'a>,
    pub body: Tokens<'a>,
}

pub(crate) struct FunctionInfo<'a> {
    pub key: Key,
    /// Each parameter's default argument, and the scope that it was written in.
    pub defaults: Vec<Option<(Tokens<'a>, ScopeId)>>,
    pub definition: Option<Definition<'a>>,
    pub synthesized: Option<Synthesized>,
    /// What a pointer to this virtual function holds, once one has been taken.
    pub dispatcher: Option<FunctionId>,
    /// Its parameter list with what follows, and the scope around that.
    pub suffix: Option<(&'a ast::FunctionSuffix<'a>, ScopeId)>,
    /// Launch attributes, each with the scope that it was written in.
    pub launch: Vec<(Attribute<'a>, ScopeId)>,
    /// Why device code cannot call it.
    pub unavailable: Option<String>,
    /// Where it was first used, and by what function.
    pub first_use: Option<(Span, Option<FunctionId>)>,
    /// The first error in its body.
    pub error: Option<RefusalId>,
    /// Whether analysis of the body has begun.
    pub is_started: bool,
    pub is_scheduled: bool,
    pub is_deleted: bool,
    pub is_explicit: bool,
    pub is_virtual: bool,
    pub is_pure: bool,

    pub is_specialized: bool,
    pub is_instantiated: bool,
    pub is_extern_instance: bool,
}

impl FunctionInfo<'_> {
    pub fn new(key: Key, params: usize) -> Self {
        Self {
            key,
            defaults: vec![None; params],
            definition: None,
            synthesized: None,
            dispatcher: None,
            suffix: None,
            launch: Vec::new(),
            unavailable: None,
            first_use: None,
            error: None,
            is_started: false,
            is_scheduled: false,
            is_deleted: false,
            is_explicit: false,
            is_virtual: false,
            is_pure: false,

            is_specialized: false,
            is_instantiated: false,
            is_extern_instance: false,
        }
    }
}

impl Execution {
    /// The space of a function that is declared in both of these.
    pub(crate) fn merged(self, other: Execution) -> Execution {
        match (self, other) {
            _ if self == other => self,
            (Execution::Kernel, _) | (_, Execution::Kernel) => Execution::Kernel,
            _ => Execution::HostDevice,
        }
    }
}

impl<'a> Function<'a> {
    /// An inline function for host and device, as sema makes its own.
    pub(crate) fn new(name: FunctionName<'a>, owner: Owner, signature: &'a Signature<'a>, span: Span) -> Self {
        Self {
            name,
            owner,
            span,
            signature,
            instance: None,
            symbol: None,
            has_this: matches!(owner, Owner::Class(_)),
            execution: Execution::HostDevice,
            linkage: Linkage::Shared,
            inlining: Inlining::Hint,
            is_constexpr: true,
            is_noreturn: false,
            is_library: false,
            builtin: None,
            kernel: KernelProperties::default(),
            body: None,
        }
    }
}

impl<'a> Sema<'a> {
    pub fn add_function(&mut self, function: Function<'a>, info: FunctionInfo<'a>) -> FunctionId {
        self.spend(Work::Record, 2);
        self.functions.push(info);
        self.program.functions.push(function)
    }

    /// `scope` is the one that the declaration's name belongs to.
    pub fn site_of(&self, declaration: &ast::TypeId<'a>, scope: ScopeId) -> Site {
        let is_unqualified = declaration.declarator.name.is_none_or(|name| !name.is_qualified());
        let is_free = is_unqualified
            && (declaration.specifiers.is_friend || !matches!(self.scopes[scope].kind, ScopeKind::Class(_)));
        let owner = self.owner_of_scope(if is_free { self.enclosing_namespace() } else { scope });
        Site {
            owner,
            is_extern_c: self.cx.is_extern_c || !self.is_cxx(),
            is_in_class: is_unqualified && self.declaring_class().is_some(),
        }
    }

    /// What a declarator's name is filed under.
    pub fn declared_key(&mut self, name: &ast::Name<'a>, specs: &ast::Specifiers<'a>) -> R<Key> {
        match (name.last.word, specs.base) {
            (Word::Ident(_), BaseType::None) => Ok(Key::Constructor),
            _ => self.key_of(&name.last),
        }
    }

    /// Analyses a function's declaration, and declares nothing.
    pub fn describe_function(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        base: Ty<'a>,
        tail: FunctionTail<'a>,
        site: Site,
    ) -> R<(Function<'a>, FunctionInfo<'a>)> {
        let (specs, declarator, span) = (&declaration.specifiers, &declaration.declarator, declaration.span);
        let Some(written) = declarator.name else { return self.error(span, "a function needs a name") };
        let key = self.declared_key(written, specs)?;
        let name = match written.last.word {
            Word::Conversion(id) => {
                let ty = self.type_id(id);
                FunctionName::Conversion(self.or_opaque(ty, id.span)?)
            }
            Word::Operator(op) => FunctionName::Operator(op.spelling()),
            _ if let Key::Name(symbol) = key => FunctionName::Plain(symbol),
            Word::Ident(_) => FunctionName::Constructor,
            _ => FunctionName::Destructor,
        };
        let is_member = matches!(site.owner, Owner::Class(_));
        if !is_member && !matches!(name, FunctionName::Plain(_) | FunctionName::Operator(_)) {
            return self.error(span, "this function needs a return type, or a class to belong to");
        }
        let (ty, parameters) =
            self.declared_type(if let FunctionName::Conversion(ty) = name { ty } else { base }, declarator)?;
        let Some(signature) = ty.signature() else { return self.error(span, "expected a function") };
        let is_allocation = matches!(key, Key::Operator(Op::New | Op::NewArray | Op::Delete | Op::DeleteArray));
        let is_library = self.is_library(span.first);
        let is_inline =
            specs.is_inline || specs.is_constexpr || site.is_in_class && !matches!(tail, FunctionTail::None);
        let mut function = Function {
            has_this: is_member && specs.storage != Storage::Static && !is_allocation,
            execution: self.execution_of(declaration),
            linkage: match () {
                _ if !is_member && specs.storage == Storage::Static || self.is_unit_local(site.owner) => {
                    Linkage::Internal
                }
                _ if is_inline && (self.is_cxx() || specs.storage != Storage::Extern) => Linkage::Shared,
                _ if self.is_in_template(site.owner) || is_library && matches!(tail, FunctionTail::Body(_)) => {
                    Linkage::Shared
                }
                _ => Linkage::External,
            },
            inlining: if is_inline || is_library { Inlining::Hint } else { Inlining::Default },
            is_constexpr: specs.is_constexpr,
            is_library,
            ..Function::new(name, site.owner, signature, span)
        };
        if let (FunctionName::Plain(symbol), true) =
            (name, site.is_extern_c && !is_member && !self.has_attribute(declaration, "overloadable"))
        {
            function.symbol = Some(symbol);
        }
        let mut info = FunctionInfo::new(key, signature.params.len());
        for (slot, param) in info.defaults.iter_mut().zip(&parameters.list) {
            *slot = param.syntax.default.map(|tokens| (tokens, self.cx.scope));
        }
        (info.is_explicit, info.is_virtual) = (specs.is_explicit, specs.is_virtual);
        info.suffix = declarator.function().map(|suffix| (suffix, self.cx.scope));
        (info.is_deleted, info.is_pure) = (matches!(tail, FunctionTail::Delete), matches!(tail, FunctionTail::Pure));
        self.read_function_attributes(&mut function, &mut info, declaration)?;
        if self.is_opencl() {
            self.check_opencl_function(&function, &parameters.list)?;
        }
        self.check_kernel_signature(&function, declaration)?;
        Ok((function, info))
    }

    fn read_function_attributes(
        &mut self,
        function: &mut Function<'a>,
        info: &mut FunctionInfo<'a>,
        declaration: &ast::TypeId<'a>,
    ) -> R<()> {
        function.is_noreturn |= declaration.specifiers.is_noreturn;
        if let Some(label) = declaration.declarator.label {
            let label = self.string_text(label)?;
            function.symbol = Some(self.sources.intern(&label));
        }
        for &attribute in declaration.specifiers.attributes.iter().chain(declaration.declarator.attributes) {
            match self.attribute_name(&attribute) {
                "always_inline" => function.inlining = Inlining::Always,
                "noinline" => function.inlining = Inlining::Never,
                "noreturn" => function.is_noreturn = true,
                "unavailable" => info.unavailable = Some(self.attribute_text(attribute)?),
                "rcuda_builtin" => match table::find(&self.attribute_text(attribute)?) {
                    None => return self.error(attribute.name.span(), "there is no builtin of this name"),
                    builtin => function.builtin = builtin,
                },
                name if is_launch_attribute(name) => info.launch.push((attribute, self.cx.scope)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds the attributes of another declaration of `id`.
    pub fn add_function_attributes(&mut self, id: FunctionId, declaration: &ast::TypeId<'a>) -> R<()> {
        let Function { name, owner, signature, span, inlining, .. } = self.program.functions[id];
        let (mut new, mut info) =
            (Function { inlining, ..Function::new(name, owner, signature, span) }, FunctionInfo::new(Key::This, 0));
        self.read_function_attributes(&mut new, &mut info, declaration)?;
        let function = &mut self.program.functions[id];
        (function.inlining, function.symbol) = (new.inlining, new.symbol.or(function.symbol));
        function.is_noreturn |= new.is_noreturn;
        self.functions[id].launch.append(&mut info.launch);
        Ok(())
    }

    pub(super) fn function_declaration(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        base: Ty<'a>,
        tail: FunctionTail<'a>,
    ) -> R<()> {
        let Some(name) = declaration.declarator.name else {
            return self.error(declaration.span, "a function needs a name");
        };
        let befriending = self.declaring_class().filter(|_| declaration.specifiers.is_friend);
        if let Some(class) = befriending {
            self.note_friend(class);
            if name.is_qualified() || name.last.args.is_some() {
                return Ok(());
            }
        }
        if name.last.args.is_some() && !matches!(declaration.specifiers.base, BaseType::None) {
            return self.error(name.span, "a specialisation needs 'template <>' before it");
        }
        let (target, inside) = self.target_scope(name)?;
        self.in_scope(inside, |s| {
            let site = s.site_of(declaration, target);
            let home = match site.owner {
                Owner::Namespace(namespace) => s.namespace_scopes[namespace],
                _ => target,
            };
            let (function, info) = s.describe_function(declaration, base, tail, site)?;
            let key = info.key;
            let id = match s.earlier_declaration(home, &function, key, tail)? {
                Some(old) => s.merge_declarations(old, function, info),
                None if name.is_qualified() => {
                    return s
                        .error(name.span, format!("no '{}' with this signature was declared there", s.key_text(key)));
                }
                None => s.first_declaration(
                    home,
                    function,
                    info,
                    befriending.filter(|_| !matches!(tail, FunctionTail::None)),
                )?,
            };
            if s.place() == rcuda_frontend::parse::Place::Block {
                s.declare_in(target, key, Entity::Callable(Callable::Function(id)), name.span.first);
            }
            s.redeclare_function(id, declaration, tail)
        })
    }

    /// The function that this one declares again. A library function gives way to a definition for the device.
    fn earlier_declaration(
        &mut self,
        scope: ScopeId,
        function: &Function<'a>,
        key: Key,
        tail: FunctionTail<'a>,
    ) -> R<Option<FunctionId>> {
        for old in self.declared_in(scope, key) {
            let Entity::Callable(Callable::Function(id)) = old.entity else { continue };
            let earlier = &self.program.functions[id];
            let is_same = earlier.name == function.name && earlier.signature.same_overload(function.signature);
            if !is_same && (self.is_cxx() || function.symbol.is_none())
                || earlier.owner != function.owner && !earlier.is_library
            {
                continue;
            }
            if earlier.is_library && !function.is_library {
                if matches!(tail, FunctionTail::None) && is_same || function.execution == Execution::Host {
                    return Ok(Some(id));
                }
                self.replace_library(scope, key, old.from);
                continue;
            }
            let (old_type, new_type) =
                (self.types.function(*self.program.functions[id].signature), self.types.function(*function.signature));
            if !self.are_compatible(old_type, new_type)
                && !function.signature.result.has_auto()
                && new_type.opaque_part().is_none()
            {
                let message = format!("'{}' was declared before with another type", self.key_text(key));
                return self.error_with(function.span, message, self.program.functions[id].span, "declared here");
            }
            return Ok(Some(id));
        }
        Ok(None)
    }

    fn merge_declarations(&mut self, id: FunctionId, new: Function<'a>, info: FunctionInfo<'a>) -> FunctionId {
        let function = &mut self.program.functions[id];
        if function.is_library && !new.is_library {
            // The user's own host version stays out of sight, so that device code keeps the library's.
            return if new.execution == Execution::Host { self.add_function(new, info) } else { id };
        }
        if function.signature.is_unprototyped() {
            function.signature = new.signature;
            self.functions[id].defaults = info.defaults;
        } else {
            self.functions[id].defaults.iter_mut().zip(info.defaults).for_each(|(old, new)| *old = old.or(new));
        }
        if function.linkage == Linkage::External && new.linkage == Linkage::Shared && self.options.language.is_cxx() {
            function.linkage = Linkage::Shared;
        }
        id
    }

    fn first_declaration(
        &mut self,
        scope: ScopeId,
        function: Function<'a>,
        info: FunctionInfo<'a>,
        friend_of: Option<ClassId>,
    ) -> R<FunctionId> {
        let (key, span, owner) = (info.key, function.span, function.owner);
        let identity = (scope, key, function.signature.params);
        let id = match self.hidden_friends.get(&identity).filter(|_| friend_of.is_none()) {
            Some(&friend) => self.merge_declarations(friend, function, info),
            None => self.add_function(function, info),
        };
        match (friend_of, owner) {
            (Some(class), _) => {
                self.classes[class].friends.entry(key).or_default().push(Callable::Function(id));
                self.hidden_friends.insert(identity, id);
            }
            (None, owner) => {
                self.declare_callable(scope, key, Callable::Function(id), span)?;
                if let Owner::Class(class) = owner {
                    self.classes[class].methods.push(id);
                }
            }
        }
        Ok(id)
    }

    pub fn declare_callable(&mut self, scope: ScopeId, key: Key, callable: Callable, span: Span) -> R<()> {
        if self.declared_in(scope, key).iter().all(|old| matches!(old.entity, Entity::Callable(_))) {
            self.declare_in(scope, key, Entity::Callable(callable), span.first);
            return Ok(());
        }
        let declared = self.scopes[scope].names.entry(key).or_default();
        let (overloads, others) =
            std::mem::take(declared).into_iter().partition(|old| matches!(old.entity, Entity::Callable(_)));
        *declared = others;
        let result = self.declare_checked(scope, key, Entity::Callable(callable), span);
        self.scopes[scope].names.entry(key).or_default().extend::<Vec<_>>(overloads);
        result
    }

    /// Takes from a declaration of `id` its execution space, its attributes and any body.
    pub fn redeclare_function(
        &mut self,
        id: FunctionId,
        declaration: &'a ast::TypeId<'a>,
        tail: FunctionTail<'a>,
    ) -> R<()> {
        let span = declaration.span;
        if self.program.functions[id].is_library && !self.is_library(span.first) && !self.functions[id].is_specialized {
            return Ok(());
        }
        if self.program.functions[id].span != span {
            self.add_function_attributes(id, declaration)?;
            let (stated, is_specialized) = (self.stated_execution(declaration), self.functions[id].is_specialized);
            let execution = &mut self.program.functions[id].execution;
            *execution =
                stated.map_or(*execution, |stated| if is_specialized { stated } else { stated.merged(*execution) });
        }
        match (tail, declaration.declarator.function()) {
            (FunctionTail::Default, _) => self.default_function(id, span),
            (FunctionTail::Delete, _) => {
                self.functions[id].is_deleted = true;
                Ok(())
            }
            (FunctionTail::Body(body), Some(suffix)) => {
                self.attach_body(id, Definition { scope: self.cx.scope, suffix, body }, declaration)
            }
            _ => Ok(()),
        }
    }

    fn attach_body(&mut self, id: FunctionId, definition: Definition<'a>, declaration: &ast::TypeId<'a>) -> R<()> {
        let is_replayed =
            self.scope_chain(definition.scope).any(|scope| self.scopes[scope].kind == ScopeKind::Template);
        if let Some(old) = self.functions[id].definition {
            let is_host = self.is_host_function(declaration);
            let is_overload = self.program.functions[id].execution == Execution::HostDevice
                && self.stated_execution(declaration) != Some(Execution::HostDevice);
            match () {
                _ if self.functions[id].is_specialized && is_replayed => return Ok(()),
                // Clang lets a host function and a device function share a signature.
                _ if is_overload && is_host => return Ok(()),
                _ if is_overload => {}
                _ => {
                    return self.redefinition(
                        self.functions[id].key,
                        declaration.span,
                        old.suffix.params.previous().pos,
                    );
                }
            }
        }
        self.functions[id].definition = Some(definition);
        let function = &mut self.program.functions[id];
        if function.signature.is_unprototyped() && !self.options.language.is_cxx() {
            function.signature = self.arena.alloc(Signature { variadic: false, ..*function.signature });
        }
        if !is_replayed && !self.is_library(declaration.span.first) {
            self.schedule(id, declaration.span);
        }
        Ok(())
    }

    /// Has the body checked, and a kernel emitted, once all declarations are known.
    pub fn schedule(&mut self, function: FunctionId, at: Span) {
        if !std::mem::replace(&mut self.functions[function].is_scheduled, true) {
            self.scheduled.push((function, at));
        }
    }
}
