//! The state of one evaluation: its limits, its call frames and their variables.

use std::borrow::Cow;
use std::mem;
use std::rc::Rc;

use rcuda_frontend::token::Span;
use rustc_hash::FxHashMap;

use super::memory::{ObjectId, Objects, Origin, Pointer};
use super::stmt::Flow;
use super::{Definitions, NotConstant};
use crate::layout::POINTER_SIZE;
use crate::tree::{Bits, Body, Expr, FunctionId, GlobalId, Linked, LocalId, Program, Repr, Ty};

/// An expression or statement is one step.
const MAX_STEPS: u64 = 1 << 27;
/// Once a unit's evaluations have taken this many steps in all, only short ones succeed.
const MAX_TOTAL_STEPS: u64 = 1 << 28;
const SHORT_STEPS: u64 = 1 << 12;
/// The steps that a call or a turn of a loop counts for.
pub const JUMP_STEPS: u64 = 16;
/// What an optional evaluation may take for each byte of its result.
const OPTIONAL_STEPS: u64 = 64;
const MAX_DEPTH: usize = 2048;
pub const MAX_BYTES: u64 = 256 << 20;

pub type Eval<T> = Result<T, Box<NotConstant>>;

/// The result of an expression.
#[derive(Clone, Debug)]
pub enum Datum {
    /// Of `void`, or of a prvalue that has initialised its destination.
    Nothing,
    Int(i128),
    Float(f64),
    /// A pointer, or an integer that was converted from the address of something.
    Pointer(Pointer),
    Vector(Rc<[Datum]>),
    Place(Place),
}

#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub at: Pointer,
    pub bits: Option<Bits>,
    /// Whether this is a destination whose tail padding may hold other members.
    pub is_base: bool,
}

impl From<Pointer> for Place {
    fn from(at: Pointer) -> Self {
        Self { at, bits: None, is_base: false }
    }
}

#[derive(Default)]
pub struct Frame {
    pub locals: FxHashMap<LocalId, Pointer>,
    /// The objects that end with the frame.
    objects: Vec<ObjectId>,
    /// Where a returned class goes.
    pub result: Option<Place>,
}

pub struct Machine<'d, 'a> {
    pub defs: &'d mut dyn Definitions<'a>,
    pub objects: Objects,
    pub frame: Frame,
    /// The global being initialised, and the object that stands for it.
    pub subject: Option<(GlobalId, ObjectId)>,
    /// The cleanups of temporaries that await the end of their full-expression.
    pub cleanups: Vec<Expr<'a>>,
    /// The old value and the operand of each compound assignment under way.
    pub updates: Vec<(Datum, Datum)>,
    /// Where a failure is reported.
    pub span: Span,
    /// The steps allowed to an evaluation that only spares the device some work. They do not count towards the unit's.
    allowance: Option<u64>,

    depth: usize,
    steps: u64,
}

impl<'d, 'a> Machine<'d, 'a> {
    pub fn new(defs: &'d mut dyn Definitions<'a>, span: Span) -> Self {
        Self {
            defs,
            objects: Objects::default(),
            frame: Frame::default(),
            subject: None,
            cleanups: Vec::new(),
            updates: Vec::new(),
            span,
            allowance: None,

            depth: 0,
            steps: 0,
        }
    }

    /// For a result of `size` bytes that the language does not require to be constant.
    pub fn optional(defs: &'d mut dyn Definitions<'a>, span: Span, size: u64) -> Self {
        Self { allowance: Some(size.saturating_mul(OPTIONAL_STEPS)), ..Self::new(defs, span) }
    }

    pub fn is_optional(&self) -> bool {
        self.allowance.is_some()
    }

