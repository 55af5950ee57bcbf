//===- Scopes.h - The memory scope of each temporary ------------*- C++ -*-===//

#ifndef SELVAGE_LIB_DIALECT_SCHED_FINISH_SCOPES_H
#define SELVAGE_LIB_DIALECT_SCHED_FINISH_SCOPES_H

#include "Temporary.h"

namespace selvage::sched {

/// Gives each temporary without a scope the narrowest in which all its readers
/// see its writers, and which has room. Refuses a chosen scope that fails this.
mlir::LogicalResult chooseGpuScopes(llvm::ArrayRef<Temporary> temporaries,
                                    int64_t maxSharedBytes);

/// `local` for a temporary that is private to a loop, and `global` otherwise.
void chooseCpuScopes(llvm::ArrayRef<Temporary> temporaries);

} // namespace selvage::sched

#endif // SELVAGE_LIB_DIALECT_SCHED_FINISH_SCOPES_H
