//===- AlongRows.cpp - Threads that share a row ---------------------------===//
//
// The longer the row, the more threads it gets: a part of a warp, a warp, a
// block, and several blocks where rows are few. For a softmax of halves:
//
//   columns    17        1,000       8,000       50,000         2^20
//   threads    1         32          256         512            many blocks
//   kept in    a tile    registers   registers   shared memory  nothing
//
// A group that passes over a row several times reads it once, into registers if
// it fits there, and otherwise into shared memory. So does a block whose row is
// ragged: 4,099 halves are fetched by 64 threads, in one batch of 9 vectors.
//
//===----------------------------------------------------------------------===//

#include "ReductionKernels.h"
#include "RowKernel.h"

#include "selvage/AutoSchedule/Knobs.h"

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using sched::SizeTest;

// Lengths are in 16-byte vectors, each of `RowGroup::lanes` columns.

/// A row of at most this length is staged in shared memory, since a peeled head
/// and tail would be a large part of it.
constexpr int64_t kShortVectors = 10;
/// From this length on, a row of whole vectors is read coalesced without
/// staging.
constexpr int64_t kCoalescedVectors = 4;
/// The vectors of a row that a thread keeps. Halves, widened to f32, then take
/// 40 registers.
constexpr int64_t kKeptVectors = 5;
/// The most that it fetches at once of a ragged row. Nine leave room for the
/// head and the tail of a row that is a little above a power of two.
constexpr int64_t kFetchedVectors = 9;
/// An SM holds two such blocks at up to 64 registers for each thread.
constexpr int64_t kMaxKeepingThreads = 512;
/// These allow an occupancy of six blocks, and of two, on an SM of an H100.
constexpr int64_t kSmallSharedBytes = int64_t{36} * 1024;
constexpr int64_t kLargeSharedBytes = int64_t{112} * 1024;
/// The part that a block takes of a row that is split over blocks, and the
/// shortest such row. A split chain of reductions needs two launches for each,
/// so its threshold is higher.
constexpr int64_t kPartVectors = 4096;
constexpr int64_t kLongVectors = 4 * kPartVectors;
constexpr int64_t kLongChainVectors = 8 * kLongVectors;

namespace {
using Strategy = RowConfig::Strategy;
using RowChoice = Choice<RowConfig>;

class Rows : public GroupMatch<RowConfig> {
public:
  Rows(RowGroup matched, const RuleContext &context);

  RowChoice choose() const override;
  void vary(RowConfig &config, Knobs &knobs) const override;
  void emit(const RowConfig &config, ArrayRef<Value>,
            ScheduleWriter &writer) override {
    RowGroupWriter nests(group, graph, writer);
    emitRows(config, reread, nests);
  }

private:
  RowChoice chooseShortOrLonger() const;
  RowChoice chooseForLength(int64_t length) const;
  RowChoice chooseForAnyLength() const;
  RowChoice chooseLong(bool peels = true) const;
  RowChoice keepInRegisters(int64_t threads, const RowChoice &longer) const;
  RowChoice keepInShared(int64_t bytes, RowConfig config,
                         const RowChoice &longer) const;
  RowChoice fetchAtOnce(int64_t threads, int64_t batch,
                        const RowChoice &longer) const;
  RowChoice withoutPeeling(const RowConfig &config) const;
  RowConfig stream(int64_t threads, bool peels) const {
    return {Strategy::Streamed, threads, peels, countSliceThreads(threads)};
  }
  RowConfig split(bool peels) const;

  int64_t countSliceThreads(int64_t threads) const;
  int64_t countRowThreads() const;
  int64_t getKeptBytes() const;

  int64_t lanes;
  bool hasSlices;
  /// The inputs that several members read.
  SmallVector<Reads> reread;
  bool keepsRow;
  int64_t blockThreads = kBlockThreads;
};
} // namespace

