//! Reading attributes. One that is not known is ignored, unless ignoring it would change what the code does.

use rcuda_frontend::syntax::{self as ast, Attribute, Tokens};
use rcuda_frontend::token::{Keyword, TokenKind};

use crate::context::{R, Sema};
use crate::tree::*;

const KERNEL: [&str; 4] = ["global", "nvptx_kernel", "amdgpu_kernel", "device_kernel"];
const MEMORY_SPACES: [(&str, Memory); 4] = [
    ("shared", Memory::Shared),
    ("constant", Memory::Constant),
    ("managed", Memory::Managed),
    ("device", Memory::Device),
];
const UNSUPPORTED: [&str; 6] = ["alias", "cleanup", "ifunc", "mode", "scalar_storage_order", "transparent_union"];
/// What `aligned` means with no argument.
const LARGEST_ALIGNMENT: u64 = 16;
const MAX_ALIGNMENT: i128 = 1 << 28;
const MAX_LANES: u64 = 1 << 10;

impl<'a> Sema<'a> {
    /// The name without its optional underscores. A keyword such as `alignas` has the name of what it stands for.
    pub fn attribute_name(&self, attribute: &Attribute) -> &str {
        let name = self.text(attribute.name.symbol);
        match attribute.name.kind {
            TokenKind::Keyword(Keyword::Alignas) => "aligned",
            TokenKind::Keyword(Keyword::OpenCl) => crate::opencl::attribute_of_keyword(name),
            _ => name.strip_circumfix("__", "__").unwrap_or(name),
        }
    }

