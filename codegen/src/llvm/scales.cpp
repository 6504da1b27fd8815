#include "scales.h"
#include "lives.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace {

// In a long function, a branch target costs the code generator about as much as this many instructions.
constexpr uint64_t edge_weight = 12;
// The code generator gives an atomic operation a branch or a loop.
constexpr uint64_t atomic_weight = 4 * edge_weight;
// LLVM takes a step for each pair of uses of a variable in memory, and for each `freeze` goes through its whole block.
constexpr uint64_t steps_per_weight = 2048;
// The registers that a lane can have. Allocating them is slow where more values than this are alive.
constexpr uint64_t room = 256;
// There, each of this many values costs about as much as one more instruction.
constexpr uint64_t values_per_weight = 128;

} // namespace

Scales::Scales(Function &function) : ends_(count_if(function, [](BasicBlock &block) { return succ_empty(&block); })) {
  if (function.getInstructionCount() > 8 * room)
    crowding_ = crowding(function, room);
}

uint64_t Scales::weigh(const BasicBlock &block) const {
  // The more ways meet, the deeper their branches nest. The code generator makes all of a function's ends meet.
  uint64_t ways = pred_size(&block), length = block.size();
  uint64_t weight = (ways * ways + (succ_empty(&block) ? ends_ : 0)) / 2;
  weight += edge_weight * succ_size(&block) + crowding_.lookup(&block) / values_per_weight;
  for (const Instruction &instruction : block) {
    uint64_t uses = isa<AllocaInst>(instruction) ? instruction.getNumUses() : 0;
    uint64_t steps = isa<FreezeInst>(instruction) ? length : uses * uses;
    weight += isa<AtomicRMWInst>(instruction) ? atomic_weight : 1 + steps / steps_per_weight;
  }
  return weight;
}
