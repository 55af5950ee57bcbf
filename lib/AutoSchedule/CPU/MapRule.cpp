//===- MapRule.cpp - Stages without a reduction, on the CPU ---------------===//
//
// The vector lanes run along the output's contiguous axis. An input that is
// contiguous along another axis is read in square tiles, which are transposed
// in registers.
//
// On AVX2, a map of 100,000 floats is 7 parallel tasks of up to 16,384
// elements, 32 lanes at a time. A transpose of floats takes tiles of 64 x 64,
// in blocks of 8 x 8.
//
//===----------------------------------------------------------------------===//

#include "Common.h"

#include "selvage/AutoSchedule/Knobs.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using namespace selvage::autoschedule::cpu;
using loop::StageOp;

/// The side of a tile that stays in the L1 cache, and of a block of it that is
/// transposed in registers.
constexpr int64_t kTileBytes = 256;
constexpr int64_t kBlock = 8;
/// Peeling a loop to align its stores pays only for an output this large.
constexpr int64_t kMinPeeledPoints = int64_t{1} << 22;
/// Each lane of a vector that diverges has its own code, and its own proof.
constexpr int64_t kDivergingLanes = 8;

namespace {
struct MapShape {
  size_t lanes;
  /// An axis of channels that some access runs along.
  std::optional<size_t> channels;
  /// A longer axis that an input runs along, and the output does not.
  std::optional<size_t> across;
};

struct MapConfig {
  int64_t lanes;
  /// The contiguous elements that one task takes.
  int64_t taskPoints;
  /// Whether a long contiguous span is peeled to an aligned address.
  bool peels;

  std::string str() const {
    return llvm::formatv("{0} lanes{1}", lanes,
                         peels ? ", aligned stores" : "");
  }
};

class Map : public StageMatch<MapConfig> {
public:
  Map(StageOp stage, MapShape shape, const RuleContext &context);

  Choice<MapConfig> choose() const override;
  void vary(MapConfig &config, Knobs &knobs) const override;
  void emit(const MapConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override;

private:
  bool canPeel() const;

  MapShape shape;
  /// The axes that are contiguous in memory, and those around them.
  Axes contiguous, rows;
  /// `shape.channels`, as those of a pixel or as planes.
  Axes channels, planes;
  Access store;
};

struct TransposeConfig {
  /// The side of a tile in the L1 cache, and of a block in registers.
  int64_t tile, block;
  int64_t lanes;

  std::string str() const {
    return llvm::formatv("tile {0}x{0}, blocks of {1}x{1}", tile, block);
  }
};

class Transpose : public StageMatch<TransposeConfig> {
public:
  Transpose(StageOp stage, MapShape shape, const RuleContext &context)
      : StageMatch(stage, context), shape(shape) {}

