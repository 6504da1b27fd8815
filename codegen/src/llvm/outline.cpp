// Moves parts of a function into functions of their own, for which the C interface has no means.

#include "outline.h"
#include "lives.h"
#include "scales.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

namespace {

// Few real kernels weigh more than this.
constexpr uint64_t limit = 64000;
// The instructions of a piece. Longer ones are slow to allocate registers for, and each function has a fixed cost.
constexpr uint64_t piece_length = 600;
// A piece without branches goes on until it weighs this much, so that fewer of its values come from other pieces.
constexpr uint64_t straight_weight = 2400;
// What is left of a function is cut again if it weighs more than this.
constexpr uint64_t heaviest_rest = limit / 8;

uint64_t weigh(Function &function) { return Scales(function).weigh_all(function); }

// Leaves no block longer than a piece, and in the entry block what has a meaning only there.
void split_blocks(Function &function) {
  BasicBlock &entry = function.getEntryBlock();
  Instruction *start = &*entry.getFirstNonPHIOrDbgOrAlloca();
  entry.splitBasicBlock(start);
  SmallVector<Instruction *> cuts;
  for (BasicBlock &block : drop_begin(function)) {
    uint64_t count = 0;
    for (Instruction &instruction : make_early_inc_range(make_range(block.getFirstNonPHIIt(), block.end()))) {
      auto *slot = dyn_cast<AllocaInst>(&instruction);
      if ((slot && isa<Constant>(slot->getArraySize())) ||
          match(&instruction, PatternMatch::m_Intrinsic<Intrinsic::amdgcn_kernarg_segment_ptr>()))
        instruction.moveBefore(entry.getTerminator()->getIterator());
      else if (++count % piece_length == 0)
        cuts.push_back(&instruction);
    }
  }
  // From the end, so that each instruction moves once.
  for (Instruction *cut : reverse(cuts))
    cut->getParent()->splitBasicBlock(cut);
}

// Taking a piece out goes through all uses of what it needs, so meanwhile it has a copy of what is used all over.
SmallVector<Instruction *> copy_common_values(ArrayRef<BasicBlock *> piece, const DomTreeNode &head) {
  SmallPtrSet<BasicBlock *, 16> blocks(from_range, piece);
  DenseMap<Value *, Value *> stand_ins;
  SmallVector<Instruction *> copies;
  auto copy = [&](Value *value) -> Value * {
    auto *source = dyn_cast<Instruction>(value);
    bool is_outside = source ? !blocks.contains(source->getParent()) : isa<Argument>(value);
    if (!is_outside || !value->hasNUsesOrMore(piece_length))
      return value;
    return copies.emplace_back(new FreezeInst(value, "", head.getIDom()->getBlock()->getTerminator()->getIterator()));
  };
  for (BasicBlock *block : piece)
    for (Instruction &instruction : make_range(block->getFirstNonPHIIt(), block->end()))
      if (!instruction.isLifetimeStartOrEnd())
        for (Use &operand : instruction.operands()) {
          auto [known, is_new] = stand_ins.try_emplace(operand.get());
          operand.set(is_new ? known->second = copy(operand.get()) : known->second);
        }
  return copies;
}

// Cuts up one loop's body, or what a function has outside its loops. Each piece is all that one block dominates there,
// so it has one entry, and the lanes that leave a loop at different times still meet after it.
class Cutter {
public:
  Cutter(Function &function, const Scales &scales, const LoopInfo &loops, const Loop *level)
      : function_(function), scales_(scales), loops_(loops), level_(level) {}

  void cut(const DomTreeNode &top) {
    has_many_slots_ = count_if(function_.getEntryBlock(), IsaPred<AllocaInst>) > ptrdiff_t(piece_length);
    choose_below(top, true);
    kept_.clear();
    // Passing many values as arguments and results would make the caller as slow to compile as the whole was.
    pass_through_frame(function_, pieces_, piece_length);
    cut_below(top, CodeExtractorAnalysisCache(function_));
  }

private:
  auto children(const DomTreeNode &node) const {
    auto is_inside = [this](const DomTreeNode *child) { return !level_ || level_->contains(child->getBlock()); };
    return make_filter_range(node.children(), is_inside);
  }

  struct Size {
    uint64_t length = 0, weight = 0;
  };

  // Returns the size of the blocks that `node` dominates and no piece has taken.
  Size choose_below(const DomTreeNode &node, bool is_top) {
    BasicBlock *head = node.getBlock();
    size_t start = kept_.size();
    kept_.push_back(head);
    Size size{head->size(), succ_size(head) > 1 || has_many_slots_ ? straight_weight : scales_.weigh(*head)};
    for (const DomTreeNode *child : children(node)) {
      Size below = choose_below(*child, false);
      size = {size.length + below.length, size.weight + below.weight};
    }
    // A loop's header takes the whole loop with it.
    const Loop *own = loops_.getLoopFor(head), *around = loops_.isLoopHeader(head) ? own->getParentLoop() : own;
    if (is_top || size.length < piece_length || size.weight < straight_weight || around != level_)
      return size;
    while (kept_.size() > start)
      pieces_[kept_.pop_back_val()] = head;
    return {};
  }

