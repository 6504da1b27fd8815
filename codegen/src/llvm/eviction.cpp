#include "eviction.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/RegAllocEvictionAdvisor.h"

using namespace llvm;

namespace {

struct Advisor final : DefaultEvictionAdvisor {
  Advisor(const MachineFunction &function, const RAGreedy &allocator) : DefaultEvictionAdvisor(function, allocator) {
    // The subtarget decides this, and LLVM has no switch that turns it off. Only LLVM's compiled code reads it.
    const_cast<bool &>(EnableLocalReassign) = false;
  }
};

struct Source final : RegAllocEvictionAdvisorProvider {
  explicit Source(LLVMContext &context) : RegAllocEvictionAdvisorProvider(AdvisorMode::Default, context) {}

  std::unique_ptr<RegAllocEvictionAdvisor> getAdvisor(const MachineFunction &function, const RAGreedy &allocator,
                                                      MachineBlockFrequencyInfo *, MachineLoopInfo *) override {
    return std::make_unique<Advisor>(function, allocator);
  }
};

struct Analysis final : RegAllocEvictionAdvisorAnalysisLegacy {
  explicit Analysis(LLVMContext &context) : RegAllocEvictionAdvisorAnalysisLegacy(AdvisorMode::Default) {
    Provider = std::make_unique<Source>(context);
  }
};

} // namespace

Pass *create_quick_eviction(LLVMContext &context) { return new Analysis(context); }
