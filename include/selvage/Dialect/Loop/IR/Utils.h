//===- Utils.h - Reading and editing loop IR --------------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_IR_UTILS_H
#define SELVAGE_DIALECT_LOOP_IR_UTILS_H

#include "selvage/Dialect/Loop/IR/Attributes.h"

namespace selvage::loop {

/// The lanes of a vector type, and 1 for a scalar.
int64_t getLaneCount(mlir::Type type);
/// The bytes that one lane of a scalar, vector or memref takes in memory.
int64_t getScalarBytes(mlir::Type type);
/// The bytes of a scalar or a packed vector.
int64_t getPackedBytes(mlir::Type type);

/// Row-major, and static where a size is a constant.
mlir::MemRefType getBufferType(llvm::ArrayRef<Expr> sizes, mlir::Type element);
llvm::SmallVector<Expr> getSizes(mlir::Value memref);
/// The buffer behind any views.
mlir::Value getRootBuffer(mlir::Value memref);
/// `global` for an argument, a constant, and a buffer that is not placed yet.
Scope getScope(mlir::Value memref);
/// Whether the function returns this buffer, or a view of it.
bool isReturned(mlir::Value buffer);

/// The mark on a loop for `loop-pipeline`: `loop.pipeline = 3`, or that and the
/// location for errors. The first index of a prefetched buffer is
/// `iteration mod depth`, and no data in it outlives an iteration.
struct PipelineRequest {
  static constexpr int64_t kMaxDepth = 16;

  /// The number of pipeline stages, from 2 to `kMaxDepth`.
  int64_t depth;
  mlir::Location loc;

  static std::optional<PipelineRequest> of(ForOp loop);
  void attachTo(ForOp loop) const;
};

/// The threads along `axis` that a launch has, with the producer of any ring.
int64_t getLaunchedThreads(KernelOp kernel, LoopKind axis);

/// The op at the function's top level that is, or holds, `op`.
mlir::Operation *getRoot(mlir::Operation *op);

/// The loops around `op`, outermost first.
llvm::SmallVector<ForOp> getLoopsAround(mlir::Operation *op);
/// Whether `value` is defined in one of `scope`'s regions.
bool isDefinedInside(mlir::Value value, mlir::Operation *scope);
/// The measure of code size: `op`, and the ops in it.
int64_t countOps(mlir::Operation *op);
/// Whether `op` holds any op of the loop dialect.
bool holdsLoopIR(mlir::Operation *op);

/// Applies `rewrite` to each expression and condition of `op`.
void rewriteExprs(IndexedOp op, llvm::function_ref<Expr(const Expr &)> rewrite);

/// Replaces every use of `index`. The replacement may use `index` itself, and
/// its values must be defined wherever `index` is used.
void replaceIndex(mlir::Value index, const Expr &replacement);

/// Replaces `stage` by its body, dropping its domain and its init.
void inlineStage(StageOp stage);

/// Replaces `branch` by the contents of `taken`, which may be null.
void inlineBranch(IfOp branch, mlir::Block *taken);

/// Erases each `loop.domain` and `loop.step` in `scope`, and the loops and
/// branches that held nothing else.
void eraseSteps(mlir::Operation *scope);

/// Whether `op` is a loop, a stage, a kernel or a branch.
bool holdsWork(mlir::Operation &op);

} // namespace selvage::loop

#endif // SELVAGE_DIALECT_LOOP_IR_UTILS_H
