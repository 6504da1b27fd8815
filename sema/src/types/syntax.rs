//! From specifiers and declarators to types.

use rcuda_frontend::language::Dialect;
use rcuda_frontend::parse::NameKind;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, BaseType, Chunk, Fundamental, Signedness, Tokens};
use rcuda_frontend::token::{Span, Symbol, TokenKind};

use crate::context::{R, Sema, Stop};
use crate::names::{Entity, Key, ScopeId, ScopeKind};
use crate::template::Expanded;
use crate::tree::*;

/// How many pointers, arrays and parameter lists one declarator may have.
const MAX_CHUNKS: usize = 256;

#[derive(Clone, Copy)]
pub(crate) struct Parameter<'a> {
    /// Decayed, but with its qualifiers.
    pub ty: Ty<'a>,
    pub syntax: ast::Parameter<'a>,
}

/// The parameters that one declaration in a list makes: several, or none, if it is a pack.
pub(crate) struct ParameterGroup {
    pub name: Option<(Symbol, Span)>,
    pub range: std::ops::Range<usize>,
    pub is_pack: bool,
    pub is_dependent: bool,
}

#[derive(Default)]
pub(crate) struct Parameters<'a> {
    pub list: Vec<Parameter<'a>>,
    pub groups: Vec<ParameterGroup>,
    pub is_variadic: bool,
}

pub(crate) fn quals_of(qualifiers: ast::Qualifiers) -> Quals {
    let ast::Qualifiers { is_const, is_volatile, is_restrict } = qualifiers;
    Quals { is_const, is_volatile, is_restrict, ..Quals::NONE }
}

