//===- MatmulTiling.cpp - Tile sizes of a GEMM on the GPU -----------------===//
//
// A cost model ranks a fixed list of tiles, each with every degree of split-K
// and sliced-K. Blocks run in waves over the SMs, and the last wave costs as
// much as a full one. On 132 SMs, 4095 x 4097 outputs are 544 tiles of 128 x
// 256, which is five waves, or 528 tiles of 256 x 128, which is four.
//
// With M = N = 64 and K = 65536 in f16, four tiles of 32 x 32 would leave most
// SMs idle, so a split-K of 32 makes them 128 blocks.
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
/// In clocks of one SM, unless it says otherwise.
constexpr double kTensorProductsPerClock = 1300;
constexpr double kScalarProductsPerClock = 128;
constexpr double kCacheBytesPerClock = 24;
constexpr double kIterationClocks = 150;
constexpr double kFetchClocks = 800;
constexpr double kLaunchClocks = 5000;

constexpr int64_t kRowPadding = 16;
/// Of one thread's accumulators. More would leave too few registers for the
/// operands.
constexpr int64_t kMaxAccumulatorBytes = 512;
constexpr int64_t kMaxSplitK = 128;
/// Split-K takes a second launch and a workspace, which a call's other kernels
/// pay for too. So it must win by this factor.
constexpr double kSplitKMargin = 1.5;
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

/// The widest first, which wins a tie: it reads shared memory least.
constexpr std::pair<Side, Side> kGroupTiles[] = {{{2, 64}, {1, 256}},
                                                 {{2, 128}, {1, 128}},
                                                 {{2, 64}, {1, 128}},
                                                 {{1, 64}, {1, 128}}};
constexpr double kGroupProductsPerClock = 1900, kCopiedBytesPerClock = 48;
/// Of all SMs together.
constexpr double kMemoryBytesPerClock = 1800;
constexpr int64_t kMaxRingDepth = 6;
/// For the mbarriers, and for aligning the tiles.
constexpr int64_t kRingSlack = 1024;
} // namespace

static double countTiles(int64_t extent, int64_t tile) {
  return static_cast<double>(llvm::divideCeilSigned(extent, tile));
}

/// Sets `tileK`, and the pipeline stages that then fit `room` bytes. The caller
/// rejects a tiling with fewer than two.
static void fitSharedMemory(MatmulTiling &tiling, const MatmulProblem &problem,
                            int64_t room) {
  int64_t least = problem.mmaK ? problem.mmaK : 8;
  tiling.tileK = std::max(kBankRowBytes / problem.operandBytes, least);
  while (tiling.tileK > least && tiling.tileK / 2 >= problem.k)
    tiling.tileK /= 2;
  if (tiling.slicedK > 1) {
    tiling.tileK = std::max(tiling.tileK / 2, least) * tiling.slicedK;
    room -= tiling.slicedK * tiling.m.getBlockTile() * tiling.n.getBlockTile() *
            problem.accumulatorBytes;
  }
  int64_t stageBytes = 0;
  for (int64_t side : {tiling.m.getBlockTile(), tiling.n.getBlockTile()})
    stageBytes += side * tiling.tileK * problem.operandBytes +
                  std::max(side, tiling.tileK) * kRowPadding;
  // Without tensor cores, one iteration is long enough to hide a fetch.
  int64_t wanted = problem.mmaK ? 3 : 2;
  tiling.pipelineStages = std::min(wanted, room / stageBytes);
}

static double estimateClocks(const MatmulTiling &tiling,
                             const MatmulProblem &problem, int64_t smCount) {
  auto real = [](int64_t number) { return static_cast<double>(number); };
  double m = real(tiling.m.getBlockTile());
  double n = real(tiling.n.getBlockTile());
  double blocks = real(problem.batch) * real(tiling.splitK) *
                  countTiles(problem.m, tiling.m.getBlockTile()) *
                  countTiles(problem.n, tiling.n.getBlockTile());
  // A worker reads each operand once for a whole row or column of its outputs.
  double reads = 1 / real(tiling.m.workerTile) + 1 / real(tiling.n.workerTile);
  double computing = problem.mmaK
                         ? m * n * (1 + 4 * reads) / kTensorProductsPerClock
                         : m * n * (1 + reads / 2) / kScalarProductsPerClock;
  double fetching = (m + n) * real(problem.operandBytes) / kCacheBytesPerClock;
  double waves = std::ceil(blocks / real(smCount));
  // Peak throughput needs a warp on each of an SM's four schedulers, or two
  // without tensor cores. At a lower occupancy it falls in proportion.
  double workers =
      waves * real(tiling.m.workers * tiling.n.workers * tiling.slicedK);
  computing /= std::min(1.0, workers / (problem.mmaK ? 4 : 256));
  double iterationClocks =
      std::max(waves * (std::max(computing, fetching) * real(tiling.tileK) +
                        kIterationClocks),
               kFetchClocks / real(tiling.pipelineStages - 1));
  double storing = m * n * real(problem.accumulatorBytes) / kCacheBytesPerClock;
  double iterations = countTiles(problem.k, tiling.tileK * tiling.splitK);
  double merging = kLaunchClocks + 2 * waves * storing +
                   real(tiling.splitK) * kIterationClocks;
  double clocks = iterations * iterationClocks + waves * storing;
  if (tiling.slicedK > 1)
    clocks += waves * (kIterationClocks + m * n * real(tiling.slicedK) *
                                              real(problem.accumulatorBytes) *
                                              2 / kBankRowBytes);
  return tiling.splitK > 1 ? (clocks + merging) * kSplitKMargin : clocks;
}

