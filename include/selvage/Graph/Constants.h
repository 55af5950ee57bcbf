//===- Constants.h - Constant folding of whole nests ------------*- C++ -*-===//
//
// What reads only constants is done once, as the function compiles, and its
// result is stored in the place of its inputs. That holds for a stage of the
// source, such as a batch norm's scale, and for a copy that a schedule added,
// such as the packing of a matmul's weights.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_GRAPH_CONSTANTS_H
#define SELVAGE_GRAPH_CONSTANTS_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace selvage::graph {

/// The buffers of `function` that hold the source's own constants.
llvm::DenseSet<mlir::Value> findConstants(mlir::func::FuncOp function);

/// Whether `nest` depends on `constants` alone, and is the only one to write
/// its outputs, which are temporaries, and not much larger than its inputs.
bool isFoldable(mlir::Operation *nest,
                const llvm::DenseSet<mlir::Value> &constants);

/// A function for the CPU that takes some constants, and then fills a new one.
struct Preparation {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// Positions among the arguments that the group had.
  llvm::SmallVector<unsigned> inputs;
};

/// Takes the foldable copies out of a scheduled group, which gets one more
/// argument for each.
std::vector<Preparation> hoistPreparations(mlir::func::FuncOp group);

/// Whether a group does nothing with `argument` but require its alignment.
bool isUnused(mlir::BlockArgument argument);

} // namespace selvage::graph

#endif // SELVAGE_GRAPH_CONSTANTS_H
