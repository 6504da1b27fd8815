//! The names of functions, variables, classes and enumerations.

use rcuda_frontend::stack::deeper;
use rcuda_frontend::token::Symbol;
use rcuda_sema::tree::{
    ClassId, FunctionId, FunctionName, Instance, Linked, NamespaceId, Owner, RefKind, Signature, TemplateId,
};

use super::{Component, Mangler};

/// Each operator's spelling and code.
#[rustfmt::skip]
const OPERATORS: &[(&str, &str)] = &[
    ("new", "nw"), ("new[]", "na"), ("delete", "dl"), ("delete[]", "da"), ("+", "pl"), ("-", "mi"), ("*", "ml"),
    ("&", "an"), ("/", "dv"), ("%", "rm"), ("|", "or"), ("^", "eo"), ("~", "co"), ("!", "nt"), ("=", "aS"),
    ("+=", "pL"), ("-=", "mI"), ("*=", "mL"), ("/=", "dV"), ("%=", "rM"), ("&=", "aN"), ("|=", "oR"), ("^=", "eO"),
    ("<<", "ls"), (">>", "rs"), ("<<=", "lS"), (">>=", "rS"), ("==", "eq"), ("!=", "ne"), ("<", "lt"), (">", "gt"),
    ("<=", "le"), (">=", "ge"), ("<=>", "ss"), ("&&", "aa"), ("||", "oo"), ("++", "pp"), ("--", "mm"), (",", "cm"),
    ("->*", "pm"), ("->", "pt"), ("()", "cl"), ("[]", "ix"),
];
/// The operators whose code differs when they have one operand.
const UNARY_OPERATORS: &[(&str, &str)] = &[("+", "ps"), ("-", "ng"), ("*", "de"), ("&", "ad")];

