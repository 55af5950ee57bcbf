//===- InlineStages.cpp - Stages become plain loads and stores ------------===//
//
// A stage's domain is recorded in the space of its loops, where the bindings
// need not be inverted. It stands in front of the nest, so the passes that
// rewrite loops move the steps and cannot change what they are held to.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_INLINESTAGESPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

namespace {
struct Coordinate {
  std::string name;
  Value index;
  Expr lower;
  Expr extent;
};

/// The runs of a stage within `nest`, which is the stage or an op around it.
struct Space {
  Operation *nest;
  SmallVector<Coordinate, 0> coordinates;
  SmallVector<Condition, 0> conditions;

  /// Whether `isFixed` holds for every value but the coordinates.
  bool dependsOnlyOn(function_ref<bool(Value)> isFixed) const {
    llvm::SetVector<Value> values;
    for (const Coordinate &coordinate : coordinates) {
      values.set_union(coordinate.lower.getValues());
      values.set_union(coordinate.extent.getValues());
    }
    for (const Condition &condition : conditions)
      values.set_union(condition.expr.getValues());
    for (const Coordinate &coordinate : coordinates)
      values.remove(coordinate.index);
    return llvm::all_of(values, isFixed);
  }
};
} // namespace

/// The space within the op around `space.nest`, if it can be stated outside.
static std::optional<Space> widen(Space space) {
  Operation *parent = space.nest->getParentOp();
  auto branch = dyn_cast<IfOp>(parent);
  if (auto loop = dyn_cast<ForOp>(parent)) {
    space.coordinates.insert(space.coordinates.begin(),
                             {loop.getLoopName().str(), loop.getIndex(),
                              loop.getLower(), loop.getExtent()});
  } else if (branch && space.nest->getBlock() == branch.getThenBlock()) {
    for (const Condition &condition : branch.getConditions())
      if (!llvm::is_contained(space.conditions, condition))
        space.conditions.push_back(condition);
  } else {
    return std::nullopt;
  }
  space.nest = parent;
  if (!space.dependsOnlyOn(
          [&](Value value) { return !isDefinedInside(value, parent); }))
    return std::nullopt;
  return space;
}

static Space getSpace(StageOp stage) {
  Space space{stage, {}, {}};
  llvm::append_range(space.conditions, stage.getDomain());
  while (std::optional<Space> wider = widen(space))
    space = std::move(*wider);

  auto kernel = dyn_cast<KernelOp>(space.nest->getParentOp());
  if (!kernel)
    return space;
  Space launch = space;
  SmallVector<LaunchAxis> axes = kernel.getLaunchAxes();
  for (const LaunchAxis &axis : llvm::reverse(axes))
    launch.coordinates.insert(launch.coordinates.begin(),
                              {stringifyLoopKind(axis.kind).str(),
                               kernel.getId(axis.kind), 0, axis.extent});
  return launch.dependsOnlyOn(
             [&](Value value) { return isInvariantIn(value, kernel); })
             ? launch
             : space;
}

static DomainOp markSteps(StageOp stage, const Space &space) {
  auto toAxes = [&](Expr expr) {
    // From the inside, since a lower bound may use the loops around it.
    for (int64_t axis = std::ssize(space.coordinates); axis-- > 0;)
      expr = expr.replace(space.coordinates[axis].index,
                          space.coordinates[axis].lower + Expr::variable(axis));
    return expr;
  };
  SmallVector<StringRef> names;
  SmallVector<Expr> point;
  Contents contents;
  for (const Coordinate &coordinate : space.coordinates) {
    names.push_back(coordinate.name);
    point.push_back(Expr::of(coordinate.index) - coordinate.lower);
    contents.exprs.push_back(toAxes(coordinate.extent));
  }
  for (const Condition &condition : space.conditions)
    contents.conditions.push_back(condition.with(toAxes(condition.expr)));

  OpBuilder builder(space.nest);
  auto domain = DomainOp::create(builder, stage.getLoc(), stage.getStageName(),
                                 names, contents);
  builder.setInsertionPoint(stage);
  StepOp::create(builder, stage.getLoc(), domain, point);
  return domain;
}

LogicalResult loop::inlineStages(Operation *scope) {
  llvm::StringMap<std::pair<DomainOp, SmallVector<Coordinate, 0>>> marked;
  WalkResult result = scope->walk([&](StageOp stage) -> WalkResult {
    if (stage.hasInit())
      return stage.emitError()
             << "cannot inline stage '" << stage.getStageName()
             << "': run --loop-lower-reductions on its init first";
    Space space = getSpace(stage);
    DomainOp domain = markSteps(stage, space);
    auto [init, outer] = marked.lookup((stage.getStageName() + ".init").str());
    if (init && init->getBlock() == domain->getBlock()) {
      auto own = std::ranges::mismatch(outer, space.coordinates, {},
                                       &Coordinate::index, &Coordinate::index);
      domain.getInitMutable().assign(init);
      domain.setShared(own.in1 - outer.begin());
    }
    marked[stage.getStageName()] = {domain, space.coordinates};
    inlineStage(stage);
    return WalkResult::advance();
  });
  return failure(result.wasInterrupted());
}

namespace {
struct InlineStagesPass : loop::impl::InlineStagesPassBase<InlineStagesPass> {
  void runOnOperation() override {
    if (failed(inlineStages(getOperation())))
      signalPassFailure();
  }
};
} // namespace
