//===- LaneValues.h - A vector loop's values, lane by lane ------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_LANEVALUES_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_LANEVALUES_H

#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"

namespace selvage::loop {

/// Maps each value of a vector loop's body to what stands for it in the vector
/// code, in one of three forms:
///
///   uniform    one value, the same in all iterations
///   wide       one vector, with the lanes of iteration 0 first
///   separate   one value for each iteration
///
/// Values from outside the loop are uniform. Indices are never wide, so that
/// expressions can still see through them. Forms are converted on demand.
class LaneValues {
public:
  /// `loop` runs from 0 to `iterations`.
  LaneValues(ForOp loop, int64_t iterations,
             mlir::ImplicitLocOpBuilder &builder)
      : index(loop.getIndex()), iterations(iterations), builder(builder) {}

  /// Whether values of `type` have a wide form.
  static bool canWiden(mlir::Type type);
  mlir::Type getWideType(mlir::Type type) const;

  bool varies(mlir::Value value) const;
  bool varies(const Expr &expr) const;
  /// Whether `expr` varies in any other way than through the loop's index.
  bool variesWithData(const Expr &expr) const;

  void setUniform(mlir::Value value, mlir::Value replacement);
  void setWide(mlir::Value value, mlir::Value vector);
  /// Called for each iteration in turn.
  void addSeparate(mlir::Value value, mlir::Value inNextIteration);

  mlir::Value getUniform(mlir::Value value) const;
  mlir::Value getWide(mlir::Value value);
  mlir::Value getInIteration(mlir::Value value, int64_t iteration);
  Expr getInIteration(const Expr &expr, int64_t iteration);

private:
  mlir::Value index;
  int64_t iterations;
  mlir::ImplicitLocOpBuilder &builder;
  llvm::DenseMap<mlir::Value, mlir::Value> uniform, wide;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<mlir::Value>> separate;
};

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_LANEVALUES_H
