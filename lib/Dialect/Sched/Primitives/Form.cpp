//===- Form.cpp - The loop IR that primitives work on ---------------------===//

#include "Form.h"

#include "Marks.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// On a function, from `beginPrimitives` to `endPrimitives`.
constexpr StringLiteral kBegun = "sched.begun";
/// On a nest that primitives leave alone, and only order others against.
constexpr StringLiteral kOpaque = "sched.opaque";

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
  Operation *faulty = root->hasAttr(kOpaque) ? findFaulty(root) : nullptr;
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
  stage->setAttr(kScheduledAt, LocationAttr(stage.getLoc()));
  setFlag(stage, kPartial);
  setFlag(stage, kRepeats);
  for (Value buffer : getWrittenBuffers(stage))
    if (auto alloc = buffer.getDefiningOp<AllocOp>())
      setFlag(alloc, kCarried);
}

static void removeAttributes(func::FuncOp function) {
  function.walk([](Operation *op) {
    for (StringRef name : {kOwner, kScheduledAt, kPartial, kRepeats, kFactored,
                           kCarried, kBegun, kOpaque})
      op->removeAttr(name);
  });
}

LogicalResult sched::beginPrimitives(func::FuncOp function, Location loc) {
  Refuser refuse(loc, "schedule '" + function.getName() + "'");
  if (!function.getBody().hasOneBlock())
    return refuse("its body must be one block");
  removeAttributes(function);
  for (Operation &root : function.front()) {
    setFlag(&root, kOpaque, findFaulty(&root) != nullptr);
    for (StageOp stage : getStages(&root))
      if (root.hasAttr(kOpaque) || !isUnscheduled(stage))
        assumeNothingOf(stage);
  }
  setFlag(function, kBegun);
  return success();
}

bool sched::hasBegunPrimitives(func::FuncOp function) {
  return function->hasAttr(kBegun);
}

LogicalResult sched::endPrimitives(func::FuncOp function) {
  LogicalResult settled = settleMarks(function);
  removeAttributes(function);
  return settled;
}