MatmulTiling selvage::autoschedule::chooseTiling(const MatmulProblem &problem,
                                                 const DeviceArch &gpu) {
  MatmulTiling best{};
  double fewest = std::numeric_limits<double>::infinity();
  for (auto [m, n] : problem.mmaK ? llvm::ArrayRef(kWarpTiles)
                                  : llvm::ArrayRef(kThreadTiles)) {
    if (!problem.mmaK &&
        m.workerTile * n.workerTile *
                std::max<int64_t>(problem.accumulatorBytes, 4) >
            kMaxAccumulatorBytes)
      continue;
    auto consider = [&](int64_t splitK, int64_t slicedK) {
      MatmulTiling tiling{m, n};
      std::tie(tiling.splitK, tiling.slicedK) = std::pair(splitK, slicedK);
      fitSharedMemory(tiling, problem, gpu.maxSharedBytes);
      if (tiling.pipelineStages < 2)
        return;
      if (double clocks = estimateClocks(tiling, problem, gpu.smCount);
          clocks < fewest)
        std::tie(best, fewest) = std::pair(tiling, clocks);
    };
    for (int64_t splitK = 1; splitK <= kMaxSplitK; splitK *= 2)
      consider(splitK, 1);
    int64_t threads = m.workers * n.workers * (problem.mmaK ? kWarpSize : 1);
    bool isSmall = m.getBlockTile() * n.getBlockTile() <= 64 * 64;
    for (int64_t slicedK = 2; isSmall && threads * slicedK <= kMaxSlicedThreads;
         slicedK *= 2)
      consider(1, slicedK);
  }
  return best;
}

/// Of all main loops, where the producer's threads fetch so many of a slot's
/// rows and columns. They wait for each round's loads, which TMA does not.
static double estimateGroupClocks(const MatmulTiling &tiling,
                                  const MatmulProblem &problem, int64_t smCount,
                                  int64_t shiftedLines = 0) {
  auto real = [](int64_t number) { return static_cast<double>(number); };
  int64_t rows = tiling.m.getBlockTile(), columns = tiling.n.getBlockTile();
  double tiles = real(problem.batch) * countTiles(problem.m, rows) *
                 countTiles(problem.n, columns);
  double iteration = std::max(
      {real(rows * columns * kBankRowBytes) / 2 / kGroupProductsPerClock,
       real((rows + columns) * kBankRowBytes) / kCopiedBytesPerClock,
       (shiftedLines ? kFetchClocks : 0) +
           (real(shiftedLines * kBankRowBytes) / kCacheBytesPerClock)});
  return std::ceil(tiles / real(smCount)) * iteration *
         countTiles(problem.k, tiling.tileK);
}

std::optional<MatmulTiling> selvage::autoschedule::chooseGroupTiling(
    const MatmulProblem &problem, int64_t stagedBytes, const DeviceArch &gpu) {
  auto real = [](int64_t number) { return static_cast<double>(number); };
  std::optional<MatmulTiling> best;
  double fewest = std::numeric_limits<double>::infinity();
  for (auto [m, n] : kGroupTiles) {
    MatmulTiling tiling{m, n, kBankRowBytes / problem.operandBytes};
    tiling.usesWarpGroups = true;
    int64_t rows = m.getBlockTile(), columns = n.getBlockTile();
    int64_t staged =
        stagedBytes ? rows * (columns * stagedBytes + kRowPadding) : 0;
    int64_t slotBytes = (rows + columns) * kBankRowBytes;
    tiling.pipelineStages = std::min(
        kMaxRingDepth, (gpu.maxSharedBytes - staged - kRingSlack) / slotBytes);
    double tiles = real(problem.batch) * countTiles(problem.m, rows) *
                   countTiles(problem.n, columns);
    // Each of the slots that the two sides work on needs a third in between.
    if (tiling.pipelineStages < 3 || 2 * tiles < real(gpu.smCount) ||
        problem.m < rows || problem.n < columns || problem.k < 2 * tiling.tileK)
      continue;
    double clocks = estimateGroupClocks(tiling, problem, gpu.smCount);
    if (clocks < fewest)
      std::tie(best, fewest) = std::pair(tiling, clocks);
  }
  return best;
}

// For M = 16384, N = 256 and K = 4095 in f16, each tile of A is fetched once.
// Shifts make 64 rounds take 1,480 clocks in place of 1,100. Repacking would
// move 268 MB, in 154,000 clocks, so A is shifted. At M = N = 4096 there are
// four times the rounds and a quarter of the bytes, and A is repacked.
std::array<bool, 2> selvage::autoschedule::chooseShifts(
    const MatmulTiling &tiling, const MatmulProblem &problem,
    std::array<bool, 2> isMisaligned, const DeviceArch &gpu) {
  auto estimate = [&](std::array<bool, 2> shifts) {
    double clocks = 0;
    int64_t lines = 0;
    for (size_t side : {0, 1}) {
      double bytes = 2;
      for (int64_t factor : {problem.batch, side ? problem.n : problem.m,
                             problem.k, problem.operandBytes})
        bytes *= static_cast<double>(factor);
      if (isMisaligned[side] && shifts[side])
        lines += (side ? tiling.n : tiling.m).getBlockTile();
      else if (isMisaligned[side])
        clocks += kLaunchClocks + (bytes / kMemoryBytesPerClock);
    }
    return clocks + estimateGroupClocks(tiling, problem, gpu.smCount, lines);
  };
  constexpr std::array<bool, 2> kChoices[] = {
      {false, false}, {true, false}, {false, true}, {true, true}};
  return *std::ranges::min_element(kChoices, {}, estimate);
}
