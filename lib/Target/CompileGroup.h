//===- CompileGroup.h - One fusion group, from loop IR to code --*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_COMPILEGROUP_H
#define SELVAGE_LIB_TARGET_COMPILEGROUP_H

#include "Fallback.h"

#include "selvage/Target/Compiler.h"

namespace selvage {

/// What is asked for one group, beside its module.
struct GroupOptions {
  CompileOptions compile;
  Product product = Product::Library;
  /// What its module still needs.
  enum class Schedule : uint8_t { Rules, Given, Applied };
  Schedule schedule = Schedule::Rules;
  bool hoistsConstants = true;
};

using PipelineBuilder = void(mlir::OpPassManager &, const PipelineOptions &);

mlir::LogicalResult runStage(PipelineBuilder *build, mlir::ModuleOp module,
                             const CompileOptions &options);

/// Completes and applies the schedule of the one function in `module`.
mlir::LogicalResult scheduleGroup(mlir::ModuleOp module,
                                  const CompileOptions &options, Rules rules);

/// What each check in `module` would report, in the order of the ops.
std::vector<std::string> describeChecks(mlir::ModuleOp module);

/// Consumes `module`. The kernels take the name of its function.
/// It has one code for each of its parts: see Parts.h.
mlir::FailureOr<std::vector<GroupCode>>
compileGroup(mlir::ModuleOp module, const GroupOptions &options,
             llvm::StringRef symbol);

template <typename T>
mlir::FailureOr<T> reportAt(mlir::Location loc, llvm::Expected<T> value) {
  if (!value)
    return mlir::emitError(loc) << llvm::toString(value.takeError());
  return std::move(*value);
}

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_COMPILEGROUP_H
