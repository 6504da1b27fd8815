//! The names of types and declarations, as diagnostics print them.

use rcuda_frontend::token::Symbol;
use rcuda_targets::AddressSpace;

use crate::context::Sema;
use crate::tree::*;

/// Names are cut here, since templates can make them exponentially long.
const MAX_NAME: usize = 400;

impl<'a> Sema<'a> {
    pub fn type_name(&self, ty: Ty<'a>) -> String {
        self.printed(|printer| printer.ty(ty))
    }

    pub fn class_name(&self, class: ClassId) -> String {
        self.printed(|printer| printer.class(class))
    }

    pub fn template_name(&self, template: TemplateId) -> String {
        self.printed(|printer| printer.template(template))
    }

    pub fn function_name(&self, function: FunctionId) -> String {
        let function = &self.program.functions[function];
        self.printed(|printer| {
            // OpenCL C has neither the namespace nor the templates that its library is written with.
            if self.is_opencl_unit() {
                return printer.function(function.name, Owner::Namespace(NamespaceId::GLOBAL));
            }
            printer.function(function.name, function.owner);
            printer.instance(function.instance.map(|(instance, _)| instance));
        })
    }

    pub fn global_name(&self, global: GlobalId) -> String {
        let global = &self.program.globals[global];
        self.printed(|printer| {
            printer.member(global.owner, global.name);
            printer.instance(global.instance);
        })
    }

    /// A function's name and parameters.
    pub fn function_description(&self, function: FunctionId) -> String {
        let signature = self.program.functions[function].signature;
        self.function_name(function) + &self.printed(|printer| printer.parameters(signature))
    }

    fn printed(&self, print: impl FnOnce(&mut Printer<'_, 'a>)) -> String {
        let mut printer = Printer { sema: self, out: String::new(), fuel: MAX_NAME };
        print(&mut printer);
        printer.out
    }
}

struct Printer<'s, 'a> {
    sema: &'s Sema<'a>,
    out: String,
    fuel: usize,
}

