//===- TeamAccess.h - Rows in aligned vectors -------------------*- C++ -*-===//
//
// Adjacent lanes hold adjacent runs of a row, which may start anywhere. Each
// lane moves aligned 16-byte vectors, and takes from its neighbour what it then
// lacks. For floats that start 3 past a boundary:
//
//   loaded by    lane 0    lane 1    lane 2    lane 2
//   memory     | . . . a | b c d e | f g h i | j k l . |
//   held by            0   0 0 0 1   1 1 1 2   2 2 2
//
// So no byte is requested twice. A store shifts in the same way, and moves the
// elements at a row's two ends one by one.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SEGMENTS_TEAMACCESS_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SEGMENTS_TEAMACCESS_H

#include "Formula.h"

namespace selvage::sched {

/// The adjacent lanes of a warp that hold one row.
struct LaneGroup {
  int64_t size;
  /// This thread's place in the group, and in its warp.
  Expr lane, warpLane;
  /// The elements of each lane, a power of two.
  int64_t runLength;
};

/// The elements that one lane holds of one row.
struct Run {
  /// With 0 on the vector axis.
  Exprs point;
  /// Whether there is such a row. It is the same in all lanes of the group.
  Conditions exists;
  /// The first coordinate, a multiple of the run's length, and the coordinates
  /// that the row has.
  Expr start, lower, upper;

  /// What holds if the run has an element `k`.
  Conditions has(const Expr &k) const;
};

/// The inputs of a formula, in registers, for a batch of rows. All lanes of a
/// warp must call `load` together.
class RunLoader {
public:
  using RunAt = llvm::function_ref<Run(const Expr &row)>;

  RunLoader(NestBuilder &b, const Formula &formula, const LaneGroup &group,
            int64_t rows);

  /// Reads the shared inputs, each row's in one lane of the group.
  void fetch(RunAt getRun);
  /// The same for a single row, where the caller has chosen lane 0.
  void fetchAt(llvm::ArrayRef<Expr> point, const Expr &round = 0);
  /// Gives what was fetched to all lanes, and then reads the other inputs.
  void load(RunAt getRun);
  /// The formula's point and inputs, at element `k` of `run`, which is `row`.
  mlir::IRMapping bind(const Run &run, const Expr &row, const Expr &k) const;

private:
  struct WideStream {
    const Formula::Stream *stream;
    /// For each row: its aligned vectors and the next one, as 32-bit words, and
    /// the bytes in them that precede the run.
    mlir::Value words, shifts;
  };
  mlir::IRMapping bindRow(const Run &run, const Expr &row) const;
  void loadVectors(const WideStream &wide, const Run &run, const Expr &row);
  void alignVectors(const WideStream &wide, const Expr &row);

  NestBuilder &b;
  const Formula &formula;
  LaneGroup group;
  int64_t rows, rounds;
  llvm::SmallVector<WideStream> streams;
  /// The inputs that are read one element at a time.
  llvm::SmallVector<mlir::Value> narrow;
  /// The local buffer of each input.
  llvm::DenseMap<mlir::Value, mlir::Value> fetched, loaded;
  /// The inputs that `bind` can give by now, but for the shared ones.
  llvm::SmallVector<mlir::Value> ready;
};

/// Stores `values`, a local buffer of one run, as `access` of `formula` does.
/// All lanes of a warp must call it
/// together.
void storeRun(NestBuilder &b, mlir::Value values, const Formula &formula,
              const Access &access, const LaneGroup &group, const Run &run);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SEGMENTS_TEAMACCESS_H
