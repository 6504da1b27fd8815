// Runs LLVM's code generator with a changed list of passes, which the C interface cannot do.
//
// LLVM's own switches for this hold for the whole process, and most passes have none.

#include "eviction.h"

#include "llvm-c/Core.h"
#include "llvm-c/TargetMachine.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace {

// Vectorising and instruction selection take time that grows faster than the length of a block.
class SplitLongBlocks final : public llvm::FunctionPass {
public:
  explicit SplitLongBlocks(unsigned length) : FunctionPass(id_), length_(length) {}

  bool runOnFunction(llvm::Function &function) override {
    llvm::SmallVector<llvm::Instruction *> cuts;
    for (llvm::BasicBlock &block : function) {
      unsigned count = 0;
      for (llvm::Instruction &instruction : llvm::make_range(block.getFirstNonPHIOrDbgOrAlloca(), block.end()))
        if (++count % length_ == 0)
          cuts.push_back(&instruction);
    }
    // From the end, so that each instruction moves once.
    for (llvm::Instruction *cut : llvm::reverse(cuts))
      cut->getParent()->splitBasicBlock(cut);
    return !cuts.empty();
  }

private:
  unsigned length_;
  static inline char id_;
};

class JoinBlocks final : public llvm::FunctionPass {
public:
  JoinBlocks() : FunctionPass(id_) {}

  bool runOnFunction(llvm::Function &function) override {
    size_t count = function.size();
    for (llvm::BasicBlock &block : llvm::make_early_inc_range(function))
      llvm::MergeBlockIntoPredecessor(&block);
    return function.size() < count;
  }

private:
  static inline char id_;
};

class SelectivePassManager final : public llvm::legacy::PassManager {
public:
  explicit SelectivePassManager(llvm::StringRef omitted) { omitted.split(omitted_, ' ', -1, false); }

  void add(llvm::Pass *pass) override {
    const llvm::PassInfo *info = llvm::Pass::lookupPassInfo(pass->getPassID());
    llvm::StringRef name = info ? info->getPassArgument() : "";
    // The last IR pass of the NVPTX back end, which puts any stack slot that was split off back in the entry block.
    // The code generator joins the blocks again after instruction selection.
    if (name == "alloca-hoisting")
      PassManager::add(new SplitLongBlocks(128));
    if (llvm::is_contained(omitted_, name)) {
      delete pass;
    } else if (name == "load-store-vectorizer") {
      PassManager::add(new SplitLongBlocks(4096));
      PassManager::add(pass);
      PassManager::add(new JoinBlocks);
    } else {
      PassManager::add(pass);
    }
  }

private:
  llvm::SmallVector<llvm::StringRef, 64> omitted_;
};

} // namespace

// `omitted` holds the names of passes, separated by spaces. Returns null if the machine has no such output.
extern "C" LLVMMemoryBufferRef rcuda_emit(LLVMTargetMachineRef machine, LLVMModuleRef module, bool is_object,
                                          const char *omitted, size_t omitted_length) {
  llvm::SmallString<0> bytes;
  llvm::raw_svector_ostream stream(bytes);
  SelectivePassManager passes(llvm::StringRef(omitted, omitted_length));
  passes.add(create_quick_eviction(llvm::unwrap(module)->getContext()));
  auto kind = is_object ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile;
  if (reinterpret_cast<llvm::TargetMachine *>(machine)->addPassesToEmitFile(passes, stream, nullptr, kind))
    return nullptr;
  passes.run(*llvm::unwrap(module));
  return LLVMCreateMemoryBufferWithMemoryRangeCopy(bytes.data(), bytes.size(), "");
}
