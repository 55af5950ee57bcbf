//===- ContiguousRuns.h - Lanes that are adjacent in memory -----*- C++ -*-===//
//
// Every pattern of access is read the same way: lanes whose offsets differ by
// constants are sorted, and neighbours join into runs.
//
//   a[i + v]          one run of 4     positions 0 1 2 3
//   a[i - v]          one run of 4     positions 3 2 1 0
//   a[i + v / 2]      one run of 2     positions 0 0 1 1
//   a[i + v * n]      four runs of 1   positions 0 1 2 3
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_CONTIGUOUSRUNS_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_CONTIGUOUSRUNS_H

#include "selvage/Analysis/Memory/Access.h"

namespace selvage::loop {

/// A vector loop of more iterations than this is cut into chunks.
constexpr int64_t kMaxVectorIterations = 64;
/// The iterations of a chunk: enough to fill the widest access with any
/// element.
constexpr int64_t kChunkIterations = kMaxAccessBytes;
/// The most scalars in a value that nested vector loops may build.
constexpr int64_t kMaxVectorLanes = 256;

struct Run {
  /// The lane whose element comes first.
  size_t lane;
  /// In elements.
  int64_t length;
};

struct Runs {
  llvm::SmallVector<Run> runs;
  /// Where each lane's first element lies, with the runs laid end to end.
  llvm::SmallVector<int64_t> positions;
};

/// The offset of `access`, for `groupIntoRuns`. A run of a strided buffer stays
/// in the last dimension, so each other stride is `Expr::variable(dimension)`.
Expr getRunOffset(const Access &access);

/// Groups the lanes of `access`, given the offset of each. A run includes
/// elements that no lane wants only in a buffer that `mayOverread` accepts.
Runs groupIntoRuns(const Access &access, llvm::ArrayRef<Expr> offsets);

/// Whether any element of `buffer` may be read and discarded: it has no holes,
/// nobody writes it, and all of it is initialized.
bool mayOverread(mlir::Value buffer);

/// `expr`, with each `x floordiv d` and `x mod d` made linear in `index`. That
/// is right for `index` in `[0, iterations)` wherever no lane's `x` passes a
/// multiple of `d`, which the conditions added to `sameRow` state.
Expr unwrap(const Expr &expr, mlir::Value index, int64_t iterations,
            llvm::SmallVectorImpl<Condition> &sameRow);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_CONTIGUOUSRUNS_H
