//===- TensorTile.h - The scalar form of a tensor core's tile ---*- C++ -*-===//
//
// A marked stage is nested in five loops, and lane `4 * g + t` computes
//
//   for i, j, half in 2, pair in 2, k:
//     C[i, j, half, pair] += A[i, half, g, k] * B[j, t, pair, k]
//
// which is row `8 * half + g` and column `2 * t + pair` of each 16 x 8 tile:
// the accumulator fragment that mma.sync leaves in that lane. Lane 6 (g = 1, t
// = 2) holds rows 1 and 9 of columns 4 and 5.
//
// So nothing around the loops changes, only which lane loads which elements of
// A and B. That the indices have this form is proved here, whatever put the
// mark.
//
// In a warp group, each further warp takes the next 16 rows.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_TENSORTILE_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_TENSORTILE_H

#include "selvage/Analysis/Reduction/Contraction.h"

namespace selvage::loop {

class TensorTile {
public:
  /// A value for each index that the stage's accesses may vary with.
  struct Point {
    Expr lane, i, j, half, pair, k;
  };
  enum class Side : uint8_t { Lhs, Rhs };
  struct Operand {
    Access access;
    bool isUnsigned;
    Side side;
  };

  /// For a warp or a warp group of `threads`. `mark` may hold the location to
  /// blame.
  TensorTile(StageOp stage, mlir::Attribute mark, int64_t threads);

  /// Reports where the stage lacks that form.
  mlir::LogicalResult recognize();
  mlir::InFlightDiagnostic refuse();

  /// Element `k` of the row or column `position`, counted from the start of
  /// row tile `tileIndex`, or of that pair of column tiles.
  Access getElement(const Operand &operand, const Expr &tileIndex,
                    const Expr &position, const Expr &k) const;
  Access moved(Access access, const Point &point) const;
  /// Leaves the stage empty, so that the proof still counts its iterations.
  void retire();

  StageOp stage;
  mlir::Location loc;
  /// Over i, j, half, pair and k.
  llvm::SmallVector<ForOp> loops;
  Point own;
  Facts facts;
  /// The same for the whole tile.
  llvm::SmallVector<Condition> guard;
  llvm::SmallVector<Operand, 2> operands;
  Access sum;

private:
  mlir::LogicalResult findLoops();
  mlir::LogicalResult findOperands(const Contraction &contraction);
  Expr moved(const Expr &expr, const Point &point) const;
  bool isSameAt(const Access &access, const Point &point) const;

  int64_t threads;
};

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_GPU_TENSORTILE_H
