//===- ProductForm.h - The shapes, types and descriptors of wgmma -*- C++ -*-=//

#ifndef SELVAGE_LIB_EMULATOR_PRODUCTFORM_H
#define SELVAGE_LIB_EMULATOR_PRODUCTFORM_H

#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>

namespace selvage::emulator {

/// Each row of A and each column of B has this many bytes along K.
inline constexpr unsigned kProductDepthBytes = 32;

/// What the opcode of one `wgmma` says.
struct ProductForm {
  using Decode = float (*)(uint32_t bits);

  /// From one such as `wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16`.
  static std::optional<ProductForm> parse(llvm::StringRef opcode);

  /// The sums that each thread holds.
  unsigned getSumCount() const { return columns / 2; }
  /// The immediates that follow the descriptors: whether to add to the sums,
  /// then for floats a sign for each of A and B, and for 16-bit floats whether
  /// each is transposed.
  unsigned getFlagCount() const;

  unsigned columns = 0;
  unsigned elementBytes = 0;
  bool isInteger = false;
  std::array<Decode, 2> decode = {};
};

/// Where a matrix lies in shared memory.
struct MatrixDescriptor {
  explicit MatrixDescriptor(uint64_t bits);

  /// Of element `k` of a row of A or a column of B.
  uint32_t getAddress(unsigned line, unsigned k, unsigned elementBytes,
                      bool isTransposed) const;

  uint32_t start, leadingBytes, strideBytes, baseOffset;
  /// 16 where nothing is permuted.
  uint32_t swizzleBytes;
};

/// Where the byte at `address` lies under a swizzle of so many bytes.
uint32_t swizzle(uint32_t address, uint32_t swizzleBytes);

} // namespace selvage::emulator

#endif // SELVAGE_LIB_EMULATOR_PRODUCTFORM_H
