#include "promote.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace {

constexpr unsigned most_accesses = 32;
constexpr uint64_t largest_slot = 128;

// Some bytes of a slot.
struct Range {
  uint64_t start, end;

  bool meets(Range other) const { return start < other.end && other.start < end; }
  bool holds(Range other) const { return start <= other.start && other.end <= end; }
};

struct Access {
  Use *pointer;
  Range range;
  bool writes;
  // Null for a copy or a fill.
  Type *type;

  Instruction *instruction() const { return cast<Instruction>(pointer->getUser()); }
};

// A range of a slot that gets a variable of its own.
struct Part {
  Range range;
  AllocaInst *variable;
};

std::optional<Access> as_access(Use &pointer, uint64_t offset, const DataLayout &layout) {
  auto *user = cast<Instruction>(pointer.getUser());
  if (user->isVolatile() || user->isAtomic())
    return {};
  if (auto *block = dyn_cast<MemIntrinsic>(user); block && isa<ConstantInt>(block->getLength())) {
    uint64_t size = cast<ConstantInt>(block->getLength())->getLimitedValue(largest_slot + 1);
    return Access{&pointer, {offset, offset + size}, &pointer == &block->getRawDestUse(), nullptr};
  }
  bool is_store = isa<StoreInst>(user) && pointer.getOperandNo() == StoreInst::getPointerOperandIndex();
  if (!is_store && !isa<LoadInst>(user))
    return {};
  Type *type = getLoadStoreType(user);
  return Access{&pointer, {offset, offset + layout.getTypeStoreSize(type)}, is_store, type};
}

// Divides one slot, whose accesses are all at known places, into scalar variables.
class Divider {
public:
  explicit Divider(AllocaInst &slot) : slot_(slot), layout_(slot.getDataLayout()) {
    size_ = slot.getAllocationSize(layout_).value_or(TypeSize::getFixed(UINT64_MAX));
  }

  // `sroa` is quick for what stays in one block.
  bool suits() {
    auto is_elsewhere = [&](const Access &access) {
      return access.instruction()->getParent() != accesses_[0].instruction()->getParent();
    };
    return size_ <= largest_slot && find_accesses(slot_, 0) && any_of(accesses_, is_elsewhere);
  }

  ArrayRef<Part> divide() {
    for (const Access &access : accesses_)
      if (access.type && !access.type->isAggregateType())
        add_part(access.range, access.type);
    for (uint64_t width : {4, 2, 1})
      for (uint64_t start = 0; start + width <= size_; start += width)
        add_part({start, start + width}, Type::getIntNTy(slot_.getContext(), 8 * width));
    for (const Access &access : accesses_)
      redirect(access);
    return parts_;
  }

private:
  bool find_accesses(Value &address, uint64_t offset) {
    return all_of(address.uses(), [&](Use &use) {
      if (auto *step = dyn_cast<GetElementPtrInst>(use.getUser())) {
        APInt more(layout_.getIndexTypeSizeInBits(step->getType()), 0);
        return ++steps_ <= most_accesses && step->accumulateConstantOffset(layout_, more) &&
               more.ule(size_ - offset) && find_accesses(*step, offset + more.getZExtValue());
      }
      std::optional<Access> access = as_access(use, offset, layout_);
      if (access)
        accesses_.push_back(*access);
      return access ? access->range.end <= size_ && accesses_.size() <= most_accesses
                    : cast<Instruction>(use.getUser())->isLifetimeStartOrEnd();
    });
  }

  // The search for the value of bytes that nothing writes would go back through the whole function.
  void add_part(Range range, Type *type) {
    bool is_written = any_of(accesses_, [&](const Access &it) { return it.writes && it.range.meets(range); });
    bool is_free = none_of(parts_, [&](const Part &part) { return part.range.meets(range); });
    if (is_written && is_free && layout_.typeSizeEqualsStoreSize(type))
      parts_.push_back({range, IRBuilder<>(&slot_).CreateAlloca(type)});
  }

  // Gives the access a copy of the slot, which only its own block uses, unless it is of one whole part.
  void redirect(const Access &access) {
    auto met = make_filter_range(parts_, [&](const Part &part) { return part.range.meets(access.range); });
    for (const Part &part : met)
      if (part.range.start == access.range.start && part.variable->getAllocatedType() == access.type)
        return access.pointer->set(part.variable);

    Value *copy = IRBuilder<>(&slot_).Insert(slot_.clone());
    IRBuilder<> before(access.instruction()), after(access.instruction()->getNextNode());
    auto address = [&](Range at) { return before.CreateConstInBoundsGEP1_32(before.getInt8Ty(), copy, at.start); };
    access.pointer->set(address(access.range));
    for (const Part &part : met) {
      Type *type = part.variable->getAllocatedType();
      Align align = commonAlignment(slot_.getAlign(), part.range.start);
      if (!access.writes || !access.range.holds(part.range))
        before.CreateAlignedStore(before.CreateLoad(type, part.variable), address(part.range), align);
      if (access.writes)
        after.CreateStore(after.CreateAlignedLoad(type, address(part.range), align), part.variable);
    }
  }

  AllocaInst &slot_;
  const DataLayout &layout_;
  uint64_t size_;
  unsigned steps_ = 0;
  SmallVector<Access> accesses_;
  SmallVector<Part> parts_;
};

void promote(AllocaInst &variable) {
  SmallVector<Instruction *> accesses(map_range(variable.users(), CastTo<Instruction>));
  SSAUpdater values;
  LoadAndStorePromoter promoter(ArrayRef<const Instruction *>(accesses), values);
  values.AddAvailableValue(variable.getParent(), UndefValue::get(variable.getAllocatedType()));
  promoter.run(accesses);
  variable.eraseFromParent();
}

} // namespace

PreservedAnalyses PromoteLocally::run(Function &function, FunctionAnalysisManager &) {
  // In the entry block, a variable that has no value yet would be read as poison.
  BasicBlock &entry = function.getEntryBlock();
  entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
  SmallVector<AllocaInst *> slots;
  for (Instruction &instruction : entry)
    if (auto *slot = dyn_cast<AllocaInst>(&instruction))
      slots.push_back(slot);
  for (AllocaInst *slot : slots)
    if (Divider divider(*slot); divider.suits())
      for (const Part &part : divider.divide())
        promote(*part.variable);
  return PreservedAnalyses::none();
}
