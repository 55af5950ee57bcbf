//===- Jobs.h - Many groups, each compiled once -----------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_JOBS_H
#define SELVAGE_LIB_TARGET_JOBS_H

#include "CompileGroup.h"

namespace selvage {

struct Job {
  /// Consumed, unless an equal one is compiled in its place.
  mlir::ModuleOp module;
  GroupOptions options;

  struct Part {
    /// Equal groups share it.
    std::shared_ptr<const GroupCode> code;
    /// What each status of the code means in this group.
    std::vector<std::string> failures;
  };
  /// Set by `runJobs`. A group for the CPU has one.
  std::vector<Part> parts = {};
  /// It stands in for another job of the same function, which keeps the name.
  bool isVariant = false;
};

/// Takes each code from the cache, or compiles it, on all cores. Diagnostics
/// come in the order of the jobs, up to the first that fails.
mlir::LogicalResult runJobs(llvm::MutableArrayRef<Job> jobs);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_JOBS_H
