//! The rules for kernels, and their launch attributes.

use rcuda_frontend::syntax::{self as ast, Attribute};

use crate::context::{R, Sema};
use crate::tree::*;

impl<'a> Sema<'a> {
    pub fn check_kernel_signature(&mut self, function: &Function<'a>, declaration: &ast::TypeId<'a>) -> R<()> {
        let Signature { result, variadic, .. } = *function.signature;
        let problem = match () {
            _ if function.execution != Execution::Kernel => return Ok(()),
            _ if self.has_attribute(declaration, "device") || self.has_attribute(declaration, "host") => {
                "cannot also be '__host__' or '__device__'"
            }
            _ if !result.is_void() && !result.is_dependent() => "must return 'void'",
            _ if function.has_this && !declaration.declarator.name.is_some_and(|name| name.is_qualified()) => {
                "cannot be a non-static member function"
            }
            _ if variadic && self.is_cxx() => "cannot take '...'",
            _ => return Ok(()),
        };
        self.error(function.span, format!("a '__global__' function {problem}"))
    }

    /// Evaluates a kernel's launch attributes. A later declaration's replace an earlier one's.
    pub fn kernel_properties(&mut self, function: FunctionId) -> R<KernelProperties> {
        let mut properties = KernelProperties::default();
        for (attribute, scope) in self.functions[function].launch.clone() {
            let (span, name) = (attribute.name.span(), self.attribute_name(&attribute).to_owned());
            let numbers = self.in_scope(scope, |s| s.launch_numbers(attribute))?;
            let at = |index: usize| numbers.get(index).copied().filter(|&number| number > 0);
            match (name.as_str(), numbers.len()) {
                ("launch_bounds", 1..=2) => (properties.max_threads, properties.min_blocks) = (at(0), at(1)),
                ("maxnreg", 1) if at(0).is_some() => properties.max_registers = at(0),
                ("launch_bounds", 3) | ("cluster_dims" | "block_size", _) => {
                    return self.unsupported(span, "clusters are");
                }
                _ => return self.error(span, format!("'__{name}__' has the wrong arguments")),
            }
            if properties.max_threads.is_some() && properties.max_registers.is_some() {
                return self.error(span, "a kernel cannot have both '__launch_bounds__' and '__maxnreg__'");
            }
        }
        Ok(properties)
    }

    fn launch_numbers(&mut self, attribute: Attribute<'a>) -> R<Vec<u32>> {
        let mut numbers = Vec::new();
        for argument in self.attribute_arguments(attribute)? {
            let (_, value) = self.integer_constant(argument, "a launch attribute's argument")?;
            numbers.push(
                u32::try_from(value).or_else(|_| self.error(argument.span, format!("{value} is out of range here")))?,
            );
        }
        Ok(numbers)
    }
}
