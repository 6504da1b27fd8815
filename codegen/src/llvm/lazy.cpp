// Reads and forgets the bodies of a lazily read module one by one, which the C interface cannot do.

#include "llvm-c/Core.h"
#include "llvm/IR/Function.h"
#include "llvm/Support/Error.h"

extern "C" bool rcuda_load_body(LLVMValueRef function) {
  return !llvm::errorToBool(llvm::unwrap<llvm::Function>(function)->materialize());
}

// The function still counts as defined, as it did before it was read.
extern "C" void rcuda_forget_body(LLVMValueRef subject) {
  llvm::Function *function = llvm::unwrap<llvm::Function>(subject);
  function->dropAllReferences();
  function->setIsMaterializable(true);
}
