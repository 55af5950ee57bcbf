//===- Handles.cpp - The loops and stages behind handles ------------------===//

#include "../Utils/LoopNest.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

using transform::TransformState;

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
  checkInvariant(llvm::hasSingleElement(state.getPayloadOps(handle)),
                 "a handle stands for one stage");
  return cast<StageOp>(*state.getPayloadOps(handle).begin());
}

ForOp Handles::getLoop(Value handle) const {
  checkInvariant(llvm::hasSingleElement(state.getPayloadOps(handle)),
                 "a handle stands for one loop");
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
  defined.push_back(payload);
}

SmallVector<Operation *> Handles::getTouched() const {
  SmallVector<Operation *> touched = defined;
  for (Value handle : primitive->getOperands())
    llvm::append_range(touched, state.getPayloadOps(handle));
  return touched;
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

LogicalResult Handles::checkLive() const {
  for (Value handle : primitive->getOperands()) {
    auto [cause, description] = StaleHandles::of(state).lookup(handle);
    // In a loop of a sequence, a stale handle may be defined anew.
    if (!cause || !state.getPayloadOps(handle).empty())
      continue;
    Refuser refuse(primitive->getLoc(), "use this stale handle");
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
