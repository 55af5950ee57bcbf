//===- Records.h - What the coverage proof holds a pass to ------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_RECORDS_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_RECORDS_H

#include "selvage/Dialect/Loop/IR/Utils.h"

namespace selvage::loop {

struct Record {
  DomainOp domain;
  /// The ids and loop indices that are its axes.
  llvm::SmallVector<mlir::Value> indices;
};

/// Records that `first` must run once for each execution of `inner` in which
/// `conditions` hold. It is `inner`, or lies inside it.
Record recordRuns(const llvm::Twine &name, mlir::Operation *inner,
                  llvm::ArrayRef<Condition> conditions, mlir::Operation *first);

/// Records that the code at the builder's place is right only where
/// `conditions` hold.
void recordClaim(mlir::OpBuilder &builder, mlir::Location loc,
                 const llvm::Twine &name, llvm::ArrayRef<Condition> conditions);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_RECORDS_H
