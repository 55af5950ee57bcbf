//===- AccessPatterns.h - Which point touches which element -----*- C++ -*-===//
//
// A pattern is an access's indices with `Expr::variable(k)` for axis k of its
// stage. Unlike an `Access`, it stays the same whatever the loops are.
//
// In a stage over axes (i, k), `A[i * 2 + k]` has the pattern `v0 * 2 + v1`,
// both before and after the loop of i is split by 4.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_UTILS_ACCESSPATTERNS_H
#define SELVAGE_LIB_DIALECT_SCHED_UTILS_ACCESSPATTERNS_H

#include "LoopNest.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Memory/Region.h"

namespace selvage::sched {

/// A value for each axis, or nothing where any value may be meant.
using PartialPoint = llvm::SmallVector<std::optional<Expr>>;

/// Replaces the index of `loops[k]` by `Expr::variable(k)`.
Expr toVariables(const Expr &expr, llvm::ArrayRef<loop::ForOp> loops);
/// The numbers of the variables in `expr`.
llvm::SetVector<int64_t> getVariables(const Expr &expr);
Exprs getAxisValues(mlir::Block &block);
/// The body or the init that holds `op`.
mlir::Block &getStageBlock(mlir::Operation *op);
Exprs getBindings(loop::StageOp stage);

/// The memref that a load or store names, which may be a view.
mlir::Value getMemref(mlir::Operation *access);
/// The indices of a load or store in its root buffer, in terms of axes.
Exprs getElement(mlir::Operation *access);
Exprs getPattern(mlir::Operation *access);
Exprs toPattern(llvm::ArrayRef<Expr> indices);
/// Points a load or store at other elements.
void retarget(mlir::Operation *access, mlir::Value memref,
              llvm::ArrayRef<Expr> indices);

/// `stride * Expr::variable(axis) + base`, where `base` is fixed in the stage.
struct Line {
  int64_t axis;
  int64_t stride;
  Expr base;

  static std::optional<Line> of(const Expr &index, loop::StageOp stage);
};

/// The only point of its stage at which `access` can touch `element`.
PartialPoint invert(mlir::Operation *access, llvm::ArrayRef<Expr> element);
/// As `invert`, if the element determines each axis that neither reduces nor
/// has extent 1. The axes that it does not determine are zero.
std::optional<Exprs> findPoint(mlir::Operation *access,
                               llvm::ArrayRef<Expr> element);
/// What must hold for `access` to touch `element` at `point`, the axes that
/// reduce aside.
Conditions touchesAt(mlir::Operation *access, llvm::ArrayRef<Expr> point,
                     llvm::ArrayRef<Expr> element);

/// Whether each index of `store` is an axis of its own, or 0, and these reach
/// all of the memref that it names.
bool fillsMemref(loop::StoreOp store);
/// The stores of the body of `stage` to `buffer`.
llvm::SmallVector<loop::StoreOp> getStores(loop::StageOp stage,
                                           mlir::Value buffer);

/// Whether one store of `stage` fills `buffer` itself.
bool fillsBuffer(loop::StageOp stage, mlir::Value buffer);
/// Whether `store` writes each element that `read` can touch, at the point that
/// `findPoint` gives.
bool writesAllRead(loop::StoreOp store, const Access &read);
/// The points of `stage` that can write `element` of `buffer`.
PartialPoint getWritingPoint(loop::StageOp stage, mlir::Value buffer,
                             llvm::ArrayRef<Expr> element);

/// A point of some stage, that is needed where `op` runs.
struct Need {
  mlir::Operation *op;
  PartialPoint point;
};

/// A box of the axes of `stage` that holds all `needs` while the chosen loops
/// run. It is used directly inside `host`.
llvm::SmallVector<Span> getAxisRegion(loop::StageOp stage,
                                      llvm::ArrayRef<Need> needs, Varies varies,
                                      loop::ForOp host);

/// Conditions on the loops that do not vary, without which `stage` does not
/// run. With `withInit`, its init does not run either.
Conditions getFixedGuards(loop::StageOp stage, Varies varies, bool withInit);

/// The fixed guards that all of `reads` have in common.
Conditions getSharedGuards(llvm::ArrayRef<Access> reads, Varies varies);

/// Copies the ops of `block`, a body or an init, with its axes at `point`.
mlir::IRMapping cloneAt(mlir::OpBuilder &builder, mlir::Block &block,
                        llvm::ArrayRef<Expr> point);
/// One more than the highest number that a load of `stage` has as an input.
int64_t countInputs(mlir::Operation *stage);
void eraseDeadOps(loop::StageOp stage);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_UTILS_ACCESSPATTERNS_H
