//===- Interpreter.cpp - Primitives as transform ops ----------------------===//
//
// Upstream's interpreter maps handles to loops and stages. Around each
// primitive this adds what all have in common: no operand may be stale, and the
// result must stay within the limits of size.
//
//===----------------------------------------------------------------------===//

#include "Form.h"
#include "Marks.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;
using transform::TransformState;

constexpr int64_t kMaxPrimitives = 1024;

namespace selvage::sched {
/// The primitive that used up each stale handle.
struct StaleHandles : TransformState::Extension {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(StaleHandles)

  explicit StaleHandles(TransformState &state) : Extension(state) {}

  static DenseMap<Value, Operation *> &of(TransformState &state) {
    auto *found = state.getExtension<StaleHandles>();
    return (found ? *found : state.addExtension<StaleHandles>()).causes;
  }

  DenseMap<Value, Operation *> causes;
};
} // namespace selvage::sched

func::FuncOp Handles::getFunction() const {
  return cast<func::FuncOp>(state.getTopLevel());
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
      if (primitive->isBeforeInBlock(user))
        uses.push_back(user);
  return uses;
}

void Handles::define(Value result, Operation *payload) {
  results.set(cast<OpResult>(result), {payload});
}

void Handles::erase(Operation *payload) {
  payload->walk([&](Operation *op) {
    for (Value handle : getHandles(state, op))
      StaleHandles::of(state)[handle] = primitive;
  });
  rewriter.eraseOp(payload);
}

static LogicalResult checkOperands(Operation *op, TransformState &state) {
  for (OpOperand &operand : op->getOpOperands()) {
    Operation *cause = StaleHandles::of(state).lookup(operand.get());
    if (!cause)
      continue;
    bool isLoop = isa<LoopHandleType>(operand.get().getType());
    Refuser refuse(op->getLoc(), "use the handle that is operand " +
                                     Twine(operand.getOperandNumber()));
    return refuse(isLoop ? "its loop no longer exists; take a new handle from "
                           "the primitive that replaced it, or 'sched.loops'"
                         : "its stage no longer exists",
                  cause->getLoc(),
                  "used up by this '" + cause->getName().getStringRef() + "'");
  }
  return success();
}

static DiagnosedSilenceableFailure diagnosed(bool isSuccess) {
  return isSuccess ? DiagnosedSilenceableFailure::success()
                   : DiagnosedSilenceableFailure::definiteFailure();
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
    return diagnosed(
        succeeded(checkOperands(op, state)) &&
        succeeded(sched::apply(cast<OpType>(op), handles)) &&
        succeeded(checkLimits(handles.getFunction(), op->getLoc())));
  }
};

struct Sequence
    : transform::TransformOpInterface::ExternalModel<Sequence, ScheduleOp> {
  DiagnosedSilenceableFailure apply(Operation *op,
                                    transform::TransformRewriter &,
                                    transform::TransformResults &,
                                    TransformState &state) const {
    auto schedule = cast<ScheduleOp>(op);
    auto scope = state.make_region_scope(schedule.getRegion());
    if (failed(state.mapBlockArguments(schedule.getBody()->getArgument(0),
                                       {state.getTopLevel()})))
      return diagnosed(false);
    for (Operation &primitive : *schedule.getBody()) {
      auto transform = dyn_cast<transform::TransformOpInterface>(primitive);
      if (!transform)
        return emitDefiniteFailure(primitive.getLoc())
               << "'" << primitive.getName() << "' cannot be applied";
      if (failed(state.applyTransform(transform).checkAndReport()))
        return diagnosed(false);
    }
    return diagnosed(true);
  }
};
} // namespace

template <typename... OpTypes>
static void attach(MLIRContext &context) {
  (OpTypes::template attachInterface<Primitive<OpTypes>>(context), ...);
}

void sched::registerPrimitives(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, SchedDialect *) {
    ScheduleOp::attachInterface<Sequence>(*context);
    attach<GetStageOp, GetLoopsOp>(*context);
    attach<SplitOp, FuseOp, ReorderOp, MergeOp, PartitionOp>(*context);
    attach<BindOp, VectorizeOp, UnrollOp, ParallelOp, AssumeOp>(*context);
    attach<CacheReadOp, CacheWriteOp, SetScopeOp>(*context);
    attach<ComputeAtOp, ReverseComputeAtOp>(*context);
    attach<ComputeInlineOp, ReverseComputeInlineOp>(*context);
    attach<RFactorOp, DecomposeReductionOp>(*context);
    attach<StorageAlignOp, TransformLayoutOp, RollingBufferOp>(*context);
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
