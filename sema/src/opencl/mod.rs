//! OpenCL C: what it adds to C, and what it takes away.
//!
//! The device library is C++ whatever the user's language, so an OpenCL unit has two sides. Each has a language and a
//! global scope of its own, and the user's reaches the library's only by calling a built-in function.

mod call;
mod convert;
mod declare;
mod lanes;
mod operator;
mod overload;
mod printf;
mod types;

use rcuda_builtins::opencl::Overloads as Rows;
use rcuda_frontend::language::{Dialect, Language};
use rcuda_frontend::token::{Span, Symbol};
use rustc_hash::FxHashMap;

use crate::context::{Demand, R, Sema};
use crate::convert::Call;
use crate::expr::Operand;
use crate::names::{Entity, Key, Qualifier, Query, Scope, ScopeId, ScopeKind};
use crate::template::Given;
use crate::tree::*;

pub(crate) use declare::memory_of;
pub(crate) use lanes::Bindings;
pub(crate) use types::{Handle, attribute_of_keyword};

const LIBRARY_LANGUAGE: Language = Language { dialect: Dialect::Cuda, year: 2017 };

#[derive(Default)]
pub(crate) struct OpenCl<'a> {
    /// The language and the global scope of the side that is not being analysed. Only an OpenCL unit has one.
    other_side: Option<(Language, ScopeId)>,
    rows: FxHashMap<Symbol, &'a [Rows]>,
    /// The functions of SPIR-V's run time, by name and type.
    imports: FxHashMap<(Symbol, Ty<'a>), FunctionId>,
    /// Each kernel that is called, as an ordinary function.
    called_kernels: FxHashMap<FunctionId, FunctionId>,
}

impl<'a> Sema<'a> {
    /// Whether the code being analysed is OpenCL C, which the library's is not.
    pub fn is_opencl(&self) -> bool {
        self.options.language.dialect == Dialect::OpenCl
    }

    pub fn is_opencl_unit(&self) -> bool {
        self.opencl.other_side.is_some()
    }

    /// Gives an OpenCL unit its second side.
    pub fn open_library_side(&mut self) {
        if self.is_opencl() {
            let scope = self.scopes.push(Scope::new(ScopeKind::Namespace(NamespaceId::GLOBAL), None));
            self.opencl.other_side = Some((LIBRARY_LANGUAGE, scope));
        }
    }

    fn switch_sides(&mut self) {
        if let Some((language, scope)) = &mut self.opencl.other_side {
            std::mem::swap(language, &mut self.options.language);
            std::mem::swap(scope, &mut self.namespace_scopes[NamespaceId::GLOBAL]);
        }
    }

    /// Does work on the side that declared what is demanded.
    pub fn on_side_of<V>(&mut self, what: Demand, work: impl FnOnce(&mut Self) -> V) -> V {
        let span = match what {
            Demand::Class(class) => self.program.classes[class].span,
            Demand::Function(function) => self.program.functions[function].span,
            Demand::Global(global) => self.program.globals[global].span,
            Demand::Other => return work(self),
        };
        self.on_side(self.is_library(span.first), work)
    }

    fn on_side<V>(&mut self, is_library: bool, work: impl FnOnce(&mut Self) -> V) -> V {
        if self.is_opencl() != is_library {
            return work(self);
        }
        self.switch_sides();
        let result = work(self);
        self.switch_sides();
        result
    }

    fn has_feature(&self, feature: &str) -> bool {
        self.options.opencl.has(feature)
    }

    fn require_feature(&mut self, feature: &str, what: &str, span: Span) -> R<()> {
        match feature.parse::<u16>() {
            _ if feature.is_empty() || self.has_feature(feature) => Ok(()),
            Ok(version) => {
                let version = format!("{}.{}", version / 100, version / 10 % 10);
                self.error(span, format!("{what} needs OpenCL C {version}; compile with -cl-std=CL{version}"))
            }
            Err(_) if self.has_feature("200") => self.error(span, format!("{what} needs {feature}, which is off")),
            Err(_) => self.error(span, format!("{what} needs {feature}, which this version and these options lack")),
        }
    }

    /// The library's function of this name that suits the arguments.
    fn library_function(&mut self, name: &str, given: &[Given<'a>], args: &[Expr<'a>], span: Span) -> R<FunctionId> {
        let [namespace, query] = ["cl", name].map(|name| Query::new(Key::Name(self.sources.intern(name)), span));
        self.on_side(true, |s| {
            let mut scope = s.namespace_scopes[NamespaceId::GLOBAL];
            if let Some(Entity::Namespace(own)) = s.lookup_in(scope, namespace)?.map(|found| found.entity) {
                scope = s.namespace_scopes[own];
            }
            let Some(Entity::Overloads(callables)) = s.in_scope(scope, |s| s.lookup_entity(query.key, span))? else {
                return s.undeclared(Qualifier::None, query, "function");
            };
            let (args, given) = (operands(args), Some(s.slice(given)).filter(|given| !given.is_empty()));
            s.resolve(callables, &Call { given, ..Call::new(&args, span) })
        })
    }

    fn call_in_library(&mut self, function: FunctionId, args: &[Expr<'a>], span: Span) -> R<Expr<'a>> {
        self.on_side(true, |s| s.call_function(function, None, &operands(args), false, span))
    }

    fn call_library(&mut self, name: &str, given: &[Given<'a>], args: &[Expr<'a>], span: Span) -> R<Expr<'a>> {
        let function = self.library_function(name, given, args, span)?;
        self.call_in_library(function, args, span)
    }

    fn given_number(&self, number: u32, span: Span) -> Given<'a> {
        Given::Value(Operand::Expr(self.int(number.into(), self.types.int, span)))
    }
}

fn operands<'a>(args: &[Expr<'a>]) -> Vec<Operand<'a>> {
    args.iter().copied().map(Operand::Expr).collect()
}
