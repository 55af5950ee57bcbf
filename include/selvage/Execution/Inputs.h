//===- Inputs.h - Arguments from the command line ---------------*- C++ -*-===//
//
// An input is spelled as a .npy file, a number, or a shape to fill with seeded
// random values.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_EXECUTION_INPUTS_H
#define SELVAGE_EXECUTION_INPUTS_H

#include "selvage/Execution/Array.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage::execution {

/// Random values are drawn from `low` to `high`, both included.
struct IntegerRange {
  int64_t low = 0;
  int64_t high = 0;
};

struct InputOptions {
  /// One for each argument, or none to make them all random.
  std::vector<std::string> spellings;
  uint64_t seed = 0;
  /// Draws floats and integers alike as whole numbers in this range.
  std::optional<IntegerRange> wholeValues;
};

/// Gives one array for each argument of `function`, or reports at the argument
/// what is wrong with its input.
mlir::FailureOr<std::vector<Array>> makeInputs(mlir::func::FuncOp function,
                                               const InputOptions &options);

} // namespace selvage::execution

#endif // SELVAGE_EXECUTION_INPUTS_H