impl<'a> Sema<'a> {
    pub fn type_id(&mut self, id: &'a ast::TypeId<'a>) -> R<Ty<'a>> {
        let base = self.base_type(&id.specifiers)?;
        self.declared_type(base, &id.declarator).map(|(ty, _)| ty)
    }

    /// The type that specifiers name. Where there is none, as before a constructor, it is `void`.
    pub fn base_type(&mut self, specs: &ast::Specifiers<'a>) -> R<Ty<'a>> {
        self.step(specs.span)?;
        let ty = deeper(|| self.unqualified_base_type(specs));
        let name = if let BaseType::Name(name) = specs.base { Some(name) } else { None };
        let ty = self.or_opaque(ty, name, specs.span)?.qualified(quals_of(specs.qualifiers));
        self.with_type_attributes(ty, specs.attributes)
    }

    fn unqualified_base_type(&mut self, specs: &ast::Specifiers<'a>) -> R<Ty<'a>> {
        match specs.base {
            BaseType::None => Ok(self.types.void),
            BaseType::Fundamental(kind, signedness) => Ok(self.types.get(fundamental(kind, signedness))),
            BaseType::Name(name) => self.named_type(name),
            BaseType::Auto(span) => match self.lookup_entity(Key::Auto(span.first), span)? {
                Some(Entity::Arg(TemplateArg::Type(ty))) => Ok(ty),
                _ => Ok(self.types.auto()),
            },
            BaseType::DecltypeAuto => Ok(self.types.get(TypeKind::Auto { decltype: true })),
            BaseType::Typeof(&ast::Arg::Expr(expr)) => self.decltype(expr).map(Ty::referent),
            BaseType::Typeof(arg) => self.type_argument(arg),
            BaseType::Underlying(id) => {
                let ty = self.type_id(id)?;
                match *ty.kind() {
                    TypeKind::Enum(id) => Ok(self.program.enums[id].underlying),
                    _ if ty.is_dependent() => {
                        Ok(self.types.dependent(Dependent::Decltype(self.alloc(Symbolic::Type(ty)))))
                    }
                    _ => self.error(id.span, format!("'{}' is not an enumeration", self.type_name(ty))),
                }
            }
            BaseType::Class(head) => self.class_specifier(head, false),
            BaseType::Enum(head) => self.enum_specifier(head),
        }
    }

    pub fn type_argument(&mut self, arg: &ast::Arg<'a>) -> R<Ty<'a>> {
        match *arg {
            ast::Arg::Type(id) => self.type_id(id),
            ast::Arg::Expr(&ast::Expr { kind: ast::ExprKind::Name(name), .. }) => self.named_type(name),
            _ => self.error(arg.span(), "expected a type"),
        }
    }

    /// The type that a declarator gives its name, and the parameters if that is a function type.
    pub fn declared_type(&mut self, base: Ty<'a>, declarator: &ast::Declarator<'a>) -> R<(Ty<'a>, Parameters<'a>)> {
        let span = declarator.span;
        if declarator.chunks.len() > MAX_CHUNKS {
            return self.error(span, format!("a declarator has more parts than the limit of {MAX_CHUNKS}"));
        }
        let mut ty = self.with_vector_attributes(base, declarator.attributes)?;
        let mut parameters = Parameters::default();
        for chunk in declarator.chunks {
            let is_method = ty.signature().is_some_and(|own| own.this_quals != Quals::NONE || own.this_ref.is_some());
            let problem = match chunk {
                Chunk::Pointer(..) | Chunk::MemberPointer(..) if ty.is_reference() => Some("a pointer to"),
                Chunk::MemberPointer(..) if ty.is_void() => Some("a pointer to a member of type"),
                Chunk::Pointer(..) if is_method => Some("a pointer to"),
                Chunk::Reference { .. } if ty.is_void() || is_method => Some("a reference to"),
                Chunk::Array(..) if ty.is_reference() || ty.is_void() || ty.is_function() => Some("an array of"),
                Chunk::Array(..) if ty.is_unbounded_array() => Some("an array of"),
                Chunk::Function(_) if ty.is_array() || ty.is_function() => Some("a function that returns"),
                _ => None,
            };
            if let Some(problem) = problem {
                return self.error(span, format!("there cannot be {problem} '{}'", self.type_name(ty)));
            }
            ty = match *chunk {
                Chunk::Pointer(qualifiers, attributes) => {
                    let pointer = self.declared_pointer(ty).qualified(quals_of(qualifiers));
                    self.with_type_attributes(pointer, attributes)?
                }
                Chunk::Reference { is_rvalue } => {
                    self.types.reference(ty, if is_rvalue { RefKind::RValue } else { RefKind::LValue })
                }
                Chunk::MemberPointer(name, qualifiers) => {
                    let class = self.named_type(name)?.unqualified();
                    if !class.is_class() && !class.is_dependent() {
                        return self.error(name.span, format!("'{}' is not a class", self.type_name(class)));
                    }
                    self.types.get(TypeKind::MemberPointer { class, member: ty }).qualified(quals_of(qualifiers))
                }
                Chunk::Array(length, _) => {
                    let array = self.array_type(ty, length);
                    self.or_opaque(array, None, span)?
                }
                Chunk::Function(suffix) => {
                    let signature;
                    (signature, parameters) = self.signature_of(ty, suffix)?;
                    let noexcept = self.noexcept_of_type(suffix)?;
                    self.types.function(Signature { noexcept, ..signature })
                }
            };
        }
        self.check_size_of_type(ty, span).map(|()| (ty, parameters))
    }

    fn array_type(&mut self, element: Ty<'a>, length: Option<&'a ast::Expr<'a>>) -> R<Ty<'a>> {
        let Some(length) = length else { return Ok(self.types.array(element, None)) };
        match self.integer_constant(length, "an array's size").map(|(_, value)| u64::try_from(value)) {
            Ok(Ok(value)) => self
                .fail_trial_if(value == 0, length.span, "an array of no elements")
                .map(|()| self.types.array(element, Some(value))),
            Ok(Err(_)) => self.error(length.span, "an array's size cannot be negative"),
            Err(Stop::Dependent) => {
                let length = self.symbolic(length)?;
                let array = Dependent::Array(element.unqualified(), self.alloc(length));
                Ok(self.types.dependent(array).qualified(element.quals))
            }
            Err(stop) => Err(stop),
        }
    }

    pub fn signature_of(
        &mut self,
        result: Ty<'a>,
        suffix: &ast::FunctionSuffix<'a>,
    ) -> R<(Signature<'a>, Parameters<'a>)> {
        let scope = self.new_scope(ScopeKind::Prototype);
        let parameters = self.in_scope(scope, |s| s.parameters(suffix.params))?;
        let this_quals = Quals { is_restrict: false, ..quals_of(suffix.qualifiers) };
        let result = match suffix.trailing {
            Some(tokens) => self.trailing_result(scope, this_quals, tokens)?,
            None => result,
        };
        let params: Vec<_> = parameters.list.iter().map(|param| param.ty.unqualified()).collect();
        let signature = Signature {
            variadic: parameters.is_variadic,
            this_quals,
            this_ref: suffix.is_rvalue.map(|is_rvalue| if is_rvalue { RefKind::RValue } else { RefKind::LValue }),
            ..self.types.signature(if self.is_cxx() { result } else { result.unqualified() }, &params)
        };
        Ok((signature, parameters))
    }

    fn trailing_result(&mut self, scope: ScopeId, this_quals: Quals, tokens: Tokens<'a>) -> R<Ty<'a>> {
        if let ScopeKind::Class(class) = self.scopes[self.declaring_scope()].kind {
            let object = self.types.class(class).qualified(this_quals);
            let this = Entity::Param(0, self.types.pointer(object));
            self.declare_in(scope, Key::This, this, tokens.peek().pos);
        }
        self.in_scope(scope, |s| {
            let id = s.parse_all(tokens, |p| p.trailing_type())?;
            s.type_id(id)
        })
    }

    /// Parses a parameter list, and declares its names in the current scope for use in `decltype`.
    pub fn parameters(&mut self, mut tokens: Tokens<'a>) -> R<Parameters<'a>> {
        let mut parameters = Parameters {
            is_variadic: tokens.is_empty() && self.options.language.dialect == Dialect::C,
            ..Parameters::default()
        };
        let mut more = !tokens.is_empty();
        while more {
            if tokens.eat(TokenKind::Ellipsis) {
                parameters.is_variadic = true;
                return self.parse_all(tokens, |_| Ok(parameters));
            }
            let syntax = self.parse(&mut tokens, |p| p.parameter())?;
            self.add_parameter(&mut parameters, syntax)?;
            more = tokens.kind() == TokenKind::Ellipsis || self.parse(&mut tokens, |p| p.more())?;
        }
        match &parameters.list[..] {
            [only]
                if only.ty == self.types.void
                    && matches!(parameters.groups[..], [ParameterGroup { name: None, .. }]) =>
            {
                self.fail_trial_if(parameters.groups[0].is_dependent, only.syntax.ty.span, "a parameter of type 'void'")
                    .map(|()| Parameters::default())
            }
            list => match list.iter().find(|param| param.ty.is_void()) {
                Some(param) => self.error(param.syntax.ty.span, "a parameter cannot have type 'void'"),
                None => Ok(parameters),
            },
        }
    }

    fn add_parameter(&mut self, parameters: &mut Parameters<'a>, syntax: ast::Parameter<'a>) -> R<()> {
        let declarator = &syntax.ty.declarator;
        let (start, uses) = (parameters.list.len(), self.cx.dependent_uses);
        let expanded = match declarator.is_pack {
            true => self.expand(syntax.ty.span, |s| s.parameter_type(syntax.ty))?,
            false => Expanded::NoPack(self.parameter_type(syntax.ty)?),
        };
        let is_pack = matches!(expanded, Expanded::Elements(_));
        // `int...` is the old way to write `int, ...`.
        parameters.is_variadic |= declarator.is_pack && !is_pack;
        for (ty, is_pattern) in expanded.into_elements() {
            let ty = if is_pattern { self.types.dependent(Dependent::Expansion(ty.unqualified())) } else { ty };
            parameters.list.push(Parameter { ty, syntax });
        }
        let name = declarator.name.and_then(|name| Some((name.simple()?, name.span)));
        let is_dependent = uses != self.cx.dependent_uses;
        let group = ParameterGroup { name, range: start..parameters.list.len(), is_pack, is_dependent };
        let entities: Vec<_> =
            group.range.clone().map(|index| Entity::Param(index as u32, parameters.list[index].ty)).collect();
        self.declare_parameters(&group, &entities)?;
        parameters.groups.push(group);
        Ok(())
    }

    /// Gives the name of a group to its parameter, or to its pack of them.
    pub fn declare_parameters(&mut self, group: &ParameterGroup, entities: &[Entity<'a>]) -> R<()> {
        let Some((name, span)) = group.name else { return Ok(()) };
        let entity = if group.is_pack { Entity::Pack(NameKind::Value, self.slice(entities)) } else { entities[0] };
        self.declare(Key::Name(name), entity, span)?;
        self.mark_dependent(Key::Name(name), group.is_dependent);
        Ok(())
    }

    fn parameter_type(&mut self, id: &'a ast::TypeId<'a>) -> R<Ty<'a>> {
        let base = self.base_type(&id.specifiers)?;
        // The outermost bound is lost in the decay, and in C it need not be constant.
        if let [inner @ .., Chunk::Array(_, qualifiers)] = id.declarator.chunks
            && !self.is_cxx()
        {
            let (element, _) = self.declared_type(base, &ast::Declarator { chunks: inner, ..id.declarator })?;
            return Ok(self.declared_pointer(element).qualified(quals_of(*qualifiers)));
        }
        let (ty, _) = self.declared_type(base, &id.declarator)?;
        if ty.has_auto() {
            return self.unsupported(id.span, "'auto' parameters outside lambdas are");
        }
        let decayed = if ty.is_array() { self.declared_pointer(ty.element()) } else { self.types.decayed(ty) };
        Ok(if decayed.same_unqualified(ty) { ty } else { decayed })
    }
}

fn fundamental(kind: Fundamental, signedness: Option<Signedness>) -> TypeKind<'static> {
    let int =
        |signed, unsigned| TypeKind::Int(if signedness == Some(Signedness::Unsigned) { unsigned } else { signed });
    match kind {
        Fundamental::Void => TypeKind::Void,
        Fundamental::Bool => TypeKind::Bool,
        Fundamental::Char if signedness.is_none() => TypeKind::Int(IntKind::Char),
        Fundamental::Char => int(IntKind::SChar, IntKind::UChar),
        Fundamental::WChar => TypeKind::Int(IntKind::WChar),
        Fundamental::Char16 => TypeKind::Int(IntKind::Char16),
        Fundamental::Char32 => TypeKind::Int(IntKind::Char32),
        Fundamental::Short => int(IntKind::Short, IntKind::UShort),
        Fundamental::Int => int(IntKind::Int, IntKind::UInt),
        Fundamental::Long => int(IntKind::Long, IntKind::ULong),
        Fundamental::LongLong => int(IntKind::LongLong, IntKind::ULongLong),
        Fundamental::Int128 => int(IntKind::Int128, IntKind::UInt128),
        Fundamental::Float16 => TypeKind::Float(FloatKind::Half),
        Fundamental::BFloat16 => TypeKind::Float(FloatKind::BFloat16),
        Fundamental::Float => TypeKind::Float(FloatKind::Float),
        Fundamental::Double => TypeKind::Float(FloatKind::Double),
        Fundamental::LongDouble => TypeKind::Float(FloatKind::LongDouble),
    }
}
