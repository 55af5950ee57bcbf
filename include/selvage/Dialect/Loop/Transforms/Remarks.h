//===- Remarks.h - How a pass tells what it did -----------------*- C++ -*-===//

#ifndef SELVAGE_DIALECT_LOOP_TRANSFORMS_REMARKS_H
#define SELVAGE_DIALECT_LOOP_TRANSFORMS_REMARKS_H

#include "mlir/IR/Operation.h"
#include "mlir/IR/Remarks.h"

namespace selvage::loop {

constexpr llvm::StringLiteral kRemarkCategory = "selvage";

/// The name of the kernel version, such as `aligned`, that `region` is or lies
/// in. Empty where there is none.
llvm::StringRef getVersion(mlir::Region &region, bool searchesOutward = true);

/// The shared memory that `kernel` uses, with the padding between its buffers.
int64_t countSharedBytes(mlir::Operation *kernel);

/// Starts a remark at `op`'s source line. `topic` is a literal such as `guard`,
/// `partition`, `access`, `reduction`, `version` or `proof`. Stream one
/// sentence into it, then `mlir::remark::metric`s for tools. It converts to
/// false where nobody listens, so that the text need not be built.
mlir::remark::detail::InFlightRemark remark(mlir::Operation *op,
                                            llvm::StringRef topic);

} // namespace selvage::loop

#endif // SELVAGE_DIALECT_LOOP_TRANSFORMS_REMARKS_H
