//! Calls of builtins: their arguments are checked against the prototype in the builtin's row.
//!
//! Whether the target has the builtin is not asked here, since that counts only for a call that is reached.

use rcuda_builtins::table::{self, AmdgpuOp, Builtin, Class, Element, Lowering, MemoryOp, Param, PureOp, Role, Scope};
use rcuda_frontend::token::{Pos, Span};
use rcuda_targets::AddressSpace;

use crate::context::{R, Sema, Stop};
use crate::convert::Call;
use crate::expr::Operand;
use crate::names::{Entity, Key, Query, ScopeId};
use crate::tree::*;
use crate::wording::{argument_count, one_of};

/// What each of a prototype's type variables stands for in one call.
type Variables<'a> = [Option<Ty<'a>>; 3];

/// One argument of a call, for the checks and their messages.
#[derive(Clone, Copy)]
struct Argument<'a> {
    builtin: &'static Builtin,
    index: usize,
    param: Param,
    operand: Operand<'a>,
}

impl Argument<'_> {
    fn name(&self) -> String {
        match self.builtin.params().len() {
            1 => format!("the argument of '{}'", self.builtin.name()),
            _ => format!("argument {} of '{}'", self.index + 1, self.builtin.name()),
        }
    }
}

impl<'a> Sema<'a> {
    pub fn builtin_call(&mut self, builtin: &'static Builtin, args: &[Operand<'a>], span: Span) -> R<Expr<'a>> {
        let (args, variables) = self.builtin_arguments(builtin, args, span)?;
        if builtin.lowering == Lowering::Library {
            return self.library_call(builtin, &args, span);
        }
        let kind = ExprKind::Builtin { builtin, args: self.slice(&args) };
        let call = self.prvalue(kind, self.builtin_type(builtin.result, &variables), span);
        // Only constant evaluation reads a NaN's payload.
        let is_nan = matches!(builtin.lowering, Lowering::Pure(PureOp::QuietNan | PureOp::SignalingNan));
        Ok(is_nan.then(|| self.literal_of(call)).flatten().unwrap_or(call))
    }

    /// Calls the library's function, even if the program has one of that name, which may well call the builtin.
    fn library_call(&mut self, builtin: &'static Builtin, args: &[Expr<'a>], span: Span) -> R<Expr<'a>> {
        let key = Key::Name(self.sources.intern(builtin.intrinsic()));
        let in_library = Span::at(Pos(u32::MAX));
        let found = self.lookup_in(ScopeId::GLOBAL, Query::new(key, in_library))?.map(|found| found.entity);
        let Some(Entity::Overloads(callables)) = found else {
            return self.error(span, format!("'{}' needs <math.h>", builtin.name()));
        };
        let args: Vec<_> = args.iter().map(|&arg| Operand::Expr(arg)).collect();
        let function = self.resolve(callables, &Call::new(&args, span))?;
        let call = self.call_function(function, None, &args, false, span)?;
        // A mention of a vendor's builtin, which does nothing, keeps its gate.
        let gate = self.prvalue(ExprKind::Builtin { builtin, args: &[] }, self.types.void, span);
        Ok(if builtin.vendor.is_some() { self.sequence(gate, call) } else { call })
    }

    /// The arguments as the prototype's types, with the defaults of those that are left out.
    fn builtin_arguments(
        &mut self,
        builtin: &'static Builtin,
        args: &[Operand<'a>],
        span: Span,
    ) -> R<(Vec<Expr<'a>>, Variables<'a>)> {
        let params = builtin.params();
        let required = params.iter().filter(|param| param.default.is_none()).count();
        if args.len() < required || args.len() > params.len() && !builtin.is_variadic {
            let (name, wanted) = (builtin.name(), argument_count(required, params.len()));
            let bound = if builtin.is_variadic { "at least " } else { "" };
            return self.error(span, format!("'{name}' takes {bound}{wanted}, and has {}", args.len()));
        }
        let pair = |(index, (&param, &operand))| Argument { builtin, index, param, operand };
        let named: Vec<_> = params.iter().zip(args).enumerate().map(pair).collect();
        let variables = self.deduce_variables(&named)?;
        let mut values = named.iter().map(|&arg| self.builtin_argument(arg, &variables)).collect::<R<Vec<_>>>()?;
        for param in &params[named.len()..] {
            let default = self.int(param.default.unwrap_or(0).into(), self.types.int, span);
            values.push(self.convert_scalar(default, self.builtin_type(param.ty, &variables))?);
        }
        for &extra in &args[named.len()..] {
            values.push(self.argument(None, extra)?);
        }
        Ok((values, variables))
    }

    /// The first pointer that mentions a variable decides it. Without one, all values that mention it must agree.
    fn deduce_variables(&mut self, args: &[Argument<'a>]) -> R<Variables<'a>> {
        let (mut variables, mut by_pointer): (Variables, _) = ([None; 3], [false; 3]);
        let is_pointer = |arg: &&Argument| arg.param.ty.pointee.is_some();
        for arg in args.iter().filter(is_pointer).chain(args.iter().filter(|arg| !is_pointer(arg))) {
            let Element::Variable(index, class) = arg.param.ty.element else { continue };
            let index = usize::from(index);
            if by_pointer[index] {
                continue;
            }
            let given = self.plain(arg.operand).map(|value| self.types.decayed(value.ty))?;
            if let Some(refusal) = given.opaque_part() {
                return Err(Stop::Error(refusal));
            }
            let ty = if is_pointer(&arg) { given.pointee() } else { Some(given) }.map(Ty::unqualified);
            let Some(ty) = ty.filter(|&ty| self.is_of_class(ty, class)) else {
                let pointer = if is_pointer(&arg) { "a pointer to " } else { "" };
                return self.wrong_type(*arg, &format!("{pointer}{}", describe(class)), given);
            };
            match variables[index] {
                Some(first) if self.are_alike(first, ty) => continue,
                Some(first) => return self.wrong_type(*arg, &format!("'{}'", self.type_name(first)), given),
                None => self.check_width(*arg, ty)?,
            }
            (variables[index], by_pointer[index]) = (Some(ty), is_pointer(&arg));
        }
        Ok(variables)
    }

    fn is_of_class(&self, ty: Ty<'a>, class: Class) -> bool {
        let lane = self.program.repr(ty.element());
        let (is_integer, is_float) = (matches!(lane, Repr::Int { .. }), matches!(lane, Repr::Float(_)));
        match class {
            _ if ty.is_array() || self.program.repr(ty) == Repr::Void => false,
            Class::Object => true,
            Class::Scalar => self.program.repr(ty) != Repr::Memory,
            Class::Numeric => is_integer || is_float,
            Class::IntegerLanes => is_integer,
            Class::FloatingLanes => is_float,
            _ if ty.is_vector() => false,
            Class::Integer => is_integer,
            Class::Unsigned => matches!(lane, Repr::Int { signed: false, .. }),
            Class::Floating => is_float,
            Class::Addable => is_integer || is_float || ty.is_pointer(),
        }
    }

    /// The same type, or integers that differ at most in their sign.
    fn are_alike(&self, a: Ty<'a>, b: Ty<'a>) -> bool {
        a == b || a.is_integral() && b.is_integral() && self.program.size_of(a) == self.program.size_of(b)
    }

    /// Atomic operations and moves between lanes exist for four widths.
    fn check_width(&mut self, arg: Argument<'a>, ty: Ty<'a>) -> R<()> {
        let span = arg.operand.span();
        self.require_complete(ty, span)?;
        let size = self.program.size_of(ty);
        let is_limited = matches!(arg.builtin.lowering, Lowering::Atomic(_) | Lowering::Amdgpu(AmdgpuOp::LaneMove));
        if is_limited && ![1, 2, 4, 8].contains(&size) {
            let (name, ty) = (arg.builtin.name(), self.type_name(ty));
            return self.error(span, format!("'{name}' works on 1, 2, 4 or 8 bytes, and '{ty}' has {size}"));
        }
        Ok(())
    }

    fn wrong_type<V>(&mut self, arg: Argument<'a>, wanted: &str, given: Ty<'a>) -> R<V> {
        self.error(arg.operand.span(), format!("{} must be {wanted}, not '{}'", arg.name(), self.type_name(given)))
    }

    fn builtin_argument(&mut self, arg: Argument<'a>, variables: &Variables<'a>) -> R<Expr<'a>> {
        let ty = self.builtin_type(arg.param.ty, variables);
        match (arg.param.role, arg.param.ty) {
            (role, _) if role.is_constant() => self.constant_argument(arg, ty),
            (Role::Literal | Role::ScopeName | Role::SpaceName, _) => self.literal_argument(arg, ty),
            (_, table::Type { pointee: Some(_), .. }) => self.pointer_argument(arg, ty),
            (_, table::Type { element: Element::Variable(_, Class::Addable), .. }) if ty.is_pointer() => {
                self.argument(Some(self.types.long), arg.operand)
            }
            _ => match arg.operand {
                Operand::Expr(vector) if self.has_same_bits(vector.ty, ty) => {
                    self.rvalue(vector).map(|value| self.prvalue(ExprKind::BitCast(value), ty, value.span))
                }
                operand => self.argument(Some(ty), operand),
            },
        }
    }

    /// As with Clang, a vector of integers may stand for any other of its size.
    fn has_same_bits(&self, given: Ty<'a>, wanted: Ty<'a>) -> bool {
        [given, wanted].iter().all(|ty| ty.is_vector() && ty.element().is_integral())
            && given.unqualified() != wanted
            && self.program.size_of(given) == self.program.size_of(wanted)
    }

    /// A pointer converts as usual, but for its address space, which may change to or from the generic one.
    fn pointer_argument(&mut self, arg: Argument<'a>, ty: Ty<'a>) -> R<Expr<'a>> {
        let space = |ty: Ty| ty.pointee().map_or(AddressSpace::Generic, |to| to.quals.space);
        let mut operand = arg.operand;
        if let Operand::Expr(value) = operand
            && let given = self.types.decayed(value.ty)
            && let Some(to) = given.pointee().filter(|to| to.quals.space != space(ty))
        {
            let spaces = [space(given), space(ty)];
            if !spaces.contains(&AddressSpace::Generic) || spaces.contains(&AddressSpace::BUFFER_RESOURCE) {
                return self.wrong_type(arg, &format!("'{}'", arg.param.ty), given);
            }
            let moved = self.types.pointer(to.unqualified().qualified(Quals { space: space(ty), ..to.quals }));
            operand = Operand::Expr(self.rvalue(value).map(|pointer| self.convert(pointer, moved))?);
        }
        self.argument(Some(ty), operand)
    }

    /// The range applies to the number as it is written, before the parameter's type can wrap it.
    fn constant_argument(&mut self, arg: Argument<'a>, ty: Ty<'a>) -> R<Expr<'a>> {
        let own = match arg.operand {
            Operand::Expr(value) if self.is_integer_like(value.ty) && !ty.is_bool() => value.ty.unqualified(),
            _ => ty,
        };
        let value = self.argument(Some(own), arg.operand)?;
        let number = match value.kind {
            ExprKind::Int(number) => number,
            _ => self.integer_of(value, &arg.name())?,
        };
        match self.allowed_values(arg, number) {
            Some(allowed) => self.error(value.span, format!("{} must be {allowed}, not {number}", arg.name())),
            None => Ok(self.convert(self.int(number, own, value.span), ty)),
        }
    }

    /// What a constant argument may be, if `number` is not among that.
    fn allowed_values(&mut self, arg: Argument<'a>, number: i128) -> Option<String> {
        let target = &mut self.program.target;
        // Where the builtin is lacking, a call that is reached gets the error for that.
        let is_lacking = !arg.builtin.is_available(target);
        let choices: Vec<i128> = match arg.param.role {
            Role::Constant(low, high) if !(low.into()..=high.into()).contains(&number) => {
                return Some(if low == high { low.to_string() } else { format!("from {low} to {high}") });
            }
            Role::OneOf(mask) => (0..32).filter(|bit| mask >> bit & 1 != 0).collect(),
            Role::TransferSize if is_lacking || target.supports(None, "gfx950-insts") => vec![1, 2, 4, 12, 16],
            Role::TransferSize => vec![1, 2, 4],
            Role::Saturation if number == 1 && (is_lacking || target.require("", "!ptx65").is_ok()) => return None,
            Role::Saturation => vec![0],
            _ if arg.builtin.lowering == Lowering::Memory(MemoryOp::AssumeAligned) && number.count_ones() != 1 => {
                return Some("a power of two".to_owned());
            }
            _ => return None,
        };
        (!choices.contains(&number)).then(|| one_of(choices.iter().map(i128::to_string)))
    }

    fn literal_argument(&mut self, arg: Argument<'a>, ty: Ty<'a>) -> R<Expr<'a>> {
        let value = self.pointer_argument(arg, ty)?;
        let mut inner = value;
        while let ExprKind::Convert(operand) | ExprKind::AddressOf(operand) = inner.kind {
            inner = operand;
        }
        let (ExprKind::Global(global), true) = (inner.kind, self.is_string_literal(inner)) else {
            return self.error(value.span, format!("{} must be a string literal", arg.name()));
        };
        let bytes = self.program.globals[global].value.unwrap_or_default().bytes;
        let text = bytes.strip_suffix(&[0]).unwrap_or(bytes);
        let names = match arg.param.role {
            Role::ScopeName if Scope::from_amdgcn_name(text).is_none() => &Scope::ALL.map(Scope::amdgcn_name)[..],
            Role::SpaceName if text != b"local" && text != b"global" => &["local", "global"],
            _ => return Ok(value),
        };
        let names = one_of(names.iter().map(|name| format!("\"{name}\"")));
        self.error(value.span, format!("{} must be {names}", arg.name()))
    }

    fn builtin_type(&self, ty: table::Type, variables: &Variables<'a>) -> Ty<'a> {
        let element = match ty.element {
            Element::Void => self.types.void,
            Element::Bool => self.types.bool,
            Element::Char => self.types.integer(IntKind::Char),
            Element::SChar => self.types.integer(IntKind::SChar),
            Element::UChar => self.types.integer(IntKind::UChar),
            Element::Short => self.types.integer(IntKind::Short),
            Element::UShort => self.types.integer(IntKind::UShort),
            Element::Int => self.types.int,
            Element::UInt => self.types.integer(IntKind::UInt),
            Element::Long => self.types.long,
            Element::ULong => self.types.size,
            Element::LongLong => self.types.integer(IntKind::LongLong),
            Element::ULongLong => self.types.integer(IntKind::ULongLong),
            Element::Half => self.types.float(FloatKind::Half),
            Element::BFloat16 => self.types.float(FloatKind::BFloat16),
            Element::Float => self.types.float(FloatKind::Float),
            Element::Double => self.types.float(FloatKind::Double),
            Element::LongDouble => self.types.float(FloatKind::LongDouble),
            Element::Variable(variable, _) => variables[usize::from(variable)].unwrap_or(self.types.int),
        };
        let value =
            if ty.lanes > 1 { self.types.get(TypeKind::Vector { element, lanes: ty.lanes.into() }) } else { element };
        ty.pointee.map_or(value, |table::Pointee { is_const, is_volatile, space }| {
            self.types.pointer(value.qualified(Quals { is_const, is_volatile, is_restrict: false, space }))
        })
    }
}

fn describe(class: Class) -> &'static str {
    match class {
        Class::Integer => "an integer",
        Class::Unsigned => "an unsigned integer",
        Class::Floating => "a floating-point number",
        Class::Addable => "a number or a pointer",
        Class::Numeric => "a number or a vector",
        Class::IntegerLanes => "an integer or a vector of them",
        Class::FloatingLanes => "a floating-point number or a vector of them",
        Class::Scalar => "a number, a pointer or a vector",
        Class::Object => "an object",
    }
}
