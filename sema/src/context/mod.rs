//! The state of one analysis, and the contexts in which it works.

mod errors;

use bumpalo::Bump;
use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::parse::{Parsed, Parser};
use rcuda_frontend::source::Sources;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::Tokens;
use rcuda_frontend::token::{Pos, Span, Symbol, Unit};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::budget::{Budget, Work};
use crate::class::ClassInfo;
use crate::declare::{EnumInfo, FunctionInfo, GlobalInfo};
use crate::host::HostCode;
use crate::names::{Key, LibraryState, LongSet, Scope, ScopeId, ScopeKind, Shapes};
use crate::opencl::OpenCl;
use crate::statement::BodyState;
use crate::template::{Expansion, TemplateInfo};
use crate::tree::*;
use crate::types::Types;
use errors::ErrorState;
pub(crate) use errors::{R, Stop};

/// How deeply instantiations, and other work done on demand, may nest.
const MAX_DEPTH: usize = 1024;

/// What is being made on demand, for the notes under an error.
#[derive(Clone, Copy)]
pub(crate) enum Demand {
    Class(ClassId),
    Function(FunctionId),
    Global(GlobalId),
    /// Work that gets no note.
    Other,
}

/// Analysis whose failure is an answer. Only there are the rules checked that cannot otherwise change a valid
/// program, such as those on narrowing and access.
#[derive(Clone, Copy)]
pub(crate) enum Trial {
    /// Substitution into this template.
    Template(TemplateId),
    Trait,
}

/// Where analysis stands. Work done on demand starts from a fresh one.
#[derive(Default)]
pub(crate) struct Context<'a> {
    pub scope: ScopeId,
    /// In host code, errors wait until device code needs what failed.
    pub is_host: bool,
    pub is_unevaluated: bool,
    /// Whether this is the initialiser of a `constexpr` variable.
    pub is_constexpr: bool,
    /// Whether the current full-expression is in a lambda, and may name a constant of an enclosing function.
    pub names_outer_constant: bool,
    pub trial: Option<Trial>,
    pub is_extern_c: bool,
    /// Whether the current full-expression has a temporary to destroy.
    pub has_cleanups: bool,
    pub expansion: Option<Expansion>,
    /// Counts lookups of things that were dependent in the template being replayed.
    pub dependent_uses: u32,
    /// How deep in a dependent expression of a signature it is.
    pub symbolic_depth: u32,
    /// The latest expression that is just a name, and that name's declared type, for `decltype`.
    pub last_named: Option<(Expr<'a>, Ty<'a>)>,
    pub body: BodyState<'a>,
}

impl Context<'_> {
    pub fn at(scope: ScopeId) -> Self {
        Self { scope, ..Self::default() }
    }
}

pub(crate) struct Sema<'a> {
    pub arena: &'a Bump,
    pub unit: &'a Unit,
    pub sources: Sources,
    pub options: Options,
    pub program: Program<'a>,
    pub types: Types<'a>,
    pub cx: Context<'a>,

    pub scopes: Table<ScopeId, Scope<'a>>,
    pub namespace_scopes: Table<NamespaceId, ScopeId>,
    pub classes: Table<ClassId, ClassInfo<'a>>,
    pub enums: Table<EnumId, EnumInfo>,
    /// In C, the latest enumeration that has an enumerator of each name.
    pub enums_of_c: FxHashMap<Symbol, EnumId>,
    pub templates: Table<TemplateId, TemplateInfo<'a>>,
    pub functions: Table<FunctionId, FunctionInfo<'a>>,
    pub globals: Table<GlobalId, GlobalInfo<'a>>,
    /// The function that each local belongs to.
    pub local_owners: Table<LocalId, Option<FunctionId>>,
    /// How many entities of each kind a function's body has declared, for telling their symbols apart.
    pub local_counts: FxHashMap<(FunctionId, Result<Symbol, &'a [Ty<'a>]>), u32>,
    /// Names whose declarations may have been skipped after a syntax error.
    pub lost_names: FxHashMap<Symbol, RefusalId>,
    /// The latest error for each name that is undeclared in a function.
    pub undeclared_names: FxHashMap<(FunctionId, Key), RefusalId>,
    pub long_sets: FxHashMap<(ScopeId, Key), LongSet<'a>>,
    pub shapes: FxHashMap<(ScopeId, Key), Shapes<'a>>,
    /// Each function that is defined as a friend, by its namespace, name and parameters.
    pub hidden_friends: FxHashMap<(ScopeId, Key, &'a [Ty<'a>]), FunctionId>,
    /// Holds the user's functions and variables whose symbols are their names, whichever namespace declares them.
    pub unmangled: ScopeId,
    pub library: LibraryState,
    /// What `threadIdx` and its kin stand for, by where each is defined.
    pub library_values: FxHashMap<Pos, Expr<'a>>,
    pub host: HostCode<'a>,
    pub opencl: OpenCl<'a>,
    /// The bodies to check once every declaration is known.
    pub scheduled: Vec<(FunctionId, Span)>,
    pub budget: Budget,
    pub instance_count: usize,
    pub has_aligned_typedefs: bool,
    /// Whether any class has a friend, which might reach a protected member through it.
    pub has_any_friend: bool,

    pub diagnostics: Vec<Diagnostic>,
    errors: FxHashMap<RefusalId, ErrorState>,
    error_count: usize,
    demands: Vec<(Demand, Span)>,
}

