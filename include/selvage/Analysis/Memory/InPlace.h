//===- InPlace.h - An argument that is passed as a result too ---*- C++ -*-===//
//
// Two buffers of a fusion group may be one. The group's function
// lists such pairs, so that the lowering makes no claim that they are apart,
// and the proof says of each whether the code then still gives the same
// results.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_MEMORY_INPLACE_H
#define SELVAGE_ANALYSIS_MEMORY_INPLACE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Dialect/Loop/IR/DeclaredAttr.h"

namespace selvage {

struct AliasPair {
  /// An argument that is only read, and an argument or a result that is
  /// written.
  mlir::Value source, target;

  static llvm::SmallVector<AliasPair, 2> allOf(mlir::func::FuncOp function);
  /// Lists it on its function, and gives its position there.
  size_t attach() const;
};

/// `loop-verify-safety` leaves this on a function that has pairs. It holds a
/// text for each: why the pair is unsafe, or "".
struct AliasObstacles {
  static constexpr llvm::StringLiteral getNameStr() {
    return "selvage.alias_obstacles";
  }
  mlir::ArrayAttr getAttr(mlir::Operation *);
};
constexpr DeclaredAttr<AliasObstacles> kAliasObstacles;

/// Whether each element of the source is read only for the same element of the
/// target, before any schedule. No other pair is worth a proof.
bool isElementwise(const AliasPair &pair);

/// A stage that copies `base`, but for the parts that branches pick.
struct PatchedCopy {
  mlir::Value base, target;
  /// Their `then` sides give the patches. None for a plain copy.
  llvm::SmallVector<loop::IfOp> patches;

  static std::optional<PatchedCopy> recognize(loop::StageOp stage);
};

} // namespace selvage

#endif // SELVAGE_ANALYSIS_MEMORY_INPLACE_H