Rows::Rows(RowGroup matched, const RuleContext &context)
    : GroupMatch(std::move(matched), context), lanes(group.lanes),
      hasSlices(group.adjacentAxes < group.getAnchor().columns.size()),
      reread(group.findInputs(graph)) {
  // Keep the inputs that several members read. One that a scratch member reads
  // counts too: once inlined, it is read by each reader of the scratch.
  llvm::erase_if(reread, [&](const Reads &reads) {
    return reads.size() == 1 &&
           llvm::none_of(group.members, [&](const Member &member) {
             return member.stage == reads.front().getStage() &&
                    group.isScratch(member, graph);
           });
  });
  keepsRow = !reread.empty() && group.getAnchor().columns.size() == 1;
  // A broadcast weight is realigned in registers, which is slower in a row's
  // first and last iterations. Smaller blocks make those a smaller share.
  for (const Member &member : group.members)
    if (!member.getBroadcasts().empty())
      blockThreads = kBlockThreads / 2;
}

int64_t Rows::countSliceThreads(int64_t threads) const {
  return hasSlices ? std::max<int64_t>(kBlockThreads / threads, 1) : 1;
}

/// Enough threads that each takes about one batch of the adjacent columns.
int64_t Rows::countRowThreads() const {
  std::optional<int64_t> length = group.countAdjacent();
  if (!length)
    return hasSlices ? kWarpSize : blockThreads;
  int64_t vectors = llvm::divideCeilSigned(*length, lanes);
  if (vectors <= 2 * kWarpSize * kLoadsInFlight)
    return fitPowerOfTwo(vectors / kLoadsInFlight, 2, kWarpSize);
  bool hasFewRows =
      group.countRows().value_or(blocksToFillGpu) < blocksToFillGpu;
  return fitPowerOfTwo(vectors / (2 * kLoadsInFlight), 1,
                       hasFewRows ? kMaxThreads : blockThreads);
}

/// The bytes that the caches take for each column.
int64_t Rows::getKeptBytes() const {
  int64_t bytes = 0;
  for (const Reads &reads : reread)
    bytes += loop::getPackedBytes(reads.front().type);
  return bytes;
}

RowConfig Rows::split(bool peels) const {
  int64_t threads = std::min(countRowThreads(), kBlockThreads);
  int64_t sliceThreads = countSliceThreads(threads);
  int64_t partVectors = kPartVectors;
  if (auto rows = group.countRows(), columns = group.countColumns();
      rows && columns)
    partVectors =
        fitPowerOfTwo(*rows * (*columns / lanes) / (4 * blocksToFillGpu),
                      kBlockThreads * kLoadsInFlight, kPartVectors);
  int64_t vectors =
      std::min(partVectors,
               llvm::divideCeilSigned(
                   group.countAdjacent().value_or(partVectors * lanes), lanes));
  int64_t sliceIterations =
      std::max<int64_t>(partVectors / (vectors * sliceThreads), 1);
  return {Strategy::Split, threads,     peels,
          sliceThreads,    partVectors, sliceIterations};
}

RowChoice Rows::chooseLong(bool peels) const {
  RowConfig whole = stream(countRowThreads(), peels);
  // A chain that is split over blocks is several kernels, which are not worth
  // compiling for the chance that a run-time count of rows is small.
  auto writesRow = [&](const Member &it) {
    return !it.reduces() && !it.columns.empty() && !group.isScratch(it, graph);
  };
  bool isChain =
      !hasSlices && !reread.empty() && llvm::any_of(group.members, writesRow);
  if (isChain && !group.countRows())
    return whole;
  return when(
      {group.testRows(SizeTest::AtMost, blocksToFillGpu),
       group.testColumns(SizeTest::AtLeast,
                         (isChain ? kLongChainVectors : kLongVectors) * lanes)},
      [&] { return split(peels); }, whole);
}

RowChoice Rows::keepInRegisters(int64_t threads,
                                const RowChoice &longer) const {
  // Peeling may add all but one lane to a row.
  int64_t capacity = (threads * kKeptVectors - 1) * lanes + 1;
  return when(group.testAdjacent(SizeTest::AtMost, capacity),
              withoutPeeling({Strategy::InRegisters, threads}), longer);
}

