//===- FunctionLayout.h - What a launcher does for a function ---*- C++ -*-===//

#ifndef SELVAGE_CONVERSION_LOOPCOMMON_FUNCTIONLAYOUT_H
#define SELVAGE_CONVERSION_LOOPCOMMON_FUNCTIONLAYOUT_H

#include "selvage/Conversion/LoopCommon/Signature.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "llvm/ADT/SetVector.h"

namespace selvage {

/// A result or a temporary, whose memory the launcher passes in.
struct ProvidedBuffer {
  mlir::Value buffer;
  /// In terms of the arguments alone.
  llvm::SmallVector<Expr> sizes;
  /// The branches around it that the plan can decide, each with whether the
  /// buffer is on the `then` side. Where one goes the other way, it needs no
  /// memory.
  llvm::SmallVector<std::pair<loop::IfOp, bool>, 0> branches = {};
};

/// Divides a function of loop IR between its plan and its run.
struct FunctionLayout {
  /// Fails, with an error, on anything that cannot be lowered or called.
  static mlir::FailureOr<FunctionLayout> of(mlir::func::FuncOp function);

  Signature signature;
  /// The results, then the temporaries.
  llvm::SmallVector<ProvidedBuffer> buffers;
  /// The scalar ops and preconditions that need only the arguments, in order.
  llvm::SetVector<mlir::Operation *> planned;
  /// The status that each `loop.require` and `loop.fail` sets.
  llvm::DenseMap<mlir::Operation *, int32_t> statuses;
};

/// What a call reports for a `loop.require` or a `loop.fail`.
std::string describeFailure(mlir::Operation *check);

/// Reports the first op or type in `function` that no lowering takes.
mlir::LogicalResult checkLowerable(mlir::func::FuncOp function);

/// The type in which a scalar or a vector lies in memory.
mlir::Type getStorageType(mlir::Type type);

} // namespace selvage

#endif // SELVAGE_CONVERSION_LOOPCOMMON_FUNCTIONLAYOUT_H
