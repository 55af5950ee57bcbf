//===- AcrossRows.cpp - Reductions with an output in each lane ------------===//
//
// In a sum down the columns of a matrix, or a pooling, adjacent elements belong
// to different outputs. So `thread_x` and the lanes take outputs, and where
// those are too few to fill the GPU, `thread_y` and then blocks share the
// reduction.
//
// For the 1024 column sums of 4096 x 1024 floats, a block is 32 x 8 threads.
// Along x, each thread has a vector of 4 outputs, and along y it adds 32 inputs
// to each. So a block covers 256 x 128 inputs, the grid is 8 x 16, and a second
// kernel adds the 16 partial sums of each output.
//
//===----------------------------------------------------------------------===//

#include "ReductionKernels.h"

#include "selvage/AutoSchedule/Knobs.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;
using sched::SizeTest;

/// A reduction of at most this many iterations stays in one thread, and is
/// unrolled if its extent is static.
constexpr int64_t kFewIterations = 32;
/// Where blocks share a reduction, the iterations that each thread takes.
constexpr int64_t kPartIterations = 32;
/// With at most this many outputs, each thread may take them all. Its
/// consecutive iterations are then contiguous, and load as 16-byte vectors.
constexpr int64_t kFewRows = 16;
/// Of iterations that are aligned alike. Eight take the proof ten seconds.
constexpr int64_t kMaxClasses = 4;

namespace {
struct Tile {
  int64_t lanes;
  /// The threads along the outputs, and along the reduction.
  int64_t threadsX;
  int64_t threadsY;
  /// The iterations that a thread loads at once.
  int64_t batch = kLoadsInFlight;
};

struct ColumnConfig {
  Tile tile;
  /// Where blocks share the iterations that reduce: how many a thread takes,
  /// and the tile of the kernel that merges their partial results.
  std::optional<int64_t> partIterations = {};
  Tile merge = {};

  std::string str() const {
    return llvm::formatv(
        "{0} threads of {1} outputs, {2} along the reduction{3}", tile.threadsX,
        tile.lanes, tile.threadsY, partIterations ? ", split over blocks" : "");
  }
};

class Columns : public GroupMatch<ColumnConfig> {
public:
  using GroupMatch::GroupMatch;

  Choice<ColumnConfig> choose() const override;
  void vary(ColumnConfig &config, Knobs &knobs) const override;
  void emit(const ColumnConfig &config, ArrayRef<Value>,
            ScheduleWriter &writer) override;

private:
  Tile fitTile(int64_t width) const;
  Choice<ColumnConfig> chooseShared() const;
  RowGroupWriter::Blocks spread(const Nest &nest, const Tile &tile,
                                std::optional<int64_t> partIterations,
                                ScheduleWriter &writer);
  std::optional<Access> findPeeledInput(const Tile &tile) const;
  RowGroupWriter::Blocks spreadPeeled(const Nest &nest,
                                      const ColumnConfig &config,
                                      const Access &input,
                                      ScheduleWriter &writer);
};
} // namespace

/// A block with at most `width` threads along the outputs.
Tile Columns::fitTile(int64_t width) const {
  std::optional<int64_t> rows = group.countRows();
  int64_t vectorLength = std::max(group.lanes, kLoadsInFlight);
  if (rows && *rows > 0 && *rows <= kFewRows && *rows % group.lanes != 0)
    return {*rows, 1, kBlockThreads, vectorLength};
  if (rows)
    width = fitPowerOfTwo(llvm::divideCeilSigned(*rows, group.lanes), 1, width);
  // If all outputs share a weight, as in a GEMV, a batch of it is then one
  // vector load.
  bool hasWeight = !group.getAnchor().getBroadcasts().empty();
  return {group.lanes, width, kBlockThreads / width,
          hasWeight ? std::min(vectorLength, 2 * kLoadsInFlight)
                    : kLoadsInFlight};
}

