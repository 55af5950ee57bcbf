//===- LaneValues.h - A vector loop's values, in all its steps --*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_LANEVALUES_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_LANEVALUES_H

#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// Maps each value of a vector loop's body to what stands for it in the vector
/// code, in one of three forms:
///
///   uniform    one value, the same in all steps
///   wide       one vector, with the lanes of step 0 first
///   separate   one value for each step
///
/// Values from outside the loop are uniform. Indices are never wide, so that
/// expressions can still see through them. Forms are converted on demand.
class LaneValues {
public:
  /// `loop` runs from 0 to `steps`.
  LaneValues(ForOp loop, int64_t steps, mlir::ImplicitLocOpBuilder &builder)
      : index(loop.getIndex()), steps(steps), builder(builder) {}

  /// Whether values of `type` have a wide form.
  static bool canWiden(mlir::Type type);
  mlir::Type getWideType(mlir::Type type) const;

  bool varies(mlir::Value value) const;
  bool varies(const Expr &expr) const;
  /// Whether `expr` varies in any other way than through the loop's index.
  bool variesWithData(const Expr &expr) const;

  void setUniform(mlir::Value value, mlir::Value replacement);
  void setWide(mlir::Value value, mlir::Value vector);
  /// Called for each step in turn.
  void addSeparate(mlir::Value value, mlir::Value inNextStep);

  mlir::Value getUniform(mlir::Value value) const;
  mlir::Value getWide(mlir::Value value);
  mlir::Value getInStep(mlir::Value value, int64_t step);
  Expr getInStep(const Expr &expr, int64_t step);

private:
  mlir::Value index;
  int64_t steps;
  mlir::ImplicitLocOpBuilder &builder;
  llvm::DenseMap<mlir::Value, mlir::Value> uniform, wide;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<mlir::Value>> separate;
};

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_LANEVALUES_H
