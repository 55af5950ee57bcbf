//===- Workers.h - Working on several modules at once -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_WORKERS_H
#define SELVAGE_LIB_TARGET_WORKERS_H

#include "mlir/IR/BuiltinOps.h"

namespace selvage {

/// A diagnostic, apart from any context.
struct Message {
  mlir::DiagnosticSeverity severity;
  /// The location and the text of the message itself, and then of each note.
  std::vector<std::pair<std::string, std::string>> parts;
  bool isUnproved = false;

  void emit(mlir::MLIRContext *context) const;
  bool operator==(const Message &) const = default;
};

/// Consumes module `number`, or a copy of it in another context.
using Work = llvm::function_ref<mlir::LogicalResult(size_t number,
                                                    mlir::ModuleOp module)>;

/// Does `work` on each module, with up to `threads` at once, and gives the
/// diagnostics of each. None is begun after one has failed, so all before that
/// are done.
std::vector<std::vector<Message>>
runWorkers(llvm::ArrayRef<mlir::ModuleOp> modules, size_t threads, Work work);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_WORKERS_H
