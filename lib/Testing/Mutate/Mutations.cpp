//===- Mutations.cpp - The ways to damage a kernel ------------------------===//

#include "Mutations.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::mutate;

/// The launcher's tests for a version are guards too.
static size_t countGuards(Operation *op) {
  auto branch = dyn_cast<IfOp>(op);
  return branch ? branch.getConditions().size() : 0;
}

static void dropGuard(Operation *op, size_t way) {
  auto branch = cast<IfOp>(op);
  SmallVector<Condition> conditions = branch.getConditions();
  conditions.erase(conditions.begin() + way);
  if (conditions.empty())
    return inlineBranch(branch, branch.getThenBlock());
  branch.setConditions(conditions);
}

/// The bounds that can be moved: a loop's lower and upper, a launch's extents,
/// and each condition of a guard.
static size_t countBounds(Operation *op) {
  if (isa<ForOp, KernelOp>(op))
    return cast<IndexedOp>(op).getContents().exprs.size();
  return countGuards(op);
}

template <int64_t Outward>
static void moveBound(Operation *op, size_t way) {
  auto indexed = cast<IndexedOp>(op);
  Contents contents = indexed.getContents();
  Expr &bound =
      isa<IfOp>(op) ? contents.conditions[way].expr : contents.exprs[way];
  bound = bound + (isa<ForOp>(op) && way == 0 ? -Outward : Outward);
  indexed.setContents(contents);
}

/// The bytes that an access claims, and nothing for another op.
static std::optional<int64_t> getClaim(Operation *op) {
  if (auto access = dyn_cast<MemoryAccessOp>(op))
    return access.getAlign().value_or(getScalarBytes(access.getMovedType()));
  return std::nullopt;
}

static size_t countNarrowClaims(Operation *op) {
  return getClaim(op).value_or(kMaxAccessBytes) < kMaxAccessBytes ? 1 : 0;
}

static void raiseAlignment(Operation *op, size_t) {
  cast<MemoryAccessOp>(op).setAlign(2 * *getClaim(op));
}

template <typename... Ops>
static size_t countIfOneOf(Operation *op) {
  return isa<Ops...>(op) ? 1 : 0;
}

static void erase(Operation *op, size_t) { op->erase(); }

/// Each end of a loop, either way.
static size_t countLoopEnds(Operation *op) { return isa<ForOp>(op) ? 3 : 0; }

static void changeExtent(Operation *op, size_t way) {
  (way == 2 ? moveBound<1> : moveBound<-1>)(op, way > 0);
}

constexpr size_t kWaysOfBinding = 4;

static size_t countBindings(Operation *op) {
  auto stage = dyn_cast<StageOp>(op);
  return stage ? stage.getReduces().size() * kWaysOfBinding : 0;
}

static void changeBinding(Operation *op, size_t way) {
  auto stage = cast<StageOp>(op);
  SmallVector<Axis> axes = stage.getAxes();
  size_t axis = way / kWaysOfBinding;
  Expr &binding = axes[axis].binding;
  const Expr changed[kWaysOfBinding] = {binding + 1, binding * 2,
                                        floorDiv(binding, 2),
                                        axes[(axis + 1) % axes.size()].binding};
  binding = changed[way % kWaysOfBinding];
  stage.setAxes(axes);
}

/// A region is what a stage's `where` leaves of its domain, or the window of a
/// temporary that an access sees.
static size_t countRegionEdges(Operation *op) {
  if (auto stage = dyn_cast<StageOp>(op))
    return 2 * stage.getConditions().size();
  std::optional<Access> access = Access::of(op);
  return access && getRootBuffer(access->buffer).getDefiningOp<AllocOp>()
             ? 2 * access->indices.size()
             : 0;
}

static void moveRegion(Operation *op, size_t way) {
  auto indexed = cast<IndexedOp>(op);
  Contents contents = indexed.getContents();
  Expr &edge = isa<StageOp>(op) ? contents.conditions[way / 2].expr
                                : contents.exprs[way / 2];
  edge = edge + (way % 2 ? 1 : -1);
  indexed.setContents(contents);
}

static Operation *getNextNest(Operation *op) {
  if (!isa<ForOp, StageOp>(op))
    return nullptr;
  do
    op = op->getNextNode();
  while (op && !isa<ForOp, StageOp>(op));
  return op;
}

static size_t countNextNests(Operation *op) { return getNextNest(op) ? 1 : 0; }

static void swapNests(Operation *op, size_t) { op->moveAfter(getNextNest(op)); }

/// An init's stores, also where it has become a stage of its own.
static size_t countInitChanges(Operation *op) {
  auto stage = dyn_cast_if_present<StageOp>(op->getParentOp());
  auto store = dyn_cast<StoreOp>(op);
  if (!store || !stage ||
      (op->getParentRegion() != &stage.getInit() &&
       !stage.getStageName().contains(".init")))
    return 0;
  return store.getValue().getType().isIntOrFloat() ? 2 : 1;
}

static void changeInit(Operation *op, size_t way) {
  if (way == 0)
    return op->erase();
  auto store = cast<StoreOp>(op);
  OpBuilder builder(op);
  store.getValueMutable().assign(arith::ConstantOp::create(
      builder, op->getLoc(), builder.getOneAttr(store.getValue().getType())));
}

ArrayRef<Mutation> mutate::getMutations() {
  using enum Phase;
  static constexpr Mutation kMutations[] = {
      {Scheduled, "Change a loop's extent", countLoopEnds, changeExtent},
      {Scheduled, "Change an axis mapping", countBindings, changeBinding},
      {Scheduled, "Move a region", countRegionEdges, moveRegion},
      {Scheduled, "Swap two stages", countNextNests, swapNests},
      {Scheduled, "Drop or change an init", countInitChanges, changeInit},
      {Lowered, "Drop a guard", countGuards, dropGuard},
      {Lowered, "Widen a bound by one", countBounds, moveBound<1>},
      {Lowered, "Narrow a bound by one", countBounds, moveBound<-1>},
      {Lowered, "Raise an alignment", countNarrowClaims, raiseAlignment},
      {Lowered, "Remove a barrier", countIfOneOf<gpu::BarrierOp>, erase},
  };
  return kMutations;
}

size_t Mutation::countWaysIn(Operation *scope) const {
  size_t ways = 0;
  scope->walk([&](Operation *op) { ways += countWays(op); });
  return ways;
}

void Mutation::applyIn(Operation *scope, size_t way) const {
  scope->walk([&](Operation *op) {
    if (size_t own = countWays(op); way >= own) {
      way -= own;
      return WalkResult::advance();
    }
    apply(op, way);
    return WalkResult::interrupt();
  });
}
