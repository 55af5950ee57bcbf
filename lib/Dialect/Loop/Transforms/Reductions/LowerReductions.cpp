//===- LowerReductions.cpp - Inits, accumulators and thread merges --------===//
//
// Chooses, for each reduction, the loop over which it accumulates in `local`
// buffers: the outermost reduce loop that updates few enough outputs. The init
// goes before the outermost reduce loop, and threads merge after the chosen
// one.
//
//   for ko { for i in N { for ki { B[i] += A[i, ko, ki] } } }
//
// A GPU thread keeps at most 64 accumulators. So at N = 4, it keeps 4 across
// all of `ko`. At N = 128, it keeps one across `ki`, and updates B in each
// `ko`.
//
//===----------------------------------------------------------------------===//

#include "Accumulation.h"
#include "Ties.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_LOWERREDUCTIONSPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// The most accumulators that one thread keeps in registers. More would spill.
static int64_t getMaxSlots(StageOp stage) {
  constexpr int64_t kOnGpu = 64;
  // Thirty-two registers of sixteen lanes.
  constexpr int64_t kOnCpu = 512;
  return stage->getParentOfType<KernelOp>() ? kOnGpu : kOnCpu;
}

namespace {
/// The loops and threads that a stage reduces over.
struct ReducedIndices {
  /// Outermost first.
  SmallVector<ForOp> loops;
  /// The thread ids that only reduce: their threads update the same outputs.
  SmallVector<Value> reduceIds;
  /// The thread ids that are fused from a reduce axis and an output axis.
  SmallVector<Value> fusedIds;
};

class Lowering {
public:
  Lowering(StageOp stage, ReducedIndices reduced);

  LogicalResult run();

private:
  Operation *getOutermost() {
    return reduced.loops.empty() ? guarded
                                 : reduced.loops.front().getOperation();
  }
  LogicalResult hoistInit();
  std::optional<OutputNest> findLocalScope(bool allowsSeveralOutputs);
  LogicalResult checkUniform(Operation *op);
  FailureOr<Accumulation> accumulate(const OutputNest &nest,
                                     ArrayRef<Accumulator> accumulators);
  LogicalResult inOneThread();
  LogicalResult acrossThreads(const Reduction &reduction);
  LogicalResult inTurns();
  void explain(StringRef strategy, const Twine &text);

  StageOp stage;
  /// The stage with its guard, if it has one.
  Operation *guarded;
  ReducedIndices reduced;
};
} // namespace

static InFlightDiagnostic refuse(StageOp stage) {
  return emitError(stage.getLoc())
         << "cannot lower the reduction '" << stage.getStageName() << "': ";
}

static FailureOr<ReducedIndices> findReducedIndices(StageOp stage) {
  ReducedIndices reduced;
  for (ForOp loop : getLoopsAround(stage)) {
    if (!reducesOver(stage, loop.getIndex()))
      continue;
    if (isLaunchAxis(loop.getKind()))
      return refuse(stage) << "loop '" << loop.getLoopName()
                           << "' is still bound; run loop-form-kernels first";
    if (loop.getKind() == LoopKind::Parallel && loop.getExtent() != 1)
      return refuse(stage) << "loop '" << loop.getLoopName()
                           << "' is parallel; use rfactor";
    reduced.loops.push_back(loop);
  }
  auto kernel = stage->getParentOfType<KernelOp>();
  if (!kernel)
    return reduced;
  for (const LaunchAxis &axis : kernel.getLaunchAxes()) {
    Value id = kernel.getId(axis.kind);
    if (axis.extent == 1 || !reducesOver(stage, id))
      continue;
    IndexRole role = getIndexRole(stage, id);
    if (isThreadAxis(axis.kind))
      (role == IndexRole::Both ? reduced.fusedIds : reduced.reduceIds)
          .push_back(id);
    else if (role == IndexRole::Reduce)
      return refuse(stage) << "'" << axis.name
                           << "' runs over blocks; use rfactor";
  }
  return reduced;
}

/// Whether `stage` is alone in a branch that its domain implies. The init must
/// not inherit such a guard, which also bounds the reduce axes.
static bool isGuarded(StageOp stage) {
  auto guard = dyn_cast<IfOp>(stage->getParentOp());
  if (!guard || guard.getElseBlock() ||
      !llvm::hasSingleElement(guard.getThenBlock()->without_terminator()))
    return false;
  Facts facts = Facts::at(guard);
  facts.assume(stage.getDomain());
  return facts.proves(guard.getConditions());
}

Lowering::Lowering(StageOp stage, ReducedIndices reduced)
    : stage(stage), guarded(isGuarded(stage) ? stage->getParentOp() : stage),
      reduced(std::move(reduced)) {}

/// Whether another op in `scope` touches an output of `stage`.
static bool hasOtherAccesses(StageOp stage, Operation *scope) {
  SetVector<Value> outputs = getWrittenBuffers(stage);
  return llvm::any_of(collectAccesses(scope), [&](const Access &access) {
    return outputs.contains(access.buffer) && !stage->isAncestor(access.op);
  });
}

void Lowering::explain(StringRef strategy, const Twine &text) {
  loop::remark(stage, "reduction")
      << ("'" + stage.getStageName() + "' " + text).str()
      << mlir::remark::metric("strategy", strategy);
}

LogicalResult Lowering::hoistInit() {
  return loop::hoistInit(
      stage, OutputNest(stage, guarded, getOutermost(), reduced.reduceIds),
      reduced.reduceIds);
}

std::optional<OutputNest> Lowering::findLocalScope(bool allowsSeveralOutputs) {
  for (ForOp loop : reduced.loops) {
    OutputNest nest(stage, guarded, loop, reduced.reduceIds);
    if ((allowsSeveralOutputs || nest.getLoops().empty()) &&
        nest.getSlotSizes(getMaxSlots(stage)) && !hasOtherAccesses(stage, loop))
      return nest;
  }
  return std::nullopt;
}

