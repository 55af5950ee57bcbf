//===- ImportInterface.h - Loop IR on demand --------------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_SCHED_IR_IMPORTINTERFACE_H
#define SELVAGE_DIALECT_SCHED_IR_IMPORTINTERFACE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectInterface.h"

namespace selvage::sched {

/// Lets a transform sequence work on `linalg` ops until it first asks for a
/// stage. The importer comes after this dialect, and so is attached to it.
class ImportInterface : public mlir::DialectInterface::Base<ImportInterface> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ImportInterface)

  explicit ImportInterface(mlir::Dialect *dialect) : Base(dialect) {}

  /// Turns the function of that name into loop IR, or with no name, all.
  virtual mlir::LogicalResult import(mlir::ModuleOp module,
                                     llvm::StringRef function) const = 0;
};

} // namespace selvage::sched

#endif // SELVAGE_DIALECT_SCHED_IR_IMPORTINTERFACE_H
