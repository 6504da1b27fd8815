//! Labels, `switch`, and the statements that jump.

use std::collections::BTreeMap;

use rcuda_frontend::diagnostic::Warning;
use rcuda_frontend::syntax::{self as ast, Tokens};
use rcuda_frontend::token::{Span, Symbol, Token};
use rustc_hash::FxHashMap;

use crate::context::{R, Sema};
use crate::expr::Operand;
use crate::init::Init;
use crate::names::Key;
use crate::tree::*;

#[derive(Default)]
pub(super) struct Jumps<'a> {
    /// A serial number for each cleanup that is due when control leaves from here.
    pub cleanups: Vec<u32>,
    pub loops: u32,
    serial: u32,
    labels: FxHashMap<Symbol, Label>,
    /// Each with the serial number that was current there.
    gotos: Vec<(Token, u32)>,
    /// For each cleanup whose block has ended, the first serial number after that.
    ended: FxHashMap<u32, u32>,
    switch: Option<OpenSwitch<'a>>,
}

#[derive(Clone, Copy)]
struct Label {
    id: LabelId,
    /// Where it is defined, and the latest cleanup that is due there.
    place: Option<(Span, Option<u32>)>,
}

struct OpenSwitch<'a> {
    ty: Ty<'a>,
    cases: BTreeMap<i128, (Case, Span)>,
    default: Option<LabelId>,
    cleanups: usize,
    /// In C, the enumeration that a case names a value of.
    enumeration: Option<EnumId>,
}

impl OpenSwitch<'_> {
    fn covers(&self, value: i128) -> bool {
        self.cases.range(..=value).next_back().is_some_and(|(_, (case, _))| value <= case.high)
    }
}

impl Jumps<'_> {
    fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    /// Ends a block, outside which `count` cleanups are due.
    pub fn leave_block(&mut self, count: usize) {
        let end = self.next_serial();
        self.ended.extend(self.cleanups.drain(count..).map(|cleanup| (cleanup, end)));
    }

    fn was_due(&self, cleanup: u32, at: u32) -> bool {
        cleanup <= at && self.ended.get(&cleanup).is_none_or(|&end| at < end)
    }

    fn label(&mut self, name: Symbol) -> &mut Label {
        let id = LabelId(self.next_serial());
        self.labels.entry(name).or_insert(Label { id, place: None })
    }
}

const SKIPS_CLEANUP: &str = "this jump would skip the initialisation of a variable that has a destructor";

impl<'a> Sema<'a> {
    pub fn defer(&mut self, cleanup: Expr<'a>) {
        let serial = self.cx.body.jumps.next_serial();
        self.cx.body.jumps.cleanups.push(serial);
        self.emit(Stmt::Defer(cleanup));
    }

    pub(super) fn label(&mut self, name: Token) -> R<()> {
        let latest = self.cx.body.jumps.cleanups.last().copied();
        let label = self.cx.body.jumps.label(name.symbol);
        let id = label.id;
        match label.place.replace((name.span(), latest)) {
            Some((old, _)) => self.redefinition(Key::Name(name.symbol), name.span(), old.first),
            None => {
                self.emit(Stmt::Label(id));
                Ok(())
            }
        }
    }

    pub(super) fn goto(&mut self, name: Token) {
        let jumps = &mut self.cx.body.jumps;
        jumps.gotos.push((name, jumps.serial));
        let id = jumps.label(name.symbol).id;
        self.emit(Stmt::Goto(id));
    }

