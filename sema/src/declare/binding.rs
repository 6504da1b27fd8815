//! Names for the parts of an unnamed variable: structured bindings and anonymous unions.

use rcuda_frontend::syntax::{self as ast, Word};
use rcuda_frontend::token::{Span, Token};

use crate::context::{R, Sema, Stop};
use crate::expr::Operand;
use crate::init::Init;
use crate::names::{Callable, Entity, Key, Member, Variable};
use crate::template::Given;
use crate::tree::*;

const TUPLE_SIZES: [&str; 2] = ["std::tuple_size", "cuda::std::tuple_size"];

impl<'a> Sema<'a> {
    pub fn structured_binding(
        &mut self,
        declaration: &'a ast::TypeId<'a>,
        names: &[Token],
        init: R<Init<'a>>,
    ) -> R<()> {
        let entities = init.and_then(|init| self.bound_parts(declaration, names.len(), init));
        for (index, &name) in names.iter().enumerate() {
            let entity = match &entities {
                Ok(entities) => entities[index],
                Err(Stop::Error(id)) => Entity::Failed(*id),
                Err(_) => break,
            };
            self.declare(Key::Name(name.symbol), entity, name.span())?;
            self.mark_dependent(Key::Name(name.symbol), true);
        }
        entities.map(drop)
    }

    fn bound_parts(&mut self, declaration: &'a ast::TypeId<'a>, count: usize, init: Init<'a>) -> R<Vec<Entity<'a>>> {
        let span = declaration.span;
        let base = self.base_type(&declaration.specifiers)?;
        let variable = match init {
            Init::Copy(Operand::Expr(array)) if array.ty.is_array() && declaration.declarator.chunks.is_empty() => {
                let local = self.new_local(None, array.ty.unqualified().qualified(base.quals), span);
                let copy = self.copy_of(array)?;
                self.start_life(local, copy).map(|()| Variable::Local(local))?
            }
            _ => self.local_variable(declaration, base, &mut |_| Ok(init))?,
        };
        let object = self.place_of(variable, span)?;
        let members = match *object.ty.kind() {
            TypeKind::Array(element, Some(length)) if length == count as u64 => {
                let size = self.program.size_of(element);
                (0..length)
                    .map(|index| Member { ty: element, offset: index * size, bits: None, is_mutable: false })
                    .collect()
            }
            TypeKind::Class(_)
                if TUPLE_SIZES.into_iter().find_map(|path| self.tuple_size(path, object.ty, span))
                    == Some(count as i128) =>
            {
                let is_lvalue = matches!(variable, Variable::Local(local) if self.program.locals[local].ty.ref_kind() == Some(RefKind::LValue));
                let object = if is_lvalue { object } else { self.with_category(object, Category::XValue) };
                return (0..count).map(|index| self.tuple_element(object, index)).collect();
            }
            TypeKind::Class(class) => self.data_members(class, 0),
            _ => Vec::new(),
        };
        if members.len() != count {
            return self.error(span, format!("'{}' does not have {count} parts to bind", self.type_name(object.ty)));
        }
        Ok(members.into_iter().map(|member| Entity::Part(variable, member)).collect())
    }

    /// The named data members of a class and its bases.
    fn data_members(&self, class: ClassId, offset: u64) -> Vec<Member<'a>> {
        let inherited = self.program.classes[class]
            .bases
            .iter()
            .flat_map(|base| self.data_members(base.class, offset + base.offset));
        let own = self.classes[class].fields.iter().filter(|field| field.name.is_some());
        inherited.chain(own.map(|field| Member { offset: offset + field.member.offset, ..field.member })).collect()
    }

    fn tuple_size(&mut self, path: &str, ty: Ty<'a>, span: Span) -> Option<i128> {
        let template = self.named_template(path, span)?;
        let size =
            self.type_instance(template, self.slice(&[TemplateArg::Type(ty.unqualified())]), span).ok()?.class()?;
        let key = Key::Name(self.sources.intern("value"));
        let value = self.lookup_member(size, key, span).ok()??.entity;
        let value = self.entity_expr(value, key, span).ok()?;
        let value = self.rvalue(value).ok()?;
        if let ExprKind::Int(size) = self.literal_of(value)?.kind { Some(size) } else { None }
    }

    fn tuple_element(&mut self, object: Expr<'a>, index: usize) -> R<Entity<'a>> {
        let given = self.slice(&[Given::Arg(TemplateArg::Value(self.types.size, index as i128))]);
        let is_member = self.methods_named(object, "get")?.iter().any(|get| matches!(get, Callable::Template(_)));
        let element = self.call_by_protocol("get", is_member, Some(given), object)?;
        let auto = self.types.auto();
        let reference = self.types.reference(auto, RefKind::RValue);
        let local = self.hidden_variable(reference, Operand::Expr(element))?;
        let ty = self.program.locals[local].ty.referent();
        Ok(Entity::Part(Variable::Local(local), Member { ty, offset: 0, bits: None, is_mutable: false }))
    }

    pub(super) fn anonymous_variable(&mut self, specs: &ast::Specifiers<'a>, ty: Ty<'a>) -> R<()> {
        let span = specs.span;
        let word = Word::Ident(self.sources.intern(&format!("__anonymous_{}", span.first.0)));
        let name =
            self.alloc(ast::Name { is_global: false, scope: &[], last: ast::Segment { word, args: None, span }, span });
        let declarator = ast::Declarator { name: Some(name), span, ..ast::Declarator::default() };
        let declaration = self.alloc(ast::TypeId { specifiers: *specs, declarator, span });
        let variable = match self.cx.body.function.is_some()
            && specs.storage == ast::Storage::None
            && !self.has_memory_space(declaration)
        {
            true => self.local_variable(declaration, ty, &mut |_| Ok(Init::Default))?,
            false => Variable::Global(self.static_variable(declaration, ty, None)?),
        };
        let members = ty.class().map(|class| self.visible_fields(class)).unwrap_or_default();
        members
            .into_iter()
            .try_for_each(|(name, member)| self.declare(Key::Name(name), Entity::Part(variable, member), span))
    }
}
