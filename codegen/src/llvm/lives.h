// How long a function's values must be kept, and a place in memory to keep them.

#pragma once

#include "llvm/IR/Function.h"

// For each block, the sum of the values that are alive at each of its instructions where those are more than `room`.
llvm::DenseMap<const llvm::BasicBlock *, uint64_t> crowding(llvm::Function &function, uint64_t room);

// Names each block's piece by its first block, and lacks the blocks that are in none.
using Pieces = llvm::DenseMap<llvm::BasicBlock *, llvm::BasicBlock *>;

// Sends each value that one piece makes and another uses through a frame on the stack, except for the first few that
// have `most_uses` uses.
void pass_through_frame(llvm::Function &function, const Pieces &pieces, unsigned most_uses);
