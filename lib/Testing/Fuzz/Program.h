//===- Program.h - Random computations --------------------------*- C++ -*-===//
//
// A program is a list of nodes. The first makes an argument, and each other one
// applies an op to an earlier tensor. A node adapts to whatever tensor it gets,
// so a program with a node removed is still a program.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_PROGRAM_H
#define SELVAGE_LIB_TESTING_FUZZ_PROGRAM_H

#include "Choices.h"

#include "mlir/IR/MLIRContext.h"

#include <array>
#include <string>

namespace selvage::fuzz {

/// Each case runs this often, with other dynamic sizes and alignment.
constexpr size_t kRuns = 2;
/// Inputs are whole numbers of at most this magnitude.
constexpr int64_t kLargestInput = 4;
constexpr llvm::StringLiteral kFunctionName = "f";

struct Node {
  /// The name of its stage, which it keeps when others are removed.
  std::string name;
  Tape tape = {};
};

struct ProgramText {
  std::string text;
  /// For each run, the `--input` of each argument.
  std::array<std::vector<std::string>, kRuns> inputs;

  /// Whether no index comes from memory.
  bool isAffine() const {
    return !llvm::StringRef(text).contains("tensor.extract ") &&
           !llvm::StringRef(text).contains("tm_tensor.sort") &&
           !llvm::StringRef(text).contains("memref.store ");
  }
};

/// With no count of `stages`, there are one to four.
std::vector<Node> drawNodes(Random &random, mlir::MLIRContext &context,
                            std::optional<unsigned> stages = {});

ProgramText buildProgram(std::vector<Node> nodes, mlir::MLIRContext &context);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_PROGRAM_H