LogicalResult Lowering::checkUniform(Operation *op) {
  Operation *divergence = findDivergence(op);
  if (!divergence)
    return success();
  InFlightDiagnostic diag = refuse(stage)
                            << "all threads of a block must reach it together";
  diag.attachNote(divergence->getLoc()) << "they diverge here";
  return diag;
}

FailureOr<Accumulation>
Lowering::accumulate(const OutputNest &nest,
                     ArrayRef<Accumulator> accumulators) {
  bool foldsInit = nest.getScope() == getOutermost() &&
                   canFoldInit(stage, accumulators, nest.getScope());
  if (!foldsInit && failed(hoistInit()))
    return failure();
  return Accumulation(
      stage, accumulators, nest,
      nest.getSlotSizes(getMaxSlots(stage)).value_or(SmallVector<Expr>()));
}

LogicalResult Lowering::inOneThread() {
  if (stage.hasInit() && !reduced.loops.empty())
    settleTiesByOrder(stage, getOutermost());
  auto accumulators = findUpdates(stage);
  std::optional<OutputNest> nest;
  if (succeeded(accumulators) &&
      llvm::all_of(*accumulators, std::mem_fn(&Accumulator::load)) &&
      getWidestWrittenScope(stage) != Scope::Local)
    nest = findLocalScope(succeeded(findAccumulators(stage)));
  if (!nest) {
    if (stage.isReduction())
      explain("serial", "is updated in place, in each iteration");
    return hoistInit();
  }
  explain("local", "builds up in registers over loop '" +
                       cast<ForOp>(nest->getScope()).getLoopName() + "'");
  FailureOr<Accumulation> accumulation = accumulate(*nest, *accumulators);
  return failed(accumulation) ? failure() : accumulation->inOneThread();
}

LogicalResult Lowering::acrossThreads(const Reduction &reduction) {
  OutputNest nest =
      findLocalScope(/*allowsSeveralOutputs=*/true)
          .value_or(OutputNest(stage, guarded, guarded, reduced.reduceIds));
  if (failed(checkUniform(nest.getScope())))
    return failure();
  FailureOr<Accumulation> accumulation =
      accumulate(nest, reduction.getAccumulators());
  if (failed(accumulation) ||
      failed(accumulation->acrossThreads(reduction, reduced.reduceIds)))
    return failure();
  settleTiesByOrder(stage, nest.getScope());
  return success();
}

/// Lets one thread at a time update the outputs. An id that is fused from both
/// kinds of axis does not divide the block into regular reduction groups.
LogicalResult Lowering::inTurns() {
  if (llvm::any_of(getWrittenBuffers(stage),
                   [](Value it) { return getScope(it) == Scope::Local; }))
    return refuse(stage)
           << "'" << getDisplayName(reduced.fusedIds.front())
           << "' fuses it with an output axis, so it cannot write a local "
              "buffer; set its scope to shared";
  if (failed(checkUniform(guarded)) || failed(hoistInit()))
    return failure();
  explain("turns", "is updated by one thread at a time, because '" +
                       getDisplayName(reduced.fusedIds.front()) +
                       "' fuses it with an output axis");

  auto kernel = stage->getParentOfType<KernelOp>();
  SmallVector<Expr> ids, extents;
  for (Value id : llvm::concat<Value>(reduced.reduceIds, reduced.fusedIds)) {
    ids.push_back(Expr::of(id));
    extents.push_back(
        kernel.getLaunchAxes()[cast<BlockArgument>(id).getArgNumber()].extent);
  }
  OpBuilder builder(guarded);
  auto turn = ForOp::create(builder, stage.getLoc(), "turn", product(extents));
  builder.setInsertionPointToStart(turn.getBody());
  gpu::BarrierOp::create(builder, stage.getLoc());
  Condition isMyTurn =
      Condition::eq(linearize(ids, extents), Expr::of(Value(turn.getIndex())));
  auto branch = IfOp::create(builder, stage.getLoc(), ArrayRef(isMyTurn));
  guarded->moveBefore(branch.getThenBlock()->getTerminator());
  return success();
}

LogicalResult Lowering::run() {
  if (reduced.reduceIds.empty() && reduced.fusedIds.empty())
    return inOneThread();
  FailureOr<Reduction> reduction = Reduction::recognizeUpdates(stage);
  if (succeeded(reduction))
    reduction = reduction->makeOrderFree();
  if (failed(reduction))
    return refuse(stage) << "its body is no known combiner, so its iterations "
                            "cannot be spread over threads";
  return reduced.fusedIds.empty() ? acrossThreads(*reduction) : inTurns();
}

static LogicalResult lowerStage(StageOp stage) {
  FailureOr<ReducedIndices> reduced = findReducedIndices(stage);
  if (failed(reduced))
    return failure();
  bool mergesThreads =
      !reduced->reduceIds.empty() || !reduced->fusedIds.empty();

  if (failed(Lowering(stage, *reduced).run()))
    return failure();
  guardStage(stage);
  if (mergesThreads)
    kLowered.mark(stage);
  return success();
}

namespace {
struct LowerReductionsPass
    : loop::impl::LowerReductionsPassBase<LowerReductionsPass> {
  void runOnOperation() override {
    SmallVector<StageOp> stages;
    getOperation().walk([&](StageOp stage) {
      if (stage.hasInit() || (stage.isReduction() && !kLowered.isOn(stage)))
        stages.push_back(stage);
    });
    for (StageOp stage : stages)
      if (failed(lowerStage(stage)))
        return signalPassFailure();
  }
};
} // namespace