impl<'a> Mangler<'_, 'a> {
    /// The name of an entity whose symbol is not mangled.
    pub(super) fn plain_name(&self, entity: Linked) -> Option<Symbol> {
        match entity {
            Linked::Function(id) => self.program.functions[id].symbol,
            Linked::Global(id) => {
                let global = &self.program.globals[id];
                let is_plain = global.owner == Owner::Namespace(NamespaceId::GLOBAL) && global.instance.is_none();
                global.symbol.or(global.name.filter(|_| is_plain))
            }
        }
    }

    pub(super) fn mangled_name(&mut self, entity: Linked) {
        self.put("_Z");
        match entity {
            Linked::Function(id) => self.encoding(id),
            Linked::Global(id) => {
                let global = &self.program.globals[id];
                let name = |this: &mut Self| global.name.into_iter().for_each(|name| this.source_name(name));
                self.qualified(global.owner, true, None, |this| this.member(global.owner, global.instance, name));
            }
        }
    }

    fn encoding(&mut self, id: FunctionId) {
        let function = &self.program.functions[id];
        if let Some(symbol) = function.symbol {
            return self.source_name(symbol);
        }
        let signature = function.instance.map_or(function.signature, |(_, signature)| signature);
        let operands = function.signature.params.len() + usize::from(function.has_this);
        self.qualified(function.owner, false, Some(signature), |this| {
            let instance = function.instance.map(|(instance, _)| instance);
            this.member(function.owner, instance, |this| this.function_name(function.name, operands));
        });
        let outer = (self.namespace, std::mem::take(&mut self.is_in_params));
        if let Owner::Namespace(namespace) = function.owner {
            self.namespace = namespace;
        }
        if function.instance.is_some() && matches!(function.name, FunctionName::Plain(_) | FunctionName::Operator(_)) {
            self.ty(signature.result);
        }
        self.is_in_params = true;
        self.params(signature.params, signature.variadic);
        (self.namespace, self.is_in_params) = outer;
    }

    fn function_name(&mut self, name: FunctionName<'a>, operands: usize) {
        match name {
            FunctionName::Plain(name) => self.source_name(name),
            FunctionName::Operator(spelling) => {
                let unary = UNARY_OPERATORS.iter().filter(|_| operands == 1);
                self.put(unary.chain(OPERATORS).find(|row| row.0 == spelling).map_or("li1_", |row| row.1));
            }
            FunctionName::Conversion(ty) => self.coded("cv", ty),
            FunctionName::Constructor => self.put("C1"),
            FunctionName::Destructor => self.put("D1"),
        }
    }

    /// Writes what goes around a member of `owner`: the function that it is local to, and the brackets of a nested
    /// name with the qualifiers of `method`. With `is_discriminated`, locals of the same name are told apart.
    pub(super) fn qualified(
        &mut self,
        owner: Owner,
        mut is_discriminated: bool,
        method: Option<&Signature<'a>>,
        write: impl FnOnce(&mut Self),
    ) {
        let mut root = owner;
        while let Owner::Class(class) = root {
            let class = &self.program.classes[class];
            (root, is_discriminated) = (class.owner, class.name.is_some());
        }
        if let Owner::Function { function, .. } = root {
            self.put('Z');
            deeper(|| self.encoding(function));
            self.put('E');
        }
        let is_nested = match owner {
            Owner::Namespace(id) => id != NamespaceId::GLOBAL && !self.is_std(id),
            Owner::Class(_) => true,
            Owner::Function { .. } => false,
        };
        if is_nested {
            self.put('N');
            method.into_iter().for_each(|method| self.qualifiers(method.this_quals));
            self.put(ref_qualifier(method));
        }
        write(self);
        self.put(if is_nested { "E" } else { "" });
        match root {
            Owner::Function { index: index @ 1..=10, .. } if is_discriminated => {
                self.put(format_args!("_{}", index - 1))
            }
            Owner::Function { index: index @ 11.., .. } if is_discriminated => {
                self.put(format_args!("__{}_", index - 1))
            }
            _ => {}
        }
    }

    fn is_std(&self, id: NamespaceId) -> bool {
        let namespace = &self.program.namespaces[id];
        namespace.parent == Some(NamespaceId::GLOBAL)
            && namespace.name.is_some_and(|name| self.sources.text(name) == "std")
    }

    /// Writes the prefix for `owner`, then a name, then its template arguments.
    fn member(&mut self, owner: Owner, instance: Option<Instance<'a>>, name: impl FnOnce(&mut Self)) {
        let prefixed = |this: &mut Self| {
            this.prefix(owner);
            name(this);
        };
        let Some(instance) = instance else { return prefixed(self) };
        self.component(Component::Template(instance.template), prefixed);
        self.template_args(instance.args);
    }

    pub(super) fn prefix(&mut self, owner: Owner) {
        match owner {
            Owner::Namespace(id) if self.is_std(id) => self.put("St"),
            Owner::Namespace(id) => {
                let namespace = &self.program.namespaces[id];
                let Some(parent) = namespace.parent else { return };
                self.component(Component::Namespace(id), |this| {
                    this.prefix(Owner::Namespace(parent));
                    match namespace.name {
                        Some(name) => this.source_name(name),
                        None => this.put("12_GLOBAL__N_1"),
                    }
                });
            }
            Owner::Class(id) => self.component(Component::Class(id), |this| this.class_name(id)),
            Owner::Function { .. } => {}
        }
    }

    /// A class's prefix, name and template arguments.
    pub(super) fn class_name(&mut self, id: ClassId) {
        let class = &self.program.classes[id];
        self.member(class.owner, class.instance, |this| match (class.closure, class.name) {
            (Some(params), _) => {
                this.put("Ul");
                this.params(params, false);
                this.put('E');
                this.sequence(class.ordinal);
            }
            (None, Some(name)) => this.source_name(name),
            (None, None) => {
                this.put("Ut");
                this.sequence(class.ordinal);
            }
        });
    }

    /// A template's prefix and name.
    pub(super) fn template_name(&mut self, id: TemplateId) {
        let template = &self.program.templates[id];
        self.prefix(template.owner);
        if let FunctionName::Plain(name) = template.name {
            self.source_name(name);
        }
    }
}

pub(super) fn ref_qualifier(method: Option<&Signature>) -> &'static str {
    match method.and_then(|method| method.this_ref) {
        Some(RefKind::LValue) => "R",
        Some(RefKind::RValue) => "O",
        None => "",
    }
}
