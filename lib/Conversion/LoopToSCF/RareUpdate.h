//===- RareUpdate.h - Steps in which no lane finds a new best ---*- C++ -*-===//
//
// In an argmax, step `t` of unordered data wins once in `t` times. A branch
// past the update saves its selects, and cuts the chain from step to step.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_CONVERSION_LOOPTOSCF_RAREUPDATE_H
#define SELVAGE_LIB_CONVERSION_LOOPTOSCF_RAREUPDATE_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "selvage/Analysis/Index/Facts.h"

namespace selvage {

/// Whether the body of a long loop, from `select` on, only stores back what it
/// loaded unless some lane of the condition holds. `facts` hold at `select`.
bool startsRareUpdate(mlir::arith::SelectOp select, const Facts &facts);

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_LOOPTOSCF_RAREUPDATE_H
