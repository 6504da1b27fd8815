#include "scales.h"
#include "lives.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace {

// In a long function, a branch target costs the code generator about as much as this many instructions.
constexpr uint64_t edge_weight = 12;
// Where more than a few ways meet, the branches nest, and each further way costs this much more.
constexpr uint64_t few_ways = 8, way_weight = 36;
// Outside a switch they nest as deep as they are many, and each costs more with their number, up to this much.
constexpr uint64_t ways_per_weight = 3, heaviest_nested_way = 120;
// The code generator gives an atomic operation a branch or a loop.
constexpr uint64_t atomic_weight = 4 * edge_weight;
// LLVM takes a step for each pair of uses of a variable in memory, and for each `freeze` goes through its whole block.
constexpr uint64_t steps_per_weight = 2048;
// The registers that a lane can have. Allocating them is slow where more values than this are alive.
constexpr uint64_t room = 256;
// There, each of this many values costs about as much as one more instruction.
constexpr uint64_t values_per_weight = 128;

// What a complete switch has for its default is never reached.
bool is_end(const BasicBlock &block) { return succ_empty(&block) && !isa<UnreachableInst>(block.front()); }

bool is_case(const BasicBlock *block) {
  const BasicBlock *before = block->getUniquePredecessor();
  return isa<SwitchInst>(block->getTerminator()) || (before && isa<SwitchInst>(before->getTerminator()));
}

// A variable index into a vector becomes a comparison and a choice for each element.
uint64_t choices(const Instruction &instruction) {
  if (!isa<ExtractElementInst, InsertElementInst>(instruction) ||
      isa<Constant>(instruction.getOperand(instruction.getNumOperands() - 1)))
    return 0;
  return 2 * cast<FixedVectorType>(instruction.getOperand(0)->getType())->getNumElements();
}

} // namespace

Scales::Scales(Function &function) : ends_(count_if(function, is_end)) {
  if (function.getInstructionCount() > 8 * room)
    crowding_ = crowding(function, room);
}

uint64_t Scales::weigh_meeting(const BasicBlock &block) {
  uint64_t ways = pred_size(&block), nested = ways - count_if(predecessors(&block), is_case);
  return way_weight * (std::max(ways, few_ways) - few_ways) +
         nested * std::min(nested / ways_per_weight, heaviest_nested_way);
}

uint64_t Scales::weigh(const BasicBlock &block) const {
  uint64_t weight = weigh_meeting(block), length = block.size();
  // Making a function's ends meet takes time that grows with the square of their number.
  weight += is_end(block) ? ends_ / 2 : 0;
  weight += edge_weight * succ_size(&block) + crowding_.lookup(&block) / values_per_weight;
  for (const Instruction &instruction : block) {
    uint64_t uses = isa<AllocaInst>(instruction) ? instruction.getNumUses() : 0;
    uint64_t steps = isa<FreezeInst>(instruction) ? length : uses * uses;
    weight += isa<AtomicRMWInst>(instruction) ? atomic_weight : 1 + choices(instruction) + steps / steps_per_weight;
  }
  return weight;
}
