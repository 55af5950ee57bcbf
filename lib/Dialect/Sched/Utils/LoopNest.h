//===- LoopNest.h - Loops and stages while a schedule runs ------*- C++ -*-===//
//
// Every loop starts at zero and holds only loops and stages, and a stage's body
// sees loops only through its axes. So a loop's index occurs nowhere but in
// bounds, bindings and `where`.
//
// The loops that were made for a stage are its own. A stage that was moved into
// another's loop is a guest, and that loop is its host.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_UTILS_LOOPNEST_H
#define SELVAGE_LIB_DIALECT_SCHED_UTILS_LOOPNEST_H

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Finish/FinishSchedule.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"

namespace selvage::sched {

using Exprs = llvm::SmallVector<Expr>;
using Conditions = llvm::SmallVector<Condition>;
using loop::getRoot;
using Loops = llvm::SmallVector<loop::ForOp>;

/// The largest number that a schedule may put into an index.
constexpr int64_t kMaxIndex = int64_t{1} << 40;

/// Tells the stages that own `loop` that the primitive at `loc` changed it.
void markScheduled(loop::ForOp loop, mlir::Location loc);
/// Refuses a stage whose own loops were changed, or have a guest.
mlir::LogicalResult checkUnscheduled(loop::StageOp stage,
                                     const Refuser &refuse);
/// Refuses a stage whose own loops have a guest.
mlir::LogicalResult checkAlone(loop::StageOp stage, const Refuser &refuse);
/// Refuses a stage that does not stand alone in its axes, at the top level.
mlir::LogicalResult checkRestatable(loop::StageOp stage, const Refuser &refuse);

/// Whether `buffer` is an intermediate that no primitive has placed or laid
/// out, and that stages alone touch, element by element.
bool isReshapable(mlir::Value buffer);
/// Erases the views of `buffer` that nothing uses, and it too if none is left.
void eraseUnusedBuffer(mlir::Value buffer);

/// Refuses a loop that is not serial.
mlir::LogicalResult checkUnmarked(loop::ForOp loop, const Refuser &refuse);
/// Refuses to let a function or a nest grow by `added` ops, if it would be too
/// large.
mlir::LogicalResult checkGrowth(mlir::Operation *scope, int64_t added,
                                const Refuser &refuse);

Expr indexOf(loop::ForOp loop);
bool usesLoop(const Expr &expr);
/// Whether `value` may change within one iteration of `host`.
bool variesWithin(mlir::Value value, loop::ForOp host);
/// Whether `expr` uses no loop that `host` holds.
bool isFixedWithin(const Expr &expr, loop::ForOp host);
llvm::SmallVector<loop::StageOp> getStages(mlir::Operation *scope);
/// The outermost of the stage's own loops, or the stage if it has none.
mlir::Operation *getOwnNest(loop::StageOp stage);
/// The loop around the stage's own, or null.
loop::ForOp getHost(loop::StageOp stage);
/// The loops around both, outermost first.
Loops getCommonLoops(mlir::Operation *a, mlir::Operation *b);
/// `loop` and the loops around it.
Loops getLoopsUpTo(loop::ForOp loop);
/// What holds at the start of the body of `loop`.
Facts getFactsInside(loop::ForOp loop);

/// The outermost loop that `stage` reduces over, or null.
loop::ForOp getInitLoop(loop::StageOp stage);
/// A loop that both kinds of axis use, or null.
loop::ForOp findMixedLoop(loop::StageOp stage);
bool usesReducedLoop(const Expr &expr, loop::StageOp stage);

/// The conditions of `where` that use no loop: the branch that `stage` is in.
Conditions getBranch(loop::StageOp stage);
/// Adds to `where` those of `conditions` that the domain does not imply.
void restrict(loop::StageOp stage, llvm::ArrayRef<Condition> conditions);
/// Replaces the index of `loop` in all that `scope` holds.
void substitute(mlir::Operation *scope, loop::ForOp loop, const Expr &index);
/// Appends the contents of `from` to the body of `to`.
void moveBody(loop::ForOp from, loop::ForOp to);
/// A serial loop with the owner and location of `model`. `builder` enters it.
loop::ForOp addLoopLike(mlir::OpBuilder &builder, loop::ForOp model,
                        const llvm::Twine &name, const Expr &extent);

/// `base`, with a number if a stage of `function` has that name.
std::string getFreshName(mlir::func::FuncOp function, const llvm::Twine &base);

/// Loops for a stage, not yet built. `Expr::variable(k)` is loop k's index.
struct NestPlan {
  struct Loop {
    std::string name;
    Expr extent;
    /// A loop whose kind this one takes, or null.
    loop::ForOp kindOf = nullptr;
  };

  /// Adds an innermost loop, and gives its index.
  Expr addLoop(llvm::StringRef name, const Expr &extent);
  /// Adds an axis that runs from `offset`, with a loop of its own.
  void addAxis(const loop::Axis &axis, const Expr &offset, const Expr &extent);
  /// One loop over the whole of each axis of `stage`.
  static NestPlan whole(loop::StageOp stage);

  llvm::SmallVector<Loop, 0> loops;
  Exprs bindings;
  Conditions where;
};

/// Builds `plan` at `place`, and moves `stage` into it, for the primitive at
/// `loc`. The stage keeps its branch. Its old loops are left where they are.
void place(loop::StageOp stage, const NestPlan &plan, mlir::OpBuilder place,
           mlir::Location loc);
/// As `place`, and erases the stage's old loops.
void relocate(loop::StageOp stage, const NestPlan &plan, mlir::OpBuilder place,
              mlir::Location loc, Handles &handles);

/// Whether `a` stands before `b`, which it does not hold.
bool standsBefore(mlir::Operation *a, mlir::Operation *b);
/// The earliest place that sees all values of `conditions`. Stated there, they
/// are known where buffers are made.
mlir::OpBuilder afterDefinitions(llvm::ArrayRef<Condition> conditions,
                                 mlir::func::FuncOp function);
/// A builder just after `op`.
mlir::OpBuilder after(mlir::Operation *op);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_UTILS_LOOPNEST_H
