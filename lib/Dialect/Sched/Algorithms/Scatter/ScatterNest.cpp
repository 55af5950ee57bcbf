//===- ScatterNest.cpp - A scatter's stage in its plainest form -----------===//
//
// torch-mlir lists the coordinates of every element that it updates. Once that
// list is inlined, only one coordinate still comes from memory:
//
//   for f in 64:
//     T[index(i64(f / 16)), pos[0], index(i64(f % 16))] = X[f]
//
//   for f0 in 4, f1 in 16:
//     T[f0, pos[0], f1] = X[f0 * 16 + f1]
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Sched/Primitives/ScatterNest.h"

#include "../../Utils/AccessOrder.h"
#include "../../Utils/AccessPatterns.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr size_t kMaxLoops = 16;

/// The expression that `op` computes, where `Expr::of` does not see it.
static std::optional<Expr> readIndex(Operation *op) {
  if (op->getNumResults() != 1 || !op->getResult(0).getType().isIndex())
    return std::nullopt;
  if (auto cast = dyn_cast<arith::IndexCastOp>(op)) {
    if (auto inner = cast.getIn().getDefiningOp<arith::IndexCastOp>()) {
      Expr index = Expr::of(inner.getIn());
      unsigned bits = inner.getType().getIntOrFloatBitWidth();
      if (bits >= 64 ||
          Facts::at(op).proves({Condition::ge(index, 0),
                                Condition::le(index, llvm::maxIntN(bits))}))
        return index;
    }
    if (std::optional<int64_t> constant = getConstantIntValue(cast.getIn()))
      return Expr(*constant);
  }
  if (!isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(op))
    return std::nullopt;
  Expr lhs = Expr::of(op->getOperand(0)), rhs = Expr::of(op->getOperand(1));
  if (!Facts::at(op).proves({Condition::ge(lhs, 0), Condition::gt(rhs, 0)}))
    return std::nullopt;
  return isa<arith::DivSIOp, arith::DivUIOp>(op) ? floorDiv(lhs, rhs)
                                                 : mod(lhs, rhs);
}

/// Replaces each op of `block` by an equal one before it, unless it touches
/// what is `written`. A check that is made twice reports no more than once.
static void mergeTwins(Block &block, SmallVector<Operation *> earlier,
                       const llvm::SetVector<Value> &written) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    for (Region &region : op.getRegions())
      for (Block &inner : region)
        mergeTwins(inner, earlier, written);
    if (op.getNumResults() == 0 ||
        llvm::any_of(collectAccesses(&op), [&](const Access &access) {
          return written.contains(access.buffer);
        }))
      continue;
    Operation **twin = llvm::find_if(earlier, [&](Operation *other) {
      return OperationEquivalence::isEquivalentTo(
          &op, other, OperationEquivalence::IgnoreLocations);
    });
    if (twin == earlier.end()) {
      earlier.push_back(&op);
      continue;
    }
    op.replaceAllUsesWith(*twin);
    op.erase();
  }
}

void ScatterNest::simplify() {
  ForOp inner = loops.back();
  Facts facts = Facts::at(inner);
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    simplifyRegion(inner.getRegion(), facts);
    mergeTwins(*getBody(), {}, getWrittenBuffers(inner));
    getBody()->walk([&](Operation *op) {
      if (std::optional<Expr> index = readIndex(op)) {
        replaceIndex(op->getResult(0), *index);
        op->erase();
        hasChanged = true;
      }
    });
  }
}

/// Makes a loop for each extent, and gives a builder inside them.
OpBuilder ScatterNest::openLoops(Operation *next) {
  OpBuilder builder(next);
  loops.clear();
  for (const Expr &extent : extents) {
    loops.push_back(ForOp::create(builder, next->getLoc(), "i", extent));
    builder.setInsertionPointToStart(loops.back().getBody());
  }
  return builder;
}

static IRMapping cloneBody(ArrayRef<ForOp> loops, OpBuilder &builder,
                           ArrayRef<Expr> point) {
  IRMapping mapping;
  for (auto [listed, index] : llvm::zip_equal(loops, point)) {
    ForOp loop = listed;
    mapping.map(Value(loop.getIndex()),
                IndexOp::create(builder, loop.getLoc(), index).getValue());
  }
  for (Operation &op : *ForOp(loops.back()).getBody())
    builder.clone(op, mapping)->walk([](IndexedOp copy) {
      copy.setContents(copy.getContents());
    });
  return mapping;
}

IRMapping ScatterNest::cloneAt(OpBuilder &builder, ArrayRef<Expr> point) const {
  return cloneBody(loops, builder, point);
}

