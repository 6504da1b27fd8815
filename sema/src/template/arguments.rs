//! Template arguments: as written, then matched to their parameters, then completed with defaults.

use rcuda_frontend::syntax::{self as ast, TemplateParamKind};
use rcuda_frontend::token::Span;

use super::{Args, Expanded, Header};
use crate::budget::Work;
use crate::constant::{Value, wrap_int};
use crate::context::{Context, Demand, R, Sema, Stop};
use crate::expr::Operand;
use crate::init::Init;
use crate::names::Entity;
use crate::tree::*;

/// The most elements that `__integer_pack` makes.
const MAX_INTEGER_PACK: i128 = 1 << 16;

/// An argument whose parameter is not known yet.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Given<'a> {
    Arg(TemplateArg<'a>),
    /// A value, to be converted to the parameter's type.
    Value(Operand<'a>),
}

impl<'a> Sema<'a> {
    pub fn given_arguments(&mut self, args: &'a [ast::Arg<'a>]) -> R<&'a [Given<'a>]> {
        let mut given = Vec::new();
        for arg in args {
            match *arg {
                ast::Arg::Expansion(pattern) => self.expand_argument(pattern, &mut given)?,
                _ => given.push(self.given_argument(arg)?),
            }
        }
        Ok(self.slice(&given))
    }

    fn expand_argument(&mut self, pattern: &'a ast::Arg<'a>, given: &mut Vec<Given<'a>>) -> R<()> {
        if let ast::Arg::Expr(&ast::Expr { kind: ast::ExprKind::Intrinsic(name, [ast::Arg::Expr(length)]), span }) =
            *pattern
            && self.text(name) == "__integer_pack"
        {
            match self.integer_constant(length, "the length of a pack") {
                Ok((ty, length @ 0..=MAX_INTEGER_PACK)) => {
                    given.extend((0..length).map(|i| Given::Arg(TemplateArg::Value(ty, i))))
                }
                Ok(_) => return self.error(span, format!("the length of a pack must be from 0 to {MAX_INTEGER_PACK}")),
                Err(Stop::Dependent) => {
                    given.push(Given::Arg(TemplateArg::Expansion(self.alloc(TemplateArg::Pack(&[])))))
                }
                Err(stop) => return Err(stop),
            }
            return Ok(());
        }
        let Expanded::Elements(elements) = self.expand(pattern.span(), |s| s.given_argument(pattern))? else {
            return self.error(pattern.span(), "this pattern names no parameter pack");
        };
        for (element, is_pattern) in elements {
            let pattern = is_pattern.then(|| self.unchecked_argument(element)).transpose()?;
            given.push(pattern.map_or(element, |pattern| Given::Arg(TemplateArg::Expansion(self.alloc(pattern)))));
        }
        Ok(())
    }

    fn given_argument(&mut self, arg: &ast::Arg<'a>) -> R<Given<'a>> {
        let expr = match *arg {
            ast::Arg::Expr(expr) => expr,
            ast::Arg::Type(id) => return self.type_or_template(id).map(Given::Arg),
            ast::Arg::Expansion(pattern) => return self.error(pattern.span(), "a pack cannot be expanded here"),
        };
        match self.unevaluated(|s| s.operand(expr)) {
            Ok(operand) => Ok(Given::Value(operand)),
            Err(Stop::Dependent) => {
                self.symbolic(expr).map(|symbolic| Given::Arg(TemplateArg::Symbolic(self.alloc(symbolic))))
            }
            // An unknown name in host code may as well be a type.
            Err(stop) => {
                let name = if let ast::ExprKind::Name(name) = expr.kind { Some(name) } else { None };
                self.or_opaque(Err(stop), name, expr.span).map(|ty| Given::Arg(TemplateArg::Type(ty)))
            }
        }
    }

    fn type_or_template(&mut self, id: &'a ast::TypeId<'a>) -> R<TemplateArg<'a>> {
        if let ast::BaseType::Name(name) = id.specifiers.base
            && name.last.args.is_none()
            && name.span == id.span
            && let Ok(entity) = self.scope_name(name)
        {
            match (entity, self.as_template(entity)) {
                (Entity::Type(ty), _) => return Ok(TemplateArg::Type(ty)),
                (_, Some(template)) => return Ok(template),
                _ => {}
            }
        }
        self.type_id(id).map(TemplateArg::Type)
    }

    /// The arguments of a template whose parameters are not known.
    pub fn unchecked_arguments(&mut self, args: &'a [ast::Arg<'a>]) -> R<Args<'a>> {
        let given = self.given_arguments(args)?;
        self.unchecked_list(given)
    }

    pub(super) fn unchecked_list(&mut self, given: &[Given<'a>]) -> R<Args<'a>> {
        let args = given.iter().map(|&given| self.unchecked_argument(given)).collect::<R<Vec<_>>>()?;
        Ok(self.slice(&args))
    }

    fn unchecked_argument(&mut self, given: Given<'a>) -> R<TemplateArg<'a>> {
        match given {
            Given::Arg(arg) => Ok(arg),
            Given::Value(operand) => {
                let auto = self.types.auto();
                self.value_argument(auto, operand)
            }
        }
    }

    /// One argument for each of the first parameters. A pack takes all that are left, if there are any.
    pub(super) fn match_arguments(
        &mut self,
        header: Header<'a>,
        given: &[Given<'a>],
        span: Span,
    ) -> R<Vec<TemplateArg<'a>>> {
        let mut args = Vec::new();
        let mut rest = given;
        while let [first, others @ ..] = rest {
            let Some(param) = header.params.get(args.len()) else {
                return self.error(span, format!("too many template arguments: expected at most {}", args.len()));
            };
            let arg = if param.syntax.is_pack {
                let elements = rest.iter().map(|&given| self.convert_argument(header, &args, given, span));
                let elements = elements.collect::<R<Vec<_>>>()?;
                rest = &[];
                TemplateArg::Pack(self.slice(&elements))
            } else {
                rest = others;
                self.convert_argument(header, &args, *first, span)?
            };
            args.push(arg);
        }
        Ok(args)
    }

    /// The argument for the parameter that comes after `earlier`.
    fn convert_argument(
        &mut self,
        header: Header<'a>,
        earlier: &[TemplateArg<'a>],
        given: Given<'a>,
        span: Span,
    ) -> R<TemplateArg<'a>> {
        use TemplateArg as A;
        let kind = header.params[earlier.len()].syntax.kind;
        match (kind, given) {
            (_, Given::Arg(arg @ A::Expansion(_))) => Ok(arg),
            (TemplateParamKind::Type, Given::Arg(arg @ A::Type(_))) => Ok(arg),
            (_, Given::Arg(A::Type(ty))) if let Some(id) = ty.opaque() => Err(Stop::Error(id)),
            (TemplateParamKind::Type, _) => {
                self.error(span, format!("template argument {} must be a type", earlier.len() + 1))
            }
            (_, Given::Arg(arg @ A::Symbolic(_))) => Ok(arg),
            (TemplateParamKind::Template, Given::Arg(arg @ A::Template(_))) => Ok(arg),
            (TemplateParamKind::Template, Given::Arg(A::Type(ty)))
                if let Some(arg) = self.as_template(Entity::Type(ty)) =>
            {
                Ok(arg)
            }
            (TemplateParamKind::Template, _) => {
                self.error(span, format!("template argument {} must be a template", earlier.len() + 1))
            }
            (TemplateParamKind::Value(_), Given::Arg(A::Type(_) | A::Template(_) | A::Pack(_))) => {
                self.error(span, format!("template argument {} must be a value", earlier.len() + 1))
            }
            (TemplateParamKind::Value(syntax), _) => {
                let ty = self.value_parameter_type(header, earlier, syntax, span)?;
                match given {
                    _ if ty.is_dependent() => self.unchecked_argument(given),
                    Given::Value(operand) => self.value_argument(ty, operand),
                    Given::Arg(A::Value(_, value)) if let Repr::Int { bits, signed } = self.program.repr(ty) => {
                        Ok(A::Value(ty, wrap_int(value, bits, signed)))
                    }
                    Given::Arg(A::Value(_, value)) if ty.is_bool() => Ok(A::Value(ty, (value != 0).into())),
                    Given::Arg(arg) => Ok(arg),
                }
            }
        }
    }

    fn value_parameter_type(
        &mut self,
        header: Header<'a>,
        earlier: &[TemplateArg<'a>],
        syntax: &'a ast::TypeId<'a>,
        span: Span,
    ) -> R<Ty<'a>> {
        // A plain type cannot hide a substitution failure, as an alias can.
        let ty = match (header.params[earlier.len()].ty, syntax.specifiers.base) {
            (Some(ty), ast::BaseType::Fundamental(..)) if !ty.is_dependent() => ty,
            _ => self.with_arguments(header, earlier, span, |s| s.type_id(syntax))?,
        };
        Ok(self.types.decayed(ty))
    }

    /// Does `work` where the first parameters of `header` have these arguments.
    pub(super) fn with_arguments<V>(
        &mut self,
        header: Header<'a>,
        args: &[TemplateArg<'a>],
        span: Span,
        work: impl FnOnce(&mut Self) -> R<V>,
    ) -> R<V> {
        let scope = self.bind(header, args);
        self.demand(Demand::Other, span, Context { trial: self.cx.trial, ..Context::at(scope) }, work)
    }

    fn value_argument(&mut self, ty: Ty<'a>, operand: Operand<'a>) -> R<TemplateArg<'a>> {
        let ty = if ty.has_auto() { self.deduce_auto(ty, operand)? } else { ty }.unqualified();
        let span = operand.span();
        if ty.is_class() || ty.is_float() {
            return self.unsupported(span, &format!("a template argument of type '{}' is", self.type_name(ty)));
        }
        if ty.is_integral() && matches!(operand, Operand::Expr(expr) if expr.ty.is_float()) {
            return self.error(span, "a template argument of integer type cannot be given a floating-point value");
        }
        if let TypeKind::MemberPointer { class, .. } = *ty.kind()
            && let TypeKind::MemberPointer { class: given, .. } = *self.plain_for(operand, Some(ty))?.ty.kind()
        {
            self.fail_trial_if(given != class, span, "a member of a base as this template argument")?;
        }
        // nvcc takes any integer for a `bool`, as in `enable_if<N & 2>`.
        if !ty.is_bool() {
            self.check_narrowing(operand, ty)?;
        }
        let value = self.unevaluated(|s| s.initialize(ty, Init::Copy(operand), span))?;
        if self.program.repr(ty) == Repr::Memory {
            return self.member_function_argument(value);
        }
        match self.evaluate(value, "a template argument")? {
            Value::Int(value) => Ok(TemplateArg::Value(ty, value)),
            Value::Null => Ok(TemplateArg::Value(ty, 0)),
            Value::Address { target, addend: 0 } => Ok(TemplateArg::Address(ty, target)),
            _ => self.error(span, "a template argument cannot point inside an object"),
        }
    }

    /// Checks the arguments that are known and fills in the others from defaults. `headers` declare one template.
    pub(super) fn complete_arguments(
        &mut self,
        headers: &[Header<'a>],
        known: &[Option<TemplateArg<'a>>],
        span: Span,
    ) -> R<Args<'a>> {
        self.spend(Work::Glance, headers.len() * headers[0].params.len());
        let mut args = Vec::new();
        for (index, param) in headers[0].params.iter().enumerate() {
            let default = headers.iter().find_map(|header| Some((*header, header.params.get(index)?.syntax.default?)));
            let arg = match (known.get(index).copied().flatten(), default) {
                (Some(TemplateArg::Pack(elements)), _) => {
                    let elements =
                        elements.iter().map(|&arg| self.convert_argument(headers[0], &args, Given::Arg(arg), span));
                    let elements = elements.collect::<R<Vec<_>>>()?;
                    TemplateArg::Pack(self.slice(&elements))
                }
                (Some(arg), _) => self.convert_argument(headers[0], &args, Given::Arg(arg), span)?,
                (None, Some((header, default))) => {
                    let given = self.with_arguments(header, &args, span, |s| s.given_argument(default))?;
                    self.convert_argument(headers[0], &args, given, span)?
                }
                (None, None) if param.syntax.is_pack => {
                    if let TemplateParamKind::Value(syntax) = param.syntax.kind {
                        self.value_parameter_type(headers[0], &args, syntax, span)?;
                    }
                    TemplateArg::Pack(&[])
                }
                (None, None) => {
                    let name = param
                        .syntax
                        .name
                        .map_or(format!("{}", index + 1), |name| format!("'{}'", self.text(name.symbol)));
                    return self.error(span, format!("template parameter {name} has no argument"));
                }
            };
            args.push(arg);
        }
        Ok(self.slice(&args))
    }

    /// All the arguments of a class, alias or variable template.
    pub(super) fn template_arguments(&mut self, template: TemplateId, given: &[Given<'a>], span: Span) -> R<Args<'a>> {
        let headers = self.templates[template].headers.clone();
        // An expansion may cover any number of parameters, so nothing can be matched past one.
        let covers_fixed = |(index, given): (usize, &Given)| {
            matches!(given, Given::Arg(TemplateArg::Expansion(_)))
                && headers[0].params.get(index).is_some_and(|param| !param.syntax.is_pack)
        };
        if given.iter().enumerate().any(covers_fixed) {
            return self.unchecked_list(given);
        }
        let args = self.match_arguments(headers[0], given, span)?;
        if args.len() == headers[0].params.len() {
            return Ok(self.slice(&args));
        }
        self.complete_arguments(&headers, &args.into_iter().map(Some).collect::<Vec<_>>(), span)
    }
}
