//! Finds the live code of one body, and what that code uses.
//!
//! Code is dead only if it cannot run, whatever the optimiser does. Only integers are followed: the value of a
//! floating-point expression depends on contraction and flushing.

use std::mem;

use rcuda_builtins::table::{Builtin, Lowering, PureOp};
use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use super::survey::Survey;
use crate::constant::number::{IntFormat, holds};
use crate::tree::{
    AsmId, Expr, ExprKind, FunctionId, GlobalId, LabelId, LocalId, Loop, Node, Program, RefusalId, Stmt, Switch, Ty,
    TypeKind,
};

/// A jump back into code that seemed dead needs another pass. After this many, every label and loop counts as live.
const PRECISE_PASSES: usize = 8;

/// The value of an integer expression, if it is the same on every run.
pub type Known = Option<i128>;

#[derive(Clone, Copy, Debug)]
pub enum Use {
    Call(FunctionId),
    Address(FunctionId),
    Global(GlobalId),
    Builtin(&'static Builtin),
    Asm(AsmId),
    Refusal(RefusalId),
}

/// What is known beyond the body itself.
pub trait Oracle<'a> {
    /// Whether to assume that a `switch` that seems complete is, and that refused code is a `throw`.
    const TRUSTS_THE_AUTHOR: bool;

    fn program(&self) -> &Program<'a>;
    fn reflect(&self, key: &[u8]) -> Known;
    fn call(&mut self, function: FunctionId, args: Vec<Known>, span: Span) -> Known;
    /// Is shown each live expression.
    fn observe(&mut self, _: Expr<'a>) {}
}

#[derive(Default)]
pub struct Liveness {
    pub uses: Vec<(Use, Span)>,
    /// The value of each live `return`.
    pub returns: Vec<Known>,
    pub falls_through: bool,
}

/// Walks a body whose parameters start with these values.
pub fn liveness<'a>(oracle: &mut impl Oracle<'a>, body: &'a Stmt<'a>, params: &[(LocalId, Known)]) -> Liveness {
    let exposed = Survey::of(oracle.program(), body).exposed;
    let mut walk = Walk {
        oracle,
        exposed,
        known: FxHashMap::default(),
        is_live: true,
        jumped_to: FxHashSet::default(),
        passed_dead: FxHashSet::default(),
        enclosing: Enclosing::default(),
        operands: Vec::new(),
        pass: 0,
        found: Liveness::default(),
    };
    loop {
        params.iter().for_each(|&(local, value)| walk.bind(local, value));
        walk.stmt(body);
        let found = Liveness { falls_through: walk.is_live, ..mem::take(&mut walk.found) };
        if mem::take(&mut walk.passed_dead).is_disjoint(&walk.jumped_to) {
            return found;
        }
        walk.pass += 1;
        walk.is_live = true;
    }
}

/// Somewhere that control can jump to. A loop or `switch` is named by its address.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Point {
    Label(LabelId),
    Top(usize),
    Continue(usize),
    Break(usize),
}

/// Where `break` and `continue` go.
#[derive(Clone, Copy, Default)]
struct Enclosing {
    breaks: usize,
    continues: usize,
}

struct Walk<'o, 'a, O> {
    oracle: &'o mut O,
    exposed: FxHashSet<LocalId>,
    known: FxHashMap<LocalId, Known>,
    is_live: bool,
    jumped_to: FxHashSet<Point>,
    passed_dead: FxHashSet<Point>,
    enclosing: Enclosing,
    /// The operands of all the expressions being walked, since the oracle cannot be borrowed across that.
    operands: Vec<Node<'a>>,
    pass: usize,
    found: Liveness,
}

impl<'a, O: Oracle<'a>> Walk<'_, 'a, O> {
    fn stmt(&mut self, stmt: &'a Stmt<'a>) {
        deeper(|| match *stmt {
            Stmt::Expr(expr) => _ = self.expr(expr),
            Stmt::Let { local, init } => {
                let value = self.expr(init);
                self.bind(local, value);
            }
            Stmt::Defer(expr) => self.defer(expr),
            Stmt::Block(stmts) => stmts.iter().for_each(|stmt| self.stmt(stmt)),
            Stmt::If { condition, then, otherwise } => {
                let condition = self.expr(condition);
                self.fork(condition, |walk, holds| {
                    if let Some(stmt) = if holds { Some(then) } else { otherwise } {
                        walk.stmt(stmt);
                    }
                    None
                });
            }
            Stmt::Loop(stmt) => self.repeat(stmt),
            Stmt::Switch(stmt) => self.switch(stmt),
            Stmt::Label(label) => self.arrive(Point::Label(label)),
            Stmt::Goto(label) => self.jump([Point::Label(label)]),
            Stmt::Break => self.jump([Point::Break(self.enclosing.breaks)]),
            Stmt::Continue => self.jump([Point::Continue(self.enclosing.continues)]),
            Stmt::Return(value) => {
                let value = value.and_then(|value| self.expr(value));
                if mem::take(&mut self.is_live) {
                    self.found.returns.push(value);
                }
            }
            Stmt::Asm(asm) => {
                self.operands(Node::Stmt(stmt));
                self.meet(Use::Asm(asm), self.oracle.program().asms[asm].span);
            }
        });
    }

