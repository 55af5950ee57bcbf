//===- SplitAccess.h - Cutting accesses to their alignment ------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_SPLITACCESS_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_SPLITACCESS_H

#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "selvage/Analysis/Memory/Access.h"

namespace selvage::loop {

/// Whether `op` is in a kernel, or in a loop that will become one.
bool runsOnGpu(mlir::Operation *op);

/// Whether faster edges are worth more code in the kernel that is or holds
/// `op`. They are not in a 64-bit version, which few calls take, nor where a
/// loop holds a barrier, as a matmul's does.
bool hasCostlyEdges(mlir::Operation *op);

/// How many lanes of `type` fill a 16-byte vector.
int64_t getLanesPerVector(mlir::Type type);

/// The lanes of each piece of a run of `lanes` that starts at `address`, in
/// scalars. Each is a power of two up to `widest`, and divides its address:
/// eight lanes at {8, 1} give 1, 2, 4, 1.
llvm::SmallVector<int64_t> planPieces(int64_t lanes, Congruence address,
                                      int64_t widest);

/// Gives the load or store `op` its offset as its last index, and zeros as the
/// others, where that undoes a `fuse`: `a[f floordiv n, f mod n]` is `a[0, f]`.
void flattenIndices(mlir::Operation *op);

/// Replaces a load or store of a vector, in a buffer of scalars, by accesses
/// that the hardware has. On the GPU each is as wide as its alignment is proved
/// or tested, and claims exactly its own size: NVPTX would use a larger claim
/// to read bytes next to it. On the CPU only the length matters. Branches
/// around `op` may be replaced, so it cannot be called during an IR traversal.
void splitAccess(mlir::Operation *op);

/// Whether `splitAccess` applies to `op`, and no alignment is claimed yet.
bool isUnsplitAccess(mlir::Operation *op);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_SPLITACCESS_H
