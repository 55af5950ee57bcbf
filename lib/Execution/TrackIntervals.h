//===- TrackIntervals.h - Floats become intervals ---------------*- C++ -*-===//
//
// Rewrites the reference so that it computes, in place of each float, the
// interval of values that a right kernel may give. See Interval.h.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_TRACKINTERVALS_H
#define SELVAGE_LIB_EXECUTION_TRACKINTERVALS_H

#include "selvage/Execution/Checker.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/StringMap.h"

namespace selvage::execution {

/// Marks the steps of the float reductions in `module`, while linalg still says
/// which they are. The marks survive the lowering to loops.
void markReductionSteps(mlir::ModuleOp module);
/// The same for a tensor that a loop reads and updates. It must precede
/// bufferization, whose copies hide that the two are one.
void markTensorSteps(mlir::ModuleOp module);

/// Rewrites a module of loops on memrefs.
void trackIntervals(mlir::ModuleOp module, Liberties liberties);

/// The functions that the rewritten module calls.
llvm::StringMap<void *> getIntervalSymbols();

/// A comparison or a conversion to an integer needs one value, not a range. It
/// takes an end of the range, and a second run takes the other ends.
struct EndpointChoice {
  bool upwards = false;
  /// Set when a range had two ends to choose from.
  bool mattered = false;
};

/// The choice that rewritten code makes on this thread.
EndpointChoice &getEndpointChoice();

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_TRACKINTERVALS_H
