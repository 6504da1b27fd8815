//! Templates. An instance is made by replaying the template's tokens with its parameters bound to arguments.
//!
//! Only signatures and the patterns of partial specialisations are analysed with no arguments, for deduction and
//! mangling. Nothing is ever substituted into a type or a tree.

mod arguments;
mod declare;
mod deduce;
mod function;
mod guides;
mod instance;
mod packs;
mod specialize;
mod symbolic;

pub(crate) use arguments::Given;
pub(crate) use packs::{Expanded, Expansion};

use rcuda_frontend::parse::NameKind;
use rcuda_frontend::syntax::{self as ast, TemplateParamKind, Tokens};
use rcuda_frontend::token::{Pos, Span};
use rustc_hash::FxHashMap;

use crate::budget::Work;
use crate::context::Sema;
use crate::declare::Site;
use crate::names::{Entity, Key, Scope, ScopeId, ScopeKind};
use crate::tree::*;

pub(crate) type Args<'a> = &'a [TemplateArg<'a>];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Param<'a> {
    pub syntax: ast::TemplateParam<'a>,
    pub key: Option<Key>,
    /// The type of a value parameter, which may be dependent.
    pub ty: Option<Ty<'a>>,
}

/// One `template <…>`, and the scope around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header<'a> {
    pub params: &'a [Param<'a>],
    pub scope: ScopeId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Class,
    Alias,
    Variable,
    Function,
}

/// The primary definition of a class, alias or variable template, or a partial specialisation.
#[derive(Clone, Copy)]
pub(crate) struct Form<'a> {
    pub header: Header<'a>,
    /// The arguments that it applies to.
    pub pattern: Args<'a>,
    /// How a partial specialisation wrote them.
    pub written: Option<&'a [ast::Arg<'a>]>,
    /// A class's head is in the specifiers.
    pub declaration: &'a ast::TypeId<'a>,
    pub initializer: Option<Tokens<'a>>,
}

/// One declaration of a function template.
#[derive(Clone, Copy)]
pub(crate) struct FunctionForm<'a> {
    pub header: Header<'a>,
    pub declaration: &'a ast::TypeId<'a>,
    pub tail: ast::FunctionTail<'a>,
}

pub(crate) struct FunctionTemplate<'a> {
    /// Instances take their signatures and default arguments from the first.
    pub forms: Vec<FunctionForm<'a>>,
    pub site: Site,
    pub name: FunctionName<'a>,
    pub pattern: &'a Signature<'a>,
    /// How many parameters have no default and are not packs.
    pub required: usize,
    /// In the guide made from a constructor, how many of the template parameters are its class's.
    pub class_params: usize,
    pub execution: Execution,
}

/// A member of a class template that is defined outside the class.
#[derive(Clone, Copy)]
pub(crate) struct OuterMember<'a> {
    pub header: Header<'a>,
    pub pattern: Args<'a>,
    /// What follows the class's `template <…>`.
    pub tokens: Tokens<'a>,
}

pub(crate) struct TemplateInfo<'a> {
    pub role: Role,
    pub span: Span,
    /// Those of all its declarations, any of which may give default arguments.
    pub headers: Vec<Header<'a>>,
    pub forms: Vec<Form<'a>>,
    /// Where the first form with each pattern is, by whether it is a partial specialisation.
    first_forms: FxHashMap<(Args<'a>, bool), usize>,
    pub function: Option<FunctionTemplate<'a>>,
    pub members: FxHashMap<Key, Vec<OuterMember<'a>>>,
    pub guides: Vec<guides::Guide<'a>>,
    pub instances: FxHashMap<Args<'a>, Entity<'a>>,
}

impl<'a> TemplateArg<'a> {
    /// The elements of a pack; any other argument is alone.
    pub(crate) fn flattened(&self) -> &[TemplateArg<'a>] {
        if let TemplateArg::Pack(args) = self { args } else { std::slice::from_ref(self) }
    }

    pub(crate) fn is_dependent(&self) -> bool {
        match self {
            TemplateArg::Type(ty) => ty.is_dependent(),
            TemplateArg::Pack(args) => args.iter().any(Self::is_dependent),
            TemplateArg::Symbolic(_) | TemplateArg::Expansion(_) => true,
            _ => false,
        }
    }
}

