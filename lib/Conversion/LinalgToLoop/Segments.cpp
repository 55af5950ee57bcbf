//===- Segments.cpp - Stages that reduce a segment ------------------------===//
//
// Linalg has no jagged loop, so a front end visits every position for every
// bag. This is torch-mlir's `embedding_bag`:
//
//   inside = (begin < r or begin == r) and r < end
//   sum[b] = select(inside, sum[b] + x[r], sum[b])
//
// Each comparison allows some of three outcomes: r is below its bound, at it,
// or above it. `or` unites those of one bound. Here `begin` allows {at, above},
// and is the first position. `end` allows {below}, and is the one after the
// last.
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LinalgToLoop/Segments.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

void importing::maskUpdates(ArrayRef<Operation *> slice, const Expr &position,
                            Value first, Value last) {
  auto builder = ImplicitLocOpBuilder::atBlockEnd(slice.back()->getLoc(),
                                                  slice.back()->getBlock());
  SmallVector<StoreOp> stores;
  SmallVector<Value> olds;
  IRMapping copies;
  for (Operation *op : slice) {
    auto store = dyn_cast<StoreOp>(op);
    if (!store)
      continue;
    stores.push_back(store);
    olds.push_back(
        LoadOp::create(builder, store.getBuffer(), store.getIndices()));
    for (Operation *other : slice)
      if (auto load = dyn_cast<LoadOp>(other);
          load && load.getBuffer() == store.getBuffer())
        copies.map(load.getValue(), olds.back());
  }

  Condition inside[] = {Condition::ge(position, Expr::of(first)),
                        Condition::lt(position, Expr::of(last))};
  auto mask = IfOp::create(builder, inside, /*withElse=*/true,
                           TypeRange(ValueRange(olds)));
  mask.getElseBlock()->getTerminator()->setOperands(olds);
  Operation *end = mask.getThenBlock()->getTerminator();
  builder.setInsertionPoint(end);
  for (Operation *op : slice)
    if (!isa<StoreOp>(op) &&
        !(isa<LoadOp>(op) && copies.contains(op->getResult(0))))
      builder.clone(*op, copies);
  end->setOperands(llvm::map_to_vector(stores, [&](StoreOp store) {
    return copies.lookupOrDefault(store.getValue());
  }));

  for (auto [store, value] : llvm::zip_equal(stores, mask.getResults())) {
    store.getValueMutable().assign(value);
    store.setContents(store.getContents());
    store->moveBefore(mask->getBlock(), mask->getBlock()->end());
  }
  for (Operation *op : llvm::reverse(slice))
    if (!isa<StoreOp>(op) && op->use_empty())
      op->erase();
}

namespace {
/// A test of how a position stands to `bound`.
struct Comparison {
  Value bound;
  bool below, at, above;
};

/// Reads tests on one axis.
struct Reader {
  bool isPosition(Value value) const;
  std::optional<Comparison> read(Value test, int depth = 0) const;

  Value axis;
  Expr extent;
  /// The values that change along the axis.
  DenseSet<Value> varying;
};
} // namespace

bool Reader::isPosition(Value value) const {
  if (auto cast = value.getDefiningOp<arith::IndexCastOp>();
      cast && value.getType().isInteger()) {
    unsigned bits = value.getType().getIntOrFloatBitWidth();
    std::optional<int64_t> count = extent.asConstant();
    if (bits > 64 || (bits < 64 && !(count && llvm::isIntN(bits, *count))))
      return false;
    value = cast.getIn();
  }
  return value.getType().isIndex() && Expr::of(value) == Expr::of(axis);
}

