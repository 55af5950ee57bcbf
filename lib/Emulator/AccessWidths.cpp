//===- AccessWidths.cpp - The PTX instructions of one access --------------===//
//
// Type legalization happens inside instruction selection, after the IR that the
// emulator runs, so its effect on accesses is restated here. A test compares it
// with the PTX for every element size, lane count and alignment.
//
//   access            alignment   bytes of each instruction
//   4 x f32           16          16
//   4 x f32           4           4, 4, 4, 4
//   3 x f32           16          8, 4
//   store of 3 x i8   4           2, 1
//   load of 3 x i8    4           4
//
//===----------------------------------------------------------------------===//

#include "AccessWidths.h"

#include <bit>

using namespace llvm;
using namespace selvage;

static constexpr unsigned kWordBytes = 4;

SmallVector<emulator::Piece> emulator::splitAccess(unsigned bytes,
                                                   unsigned elementBytes,
                                                   Align alignment,
                                                   bool isLoad) {
  // A vector of odd length is built from integers, of 64 bits at most.
  unsigned widest = std::has_single_bit(bytes) ? 16 : 8;
  widest = std::min<uint64_t>(widest, alignment.value());
  bool mayWiden = isLoad && elementBytes < kWordBytes;

  SmallVector<Piece> pieces;
  for (unsigned offset = 0; offset < bytes; offset += pieces.back().bytes) {
    unsigned rest = bytes - offset;
    unsigned width = std::min(widest, std::bit_floor(rest));
    if (mayWiden && rest > 2 && rest < widest)
      width = std::min(widest, std::bit_ceil(bytes) - offset);
    pieces.push_back({.offset = offset, .bytes = width});
  }
  return pieces;
}
