//===- Profitability.h - Whether a partition pays ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_PARTITION_PROFITABILITY_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_PARTITION_PROFITABILITY_H

#include "mlir/IR/Operation.h"

namespace selvage::loop {

/// False where the body of `site` unrolls to so much code, and spends so little
/// of its time on guards, that a copy would only cost compile time and cache.
bool isWorthCopying(mlir::Operation *site);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_PARTITION_PROFITABILITY_H