  void cut_below(const DomTreeNode &node, const CodeExtractorAnalysisCache &cache) {
    BasicBlock *head = node.getBlock();
    size_t start = kept_.size();
    kept_.push_back(head);
    for (const DomTreeNode *child : children(node))
      cut_below(*child, cache);
    if (pieces_.lookup(head) != head)
      return;

    // Pieces are called in turn where they can be, since a chain of calls would add up their frames.
    SmallVector<BasicBlock *> all(kept_.begin() + start, kept_.end()), fresh;
    copy_if(all, std::back_inserter(fresh), [&](BasicBlock *block) { return !callers_.contains(block); });
    SmallVector<Instruction *> copies = copy_common_values(all, node);
    Function *piece = CodeExtractor(fresh).extractCodeRegion(cache);
    piece = piece ? piece : CodeExtractor(all).extractCodeRegion(cache);
    for (Instruction *copy : copies) {
      copy->replaceAllUsesWith(copy->getOperand(0));
      copy->eraseFromParent();
    }
    if (!piece)
      return;
    piece->removeFnAttr(Attribute::AlwaysInline);
    piece->addFnAttr(Attribute::NoInline);
    piece->addFnAttr("rcuda-piece");
    piece->setConvergent();
    if (function_.hasKernelCallingConv())
      piece->setDoesNotRecurse();

    // A head with phis leaves them behind, in a block of their own.
    all.push_back(cast<CallInst>(piece->user_back())->getParent());
    erase_if(all, [&](BasicBlock *block) { return block->getParent() != &function_; });
    callers_.insert_range(all);
    kept_.truncate(start);
    kept_.append(all);
  }

  Function &function_;
  const Scales &scales_;
  const LoopInfo &loops_;
  const Loop *level_;
  // Each slot that a piece uses is an argument, so then no piece is made longer.
  bool has_many_slots_;
  Pieces pieces_;
  // The visited blocks that are still in the function. Those that one block dominates follow it.
  SmallVector<BasicBlock *> kept_;
  // Those of them that only lead to pieces.
  SmallPtrSet<BasicBlock *, 16> callers_;
};

// Calls are slow, so a loop is cut only if it is over the limit by itself. Inner loops go first.
void cut_up(Function &function) {
  SmallPtrSet<BasicBlock *, 4> done;
  while (true) {
    DominatorTree tree(function);
    LoopInfo loops(tree);
    Scales scales(function);
    auto is_due = [&](const Loop *loop) {
      if (done.contains(loop->getHeader()))
        return false;
      SmallVector<BasicBlock *> exits;
      // The ways out of a loop weigh on the blocks where they meet.
      loop->getUniqueExitBlocks(exits);
      uint64_t weight = sum_of(map_range(exits, [](BasicBlock *exit) { return Scales::weigh_meeting(*exit); }));
      return weight + scales.weigh_all(make_pointee_range(loop->blocks())) > limit;
    };
    const Loop *level = nullptr;
    for (ArrayRef<Loop *> inner = loops.getTopLevelLoops(); any_of(inner, is_due); inner = level->getSubLoops())
      level = *find_if(inner, is_due);
    BasicBlock *top = level ? level->getHeader() : &function.getEntryBlock();
    Cutter(function, scales, loops, level).cut(*tree.getNode(top));
    if (!level)
      return;
    done.insert(top);
  }
}

} // namespace

PreservedAnalyses Outline::run(Module &module, ModuleAnalysisManager &analyses) {
  auto &function_analyses = analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
  auto is_over = [](Function &function) { return weigh(function) > limit; };
  SmallVector<Function *> subjects(make_pointer_range(make_filter_range(module, is_over)));
  for (Function *function : subjects) {
    // A tree of comparisons can be cut, where a switch is one block.
    LowerSwitchPass().run(*function, function_analyses);
    split_blocks(*function);
    // The calls to the pieces can make a long function themselves.
    for (uint64_t before = UINT64_MAX, weight; (weight = weigh(*function)) > heaviest_rest && weight < before / 2;) {
      before = weight;
      cut_up(*function);
    }
    function_analyses.invalidate(*function, PreservedAnalyses::none());
  }
  return subjects.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}

extern "C" bool rcuda_is_too_long(LLVMValueRef function) { return weigh(*unwrap<Function>(function)) > limit; }
