//===- Formula.h - What a stage computes at one point -----------*- C++ -*-===//
//
// An algorithm evaluates a stage at points of its own choice, and fetches the
// stage's inputs in its own way. So they are told apart by how they move along
// the vector axis. With d as that axis, in `y[b, d] += w[r] * x[i[r], d] * p[2
// * d]`:
//
//   w[r], i[r]     shared      the same for all lanes
//   x[i[r], d]     a stream    adjacent elements, behind a check on i[r]
//   p[2 * d]       scattered   anything else
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SEGMENTS_FORMULA_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SEGMENTS_FORMULA_H

#include "../NestBuilder.h"

#include "selvage/Analysis/Reduction/SegmentReduction.h"

namespace selvage::sched {

class Formula {
public:
  /// A load of adjacent elements.
  struct Stream {
    mlir::Value value;
    Access access;
    /// Unless these hold, the stage reports `failure` and loads nothing.
    Conditions checks = {};
    loop::FailOp failure = {};
  };
  /// A value, and the number of the accumulator that it stands for.
  using Role = std::pair<mlir::Value, unsigned>;

  /// For `block`, the body or the init of a stage whose axes go with `axes` of
  /// the reduction. Its results are what it stores.
  Formula(mlir::Block &block, SegmentReduction::AxisMap axes,
          unsigned vectorAxis, llvm::ArrayRef<mlir::Value> accumulators);

  /// Sorts the loads that are needed. Those that are computed from the `late`
  /// values are no inputs, and run with the rest of the formula.
  void findInputs(llvm::ArrayRef<mlir::Value> late,
                  const llvm::SetVector<mlir::Value> &written);
  /// Whether a result or an assertion is computed from `value`.
  bool needs(mlir::Value value) const;

  /// `point` has a coordinate for each axis of the reduction.
  mlir::IRMapping bind(NestBuilder &b, llvm::ArrayRef<Expr> point) const;
  /// Moves `known` along the vector axis. It must hold no value that varies.
  void moveTo(NestBuilder &b, const Expr &coordinate,
              mlir::IRMapping &known) const;
  /// `expr`, of the stage's axes, loops and values, at the point of `known`.
  static Expr restate(NestBuilder &b, const Expr &expr, mlir::IRMapping &known);
  static Exprs restate(NestBuilder &b, llvm::ArrayRef<Expr> exprs,
                       mlir::IRMapping &known);
  static Conditions restate(NestBuilder &b,
                            llvm::ArrayRef<Condition> conditions,
                            mlir::IRMapping &known);

  /// Runs the assertions, and gives what each of `stores` stores. `olds` has a
  /// value for each accumulator.
  llvm::SmallVector<mlir::Value> evaluate(NestBuilder &b, mlir::ValueRange olds,
                                          mlir::IRMapping &known) const;

  llvm::SmallVector<loop::StoreOp> stores;
  llvm::SmallVector<mlir::Value> shared, scattered;
  llvm::SmallVector<Stream, 0> streams;
  /// Its own axis along which lanes lie, and the values computed from that.
  std::optional<unsigned> vectorAxis;
  llvm::DenseSet<mlir::Value> varying;

private:
  std::optional<Stream> matchStream(mlir::Value value) const;
  void bindAxis(NestBuilder &b, unsigned axis, const Expr &coordinate,
                mlir::IRMapping &known) const;
  llvm::SmallVector<mlir::Operation *>
  getSlice(llvm::ArrayRef<mlir::Value> given) const;

  mlir::Block *block;
  SegmentReduction::AxisMap axes;
  llvm::SmallVector<Role> olds;
};

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SEGMENTS_FORMULA_H
