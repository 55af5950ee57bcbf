//===- Primitives.h - What each sched op does to loop IR --------*- C++ -*-===//
//
// A primitive rewrites loops, and the way in which a stage's axes derive from
// them. It writes no guard. It may refuse after it has changed the function,
// since a refusal ends the schedule.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_PRIMITIVES_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_PRIMITIVES_H

#include "selvage/Dialect/Sched/IR/SchedOps.h"

namespace selvage::sched {

/// Limits for one fusion group. Each inlining or partition can double its ops.
constexpr int64_t kMaxPrimitives = 1024;
constexpr int64_t kMaxOps = 50000;

/// Gives the sched ops upstream's `TransformOpInterface`.
void registerPrimitives(mlir::DialectRegistry &registry);

/// Readies `function` for primitives, or refuses at `loc`. Of a stage that was
/// scheduled by hand, they assume nothing.
mlir::LogicalResult beginPrimitives(mlir::func::FuncOp function,
                                    mlir::Location loc);

/// One way through the tests on run-time sizes of a schedule.
struct Path {
  /// The outcome of each test. A test past the end of the list is taken to
  /// hold, and is appended when the schedule reaches it.
  llvm::SmallVector<bool> holds;
  /// The precondition that stands for each test so far.
  llvm::SmallVector<loop::RequireOp> forks;
};

/// Runs the primitives of `schedule`. Another schedule may continue its work.
/// With no `path`, it refuses a test on a run-time size.
mlir::LogicalResult applyPrimitives(ScheduleOp schedule,
                                    mlir::func::FuncOp function,
                                    Processor target, Path *path = nullptr);

/// Checks each mark against what its loop now holds, and leaves the rest to
/// `finishSchedule`.
mlir::LogicalResult endPrimitives(mlir::func::FuncOp function);

/// Whether primitives have run on `function`, as those of a transform sequence
/// do, and `endPrimitives` has not.
bool hasBegunPrimitives(mlir::func::FuncOp function);

/// Refuses a `bind` for the CPU, and a `parallel` for the GPU, in a schedule or
/// among the loops of a function.
mlir::LogicalResult checkTarget(mlir::Operation *scope, Processor target);

/// Refuses loops that nest deeper than any pass takes.
mlir::LogicalResult checkDepth(mlir::func::FuncOp function);

/// The loops and stages behind the handles of the primitive that is running.
class Handles {
public:
  Handles(mlir::Operation *primitive, mlir::RewriterBase &rewriter,
          mlir::transform::TransformResults &results,
          mlir::transform::TransformState &state)
      : primitive(primitive), rewriter(rewriter), results(results),
        state(state) {}

  /// Refuses a stale operand. The other methods assume that there is none.
  mlir::LogicalResult checkLive() const;

  /// The function that the operands are in.
  mlir::func::FuncOp getFunction() const;
  /// The ops behind `handle`, or the whole payload if that is null.
  llvm::SmallVector<mlir::Operation *> getPayload(mlir::Value handle) const;
  loop::StageOp getStage(mlir::Value handle) const;
  loop::ForOp getLoop(mlir::Value handle) const;
  llvm::SmallVector<loop::ForOp> getLoops(mlir::ValueRange handles) const;

  /// The primitives still to run that name `payload` by a handle it has now.
  llvm::SmallVector<mlir::Operation *>
  getLaterUses(mlir::Operation *payload) const;

  void define(mlir::Value result, mlir::Operation *payload);
  /// What the operands still stand for, and the results so far.
  llvm::SmallVector<mlir::Operation *> getTouched() const;
  /// Erases `payload`, and uses up the handles of all that it holds.
  void erase(mlir::Operation *payload);
  /// Takes `payload` out of all handles, before something else erases it.
  void forget(mlir::Operation *payload);

private:
  mlir::Operation *primitive;
  mlir::RewriterBase &rewriter;
  mlir::transform::TransformResults &results;
  mlir::transform::TransformState &state;
  llvm::SmallVector<mlir::Operation *> defined;
};

/// Reports "cannot ACTION: REASON" at a primitive, and fails.
class Refuser {
public:
  Refuser(mlir::Location loc, const llvm::Twine &action)
      : loc(loc), action(action.str()) {}

