//===- Planner.h - From stages to fusion groups -----------------*- C++ -*-===//
//
// Three steps, each over the free stages in program order, and each at a cost
// that does not grow with the function: inlining, layouts, and fusion.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_PLANNING_PLANNER_H
#define SELVAGE_LIB_AUTOSCHEDULE_PLANNING_PLANNER_H

#include "../StageGraph.h"

#include "selvage/Dialect/Sched/Primitives/Restate.h"
#include "selvage/Graph/Grouping.h"

namespace selvage::autoschedule {

/// Applies primitives to a function, and writes each down.
class Planner {
public:
  Planner(mlir::func::FuncOp function, mlir::OpBuilder opening);

  /// Each gives false, and has changed nothing, if the primitive is refused.
  bool computeInline(loop::StageOp stage);
  bool permute(loop::StageOp stage, llvm::ArrayRef<int64_t> order);
  bool coalesce(llvm::ArrayRef<loop::StageOp> stages);

  /// Those that are left, in program order.
  Stages getFreeStages() const;
  Expr simplify(const Expr &size) const {
    return restater.getFacts().simplify(size);
  }
  /// The offset of the element at `indices` in a buffer of `sizes`, simplified
  /// by the facts at `access`. `Expr::variable(k)` stands for axis k.
  Expr getOffset(mlir::Operation *access, llvm::ArrayRef<Expr> indices,
                 llvm::ArrayRef<Expr> sizes) const {
    return restater.getFactsAround(access).simplify(linearize(indices, sizes));
  }

  /// Whether `consumer` reads all it needs of `buffer` at its own point: in the
  /// order of memory, or with an axis for each index.
  bool readsInPlace(loop::StageOp consumer, mlir::Value buffer) const;

  mlir::func::FuncOp function;
  StageGraph graph;
  sched::Restater restater;
  /// The source's constants, and what is computed from them alone.
  llvm::DenseSet<mlir::Value> constants;

private:
  mlir::Value getHandle(loop::StageOp stage);

  mlir::OpBuilder opening;
};

/// Whether `stage` pads or joins tensors of run-time size. Inside a reduction,
/// whose kernel has many alternatives, each would have to prove its edges.
bool hasDynamicEdges(loop::StageOp stage);

/// Inlines where that costs less than a trip through memory, and finds the
/// stages that are constants.
void inlineProducers(Planner &planner);

/// Claims the stages that one algorithm replaces, and makes a group of each
/// set.
std::vector<Stages> findAlgorithms(Planner &planner);

/// Puts the channels of a convolution's output last, and lets that order spread
/// to the stages that follow.
void chooseLayouts(Planner &planner);

/// The stages that one rule may compute together.
std::vector<Stages> fuseStages(Planner &planner);

/// All three, for the stages that belong to no piece of `grouping` yet.
void groupStages(mlir::func::FuncOp function, graph::Grouping &grouping,
                 mlir::OpBuilder opening);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_PLANNING_PLANNER_H
