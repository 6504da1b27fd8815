//! One look at each function before it is lowered: which variables need memory, and which calls to inline.

use std::rc::Rc;

use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Span;
use rcuda_sema::tree::{
    Execution, Expr, ExprKind, Function, FunctionId, Inlining, LabelId, LocalId, Node, Program, Stmt,
};
use rcuda_targets::AddressSpace;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cleanup::Depth;
use super::table::{may_examine_address, subscripts_of_table};
use crate::Options;

/// Lowering a callee of up to this many nodes in place costs less than making LLVM simplify and inline it.
const SMALL_FUNCTION: usize = 400;
/// A callee of up to this many nodes is worth inlining everywhere, since calls are slow on a GPU.
const LARGE_FUNCTION: usize = 20_000;
const HUGE_FUNCTION: usize = 300_000;
/// A function of more loops may be too long for any of them to be unrolled.
const MANY_LOOPS: usize = 400;

#[derive(Clone, Copy, Default)]
struct Size {
    nodes: usize,
    loops: usize,
}

impl Size {
    const ENDLESS: Self = Self { nodes: usize::MAX, loops: 0 };

    fn plus(self, other: Self) -> Self {
        Self { nodes: self.nodes.saturating_add(other.nodes), loops: self.loops.saturating_add(other.loops) }
    }
}

#[derive(Default)]
pub(super) struct Survey {
    /// The variables that are reassigned, have their address taken, or are used where their start is skipped.
    pub in_memory: FxHashSet<LocalId>,
    /// The variables whose start a jump may skip.
    pub bypassed: FxHashSet<LocalId>,
    pub goto_targets: FxHashSet<LabelId>,
    pub labels: FxHashMap<LabelId, Depth>,
    /// The statement expressions that have labels of their own, by [`address_of`].
    pub enclosures: FxHashMap<usize, (Span, Vec<LabelId>)>,
    /// Whether a node [may examine an address](may_examine_address).
    pub examines_addresses: bool,
    pub callees: Vec<FunctionId>,
    /// The variables that are copies of tables, and whose addresses are taken, with the spaces of those.
    addressed_tables: Vec<(LocalId, AddressSpace)>,
    size: Size,
}

/// Tells an expression from all others.
pub(super) fn address_of(expr: Expr) -> usize {
    std::ptr::from_ref(expr).addr()
}

/// The surveys of all reached functions.
pub(super) struct Surveys {
    surveys: FxHashMap<FunctionId, Rc<Survey>>,
    call_counts: FxHashMap<FunctionId, usize>,
    /// Each function's size with all its callees'. It has `usize::MAX` nodes if it can recurse.
    expanded_sizes: FxHashMap<FunctionId, Size>,
    /// The variables for which their tables cannot stand.
    pub copied_tables: FxHashSet<LocalId>,
    optimises: bool,
    as_built: bool,
}

impl Surveys {
    pub fn new(program: &Program, options: &Options) -> Self {
        let mut this = Self {
            surveys: FxHashMap::default(),
            call_counts: FxHashMap::default(),
            expanded_sizes: FxHashMap::default(),
            copied_tables: FxHashSet::default(),
            optimises: options.level > 0 && !options.as_built,
            as_built: options.as_built,
        };
        for &id in &program.reached.functions {
            let Some(body) = program.functions[id].body else { continue };
            let survey = Surveyor::survey(program, body.params, body.stmt);
            survey.callees.iter().for_each(|&callee| *this.call_counts.entry(callee).or_default() += 1);
            this.surveys.insert(id, Rc::new(survey));
        }
        program.reached.roots.iter().for_each(|&root| *this.call_counts.entry(root).or_default() += 1);
        program.reached.functions.iter().for_each(|&id| _ = this.measure(program, id));
        program.reached.functions.iter().for_each(|&id| this.choose_copied_tables(program, id));
        this
    }

    /// A pointer into a named space, as in OpenCL C, cannot lead to a table.
    fn choose_copied_tables(&mut self, program: &Program, id: FunctionId) {
        let survey = self.get(id);
        let is_observed = !survey.addressed_tables.is_empty() && self.may_tell_tables_apart(program, id);
        let copied = survey.addressed_tables.iter().filter(|(_, space)| is_observed || *space != AddressSpace::Generic);
        self.copied_tables.extend(copied.map(|&(local, _)| local));
    }

