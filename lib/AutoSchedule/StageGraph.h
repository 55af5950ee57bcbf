//===- StageGraph.h - The stages that are left to schedule ------*- C++ -*-===//

#ifndef SELVAGE_LIB_AUTOSCHEDULE_STAGEGRAPH_H
#define SELVAGE_LIB_AUTOSCHEDULE_STAGEGRAPH_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Reduction/Contraction.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

namespace selvage::autoschedule {

using Stages = llvm::SmallVector<loop::StageOp>;

/// Who writes and reads what in a function, and which stages are still free.
class StageGraph {
public:
  explicit StageGraph(mlir::func::FuncOp function);

  /// In program order.
  llvm::ArrayRef<loop::StageOp> getStages() const { return stages; }

  /// Whether a rule may take `stage`: it has a name of its own, stands alone in
  /// serial loops that are its axes, and no other rule has taken it.
  bool isFree(loop::StageOp stage) const { return free.contains(stage); }
  void claim(loop::StageOp stage) { free.erase(stage); }

  /// The only stage that writes `buffer`, or null.
  static loop::StageOp getProducer(mlir::Value buffer);
  /// The other stages that read what `stage` writes, in program order.
  static Stages getConsumers(loop::StageOp stage);
  /// The free stage that alone reads the output of `stage`, one element at each
  /// of its points, and does not reduce. Null if there is none.
  loop::StageOp findEpilogue(loop::StageOp stage) const;
  static bool precedes(loop::StageOp first, loop::StageOp second);
  /// Whether `stage` alone writes its outputs, and only stages see them.
  static bool isIntermediate(loop::StageOp stage);

private:
  Stages stages;
  llvm::DenseSet<mlir::Operation *> free;
};

/// The iterations of `stage`. Without the reduction, the number of its outputs.
Expr countPoints(loop::StageOp stage, bool withReduction = true);

/// Whether each point of `consumer` reads one element of `buffer`, which each
/// of its axes moves by a fixed stride, as in a transposition or a reshape.
bool readsEachOnce(loop::StageOp consumer, mlir::Value buffer);

/// A sum of products with at least two rows and two columns.
std::optional<Contraction> findMatmul(loop::StageOp stage);

/// Whether the blocks of a matmul may each reduce their own rows of its left
/// operand first, as for the softmax of attention: few blocks share a row, and
/// it stays in the cache.
bool mayReduceRows(loop::StageOp matmul);

/// The axes of `stage` that `expr` uses, by position. `expr` is an index of an
/// `Access`, so it names the loops of an unscheduled stage.
llvm::SmallVector<size_t> getAxesOf(const Expr &expr, loop::StageOp stage);
/// Those that any index of `access` uses, in the order of the indices.
llvm::SetVector<size_t> getAxesOf(const Access &access);
/// The stride of `access` along `axis`, in elements. Nothing if it varies.
std::optional<Expr> getStride(const Access &access, size_t axis);

/// Whether the loop of `axis` may move outermost, and its iterations run in
/// parallel.
bool isIndependent(loop::StageOp stage, size_t axis);

/// The bytes of the widest element that `stage` loads or stores.
int64_t getWidestElement(loop::StageOp stage);

} // namespace selvage::autoschedule

#endif // SELVAGE_LIB_AUTOSCHEDULE_STAGEGRAPH_H
