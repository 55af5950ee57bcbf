//===- Request.h - Where and on what a command runs a function --*- C++ -*-===//

#ifndef SELVAGE_TOOLS_SELVAGE_REQUEST_H
#define SELVAGE_TOOLS_SELVAGE_REQUEST_H

#include "Command.h"

#include "selvage/Execution/Executable.h"
#include "selvage/Execution/Inputs.h"

namespace selvage::tool {

/// The flags of every command that runs a function.
struct InputFlags {
  explicit InputFlags(Command &command);

  llvm::cl::list<std::string> inputs;
  llvm::cl::opt<unsigned> misalign;
  llvm::cl::opt<uint64_t> seed;
  llvm::cl::opt<std::string> values;
  llvm::cl::list<std::string> inPlace;
};

/// The flags, once they are known to agree.
struct Request {
  execution::ExecutableOptions executable;
  execution::InputOptions inputs;
  /// Completes "ran on".
  std::string place;
};

/// With no `target`, it takes the GPU if there is one, and else `fallback`.
llvm::Expected<Request> makeRequest(const SourceFlags &source,
                                    const InputFlags &inputs,
                                    std::optional<execution::Target> target,
                                    execution::Target fallback);

/// Reads the file, and gives `use` the function that the flags select.
Outcome withFunction(const SourceFlags &flags,
                     llvm::function_ref<Outcome(mlir::func::FuncOp)> use);

} // namespace selvage::tool

#endif // SELVAGE_TOOLS_SELVAGE_REQUEST_H
