//===- ReadValues.cpp - The formulas of a stage at one point --------------===//
//
// A reduction whose output has a key is the score, and any other a fold:
//
//   s[i, j] += q[i, d] * k[j, d]     score, along the depth d
//   m[i] = max(m[i], s[i, j])        fold 0, whose term is that score
//
//===----------------------------------------------------------------------===//

#include "ChainReader.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;

using Kind = Node::Kind;

/// Of `if (inside) f(load) else fail`, this is `f(load)`. The check then moves
/// to the load, since what a failed call computes is open.
static Value getCheckedValue(Value value) {
  auto check = value.getDefiningOp<IfOp>();
  if (!check || check.getElseBlock()->getOps<FailOp>().empty() ||
      !check.getThenRegion()
           .walk([](LoadOp load) {
             return WalkResult(success(load->use_empty()));
           })
           .wasInterrupted())
    return {};
  return check.getThenBlock()->getTerminator()->getOperand(
      cast<OpResult>(value).getResultNumber());
}

const Node *ChainReader::readStored(Visit &visit, Value buffer) {
  StoreOp store = stores.lookup(buffer);
  if (const Node *known = visit.stored.lookup(store))
    return known;
  const Node *node = visit.stage.isReduction()
                         ? readReduction(visit, store)
                         : readValue(visit, store.getValue());
  return visit.stored[store] = node;
}

/// A fold with only its combiner and its term.
std::optional<Fold> ChainReader::readUpdate(Visit &visit, StoreOp store,
                                            Value updated) {
  auto isOld = [&](Value value) {
    if (auto wider = value.getDefiningOp<arith::ExtFOp>())
      value = wider.getIn();
    auto load = value.getDefiningOp<LoadOp>();
    return load && load.getBuffer() == store.getBuffer() &&
           load.getIndices() == store.getIndices();
  };
  if (auto narrower = updated.getDefiningOp<arith::TruncFOp>())
    updated = narrower.getIn();
  Operation *step = updated.getDefiningOp();
  const Combiner *combiner =
      step ? Combiner::lookup(step->getName().getStringRef()) : nullptr;
  const Node *term = nullptr;
  if (auto fma = dyn_cast_if_present<math::FmaOp>(step);
      fma && isOld(fma.getC())) {
    combiner = Combiner::lookup(arith::AddFOp::getOperationName());
    term = readOp(visit, fma, Kind::Product);
  } else if (combiner && llvm::any_of(step->getOperands(), isOld)) {
    term = readValue(visit, step->getOperand(isOld(step->getOperand(0))));
  }
  if (term)
    return Fold{visit.stage, combiner, term, nullptr, nullptr};
  fail(visit.stage, "does not combine its output with one term");
  return std::nullopt;
}

const Node *ChainReader::readReduction(Visit &visit, StoreOp store) {
  StageOp stage = visit.stage;
  Variables own = getVariables(getIndices(*Access::of(store), visit.point));
  bool isFold = !(own & bit(chain->getKey()));
  Value updated = store.getValue();
  if (std::optional<Segment> segment = Segment::of(stage)) {
    Expr key = Expr::variable(static_cast<int64_t>(chain->getKey()));
    if (!isFold || resolve(visit, segment->position, store) != key)
      return fail(stage, "has a segment that does not lie along the keys");
    if (!readSegment(visit, segment->first, segment->last))
      return nullptr;
    updated = segment->mask.getThenBlock()->getTerminator()->getOperand(
        cast<OpResult>(updated).getResultNumber());
  } else if (isFold && chain->segment) {
    return fail(stage, "takes all keys, and a later reduction only a segment");
  }
  std::optional<Fold> fold = readUpdate(visit, store, updated);
  if (!fold)
    return nullptr;
  if (StoreOp start = findInitStore(stage, {nullptr, store}))
    fold->init = readValue(visit, start.getValue());
  return addReduction(std::move(*fold), store.getValue().getType(), own);
}

