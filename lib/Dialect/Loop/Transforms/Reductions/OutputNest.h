//===- OutputNest.h - One visit to each output of a reduction ---*- C++ -*-===//
//
// Inits, copies and merges run once for each output that some part of a nest
// updates. They get a copy of that part without the loops that only reduce:
//
//   for ko                          for i
//     for i                  =>       stage "B.init" (i)
//       for ki
//         stage "B" (i, reduce k)
//
// A loop that fuses both kinds is kept, and visits each output at its first
// iteration.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_OUTPUTNEST_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_OUTPUTNEST_H

#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Reduction/Accumulator.h"

namespace selvage::loop {

/// Builds the body of a new stage, and maps the old stage's values into it.
class OutputPoint {
public:
  OutputPoint(const mlir::OpBuilder &builder, mlir::Operation *scope)
      : builder(builder), scope(scope) {}

  /// Recomputes a value from inside the scope, if it has no counterpart yet.
  mlir::Value map(mlir::Value value);
  Expr map(const Expr &expr);
  llvm::SmallVector<Expr> map(llvm::ArrayRef<Expr> exprs);
  mlir::Operation *clone(mlir::Operation &op);

  mlir::OpBuilder builder;
  mlir::IRMapping mapping;
  /// A value that `map` could not recompute, or null.
  mlir::Value missing;

private:
  mlir::Operation *scope;
};

class OutputNest {
public:
  /// `guarded` is `stage` with its guard, and `scope` is that or a loop around
  /// it. `reduceIds` are the thread ids over which `stage` only reduces.
  OutputNest(StageOp stage, mlir::Operation *guarded, mlir::Operation *scope,
             llvm::ArrayRef<mlir::Value> reduceIds);

  mlir::Operation *getScope() const { return scope; }
  /// The loops that are kept, outermost first.
  llvm::ArrayRef<ForOp> getLoops() const { return loops; }

  /// The sizes of a buffer with one slot for each output, if there are no more
  /// than `limit` and each iteration of the kept loops has its own.
  std::optional<llvm::SmallVector<Expr>> getSlotSizes(int64_t limit) const;
  /// The slot of the current output.
  llvm::SmallVector<Expr> getSlot() const;

  /// Adds a guarded stage, named by `suffix`, that `fill` gives its body.
  /// Reports an error if it needs a value that only the scope has.
  mlir::LogicalResult build(const mlir::OpBuilder &builder,
                            llvm::StringRef suffix,
                            llvm::ArrayRef<Condition> where,
                            llvm::function_ref<void(OutputPoint &)> fill) const;

private:
  void keepConditions(llvm::ArrayRef<Condition> candidates);
  void visitAtFirstIteration(llvm::ArrayRef<mlir::Value> fused);
  bool usesDropped(const Expr &expr) const;
  Expr atFirstIteration(const Expr &expr) const;

  StageOp stage;
  mlir::Operation *scope;
  llvm::SmallVector<ForOp> loops;
  llvm::SmallVector<Condition> conditions;
  /// The first value of each index that is left out.
  llvm::DenseMap<mlir::Value, Expr> dropped;
  /// The reduce extents in a fused loop that may be 0. They count as at least
  /// 1, so that the outputs of an empty reduction are still visited.
  llvm::SmallVector<Atom> raisedToOne;
  bool holdsFusedLoop = false;
};

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_REDUCTIONS_OUTPUTNEST_H
