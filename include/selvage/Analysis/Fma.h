//===- Fma.h - Which products may contract into an FMA ----------*- C++ -*-===//
//
// Every reader of a value must see the same bits, however often a schedule
// recomputes it. So `loop-choose-fmas` decides on the source which products may
// fuse with their sums, and flags those `contract`. From then on the flag is
// only ever withdrawn, and from all copies of a product at once.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_FMA_H
#define SELVAGE_ANALYSIS_FMA_H

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace selvage {

inline bool mayFuse(mlir::arith::MulFOp product) {
  return bitEnumContainsAll(product.getFastmath(),
                            mlir::arith::FastMathFlags::contract);
}

inline void setMayFuse(mlir::arith::MulFOp product, bool may) {
  product.setFastmath(bitEnumSet(product.getFastmath(),
                                 mlir::arith::FastMathFlags::contract, may));
}

/// Whether nothing but float additions and subtractions read `value`.
inline bool isOnlySummed(mlir::Value value) {
  return llvm::all_of(value.getUsers(),
                      llvm::IsaPred<mlir::arith::AddFOp, mlir::arith::SubFOp>);
}

} // namespace selvage

#endif // SELVAGE_ANALYSIS_FMA_H