std::optional<Comparison> Reader::read(Value test, int depth) const {
  using Predicate = arith::CmpIPredicate;
  if (auto either = test.getDefiningOp<arith::OrIOp>(); either && depth == 0) {
    std::optional<Comparison> lhs = read(either.getLhs(), depth + 1),
                              rhs = read(either.getRhs(), depth + 1);
    if (!lhs || !rhs || lhs->bound != rhs->bound)
      return std::nullopt;
    return Comparison{lhs->bound, lhs->below || rhs->below, lhs->at || rhs->at,
                      lhs->above || rhs->above};
  }
  auto compare = test.getDefiningOp<arith::CmpIOp>();
  if (!compare ||
      !llvm::is_contained({Predicate::eq, Predicate::slt, Predicate::sle,
                           Predicate::sgt, Predicate::sge},
                          compare.getPredicate()))
    return std::nullopt;
  unsigned side = isPosition(compare.getLhs()) ? 0 : 1;
  Value bound = compare->getOperand(1 - side);
  if (!isPosition(compare->getOperand(side)) || varying.contains(bound) ||
      !dependsOn(bound, [](Value it) { return it.getDefiningOp<LoadOp>(); }))
    return std::nullopt;
  auto holdsAt = [&](uint64_t position) {
    APInt operands[] = {APInt(8, position), APInt(8, 1)};
    return arith::applyCmpPredicate(compare.getPredicate(), operands[side],
                                    operands[1 - side]);
  };
  return Comparison{bound, holdsAt(0), holdsAt(1), holdsAt(2)};
}

/// The first position above the bound if `isPast`, and else the bound.
static Value buildEdge(ImplicitLocOpBuilder &builder, Value bound, bool isPast,
                       const Expr &extent) {
  if (!bound.getType().isIndex())
    bound = arith::IndexCastOp::create(builder, builder.getIndexType(), bound);
  Value edge = arith::MaxSIOp::create(
      builder, bound, arith::ConstantIndexOp::create(builder, isPast ? -1 : 0));
  if (isPast)
    edge = arith::AddIOp::create(builder, edge,
                                 arith::ConstantIndexOp::create(builder, 1));
  return buildClamp(builder, builder.getLoc(), edge, extent);
}

/// The condition under which all accumulators change, or null.
static Value findCommonCondition(ArrayRef<Accumulator> accumulators) {
  Value condition;
  for (const Accumulator &accumulator : accumulators) {
    auto select = accumulator.getNew().getDefiningOp<arith::SelectOp>();
    if (!select || select.getFalseValue() != accumulator.getOld() ||
        (condition && select.getCondition() != condition))
      return {};
    condition = select.getCondition();
  }
  return condition;
}

void importing::findSegment(StageOp stage) {
  if (!stage.isReduction())
    return;
  Block *body = stage.getBody();
  FailureOr<SmallVector<Accumulator>> accumulators = findUpdates(stage);
  Value condition =
      succeeded(accumulators) ? findCommonCondition(*accumulators) : Value();
  auto both = condition ? condition.getDefiningOp<arith::AndIOp>() : nullptr;
  if (!both || !condition.getType().isInteger() ||
      llvm::any_of(*body, isAssertion))
    return;

  auto sources =
      llvm::map_to_vector(*accumulators, std::mem_fn(&Accumulator::getOld));
  for (auto [index, axis] : llvm::zip(body->getArguments(), stage.getAxes()))
    if (axis.reduces)
      sources.push_back(index);
  DenseSet<Value> varying = findDerivedValues(*body, sources);
  for (auto [index, axis] : llvm::zip(body->getArguments(), stage.getAxes())) {
    if (!axis.reduces || axis.extent.asConstant().value_or(2) < 2 ||
        !Facts::at(stage).proves(Condition::ge(axis.extent, 0)))
      continue;
    Reader reader{index, axis.extent, varying};
    std::optional<Comparison> lower = reader.read(both.getLhs()),
                              upper = reader.read(both.getRhs());
    if (lower && lower->below)
      std::swap(lower, upper);
    if (!lower || !upper || lower->below || !lower->above || !upper->below ||
        upper->above)
      continue;

    auto builder = ImplicitLocOpBuilder::atBlockEnd(both.getLoc(), body);
    Value first = buildEdge(builder, lower->bound, !lower->at, axis.extent);
    Value last = buildEdge(builder, upper->bound, upper->at, axis.extent);
    SmallVector<Operation *> stores;
    for (Accumulator &accumulator : *accumulators) {
      Operation *select = accumulator.getNew().getDefiningOp();
      accumulator.store.getValueMutable().assign(select->getOperand(1));
      if (select->use_empty())
        select->erase();
      stores.push_back(accumulator.store);
    }
    return maskUpdates(getSliceInBlock(stores), Expr::of(Value(index)), first,
                       last);
  }
}
