//===- ThreadCombine.h - Merging the threads' partial results ---*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_THREADCOMBINE_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_THREADCOMBINE_H

#include "selvage/Analysis/Reduction/Reduction.h"

namespace selvage::loop {

/// Who must hold the total.
enum class Receivers { FirstThread, AllThreads };

/// Builds the code that merges `partials` over the threads that differ only in
/// `ids`: one value for each accumulator, of one output or of several in turn.
/// All threads of the block must reach it together.
/// It tells of its strategy in a remark at `stage`.
llvm::SmallVector<mlir::Value>
combineThreads(mlir::OpBuilder &builder, StageOp stage,
               const Reduction &reduction, llvm::ArrayRef<mlir::Value> ids,
               Receivers receivers, mlir::ValueRange partials);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_THREADCOMBINE_H
