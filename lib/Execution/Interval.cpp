//===- Interval.cpp - Every value that a float may take -------------------===//
//
// An op is evaluated in f64 at each corner of its operands' ranges. Rounding is
// monotonic, so the rounded extremes bound the rounded result. A reduction is
// carried in f64 instead, and its error is bounded once, when it is read.
// docs/Checking.md states these bounds for users.
//
// A sum of 1000 `f32` terms of 0.1 has no partial sum above 100. It is allowed
// min(999, 4 * sqrt(1000)) = 126.5 roundings of 2^-24 * 100 each, and so gives
// 100 +- 0.00075. A sum of 1000 ones is exact in any order, and stays one
// point.
//
//===----------------------------------------------------------------------===//

#include "Interval.h"

#include "llvm/ADT/STLExtras.h"

#include <array>
#include <limits>

using namespace selvage;
using namespace selvage::execution;
using Kind = Interval::Kind;
using Factors = Interval::Factors;
using llvm::ArrayRef;

static constexpr double kFunctionUlps = 8;
/// Half-precision math is computed in f32, so it can only round the other way.
static constexpr double kHalfFunctionUlps = 1;
static constexpr double kFastDivideUlps = 4;
static constexpr double kFastRelativeError = 0x1p-10;
static constexpr double kFastAbsoluteError = 0x1p-20;
/// The errors of n roundings grow as sqrt(n) unless they are biased. This many
/// times that is at least seven standard deviations.
static constexpr double kSumDeviations = 4;
static constexpr int16_t kNoQuantum = std::numeric_limits<int16_t>::min();

static bool isBelow(double a, double b) {
  return a < b || (a == b && std::signbit(a) && !std::signbit(b));
}

bool FloatRange::isPoint() const { return !isBelow(low, high); }

bool FloatRange::contains(double value) const {
  if (isEverything())
    return true;
  if (std::isnan(value) || std::isnan(low))
    return std::isnan(value) && std::isnan(low);
  return !isBelow(value, low) && !isBelow(high, value);
}

double FloatRange::getMagnitude() const {
  return std::max(std::abs(low), std::abs(high));
}

FloatRange FloatRange::join(FloatRange other) const {
  if (std::isnan(low) != std::isnan(other.low))
    return getEverything();
  return {std::min(low, other.low, isBelow),
          std::max(high, other.high, isBelow)};
}

static FloatRange round(FloatRange range, FloatFormat format) {
  FloatRange rounded{roundTo(range.low, format), roundTo(range.high, format)};
  if (format != FloatFormat::E4M3)
    return rounded;
  // Without an infinity, an end overflows to NaN. Unless the whole range goes
  // with it, that leaves both numbers and NaN.
  bool hasNumbers = !std::isnan(rounded.low) || !std::isnan(rounded.high) ||
                    (range.low < 0 && range.high > 0);
  bool hasNaN = std::isnan(rounded.low) || std::isnan(rounded.high);
  return hasNumbers && hasNaN ? FloatRange::getEverything() : rounded;
}

/// Moves each finite end outwards.
static FloatRange widen(FloatRange range, double relative, double absolute) {
  auto move = [&](double end, double sign) {
    double distance = relative * std::abs(end) + absolute;
    return std::isfinite(end) && distance > 0 ? end + sign * distance : end;
  };
  return {move(range.low, -1), move(range.high, 1)};
}

static FloatRange widenByUlps(FloatRange range, double ulps,
                              FloatFormat format) {
  const FloatLimits &limits = getLimits(format);
  return widen(range, ulps * limits.epsilon, ulps * limits.smallest);
}

/// The relative error of one rounding. A double is no wider than f64, so there
/// it also covers the rounding of the value that stands for the exact one.
static double getRoundoff(FloatFormat format) {
  return getLimits(format).epsilon * (format == FloatFormat::F64 ? 1 : 0.5);
}

static FloatRange boundSum(const Interval &sum) {
  const FloatLimits &limits = getLimits(sum.format);
  FloatRange range = sum.range;
  // An infinite or NaN term decides the sum in any order.
  if (!std::isfinite(range.getMagnitude()))
    return range.isPoint() ? range : FloatRange::getEverything();
  // No partial sum passes the total of the terms of one sign.
  double peak =
      sum.magnitude / 2 + range.getMagnitude() / 2 + (range.high - range.low);
  if (sum.terms > 2 && !(peak <= limits.largest))
    return FloatRange::getEverything();
  if (sum.terms <= 1 || peak <= std::ldexp(1, limits.precision + sum.quantum))
    return round(range, sum.format);
  double roundings =
      std::min<double>(sum.terms - 1, kSumDeviations * std::sqrt(sum.terms));
  range = widen(range, 0, roundings * getRoundoff(sum.format) * peak);
  // Truncations are all biased towards zero, so their error grows linearly.
  if (sum.factors == Factors::Halves) {
    double drift = sum.terms * getRoundoff(sum.format);
    range.low -= drift * std::max(sum.range.low, 0.0);
    range.high -= drift * std::min(sum.range.high, 0.0);
  }
  return round(range, sum.format);
}

