//===- Interval.h - Every value that a float may take -----------*- C++ -*-===//
//
// A schedule may reassociate a reduction and fuse a multiply with an add, and a
// math library may be a few ulps off. To know what that permits of a result,
// the reference runs with each float replaced by an interval of doubles. An
// interval stays one point until something above may change its value, so the
// comparison is exact wherever it can be.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_INTERVAL_H
#define SELVAGE_LIB_EXECUTION_INTERVAL_H

#include "FloatFormat.h"

#include "llvm/ADT/ArrayRef.h"

namespace selvage::execution {

/// A closed range of values, in which -0 is less than +0. A NaN is the point
/// {NaN, NaN}, and {-inf, +inf} holds everything, NaN included.
struct FloatRange {
  double low = 0;
  double high = 0;

  static FloatRange getPoint(double value) { return {value, value}; }
  static FloatRange getEverything() { return {-INFINITY, INFINITY}; }

  bool isPoint() const;
  bool isEverything() const { return low == -INFINITY && high == INFINITY; }
  bool contains(double value) const;
  double getMagnitude() const;

  /// The smallest range that holds both.
  FloatRange join(FloatRange other) const;
};

/// What an op may do beyond rounding its exact result.
// NOLINTNEXTLINE(performance-enum-size): generated code passes an i32.
enum class Rule : int32_t {
  Rounded,       ///< Nothing.
  Negate,        ///< Nothing, and a fused multiply passes through it.
  Extend,        ///< Nothing, and a product stays one for a matrix's sum.
  EitherZero,    ///< Choose either of -0 and +0, as `maxnumf` does.
  Add,           ///< Take an operand that is a product without rounding it.
  Multiply,      ///< Leave its rounding to an add.
  Divide,        ///< Anything, where the divisor may be zero.
  SumStep,       ///< Add or subtract the terms of a reduction in any order.
  TensorSumStep, ///< The same, and truncate what tensor cores may sum.
  RoughSumStep,  ///< The same, and lose the low bits of each product.
  ProductStep,   ///< Multiply the factors of a reduction in any order.
  Function,      ///< Be a few ulps off.
  FastDivide,    ///< Be a few ulps off, and flush subnormals.
  FastFunction,  ///< Use one of the hardware's approximations.
};

/// The narrowest floats of a function, for a value that is an exponential times
/// other factors. A rolled sum of products rounds such a weight before it is
/// divided by its total, or not at all.
enum class Weight : uint8_t { None, Half, Brain };

/// What stands for a float. Generated code moves it as an opaque i256, and all
/// zero bits mean +0.
struct Interval {
  enum class Kind : uint8_t { Plain, Product, OpenSum, OpenProduct };
  /// What is known of the factors of a product, or of every term of an open
  /// sum: not a product, any product, or one of 16-bit floats. Each implies the
  /// one before it.
  enum class Factors : uint8_t { None, Any, Halves };

  static constexpr uint32_t kMaxTerms = (1U << 28) - 1;

  /// An open reduction is one that is still accumulating. Its range leaves out
  /// its own rounding error, which `resolve` adds.
  FloatRange range;
  /// Product: the most that rounding moved it. OpenSum: the sum of the terms'
  /// magnitudes. OpenProduct: the product of those above 1.
  double magnitude = 0;
  /// How many of an open reduction's terms could cause rounding.
  uint32_t terms : 28 = 0;
  Weight weight : 2 = Weight::None;
  Factors factors : 2 = Factors::None;
  /// Each term of an open sum is a multiple of 2^quantum.
  int16_t quantum = 0;
  FloatFormat format = FloatFormat::F64;
  Kind kind = Kind::Plain;

  static Interval get(FloatRange range, FloatFormat format) {
    return {.range = range, .format = format};
  }

  /// The values that it may have once stored.
  FloatRange resolve() const;
};
static_assert(sizeof(Interval) == 32);

/// An op's meaning on doubles. It ignores the parameters that it lacks.
using WideFunction = double (*)(double, double, double);

/// Applies an op with a result of `format` to one, two or three operands. The
/// first operand of a reduction step is its accumulator.
Interval applyRule(Rule rule, WideFunction function, FloatFormat format,
                   llvm::ArrayRef<Interval> operands);

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_INTERVAL_H
