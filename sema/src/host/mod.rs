//! Host code, which matters only for the kernel instances that it makes.
//!
//! If the unit has a kernel template, every host body is analysed, and whatever fails is passed over. But a name that
//! leads to a kernel template must never be passed over: where one stands in something that failed, and was not itself
//! resolved, the unit is refused.

mod both;
mod doubt;
mod hidden;
mod implicit;
mod marks;

use rcuda_frontend::diagnostic::{Diagnostic, Note};
use rcuda_frontend::parse::Place;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, Tokens};
use rcuda_frontend::token::{Pos, Span, Symbol, Token, TokenKind};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::{R, Sema};
use crate::expr::Operand;
use crate::names::Callable;
use crate::tree::*;
use marks::Marks;

#[derive(Default)]
pub(crate) struct HostCode<'a> {
    /// The name and text of each of the user's templates that may run on the host, and of each typedef in a namespace.
    templates: Vec<(Symbol, &'a [Token])>,
    kernel_templates: Vec<Symbol>,
    /// The namespaces of libraries whose kernels rcuda cannot make. No use of one is ever resolved.
    libraries: Vec<Symbol>,
    /// The generic lambdas, and the templates of call operators and conversions, with their bodies.
    unnamed_templates: Vec<(TemplateId, Tokens<'a>)>,
    /// The `__host__ __device__` functions that host code uses, until they are seen to lead to kernels.
    undecided: Vec<(FunctionId, Span)>,
    /// What decides them, and how many of the program's functions that has read.
    launchers: (Marks, usize),
    /// The names that have been resolved in the latest analysis of their tokens.
    settled: FxHashSet<Pos>,
    analysed: FxHashSet<*const ast::Expr<'a>>,
    /// The names that were passed over, each with the error that did it.
    suspects: Vec<(Token, RefusalId)>,
    /// The classes of which host code makes objects.
    made: FxHashSet<ClassId>,
    /// The classes that a call may have returned, where its function is not known.
    returned: Vec<ClassId>,
    /// The error that stands for each host-only type in a signature, by how that is written.
    pub spellings: FxHashMap<Ty<'a>, RefusalId>,
    /// A function template, another that may be its definition, and the body of that.
    lookalikes: Vec<(TemplateId, TemplateId, Tokens<'a>)>,
}

impl HostCode<'_> {
    pub fn has_kernel_templates(&self) -> bool {
        !self.kernel_templates.is_empty()
    }
}

fn names<'t>(tokens: &'t [Token]) -> impl Iterator<Item = Token> + use<'t> {
    tokens.iter().copied().filter(|token| token.kind == TokenKind::Ident)
}

impl<'a> Sema<'a> {
    pub fn note_kernel_libraries(&mut self) {
        if !self.options.own_kernels_only {
            self.host.libraries = self.kernel_libraries();
            self.host.kernel_templates.extend(&self.host.libraries);
        }
    }

    pub fn note_template(&mut self, name: &ast::Name<'a>, declaration: &ast::TypeId<'a>, tokens: Tokens<'a>) {
        match (name.last.symbol().filter(|_| !self.is_library(name.span.first)), self.stated_execution(declaration)) {
            (Some(symbol), Some(Execution::Kernel)) => self.host.kernel_templates.push(symbol),
            (Some(symbol), None | Some(Execution::Host | Execution::HostDevice)) => {
                self.host.templates.push((symbol, tokens.as_slice()))
            }
            _ => {}
        }
    }

    /// A typedef may hide the instance that a library is handed.
    pub fn note_typedef(&mut self, name: Symbol, specifiers: Span) {
        if self.place() == Place::Namespace && !self.is_library(specifiers.first) {
            self.host.templates.push((name, self.tokens_in(specifiers)));
        }
    }

    /// Whether what is being analysed runs on the host, and may make an instance of a kernel.
    pub fn seeks_launches(&self) -> bool {
        self.cx.is_host && !self.cx.is_unevaluated && self.host.has_kernel_templates()
    }

