//===- Interpreter.cpp - Primitives as transform ops ----------------------===//
//
// Upstream's interpreter maps handles to loops and stages. Around each
// primitive this adds what all have in common: no operand may be stale, and the
// result must stay within the limits of size.
//
//===----------------------------------------------------------------------===//

#include "Form.h"
#include "selvage/Dialect/Sched/Primitives/PrimitiveAction.h"

#include "selvage/Dialect/Sched/IR/ImportInterface.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;
using transform::TransformState;

constexpr int64_t kMaxPrimitives = 1024;

namespace selvage::sched {
struct StaleHandle {
  /// The primitive that used it up.
  Operation *cause = nullptr;
  /// What it stood for.
  std::string description;
};

struct StaleHandles : TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StaleHandles)

  explicit StaleHandles(TransformState &state) : Extension(state) {}

  static DenseMap<Value, StaleHandle> &of(TransformState &state) {
    auto *found = state.getExtension<StaleHandles>();
    return (found ? *found : state.addExtension<StaleHandles>()).causes;
  }

  DenseMap<Value, StaleHandle> causes;
};
} // namespace selvage::sched

func::FuncOp Handles::getFunction() const {
  return getPayload(primitive->getOperand(0))
      .front()
      ->getParentOfType<func::FuncOp>();
}

SmallVector<Operation *> Handles::getPayload(Value handle) const {
  if (!handle)
    return {state.getTopLevel()};
  return llvm::to_vector(state.getPayloadOps(handle));
}

StageOp Handles::getStage(Value handle) const {
  return cast<StageOp>(*state.getPayloadOps(handle).begin());
}

ForOp Handles::getLoop(Value handle) const {
  return cast<ForOp>(*state.getPayloadOps(handle).begin());
}

SmallVector<ForOp> Handles::getLoops(ValueRange handles) const {
  return llvm::map_to_vector(handles,
                             [&](Value handle) { return getLoop(handle); });
}

static SmallVector<Value> getHandles(TransformState &state, Operation *op) {
  SmallVector<Value> handles;
  return succeeded(state.getHandlesForPayloadOp(op, handles))
             ? handles
             : SmallVector<Value>();
}

SmallVector<Operation *> Handles::getLaterUses(Operation *payload) const {
  SmallVector<Operation *> uses;
  for (Value handle : getHandles(state, payload))
    for (Operation *user : handle.getUsers())
      if (standsBefore(primitive, user))
        uses.push_back(user);
  return uses;
}

void Handles::define(Value result, Operation *payload) {
  results.set(cast<OpResult>(result), {payload});
}

static std::string describeLoopOrStage(Operation *op) {
  if (auto loop = dyn_cast<ForOp>(op))
    return describe(loop);
  auto stage = dyn_cast<StageOp>(op);
  return stage ? describe(stage) : "an op";
}

void Handles::erase(Operation *payload) {
  payload->walk([&](Operation *op) {
    for (Value handle : getHandles(state, op))
      StaleHandles::of(state)[handle] = {primitive, describeLoopOrStage(op)};
  });
  rewriter.eraseOp(payload);
}

void Handles::forget(Operation *payload) {
  cast<RewriterBase::Listener>(rewriter.getListener())
      ->notifyOperationErased(payload);
}

static LogicalResult checkOperands(Operation *op, TransformState &state) {
  for (Value handle : op->getOperands()) {
    auto [cause, description] = StaleHandles::of(state).lookup(handle);
    // In a loop of a sequence, a stale handle may be defined anew.
    if (!cause || !state.getPayloadOps(handle).empty())
      continue;
    Refuser refuse(op->getLoc(), "use this stale handle");
    return refuse(description + " no longer exists" +
                      (isa<LoopHandleType>(handle.getType())
                           ? "; take a new handle from the primitive that "
                             "replaced it, or from 'sched.loops'"
                           : ""),
                  cause->getLoc(),
                  "used up by this '" + cause->getName().getStringRef() + "'");
  }
  return success();
}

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
static LogicalResult run(OpType op, Handles &handles, TransformState &state) {
  if (failed(checkOperands(op, state)) || failed(checkPayload(op, handles)))
    return failure();
  func::FuncOp function = handles.getFunction();
  LogicalResult applied = success();
  op.getContext()->template executeAction<PrimitiveAction>(
      [&] { applied = apply(op, handles); },
      {op.getOperation(), function.getOperation()});
  return failed(applied) ? failure() : checkLimits(function, op.getLoc());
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
  if (failed(checkOperands(op, state)) || failed(checkPayload(op, handles)))
    return failure();
  FailureOr<Region *> region = chooseRegion(op, handles);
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
    attach<ScheduleOp, WhenOp>(*context);
    attach<GetStageOp, GetLoopsOp>(*context);
    attach<SplitOp, FuseOp, ReorderOp, AddUnitLoopOp>(*context);
    attach<MergeOp, PartitionOp>(*context);
    attach<BindOp, VectorizeOp, UnrollOp, ParallelOp, AssumeOp>(*context);
    attach<CacheReadOp, CacheWriteOp, SetScopeOp>(*context);
    attach<ComputeAtOp, ReverseComputeAtOp>(*context);
    attach<ComputeInlineOp, ReverseComputeInlineOp>(*context);
    attach<RFactorOp, DecomposeReductionOp>(*context);
    attach<AsMatmulOp, TensorizeOp, PipelineOp>(*context);
    attach<StorageAlignOp, TransformLayoutOp, FlattenOp, RollingBufferOp>(
        *context);
  });
}

LogicalResult sched::applyPrimitives(ScheduleOp schedule, func::FuncOp function,
                                     Target target) {
  if (countOps(schedule) - 1 > kMaxPrimitives)
    return Refuser(schedule.getLoc(), "apply this schedule")(
        "it may have at most " + Twine(kMaxPrimitives) + " primitives");
  if (failed(checkTarget(schedule, target)))
    return failure();
  // The expensive checks concern consumed handles, of which there are none.
  auto options = transform::TransformOptions().enableExpensiveChecks(false);
  return transform::applyTransforms(
      function, cast<transform::TransformOpInterface>(*schedule), {}, options,
      /*enforceToplevelTransformOp=*/false);
}
