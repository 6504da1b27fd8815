//! The state of one analysis, and how errors travel through it.
//!
//! Making an error reports nothing. It travels up as a [`Stop`] to the enclosing declaration or statement, which
//! either reports it or keeps it for when device code needs the failed thing. Substitution simply drops it.

use bumpalo::Bump;
use rcuda_frontend::diagnostic::{Diagnostic, Warning};
use rcuda_frontend::parse::{MAX_NESTING, Parsed, Parser};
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

/// How deeply instantiations, and other work done on demand, may nest.
const MAX_DEPTH: usize = 1024;
/// How many errors are collected before analysis gives up.
const MAX_ERRORS: usize = 200;
/// How many instantiations an error shows, from each end of the chain.
const CHAIN_ENDS: usize = 4;

pub(crate) type R<T> = Result<T, Stop>;

/// Why analysis of a construct ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Error(RefusalId),
    /// It depends on a template parameter that has no argument yet.
    Dependent,
    /// It names a pack with no elements, so the enclosing expansion is empty.
    EmptyPack,
}

#[derive(Default)]
struct ErrorState {
    /// It comes from a name that may be one of the host's, which rcuda does not model.
    is_opaque: bool,
    has_chain: bool,
    is_reported: bool,
}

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

    pub fn refusal(&mut self, diagnostic: Diagnostic) -> RefusalId {
        self.spend(Work::Record, 1 + diagnostic.notes.len());
        self.program.refusals.push(diagnostic)
    }

    pub fn stop(&mut self, diagnostic: Diagnostic) -> Stop {
        Stop::Error(self.refusal(diagnostic))
    }

    pub fn error<V>(&mut self, span: Span, message: impl Into<String>) -> R<V> {
        Err(self.stop(Diagnostic::error(span, message)))
    }

    /// Fails a [`Trial`] on invalid code that is let through elsewhere.
    pub fn fail_trial_if(&mut self, is_invalid: bool, span: Span, what: &str) -> R<()> {
        if is_invalid && self.cx.trial.is_some() {
            self.error(span, format!("C++ does not allow {what}"))
        } else {
            Ok(())
        }
    }

    /// An error with one note.
    pub fn error_with<V>(&mut self, span: Span, message: impl Into<String>, other: Span, note: &str) -> R<V> {
        Err(self.stop(Diagnostic::error(span, message).note(other, note)))
    }

    /// An error about a name that may be one of the host's.
    pub fn opaque_error<V>(&mut self, diagnostic: Diagnostic) -> R<V> {
        let id = self.refusal(diagnostic);
        self.make_opaque(id);
        Err(Stop::Error(id))
    }

    pub fn make_opaque(&mut self, id: RefusalId) {
        self.errors.entry(id).or_default().is_opaque = true;
    }

    pub fn is_opaque_error(&self, id: RefusalId) -> bool {
        self.errors.get(&id).is_some_and(|state| state.is_opaque)
    }

    pub fn is_reported(&self, id: RefusalId) -> bool {
        self.errors.get(&id).is_some_and(|state| state.is_reported)
    }

    /// Refuses valid code. Substitution must not take this for a failure and choose something else in silence.
    pub fn unsupported<V>(&mut self, span: Span, what: &str) -> R<V> {
        let diagnostic = Diagnostic::error(span, format!("{what} not supported"));
        if self.cx.is_host {
            return self.opaque_error(diagnostic);
        }
        let id = self.refusal(diagnostic);
        self.report(id);
        Err(Stop::Error(id))
    }

    /// Refuses a valid declaration that no substitution can reach. If only the host needs it, that is no error.
    pub fn unmodelled<V>(&mut self, span: Span, what: &str) -> R<V> {
        self.opaque_error(Diagnostic::error(span, format!("{what} not supported")))
    }

    /// Reports a limit, and ends the analysis.
    pub fn fatal<V>(&mut self, span: Span, message: String) -> R<V> {
        let id = self.refusal(Diagnostic::error(span, message));
        self.give_up(id);
        Err(Stop::Error(id))
    }

    /// Reports an error, and ends the analysis.
    pub fn give_up(&mut self, id: RefusalId) {
        self.report(id);
        self.error_count = MAX_ERRORS;
    }

    pub fn too_deep<V>(&mut self, span: Span) -> R<V> {
        self.fatal(span, format!("nesting is deeper than the limit of {MAX_NESTING}"))
    }

    pub fn has_given_up(&self) -> bool {
        self.error_count >= MAX_ERRORS
    }

    pub fn warn(&mut self, kind: Warning, span: Span, message: impl Into<String>) {
        if !self.cx.is_host && !self.is_library(span.first) {
            self.diagnostics.push(Diagnostic::warning(kind, span, message));
        }
    }

    /// The error behind a stop that has reached the end of a declaration or statement.
    pub fn error_of(&mut self, stop: Stop, span: Span) -> RefusalId {
        let id = match stop {
            Stop::Error(id) => id,
            _ => self.refusal(Diagnostic::error(span, "a parameter pack here is not expanded with '...'")),
        };
        self.attach_chain(id);
        id
    }

    /// Reports an error, unless that has been done.
    pub fn report(&mut self, id: RefusalId) {
        self.attach_chain(id);
        if !std::mem::replace(&mut self.errors.entry(id).or_default().is_reported, true) && !self.has_given_up() {
            self.diagnostics.push(self.program.refusals[id].clone());
            self.error_count += 1;
        }
    }

    fn attach_chain(&mut self, id: RefusalId) {
        if std::mem::replace(&mut self.errors.entry(id).or_default().has_chain, true) {
            return;
        }
        let mut chain = self.demand_chain();
        chain.retain(|&(what, _)| self.is_instance(what));
        if chain.len() > 2 * CHAIN_ENDS {
            chain.drain(CHAIN_ENDS..chain.len() - CHAIN_ENDS);
        }
        let mut diagnostic = self.program.refusals[id].clone();
        for (what, span) in chain {
            let name = match what {
                Demand::Class(class) => self.class_name(class),
                Demand::Function(function) => self.function_name(function),
                Demand::Global(global) => self.global_name(global),
                Demand::Other => continue,
            };
            diagnostic = diagnostic.note(span, format!("in the instantiation of '{name}', needed here"));
        }
        self.program.refusals[id] = diagnostic;
    }

    /// The work in progress, innermost first, and then the functions whose uses led to the outermost.
    fn demand_chain(&self) -> Vec<(Demand, Span)> {
        let mut chain: Vec<_> = self.demands.iter().rev().copied().collect();
        while let Some(&(Demand::Function(function), _)) = chain.last().filter(|_| chain.len() < 2 * MAX_DEPTH)
            && let Some((_, Some(user))) =
                self.functions[function].first_use.filter(|(_, user)| *user != Some(function))
        {
            let at = self.functions[user].first_use.map_or(self.program.functions[user].span, |(at, _)| at);
            chain.push((Demand::Function(user), at));
        }
        chain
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
