//===- Matrices.cpp - ldmatrix and mma.sync -------------------------------===//
//
// Both spread a matrix over a warp by groups of four lanes. Lane `4 * g + t`
// holds, with `e` elements to a 32-bit word and `K = 8 * e`:
//
//   A word r   row g + 8 * (r % 2)   columns from t * e + K/2 * (r / 2)
//   B word r   column g              rows from t * e + K/2 * r
//   C word r   row g + 8 * (r / 2)   column 2 * t + r % 2
//
// `ldmatrix` gives it word `t` of row `g` of each 8x8 matrix.
//
// With f16, e = 2 and K = 16. Lane 6 has g = 1 and t = 2, so its word 3 of A is
// A[9, 12:14], its word 1 of B is B[12:14, 1], and its word 3 of C is C[9, 5].
//
//===----------------------------------------------------------------------===//

#include "Launch.h"

using namespace llvm;
using namespace selvage;
using namespace selvage::emulator;

static constexpr unsigned kGroupLanes = 4;
static constexpr unsigned kMatrixRows = 8;
static constexpr unsigned kWordBits = 32;

static uint32_t getElement(uint32_t word, unsigned position, unsigned width) {
  return (word >> (position * width)) & maskTrailingOnes<uint32_t>(width);
}

static void spreadRows(MutableArrayRef<Thread> warp,
                       const Operation &operation) {
  std::array<RowScratch, kWarpSize> rows;
  for (const Thread &thread : warp)
    rows[thread.getLane()] = thread.getScratch<RowScratch>();
  const Instruction *inst = warp.front().waitsAt->instruction;

  for (Thread &thread : warp) {
    auto &result = thread.getScratch<RowScratch>() = {};
    unsigned g = thread.getLane() / kGroupLanes,
             t = thread.getLane() % kGroupLanes;
    for (unsigned matrix = 0; matrix < operation.detail; ++matrix)
      for (unsigned half = 0; half < 2; ++half) {
        unsigned row = g, column = (2 * t) + half;
        if (operation.transposes)
          std::swap(row, column);
        unsigned source = (matrix * kMatrixRows) + row;
        auto take = [&](const MatrixRow &words) {
          return getElement(words[column / 2], column % 2, 16) << (16 * half);
        };
        result.bits[matrix] |= take(rows[source].bits);
        result.undefined[matrix] |= take(rows[source].undefined);
        if (take(rows[source].undefined) != 0) {
          Origin origin = warp[source].origins.lookup(inst);
          thread.origins[inst] = origin;
        }
      }
  }
}

void hooks::loadMatrix(Thread *thread, const Site *site, uint64_t address,
                       uint64_t undefined, uint64_t iteration,
                       RowScratch *scratch, const Operation *operation) {
  // The addresses of the other lanes are ignored.
  if (thread->getLane() < operation->detail * kMatrixRows)
    access(thread, site, address, undefined, iteration,
           reinterpret_cast<uint8_t *>(scratch));
  thread->launch->syncWholeWarp(
      *thread, *site, scratch,
      [&](MutableArrayRef<Thread> warp) { spreadRows(warp, *operation); });
}

namespace {
/// A row of A or a column of B.
struct Line {
  std::array<double, 32> elements = {};
  /// A lane that gave it an undefined bit, or null.
  const Thread *undefinedLane = nullptr;
};
} // namespace

static bool isFloat(MmaTypes types) { return types == kF16 || types == kBF16; }

/// Adds the `half`-th word that `thread` holds of `line`.
static void unpack(Line &line, const Thread &thread, unsigned half,
                   uint32_t word, uint32_t undefined, MmaTypes types,
                   bool isSigned) {
  unsigned width = isFloat(types) ? 16 : 8, count = kWordBits / width;
  unsigned first =
      ((half * kGroupLanes) + (thread.getLane() % kGroupLanes)) * count;
  Format format{types == kF16 ? Format::F16 : Format::BF16, width};
  for (unsigned i = 0; i < count; ++i) {
    uint32_t bits = getElement(word, i, width);
    int32_t integer =
        isSigned ? SignExtend32<8>(bits) : static_cast<int32_t>(bits);
    line.elements[first + i] = isFloat(types) ? format.decode(bits) : integer;
  }
  if (undefined != 0)
    line.undefinedLane = &thread;
}

static uint32_t accumulate(uint32_t start, const Line &row, const Line &column,
                           MmaTypes types) {
  double sum = 0;
  for (auto [a, b] : zip_equal(row.elements, column.elements))
    sum += a * b;
  return addToSum(start, sum, !isFloat(types));
}

static void multiply(MutableArrayRef<Thread> warp, MmaTypes types) {
  std::array<Line, size_t{2} * kMatrixRows> rows;
  std::array<Line, kMatrixRows> columns;
  for (const Thread &thread : warp) {
    const auto &[bits, undefined] = thread.getScratch<FragmentScratch>();
    unsigned g = thread.getLane() / kGroupLanes;
    for (unsigned r = 0; r < bits.a.size(); ++r)
      unpack(rows[g + (kMatrixRows * (r % 2))], thread, r / 2, bits.a[r],
             undefined.a[r], types, types == kS8S8 || types == kS8U8);
    for (unsigned r = 0; r < bits.b.size(); ++r)
      unpack(columns[g], thread, r, bits.b[r], undefined.b[r], types,
             types == kS8S8 || types == kU8S8);
  }
  for (Thread &thread : warp) {
    auto &[bits, undefined] = thread.getScratch<FragmentScratch>();
    unsigned g = thread.getLane() / kGroupLanes,
             t = thread.getLane() % kGroupLanes;
    for (unsigned r = 0; r < kTileWords; ++r) {
      const Line &row = rows[g + (kMatrixRows * (r / 2))];
      const Line &column = columns[(2 * t) + (r % 2)];
      const Thread *undefinedLane =
          row.undefinedLane ? row.undefinedLane : column.undefinedLane;
      bits.a[r] = accumulate(bits.c[r], row, column, types);
      undefined.a[r] = undefinedLane || undefined.c[r] != 0 ? UINT32_MAX : 0;
      if (undefinedLane)
        thread.origins[thread.waitsAt->instruction] = {.source = undefinedLane};
    }
  }
}

void hooks::multiplyMatrix(Thread *thread, const Site *site, uint64_t types,
                           FragmentScratch *scratch) {
  ++thread->launch->getCounters().matrixProducts;
  thread->launch->syncWholeWarp(*thread, *site, scratch,
                                [&](MutableArrayRef<Thread> warp) {
                                  multiply(warp, static_cast<MmaTypes>(types));
                                });
}
