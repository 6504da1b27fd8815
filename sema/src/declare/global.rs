//! Variables of static storage duration. Their initial values are computed here, since a device has no start-up code.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::parse::Place;
use rcuda_frontend::syntax::{self as ast, Storage, Tokens};
use rcuda_frontend::token::{Span, Symbol};

use crate::budget::Work;
use crate::constant;
use crate::context::{Context, Demand, R, Sema, Stop};
use crate::init::Init;
use crate::names::{Entity, Key, ScopeId, Variable};
use crate::tree::*;

/// What is still to be analysed of a variable's definition.
#[derive(Clone, Copy)]
pub(crate) enum Pending<'a> {
    Written { declaration: &'a ast::TypeId<'a>, initializer: Option<Tokens<'a>>, scope: ScopeId },
    Value(Expr<'a>),
    VirtualTable(ClassId, usize),
}

#[derive(Default)]
pub(crate) struct GlobalInfo<'a> {
    pub pending: Option<Pending<'a>>,
    /// The literal that stands for a load of a scalar constant.
    pub literal: Option<Expr<'a>>,
    /// For a local constant, the automatic variable that it stands for.
    pub automatic: Option<LocalId>,
    /// Why its definition failed.
    pub error: Option<RefusalId>,
    pub is_string: bool,
    pub has_initializer: bool,
    /// Whether it was explicitly specialised or instantiated, and so is emitted though it belongs to a template.
    pub is_specialized: bool,
}

impl<'a> Sema<'a> {
    /// Unnamed, read-only data, which has no value yet.
    pub fn new_global(&mut self, ty: Ty<'a>, span: Span) -> GlobalId {
        self.spend(Work::Record, 1);
        self.sync_globals();
        self.globals.push(GlobalInfo::default());
        self.program.globals.push(Global {
            name: None,
            owner: Owner::Namespace(NamespaceId::GLOBAL),
            span,
            instance: None,
            symbol: None,
            ty,
            align: self.program.align_of(ty),
            memory: Memory::ReadOnly,
            linkage: Linkage::Internal,
            is_defined: true,
            is_constant: true,
            value: None,
        })
    }

    /// Catches up with the globals that the constant evaluator has made for temporaries.
    pub fn sync_globals(&mut self) {
        while self.globals.next_id() < self.program.globals.next_id() {
            self.globals.push(GlobalInfo::default());
        }
    }

    pub fn static_variable(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        base: Ty<'a>,
        initializer: Option<Tokens<'a>>,
    ) -> R<GlobalId> {
        let (span, is_local) = (declaration.span, self.place() == Place::Block);
        let Some((written, name)) = declaration.declarator.name.and_then(|name| Some((name, name.last.symbol()?)))
        else {
            return self.error(span, "a variable needs a name");
        };
        let (target, inside) = self.target_scope(written)?;
        let ty = self.in_scope(inside, |s| s.variable_type(declaration, base)).map(|ty| self.static_type(ty))?;
        if let Some(value) = self.attribute(declaration, "rcuda_value").and_then(|attribute| attribute.args) {
            self.declare(Key::Name(name), Entity::Expression(ty, value), span)?;
            return Ok(self.new_global(ty, span));
        }
        // A block's `extern` names a variable of the namespace, but dynamic shared memory may take any type each time.
        let is_extern = declaration.specifiers.storage == Storage::Extern;
        let home = if is_local && is_extern && self.memory_of(declaration) != Memory::Shared {
            self.enclosing_namespace()
        } else {
            target
        };
        let global = match self.earlier_variable(home, name, ty, declaration)? {
            Some(global) => global,
            None if written.is_qualified() => {
                return self.error(span, format!("no variable '{}' was declared there", self.text(name)));
            }
            None => {
                let global = self.describe_variable(declaration, name, ty, home)?;
                let global = self.same_symbol(global, name, declaration)?;
                self.declare_checked(home, Key::Name(name), Entity::Variable(Variable::Global(global)), span)?;
                global
            }
        };
        if home != target {
            self.declare(Key::Name(name), Entity::Variable(Variable::Global(global)), span)?;
        }
        self.in_scope(inside, |s| s.add_definition(global, declaration, initializer)).map(|()| global)
    }

