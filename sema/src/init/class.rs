//! Initialising a class: by a constructor, by copying its bytes, or as an aggregate.

use rcuda_frontend::diagnostic::Diagnostic;
use rcuda_frontend::token::Span;

use super::Init;
use crate::class::{Special, Synthesized};
use crate::context::{R, Sema};
use crate::convert::{Call, Candidate, Choice};
use crate::expr::{List, Operand};
use crate::names::{Accessed, Callable};
use crate::tree::*;

impl<'a> Sema<'a> {
    pub fn initialize_class(&mut self, class: ClassId, init: Init<'a>, span: Span) -> R<Expr<'a>> {
        let ty = self.classes[class].ty;
        self.note_object(class, span);
        let args = match init {
            Init::Copy(Operand::List(list)) => return self.list_initialize_class(class, list, false),
            Init::List(list) => return self.list_initialize_class(class, list, true),
            Init::Copy(Operand::Expr(source)) | Init::Direct(&[Operand::Expr(source)])
                if source.ty.class() == Some(class) =>
            {
                if !source.is_place() {
                    return Ok(self.alloc(ExprNode { ty, ..*source }));
                } else if self.is_copied_bytewise(source, Special::CopyConstructor) {
                    return Ok(self.prvalue(ExprKind::Load(source), ty, source.span));
                }
                &[Operand::Expr(source)]
            }
            Init::Copy(Operand::Expr(source)) if source.ty.opaque().is_some() => &[Operand::Expr(source)],
            Init::Copy(operand) if !self.is_cxx() => return self.cannot_convert(operand, ty),
            Init::Copy(operand) => {
                let source = self.plain(operand)?;
                if self.base_distance(source.ty, ty, span).is_none() {
                    let converted = self.apply_user_conversion(source, ty, false)?;
                    return self.initialize_class(class, Init::Direct(self.slice(&[Operand::Expr(converted)])), span);
                }
                &[Operand::Expr(source)]
            }
            Init::Default | Init::Value => return self.default_construct(class, matches!(init, Init::Value), span),
            Init::Direct(args) => args,
        };
        let mut constructors = self.constructors(class, span)?;
        if matches!(init, Init::Copy(_)) {
            constructors.retain(|&callable| !self.is_explicit(callable));
        }
        match (self.resolve(&constructors, &Call::new(args, span)), args) {
            (Ok(constructor), _) => self.construct(class, constructor, args, span),
            // Here an explicit conversion function may make the copy constructor's argument.
            (Err(stop), &[Operand::Expr(source)]) if self.base_distance(source.ty, ty, span).is_none() => {
                match self.user_conversion(source, ty, true) {
                    Choice::Best(Candidate { function: Some(function), .. })
                        if self.functions[function].is_explicit =>
                    {
                        let converted = self.call_function(function, Some(source), &[], false, span)?;
                        self.initialize_class(class, Init::Copy(Operand::Expr(converted)), span)
                    }
                    _ => Err(stop),
                }
            }
            (Err(stop), _) => Err(stop),
        }
    }

    fn is_explicit(&self, constructor: Callable) -> bool {
        match constructor {
            Callable::Function(function) => self.functions[function].is_explicit,
            Callable::Template(template) => {
                self.function_template(template).forms[0].declaration.specifiers.is_explicit
            }
        }
    }

    fn default_construct(&mut self, class: ClassId, is_value: bool, span: Span) -> R<Expr<'a>> {
        self.fail_trial_if(self.classes[class].specials.forbids_default, span, "this class to have no initialiser")?;
        let (ty, specials) = (self.classes[class].ty, &self.classes[class].specials);
        if specials.is_trivial(Special::DefaultConstructor)
            && (self.cx.trial.is_none() || specials.is_selected(Special::DefaultConstructor, false))
        {
            return if is_value { self.zeroed(ty, span) } else { Ok(self.prvalue(ExprKind::Uninit, ty, span)) };
        }
        let constructors = self.constructors(class, span)?;
        let constructor = self.resolve(&constructors, &Call::new(&[], span))?;
        let value = self.construct(class, constructor, &[], span)?;
        if !is_value || !matches!(self.functions[constructor].synthesized, Some(Synthesized::Special(_))) {
            return Ok(value);
        }
        let nulls = (!self.is_zeroable(ty)).then(|| self.zeroed(ty, span)).transpose()?;
        let pieces: Vec<_> =
            nulls.into_iter().chain([value]).map(|value| Piece { is_base: true, ..Piece::at(0, value) }).collect();
        Ok(self.aggregate(ty, true, None, &pieces, span))
    }

