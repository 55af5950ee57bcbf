//===- RowEnds.cpp - Vector loops at the end of a row ---------------------===//
//
// A warp waits for its slowest thread, which is the one whose vector is cut
// short and runs as scalars. Two things shorten that wait. A thread with no
// active lane skips the loop. And an elementwise body computes whole vectors,
// so that only its accesses are scalar, and all its loads are in flight at
// once:
//
//   for v: if (i + v < n)           if (i < n) for v:
//     y[i + v] = f(x[i + v])   =>     a = if (i + v < n) x[i + v] else 0
//                                     b = f(a)
//                                     if (i + v < n) y[i + v] = b
//
// With n = 10 and 4 lanes, the thread at i = 8 loads 2 elements, computes 4 and
// stores 2. The thread at i = 12 does nothing.
//
// In a batch of vectors of a peeled row, a short vector is even loaded whole,
// with lanes of the row beside it that nothing uses. All loads of the batch are
// then issued before the first is needed:
//
//   for b, v:                       for b, v:
//     if (0 <= j < n)          =>     a = if (the vector lies in x) x[i, j]
//       c[j] = x[i, j]                    else if (0 <= j < n) x[i, j]
//                                     if (0 <= j < n) c[j] = a
//
//===----------------------------------------------------------------------===//

#include "RowEnds.h"

#include "../Records.h"
#include "ContiguousRuns.h"
#include "SplitAccess.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Memory/Region.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// With less arithmetic, a scalar copy of it costs less than the second guard.
constexpr int64_t kLeastArithmetic = 3;

/// The guard that is the whole body of `loop`, or of the vector loops that are
/// perfectly nested in it.
static IfOp findGuard(ForOp loop) {
  if (!llvm::hasSingleElement(*loop.getBody()))
    return {};
  Operation *only = &loop.getBody()->front();
  if (auto inner = dyn_cast<ForOp>(only))
    return inner.getKind() == LoopKind::Vectorize ? findGuard(inner) : IfOp();
  auto guard = dyn_cast<IfOp>(only);
  return guard && !guard.getElseBlock() ? guard : IfOp();
}

/// Adds to `any` conditions that hold if some iteration of `loop` passes
/// `guard`. Gives whether they are also sufficient.
static bool findAnyIteration(ForOp loop, IfOp guard,
                             SmallVectorImpl<Condition> &any) {
  auto varies = [&](Value value) { return isDefinedInside(value, loop); };
  Facts facts = Facts::at(guard);
  bool isExact = guard->getParentOp() == loop;
  SmallVector<Expr> rising, falling;
  for (const Condition &condition : guard.getConditions()) {
    if (llvm::none_of(condition.expr.getValues(), varies)) {
      any.push_back(condition);
      continue;
    }
    auto line = condition.expr.asLinearIn(loop.getIndex());
    if (!line || condition.isEquality) {
      isExact = false;
      continue;
    }
    std::optional<Expr> most = getBounds(condition.expr, varies, facts).upper;
    if (most)
      any.push_back({*most});
    if (most && line->first == Expr(1))
      rising.push_back(line->second);
    else if (most && line->first == Expr(-1))
      falling.push_back(line->second);
    else
      isExact = false;
  }
  if (isExact)
    for (const Expr &lower : rising)
      for (const Expr &upper : falling)
        any.push_back({lower + upper});
  return isExact;
}

/// Whether `guard` holds an elementwise body: loads, then arithmetic that may
/// be speculated, and stores that no load follows.
static bool isMap(IfOp guard, ForOp loop) {
  int64_t arithmetic = 0;
  bool hasStored = false;
  for (Operation &op : guard.getThenBlock()->without_terminator()) {
    if (auto load = dyn_cast<LoadOp>(op)) {
      if (hasStored || isa<IndexType>(load.getType()) ||
          llvm::any_of(op.getOperands(), [&](Value operand) {
            return isDefinedInside(operand, guard);
          }))
        return false;
    } else if (isa<StoreOp>(op)) {
      hasStored = true;
    } else if (!isa<StepOp>(op)) {
      // An index that is out of range might not fit the kernel's index width.
      if (!isSafeOnAnyValues(&op) || op.getNumRegions() != 0 ||
          isa<IndexOp>(op))
        return false;
      arithmetic += !isa<arith::ConstantOp>(op);
    }
  }
  return arithmetic >= kLeastArithmetic && findCarriedConflicts(loop).empty();
}

/// Moves `loads` out of `guard`, into a branch of their own on its conditions.
static IfOp fetchAhead(IfOp guard, ArrayRef<LoadOp> loads) {
  OpBuilder builder(guard);
  auto types = llvm::map_to_vector(
      loads, [](LoadOp load) -> Type { return load.getType(); });
  auto fetch = IfOp::create(builder, guard.getLoc(), guard.getConditions(),
                            /*withElse=*/true, types);
  Operation *found = fetch.getThenBlock()->getTerminator();
  Operation *zeros = fetch.getElseBlock()->getTerminator();
  builder.setInsertionPoint(zeros);
  for (LoadOp load : loads) {
    load.getValue().replaceAllUsesWith(
        fetch.getResult(found->getNumOperands()));
    load->moveBefore(found);
    found->insertOperands(found->getNumOperands(), load.getValue());
    zeros->insertOperands(
        zeros->getNumOperands(),
        arith::ConstantOp::create(builder, load.getLoc(),
                                  builder.getZeroAttr(load.getType()))
            .getResult());
  }
  // A lane that is stored must not have taken the zeros.
  LoadOp first = loads.front();
  recordRuns(getDisplayName(first.getBuffer()) + ".fetch", fetch,
             guard.getConditions(), first);
  return fetch;
}