/// `config`, with a form of its own for rows of whole vectors. Those need no
/// head and no tail, and shift no weight.
RowChoice Rows::withoutPeeling(const RowConfig &config) const {
  RowConfig whole = config;
  whole.peels = false;
  return when(group.testAdjacent(SizeTest::MultipleOf, lanes), whole, config);
}

/// For a row that is one batch of loads. In registers, its head and its tail
/// would each wait for memory on their own, and halves would be kept as floats.
RowChoice Rows::fetchAtOnce(int64_t threads, int64_t batch,
                            const RowChoice &longer) const {
  int64_t bytes = (threads * batch * lanes + 1) * getKeptBytes();
  return keepInShared(
      std::min(bytes, kLargeSharedBytes),
      {.strategy = Strategy::InShared, .threads = threads, .batch = batch},
      longer);
}

RowChoice Rows::keepInShared(int64_t bytes, RowConfig config,
                             const RowChoice &longer) const {
  // The merges across warps need a little too.
  bytes = std::min<int64_t>(bytes, gpu.maxSharedBytes - 1024);
  return when(
      group.testAdjacent(SizeTest::AtMost, bytes / getKeptBytes() - lanes),
      config, longer);
}

RowChoice Rows::chooseForLength(int64_t length) const {
  int64_t vectors = llvm::divideCeilSigned(length, lanes);
  if (!keepsRow && !reread.empty() && length % lanes == 0 &&
      vectors > kBlockThreads) {
    // Peeling cannot shift a row of several axes, nor can registers hold one.
    int64_t threads =
        fitPowerOfTwo(vectors / kLoadsInFlight, 1, kMaxKeepingThreads);
    return keepInShared(kLargeSharedBytes,
                        {Strategy::InShared, threads, /*peels=*/false},
                        chooseLong(/*peels=*/false));
  }
  // A few whole vectors need no peeling where the buffer is aligned.
  bool peels = length % lanes != 0 || vectors > kWarpSize;
  if (!keepsRow)
    return chooseLong(peels);
  int64_t threads =
      fitPowerOfTwo(llvm::divideCeilSigned(vectors, kKeptVectors), 2, 1 << 16);
  if (length % lanes != 0 && threads > kWarpSize) {
    int64_t spanned = llvm::divideCeilSigned(length + lanes - 1, lanes);
    int64_t fetching = fitPowerOfTwo(
        llvm::divideCeilSigned(spanned, kFetchedVectors), kWarpSize, 1 << 16);
    if (fetching <= kBlockThreads && fetching > kWarpSize)
      return fetchAtOnce(fetching, llvm::divideCeilSigned(spanned, fetching),
                         chooseLong());
  }
  if (threads <= kMaxKeepingThreads)
    return RowConfig{Strategy::InRegisters, threads, peels};
  return keepInShared(kLargeSharedBytes,
                      {Strategy::InShared, kMaxKeepingThreads}, chooseLong());
}

RowChoice Rows::chooseForAnyLength() const {
  RowChoice choice = chooseLong();
  constexpr int64_t kSmallBlock = kBlockThreads / 2;
  if (!keepsRow) {
    // Rows that fill the GPU by their number take small blocks, in which the
    // set-up and the merge are a smaller share.
    choice = when(group.testRows(SizeTest::AtLeast, 8 * blocksToFillGpu),
                  withoutPeeling(stream(kSmallBlock, /*peels=*/true)), choice);
    return when(group.testColumns(SizeTest::AtMost,
                                  2 * kWarpSize * kLoadsInFlight * lanes),
                stream(kWarpSize, /*peels=*/true), choice);
  }
  // From the longest rows to the shortest, whose test comes first.
  choice = keepInShared(kLargeSharedBytes,
                        {Strategy::InShared, kMaxKeepingThreads}, choice);
  choice = keepInShared(kSmallSharedBytes, {Strategy::InShared, kBlockThreads},
                        choice);
  choice = when({group.testAdjacent(SizeTest::MultipleOf, lanes),
                 group.testAdjacent(SizeTest::AtMost,
                                    kSmallBlock * kLoadsInFlight * lanes)},
                RowConfig{Strategy::InRegisters, kSmallBlock, /*peels=*/false},
                fetchAtOnce(2 * kWarpSize, kFetchedVectors, choice));
  return keepInRegisters(kWarpSize, choice);
}

