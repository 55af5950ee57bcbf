//===- ScheduleWriter.h - Appending primitives to a schedule ----*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_SCHEDULEWRITER_H
#define SELVAGE_LIB_AUTOSCHEDULE_SCHEDULEWRITER_H

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"

namespace selvage::autoschedule {

using Handles = llvm::SmallVector<mlir::Value>;

/// Writes primitives, and applies none: the stages that a rule looks at stay as
/// they were.
class ScheduleWriter {
public:
  /// Appends to `schedule`, at `loc`. `paths` counts the paths through the
  /// schedule's alternatives, and is kept up to date.
  ScheduleWriter(sched::ScheduleOp schedule, mlir::Location loc,
                 int64_t &paths);

  /// Writes any primitive.
  template <typename OpType, typename... Args>
  OpType create(Args &&...args) {
    return OpType::create(builder, std::forward<Args>(args)...);
  }
  mlir::Type getStageType();
  llvm::SmallVector<mlir::Type> getLoopTypes(size_t count);

  /// A handle to `stage`, which no other rule will then schedule.
  mlir::Value getStage(loop::StageOp stage);
  llvm::ArrayRef<loop::StageOp> getClaimed() const {
    return claimed.getArrayRef();
  }
  /// One loop for each axis of a stage that was not moved or split yet.
  Handles getLoops(loop::StageOp stage);
  /// Notes that the extent of `loop` is known only at run time.
  void markUnknown(mlir::Value loop) { unknowns[loop] = 1; }
  /// The innermost `count` loops around a stage, as they are by now.
  Handles getLoops(mlir::Value stage, size_t count);

  /// One loop more than there are factors, outermost first.
  Handles split(mlir::Value loop, llvm::ArrayRef<int64_t> factors,
                sched::Tail tail = sched::Tail::Guard);
  /// A split whose last factor starts at aligned addresses of `operand`, which
  /// is a numbered input or an output of the stage that `stage` stands for.
  Handles splitAligned(mlir::Value loop, llvm::ArrayRef<int64_t> factors,
                       mlir::Value stage, const Access &operand);
  /// The same for the first output.
  Handles splitAlignedToOutput(mlir::Value loop,
                               llvm::ArrayRef<int64_t> factors,
                               mlir::Value stage);
  Handles splitInto(mlir::Value loop, llvm::ArrayRef<int64_t> factors);
  /// A single loop stays as it is.
  mlir::Value fuse(llvm::ArrayRef<mlir::Value> loops);
  /// Fuses as many of the first `loops` as hold up to two run-time extents, and
  /// drops them from the list. A proof must divide each extent out again, which
  /// gets much harder with every further one.
  mlir::Value fuseSome(llvm::ArrayRef<mlir::Value> &loops);
  /// Fuses as many of the last `loops`, for `block_x` and the threads. The
  /// first ones go to `block_z` and `block_y`, and any between stay serial.
  mlir::Value fuseInnerBlocks(llvm::ArrayRef<mlir::Value> loops);
  /// How many run-time extents were fused into `loops`. A sum of two counts as
  /// both.
  int64_t countUnknowns(llvm::ArrayRef<mlir::Value> loops) const;
  void reorder(llvm::ArrayRef<mlir::Value> loops);
  void bind(mlir::Value loop, loop::LoopKind axis);
  void vectorize(mlir::Value loop);
  void unroll(mlir::Value loop);
  void parallel(mlir::Value loop);

  /// Each of these three gives the new stage.
  mlir::Value cacheRead(mlir::Value stage, int64_t input, loop::Scope scope,
                        llvm::ArrayRef<mlir::Value> readers = {});
  mlir::Value cacheWrite(mlir::Value stage, int64_t output, loop::Scope scope);
  mlir::Value rfactor(mlir::Value loop);
  void computeAt(mlir::Value stage, mlir::Value loop);
  void reverseComputeAt(mlir::Value stage, mlir::Value loop);
  void computeInline(mlir::Value stage);
  void setScope(mlir::Value stage, int64_t output, loop::Scope scope);

  /// Writes `special` for the sizes that pass all `tests`, and `general` for
  /// the others. Once there are too many alternatives, only `general`.
  void when(llvm::ArrayRef<sched::SizeTest> tests,
            llvm::function_ref<void()> special,
            llvm::function_ref<void()> general);

private:
  mlir::ImplicitLocOpBuilder builder;
  int64_t &paths;
  /// The paths through the rules that came before, which each fork repeats.
  int64_t earlierPaths;
  llvm::SetVector<loop::StageOp> claimed;
  llvm::DenseMap<mlir::Value, int64_t> unknowns;
};

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_SCHEDULEWRITER_H
