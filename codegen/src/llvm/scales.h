#pragma once

#include "llvm/IR/Function.h"

// An estimate of the work that AMDGCN's passes have with parts of one function, in plain instructions.
class Scales {
public:
  explicit Scales(llvm::Function &function);

  uint64_t weigh(const llvm::BasicBlock &block) const;

  // The part of a block's weight that is due to the ways into it.
  static uint64_t weigh_meeting(const llvm::BasicBlock &block);

  template <class Blocks> uint64_t weigh_all(Blocks &&blocks) const {
    return llvm::sum_of(llvm::map_range(blocks, [this](const llvm::BasicBlock &block) { return weigh(block); }));
  }

private:
  // The number of blocks that return or trap.
  uint64_t ends_;
  llvm::DenseMap<const llvm::BasicBlock *, uint64_t> crowding_;
};
