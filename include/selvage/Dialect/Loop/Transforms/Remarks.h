//===- Remarks.h - How a pass tells what it did -----------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_TRANSFORMS_REMARKS_H
#define SELVAGE_DIALECT_LOOP_TRANSFORMS_REMARKS_H

#include "mlir/IR/Operation.h"
#include "mlir/IR/Remarks.h"

namespace selvage::loop {

constexpr llvm::StringLiteral kRemarkCategory = "selvage";

/// Starts a remark at `op`'s source line. `topic` is a literal such as `guard`,
/// `partition`, `access`, `reduction`, `version` or `proof`. Stream one
/// sentence into it, then `mlir::remark::metric`s for tools. It converts to
/// false where nobody listens, so that the text need not be built.
inline auto remark(mlir::Operation *op, llvm::StringRef topic) {
  return mlir::remark::analysis(
      op->getLoc(),
      mlir::remark::RemarkOpts::name(topic).category(kRemarkCategory));
}

} // namespace selvage::loop

#endif // SELVAGE_DIALECT_LOOP_TRANSFORMS_REMARKS_H