    fn tokens_in(&self, span: Span) -> &'a [Token] {
        let tokens = &self.unit.tokens[self.unit.tokens.partition_point(|token| token.pos < span.first)..];
        &tokens[..tokens.partition_point(|token| token.pos <= span.last)]
    }

    pub fn note_generic_lambda(&mut self, template: TemplateId, body: Tokens<'a>) {
        if self.cx.is_host {
            self.settle_all(body);
            self.host.unnamed_templates.push((template, body));
        }
    }

    /// Records that the name at `pos` was resolved.
    pub fn settle(&mut self, pos: Pos) {
        if self.host.has_kernel_templates() {
            self.host.settled.insert(pos);
        }
    }

    /// Records that nothing in `tokens` is meant to make an instance.
    pub fn settle_all(&mut self, tokens: Tokens<'a>) {
        names(tokens.as_slice()).for_each(|token| self.settle(token.pos));
    }

    /// Forgets what another instance resolved in these tokens.
    pub fn unsettle(&mut self, tokens: Tokens<'a>) {
        if self.cx.is_host {
            names(tokens.as_slice()).for_each(|token| _ = self.host.settled.remove(&token.pos));
        }
    }

    /// Records that `tokens` were not analysed, whatever another instance resolved in them.
    pub fn pass_over(&mut self, tokens: Tokens<'a>, error: RefusalId) {
        self.host.suspects.extend(names(tokens.as_slice()).map(|token| (token, error)));
    }

    pub fn note_host_failure(&mut self, span: Span, error: RefusalId) {
        if !self.host.has_kernel_templates() {
            return;
        }
        for token in names(self.tokens_in(span)) {
            if self.host.settled.insert(token.pos) || self.host.libraries.contains(&token.symbol) {
                self.host.suspects.push((token, error));
            }
        }
    }

    /// An operand in host code. If it fails, its own operands are still analysed.
    pub fn host_operand(&mut self, expr: &'a ast::Expr<'a>) -> R<Operand<'a>> {
        if !self.seeks_launches() {
            return self.any_operand(expr);
        }
        self.host.analysed.insert(expr);
        let result = self.any_operand(expr);
        match result {
            // Whatever an instance is handed to may call or launch it.
            Ok(Operand::Overloads(set)) if set.given.is_some() || matches!(set.callables, [Callable::Function(_)]) => {
                _ = self.plain(Operand::Overloads(set));
            }
            Ok(_) => {}
            Err(_) => {
                let skipped = usize::from(matches!(
                    expr.kind,
                    ast::ExprKind::Call(ast::Expr { kind: ast::ExprKind::Name(_), .. }, _) | ast::ExprKind::Launch(..)
                ));
                for operand in expr.operands().into_iter().skip(skipped) {
                    if !self.host.analysed.contains(&std::ptr::from_ref(operand)) {
                        let _ = deeper(|| self.host_operand(operand));
                    }
                }
            }
        }
        result
    }

    fn refuse_library(&mut self, namespace: Token) {
        let title = self.kernel_library(self.text(namespace.symbol)).unwrap_or_default();
        let message = format!("host code uses {title}, which is not supported: its kernels would be missing");
        let help = "to compile just the kernels that you wrote, pass --own-kernels-only";
        let id = self.refusal(Diagnostic::error(namespace.span(), message).help(help));
        self.report(id);
    }

    /// Whether an error is about the whole of a launch of the kernel `name`.
    fn is_launch_error(&self, error: RefusalId, name: Token) -> bool {
        let span = self.program.refusals[error].span.filter(|span| span.first == name.pos);
        let opens_launch = |pair: &[Token]| [pair[0].kind, pair[1].kind] == [TokenKind::Shl, TokenKind::Less];
        span.is_some_and(|span| self.tokens_in(span).windows(2).any(opens_launch))
    }

    /// Refuses the unit if an instance of a kernel may have been passed over.
    pub fn check_host_code(&mut self) {
        if !self.host.has_kernel_templates() {
            return;
        }
        self.suspect_lookalikes();
        let mut marks = Marks::default();
        marks.extend(&self.host, self.hidden_members());
        let lambdas = self.host.unnamed_templates.iter();
        let called: FxHashSet<_> = lambdas
            .clone()
            .filter(|&&(template, _)| !self.templates[template].instances.is_empty())
            .map(|(_, body)| body.span())
            .collect();
        let uncalled = lambdas.filter(|(_, body)| !called.contains(&body.span()));
        let in_lambdas = uncalled.flat_map(|(_, body)| names(body.as_slice())).map(|token| (token, None));
        let suspects: Vec<_> =
            self.host.suspects.iter().map(|&(token, error)| (token, Some(error))).chain(in_lambdas).collect();
        let (in_libraries, suspects): (Vec<_>, Vec<_>) =
            suspects.into_iter().partition(|(token, _)| self.host.libraries.contains(&token.symbol));
        if in_libraries.iter().any(|(_, error)| error.is_some_and(|id| self.is_reported(id))) {
            return;
        }
        if let Some(first) = in_libraries.into_iter().map(|(token, _)| token).min_by_key(|token| token.pos) {
            return self.refuse_library(first);
        }
        for (token, error) in suspects.into_iter().filter(|(token, _)| marks.contains(token.symbol)) {
            // A launch that fails with nothing unknown in it is a plain mistake.
            if let Some(id) = error.filter(|&id| !self.is_opaque_error(id) && self.is_launch_error(id, token)) {
                self.report(id);
                continue;
            }
            let message = format!("cannot tell which kernels this use of '{}' instantiates", self.text(token.symbol));
            let mut diagnostic = Diagnostic::error(token.span(), message);
            match error.map(|id| &self.program.refusals[id]) {
                Some(cause) => {
                    diagnostic.notes.push(Note { span: cause.span, message: cause.message.clone() });
                    diagnostic.notes.extend(cause.notes.iter().cloned());
                }
                None => {
                    diagnostic = diagnostic.help("the generic lambda or operator template around it is called only by code that rcuda does not model")
                }
            }
            let id = self.refusal(diagnostic.help("hide the use from rcuda with '#ifndef __RCUDA__', and instantiate the kernel explicitly: 'template __global__ void kernel<float>(float *);'"));
            self.report(id);
        }
    }
}