/// `own` are the variables of its result.
const Node *ChainReader::addReduction(Fold fold, Type type, Variables own) {
  if (!fold.init || fold.init->usesResult || fold.init->usesScore)
    return fail(fold.stage, "needs an init that reads no other reduction");
  if (!(own & bit(chain->getKey()))) {
    if (fold.term->usesResult)
      if (llvm::Error error = deriveCorrection(*chain, fold))
        return fail(fold.stage, toString(std::move(error)));
    return chain->addFold(std::move(fold), type, own);
  }
  const Node *term = fold.term->skipCasts();
  bool isOnly = !chain->score || (chain->score->product == term &&
                                  chain->score->init == fold.init &&
                                  chain->score->node->type == type);
  if (!isOnly || fold.combiner->opName != arith::AddFOp::getOperationName() ||
      term->kind != Kind::Product || term->usesResult)
    return fail(fold.stage,
                "is not the chain's only sum of products for each key");
  Variables used =
      (term->variables | fold.init->variables | bit(chain->getKey())) &
      ~bit(chain->getDepth());
  const Node *node = chain->intern({.kind = Kind::Score,
                                    .type = type,
                                    .variables = used,
                                    .usesScore = true});
  chain->score = {node, fold.init, term};
  return node;
}

const Node *ChainReader::readValue(Visit &visit, Value value) {
  if (const Node *known = visit.nodes.lookup(value))
    return known;
  auto readIndex = [&](const Expr &index) {
    return chain->intern({.kind = Kind::Index,
                          .type = value.getType(),
                          .indices = {inside.simplify(index)}});
  };
  const Node *node = nullptr;
  Operation *op = value.getDefiningOp();
  if (!isDefinedInside(value, visit.stage) &&
      !(op && op->hasTrait<OpTrait::ConstantLike>())) {
    if (isa<MemRefType>(value.getType()) &&
        stores.contains(getRootBuffer(value)))
      return fail(visit.stage,
                  "reads another stage's output under a condition");
    node = chain->intern(
        {.kind = Kind::Outer, .type = value.getType(), .value = value});
  } else if (ForOp::ofIndex(value)) {
    return fail(visit.stage, "uses the position within a segment");
  } else if (!op) {
    node = readIndex(visit.point[cast<BlockArgument>(value).getArgNumber()]);
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    node = readLoad(visit, load);
  } else if (std::optional<Expr> index =
                 isa<IndexOp>(op) ? resolve(visit, Expr::of(value), op)
                                  : std::nullopt) {
    node = readIndex(*index);
  } else if (Value checked = getCheckedValue(value)) {
    node = readValue(visit, checked);
  } else {
    node =
        readOp(visit, value, isa<arith::MulFOp>(op) ? Kind::Product : Kind::Op);
  }
  return visit.nodes[value] = node;
}

const Node *ChainReader::readOp(Visit &visit, Value value, Kind kind) {
  Node node{.kind = kind, .type = value.getType(), .value = value};
  SmallVector<Value> inputs = getInputs(value.getDefiningOp());
  for (Value input :
       ArrayRef(inputs).take_front(kind == Kind::Product ? 2 : inputs.size()))
    if (!node.operands.emplace_back(readValue(visit, input)))
      return nullptr;
  return chain->intern(std::move(node));
}

const Node *ChainReader::readLoad(Visit &visit, LoadOp load) {
  if (isCell(load.getBuffer()))
    return readCell(visit, load.getBuffer(), load);
  Access access = *Access::of(load);
  if (!getChecks(load).empty() || access.getElementCount() != 1)
    return readOp(visit, load, Kind::Op);
  Exprs indices;
  for (const Expr &index : access.indices) {
    std::optional<Expr> resolved = resolve(visit, index, load);
    if (!resolved)
      return readOp(visit, load, Kind::Op);
    indices.push_back(*resolved);
  }
  StoreOp store = stores.lookup(access.buffer);
  if (!store)
    return chain->intern({.kind = Kind::Load,
                          .type = load.getType(),
                          .value = access.buffer,
                          .indices = llvm::to_vector<0>(indices)});
  auto writer = store->getParentOfType<StageOp>();
  if (llvm::find(stages, writer) >= llvm::find(stages, visit.stage))
    return fail(visit.stage, "reads an element before the chain writes it");
  std::optional<PartialPoint> point =
      invert(getPattern(*Access::of(store)), getExtents(writer), access.buffer,
             indices, outside);
  if (!point)
    return fail(writer, "does not write each element of its output once");
  Visit *earlier = this->visit(writer, *point);
  if (!earlier)
    return nullptr;
  if (!earlier->covering &&
      invert(indices, chain->extents, access.buffer, indices, outside))
    earlier->covering = getVariables(indices);
  return readStored(*earlier, access.buffer);
}
