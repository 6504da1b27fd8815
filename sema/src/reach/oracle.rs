//! The values that a body gets from outside: `__nvvm_reflect`, and the results of small functions.

use rcuda_frontend::token::Span;
use rustc_hash::FxHashMap;

use super::live::{Known, Oracle, common, liveness};
use super::survey::Survey;
use crate::constant::{Definitions, body_of};
use crate::tree::{Body, Expr, FunctionId, Program};

/// The most expressions and statements that a function may have for its result to be followed.
const SMALL: usize = 200;
/// The most calls that are followed for one call in a reached function.
const MAX_CALLS: u32 = 64;

/// Knows the options, and defines functions to look into them.
pub struct Informed<'d, 'a> {
    pub defs: &'d mut dyn Definitions<'a>,
    reflect: &'d [(&'static str, u32)],
    small_bodies: FxHashMap<FunctionId, Option<Body<'a>>>,
    results: FxHashMap<(FunctionId, Vec<Known>), Known>,
    depth: u32,
    calls_left: u32,
}

impl<'d, 'a> Informed<'d, 'a> {
    pub fn new(defs: &'d mut dyn Definitions<'a>, reflect: &'d [(&'static str, u32)]) -> Self {
        let (small_bodies, results) = Default::default();
        Self { defs, reflect, small_bodies, results, depth: 0, calls_left: 0 }
    }

    fn small_body(&mut self, id: FunctionId, span: Span) -> Option<Body<'a>> {
        *self.small_bodies.entry(id).or_insert_with(|| {
            if self.defs.program().functions[id].is_host_only() {
                return None;
            }
            let body = body_of(self.defs, id, span)?;
            let survey = Survey::of(self.defs.program(), body.stmt);
            (survey.size <= SMALL && !survey.has_effects).then_some(body)
        })
    }
}

impl<'a> Oracle<'a> for Informed<'_, 'a> {
    const TRUSTS_THE_AUTHOR: bool = false;

    fn program(&self) -> &Program<'a> {
        self.defs.program()
    }

    fn reflect(&self, key: &[u8]) -> Known {
        Some(self.reflect.iter().find(|(name, _)| name.as_bytes() == key).map_or(0, |&(_, value)| value.into()))
    }

    fn call(&mut self, function: FunctionId, args: Vec<Known>, span: Span) -> Known {
        let body = self.small_body(function, span)?;
        let call = (function, args);
        if let Some(&result) = self.results.get(&call) {
            return result;
        }
        self.calls_left = if self.depth == 0 { MAX_CALLS } else { self.calls_left.checked_sub(1)? };
        let params: Vec<_> = body.params.iter().copied().zip(call.1.iter().copied()).collect();
        self.depth += 1;
        let live = liveness(self, body.stmt, &params);
        self.depth -= 1;
        let result = common(live.returns).filter(|_| !live.falls_through);
        // An inner call that was cut short might succeed on its own.
        if self.calls_left > 0 || self.depth == 0 {
            self.results.insert(call, result);
        }
        result
    }
}

/// Knows only what the program says so far, and hands each live expression to its closure.
pub struct Uninformed<'p, 'a, F>(pub &'p Program<'a>, pub F);

impl<'a, F: FnMut(Expr<'a>)> Oracle<'a> for Uninformed<'_, 'a, F> {
    const TRUSTS_THE_AUTHOR: bool = true;

    fn program(&self) -> &Program<'a> {
        self.0
    }

    fn reflect(&self, _: &[u8]) -> Known {
        None
    }

    fn call(&mut self, _: FunctionId, _: Vec<Known>, _: Span) -> Known {
        None
    }

    fn observe(&mut self, expr: Expr<'a>) {
        self.1(expr);
    }
}
