//===- Races.h - Races between concurrent iterations ------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_RACES_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_RACES_H

#include "mlir/IR/Operation.h"

namespace selvage::sched {

/// Refuses a nest, with its buffers placed, whose marked loops may not give the
/// result of running them one iteration after another.
mlir::LogicalResult checkRaces(mlir::Operation *nest);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_RACES_H
