#pragma once

#include "llvm/IR/PassManager.h"

// Puts the small variables that have few uses in registers, in time that depends on how far each of them reaches.
// For each variable, `sroa` would go through all that comes after it.
struct PromoteLocally : llvm::PassInfoMixin<PromoteLocally> {
  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &);
};
