//===- OutputNest.cpp - One visit to each output of a reduction -----------===//

#include "OutputNest.h"

#include "mlir/Transforms/RegionUtils.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

Value OutputPoint::map(Value value) {
  if (mapping.contains(value) || !isDefinedInside(value, scope))
    return mapping.lookupOrDefault(value);
  Operation *definition = value.getDefiningOp();
  if (!definition || !isPure(definition)) {
    missing = value;
    return value;
  }
  clone(*definition);
  return mapping.lookup(value);
}

Expr OutputPoint::map(const Expr &expr) {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (atom.getKind() != Atom::Kind::Value)
      return std::nullopt;
    return Expr::of(map(atom.getValue()));
  });
}

SmallVector<Expr> OutputPoint::map(ArrayRef<Expr> exprs) {
  return llvm::map_to_vector(exprs, [&](const Expr &it) { return map(it); });
}

Operation *OutputPoint::clone(Operation &op) {
  SetVector<Value> used(llvm::from_range, op.getOperands());
  getUsedValuesDefinedAbove(op.getRegions(), used);
  for (Value value : used)
    map(value);
  return builder.clone(op, mapping);
}

/// What is known to hold in `region` of `branch`.
static SmallVector<Condition> getConditionsIn(IfOp branch, Region *region) {
  SmallVector<Condition> conditions = branch.getConditions();
  if (region == &branch.getThenRegion())
    return conditions;
  if (conditions.size() == 1 && !conditions.front().isEquality)
    return {conditions.front().negate().front()};
  return {};
}

OutputNest::OutputNest(StageOp stage, Operation *guarded, Operation *scope,
                       ArrayRef<Value> reduceIds)
    : stage(stage), scope(scope) {
  for (Value id : reduceIds)
    dropped[id] = 0;
  SmallVector<Value> fused;
  for (ForOp loop : getLoopsAround(stage)) {
    if (!scope->isAncestor(loop))
      continue;
    IndexRole role = getIndexRole(stage, loop.getIndex());
    if (role == IndexRole::Both)
      fused.push_back(loop.getIndex());
    if (role == IndexRole::Both || role == IndexRole::Spatial)
      loops.push_back(loop);
    else
      dropped[loop.getIndex()] = atFirstIteration(loop.getLower());
  }
  holdsFusedLoop = !fused.empty();
  if (auto kernel = stage->getParentOfType<KernelOp>())
    for (Value id : kernel.getBody()->getArguments()) {
      IndexRole role = getIndexRole(stage, id);
      if (role == IndexRole::Both)
        fused.push_back(id);
      // An axis of extent 1 is not in `reduceIds`, but selects no output
      // either.
      if (role == IndexRole::Reduce)
        dropped[id] = 0;
    }

  keepConditions(stage.getConditions());
  for (Operation *op = guarded; op != scope; op = op->getParentOp())
    if (auto branch = dyn_cast<IfOp>(op->getParentOp()))
      keepConditions(getConditionsIn(branch, op->getParentRegion()));
  visitAtFirstIteration(fused);
}

/// Keeps the conditions that apply to the outputs: those without a dropped
/// index, and some upper bounds that mix both kinds, as after a split of a loop
/// of extent 1. A visit that fails such a bound in its first iteration has no
/// iterations, and may repeat another visit's outputs, so the bound stays. It
/// goes only where an init must still run for outputs of the visit's own, as
/// for an empty partial sum of `rfactor`.
void OutputNest::keepConditions(ArrayRef<Condition> candidates) {
  auto mayRepeatOutputs = [&](Value value) {
    return isa<BlockArgument>(value) &&
           isa<ForOp, KernelOp>(value.getParentBlock()->getParentOp()) &&
           !dropped.contains(value) &&
           (!stage.hasInit() ||
            getIndexRole(stage, value) == IndexRole::Unused);
  };
  auto picksVisit = [&](const Condition &condition) {
    bool boundsVisit = false;
    for (const Term &term : condition.expr.getTerms()) {
      if (usesDropped(term) &&
          (term.coefficient > 0 ||
           (!stage.hasInit() &&
            !(term.factors.size() == 1 && term.factors.front().isLeaf()))))
        return false;
      boundsVisit |= term.coefficient < 0 &&
                     llvm::any_of(Expr(term).getValues(), mayRepeatOutputs);
    }
    return boundsVisit && !condition.isEquality;
  };
  for (const Condition &condition : candidates)
    if (!usesDropped(condition.expr) || picksVisit(condition))
      conditions.push_back(condition);
}