  Choice<TransposeConfig> choose() const override {
    int64_t bytes = std::clamp<int64_t>(
        llvm::bit_floor<uint64_t>(getWidestElement(stage)), 2, 8);
    return TransposeConfig{kTileBytes / bytes, kBlock, getLanes(stage, cpu)};
  }
  void vary(TransposeConfig &config, Knobs &knobs) const override {
    knobs.offerPowers("tile", config.tile, 16, 256);
    knobs.offerPowers("block", config.block, 2, kBlock);
    knobs.offerPowers("lanes", config.lanes, 8, kMaxLanes);
  }
  void emit(const TransposeConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override;

private:
  MapShape shape;
};
} // namespace

static MapShape findShape(StageOp stage) {
  MapShape shape{
      findOutputAxis(stage).value_or(stage.getReduces().size() - 1), {}, {}};
  Axes others = getAllAxes(stage);
  int64_t length =
      getLength(stage, takeContiguousAxes(stage, shape.lanes, others));
  if (length <= kMaxChannels)
    if (std::optional<size_t> pixels = findOutputAxis(stage, length))
      return {*pixels, shape.lanes, {}};
  for (const Access &input : getInputs(stage)) {
    std::optional<size_t> axis = findAxis(input);
    if (axis && *axis != shape.lanes && getAxesOf(input).contains(shape.lanes))
      (getLength(stage, *axis) <= kMaxChannels ? shape.channels
                                               : shape.across) = axis;
  }
  return shape;
}

Map::Map(StageOp stage, MapShape shape, const RuleContext &context)
    : StageMatch(stage, context), shape(shape), rows(getAllAxes(stage)),
      store(*llvm::find_if(collectAccesses(stage),
                           std::mem_fn(&Access::isWrite))) {
  if (shape.channels) {
    llvm::erase(rows, *shape.channels);
    (findOutputAxis(stage) == shape.channels ? channels : planes)
        .push_back(*shape.channels);
  }
  // Rows of pixels are not peeled, so they stay aligned only if all are fused
  // into one loop.
  contiguous = takeContiguousAxes(stage, shape.lanes, rows,
                                  channels.empty() ? kLongSpan : INT64_MAX);
}

bool Map::canPeel() const {
  return contiguous.size() == 1 &&
         countRunTimeExtents(stage) <= kMaxFlatUnknowns && !shape.channels &&
         getLength(stage, contiguous) >= kLongSpan && findAxis(store);
}

/// Whether the lanes of a vector may part at a place that no constant gives, as
/// in a gather or at the edge of a pad.
static bool mayDiverge(StageOp stage) {
  return countRunTimeExtents(stage) > 0 &&
         stage.walk([](loop::IfOp) { return WalkResult::interrupt(); })
             .wasInterrupted();
}

Choice<MapConfig> Map::choose() const {
  if (mayDiverge(stage))
    return MapConfig{std::min(getLanes(stage, cpu), kDivergingLanes),
                     kTaskPoints, /*peels=*/false};
  return MapConfig{getLanes(stage, cpu), kTaskPoints,
                   canPeel() &&
                       getLength(stage, getAllAxes(stage)) >= kMinPeeledPoints};
}

void Map::vary(MapConfig &config, Knobs &knobs) const {
  knobs.offerPowers("lanes", config.lanes, 4, kMaxLanes);
  if (getLength(stage, contiguous) > kTaskPoints / 4)
    knobs.offerPowers("task_points", config.taskPoints, kTaskPoints / 4,
                      16 * kTaskPoints);
  if (canPeel())
    knobs.offerFlag("peels", config.peels);
}

void Map::emit(const MapConfig &config, ArrayRef<Value> loops,
               ScheduleWriter &writer) {
  Handles tasks = pick(loops, rows);
  Handles planeLoops = pick(loops, planes),
          channelLoops = pick(loops, channels);
  if (Handles order =
          join(tasks, pick(loops, contiguous), planeLoops, channelLoops);
      loops != ArrayRef(order))
    writer.reorder(order);
  Value stream = writer.fuse(pick(loops, contiguous));
  if (getLength(stage, contiguous) > config.taskPoints) {
    Handles parts = writer.split(stream, config.taskPoints);
    tasks.push_back(parts[0]);
    stream = parts[1];
  }
  Handles parts = config.peels
                      ? writer.splitAligned(stream, config.lanes,
                                            writer.getStage(stage), store)
                      : writer.split(stream, config.lanes);
  // A vector of pixels is deinterleaved once, for all planes.
  if (!planes.empty())
    writer.reorder(join(planeLoops, parts.back()));
  for (Value loop : join(parts.back(), channelLoops))
    writer.vectorize(loop);
  for (Value loop : planeLoops)
    writer.unroll(loop);
  parallelize(stage, tasks, writer);
}

void Transpose::emit(const TransposeConfig &config, ArrayRef<Value> loops,
                     ScheduleWriter &writer) {
  Value copy = writer.cacheWrite(writer.getStage(stage), 0, loop::Scope::Local);
  Axes batch = getAllAxes(stage);
  llvm::erase(batch, shape.lanes);
  llvm::erase(batch, *shape.across);
  int64_t factors[] = {config.tile / config.block, config.block};
  Handles rows = writer.split(loops[*shape.across], factors);
  Handles lanes = writer.split(loops[shape.lanes], factors);
  Handles tasks = join(pick(loops, batch), lanes[0], rows[0]);
  writer.reorder(join(tasks, lanes[1], rows[1], rows[2], lanes[2]));
  writer.reverseComputeAt(copy, tasks.back());
  vectorizeBy(writer.getLoops(copy, 1).front(), config.lanes, writer);
  writer.vectorize(writer.fuse({rows[2], lanes[2]}));
  parallelize(stage, tasks, writer);
}

static bool isMap(StageOp stage) {
  return !stage.isReduction() && !stage.getReduces().empty() &&
         getOutputAxes(stage);
}

std::unique_ptr<Match>
autoschedule::matchCpuTransposeRule(StageOp stage, const RuleContext &context) {
  if (!isMap(stage) || !findShape(stage).across)
    return nullptr;
  return std::make_unique<Transpose>(stage, findShape(stage), context);
}

std::unique_ptr<Match>
autoschedule::matchCpuMapRule(StageOp stage, const RuleContext &context) {
  return isMap(stage) ? std::make_unique<Map>(stage, findShape(stage), context)
                      : nullptr;
}
