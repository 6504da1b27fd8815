//! A unit as the host sees it: the kernels and variables that name expressions ask for, and the kernels' parameters.
//!
//! A name expression is read as if it ended the unit. Like a launch, it makes the instance that it names.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::Tokens;
use rcuda_frontend::token::Span;

use crate::constant::{self, Value};
use crate::context::{R, Sema};
use crate::tree::*;

impl<'a> Sema<'a> {
    pub fn resolve_name_expressions(&mut self) {
        for tokens in self.unit.name_expressions.iter().map(|tokens| Tokens::new(tokens)) {
            if self.has_given_up() {
                return;
            }
            match self.named_entity(tokens) {
                Ok(entity) => self.program.interface.named.push(entity),
                Err(stop) => {
                    let id = self.error_of(stop, tokens.span());
                    self.report(id);
                }
            }
        }
    }

    fn named_entity(&mut self, tokens: Tokens<'a>) -> R<Linked> {
        let syntax = self.parse_all(tokens, |parser| parser.conditional())?;
        let expr = self.expr(syntax)?;
        // NVRTC wants `&` before a variable that is no array, but nothing else could be meant.
        let is_variable =
            matches!(expr.kind, ExprKind::Global(id) if self.program.globals[id].memory != Memory::ReadOnly);
        let address = if is_variable { self.address_of(expr) } else { self.rvalue(expr)? };
        match constant::scalar(self, address) {
            Ok(Value::Address { target, addend: 0 }) => self.export(target, expr.span).map(|()| target),
            _ => self.error(expr.span, "a name expression must be the address of a kernel or of a device variable"),
        }
    }

    /// Gives `entity` a symbol in the output, if it is something that the host can use.
    fn export(&mut self, entity: Linked, at: Span) -> R<()> {
        let message = match entity {
            Linked::Function(id) if self.program.functions[id].execution == Execution::Kernel => {
                self.schedule(id, at);
                return Ok(());
            }
            Linked::Function(id) => format!("'{}' is not a '__global__' function", self.function_name(id)),
            Linked::Global(id) => match self.program.globals[id].memory {
                Memory::Device | Memory::Constant | Memory::Managed => {
                    constant::value_of(self, id, at);
                    return Ok(());
                }
                _ => format!("'{}' is not a '__device__' or '__constant__' variable", self.global_name(id)),
            },
        };
        Err(self
            .stop(Diagnostic::error(at, message).help("a name expression names what the host can launch or copy to")))
    }

    pub fn describe_kernels(&mut self) {
        let functions = self.program.reached.functions.iter().map(|&id| (id, &self.program.functions[id]));
        let kernels = functions.filter(|(_, function)| function.execution == Execution::Kernel);
        self.program.interface.kernels = kernels
            .filter_map(|(id, kernel)| Some((id, self.function_name(id), self.kernel_parameters(kernel.body?.params))))
            .collect();
    }

    /// Every target passes a kernel's parameters by value, each at the next multiple of its alignment.
    fn kernel_parameters(&self, params: &[LocalId]) -> Vec<Parameter> {
        let mut end = 0_u64;
        let describe = |&id: &LocalId| {
            let Local { name, ty, .. } = self.program.locals[id];
            let (size, alignment) = (self.program.size_of(ty).max(1), self.program.align_of(ty).max(1));
            let offset = end.next_multiple_of(alignment);
            end = offset.saturating_add(size).min(i64::MAX as u64);
            let name = name.map_or("", |name| self.text(name)).to_owned();
            Parameter { name, type_name: self.type_name(ty), offset, size, alignment }
        };
        params.iter().map(describe).collect()
    }
}
