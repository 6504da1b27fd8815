// Runs LLVM's passes many times over with one set of managers. The C interface makes a new set for each run, which
// takes longer than optimising a small function.

#include "outline.h"
#include "promote.h"

#include "llvm-c/TargetMachine.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

namespace {

// Vectorising takes time that grows with the cube of a block's accesses. `simplifycfg` joins the pieces again.
struct SplitAccesses : llvm::PassInfoMixin<SplitAccesses> {
  static constexpr unsigned piece_length = 256;

  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
    llvm::SmallVector<llvm::Instruction *> cuts;
    for (llvm::BasicBlock &block : function) {
      unsigned count = 0;
      for (llvm::Instruction &instruction : block)
        if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction) && count++ % piece_length == 0 && count > 1)
          cuts.push_back(&instruction);
    }
    // From the end, so that each instruction moves once.
    for (llvm::Instruction *cut : llvm::reverse(cuts))
      cut->getParent()->splitBasicBlock(cut);
    return cuts.empty() ? llvm::PreservedAnalyses::all() : llvm::PreservedAnalyses::none();
  }
};

// `simplifycfg` goes through all the ways into a block for each one that it shortens. It joins the groups again last.
struct GroupEdges : llvm::PassInfoMixin<GroupEdges> {
  static constexpr size_t group_size = 64;

  llvm::PreservedAnalyses run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
    for (llvm::BasicBlock &block : function) {
      llvm::SmallSetVector<llvm::BasicBlock *, 8> sources(llvm::from_range, llvm::predecessors(&block));
      if (sources.size() > 4 * group_size)
        for (auto rest = sources.getArrayRef(); rest.size() >= group_size; rest = rest.drop_front(group_size))
          llvm::SplitBlockPredecessors(&block, rest.take_front(group_size), "");
    }
    return llvm::PreservedAnalyses::none();
  }
};

// No pass that may be left out runs on a function that has this attribute.
bool is_unfinished(llvm::StringRef, llvm::Any unit) {
  auto *function = llvm::any_cast<const llvm::Function *>(&unit);
  return !function || !(*function)->hasFnAttribute("rcuda-finished");
}

struct Optimiser {
  llvm::PassInstrumentationCallbacks callbacks;
  llvm::PassBuilder builder;
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;

  explicit Optimiser(llvm::TargetMachine *machine) : builder(machine) {
    if (machine && machine->getTargetTriple().isAMDGCN()) {
      callbacks.registerShouldRunOptionalPassCallback(is_unfinished);
      functions.registerPass([this] { return llvm::PassInstrumentationAnalysis(&callbacks); });
    }
    offer<llvm::Function, SplitAccesses>("split-accesses");
    offer<llvm::Function, GroupEdges>("group-edges");
    offer<llvm::Function, PromoteLocally>("promote-locally");
    offer<llvm::Module, Outline>("outline");
    builder.registerLoopAnalyses(loops);
    builder.registerFunctionAnalyses(functions);
    builder.registerCGSCCAnalyses(components);
    builder.registerModuleAnalyses(modules);
    builder.crossRegisterProxies(loops, functions, components, modules);
  }

  // Lets pipelines name a pass of ours.
  template <class Unit, class Pass> void offer(llvm::StringRef own) {
    builder.registerPipelineParsingCallback([own](llvm::StringRef name, llvm::PassManager<Unit> &passes, auto) {
      if (name == own)
        passes.addPass(Pass());
      return name == own;
    });
  }

  template <class Unit, class Analyses> bool run(Unit &unit, Analyses &analyses, llvm::StringRef pipeline) {
    llvm::PassManager<Unit> passes;
    if (llvm::errorToBool(builder.parsePassPipeline(passes, pipeline)))
      return false;
    passes.run(unit, analyses);
    // The caller may change the IR before the next run.
    modules.clear();
    components.clear();
    functions.clear();
    loops.clear();
    return true;
  }
};

} // namespace

// The machine may be null, and must outlive the optimiser.
extern "C" Optimiser *rcuda_new_optimiser(LLVMTargetMachineRef machine) {
  return new Optimiser(reinterpret_cast<llvm::TargetMachine *>(machine));
}

extern "C" void rcuda_delete_optimiser(Optimiser *optimiser) { delete optimiser; }

// Runs on the function, or if that is null on the module. Returns false if the pipeline is malformed.
extern "C" bool rcuda_optimise(Optimiser *optimiser, LLVMModuleRef module, LLVMValueRef function, const char *passes,
                               size_t length) {
  llvm::StringRef pipeline(passes, length);
  return function ? optimiser->run(*llvm::unwrap<llvm::Function>(function), optimiser->functions, pipeline)
                  : optimiser->run(*llvm::unwrap(module), optimiser->modules, pipeline);
}
