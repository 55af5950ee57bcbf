//===- AsyncCopies.h - A copy is waited for before it is used ---*- C++ -*-===//

#ifndef SELVAGE_LIB_VERIFY_ASYNCCOPIES_H
#define SELVAGE_LIB_VERIFY_ASYNCCOPIES_H

#include "Collision.h"

namespace selvage::loop::safety {

/// Proves that each asynchronous copy among `runs`, the accesses of `kernel` to
/// one buffer, has landed before a later one of them touches its elements.
void proveCopiesLand(KernelOp kernel, llvm::ArrayRef<Run> runs, Proof &proof);

} // namespace selvage::loop::safety

#endif // SELVAGE_LIB_VERIFY_ASYNCCOPIES_H
