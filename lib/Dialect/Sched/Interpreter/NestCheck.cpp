//===- NestCheck.cpp - The loop IR that primitives work on ----------------===//

#include "NestCheck.h"

#include "../Primitives/LoopKinds.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// What keeps `op` from being scheduled, or nothing.
static StringRef findFault(Operation *op) {
  auto loop = dyn_cast<ForOp>(op);
  if (!loop && !isa<StageOp>(op))
    return isa<ForOp>(op->getParentOp())
               ? "a loop may hold only loops and stages"
               : "";
  if (!isa<ForOp, func::FuncOp>(op->getParentOp()))
    return "a loop or a stage may stand only in a loop or the function";
  if (!loop)
    return "";
  if (loop.getLower() != Expr(0))
    return "each loop must start at 0";
  if (llvm::any_of(loop.getIndex().getUsers(), [](Operation *user) {
        return user->getParentOfType<StageOp>();
      }))
    return "a stage's body must use its axes, and not the loops around it";
  return "";
}

/// The first op of `nest`, outside the stages' bodies, that has a fault.
static Operation *findFaulty(Operation *nest) {
  Operation *faulty = nullptr;
  nest->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!faulty && !findFault(op).empty())
      faulty = op;
    return isa<StageOp>(op) ? WalkResult::skip() : WalkResult::advance();
  });
  return faulty;
}

LogicalResult sched::checkForm(Operation *payload, const Refuser &refuse) {
  Operation *root = getRoot(payload);
  if (payload->getParentOfType<StageOp>())
    return refuse("that loop is a part of a stage's body");
  Operation *faulty = kOpaque.isOn(root) ? findFaulty(root) : nullptr;
  return faulty ? refuse(findFault(faulty), faulty->getLoc(), "see here")
                : success();
}

/// Whether `stage` is alone in serial loops that are its axes.
static bool isUnscheduled(StageOp stage) {
  Loops loops = getLoopsAround(stage);
  SmallVector<Axis> axes = stage.getAxes();
  if (loops.size() != axes.size() ||
      getBranch(stage).size() != stage.getConditions().size())
    return false;
  return llvm::all_of(llvm::zip_equal(loops, axes), [](auto pair) {
    auto [loop, axis] = pair;
    return llvm::hasSingleElement(*loop.getBody()) &&
           loop.getKind() == LoopKind::Serial &&
           axis.binding == indexOf(loop) && axis.extent == loop.getExtent() &&
           !usesLoop(axis.extent);
  });
}

static void assumeNothingOf(StageOp stage) {
  kScheduledAt.set(stage, LocationAttr(stage.getLoc()));
  kPartial.mark(stage);
  kRepeats.mark(stage);
  for (Value buffer : getWrittenBuffers(stage))
    if (auto alloc = buffer.getDefiningOp<AllocOp>())
      kCarried.mark(alloc);
}

static void removeAttributes(func::FuncOp function) {
  function.walk([](Operation *op) {
    for (StringRef name :
         {kOwner.name, kScheduledAt.name, kPartial.name, kRepeats.name,
          kFactored.name, kCarried.name, kBegun.name, kOpaque.name})
      op->removeDiscardableAttr(name);
  });
}

LogicalResult sched::beginPrimitives(func::FuncOp function, Location loc) {
  Refuser refuse(loc, "schedule '" + function.getName() + "'");
  if (!function.getBody().hasOneBlock())
    return refuse("its body must be one block");
  removeAttributes(function);
  for (Operation &root : function.front()) {
    kOpaque.mark(&root, findFaulty(&root) != nullptr);
    for (StageOp stage : getStages(&root))
      if (kOpaque.isOn(&root) || !isUnscheduled(stage))
        assumeNothingOf(stage);
  }
  kBegun.mark(function);
  return success();
}

bool sched::hasBegunPrimitives(func::FuncOp function) {
  return kBegun.isOn(function);
}

LogicalResult sched::endPrimitives(func::FuncOp function) {
  LogicalResult settled = settleMarks(function);
  removeAttributes(function);
  return settled;
}
