//===- Records.cpp - Domains and steps, for the coverage proof ------------===//
//
//                                %c = domain (4, 32) where d0 * 32 + d1 < 100
//   for io in 4, ii in 32        for io in 4, ii in 32
//     if (io * 32 + ii < 100) =>   if (io * 32 + ii < 100)
//       body                         loop.step %c[io, ii]; body
//
// The domain is stated in loop indices, so no binding need be inverted. It
// precedes the nest, so a pass that rewrites the loops moves the `loop.step`
// but cannot change the domain that it is checked against.
//
//===----------------------------------------------------------------------===//

#include "Records.h"

#include "selvage/Analysis/Threads/Placement.h"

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

/// The iteration space of an op within `nest`, which is that op or one around
/// it.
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

static Space getSpace(Operation *inner, ArrayRef<Condition> conditions) {
  Space space{inner, {}, llvm::to_vector<0>(conditions)};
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

Record loop::recordRuns(const Twine &name, Operation *inner,
                        ArrayRef<Condition> conditions, Operation *first) {
  Space space = getSpace(inner, conditions);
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
      DomainOp::create(builder, first->getLoc(), name.str(), names, contents);
  builder.setInsertionPoint(first);
  StepOp::create(builder, first->getLoc(), domain, point);
  return {domain, llvm::map_to_vector(space.coordinates,
                                      std::mem_fn(&Coordinate::index))};
}

void loop::recordClaim(OpBuilder &builder, Location loc, const Twine &name,
                       ArrayRef<Condition> conditions) {
  Contents contents;
  llvm::append_range(contents.conditions, conditions);
  StepOp::create(builder, loc,
                 DomainOp::create(builder, loc, name.str(),
                                  ArrayRef<StringRef>(), contents),
                 ArrayRef<Expr>());
}
