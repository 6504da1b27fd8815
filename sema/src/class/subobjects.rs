//! Constructing, copying and destroying an object part by part, and the bodies that sema writes from that.

use rcuda_frontend::syntax::{Op, Tokens};
use rcuda_frontend::token::{Pos, Span, Symbol};

use super::{Special, Synthesized};
use crate::budget::Work;
use crate::context::{R, Sema, Stop};
use crate::expr::Operand;
use crate::init::Init;
use crate::names::{Accessed, Entity, Key, Member, ScopeKind, Variable};
use crate::tree::*;

/// A direct base or a field.
#[derive(Clone, Copy)]
pub(crate) struct Subobject<'a> {
    /// The class that it is a part of.
    pub owner: ClassId,
    pub name: Option<Symbol>,
    pub member: Member<'a>,
    pub initializer: Option<Tokens<'a>>,
    pub is_base: bool,
}

impl<'a> Subobject<'a> {
    /// The class of an anonymous struct or union.
    pub fn anonymous(&self) -> Option<ClassId> {
        self.member.ty.class().filter(|_| self.name.is_none() && !self.is_base)
    }

    pub fn piece(&self, offset: u64, value: Expr<'a>) -> Piece<'a> {
        Piece { offset: offset + self.member.offset, bits: self.member.bits, count: 1, is_base: self.is_base, value }
    }
}

/// Gives the initial value of a part, if something other than its defaults does.
pub(crate) type Chooser<'s, 'a> = &'s mut dyn FnMut(&mut Sema<'a>, Subobject<'a>) -> R<Option<Expr<'a>>>;

impl<'a> Sema<'a> {
    pub fn subobjects(&self, owner: ClassId) -> Vec<Subobject<'a>> {
        self.spend(Work::Glance, 2 * (self.program.classes[owner].bases.len() + self.classes[owner].fields.len()));
        let bases = self.program.classes[owner].bases.iter().map(|base| {
            let member = Member { ty: self.classes[base.class].ty, offset: base.offset, bits: None, is_mutable: false };
            Subobject { owner, name: None, member, initializer: None, is_base: true }
        });
        let fields = self.classes[owner].fields.iter();
        bases
            .chain(fields.map(|field| Subobject {
                owner,
                name: field.name,
                member: field.member,
                initializer: field.initializer,
                is_base: false,
            }))
            .collect()
    }

