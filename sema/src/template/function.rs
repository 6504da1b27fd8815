//! Function templates: deduction from a call or a type, instances, and partial ordering. Also `auto`.

use rcuda_frontend::syntax::FunctionTail;
use rcuda_frontend::token::Span;

use super::deduce::{Acceptance, Deduction, Leeway, deducible_params};
use super::{Args, Given, opaque_argument};
use crate::budget::Work;
use crate::context::{Context, Demand, R, Sema, Stop, Trial};
use crate::convert::Rejection;
use crate::declare::Definition;
use crate::expr::Operand;
use crate::names::{Callable, Entity};
use crate::tree::*;

/// The pattern of a parameter that is a pack.
fn expansion_pattern(ty: Ty) -> Option<Ty> {
    if let TypeKind::Dependent(Dependent::Expansion(pattern)) = *ty.kind() { Some(pattern) } else { None }
}

impl<'a> Sema<'a> {
    fn start_deduction(&mut self, template: TemplateId, given: &[Given<'a>], span: Span) -> R<Deduction<'a>> {
        let header = self.templates[template].headers[0];
        let explicit = self.with_trial(Some(Trial::Template(template)), |s| s.match_arguments(header, given, span))?;
        Ok(Deduction::new(header, &explicit, span))
    }

    fn finish_deduction(&mut self, template: TemplateId, d: &Deduction<'a>) -> R<FunctionId> {
        let headers = self.templates[template].headers.clone();
        let args =
            self.with_trial(Some(Trial::Template(template)), |s| s.complete_arguments(&headers, &d.slots, d.span))?;
        self.function_instance(template, args, d.span)
    }

    /// Whether the template could take this many arguments.
    pub fn template_takes(&self, template: TemplateId, count: usize) -> bool {
        let function = self.function_template(template);
        let params = function.pattern.params;
        let is_open = function.pattern.variadic || params.iter().any(|&param| expansion_pattern(param).is_some());
        count >= function.required && (is_open || count <= params.len())
    }

    pub fn deduce_call(
        &mut self,
        template: TemplateId,
        given: &[Given<'a>],
        args: &[Operand<'a>],
        span: Span,
    ) -> Result<FunctionId, Rejection<'a>> {
        self.spend(Work::Step, 2);
        let mut d = self.start_deduction(template, given, span).map_err(Rejection::Substitution)?;
        d.class_params = self.function_template(template).class_params;
        let params = self.function_template(template).pattern.params;
        let mut rest = args;
        for (index, &param) in params.iter().enumerate() {
            let position = args.len() - rest.len();
            let is_match = match (expansion_pattern(param), rest) {
                (Some(pattern), _) if index + 1 == params.len() => {
                    self.match_expansion(&mut d, TemplateArg::Type(pattern), rest, |s, d, &arg| {
                        s.match_operand(d, pattern, arg)
                    })
                }
                (Some(pattern), _) => {
                    // A pack that is not last holds only what was given explicitly.
                    let mut length = 0;
                    deducible_params(&TemplateArg::Type(pattern), &mut |i| {
                        length = d.slots[i].map_or(0, |pack| pack.flattened().len())
                    });
                    rest = rest.get(length..).unwrap_or_default();
                    true
                }
                (None, [arg, others @ ..]) => {
                    rest = others;
                    self.match_operand(&mut d, param, *arg)
                }
                (None, []) => break,
            };
            if !is_match {
                return Err(self.mismatch(template, &d, position));
            }
        }
        self.finish_deduction(template, &d).map_err(Rejection::Substitution)
    }

    fn mismatch(&self, template: TemplateId, d: &Deduction<'a>, position: usize) -> Rejection<'a> {
        let params = self.templates[template].headers[0].params;
        if let Some((index, TemplateArg::Type(second))) = d.conflict
            && let (Some(TemplateArg::Type(first)), Some(name)) = (d.slots[index], params[index].syntax.name)
        {
            return Rejection::Conflict(name.symbol, first, second);
        }
        Rejection::Form(position)
    }

    fn match_operand(&mut self, d: &mut Deduction<'a>, param: Ty<'a>, arg: Operand<'a>) -> bool {
        let mut is_open = false;
        deducible_params(&TemplateArg::Type(param), &mut |index| is_open |= d.is_open(index));
        let p = param.referent();
        match arg {
            _ if !is_open => true,
            Operand::Expr(expr) => self.match_value(d, param, expr.ty, expr.category),
            Operand::Overloads(set) => {
                let is_fixed = |callable: &Callable| set.given.is_some() || matches!(callable, Callable::Function(_));
                let functions = if set.callables.iter().all(is_fixed) { self.fixed_functions(set) } else { Vec::new() };
                let mut matches = Vec::new();
                for function in functions {
                    let (mut attempt, ty) = (d.clone(), self.function_reference_type(function, set.is_address));
                    let category = if set.is_address { Category::PRValue } else { Category::LValue };
                    if self.match_value(&mut attempt, param, ty, category) {
                        matches.push(attempt);
                    }
                }
                if let (Some(only), true) = (matches.pop(), matches.is_empty()) {
                    *d = only;
                }
                true
            }
            Operand::List(list) => {
                let element = match *p.kind() {
                    TypeKind::Dependent(Dependent::Array(_, length)) => {
                        let count = TemplateArg::Value(self.types.size, list.items.len() as i128);
                        self.match_argument(d, TemplateArg::Symbolic(length), count);
                        Some(p.element())
                    }
                    TypeKind::Array(..) => Some(p.element()),
                    _ => self.initializer_list_element(p),
                };
                element.is_none_or(|element| {
                    list.items.iter().all(|item| self.match_operand(d, element.unqualified(), item.value))
                })
            }
        }
    }

    fn match_value(&mut self, d: &mut Deduction<'a>, param: Ty<'a>, ty: Ty<'a>, category: Category) -> bool {
        let p = param.referent();
        let is_forwarding = param.ref_kind() == Some(RefKind::RValue)
            && p.quals == Quals::NONE
            && matches!(*p.kind(), TypeKind::Dependent(Dependent::Param(index)) if index as usize >= d.class_params);
        let (p, a) = match param.is_reference() {
            true if is_forwarding && category == Category::LValue => (p, self.types.reference(ty, RefKind::LValue)),
            true => (p, ty),
            false => (p.unqualified(), self.types.decayed(ty)),
        };
        self.match_type(d, p, a, Leeway { more_qualified: true, derived: true })
    }

    /// The instance that has this signature; with none, the one that `given` alone selects.
    pub fn deduce_from_signature(
        &mut self,
        template: TemplateId,
        given: &[Given<'a>],
        target: Option<&Signature<'a>>,
        span: Span,
    ) -> R<FunctionId> {
        let mut d = self.start_deduction(template, given, span)?;
        let Some(target) = target else { return self.finish_deduction(template, &d) };
        let pattern = self.function_template(template).pattern;
        let is_deduced = pattern.result.has_auto();
        let is_match = self.match_parameters(&mut d, pattern.params, target.params)
            && (is_deduced || self.match_type(&mut d, pattern.result, target.result, Leeway::default()));
        // Explicit arguments can change the form of a parameter, so a failed match may still be the right one.
        if is_match || !given.is_empty() {
            let function = self.finish_deduction(template, &d)?;
            let signature = self.program.functions[function].signature;
            if signature.same_overload(target) && (is_deduced || signature.result == target.result) {
                return Ok(function);
            }
        }
        self.error(span, "its signature is different")
    }

    /// The instance of a conversion function template that gives `to`.
    pub fn deduce_conversion(&mut self, template: TemplateId, to: Ty<'a>, span: Span) -> Option<FunctionId> {
        let mut d = self.start_deduction(template, &[], span).ok()?;
        let result = self.function_template(template).pattern.result;
        let a = if result.is_reference() && to.is_reference() { to.referent() } else { to.referent().unqualified() };
        let leeway = Leeway { more_qualified: true, derived: false };
        self.match_type(&mut d, result.referent(), a, leeway).then(|| self.finish_deduction(template, &d).ok())?
    }

    /// The type that `ty`, which holds an `auto`, has when `operand` initialises it.
    pub fn deduce_auto(&mut self, ty: Ty<'a>, operand: Operand<'a>) -> R<Ty<'a>> {
        let param = self.types.dependent(Dependent::Param(0));
        let pattern = self.types.replace_auto(ty, param);
        let mut d = Deduction::for_params(&[], &[], operand.span());
        let operand = if let Operand::Overloads(_) = operand { Operand::Expr(self.plain(operand)?) } else { operand };
        match (self.match_operand(&mut d, pattern, operand), d.slots[0]) {
            (true, Some(TemplateArg::Type(deduced))) => {
                self.check_size_of_type(deduced, operand.span()).map(|()| self.types.replace_auto(ty, deduced))
            }
            _ => {
                let message =
                    format!("cannot deduce '{}' from {}", self.type_name(ty), self.operand_description(operand));
                self.error(operand.span(), message)
            }
        }
    }

    fn function_instance(&mut self, template: TemplateId, args: Args<'a>, span: Span) -> R<FunctionId> {
        let entity = self.cached_instance(template, args, span, |s| {
            let function = s.function_template(template);
            let (first, site, pattern, execution) =
                (function.forms[0], function.site, function.pattern, function.execution);
            if let Some(id) = opaque_argument(args).filter(|_| execution != Execution::Host) {
                return Err(Stop::Error(id));
            }
            let is_host = execution == Execution::Host && !first.declaration.specifiers.is_constexpr;
            let cx =
                Context { is_host, trial: Some(Trial::Template(template)), ..Context::at(s.bind(first.header, args)) };
            let id = s.demand(Demand::Other, span, cx, |s| {
                let base = s.base_type(&first.declaration.specifiers)?;
                let (function, info) = s.describe_function(first.declaration, base, first.tail, site)?;
                Ok(s.add_function(Function { execution, symbol: None, ..function }, info))
            })?;
            let function = &mut s.program.functions[id];
            function.is_constexpr |= matches!(site.owner, Owner::Class(class) if s.classes[class].closure.is_some());
            function.instance = Some((Instance { template, args }, pattern));
            function.linkage = if function.linkage == Linkage::External { Linkage::Shared } else { function.linkage };
            Ok(Entity::Callable(Callable::Function(id)))
        })?;
        match entity {
            Entity::Callable(Callable::Function(id)) => Ok(id),
            _ => unreachable!("a function template's instances are functions"),
        }
    }

    /// The definition that an instance takes from its template. Its attributes count from then on.
    pub fn instance_definition(&mut self, function: FunctionId) -> R<Option<Definition<'a>>> {
        let Some((Instance { template, args }, _)) = self.program.functions[function].instance else { return Ok(None) };
        let forms = self.function_template(template).forms.iter().enumerate();
        let Some((index, form, body)) = forms.rev().find_map(|(index, form)| match form.tail {
            FunctionTail::Body(body) => Some((index, *form, body)),
            _ => None,
        }) else {
            return Ok(None);
        };
        let scope = self.bind(form.header, args);
        if index > 0 {
            self.in_scope(scope, |s| s.add_function_attributes(function, form.declaration))?;
        }
        Ok(form.declaration.declarator.function().map(|suffix| Definition { scope, suffix, body }))
    }

    /// Whether `a` is more specialised than `b`, judged by the parameters that `count` arguments reach.
    pub fn is_more_specialized(&mut self, a: TemplateId, b: TemplateId, count: usize) -> bool {
        let (x, y) = (self.ordering_params(a, b, count), self.ordering_params(b, a, count));
        match (self.accepts_params(b, &y, &x), self.accepts_params(a, &x, &y)) {
            (by_b, by_a) if by_b.min(by_a) > Acceptance::None => {
                let narrower = |x: &[Ty<'a>], y: &[Ty<'a>]| x.iter().zip(y).any(|(&x, &y)| is_narrower_reference(x, y));
                let has_pack = |t| {
                    self.function_template(t).pattern.params.last().is_some_and(|&ty| expansion_pattern(ty).is_some())
                };
                !narrower(&y, &x) && (narrower(&x, &y) || (by_b, has_pack(b)) > (by_a, has_pack(a)))
            }
            (by_b, by_a) => by_b > by_a,
        }
    }

    fn ordering_params(&self, template: TemplateId, rival: TemplateId, count: usize) -> Vec<Ty<'a>> {
        let function = self.function_template(template);
        if let FunctionName::Conversion(ty) = function.name {
            return vec![ty];
        }
        // Against a member operator, a free one's first parameter has no counterpart.
        let is_member = |template| matches!(self.function_template(template).site.owner, Owner::Class(_));
        let skipped = usize::from(is_member(rival) && !is_member(template));
        function.pattern.params.iter().skip(skipped).take(count).copied().collect()
    }

    /// Whether `template`, with `params`, could be called with arguments of the types `others`.
    fn accepts_params(&mut self, template: TemplateId, params: &[Ty<'a>], others: &[Ty<'a>]) -> Acceptance {
        let bare = |types: &[Ty<'a>]| -> Vec<_> {
            let bare = |&ty: &Ty<'a>| match expansion_pattern(ty) {
                Some(pattern) => self.types.dependent(Dependent::Expansion(pattern.referent().unqualified())),
                None => ty.referent().unqualified(),
            };
            types.iter().map(bare).collect()
        };
        let (params, others) = (bare(params), bare(others));
        let info = &self.templates[template];
        let mut d = Deduction::new(info.headers[0], &[], info.span);
        let is_match = self.match_parameters(&mut d, &params, &others);
        d.acceptance(is_match)
    }
}

/// The tie-break between two reference parameters that accept each other.
fn is_narrower_reference<'a>(x: Ty<'a>, y: Ty<'a>) -> bool {
    let (x, y) = (expansion_pattern(x).unwrap_or(x), expansion_pattern(y).unwrap_or(y));
    match (x.ref_kind(), y.ref_kind()) {
        (Some(RefKind::LValue), Some(RefKind::RValue)) => true,
        (Some(a), Some(b)) if a == b => {
            x.referent().quals.includes(y.referent().quals) && x.referent().quals != y.referent().quals
        }
        _ => false,
    }
}
