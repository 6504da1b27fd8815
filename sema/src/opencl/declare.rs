//! Declarations: where each variable lives, and what the specification forbids.

use rcuda_builtins::opencl::Scalar;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, Storage, Tokens};
use rcuda_frontend::token::Span;
use rcuda_targets::AddressSpace;
use rustc_hash::FxHashSet;

use super::Handle;
use super::types::{scalar_of, space_name};
use crate::context::{R, Sema};
use crate::names::{Entity, Key, ScopeKind, Variable};
use crate::tree::*;
use crate::types::WrittenParameter;

const GLOBAL_VARIABLES: &str = "__opencl_c_program_scope_global_variables";

/// Types whose size the host cannot know.
const DEVICE_SIZED: [&str; 4] = ["size_t", "ptrdiff_t", "intptr_t", "uintptr_t"];

/// Where a variable of static storage duration lives. No host can name a constant one.
pub(crate) fn memory_of(ty: Ty) -> Memory {
    match ty.quals.space {
        AddressSpace::Shared => Memory::Shared,
        AddressSpace::Constant => Memory::ReadOnly,
        _ => Memory::Device,
    }
}

impl<'a> Sema<'a> {
    /// Declares a variable and takes its initialiser, unless it is an automatic one. Gives whether it did.
    pub fn opencl_variable(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        base: Ty<'a>,
        tokens: &mut Tokens<'a>,
    ) -> R<bool> {
        let start = *tokens;
        let initializer = self.parse(tokens, |p| Ok(p.skip_initializer()))?;
        let (ty, span) = (self.declared_type(base, &declaration.declarator)?.0, declaration.span);
        let storage = declaration.specifiers.storage;
        let is_automatic = self.cx.body.function.is_some() && storage == Storage::None;
        self.check_object_type(ty, span)?;
        if let Some(problem) = self.variable_problem(ty, storage, initializer.is_some()) {
            return self.error(span, problem);
        }
        match (initializer, ty.quals.space) {
            (Some(tokens), space)
                if Handle::of(ty) == Some(Handle::Sampler) && (!is_automatic || space == AddressSpace::Constant) =>
            {
                self.sampler_constant(declaration, ty, tokens)?
            }
            (_, AddressSpace::Generic | AddressSpace::Private) if is_automatic => {
                *tokens = start;
                return Ok(false);
            }
            _ => _ = self.static_variable(declaration, base, initializer)?,
        }
        Ok(true)
    }

