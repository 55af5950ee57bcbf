//===- Realign.h - Misaligned loads as aligned words ------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_REALIGN_H
#define SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_REALIGN_H

#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "selvage/Analysis/Memory/Access.h"

namespace selvage::loop {

/// How many aligned 16-byte words hold all that `access` moves, wherever in
/// `address` it starts.
int64_t countCoveringWords(const Access &access, Congruence address);

/// Whether `loadRealigned` applies to `access`, and beats `pieces` accesses.
bool isWorthRealigning(const Access &access, Congruence address, size_t pieces);

/// Gives the users of the load `access` its value out of the aligned words
/// around it. Where those reach outside the buffer, they get what `loadNarrow`
/// writes at `builder`. Branches around the load may be replaced.
void loadRealigned(mlir::ImplicitLocOpBuilder &builder, const Access &access,
                   const Facts &facts,
                   llvm::function_ref<mlir::Value()> loadNarrow);

} // namespace selvage::loop

#endif // SELVAGE_LIB_DIALECT_LOOP_TRANSFORMS_VECTORIZE_REALIGN_H
