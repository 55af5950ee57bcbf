//===- NarrowFloats.cpp - Conversions of narrow floats --------------------===//
//
// Narrowing moves the exponent to its new bias, and rounds off the low bits. A
// carry runs on into the exponent, and from the largest one to infinity:
//
//   65520 as f32   0 10001110 1111111111 1000000000000
//   rebiased       0    11110 1111111111 1000000000000   a tie, and odd
//   as f16         0    11111 0000000000
//
//===----------------------------------------------------------------------===//

#include "selvage/Runtime/Float8.h"
#include "selvage/Runtime/Services.h"

#include <algorithm>
#include <bit>
#include <cmath>

using namespace selvage;

// Fields of an f32, and of an f16.
constexpr uint32_t kSign = 0x80000000, kInfinity = 0x7f800000;
constexpr uint32_t kQuiet = 0x400000;
constexpr uint32_t kHalfInfinity = 0x7c00, kHalfMinNormal = 0x400;
/// The bits of fraction that an f16 lacks, and how far the two biases differ.
constexpr int kHalfShift = 13;
constexpr uint32_t kRebias = (127 - 15) << 23;

/// Drops the last `count` bits. A tie goes to the even neighbour.
static uint32_t roundOff(uint32_t bits, int count) {
  return (bits + (1U << (count - 1)) - 1 + (bits >> count & 1)) >> count;
}

/// Sets the last bit of an inexact result, which keeps a second rounding from
/// seeing a tie where there was none.
static float roundToOdd(double value) {
  auto nearest = static_cast<float>(value);
  auto bits = std::bit_cast<uint32_t>(nearest);
  if (std::fabs(nearest) > std::fabs(value))
    --bits;
  if (nearest != value)
    bits |= 1;
  return std::bit_cast<float>(bits);
}

float runtime::__extendhfsf2(_Float16 value) {
  uint32_t bits = std::bit_cast<uint16_t>(value), size = bits & 0x7fff;
  uint32_t wide = size << kHalfShift;
  if (size < kHalfMinNormal)
    wide = std::bit_cast<uint32_t>(static_cast<float>(size) * 0x1p-24F);
  else if (size < kHalfInfinity)
    wide += kRebias;
  else
    wide |= kInfinity | (size > kHalfInfinity ? kQuiet : 0);
  return std::bit_cast<float>((bits << 16 & kSign) | wide);
}

_Float16 runtime::__truncsfhf2(float value) {
  auto bits = std::bit_cast<uint32_t>(value);
  float size = std::fabs(value);
  uint32_t narrow = kHalfInfinity;
  if (size < 0x1p-14F) // The floats from 0.5 on are as far apart as denormals.
    narrow =
        std::bit_cast<uint32_t>(size + 0.5F) - std::bit_cast<uint32_t>(0.5F);
  else if (size < 0x1p16F)
    narrow = roundOff((bits & ~kSign) - kRebias, kHalfShift);
  else if (std::isnan(value))
    narrow |= (bits | kQuiet) >> kHalfShift & (kHalfMinNormal - 1);
  return std::bit_cast<_Float16>(
      static_cast<uint16_t>((bits & kSign) >> 16 | narrow));
}

_Float16 runtime::__truncdfhf2(double value) {
  return __truncsfhf2(roundToOdd(value));
}

__bf16 runtime::__truncsfbf2(float value) {
  auto bits = std::bit_cast<uint32_t>(value);
  return std::bit_cast<__bf16>(static_cast<uint16_t>(
      std::isnan(value) ? (bits | kQuiet) >> 16 : roundOff(bits, 16)));
}

__bf16 runtime::__truncdfbf2(double value) {
  return __truncsfbf2(roundToOdd(value));
}

uint8_t runtime::selvageRoundToFloat8(double value, int64_t code) {
  struct Format {
    int shift;
    uint32_t bias, overflow, nan;
    /// From `start` on, the floats are as far apart as the denormals.
    float minNormal, start;
  };
  constexpr Format kE4M3{20, 7, 0x7f, 0x7f, 0x1p-6F, 0x1p14F};
  constexpr Format kE5M2{21, 15, 0x7c, 0x7e, 0x1p-14F, 0x1p7F};
  const Format &to = code == kE4M3Code ? kE4M3 : kE5M2;
  float single = roundToOdd(value), size = std::fabs(single);
  auto bits = std::bit_cast<uint32_t>(single);
  uint32_t narrow = to.nan;
  if (size < to.minNormal)
    narrow = std::bit_cast<uint32_t>(size + to.start) -
             std::bit_cast<uint32_t>(to.start);
  else if (!std::isnan(size))
    narrow =
        std::min(roundOff((bits & ~kSign) - ((127 - to.bias) << 23), to.shift),
                 to.overflow);
  return static_cast<uint8_t>((bits & kSign) >> 24 | narrow);
}