impl<'a> Sema<'a> {
    pub fn new(arena: &'a Bump, unit: &'a Unit, sources: Sources, options: Options) -> Self {
        let mut sema = Self {
            arena,
            unit,
            sources,
            program: Program::new(options.target.clone()),
            options,
            types: Types::new(arena),
            cx: Context::default(),
            scopes: Table::default(),
            namespace_scopes: Table::default(),
            classes: Table::default(),
            enums: Table::default(),
            enums_of_c: FxHashMap::default(),
            templates: Table::default(),
            functions: Table::default(),
            globals: Table::default(),
            local_owners: Table::default(),
            local_counts: FxHashMap::default(),
            lost_names: FxHashMap::default(),
            undeclared_names: FxHashMap::default(),
            long_sets: FxHashMap::default(),
            shapes: FxHashMap::default(),
            hidden_friends: FxHashMap::default(),
            unmangled: ScopeId::GLOBAL,
            library: LibraryState::new(unit),
            library_values: FxHashMap::default(),
            host: HostCode::default(),
            opencl: OpenCl::default(),
            scheduled: Vec::new(),
            budget: Budget::new(unit.tokens.len()),
            instance_count: 0,
            has_aligned_typedefs: false,
            has_any_friend: false,
            diagnostics: Vec::new(),
            errors: FxHashMap::default(),
            error_count: 0,
            demands: Vec::new(),
        };
        let global = sema.scopes.push(Scope::new(ScopeKind::Namespace(NamespaceId::GLOBAL), None));
        sema.namespace_scopes.push(global);
        sema.unmangled = sema.scopes.push(Scope::new(ScopeKind::Block, None));
        sema.open_library_side();
        sema
    }

    pub fn is_cxx(&self) -> bool {
        self.options.language.is_cxx()
    }

    pub fn text(&self, symbol: Symbol) -> &str {
        self.sources.text(symbol)
    }

