//! What one declaration says of a function. It adds no name to any scope, so templates and lambdas use it too.

use rcuda_builtins::table;
use rcuda_frontend::syntax::{self as ast, Attribute, BaseType, FunctionTail, Op, Storage, Tokens, Word};
use rcuda_frontend::token::Span;

use crate::budget::Work;
use crate::class::Synthesized;
use crate::context::{R, Sema};
use crate::kernel::is_launch_attribute;
use crate::names::{Key, ScopeId, ScopeKind};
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
    /// How many instances lead to it by first uses, with itself.
    pub instance_depth: usize,
    /// The first error in its body.
    pub error: Option<RefusalId>,
    /// `None` until it is asked for.
    pub is_noexcept: Option<bool>,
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
            instance_depth: 0,
            error: None,
            is_noexcept: None,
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
    /// Device code may call a `constexpr` function whatever its execution space.
    pub(crate) fn is_host_only(&self) -> bool {
        self.execution == Execution::Host && !self.is_constexpr
    }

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
                let scope = self.new_scope(ScopeKind::Prototype);
                let ty = self.in_scope(scope, |s| s.type_id(id));
                FunctionName::Conversion(self.or_opaque(ty, None, id.span)?)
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
        let base = if let FunctionName::Conversion(ty) = name { ty } else { self.in_signature(base, specs)? };
        let (ty, parameters) = self.declared_type(base, &self.without_noexcept(declarator))?;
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
}
