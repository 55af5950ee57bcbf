//===- Shapes.h - The kernels that a group can become -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_REDUCE_SHAPES_H
#define SELVAGE_LIB_AUTOSCHEDULE_REDUCE_SHAPES_H

#include "GroupWriter.h"

namespace selvage::autoschedule {

/// With fewer blocks than this, some of a large GPU's processors idle.
constexpr int64_t kEnoughBlocks = 256;

/// The least power of two that is no less than `count`, within bounds.
inline int64_t fitPowerOfTwo(int64_t count, int64_t least, int64_t most) {
  return static_cast<int64_t>(
      llvm::PowerOf2Ceil(std::clamp(count, least, most)));
}

/// `loops` end in the threads and the lanes of a word.
inline void spreadWords(ScheduleWriter &writer,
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
  spreadWords(writer, loops);
}

/// For a table whose rows lie along memory: threads share a row.
void writeAlongRows(GroupWriter &writer);

/// For a table whose rows lie side by side: each lane has a row.
void writeAcrossRows(GroupWriter &writer);

/// Whether every stream can pass through a flat tile of shared memory.
bool canStage(const GroupWriter &writer);
/// For rows of at most `length` columns: a block copies many at once, and each
/// thread then takes one.
void writeStaged(GroupWriter &writer, int64_t length);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_REDUCE_SHAPES_H
