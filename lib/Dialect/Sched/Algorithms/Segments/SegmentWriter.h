//===- SegmentWriter.h - What both targets share ----------------*- C++ -*-===//
//
// The positions are cut into pieces of one length, whatever the segments. A
// piece that lies inside a segment is reduced on its own, and the segment later
// merges those partial results with its head and its tail. With pieces of 4:
//
//   position   0 1 2 3 | 4 5 6 7 | 8 9 10 11 | 12 13 14 15
//   segment    a a b b | b b b b | b b  b  b |  b  c  c  d
//   owner        none  |    b    |     b     |    none
//
// Segment b is then 2 positions, 2 partial results and 1 position. A further
// level merges whole groups of pieces in the same way.
//
// A binary search finds a piece's owner. Where the offsets are not sorted it
// may find none, or another segment that overlaps. A segment that does not own
// its first and its last piece therefore walks all its positions itself. If it
// owns both it owns those between, since a binary search never gives an earlier
// place for a larger key, even in an unsorted array.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SEGMENTS_SEGMENTWRITER_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SEGMENTS_SEGMENTWRITER_H

#include "Formula.h"

namespace selvage::sched {

/// An index that is computed by `arith` ops, which the prover need not follow.
class Count {
public:
  Count(NestBuilder &b, mlir::Value value) : b(&b), value(value) {}
  Count(NestBuilder &b, const Expr &expr) : Count(b, b.index(expr)) {}

  Count operator+(Count other) const;
  Count operator-(Count other) const;
  Count operator*(int64_t factor) const;
  /// These round a count that is not negative.
  Count floorDiv(int64_t divisor) const;
  Count ceilDiv(int64_t divisor) const;
  mlir::Value operator<(Count other) const;
  mlir::Value operator==(Count other) const;
  /// This where `condition` holds, and elsewhere `otherwise`.
  Count onlyIf(mlir::Value condition, Count otherwise) const;

  /// As an expression in [0, limit], where it must lie to be of use.
  Expr within(const Expr &limit) const;
  mlir::Value get() const { return value; }

private:
  NestBuilder *b;
  mlir::Value value;
};

/// From `lower` up to, but without, `upper`, which is not below it.
struct Span {
  Count lower, upper;
};
/// The whole, or the head and the tail beside what the next level covers.
using Spans = llvm::SmallVector<Span, 2>;
using Values = llvm::SmallVector<mlir::Value>;

class SegmentWriter {
public:
  /// `reduction` was recognized in an unmasked copy of the stage. `bounds` are
  /// the copy's first and last position, each null unless a term needs it.
  SegmentWriter(NestBuilder &b, const SegmentReduction &found,
                const Reduction &reduction, llvm::ArrayRef<mlir::Value> bounds,
                llvm::ArrayRef<int64_t> pieces);

  /// Partial results, one for each `factor` of the level below, or positions.
  struct Level {
    int64_t factor;
    Expr count;
    /// For each accumulator, by piece, outer point and column.
    Values partials = {};
  };
  /// What the group stores in the end.
  struct Output {
    const Formula *formula;
    Access access;
  };

  /// Each row of partial results is rounded up to a multiple of `lanes`.
  void allocateLevels(int64_t lanes);
  /// A local buffer for each accumulator.
  Values allocate(llvm::StringRef name, llvm::ArrayRef<Expr> sizes);
  Values load(mlir::ValueRange buffers, llvm::ArrayRef<Expr> indices);
  void store(mlir::ValueRange values, mlir::ValueRange buffers,
             llvm::ArrayRef<Expr> indices);
  Values getIdentity();
  /// Merges `later` into the accumulators in `buffers`.
  void merge(mlir::ValueRange buffers, llvm::ArrayRef<Expr> indices,
             mlir::ValueRange later);

  /// The point of one segment and one outer point, with 0 on the other axes.
  Exprs getPoint(const Expr &segment, const Expr &outer) const;
  /// What holds if a number that is not negative is that of a segment.
  Conditions isSegment(const Expr &number) const;
  /// Reads and checks the bounds of a segment.
  Span readBounds(const Expr &segment);
  /// The segment that holds a whole piece, or else the number of segments.
  Count findOwner(const Expr &piece);
  /// How many pieces `segment` may take from the first level.
  Count countOwned(const Expr &segment, Span bounds);
  /// What is left of a segment among the positions, and then on each level.
  llvm::SmallVector<Spans> cut(Span bounds, Count owned);

  /// Calls `body` at each point of the other axes that reduce.
  void forInnerAxes(Exprs point, NestBuilder::PointBody body);
  /// Adds the term at the point of `known` to the accumulators in `buffers`.
  void addTerm(mlir::ValueRange buffers, llvm::ArrayRef<Expr> indices,
               mlir::IRMapping known);
  /// One value for each of `outputs`, from the merged terms. `bind` gives the
  /// point of one of `finishers`.
  Values finish(llvm::ArrayRef<Expr> point, mlir::ValueRange totals,
                llvm::function_ref<mlir::IRMapping(const Formula &)> bind);

  NestBuilder &b;
  const SegmentReduction &found;
  const Reduction &reduction;
  std::string name;
  /// The numbers of positions, segments, outer points and columns.
  Expr limit, segments, outers, columns;
  llvm::SmallVector<Level, 0> levels;
  mlir::Value owners;

  Formula term;
  /// The prologue or the init if there is one, and then the epilogue if there
  /// is one.
  llvm::SmallVector<Formula, 0> finishers;
  llvm::SmallVector<Output, 0> outputs;

private:
  void findOutputs();

  Values accumulators;
  /// The parts of the mask that `term` may rely on.
  Conditions inside;
};

/// Both write the nests of `op`.
void writeSegmentsForGpu(SegmentWriter &writer, ReduceSegmentsOp op);
void writeSegmentsForCpu(SegmentWriter &writer, ReduceSegmentsOp op);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SEGMENTS_SEGMENTWRITER_H
