//===- TMTensor.h - The ops that torch-mlir adds ----------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_TMTENSOR_TMTENSOR_H
#define SELVAGE_DIALECT_TMTENSOR_TMTENSOR_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "selvage/Dialect/TMTensor/TMTensorDialect.h.inc"

namespace selvage::tmtensor {
class YieldOp;
} // namespace selvage::tmtensor

#define GET_OP_CLASSES
#include "selvage/Dialect/TMTensor/TMTensorOps.h.inc"

namespace selvage::tmtensor {

inline bool isExpandable(mlir::Operation *op) {
  return llvm::isa<AttentionOp, ScanOp, ScatterOp, SortOp, TopkOp>(op);
}

/// Replaces `op` by upstream's ops, and gives the one that does its main work.
mlir::Operation *expand(mlir::Operation *op);

enum class SortForm : uint8_t {
  /// Calls the body for each comparison, and sorts whole rows: the reference's.
  Plain,
  /// Compares integer codes where the body allows, and gives only the part of
  /// each row that is read.
  Lean,
};

/// The first two are null where no row has two elements.
struct SortStages {
  mlir::Operation *records = nullptr, *network = nullptr, *take = nullptr;
};

/// Replaces a sort or a top-k by upstream's ops.
SortStages expandSort(mlir::Operation *op, SortForm form);

} // namespace selvage::tmtensor

#endif // SELVAGE_DIALECT_TMTENSOR_TMTENSOR_H
