//===- ReductionKernels.h - The kernels that a group can become -*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_GPU_REDUCTIONKERNELS_H
#define SELVAGE_LIB_AUTOSCHEDULE_GPU_REDUCTIONKERNELS_H

#include "RowGroupWriter.h"

namespace selvage::autoschedule {

/// With fewer blocks than this, some SMs idle: 256 for the 132 of an H100.
inline int64_t countBlocksToFillGpu(const DeviceArch &gpu) {
  return static_cast<int64_t>(llvm::bit_floor<uint64_t>(2 * gpu.smCount));
}

/// The least power of two that is no less than `count`, within bounds.
inline int64_t fitPowerOfTwo(int64_t count, int64_t least, int64_t most) {
  return static_cast<int64_t>(
      llvm::PowerOf2Ceil(std::clamp(count, least, most)));
}

/// `loops` end in the threads and the lanes of a 16-byte vector.
inline void spreadVectors(ScheduleWriter &writer,
                          llvm::ArrayRef<mlir::Value> loops) {
  writer.bind(loops.end()[-2], loop::LoopKind::ThreadX);
  writer.vectorize(loops.back());
}

/// `loops` end in a batch, the threads and the lanes. The batch is vectorized
/// too, which puts all its loads before the first use.
inline void spreadBatches(ScheduleWriter &writer,
                          llvm::ArrayRef<mlir::Value> loops) {
  writer.reorder({loops.end()[-2], loops.end()[-3]});
  writer.vectorize(loops.end()[-3]);
  spreadVectors(writer, loops);
}

/// A match of a group, whose tests name the axes of its anchor.
template <typename Config>
class GroupMatch : public MatchWith<Config> {
public:
  GroupMatch(RowGroup group, const RuleContext &context)
      : MatchWith<Config>(getAxisExtents(group.getAnchor().stage)),
        group(std::move(group)), graph(context.graph), gpu(context.gpu),
        blocksToFillGpu(countBlocksToFillGpu(gpu)) {}

  Handles open(ScheduleWriter &writer) override {
    return writer.getLoops(group.getAnchor().stage);
  }

protected:
  RowGroup group;
  const StageGraph &graph;
  const DeviceArch &gpu;
  int64_t blocksToFillGpu;
};

/// For a reduction along contiguous memory: threads share a row.
std::unique_ptr<Match> matchAlongRows(RowGroup group,
                                      const RuleContext &context);
/// For a reduction whose adjacent elements belong to different outputs: each
/// lane has a row.
std::unique_ptr<Match> matchAcrossRows(RowGroup group,
                                       const RuleContext &context);

/// Whether every stream can pass through a flat tile of shared memory.
bool canStage(const RowGroup &group, const StageGraph &graph);
/// How many rows of at most `length` columns such a tile should hold.
int64_t chooseStagedRows(const RowGroup &group, const StageGraph &graph,
                         int64_t length, int64_t blocksToFillGpu);
/// A block copies `tileRows` rows, in `batch` vectors at once, and each thread
/// then takes one.
void emitStaged(RowGroupWriter &writer, int64_t tileRows, int64_t threads,
                int64_t batch);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_GPU_REDUCTIONKERNELS_H
