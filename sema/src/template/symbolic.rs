//! Dependent expressions in signatures, kept for telling templates apart and for mangling.

use rcuda_frontend::parse::MAX_NESTING;
use rcuda_frontend::stack::deeper;
use rcuda_frontend::syntax::{self as ast, CastKind, ExprKind as E, Op};

use crate::context::{R, Sema, Stop};
use crate::names::{Entity, Key, Qualifier, Query};
use crate::tree::*;

impl<'a> Sema<'a> {
    pub fn symbolic(&mut self, expr: &'a ast::Expr<'a>) -> R<Symbolic<'a>> {
        // A long sum is flat to the parser, but hashing and mangling descend into it.
        if self.cx.symbolic_depth == MAX_NESTING {
            return self.too_deep(expr.span);
        }
        self.cx.symbolic_depth += 1;
        let result = self.symbolic_node(expr);
        self.cx.symbolic_depth -= 1;
        result
    }

    fn symbolic_node(&mut self, expr: &'a ast::Expr<'a>) -> R<Symbolic<'a>> {
        deeper(|| match expr.kind {
            E::Paren(inner) => self.symbolic(inner),
            E::Name(name) => self.symbolic_name(expr, name),
            E::Number(_) | E::Char(_) | E::Bool(_) => {
                Ok(self.symbolic_constant(expr).unwrap_or(Symbolic::Operation("il", &[])))
            }
            E::Prefix(op, operand) => {
                let code = match op {
                    Op::Plus => "ps",
                    Op::Minus => "ng",
                    Op::Star => "de",
                    Op::Amp => "ad",
                    _ => op.mangling(),
                };
                self.operation(code, None, [operand])
            }
            E::Postfix(op, operand) => self.operation(op.mangling(), None, [operand]),
            E::Binary(op, left, right) => self.operation(op.mangling(), None, [left, right]),
            E::Conditional(..) => self.operation("qu", None, expr.operands()),
            E::Call(..) => self.operation("cl", None, expr.operands()),
            E::Member { object, arrow, name } => {
                let name = name.last.symbol().map(|name| Symbolic::Name { scope: None, name, args: None });
                let operands = [self.symbolic(object)?, name.unwrap_or(Symbolic::Operation("il", &[]))];
                Ok(Symbolic::Operation(if arrow { "pt" } else { "dt" }, self.slice(&operands)))
            }
            E::Cast(kind, ty, operand) => {
                let code = match kind {
                    CastKind::C => "cv",
                    CastKind::Static => "sc",
                    CastKind::Const => "cc",
                    CastKind::Reinterpret => "rc",
                    CastKind::Dynamic => "dc",
                };
                self.operation(code, Some(ty), [operand])
            }
            E::Construct(ty, ast::Initializer::Braces(list)) => self.operation("tl", Some(ty), list.operands()),
            E::Construct(ty, init) => self.operation("cv", Some(ty), init.operands()),
            E::Sizeof(_) | E::Alignof(_) if let Some(value) = self.symbolic_constant(expr) => Ok(value),
            E::Sizeof(&ast::Arg::Type(ty)) => self.operation("st", Some(ty), []),
            E::Sizeof(&ast::Arg::Expr(operand)) => self.operation("sz", None, [operand]),
            E::Alignof(&ast::Arg::Type(ty)) => self.operation("at", Some(ty), []),
            E::Noexcept(operand) => self.operation("nx", None, [operand]),
            E::SizeofPack(name) => {
                let pack = self.symbolic_pack(expr, |s| match s.lookup_entity(Key::Name(name), expr.span)? {
                    Some(entity) => Ok(symbolic_entity(entity)),
                    None => Ok(None),
                })?;
                Ok(Symbolic::Operation("sZ", self.slice(pack.flatten().as_slice())))
            }
            E::Expansion(pattern) => {
                let pattern = self.symbolic_pack(pattern, |s| s.symbolic(pattern))?;
                Ok(Symbolic::Operation("sp", self.slice(pattern.as_slice())))
            }
            E::Fold(op, left, right) => {
                let mut operands = vec![Symbolic::Operation(op.mangling(), &[])];
                for side in [left, right].into_iter().flatten() {
                    operands.extend(self.symbolic_pack(side, |s| s.symbolic(side))?);
                }
                Ok(Symbolic::Operation(if left.is_some() { "fr" } else { "fl" }, self.slice(&operands)))
            }
            E::Intrinsic(name, args) => {
                let args = Some(self.unchecked_arguments(args).unwrap_or_default());
                Ok(Symbolic::Name { scope: None, name, args })
            }
            _ => self.operation("il", None, expr.operands()),
        })
    }

    /// The first element of an expansion.
    fn symbolic_pack<T>(&mut self, at: &ast::Expr, pattern: impl FnMut(&mut Self) -> R<T>) -> R<Option<T>> {
        Ok(self.expand(at.span, pattern)?.into_elements().into_iter().next().map(|(first, _)| first))
    }

    fn operation(
        &mut self,
        code: &'static str,
        ty: Option<&'a ast::TypeId<'a>>,
        operands: impl IntoIterator<Item = &'a ast::Expr<'a>>,
    ) -> R<Symbolic<'a>> {
        let mut all = Vec::from_iter(ty.map(|ty| self.type_id(ty)).transpose()?.map(Symbolic::Type));
        for operand in operands {
            all.push(self.symbolic(operand)?);
        }
        Ok(Symbolic::Operation(code, self.slice(&all)))
    }

    fn symbolic_constant(&mut self, expr: &'a ast::Expr<'a>) -> Option<Symbolic<'a>> {
        self.integer_constant(expr, "this").ok().map(|(ty, value)| Symbolic::Value(ty, value))
    }

    fn symbolic_name(&mut self, expr: &'a ast::Expr<'a>, name: &'a ast::Name<'a>) -> R<Symbolic<'a>> {
        let qualifier = self.qualifier(name)?;
        let key = self.key_of(&name.last)?;
        match self.find(qualifier, Query::new(key, name.last.span)) {
            Ok(Some(found)) => {
                let entity = self.pack_element(found.entity)?;
                if let Some(symbolic) = symbolic_entity(entity).or_else(|| self.symbolic_constant(expr)) {
                    return Ok(symbolic);
                }
            }
            Ok(None) | Err(Stop::Dependent) => {}
            Err(stop) => return Err(stop),
        }
        Ok(Symbolic::Name {
            scope: if let Qualifier::Dependent(scope) = qualifier { Some(scope) } else { None },
            name: name.last.symbol().unwrap_or_else(|| {
                let spelling = self.key_text(key);
                self.sources.intern(&spelling)
            }),
            args: name.last.args.map(|args| self.unchecked_arguments(args)).transpose()?,
        })
    }
}

fn symbolic_entity(entity: Entity) -> Option<Symbolic> {
    match entity {
        Entity::Arg(TemplateArg::Symbolic(symbolic)) => Some(*symbolic),
        Entity::Arg(TemplateArg::Type(ty)) => Some(Symbolic::Type(ty)),
        Entity::Param(index, _) => Some(Symbolic::FunctionParam(index)),
        _ => None,
    }
}
