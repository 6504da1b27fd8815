//! Function bodies, lowered as LLVM functions of their own or in place of a call.

use std::rc::Rc;

use inkwell::IntPredicate;
use inkwell::basic_block::BasicBlock;
use inkwell::values::FunctionValue;
use rcuda_sema::tree::{Expr, FunctionId, LabelId, LocalId, Repr, Ty};
use rustc_hash::FxHashMap;

use super::Body;
use super::abi::{Convention, Passing};
use super::cleanup::Cleanups;
use super::expr::{Got, Want};
use super::flow::Edge;
use super::place::Place;
use super::stmt::Exit;
use super::survey::Survey;

use crate::llvm::{Scope, Value, built};

/// What a variable or an argument is.
#[derive(Clone, Copy)]
pub(super) enum Variable<'c> {
    Value(Value<'c>),
    Memory(Place<'c>),
}

/// The state of one lowering of one function's body.
#[derive(Default)]
pub(super) struct Frame<'a, 'c> {
    pub survey: Rc<Survey>,
    pub variables: FxHashMap<LocalId, Variable<'c>>,
    pub labels: FxHashMap<LabelId, BasicBlock<'c>>,
    pub cleanups: Cleanups<'a, 'c>,
    pub breaks: Vec<Exit<'c>>,
    pub continues: Vec<Exit<'c>>,
    /// The values of `Old` and `Operand` in the innermost update.
    pub old: Option<Value<'c>>,
    pub operand: Option<Value<'c>>,
    /// `None` where no lines are recorded, which leaves inlined code at the line of its call.
    pub scope: Option<Scope<'c>>,
    /// Where a result that lives in memory goes.
    result: Option<Place<'c>>,
    returns: Vec<(Edge<'c>, Option<Value<'c>>)>,
}

impl<'a, 'c> Body<'_, 'a, 'c> {
    pub(super) fn define_function(&mut self, id: FunctionId, how: Convention, definition: FunctionValue<'c>) {
        let function = &self.program.functions[id];
        let (Some(body), result_type) = (function.body, function.signature.result) else { return };
        let prototype = self.prototype_of(function, how, &[]);
        self.open_function(definition);
        let scope = self.open_scope(function, Some(definition));

        let mut incoming = definition.get_param_iter();
        let result = match prototype.result {
            Passing::Address => incoming.next().map(|pointer| Place::new(pointer, self.program.align_of(result_type))),
            Passing::Bytes(_) => Some(self.temporary(result_type)),
            _ => None,
        };
        let params = body.params.iter().zip(incoming).zip(&prototype.params);
        let args: Vec<_> = params.map(|((&param, value), &passing)| self.receive(param, value, passing, how)).collect();
        let mut value = self.run_frame(id, &args, result, scope);
        if self.is_live() {
            if let (Passing::Bytes(ty), Some(place)) = (prototype.result, result) {
                value = Some(self.load_as(ty, place, prototype.large_result.is_some()));
            }
            built(self.ir.builder.build_return(value.as_ref().map(|value| value as _)));
        }
        self.close_function();
        self.ir.set_location(None);
    }

    /// A parameter as the body expects it.
    fn receive(&mut self, id: LocalId, value: Value<'c>, passing: Passing<'c>, how: Convention) -> Variable<'c> {
        let param = &self.program.locals[id];
        self.name(value, id);
        let place = Place::new(value, self.program.align_of(param.ty));
        match (self.program.repr(param.ty), passing) {
            (_, Passing::Bytes(_)) if how == Convention::Kernel && !self.backend.has_writable_kernel_params() => {
                if param.is_grid_constant {
                    return Variable::Memory(place);
                }
                let copy = self.temporary(param.ty);
                self.copy(copy, place, self.program.size_of(param.ty), false);
                Variable::Memory(copy)
            }
            (_, Passing::Words(_)) => {
                let object = self.temporary(param.ty);
                self.ir.store(value, object.pointer, object.align);
                Variable::Memory(object)
            }
            (Repr::Memory, _) => Variable::Memory(place),
            (Repr::Pointer(space), _) => Variable::Value(self.cast_pointer(value, space)),
            (Repr::Bool, _) if how == Convention::Kernel => {
                Variable::Value(self.ir.compare(IntPredicate::NE, value, value.get_type().const_zero()))
            }
            _ => Variable::Value(value),
        }
    }

    /// Lowers a callee's body in place of a call, and returns its value.
    pub(super) fn inline(&mut self, id: FunctionId, args: &[Variable<'c>], to: Option<Place<'c>>) -> Option<Value<'c>> {
        let location = self.ir.location();
        let scope = self.open_scope(&self.program.functions[id], None);
        let value = self.run_frame(id, args, to, scope);
        self.ir.set_location(location);
        value
    }

    /// Lowers a body, and goes on where its returns meet.
    fn run_frame(
        &mut self,
        id: FunctionId,
        args: &[Variable<'c>],
        result: Option<Place<'c>>,
        scope: Option<Scope<'c>>,
    ) -> Option<Value<'c>> {
        let function = &self.program.functions[id];
        let body = function.body?;
        let frame = Frame { survey: self.surveys.get(id), result, scope, ..Frame::default() };
        let caller = std::mem::replace(&mut self.frame, frame);
        body.params.iter().zip(args).for_each(|(&param, &arg)| self.bind(param, arg));
        self.scoped(|this| this.stmt(body.stmt));
        self.return_from_frame(None);
        self.refuse_inward_jumps();
        let frame = std::mem::replace(&mut self.frame, caller);
        self.join_returns(frame.returns, function.signature.result)
    }

    fn join_returns(&mut self, returns: Vec<(Edge<'c>, Option<Value<'c>>)>, ty: Ty<'a>) -> Option<Value<'c>> {
        let Some(ty) = self.value_type(ty) else {
            self.join(returns.into_iter().map(|(edge, _)| edge).collect(), "return");
            return None;
        };
        // Real code runs off the end of functions whose result it ignores, so that gives a value and no trap.
        let missing = self.ir.undefined(ty);
        let arrivals: Vec<_> = returns.into_iter().map(|(edge, value)| (edge, value.unwrap_or(missing))).collect();
        Some(self.join_values(ty, &arrivals, "return"))
    }

    /// Whether a variable can be its value, with no storage.
    pub(super) fn fits_register(&self, id: LocalId) -> bool {
        let ty = self.program.locals[id].ty;
        !self.frame.survey.in_memory.contains(&id) && !ty.quals.is_volatile && !self.is_in_memory(ty)
    }

    fn bind(&mut self, param: LocalId, arg: Variable<'c>) {
        match arg {
            Variable::Value(value) if !self.fits_register(param) => {
                let place = self.local(param);
                self.store(value, place, self.program.locals[param].ty);
            }
            _ => _ = self.frame.variables.insert(param, arg),
        }
    }

    pub(super) fn return_from_frame(&mut self, operand: Option<Expr<'a>>) {
        let got = operand.map(|operand| {
            self.locate_at(operand.span);
            let scalar = if operand.ty.is_void() { Want::Nothing } else { Want::Value };
            self.emit(operand, self.frame.result.map_or(scalar, |place| Want::Into(place.into())))
        });
        self.unwind(0);
        let value = if let Some(Got::Value(value)) = got { Some(value) } else { None };
        let edge = self.leave();
        self.frame.returns.extend(edge.map(|edge| (edge, value)));
    }
}
