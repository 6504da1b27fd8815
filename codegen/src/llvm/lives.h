// How long a function's values must be kept, and a place in memory to keep them.

#pragma once

#include "llvm/IR/Function.h"

// For each block, the sum of the values that are alive at each of its instructions where those are more than `room`.
llvm::DenseMap<const llvm::BasicBlock *, uint64_t> crowding(llvm::Function &function, uint64_t room);

// Sends each value that one piece makes and another uses through a frame on the stack, if it has fewer uses than
// `most_uses`. `pieces` names each block's piece by one of its blocks, and lacks those that are in none.
void pass_through_frame(llvm::Function &function, const llvm::DenseMap<llvm::BasicBlock *, llvm::BasicBlock *> &pieces,
                        unsigned most_uses);
