//===- AccessOrder.cpp - Whether a change keeps accesses in order ---------===//

#include "AccessOrder.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

Neighbours::Neighbours(Operation *op) {
  for (Access &access : collectAccesses(op->getParentOfType<func::FuncOp>()))
    if (!op->isAncestor(access.op))
      (standsBefore(access.op, op) ? before : after)
          .push_back(std::move(access));
}

bool sched::conflicts(const Access &a, const Access &b) {
  return a.buffer == b.buffer && (a.isWrite || b.isWrite);
}

const Access *sched::findConflicting(ArrayRef<Access> accesses,
                                     ArrayRef<Access> others) {
  for (const Access &access : accesses)
    for (const Access &other : others)
      if (conflicts(access, other))
        return &access;
  return nullptr;
}

std::string sched::describeOwner(const Access &access) {
  StageOp stage = access.getStage();
  return stage ? describe(stage) : "the function";
}

std::string sched::describe(const Access &access) {
  return describeOwner(access) + (access.isWrite ? " writes " : " reads ") +
         describe(access.buffer) + " here";
}

bool sched::isInInit(const Access &access) {
  StageOp stage = access.getStage();
  return stage && stage.getInit().isAncestor(access.op->getParentRegion());
}

/// Whether `a` runs before `b` within one iteration of the loops around both.
static bool runsFirst(const Access &a, const Access &b) {
  Operation *first = getRunPoint(a);
  Operation *second = getRunPoint(b);
  if (first == second)
    return a.getStage() != b.getStage() || standsBefore(a.op, b.op);
  return first->isAncestor(second) || standsBefore(first, second);
}

bool sched::mayPrecede(const Access &a, const Access &b) {
  Loops common = getCommonLoops(getRunPoint(a), getRunPoint(b));
  if (common.empty())
    return runsFirst(a, b);
  Overlap overlap(a, b, common.front());
  Conditions path;
  for (ForOp loop : common) {
    Expr inSecond = overlap.inSecond(indexOf(loop));
    path.push_back(Condition::lt(indexOf(loop), inSecond));
    if (overlap.isPossible(path))
      return true;
    path.back() = Condition::eq(indexOf(loop), inSecond);
  }
  return runsFirst(a, b) && overlap.isPossible(path);
}

bool sched::mayCross(const Access &a, const Access &b, ArrayRef<ForOp> loops) {
  if (loops.empty())
    return false;
  Overlap overlap(a, b, loops.front());
  return llvm::any_of(loops, [&](ForOp loop) {
    return overlap.mayDiffer(indexOf(loop), indexOf(loop));
  });
}

static std::string describeReversal(const Access &early, const Access &late) {
  std::string element = "an element of " + describe(early.buffer);
  if (!late.isWrite)
    return describeOwner(late) + " would read " + element + " before " +
           describeOwner(early) + " has finished writing it";
  return describeOwner(late) + " would write " + element + " before " +
         describeOwner(early) + (early.isWrite ? " does" : " has read it");
}

LogicalResult sched::checkOrder(ArrayRef<Access> earlier,
                                ArrayRef<Access> later, Operation *moved,
                                const Refuser &refuse, StringRef advice) {
  for (const Access &early : earlier) {
    for (const Access &late : later) {
      if (!conflicts(early, late) || !mayPrecede(late, early))
        continue;
      const Access &other = moved->isAncestor(early.op) ? late : early;
      return refuse(describeReversal(early, late) + "; " + advice,
                    other.op->getLoc(), describe(other));
    }
  }
  return success();
}

bool sched::isSetByInit(StageOp stage, Value buffer) {
  return llvm::any_of(collectAccesses(stage), [&](const Access &access) {
    return access.isWrite && access.buffer == buffer && isInInit(access);
  });
}

bool sched::isIdempotent(StageOp stage) {
  if (failed(findAccumulators(stage)))
    return false;
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  return llvm::none_of(collectAccesses(stage), [&](const Access &access) {
    return !access.isWrite && outputs.contains(access.buffer) &&
           (isInInit(access) || !isSetByInit(stage, access.buffer));
  });
}

