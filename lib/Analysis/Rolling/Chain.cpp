//===- Chain.cpp - Reading stages as a chain ------------------------------===//
//
// The last reduction's axes are the variables. Its body is followed backwards,
// and a load of what another stage wrote becomes that stage's body, at the
// point that wrote it. If the last reads `P[b * 3 + h, i, j]`, which a stage
// over (r, s, t) wrote, then that stage is visited at r = b * 3 + h, s = i, t =
// j.
//
// Stages that follow the last reduction get their points forwards, from the
// elements that they read.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Rolling/Chain.h"

#include "Inversion.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "selvage/Analysis/Reduction/Accumulator.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::rolling;

using Exprs = SmallVector<Expr>;
using Kind = Node::Kind;

/// A chain of stencils would double its visits with each stage.
constexpr size_t kMaxVisits = 64;

namespace {
/// A stage at one point.
struct Visit {
  StageOp stage;
  Exprs point;
  /// The variables that reach each output of the stage once, if any do.
  std::optional<Variables> covering;
  DenseMap<Value, const Node *> nodes;
  /// By buffer.
  DenseMap<Value, const Node *> stored;
};

/// Each method that gives a pointer gives null on failure, and sets `reason`.
class ChainReader {
public:
  /// `groups[k]` splits axis k of `last` into two variables, unless it is 1.
  ChainReader(ArrayRef<StageOp> stages, StageOp last, ArrayRef<int64_t> groups);

  bool read();
  /// The numbers of rows that share the elements that are read along the key.
  SmallVector<int64_t> findGroups() const;

  std::unique_ptr<Chain> chain = std::make_unique<Chain>();
  std::string reason;

private:
  std::nullptr_t fail(StageOp stage, const Twine &why) {
    if (reason.empty())
      reason = ("stage '" + stage.getStageName() + "' " + why).str();
    return nullptr;
  }
  Exprs getExtents(StageOp stage) const;
  Exprs getReducedExtents(StageOp stage) const;
  Exprs getIndices(const Access &access, ArrayRef<Expr> point) const;
  bool findStores();

  Visit *visit(StageOp stage, const PartialPoint &known);
  Visit *visitForwards(StageOp stage);
  const Node *readStored(Visit &visit, Value buffer);
  const Node *readReduction(Visit &visit, StoreOp store);
  const Node *readValue(Visit &visit, Value value);
  const Node *readOp(Visit &visit, Value value, Kind kind);
  const Node *readLoad(Visit &visit, LoadOp load);
  bool readOutputs();

  ArrayRef<StageOp> stages;
  StageOp last;
  PartialPoint lastPoint;
  /// Without the ranges of the variables, and with them.
  Facts outside, inside;
  llvm::MapVector<Value, StoreOp> stores;
  std::deque<Visit> visits;
};
} // namespace

/// `expr` of the loops of `stage`, with `Expr::variable(k)` for loop k.
static Expr inAxes(Expr expr, StageOp stage) {
  for (auto [position, loop] : llvm::enumerate(getLoopsAround(stage)))
    expr = expr.replace(loop.getIndex(),
                        Expr::variable(static_cast<int64_t>(position)));
  return expr;
}

static Exprs getPattern(const Access &access) {
  return llvm::map_to_vector(access.indices, [&](const Expr &index) {
    return inAxes(index, access.getStage());
  });
}

/// Whether `expr` uses nothing that the body of `stage` computes.
static bool isOfAxes(const Expr &expr, StageOp stage) {
  return llvm::none_of(expr.getValues(), [&](Value value) {
    return isa<OpResult>(value) && isDefinedInside(value, stage);
  });
}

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
  chain->extents.push_back(product(getReducedExtents(last)));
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

