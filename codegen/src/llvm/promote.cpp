#include "promote.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;

namespace {

constexpr unsigned most_uses = 16;

// The loads and stores of a slot that suits, and otherwise none.
SmallVector<Instruction *> accesses_of(AllocaInst &slot) {
  if (slot.hasNUsesOrMore(most_uses) || slot.getAllocatedType()->isAggregateType())
    return {};
  SmallVector<Instruction *> accesses;
  for (Use &use : slot.uses()) {
    auto *access = cast<Instruction>(use.getUser());
    // In the entry block, a variable that has no value yet would be read as poison.
    bool is_load = isa<LoadInst>(access) && access->getParent() != slot.getParent();
    bool is_store = isa<StoreInst>(access) && use.getOperandNo() == StoreInst::getPointerOperandIndex();
    if (!(is_load || is_store) || access->isVolatile() || getLoadStoreType(access) != slot.getAllocatedType())
      return {};
    accesses.push_back(access);
  }
  // `sroa` is quick for what stays in one block.
  auto is_elsewhere = [&](Instruction *access) { return access->getParent() != accesses[0]->getParent(); };
  return any_of(accesses, is_elsewhere) ? accesses : SmallVector<Instruction *>();
}

} // namespace

PreservedAnalyses PromoteLocally::run(Function &function, FunctionAnalysisManager &) {
  BasicBlock &entry = function.getEntryBlock();
  SmallVector<AllocaInst *> slots;
  for (Instruction &instruction : entry)
    if (auto *slot = dyn_cast<AllocaInst>(&instruction))
      slots.push_back(slot);
  for (AllocaInst *slot : slots) {
    SmallVector<Instruction *> accesses = accesses_of(*slot);
    if (accesses.empty())
      continue;
    SSAUpdater values;
    LoadAndStorePromoter promoter(ArrayRef<const Instruction *>(accesses), values);
    values.AddAvailableValue(&entry, UndefValue::get(slot->getAllocatedType()));
    promoter.run(accesses);
    slot->eraseFromParent();
  }
  return PreservedAnalyses::none();
}
