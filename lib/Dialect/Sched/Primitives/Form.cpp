//===- Form.cpp - The loop IR that primitives work on ---------------------===//

#include "Form.h"

#include "Marks.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr size_t kMaxDepth = 64;
/// Each round of `fuse` and `split` can double a stage's bindings.
constexpr int64_t kMaxAtoms = 1024;
/// On a function, from `beginPrimitives` to `endPrimitives`.
constexpr StringLiteral kBegun = "sched.begun";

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
  if (!llvm::all_of(loop.getIndex().getUsers(), llvm::IsaPred<ForOp, StageOp>))
    return "a stage's body must use its axes, and not the loops around it";
  return "";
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
    for (StringRef name :
         {kOwner, kScheduledAt, kPartial, kRepeats, kCarried, kBegun})
      op->removeAttr(name);
  });
}

LogicalResult sched::beginPrimitives(func::FuncOp function, Location loc) {
  Refuser refuse(loc, "schedule '" + function.getName() + "'");
  if (!function.getBody().hasOneBlock())
    return refuse("its body must be one block");
  WalkResult walk = function.walk([&](Operation *op) -> WalkResult {
    StringRef fault = op == function ? "" : findFault(op);
    return fault.empty() ? success() : refuse(fault, op->getLoc(), "see here");
  });
  if (walk.wasInterrupted())
    return failure();
  removeAttributes(function);
  for (StageOp stage : getStages(function))
    if (!isUnscheduled(stage))
      assumeNothingOf(stage);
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

static bool isWithinLimits(const Expr &expr) {
  int64_t atoms = 0;
  expr.walk([&](const Atom &) { ++atoms; });
  return atoms <= kMaxAtoms && !expr.hasOverflowed() &&
         llvm::all_of(expr.getTerms(), [](const Term &term) {
           return term.coefficient <= kMaxIndex &&
                  term.coefficient >= -kMaxIndex;
         });
}

LogicalResult sched::checkLimits(func::FuncOp function, Location loc) {
  Refuser refuse(loc, "apply this primitive");
  for (StageOp stage : getStages(function)) {
    Loops loops = getLoopsAround(stage);
    if (loops.size() > kMaxDepth)
      return refuse(describe(stage) + " would have more than " +
                    Twine(kMaxDepth) + " loops around it");
    Conditions all = stage.getDomain();
    for (ForOp loop : loops)
      all.push_back({loop.getExtent()});
    for (const Condition &condition : all)
      if (!isWithinLimits(condition.expr))
        return refuse("an index of " + describe(stage) + " would have over " +
                      Twine(kMaxAtoms) + " terms, or a step above 2^40");
  }
  return success();
}
