//===- Float8.h - 8-bit floats at the boundary of a call --------*- C++ -*-===//

#ifndef SELVAGE_RUNTIME_FLOAT8_H
#define SELVAGE_RUNTIME_FLOAT8_H

#include <cstdint>

namespace selvage::runtime {

/// DLPack's `kDLFloat8_e4m3fn` and `kDLFloat8_e5m2`, which older versions of
/// its header lack.
constexpr uint8_t kE4M3Code = 10, kE5M2Code = 12;

constexpr bool isFloat8Code(int64_t code) {
  return code == kE4M3Code || code == kE5M2Code;
}

/// The bits of the nearest value of the type with that `code`.
extern "C" uint8_t selvageRoundToFloat8(double value, int64_t code);

} // namespace selvage::runtime

#endif // SELVAGE_RUNTIME_FLOAT8_H