    pub fn attribute_in(&self, lists: &[&'a [Attribute<'a>]], name: &str) -> Option<Attribute<'a>> {
        lists.iter().copied().flatten().find(|attribute| self.attribute_name(attribute) == name).copied()
    }

    pub fn attribute(&self, declaration: &ast::TypeId<'a>, name: &str) -> Option<Attribute<'a>> {
        self.attribute_in(&[declaration.specifiers.attributes, declaration.declarator.attributes], name)
    }

    pub fn has_attribute(&self, declaration: &ast::TypeId<'a>, name: &str) -> bool {
        self.attribute(declaration, name).is_some()
    }

    /// Whether one of `names` is written as an attribute anywhere in `tokens`.
    pub fn mentions_attribute(&self, tokens: Tokens<'a>, names: &[&str]) -> bool {
        let is_named = |window: &[rcuda_frontend::token::Token]| {
            window[0].kind == TokenKind::Keyword(Keyword::Attribute) && names.contains(&self.text(window[3].symbol))
        };
        tokens.as_slice().windows(4).any(is_named)
    }

    pub fn mentions_device(&self, tokens: Tokens<'a>) -> bool {
        self.mentions_attribute(tokens, &KERNEL)
            || self.mentions_attribute(tokens, &MEMORY_SPACES.map(|(name, _)| name))
    }

    /// The execution space that a declaration states.
    pub fn stated_execution(&self, declaration: &ast::TypeId<'a>) -> Option<Execution> {
        if KERNEL.iter().any(|name| self.has_attribute(declaration, name)) {
            return Some(Execution::Kernel);
        }
        match (self.has_attribute(declaration, "host"), self.has_attribute(declaration, "device")) {
            (true, true) => Some(Execution::HostDevice),
            (true, false) => Some(Execution::Host),
            (false, true) => Some(Execution::Device),
            (false, false) => None,
        }
    }

    pub fn execution_of(&self, declaration: &ast::TypeId<'a>) -> Execution {
        self.stated_execution(declaration).unwrap_or(match self.is_library(declaration.span.first) {
            true => Execution::HostDevice,
            false if self.options.default_device || !self.is_cxx() => Execution::Device,
            false => Execution::Host,
        })
    }

    pub fn is_host_function(&self, declaration: &ast::TypeId<'a>) -> bool {
        self.execution_of(declaration) == Execution::Host
    }

    fn stated_memory(&self, declaration: &ast::TypeId<'a>) -> Option<Memory> {
        MEMORY_SPACES.iter().find(|(name, _)| self.has_attribute(declaration, name)).map(|&(_, memory)| memory)
    }

    pub fn has_memory_space(&self, declaration: &ast::TypeId<'a>) -> bool {
        self.stated_memory(declaration).is_some()
    }

    /// Where a variable of static storage duration lives, until it turns out to be a constant.
    pub fn memory_of(&self, declaration: &ast::TypeId<'a>) -> Memory {
        let function = self.current_execution();
        self.stated_memory(declaration).unwrap_or(match function {
            Some(Execution::Host) => Memory::Host,
            None if self.is_host_function(declaration) => Memory::Host,
            _ => Memory::Device,
        })
    }

    pub fn attribute_arguments(&mut self, attribute: Attribute<'a>) -> R<ast::Exprs<'a>> {
        attribute.args.map_or(Ok(&[]), |args| self.parse_all(args, |p| p.expressions()))
    }

    pub fn attribute_text(&mut self, attribute: Attribute<'a>) -> R<String> {
        let strings = attribute.args.map(|args| self.parse_all(args, |p| p.strings())).transpose()?;
        strings.map_or(Ok(String::new()), |strings| self.string_text(strings))
    }

    fn attribute_number(&mut self, attribute: Attribute<'a>) -> R<u64> {
        let what = format!("the argument of '{}'", self.attribute_name(&attribute));
        let [argument] = self.attribute_arguments(attribute)? else {
            return self.error(attribute.name.span(), format!("{what} must be one number"));
        };
        let value = self.integer_constant(argument, &what)?.1;
        u64::try_from(value).or_else(|_| self.error(argument.span, format!("{what} cannot be negative")))
    }

    /// The strictest alignment that attributes ask for.
    pub fn explicit_alignment(&mut self, lists: &[&'a [Attribute<'a>]]) -> R<Option<u64>> {
        let mut strictest = None;
        for &attribute in lists.iter().copied().flatten() {
            if self.attribute_name(&attribute) == "aligned" {
                strictest = strictest
                    .max(attribute.args.map_or(Ok(Some(LARGEST_ALIGNMENT)), |args| self.alignment_argument(args))?);
            }
        }
        Ok(strictest)
    }

    fn alignment_argument(&mut self, args: Tokens<'a>) -> R<Option<u64>> {
        match self.parse_all(args, |p| p.type_or_expression())? {
            ast::Arg::Expr(expr) => match self.integer_constant(expr, "an alignment")?.1 {
                0 => Ok(None),
                align @ 1..=MAX_ALIGNMENT if align.count_ones() == 1 => Ok(Some(align as u64)),
                align => self.error(
                    expr.span,
                    format!("an alignment must be a power of two up to {MAX_ALIGNMENT}, not {align}"),
                ),
            },
            arg => {
                let ty = self.type_argument(&arg)?;
                self.require_complete(ty, arg.span()).map(|()| Some(self.program.align_of(ty)))
            }
        }
    }

    /// The alignment of a variable of complete type.
    pub fn alignment_of(&mut self, declaration: &ast::TypeId<'a>, ty: Ty<'a>) -> R<u64> {
        Ok(self.requested_alignment(declaration)?.max(self.program.align_of(ty)))
    }

    /// What a declaration's attributes, or those of the typedef that it names, ask for; otherwise 1.
    pub fn requested_alignment(&mut self, declaration: &ast::TypeId<'a>) -> R<u64> {
        let explicit =
            self.explicit_alignment(&[declaration.specifiers.attributes, declaration.declarator.attributes])?;
        Ok(explicit.max(self.inherited_alignment(declaration)).unwrap_or(1))
    }

    /// The alignment of the typedef that a declaration makes an object or an array of, if it has its own.
    pub fn inherited_alignment(&mut self, declaration: &ast::TypeId<'a>) -> Option<u64> {
        let is_direct = declaration.declarator.chunks.iter().all(|chunk| matches!(chunk, ast::Chunk::Array(..)));
        self.typedef_alignment(&declaration.specifiers).filter(|_| is_direct)
    }

    /// Applies the attributes that make another type of `ty`.
    pub fn with_type_attributes(&mut self, ty: Ty<'a>, attributes: &'a [Attribute<'a>]) -> R<Ty<'a>> {
        let mut ty = self.with_vector_attributes(ty, attributes)?;
        if let Some(attribute) = self.attribute_in(&[attributes], "address_space") {
            let Ok(number) = u8::try_from(self.attribute_number(attribute)?) else {
                return self.error(attribute.name.span(), "the target has no such address space");
            };
            ty.quals.space = self.program.target.address_space(number);
        }
        if self.is_opencl() { self.with_opencl_qualifiers(ty, attributes) } else { Ok(ty) }
    }

    pub fn with_vector_attributes(&mut self, mut ty: Ty<'a>, attributes: &'a [Attribute<'a>]) -> R<Ty<'a>> {
        for &attribute in attributes {
            let (name, span) = (self.attribute_name(&attribute), attribute.name.span());
            if UNSUPPORTED.contains(&name) {
                return self.unmodelled(span, &format!("the attribute '{name}' is"));
            }
            let unit = match name {
                "vector_size" | "ext_vector_type" if ty.is_dependent() => return Err(crate::context::Stop::Dependent),
                "vector_size" => self.program.size_of(ty),
                "ext_vector_type" => 1,
                _ => continue,
            };
            if !ty.is_float() && !ty.is_integral() {
                return self.error(span, format!("there cannot be a vector of '{}'", self.type_name(ty)));
            }
            let size = self.attribute_number(attribute)?;
            if size % unit != 0 || !(1..=MAX_LANES).contains(&(size / unit)) {
                return self.error(span, format!("a vector must have a whole number of lanes, from 1 to {MAX_LANES}"));
            }
            ty = self
                .types
                .get(TypeKind::Vector { element: ty.unqualified(), lanes: (size / unit) as u32 })
                .qualified(ty.quals);
        }
        Ok(ty)
    }
}
