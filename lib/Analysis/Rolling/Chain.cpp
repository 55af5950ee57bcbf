//===- Chain.cpp - Reading stages as a chain ------------------------------===//
//
// The last reduction's axes are the variables. Its body is followed backwards,
// and a load of what another stage wrote becomes that stage's body, at the
// point that wrote it. If the last reads `P[b * 3 + h, i, j]`, which a stage
// over (r, s, t) wrote, then that stage is visited at (b * 3 + h, i, j).
//
// Stages that follow the last reduction get their points forwards, from the
// elements that they read.
//
//===----------------------------------------------------------------------===//

#include "ChainReader.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;

using Exprs = SmallVector<Expr>;

/// A chain of stencils would double its visits with each stage.
constexpr size_t kMaxVisits = 64;

Expr rolling::inAxes(Expr expr, StageOp stage) {
  for (auto [position, loop] : llvm::enumerate(getLoopsAround(stage)))
    expr = expr.replace(loop.getIndex(),
                        Expr::variable(static_cast<int64_t>(position)));
  return expr;
}

Exprs rolling::getPattern(const Access &access) {
  return llvm::map_to_vector(access.indices, [&](const Expr &index) {
    return inAxes(index, access.getStage());
  });
}

ChainReader::ChainReader(ArrayRef<StageOp> stages, StageOp last,
                         ArrayRef<int64_t> groups)
    : stages(stages), last(last),
      outside(Facts::atLaunch(last->getParentOfType<FunctionOpInterface>())) {
  auto addVariable = [&](const Expr &extent) {
    if (extent == 1)
      return Expr(0);
    chain->extents.push_back(extent);
    return Expr::variable(std::ssize(chain->extents) - 1);
  };
  for (auto [extent, group, reduces] :
       llvm::zip_equal(getExtents(last), groups, last.getReduces())) {
    lastPoint.emplace_back();
    if (reduces)
      continue;
    Expr outer = addVariable(floorDiv(extent, group));
    lastPoint.back() = outer * group + addVariable(group);
  }
  std::optional<Expr> limit = findKeyLimit(last);
  chain->extents.push_back(limit ? outside.simplify(*limit)
                                 : product(getReducedExtents(last)));
  inside = getFactsInBox(outside, chain->extents);
  chain->extents.push_back(1);
}

Exprs ChainReader::getExtents(StageOp stage) const {
  return llvm::map_to_vector(stage.getAxes(), [&](const Axis &axis) {
    return outside.simplify(axis.extent);
  });
}

Exprs ChainReader::getReducedExtents(StageOp stage) const {
  Exprs extents;
  for (auto [extent, reduces] :
       llvm::zip_equal(getExtents(stage), stage.getReduces()))
    if (reduces)
      extents.push_back(extent);
  return extents;
}

Exprs ChainReader::getIndices(const Access &access,
                              ArrayRef<Expr> point) const {
  return llvm::map_to_vector(getPattern(access), [&](const Expr &index) {
    return inside.simplify(evaluate(index, point));
  });
}

void ChainReader::findStores(StageOp stage, Block &block) {
  for (Operation &op : block) {
    auto store = dyn_cast<StoreOp>(op);
    if (auto loop = dyn_cast<ForOp>(op))
      findStores(stage, *loop.getBody());
    else if (store && isCell(store.getBuffer()))
      continue;
    else if (store &&
             !stores.insert({getRootBuffer(store.getBuffer()), store}).second)
      fail(stage, "overwrites an element");
    else if (store ? isa<VectorType>(store.getValue().getType()) ||
                         op.getParentOp() != stage
                   : !getWrittenBuffers(&op).empty() ||
                         (op.use_empty() && !wouldOpBeTriviallyDead(&op)))
      fail(stage, "does more than to compute and store scalars");
  }
}

/// Completes `known`: the axes that reduce run along the key, or for a point
/// that has a key, along the depth.
Visit *ChainReader::visit(StageOp stage, const PartialPoint &known) {
  Exprs point;
  for (auto [value, extent, reduces] :
       llvm::zip_equal(known, getExtents(stage), stage.getReduces())) {
    if (!value && !reduces && extent != 1)
      return fail(stage, "writes one element several times");
    point.push_back(inside.simplify(value.value_or(0)));
  }
  if (stage.isReduction()) {
    Variables used = getVariables(point);
    size_t along =
        used & bit(chain->getKey()) ? chain->getDepth() : chain->getKey();
    Exprs extents = getReducedExtents(stage);
    if (used & bit(chain->getDepth()))
      return fail(stage, "reduces inside the sum of the scores");
    if (along == chain->getDepth() && !chain->score) {
      chain->extents[along] = product(extents);
      inside.assumeInRange(Expr::variable(static_cast<int64_t>(along)),
                           product(extents));
    }
    // A segment's axis is as long as its own buffers allow.
    if (extents.size() == 1 && Segment::of(stage))
      extents = {chain->extents[along]};
    if (outside.simplify(product(extents) - chain->extents[along]) != 0)
      return fail(stage, "reduces along another axis than the last reduction");
    Exprs digits =
        delinearize(Expr::variable(static_cast<int64_t>(along)), extents);
    for (size_t axis = 0, next = 0; axis < point.size(); ++axis)
      if (stage.getReduces()[axis])
        point[axis] = inside.simplify(digits[next++]);
  }
  for (Visit &old : visits)
    if (old.stage == stage && old.point == point)
      return &old;
  if (visits.size() == kMaxVisits)
    return fail(stage, "is read at too many places");
  return &visits.emplace_back(stage, std::move(point));
}