/// The error behind the first host-only type among `args`.
fn opaque_argument(args: &[TemplateArg]) -> Option<RefusalId> {
    args.iter().flat_map(TemplateArg::flattened).find_map(|arg| match arg {
        TemplateArg::Type(ty) => ty.opaque_part(),
        _ => None,
    })
}

impl<'a> Sema<'a> {
    pub fn new_template(
        &mut self,
        role: Role,
        name: FunctionName<'static>,
        owner: Owner,
        header: Header<'a>,
        span: Span,
    ) -> TemplateId {
        self.program.templates.push(Template { name, owner });
        self.templates.push(TemplateInfo {
            role,
            span,
            headers: vec![header],
            forms: Vec::new(),
            function: None,
            first_forms: FxHashMap::default(),
            members: FxHashMap::default(),
            guides: Vec::new(),
            instances: FxHashMap::default(),
        })
    }

    pub fn is_variable_template(&self, template: TemplateId) -> bool {
        self.templates[template].role == Role::Variable
    }

    pub fn function_template(&self, template: TemplateId) -> &FunctionTemplate<'a> {
        self.templates[template].function.as_ref().expect("only function templates are callable")
    }

    /// Whether a function is an instance, or belongs to one.
    pub fn is_templated(&self, function: FunctionId) -> bool {
        let function = &self.program.functions[function];
        function.instance.is_some() || self.is_in_template(function.owner)
    }

    pub fn is_in_template(&self, owner: Owner) -> bool {
        match owner {
            Owner::Namespace(_) => false,
            Owner::Class(class) => self.classes[class].is_templated,
            Owner::Function { function, .. } => self.is_templated(function),
        }
    }

    /// A scope in which the first parameters of `header` have these arguments.
    pub fn bind(&mut self, header: Header<'a>, args: &[TemplateArg<'a>]) -> ScopeId {
        self.spend(Work::Record, 1);
        let scope = self.scopes.push(Scope::new(ScopeKind::Template, Some(header.scope)));
        for (param, &arg) in header.params.iter().zip(args) {
            self.bind_param(scope, param, arg);
        }
        scope
    }

    fn bind_param(&mut self, scope: ScopeId, param: &Param<'a>, arg: TemplateArg<'a>) {
        let Some(key) = param.key else { return };
        let kind = match param.syntax.kind {
            TemplateParamKind::Type => NameKind::Type,
            TemplateParamKind::Value(_) => NameKind::Value,
            TemplateParamKind::Template => NameKind::TypeTemplate,
        };
        let entity = match arg {
            TemplateArg::Pack(args) => {
                Entity::Pack(kind, self.arena.alloc_slice_fill_iter(args.iter().map(|&arg| Entity::Arg(arg))))
            }
            _ => argument_entity(kind, arg),
        };
        self.declare_in(scope, key, entity, Pos::default());
    }

    /// What stands for a parameter that has no argument yet.
    fn placeholder(&mut self, param: &Param<'a>, index: usize) -> TemplateArg<'a> {
        let arg = match param.syntax.kind {
            TemplateParamKind::Type => TemplateArg::Type(self.types.dependent(Dependent::Param(index as u32))),
            _ => TemplateArg::Symbolic(self.alloc(Symbolic::Param(index as u32))),
        };
        if param.syntax.is_pack {
            TemplateArg::Pack(self.slice(&[TemplateArg::Expansion(self.alloc(arg))]))
        } else {
            arg
        }
    }

    pub fn placeholders(&mut self, header: Header<'a>) -> Args<'a> {
        let args: Vec<_> =
            header.params.iter().enumerate().map(|(index, param)| self.placeholder(param, index)).collect();
        self.slice(&args)
    }
}

fn argument_entity(kind: NameKind, arg: TemplateArg) -> Entity {
    match arg {
        TemplateArg::Symbolic(&Symbolic::Param(index)) if kind == NameKind::TypeTemplate => {
            Entity::TemplateParam(index)
        }
        _ => Entity::Arg(arg),
    }
}
