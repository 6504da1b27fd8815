//! Values of any of LLVM's types, and what can be done with one without computing: taking it apart, putting it
//! together and choosing between two.

use rspirv::spirv::{Op, OpenclStd100Op as Std, StorageClass, Word};

use super::module::{Module, OPENCL_STD};
use super::types::{Lane, Ty};

/// A value in a module. Operations on it add instructions to the module's current block.
#[derive(Clone, Copy)]
pub struct Val<'m> {
    pub module: &'m Module,
    pub ty: Ty,
    /// For a split type, an index into the module's parts.
    pub id: Word,
}

pub fn ids(values: &[Val]) -> Vec<Word> {
    values.iter().map(|value| value.id).collect()
}

impl Module {
    pub fn value(&self, ty: Ty, id: Word) -> Val<'_> {
        Val { module: self, ty, id }
    }

    pub fn emit(&self, op: Op, ty: Ty, operands: &[Word]) -> Val<'_> {
        self.value(ty, self.compute(op, self.type_id(ty), operands))
    }

    /// One of the `OpenCL.std` instructions.
    pub fn library(&self, function: Std, ty: Ty, operands: &[Val]) -> Val<'_> {
        self.emit(Op::ExtInst, ty, &[vec![OPENCL_STD, function as Word], ids(operands)].concat())
    }

    /// The constant that has these low bits, sign-extended if need be, in every lane.
    pub fn int(&self, ty: Ty, bits: i128) -> Val<'_> {
        if ty.lanes > 1 {
            return self.constant_of(ty, &vec![self.int(ty.scalar(), bits); ty.lanes as usize]);
        }
        let limb = |index: u32| (bits >> (64 * index).min(127)) as u64;
        self.number(ty, limb)
    }

    /// The scalar constant whose bits `64 * index` and up are `limb(index)`.
    pub fn number(&self, ty: Ty, limb: impl Fn(u32) -> u64) -> Val<'_> {
        let trimmed = |index: u32| limb(index) & (u64::MAX >> (64 * (index + 1)).saturating_sub(ty.bits()));
        if ty.is_split() {
            let parts = (0..ty.bits().div_ceil(64)).map(|index| self.int(Ty::LONG, trimmed(index).into()));
            return self.assemble(ty, &Vec::from_iter(parts));
        }
        let bits = trimmed(0);
        let id = *self.numbers.borrow_mut().entry((ty, bits)).or_insert_with(|| {
            let words = [bits as Word, (bits >> 32) as Word];
            match (ty.bits(), bits) {
                (1, 0) => self.share(Op::ConstantFalse, Some(self.type_id(ty)), &[]),
                (1, _) => self.share(Op::ConstantTrue, Some(self.type_id(ty)), &[]),
                (width, _) => self.share(Op::Constant, Some(self.type_id(ty)), &words[..width.div_ceil(32) as usize]),
            }
        });
        self.value(ty, id)
    }

    pub fn zero(&self, ty: Ty) -> Val<'_> {
        match ty.lane {
            _ if ty.is_split() => {
                self.assemble(ty, &Vec::from_iter(self.part_types(ty).into_iter().map(|it| self.zero(it))))
            }
            Lane::Int(_) | Lane::Float(_) | Lane::BFloat if ty.lanes == 1 => self.int(ty, 0),
            _ => self.value(ty, self.share(Op::ConstantNull, Some(self.type_id(ty)), &[])),
        }
    }

    /// [`Self::assemble`], for members that are all constants.
    pub fn constant_of<'m>(&'m self, ty: Ty, members: &[Val<'m>]) -> Val<'m> {
        if ty.is_split() || members.iter().any(|member| member.ty == ty) {
            return self.assemble(ty, members);
        }
        self.value(ty, self.share(Op::ConstantComposite, Some(self.type_id(ty)), &ids(members)))
    }

    /// The value that has these lanes, members or parts.
    pub fn assemble<'m>(&'m self, ty: Ty, members: &[Val<'m>]) -> Val<'m> {
        match members {
            &[only] if only.ty == ty => only,
            _ if ty.is_split() => {
                let members = members.iter().zip(self.part_types(ty)).map(|(member, ty)| (ty, member.to(ty).id));
                let members = members.collect();
                self.parts.borrow_mut().push(members);
                self.value(ty, self.parts.borrow().len() as Word - 1)
            }
            _ => self.emit(Op::CompositeConstruct, ty, &ids(members)),
        }
    }

    /// The value that SPIR-V holds as those that `leaf` gives, when asked for each one's type in turn.
    pub fn gather(&self, ty: Ty, leaf: &mut impl FnMut(Word) -> Word) -> Val<'_> {
        if !ty.is_split() {
            return self.value(ty, leaf(self.type_id(ty)));
        }
        self.assemble(ty, &Vec::from_iter(self.part_types(ty).into_iter().map(|part| self.gather(part, leaf))))
    }

    /// Applies an operation that treats all lanes alike, one lane at a time if a vector is split.
    pub fn by_lanes<'m>(
        &'m self,
        ty: Ty,
        operands: &[Val<'m>],
        operation: impl Fn(Ty, &[Val<'m>]) -> Option<Val<'m>>,
    ) -> Option<Val<'m>> {
        if !ty.is_split_vector() && !operands.iter().any(|operand| operand.ty.is_split_vector()) {
            return operation(ty, operands);
        }
        let lane = |index| operation(ty.scalar(), &Vec::from_iter(operands.iter().map(|it| it.lane(index))));
        Some(self.assemble(ty, &(0..ty.lanes).map(lane).collect::<Option<Vec<_>>>()?))
    }
}

impl<'m> Val<'m> {
    /// The same SPIR-V value as another type that is held alike.
    pub fn viewed(self, ty: Ty) -> Self {
        Val { ty, ..self }
    }

    /// An instruction with this as its only operand.
    pub fn apply(self, op: Op, ty: Ty) -> Self {
        self.module.emit(op, ty, &[self.id])
    }

    /// A constant of this value's type.
    pub fn like(self, bits: i128) -> Self {
        self.module.int(self.ty, bits)
    }

    /// The parts of a split value.
    pub fn parts(self) -> Vec<Self> {
        self.module.parts.borrow()[self.id as usize].iter().map(|&(ty, id)| self.module.value(ty, id)).collect()
    }

    /// The ids of all the SPIR-V values that hold this one.
    pub fn leaves(self) -> Vec<Word> {
        if self.ty.is_split() { self.parts().into_iter().flat_map(Val::leaves).collect() } else { vec![self.id] }
    }

    /// A scalar is the same in every lane.
    pub fn lane(self, index: u32) -> Self {
        match self.ty.lanes {
            1 => self,
            _ if self.ty.is_split() => self.parts()[index as usize],
            _ => self.module.emit(Op::CompositeExtract, self.ty.scalar(), &[self.id, index]),
        }
    }

    pub fn lanes(self) -> Vec<Self> {
        (0..self.ty.lanes).map(|index| self.lane(index)).collect()
    }

    /// `then` where this is true, and `otherwise` elsewhere.
    pub fn select(self, then: Self, otherwise: Self) -> Self {
        let (module, ty) = (self.module, then.ty);
        if ty.is_split() {
            let pairs = (0..).zip(then.parts().into_iter().zip(otherwise.parts()));
            let parts = pairs.map(|(index, (then, otherwise))| self.lane(index).select(then, otherwise));
            return module.assemble(ty, &Vec::from_iter(parts));
        }
        if let Lane::Opaque(_) = ty.lane {
            return module.choose(self, then, otherwise);
        }
        let condition = match self.ty.lanes == ty.lanes {
            true => self,
            false => module.assemble(ty.of(Lane::Int(1)), &vec![self; ty.lanes as usize]),
        };
        module.emit(Op::Select, ty, &[condition.id, then.id, otherwise.to(ty).id])
    }

    /// The storage class of a pointer.
    pub fn class(self) -> Option<StorageClass> {
        if let Lane::Pointer(class, _) = self.ty.lane { Some(class) } else { None }
    }

    /// The same address as a pointer to the type with this id.
    pub fn pointing_to(self, pointee: Word) -> Self {
        self.class().map_or(self, |class| self.to(Lane::Pointer(class, Some(pointee)).into()))
    }

    /// The same address as another type of pointer. Any other value has only one type, and stays as it is.
    pub fn to(self, ty: Ty) -> Self {
        use StorageClass::{CrossWorkgroup, Function, Generic, UniformConstant, Workgroup};
        let module = self.module;
        let (Lane::Pointer(from, pointee), Lane::Pointer(class, _), 1) = (self.ty.lane, ty.lane, ty.lanes) else {
            return self;
        };
        let moved = Lane::Pointer(class, pointee).into();
        match (from, class) {
            _ if from == class && module.type_id(self.ty) == module.type_id(ty) => self.viewed(ty),
            _ if from == class => self.apply(Op::Bitcast, ty),
            (CrossWorkgroup | Workgroup | Function, Generic) => self.apply(Op::PtrCastToGeneric, moved).to(ty),
            (Generic, CrossWorkgroup | Workgroup | Function) => self.apply(Op::GenericCastToPtr, moved).to(ty),
            _ => {
                if from == UniformConstant && class == Generic {
                    module.refuse("a pointer into constant memory cannot become a generic pointer");
                }
                self.address().apply(Op::ConvertUToPtr, ty)
            }
        }
    }

    /// A pointer as a number.
    pub fn address(self) -> Self {
        self.apply(Op::ConvertPtrToU, Ty::LONG)
    }

    /// The same bits as another type of numbers.
    pub fn bitcast(self, ty: Ty) -> Self {
        let module = self.module;
        let whole = Ty::int(ty.bits() * ty.lanes);
        let position = |lane: Ty, index: u32| i128::from(lane.bits() * index);
        if self.ty == ty || self.class().is_some() {
            self
        } else if self.ty.is_plain() && ty.is_plain() {
            if module.type_id(self.ty) == module.type_id(ty) { self.viewed(ty) } else { self.apply(Op::Bitcast, ty) }
        } else if self.ty == whole {
            let lane = |index| (self >> position(ty, index)).resize(ty.bits(), false).bitcast(ty.scalar());
            module.assemble(ty, &Vec::from_iter((0..ty.lanes).map(lane)))
        } else {
            let placed =
                |(index, lane): (u32, Self)| lane.as_integer().resize(whole.bits(), false) << position(lane.ty, index);
            (0..).zip(self.lanes()).map(placed).fold(module.zero(whole), |all, lane| all | lane).bitcast(ty)
        }
    }

    /// The bits of each lane.
    pub fn as_integer(self) -> Self {
        self.bitcast(self.ty.of(Lane::Int(self.ty.bits())))
    }
}
