//===- Output.h - What a run gives ------------------------------*- C++ -*-===//

#ifndef SELVAGE_EXECUTION_OUTPUT_H
#define SELVAGE_EXECUTION_OUTPUT_H

#include "selvage/Execution/Array.h"

namespace selvage::execution {

/// The value is the exit status of a command.
enum class Outcome : uint8_t { Success = 0, Refused = 1, Faulted = 2 };

/// A result, or a memref argument that the function wrote.
struct Output {
  bool isArgument = false;
  /// Its position among the results, or among the arguments.
  unsigned number = 0;
  Array values;

  /// Such as "result 0" or "argument 2".
  std::string getName() const {
    return (isArgument ? "argument " : "result ") + std::to_string(number);
  }
};

} // namespace selvage::execution

#endif // SELVAGE_EXECUTION_OUTPUT_H
