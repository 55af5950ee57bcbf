//===- Inlining.h - Which producers need no buffer --------------*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_INLINING_H
#define SELVAGE_LIB_AUTOSCHEDULE_INLINING_H

#include "StageGraph.h"

namespace selvage::autoschedule {

/// Whether folding `stage` into `consumers` costs less than storing it.
bool isWorthInlining(loop::StageOp stage,
                     llvm::ArrayRef<loop::StageOp> consumers);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_INLINING_H