impl<'a> Printer<'_, 'a> {
    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn ty(&mut self, ty: Ty<'a>) {
        self.prefix(ty);
        self.suffix(ty, MAX_NAME);
    }

    fn prefix(&mut self, ty: Ty<'a>) {
        if self.fuel == 0 || self.out.len() > MAX_NAME {
            return self.put(if self.out.ends_with('…') { "" } else { "…" });
        }
        self.fuel -= 1;
        match *ty.kind() {
            _ if let Some(name) = self.sema.opencl_type_name(ty) => {
                self.qualifiers(ty.quals, "", " ");
                self.put(&name);
            }
            TypeKind::Pointer(to) => self.indirection(to, None, "*", ty.quals),
            TypeKind::Reference(to, RefKind::LValue) => self.indirection(to, None, "&", ty.quals),
            TypeKind::Reference(to, RefKind::RValue) => self.indirection(to, None, "&&", ty.quals),
            TypeKind::MemberPointer { class, member } => self.indirection(member, Some(class), "::*", ty.quals),
            TypeKind::Array(..) | TypeKind::Dependent(Dependent::Array(..)) => self.prefix(ty.element()),
            TypeKind::Function(signature) => self.prefix(signature.result),
            _ => {
                self.qualifiers(ty.quals, "", " ");
                self.simple(ty);
            }
        }
    }

    fn indirection(&mut self, to: Ty<'a>, class: Option<Ty<'a>>, sign: &str, quals: Quals) {
        self.prefix(to);
        self.put(if self.out.ends_with('*') { "" } else { " " });
        self.put(if to.is_array() || to.is_function() { "(" } else { "" });
        if let Some(class) = class {
            self.ty(class);
        }
        self.put(sign);
        self.qualifiers(quals, " ", "");
    }

    fn suffix(&mut self, mut ty: Ty<'a>, depth: usize) {
        for _ in 0..depth {
            ty = match *ty.kind() {
                TypeKind::Pointer(to) | TypeKind::Reference(to, _) | TypeKind::MemberPointer { member: to, .. } => {
                    self.put(if to.is_array() || to.is_function() { ")" } else { "" });
                    to
                }
                TypeKind::Array(element, length) => {
                    self.put(&length.map_or("[]".into(), |length| format!("[{length}]")));
                    element
                }
                TypeKind::Function(signature) if self.fuel > 0 => {
                    self.parameters(signature);
                    signature.result
                }
                _ => return,
            };
        }
    }

    fn qualifiers(&mut self, quals: Quals, before: &str, after: &str) {
        let space = match quals.space {
            AddressSpace::Generic => String::new(),
            AddressSpace::Shared if self.sema.is_opencl_unit() => "__local".into(),
            AddressSpace::Numbered(number) => format!("address_space({number})"),
            space => format!("__{space:?}").to_lowercase(),
        };
        let words = [
            (quals.is_const && space != "__constant", "const"),
            (quals.is_volatile, "volatile"),
            (!space.is_empty(), &space),
        ];
        for (_, word) in words.into_iter().filter(|(is_set, _)| *is_set) {
            self.put(&format!("{before}{word}{after}"));
        }
    }

    fn parameters(&mut self, signature: &Signature<'a>) {
        self.put("(");
        self.separated(signature.params, Self::ty);
        if signature.variadic {
            self.put(if signature.params.is_empty() { "..." } else { ", ..." });
        }
        self.put(")");
        self.qualifiers(signature.this_quals, " ", "");
        self.put(if signature.noexcept == Noexcept::Yes { " noexcept" } else { "" });
    }

    fn separated<T: Copy>(&mut self, items: &[T], print: fn(&mut Self, T)) {
        for (index, &item) in items.iter().enumerate().take(MAX_NAME) {
            self.put(if index > 0 { ", " } else { "" });
            print(self, item);
        }
    }

    fn simple(&mut self, ty: Ty<'a>) {
        let program = &self.sema.program;
        match *ty.kind() {
            TypeKind::Void => self.put("void"),
            TypeKind::Bool => self.put(if self.sema.is_cxx() { "bool" } else { "_Bool" }),
            TypeKind::Int(kind) => self.put(int_name(kind)),
            TypeKind::Float(kind) => self.put(["__bf16", "_Float16", "float", "double", "long double"][kind as usize]),
            TypeKind::NullPtr => self.put("std::nullptr_t"),
            TypeKind::Vector { element, lanes } => {
                self.ty(element);
                self.put(&format!(" __attribute__((ext_vector_type({lanes})))"));
            }
            TypeKind::Class(class) => self.class(class),
            TypeKind::Enum(id) => self.member(program.enums[id].owner, program.enums[id].name),
            TypeKind::Auto { .. } => self.put("auto"),
            TypeKind::Opaque(_) => self.put("(a host-only type)"),
            TypeKind::Dependent(Dependent::Instance { template, args }) => {
                self.argument(*template);
                self.arguments(args);
            }
            _ => self.put("(a template parameter)"),
        }
    }

    fn class(&mut self, id: ClassId) {
        let class = &self.sema.program.classes[id];
        if class.closure.is_some() {
            let at = self.sema.sources.location(class.span.first);
            return self.put(&format!("(lambda at {}:{}:{})", at.file, at.line, at.column));
        }
        if !self.sema.is_cxx() {
            self.put(if class.is_union { "union " } else { "struct " });
        }
        self.member(class.owner, class.name);
        self.instance(class.instance);
    }

    fn owner(&mut self, owner: Owner) {
        match owner {
            Owner::Namespace(id) => match self.sema.program.namespaces[id] {
                Namespace { parent: Some(parent), .. } if self.sema.is_inline_namespace(id) => {
                    return self.owner(Owner::Namespace(parent));
                }
                Namespace { name: name @ Some(_), parent: Some(parent) } => self.member(Owner::Namespace(parent), name),
                _ => return,
            },
            Owner::Class(class) if self.fuel > 0 => {
                self.fuel -= 1;
                self.class(class);
            }
            _ => return,
        }
        self.put("::");
    }

    fn member(&mut self, owner: Owner, name: Option<Symbol>) {
        self.owner(owner);
        self.put(name.map_or("(unnamed)", |name| self.sema.text(name)));
    }

    fn template(&mut self, template: TemplateId) {
        let template = &self.sema.program.templates[template];
        self.function(template.name, template.owner);
    }

    fn function(&mut self, name: FunctionName<'a>, owner: Owner) {
        self.owner(owner);
        let class = if let Owner::Class(class) = owner { self.sema.program.classes[class].name } else { None };
        let class = class.map_or("(unnamed)", |name| self.sema.text(name));
        match name {
            FunctionName::Plain(symbol) => self.put(self.sema.text(symbol)),
            FunctionName::Operator(op) if op.starts_with(char::is_alphabetic) => self.put(&format!("operator {op}")),
            FunctionName::Operator(op) => self.put(&format!("operator{op}")),
            FunctionName::Conversion(ty) => {
                self.put("operator ");
                self.ty(ty);
            }
            FunctionName::Constructor => self.put(class),
            FunctionName::Destructor => self.put(&format!("~{class}")),
        }
    }

    fn instance(&mut self, instance: Option<Instance<'a>>) {
        if let Some(instance) = instance {
            self.arguments(instance.args);
        }
    }

    fn arguments(&mut self, args: &[TemplateArg<'a>]) {
        self.put("<");
        self.separated(args.strip_suffix(&[TemplateArg::Pack(&[])]).unwrap_or(args), Self::argument);
        self.put(">");
    }

    fn argument(&mut self, arg: TemplateArg<'a>) {
        match arg {
            TemplateArg::Type(ty) => self.ty(ty),
            TemplateArg::Value(ty, value) if ty.is_bool() => self.put(if value == 0 { "false" } else { "true" }),
            TemplateArg::Value(_, value) => self.put(&value.to_string()),
            TemplateArg::Address(_, Linked::Function(id)) => {
                self.function(self.sema.program.functions[id].name, self.sema.program.functions[id].owner);
            }
            TemplateArg::Address(_, Linked::Global(id)) => {
                self.member(self.sema.program.globals[id].owner, self.sema.program.globals[id].name);
            }
            TemplateArg::Template(template) => self.template(template),
            TemplateArg::Pack(args) => self.separated(args, Self::argument),
            TemplateArg::Symbolic(_) | TemplateArg::Expansion(_) => self.put("…"),
        }
    }
}

fn int_name(kind: IntKind) -> &'static str {
    match kind {
        IntKind::Char => "char",
        IntKind::SChar => "signed char",
        IntKind::UChar => "unsigned char",
        IntKind::Short => "short",
        IntKind::UShort => "unsigned short",
        IntKind::Int => "int",
        IntKind::UInt => "unsigned int",
        IntKind::Long => "long",
        IntKind::ULong => "unsigned long",
        IntKind::LongLong => "long long",
        IntKind::ULongLong => "unsigned long long",
        IntKind::Int128 => "__int128",
        IntKind::UInt128 => "unsigned __int128",
        IntKind::WChar => "wchar_t",
        IntKind::Char16 => "char16_t",
        IntKind::Char32 => "char32_t",
    }
}
