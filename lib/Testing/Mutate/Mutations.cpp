//===- Mutations.cpp - The ways to damage a kernel ------------------------===//

#include "Mutations.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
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

ArrayRef<Mutation> mutate::getMutations() {
  static constexpr Mutation kMutations[] = {
      {"Drop a guard", countGuards, dropGuard},
      {"Widen a bound by one", countBounds, moveBound<1>},
      {"Narrow a bound by one", countBounds, moveBound<-1>},
      {"Raise an alignment", countNarrowClaims, raiseAlignment},
      {"Remove a barrier", countIfOneOf<gpu::BarrierOp>, erase},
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
