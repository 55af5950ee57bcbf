//===- Checker.h - Results against the reference ----------------*- C++ -*-===//
//
// Decides whether a kernel's outputs are ones that the function permits.
// docs/Checking.md states the rules.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_EXECUTION_CHECKER_H
#define SELVAGE_EXECUTION_CHECKER_H

#include "selvage/Execution/Output.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage::execution {

/// Whether upstream MLIR gives `function` its meaning: it holds no loop IR.
bool isReference(mlir::func::FuncOp function);

/// Reports why `reference` cannot stand for `function`, if it cannot. A tensor
/// may stand for a memref of the same sizes and elements.
mlir::LogicalResult verifyReference(mlir::func::FuncOp reference,
                                    mlir::func::FuncOp function);

/// How many scalars passed a check, and on what grounds.
struct Agreement {
  /// The same as the reference's.
  int64_t identical = 0;
  /// Within the rounding that a schedule may cause.
  int64_t bounded = 0;
  /// Undefined, or so ill-conditioned that any value could be right.
  int64_t unconstrained = 0;
  /// So many values of some output were undefined or ill-conditioned, that a
  /// wrong kernel might have passed.
  bool isInconclusive = false;
};

/// What a kernel may do besides reordering sums and fusing products.
struct Liberties {
  /// Approximate every division and math function.
  bool fastMath = false;
  /// Truncate sums of products of 16-bit floats.
  bool tensorCores = false;
  /// With those, keep only 9 bits of each product in a sum, as TF32 does.
  bool inexactProducts = false;
};

/// Checks any number of runs of one function on one set of inputs. Each form of
/// the reference is compiled and run when it is first needed, and kept.
class Checker {
public:
  /// `inputs` must outlive this, and meet the function's preconditions: the
  /// reference does not test them.
  Checker(mlir::func::FuncOp function, llvm::ArrayRef<Array> inputs,
          Liberties liberties);
  /// Checks runs on other inputs, and shares the compiled reference.
  Checker(const Checker &other, llvm::ArrayRef<Array> inputs);
  ~Checker();

  /// Reports the first wrong value of each output as a diagnostic.
  Outcome check(llvm::ArrayRef<Output> outputs);

  /// The counts of the last check.
  const Agreement &getAgreement() const;

private:
  class Impl;
  std::unique_ptr<Impl> impl;
};

} // namespace selvage::execution

#endif // SELVAGE_EXECUTION_CHECKER_H