    /// The value of a field's default initialiser. `object` is the place of the class that declares it.
    pub fn default_member_value(&mut self, part: Subobject<'a>, tokens: Tokens<'a>, object: Expr<'a>) -> R<Expr<'a>> {
        let address = self.address_of(object);
        let this = self.new_local(None, address.ty, object.span);
        let scope = self.in_scope(self.classes[part.owner].scope, |s| s.new_scope(ScopeKind::Block));
        self.declare_in(scope, Key::This, Entity::Variable(Variable::Local(this)), Pos::default());
        let value = self.borrowing_function(scope, tokens.span(), |s| {
            let init = s.parse_all(tokens, |p| p.initializer()).and_then(|init| s.init_of(init))?;
            s.initialize(part.member.ty, init, tokens.span())
        })?;
        if !tokens.as_slice().iter().any(|token| {
            matches!(token.kind, rcuda_frontend::token::TokenKind::Ident | rcuda_frontend::token::TokenKind::Keyword(_))
        }) {
            return Ok(value);
        }
        let stmts = self.slice(&[Stmt::Let { local: this, init: address }]);
        Ok(self.prvalue(ExprKind::Block { stmts, result: Some(value) }, value.ty, value.span))
    }

    /// What a constructor does to `object` before its body.
    pub fn member_pieces(&mut self, object: Expr<'a>, choose: Chooser<'_, 'a>) -> R<Vec<Piece<'a>>> {
        let Some(class) = object.ty.class() else { return Ok(Vec::new()) };
        let (mut pieces, parts) = (Vec::new(), self.subobjects(class));
        let first_field = parts.iter().take_while(|part| part.is_base).count();
        for &part in &parts[..first_field] {
            self.add_part(object, part, 0, choose, &mut pieces)?;
        }
        pieces.extend(self.virtual_table_pieces(class, object.span));
        self.add_fields(object, &parts[first_field..], 0, choose, &mut pieces)?;
        Ok(pieces)
    }

    fn add_fields(
        &mut self,
        object: Expr<'a>,
        fields: &[Subobject<'a>],
        offset: u64,
        choose: Chooser<'_, 'a>,
        pieces: &mut Vec<Piece<'a>>,
    ) -> R<()> {
        if !fields.first().is_some_and(|field| self.program.classes[field.owner].is_union) {
            return fields.iter().try_for_each(|&field| self.add_part(object, field, offset, choose, pieces));
        }
        // A union initialises the member that was chosen, or else the one with a default.
        for &field in fields {
            let (mut attempt, mut is_chosen) = (Vec::new(), false);
            let mut noting = |s: &mut Self, part| choose(s, part).inspect(|value| is_chosen |= value.is_some());
            match field.anonymous() {
                Some(_) => self.add_part(object, field, offset, &mut noting, &mut attempt)?,
                None => attempt.extend(noting(self, field)?.map(|value| field.piece(offset, self.full(value)))),
            }
            if is_chosen {
                pieces.append(&mut attempt);
                return Ok(());
            }
        }
        let defaulted = fields.iter().find(|&&field| self.has_default(field));
        defaulted.map_or(Ok(()), |&field| self.add_part(object, field, offset, choose, pieces))
    }

    pub fn has_default(&self, part: Subobject<'a>) -> bool {
        part.initializer.is_some()
            || part
                .anonymous()
                .is_some_and(|class| self.subobjects(class).into_iter().any(|inner| self.has_default(inner)))
    }

    fn add_part(
        &mut self,
        object: Expr<'a>,
        part: Subobject<'a>,
        offset: u64,
        choose: Chooser<'_, 'a>,
        pieces: &mut Vec<Piece<'a>>,
    ) -> R<()> {
        let value = match (choose(self, part)?, part.initializer, part.anonymous()) {
            (Some(value), ..) => value,
            (None, Some(tokens), _) => self.default_member_value(part, tokens, object)?,
            (None, None, Some(inner)) => {
                let place = self.part_of(object, part.member);
                return self.add_fields(place, &self.subobjects(inner), offset + part.member.offset, choose, pieces);
            }
            (None, None, None) if part.member.ty.is_unbounded_array() => return Ok(()),
            (None, None, None) => self.initialize_part(part, Init::Default, object.span)?,
        };
        let value = self.full(value);
        pieces.extend((!matches!(value.kind, ExprKind::Uninit)).then(|| part.piece(offset, value)));
        Ok(())
    }

    /// Unlike a whole object, a base may be of an abstract class.
    pub fn initialize_part(&mut self, part: Subobject<'a>, init: Init<'a>, span: Span) -> R<Expr<'a>> {
        let result = match part.member.ty.class().filter(|_| part.is_base) {
            Some(class) => self.initialize_class(class, init, span),
            None => self.initialize(part.member.ty, init, span),
        };
        match result {
            // The other parts may still lead to kernels.
            Err(Stop::Error(id)) if self.seeks_launches() => {
                Ok(self.prvalue(ExprKind::Refused(id), self.types.storage(part.member.ty).unqualified(), span))
            }
            result => result,
        }
    }

    /// Emits the initialisation of `*this` from pieces.
    pub fn emit_pieces(&mut self, object: Expr<'a>, pieces: &[Piece<'a>]) {
        if !pieces.is_empty() {
            let value = self.aggregate(object.ty, false, None, pieces, object.span);
            let initialize = ExprKind::Initialize { place: object, value, is_base: true };
            self.emit(Stmt::Expr(self.prvalue(initialize, self.types.void, object.span)));
        }
    }

    /// A copy of a place, made element by element if it is an array.
    pub fn copy_of(&mut self, source: Expr<'a>) -> R<Expr<'a>> {
        let (ty, span) = (source.ty.unqualified(), source.span);
        if !ty.is_array() {
            return self.initialize(ty, Init::Direct(self.slice(&[Operand::Expr(source)])), span);
        }
        if self.is_copied_bytewise(source, Special::CopyConstructor) {
            return Ok(self.prvalue(ExprKind::Load(source), ty, span));
        }
        let pointer = self.types.pointer(ty);
        let this = self.new_local(None, pointer, span);
        let target = self.pointee_of(this, span);
        let copy = self.for_each_element(&[target, source], false, &mut |s, places| {
            let value = s.copy_of(places[1])?;
            Ok(s.prvalue(ExprKind::Initialize { place: places[0], value, is_base: false }, s.types.void, span))
        })?;
        // The loop is the piece's only effect; its own value leaves the destination alone.
        let nothing = self.prvalue(ExprKind::Uninit, ty, span);
        let value = self.prvalue(ExprKind::Comma(copy, nothing), ty, span);
        Ok(self.aggregate(ty, false, Some(this), &[Piece::at(0, value)], span))
    }

    /// Whether a special member of `ty`, or of its elements, is trivial. Types that are not classes have only such.
    pub fn is_trivially(&self, ty: Ty<'a>, special: Special) -> bool {
        ty.flattened().0.class().is_none_or(|class| self.classes[class].specials.is_trivial(special))
    }

    /// A loop over the innermost elements of arrays of one shape, whose places have no side effects.
    fn for_each_element(
        &mut self,
        arrays: &[Expr<'a>],
        is_backwards: bool,
        body: &mut dyn FnMut(&mut Self, &[Expr<'a>]) -> R<Expr<'a>>,
    ) -> R<Expr<'a>> {
        let span = arrays[0].span;
        let count = self.int(arrays[0].ty.flattened().1.into(), self.types.long, span);
        let starts: Vec<_> = arrays.iter().map(|&array| (self.first_element(array), array.category)).collect();
        self.counted_loop(count, is_backwards, &mut |s, index| {
            let element = |&(pointer, category): &(Expr<'a>, Category)| {
                let address = s.prvalue(ExprKind::Offset { pointer, index }, pointer.ty, span);
                s.with_category(s.deref(address), category)
            };
            let places: Vec<_> = starts.iter().map(element).collect();
            body(s, &places)
        })
    }

    fn first_element(&mut self, array: Expr<'a>) -> Expr<'a> {
        let pointer = self.types.pointer(array.ty.flattened().0);
        self.prvalue(ExprKind::AddressOf(array), pointer, array.span)
    }

    /// Evaluates `body` for each `long` index below `count`, which has no side effects.
    pub fn counted_loop(
        &mut self,
        count: Expr<'a>,
        is_backwards: bool,
        body: &mut dyn FnMut(&mut Self, Expr<'a>) -> R<Expr<'a>>,
    ) -> R<Expr<'a>> {
        let (long, span) = (self.types.long, count.span);
        let counter = self.new_local(None, long, span);
        let place = self.node(ExprKind::Local(counter), long, Category::LValue, span);
        let (done, one) = (self.prvalue(ExprKind::Load(place), long, span), self.int(1, long, span));
        let next = self.prvalue(ExprKind::Binary(BinaryOp::Add, done, one), long, span);
        let index =
            if is_backwards { self.prvalue(ExprKind::Binary(BinaryOp::Sub, count, next), long, span) } else { done };
        let outer = std::mem::take(&mut self.cx.has_cleanups);
        let work = body(self, index).map(|work| self.full(work));
        self.cx.has_cleanups = outer;
        let repeat = Loop {
            condition: Some(self.prvalue(ExprKind::Compare(CompareOp::Lt, done, count), self.types.bool, span)),
            tests_first: true,
            body: Stmt::Expr(work?),
            step: Some(self.prvalue(ExprKind::Assign { value: next, place }, long, span)),
            unroll: Unroll::Unspecified,
            span,
        };
        let stmts =
            self.slice(&[Stmt::Let { local: counter, init: self.int(0, long, span) }, Stmt::Loop(self.alloc(repeat))]);
        Ok(self.prvalue(ExprKind::Block { stmts, result: None }, self.types.void, span))
    }

    /// What destroys the object in `place`, which has no side effects; `None` if nothing need be done.
    pub fn destruction(&mut self, place: Expr<'a>) -> R<Option<Expr<'a>>> {
        let is_trivial = self.is_trivially(place.ty, Special::Destructor);
        let Some(class) = place.ty.flattened().0.class().filter(|_| !is_trivial || self.cx.trial.is_some()) else {
            return Ok(None);
        };
        if self.complete_class(class, place.span) != Ok(true) {
            return Ok(None);
        }
        let function = self.destructor(class, place.span)?;
        self.check_access(Some(class), Accessed::Function(function), place.span)?;
        self.use_function(function, place.span)?;
        if self.trivial_special(function).is_some() {
            return Ok(None);
        }
        let mut destroy = |s: &mut Self, places: &[Expr<'a>]| {
            let this = s.address_of(places[0]);
            Ok(s.prvalue(ExprKind::Call { function, args: s.slice(&[this]) }, s.types.void, place.span))
        };
        if place.ty.is_array() { self.for_each_element(&[place], true, &mut destroy) } else { destroy(self, &[place]) }
            .map(Some)
    }

    /// What a destructor does before its body: it arranges for the parts to be destroyed after it.
    pub fn start_destructor(&mut self, object: Expr<'a>) -> R<()> {
        let Some(class) = object.ty.class().filter(|&class| !self.program.classes[class].is_union) else {
            return Ok(());
        };
        let pieces = self.virtual_table_pieces(class, object.span);
        self.emit_pieces(object, &pieces);
        for part in self.subobjects(class) {
            let is_variant = part.anonymous().is_some_and(|inner| self.program.classes[inner].is_union);
            let place = self.part_of(object, part.member);
            if !is_variant
                && !part.member.ty.is_reference()
                && let Some(cleanup) = self.destruction(place)?
            {
                self.defer(cleanup);
            }
        }
        Ok(())
    }

    /// Emits the body of a function that sema writes. `params` begin with any `this`.
    pub fn synthesized_body(&mut self, function: FunctionId, kind: Synthesized, params: &[LocalId]) -> R<()> {
        let span = self.program.functions[function].span;
        let special = match kind {
            Synthesized::Special(special) => special,
            Synthesized::Deleter => return self.deleter_body(params[0], span),
            Synthesized::Thunk(target, _) | Synthesized::Dispatcher(target) | Synthesized::Invoker(target) => {
                return self.forwarding_body(function, target, kind, params);
            }
            Synthesized::AddressOf(target) => {
                let place = self.function_place(target, span);
                let address = self.address_of(place);
                self.emit(Stmt::Return(Some(address)));
                return Ok(());
            }
        };
        let object = self.pointee_of(params[0], span);
        let is_move = matches!(special, Special::MoveConstructor | Special::MoveAssignment);
        let source = params.get(1).map(|&source| self.place_of(Variable::Local(source), span)).transpose()?;
        let source =
            source.map(|source| self.with_category(source, if is_move { Category::XValue } else { Category::LValue }));
        match (special, source) {
            (Special::Destructor, _) => self.start_destructor(object),
            (Special::CopyAssignment | Special::MoveAssignment, Some(source)) => self.assignment_body(object, source),
            _ => {
                let pieces = self.member_pieces(object, &mut |s, part| {
                    source.map(|source| s.copied_part(source, part)).transpose()
                })?;
                self.emit_pieces(object, &pieces);
                Ok(())
            }
        }
    }

    fn copied_part(&mut self, source: Expr<'a>, part: Subobject<'a>) -> R<Expr<'a>> {
        let place = self.part_of(source, part.member);
        match part.member.ty.is_reference() {
            true => Ok(self.address_of(place)),
            false if part.is_base => {
                self.initialize_part(part, Init::Direct(self.slice(&[Operand::Expr(place)])), place.span)
            }
            false => self.copy_of(place),
        }
    }

    fn assignment_body(&mut self, object: Expr<'a>, source: Expr<'a>) -> R<()> {
        for part in object.ty.class().map(|class| self.subobjects(class)).unwrap_or_default() {
            let (place, from) = (self.part_of(object, part.member), self.part_of(source, part.member));
            let mut assign = |s: &mut Self, places: &[Expr<'a>]| {
                s.binary(Op::Assign, Operand::Expr(places[0]), Operand::Expr(places[1]), place.span)
            };
            let assignment = match place.ty.is_array() {
                true if self.is_copied_bytewise(from, Special::CopyAssignment) => {
                    let value = self.prvalue(ExprKind::Load(from), place.ty, place.span);
                    self.node(ExprKind::Assign { value, place }, place.ty, Category::LValue, place.span)
                }
                true => self.for_each_element(&[place, from], false, &mut assign)?,
                false => assign(self, &[place, from])?,
            };
            self.emit_discarded(assignment)?;
        }
        let this = self.address_of(object);
        self.emit(Stmt::Return(Some(this)));
        Ok(())
    }
}