    /// An instance of a variable template. The current scope binds its parameters.
    pub fn instantiate_variable(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        initializer: Option<Tokens<'a>>,
    ) -> R<GlobalId> {
        let base = self.base_type(&declaration.specifiers)?;
        let ty = self.variable_type(declaration, base)?;
        let Some(name) = declaration.declarator.name.and_then(|name| name.last.symbol()) else {
            return self.error(declaration.span, "a variable needs a name");
        };
        let global = self.describe_variable(declaration, name, ty, self.declaring_scope())?;
        self.program.globals[global].is_defined = true;
        self.globals[global].pending = Some(Pending::Written { declaration, initializer, scope: self.cx.scope });
        Ok(global)
    }

    pub(super) fn variable_type(&mut self, declaration: &'a ast::TypeId<'a>, base: Ty<'a>) -> R<Ty<'a>> {
        let (ty, _) = self.declared_type(base, &declaration.declarator)?;
        if ty.is_void() {
            return self.error(declaration.span, "a variable cannot have type 'void'");
        }
        Ok(if declaration.specifiers.is_constexpr { ty.qualified(Quals::CONST) } else { ty })
    }

    fn earlier_variable(
        &mut self,
        scope: ScopeId,
        name: Symbol,
        ty: Ty<'a>,
        declaration: &ast::TypeId<'a>,
    ) -> R<Option<GlobalId>> {
        for old in self.declared_in(scope, Key::Name(name)) {
            let Entity::Variable(Variable::Global(global)) = old.entity else { continue };
            let known = self.program.globals[global].ty;
            if self.is_library(old.from) != self.is_library(declaration.span.first) {
                continue;
            }
            if !self.are_compatible(known, ty) && !known.has_auto() && !ty.has_auto() && ty.opaque_part().is_none() {
                let message =
                    format!("'{}' was declared before with the type '{}'", self.text(name), self.type_name(known));
                return self.error_with(declaration.span, message, self.program.globals[global].span, "declared here");
            }
            if known.is_unbounded_array() {
                self.program.globals[global].ty = ty;
            }
            return Ok(Some(global));
        }
        Ok(None)
    }

    /// The variable that another namespace declares with the unmangled symbol of `new`, or else `new` itself.
    fn same_symbol(&mut self, new: GlobalId, name: Symbol, declaration: &ast::TypeId<'a>) -> R<GlobalId> {
        let Global { owner, symbol, ty, memory, linkage, span, .. } = self.program.globals[new];
        let is_unmangled = symbol.map_or(owner == Owner::Namespace(NamespaceId::GLOBAL), |symbol| symbol == name);
        if !is_unmangled || linkage == Linkage::Internal || memory == Memory::Shared {
            return Ok(new);
        }
        Ok(self.earlier_variable(self.unmangled, name, ty, declaration)?.unwrap_or_else(|| {
            self.declare_in(self.unmangled, Key::Name(name), Entity::Variable(Variable::Global(new)), span.first);
            new
        }))
    }

    fn describe_variable(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        name: Symbol,
        ty: Ty<'a>,
        scope: ScopeId,
    ) -> R<GlobalId> {
        let memory = if self.is_opencl() { crate::opencl::memory_of(ty) } else { self.memory_of(declaration) };
        let (specs, span) = (&declaration.specifiers, declaration.span);
        let is_extern = specs.storage == Storage::Extern;
        if specs.is_thread_local && memory != Memory::Host {
            return self.unsupported(span, "'thread_local' in device code is");
        }
        let owner = if is_extern {
            self.owner_of_scope(self.enclosing_namespace())
        } else {
            self.owner_in(scope, Some(Ok(name)))
        };
        let is_local = matches!(owner, Owner::Function { .. });
        if is_local && matches!(memory, Memory::Constant | Memory::Managed) && specs.storage != Storage::Static {
            return self.error(span, "a '__constant__' or '__managed__' variable in a function must be 'static'");
        }
        let is_static =
            specs.storage == Storage::Static || self.is_cxx() && ty.quals.is_const && !is_extern && !specs.is_inline;
        let linkage = match owner {
            _ if is_local || self.is_unit_local(owner) || self.is_library(span.first) => Linkage::Internal,
            Owner::Namespace(_) if is_static => Linkage::Internal,
            _ if specs.is_inline || specs.is_constexpr || self.is_in_template(owner) => Linkage::Shared,
            _ => Linkage::External,
        };
        let label = declaration.declarator.label.map(|label| self.string_text(label)).transpose()?;
        let is_unmangled = matches!(owner, Owner::Namespace(_)) && (self.cx.is_extern_c || !self.is_cxx());
        let symbol = label.map(|label| self.sources.intern(&label)).or(is_unmangled.then_some(name));
        let global = self.new_global(ty, span);
        let variable = &mut self.program.globals[global];
        *variable = Global {
            name: Some(name),
            owner,
            symbol,
            memory,
            linkage,
            is_defined: false,
            is_constant: false,
            ..*variable
        };
        Ok(global)
    }

    fn add_definition(
        &mut self,
        global: GlobalId,
        declaration: &'a ast::TypeId<'a>,
        initializer: Option<Tokens<'a>>,
    ) -> R<()> {
        let (specs, span) = (&declaration.specifiers, declaration.span);
        let Global { owner, ty, is_defined, span: first, .. } = self.program.globals[global];
        if self.has_memory_space(declaration) {
            self.program.globals[global].memory = self.memory_of(declaration);
        }
        let is_in_class = matches!(owner, Owner::Class(_)) && first == span;
        if initializer.is_none() && (specs.storage == Storage::Extern || is_in_class && !specs.is_inline) {
            // Only a declaration. Its alignment still matters, above all for dynamic shared memory.
            let element = ty.flattened().0;
            let natural = if !is_in_class && self.is_complete(element, span) == Ok(true) {
                self.program.align_of(element)
            } else {
                1
            };
            self.program.globals[global].align =
                self.requested_alignment(declaration)?.max(natural).max(self.program.globals[global].align);
            return Ok(());
        }
        let had_initializer = self.globals[global].has_initializer;
        match initializer {
            _ if self.globals[global].is_specialized => return Ok(()),
            // C's tentative definitions, and the definition of a member that was initialised in its class.
            None if is_defined && (!self.is_cxx() || had_initializer && matches!(owner, Owner::Class(_))) => {
                return Ok(());
            }
            _ if had_initializer || is_defined && self.is_cxx() => {
                return self.redefinition(
                    self.program.globals[global].name.map_or(Key::This, Key::Name),
                    span,
                    first.first,
                );
            }
            _ => {}
        }
        self.program.globals[global].is_defined = true;
        self.globals[global].has_initializer = initializer.is_some();
        self.globals[global].pending = Some(Pending::Written { declaration, initializer, scope: self.cx.scope });
        // A member may need its class to be complete, and in C a tentative definition may precede its type's.
        let waits = is_in_class
            || self.is_library(span.first)
            || !self.is_cxx() && initializer.is_none() && self.place() != Place::Block;
        if !waits {
            self.define_variable(global, span);
        }
        match self.globals[global].error {
            Some(id) if self.place() == Place::Block => Err(Stop::Error(id)),
            _ => Ok(()),
        }
    }

    /// Analyses what is pending of a variable, so that its type is whole and its value known.
    pub fn define_variable(&mut self, global: GlobalId, at: Span) {
        self.sync_globals();
        if let Global { is_defined: false, owner: Owner::Class(class), name: Some(name), .. } =
            self.program.globals[global]
        {
            self.load_outer_members(class, Key::Name(name), at);
        }
        let Some(pending) = self.globals[global].pending.take() else { return };
        let is_host = self.program.globals[global].memory == Memory::Host;
        let scope = if let Pending::Written { scope, .. } = pending { scope } else { ScopeId::GLOBAL };
        let is_templated = self.in_scope(scope, |s| s.is_in_template_scope());
        let cx = Context { is_host: is_host && (!is_templated || self.cx.is_host), ..Context::at(scope) };
        let result = self.demand(Demand::Global(global), at, cx, |s| match pending {
            Pending::Written { declaration, initializer, .. } => {
                s.initialize_variable(global, declaration, initializer)
            }
            Pending::Value(value) => s.store_value(global, value),
            Pending::VirtualTable(class, index) => s.fill_virtual_table(global, class, index),
        });
        if let Err(stop) = result {
            let id = self.error_of(stop, at);
            self.globals[global].error = Some(id);
            match pending {
                Pending::Written { initializer, .. } if is_host => {
                    initializer.into_iter().for_each(|tokens| self.note_host_failure(tokens.span(), id))
                }
                _ => self.report(id),
            }
        }
    }

    fn initialize_variable(
        &mut self,
        global: GlobalId,
        declaration: &'a ast::TypeId<'a>,
        initializer: Option<Tokens<'a>>,
    ) -> R<()> {
        let Global { ty, memory, .. } = self.program.globals[global];
        let span = declaration.span;
        self.cx.is_constexpr = declaration.specifiers.is_constexpr;
        let may_be_constant = ty.quals.is_const && !ty.quals.is_volatile || declaration.specifiers.is_constexpr;
        if memory == Memory::Host
            && !may_be_constant
            && !ty.has_auto()
            && !ty.is_unbounded_array()
            && !self.host.has_kernel_templates()
        {
            return Ok(());
        }
        if memory == Memory::Shared && ty.is_unbounded_array() && self.is_cxx() {
            return self.error(span, "a '__shared__' array needs a size, or 'extern' if the launch gives that");
        }
        if let Some(tokens) = initializer.filter(|_| memory == Memory::Shared) {
            return self.error(tokens.span(), "a '__shared__' variable cannot have an initialiser");
        }
        // Storage starts as zero bytes, which is not what a null pointer to a member is.
        let has_nulls = memory != Memory::Shared && self.is_complete(ty, span) == Ok(true) && !self.is_zeroable(ty);
        let init = initializer.map_or(Ok(if has_nulls { Init::Value } else { Init::Default }), |tokens| {
            self.parse_all(tokens, |p| p.initializer()).and_then(|init| self.init_of(init))
        })?;
        let ty = match ty.is_unbounded_array() && initializer.is_none() && !self.is_cxx() {
            true => self.types.array(ty.element(), Some(1)),
            false => self.deduced_type(declaration, ty, init)?,
        };
        self.program.globals[global].ty = ty;
        let value = self.initialize_static(ty, init, span)?;
        let ty = if ty.is_unbounded_array() { value.ty.qualified(ty.quals) } else { ty };
        (self.program.globals[global].ty, self.program.globals[global].align) =
            (ty, self.alignment_of(declaration, ty)?.max(self.program.globals[global].align));
        let is_constant =
            (may_be_constant || ty.is_reference()) && !self.has_mutable_part(ty) && memory != Memory::Managed;
        match memory {
            Memory::Shared if constant::is_empty_initializer(self, value) => return Ok(()),
            Memory::Shared => {
                return self.error(span, "a '__shared__' variable can only have a constructor that does nothing");
            }
            Memory::Host if !may_be_constant => return Ok(()),
            Memory::Host if !declaration.specifiers.is_constexpr && self.store_value(global, value).is_err() => {
                return Ok(());
            }
            Memory::Host if !declaration.specifiers.is_constexpr => {}
            _ if !is_constant && constant::is_empty_initializer(self, value) => {}
            _ => self.store_value(global, value)?,
        }
        let has_space = self.has_memory_space(declaration);
        let variable = &mut self.program.globals[global];
        variable.is_constant = is_constant;
        if memory == Memory::Host || is_constant && !has_space && variable.linkage != Linkage::External {
            variable.memory = Memory::ReadOnly;
        }
        self.globals[global].literal = self.literal_of(value).filter(|_| is_constant && !ty.is_reference());
        Ok(())
    }

    pub fn store_value(&mut self, global: GlobalId, value: Expr<'a>) -> R<()> {
        let data = constant::initialize(self, global, value);
        self.sync_globals();
        self.program.globals[global].value = Some(data.map_err(|failure| {
            let what = format!("the initialiser of '{}'", self.global_name(global));
            self.not_constant(failure, value.span, &what)
        })?);
        Ok(())
    }

    /// The lvalue that names a variable.
    pub fn global_place(&mut self, global: GlobalId, span: Span) -> R<Expr<'a>> {
        if !matches!(self.globals[global].pending, Some(Pending::Value(_)))
            && (self.is_cxx() || self.globals[global].has_initializer)
        {
            self.define_variable(global, span);
        }
        let Global { ty, memory, .. } = self.program.globals[global];
        match self.globals[global].error {
            Some(id)
                if !self.cx.is_host
                    || ty.has_auto()
                    || ty.quals.is_const && memory == Memory::Host && ty.is_integral() =>
            {
                Err(Stop::Error(id))
            }
            _ if ty.has_auto() => {
                Err(self
                    .stop(Diagnostic::error(span, "a variable of deduced type cannot be used in its own initialiser")))
            }
            _ if memory == Memory::Host && !ty.quals.is_const && self.is_device_only() => {
                let diagnostic = Diagnostic::error(
                    span,
                    format!("device code cannot use the host variable '{}'", self.global_name(global)),
                );
                Err(self.stop(
                    diagnostic.note(
                        self.program.globals[global].span,
                        "declare it '__device__', '__constant__' or 'constexpr'",
                    ),
                ))
            }
            _ => Ok(self.through_reference(ExprKind::Global(global), ty, span)),
        }
    }
}
