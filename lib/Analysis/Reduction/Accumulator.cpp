//===- Accumulator.cpp - The outputs that a stage updates -----------------===//
//
// In `C[i] += A[i, k]` over 8 x 16, the accumulator is `C[i]`. The role of the
// loop over i is `Spatial`, and that of k `Reduce`. One fused loop of 128, with
// `i = f floordiv 16` and `k = f mod 16`, is `Both`.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Reduction/Accumulator.h"

#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

/// Whether `index` stays the same while the axes that reduce run.
static bool isSpatial(const Expr &index, StageOp stage) {
  return llvm::all_of(index.getValues(), [&](Value value) {
    if (!isDefinedInside(value, stage))
      return true;
    auto axis = dyn_cast<BlockArgument>(value);
    return axis && axis.getOwner() == stage.getBody() &&
           !stage.getReduces()[axis.getArgNumber()];
  });
}

static bool readsOldValue(LoadOp load, StoreOp store) {
  return load->getBlock() == store->getBlock() &&
         load->isBeforeInBlock(store) &&
         load.getBuffer() == store.getBuffer() &&
         load.getType() == store.getValue().getType() &&
         load.getIndices() == store.getIndices();
}

FailureOr<SmallVector<Accumulator>> selvage::findUpdates(StageOp stage) {
  llvm::MapVector<Value, Accumulator> outputs;
  WalkResult result = stage.getBody()->walk([&](StoreOp store) {
    Value buffer = getRootBuffer(store.getBuffer());
    bool isUpdate = store->getParentOp() == stage &&
                    llvm::all_of(store.getIndices(),
                                 [&](const Expr &index) {
                                   return isSpatial(index, stage);
                                 }) &&
                    outputs.insert({buffer, {nullptr, store}}).second;
    return WalkResult(success(isUpdate));
  });
  if (result.wasInterrupted())
    return failure();

  result = stage.getBody()->walk([&](LoadOp load) {
    auto *output = outputs.find(getRootBuffer(load.getBuffer()));
    if (output == outputs.end() || load->use_empty())
      return WalkResult::advance();
    Accumulator &accumulator = output->second;
    if (accumulator.load || !readsOldValue(load, accumulator.store))
      return WalkResult::interrupt();
    accumulator.load = load;
    return WalkResult::advance();
  });
  if (result.wasInterrupted())
    return failure();
  return SmallVector<Accumulator>(llvm::make_second_range(outputs));
}

/// Whether two points that store to one element agree on each spatial axis.
static bool isOneToOne(StageOp stage, StoreOp store) {
  // `Facts` reads an axis as its binding, so each point is a set of unknowns.
  SmallVector<Axis> axes = stage.getAxes();
  int64_t rank = std::ssize(axes);
  auto atPoint = [&](const Expr &index, int64_t point) {
    Expr result = index;
    for (BlockArgument axis : stage.getBody()->getArguments())
      result = result.replace(
          axis, Expr::variable(point * rank + axis.getArgNumber()));
    return result;
  };

  SmallVector<Expr> indices = store.getIndices();
  SmallVector<Condition> agreements;
  for (BlockArgument axis : stage.getBody()->getArguments()) {
    Expr coordinate = Expr::of(Value(axis));
    if (!axes[axis.getArgNumber()].reduces &&
        !llvm::is_contained(indices, coordinate))
      agreements.push_back(
          Condition::eq(atPoint(coordinate, 0), atPoint(coordinate, 1)));
  }
  if (agreements.empty())
    return true;

  Facts facts = Facts::at(stage);
  for (int64_t unknown : llvm::seq(2 * rank))
    facts.assumeInRange(Expr::variable(unknown), axes[unknown % rank].extent);
  for (const Expr &index : indices)
    facts.assume(Condition::eq(atPoint(index, 0), atPoint(index, 1)));
  return facts.proves(agreements);
}

FailureOr<SmallVector<Accumulator>> selvage::findAccumulators(StageOp stage) {
  auto accumulators = findUpdates(stage);
  if (failed(accumulators) ||
      !llvm::all_of(*accumulators, [&](const Accumulator &accumulator) {
        return isOneToOne(stage, accumulator.store);
      }))
    return failure();
  return accumulators;
}

