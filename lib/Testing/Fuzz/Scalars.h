//===- Scalars.h - Random arithmetic on elements ----------------*- C++ -*-===//
//
// Nothing here is ever undefined, and nothing branches on a float that rounding
// may have moved, so that the reference has one answer to give.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_TESTING_FUZZ_SCALARS_H
#define SELVAGE_LIB_TESTING_FUZZ_SCALARS_H

#include "ProgramBuilder.h"

namespace selvage::fuzz {

/// An element, with the bound of `Tensor`.
struct Scalar {
  mlir::Value value;
  double bound;
};

/// Whether elements of this type and bound are the same under any schedule.
bool isExact(mlir::Type element, double bound);

/// A scalar type, or one time in eight, a short vector.
mlir::Type drawElement(ProgramBuilder &b);
/// A type with the lanes of `element` that its values convert to.
mlir::Type drawConversion(ProgramBuilder &b, mlir::Type element, double bound);

Scalar createConstant(ProgramBuilder &b, mlir::Type element, int64_t value);
Scalar drawConstant(ProgramBuilder &b, mlir::Type element);
/// A small value that depends on the index of `loop`.
Scalar createIndexValue(ProgramBuilder &b, mlir::Type element, int64_t loop);
Scalar convert(ProgramBuilder &b, Scalar x, mlir::Type element);

Scalar add(ProgramBuilder &b, Scalar x, Scalar y);
Scalar multiply(ProgramBuilder &b, Scalar x, Scalar y);
mlir::Value isGreater(ProgramBuilder &b, mlir::Value x, mlir::Value y);
/// Any elementwise op on two values.
Scalar drawBinary(ProgramBuilder &b, Scalar x, Scalar y);
/// One iteration of any reduction of `count` values. The bound is the total's.
Scalar drawCombiner(ProgramBuilder &b, Scalar total, Scalar x, int64_t count);

} // namespace selvage::fuzz

#endif // SELVAGE_LIB_TESTING_FUZZ_SCALARS_H