    pub fn alloc<T: Copy>(&self, value: T) -> &'a T {
        self.arena.alloc(value)
    }

    pub fn slice<T: Copy>(&self, values: &[T]) -> &'a [T] {
        self.arena.alloc_slice_copy(values)
    }

    /// Parses from the front of `tokens`, and advances them.
    pub fn parse<V>(&mut self, tokens: &mut Tokens<'a>, parse: impl FnOnce(&mut Parser<'a, '_>) -> Parsed<V>) -> R<V> {
        let (arena, language) = (self.arena, self.options.language);
        let mut parser = Parser::new(*tokens, arena, self, language);
        let result = parse(&mut parser);
        let start = std::mem::replace(tokens, parser.tokens);
        self.spend(Work::Glance, 8 + start.until(*tokens).as_slice().len());
        result.map_err(|diagnostic| self.stop(*diagnostic))
    }

    /// Parses the whole of `tokens`.
    pub fn parse_all<V>(
        &mut self,
        mut tokens: Tokens<'a>,
        parse: impl FnOnce(&mut Parser<'a, '_>) -> Parsed<V>,
    ) -> R<V> {
        self.parse(&mut tokens, |parser| parse(parser).and_then(|value| parser.finish().map(|()| value)))
    }

    /// Does work on demand in another context, within the limit on depth.
    pub fn demand<V>(&mut self, what: Demand, at: Span, cx: Context<'a>, work: impl FnOnce(&mut Self) -> R<V>) -> R<V> {
        self.check_depth(what, at)?;
        self.step(at)?;
        self.demands.push((what, at));
        let outer = std::mem::replace(&mut self.cx, cx);
        let result = deeper(|| self.on_side_of(what, work));
        if let (Err(Stop::Error(id)), false) = (&result, matches!(what, Demand::Other)) {
            self.attach_chain(*id);
        }
        self.cx = outer;
        self.demands.pop();
        result
    }

    /// Function instances are made one after another, so their depth is that of the calls which asked for them.
    fn check_depth(&mut self, what: Demand, at: Span) -> R<()> {
        let is_last_call =
            matches!(what, Demand::Function(function) if self.functions[function].instance_depth > MAX_DEPTH);
        if !is_last_call && self.demands.len() < MAX_DEPTH {
            return Ok(());
        }
        let message = if is_last_call
            || self.is_in_template_scope()
            || self.demands.iter().any(|&(what, _)| self.is_instance(what))
        {
            "template instantiation is"
        } else {
            "lambdas, members and default arguments nest"
        };
        self.demands.push((what, at));
        let result = self.fatal(at, format!("{message} deeper than the limit of {MAX_DEPTH}"));
        self.demands.pop();
        result
    }

    pub fn is_in_template_scope(&self) -> bool {
        self.scope_chain(self.cx.scope).any(|scope| self.scopes[scope].kind == ScopeKind::Template)
    }

    /// A fresh context at `scope` for work whose errors belong to the current one.
    pub fn context_at(&self, scope: ScopeId) -> Context<'a> {
        Context { is_host: self.cx.is_host, ..Context::at(scope) }
    }

    /// Analyses tokens that were written at `scope` as a part of the current full-expression.
    pub fn borrowing_function<V>(&mut self, scope: ScopeId, span: Span, work: impl FnOnce(&mut Self) -> R<V>) -> R<V> {
        let mut cx = Context { is_unevaluated: self.cx.is_unevaluated, ..self.context_at(scope) };
        cx.body.function = self.cx.body.function;
        let (value, has_cleanups) = self.demand(Demand::Other, span, cx, |s| Ok((work(s)?, s.cx.has_cleanups)))?;
        self.cx.has_cleanups |= has_cleanups;
        Ok(value)
    }

    pub fn in_scope<V>(&mut self, scope: ScopeId, work: impl FnOnce(&mut Self) -> V) -> V {
        let outer = std::mem::replace(&mut self.cx.scope, scope);
        let result = work(self);
        self.cx.scope = outer;
        result
    }

    pub fn unevaluated<V>(&mut self, work: impl FnOnce(&mut Self) -> V) -> V {
        let outer = (std::mem::replace(&mut self.cx.is_unevaluated, true), self.cx.has_cleanups);
        let result = work(self);
        (self.cx.is_unevaluated, self.cx.has_cleanups) = outer;
        result
    }

    pub fn with_trial<V>(&mut self, trial: Option<Trial>, work: impl FnOnce(&mut Self) -> V) -> V {
        let outer = std::mem::replace(&mut self.cx.trial, trial);
        let result = work(self);
        self.cx.trial = outer;
        result
    }

    fn is_instance(&self, what: Demand) -> bool {
        match what {
            Demand::Class(class) => self.classes[class].is_templated,
            Demand::Function(function) => self.is_templated(function) || self.program.functions[function].is_library,
            Demand::Global(global) => self.program.globals[global].instance.is_some(),
            Demand::Other => false,
        }
    }

    pub fn is_library(&self, pos: Pos) -> bool {
        pos > self.library.last_user_token
    }
}
