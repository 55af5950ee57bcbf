//===- RareUpdate.h - Skips an argmax's rare updates ------------*- C++ -*-===//
//
// In an argmax of random data, iteration `t` gives a lane a new maximum with
// probability 1 / t. With 8 lanes and 4096 iterations, only about 53 iterations
// update any lane. A branch around the update saves its selects in the others,
// and breaks the loop-carried dependence on them.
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
