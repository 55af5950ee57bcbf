//===- ReferenceComplex.h - Complex numbers in the reference ----*- C++ -*-===//

#ifndef SELVAGE_LIB_EXECUTION_REFERENCECOMPLEX_H
#define SELVAGE_LIB_EXECUTION_REFERENCECOMPLEX_H

#include "mlir/IR/BuiltinOps.h"

namespace selvage::execution {

/// Writes each complex constant as a pair of real ones, which can be intervals.
void splitComplexConstants(mlir::ModuleOp module);

/// Writes each complex sum of products as real sums of twice as many terms, so
/// that intervals permit any order of those.
void flattenComplexSums(mlir::ModuleOp module);

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_REFERENCECOMPLEX_H
