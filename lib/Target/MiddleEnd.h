//===- MiddleEnd.h - LLVM's -O3, less some passes ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_MIDDLEEND_H
#define SELVAGE_LIB_TARGET_MIDDLEEND_H

#include "llvm/Passes/PassBuilder.h"

namespace selvage {

/// Runs `-O3` but for the passes that `skips` names, and then `after`.
void runO3(llvm::TargetMachine &machine, llvm::Module &module,
           const llvm::PipelineTuningOptions &tuning,
           llvm::function_ref<bool(llvm::StringRef, llvm::Any)> skips,
           llvm::ModulePassManager after = llvm::ModulePassManager());

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_MIDDLEEND_H
