// Reads and forgets the bodies of a lazily read module one by one, which the C interface cannot do.

#include "llvm-c/Core.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

extern "C" bool rcuda_load_body(LLVMValueRef function) {
  return !llvm::errorToBool(llvm::unwrap<llvm::Function>(function)->materialize());
}

// The function still counts as defined, as it did before it was read.
extern "C" void rcuda_forget_body(LLVMValueRef subject) {
  llvm::Function *function = llvm::unwrap<llvm::Function>(subject);
  function->dropAllReferences();
  function->setIsMaterializable(true);
}

// Erases the listed definitions, to which no other refers, and reads the rest.
extern "C" bool rcuda_load_without(LLVMModuleRef subject, LLVMValueRef *symbols, size_t count) {
  llvm::ArrayRef list(llvm::unwrap<llvm::GlobalObject>(symbols, count), count);
  llvm::SmallPtrSet<llvm::Constant *, 16> unwanted(llvm::from_range, list);
  llvm::removeFromUsedLists(*llvm::unwrap(subject), [&](llvm::Constant *it) { return unwanted.contains(it); });
  for (llvm::GlobalObject *symbol : list) {
    symbol->replaceAllUsesWith(llvm::PoisonValue::get(symbol->getType()));
    symbol->eraseFromParent();
  }
  return !llvm::errorToBool(llvm::unwrap(subject)->materializeAll());
}
