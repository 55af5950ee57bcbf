//===- Formulas.h - A chain at one point, as loop IR ------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_FORMULAS_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_FORMULAS_H

#include "../NestBuilder.h"

#include "selvage/Analysis/Rolling/Chain.h"

namespace selvage::sched {

using rolling::Node;

/// Writes each node once, where the builder then stands. So make one for each
/// block.
class Formulas {
public:
  /// `point` has a value for each variable of the chain.
  Formulas(NestBuilder &builder, Exprs point)
      : b(builder), point(std::move(point)) {}

  mlir::Value get(const Node *node);
  /// A float is converted to `type`.
  mlir::Value get(const Node *node, mlir::Type type);
  /// Scores and results must be given. A float is converted to the node's type.
  void set(const Node *node, mlir::Value value);
  /// Stores `output`, from the point at which the variables that it does not
  /// use, of the first `count`, are 0.
  void store(const rolling::Output &output, size_t count);

private:
  mlir::Value copyOp(const Node *node);

  NestBuilder &b;
  Exprs point;
  llvm::DenseMap<const Node *, mlir::Value> values;
};

/// Widens or rounds a float. Any other value has `type` already.
mlir::Value convert(NestBuilder &b, mlir::Value value, mlir::Type type);
/// `a * b + sum`, fused where the target can.
mlir::Value multiplyAdd(NestBuilder &builder, mlir::Value a, mlir::Value b,
                        mlir::Value sum);
/// `condition` as an `i1`.
mlir::Value test(NestBuilder &b, const Condition &condition);
/// An `i1` as a condition.
Condition holds(NestBuilder &b, mlir::Value truth);
mlir::Value isNaN(NestBuilder &b, mlir::Value number);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_ROLLING_FORMULAS_H
