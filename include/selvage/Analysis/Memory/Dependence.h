//===- Dependence.h - Whether two accesses can overlap ----------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_MEMORY_DEPENDENCE_H
#define SELVAGE_ANALYSIS_MEMORY_DEPENDENCE_H

#include "selvage/Analysis/Memory/Access.h"

namespace selvage {

/// Two executions within one execution of `scope`: one of `first`, and one of
/// `second`, which may be the same op. Values from outside `scope` are the same
/// in both. Those inside, with `scope`'s own index or ids, are independent.
class InstancePair {
public:
  InstancePair(mlir::Operation *first, mlir::Operation *second,
               mlir::Operation *scope);
  /// Given what holds at the two ops.
  InstancePair(Facts first, const Facts &second, mlir::Operation *scope);

  /// The value of `expr` in the second execution. In the first it is `expr`.
  Expr inSecond(const Expr &expr);

  /// Conditions that equate the peel offsets of `first` and `second`, where
  /// `given` proves that both are in the same row. That spares the prover the
  /// products of row and stride.
  llvm::SmallVector<Condition>
  equatePeelOffsets(const Access &first, const Access &second,
                    llvm::ArrayRef<Condition> given);

  /// What holds in both. Assume more here to narrow the question.
  Facts facts;

private:
  mlir::Operation *scope;
  llvm::SmallVector<mlir::Value> renamed;
};

/// A pair of executions of accesses to one buffer that touch the same element.
class Overlap : public InstancePair {
public:
  Overlap(const Access &first, const Access &second, mlir::Operation *scope);

  /// False only if it is proved that they never overlap where `conditions`
  /// hold.
  bool isPossible(llvm::ArrayRef<Condition> conditions = {}) const;
  /// Whether they may overlap while `inFirst` differs from `inOther`, each
  /// taken in its own execution.
  bool mayDiffer(const Expr &inFirst, const Expr &inOther);

private:
  llvm::SmallVector<Condition> sameElement;
};

/// Two accesses to one buffer, of which at least one writes.
struct Conflict {
  Access first;
  Access second;
};

/// Every such pair in `scope`, once, with each store paired with itself too.
/// Buffers that are allocated inside `scope` are left out.
llvm::SmallVector<Conflict, 0> collectConflicts(mlir::Operation *scope);

/// The loop-carried dependences: the conflicts that may overlap in different
/// iterations of `loop`.
llvm::SmallVector<Conflict, 0> findCarriedConflicts(loop::ForOp loop);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_MEMORY_DEPENDENCE_H
