//===- Grouping.h - Which nests are compiled together -----------*- C++ -*-===//
//
// A fusion group is the unit of compilation. Stages that a schedule ties
// together form one, and so do those that one `sched.coalesce` names. Groups
// run one after another, in an order that keeps every dependence.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_GRAPH_GROUPING_H
#define SELVAGE_GRAPH_GROUPING_H

#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"

namespace selvage::graph {

/// Stages that belong together, with the primitives that are left for them.
struct Piece {
  llvm::SmallVector<loop::StageOp> stages;
  /// Ops at the top level of the schedule.
  llvm::SmallVector<mlir::Operation *> primitives;
  bool isCoalesced = false;
  /// Set by `formGroups`: the function's ops that run in it, in order.
  llvm::SmallVector<mlir::Operation *> nests;
};

struct Grouping {
  /// The function cannot be cut, or need not be. It is then the one piece.
  bool isWhole = false;
  std::vector<Piece> pieces;
  /// The last primitive that was applied already, or null.
  mlir::Operation *lastApplied = nullptr;
};

/// Whether `function` holds only nests, buffers and what they need, so that any
/// of its nests can run apart from the others.
bool canCut(mlir::func::FuncOp function);

/// Divides `schedule` into pieces that do not affect each
/// other. First it applies to `function` the `compute_inline`, `permute` and
/// `coalesce` ops that open the schedule, up to the last `coalesce`.
mlir::FailureOr<Grouping> readSchedule(mlir::func::FuncOp function,
                                       sched::ScheduleOp schedule);

/// Turns the pieces into groups, in the order in which they run. A nest of no
/// piece is a group of its own, and pieces that depend on each other in a cycle
/// become one.
void formGroups(mlir::func::FuncOp function, Grouping &grouping);

} // namespace selvage::graph

#endif // SELVAGE_GRAPH_GROUPING_H
