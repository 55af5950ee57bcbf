//===- IndexWidth.h - Whether 32-bit indices are enough ---------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_INDEX_INDEXWIDTH_H
#define SELVAGE_ANALYSIS_INDEX_INDEXWIDTH_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage::loop {

/// The scalars from the first element of `buffer` to the end of its last one.
Expr getSpan(mlir::Value buffer);

/// The values that must not overflow for `op` to compute its expressions, other
/// than an access's offset.
llvm::SmallVector<Expr> getComputed(IndexedOp op);
/// The same for 32 bits, where the offset counts too. `facts` hold at `op`.
llvm::SmallVector<Expr> getComputedIn32Bits(IndexedOp op, const Facts &facts);

/// The first expression in `scope`, a kernel or a nest, of which it is not
/// proved that it fits 32 bits where `assumed` holds. Nothing if all do.
/// `loop.kernel` lists the expressions that count.
std::optional<Expr> findWideIndex(mlir::Operation *scope,
                                  llvm::ArrayRef<Condition> assumed = {});

} // namespace selvage::loop

#endif // SELVAGE_ANALYSIS_INDEX_INDEXWIDTH_H
