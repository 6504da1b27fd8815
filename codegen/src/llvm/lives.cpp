#include "lives.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

#include <map>

using namespace llvm;

namespace {

// A phi needs its operand where the edge starts.
Instruction *place_of(const Use &use) {
  auto *phi = dyn_cast<PHINode>(use.getUser());
  return phi ? phi->getIncomingBlock(use)->getTerminator() : cast<Instruction>(use.getUser());
}

// The instructions that can run, in reverse post-order. A value is alive only from its own place to its end.
class Lives {
public:
  SmallVector<Instruction *> order;

  explicit Lives(Function &function) {
    for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
      for (Instruction &instruction : *block) {
        places_[&instruction] = order.size();
        order.push_back(&instruction);
      }
      for (BasicBlock *next : successors(block))
        if (places_.contains(&next->front()))
          ways_back_[places_[&next->front()]] = order.size() - 1;
    }
  }

  size_t place(const Use &use) const { return places_.lookup(place_of(use)); }

  size_t end(size_t start) const {
    size_t end = start;
    if (!isa<AllocaInst>(order[start]))
      for (const Use &use : order[start]->uses())
        end = std::max(end, place(use));
    for (auto way = ways_back_.upper_bound(start); way != ways_back_.end() && way->first <= end; ++way)
      end = std::max(end, way->second);
    return end;
  }

private:
  DenseMap<const Instruction *, size_t> places_;
  // For the start of each loop, the last branch to it.
  std::map<size_t, size_t> ways_back_;
};

// Values that are never alive together share their bytes.
class Frame {
public:
  static constexpr uint64_t alignment = 16;

  // Lives must come in the order of their starts.
  uint64_t reserve(uint64_t bytes, size_t start, size_t end) {
    std::multimap<size_t, uint64_t> &by_end = slots_[bytes];
    uint64_t offset = alignTo(size_, MinAlign(bytes, alignment));
    if (!by_end.empty() && by_end.begin()->first < start)
      offset = by_end.extract(by_end.begin()).mapped();
    else
      size_ = offset + bytes;
    return by_end.emplace(end, offset)->second;
  }

  uint64_t size() const { return size_; }

private:
  uint64_t size_ = 0;
  std::map<uint64_t, std::multimap<size_t, uint64_t>> slots_;
};

// More values than this would not fit in the registers for a call.
constexpr unsigned most_arguments = 8;

// The uses that are in another piece than the value.
SmallVector<Use *> far_uses(Instruction &value, const Pieces &pieces) {
  auto is_far = [&](Use &use) { return pieces.lookup(place_of(use)->getParent()) != pieces.lookup(value.getParent()); };
  return SmallVector<Use *>(make_pointer_range(make_filter_range(value.uses(), is_far)));
}

// Gives the uses in each block one new value, which `make` puts before the first of them.
void replace(ArrayRef<Use *> uses, const Lives &lives, function_ref<Value *(Instruction *)> make) {
  SmallVector<Use *> in_order(uses);
  sort(in_order, [&](Use *left, Use *right) { return lives.place(*left) < lives.place(*right); });
  SmallDenseMap<BasicBlock *, Value *> made;
  for (Use *use : in_order) {
    Value *&value = made[place_of(*use)->getParent()];
    use->set(value ? value : value = make(place_of(*use)));
  }
}

// An address that is a constant away from another is quicker to compute again than to load.
void copy_addresses(Function &function, const Pieces &pieces) {
  Lives lives(function);
  for (Instruction *value : lives.order)
    if (auto *address = dyn_cast<GetElementPtrInst>(value); address && address->hasAllConstantIndices())
      replace(far_uses(*address, pieces), lives,
              [&](Instruction *place) { return IRBuilder<>(place).Insert(address->clone()); });
}

} // namespace

DenseMap<const BasicBlock *, uint64_t> crowding(Function &function, uint64_t room) {
  Lives lives(function);
  DenseMap<const BasicBlock *, uint64_t> sums;
  SmallVector<uint64_t> endings(lives.order.size());
  uint64_t alive = 0;
  for (auto [place, instruction] : enumerate(lives.order)) {
    ++endings[lives.end(place)];
    alive = alive + 1 - endings[place];
    if (alive > room)
      sums[instruction->getParent()] += alive;
  }
  return sums;
}

void pass_through_frame(Function &function, const Pieces &pieces, unsigned most_uses) {
  copy_addresses(function, pieces);
  Lives lives(function);
  IRBuilder<> builder(&*function.getEntryBlock().begin());
  AllocaInst *memory = builder.CreateAlloca(builder.getInt8Ty());
  memory->setAlignment(Align(Frame::alignment));
  Frame frame;
  unsigned arguments = 0;
  for (auto [start, value] : enumerate(lives.order)) {
    auto far = far_uses(*value, pieces);
    if (far.empty() || isa<AllocaInst>(value) || (value->hasNUsesOrMore(most_uses) && ++arguments <= most_arguments))
      continue;
    uint64_t bytes = function.getDataLayout().getTypeAllocSize(value->getType());
    uint64_t offset = frame.reserve(bytes, start, lives.end(start));
    Align align(MinAlign(offset, Frame::alignment));
    auto address = [&] { return builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), memory, offset); };
    replace(far, lives, [&](Instruction *place) {
      builder.SetInsertPoint(place);
      return builder.CreateAlignedLoad(value->getType(), address(), align);
    });
    builder.SetInsertPoint(*value->getInsertionPointAfterDef());
    builder.CreateAlignedStore(value, address(), align);
  }
  memory->setAllocatedType(ArrayType::get(builder.getInt8Ty(), frame.size()));
}