/// Finds the point of `stage` from the load that tells most of it. An axis that
/// is left may be the key.
Visit *ChainReader::visitForwards(StageOp stage) {
  Exprs extents = getExtents(stage);
  PartialPoint best;
  Variables covering = 0;
  auto isKnown = [](const std::optional<Expr> &value) {
    return value.has_value();
  };
  for (const Access &load : collectAccesses(stage)) {
    StoreOp store = stores.lookup(load.buffer);
    for (const Visit &writer : visits) {
      if (!store || writer.stage == stage || !writer.covering ||
          !writer.stage->isAncestor(store))
        continue;
      std::optional<PartialPoint> point =
          invert(getPattern(load), extents, load.buffer,
                 getIndices(*Access::of(store), writer.point), outside);
      if (point && (best.empty() || llvm::count_if(*point, isKnown) >
                                        llvm::count_if(best, isKnown)))
        std::tie(best, covering) = std::pair(*point, *writer.covering);
    }
  }
  size_t key = chain->getKey();
  for (auto [value, extent, reduces] :
       llvm::zip(best, extents, stage.getReduces())) {
    if (reduces && value == Expr::variable(static_cast<int64_t>(key))) {
      value.reset();
      covering &= ~bit(key);
    } else if (reduces ? value.has_value() : !value && extent != 1) {
      if (reduces || (covering & bit(key)) || extent != chain->extents[key])
        return nullptr;
      value = Expr::variable(static_cast<int64_t>(key));
      covering |= bit(key);
    }
  }
  Visit *found = best.empty() ? nullptr : visit(stage, best);
  if (found)
    found->covering = covering;
  return found;
}

static bool isSeenOutside(Value buffer, ArrayRef<StageOp> stages) {
  return !buffer.getDefiningOp<AllocOp>() || isReturned(buffer) ||
         llvm::any_of(findAccessOps(buffer), [&](Operation *access) {
           return !llvm::is_contained(stages,
                                      access->getParentOfType<StageOp>());
         });
}

/// A stage that only a later one reads gets its point when that one is read.
bool ChainReader::readOutputs() {
  auto findVisit = [&](StageOp stage) {
    for (Visit &old : visits)
      if (old.stage == stage && old.covering)
        return &old;
    return visitForwards(stage);
  };
  for (StageOp stage : stages)
    if (!stage.isReduction() && getRoot(last)->isBeforeInBlock(getRoot(stage)))
      findVisit(stage);
  for (auto [buffer, store] : llvm::reverse(stores)) {
    if (!isSeenOutside(buffer, stages))
      continue;
    auto stage = store->getParentOfType<StageOp>();
    Visit *found = findVisit(stage);
    if (!found || (*found->covering & bit(chain->getDepth()))) {
      fail(stage, "has an output that is not one for each row, or each key");
      return false;
    }
    chain->outputs.push_back(
        {buffer, getIndices(*Access::of(store), found->point),
         readStored(*found, buffer), found->covering.value_or(0)});
  }
  return reason.empty();
}

bool ChainReader::read() {
  for (StageOp stage : stages) {
    if (!stage.getConditions().empty())
      fail(stage, "runs under a condition");
    findStores(stage, *stage.getBody());
  }
  Visit *first = reason.empty() ? visit(last, lastPoint) : nullptr;
  if (!first || !readKeysOfLast(*first))
    return false;
  first->covering = bit(chain->getKey()) - 1;
  auto own = llvm::find_if(stores, [&](const auto &entry) {
    return last->isAncestor(entry.second);
  });
  if (own == stores.end()) {
    fail(last, "stores nothing");
    return false;
  }
  auto [output, store] = *own;
  if (!invert(getPattern(*Access::of(store)), getExtents(last), output,
              getIndices(*Access::of(store), first->point), outside))
    fail(last, "does not write each element of its output once");
  return readStored(*first, output) && readOutputs() && checkOtherKeys();
}

/// Grouped heads read `K[h floordiv 4]`. With `h = 4 * a + b` that is `K[a]`,
/// which the rows b can share.
SmallVector<int64_t> ChainReader::findGroups() const {
  SmallVector<int64_t> groups(lastPoint.size(), 1);
  auto consider = [&](const Atom &atom) {
    if (atom.getKind() != Atom::Kind::FloorDiv)
      return;
    int64_t divisor = atom.getRhs().asConstant().value_or(1);
    for (auto [group, value, extent] :
         llvm::zip_equal(groups, lastPoint, getExtents(last)))
      if (std::optional<Atom> variable = value ? value->asAtom() : std::nullopt;
          variable && atom.getLhs().uses(*variable) && divisor > 1 &&
          extent.splitMultiples(divisor).second == 0 &&
          (group == 1 || divisor < group))
        group = divisor;
  };
  if (chain->score)
    for (const Node *operand : chain->score->product->operands)
      if (chain->usesKey(operand))
        operand->walk([&](const Node *node) {
          for (const Expr &index : node->indices)
            index.walk(consider);
        });
  return groups;
}

llvm::Expected<std::unique_ptr<Chain>>
Chain::recognize(ArrayRef<StageOp> stages) {
  auto last = llvm::find_if(llvm::reverse(stages), [](StageOp stage) {
    return stage.isReduction() || findKeyLimit(stage);
  });
  if (last == stages.rend())
    return llvm::createStringError("none of its stages reduces");
  SmallVector<int64_t> none(StageOp(*last).getReduces().size(), 1);
  ChainReader reader(stages, *last, none);
  if (!reader.read())
    return llvm::createStringError(reader.reason);
  if (SmallVector<int64_t> groups = reader.findGroups(); groups != none)
    if (ChainReader grouped(stages, *last, groups); grouped.read())
      return std::move(grouped.chain);
  return std::move(reader.chain);
}
