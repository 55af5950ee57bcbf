//===- FloatFormat.h - The float types --------------------------*- C++ -*-===//
//
// A double holds a value of any of them exactly, so the host computes in
// doubles and rounds. APFloat is too slow for whole tensors, and serves only
// the 8-bit types.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_LIB_EXECUTION_FLOATFORMAT_H
#define SELVAGE_LIB_EXECUTION_FLOATFORMAT_H

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/APFloat.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace selvage::execution {

enum class FloatFormat : uint8_t { F64, F32, F16, BF16, E4M3, E5M2 };

inline FloatFormat getFloatFormat(mlir::Type type) {
  if (type.isF32())
    return FloatFormat::F32;
  if (type.isF16())
    return FloatFormat::F16;
  if (mlir::isa<mlir::Float8E4M3FNType>(type))
    return FloatFormat::E4M3;
  if (mlir::isa<mlir::Float8E5M2Type>(type))
    return FloatFormat::E5M2;
  return type.isBF16() ? FloatFormat::BF16 : FloatFormat::F64;
}

inline bool isOneByte(FloatFormat format) {
  return format == FloatFormat::E4M3 || format == FloatFormat::E5M2;
}

inline const llvm::fltSemantics &getSemantics(FloatFormat format) {
  using llvm::APFloat;
  const llvm::fltSemantics *all[] = {
      &APFloat::IEEEdouble(), &APFloat::IEEEsingle(),   &APFloat::IEEEhalf(),
      &APFloat::BFloat(),     &APFloat::Float8E4M3FN(), &APFloat::Float8E5M2()};
  return *all[uint8_t(format)];
}

/// The bits of `value`, rounded by APFloat.
inline uint64_t encodeInMode(double value, FloatFormat format,
                             llvm::RoundingMode mode) {
  llvm::APFloat rounded(value);
  bool isInexact = false;
  rounded.convert(getSemantics(format), mode, &isInexact);
  return rounded.bitcastToAPInt().getZExtValue();
}

inline double decodeByte(uint8_t bits, FloatFormat format) {
  auto tabulate = [](FloatFormat of) {
    std::array<double, 256> values{};
    for (size_t code = 0; code < values.size(); ++code)
      values[code] = llvm::APFloat(getSemantics(of), llvm::APInt(8, code))
                         .convertToDouble();
    return values;
  };
  static const std::array e4m3 = tabulate(FloatFormat::E4M3);
  static const std::array e5m2 = tabulate(FloatFormat::E5M2);
  return (format == FloatFormat::E4M3 ? e4m3 : e5m2)[bits];
}

/// The value of the low bits of `bits`.
inline double decodeFloat(uint64_t bits, FloatFormat format) {
  if (format == FloatFormat::F64)
    return std::bit_cast<double>(bits);
  if (format == FloatFormat::F16)
    return double(std::bit_cast<_Float16>(uint16_t(bits)));
  if (isOneByte(format))
    return decodeByte(uint8_t(bits), format);
  return std::bit_cast<float>(
      uint32_t(format == FloatFormat::BF16 ? bits << 16 : bits));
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
      {8, 0x1p-7, 0x1p-133, 0x1.fep127},
      {4, 0x1p-3, 0x1p-9, 448},
      {3, 0x1p-2, 0x1p-16, 57344}};
  return limits[uint8_t(format)];
}

/// The nearest value of `format`, with ties to even.
inline double roundTo(double value, FloatFormat format) {
  if (format == FloatFormat::F32)
    return float(value);
  if (isOneByte(format))
    return decodeFloat(
        encodeInMode(value, format, llvm::RoundingMode::NearestTiesToEven),
        format);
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
  if (isOneByte(format))
    return encodeInMode(value, format, llvm::RoundingMode::NearestTiesToEven);
  auto bits = std::bit_cast<uint32_t>(float(roundTo(value, format)));
  return format == FloatFormat::BF16 ? bits >> 16 : bits;
}

} // namespace selvage::execution

#endif // SELVAGE_LIB_EXECUTION_FLOATFORMAT_H
