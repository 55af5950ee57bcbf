//===- Access.h - Loads and stores, in terms of loops -----------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_MEMORY_ACCESS_H
#define SELVAGE_ANALYSIS_MEMORY_ACCESS_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage {

/// One read or write of a `loop::MemoryAccessOp`, seen through views and
/// through its stage's axes.
struct Access {
  mlir::Operation *op;
  /// An argument, a `loop.alloc` or a constant.
  mlir::Value buffer;
  llvm::SmallVector<Expr> indices;
  /// The type that is loaded or stored.
  mlir::Type type;
  bool isWrite;

  /// Those of `op` itself, which may be any op.
  static llvm::SmallVector<Access, 1> allOf(mlir::Operation *op);
  /// Nothing unless `op` has exactly one, as a load and a store do.
  static std::optional<Access> of(mlir::Operation *op);

  /// The alignment in bytes that its op claims.
  int64_t getClaimedAlignment() const;
  /// Whether it is an asynchronous write, complete only after a later wait.
  bool isAsynchronous() const;
  /// Whether it races with `other` where two threads make them to one element,
  /// unordered: one of them writes, and not both are atomic.
  bool racesWith(const Access &other) const;

  /// How many adjacent elements it moves.
  int64_t getElementCount() const;
  /// From the buffer's first element, in elements.
  Expr getOffset() const;
  /// The address in scalars, as `Expr::address` is.
  Expr getAddress() const;
  /// The alignment in bytes, up to 16, that `facts` prove of its address.
  int64_t getProvedAlignment(const Facts &facts) const;
  /// The stage that it is in, or null.
  loop::StageOp getStage() const;
};

/// Whether `atom` is the misalignment of an address, by which a loop was
/// peeled.
bool isPeelOffset(const Atom &atom);

/// The accesses in `scope`, itself included, in the order written.
llvm::SmallVector<Access> collectAccesses(mlir::Operation *scope);

/// The ops that access `buffer`, through any views, in no order. It costs
/// no more in a long function than in a short one.
llvm::SmallVector<mlir::Operation *> findAccessOps(mlir::Value buffer);

/// The buffers that `scope` writes, in the order of their first store. For a
/// stage these are its outputs.
llvm::SetVector<mlir::Value> getWrittenBuffers(mlir::Operation *scope);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_MEMORY_ACCESS_H
