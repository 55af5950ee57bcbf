//===- InPlace.cpp - A source that is its own target ----------------------===//
//
// Where a caller passes one buffer for both, the results stay the same if no
// load of the source sees a store to the target. So suppose that the two touch
// one element, and show that they are in one thread, with the load first.
//
//   R[i] = A[i] + 1          they meet only in one iteration: safe
//   R[i] = A[n - 1 - i]      other threads meet, or in one the store is first
//
//===----------------------------------------------------------------------===//

#include "Collision.h"
#include "ExecutionOrder.h"
#include "ThreadPair.h"

#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Memory/InPlace.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::loop::safety;

/// Whether `op` reaches `buffer` in a way that `Access` does not place in time.
static bool isOpaque(Operation *op, Value buffer) {
  if (isa<DimOp, StrideOp, AddressOp, ViewOp, func::ReturnOp>(op) ||
      llvm::none_of(op->getOperands(), [&](Value operand) {
        return getRootBuffer(operand) == buffer;
      }))
    return false;
  return !isa<LoadOp, StoreOp>(op);
}

/// The outermost loop or kernel around both, or null.
static Operation *findCommonNest(Operation *first, Operation *second) {
  Operation *nest = nullptr;
  for (Operation *op = first; op; op = op->getParentOp())
    if (isa<ForOp, KernelOp>(op) && op->isAncestor(second))
      nest = op;
  return nest;
}

static bool areOnOppositeSides(Operation *first, Operation *second) {
  Region *side = first->getParentRegion();
  while (!side->getParentOp()->isAncestor(second))
    side = side->getParentRegion();
  return isa<IfOp>(side->getParentOp()) &&
         !side->isAncestor(second->getParentRegion());
}

/// What tells apart the threads that may run both ops.
static SmallVector<Expr> getThreads(Operation *first, Operation *second) {
  SmallVector<Expr> ids;
  if (auto kernel = first->getParentOfType<KernelOp>();
      kernel && kernel->isAncestor(second)) {
    ids = getIds(kernel, kBlockAxes);
    ids.append(getIds(kernel, kThreadAxes));
  }
  for (ForOp loop : getLoopsAround(first))
    if (loop.getKind() == LoopKind::Parallel && loop->isAncestor(second))
      ids.push_back(Expr::of(Value(loop.getIndex())));
  return ids;
}

static StringRef findObstacle(const Run &store, const Run &load, Proof &proof) {
  constexpr StringLiteral kStale =
      "an element may be read after it is overwritten";
  Operation *nest = findCommonNest(store.op, load.op);
  if (!nest)
    return areOnOppositeSides(store.op, load.op) ||
                   getOrderingCases(store.op, load.op,
                                    [](ForOp) { return Expr(0); })
                       .empty()
               ? ""
               : StringRef(kStale);
  Collision collision(store, load, nest, proof);
  SmallVector<Expr> ids = getThreads(store.op, load.op);
  if (!collision.agreesOn(ids))
    return "one thread may overwrite an element that another reads";
  auto getLead = [&](ForOp loop) {
    Expr index = Expr::of(Value(loop.getIndex()));
    return collision.inSecond(index) - index;
  };
  for (ArrayRef<Condition> order : getOrderingCases(store.op, load.op, getLead))
    if (!neverHolds(collision.facts, order))
      return kStale;
  return "";
}

/// Works on a copy of `function` in which the source stands for the target.
static StringRef findObstacle(func::FuncOp function, const AliasPair &pair,
                              const RowCrossers &crossers) {
  if (function
          .walk([&](Operation *op) {
            return WalkResult(failure(isOpaque(op, pair.source) ||
                                      isOpaque(op, pair.target)));
          })
          .wasInterrupted())
    return "an op other than a load or a store touches one of them";
  Facts facts = Facts::atLaunch(function);
  if (pair.source.getType() != pair.target.getType() ||
      !llvm::all_of(
          llvm::zip_equal(getSizes(pair.source), getSizes(pair.target)),
          [&](const auto &sizes) {
            return facts.proves(
                Condition::eq(std::get<0>(sizes), std::get<1>(sizes)));
          }))
    return "the code sees the two in different shapes";

  IRMapping copies;
  OwningOpRef<func::FuncOp> merged =
      cast<func::FuncOp>(function->clone(copies));
  Value buffer = copies.lookup(pair.source);
  RowCrossers copiedCrossers;
  for (Operation *op : crossers)
    copiedCrossers.insert(copies.lookup(op));
  // A run of loads may start with one of the target, in the same block.
  DenseSet<Block *> readsSource;
  for (Operation *op : findAccessOps(buffer))
    readsSource.insert(op->getBlock());
  copies.lookup(pair.target).replaceAllUsesWith(buffer);

  FactsCache places;
  Proof proof(/*isRequired=*/false, /*refusesGaps=*/false, places);
  for (ArrayRef<Run> runs : collectRuns(*merged, copiedCrossers, proof,
                                        [&](Value it) { return it == buffer; }))
    for (const Run &store : runs)
      for (const Run &load : runs)
        if (store.isWrite && !load.isWrite &&
            readsSource.contains(load.op->getBlock()))
          if (StringRef obstacle = findObstacle(store, load, proof);
              !obstacle.empty())
            return obstacle;
  return "";
}

void safety::proveInPlace(Operation *op, const RowCrossers &crossers) {
  auto function = dyn_cast<func::FuncOp>(op);
  if (!function || AliasPair::allOf(function).empty())
    return;
  auto obstacles =
      llvm::map_to_vector(AliasPair::allOf(function), [&](AliasPair pair) {
        return findObstacle(function, pair, crossers);
      });
  kAliasObstacles.set(function, Builder(function).getStrArrayAttr(obstacles));
}
