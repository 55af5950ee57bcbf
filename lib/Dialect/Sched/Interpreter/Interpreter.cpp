//===- Interpreter.cpp - Primitives as transform ops ----------------------===//
//
// Upstream's interpreter maps handles to loops and stages. Around each
// primitive this adds what all have in common: no operand may be stale, and the
// result must stay within the limits of size.
//
//===----------------------------------------------------------------------===//

#include "Limits.h"
#include "NestCheck.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "selvage/Dialect/Sched/IR/ImportInterface.h"
#include "selvage/Dialect/Sched/Primitives/PrimitiveAction.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;
using transform::TransformState;

namespace {
struct PathState : TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PathState)
  PathState(TransformState &state, Path *path) : Extension(state), path(path) {}
  Path *path;
};
} // namespace

/// A handle that came from an upstream op may stand for anything.
static LogicalResult checkPayload(Operation *op, const Handles &handles) {
  Refuser refuse(op->getLoc(), "apply this primitive");
  for (Value handle : op->getOperands()) {
    SmallVector<Operation *> payload = handles.getPayload(handle);
    if (payload.size() != 1)
      return refuse("each handle must stand for one loop or stage, and not " +
                    Twine(payload.size()));
    auto function = payload.front()->getParentOfType<func::FuncOp>();
    if (!function || function != handles.getFunction())
      return refuse("its loops and stages must be in one function");
  }
  if (op->getNumOperands() == 0)
    return refuse("it names no loop");
  if (!hasBegunPrimitives(handles.getFunction()) &&
      failed(beginPrimitives(handles.getFunction(), op->getLoc())))
    return failure();
  return success(llvm::all_of(op->getOperands(), [&](Value handle) {
    return succeeded(checkForm(handles.getPayload(handle).front(), refuse));
  }));
}

static LogicalResult applyAll(Block &block, TransformState &state) {
  for (Operation &op : block) {
    auto transform = dyn_cast<transform::TransformOpInterface>(op);
    if (!transform)
      return emitError(op.getLoc())
             << "'" << op.getName() << "' cannot be applied";
    if (failed(state.applyTransform(transform).checkAndReport()))
      return failure();
  }
  return success();
}

template <typename OpType>
static LogicalResult run(OpType op, Handles &handles, TransformState &) {
  if (failed(handles.checkLive()) || failed(checkPayload(op, handles)))
    return failure();
  func::FuncOp function = handles.getFunction();
  LogicalResult applied = success();
  op.getContext()->template executeAction<PrimitiveAction>(
      [&] { applied = apply(op, handles); },
      {op.getOperation(), function.getOperation()});
  return success(succeeded(applied) &&
                 llvm::all_of(handles.getTouched(), [&](Operation *touched) {
                   return succeeded(checkLimits(touched, op.getLoc()));
                 }));
}

/// Imports `scope`, a function or a module, if it has no loop IR yet. Handles
/// to the ops that this replaces become empty.
static LogicalResult importOnDemand(Operation *scope, GetStageOp op,
                                    Handles &handles) {
  auto *importer = dyn_cast<ImportInterface>(op->getDialect());
  auto function = dyn_cast<func::FuncOp>(scope);
  auto module =
      dyn_cast_if_present<ModuleOp>(function ? scope->getParentOp() : scope);
  if (!importer || !module || holdsLoopIR(scope) ||
      op->getParentOfType<ScheduleOp>())
    return success();
  // A private function may be inlined and erased, and its callers rewritten.
  for (func::FuncOp other : module.getOps<func::FuncOp>())
    if (!holdsLoopIR(other))
      other.walk([&](Operation *replaced) {
        if (replaced != other || (other.isPrivate() && other != function))
          handles.forget(replaced);
      });
  return importer->import(module, function ? function.getName() : "");
}

static LogicalResult run(GetStageOp op, Handles &handles, TransformState &) {
  for (Operation *scope : handles.getPayload(op.getScope()))
    if (failed(importOnDemand(scope, op, handles)))
      return failure();
  return apply(op, handles);
}

