//===- Storage.h - The place and shape of a temporary -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_STORAGE_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_STORAGE_H

#include "Window.h"

namespace selvage::sched {

/// A buffer's sizes, and the indices of each access to it.
struct Shape {
  llvm::SmallVector<Expr> sizes;
  llvm::SmallVector<llvm::SmallVector<Expr>, 0> indices;
};

/// What a temporary will become.
struct Storage {
  Shape shape;
  /// The buffer is defined just before this op.
  mlir::Operation *user;
};

/// The bytes that `temporary` would take in its scope, if they are a constant.
std::optional<int64_t> getStaticBytes(const Temporary &temporary);

/// Fails, with an error, on a layout or a rolling buffer that is not possible.
mlir::FailureOr<Storage> planStorage(const Temporary &temporary, bool forGpu);

/// Refuses a pipelined loop that has no buffer to fetch ahead.
mlir::LogicalResult checkPipelines(mlir::func::FuncOp function,
                                   llvm::ArrayRef<Temporary> temporaries);

/// Replaces the buffer of `temporary`.
void applyStorage(const Temporary &temporary, const Storage &storage,
                  bool forGpu);

/// Restricts the writers to what is new in each iteration of the home, and
/// gives the circular windows that keep the rest. Defined in Rolling.cpp.
mlir::FailureOr<llvm::SmallVector<Window>> roll(const Temporary &temporary);

/// Applies the layouts that primitives asked for. Defined in Layout.cpp.
mlir::LogicalResult applyLayouts(loop::AllocOp alloc, mlir::Operation *user,
                                 Shape &shape);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_STORAGE_H
