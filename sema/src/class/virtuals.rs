//! Virtual functions. A table is a read-only array of function pointers.
//!
//! An object with virtual functions cannot pass between host and device, so only the place of its table pointers
//! follows the ABI. A virtual destructor has two slots: one destroys, and the next also frees.

use rcuda_frontend::token::Span;
use rustc_hash::FxHashMap;

use super::Synthesized;
use crate::budget::Work;
use crate::context::{R, Sema};
use crate::declare::Pending;
use crate::layout::POINTER_SIZE;
use crate::names::{Key, Variable};
use crate::tree::*;

#[derive(Clone, Copy)]
enum Slot {
    Function {
        overrider: FunctionId,
        /// The offset of the overrider's class in the class that owns the table.
        at: u64,
        /// The function that the slot was made for. Every entry gives this one's return type.
        first: FunctionId,
    },
    Destructor,
    Deleter,
}

#[derive(Clone, Default)]
pub(crate) struct VirtualTable {
    /// Where the pointer to it lies in the class.
    offset: u64,
    slots: Vec<Slot>,
    /// The positions of the slots for each name. A deleter's is not among them.
    by_name: FxHashMap<Key, Vec<usize>>,
    global: Option<GlobalId>,
}

impl<'a> Sema<'a> {
    pub fn is_polymorphic(&self, class: ClassId) -> bool {
        !self.classes[class].tables.is_empty()
    }

    /// A pure virtual function that `class` leaves without an overrider.
    fn find_pure_function(&self, class: ClassId) -> Option<FunctionId> {
        let mut slots = self.classes[class].tables.iter().flat_map(|table| &table.slots);
        let inherited = slots.find_map(|slot| match *slot {
            Slot::Function { overrider, .. } if self.functions[overrider].is_pure => Some(overrider),
            _ => None,
        });
        inherited.or_else(|| self.classes[class].methods.iter().copied().find(|&method| self.functions[method].is_pure))
    }

    fn overrides(&self, function: FunctionId, slot: Slot) -> bool {
        self.spend(Work::Glance, 1);
        let function = &self.program.functions[function];
        match slot {
            Slot::Function { overrider: other, .. } => {
                let other = &self.program.functions[other];
                function.has_this
                    && function.instance.is_none()
                    && function.name == other.name
                    && function.signature.same_overload(other.signature)
            }
            Slot::Destructor => function.name == FunctionName::Destructor,
            Slot::Deleter => false,
        }
    }

    /// The positions in `table` that `function` fills.
    fn positions_of(&self, function: FunctionId, table: &VirtualTable) -> impl Iterator<Item = usize> {
        let namesakes = table.by_name.get(&self.functions[function].key).into_iter().flatten();
        namesakes.copied().filter(move |&position| self.overrides(function, table.slots[position]))
    }

    pub(super) fn build_virtual_tables(&mut self, class: ClassId) {
        let mut tables = Vec::new();
        for base in &self.program.classes[class].bases {
            tables.extend(self.classes[base.class].tables.iter().map(|table| {
                let moved = |&slot: &Slot| match slot {
                    Slot::Function { overrider, at, first } => {
                        Slot::Function { overrider, at: at + base.offset, first }
                    }
                    _ => slot,
                };
                VirtualTable {
                    offset: base.offset + table.offset,
                    slots: table.slots.iter().map(moved).collect(),
                    by_name: table.by_name.clone(),
                    global: None,
                }
            }));
        }
        tables.sort_by_key(|table| table.offset);
        self.spend(Work::Step, 5 * tables.iter().map(|table| table.slots.len()).sum::<usize>());
        for method in self.classes[class].methods.clone() {
            for table in &mut tables {
                for position in Vec::from_iter(self.positions_of(method, table)) {
                    self.functions[method].is_virtual = true;
                    if let Slot::Function { overrider, at, .. } = &mut table.slots[position] {
                        (*overrider, *at) = (method, 0);
                    }
                }
            }
            if !self.functions[method].is_virtual {
                continue;
            }
            if tables.is_empty() {
                tables.push(VirtualTable::default());
            }
            let (primary, key) = (&mut tables[0], self.functions[method].key);
            if self.positions_of(method, primary).next().is_none() {
                primary.by_name.entry(key).or_default().push(primary.slots.len());
                match key {
                    Key::Destructor => primary.slots.extend([Slot::Destructor, Slot::Deleter]),
                    _ => primary.slots.push(Slot::Function { overrider: method, at: 0, first: method }),
                }
            }
        }
        self.classes[class].tables = tables;
        self.classes[class].pure_function = self.find_pure_function(class);
    }

