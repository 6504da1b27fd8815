// Puts the questions to LLVM's analyses that the C interface cannot.

#include "llvm-c/Core.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/KnownBits.h"

// The branches that close a cycle which can also be entered elsewhere.
extern "C" unsigned rcuda_count_tangles(LLVMValueRef subject) {
  llvm::Function &function = *llvm::unwrap<llvm::Function>(subject);
  llvm::SmallVector<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>> back_edges;
  llvm::FindFunctionBackedges(function, back_edges);
  llvm::DominatorTree tree(function);
  return llvm::count_if(back_edges, [&](auto edge) { return !tree.dominates(edge.second, edge.first); });
}

// Returns how many of the low bits of an integer instruction are known, and stores them.
extern "C" unsigned rcuda_known_low_bits(LLVMValueRef subject, uint64_t *bits) {
  auto *instruction = llvm::unwrap<llvm::Instruction>(subject);
  llvm::KnownBits known = llvm::computeKnownBits(instruction, instruction->getDataLayout()).anyextOrTrunc(16);
  unsigned count = (known.Zero | known.One).countr_one();
  *bits = known.One.getLoBits(count).getZExtValue();
  return count;
}
