//===- Common.h - What the rules for the CPU have in common -----*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_CPU_COMMON_H
#define SELVAGE_LIB_AUTOSCHEDULE_CPU_COMMON_H

#include "../Rules.h"

namespace selvage::autoschedule::cpu {

using Axes = llvm::SmallVector<size_t>;

/// The most iterations that `loop-vectorize` runs at once.
constexpr int64_t kMaxLanes = 64;
/// The points in one iteration of a parallel loop. Fewer than this do not repay
/// waking the threads.
constexpr int64_t kTaskPoints = 16384;
/// A contiguous span this long amortizes its head and tail, so fusing it with
/// outer axes gains nothing.
constexpr int64_t kLongSpan = 1024;
/// Fewer rows than this cannot keep the threads busy.
constexpr int64_t kFewRows = 8;

/// A run-time extent counts as longer than any static one.
int64_t getLength(loop::StageOp stage, llvm::ArrayRef<size_t> axes);
Axes getAllAxes(loop::StageOp stage);
/// The axes that do not reduce. Nothing unless all of them are independent.
std::optional<Axes> getOutputAxes(loop::StageOp stage);
Axes getReduceAxes(loop::StageOp stage);

/// The loads of buffers that `stage` does not write.
llvm::SmallVector<Access> getInputs(loop::StageOp stage);
/// The axis, of extent above 1, that moves `access` by `stride` elements.
std::optional<size_t> findAxis(const Access &access, int64_t stride = 1);
/// The same for the stage's first store.
std::optional<size_t> findOutputAxis(loop::StageOp stage, int64_t stride = 1);

/// Takes from `candidates` the axes that are contiguous with `axis` in every
/// access, until they span more than `enough` elements. Gives those, and `axis`
/// last. For a dense 10 x 20 x 100 array and axis 2, that is {1, 2}.
Axes takeContiguousAxes(loop::StageOp stage, size_t axis, Axes &candidates,
                        int64_t enough = kLongSpan);

/// The lanes that fill four vector registers, which hides the latency of each
/// op: 32 for floats on AVX2.
int64_t getLanes(loop::StageOp stage, const HostCpu &cpu);

/// A match of one stage, whose tests name its axes.
template <typename Config>
class StageMatch : public MatchWith<Config> {
public:
  StageMatch(loop::StageOp stage, const RuleContext &context)
      : MatchWith<Config>(getAxisExtents(stage)), stage(stage),
        cpu(context.cpu) {}

  Handles open(ScheduleWriter &writer) override {
    return writer.getLoops(stage);
  }

protected:
  loop::StageOp stage;
  const HostCpu &cpu;
};

template <typename... Parts>
Handles join(const Parts &...parts) {
  Handles all;
  (llvm::append_range(all, llvm::ArrayRef<mlir::Value>(parts)), ...);
  return all;
}

/// Runs `loop` in vectors of `lanes` iterations.
void vectorizeBy(mlir::Value loop, int64_t lanes, ScheduleWriter &writer);
/// Fuses `loops` and shares them among threads, unless `stage` is too small.
void parallelize(loop::StageOp stage, llvm::ArrayRef<mlir::Value> loops,
                 ScheduleWriter &writer);

/// What a pooling or a depthwise convolution adds to a reduction in registers.
struct Window {
  /// The loads of weights that were laid out along the lanes.
  llvm::SmallVector<mlir::Operation *> packed;
  loop::StageOp epilogue;
  bool isUnrolled = false;
};

/// Gives each lane an output along `axis`, whose reduction accumulates in a
/// register. `loops` are those of the unscheduled stage.
void reduceInRegisters(loop::StageOp stage, llvm::ArrayRef<mlir::Value> loops,
                       size_t axis, int64_t lanes, ScheduleWriter &writer,
                       const Window &window = {});

} // namespace selvage::autoschedule::cpu

#endif // SELVAGE_LIB_AUTOSCHEDULE_CPU_COMMON_H
