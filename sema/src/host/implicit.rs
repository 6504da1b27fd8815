//! The functions that host code calls without naming them: constructors, destructors, operators and virtual functions.
//!
//! No name can stand for these as a suspect, so where the choice is not known, all that might be called are analysed.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, Op};
use rcuda_frontend::token::Span;

use crate::context::{R, Sema};
use crate::convert::{Candidate, Form};
use crate::expr::Operand;
use crate::names::{Callable, Entity, Key};
use crate::tree::*;

impl<'a> Sema<'a> {
    /// Host code makes an object of `class`, and so uses its virtual functions and its destructor, and its parts'.
    /// Any library that is handed the object may also use its call operator and its conversion functions.
    pub fn note_object(&mut self, class: ClassId, span: Span) {
        let is_for_both = self.current_execution() == Some(Execution::HostDevice) && !self.cx.is_unevaluated;
        if !(self.seeks_launches() || is_for_both && self.host.has_kernel_templates()) || !self.host.made.insert(class)
        {
            return;
        }
        for method in self.classes[class].methods.clone() {
            let info = &self.functions[method];
            if info.is_virtual || matches!(info.key, Key::Destructor | Key::Operator(Op::Call) | Key::Conversion) {
                self.note_host_use(method, span);
            }
        }
        self.note_unnamed_templates(class);
        let Class { bases, fields, .. } = &self.program.classes[class];
        let fields = fields.iter().filter_map(|field| field.ty.flattened().0.class());
        for part in Vec::from_iter(bases.iter().map(|base| base.class).chain(fields)) {
            deeper(|| self.note_object(part, span));
        }
    }

    /// Where those are templates, a library may call them with arguments that are not known.
    fn note_unnamed_templates(&mut self, class: ClassId) {
        if self.classes[class].closure.is_some() || self.is_library(self.program.classes[class].span.first) {
            return;
        }
        let names = &self.scopes[self.classes[class].scope].names;
        let members = [Key::Operator(Op::Call), Key::Conversion].into_iter().filter_map(|key| names.get(&key));
        for member in members.flatten() {
            if let Entity::Callable(Callable::Template(template)) = member.entity
                && self.function_template(template).execution == Execution::Host
            {
                let bodies = Vec::from_iter(self.template_bodies(template).map(|body| (template, body)));
                self.host.unnamed_templates.extend(bodies);
            }
        }
    }

    /// Takes for called each constructor or operator among `candidates`, which a host-only type has made ambiguous.
    pub fn assume_called(&mut self, candidates: &[Candidate<'a>]) {
        let is_guess = |candidate: &Candidate| candidate.conversions.iter().any(|it| it.form == Form::Any);
        if !self.seeks_launches() || !candidates.iter().any(is_guess) {
            return;
        }
        for function in candidates.iter().filter_map(|candidate| candidate.function) {
            let Function { name, span, signature, .. } = self.program.functions[function];
            let result = signature.result.referent();
            if let Some(class) = result.pointee().unwrap_or(result).class()
                && self.open_class(class, span).is_ok()
            {
                self.host.returned.push(class);
            }
            if !matches!(name, FunctionName::Plain(_)) {
                self.note_host_use(function, span);
            }
        }
    }

    /// An operator in host code. If one operand is an object, the other may fail and the operator is still sought.
    pub fn host_binary(&mut self, op: Op, operands: [&'a ast::Expr<'a>; 2], span: Span) -> R<Expr<'a>> {
        let [mut left, mut right] = operands.map(|operand| self.operand(operand));
        let is_object = |operand: R<Operand>| matches!(operand, Ok(Operand::Expr(expr)) if expr.ty.is_class());
        if is_object(left) || is_object(right) || op == Op::Assign {
            (left, right) = (self.opaque_operand(left, operands[0].span), self.opaque_operand(right, operands[1].span));
        }
        self.binary(op, left?, right?, span)
    }
}
