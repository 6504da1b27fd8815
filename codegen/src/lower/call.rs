//! Calls: to functions, through pointers and to builtins.

use inkwell::attributes::AttributeLoc;
use rcuda_builtins::table::{Builtin, Lowering};
use rcuda_sema::tree::{Expr, ExprKind, FunctionId, Ty};
use rcuda_targets::AddressSpace;

use super::Body;
use super::abi::{Convention, Passing, Prototype};
use super::expr::{Got, Want};
use super::function::Variable;
use super::place::Place;
use crate::builtin;
use crate::llvm::Value;

impl<'a, 'c> Body<'_, 'a, 'c> {
    /// Calls a function; with `object`, a constructor.
    pub(super) fn call(
        &mut self,
        call: Expr<'a>,
        id: FunctionId,
        object: Option<Place<'c>>,
        args: &'a [Expr<'a>],
        want: Want<'c>,
    ) -> Got<'c> {
        let function = &self.program.functions[id];
        let this = object.map(|place| self.cast_pointer(place.pointer, function.signature.this_quals.space));
        let args: Vec<_> = this.map(Variable::Value).into_iter().chain(self.arguments(args)).collect();
        if !self.is_live() || !self.symbols.is_reached(id) {
            self.unreachable();
            return Got::Nothing;
        }
        let named = usize::from(function.has_this) + function.signature.params.len();
        let got = if self.surveys.is_lowered_in_place(self.program, id) {
            self.with_result(function.signature.result, want, |this, to| this.inline(id, &args, to))
        } else {
            let (ExprKind::Call { args: written, .. } | ExprKind::Construct { args: written, .. }) = call.kind else {
                unreachable!("not a direct call")
            };
            let extra = written[written.len() - args.len().saturating_sub(named)..].iter().map(|arg| arg.ty);
            let how = self.convention(id);
            let prototype = self.prototype_of(function, how, &Vec::from_iter(extra));
            let callee = self.function(id, how).as_global_value().as_pointer_value().into();
            self.summary.has_calls |= function.body.is_some() || function.is_library;
            self.with_result(function.signature.result, want, |this, to| this.invoke(callee, &prototype, &args, to))
        };
        if function.is_noreturn {
            self.unreachable();
        }
        got
    }

    pub(super) fn call_indirect(
        &mut self,
        call: Expr<'a>,
        pointer: Expr<'a>,
        args: &'a [Expr<'a>],
        want: Want<'c>,
    ) -> Got<'c> {
        let signature = pointer.ty.pointee().and_then(Ty::signature);
        let fixed = signature.filter(|signature| signature.variadic).map(|signature| signature.params.len());
        let types: Vec<_> = args.iter().map(|arg| arg.ty).collect();
        let prototype = self.prototype(Convention::Public, call.ty, None, &types, fixed);
        let (callee, args) = (self.value(pointer), self.arguments(args));
        // LLVM may yet find out which function this is.
        self.summary.has_calls = true;
        self.with_result(call.ty, want, |this, to| this.invoke(callee, &prototype, &args, to))
    }

    /// Evaluates arguments. Each class ends up in an object that the callee may change.
    fn arguments(&mut self, args: &'a [Expr<'a>]) -> Vec<Variable<'c>> {
        let evaluate = |arg: &Expr<'a>| match self.is_in_memory(arg.ty) {
            true => Variable::Memory(self.place(arg)),
            false => Variable::Value(self.value(arg)),
        };
        args.iter().map(evaluate).collect()
    }

    /// Runs `call` with a place for its result, if that lives in memory.
    fn with_result(
        &mut self,
        ty: Ty<'a>,
        want: Want<'c>,
        call: impl FnOnce(&mut Self, Option<Place<'c>>) -> Option<Value<'c>>,
    ) -> Got<'c> {
        if !self.is_in_memory(ty) {
            return call(self, None).map_or(Got::Nothing, Got::Value);
        }
        let to = self.destination(ty, want);
        // The callee writes a whole, aligned object.
        let is_whole = self.extent(to, ty) == self.program.size_of(ty) && to.place.align >= self.program.align_of(ty);
        if is_whole || self.program.is_passed_by_address(ty) {
            call(self, Some(to.place));
            return Got::Nothing;
        }
        let whole = self.temporary(ty);
        call(self, Some(whole));
        self.deliver(whole, ty, Want::Into(to))
    }

    fn invoke(
        &mut self,
        callee: Value<'c>,
        prototype: &Prototype<'c>,
        args: &[Variable<'c>],
        result: Option<Place<'c>>,
    ) -> Option<Value<'c>> {
        let hidden = result.filter(|_| matches!(prototype.result, Passing::Address));
        let mut values = Vec::from_iter(hidden.map(|place| self.cast_pointer(place.pointer, AddressSpace::Generic)));
        values.extend(args.iter().zip(&prototype.params).map(|(&arg, passing)| match (arg, passing) {
            (Variable::Value(value), _) => value,
            (Variable::Memory(place), Passing::Bytes(_)) => {
                self.cast_pointer(place.pointer, self.backend.by_value(false).1)
            }
            (Variable::Memory(place), &Passing::Words(words)) => self.ir.load(words, place.pointer, place.align),
            (Variable::Memory(place), _) => self.cast_pointer(place.pointer, AddressSpace::Generic),
        }));
        let site = self.ir.call_site(prototype.ty, callee, &values);
        prototype.attributes.iter().for_each(|&(at, attribute)| site.add_attribute(at, attribute));
        if site.get_called_fn_value().is_none() {
            site.add_attribute(AttributeLoc::Function, self.ir.attribute("convergent", 0));
        }
        let value = site.try_as_basic_value().basic()?;
        let Some(place) = result else { return Some(value) };
        if let Some(size) = prototype.large_result {
            let whole = self.slot(value.get_type(), place.align);
            self.ir.store(value, whole.pointer, whole.align).set_volatile(true).ok();
            self.copy(place, whole, size, false);
        } else {
            self.ir.store(value, place.pointer, place.align);
        }
        None
    }

    pub(super) fn call_builtin(&mut self, call: Expr<'a>, builtin: &'static Builtin, args: &'a [Expr<'a>]) -> Got<'c> {
        if !builtin.is_available(&self.program.target) {
            self.unreachable();
        }
        // The key of a reflection is only text, and no variable is emitted for it.
        let evaluated = if builtin.lowering == Lowering::Reflect { &[] } else { args };
        let values = self.arguments(evaluated).into_iter().map(|arg| match arg {
            Variable::Value(value) => value,
            Variable::Memory(place) => self.cast_pointer(place.pointer, AddressSpace::Generic),
        });
        let call = builtin::Call { builtin, result: call.ty, args, values: values.collect(), span: call.span };
        if self.is_live() { builtin::lower(self, &call).map_or(Got::Nothing, Got::Value) } else { Got::Nothing }
    }

    /// The `i32` that `__nvvm_reflect(key)` gives.
    ///
    /// LLVM's own pass takes most keys from process-wide options, so only the IR as built keeps the call.
    pub fn reflect(&mut self, key: &[u8]) -> Value<'c> {
        if self.options.as_built {
            let text = self.cast_pointer(self.literal(key, AddressSpace::Global), AddressSpace::Generic);
            return self.ir.intrinsic("llvm.nvvm.reflect", &[], &[text]).expect("reflect has a result");
        }
        let entry = self.options.reflect.iter().find(|(name, _)| name.as_bytes() == key);
        self.ir.i32(entry.map_or(0, |&(_, value)| value.into()))
    }
}
