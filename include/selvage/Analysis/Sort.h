//===- Sort.h - Recognizing a sort ------------------------------*- C++ -*-===//
//
// A sort is three stages around buffers that no other touches:
//
//   fill      R[r, j] = any function of (r, j)
//   network   a bitonic network of exchanges along j, by any order of records
//   take      any function of R[r, j], for each j < kept
//
// A record has one field in each of the buffers. Where the order is strict and
// total, a row has one sorted arrangement, and any algorithm may find it.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_SORT_H
#define SELVAGE_ANALYSIS_SORT_H

#include "selvage/Analysis/Memory/Access.h"
#include "llvm/Support/Error.h"

namespace selvage {

struct Sort {
  struct Field {
    mlir::Value buffer;
    loop::StoreOp filled;
    /// What the network loads: from the lower place, and from the higher.
    mlir::Value low, high;
    llvm::SmallVector<loop::LoadOp, 1> taken;
  };
  /// For each dimension of the buffers, the axis of a stage that indexes it.
  /// Nothing where the index is 0.
  using AxisMap = llvm::SmallVector<std::optional<size_t>>;

  /// The sort whose network is `stage`, or why it is none.
  static llvm::Expected<Sort> recognize(loop::StageOp stage);
  /// The sort that `stage` is any of the three stages of.
  static std::optional<Sort> findAround(loop::StageOp stage);

  Expr getLength() const { return sizes[dim]; }
  llvm::SmallVector<Expr> getRowSizes() const;
  int64_t getRecordBytes() const;

  loop::StageOp fill, network, take;
  llvm::SmallVector<Field, 2> fields;
  /// Whether the high record comes before the low one, and the ops that say so.
  mlir::Value swaps;
  llvm::SmallVector<mlir::Operation *> order;

  llvm::SmallVector<Expr> sizes;
  size_t dim = 0;
  AxisMap fillAxes, takeAxes;
  /// The records of each row that are taken, and a static bound on that.
  Expr kept;
  std::optional<int64_t> mostKept;
  /// The `where` of all three stages, and what is known under it.
  llvm::SmallVector<Condition> branch;
  Facts facts;
};

} // namespace selvage

#endif // SELVAGE_ANALYSIS_SORT_H
