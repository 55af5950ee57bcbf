//===- ReductionRule.cpp - Reductions on the GPU --------------------------===//

#include "Shapes.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;

/// Whether a row's adjacent columns are too few to share among threads, and
/// cannot be joined with those of the next row either, as in a pooling window.
static bool isWindow(const GroupWriter &writer) {
  const Group &group = writer.getGroup();
  std::optional<int64_t> adjacent = group.countAdjacent();
  return adjacent && *adjacent < 2 * group.lanes &&
         !group.getAnchor().rows.empty() && !canStage(writer);
}

static void write(Group &group, const RuleContext &context) {
  GroupWriter writer(group, context);
  if (isWindow(writer))
    group.adjacentAxes = 0;
  if (group.adjacentAxes > 0)
    writeAlongRows(writer);
  else
    writeAcrossRows(writer);
}

bool autoschedule::applyFusedReductionRule(loop::StageOp stage,
                                           const RuleContext &context) {
  std::optional<Group> group = Group::of(stage);
  if (!group)
    return false;
  group->grow(context.graph);
  if (group->members.size() == 1)
    return false;
  write(*group, context);
  return true;
}

bool autoschedule::applyReductionRule(loop::StageOp stage,
                                      const RuleContext &context) {
  std::optional<Group> group = Group::of(stage);
  if (group)
    write(*group, context);
  return group.has_value();
}
