//===- Dataflow.h - What each nest of a function needs ----------*- C++ -*-===//

#ifndef SELVAGE_LIB_GRAPH_DATAFLOW_H
#define SELVAGE_LIB_GRAPH_DATAFLOW_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

namespace selvage::graph {

/// What runs at the top level: a nest, or a last test of device memory.
struct Node {
  mlir::Operation *op;
  /// The earlier tests of device memory. It is skipped if one of them fails.
  llvm::SmallVector<loop::RequireOp, 0> guards;
  /// With what its indices and its guards read.
  llvm::SetVector<mlir::Value> reads, writes;
};

/// In program order, for a function that `canCut`.
std::vector<Node> findNodes(mlir::func::FuncOp function);

inline bool isNest(mlir::Operation *op) {
  return llvm::isa<loop::ForOp, loop::StageOp>(op);
}

/// Calls `visit` on each value from outside `op` that it or its regions use.
void forEachCapture(mlir::Operation *op,
                    llvm::function_ref<void(mlir::Value)> visit);

/// Requires the alignment that the compiler's own buffers have.
void assumeAligned(mlir::BlockArgument buffer);

} // namespace selvage::graph

#endif // SELVAGE_LIB_GRAPH_DATAFLOW_H
