//===- ReferenceLowering.h - Upstream's own lowering ------------*- C++ -*-===//
//
// The reference is the unscheduled function, lowered by upstream MLIR alone, so
// that no fault of Selvage's can hide in both sides of a comparison.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_REFERENCELOWERING_H
#define SELVAGE_LIB_EXECUTION_REFERENCELOWERING_H

#include "selvage/Execution/Checker.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ExecutionEngine/Orc/ThreadSafeModule.h"

namespace selvage::execution {

/// The name of the lowered function. Each of its arguments and results is a
/// memref descriptor, of rank 0 for a scalar.
constexpr llvm::StringLiteral kReferenceEntry = "reference.entry";

/// What the reference computes in place of a float.
enum class Floats : uint8_t {
  Native,    ///< The float itself, in the order written.
  Intervals, ///< The `Interval` of values that a kernel may give.
};

/// Lowers a copy of `function` and of what it calls.
mlir::FailureOr<llvm::orc::ThreadSafeModule>
lowerReference(mlir::func::FuncOp function, Floats floats, Liberties liberties);

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_REFERENCELOWERING_H
