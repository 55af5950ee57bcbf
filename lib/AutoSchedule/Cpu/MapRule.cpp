//===- MapRule.cpp - Stages without a reduction, on the CPU ---------------===//
//
// Lanes follow the output. An input that is laid out across them is read in
// square tiles, which are transposed in registers.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using namespace selvage::autoschedule::cpu;
using loop::StageOp;

/// The side of a tile that stays in the first cache, and of a block of it that
/// is transposed in registers.
constexpr int64_t kTileBytes = 256;
constexpr int64_t kBlock = 8;
/// Aligned stores repay a head of their own in long runs of a large output.
constexpr int64_t kMinPeeledPoints = int64_t{1} << 22;

namespace {
struct MapShape {
  size_t lanes;
  /// An axis of channels that some access runs along.
  std::optional<size_t> channels;
  /// A longer axis that an input runs along, and the output does not.
  std::optional<size_t> across;
};
} // namespace

static MapShape findShape(StageOp stage) {
  MapShape shape{
      findOutputAxis(stage).value_or(stage.getReduces().size() - 1), {}, {}};
  Axes others = getAllAxes(stage);
  int64_t length = getLength(stage, takeRun(stage, shape.lanes, others));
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

static void writeStream(StageOp stage, const MapShape &shape,
                        const RuleContext &context) {
  ScheduleWriter &writer = context.writer;
  Handles loops = writer.getLoops(stage);
  Axes rows = getAllAxes(stage);
  Handles channels, planes;
  if (shape.channels) {
    llvm::erase(rows, *shape.channels);
    bool arePixels = findOutputAxis(stage) == shape.channels;
    (arePixels ? channels : planes).push_back(loops[*shape.channels]);
  }
  // Rows of pixels are not peeled, so only as one run do they stay aligned.
  Axes run = takeRun(stage, shape.lanes, rows,
                     channels.empty() ? kLongRun : INT64_MAX);
  Handles tasks = pick(loops, rows);
  if (Handles order = join(tasks, pick(loops, run), planes, channels);
      order != loops)
    writer.reorder(order);

  Value stream = writer.fuse(pick(loops, run));
  if (getLength(stage, run) > kTaskPoints) {
    Handles parts = writer.split(stream, kTaskPoints);
    tasks.push_back(parts[0]);
    stream = parts[1];
  }
  int64_t lanes = getLanes(stage, context);
  Access store =
      *llvm::find_if(collectAccesses(stage), std::mem_fn(&Access::isWrite));
  bool peels = run.size() == 1 &&
               writer.countUnknowns(loops) <= kMaxFlatUnknowns &&
               !shape.channels && getLength(stage, run) >= kLongRun &&
               getLength(stage, getAllAxes(stage)) >= kMinPeeledPoints &&
               findAxis(store);
  Handles parts =
      peels ? writer.splitAligned(stream, lanes, writer.getStage(stage), store)
            : writer.split(stream, lanes);
  // A vector of pixels is taken apart once, for all planes.
  if (!planes.empty())
    writer.reorder(join(planes, parts.back()));
  for (Value loop : join(parts.back(), channels))
    writer.vectorize(loop);
  for (Value loop : planes)
    writer.unroll(loop);
  spread(stage, tasks, writer);
}

static void writeTransposition(StageOp stage, const MapShape &shape,
                               const RuleContext &context) {
  ScheduleWriter &writer = context.writer;
  Value copy = writer.cacheWrite(writer.getStage(stage), 0, loop::Scope::Local);
  Handles loops = writer.getLoops(stage);
  Axes batch = getAllAxes(stage);
  llvm::erase(batch, shape.lanes);
  llvm::erase(batch, *shape.across);
  int64_t side = kTileBytes /
                 std::clamp<int64_t>(
                     llvm::bit_floor<uint64_t>(getWidestElement(stage)), 2, 8);
  Handles rows = writer.split(loops[*shape.across], {side / kBlock, kBlock});
  Handles lanes = writer.split(loops[shape.lanes], {side / kBlock, kBlock});
  Handles tasks = join(pick(loops, batch), lanes[0], rows[0]);
  writer.reorder(join(tasks, lanes[1], rows[1], rows[2], lanes[2]));
  writer.reverseComputeAt(copy, tasks.back());
  vectorizeBy(writer.getLoops(copy, 1).front(), getLanes(stage, context),
              writer);
  writer.vectorize(writer.fuse({rows[2], lanes[2]}));
  spread(stage, tasks, writer);
}

static bool isMap(StageOp stage) {
  return !stage.isReduction() && !stage.getReduces().empty() &&
         getOutputAxes(stage);
}

bool autoschedule::applyCpuTransposeRule(StageOp stage,
                                         const RuleContext &context) {
  if (!isMap(stage) || !findShape(stage).across)
    return false;
  writeTransposition(stage, findShape(stage), context);
  return true;
}

bool autoschedule::applyCpuMapRule(StageOp stage, const RuleContext &context) {
  if (!isMap(stage))
    return false;
  writeStream(stage, findShape(stage), context);
  return true;
}
