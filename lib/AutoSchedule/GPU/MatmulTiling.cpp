//===- MatmulTiling.cpp - How a matmul is cut up for the GPU --------------===//
//
// Blocks run in waves, and the last wave costs as much as a full one. That is
// what an odd size pays for: 4095 x 4097 outputs are 544 tiles of 128 x 256,
// which is five waves, and 528 tiles of 256 x 128, which is four.
//
//===----------------------------------------------------------------------===//

#include "MatmulTiling.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <cmath>
#include <limits>

using namespace selvage;
using namespace selvage::autoschedule;
using Side = MatmulTiling::Side;

namespace {
/// In clocks of one multiprocessor, unless it says otherwise.
constexpr double kTensorProductsPerClock = 1300;
constexpr double kScalarProductsPerClock = 128;
constexpr double kCacheBytesPerClock = 24;
constexpr double kStepClocks = 150;
constexpr double kFetchClocks = 800;
constexpr double kLaunchClocks = 5000;

constexpr int64_t kRowPadding = 16;
/// More would leave a thread too few registers for the factors.
constexpr int64_t kMaxSumBytes = 512;
constexpr int64_t kMaxSplits = 128;
/// Split-K takes a second launch and a workspace, which a call's other kernels
/// pay for too. So it must win by this factor.
constexpr double kSplitMargin = 1.5;
/// With more threads, each would have under 128 registers.
constexpr int64_t kMaxSlicedThreads = 512;

constexpr std::pair<Side, Side> kWarpTiles[] = {
    {{1, 16}, {1, 16}}, {{2, 16}, {2, 16}}, {{1, 16}, {4, 16}},
    {{4, 16}, {1, 16}}, {{1, 32}, {4, 32}}, {{4, 32}, {1, 32}},
    {{2, 32}, {2, 32}}, {{2, 32}, {2, 64}}, {{2, 64}, {2, 32}},
    {{2, 64}, {4, 32}}, {{2, 64}, {4, 64}}, {{4, 64}, {2, 64}}};
constexpr std::pair<Side, Side> kThreadTiles[] = {
    {{8, 4}, {8, 4}},   {{2, 4}, {32, 4}},   {{4, 4}, {32, 4}},
    {{32, 4}, {2, 4}},  {{16, 4}, {16, 4}},  {{16, 8}, {16, 4}},
    {{16, 8}, {16, 8}}, {{16, 8}, {16, 16}}, {{32, 8}, {8, 16}}};
} // namespace

static double countTiles(int64_t extent, int64_t tile) {
  return static_cast<double>(llvm::divideCeilSigned(extent, tile));
}

/// A step's depth, and the slots that then fit. Below two, it is of no use.
static void fitSharedMemory(MatmulTiling &tiling, const MatmulProblem &problem,
                            int64_t room) {
  int64_t least = problem.tensorDepth ? problem.tensorDepth : 8;
  tiling.depth = std::max(kBankRowBytes / problem.operandBytes, least);
  while (tiling.depth > least && tiling.depth / 2 >= problem.depth)
    tiling.depth /= 2;
  if (tiling.slices > 1) {
    tiling.depth = std::max(tiling.depth / 2, least) * tiling.slices;
    room -= tiling.slices * tiling.rows.getBlock() * tiling.columns.getBlock() *
            problem.sumBytes;
  }
  int64_t slotBytes = 0;
  for (int64_t side : {tiling.rows.getBlock(), tiling.columns.getBlock()})
    slotBytes += side * tiling.depth * problem.operandBytes +
                 std::max(side, tiling.depth) * kRowPadding;
  // A step of scalar products is long enough to hide one fetch.
  int64_t wanted = problem.tensorDepth ? 3 : 2;
  tiling.slots = std::min(wanted, room / slotBytes);
}

static double estimateClocks(const MatmulTiling &tiling,
                             const MatmulProblem &problem, int64_t smCount) {
  auto real = [](int64_t number) { return static_cast<double>(number); };
  double rows = real(tiling.rows.getBlock());
  double columns = real(tiling.columns.getBlock());
  double blocks = real(problem.batch) * real(tiling.splits) *
                  countTiles(problem.rows, tiling.rows.getBlock()) *
                  countTiles(problem.columns, tiling.columns.getBlock());
  // A worker reads each factor once for a whole row or column of its outputs.
  double reads = 1 / real(tiling.rows.each) + 1 / real(tiling.columns.each);
  double computing =
      problem.tensorDepth
          ? rows * columns * (1 + 4 * reads) / kTensorProductsPerClock
          : rows * columns * (1 + reads / 2) / kScalarProductsPerClock;
  double fetching =
      (rows + columns) * real(problem.operandBytes) / kCacheBytesPerClock;
  double waves = std::ceil(blocks / real(smCount));
  // It takes a warp on each of four schedulers, or two for scalar products.
  double workers = waves * real(tiling.rows.workers * tiling.columns.workers *
                                tiling.slices);
  computing /= std::min(1.0, workers / (problem.tensorDepth ? 4 : 256));
  double step =
      std::max(waves * (std::max(computing, fetching) * real(tiling.depth) +
                        kStepClocks),
               kFetchClocks / real(tiling.slots - 1));
  double storing =
      rows * columns * real(problem.sumBytes) / kCacheBytesPerClock;
  double steps = countTiles(problem.depth, tiling.depth * tiling.splits);
  double merging =
      kLaunchClocks + 2 * waves * storing + real(tiling.splits) * kStepClocks;
  double clocks = steps * step + waves * storing;
  if (tiling.slices > 1)
    clocks +=
        waves * (kStepClocks + rows * columns * real(tiling.slices) *
                                   real(problem.sumBytes) * 2 / kBankRowBytes);
  return tiling.splits > 1 ? (clocks + merging) * kSplitMargin : clocks;
}

MatmulTiling selvage::autoschedule::chooseTiling(const MatmulProblem &problem,
                                                 const DeviceArch &gpu) {
  MatmulTiling best{};
  double fewest = std::numeric_limits<double>::infinity();
  for (auto [rows, columns] : problem.tensorDepth
                                  ? llvm::ArrayRef(kWarpTiles)
                                  : llvm::ArrayRef(kThreadTiles)) {
    if (!problem.tensorDepth &&
        rows.each * columns.each * std::max<int64_t>(problem.sumBytes, 4) >
            kMaxSumBytes)
      continue;
    auto consider = [&](int64_t splits, int64_t slices) {
      MatmulTiling tiling{rows, columns};
      std::tie(tiling.splits, tiling.slices) = std::pair(splits, slices);
      fitSharedMemory(tiling, problem, gpu.maxSharedBytes);
      if (tiling.slots < 2)
        return;
      if (double clocks = estimateClocks(tiling, problem, gpu.smCount);
          clocks < fewest)
        std::tie(best, fewest) = std::pair(tiling, clocks);
    };
    for (int64_t splits = 1; splits <= kMaxSplits; splits *= 2)
      consider(splits, 1);
    int64_t threads =
        rows.workers * columns.workers * (problem.tensorDepth ? kWarpSize : 1);
    bool isSmall = rows.getBlock() * columns.getBlock() <= 64 * 64;
    for (int64_t slices = 2; isSmall && threads * slices <= kMaxSlicedThreads;
         slices *= 2)
      consider(1, slices);
  }
  return best;
}
