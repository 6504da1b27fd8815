//! Choices that rest on a host-only type, and so may have passed over a template that leads to kernels.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::syntax::Tokens;

use crate::context::Sema;
use crate::convert::{Call, Rejection};
use crate::expr::Operand;
use crate::names::Callable;
use crate::tree::*;

impl<'a> Sema<'a> {
    /// Notes a template with this body that was declared anew, though it may be the definition of `earlier`.
    pub fn note_lookalike(&mut self, earlier: TemplateId, template: TemplateId, body: Tokens<'a>) {
        let [old, new] = [earlier, template].map(|template| self.function_template(template).pattern);
        let types = |signature: &'a Signature<'a>| signature.params.iter().chain([&signature.result]);
        let differences = || types(old).zip(types(new)).filter(|(x, y)| x != y);
        if old.params.len() == new.params.len()
            && differences().next().is_some()
            && differences().all(|(x, y)| x.opaque_part().or(y.opaque_part()).is_some())
        {
            self.host.lookalikes.push((earlier, template, body));
        }
    }

    /// Passes over the body of each lookalike of a template that host code uses and that has no definition.
    pub(super) fn suspect_lookalikes(&mut self) {
        for (earlier, template, body) in std::mem::take(&mut self.host.lookalikes) {
            let lacks_body = |&(function, _): &(FunctionId, _)| {
                let Function { instance, body, .. } = self.program.functions[function];
                instance.is_some_and(|(instance, _)| instance.template == earlier)
                    && body.is_none()
                    && !self.functions[function].is_extern_instance
            };
            if self.scheduled.iter().any(lacks_body) {
                let message = "this definition writes a host-only type in another way than a declaration";
                let diagnostic = Diagnostic::error(self.templates[template].span, message);
                let id = self.refusal(diagnostic.note(self.templates[earlier].span, "declared here"));
                self.pass_over(body, id);
            }
        }
    }

    /// Passes over a call that chose `chosen`, if a template might have won had the types been known.
    pub fn doubt_choice(&mut self, callables: &[Callable], call: &Call<'a, '_>, chosen: FunctionId) {
        if !self.seeks_launches() {
            return;
        }
        let Function { signature, instance, .. } = self.program.functions[chosen];
        let own = instance.map_or(signature, |(_, pattern)| pattern);
        for &callable in callables {
            let Callable::Template(rival) = callable else { continue };
            let params = own.params.iter().zip(self.function_template(rival).pattern.params);
            let unknown = call.args.iter().zip(params).filter(|(_, (own, other))| own != other);
            let mut unknown = unknown.filter_map(|(arg, (own, _))| match arg {
                Operand::Expr(arg) if arg.ty.same_unqualified(own.referent()) => None,
                Operand::Expr(arg) => own.opaque_part().or(arg.ty.opaque_part()),
                _ => None,
            });
            if let Some(id) = unknown.next()
                && instance.is_none_or(|(instance, _)| instance.template != rival)
                && self.might_fit(rival, call)
            {
                return self.note_host_failure(call.span, id);
            }
        }
    }

    /// Nothing is deduced from a parameter of a host-only type, so a template that has one may fail for that alone.
    fn might_fit(&mut self, template: TemplateId, call: &Call<'a, '_>) -> bool {
        match self.candidate(Callable::Template(template), call) {
            Err(Rejection::Substitution(_)) => {
                self.function_template(template).pattern.params.iter().any(|param| param.opaque_part().is_some())
            }
            result => result.is_ok(),
        }
    }
}
