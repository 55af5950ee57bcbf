//===- ProductForm.cpp - The shapes, types and descriptors of wgmma -------===//
//
// A matrix is made of atoms of 8 rows, each as wide as the swizzle. A row runs
// along K, or where the matrix is transposed, along M or N. A descriptor gives
// the distances between atoms:
//
//                          next along M or N    next along K
//   K-major                stride               leading (only with no swizzle)
//   transposed             leading              stride
//   transposed, no swizzle stride               leading
//
// With f16, a 128-byte swizzle and a stride of 1024, A[9, 8] is 16 bytes into
// row 1 of atom 1, at 1168. The swizzle XORs its vector, 1, with its row, 1, so
// it lies at 1152.
//
//===----------------------------------------------------------------------===//

#include "ProductForm.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <bit>

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

static constexpr unsigned kAtomRows = 8, kVectorBytes = 16;

template <unsigned bits, const fltSemantics &(*getSemantics)()>
static float lookUp(uint32_t code) {
  static const std::vector<float> values = [] {
    std::vector<float> all(size_t{1} << bits);
    for (auto [each, value] : enumerate(all))
      value = APFloat(getSemantics(), APInt(bits, each)).convertToFloat();
    return all;
  }();
  return values[code];
}

/// Its bytes, and its meaning. Null for an unknown type.
static std::pair<unsigned, ProductForm::Decode> findType(StringRef name) {
  constexpr uint32_t kTf32Bits = 0xffffe000;
  return StringSwitch<std::pair<unsigned, ProductForm::Decode>>(name)
      .Case("f16", {2, lookUp<16, APFloat::IEEEhalf>})
      .Case("bf16", {2, lookUp<16, APFloat::BFloat>})
      .Case("e4m3", {1, lookUp<8, APFloat::Float8E4M3FN>})
      .Case("e5m2", {1, lookUp<8, APFloat::Float8E5M2>})
      .Case("tf32",
            {4, [](uint32_t x) { return std::bit_cast<float>(x & kTf32Bits); }})
      .Case("s8",
            {1, [](uint32_t x) -> float { return static_cast<int8_t>(x); }})
      .Case("u8",
            {1, [](uint32_t x) -> float { return static_cast<uint8_t>(x); }})
      .Default({0, nullptr});
}

std::optional<ProductForm> ProductForm::parse(StringRef opcode) {
  SmallVector<StringRef> words;
  opcode.split("aligned.m64n").second.split(words, '.');
  ProductForm form;
  unsigned depth = 0, otherBytes = 0;
  if (words.size() != 4 ||
      !to_integer(words[0].split('k').first, form.columns) ||
      !to_integer(words[0].split('k').second, depth))
    return std::nullopt;
  std::tie(form.elementBytes, form.decode[0]) = findType(words[2]);
  std::tie(otherBytes, form.decode[1]) = findType(words[3]);
  form.isInteger = words[1] == "s32";
  if ((!form.isInteger && words[1] != "f32") ||
      form.elementBytes != otherBytes ||
      depth * form.elementBytes != kProductDepthBytes)
    return std::nullopt;
  return form;
}

unsigned ProductForm::getFlagCount() const {
  if (isInteger)
    return 1;
  return elementBytes == 2 ? 5 : 3;
}

MatrixDescriptor::MatrixDescriptor(uint64_t bits) {
  auto getBytes = [&](unsigned shift) -> uint32_t {
    return ((bits >> shift) & maskTrailingOnes<uint64_t>(14)) * kVectorBytes;
  };
  start = getBytes(0);
  leadingBytes = getBytes(16);
  strideBytes = getBytes(32);
  baseOffset = (bits >> 49) & 7;
  swizzleBytes = std::array<uint32_t, 4>{16, 128, 64, 32}[bits >> 62];
}

uint32_t emulator::swizzle(uint32_t address, uint32_t swizzleBytes) {
  return address ^ ((address / kAtomRows) & (swizzleBytes - kVectorBytes));
}

uint32_t MatrixDescriptor::getAddress(unsigned line, unsigned k,
                                      unsigned elementBytes,
                                      bool isTransposed) const {
  unsigned row = isTransposed ? k : line;
  unsigned byte = (isTransposed ? line : k) * elementBytes;
  uint32_t down = strideBytes, across = leadingBytes;
  if (isTransposed && swizzleBytes == kVectorBytes)
    std::swap(down, across);
  return swizzle(start + (row / kAtomRows * down) +
                     (row % kAtomRows * swizzleBytes) +
                     (byte / swizzleBytes * across) + (byte % swizzleBytes),
                 swizzleBytes);
}
