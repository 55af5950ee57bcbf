//===- Shuffles.h - What a merge across threads gives -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_VALIDATE_SHUFFLES_H
#define SELVAGE_LIB_VALIDATE_SHUFFLES_H

#include "Program.h"

namespace selvage::validation {

/// A store of the merge of what `load` gives in each thread of a group, once.
struct ThreadMerge {
  const Site *load = nullptr;
  /// The ids in which the threads of a group differ.
  llvm::SmallVector<mlir::Value> ids;
  /// Whether only the thread with all of them 0 holds the merge.
  bool isInFirstOnly = false;
  /// The ops that merge two values, and the constants that are merged in.
  llvm::SetVector<mlir::Operation *> merges, constants;

  /// Nothing unless `store` is one.
  static std::optional<ThreadMerge> of(const Site &store, Program &program);
};

} // namespace selvage::validation

#endif // SELVAGE_LIB_VALIDATE_SHUFFLES_H
