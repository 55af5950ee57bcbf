//===- Accumulation.h - Accumulators in registers ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_ACCUMULATION_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_ACCUMULATION_H

#include "OutputNest.h"
#include "selvage/Analysis/Reduction/Reduction.h"

namespace selvage::loop {

/// Runs the init of `stage` before the scope of `nest`, and removes it. Among
/// the threads along `reduceIds`, the first initializes the shared and global
/// outputs, and each its own `local` ones.
mlir::LogicalResult hoistInit(StageOp stage, const OutputNest &nest,
                              llvm::ArrayRef<mlir::Value> reduceIds);

/// Whether the init only sets the accumulators, to values that are the same
/// before and after `scope`. It then needs no store of its own.
bool canFoldInit(StageOp stage, llvm::ArrayRef<Accumulator> accumulators,
                 mlir::Operation *scope);

/// Moves the accumulators to `local` buffers of `sizes` for the scope of
/// `nest`. An init that is left on `stage` is folded in.
class Accumulation {
public:
  Accumulation(StageOp stage, llvm::ArrayRef<Accumulator> accumulators,
               const OutputNest &nest, llvm::ArrayRef<Expr> sizes);

  /// Copies them in before the scope, and out after it.
  mlir::LogicalResult inOneThread();
  /// Starts them at the identity. After the scope, merges them over
  /// `reduceIds`, and then into the outputs.
  mlir::LogicalResult acrossThreads(const Reduction &reduction,
                                    llvm::ArrayRef<mlir::Value> reduceIds);

private:
  using Values = llvm::SmallVector<mlir::Value>;

  Values loadSlot(mlir::OpBuilder &builder, llvm::ArrayRef<Expr> slot);
  void storeSlot(mlir::OpBuilder &builder, llvm::ArrayRef<Expr> slot,
                 mlir::ValueRange values);
  void forEachSlot(
      mlir::OpBuilder builder,
      llvm::function_ref<void(mlir::OpBuilder &, llvm::ArrayRef<Expr>)> visit);
  Values buildStart(OutputPoint &point);
  void storeOutputs(OutputPoint &point, mlir::ValueRange values,
                    llvm::function_ref<bool(mlir::Value)> takesBuffer);
  mlir::LogicalResult mergeIntoOutputs(const mlir::OpBuilder &after,
                                       const Reduction &reduction,
                                       llvm::ArrayRef<mlir::Value> reduceIds);
  void redirectStage();

  StageOp stage;
  llvm::SmallVector<Accumulator> accumulators;
  const OutputNest &nest;
  llvm::SmallVector<Expr> sizes;
  /// One `local` buffer for each accumulator.
  Values partials;
};

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_ACCUMULATION_H