    fn list_initialize_class(&mut self, class: ClassId, list: &'a List<'a>, is_direct: bool) -> R<Expr<'a>> {
        let (ty, span) = (self.classes[class].ty, list.span);
        let args: Vec<_> = list.items.iter().map(|item| item.value).collect();
        let is_designated = list.items.iter().any(|item| !item.designators.is_empty());
        let is_aggregate = self.classes[class].specials.is_aggregate;
        if let ([Operand::Expr(only)], false, true) = (&args[..], is_designated, self.is_cxx())
            && (is_aggregate && self.base_distance(only.ty, ty, span).is_some()
                || only.ty.class() == Some(class) && !only.is_place())
        {
            return self.initialize_class(class, Init::Direct(self.slice(&args)), span);
        }
        if let Some(element) = self.initializer_list_element(ty) {
            return self.initializer_list_value(ty, element, list);
        }
        if is_aggregate {
            return self.initialize_aggregate(ty, list);
        }
        if is_designated {
            return self
                .error(span, format!("'{}' has constructors, so it takes no designators", self.class_name(class)));
        }
        if args.is_empty()
            && let Ok(value) = self.default_construct(class, true, span)
        {
            let is_explicit = !is_direct && self.classes[class].specials.has_explicit_default;
            return self.fail_trial_if(is_explicit, span, "'{}' to call an explicit constructor").map(|()| value);
        }
        let (constructors, whole) = (self.constructors(class, span)?, [Operand::List(list)]);
        let listing: Vec<_> = constructors.iter().copied().filter(|&callable| self.takes_list(callable)).collect();
        let listing = self.candidates(&listing, &Call { is_from_list: true, ..Call::new(&whole, span) });
        if let Choice::Best(Candidate { function: Some(constructor), .. }) = self.best(listing) {
            return self.construct(class, constructor, &whole, span);
        }
        let constructor = self.resolve(&constructors, &Call { is_from_list: true, ..Call::new(&args, span) })?;
        if !is_direct && self.functions[constructor].is_explicit {
            let diagnostic = Diagnostic::error(
                span,
                format!("the constructor '{}' is explicit", self.function_description(constructor)),
            );
            return Err(self.stop(diagnostic.help("name the type before the braces")));
        }
        for (&arg, &param) in args.iter().zip(self.program.functions[constructor].signature.params) {
            self.check_narrowing(arg, param)?;
        }
        self.construct(class, constructor, &args, span)
    }

    /// What the first parameter is or refers to.
    pub fn first_parameter(&self, callable: Callable) -> Option<Ty<'a>> {
        let signature = match callable {
            Callable::Function(function) => self.program.functions[function].signature,
            Callable::Template(template) => self.function_template(template).pattern,
        };
        signature.params.first().map(|param| param.referent())
    }

    pub fn takes_list(&self, callable: Callable) -> bool {
        self.first_parameter(callable).is_some_and(|param| self.initializer_list_element(param).is_some())
    }

    /// Initialises a `class` by one of its constructors, or by one that it inherits.
    pub(super) fn construct(
        &mut self,
        class: ClassId,
        constructor: FunctionId,
        args: &[Operand<'a>],
        span: Span,
    ) -> R<Expr<'a>> {
        let ty = self.classes[class].ty;
        if let Owner::Class(base) = self.program.functions[constructor].owner {
            self.check_access(Some(base), Accessed::Function(constructor), span)?;
            if base != class {
                return self.with_trial(None, |s| s.construct_inherited(class, base, constructor, args, span));
            }
        }
        self.use_function(constructor, span)?;
        let args = self.call_arguments(constructor, args, span)?;
        let kind = match (self.trivial_special(constructor), &args[..]) {
            (Some(_), [source]) => ExprKind::Load(self.deref(source)),
            (Some(_), _) => ExprKind::Uninit,
            (None, _) => ExprKind::Construct { constructor, args: self.slice(&args) },
        };
        Ok(self.prvalue(kind, ty, span))
    }

    fn construct_inherited(
        &mut self,
        class: ClassId,
        base: ClassId,
        constructor: FunctionId,
        args: &[Operand<'a>],
        span: Span,
    ) -> R<Expr<'a>> {
        let ty = self.classes[class].ty;
        let this = self.new_local(None, self.types.pointer(ty), span);
        // The arguments' temporaries last as long as the caller's others.
        let mut outer = std::mem::take(&mut self.cx.has_cleanups);
        let pieces = self.member_pieces(self.pointee_of(this, span), &mut |s, part| {
            let through = part.member.ty.class().filter(|&direct| part.is_base && s.derives_from(direct, base));
            let value = through.map(|direct| s.construct(direct, constructor, args, span)).transpose();
            outer |= std::mem::take(&mut s.cx.has_cleanups);
            value
        });
        self.cx.has_cleanups = outer;
        Ok(self.aggregate(ty, false, Some(this), &pieces?, span))
    }
}
