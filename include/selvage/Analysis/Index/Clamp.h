//===- Clamp.h - Data with a known range ------------------------*- C++ -*-===//
//
// `arith.minui %x, %n` lies in [0, n] whatever x is, since a negative x counts
// as a large one. An index expression does not look inside it. So it turns a
// number from memory into an index that the prover knows, and that is as narrow
// as n.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_ANALYSIS_INDEX_CLAMP_H
#define SELVAGE_ANALYSIS_INDEX_CLAMP_H

#include "selvage/Dialect/Loop/IR/Expr.h"

namespace selvage {

/// `index` where it lies in [0, limit], and elsewhere `limit`.
mlir::Value buildClamp(mlir::OpBuilder &builder, mlir::Location loc,
                       mlir::Value index, const Expr &limit);

/// Nothing unless `value` is such a clamp. It has that range only where the
/// limit is not negative.
std::optional<Expr> getClampLimit(mlir::Value value);

/// A clamp that is a term of `expr` with this coefficient, or null.
mlir::Value findClamp(const Expr &expr, int64_t coefficient);

} // namespace selvage

#endif // SELVAGE_ANALYSIS_INDEX_CLAMP_H
