//===- MatchingLoops.h - Loops that follow another stage's ------*- C++ -*-===//
//
// A bounding box only approximates what a stage computes in one iteration of a
// loop. A mirror, which is a copy of the stage's inner loops with its bindings,
// reaches exactly those points, be they strided or cut from a fused loop.
//
// If the loops of a 3 x 5 stage are fused and split by 4, the second tile is
// (0, 4), (1, 0), (1, 1) and (1, 2). Its box has 2 x 5 points, and its mirror
// 4.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_UTILS_MATCHINGLOOPS_H
#define SELVAGE_LIB_DIALECT_SCHED_UTILS_MATCHINGLOOPS_H

#include "LoopNest.h"

namespace selvage::sched {

enum class Kinds : uint8_t { Drop, Keep };

/// Loops over the outputs that `stage` computes in one iteration of `host`, or
/// in all if that is null. There is a binding for each axis of `stage`, which
/// is 0 if it reduces. No loop of `stage` may be mixed.
NestPlan mirror(loop::StageOp stage, loop::ForOp host,
                Kinds kinds = Kinds::Drop);

/// Gives `plan` one loop for each axis of `stage`, whose bindings it holds. It
/// fails, and changes nothing, if the loops of an axis leave gaps or serve
/// another too.
bool coalesce(NestPlan &plan, loop::StageOp stage);

/// Where to place a follower: a new stage that reads the outputs of `leader`,
/// as the copy of a `cache_write` and the merge of an `rfactor` do.
struct FollowerSite {
  explicit FollowerSite(loop::StageOp leader);

  /// Refuses if another stage touches the outputs before the follower would.
  mlir::LogicalResult check(loop::StageOp leader, const Refuser &refuse) const;

  /// Places `follower` in `loops`, which derive from the leader's mirror, or in
  /// loops over its whole domain where those will do.
  void placeFollower(loop::StageOp follower, NestPlan loops,
                     mlir::Location loc) const;

  /// Whether the follower can simply run over its whole domain.
  bool isWhole() const { return !host && !isPartial; }

  /// The innermost loop that must hold both, or null.
  loop::ForOp host;
  /// The follower goes just after this op.
  mlir::Operation *last;
  bool isPartial;
  bool repeats;
};

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_UTILS_MATCHINGLOOPS_H