    pub fn program(&self) -> &Program<'a> {
        self.defs.program()
    }

    pub fn repr(&self, ty: Ty<'a>) -> Repr<'a> {
        self.program().repr(ty)
    }

    pub fn size_of(&self, ty: Ty<'a>) -> u64 {
        self.program().size_of(ty)
    }

    #[cold]
    pub fn fail<T>(&self, reason: impl Into<Cow<'static, str>>) -> Eval<T> {
        Err(Box::new(NotConstant { span: self.span, reason: reason.into(), refusal: None }))
    }

    pub fn spend(&mut self, steps: u64) -> Eval<()> {
        self.steps += steps;
        if self.steps <= SHORT_STEPS {
            return Ok(());
        }
        if let Some(allowance) = self.allowance {
            return if self.steps <= allowance { Ok(()) } else { self.fail("it is better left to the device") };
        }
        self.defs.program_mut().evaluation_steps += steps;
        if self.steps > MAX_STEPS {
            return self.fail(format!("evaluation takes more than the limit of {MAX_STEPS} steps"));
        }
        if self.program().evaluation_steps > MAX_TOTAL_STEPS {
            return self
                .fail(format!("the file's evaluations take more than the limit of {MAX_TOTAL_STEPS} steps in all"));
        }
        Ok(())
    }

    /// The storage of a variable that the evaluation itself has started.
    pub fn declare(&mut self, local: LocalId) -> Pointer {
        if let Some(&storage) = self.frame.locals.get(&local) {
            return storage;
        }
        let object = self.objects.allocate(self.size_of(self.program().locals[local].ty));
        let storage = Pointer::to(Origin::Object(object));
        self.frame.objects.push(object);
        self.frame.locals.insert(local, storage);
        storage
    }

    pub fn local(&mut self, local: LocalId) -> Pointer {
        if self.depth > 0 {
            // A jump may have passed the declaration.
            return self.declare(local);
        }
        self.frame.locals.get(&local).copied().unwrap_or(Pointer::to(Origin::RunTime(local)))
    }

    /// Runs `work` with an object of type `ty` that ends when it returns.
    pub fn with_scratch<T>(&mut self, ty: Ty<'a>, work: impl FnOnce(&mut Self, Place) -> Eval<T>) -> Eval<T> {
        let object = self.objects.allocate(self.size_of(ty));
        let result = work(self, Pointer::to(Origin::Object(object)).into());
        self.objects.release(object);
        result
    }

    pub fn callee(&mut self, pointer: Expr<'a>) -> Eval<FunctionId> {
        match self.pointer(pointer)? {
            Pointer { origin: Origin::Linked(Linked::Function(function)), offset: 0 } => Ok(function),
            _ => self.fail("the pointer that is called does not point to a function"),
        }
    }

    /// Calls a function. A constructor's `this` goes before `args`.
    pub fn call(
        &mut self,
        function: FunctionId,
        this: Option<Pointer>,
        args: &'a [Expr<'a>],
        result: Option<Place>,
    ) -> Eval<Datum> {
        if !self.program().functions[function].is_constexpr {
            return self.fail(format!("'{}' is not a constexpr function", self.defs.function_name(function)));
        }
        if self.depth == MAX_DEPTH {
            return self.fail(format!("calls are nested deeper than the limit of {MAX_DEPTH}"));
        }
        self.spend(JUMP_STEPS)?;
        let mut frame = Frame { result, ..Frame::default() };
        let arguments = self.pass(this, args, &mut frame.objects)?;
        let body = self.body(function)?;
        if arguments.len() < body.params.len() {
            return self.fail("the call has too few arguments");
        }
        frame.locals.extend(body.params.iter().copied().zip(arguments));

        let caller = mem::replace(&mut self.frame, frame);
        self.depth += 1;
        let flow = self.block(std::slice::from_ref(body.stmt), None)?;
        self.depth -= 1;
        for object in mem::replace(&mut self.frame, caller).objects {
            self.objects.release(object);
        }
        match flow {
            Flow::Return(value) => Ok(value),
            _ if self.program().functions[function].signature.result.is_void() => Ok(Datum::Nothing),
            _ => self.fail(format!("'{}' ends without returning a value", self.defs.function_name(function))),
        }
    }

    /// Evaluates arguments and gives the storage of each parameter. New objects are added to `objects`.
    fn pass(&mut self, this: Option<Pointer>, args: &[Expr<'a>], objects: &mut Vec<ObjectId>) -> Eval<Vec<Pointer>> {
        let mut allocate = |machine: &mut Self, size| {
            let object = machine.objects.allocate(size);
            objects.push(object);
            Pointer::to(Origin::Object(object))
        };
        let mut arguments = Vec::with_capacity(args.len() + 1);
        if let Some(this) = this {
            let storage = allocate(self, POINTER_SIZE);
            self.write_pointer(storage, this)?;
            arguments.push(storage);
        }
        for &arg in args {
            arguments.push(if arg.is_place() {
                self.place(arg)?.at
            } else {
                let storage = allocate(self, self.size_of(arg.ty));
                self.initialize(storage.into(), arg)?;
                storage
            });
        }
        Ok(arguments)
    }

    fn body(&mut self, function: FunctionId) -> Eval<Body<'a>> {
        match super::body_of(self.defs, function, self.span) {
            Some(body) => Ok(body),
            None => self.fail(format!("'{}' is not defined here", self.defs.function_name(function))),
        }
    }
}
