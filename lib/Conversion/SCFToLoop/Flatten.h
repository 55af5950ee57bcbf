//===- Flatten.h - Packed sequences, as whole tensors -----------*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_SCFTOLOOP_FLATTEN_H
#define SELVAGE_LIB_CONVERSION_SCFTOLOOP_FLATTEN_H

#include "mlir/Interfaces/LoopLikeInterface.h"

namespace selvage::importing {

/// Replaces `loop` by linalg ops over all its sequences at once, if each row
/// that it inserts reduces a slice whose size is read from memory.
void flattenSequences(mlir::LoopLikeOpInterface loop);

} // namespace selvage::importing

#endif // SELVAGE_LIB_CONVERSION_SCFTOLOOP_FLATTEN_H
