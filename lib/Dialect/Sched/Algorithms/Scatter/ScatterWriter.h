//===- ScatterWriter.h - The nests of one scatter ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SCATTER_SCATTERWRITER_H
#define SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SCATTER_SCATTERWRITER_H

#include "../NestBuilder.h"

#include "selvage/Dialect/Sched/Primitives/ScatterNest.h"

namespace selvage::sched {

struct ScatterWriter {
  /// In Owners.cpp and Atomics.cpp.
  void writeInOrder();
  void writeAtomically();

  /// Copies the body at `point`, without the other tables.
  mlir::IRMapping cloneAt(llvm::ArrayRef<Expr> point);
  /// Erases a load or a store. A load's users get zero.
  static void eraseAccess(mlir::Operation *access);
  loop::LoopKind getTaskKind() {
    return op.getParallel() ? loop::LoopKind::Parallel : loop::LoopKind::Serial;
  }

  NestBuilder &b;
  ScatterOp op;
  const ScatterNest &nest;
  const Scatter &scatter;
  /// Of the stage, for the buffers that this adds.
  std::string name;
  /// Those of `op`. `threads` is 0 on the CPU, and `chunk` where none is given.
  int64_t threads, owners, lanes, chunk;
};

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_ALGORITHMS_SCATTER_SCATTERWRITER_H
