//! The module's functions: which exist, under what name and with which attributes.
//!
//! A function is declared when code first refers to it, and defined afterwards.

use std::collections::VecDeque;

use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage as Binding;
use inkwell::types::FunctionType;
use inkwell::values::{FunctionValue, GlobalValue};
use rcuda_frontend::token::Span;
use rcuda_sema::tree::{AsmId, Execution, Function, FunctionId, GlobalId, Inlining, Linkage, Linked, Reached};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Body;
use super::abi::Convention;
use crate::backend;
use crate::llvm::Value;
use crate::mangle::symbol_name;

/// A call copies a class word by word, and LLVM's time for that grows with the square of its size.
pub(super) const LARGEST_COPIED_CLASS: u64 = 1024;

pub(super) struct Symbols<'c> {
    reached: FxHashSet<FunctionId>,
    roots: FxHashSet<FunctionId>,
    pub asms: FxHashSet<AsmId>,
    pub globals: FxHashMap<GlobalId, GlobalValue<'c>>,
    functions: FxHashMap<(FunctionId, Convention), FunctionValue<'c>>,
    undefined: VecDeque<(FunctionId, Convention, FunctionValue<'c>)>,
}

impl<'c> Symbols<'c> {
    pub fn new(reached: &Reached) -> Self {
        Self {
            reached: reached.functions.iter().copied().collect(),
            roots: reached.roots.iter().copied().collect(),
            asms: reached.asms.iter().copied().collect(),
            globals: FxHashMap::default(),
            functions: FxHashMap::default(),
            undefined: VecDeque::new(),
        }
    }

    pub fn is_reached(&self, id: FunctionId) -> bool {
        self.reached.contains(&id)
    }

    pub fn functions(&self) -> impl Iterator<Item = (FunctionId, FunctionValue<'c>)> {
        self.functions.iter().map(|(&(id, _), &function)| (id, function))
    }
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    pub(super) fn emit_symbols(&mut self) {
        let reached = &self.program.reached;
        reached.roots.iter().for_each(|&root| _ = self.function_address(root));
        self.emit_globals();
        let mut defined = Vec::new();
        while let Some((id, how, function)) = self.symbols.undefined.pop_front() {
            self.expressions = 0;
            self.define_function(id, how, function);
            defined.push((id, function));
        }
        self.mark_restrict(&defined);
        if let Some(lines) = &self.lines {
            lines.finish();
        }
    }

    /// The convention of direct calls to a function.
    pub(super) fn convention(&self, id: FunctionId) -> Convention {
        let function = &self.program.functions[id];
        let signature = function.signature;
        let classes = signature.params.iter().chain([&signature.result]).filter(|&&ty| self.is_in_memory(ty));
        let largest = classes.map(|&ty| self.program.size_of(ty)).max();
        let is_ours = function.body.is_some() && !signature.variadic && !self.symbols.roots.contains(&id);
        let is_inlined = self.surveys.is_worth_inlining(id) && function.inlining != Inlining::Never;
        if function.execution == Execution::Kernel {
            Convention::Kernel
        } else if is_ours && largest.is_some_and(|size| is_inlined || size > LARGEST_COPIED_CLASS) {
            Convention::Private
        } else {
            Convention::Public
        }
    }