    /// Checks each `goto`, once the whole body has been seen.
    pub(super) fn check_gotos(&mut self) -> R<()> {
        for (name, at) in std::mem::take(&mut self.cx.body.jumps.gotos) {
            let place = self.cx.body.jumps.label(name.symbol).place;
            match place {
                None => {
                    return self.error(
                        name.span(),
                        format!("there is no label '{}' in this function", self.text(name.symbol)),
                    );
                }
                Some((_, Some(latest))) if !self.cx.body.jumps.was_due(latest, at) => {
                    return self.error(name.span(), SKIPS_CLEANUP);
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    pub(super) fn loop_exit(&mut self, stmt: Stmt<'a>, span: Span) -> R<()> {
        match (stmt, self.cx.body.jumps.loops, &self.cx.body.jumps.switch) {
            (Stmt::Break, 0, None) => self.error(span, "'break' belongs in a loop or a 'switch'"),
            (Stmt::Continue, 0, _) => self.error(span, "'continue' belongs in a loop"),
            _ => {
                self.emit(stmt);
                Ok(())
            }
        }
    }

    pub(super) fn switch_statement(&mut self, header: Tokens<'a>, tokens: &mut Tokens<'a>) -> R<()> {
        let value = self
            .header_expr(header, Self::expr)
            .and_then(|value| self.integer_value(value, "the value of a 'switch'"))
            .and_then(|value| self.promote(value));
        let value = value
            .map(|value| self.full(value))
            .unwrap_or_else(|stop| self.refuse(stop, self.types.long, header.span()));
        let open = OpenSwitch {
            ty: value.ty,
            cases: BTreeMap::new(),
            default: None,
            cleanups: self.cx.body.jumps.cleanups.len(),
            enumeration: None,
        };
        let outer = self.cx.body.jumps.switch.replace(open);
        let body = self.substatement(tokens);
        if let (Some(open), body) = (std::mem::replace(&mut self.cx.body.jumps.switch, outer), body?) {
            let seems_complete = self.seems_complete(&open, value);
            let cases: Vec<_> = open.cases.into_values().map(|(case, _)| case).collect();
            self.emit(Stmt::Switch(self.alloc(Switch {
                value,
                cases: self.slice(&cases),
                default: open.default,
                seems_complete,
                body,
            })));
        }
        Ok(())
    }

    /// A C enumeration's type is a plain integer, so there only the cases show which values are meant.
    fn seems_complete(&self, open: &OpenSwitch<'a>, mut value: Expr<'a>) -> bool {
        while let ExprKind::Convert(operand) | ExprKind::Full(operand) = value.kind {
            value = operand;
        }
        let is_covered = |id| self.enumerator_values(id).all(|value| open.covers(value));
        value.ty.is_enum()
            || value.ty.is_bool() && open.covers(0) && open.covers(1)
            || open.enumeration.is_some_and(is_covered)
    }

    /// `default` has no values. A label that fails does not take its statement with it.
    pub(super) fn case_label(
        &mut self,
        values: Option<(&'a ast::Expr<'a>, Option<&'a ast::Expr<'a>>)>,
        span: Span,
    ) -> R<()> {
        let label = LabelId(self.cx.body.jumps.next_serial());
        let stmt = match self.add_case(values, label, span) {
            Ok(()) => Stmt::Label(label),
            Err(stop) => Stmt::Expr(self.refuse(stop, self.types.void, span)),
        };
        self.emit(stmt);
        Ok(())
    }

    fn add_case(
        &mut self,
        values: Option<(&'a ast::Expr<'a>, Option<&'a ast::Expr<'a>>)>,
        label: LabelId,
        span: Span,
    ) -> R<()> {
        let Some(&OpenSwitch { ty, cleanups, .. }) = self.cx.body.jumps.switch.as_ref() else {
            return self.error(span, "this label belongs in a 'switch'");
        };
        if cleanups != self.cx.body.jumps.cleanups.len() {
            return self.error(span, SKIPS_CLEANUP);
        }
        let mut number = |expr: &'a ast::Expr<'a>| {
            let (from, value) = self.integer_constant(expr, "a case's value")?;
            self.integer_of(self.convert(self.int(value, from, expr.span), ty), "a case's value")
        };
        let range = values.map(|(low, high)| Ok((number(low)?, number(high.unwrap_or(low))?))).transpose()?;
        let Some(open) = &mut self.cx.body.jumps.switch else { return Ok(()) };
        if let Some(ast::ExprKind::Name(name)) = values.map(|(low, _)| low.without_parens().kind) {
            open.enumeration = open.enumeration.or_else(|| self.enums_of_c.get(&name.simple()?).copied());
        }
        match range {
            None if open.default.replace(label).is_some() => self.error(span, "this 'switch' already has a 'default'"),
            Some((low, high)) if low <= high => match open.cases.range(..=high).next_back() {
                Some((_, &(old, first))) if old.high >= low => self.error_with(
                    span,
                    format!("the case {} is repeated", low.max(old.low)),
                    first,
                    "it was first here",
                ),
                _ => {
                    open.cases.insert(low, (Case { low, high, label }, span));
                    Ok(())
                }
            },
            _ => Ok(()),
        }
    }

    pub(super) fn return_statement(&mut self, value: Option<&'a ast::Expr<'a>>, span: Span) -> R<()> {
        let Some(function) = self.cx.body.function else { return self.error(span, "'return' belongs in a function") };
        let operand = value.map(|value| self.argument_operand(value)).transpose()?;
        if let Some(pattern) = self.cx.body.deduced_result {
            self.deduce_result(function, pattern, operand, span)?;
        }
        let result = self.program.functions[function].signature.result;
        let value = match operand {
            None if result.is_void() => None,
            None if self.is_cxx() => {
                return self.error(span, format!("this function must return '{}'", self.type_name(result)));
            }
            None => {
                self.warn(
                    Warning::ReturnType,
                    span,
                    format!("this function should return '{}'", self.type_name(result)),
                );
                Some(self.prvalue(ExprKind::Uninit, result, span))
            }
            Some(operand) if result.is_void() => {
                let expr = self.plain(operand)?;
                if !expr.ty.is_void() {
                    return self.error(expr.span, "a function that returns 'void' cannot return a value");
                }
                self.emit_discarded(expr).map(|()| None)?
            }
            Some(operand) => {
                let is_name = value.is_some_and(|value| matches!(value.without_parens().kind, ast::ExprKind::Name(_)));
                Some(self.returned_value(result, operand, is_name).map(|value| self.full(value))?)
            }
        };
        self.emit(Stmt::Return(value));
        Ok(())
    }

    /// A local object that is returned by name is moved, if it can be.
    fn returned_value(&mut self, result: Ty<'a>, operand: Operand<'a>, is_name: bool) -> R<Expr<'a>> {
        if let Operand::Expr(place @ ExprNode { kind: ExprKind::Local(_), .. }) = operand
            && is_name
            && place.ty.is_class()
            && result.is_class()
            && let Ok(value) = self.initialize(
                result,
                Init::Copy(Operand::Expr(self.with_category(place, Category::XValue))),
                place.span,
            )
        {
            return Ok(value);
        }
        self.initialize(result, Init::Copy(operand), operand.span())
    }

    fn deduce_result(
        &mut self,
        function: FunctionId,
        pattern: Ty<'a>,
        operand: Option<Operand<'a>>,
        span: Span,
    ) -> R<()> {
        let ty = match (operand, pattern.kind()) {
            (None, _) => self.types.void,
            (Some(Operand::Expr(expr)), _) if expr.ty.is_void() => self.types.void,
            (Some(Operand::Expr(expr)), TypeKind::Auto { decltype: true }) => self.decltype_of(expr),
            (Some(operand), _) => self.deduce_auto(pattern, operand)?,
        };
        match self.program.functions[function].signature.result {
            known if known.has_auto() => self.set_result(function, ty),
            known if known == ty || known.opaque_part().or(ty.opaque_part()).is_some() => {}
            known => {
                return self.error(
                    span,
                    format!(
                        "this returns '{}', but an earlier 'return' gave '{}'",
                        self.type_name(ty),
                        self.type_name(known)
                    ),
                );
            }
        }
        Ok(())
    }

    pub(super) fn set_result(&mut self, function: FunctionId, result: Ty<'a>) {
        let signature = &mut self.program.functions[function].signature;
        *signature = self.arena.alloc(Signature { result, ..**signature });
    }
}