bool ChainReader::findStores() {
  for (StageOp stage : stages) {
    if (!stage.getConditions().empty())
      fail(stage, "runs under a condition");
    for (Operation &op : *stage.getBody()) {
      auto store = dyn_cast<StoreOp>(op);
      if (store &&
          !stores.insert({getRootBuffer(store.getBuffer()), store}).second)
        fail(stage, "overwrites an element");
      else if (store ? isa<VectorType>(store.getValue().getType())
                     : !getWrittenBuffers(&op).empty() ||
                           (op.use_empty() && !wouldOpBeTriviallyDead(&op)))
        fail(stage, "does more than to compute and store scalars");
    }
  }
  return reason.empty();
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

const Node *ChainReader::readStored(Visit &visit, Value buffer) {
  if (const Node *known = visit.stored.lookup(buffer))
    return known;
  StoreOp store = stores.lookup(buffer);
  const Node *node = visit.stage.isReduction()
                         ? readReduction(visit, store)
                         : readValue(visit, store.getValue());
  return visit.stored[buffer] = node;
}

const Node *ChainReader::readReduction(Visit &visit, StoreOp store) {
  StageOp stage = visit.stage;
  auto isOld = [&](Value value) {
    if (auto wider = value.getDefiningOp<arith::ExtFOp>())
      value = wider.getIn();
    auto load = value.getDefiningOp<LoadOp>();
    return load && load.getBuffer() == store.getBuffer() &&
           load.getIndices() == store.getIndices();
  };
  Value updated = store.getValue();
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
  if (!term)
    return fail(stage, "does not combine its output with one term");
  StoreOp start = findInitStore(stage, {nullptr, store});
  const Node *init = start ? readValue(visit, start.getValue()) : nullptr;
  if (!init || init->usesResult || init->usesScore)
    return fail(stage, "needs an init that reads no other reduction");

  Type type = store.getValue().getType();
  Variables own = getVariables(getIndices(*Access::of(store), visit.point));
  if (own & bit(chain->getKey())) {
    term = term->skipCasts();
    if (chain->score || combiner->opName != arith::AddFOp::getOperationName() ||
        term->kind != Kind::Product || term->usesResult)
      return fail(stage,
                  "is not the chain's only sum of products for each key");
    Variables used =
        (term->variables | init->variables | bit(chain->getKey())) &
        ~bit(chain->getDepth());
    const Node *node = chain->intern({.kind = Kind::Score,
                                      .type = type,
                                      .variables = used,
                                      .usesScore = true});
    chain->score = {node, init, term};
    return node;
  }
  Fold fold{stage, combiner, term, init, nullptr};
  if (term->usesResult)
    if (llvm::Error error = deriveCorrection(*chain, fold))
      return fail(stage, toString(std::move(error)));
  return chain->addFold(std::move(fold), type, own);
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
  } else if (!op) {
    node = readIndex(visit.point[cast<BlockArgument>(value).getArgNumber()]);
  } else if (auto load = dyn_cast<LoadOp>(op)) {
    node = readLoad(visit, load);
  } else if (isa<IndexOp>(op) && isOfAxes(Expr::of(value), visit.stage)) {
    node = readIndex(evaluate(inAxes(resolveAxes(Expr::of(value)), visit.stage),
                              visit.point));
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
  Access access = *Access::of(load);
  if (load->getParentOp() != visit.stage || access.getElementCount() != 1 ||
      !llvm::all_of(load.getIndices(), [&](const Expr &index) {
        return isOfAxes(index, visit.stage);
      }))
    return readOp(visit, load, Kind::Op);
  Exprs indices = getIndices(access, visit.point);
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
  Visit *first = findStores() ? visit(last, lastPoint) : nullptr;
  if (!first)
    return false;
  first->covering = bit(chain->getKey()) - 1;
  Value output = getWrittenBuffers(last).front();
  if (!invert(getPattern(*Access::of(stores.lookup(output))), getExtents(last),
              output,
              getIndices(*Access::of(stores.lookup(output)), first->point),
              outside))
    fail(last, "does not write each element of its output once");
  return readStored(*first, output) && readOutputs();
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
  auto last = llvm::find_if(llvm::reverse(stages),
                            [](StageOp stage) { return stage.isReduction(); });
  if (last == stages.rend() || getWrittenBuffers(*last).empty())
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