    fn variable_problem(&self, ty: Ty<'a>, storage: Storage, has_initializer: bool) -> Option<&'static str> {
        use AddressSpace::{Constant, Global, Private, Shared};
        let function = self.current_execution();
        let is_automatic = function.is_some() && storage == Storage::None;
        let blocks = self.scope_chain(self.cx.scope).take_while(|&scope| self.scopes[scope].kind == ScopeKind::Block);
        let is_kernel_scope = function == Some(Execution::Kernel) && blocks.count() <= 1;
        Some(match (Handle::of(ty), ty.quals.space) {
            _ if storage != Storage::None && !self.has_feature("120") => {
                "'static' and 'extern' variables need OpenCL C 1.2"
            }
            (Some(Handle::Image(_)), _) => "an image can only be a function's parameter",
            (Some(_), Global | Shared) => "a sampler or an event cannot be in the global or the local space",
            (Some(Handle::Event), space) if !is_automatic || space == Constant => "an event must be a private variable",
            (Some(Handle::Sampler), space) if !is_automatic || space == Constant => {
                return (!ty.quals.is_const || !has_initializer)
                    .then_some("this sampler must be constant and have a value");
            }
            (_, Shared) if !is_automatic || !is_kernel_scope => {
                "a local variable belongs in a kernel's outermost scope"
            }
            (_, Shared) if has_initializer => "a local variable cannot have an initialiser",
            (_, Constant) if !has_initializer && storage != Storage::Extern => {
                "a constant variable needs an initialiser"
            }
            (_, Constant) if is_automatic && !is_kernel_scope => {
                "a constant variable belongs at program scope or in a kernel's outermost scope"
            }
            (_, Global) if is_automatic => "a function's variable cannot be in the global space",
            (_, space) if is_automatic || space == Constant => return None,
            _ if !self.has_feature(GLOBAL_VARIABLES) && function.is_some() => {
                "a static variable must be in the constant space"
            }
            _ if !self.has_feature(GLOBAL_VARIABLES) => "a variable at program scope must be in the constant space",
            (_, Private) => "a variable that lasts as long as the program cannot be private",
            _ => return None,
        })
    }

    /// A sampler that is only a name for its value.
    fn sampler_constant(&mut self, declaration: &'a ast::TypeId<'a>, ty: Ty<'a>, initializer: Tokens<'a>) -> R<()> {
        let (name, span) = (self.simple_name(declaration)?, declaration.span);
        let init = self.parse_all(initializer, |p| p.initializer()).and_then(|init| self.init_of(init))?;
        let value = self.initialize(ty, init, span)?;
        if !matches!(value.kind, ExprKind::Convert(_)) {
            return self.error(value.span, "this sampler's value is not a constant");
        }
        let global = self.new_global(ty, span);
        self.globals[global].literal = Some(value);
        self.declare(Key::Name(name), Entity::Variable(Variable::Global(global)), span)
    }

    /// The type of a variable of static storage duration, which is global unless it says otherwise.
    pub fn static_type(&self, ty: Ty<'a>) -> Ty<'a> {
        if self.is_opencl() && ty.quals.space == AddressSpace::Generic { ty.in_space(AddressSpace::Global) } else { ty }
    }

    /// Checks the type of a variable, a parameter, a result or a member.
    fn check_object_type(&mut self, ty: Ty<'a>, span: Span) -> R<()> {
        let is_opaque = |ty| Handle::of(ty).is_some_and(|handle| handle != Handle::Event);
        let mut problem = None;
        ty.any_part(&mut |part| {
            problem = match *part.kind() {
                TypeKind::Function(_) => Some("OpenCL C has no pointers to functions"),
                TypeKind::Pointer(inner) | TypeKind::Array(inner, _) if is_opaque(inner) => {
                    Some("there cannot be an array of images or samplers, or a pointer to one")
                }
                TypeKind::Float(FloatKind::LongDouble) => Some("OpenCL C has no 'long double'"),
                _ => None,
            };
            problem.is_some()
        });
        match (problem, scalar_of(ty.flattened().0)) {
            (Some(problem), _) => self.error(span, problem),
            (_, Some(Scalar::Double)) => self.require_feature("cl_khr_fp64", "'double'", span),
            (_, Some(Scalar::Half)) if !self.is_enabled("cl_khr_fp16", span) => {
                let message = "a value of type 'half' needs '#pragma OPENCL EXTENSION cl_khr_fp16 : enable'";
                self.error(span, format!("{message}; with none, use vload_half and vstore_half"))
            }
            _ => Ok(()),
        }
    }

    /// Whether a pragma before `span` has enabled the extension.
    fn is_enabled(&self, extension: &str, span: Span) -> bool {
        let mut pragmas =
            self.unit.extensions[..self.unit.extensions.partition_point(|pragma| pragma.0 <= span.first)].iter();
        self.has_feature(extension)
            && pragmas.rfind(|(_, name, _)| name == extension || name == "all").is_some_and(|it| it.2)
    }

    pub fn check_opencl_field(&mut self, ty: Ty<'a>, is_bit_field: bool, span: Span) -> R<()> {
        match (Handle::of(ty.flattened().0), ty.quals.space) {
            _ if is_bit_field => self.error(span, "OpenCL C has no bit-fields"),
            (Some(_), _) => self.error(span, format!("a member cannot have type '{}'", self.type_name(ty))),
            (_, AddressSpace::Generic) if scalar_of(ty.flattened().0) == Some(Scalar::Half) => Ok(()),
            (_, AddressSpace::Generic) => self.check_object_type(ty, span),
            _ => self.error(span, "a member is in its structure's address space, and cannot state one"),
        }
    }

    pub fn check_opencl_function(&mut self, function: &Function<'a>, parameters: &[WrittenParameter<'a>]) -> R<()> {
        let (result, span) = (function.signature.result, function.span);
        let name = if let FunctionName::Plain(name) = function.name { self.text(name) } else { "" };
        let is_kernel = function.execution == Execution::Kernel;
        let problem = match Handle::of(result) {
            _ if name == "main" => Some("a function cannot be named 'main'"),
            _ if function.signature.variadic && name != "printf" => Some("OpenCL C has no variadic functions"),
            _ if is_kernel && !result.is_void() => Some("a kernel must return 'void'"),
            _ if is_kernel && function.linkage == Linkage::Internal => Some("a kernel cannot be 'static'"),
            Some(Handle::Image(_) | Handle::Sampler) => Some("a function cannot return an image or a sampler"),
            _ => None,
        };
        problem.map_or(Ok(()), |problem| self.error(span, problem))?;
        self.check_object_type(result, span)?;
        for param in parameters {
            let (ty, span) = (param.ty, param.syntax.ty.span);
            self.check_object_type(ty, span)?;
            // An image is global memory, and some programs say so.
            let is_image = matches!(Handle::of(ty), Some(Handle::Image(_)));
            if !matches!(ty.quals.space, AddressSpace::Generic | AddressSpace::Private) && !is_image {
                return self.error(span, format!("a parameter is private, not {}", space_name(ty.quals.space)));
            }
            if let Some(problem) = self.kernel_parameter_problem(ty, param.syntax.ty).filter(|_| is_kernel) {
                return self.error(span, format!("a kernel's parameter cannot {problem}"));
            }
        }
        Ok(())
    }

    fn kernel_parameter_problem(&self, ty: Ty<'a>, written: &ast::TypeId<'a>) -> Option<String> {
        let name = if let ast::BaseType::Name(name) = written.specifiers.base { name.simple() } else { None };
        let is_shared =
            |to: Ty| matches!(to.quals.space, AddressSpace::Global | AddressSpace::Shared | AddressSpace::Constant);
        match (Handle::of(ty), ty.pointee()) {
            (Some(Handle::Event), _) => Some("be an event".into()),
            (Some(_), _) => None,
            (_, Some(to)) if !is_shared(to) => Some("point outside the global, local and constant spaces".into()),
            (_, Some(to)) if to.is_pointer() && !self.has_feature("200") => {
                Some("point to a pointer before OpenCL C 2.0".into())
            }
            (_, Some(_)) => None,
            _ if let Some(name) = name.map(|name| self.text(name)).filter(|name| DEVICE_SIZED.contains(name)) => {
                Some(format!("have type '{name}', whose size depends on the device"))
            }
            _ => self.holds_bool(ty, &mut FxHashSet::default()).then(|| "be or hold a 'bool'".into()),
        }
    }

    fn holds_bool(&self, ty: Ty<'a>, seen: &mut FxHashSet<ClassId>) -> bool {
        let ty = ty.flattened().0;
        let fields =
            ty.class().filter(|&class| seen.insert(class)).map_or(&[][..], |class| &self.program.classes[class].fields);
        ty.is_bool() || fields.iter().any(|field| deeper(|| self.holds_bool(field.ty, seen)))
    }
}
