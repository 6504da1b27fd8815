#pragma once

#include "llvm/IR/LLVMContext.h"
#include "llvm/Pass.h"

// Keeps the register allocator from asking, of each value that it might evict, whether another register is free for it.
// With hundreds of registers all in use, that is nine tenths of the code generator's time.
llvm::Pass *create_quick_eviction(llvm::LLVMContext &context);