static FloatRange resolveSum(const Interval &sum) {
  FloatRange range = boundSum(sum);
  // A matrix product starts from +0, and is padded with it.
  if (sum.factors != Factors::None && range.high == 0)
    range.high = 0;
  return range;
}

static FloatRange resolveProduct(const Interval &product) {
  const FloatLimits &limits = getLimits(product.format);
  // In some order the large factors meet first, and overflow.
  if (!(product.magnitude <= limits.largest))
    return FloatRange::getEverything();
  double underflow = limits.smallest * product.magnitude;
  if (product.terms <= 1 && product.range.getMagnitude() >= underflow)
    return round(product.range, product.format);
  double relative = std::expm1(product.terms * getRoundoff(product.format));
  return round(widen(product.range, relative, (product.terms + 1) * underflow),
               product.format);
}

FloatRange Interval::resolve() const {
  if (kind == Kind::OpenSum)
    return resolveSum(*this);
  return kind == Kind::OpenProduct ? resolveProduct(*this) : range;
}

/// The values that an add may see, which it need not round first.
static FloatRange resolveFused(const Interval &operand) {
  if (operand.kind != Kind::Product)
    return operand.resolve();
  return std::isinf(operand.magnitude)
             ? FloatRange::getEverything()
             : widen(operand.range, 0, operand.magnitude);
}

static FloatRange evaluateCorners(WideFunction function,
                                  ArrayRef<FloatRange> operands) {
  std::array<double, 3> corner{};
  unsigned varying = 0;
  for (auto [index, operand] : llvm::enumerate(operands)) {
    // A function of one operand may still be bounded, as tanh is.
    if (operand.isEverything() && operands.size() > 1)
      return operand;
    corner[index] = operand.low;
    varying |= unsigned(!operand.isPoint()) << index;
  }
  auto evaluate = [&] {
    return FloatRange::getPoint(function(corner[0], corner[1], corner[2]));
  };
  FloatRange result = evaluate();
  for (unsigned highs = varying; highs; highs = (highs - 1) & varying) {
    for (auto [index, operand] : llvm::enumerate(operands))
      corner[index] = highs >> index & 1 ? operand.high : operand.low;
    result = result.join(evaluate());
  }
  // Even functions, such as abs and cos, turn at zero.
  if (operands.size() == 1 && operands[0].low < 0 && operands[0].high > 0) {
    corner[0] = 0;
    result = result.join(evaluate());
  }
  return result;
}

static void countRounding(Interval &reduction) {
  if (reduction.terms < Interval::kMaxTerms)
    ++reduction.terms;
}

/// The exponent of the lowest set bit of a term that is known exactly.
static int16_t getQuantum(FloatRange term) {
  if (!term.isPoint() || !std::isfinite(term.low))
    return kNoQuantum;
  int exponent = 0;
  auto digits = uint64_t(std::frexp(std::abs(term.low), &exponent) * 0x1p53);
  return int16_t(exponent - 53 + std::countr_zero(digits));
}

static void countTerm(Interval &sum, FloatRange term) {
  double magnitude = term.getMagnitude();
  if (magnitude == 0)
    return;
  sum.magnitude += magnitude;
  sum.quantum =
      sum.terms ? std::min(sum.quantum, getQuantum(term)) : getQuantum(term);
  countRounding(sum);
}

/// A power of two only moves the exponent.
static void countFactor(Interval &product, FloatRange factor) {
  int exponent = 0;
  double magnitude = factor.getMagnitude();
  product.magnitude *= std::max(1.0, magnitude);
  if (!factor.isPoint() || std::frexp(magnitude, &exponent) != 0.5)
    countRounding(product);
}

/// Each factor of a TF32 product is truncated to 10 bits of fraction.
constexpr double kRoughProductError = 0x1p-9;

