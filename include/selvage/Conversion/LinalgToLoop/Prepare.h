//===- Prepare.h - What comes before a function's import --------*- C++ -*-===//

#ifndef SELVAGE_CONVERSION_LINALGTOLOOP_PREPARE_H
#define SELVAGE_CONVERSION_LINALGTOLOOP_PREPARE_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace selvage::importing {

/// Of a source function, with those of its calls. A transformer layer has 500.
constexpr int64_t kMaxFunctionOps = 200'000;

/// Keeps the names of one function's stages distinct.
class StageNames {
public:
  /// Reserves each `sched.name` in `function`. Fails if two ops share one.
  mlir::LogicalResult reserve(mlir::func::FuncOp function);
  /// The op's `sched.name`, or else a fresh name from its mnemonic.
  std::string of(mlir::Operation *op);
  /// `base`, `base_1`, `base_2` and so on.
  std::string fresh(llvm::StringRef base);
  /// Tells each stage of the imported `function` which op it came from.
  void markSources(mlir::func::FuncOp function) const;

private:
  /// Each op's kind, and how many of that kind precede it.
  llvm::DenseMap<mlir::Operation *, std::pair<mlir::OperationName, int64_t>>
      positions;
  llvm::StringMap<std::string> sources;
  llvm::StringSet<> taken;
  llvm::StringMap<unsigned> uses;
};

/// Whether `function` matches, or one that it calls at any depth.
bool reaches(mlir::func::FuncOp function,
             llvm::function_ref<bool(mlir::Operation *)> matches);

/// Replaces `call` by its callee's body.
mlir::LogicalResult inlineCall(mlir::func::CallOp call);
/// Inlines until `function` calls nothing that has a body. Fails on recursion.
mlir::LogicalResult inlineCalls(mlir::func::FuncOp function);

bool isImportable(mlir::Type type);
/// Fails, with an error, on a value whose type cannot be compiled.
mlir::LogicalResult checkTypes(mlir::func::FuncOp function);

/// Rewrites softmax, pack, unpack and the `tm_tensor` ops as simpler ones.
mlir::LogicalResult decompose(mlir::func::FuncOp function, StageNames &names);

} // namespace selvage::importing

#endif // SELVAGE_CONVERSION_LINALGTOLOOP_PREPARE_H
