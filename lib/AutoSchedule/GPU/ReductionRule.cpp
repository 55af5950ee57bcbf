//===- ReductionRule.cpp - Reductions on the GPU --------------------------===//

#include "ReductionKernels.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;

/// Whether a row's adjacent columns are too few to share among threads, and
/// cannot be joined with those of the next row either, as in a pooling window.
static bool isWindow(const RowGroup &group, const StageGraph &graph) {
  std::optional<int64_t> adjacent = group.countAdjacent();
  return adjacent && *adjacent < 2 * group.lanes &&
         !group.getAnchor().rows.empty() && !canStage(group, graph);
}

static std::unique_ptr<Match> matchLayout(RowGroup group,
                                          const RuleContext &context) {
  if (isWindow(group, context.graph))
    group.adjacentAxes = 0;
  return group.adjacentAxes > 0 ? matchAlongRows(group, context)
                                : matchAcrossRows(group, context);
}

std::unique_ptr<Match>
autoschedule::matchFusedReductionRule(loop::StageOp stage,
                                      const RuleContext &context) {
  std::optional<RowGroup> group = RowGroup::of(stage);
  if (!group)
    return nullptr;
  group->grow(context.graph);
  return group->members.size() > 1 ? matchLayout(*group, context) : nullptr;
}

std::unique_ptr<Match>
autoschedule::matchReductionRule(loop::StageOp stage,
                                 const RuleContext &context) {
  std::optional<RowGroup> group = RowGroup::of(stage);
  return group ? matchLayout(*group, context) : nullptr;
}
