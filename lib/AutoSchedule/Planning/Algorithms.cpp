//===- Algorithms.cpp - The groups that an algorithm replaces -------------===//
//
// An algorithm takes a whole fusion group, so its stages are set apart before
// any others are fused with them. Of `softmax(Q K) V` and the projection that
// follows, all stages up to the second product are one group.
//
//===----------------------------------------------------------------------===//

#include "Planner.h"

#include "../Rules.h"
#include "selvage/Analysis/Memory/InPlace.h"
#include "selvage/Analysis/Memory/Scatter.h"

#include "selvage/Analysis/Sort.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;

/// Gives the stages, in program order, of an algorithm that `stage` is the key
/// of, or none.
using Finder = Stages (*)(StageOp stage, const StageGraph &graph);

static Stages findSort(StageOp stage, const StageGraph &) {
  std::optional<Sort> sort = expectedToOptional(Sort::recognize(stage));
  return sort ? Stages{sort->fill, sort->network, sort->take} : Stages();
}

static Stages findScatter(StageOp stage, const StageGraph &) {
  return isScatter(stage) ? Stages{stage} : Stages();
}

/// An insertion into an argument needs no algorithm. But only in a group of its
/// own can it skip its copy, where the result is passed in place.
static Stages findInsertion(StageOp stage, const StageGraph &) {
  std::optional<PatchedCopy> copy = PatchedCopy::recognize(stage);
  return copy && !copy->patches.empty() && isa<BlockArgument>(copy->base) &&
                 loop::isReturned(copy->target)
             ? Stages{stage}
             : Stages();
}

constexpr Finder kFinders[] = {
    findSort, findAttention, findSegmentReduction,
    findScan, findScatter,   findInsertion,
};

std::vector<Stages> autoschedule::findAlgorithms(Planner &planner) {
  std::vector<Stages> groups;
  auto isFree = [&](StageOp stage) { return planner.graph.isFree(stage); };
  for (Finder find : kFinders) {
    for (StageOp stage : planner.getFreeStages()) {
      Stages found = isFree(stage) ? find(stage, planner.graph) : Stages();
      if (found.empty() || !llvm::all_of(found, isFree) ||
          !planner.coalesce(found))
        continue;
      for (StageOp member : found)
        planner.graph.claim(member);
      groups.push_back(std::move(found));
    }
  }
  return groups;
}
