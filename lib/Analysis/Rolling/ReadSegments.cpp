//===- ReadSegments.cpp - A chain whose keys are a jagged segment ---------===//
//
// Its folds are stages with a `Segment`, or loops in the body of one stage.
// Such a loop runs along the key, and one inside it along the depth:
//
//   m = -inf                             the init of fold 0
//   for t in last - first                key = first + t
//     s = 0
//     for d in 64
//       s += q[i, d] * k[first + t, d]   the score
//     m = max(m, s)                      fold 0
//
// Each fold checks the segment against its own buffers. The last one's check is
// the strictest, and stands for all.
//
//===----------------------------------------------------------------------===//

#include "ChainReader.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;

bool rolling::isCell(Value buffer) {
  auto alloc = buffer.getDefiningOp<AllocOp>();
  return alloc && alloc->getParentOfType<StageOp>() &&
         alloc.getType().getRank() == 0 &&
         !isa<VectorType>(alloc.getType().getElementType());
}

/// The clamps between which the last reduction of `stage` runs, or nulls.
static std::pair<Value, Value> findLastSegment(StageOp stage) {
  if (std::optional<Segment> segment = Segment::of(stage))
    return {segment->first, segment->last};
  auto loops = llvm::to_vector(stage.getBody()->getOps<ForOp>());
  return loops.empty() || stage.isReduction() ? std::pair<Value, Value>()
                                              : findClamps(loops.back());
}

std::optional<Expr> rolling::findKeyLimit(StageOp stage) {
  Value last = findLastSegment(stage).second;
  std::optional<Expr> limit = last ? getClampLimit(last) : std::nullopt;
  if (limit && llvm::any_of(limit->getValues(), [&](Value value) {
        return isDefinedInside(value, getRoot(stage));
      }))
    return std::nullopt;
  return limit;
}

bool ChainReader::readKeysOfLast(Visit &visit) {
  if (!findKeyLimit(last))
    return true;
  auto [first, end] = findLastSegment(last);
  chain->segment = {readValue(visit, first), readValue(visit, end)};
  for (const Node *bound : *chain->segment)
    if (!bound || bound->usesResult || chain->usesKey(bound)) {
      fail(last, "has a segment that depends on a reduction");
      return false;
    }
  auto [start, count] = getUncheckedBounds(first, end);
  unchecked = {readValue(visit, start), readValue(visit, count)};
  return true;
}

bool ChainReader::readSegment(Visit &visit, Value first, Value end) {
  auto [start, count] = getUncheckedBounds(first, end);
  KeyRange own{readValue(visit, start), readValue(visit, count)};
  bool isSame = chain->segment && own == unchecked &&
                inside.proves(Condition::ge(*getClampLimit(end),
                                            chain->extents[chain->getKey()]));
  if (!isSame)
    fail(visit.stage, "takes other keys than the last reduction");
  return isSame;
}

std::optional<Expr> ChainReader::resolve(const Visit &visit, Expr expr,
                                         Operation *user) const {
  expr = evaluate(inAxes(resolveAxes(expr), visit.stage), visit.point);
  for (auto loop = user->getParentOfType<ForOp>();
       loop && visit.stage->isProperAncestor(loop);
       loop = loop->getParentOfType<ForOp>()) {
    Value first = findClamps(loop).first;
    Expr along = Expr::variable(
        static_cast<int64_t>(first ? chain->getKey() : chain->getDepth()));
    expr =
        expr.replace(loop.getIndex(), first ? along - Expr::of(first) : along);
  }
  if (llvm::any_of(expr.getValues(), [&](Value value) {
        return isDefinedInside(value, visit.stage);
      }))
    return std::nullopt;
  return inside.simplify(expr);
}

/// What `cell` holds when `reader` starts.
const Node *ChainReader::readCell(Visit &visit, Value cell, Operation *reader) {
  Operation *place = cell.getParentBlock()->findAncestorOpInBlock(*reader);
  auto findWrites = [&](Operation *op) {
    return llvm::filter_to_vector(cell.getUsers(), [&](Operation *user) {
      return isa<StoreOp>(user) && op->isAncestor(user);
    });
  };
  if (place != reader && !findWrites(place).empty())
    return fail(visit.stage, "reads a result before it is final");
  for (Operation *op = place->getPrevNode(); op; op = op->getPrevNode()) {
    SmallVector<Operation *> writes = findWrites(op);
    if (writes.empty())
      continue;
    auto store = cast<StoreOp>(writes.front());
    if (op == store)
      return readValue(visit, store.getValue());
    if (writes.size() != 1 || store->getParentOp() != op || !isa<ForOp>(op))
      break;
    if (const Node *known = visit.stored.lookup(store))
      return known;
    const Node *node = readLoop(visit, cast<ForOp>(op), store);
    return visit.stored[store] = node;
  }
  return fail(visit.stage, "carries a value that is no reduction");
}

const Node *ChainReader::readLoop(Visit &visit, ForOp loop, StoreOp store) {
  size_t key = chain->getKey(), depth = chain->getDepth();
  auto [first, end] = findClamps(loop);
  auto outer = dyn_cast<ForOp>(loop->getParentOp());
  if (first ? outer
            : !outer || outer->getParentOp() != visit.stage ||
                  loop.getLower() != 0 || !loop.getUpper().asConstant())
    return fail(visit.stage,
                "has a loop that runs along neither the keys nor the depth");
  if (first && !readSegment(visit, first, end))
    return nullptr;
  if (!first && !chain->score) {
    chain->extents[depth] = loop.getUpper();
    inside.assumeInRange(Expr::variable(static_cast<int64_t>(depth)),
                         loop.getUpper());
  }
  if (!first && chain->extents[depth] != loop.getUpper())
    return fail(visit.stage, "has scores of several depths");
  std::optional<Fold> fold = readUpdate(visit, store, store.getValue());
  if (!fold)
    return nullptr;
  fold->init = readCell(visit, store.getBuffer(), loop);
  Variables own = bit(key);
  if (first && fold->init)
    own = (fold->term->variables | fold->init->variables |
           unchecked[0]->variables | unchecked[1]->variables) &
          ~bit(key);
  return addReduction(std::move(*fold), store.getValue().getType(), own);
}

/// Whether the source runs `op` only for the keys of a segment.
static bool isInSegment(Operation *op) {
  auto stage = op->getParentOfType<StageOp>();
  std::optional<Segment> segment = Segment::of(stage);
  return (segment && segment->mask->isAncestor(op)) ||
         getLoopsAround(op).size() > getLoopsAround(stage).size();
}

/// A kernel evaluates the terms of keys beside a segment too. None may then
/// leave its buffer, or report a failure.
bool ChainReader::checkOtherKeys() {
  if (!chain->segment)
    return true;
  auto check = [&](const Node *node) {
    if ((node->mayFail() || node->is<LoadOp>()) &&
        (chain->usesKey(node) || isInSegment(node->value.getDefiningOp())))
      fail(last, "gathers or checks something for each key of a segment");
  };
  for (const Fold &fold : chain->folds)
    fold.term->walk(check);
  if (chain->score)
    for (const Node *part : {chain->score->init, chain->score->product})
      part->walk(check);
  return reason.empty();
}
