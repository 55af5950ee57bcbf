//===- Numbers.cpp - Floating-point formats and their rounding ------------===//

#include "Numbers.h"

#include "llvm/IR/Type.h"

#include <bit>

using namespace llvm;
using namespace selvage::emulator;

Format Format::of(Type *scalarType) {
  unsigned width = scalarType->getScalarSizeInBits();
  switch (scalarType->getTypeID()) {
  case Type::HalfTyID:
    return {F16, width};
  case Type::BFloatTyID:
    return {BF16, width};
  case Type::FloatTyID:
    return {F32, width};
  case Type::DoubleTyID:
    return {F64, width};
  default:
    return {Integer, width};
  }
}

const fltSemantics &Format::getSemantics() const {
  switch (kind) {
  case F16:
    return APFloat::IEEEhalf();
  case BF16:
    return APFloat::BFloat();
  case F32:
    return APFloat::IEEEsingle();
  default:
    return APFloat::IEEEdouble();
  }
}

double Format::decode(uint64_t bits) const {
  switch (kind) {
  case F16:
    return std::bit_cast<_Float16>(static_cast<uint16_t>(bits));
  case BF16:
    return std::bit_cast<float>(static_cast<uint32_t>(bits << 16));
  case F32:
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  default:
    return std::bit_cast<double>(bits);
  }
}

uint64_t Format::encode(double value, RoundingMode rounding) const {
  if (kind == F64)
    return std::bit_cast<uint64_t>(value);
  if (rounding == RoundingMode::NearestTiesToEven) {
    if (kind == F32)
      return std::bit_cast<uint32_t>(static_cast<float>(value));
    if (kind == F16)
      return std::bit_cast<uint16_t>(static_cast<_Float16>(value));
  }
  APFloat rounded(value);
  bool isInexact = false;
  rounded.convert(getSemantics(), rounding, &isInexact);
  return rounded.bitcastToAPInt().getZExtValue();
}

APFloat Format::toAPFloat(uint64_t bits) const {
  return {getSemantics(), APInt(width, bits)};
}

uint64_t Format::flushDenormal(uint64_t bits) const {
  if (kind == Integer || !toAPFloat(bits).isDenormal())
    return bits;
  return bits & (uint64_t{1} << (width - 1));
}

uint32_t selvage::emulator::addToSum(uint32_t sum, double products,
                                     bool isInteger) {
  if (isInteger)
    return sum + static_cast<uint32_t>(static_cast<int32_t>(products));
  return std::bit_cast<uint32_t>(
      static_cast<float>(products + std::bit_cast<float>(sum)));
}
