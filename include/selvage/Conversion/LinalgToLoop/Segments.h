//===- Segments.h - Stages that reduce a segment ----------------*- C++ -*-===//
//
// The import gives each the one form that `Segment` describes.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_CONVERSION_LINALGTOLOOP_SEGMENTS_H
#define SELVAGE_CONVERSION_LINALGTOLOOP_SEGMENTS_H

#include "selvage/Analysis/Reduction/Segment.h"

namespace selvage::importing {

/// Puts the ops of `slice` under the mask `first <= position < last`, at the
/// end of the block of the last. Each store among them updates an element that
/// the slice loads in that block, and nothing else of its buffer.
void maskUpdates(llvm::ArrayRef<mlir::Operation *> slice, const Expr &position,
                 mlir::Value first, mlir::Value last);

/// Gives `stage` that mask, if it selects its updates by comparing an axis with
/// two numbers from memory.
void findSegment(loop::StageOp stage);

} // namespace selvage::importing

#endif // SELVAGE_CONVERSION_LINALGTOLOOP_SEGMENTS_H
