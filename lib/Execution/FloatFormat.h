//===- FloatFormat.h - The four float types ---------------------*- C++ -*-===//
//
// A double holds any f16, bf16, f32 or f64 exactly, so the host computes in
// doubles and rounds. APFloat would do, but is too slow for whole tensors.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_FLOATFORMAT_H
#define SELVAGE_LIB_EXECUTION_FLOATFORMAT_H

#include "mlir/IR/Types.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace selvage::execution {

enum class FloatFormat : uint8_t { F64, F32, F16, BF16 };

inline FloatFormat getFloatFormat(mlir::Type type) {
  if (type.isF32())
    return FloatFormat::F32;
  if (type.isF16())
    return FloatFormat::F16;
  return type.isBF16() ? FloatFormat::BF16 : FloatFormat::F64;
}

struct FloatLimits {
  int precision;   ///< Significant bits, the implicit one included.
  double epsilon;  ///< The gap between 1 and the next value.
  double smallest; ///< The least subnormal.
  double largest;  ///< The greatest finite value.
};

inline const FloatLimits &getLimits(FloatFormat format) {
  static constexpr FloatLimits limits[] = {
      {53, 0x1p-52, 0x1p-1074, 0x1.fffffffffffffp1023},
      {24, 0x1p-23, 0x1p-149, 0x1.fffffep127},
      {11, 0x1p-10, 0x1p-24, 0x1.ffcp15},
      {8, 0x1p-7, 0x1p-133, 0x1.fep127}};
  return limits[uint8_t(format)];
}

/// The nearest value of `format`, with ties to even.
inline double roundTo(double value, FloatFormat format) {
  if (format == FloatFormat::F32)
    return float(value);
  if (format == FloatFormat::F64 || value == 0 || !std::isfinite(value))
    return value;
  const FloatLimits &limits = getLimits(format);
  double gap =
      std::max(std::ldexp(limits.epsilon, std::ilogb(value)), limits.smallest);
  double rounded = std::nearbyint(value / gap) * gap;
  return std::abs(rounded) > limits.largest ? rounded * INFINITY : rounded;
}

/// The bits of the nearest value of `format`.
inline uint64_t encodeFloat(double value, FloatFormat format) {
  if (format == FloatFormat::F64)
    return std::bit_cast<uint64_t>(value);
  if (format == FloatFormat::F16)
    return std::bit_cast<uint16_t>(_Float16(value));
  auto bits = std::bit_cast<uint32_t>(float(roundTo(value, format)));
  return format == FloatFormat::BF16 ? bits >> 16 : bits;
}

/// The value of the low bits of `bits`.
inline double decodeFloat(uint64_t bits, FloatFormat format) {
  if (format == FloatFormat::F64)
    return std::bit_cast<double>(bits);
  if (format == FloatFormat::F16)
    return double(std::bit_cast<_Float16>(uint16_t(bits)));
  return std::bit_cast<float>(
      uint32_t(format == FloatFormat::BF16 ? bits << 16 : bits));
}

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_FLOATFORMAT_H