    /// A pointer to a function; `None` if only dead code names it.
    pub(super) fn function_address(&mut self, id: FunctionId) -> Option<Value<'c>> {
        let is_kernel = self.program.functions[id].execution == Execution::Kernel;
        let how = if is_kernel { Convention::Kernel } else { Convention::Public };
        self.symbols.is_reached(id).then(|| self.function(id, how).as_global_value().as_pointer_value().into())
    }

    pub(super) fn function(&mut self, id: FunctionId, how: Convention) -> FunctionValue<'c> {
        let known = self.symbols.functions.get(&(id, how)).copied();
        let function = known.unwrap_or_else(|| self.declare_function(id, how));
        self.symbols.functions.insert((id, how), function);
        function
    }

    fn declare_function(&mut self, id: FunctionId, how: Convention) -> FunctionValue<'c> {
        let function = &self.program.functions[id];
        let name = symbol_name(self.program, self.sources, Linked::Function(id));
        let binding = match (function.body, self.symbols.roots.contains(&id)) {
            (Some(_), false) => Binding::Internal,
            (Some(_), true) if function.linkage == Linkage::Shared && how != Convention::Kernel => Binding::WeakODR,
            _ => Binding::External,
        };
        if binding != Binding::Internal {
            let existing = self.ir.module.get_function(&name).filter(|it| it.get_linkage() != Binding::Internal);
            if let Some(existing) = existing.filter(|_| function.body.is_none()) {
                return existing;
            }
            self.claim(&name, function.span);
        }
        let prototype = self.prototype_of(function, how, &[]);
        let declared = self.ir.module.add_function(&name, prototype.ty, Some(binding));
        prototype.attributes.into_iter().for_each(|(at, attribute)| declared.add_attribute(at, attribute));
        for attribute in ["convergent", "nounwind"].into_iter().chain(self.hints(id, function)) {
            declared.add_attribute(AttributeLoc::Function, self.ir.attribute(attribute, 0));
        }
        if function.body.is_none() {
            self.summary.has_library_imports |= function.is_library;
            return declared;
        }
        if binding != Binding::Internal {
            declared.as_global_value().set_visibility(self.backend.visibility());
        }
        backend::describe_function(self.ir, declared, self.options);
        if how == Convention::Kernel {
            self.describe_kernel(function, declared);
            self.describe_handles(function, declared);
        }
        self.symbols.undefined.push_back((id, how, declared));
        declared
    }

    fn hints(&self, id: FunctionId, function: &Function<'a>) -> impl Iterator<Item = &'static str> + use<> {
        let inlining = match function.inlining {
            _ if function.execution == Execution::Kernel => None,
            Inlining::Never => Some("noinline"),
            Inlining::Always if self.surveys.can_force_inlining(id) => Some("alwaysinline"),
            _ if self.surveys.is_worth_inlining(id) => Some("alwaysinline"),
            // LLVM's own estimate for AMDGCN would let a chain of calls double without end.
            _ if self.surveys.multiplies(id) => Some("noinline"),
            _ => None,
        };
        inlining.into_iter().chain(function.is_noreturn.then_some("noreturn"))
    }

    fn describe_kernel(&self, function: &Function<'a>, kernel: FunctionValue<'c>) {
        let mut properties = function.kernel;
        // As with nvcc, a kernel's own launch bounds outrank the command line.
        if properties.max_threads.is_none() {
            properties.max_registers = properties.max_registers.or(self.options.max_registers);
        }
        let params = function.body.map_or(&[][..], |body| body.params);
        let constants = (0..).zip(params).filter(|&(_, &param)| {
            let param = &self.program.locals[param];
            param.is_grid_constant && self.is_in_memory(param.ty)
        });
        self.backend.describe_kernel(self.ir, kernel, &properties, &Vec::from_iter(constants.map(|(index, _)| index)));
    }

    /// Frees a name for a symbol that is visible outside the module.
    pub(super) fn claim(&mut self, name: &str, span: Span) {
        let module = &self.ir.module;
        match module.get_function(name).map(FunctionValue::as_global_value).or_else(|| module.get_global(name)) {
            Some(holder) if holder.get_linkage() == Binding::Internal => holder.set_name(&format!("{name}$")),
            Some(_) => self.error(span, format!("another declaration also has the symbol name '{name}'")),
            None => {}
        }
    }

    /// Declares a function that the device's run time provides, such as `vprintf`.
    pub fn runtime_function(&mut self, name: &str, ty: FunctionType<'c>, span: Span) -> FunctionValue<'c> {
        let module = &self.ir.module;
        let declared = module.get_function(name).filter(|it| it.get_linkage() != Binding::Internal);
        declared.filter(|it| it.get_type() == ty).unwrap_or_else(|| {
            self.claim(name, span);
            module.add_function(name, ty, None)
        })
    }
}