/// Splits a loop by a factor of its extent that a store divides its index by.
/// Gives whether there is one.
bool ScatterNest::unflatten() {
  Facts facts = Facts::at(loops.front());
  std::optional<size_t> axis;
  Expr outer, inner;
  auto consider = [&](const Atom &atom) {
    if (axis || (atom.getKind() != Atom::Kind::FloorDiv &&
                 atom.getKind() != Atom::Kind::Mod))
      return;
    const ForOp *loop = llvm::find_if(
        loops, [&](ForOp one) { return indexOf(one) == atom.getLhs(); });
    inner = facts.simplify(atom.getRhs());
    if (loop == loops.end() || !isKnownAtLaunch(inner, loops.front()))
      return;
    const Expr &extent = extents[loop - loops.begin()];
    outer =
        extent.getMultiples(inner) +
        (inner.asConstant() ? floorDiv(extent.getConstantTerm(), inner) : 0);
    if (outer * inner == extent && outer != 1 &&
        facts.proves({Condition::ge(outer, 0), Condition::ge(inner, 0)}))
      axis = loop - loops.begin();
  };
  for (const Access &access : collectAccesses(loops.back()))
    for (const Expr &index : access.indices)
      if (access.isWrite)
        index.walk(consider);
  if (!axis || loops.size() >= kMaxLoops)
    return false;

  Loops old = loops;
  extents[*axis] = inner;
  extents.insert(extents.begin() + *axis, outer);
  OpBuilder builder = openLoops(old.front());
  Exprs point = llvm::map_to_vector(loops, indexOf);
  point[*axis] = point[*axis] * inner + point[*axis + 1];
  point.erase(point.begin() + *axis + 1);
  cloneBody(old, builder, point);
  old.front().erase();
  return true;
}

static StringRef findObstacle(StageOp stage) {
  if (!isScatter(stage))
    return "it stores at no index that it reads from memory";
  if (stage.hasInit())
    return "it has an init";
  for (const Axis &axis : stage.getAxes())
    if (!isKnownAtLaunch(axis.extent, getRoot(stage)))
      return "the launcher does not know its extents";
  WalkResult walk = stage.getBody()->walk([](Operation *op) {
    if (std::optional<Access> access = Access::of(op))
      return WalkResult(success(access->getElementCount() == 1));
    return WalkResult(
        success(isa<IfOp, scf::IfOp, FailOp>(op) ||
                (op->getNumRegions() == 0 && isMemoryEffectFree(op))));
  });
  if (walk.wasInterrupted())
    return "its body must hold no loop or buffer, and move single elements";
  return "";
}

ScatterNest::ScatterNest(StageOp stage) : obstacle(findObstacle(stage)) {
  if (!obstacle.empty())
    return;
  Facts facts = Facts::at(getRoot(stage));
  Exprs point;
  for (const Axis &axis : stage.getAxes()) {
    Expr extent = facts.simplify(max(axis.extent, 0));
    point.push_back(extent == 1 ? 0 : Expr::variable(std::ssize(extents)));
    if (extent != 1)
      extents.push_back(extent);
  }
  if (extents.empty())
    extents.emplace_back(1);
  if (Expr points = product(extents); points.hasOverflowed()) {
    obstacle = "it has too many points";
    return;
  }

  OpBuilder builder = openLoops(getRoot(stage));
  point = evaluate(point, llvm::map_to_vector(loops, indexOf));
  if (Conditions branch = stage.getConditions(); !branch.empty()) {
    for (Condition &condition : branch)
      condition.expr =
          evaluate(toVariables(condition.expr, getLoopsAround(stage)), point);
    builder.setInsertionPointToStart(
        IfOp::create(builder, stage.getLoc(), branch).getThenBlock());
  }
  sched::cloneAt(builder, *stage.getBody(), point);
  getBody()->walk([](LoadOp load) { load.removeInputAttr(); });
  // A linalg op needs an output, which nothing may read.
  getBody()->walk([](StoreOp store) {
    Value buffer = getRootBuffer(store.getBuffer());
    if (!isVisible(buffer) &&
        llvm::all_of(findAccessOps(buffer), llvm::IsaPred<StoreOp>))
      store.erase();
  });
  do
    simplify();
  while (unflatten());
  scatters = Scatter::recognize(loops, obstacle);
}

ScatterNest::~ScatterNest() {
  if (!loops.empty())
    loops.front().erase();
}

Expr ScatterNest::count(const Scatter &scatter, Scatter::Role role) const {
  Expr points = 1;
  for (auto [own, extent] : llvm::zip_equal(scatter.roles, extents))
    if (own == role)
      points = points * extent;
  return points;
}
