//===- TensorCopies.cpp - TMA, and its tensor maps ------------------------===//
//
// A copy writes its box densely, row after row, and then swizzled. What lies
// outside the tensor is zeros, and counts towards the mbarrier's bytes too. The
// bytes are written at once, but by an agent that a thread follows only through
// that mbarrier.
//
// The 64 x 64 box at [64, 0] of a 100 x 200 matrix of f16 is 36 rows of data
// and 28 of zeros, and 8192 bytes.
//
//===----------------------------------------------------------------------===//

#include "Launch.h"

#include "llvm/Support/FormatVariadic.h"

#include <cstring>

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;
using runtime::TensorMapShape;

static constexpr uint64_t kBoxAlignment = 128;
static constexpr int64_t kMaxBox = 256;
static constexpr int64_t kMaxSize = int64_t{1} << 32,
                         kMaxStride = int64_t{1} << 40;

namespace {
/// What the emulator keeps in a tensor map.
struct PackedMap {
  const uint8_t *base;
  std::array<int64_t, TensorMapShape::kMaxRank> sizes, strides;
  std::array<int16_t, TensorMapShape::kMaxRank> box;
  int16_t elementBytes, swizzleBytes, rank;
};
static_assert(sizeof(PackedMap) <= sizeof(runtime::TensorMap));
} // namespace

std::string emulator::encodeTensorMap(const TensorMapShape &shape,
                                      runtime::TensorMap &map) {
  if (shape.rank < 1 || shape.rank > TensorMapShape::kMaxRank)
    return "the rank must be from 1 to 5";
  if (reinterpret_cast<uintptr_t>(shape.base) % kMaxAccessBytes != 0)
    return "the base must be a multiple of 16";
  int64_t rowBytes = shape.dimensions[0].box * shape.elementBytes;
  if (rowBytes % kMaxAccessBytes != 0 ||
      !is_contained({0, 32, 64, 128}, shape.swizzleBytes) ||
      (shape.swizzleBytes != 0 && rowBytes != shape.swizzleBytes))
    return "a row of the box must be whole vectors, and as long as the swizzle";
  PackedMap packed{};
  for (int64_t i : seq(shape.rank)) {
    auto [size, stride, box] = shape.dimensions[i];
    if (size < 1 || size > kMaxSize || box < 1 || box > kMaxBox)
      return "a size must be from 1 to 2^32, and one of the box from 1 to 256";
    if (i > 0 &&
        (stride < 0 || stride >= kMaxStride || stride % kMaxAccessBytes != 0))
      return "a stride must be a multiple of 16, and less than 2^40";
    packed.sizes[i] = size;
    packed.strides[i] = i > 0 ? stride : shape.elementBytes;
    packed.box[i] = static_cast<int16_t>(box);
  }
  packed.base = static_cast<const uint8_t *>(shape.base);
  packed.elementBytes = static_cast<int16_t>(shape.elementBytes);
  packed.swizzleBytes =
      static_cast<int16_t>(std::max(shape.swizzleBytes, kMaxAccessBytes));
  packed.rank = static_cast<int16_t>(shape.rank);
  std::memcpy(map.bytes, &packed, sizeof(packed));
  return "";
}

/// Of the box's vector `number`: its offset in the tensor, and how many of its
/// bytes are inside.
static std::pair<int64_t, int64_t>
findSource(const PackedMap &map, ArrayRef<uint64_t> corner, int64_t number) {
  int64_t element = number * kMaxAccessBytes / map.elementBytes;
  int64_t offset = 0, bytes = kMaxAccessBytes;
  for (int64_t i : seq<int64_t>(map.rank)) {
    int64_t index = static_cast<int32_t>(corner[i]) + (element % map.box[i]);
    element /= map.box[i];
    if (index < 0 || index >= map.sizes[i])
      return {0, 0};
    if (i == 0)
      bytes = std::min(bytes, (map.sizes[0] - index) * map.elementBytes);
    offset += index * map.strides[i];
  }
  return {offset, bytes};
}

/// The operands are the box's address, the map, the corner and the mbarrier.
void Launch::copyTensor(Thread &thread, const Site &site,
                        ArrayRef<uint64_t> operands) {
  uint64_t target = operands[0];
  ArrayRef<uint64_t> corner = operands.drop_front(2).drop_back();
  PackedMap map{};
  if (operands[1] + sizeof(runtime::TensorMap) <= parameters.size())
    std::memcpy(&map, &parameters[operands[1]], sizeof(map));
  Buffer *source = memory->find(map.base);
  if (!source || map.rank != std::ssize(corner))
    return stop(
        FaultKind::BadDescriptor, thread, site,
        formatv("the operand is no tensor map of rank {0}", corner.size()));
  if (static_cast<int32_t>(corner[0]) * int64_t{map.elementBytes} %
          kMaxAccessBytes !=
      0)
    return stop(FaultKind::Misaligned, thread, site,
                "a box must start at a multiple of 16 bytes into its rows");
  int64_t boxBytes = map.elementBytes;
  for (int64_t i : seq<int64_t>(map.rank))
    boxBytes *= map.box[i];
  Buffer *box = findShared(thread, site, target, boxBytes, kBoxAlignment);
  Mbarrier *mbarrier = findMbarrier(thread, site, operands.back());
  if (isStopped())
    return;
  if (!is_contained(buffers, source))
    buffers.push_back(source);

  Stamp stamp = getStamp(thread, site);
  stamp.agent = mbarrier->copier;
  stamp.epoch = ++epoch;
  for (int64_t number = 0; number < boxBytes / kMaxAccessBytes && !isStopped();
       ++number) {
    auto [from, bytes] = findSource(map, corner, number);
    from += map.base - source->data;
    uint64_t to =
        swizzle(target + (number * kMaxAccessBytes), map.swizzleBytes);
    if (from + bytes > static_cast<int64_t>(source->bytes) ||
        to + kMaxAccessBytes > box->bytes)
      return stop(FaultKind::OutOfBounds, thread, site,
                  formatv("out-of-bounds copy from byte {0} of {1}, which has "
                          "{2} bytes",
                          from, source->name, source->bytes));
    if (bytes > 0 && !source->isReadOnly)
      checkRaces(thread, site, *source, from, bytes, stamp, /*isWrite=*/false);
    if (!box->arrivals.empty())
      checkArrivals(thread, site, *box, to, kMaxAccessBytes);
    checkRaces(thread, site, *box, to, kMaxAccessBytes, stamp,
               /*isWrite=*/true);
    std::memset(box->data + to, 0, kMaxAccessBytes);
    std::memcpy(box->data + to, source->data + from, bytes);
    box->setWritten(to, kMaxAccessBytes, /*isWritten=*/true);
    if (const uint8_t *validity = source->validity.data())
      std::memcpy(box->validity.data() + to, validity + from, bytes);
    if (traffic && bytes > 0)
      traffic->recordCopiedVector(
          reinterpret_cast<uintptr_t>(source->data + from));
  }
  mbarrier->current.include(stamp);
  mbarrier->pendingBytes -= boxBytes;
  completeIfDone(*mbarrier, operands.back());
}

void commands::copyTensor(Thread &thread, const Site &site,
                          ArrayRef<uint64_t> operands) {
  thread.launch->copyTensor(thread, site, operands);
}