  mlir::LogicalResult operator()(const llvm::Twine &reason) const;
  /// With a note at the other half of the conflict.
  mlir::LogicalResult operator()(const llvm::Twine &reason,
                                 mlir::Location other,
                                 const llvm::Twine &note) const;
  mlir::Location getLoc() const { return loc; }

private:
  mlir::Location loc;
  std::string action;
};

/// For messages: "stage 'B'", "loop 'i_outer'" and "'B'".
std::string describe(loop::StageOp stage);
std::string describe(loop::ForOp loop);
std::string describe(mlir::Value buffer);

/// The buffer that is output `number` of `stage`.
mlir::FailureOr<mlir::Value> getOutput(loop::StageOp stage, int64_t number,
                                       const Refuser &refuse);

mlir::LogicalResult apply(GetStageOp op, Handles &handles);
mlir::LogicalResult apply(GetLoopsOp op, Handles &handles);

/// The region that this copy of the function takes: see Alternatives.h.
mlir::FailureOr<mlir::Region *> chooseRegion(WhenOp op, Handles &handles,
                                             Path *path);

mlir::LogicalResult apply(SplitOp op, Handles &handles);
mlir::LogicalResult apply(FuseOp op, Handles &handles);
mlir::LogicalResult apply(ReorderOp op, Handles &handles);
mlir::LogicalResult apply(MergeOp op, Handles &handles);
mlir::LogicalResult apply(PartitionOp op, Handles &handles);
mlir::LogicalResult apply(AddUnitLoopOp op, Handles &handles);

mlir::LogicalResult apply(BindOp op, Handles &handles);
mlir::LogicalResult apply(VectorizeOp op, Handles &handles);
mlir::LogicalResult apply(UnrollOp op, Handles &handles);
mlir::LogicalResult apply(ParallelOp op, Handles &handles);
mlir::LogicalResult apply(AssumeOp op, Handles &handles);

mlir::LogicalResult apply(CacheReadOp op, Handles &handles);
mlir::LogicalResult apply(CacheWriteOp op, Handles &handles);
mlir::LogicalResult apply(SetScopeOp op, Handles &handles);

mlir::LogicalResult apply(ComputeAtOp op, Handles &handles);
mlir::LogicalResult apply(ReverseComputeAtOp op, Handles &handles);
mlir::LogicalResult apply(ComputeInlineOp op, Handles &handles);
mlir::LogicalResult apply(PermuteOp op, Handles &handles);
mlir::LogicalResult apply(CoalesceOp op, Handles &handles);
mlir::LogicalResult apply(ReverseComputeInlineOp op, Handles &handles);

mlir::LogicalResult apply(RFactorOp op, Handles &handles);
mlir::LogicalResult apply(DecomposeReductionOp op, Handles &handles);

mlir::LogicalResult apply(AsMatmulOp op, Handles &handles);
mlir::LogicalResult apply(AsBatchMatmulOp op, Handles &handles);
mlir::LogicalResult apply(TensorizeOp op, Handles &handles);
mlir::LogicalResult apply(TensorizeGroupOp op, Handles &handles);
mlir::LogicalResult apply(SpecializeOp op, Handles &handles);
mlir::LogicalResult apply(PipelineOp op, Handles &handles);

mlir::LogicalResult apply(ReduceSegmentsOp op, Handles &handles);
mlir::LogicalResult apply(RollOp op, Handles &handles);
mlir::LogicalResult apply(RollTilesOp op, Handles &handles);
mlir::LogicalResult apply(ScatterOp op, Handles &handles);

mlir::LogicalResult apply(StorageAlignOp op, Handles &handles);
mlir::LogicalResult apply(TransformLayoutOp op, Handles &handles);
mlir::LogicalResult apply(FlattenOp op, Handles &handles);
mlir::LogicalResult apply(RollingBufferOp op, Handles &handles);

mlir::LogicalResult apply(ScanOp op, Handles &handles);
mlir::LogicalResult apply(SortOp op, Handles &handles);

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_PRIMITIVES_H