    fn bind(&mut self, local: LocalId, value: Known) {
        let quals = self.oracle.program().locals[local].ty.quals;
        let is_fixed = !quals.is_volatile && (quals.is_const || !self.exposed.contains(&local));
        if is_fixed && (value.is_some() || self.pass > 0) {
            self.known.insert(local, value);
        }
    }

    /// Walks an expression that is evaluated later, so that what follows is live even if it does not return.
    fn defer(&mut self, expr: Expr<'a>) {
        let was_live = self.is_live;
        self.expr(expr);
        self.is_live = was_live;
    }

    fn meet(&mut self, used: Use, span: Span) {
        if self.is_live {
            self.found.uses.push((used, span));
        }
    }

    /// Leaves for one of `points`.
    fn jump(&mut self, points: impl IntoIterator<Item = Point>) {
        if mem::take(&mut self.is_live) {
            self.jumped_to.extend(points);
        }
    }

    fn arrive(&mut self, point: Point) {
        let is_assumed = self.pass >= PRECISE_PASSES && matches!(point, Point::Label(_) | Point::Top(_));
        self.is_live = self.is_live || is_assumed || self.jumped_to.contains(&point);
        if !self.is_live {
            self.passed_dead.insert(point);
        }
    }

    /// Walks the way taken when `condition` holds and then the other, and gives the value that the live ones share.
    fn fork(&mut self, condition: Known, mut way: impl FnMut(&mut Self, bool) -> Known) -> Known {
        let was_live = self.is_live;
        let ends = [true, false].map(|holds| {
            self.is_live = was_live && condition.is_none_or(|value| (value != 0) == holds);
            let value = way(self, holds);
            self.is_live.then_some(value)
        });
        self.is_live = ends.iter().any(Option::is_some);
        common(ends.into_iter().flatten())
    }

    fn repeat(&mut self, stmt: &'a Loop<'a>) {
        let id = std::ptr::from_ref(stmt).addr();
        self.arrive(Point::Top(id));
        if stmt.tests_first {
            self.test(stmt.condition, id);
        }
        let outer = mem::replace(&mut self.enclosing, Enclosing { breaks: id, continues: id });
        self.stmt(&stmt.body);
        self.enclosing = outer;
        self.arrive(Point::Continue(id));
        self.values(stmt.step.as_slice());
        if !stmt.tests_first {
            self.test(stmt.condition, id);
        }
        self.jump([Point::Top(id)]);
        self.arrive(Point::Break(id));
    }

    /// Leaves the loop `id` unless the condition holds.
    fn test(&mut self, condition: Option<Expr<'a>>, id: usize) {
        let condition = condition.map_or(Some(1), |condition| self.expr(condition));
        self.fork(condition, |walk, holds| {
            if !holds {
                walk.jump([Point::Break(id)]);
            }
            None
        });
    }

    fn switch(&mut self, stmt: &'a Switch<'a>) {
        let id = std::ptr::from_ref(stmt).addr();
        let point = |label: Option<LabelId>| label.map_or(Point::Break(id), Point::Label);
        if let Some((value, format)) = self.expr(stmt.value).zip(self.format(stmt.value.ty)) {
            self.jump([point(format.choose(stmt, value))]);
        } else {
            let is_complete = O::TRUSTS_THE_AUTHOR && stmt.default.is_none() && stmt.seems_complete;
            let cases = stmt.cases.iter().map(|case| Point::Label(case.label));
            self.jump(cases.chain((!is_complete).then(|| point(stmt.default))));
        }
        let outer = mem::replace(&mut self.enclosing.breaks, id);
        self.stmt(&stmt.body);
        self.enclosing.breaks = outer;
        self.arrive(Point::Break(id));
    }

    fn format(&self, ty: Ty<'a>) -> Option<IntFormat> {
        IntFormat::of(self.oracle.program().repr(ty))
    }

    fn operands(&mut self, node: Node<'a>) {
        let start = self.operands.len();
        self.oracle.program().for_each_child(node, |child| self.operands.push(child));
        for index in start..self.operands.len() {
            if let Node::Expr(operand) = self.operands[index] {
                self.expr(operand);
            }
        }
        self.operands.truncate(start);
    }