    fn measure(&mut self, program: &Program, id: FunctionId) -> Size {
        let Some(survey) = self.surveys.get(&id).cloned() else { return Size::default() };
        if let Some(&size) = self.expanded_sizes.get(&id) {
            return size;
        }
        self.expanded_sizes.insert(id, Size::ENDLESS);
        let inlinable = survey.callees.iter().filter(|&&callee| program.functions[callee].inlining != Inlining::Never);
        let size = inlinable.fold(survey.size, |sum, &callee| sum.plus(deeper(|| self.measure(program, callee))));
        self.expanded_sizes.insert(id, size);
        size
    }

    pub fn get(&self, id: FunctionId) -> Rc<Survey> {
        self.surveys.get(&id).cloned().unwrap_or_default()
    }

    fn expanded_size(&self, id: FunctionId) -> usize {
        self.expanded_sizes.get(&id).unwrap_or(&Size::ENDLESS).nodes
    }

    /// Whether inlining would bring very many loops together in some function.
    pub fn gathers_loops(&self) -> bool {
        self.expanded_sizes.values().any(|size| size.loops > MANY_LOOPS)
    }

    /// Whether LLVM should inline every call that lowering leaves, whatever its own estimate of the cost.
    pub fn is_worth_inlining(&self, id: FunctionId) -> bool {
        self.optimises && self.expanded_size(id) <= LARGE_FUNCTION
    }

    /// Whether `__forceinline__` can be honoured. A chain of functions that each call the next twice cannot be.
    pub fn can_force_inlining(&self, id: FunctionId) -> bool {
        self.expanded_size(id) <= HUGE_FUNCTION
    }

    /// Whether inlining the function and all that it calls would make far too much code, although it would end.
    pub fn multiplies(&self, id: FunctionId) -> bool {
        (HUGE_FUNCTION + 1..usize::MAX).contains(&self.expanded_size(id))
    }

    /// Whether a call to the function is lowered by lowering its body.
    pub fn is_lowered_in_place(&self, program: &Program, id: FunctionId) -> bool {
        let (function, size) = (&program.functions[id], self.expanded_size(id));
        let is_wanted =
            function.is_library || self.optimises || (function.inlining == Inlining::Always && !self.as_built);
        let is_cheap = size <= SMALL_FUNCTION || (size < usize::MAX && self.call_counts.get(&id) == Some(&1));
        is_wanted && is_cheap && can_lower_in_place(program, function)
    }
}

fn can_lower_in_place(program: &Program, function: &Function) -> bool {
    // Only LLVM's inliner carries `__restrict__` into the caller.
    let has_restrict = |params: &[LocalId]| params.iter().any(|&param| program.locals[param].ty.quals.is_restrict);
    function.body.is_some_and(|body| !has_restrict(body.params))
        && function.inlining != Inlining::Never
        && function.execution != Execution::Kernel
        && !function.signature.variadic
}

struct Surveyor<'p, 'a> {
    program: &'p Program<'a>,
    survey: Survey,
    /// The variables in scope, oldest first, and the same as a set.
    scope: Vec<LocalId>,
    visible: FxHashSet<LocalId>,
    /// The start of `scope` that the next `case` label cannot skip, or that an earlier one has already skipped.
    before_switch: usize,
    declared: Vec<LocalId>,
    /// The labels so far, except those of statement expressions that have ended.
    open_labels: Vec<LabelId>,
    depth: Depth,
}

impl<'p, 'a> Surveyor<'p, 'a> {
    fn survey(program: &'p Program<'a>, params: &[LocalId], body: &'a Stmt<'a>) -> Survey {
        let mut this = Self {
            program,
            survey: Survey::default(),
            scope: Vec::new(),
            visible: params.iter().copied().collect(),
            before_switch: 0,
            declared: Vec::new(),
            open_labels: Vec::new(),
            depth: Depth::default(),
        };
        this.visit(Node::Stmt(body));
        let mut survey = this.survey;
        if !survey.goto_targets.is_empty() {
            survey.bypassed.extend(this.declared);
        }
        survey.in_memory.extend(&survey.bypassed);
        survey
    }

