//===- Accumulator.h - The outputs that a stage updates ---------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_REDUCTION_ACCUMULATOR_H
#define SELVAGE_ANALYSIS_REDUCTION_ACCUMULATOR_H

#include "selvage/Analysis/Memory/Access.h"

namespace selvage {

/// An output that the body reads, updates and writes back at one place.
struct Accumulator {
  /// Null if the body does not read the old value.
  loop::LoadOp load;
  loop::StoreOp store;

  mlir::Value getBuffer() const { return loop::StoreOp(store).getBuffer(); }
  mlir::Value getOld() const {
    return load ? loop::LoadOp(load) : mlir::Value();
  }
  mlir::Value getNew() const { return loop::StoreOp(store).getValue(); }
  llvm::SmallVector<Expr> getIndices() const {
    return loop::StoreOp(store).getIndices();
  }
};

/// The accumulators of `stage`, in the order of its stores. Fails unless each
/// output is stored once, at an element that no axis that reduces chooses, and
/// is read at that element alone.
mlir::FailureOr<llvm::SmallVector<Accumulator>>
findUpdates(loop::StageOp stage);

/// As `findUpdates`, but also fails unless the axes that do not reduce choose
/// each element one to one.
mlir::FailureOr<llvm::SmallVector<Accumulator>>
findAccumulators(loop::StageOp stage);

/// The store by which the init of `stage` sets `accumulator`, or null.
loop::StoreOp findInitStore(loop::StageOp stage,
                            const Accumulator &accumulator);

/// The values in `block` that are computed from one of `sources`, and those.
llvm::DenseSet<mlir::Value> findDerivedValues(mlir::Block &block,
                                              mlir::ValueRange sources);

/// What the iterations of a loop, or the ids of a kernel, mean to a stage.
enum class IndexRole {
  Unused,
  /// Each iteration has outputs of its own. It may still shift where a reduce
  /// axis starts, as in a row that was peeled to its address.
  Spatial,
  /// All iterations update the same outputs.
  Reduce,
  /// Some iterations share their outputs: a fusion of the two kinds above.
  Both,
};

/// The binding without its peel offset, which only shifts a row along its
/// loops, and selects no part of the reduction.
Expr getUnpeeledBinding(const loop::Axis &axis);

IndexRole getIndexRole(loop::StageOp stage, mlir::Value index);
/// The same, over all the iterations of `scope`, a loop's body around that of
/// `index`.
IndexRole getIndexRole(loop::StageOp stage, mlir::Value index,
                       mlir::Region &scope);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_REDUCTION_ACCUMULATOR_H