bool sched::mayRepeat(StageOp stage, ForOp scope) {
  if (!kRepeats.isOn(stage) || stage.getBody()->empty())
    return false;
  Operation *inside = &stage.getBody()->front();
  InstancePair pair(inside, inside, scope);
  for (const Axis &axis : stage.getAxes())
    pair.facts.assume(Condition::eq(axis.binding, pair.inSecond(axis.binding)));
  return llvm::any_of(getLoopsAround(stage), [&](ForOp loop) {
    return scope->isAncestor(loop) &&
           !pair.facts.excludes(
               Condition::lt(indexOf(loop), pair.inSecond(indexOf(loop))));
  });
}

FailureOr<Reduction> sched::makeOrderFree(StageOp stage,
                                          const Refuser &refuse) {
  if (FailureOr<Reduction> found = breakTiesByPosition(stage); succeeded(found))
    return found;
  return refuse("the iterations of " + describe(stage) +
                    " must run in order, since its body is not a known "
                    "reduction; leave the loops that it reduces over serial",
                stage.getLoc(), "its body is here");
}

bool sched::isVisible(Value buffer) {
  return !buffer.getDefiningOp<AllocOp>() || isReturned(buffer);
}

static bool isUsedOnlyIn(Value memref, ForOp loop) {
  return llvm::all_of(memref.getUsers(), [&](Operation *user) {
    if (auto view = dyn_cast<ViewOp>(user))
      return isUsedOnlyIn(view, loop);
    return loop->isAncestor(user);
  });
}

bool sched::isPrivateTo(Value buffer, ForOp loop) {
  auto alloc = buffer.getDefiningOp<AllocOp>();
  return alloc && !kCarried.isOn(alloc) && isUsedOnlyIn(buffer, loop);
}

/// Whether `late` needs a value or a precondition of `early`.
static bool needs(Operation *late, Operation *early) {
  return isa<RequireOp>(early) ||
         llvm::any_of(early->getUsers(),
                      [&](Operation *user) { return late->isAncestor(user); });
}

LogicalResult sched::hoistOpsBetween(Operation *first, Operation *last,
                                     const Refuser &refuse) {
  if (!first->isBeforeInBlock(last))
    return success();
  SmallVector<Operation *> staying;
  Accesses touched = collectAccesses(first);
  for (Operation &op : llvm::make_early_inc_range(llvm::make_range(
           std::next(first->getIterator()), last->getIterator()))) {
    Accesses own = collectAccesses(&op);
    if (findConflicting(own, touched) ||
        llvm::any_of(staying,
                     [&](Operation *old) { return needs(&op, old); })) {
      staying.push_back(&op);
      touched.append(own);
    } else {
      op.moveBefore(first);
    }
  }
  for (Operation *op : staying)
    if (needs(last, op))
      return refuse("it would run before a size or an index that it needs is "
                    "known to be valid",
                    op->getLoc(), "that is decided here");
  return success();
}

/// Whether each iteration of `loop` writes all of `buffer` that another stage
/// reads in it.
static bool isProducedEachIteration(Value buffer, ForOp loop) {
  auto alloc = buffer.getDefiningOp<AllocOp>();
  if (!alloc || kCarried.isOn(alloc))
    return false;
  return isPrivateTo(buffer, loop) ||
         llvm::count_if(getStages(loop), [&](StageOp stage) {
           return getWrittenBuffers(stage).contains(buffer);
         }) == 1;
}

LogicalResult sched::checkNewOrder(ArrayRef<ForOp> band, const NewOrder &order,
                                   const Refuser &refuse) {
  // Such a stage depends on itself only along the reduction of one output.
  llvm::SmallDenseSet<Operation *> pointwise;
  for (StageOp stage : getStages(band.back())) {
    if (failed(findAccumulators(stage)))
      continue;
    if (order.reordersReduction(stage) && failed(makeOrderFree(stage, refuse)))
      return failure();
    pointwise.insert(stage);
  }
  for (const auto &[first, second] : collectConflicts(band.front())) {
    bool isHarmless = first.getStage() == second.getStage()
                          ? pointwise.contains(first.getStage())
                          : isProducedEachIteration(first.buffer, band.back());
    if (isHarmless ||
        (!order.mayReverse(first, second) && !order.mayReverse(second, first)))
      continue;
    const Access &other = first.isWrite ? second : first;
    return refuse("two iterations that touch one element of " +
                      describe(first.buffer) +
                      " would change places; keep the order of the loops "
                      "along which it is updated",
                  other.op->getLoc(), describe(other));
  }
  return success();
}
