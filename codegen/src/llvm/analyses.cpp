// Puts the questions to LLVM's analyses that the C interface cannot.

#include "llvm-c/Core.h"
#include "llvm/ADT/PostOrderIterator.h"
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

// The most blocks with work in them that follow one another and can each also be reached without those before it.
// Such blocks have the same immediate dominator.
extern "C" unsigned rcuda_longest_ladder(LLVMValueRef subject) {
  llvm::Function &function = *llvm::unwrap<llvm::Function>(subject);
  llvm::DominatorTree tree(function);
  // The dominators of the current block, by their depth in the tree.
  llvm::SmallVector<llvm::BasicBlock *> path;
  llvm::DenseMap<llvm::BasicBlock *, llvm::SmallVector<llvm::BasicBlock *, 2>> earlier;
  for (llvm::DomTreeNode *node : llvm::depth_first(tree.getRootNode())) {
    path.truncate(node->getLevel());
    path.push_back(node->getBlock());
    for (llvm::BasicBlock *next : llvm::successors(node->getBlock()))
      if (unsigned depth = tree.getNode(next)->getLevel(); depth < path.size() && path[depth] != next)
        earlier[next].push_back(path[depth]);
  }
  llvm::DenseMap<llvm::BasicBlock *, unsigned> rungs;
  unsigned longest = 0;
  for (llvm::BasicBlock *block : llvm::ReversePostOrderTraversal<llvm::Function *>(&function)) {
    unsigned count = 0;
    for (llvm::BasicBlock *before : earlier.lookup(block))
      count = std::max(count, rungs.lookup(before));
    bool is_empty = block->getSingleSuccessor() && &block->front() == block->getTerminator();
    longest = std::max(longest, rungs[block] = count + !is_empty);
  }
  return longest;
}

// Returns how many of the low bits of an integer instruction are known, and stores them.
extern "C" unsigned rcuda_known_low_bits(LLVMValueRef subject, uint64_t *bits) {
  auto *instruction = llvm::unwrap<llvm::Instruction>(subject);
  llvm::KnownBits known = llvm::computeKnownBits(instruction, instruction->getDataLayout()).anyextOrTrunc(16);
  unsigned count = (known.Zero | known.One).countr_one();
  *bits = known.One.getLoBits(count).getZExtValue();
  return count;
}