static Interval stepReduction(Rule rule, WideFunction function,
                              FloatFormat format, ArrayRef<Interval> operands) {
  bool isSum = rule != Rule::ProductStep;
  Kind kind = isSum ? Kind::OpenSum : Kind::OpenProduct;
  auto count = isSum ? countTerm : countFactor;
  auto read = [&](const Interval &operand) {
    return isSum ? resolveFused(operand) : operand.resolve();
  };
  Interval total = operands[0];
  if (total.kind != kind) {
    total = {.range = read(total),
             .magnitude = isSum ? 0.0 : 1.0,
             .format = format,
             .kind = kind};
    count(total, total.range);
    total.factors = isSum && rule != Rule::SumStep && format == FloatFormat::F32
                        ? Factors::Halves
                        : Factors::Any;
  }
  total.factors = std::min<Factors>(
      {total.factors, operands[1].kind == Kind::Product ? operands[1].factors
                                                        : Factors::None});
  FloatRange term = read(operands[1]);
  double error = rule == Rule::RoughSumStep ? kRoughProductError : 0;
  if (operands[1].weight != Weight::None)
    error += getLimits(operands[1].weight == Weight::Half ? FloatFormat::F16
                                                          : FloatFormat::BF16)
                 .epsilon;
  if (double lost = term.getMagnitude() * error;
      isSum && operands[1].kind == Kind::Product && lost > 0 &&
      std::isfinite(lost))
    term = {term.low - lost, term.high + lost};
  total.range = evaluateCorners(function, {total.range, term});
  count(total, term);
  return total;
}

/// Whether both ends have no more digits than an f16, which has more than bf16.
static bool isHalf(FloatRange range) {
  int unused = getLimits(FloatFormat::F64).precision -
               getLimits(FloatFormat::F16).precision;
  return std::countr_zero(std::bit_cast<uint64_t>(range.low) |
                          std::bit_cast<uint64_t>(range.high)) >= unused;
}

static Interval multiply(WideFunction function, FloatFormat format,
                         FloatRange a, FloatRange b) {
  Interval product =
      Interval::get(round(evaluateCorners(function, {a, b}), format), format);
  product.kind = Kind::Product;
  product.factors = isHalf(a) && isHalf(b) ? Factors::Halves : Factors::Any;
  bool isKnown = a.isPoint() && b.isPoint();
  if (isKnown && (!std::isfinite(a.low) || !std::isfinite(b.low) ||
                  std::fma(a.low, b.low, -product.range.low) == 0))
    return product;
  product.magnitude = getRoundoff(format) * product.range.getMagnitude() +
                      getLimits(format).smallest;
  return product;
}

/// Adds an op's own error to the range of its exact results.
static FloatRange addError(Rule rule, FloatRange exact, FloatFormat format,
                           ArrayRef<FloatRange> operands) {
  auto mayBeZero = [](FloatRange range) {
    return range.low <= 0 && range.high >= 0;
  };
  bool divides = rule == Rule::Divide || rule == Rule::FastDivide;
  if (divides && mayBeZero(operands[1]) && !operands[1].isPoint())
    return FloatRange::getEverything();

  const FloatLimits &limits = getLimits(format);
  switch (rule) {
  case Rule::EitherZero:
    return llvm::all_of(operands, mayBeZero) ? exact.join({-0.0, 0.0}) : exact;
  case Rule::Function:
    return widenByUlps(
        exact, limits.precision < 24 ? kHalfFunctionUlps : kFunctionUlps,
        format);
  case Rule::FastDivide:
    return widen(exact, kFastDivideUlps * limits.epsilon,
                 limits.smallest / limits.epsilon);
  case Rule::FastFunction:
    return widen(exact, kFastRelativeError + limits.epsilon,
                 kFastAbsoluteError);
  default:
    return exact;
  }
}

Interval execution::applyRule(Rule rule, WideFunction function,
                              FloatFormat format, ArrayRef<Interval> operands) {
  if (rule == Rule::SumStep || rule == Rule::TensorSumStep ||
      rule == Rule::RoughSumStep || rule == Rule::ProductStep)
    return stepReduction(rule, function, format, operands);

  std::array<FloatRange, 3> storage;
  for (auto [range, operand] : llvm::zip(storage, operands))
    range = rule == Rule::Add ? resolveFused(operand) : operand.resolve();
  ArrayRef<FloatRange> ranges(storage.data(), operands.size());
  if (rule == Rule::Multiply)
    return multiply(function, format, ranges[0], ranges[1]);

  FloatRange range =
      addError(rule, evaluateCorners(function, ranges), format, ranges);
  Interval result = Interval::get(round(range, format), format);
  if (operands[0].kind == Kind::Product &&
      (rule == Rule::Negate || rule == Rule::Extend)) {
    result.kind = Kind::Product;
    result.factors = rule == Rule::Negate ? operands[0].factors : Factors::Any;
    result.magnitude = rule == Rule::Negate ? operands[0].magnitude : 0;
  }
  return result;
}