    fn values(&mut self, exprs: &[Expr<'a>]) -> Vec<Known> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, expr: Expr<'a>) -> Known {
        if !self.is_live {
            return None;
        }
        if let (&TypeKind::Opaque(refusal), false) = (expr.ty.kind(), O::TRUSTS_THE_AUTHOR) {
            self.meet(Use::Refusal(refusal), expr.span);
            return None;
        }
        self.oracle.observe(expr);
        deeper(|| self.operation(expr))
    }

    fn operation(&mut self, expr: Expr<'a>) -> Known {
        match expr.kind {
            ExprKind::Int(value) => self.format(expr.ty).and(Some(value)),
            ExprKind::Zero => self.format(expr.ty).and(Some(0)),
            ExprKind::Load(place) => {
                self.expr(place);
                self.stored(place)
            }
            ExprKind::Full(operand) => self.expr(operand),
            ExprKind::Convert(operand)
                if expr.ty.is_bool() && self.oracle.program().literal_text(operand).is_some() =>
            {
                self.expr(operand);
                Some(1)
            }
            ExprKind::Convert(operand) => self.expr(operand).zip(self.format(expr.ty)).map(|(x, to)| to.convert(x)),
            ExprKind::Unary(op, operand) => self.expr(operand).zip(self.format(expr.ty)).map(|(x, f)| f.unary(op, x)),
            ExprKind::Binary(op, left, right) => {
                let (left, right) = self.expr(left).zip(self.expr(right))?;
                self.format(expr.ty)?.binary(op, left, right)
            }
            ExprKind::Compare(op, left, right) => {
                let values = self.expr(left).zip(self.expr(right))?;
                Some(holds(op, Some(self.format(left.ty)?.order(values.0, values.1))).into())
            }
            ExprKind::And(left, right) | ExprKind::Or(left, right) => {
                let (left, decisive) = (self.expr(left), matches!(expr.kind, ExprKind::Or(..)));
                self.fork(left, |walk, holds| if holds == decisive { Some(holds.into()) } else { walk.expr(right) })
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                let condition = self.expr(condition);
                self.fork(condition, |walk, holds| walk.expr(if holds { then } else { otherwise }))
            }
            ExprKind::Comma(first, second) => {
                self.expr(first);
                self.expr(second)
            }
            ExprKind::Block { stmts, result } => {
                stmts.iter().for_each(|stmt| self.stmt(stmt));
                self.expr(result?)
            }
            ExprKind::Call { function, args } | ExprKind::Construct { constructor: function, args } => {
                self.call(function, args, expr)
            }
            ExprKind::Builtin { builtin, args } => self.builtin(builtin, args, expr.span),
            _ => {
                self.other(expr);
                None
            }
        }
    }

    /// Walks an expression whose value is not followed.
    fn other(&mut self, expr: Expr<'a>) {
        match expr.kind {
            ExprKind::Global(global) => self.meet(Use::Global(global), expr.span),
            ExprKind::Function(function) => self.meet(Use::Address(function), expr.span),
            ExprKind::Refused(refusal) => {
                self.meet(Use::Refusal(refusal), expr.span);
                self.is_live = !O::TRUSTS_THE_AUTHOR;
            }
            ExprKind::Temporary { init, cleanup: Some(cleanup), .. } => {
                self.expr(init);
                self.defer(cleanup);
            }
            _ => self.operands(Node::Expr(expr)),
        }
    }

    /// The value in a variable that never changes.
    fn stored(&self, place: Expr<'a>) -> Known {
        match place.kind {
            ExprKind::Local(local) => *self.known.get(&local)?,
            ExprKind::Global(global) => {
                let bytes = self.constant_bytes(global)?.iter().take(size_of::<i128>());
                Some(self.format(place.ty)?.wrap(bytes.rev().fold(0, |value, &byte| value << 8 | i128::from(byte))))
            }
            _ => None,
        }
    }

    fn constant_bytes(&self, global: GlobalId) -> Option<&'a [u8]> {
        let global = &self.oracle.program().globals[global];
        global.value.filter(|data| global.is_constant && data.relocations.is_empty()).map(|data| data.bytes)
    }

    fn call(&mut self, function: FunctionId, args: &[Expr<'a>], call: Expr<'a>) -> Known {
        let args = self.values(args);
        self.meet(Use::Call(function), call.span);
        self.is_live &= !self.oracle.program().functions[function].is_noreturn;
        self.format(call.ty).filter(|_| self.is_live)?;
        self.oracle.call(function, args, call.span)
    }

    fn builtin(&mut self, builtin: &'static Builtin, args: &[Expr<'a>], span: Span) -> Known {
        if builtin.lowering == Lowering::Reflect {
            self.meet(Use::Builtin(builtin), span);
            let ExprKind::Global(literal) = unconverted(args.first()?).kind else { return None };
            return self.oracle.reflect(self.constant_bytes(literal)?.split(|&byte| byte == 0).next()?);
        }
        let values = self.values(args);
        self.meet(Use::Builtin(builtin), span);
        self.is_live &= !builtin.is_noreturn;
        match builtin.lowering {
            Lowering::Pure(PureOp::Identity) => *values.first()?,
            Lowering::Pure(PureOp::IsConstantEvaluated) => Some(0),
            _ => None,
        }
    }
}

/// The value that all of these have.
pub fn common(values: impl IntoIterator<Item = Known>) -> Known {
    values.into_iter().reduce(|left, right| left.filter(|_| left == right))?
}

/// What is left of `expr` without its conversions, the decay of an array among them.
fn unconverted(mut expr: Expr) -> Expr {
    while let ExprKind::Convert(operand) | ExprKind::AddressOf(operand) = expr.kind {
        expr = operand;
    }
    expr
}
