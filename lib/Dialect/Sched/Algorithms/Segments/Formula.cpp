//===- Formula.cpp - What a stage computes at one point -------------------===//

#include "Formula.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

Formula::Formula(Block &block, SegmentReduction::AxisMap ownAxes,
                 unsigned along, ArrayRef<Value> accumulators)
    : stores(block.getOps<StoreOp>()), block(&block), axes(std::move(ownAxes)) {
  if (auto *own = llvm::find(axes, along); own != axes.end()) {
    vectorAxis = own - axes.begin();
    varying = findDerivedValues(block, block.getArgument(*vectorAxis));
  }
  for (LoadOp load : block.getOps<LoadOp>())
    if (const Value *buffer =
            llvm::find(accumulators, getRootBuffer(load.getBuffer()));
        buffer != accumulators.end())
      olds.emplace_back(load, buffer - accumulators.begin());
}

SmallVector<Operation *> Formula::getSlice(ArrayRef<Value> given) const {
  SmallVector<Operation *> roots(stores.begin(), stores.end());
  for (Operation &op : llvm::make_filter_range(*block, isAssertion))
    roots.push_back(&op);
  return getSliceInBlock(roots, given);
}

bool Formula::needs(Value value) const {
  return llvm::is_contained(getSlice({}), value.getDefiningOp());
}

std::optional<Formula::Stream> Formula::matchStream(Value value) const {
  auto load = value.getDefiningOp<LoadOp>();
  Conditions checks;
  FailOp failure;
  if (auto check = value.getDefiningOp<IfOp>()) {
    Block *then = check.getThenBlock();
    load = dyn_cast<LoadOp>(then->front());
    failure = dyn_cast<FailOp>(check.getElseBlock()->front());
    if (!load || !failure || !llvm::hasNItems(*then, 2) ||
        !llvm::equal(then->getTerminator()->getOperands(), load->getResults()))
      return std::nullopt;
    Facts facts = Facts::at(check);
    llvm::copy_if(check.getConditions(), std::back_inserter(checks),
                  [&](const Condition &it) { return !facts.proves(it); });
  }
  auto varies = [&](const Condition &check) {
    return llvm::any_of(check.expr.getValues(),
                        [&](Value it) { return varying.contains(it); });
  };
  if (!load || llvm::any_of(checks, varies) ||
      !runsAlong(*Access::of(load), *vectorAxis, varying))
    return std::nullopt;
  return Stream{value, *Access::of(load), checks, failure};
}

void Formula::findInputs(ArrayRef<Value> late,
                         const llvm::SetVector<Value> &written) {
  SmallVector<Value> sources(llvm::make_first_range(olds));
  llvm::append_range(sources, late);
  DenseSet<Value> waiting = findDerivedValues(*block, sources);
  for (Operation *op : getSlice({})) {
    if (collectAccesses(op).empty())
      continue;
    for (Value value : op->getResults()) {
      if (waiting.contains(value))
        continue;
      if (!varying.contains(value))
        shared.push_back(value);
      else if (std::optional<Stream> stream = matchStream(value);
               stream && !written.contains(stream->access.buffer))
        streams.push_back(*stream);
      else
        scattered.push_back(value);
    }
  }
}

void Formula::bindAxis(NestBuilder &b, unsigned axis, const Expr &coordinate,
                       IRMapping &known) const {
  Value index = b.index(coordinate);
  known.map(block->getArgument(axis), index);
  known.map(getLoopsAround(block->getParentOp())[axis].getIndex(), index);
}

IRMapping Formula::bind(NestBuilder &b, ArrayRef<Expr> point) const {
  IRMapping known;
  for (auto [own, axis] : llvm::enumerate(axes))
    bindAxis(b, own, axis ? point[*axis] : Expr(0), known);
  return known;
}

void Formula::moveTo(NestBuilder &b, const Expr &coordinate,
                     IRMapping &known) const {
  if (vectorAxis)
    bindAxis(b, *vectorAxis, coordinate, known);
}

Expr Formula::restate(NestBuilder &b, const Expr &expr, IRMapping &known) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() != Atom::Kind::Value)
      return std::nullopt;
    return Expr::of(b.evaluate(atom.getValue(), known));
  });
}

Exprs Formula::restate(NestBuilder &b, ArrayRef<Expr> exprs, IRMapping &known) {
  return llvm::map_to_vector(
      exprs, [&](const Expr &expr) { return restate(b, expr, known); });
}

Conditions Formula::restate(NestBuilder &b, ArrayRef<Condition> conditions,
                            IRMapping &known) {
  return llvm::map_to_vector(conditions, [&](const Condition &condition) {
    return condition.with(restate(b, condition.expr, known));
  });
}

SmallVector<Value> Formula::evaluate(NestBuilder &b, ValueRange values,
                                     IRMapping &known) const {
  for (auto [old, accumulator] : olds)
    known.map(old, values[accumulator]);
  for (Operation &op : llvm::make_filter_range(*block, isAssertion))
    b.copy(&op, known);
  return llvm::map_to_vector(stores, [&](StoreOp store) {
    return b.evaluate(store.getValue(), known);
  });
}
