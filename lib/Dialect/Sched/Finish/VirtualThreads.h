//===- VirtualThreads.h - Interleaving virtual threads ----------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_VIRTUALTHREADS_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_VIRTUALTHREADS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace selvage::sched {

/// Moves each `vthread` loop inward, around the stages that use it. Buffers
/// must be placed, and races refused, before.
void interleaveVirtualThreads(mlir::func::FuncOp function);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_VIRTUALTHREADS_H
