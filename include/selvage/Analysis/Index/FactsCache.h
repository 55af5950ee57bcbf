//===- FactsCache.h - The facts at many places ------------------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_INDEX_FACTSCACHE_H
#define SELVAGE_ANALYSIS_INDEX_FACTSCACHE_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage {

/// As `Facts::at`, but each block's facts are gathered once. It is stale once a
/// loop, branch or precondition that it has seen is changed or erased.
class FactsCache {
public:
  const Facts &at(mlir::Operation *op);

private:
  /// By block, and by the last precondition before the op, if there is one.
  llvm::DenseMap<std::pair<mlir::Block *, mlir::Operation *>,
                 std::unique_ptr<Facts>>
      known;
};

} // namespace selvage

#endif // SELVAGE_ANALYSIS_INDEX_FACTSCACHE_H
