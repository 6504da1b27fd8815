#pragma once

#include "llvm/IR/PassManager.h"

// Cuts each very long function into pieces, which it calls.
struct Outline : llvm::PassInfoMixin<Outline> {
  llvm::PreservedAnalyses run(llvm::Module &module, llvm::ModuleAnalysisManager &analyses);
};
