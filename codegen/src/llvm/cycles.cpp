// Asks which blocks dominate which, as the C interface cannot.

#include "llvm-c/Core.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Function.h"

// The branches that close a cycle which can also be entered elsewhere.
extern "C" unsigned rcuda_count_tangles(LLVMValueRef subject) {
  llvm::Function &function = *llvm::unwrap<llvm::Function>(subject);
  llvm::SmallVector<std::pair<const llvm::BasicBlock *, const llvm::BasicBlock *>> back_edges;
  llvm::FindFunctionBackedges(function, back_edges);
  llvm::DominatorTree tree(function);
  return llvm::count_if(back_edges, [&](auto edge) { return !tree.dominates(edge.second, edge.first); });
}
