//===- Numbers.h - Floating-point formats and their rounding ----*- C++ -*-===//
//
// Registers hold bits. Every format decodes exactly into a double, and a result
// is rounded once, into its own format.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EMULATOR_NUMBERS_H
#define SELVAGE_LIB_EMULATOR_NUMBERS_H

#include "llvm/ADT/APFloat.h"

namespace llvm {
class Type;
} // namespace llvm

namespace selvage::emulator {

/// The type of one lane.
struct Format {
  enum Kind : uint8_t { Integer, F16, BF16, F32, F64 };

  static Format of(llvm::Type *scalarType);
  const llvm::fltSemantics &getSemantics() const;

  double decode(uint64_t bits) const;
  uint64_t encode(double value, llvm::RoundingMode rounding) const;
  llvm::APFloat toAPFloat(uint64_t bits) const;
  /// A zero of the same sign in place of a denormal.
  uint64_t flushDenormal(uint64_t bits) const;

  Kind kind = Integer;
  unsigned width = 0;
};

/// Adds exact products to a tensor core's `f32` or `i32`. The hardware does not
/// specify how it rounds, and here it is rounded once. Integers wrap.
uint32_t addToSum(uint32_t sum, double products, bool isInteger);

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_NUMBERS_H