RowChoice Rows::chooseShortOrLonger() const {
  std::optional<int64_t> length = group.countAdjacent();
  auto longer = [&] {
    return length ? chooseForLength(*length) : chooseForAnyLength();
  };
  if (!canStage(group, graph))
    return longer();
  auto stagedUpTo = [&](int64_t longest) {
    int64_t rows = chooseStagedRows(group, graph, longest, blocksToFillGpu);
    return RowConfig{.strategy = Strategy::Staged,
                     .threads = std::min(rows, kBlockThreads),
                     .tileRows = rows};
  };
  int64_t longest = kShortVectors * lanes;
  auto staged = [&]() -> RowChoice {
    if (length || group.members.size() > 1)
      return stagedUpTo(length.value_or(longest));
    // A tile has room for the longest rows, so shorter ones get twice as many.
    // A lone reduction is little code, and can afford both.
    RowConfig shorter = stagedUpTo(longest / 2);
    shorter.batch = kShortVectors;
    return when(group.testAdjacent(SizeTest::AtMost, longest / 2), shorter,
                stagedUpTo(longest));
  };
  return when({group.testAdjacent(SizeTest::AtLeast, 1),
               group.testAdjacent(SizeTest::AtMost, longest)},
              staged, longer);
}

RowChoice Rows::choose() const {
  if (hasSlices)
    return chooseLong();
  // Threads that each took such a row from a tile would have bank conflicts.
  constexpr int64_t kThreads = kWarpSize / kLoadsInFlight;
  auto wholeVectors = [&]() -> RowChoice {
    if (std::optional<int64_t> length = group.countAdjacent())
      return chooseForLength(*length);
    return RowConfig{keepsRow ? Strategy::InRegisters : Strategy::Streamed,
                     kThreads, /*peels=*/false};
  };
  return when({group.testAdjacent(SizeTest::MultipleOf, lanes),
               group.testAdjacent(SizeTest::AtLeast, kCoalescedVectors * lanes),
               group.testAdjacent(SizeTest::AtMost, kWarpSize * lanes)},
              wholeVectors, [&] { return chooseShortOrLonger(); });
}

void Rows::vary(RowConfig &config, Knobs &knobs) const {
  if (config.strategy == Strategy::Staged) {
    knobs.offerPowers("tile_rows", config.tileRows, kWarpSize,
                      2 * config.tileRows);
    config.threads = std::min(config.tileRows, kBlockThreads);
    return;
  }
  bool isSplit = config.strategy == Strategy::Split;
  knobs.offerPowers(
      "threads", config.threads, std::max<int64_t>(config.threads / 4, 2),
      std::min<int64_t>(4 * config.threads,
                        isSplit ? kBlockThreads
                                : kMaxThreads / config.sliceThreads));
  knobs.offerFlag("peels", config.peels);
  if (isSplit)
    knobs.offerPowers("part_vectors", config.partVectors,
                      kBlockThreads * kLoadsInFlight, 4 * kPartVectors);
  if (config.strategy == Strategy::InShared)
    knobs.offerPowers("batch", config.batch, 1, kFetchedVectors);
  if (config.strategy == Strategy::InShared ||
      config.strategy == Strategy::InRegisters)
    knobs.offerKinds<Strategy>(
        "strategy", config.strategy,
        {"staged", "registers", "shared", "streamed", "split"},
        {Strategy::InShared, Strategy::Streamed});
}

std::unique_ptr<Match>
autoschedule::matchAlongRows(RowGroup group, const RuleContext &context) {
  return std::make_unique<Rows>(std::move(group), context);
}