/// The lane loop stands outside the batch loop, so that a thread at the edge of
/// the outputs still has a batch of loads in flight. If the lanes cover all
/// outputs there is no edge, and the opposite order makes a batch contiguous.
RowGroupWriter::Blocks Columns::spread(const Nest &nest, const Tile &tile,
                                       std::optional<int64_t> partIterations,
                                       ScheduleWriter &writer) {
  Handles rows = writer.split(nest.rows, {tile.threadsX, tile.lanes});
  RowGroupWriter::Blocks blocks{rows[0], nullptr};
  if (nest.slices) {
    SmallVector<int64_t> factors{tile.threadsY, tile.batch};
    // Iterations that are whole vectors apart share their shift, whatever the
    // run-time pitch is. A weight would rather have them adjacent.
    bool interleaves = !group.countRows() && tile.threadsY % tile.lanes == 0 &&
                       group.getAnchor().getBroadcasts().empty();
    if (interleaves)
      std::swap(factors[0], factors[1]);
    if (partIterations)
      factors.insert(factors.begin(), *partIterations / tile.batch);
    Handles reduceLoops = writer.split(nest.slices, factors);
    if (interleaves)
      std::swap(reduceLoops.back(), reduceLoops.end()[-2]);
    Handles order(ArrayRef(reduceLoops).drop_back());
    order.insert(order.begin() + (partIterations ? 1 : 0), rows[1]);
    order.append({rows[2], reduceLoops.back()});
    if (group.countRows() == tile.lanes)
      std::swap(order.back(), order.end()[-2]);
    writer.reorder(order);
    if (tile.threadsY > 1)
      writer.bind(reduceLoops.end()[-2], LoopKind::ThreadY);
    else if (group.countColumns().value_or(INT64_MAX) <= kFewIterations)
      writer.unroll(reduceLoops.front());
    writer.vectorize(reduceLoops.back());
    blocks.parts = reduceLoops.front();
  }
  writer.bind(rows[1], LoopKind::ThreadX);
  writer.vectorize(rows[2]);
  return blocks;
}

/// The one input of a lone reduction, if that is a matrix of run-time pitch.
std::optional<Access> Columns::findPeeledInput(const Tile &tile) const {
  const Member &anchor = group.getAnchor();
  SmallVector<Access> streams = anchor.getStreams();
  if (group.members.size() != 1 || group.countRows() || tile.lanes == 1 ||
      tile.lanes > kMaxClasses || anchor.rows.size() != 1 ||
      anchor.columns.size() != 1 || !anchor.getBroadcasts().empty() ||
      streams.size() != 1 ||
      getStride(streams.front(), anchor.rows.front()) != Expr(1))
    return std::nullopt;
  return streams.front();
}

/// Whatever the pitch is, iterations 1, 5, 9 and so on start equally far from
/// a vector of 4. So a block takes iterations of one such class, and peels its
/// outputs to them. No load is then shifted.
RowGroupWriter::Blocks Columns::spreadPeeled(const Nest &nest,
                                             const ColumnConfig &config,
                                             const Access &input,
                                             ScheduleWriter &writer) {
  const Tile &tile = config.tile;
  enum : uint8_t { Span, Serial, Batch, Thread, Class };
  Handles slices =
      writer.split(nest.slices, {*config.partIterations / tile.batch,
                                 tile.batch, tile.threadsY, tile.lanes});
  writer.reorder({slices[Span], slices[Class], nest.rows, slices[Serial],
                  slices[Batch], slices[Thread]});
  Value parts = writer.fuse({slices[Span], slices[Class]});
  Handles rows = writer.splitAligned(nest.rows, {tile.threadsX, tile.lanes},
                                     writer.rfactor(parts), input);
  writer.reorder({rows[0], parts, rows[1], slices[Serial], slices[Thread],
                  rows[2], slices[Batch]});
  writer.bind(slices[Thread], LoopKind::ThreadY);
  writer.vectorize(slices[Batch]);
  writer.bind(rows[1], LoopKind::ThreadX);
  writer.vectorize(rows[2]);
  return {rows[0], parts, /*isFactored=*/true};
}

