//===- Jobs.h - Many groups, each compiled once -----------------*- C++ -*-===//

#ifndef SELVAGE_LIB_TARGET_JOBS_H
#define SELVAGE_LIB_TARGET_JOBS_H

#include "CompileGroup.h"

namespace selvage {

struct Job {
  /// Consumed, unless an equal one is compiled in its place.
  mlir::ModuleOp module;
  GroupOptions options;

  /// Set by `runJobs`. Equal groups share one code.
  std::shared_ptr<const GroupCode> code = nullptr;
  /// What each status of the code means in this group.
  std::vector<std::string> failures = {};
};

/// Takes each code from the cache, or compiles it, on all cores. Diagnostics
/// come in the order of the jobs, up to the first that fails.
mlir::LogicalResult runJobs(llvm::MutableArrayRef<Job> jobs);

} // namespace selvage

#endif // SELVAGE_LIB_TARGET_JOBS_H
