//===- AcrossRows.cpp - Lanes that each have a row ------------------------===//
//
// In a sum down the columns of a matrix, or a pooling, adjacent elements belong
// to different outputs. So `thread_x` and the lanes take outputs, and where
// those are too few to fill the GPU, `thread_y` and then blocks share the steps
// that reduce.
//
//===----------------------------------------------------------------------===//

#include "ReductionKernels.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;
using sched::SizeTest;

/// Up to so many steps are not worth sharing, and are written out if static.
constexpr int64_t kFewSteps = 32;
/// The steps that a thread takes of one part.
constexpr int64_t kPartSteps = 32;
/// So few outputs all go to each thread, whose steps then join into words.
constexpr int64_t kFewRows = 16;

namespace {
struct Tile {
  int64_t lanes;
  /// Along the outputs, and along the steps that reduce.
  int64_t width;
  int64_t depth;
  /// The steps that a thread loads at once.
  int64_t batch = kLoadsInFlight;
};

struct ColumnConfig {
  Tile tile;
  /// Where blocks share the iterations that reduce: how many a thread takes,
  /// and the tile of the kernel that merges their partial results.
  std::optional<int64_t> partSteps = {};
  Tile merge = {};

  std::string str() const {
    return llvm::formatv(
        "{0} threads of {1} outputs, {2} along the reduction{3}", tile.width,
        tile.lanes, tile.depth, partSteps ? ", split over blocks" : "");
  }
};

class Columns : public GroupMatch<ColumnConfig> {
public:
  using GroupMatch::GroupMatch;

  Choice<ColumnConfig> choose() const override;
  void emit(const ColumnConfig &config, ArrayRef<Value>,
            ScheduleWriter &writer) override;

private:
  Tile fitTile(int64_t width) const;
  Choice<ColumnConfig> chooseShared() const;
  RowGroupWriter::Blocks spread(const Nest &nest, const Tile &tile,
                                std::optional<int64_t> partSteps,
                                ScheduleWriter &writer);
};
} // namespace

/// A block with at most `width` threads along the outputs.
Tile Columns::fitTile(int64_t width) const {
  std::optional<int64_t> rows = group.countRows();
  int64_t word = std::max(group.lanes, kLoadsInFlight);
  if (rows && *rows > 0 && *rows <= kFewRows && *rows % group.lanes != 0)
    return {*rows, 1, kBlockThreads, word};
  if (rows)
    width = fitPowerOfTwo(llvm::divideCeilSigned(*rows, group.lanes), 1, width);
  // A batch of a vector that all outputs share is then one word.
  bool hasWeight = !group.getAnchor().getBroadcasts().empty();
  return {group.lanes, width, kBlockThreads / width,
          hasWeight ? std::min(word, 2 * kLoadsInFlight) : kLoadsInFlight};
}

/// The lanes are vectorized around the batch, so that an edge of the outputs
/// still has a batch of loads in flight. If they take all outputs there is no
/// edge, and the other order joins a batch into one run.
RowGroupWriter::Blocks Columns::spread(const Nest &nest, const Tile &tile,
                                       std::optional<int64_t> partSteps,
                                       ScheduleWriter &writer) {
  Handles rows = writer.split(nest.rows, {tile.width, tile.lanes});
  RowGroupWriter::Blocks blocks{rows[0], nullptr};
  if (nest.slices) {
    SmallVector<int64_t> factors{tile.depth, tile.batch};
    if (partSteps)
      factors.insert(factors.begin(), *partSteps / tile.batch);
    Handles steps = writer.split(nest.slices, factors);
    Handles order(ArrayRef(steps).drop_back());
    order.insert(order.begin() + (partSteps ? 1 : 0), rows[1]);
    order.append({rows[2], steps.back()});
    if (group.countRows() == tile.lanes)
      std::swap(order.back(), order.end()[-2]);
    writer.reorder(order);
    if (tile.depth > 1)
      writer.bind(steps.end()[-2], LoopKind::ThreadY);
    else if (group.countColumns().value_or(INT64_MAX) <= kFewSteps)
      writer.unroll(steps.front());
    writer.vectorize(steps.back());
    blocks.parts = steps.front();
  }
  writer.bind(rows[1], LoopKind::ThreadX);
  writer.vectorize(rows[2]);
  return blocks;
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
  if (!config.partSteps)
    return emitWhole(nests.openWithoutScratch(), config.tile);
  nests.writeInParts(
      [&](const Nest &nest) {
        return spread(nest, config.tile, config.partSteps, writer);
      },
      [&](ArrayRef<Nest> merges) { emitWhole(merges, config.merge); });
}

Choice<ColumnConfig> Columns::chooseShared() const {
  // The parts are few, so they are merged as thinly as whole sectors allow.
  constexpr int64_t kNarrow = kWarpSize / 4;
  Tile wide = fitTile(kWarpSize), narrow = fitTile(kNarrow);
  // A chain in parts takes two launches for each reduction.
  int64_t leastParts = group.countPasses() > 1 ? 16 : 2;
  Choice<ColumnConfig> general =
      when({group.testRows(SizeTest::AtMost,
                           2 * enoughBlocks * wide.width * wide.lanes),
            group.testColumns(SizeTest::AtLeast,
                              leastParts * wide.depth * kPartSteps)},
           ColumnConfig{wide, kPartSteps, narrow}, ColumnConfig{wide});
  if (group.countRows())
    return general;
  return when(
      {group.testRows(SizeTest::AtMost, kNarrow * group.lanes),
       group.testColumns(SizeTest::AtLeast, kBlockThreads * kPartSteps)},
      ColumnConfig{narrow, kPartSteps, narrow}, general);
}

Choice<ColumnConfig> Columns::choose() const {
  Tile alone{group.lanes, kBlockThreads / 2, 1};
  // A batch that divides a window leaves no iteration to guard.
  int64_t steps = group.countColumns().value_or(0);
  if (steps % kLoadsInFlight != 0 && steps <= kFewSteps)
    for (int64_t batch : {2, 3, 5, 7})
      if (steps % batch == 0)
        alone.batch = batch;
  return when(group.testColumns(SizeTest::AtMost, kFewSteps),
              ColumnConfig{alone}, [&] { return chooseShared(); });
}

std::unique_ptr<Match>
autoschedule::matchAcrossRows(RowGroup group, const RuleContext &context) {
  return std::make_unique<Columns>(std::move(group), context);
}