void Columns::emit(const ColumnConfig &config, ArrayRef<Value>,
                   ScheduleWriter &writer) {
  RowGroupWriter nests(group, graph, writer);
  auto emitWhole = [&](ArrayRef<Nest> all, const Tile &tile) {
    Handles blocks = llvm::map_to_vector(all, [&](const Nest &nest) {
      return spread(nest, tile, std::nullopt, writer).rows;
    });
    writer.bind(nests.merge(blocks), LoopKind::BlockX);
  };
  if (!config.partIterations)
    return emitWhole(nests.openWithoutScratch(), config.tile);
  std::optional<Access> input = findPeeledInput(config.tile);
  // After a peel, a merge in vectors is beyond the proof.
  Tile merge = config.merge;
  if (input)
    merge.lanes = 1;
  nests.writeInParts(
      [&](const Nest &nest) {
        return input ? spreadPeeled(nest, config, *input, writer)
                     : spread(nest, config.tile, config.partIterations, writer);
      },
      [&](ArrayRef<Nest> merges) { emitWhole(merges, merge); });
}

Choice<ColumnConfig> Columns::chooseShared() const {
  // The partial results are few, so their merge takes only 8 threads along the
  // outputs, which still read whole sectors.
  constexpr int64_t kNarrow = kWarpSize / 4;
  Tile wide = fitTile(kWarpSize), narrow = fitTile(kNarrow);
  // Splitting a chain of reductions over blocks takes two launches for each, so
  // it needs more work to pay.
  int64_t leastParts = group.countPasses() > 1 ? 16 : 2;
  Choice<ColumnConfig> general =
      when({group.testRows(SizeTest::AtMost,
                           2 * blocksToFillGpu * wide.threadsX * wide.lanes),
            group.testColumns(SizeTest::AtLeast,
                              leastParts * wide.threadsY * kPartIterations)},
           ColumnConfig{wide, kPartIterations, narrow}, ColumnConfig{wide});
  if (group.countRows())
    return general;
  return when(
      {group.testRows(SizeTest::AtMost, kNarrow * group.lanes),
       group.testColumns(SizeTest::AtLeast, kBlockThreads * kPartIterations)},
      ColumnConfig{narrow, kPartIterations, narrow}, general);
}

Choice<ColumnConfig> Columns::choose() const {
  Tile alone{group.lanes, kBlockThreads / 2, 1};
  // A batch that divides a window leaves no iteration to guard.
  int64_t iterations = group.countColumns().value_or(0);
  if (iterations % kLoadsInFlight != 0 && iterations <= kFewIterations)
    for (int64_t batch : {2, 3, 5, 7})
      if (iterations % batch == 0)
        alone.batch = batch;
  return when(group.testColumns(SizeTest::AtMost, kFewIterations),
              ColumnConfig{alone}, [&] { return chooseShared(); });
}

void Columns::vary(ColumnConfig &config, Knobs &knobs) const {
  Tile &tile = config.tile;
  knobs.offerPowers("threads_x", tile.threadsX, tile.threadsX / 4,
                    2 * tile.threadsX);
  if (tile.threadsY > 1)
    knobs.offerPowers("threads_y", tile.threadsY, tile.threadsY / 4,
                      2 * tile.threadsY);
  knobs.offerPowers("batch", tile.batch, 1, 2 * kLoadsInFlight);
  if (config.partIterations)
    knobs.offerPowers("part_iterations", *config.partIterations,
                      kPartIterations / 2, 8 * kPartIterations);
}

std::unique_ptr<Match>
autoschedule::matchAcrossRows(RowGroup group, const RuleContext &context) {
  return std::make_unique<Columns>(std::move(group), context);
}