    /// The pieces that point an object of `class` at its tables.
    pub fn virtual_table_pieces(&mut self, class: ClassId, span: Span) -> Vec<Piece<'a>> {
        let entry = self.types.pointer(self.types.void);
        let pointer = self.types.pointer(entry);
        let count = self.classes[class].tables.len();
        let piece = |index: usize| {
            let VirtualTable { offset, global, ref slots, .. } = self.classes[class].tables[index];
            let ty = self.types.array(entry, Some(slots.len() as u64));
            let global = global.unwrap_or_else(|| {
                let global = self.new_global(ty, span);
                self.globals[global].pending = Some(Pending::VirtualTable(class, index));
                *self.classes[class].tables[index].global.insert(global)
            });
            let table = self.node(ExprKind::Global(global), ty, Category::LValue, span);
            Piece::at(offset, self.prvalue(ExprKind::AddressOf(table), pointer, span))
        };
        (0..count).map(piece).collect()
    }

    /// Slots of pure and host-only functions stay null.
    pub fn fill_virtual_table(&mut self, global: GlobalId, class: ClassId, index: usize) -> R<()> {
        let (table, span) = (self.classes[class].tables[index].clone(), self.program.classes[class].span);
        let mut relocations = Vec::new();
        for (position, &slot) in table.slots.iter().enumerate() {
            let (mut function, at, first) = match slot {
                Slot::Function { overrider, at, first } => (overrider, at, first),
                _ => self.destructor(class, span).map(|destructor| (destructor, 0, destructor))?,
            };
            if self.functions[function].is_pure || self.program.functions[function].is_host_only() {
                continue;
            }
            if let Slot::Deleter = slot {
                function = self.helper_like(class, function, "__deleter", Synthesized::Deleter);
            }
            if at != table.offset || self.result_type(function) != self.result_type(first) {
                let thunk = Synthesized::Thunk(function, at as i64 - table.offset as i64);
                function = self.helper_like(class, first, "__thunk", thunk);
            }
            relocations.push(Relocation {
                offset: position as u64 * POINTER_SIZE,
                target: Linked::Function(function),
                addend: 0,
            });
        }
        self.program.globals[global].value = Some(Data { bytes: &[], relocations: self.slice(&relocations) });
        Ok(())
    }

    /// The type of the value that a call of `function` gives.
    fn result_type(&self, function: FunctionId) -> Ty<'a> {
        self.types.storage(self.program.functions[function].signature.result).unqualified()
    }

    /// What a pointer to the member `function` holds. For a virtual one, that is a function that makes the virtual call.
    pub fn pointer_target(&mut self, function: FunctionId) -> FunctionId {
        let (Owner::Class(class), true) = (self.program.functions[function].owner, self.functions[function].is_virtual)
        else {
            return function;
        };
        let known = self.functions[function].dispatcher;
        let dispatcher =
            known.unwrap_or_else(|| self.helper_like(class, function, "__dispatch", Synthesized::Dispatcher(function)));
        *self.functions[function].dispatcher.insert(dispatcher)
    }

    fn helper_like(&mut self, class: ClassId, model: FunctionId, name: &str, kind: Synthesized) -> FunctionId {
        let name = self.sources.intern(&format!("{name}_{}", self.functions.next_id().0));
        self.synthesize(
            class,
            FunctionName::Plain(name),
            Key::Name(name),
            *self.program.functions[model].signature,
            kind,
        )
    }

    /// A call of a virtual function, or of the slot after it, through the table of the object that `args[0]` points to.
    pub fn virtual_call(
        &mut self,
        function: FunctionId,
        is_deleting: bool,
        args: &mut [Expr<'a>],
        ty: Ty<'a>,
        span: Span,
    ) -> Option<Expr<'a>> {
        let Owner::Class(class) = self.program.functions[function].owner else { return None };
        let (offset, position, slot) = self.classes[class].tables.iter().find_map(|table| {
            let position = self.positions_of(function, table).next()?;
            Some((table.offset, position + usize::from(is_deleting), table.slots[position]))
        })?;
        let first = if let Slot::Function { first, .. } = slot { first } else { function };
        let noexcept = if self.is_noexcept(function, span) == Ok(true) { Noexcept::Yes } else { Noexcept::No };
        let callee = self.types.function(Signature { noexcept, ..*self.program.functions[first].signature });
        let callee = self.types.pointer(callee);
        let table_type = self.types.pointer(callee);
        let this = self.new_local(None, args[0].ty, span);
        let stmts = self.slice(&[Stmt::Let { local: this, init: args[0] }]);
        let object = self.pointee_of(this, span);
        let holder = self.node(ExprKind::Part { base: object, offset, bits: None }, table_type, Category::LValue, span);
        args[0] = self.prvalue(ExprKind::AddressOf(holder), args[0].ty, span);
        let (table, index) =
            (self.prvalue(ExprKind::Load(holder), table_type, span), self.int(position as i128, self.types.long, span));
        let entry = self.deref(self.prvalue(ExprKind::Offset { pointer: table, index }, table_type, span));
        let pointer = self.prvalue(
            ExprKind::Block { stmts, result: Some(self.prvalue(ExprKind::Load(entry), callee, span)) },
            callee,
            span,
        );
        let given = if ty.is_pointer() { self.result_type(first) } else { ty };
        let call = self.prvalue(ExprKind::CallIndirect { pointer, args: self.slice(args) }, given, span);
        Some(self.covariant(call, ty))
    }

    /// A call's result as the `to` that an overridden or overriding function returns.
    fn covariant(&mut self, call: Expr<'a>, to: Ty<'a>) -> Expr<'a> {
        if call.ty == to {
            return call;
        }
        self.convert_scalar(call, to).unwrap_or_else(|stop| {
            let id = self.error_of(stop, call.span);
            self.prvalue(ExprKind::Refused(id), to, call.span)
        })
    }

    pub(super) fn deleter_body(&mut self, this: LocalId, span: Span) -> R<()> {
        let object = self.pointee_of(this, span);
        let deletion = self.destroy_and_free(object, false)?;
        self.emit_discarded(deletion)
    }

    /// The body of a thunk, a dispatcher or an invoker, which passes `params` on to `target`.
    pub(super) fn forwarding_body(
        &mut self,
        function: FunctionId,
        target: FunctionId,
        kind: Synthesized,
        params: &[LocalId],
    ) -> R<()> {
        let span = self.program.functions[function].span;
        let Owner::Class(class) = self.program.functions[target].owner else {
            return Ok(());
        };
        let pointer = self.types.pointer(self.classes[class].ty);
        let mut args = Vec::new();
        for &param in params {
            let ty = self.program.locals[param].ty;
            let storage = self.types.storage(ty);
            let place = self.node(ExprKind::Local(param), storage, Category::LValue, span);
            args.push(if self.program.is_passed_by_address(ty) {
                place
            } else {
                self.prvalue(ExprKind::Load(place), storage, span)
            });
        }
        match kind {
            Synthesized::Thunk(_, offset) => args[0] = self.moved_pointer(args[0], offset, pointer),
            Synthesized::Dispatcher(_) => {}
            _ => {
                let closure = self.new_local(None, self.classes[class].ty, span);
                self.emit(Stmt::Let {
                    local: closure,
                    init: self.prvalue(ExprKind::Uninit, self.classes[class].ty, span),
                });
                let place = self.place_of(Variable::Local(closure), span)?;
                args.insert(0, self.address_of(place));
            }
        }
        let (ty, is_virtual) = (self.result_type(target), matches!(kind, Synthesized::Dispatcher(_)));
        let call = is_virtual.then(|| self.virtual_call(target, false, &mut args, ty, span)).flatten();
        let call = call
            .unwrap_or_else(|| self.prvalue(ExprKind::Call { function: target, args: self.slice(&args) }, ty, span));
        let call = self.covariant(call, self.result_type(function));
        self.emit(if ty.is_void() { Stmt::Expr(call) } else { Stmt::Return(Some(call)) });
        Ok(())
    }
}