/// Moves the arithmetic out of `guard`, and gives the loads a guard of their
/// own. A loop-invariant load needs none, since some iteration is known to run.
static void narrowGuard(IfOp guard, ForOp loop) {
  SmallVector<LoadOp> loads;
  SmallVector<Operation *> others;
  for (Operation &op : guard.getThenBlock()->without_terminator()) {
    if (isa<LoadOp>(op) &&
        llvm::is_contained(op.getOperands(), loop.getIndex()))
      loads.push_back(cast<LoadOp>(op));
    else if (!isa<StoreOp, StepOp>(op))
      others.push_back(&op);
  }
  if (!loads.empty())
    fetchAhead(guard, loads);
  for (Operation *op : others)
    op->moveBefore(guard);
}

/// Whether the iterations of `lanes` make `load` 16 bytes of an input, at
/// indices that nothing in that loop computes.
static bool readsInputVectors(LoadOp load, ForOp lanes) {
  return mayOverread(load.getBuffer()) && load.getType().isIntOrFloat() &&
         lanes.getLower() == Expr(0) &&
         lanes.getExtent() == Expr(getLanesPerVector(load.getType())) &&
         llvm::none_of(load->getOperands(), [&](Value operand) {
           return operand != lanes.getIndex() &&
                  isDefinedInside(operand, lanes);
         });
}

/// The offset from which `load` reads an aligned vector, if it does, and its
/// buffer has other rows to read on into.
static std::optional<Expr> findAlignedStart(LoadOp load, ForOp lanes) {
  Access access = *Access::of(load);
  Facts facts = Facts::at(lanes);
  auto line = access.getOffset().asLinearIn(lanes.getIndex());
  int64_t vectorLanes = getLanesPerVector(access.type);
  if (access.indices.size() < 2 || !line || line->first != Expr(1) ||
      facts.getCongruence(Expr::address(access.buffer) + line->second)
              .getAlignment(vectorLanes) < vectorLanes)
    return std::nullopt;
  return line->second;
}

/// Loads the whole vector from `start` on ahead of `guard`, where `any` holds
/// and the vector lies inside the buffer.
static void loadWhole(LoadOp load, const Expr &start, IfOp guard, ForOp lanes,
                      SmallVector<Condition> any) {
  IfOp fetch = fetchAhead(guard, load);
  Access access = *Access::of(load);
  any.append({Condition::ge(start, 0),
              Condition::le(start + lanes.getExtent(),
                            product(getSizes(access.buffer)))});
  ImplicitLocOpBuilder builder(load.getLoc(), fetch);
  auto test = IfOp::create(builder, any, /*withElse=*/true, access.type);
  fetch->replaceAllUsesWith(test);
  fetch->moveBefore(test.getElseBlock()->getTerminator());
  test.getElseBlock()->getTerminator()->setOperands(fetch.getResults());

  builder.setInsertionPointToStart(test.getThenBlock());
  auto owed = IfOp::create(builder, guard.getConditions());
  OpBuilder::atBlockBegin(owed.getThenBlock()).clone(*load->getPrevNode());
  SmallVector<Expr> indices(access.indices.size());
  indices.back() = access.getOffset();
  test.getThenBlock()->getTerminator()->setOperands(
      LoadOp::create(builder, access.buffer, indices, access.type).getValue());
}

/// Whether the body of `guard` gains from loads that run ahead of it.
static bool gainsFromEarlyLoads(IfOp guard) {
  auto body = guard.getThenBlock()->without_terminator();
  if (llvm::all_of(body, llvm::IsaPred<LoadOp, StoreOp, StepOp>))
    return true;
  // Each lane's index would stay in a register meanwhile. And a test against a
  // run-time size makes every question on the other side slow to answer.
  return llvm::none_of(body, llvm::IsaPred<IndexOp, arith::IndexCastOp>) &&
         llvm::all_of(collectAccesses(guard), [](const Access &access) {
           return cast<MemRefType>(access.buffer.getType()).hasStaticShape();
         });
}

/// For the `guard` of a batch of vectors, if their row is peeled.
static void loadBatchAhead(IfOp guard) {
  auto lanes = cast<ForOp>(guard->getParentOp());
  auto isPeeled = [](const Condition &it) {
    return it.expr.contains(isPeelOffset);
  };
  SmallVector<Condition> any;
  if (llvm::none_of(guard.getConditions(), isPeeled) ||
      !gainsFromEarlyLoads(guard) || !hasCostlyEdges(guard) ||
      !findAnyIteration(lanes, guard, any))
    return;
  any = dropImplied(any, Facts::at(lanes));
  for (LoadOp load : llvm::to_vector(guard.getThenBlock()->getOps<LoadOp>())) {
    if (!readsInputVectors(load, lanes))
      continue;
    if (std::optional<Expr> start = findAlignedStart(load, lanes))
      loadWhole(load, *start, guard, lanes, any);
    else
      fetchAhead(guard, load);
  }
}

void loop::optimizeRowEnds(ForOp loop) {
  IfOp guard = findGuard(loop);
  if (!guard || !loop.getExtent().asConstant())
    return;
  SmallVector<Condition> any;
  bool isExact = findAnyIteration(loop, guard, any);
  Facts facts = Facts::at(loop);
  llvm::erase_if(any, [&](const Condition &it) { return facts.proves(it); });
  if (!any.empty()) {
    OpBuilder builder(loop);
    loop->moveBefore(IfOp::create(builder, loop.getLoc(), any)
                         .getThenBlock()
                         ->getTerminator());
  }
  if (isExact && isMap(guard, loop))
    narrowGuard(guard, loop);
  else if (guard->getParentOp() != loop)
    loadBatchAhead(guard);
}
