//===- Planner.cpp - From stages to fusion groups -------------------------===//

#include "Planner.h"

#include "../TryOut.h"

#include "selvage/Graph/Constants.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;

Planner::Planner(func::FuncOp function, OpBuilder opening)
    : function(function), graph(function),
      restater(function, [](Operation *op) { op->erase(); }),
      constants(graph::findConstants(function)), opening(opening) {}

Stages Planner::getFreeStages() const {
  return llvm::filter_to_vector(
      graph.getStages(), [&](StageOp stage) { return graph.isFree(stage); });
}

bool Planner::readsInPlace(StageOp consumer, Value buffer) const {
  SmallVector<Expr> point, extents;
  for (auto [position, axis] : llvm::enumerate(consumer.getAxes())) {
    point.push_back(Expr::variable(static_cast<int64_t>(position)));
    extents.push_back(axis.extent);
  }
  return llvm::all_of(findAccessOps(buffer), [&](Operation *read) {
    if (!consumer->isAncestor(read))
      return true;
    SmallVector<Expr> indices = restater.getPlainPattern(read);
    return llvm::all_of(indices,
                        [&](const Expr &index) {
                          return index == Expr(0) ||
                                 llvm::is_contained(point, index);
                        }) ||
           getOffset(read, indices, loop::getSizes(buffer)) ==
               getOffset(read, point, extents);
  });
}

Value Planner::getHandle(StageOp stage) {
  return sched::GetStageOp::create(opening, stage.getLoc(),
                                   stage.getStageName());
}

bool Planner::computeInline(StageOp stage) {
  Location loc = stage.getLoc();
  Value handle = getHandle(stage);
  if (runQuietly(loc.getContext(),
                 [&] { return restater.computeInline(stage, loc); })) {
    handle.getDefiningOp()->erase();
    return false;
  }
  sched::ComputeInlineOp::create(opening, loc, handle);
  graph.claim(stage);
  return true;
}

bool Planner::permute(StageOp stage, ArrayRef<int64_t> order) {
  Location loc = stage.getLoc();
  if (runQuietly(loc.getContext(),
                 [&] { return restater.permute(stage, order, loc); }))
    return false;
  sched::PermuteOp::create(opening, loc, getHandle(stage), order);
  return true;
}

bool Planner::coalesce(ArrayRef<StageOp> stages) {
  Location loc = StageOp(stages.front()).getLoc();
  if (runQuietly(loc.getContext(),
                 [&] { return restater.coalesce(stages, loc); }))
    return false;
  sched::CoalesceOp::create(
      opening, loc,
      llvm::map_to_vector(stages, [&](StageOp one) { return getHandle(one); }));
  return true;
}

void autoschedule::groupStages(func::FuncOp function, graph::Grouping &grouping,
                               OpBuilder opening) {
  Planner planner(function, opening);
  for (const graph::Piece &piece : grouping.pieces) {
    for (StageOp stage : piece.stages) {
      planner.graph.claim(stage);
      if (piece.primitives.empty() &&
          graph::isFoldable(loop::getRoot(stage), planner.constants))
        planner.constants.insert_range(getWrittenBuffers(stage));
    }
  }
  inlineProducers(planner);
  if (grouping.isWhole)
    return;
  for (Stages &stages : findAlgorithms(planner))
    grouping.pieces.push_back({std::move(stages), {}, true, {}});
  chooseLayouts(planner);
  for (Stages &stages : fuseStages(planner))
    if (planner.coalesce(stages))
      grouping.pieces.push_back({std::move(stages), {}, true, {}});
}
