//===- Placement.h - Which threads run a stage ------------------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_THREADS_PLACEMENT_H
#define SELVAGE_ANALYSIS_THREADS_PLACEMENT_H

#include "selvage/Analysis/Index/Facts.h"

namespace selvage {

/// Whether a binding of `stage` uses `index`, a loop's or a kernel's.
bool usesIndex(loop::StageOp stage, mlir::Value index);
/// Whether the binding of an axis that reduces does.
bool reducesOver(loop::StageOp stage, mlir::Value index);
/// Whether `loop`, around `stage`, is bound to threads, and different threads
/// update one output in different iterations of the nest.
bool changesHands(loop::StageOp stage, loop::ForOp loop);

/// Where a stage runs along one block or thread axis, before kernels are
/// formed.
struct Placement {
  enum class Kind {
    /// At the ids that are `loop`'s indices.
    AlongLoop,
    /// At id 0: it omits the axis, and others can see what it writes.
    First,
    /// At every id: it omits the axis, and what it writes is private there.
    Everywhere,
  };
  Kind kind;
  /// The innermost loop on the axis that the stage uses.
  loop::ForOp loop;

  /// For what has no loop on `axis`, and writes a buffer of `scope`.
  static Placement ofOmitted(loop::LoopKind axis, loop::Scope scope);
};

/// `scope` is the widest scope that the stage writes.
Placement getPlacement(loop::StageOp stage, loop::LoopKind axis,
                       loop::Scope scope);
loop::Scope getWidestWrittenScope(loop::StageOp stage);

/// Whether `value` is computed from a value that `isSource` accepts.
bool dependsOn(mlir::Value value,
               llvm::function_ref<bool(mlir::Value)> isSource);
/// Whether it is read from a buffer, so that the launcher cannot know it.
bool dependsOnMemory(const Expr &expr);
/// Whether one of its conditions depends on memory, so that a kernel tests it.
bool isTestedOnDevice(loop::RequireOp require);

/// Whether it is loop-invariant in `scope`, and the same in every thread.
bool isInvariantIn(mlir::Value value, mlir::Operation *scope);
/// Whether it is the same in all threads of a block of `kernel`.
bool isUniform(const Expr &expr, loop::KernelOp kernel);
/// Whether it is the same in all lanes of a warp, as what one lane has given
/// them all is.
bool isUniformInWarp(const Expr &expr, loop::KernelOp kernel);

/// The innermost op around `op` that only some threads of a block may enter, or
/// repeat, and null if all reach `op` together.
mlir::Operation *findDivergence(mlir::Operation *op);
/// Whether `op` is, or holds, an op that several threads must reach together.
bool holdsCollective(mlir::Operation *op);
/// Whether `op` orders the accesses of all threads of a block.
bool isBarrier(mlir::Operation *op);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_THREADS_PLACEMENT_H
