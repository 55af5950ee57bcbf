//===- Restate.h - Primitives that restate whole stages ---------*- C++ -*-===//
//
// These three come before a function is cut into fusion groups. So they take
// stages, not handles, and their cost does not grow with the function.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_DIALECT_SCHED_PRIMITIVES_RESTATE_H
#define SELVAGE_DIALECT_SCHED_PRIMITIVES_RESTATE_H

#include "selvage/Analysis/Index/Facts.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"

namespace selvage::sched {

class Restater {
public:
  /// `erase` is given each loop and stage that goes.
  Restater(mlir::func::FuncOp function,
           std::function<void(mlir::Operation *)> erase)
      : facts(Facts::atLaunch(function)), erase(std::move(erase)) {}
  explicit Restater(Handles &handles);

  /// Each refuses at `loc`.
  mlir::LogicalResult computeInline(loop::StageOp stage, mlir::Location loc);
  mlir::LogicalResult permute(loop::StageOp stage,
                              llvm::ArrayRef<int64_t> order,
                              mlir::Location loc);
  mlir::LogicalResult coalesce(llvm::ArrayRef<loop::StageOp> stages,
                               mlir::Location loc);

  const Facts &getFacts() const { return facts; }
  /// Those, and that `Expr::variable(k)` lies in axis k of the stage around
  /// `op`. An init runs even where an axis that reduces is empty.
  Facts getFactsAround(mlir::Operation *op) const;
  /// The indices of a load or store in its root buffer, simplified, with
  /// `Expr::variable(k)` for axis k.
  llvm::SmallVector<Expr> getPlainPattern(mlir::Operation *access) const;

private:
  void setAxes(loop::StageOp stage, llvm::ArrayRef<loop::Axis> axes,
               llvm::function_ref<Expr(mlir::Operation *, const Expr &)> map);

  Facts facts;
  std::function<void(mlir::Operation *)> erase;
};

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_PRIMITIVES_RESTATE_H