    fn visit(&mut self, node: Node<'a>) {
        self.survey.size =
            self.survey.size.plus(Size { nodes: 1, loops: matches!(node, Node::Stmt(Stmt::Loop(_))).into() });
        self.survey.examines_addresses |= may_examine_address(self.program, node);
        deeper(|| match node {
            Node::Expr(expr) => self.expr(expr),
            Node::Stmt(stmt) => self.stmt(stmt),
        });
    }

    fn children(&mut self, node: Node<'a>) {
        let program = self.program;
        program.for_each_child(node, |child| self.visit(child));
    }

    fn scoped(&mut self, visit: impl FnOnce(&mut Self)) {
        let (length, depth) = (self.scope.len(), self.depth);
        visit(self);
        self.scope.drain(length..).for_each(|local| _ = self.visible.remove(&local));
        self.before_switch = self.before_switch.min(length);
        self.depth = depth;
    }

    fn expr(&mut self, expr: Expr<'a>) {
        match expr.kind {
            ExprKind::Local(local) if self.program.locals[local].table.is_some() => {
                self.survey.addressed_tables.push((local, expr.ty.quals.space))
            }
            ExprKind::Local(local) | ExprKind::Temporary { local, .. } => _ = self.survey.in_memory.insert(local),
            ExprKind::Aggregate(aggregate) => self.survey.in_memory.extend(aggregate.this),
            ExprKind::Call { function, .. } | ExprKind::Construct { constructor: function, .. } => {
                self.survey.callees.push(function);
            }
            ExprKind::Load(place) => return self.loaded(place),
            ExprKind::Block { .. } => return self.block_expression(expr),
            ExprKind::Full(operand) => {
                return self.scoped(|this| {
                    this.depth.full_expressions += 1;
                    this.visit(Node::Expr(operand));
                });
            }
            _ => {}
        }
        self.children(Node::Expr(expr));
    }

    fn block_expression(&mut self, expr: Expr<'a>) {
        let outer = self.open_labels.len();
        self.scoped(|this| this.children(Node::Expr(expr)));
        if self.open_labels.len() > outer {
            self.survey.enclosures.insert(address_of(expr), (expr.span, self.open_labels.split_off(outer)));
        }
    }

    /// Visits a place whose value, and not its address, is wanted.
    fn loaded(&mut self, place: Expr<'a>) {
        match place.kind {
            _ if let Some(subscripts) = subscripts_of_table(self.program, place) => {
                subscripts.into_iter().for_each(|subscript| self.visit(Node::Expr(subscript)));
            }
            ExprKind::Local(local) if self.visible.contains(&local) && !place.ty.quals.is_volatile => {}
            ExprKind::Conditional { condition, then, otherwise } => {
                self.visit(Node::Expr(condition));
                [then, otherwise].into_iter().for_each(|arm| deeper(|| self.loaded(arm)));
            }
            _ => self.visit(Node::Expr(place)),
        }
    }

    fn stmt(&mut self, stmt: &'a Stmt<'a>) {
        match *stmt {
            Stmt::Let { local, init } => {
                self.visit(Node::Expr(init));
                self.scope.push(local);
                self.visible.insert(local);
                self.declared.push(local);
            }
            Stmt::Defer(expr) => {
                self.visit(Node::Expr(expr));
                self.depth.deferred += 1;
            }
            Stmt::Label(label) => {
                self.survey.labels.insert(label, self.depth);
                self.open_labels.push(label);
                self.survey.bypassed.extend(&self.scope[self.before_switch..]);
                self.before_switch = self.scope.len();
            }
            Stmt::Goto(label) => _ = self.survey.goto_targets.insert(label),
            Stmt::Switch(_) => {
                let outer = std::mem::replace(&mut self.before_switch, self.scope.len());
                self.scoped(|this| this.children(Node::Stmt(stmt)));
                self.before_switch = outer;
            }
            _ => self.scoped(|this| this.children(Node::Stmt(stmt))),
        }
    }
}
