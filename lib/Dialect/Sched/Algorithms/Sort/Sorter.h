//===- Sorter.h - The steps of a merge sort ---------------------*- C++ -*-===//
//
// Each output of a merge has a fixed owner, who finds its inputs by a binary
// search (the merge path). So the data decide only what is loaded, never who
// stores where. An order that is not strict gives some records of the row, and
// still cannot race, leave a buffer, or lengthen a loop.
//
// The order is shown only real records, never padding.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SORT_SORTER_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SORT_SORTER_H

#include "Word.h"

#include "selvage/Analysis/Sort.h"

namespace selvage::sched {

/// A value for each field.
using Record = llvm::SmallVector<mlir::Value, 2>;

/// A row of records: a buffer for each field, with all indices but the last.
struct RecordRow {
  RecordRow operator[](const Expr &index) const {
    RecordRow inner = *this;
    inner.outer.push_back(index);
    return inner;
  }
  Expr getSize() const { return loop::getSizes(buffers.front()).back(); }

  llvm::SmallVector<mlir::Value, 2> buffers;
  Exprs outer;
};

/// Two sorted runs in one row.
struct Runs {
  RecordRow row;
  Word firstStart, firstLength, secondStart, secondLength;
};

/// The parts of two runs that `count` outputs of their merge come from, as if
/// the second followed the first.
struct MergeWindow {
  /// `begin` and `end` are the splits before those outputs, and after them.
  MergeWindow(const Runs &runs, const Word &outputs, const Word &count,
              const Word &begin, const Word &end)
      : row(runs.row), count(count),
        fromFirst((end - begin).atLeast(0).atMost(count)),
        first(runs.firstStart + begin),
        second(runs.secondStart + outputs - begin - fromFirst) {}

  /// In a `copy` of the window, from `start` on.
  Runs getRuns(const RecordRow &copy, const Word &start) const {
    return {copy, start, fromFirst, start + fromFirst, count - fromFirst};
  }

  RecordRow row;
  Word count, fromFirst;
  /// What each part adds to a slot of the window, for its place in the row.
  Word first, second;
};

/// Where one pass puts the record at `slot` of a tile's sorted ones.
using Sink = llvm::function_ref<void(const Expr &row, const Expr &tile,
                                     const Expr &slot, const Record &)>;

/// The tiles that one pass sorts.
struct Tiles {
  /// In each row.
  Expr count;
  /// The records in a tile, which may be none.
  llvm::function_ref<Expr(const Expr &tile)> getLength;
  llvm::function_ref<Record(const Expr &row, const Expr &tile,
                            const Expr &slot)>
      read;
  Sink write;
};

/// The tiles of outputs of one pass, which merges runs of `2^pass` tiles.
struct Merges {
  Expr count, pass;
  /// Indexed by row.
  RecordRow source;
  Sink write;
};

class Sorter {
public:
  struct Config {
    int64_t tile, rows, threads;
    bool selects;
  };

  Sorter(NestBuilder &b, const Sort &sort, const Config &config);
  virtual ~Sorter() = default;

  /// Each writes one kernel, or one parallel loop.
  virtual void sortTiles(const Tiles &tiles) = 0;
  virtual void mergeTiles(const Merges &merges) = 0;

  RecordRow allocate(const llvm::Twine &suffix, llvm::ArrayRef<Expr> sizes,
                     loop::Scope scope);
  Record load(const RecordRow &row, const Expr &slot);
  void store(const Record &record, const RecordRow &row, const Expr &slot);

  /// The source's first and last stages, at one point.
  Record fill(const Expr &row, const Expr &position);
  void take(const Expr &row, const Expr &position, const Record &record);

  Expr rows;
  /// The sorted records of a tile that can reach the results.
  int64_t kept;

protected:
  Word word(const Expr &expr) { return Word::of(b, expr); }
  /// A branch on the data.
  void onlyIf(mlir::Value test, NestBuilder::Action then);
  mlir::Value comesBefore(const Record &first, const Record &second);
  Record select(mlir::Value test, const Record &first, const Record &second);

  /// Sorts the first `count` of `records`, in registers.
  void sortRegisters(llvm::MutableArrayRef<Record> records, const Word &count);
  /// How many of the first `outputs` records of the merge come from the first
  /// run. That run is shorter than `2^steps`.
  Word findSplit(const Runs &runs, const Word &outputs, const Expr &steps);
  /// Gives `emit` the `count` records that follow those `outputs`.
  void merge(const Runs &runs, const Word &outputs, const Word &split,
             const Expr &count, loop::LoopKind kind,
             llvm::function_ref<void(const Expr &, const Record &)> emit);

  /// The runs that `tile` of a pass is merged from, and the outputs before it.
  std::pair<Runs, Word> findRuns(const Merges &merges, const Expr &row,
                                 const Expr &tile);
  Record fetch(const MergeWindow &window, const Expr &slot);
  /// Enough for `findSplit` on a run of `length * 2^doublings`.
  static Expr countSteps(int64_t length, const Expr &doublings = 0) {
    return doublings + (llvm::Log2_64(length) + 1);
  }

  NestBuilder &b;
  const Sort &sort;
  Config config;

private:
  mlir::IRMapping cloneStage(loop::StageOp stage, const Sort::AxisMap &axes,
                             const Expr &row, const Expr &position);
};

std::unique_ptr<Sorter> makeGpuSorter(NestBuilder &b, const Sort &sort,
                                      const Sorter::Config &config);
std::unique_ptr<Sorter> makeCpuSorter(NestBuilder &b, const Sort &sort,
                                      const Sorter::Config &config);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SORT_SORTER_H
