//===- Moves.h - One random use of each primitive ---------------*- C++ -*-===//
//
// A move draws a primitive's operands from around one stage, and attempts it.
// It aims at what is likely to be legal, but leaves the verdict to the
// compiler.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_MOVES_H
#define SELVAGE_LIB_TESTING_FUZZ_MOVES_H

#include "Draft.h"

namespace selvage::fuzz {

/// Each does nothing where the stage is gone, or has nothing to apply it to.
class Moves {
public:
  using Name = const std::string &;
  using NewStage = std::optional<std::string>;

  Moves(Draft &draft, Choices &choose) : draft(draft), choose(choose) {}

  void split(Name stage);
  void fuse(Name stage);
  void reorder(Name stage);
  void partition(Name stage);
  void merge(Name stage);
  void assume(Name stage);
  void addUnitLoop(Name stage);

  void bindBlock(Name stage);
  void bindThread(Name stage);
  void bindVirtualThread(Name stage);
  void parallel(Name stage);
  void vectorize(Name stage);
  void unroll(Name stage);

  bool computeAt(Name stage);
  bool reverseComputeAt(Name stage);
  bool computeInline(Name stage);
  bool reverseComputeInline(Name stage);
  NewStage cacheRead(Name stage);
  NewStage cacheWrite(Name stage);
  NewStage rfactor(Name stage);
  NewStage decomposeReduction(Name stage);

  void setScope(Name stage);
  void storageAlign(Name stage);
  void transformLayout(Name stage);
  void flatten(Name stage);
  void permute(Name stage);
  /// With some of the stages that read it.
  void coalesce(Name stage);
  void rollingBuffer(Name stage);

  void asMatmul(Name stage);
  /// Pipelines the loop that `stage` was computed under.
  void pipeline(Name stage);
  /// Stages an input through shared memory, in a loop that is then pipelined.
  void fetchAhead(Name stage);
  /// A whole schedule for a sum of products. False if it took no step.
  bool tensorize(Name stage);

  using Move = void (*)(Moves &, Name);
  static constexpr size_t kReshapes = 4;
  /// Those of the above that the target has. The first few make new loops.
  llvm::SmallVector<Move, 32> getAll() const;
  /// Makes one of `moves`, on any stage.
  void oneOf(llvm::ArrayRef<Move> moves);
  void any() { oneOf(getAll()); }

private:
  using Filter = llvm::function_ref<bool(loop::ForOp)>;

  /// The loops around `stage` that pass `filter`, outermost first.
  Loops getLoops(Name stage, Filter filter = nullptr);
  /// Those that no primitive has marked. Mostly, only the stage's own.
  Loops getSerialLoops(Name stage);
  loop::ForOp pick(const Loops &loops);
  loop::ForOp makeShort(Name stage, loop::ForOp loop, int64_t limit,
                        std::initializer_list<int64_t> factors);
  std::string drawAxis(Name stage, llvm::ArrayRef<loop::LoopKind> axes);
  std::string drawScope();
  llvm::SmallVector<Word> drawEnds(Name stage);
  /// Gives the stage that multiplies.
  NewStage restate(Name stage, int64_t rows, int64_t columns, int64_t tileK);
  bool moveUnder(llvm::StringRef primitive, loop::StageOp stage,
                 const Stages &others);

  Draft &draft;
  Choices &choose;
};

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_MOVES_H