static LogicalResult run(WhenOp op, Handles &handles, TransformState &state) {
  if (failed(handles.checkLive()) || failed(checkPayload(op, handles)))
    return failure();
  auto *own = state.getExtension<PathState>();
  FailureOr<Region *> region =
      chooseRegion(op, handles, own ? own->path : nullptr);
  if (failed(region))
    return failure();
  auto scope = state.make_region_scope(**region);
  return applyAll((*region)->front(), state);
}

static LogicalResult run(ScheduleOp op, Handles &, TransformState &state) {
  auto scope = state.make_region_scope(op.getRegion());
  if (failed(state.mapBlockArguments(op.getBody()->getArgument(0),
                                     {state.getTopLevel()})))
    return failure();
  return applyAll(*op.getBody(), state);
}

namespace {
template <typename OpType>
struct Primitive
    : transform::TransformOpInterface::ExternalModel<Primitive<OpType>,
                                                     OpType> {
  DiagnosedSilenceableFailure apply(Operation *op,
                                    transform::TransformRewriter &rewriter,
                                    transform::TransformResults &results,
                                    TransformState &state) const {
    Handles handles(op, rewriter, results, state);
    return succeeded(run(cast<OpType>(op), handles, state))
               ? DiagnosedSilenceableFailure::success()
               : DiagnosedSilenceableFailure::definiteFailure();
  }
};
} // namespace

template <typename... OpTypes>
static void attach(MLIRContext &context) {
  (OpTypes::template attachInterface<Primitive<OpTypes>>(context), ...);
}

void sched::registerPrimitives(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, SchedDialect *) {
    // Algorithms write ops of these, which the source may lack.
    context->loadDialect<LLVM::LLVMDialect, math::MathDialect,
                         vector::VectorDialect>();
    attach<ScheduleOp, WhenOp>(*context);
    attach<GetStageOp, GetLoopsOp>(*context);
    attach<SplitOp, FuseOp, ReorderOp, AddUnitLoopOp>(*context);
    attach<MergeOp, PartitionOp>(*context);
    attach<BindOp, VectorizeOp, UnrollOp, ParallelOp, AssumeOp>(*context);
    attach<CacheReadOp, CacheWriteOp, SetScopeOp>(*context);
    attach<ComputeAtOp, ReverseComputeAtOp>(*context);
    attach<ComputeInlineOp, ReverseComputeInlineOp>(*context);
    attach<PermuteOp, CoalesceOp>(*context);
    attach<RollOp, RollTilesOp>(*context);
    attach<ScanOp>(*context);
    attach<SortOp>(*context);
    attach<ScatterOp>(*context);
    attach<RFactorOp, DecomposeReductionOp>(*context);
    attach<ReduceSegmentsOp>(*context);
    attach<AsMatmulOp, AsBatchMatmulOp, TensorizeOp, TensorizeGroupOp,
           PipelineOp, SpecializeOp>(*context);
    attach<StorageAlignOp, TransformLayoutOp, FlattenOp, RollingBufferOp>(
        *context);
  });
}

LogicalResult sched::applyPrimitives(ScheduleOp schedule, func::FuncOp function,
                                     Processor target, Path *path) {
  if (countOps(schedule) - 1 > kMaxPrimitives)
    return Refuser(schedule.getLoc(), "apply this schedule")(
        "it may have at most " + Twine(kMaxPrimitives) + " primitives");
  if (failed(checkTarget(schedule, target)))
    return failure();
  // The expensive checks concern consumed handles, of which there are none.
  auto options = transform::TransformOptions().enableExpensiveChecks(false);
  return transform::applyTransforms(
      function, cast<transform::TransformOpInterface>(*schedule), {}, options,
      /*enforceToplevelTransformOp=*/false,
      [&](TransformState &state) { state.addExtension<PathState>(path); });
}
