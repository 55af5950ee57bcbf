//===- Combiner.h - The table of associative updates ------------*- C++ -*-===//

#ifndef SELVAGE_ANALYSIS_REDUCTION_COMBINER_H
#define SELVAGE_ANALYSIS_REDUCTION_COMBINER_H

#include "mlir/IR/Builders.h"

namespace selvage {

/// The constants that reductions start from.
enum class Identity {
  Zero,
  /// `0.0 + -0.0` is `0.0`, so only the negative zero leaves every sum alone.
  NegativeZero,
  One,
  AllOnes,
  /// The signed minimum, or minus infinity.
  Lowest,
  Highest,
  NaN,
};

/// `type` is a scalar or a vector.
mlir::Value buildIdentity(mlir::OpBuilder &builder, mlir::Location loc,
                          Identity identity, mlir::Type type);

/// One row of the table: an associative and commutative op.
struct Combiner {
  llvm::StringLiteral opName;
  /// For messages: `sum`, `max`.
  llvm::StringLiteral name;
  Identity identity;
  /// Whether computing it in a wider type and truncating gives the same.
  bool survivesTruncation;

  /// The row for the op `opName`, or null.
  static const Combiner *lookup(llvm::StringRef opName);

  /// The combiner by which `updated` is `old` combined with values that read no
  /// accumulator, or null. `derived` holds the values that read one.
  static const Combiner *match(mlir::Value old, mlir::Value updated,
                               const llvm::DenseSet<mlir::Value> &derived);

  mlir::Value build(mlir::OpBuilder &builder, mlir::Location loc,
                    mlir::Value lhs, mlir::Value rhs) const;
};

} // namespace selvage

#endif // SELVAGE_ANALYSIS_REDUCTION_COMBINER_H
