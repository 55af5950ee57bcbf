//===- TransposeRule.cpp - Inputs that run across the output --------------===//
//
// A block copies a tile of such an input to shared memory along the input's
// rows, and writes it out along the output's. Each output row's window is
// skewed to that row's own alignment, so the tile has a few input rows to
// spare:
//
//   input row   -3 -2 -1  0  1  2  3  4  5  6  7
//   output row 0          [--------------------]
//   output row 1       [--------------------]
//   output row 2    [--------------------]
//
// Planes that are interleaved within a few bytes need no tile. Their vectors
// are deinterleaved in registers.
//
// A transpose of 1001 x 1001 floats takes 16 x 16 blocks. Each writes 64 x 64
// outputs from a tile of 71 input rows, since a skew is at most 7 floats.
//
//===----------------------------------------------------------------------===//

#include "../Rules.h"
#include "Traversal.h"

#include "selvage/AutoSchedule/Knobs.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

#include <variant>

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;
using sched::SizeTest;

/// This allows an occupancy of five blocks on an SM.
constexpr int64_t kMaxTileBytes = 44 * 1024;
/// A tile's side where rows are long: two cache lines, of at most 128 elements.
constexpr int64_t kSideBytes = 256;
constexpr int64_t kMaxSide = 128;
/// Eight 16-byte vectors span the banks of shared memory.
constexpr int64_t kThreadsX = 8;
constexpr int64_t kThreadsY = kBlockThreads / kThreadsX;
/// A thread fetches 4 or 8 vectors of a full tile, and one more for the skew.
constexpr int64_t kFetchedVectors = kLoadsInFlight + 1;
/// A dimension that turns out shorter than this leaves most of a tile empty.
constexpr int64_t kMinSide = 16;

namespace {
/// An input that is read across the output's rows.
struct Crossing {
  int64_t input;
  /// Of one element, with its channels.
  int64_t bytes;
  /// The operand's dimensions that make up each dimension of its cache.
  SmallVector<int64_t> groups;
  /// The cache's dimensions along the output's rows, and across them.
  size_t along = 0;
  size_t across = 0;
};

/// Its sizes count iterations of the traversal.
struct Tile {
  int64_t lanes;
  /// The vectors in the window of one output row.
  int64_t vectors;
  int64_t rows;
  /// Whether it holds whole output rows, which lie end to end.
  bool isFlat = false;
};

/// A tile of shared memory, or none.
struct TransposeConfig {
  std::variant<Tile, StreamConfig> shape;

  std::string str() const {
    const auto *tile = std::get_if<Tile>(&shape);
    if (!tile)
      return std::get<StreamConfig>(shape).str();
    if (tile->isFlat)
      return llvm::formatv("tile of {0} whole rows, {1} lanes", tile->rows,
                           tile->lanes);
    return llvm::formatv("tile {0}x{1}, {2} lanes", tile->rows,
                         tile->vectors * tile->lanes, tile->lanes);
  }
};

/// The loops of the output, once they are cut into tiles.
struct Nest {
  Value blockX;
  /// Null if there is none.
  Value blockY;
  Value threadX;
  Value threadY;
  Handles unrolled;
  Value lanes;
};

class Transposer : public MatchWith<TransposeConfig> {
public:
  explicit Transposer(const Traversal &traversal)
      : MatchWith(traversal.getExtents()), traversal(traversal),
        along(traversal.getRow()) {}

