//! Calls of built-in functions, of the targets' builtins and of kernels.

use rcuda_builtins::opencl::{self, Conversion, Form, Overloads as Rows, Reach, Rounding, Scalar, Slot};
use rcuda_builtins::table::{self, Lowering};
use rcuda_frontend::syntax as ast;
use rcuda_frontend::token::{Span, Symbol};

use super::overload::Overload;
use super::{Bindings, operands};
use crate::context::{R, Sema};
use crate::convert::Call;
use crate::declare::FunctionInfo;
use crate::expr::Operand;
use crate::init::Init;
use crate::names::{Callable, Entity, Key, Query};
use crate::template::Given;
use crate::tree::*;

impl<'a> Sema<'a> {
    /// `None` if C's rules are enough for the call.
    pub fn opencl_call(&mut self, callee: &'a ast::Expr<'a>, args: ast::Exprs<'a>, span: Span) -> R<Option<Expr<'a>>> {
        let ast::ExprKind::Name(name) = callee.without_parens().kind else { return Ok(None) };
        let Some(symbol) = name.simple() else { return Ok(None) };
        let own = match self.lookup(Query::new(Key::Name(symbol), name.span))?.map(|found| found.entity) {
            None => &[][..],
            Some(Entity::Overloads(&[Callable::Function(id)]))
                if self.program.functions[id].execution == Execution::Kernel =>
            {
                let (function, args) = (self.callable_kernel(id, span)?, self.operands(args)?);
                return self.call_function(function, None, args, false, span).map(Some);
            }
            Some(Entity::Overloads(callables)) if callables.iter().all(|&it| self.leaves_built_in(it)) => callables,
            Some(_) => return Ok(None),
        };
        let (rows, text) = (self.rows_of(symbol), self.text(symbol).to_owned());
        let (conversion, builtin) = (Conversion::named(&text), table::find(&text));
        if rows.is_empty() && conversion.is_none() && builtin.is_none() && text != "printf" {
            return Ok(None);
        }
        let args = args.iter().map(|arg| self.value(arg)).collect::<R<Vec<_>>>()?;
        let overload = rows.iter().find_map(|&rows| self.overload(rows, &args));
        if let Some(function) = self.own_overload(own, overload.as_ref(), &args, span) {
            return self.call_function(function, None, &operands(&args), false, span).map(Some);
        }
        let call = match (overload, conversion, builtin) {
            (Some(overload), ..) => {
                self.require_feature(overload.rows.row.feature, &format!("'{text}'"), name.span)?;
                self.call_overload(&overload, &args, span)?
            }
            (_, Some(conversion), _) => self.conversion_call(&text, conversion, &args, span)?,
            (.., Some(builtin)) if builtin.lowering == Lowering::Library => {
                self.call_library(text.trim_start_matches("__builtin_"), &[], &args, span)?
            }
            (.., Some(builtin)) => self.on_side(true, |s| s.builtin_call(builtin, &operands(&args), span))?,
            _ if rows.is_empty() => self.printf(&args, span)?,
            _ => return self.no_overload(&text, rows, &args, span),
        };
        Ok(Some(self.alloc(ExprNode { span, ..*call })))
    }

    /// An overloadable function adds to a built-in one, and a prototype with no body only repeats it.
    fn leaves_built_in(&self, callable: Callable) -> bool {
        let Callable::Function(function) = callable else { return false };
        self.program.functions[function].symbol.is_none() || self.functions[function].definition.is_none()
    }

    /// The user's overload, unless a built-in one takes the arguments as they are and the user's does not.
    fn own_overload(
        &mut self,
        own: &[Callable],
        built_in: Option<&Overload<'a>>,
        args: &[Expr<'a>],
        span: Span,
    ) -> Option<FunctionId> {
        let is_defined =
            |it: &Callable| matches!(*it, Callable::Function(id) if self.functions[id].definition.is_some());
        let own = Some(Vec::from_iter(own.iter().copied().filter(is_defined))).filter(|own| !own.is_empty())?;
        let function = self.resolve(&own, &Call::new(&operands(args), span)).ok()?;
        let is_exact = |params: &[Ty<'a>]| params.iter().copied().eq(args.iter().map(|arg| arg.ty));
        let is_beaten = built_in.is_some_and(|overload| is_exact(&overload.params));
        (!is_beaten || is_exact(self.program.functions[function].signature.params)).then_some(function)
    }

    fn rows_of(&mut self, name: Symbol) -> &'a [Rows] {
        let known = self.opencl.rows.get(&name).copied();
        let rows = known.unwrap_or_else(|| self.slice(&opencl::find(self.text(name))));
        self.opencl.rows.insert(name, rows);
        rows
    }

    fn call_overload(&mut self, overload: &Overload<'a>, args: &[Expr<'a>], span: Span) -> R<Expr<'a>> {
        let convert = |(&arg, &ty): (&Expr<'a>, _)| self.initialize(ty, Init::Copy(Operand::Expr(arg)), span);
        let args = args.iter().zip(&overload.params).map(convert).collect::<R<Vec<_>>>()?;
        let (form, name, result) = (overload.rows.row.form, overload.rows.stem, overload.result);
        let call = match form {
            Form::Maths | Form::Geometric if self.program.target.triple().is_spirv() => {
                self.call_run_time(overload, &args, span)?
            }
            Form::Whole | Form::Geometric | Form::Ordered(_) => self.call_library(name, &[], &args, span)?,
            Form::Typed => {
                let image = overload.image.into_iter().flat_map(|image| [image.shape as u32, image.access as u32]);
                let numbers = image.map(|number| self.given_number(number, span));
                let given: Vec<_> = [Given::Arg(TemplateArg::Type(result))].into_iter().chain(numbers).collect();
                self.call_library(name, &given, &args, span)?
            }
            Form::Lanes | Form::Maths | Form::Transfer => self.call_by_lanes(overload, &args, span)?,
        };
        Ok(self.convert(call, result))
    }

    /// A call of one of SPIR-V's extended instructions, which code generation knows by name.
    fn call_run_time(&mut self, overload: &Overload<'a>, args: &[Expr<'a>], span: Span) -> R<Expr<'a>> {
        let name = self.sources.intern(&format!("__spirv_ocl_{}", overload.rows.stem));
        let signature = self.alloc(self.types.signature(overload.result, &overload.params));
        let key = (name, self.types.function(*signature));
        let function = self.opencl.imports.get(&key).copied().unwrap_or_else(|| {
            let plain =
                Function::new(FunctionName::Plain(name), Owner::Namespace(NamespaceId::GLOBAL), signature, span);
            let function = Function { linkage: Linkage::External, is_library: true, is_constexpr: false, ..plain };
            self.add_function(function, FunctionInfo::new(Key::Name(name), args.len()))
        });
        self.opencl.imports.insert(key, function);
        Ok(self.prvalue(ExprKind::Call { function, args: self.slice(args) }, overload.result, span))
    }

    fn call_by_lanes(&mut self, overload: &Overload<'a>, args: &[Expr<'a>], span: Span) -> R<Expr<'a>> {
        let (&Overload { rows, lanes, .. }, mut bindings) = (overload, Bindings::default());
        let mut bound = Vec::new();
        for (&slot, &arg) in rows.row.params.iter().zip(args) {
            let arg = if slot == Slot::Mask && lanes > 1 { self.top_bits(arg)? } else { arg };
            bound.push((slot, self.bind_value(&mut bindings, arg)));
        }
        let mode = self.given_number(rows.rounding.unwrap_or(Rounding::Even) as u32, span);
        let given = Vec::from_iter((rows.row.form == Form::Transfer).then_some(mode));
        let (mut function, mut results, mut outputs) = (None, Vec::new(), Vec::new());
        for lane in 0..lanes {
            let mut values = Vec::new();
            for &(slot, arg) in &bound {
                values.push(self.lane_argument(overload, slot, arg, lane, &mut bindings, &mut outputs));
            }
            let callee = function.map_or_else(|| self.library_function(rows.stem, &given, &values, span), Ok)?;
            function = Some(callee);
            match self.call_in_library(callee, &values, span)? {
                call if call.ty.is_void() => bindings.evaluate(call),
                call => results.push(self.bind_value(&mut bindings, call)),
            }
        }
        if let (Some(&(_, pointer)), false) = (bound.last(), outputs.is_empty()) {
            let place = self.deref(pointer);
            let value = self.assembled(place.ty.unqualified(), &outputs, span);
            bindings.evaluate(self.prvalue(ExprKind::Assign { value, place }, value.ty, span));
        }
        let result = match overload.result {
            ty if ty.is_void() => self.zero(ty, span),
            ty if rows.row.result == Slot::Truth && lanes > 1 => self.negated(self.assembled(ty, &results, span)),
            ty => self.assembled(ty, &results, span),
        };
        Ok(self.after(bindings, result))
    }

    /// What the call for one lane gets. A second result goes to a new variable, whose value joins `outputs`.
    fn lane_argument(
        &mut self,
        overload: &Overload<'a>,
        slot: Slot,
        arg: Expr<'a>,
        lane: u32,
        bindings: &mut Bindings<'a>,
        outputs: &mut Vec<Expr<'a>>,
    ) -> Expr<'a> {
        let (half, float) = (self.numbers(Scalar::Half, 1), self.numbers(Scalar::Float, 1));
        let held = |ty: Ty<'a>| if ty == half && overload.rows.row.form == Form::Maths { float } else { ty };
        match slot {
            Slot::Source | Slot::Pointer(Reach::Read | Reach::Write, _) => arg,
            Slot::Pointer(..) => {
                let ty = held(self.deref(arg).ty.element().unqualified());
                let place = self.bind_place(bindings, self.prvalue(ExprKind::Uninit, ty, arg.span));
                outputs.push(self.prvalue(ExprKind::Load(place), ty, arg.span));
                self.convert(self.address_of(place), self.types.pointer(ty))
            }
            // The aligned forms, such as `vloada_half3`, pad three lanes to four.
            Slot::Fixed(_) => {
                let is_aligned = overload.rows.stem.ends_with("a_half");
                let stride = if is_aligned { overload.lanes.next_power_of_two() } else { overload.lanes };
                let [stride, lane] = [stride, lane].map(|number| self.int(number.into(), arg.ty, arg.span));
                self.combined(BinaryOp::Add, self.combined(BinaryOp::Mul, arg, stride), lane)
            }
            _ => self.convert(self.lane(arg, lane), held(arg.ty.element())),
        }
    }

    /// A kernel as an ordinary function, which is what a call of it runs.
    fn callable_kernel(&mut self, kernel: FunctionId, span: Span) -> R<FunctionId> {
        if let Some(&function) = self.opencl.called_kernels.get(&kernel) {
            return Ok(function);
        }
        self.define_body(kernel, span);
        let Function { name, owner, signature, span: declared, body, .. } = self.program.functions[kernel];
        if body.is_none() {
            let reason = if self.functions[kernel].is_started { "calls itself" } else { "is called but never defined" };
            return self.error(span, format!("the kernel '{}' {reason}", self.function_name(kernel)));
        }
        let plain = Function::new(name, owner, signature, declared);
        let function =
            Function { execution: Execution::Device, linkage: Linkage::Internal, is_constexpr: false, body, ..plain };
        let info =
            FunctionInfo { is_started: true, ..FunctionInfo::new(self.functions[kernel].key, signature.params.len()) };
        let function = self.add_function(function, info);
        self.opencl.called_kernels.insert(kernel, function);
        Ok(function)
    }
}
