//===- Scatter.h - Stores at indices that memory holds ----------*- C++ -*-===//
//
//   for b, u, j:   T[b, ids[b, u], j] += X[b, u, j]
//
// The *key* is the part of the index that no axis fixes, here `ids[b, u]`. Two
// iterations meet only where they agree on b, on j and on the key, so only the
// updates of one key have an order to keep.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_MEMORY_SCATTER_H
#define SELVAGE_ANALYSIS_MEMORY_SCATTER_H

#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Reduction/Combiner.h"

namespace selvage {

/// Whether `stage` stores at an index that its iterations read from memory.
bool isScatter(loop::StageOp stage);

/// How a perfect nest of loops updates one buffer, its table.
struct Scatter {
  enum class Role : uint8_t {
    /// Its iterations may meet, as those of u do.
    Update,
    /// They never meet, and each has its own keys: b.
    Batch,
    /// They never meet, and share their keys: j.
    Lane,
  };

  /// One for each buffer that the nest of `loops` writes. Each can run without
  /// the others. Where there is none, `obstacle` says why.
  static llvm::SmallVector<Scatter, 0>
  recognize(llvm::ArrayRef<loop::ForOp> loops, llvm::StringRef &obstacle);

  Access store;
  /// They read the element that `store` writes.
  llvm::SmallVector<mlir::Operation *> loads = {};
  /// For each loop.
  llvm::SmallVector<Role> roles = {};
  /// The dimensions of the table that the key indexes.
  llvm::SmallVector<size_t> keyDims = {};
  /// The store, or the branch around it before which the key is known. Neither
  /// the key nor whether this op is reached depends on the table.
  mlir::Operation *keyed = nullptr;
  /// Where the update only combines the old element with another value: that
  /// element, and the combiner. Otherwise null.
  mlir::Value old = nullptr;
  const Combiner *combiner = nullptr;

  /// The entries of `all`, one for each dimension, that belong to the key.
  llvm::SmallVector<Expr> getKey(llvm::ArrayRef<Expr> all) const;
  /// The combiner as `loop.atomic` names it, or "" if that cannot apply it.
  llvm::StringRef getAtomicName() const;
};

} // namespace selvage

#endif // SELVAGE_ANALYSIS_MEMORY_SCATTER_H