  bool findCrossings();
  Choice<TransposeConfig> choose() const override;
  void vary(TransposeConfig &config, Knobs &knobs) const override;
  Handles open(ScheduleWriter &writer) override {
    return traversal.writeLoops(writer);
  }
  void emit(const TransposeConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override;

private:
  std::optional<Crossing> findCrossing(const Traversal::Stream &stream,
                                       size_t dimension) const;
  bool fitsRegisters() const;
  Tile planTile() const;
  Nest splitFlat(const Tile &tile, ArrayRef<Value> loops,
                 ScheduleWriter &writer);
  Nest splitWindows(const Tile &tile, ArrayRef<Value> loops,
                    ScheduleWriter &writer);
  void writePadding(const Crossing &crossing, const Tile &tile, Value copy,
                    ScheduleWriter &writer);
  void writeFetch(const Crossing &crossing, const Tile &tile, Value block,
                  ScheduleWriter &writer);

  std::optional<int64_t> getExtent(size_t dimension) const {
    return traversal.dimensions[dimension].extent.asConstant();
  }

  Traversal traversal;
  /// The dimensions in which the output is dense, and the crossings are.
  size_t along;
  size_t across = 0;
  SmallVector<Crossing, 0> crossings;
};
} // namespace

/// Nothing unless `stream` is an input that is dense in `dimension`.
std::optional<Crossing>
Transposer::findCrossing(const Traversal::Stream &stream,
                         size_t dimension) const {
  auto load = dyn_cast<loop::LoadOp>(stream.access.op);
  int64_t bytes = traversal.getElementBytes(stream, along);
  if (!load || !load.getInputAttr() ||
      std::abs(stream.strides[dimension].value_or(0)) != bytes)
    return std::nullopt;

  Crossing crossing{load.getInputAttr().getInt(), bytes, {}};
  SmallVector<std::optional<size_t>> owners;
  for (const Expr &index : load.getIndices()) {
    std::optional<size_t> owner = traversal.findDimension(resolveAxes(index));
    if (owner && !owners.empty() && owners.back() == owner) {
      ++crossing.groups.back();
      continue;
    }
    owners.push_back(owner);
    crossing.groups.push_back(1);
  }
  crossing.along = llvm::find(owners, along) - owners.begin();
  crossing.across = llvm::find(owners, dimension) - owners.begin();
  if (llvm::count(owners, along) != 1 || llvm::count(owners, dimension) != 1 ||
      crossing.along > crossing.across ||
      (traversal.endsInChannels() && owners.back() != traversal.getLast()))
    return std::nullopt;
  return crossing;
}

bool Transposer::findCrossings() {
  if (!traversal.streams.front().strides[along])
    return false;
  for (size_t dimension : llvm::reverse(llvm::seq(along))) {
    across = dimension;
    for (const Traversal::Stream &stream : traversal.streams)
      if (std::optional<Crossing> found = findCrossing(stream, dimension);
          found && llvm::none_of(crossings, [&](const Crossing &other) {
            return other.input == found->input;
          }))
        crossings.push_back(*found);
    if (!crossings.empty())
      return true;
  }
  return false;
}

/// Whether a 16-byte vector of each input holds two or more iterations of a
/// row.
bool Transposer::fitsRegisters() const {
  return !traversal.endsInChannels() &&
         llvm::all_of(traversal.streams, [&](const Traversal::Stream &stream) {
           std::optional<int64_t> stride = stream.strides[along];
           return stride && std::abs(*stride) <= kMaxAccessBytes / 2;
         });
}

/// The fewest elements of `bytes` that fill whole 16-byte vectors: 4 floats, or
/// 16 pixels of 3 bytes.
static int64_t getVectorElements(int64_t bytes) {
  return kMaxAccessBytes / std::gcd(bytes, kMaxAccessBytes);
}

Tile Transposer::planTile() const {
  int64_t bytes = 0;
  int64_t fetched = 1;
  for (const Crossing &crossing : crossings) {
    bytes += crossing.bytes;
    fetched = std::max(fetched, getVectorElements(crossing.bytes));
  }
  Tile tile{traversal.getLanes(along), kSideBytes / kMaxAccessBytes,
            std::min(kMaxSide, kSideBytes / kMaxAccessBytes * fetched)};
  std::optional<int64_t> length = getExtent(along);
  tile.isFlat = length && *length < tile.vectors * tile.lanes &&
                across + 1 == along && traversal.isOutputDense(across);
  // The skew is below a sector, which is two vectors.
  auto getBytes = [&](int64_t vectors, int64_t rows) {
    return (tile.isFlat ? *length : (vectors + 2) * tile.lanes) * rows * bytes;
  };
  while (tile.rows > 1 && getBytes(tile.vectors, tile.rows) > kMaxTileBytes)
    tile.rows -= std::min(tile.rows / 2, kMinSide);

  // Where one side is short, the other makes up for it.
  constexpr int64_t kEnough = kMaxTileBytes / 2;
  while (tile.isFlat && getBytes(0, 2 * tile.rows) <= kEnough)
    tile.rows *= 2;
  tile.rows = std::min(tile.rows, getExtent(across).value_or(tile.rows));
  while (!tile.isFlat && tile.vectors < kBlockThreads &&
         tile.vectors * tile.lanes < length.value_or(INT64_MAX) &&
         getBytes(2 * tile.vectors, tile.rows) <= kEnough)
    tile.vectors *= 2;
  return tile;
}

Nest Transposer::splitFlat(const Tile &tile, ArrayRef<Value> loops,
                           ScheduleWriter &writer) {
  Handles rows = writer.split(loops[across], tile.rows);
  Handles parts = writer.splitAligned(
      writer.fuse({rows[1], loops[along]}), {kThreadsY, kThreadsX, tile.lanes},
      writer.getStage(traversal.stage), traversal.getStore());
  return {rows[0], {}, parts[2], parts[1], {parts[0]}, parts[3]};
}

/// A warp reads eight vectors of four rows. Rows that are a bank apart in the
/// tile have no bank conflicts, whatever their skews are.
Nest Transposer::splitWindows(const Tile &tile, ArrayRef<Value> loops,
                              ScheduleWriter &writer) {
  int64_t atOnce = kThreadsY;
  // Few rows would leave threads idle, which can go along the window instead.
  while (atOnce * tile.vectors > kBlockThreads &&
         llvm::mod(-tile.rows, atOnce) * 4 > tile.rows)
    atOnce /= 2;
  int64_t inWarp = std::min(atOnce, kWarpSize / kThreadsX);
  int64_t inBank = std::clamp<int64_t>(
      llvm::bit_floor<uint64_t>(kBankBytes / crossings.front().bytes), 1,
      atOnce / inWarp);
  Handles rows = writer.split(loops[across], tile.rows);
  Handles row =
      writer.split(rows[1], {atOnce / inWarp / inBank, inWarp, inBank});
  Handles windows = writer.splitAligned(loops[along], tile.vectors * tile.lanes,
                                        writer.getStage(traversal.stage),
                                        traversal.getStore());
  Handles window =
      writer.split(windows[1], {kThreadsY / atOnce, kThreadsX, tile.lanes});

  Handles between{rows[0]};
  between.append(loops.begin() + across + 1, loops.begin() + along);
  Handles threads{window[1], row[1], row[3], row[2]};
  Handles order = between;
  order.push_back(windows[0]);
  order.append(threads);
  order.append({window[2], row[0], window[0], window[3]});
  writer.reorder(order);
  return {windows[0],           writer.fuse(between), window[2],
          writer.fuse(threads), {row[0], window[0]},  window[3]};
}

/// Pads by one 16-byte vector after each `tile.lanes` input rows, so that the
/// vectors of an output row lie in different banks.
void Transposer::writePadding(const Crossing &crossing, const Tile &tile,
                              Value copy, ScheduleWriter &writer) {
  auto dim = [&](size_t position) {
    return getAffineDimExpr(position, copy.getContext());
  };
  SmallVector<AffineExpr> results{dim(crossing.along).floorDiv(tile.lanes),
                                  dim(crossing.along) % tile.lanes,
                                  dim(crossing.across)};
  int64_t bytes = crossing.bytes;
  if (traversal.endsInChannels()) {
    results.push_back(dim(crossing.groups.size() - 1));
    bytes /= *getExtent(traversal.getLast());
  }
  writer.create<sched::TransformLayoutOp>(
      copy, 0,
      AffineMap::get(crossing.groups.size(), 0, results, copy.getContext()));
  int64_t padding = getVectorElements(bytes);
  writer.create<sched::StorageAlignOp>(copy, 0, 0, kThreadsX * padding,
                                       padding);
  // The ends of ragged rows are stored one element at a time, down a column.
  bool isRagged = getExtent(across).value_or(1) % padding != 0;
  if (isRagged &&
      tile.rows * crossing.bytes % (kThreadsX * kMaxAccessBytes) == 0)
    writer.create<sched::StorageAlignOp>(copy, 0, 1, kThreadsX * padding,
                                         padding);
}

void Transposer::writeFetch(const Crossing &crossing, const Tile &tile,
                            Value block, ScheduleWriter &writer) {
  Value stage = writer.getStage(traversal.stage);
  for (auto [first, count] : llvm::enumerate(crossing.groups))
    if (count > 1)
      writer.create<sched::FlattenOp>(stage, crossing.input, first,
                                      first + count - 1);
  Value copy = writer.cacheRead(stage, crossing.input, loop::Scope::Shared);
  writer.computeAt(copy, block);
  Handles own = writer.getLoops(copy, crossing.groups.size());
  if (traversal.endsInChannels())
    writer.vectorize(own.pop_back_val());

  int64_t lanes = getVectorElements(crossing.bytes);
  bool isOneVector = lanes * crossing.bytes == kMaxAccessBytes;
  Handles parts =
      writer.split(writer.fuse(own), {isOneVector ? kFetchedVectors : 1,
                                      kThreadsY, kThreadsX, lanes});
  writer.reorder({parts[2], parts[3], parts[0], parts[1]});
  writer.bind(parts[2], LoopKind::ThreadY);
  writer.bind(parts[3], LoopKind::ThreadX);
  writer.vectorize(parts[1]);
  writer.vectorize(parts[4]);
  if (tile.rows % lanes == 0)
    writePadding(crossing, tile, copy, writer);
}

void Transposer::vary(TransposeConfig &config, Knobs &knobs) const {
  if (auto *stream = std::get_if<StreamConfig>(&config.shape)) {
    knobs.offerPowers("threads", stream->threads, 2 * kWarpSize, kMaxThreads);
    knobs.offerPowers("vectors", stream->vectors, 1, kLoadsInFlight);
    return;
  }
  Tile &tile = std::get<Tile>(config.shape);
  knobs.offerPowers("rows", tile.rows, kMinSide, 2 * tile.rows);
  if (!tile.isFlat)
    knobs.offerPowers("vectors", tile.vectors, kThreadsX,
                      std::min(2 * tile.vectors, kBlockThreads));
}

void Transposer::emit(const TransposeConfig &config, ArrayRef<Value> loops,
                      ScheduleWriter &writer) {
  if (const auto *stream = std::get_if<StreamConfig>(&config.shape))
    return emitStream(traversal, *stream, loops, writer);
  const Tile &tile = std::get<Tile>(config.shape);
  Nest nest = tile.isFlat ? splitFlat(tile, loops, writer)
                          : splitWindows(tile, loops, writer);
  if (across > 0)
    writer.bind(writer.fuse(loops.take_front(across)), LoopKind::BlockZ);
  if (nest.blockY)
    writer.bind(nest.blockY, LoopKind::BlockY);
  writer.bind(nest.blockX, LoopKind::BlockX);
  writer.bind(nest.threadY, LoopKind::ThreadY);
  writer.bind(nest.threadX, LoopKind::ThreadX);
  for (Value loop : nest.unrolled)
    writer.unroll(loop);
  writer.vectorize(nest.lanes);
  if (traversal.endsInChannels())
    writer.vectorize(loops.back());
  for (const Crossing &crossing : crossings)
    writeFetch(crossing, tile, nest.blockX, writer);
}

Choice<TransposeConfig> Transposer::choose() const {
  using Chosen = Choice<TransposeConfig>;
  TransposeConfig planes{StreamConfig::planar(traversal, across)};
  if (fitsRegisters())
    return planes;
  TransposeConfig tiles{planTile()}, flat{StreamConfig::flat(traversal)};
  // A tile of static size is cut to fit a short side.
  auto unlessShort = [&](size_t dimension, const Chosen &ifShort,
                         const Chosen &otherwise) {
    return getExtent(dimension)
               ? otherwise
               : when({{{dimension}, SizeTest::AtMost, kMinSide - 1}}, ifShort,
                      otherwise);
  };
  // Sizes that are multiples of the vector lengths get a version of their own,
  // which needs neither skews nor realignment.
  return when({{{along}, SizeTest::MultipleOf, 2 * traversal.getLanes(along)},
               {{across},
                SizeTest::MultipleOf,
                getVectorElements(crossings.front().bytes)}},
              tiles,
              unlessShort(along, flat,
                          traversal.endsInChannels()
                              ? Chosen(tiles)
                              : unlessShort(across, planes, tiles)));
}

std::unique_ptr<Match> autoschedule::matchTransposeRule(loop::StageOp stage,
                                                        const RuleContext &) {
  std::optional<Traversal> traversal = Traversal::of(stage);
  auto match = traversal ? std::make_unique<Transposer>(*traversal) : nullptr;
  return match && match->findCrossings() ? std::move(match) : nullptr;
}
