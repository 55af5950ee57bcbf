//===- InlineStages.cpp - Stages become plain loads and stores ------------===//
//
// Each stage leaves a record for the coverage proof:
//
//                                   %c = domain (4, 32) where d0 * 32 + d1 <
//                                   100
//   for io in 4, ii in 32           for io in 4, ii in 32
//     if (io * 32 + ii < 100)  =>     if (io * 32 + ii < 100)
//       stage "C" { body }              loop.step %c[io, ii]; body
//
// The domain is stated in loop indices, so the bindings need not be inverted.
// It precedes the nest, so a pass that rewrites the loops moves the `loop.step`
// but cannot change the domain that it is checked against.
//
//===----------------------------------------------------------------------===//

#include "selvage/Analysis/Threads/Placement.h"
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

/// The iteration space of a stage within `nest`, which is the stage or an op
/// around it.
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

/// `space`, extended by the loop or branch around `space.nest`. Nothing if the
/// result would use a value that is defined inside that op.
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

static Space getSpace(StageOp stage, ArrayRef<Condition> conditions) {
  Space space{stage, {}, llvm::to_vector<0>(conditions)};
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

/// Puts the `loop.domain` before the nest, and its `loop.step` before `first`.
static DomainOp markSteps(StringRef name, const Space &space,
                          Operation *first) {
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
  auto domain =
      DomainOp::create(builder, first->getLoc(), name, names, contents);
  builder.setInsertionPoint(first);
  StepOp::create(builder, first->getLoc(), domain, point);
  return domain;
}

/// Gives a domain to the `then` side of each branch in `block`, as in a
/// pad or a concatenation, so that the proof checks its condition too.
/// `reached` hold exactly where the block runs.
static void markChoices(StageOp stage, Block &block,
                        ArrayRef<Condition> reached) {
  for (IfOp branch : block.getOps<IfOp>()) {
    auto chosen = llvm::to_vector(reached);
    for (const Condition &condition : branch.getConditions())
      chosen.push_back(condition.with(resolveAxes(condition.expr)));
    bool dependsOnData = llvm::any_of(chosen, [&](const Condition &condition) {
      return llvm::any_of(condition.expr.getValues(), [&](Value value) {
        return isDefinedInside(value, stage);
      });
    });
    if (dependsOnData)
      continue;
    markSteps((stage.getStageName() + ".choice").str(), getSpace(stage, chosen),
              &branch.getThenBlock()->front());
    markChoices(stage, *branch.getThenBlock(), chosen);
    if (branch.getElseBlock() && chosen.size() == reached.size() + 1 &&
        !chosen.back().isEquality) {
      chosen.back() = chosen.back().negate().front();
      markChoices(stage, *branch.getElseBlock(), chosen);
    }
  }
}

LogicalResult loop::inlineStages(Operation *scope) {
  llvm::StringMap<std::pair<DomainOp, SmallVector<Coordinate, 0>>> marked;
  WalkResult result = scope->walk([&](StageOp stage) -> WalkResult {
    if (stage.hasInit())
      return stage.emitError()
             << "cannot inline stage '" << stage.getStageName()
             << "': run --loop-lower-reductions on its init first";
    Space space = getSpace(stage, stage.getDomain());
    DomainOp domain = markSteps(stage.getStageName(), space, stage);
    markChoices(stage, *stage.getBody(), stage.getDomain());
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