void OutputNest::visitAtFirstIteration(ArrayRef<Value> fused) {
  for (const Axis &axis : stage.getAxes()) {
    Expr fusedPart, binding = getUnpeeledBinding(axis);
    for (const Term &term : binding.getTerms())
      if (llvm::any_of(fused, [&](Value it) { return Expr(term).uses(it); }))
        fusedPart = fusedPart + term;
    if (!axis.reduces || fusedPart == 0)
      continue;
    conditions.push_back(Condition::eq(fusedPart, 0));
    std::optional<Atom> size = axis.extent.asAtom();
    if (size && !Facts::at(scope).proves(Condition::ge(*size, 1)))
      raisedToOne.push_back(*size);
  }
}

bool OutputNest::usesDropped(const Expr &expr) const {
  return llvm::any_of(expr.getValues(),
                      [&](Value value) { return dropped.contains(value); });
}

Expr OutputNest::atFirstIteration(const Expr &expr) const {
  return expr.replace([&](const Atom &atom) -> std::optional<Expr> {
    if (llvm::is_contained(raisedToOne, atom))
      return max(atom, 1);
    auto first = dropped.find(atom.isLeaf() ? atom.getValue() : nullptr);
    return first == dropped.end() ? std::nullopt : std::optional(first->second);
  });
}

std::optional<SmallVector<Expr>> OutputNest::getSlotSizes(int64_t limit) const {
  if (holdsFusedLoop)
    return std::nullopt;
  SmallVector<Expr> sizes;
  for (ForOp loop : loops) {
    if (loop.getKind() == LoopKind::Parallel || usesDropped(loop.getLower()) ||
        usesDropped(loop.getUpper()))
      return std::nullopt;
    std::optional<int64_t> size =
        Facts::at(loop).getRange(loop.getExtent()).upper;
    if (!size || *size < 1 || *size > limit)
      return std::nullopt;
    limit /= *size;
    sizes.push_back(*size);
  }
  return sizes;
}

SmallVector<Expr> OutputNest::getSlot() const {
  return llvm::map_to_vector(loops, [](ForOp loop) {
    return Expr::of(Value(loop.getIndex())) - loop.getLower();
  });
}

LogicalResult OutputNest::build(const OpBuilder &builder, StringRef suffix,
                                ArrayRef<Condition> where,
                                function_ref<void(OutputPoint &)> fill) const {
  StageOp source = stage;
  OutputPoint point(builder, scope);
  auto translate = [&](const Expr &expr) {
    return point.map(atFirstIteration(expr));
  };
  for (ForOp loop : loops) {
    Expr lower = translate(loop.getLower()), upper = translate(loop.getUpper());
    auto copy = ForOp::create(point.builder, loop.getLoc(), loop.getLoopName(),
                              upper, loop.getKind());
    copy.setBounds(lower, upper);
    point.mapping.map(loop.getIndex(), copy.getIndex());
    point.builder.setInsertionPointToStart(copy.getBody());
  }

  SmallVector<Axis> axes;
  SmallVector<unsigned> positions;
  for (auto [position, axis] : llvm::enumerate(source.getAxes())) {
    if (axis.reduces)
      continue;
    axes.push_back(
        {axis.name, translate(axis.binding), point.map(axis.extent)});
    positions.push_back(position);
  }
  SmallVector<Condition> domain(where);
  for (const Condition &condition : conditions)
    domain.push_back(condition.with(translate(condition.expr)));
  auto visit =
      StageOp::create(point.builder, source.getLoc(),
                      (source.getStageName() + suffix).str(), axes, domain);
  for (Region &region : source->getRegions())
    if (!region.empty())
      for (auto [position, axis] :
           llvm::zip(positions, visit.getBody()->getArguments()))
        point.mapping.map(region.getArgument(position), axis);

  point.builder.setInsertionPointToStart(visit.getBody());
  fill(point);
  if (point.missing) {
    InFlightDiagnostic diag =
        emitError(source.getLoc())
        << "the outputs of stage '" << source.getStageName()
        << "' are set up before its reduce loops, but need a value from "
           "inside them";
    diag.attachNote(point.missing.getLoc()) << "computed here";
    return diag;
  }
  guardStage(visit);
  return success();
}
