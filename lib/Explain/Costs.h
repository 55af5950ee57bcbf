//===- Costs.h - What is most likely to cost time ---------------*- C++ -*-===//

#ifndef SELVAGE_LIB_EXPLAIN_COSTS_H
#define SELVAGE_LIB_EXPLAIN_COSTS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Explain/Report.h"

namespace selvage::explain {

/// The time of a fusion group that is not scheduled yet, in bytes moved.
double estimateCost(mlir::func::FuncOp group);

/// What a kernel's numbers suggest, the gravest first. On the CPU, `kernel` is
/// the whole of `group`.
std::vector<std::string> findCosts(const KernelReport &kernel,
                                   const GroupReport &group,
                                   llvm::StringRef target);

} // namespace selvage::explain

#endif // SELVAGE_LIB_EXPLAIN_COSTS_H
