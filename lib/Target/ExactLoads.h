//===- ExactLoads.h - Keeps merged loads inside their buffers ---*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_EXACTLOADS_H
#define SELVAGE_LIB_TARGET_EXACTLOADS_H

#include "llvm/Pass.h"

namespace selvage {

/// Replaces each load under a constant mask by loads of just its lanes.
llvm::FunctionPass *createExactLoadsPass();

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_EXACTLOADS_H
