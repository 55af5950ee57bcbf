//===- HandleNames.h - How handles are printed ------------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_IR_HANDLENAMES_H
#define SELVAGE_LIB_DIALECT_SCHED_IR_HANDLENAMES_H

#include "mlir/IR/OpImplementation.h"

namespace selvage::sched {

/// Names each result of `primitive` after the handle that it derives from.
void nameHandles(mlir::Operation *primitive, mlir::OpAsmSetValueNameFn setName);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_IR_HANDLENAMES_H
