//===- Realign.h - Misaligned loads as aligned vectors ----------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_REALIGN_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_REALIGN_H

#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "selvage/Analysis/Memory/Access.h"

namespace selvage::loop {

/// How many aligned 16-byte vectors cover `access`, at the worst misalignment
/// that `address` allows.
int64_t countCoveringVectors(const Access &access, Congruence address);

/// Whether `loadRealigned` applies to `access`, and beats `pieces` accesses.
bool isWorthRealigning(const Access &access, Congruence address, size_t pieces);

/// The tests that the aligned vectors around `access` lie inside its buffer.
/// None unless it is a load that the GPU will realign.
llvm::SmallVector<Condition> getEdgeTests(const Access &access,
                                          const Facts &facts);

/// Replaces the value of the load `access` by lanes of the aligned vectors
/// around it. Where those would reach outside the buffer, it falls back on what
/// `loadNarrow` builds at `builder`. Branches around the load may be replaced.
void loadRealigned(mlir::ImplicitLocOpBuilder &builder, const Access &access,
                   const Facts &facts,
                   llvm::function_ref<mlir::Value()> loadNarrow);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_REALIGN_H
