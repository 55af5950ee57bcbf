//===- Contraction.h - Stages that are sums of products ---------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_REDUCTION_CONTRACTION_H
#define SELVAGE_ANALYSIS_REDUCTION_CONTRACTION_H

#include "selvage/Analysis/Reduction/Accumulator.h"

namespace selvage {

/// A stage whose body adds the product of two operands to its one output: a
/// GEMM in any form, or a convolution.
struct Contraction {
  struct Operand {
    /// Before it is widened.
    mlir::Value value;
    /// The op that widens it, or null.
    mlir::Operation *widening = nullptr;
    bool isUnsigned = false;
    /// Whether it is contiguous in memory along K.
    bool isKMajor = false;
  };
  using Axes = llvm::SmallVector<unsigned>;

  static mlir::FailureOr<Contraction> recognize(loop::StageOp stage);

  /// Moves the axes of the rows and columns that come before one of run-time
  /// extent into the batch. Gives whether there were any.
  bool batchOuterAxes(loop::StageOp stage);

  /// How `wgmma` takes `lhs`. Null unless it computes these products and sum.
  const GroupOperand *findGroupOperand() const;

  /// Copies the body's arithmetic, for other operands and another accumulator.
  mlir::Value buildStep(mlir::OpBuilder &builder, mlir::Value left,
                        mlir::Value right, mlir::Value old) const;

  Accumulator accumulator;
  /// The multiply or FMA. Its first two operands are `lhs` and `rhs`, widened.
  mlir::Operation *product = nullptr;
  /// `rhs` is the one that uses the output's last dimension, if only one does.
  Operand lhs, rhs;
  /// The axes of the GEMM's batch, M, N and K: those that both operands use,
  /// that `rhs` does not, that only `rhs` does, and that reduce.
  Axes batch, rows, columns, depth;
  /// Nothing unless a tensor core computes just these products and this sum.
  std::optional<loop::MatrixTile> tile;
};

/// The extents of the axes of `stage` at `positions`.
llvm::SmallVector<Expr> getExtents(loop::StageOp stage,
                                   llvm::ArrayRef<unsigned> positions);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_REDUCTION_CONTRACTION_H