StoreOp selvage::findInitStore(StageOp stage, const Accumulator &accumulator) {
  if (!stage.hasInit())
    return nullptr;
  SmallVector<Expr> indices = accumulator.getIndices();
  for (auto [inBody, inInit] : llvm::zip(stage.getBody()->getArguments(),
                                         stage.getInit().getArguments()))
    for (Expr &index : indices)
      index = index.replace(inBody, Expr::of(Value(inInit)));

  StoreOp last;
  stage.getInit().walk([&](StoreOp store) {
    if (getRootBuffer(store.getBuffer()) ==
        getRootBuffer(accumulator.getBuffer()))
      last = store;
  });
  bool setsIt = last && last->getParentOp() == stage &&
                last.getBuffer() == accumulator.getBuffer() &&
                last.getValue().getType() == accumulator.getNew().getType() &&
                last.getIndices() == indices;
  return setsIt ? last : nullptr;
}

DenseSet<Value> selvage::findDerivedValues(Block &block, ValueRange sources) {
  DenseSet<Value> derived(llvm::from_range, sources);
  block.walk([&](Operation *op) {
    WalkResult reads = op->walk([&](Operation *nested) {
      return WalkResult(
          failure(llvm::any_of(nested->getOperands(), [&](Value value) {
            return derived.contains(value);
          })));
    });
    if (reads.wasInterrupted())
      derived.insert_range(op->getResults());
  });
  return derived;
}

/// Whether `expr` uses `index` outside all divisions, minima and maxima.
static bool usesDirectly(const Expr &expr, Value index) {
  return llvm::any_of(expr.getTerms(), [&](const Term &term) {
    return llvm::is_contained(term.factors, Atom(Atom::Kind::Value, index));
  });
}

/// Whether two iterations of `scope` with the same outputs are proved to share
/// `index`. Iterations beyond the end of a reduce axis count, since inits and
/// results run in them.
static bool isFixedByOutputs(StageOp stage, Value index, Region &scope) {
  Operation *owner = scope.getParentOp();
  Facts facts = Facts::at(owner);
  facts.enter(scope);
  for (ForOp loop : getLoopsAround(stage))
    if (owner->isProperAncestor(loop))
      facts.enter(loop.getRegion());
  for (const Axis &axis : stage.getAxes())
    if (!axis.reduces)
      facts.assume({Condition::ge(axis.binding, 0),
                    Condition::lt(axis.binding, axis.extent)});
  InstancePair pair(facts, facts, owner);
  for (const Axis &axis : stage.getAxes())
    if (!axis.reduces)
      pair.facts.assume(
          Condition::eq(axis.binding, pair.inSecond(axis.binding)));
  Expr iteration = Expr::of(index);
  return pair.facts.proves(Condition::eq(iteration, pair.inSecond(iteration)));
}

Expr selvage::getUnpeeledBinding(const Axis &axis) {
  Expr binding = axis.binding;
  // The peel offset of a temporary names no address, so `isPeelOffset` would
  // miss it. But it is the only remainder that a binding subtracts.
  for (const Term &term : axis.binding.getTerms())
    if (term.coefficient < 0 && term.factors[0].getKind() == Atom::Kind::Mod)
      binding = binding - Expr(term);
  return binding;
}

IndexRole selvage::getIndexRole(StageOp stage, Value index) {
  return getIndexRole(stage, index, *index.getParentRegion());
}

IndexRole selvage::getIndexRole(StageOp stage, Value index, Region &scope) {
  struct Use {
    bool anywhere = false;
    bool directly = false;
  } spatial, reduce;
  for (const Axis &axis : stage.getAxes()) {
    Use &use = axis.reduces ? reduce : spatial;
    use.anywhere |=
        (axis.reduces ? getUnpeeledBinding(axis) : axis.binding).uses(index);
    use.directly |= usesDirectly(axis.binding, index);
  }
  if (!reduce.anywhere)
    return spatial.anywhere ? IndexRole::Spatial : IndexRole::Unused;
  if (!spatial.anywhere)
    return IndexRole::Reduce;
  bool onlyShifts = !reduce.directly &&
                    (spatial.directly || isFixedByOutputs(stage, index, scope));
  return onlyShifts ? IndexRole::Spatial : IndexRole::Both;
}
