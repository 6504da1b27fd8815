//! Chooses between the user's operators and the built-in ones.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::Op;
use rcuda_frontend::token::Span;

use super::Operand;

use super::operator::{compare_op, is_integer_op};
use crate::class::Special;
use crate::context::{R, Sema};
use crate::convert::{Call, Candidate, Choice, Form};
use crate::init::Init;
use crate::names::{Callable, Entity, Key, Query, ScopeKind};
use crate::tree::*;

enum Chosen<'a> {
    Call(Expr<'a>),
    /// The built-in operator, on these operands.
    BuiltIn(Vec<Operand<'a>>),
}

fn type_of(operand: Operand) -> Option<Ty> {
    if let Operand::Expr(expr) = operand { Some(expr.ty) } else { None }
}

/// Whether an argument is a literal or the address of a variable, so that it is the same whenever it is evaluated.
fn is_fixed(arg: Expr) -> bool {
    match arg.kind {
        ExprKind::AddressOf(place) => matches!(place.kind, ExprKind::Local(_) | ExprKind::Global(_)),
        kind => matches!(kind, ExprKind::Int(_) | ExprKind::Float(_)),
    }
}

impl<'a> Sema<'a> {
    pub fn unary(&mut self, op: Op, operand: Expr<'a>, is_postfix: bool, span: Span) -> R<Expr<'a>> {
        let operands = [Operand::Expr(operand), Operand::Expr(self.int(0, self.types.int, span))];
        match self.choose_operator(op, &operands[..1 + usize::from(is_postfix)], span)? {
            Some(Chosen::Call(call)) => Ok(call),
            Some(Chosen::BuiltIn(operands)) => {
                self.plain(operands[0]).and_then(|operand| self.built_in_unary(op, operand, is_postfix, span))
            }
            None => self.built_in_unary(op, operand, is_postfix, span),
        }
    }

    pub fn binary(&mut self, op: Op, left: Operand<'a>, right: Operand<'a>, span: Span) -> R<Expr<'a>> {
        if op == Op::Assign {
            return self.plain(left).and_then(|place| self.assignment(place, right, span));
        }
        let (left, right) = match self.choose_operator(op, &[left, right], span)? {
            Some(Chosen::Call(call)) => return Ok(call),
            Some(Chosen::BuiltIn(operands)) => (operands[0], operands[1]),
            None => (left, right),
        };
        let (left, right) = (self.plain(left)?, self.plain(right)?);
        self.built_in_binary(op, left, right, span)
    }

    fn assignment(&mut self, place: Expr<'a>, value: Operand<'a>, span: Span) -> R<Expr<'a>> {
        let Some(class) = place.ty.class().filter(|_| self.is_cxx()) else {
            return self.built_in_assignment(place, value, span);
        };
        self.require_usable(place.ty, span)?;
        let specials = &self.classes[class].specials;
        if let Operand::Expr(source) = value
            && source.ty.class() == Some(class)
            && place.category == Category::LValue
            && !place.ty.quals.is_const
            && !specials.has_own_assignment
            && self.cx.trial.is_none()
            && [Special::CopyAssignment, Special::MoveAssignment, Special::Destructor]
                .into_iter()
                .all(|special| specials.is_trivial(special))
        {
            return Ok(self.bytewise_assignment(place, source, span));
        }
        if place.ty.quals.is_const && !specials.has_own_assignment {
            return self.built_in_assignment(place, value, span);
        }
        let operators = self.member_functions(class, Key::Operator(Op::Assign), span)?;
        self.call_member(operators, place, &[value], span).map(|call| self.right_operand_first(call))
    }

    /// Makes the call of an assignment operator evaluate its right operand first, as the built-in ones do.
    fn right_operand_first(&mut self, call: Expr<'a>) -> Expr<'a> {
        let kind = match call.kind {
            ExprKind::Deref(result) => ExprKind::Deref(self.right_operand_first(result)),
            ExprKind::Call { function, args: &[left, right] } if !is_fixed(left) && !is_fixed(right) => {
                let (first, saved) = self.saved(if right.is_place() { self.address_of(right) } else { right });
                let args = self.slice(&[left, if right.is_place() { self.deref(saved) } else { saved }]);
                ExprKind::Comma(first, self.alloc(ExprNode { kind: ExprKind::Call { function, args }, ..*call }))
            }
            _ => return call,
        };
        self.alloc(ExprNode { kind, ..*call })
    }

    /// `None` if the built-in operator is to take the operands as they are.
    fn choose_operator(&mut self, op: Op, operands: &[Operand<'a>], span: Span) -> R<Option<Chosen<'a>>> {
        let types = || operands.iter().filter_map(|&operand| type_of(operand));
        let has_class = types().any(Ty::is_class);
        if !self.is_cxx() || !has_class && !types().any(Ty::is_enum) || op == Op::DotStar {
            return Ok(None);
        }
        let (key, object) = (Key::Operator(op), if let Operand::Expr(expr) = operands[0] { Some(expr) } else { None });
        let members = match object.and_then(|object| object.ty.class()) {
            Some(class) if self.open_class(class, span).is_ok() => self.member_functions(class, key, span)?,
            _ => &[],
        };
        let free = if op == Op::Index { &[] } else { self.free_operators(key, operands, span)? };
        let (member_call, free_call) = (Call { object, ..Call::new(&operands[1..], span) }, Call::new(operands, span));
        let mut candidates = self.candidates(members, &member_call);
        candidates.extend(self.candidates(free, &free_call));
        let is_standard =
            |candidate: &Candidate| candidate.conversions.iter().all(|conversion| conversion.form == Form::Standard);
        if !has_class {
            candidates.retain(|candidate| is_standard(candidate) && !self.loses_to_built_in(op, operands, candidate));
        } else if !candidates.iter().any(is_standard) {
            self.add_built_in_candidates(op, operands, &mut candidates);
        }
        match self.best(candidates) {
            Choice::Best(Candidate { function: Some(function), .. }) => {
                let is_member = self.program.functions[function].has_this;
                let call = if is_member { member_call } else { free_call };
                let call = self.call_function(function, call.object, call.args, false, span)?;
                Ok(Some(Chosen::Call(if op.is_assignment() { self.right_operand_first(call) } else { call })))
            }
            Choice::Best(built_in) => {
                let converted = operands.iter().zip(built_in.operands).map(|(&operand, ty)| {
                    self.initialize(ty, Init::Copy(operand), operand.span())
                        .map(|value| Operand::Expr(self.result_of(value, ty)))
                });
                converted.collect::<R<_>>().map(|operands| Some(Chosen::BuiltIn(operands)))
            }
            Choice::Ambiguous(a, b) => {
                self.ambiguity(&format!("the operator '{}'", op.spelling()), [a, b], operands, span)
            }
            Choice::None
                if !has_class || matches!(op, Op::Comma | Op::AmpAmp | Op::PipePipe | Op::Bang | Op::ArrowStar) =>
            {
                Ok(None)
            }
            Choice::None if op == Op::Amp && operands.len() == 1 => Ok(None),
            Choice::None => {
                let diagnostic = Diagnostic::error(
                    span,
                    format!("no operator '{}' takes '{}'", op.spelling(), self.operand_types(operands)),
                );
                let own: Vec<_> =
                    free.iter().copied().filter(|&callable| !self.is_library_callable(callable)).collect();
                if members.is_empty() {
                    self.no_match(diagnostic, &own, &free_call)
                } else {
                    self.no_match(diagnostic, members, &member_call)
                }
            }
        }
    }

    /// Two values of one enumeration have built-in comparisons, which only a plain function for just that type replaces.
    fn loses_to_built_in(&self, op: Op, operands: &[Operand<'a>], candidate: &Candidate<'a>) -> bool {
        let (&[Operand::Expr(a), Operand::Expr(b)], Some(function)) = (operands, candidate.function) else {
            return false;
        };
        let params = self.program.functions[function].signature.params;
        let is_exact =
            candidate.template.is_none() && params.iter().all(|param| param.referent().same_unqualified(a.ty));
        compare_op(op).is_some() && a.ty.same_unqualified(b.ty) && !is_exact
    }

    fn is_library_callable(&self, callable: Callable) -> bool {
        match callable {
            Callable::Function(function) => self.program.functions[function].is_library,
            Callable::Template(template) => self.is_library(self.templates[template].span.first),
        }
    }

    /// The operators that are not members: those visible here, and those that the operands bring.
    fn free_operators(&mut self, key: Key, operands: &[Operand<'a>], span: Span) -> R<&'a [Callable]> {
        let span = Span::at(span.last);
        let mut found = self.lookup(Query::new(key, span))?;
        if found.is_some_and(|found| matches!(self.scopes[found.scope].kind, ScopeKind::Class(_))) {
            found = self.in_scope(self.enclosing_namespace(), |s| s.lookup(Query::new(key, span)))?;
        }
        let callables =
            if let Some(Entity::Overloads(callables)) = found.map(|found| found.entity) { callables } else { &[] };
        let is_dependent = self.cx.dependent_uses != self.cx.body.uses_before_statement;
        Ok(self.with_associated(key, span, operands, is_dependent, callables))
    }

    /// The types that a built-in operator could see an operand as: its own, or what its class converts to.
    pub fn built_in_types(&mut self, expr: Expr<'a>) -> Vec<Ty<'a>> {
        let mut types = Vec::new();
        for ty in self.conversion_types(expr) {
            let ty = self.types.decayed(ty.referent());
            if !types.contains(&ty) {
                types.push(ty);
            }
        }
        types
    }

    fn conversion_types(&mut self, expr: Expr<'a>) -> Vec<Ty<'a>> {
        let Some(class) = expr.ty.class() else { return vec![self.decltype_of(self.alloc(*expr))] };
        let implicit = self.conversion_functions(class, expr.span).into_iter().filter_map(|callable| match callable {
            Callable::Function(function) if !self.functions[function].is_explicit => Some(function),
            _ => None,
        });
        let results: Vec<_> = implicit
            .collect::<Vec<_>>()
            .into_iter()
            .map(|function| self.conversion_result(function, expr.span))
            .collect();
        results.into_iter().map(|result| self.decltype_of(result)).collect()
    }

    /// Adds the built-in operators that could win. One whose parameter is not an operand's promoted type cannot.
    fn add_built_in_candidates(&mut self, op: Op, operands: &[Operand<'a>], candidates: &mut Vec<Candidate<'a>>) {
        let mut choices = Vec::new();
        for (index, &operand) in operands.iter().enumerate() {
            let Operand::Expr(expr) = operand else { return };
            let is_modified = index == 0 && (op.is_assignment() || matches!(op, Op::PlusPlus | Op::MinusMinus));
            let mut types = self.conversion_types(expr);
            match is_modified {
                true => types.retain(|ty| ty.ref_kind() == Some(RefKind::LValue) && !ty.referent().quals.is_const),
                false => types.iter_mut().for_each(|ty| *ty = self.promoted(self.types.decayed(ty.referent()))),
            }
            choices.push(types);
        }
        let second: Vec<_> = choices.get(1).map_or(vec![None], |types| types.iter().copied().map(Some).collect());
        let mut tried = Vec::new();
        for (&a, &b) in choices[0].iter().flat_map(|a| second.iter().map(move |b| (a, b))) {
            let types: Vec<_> = [Some(a), b].into_iter().flatten().collect();
            if !self.has_built_in(op, a.referent(), b) || tried.contains(&types) {
                continue;
            }
            let conversions: Option<Vec<_>> =
                operands.iter().zip(&types).map(|(&operand, &ty)| self.conversion(operand, ty, true)).collect();
            candidates.extend(conversions.map(|conversions| Candidate {
                function: None,
                template: None,
                operands: types.clone(),
                conversions,
                result: None,
            }));
            tried.push(types);
        }
    }

    fn has_built_in(&self, op: Op, a: Ty<'a>, b: Option<Ty<'a>>) -> bool {
        let op = op.compounded().unwrap_or(op);
        let is_number = |ty: Ty| ty.is_integral() || ty.is_float() && !is_integer_op(op);
        match (op, b) {
            (Op::Comma | Op::AmpAmp | Op::PipePipe | Op::Bang | Op::ArrowStar, _) | (Op::Amp, None) => false,
            (Op::Star, None) => a.is_pointer(),
            (Op::Plus, None) => is_number(a) || a.is_pointer(),
            (Op::PlusPlus | Op::MinusMinus, _) => is_number(a) || a.is_pointer(),
            (_, None) => is_number(a),
            (Op::Index, Some(b)) => a.is_pointer() && b.is_integral() || a.is_integral() && b.is_pointer(),
            (_, Some(b)) if is_number(a) && is_number(b) => true,
            (Op::Plus, Some(b)) => self.has_built_in(Op::Index, a, Some(b)),
            (Op::Minus, Some(b)) => a.is_pointer() && (b.is_integral() || b.is_pointer()),
            (_, Some(b)) => compare_op(op).is_some() && (a.is_pointer() || b.is_pointer() || a.is_enum() && a == b),
        }
    }
}
