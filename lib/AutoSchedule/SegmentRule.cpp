//===- SegmentRule.cpp - Segment sums, bags and sparse rows ---------------===//
//
// On the GPU, a team is as wide as a row, and takes about as many rows in a
// step as an average segment has. For 997 rows of 67 floats in 301 bags, that
// is one group of 32 lanes with 4 rows in flight. A piece is 8 such steps, so
// no team takes more than 16 steps over its own rows.
//
//===----------------------------------------------------------------------===//

#include "Rules.h"

#include "selvage/Analysis/Reduction/SegmentReduction.h"
#include "selvage/AutoSchedule/Knobs.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;

/// Segments differ in length, and a block holds its place until all of its are
/// done.
constexpr int64_t kThreads = 64;
/// The positions of an average segment, where sizes do not tell.
constexpr int64_t kUsualRows = 16, kUsualScalars = 32;
/// The least and the most that a piece holds on the GPU.
constexpr int64_t kLeastRows = 32, kMostScalars = 4096;
/// The partial results that one of the next level stands for.
constexpr int64_t kFanIn = 64;
/// On the CPU, the elements of a piece, and those that are worth a second
/// thread.
constexpr int64_t kCpuPiece = int64_t{1} << 15, kParallelPoints = 16384;

namespace {
struct SegmentConfig {
  /// Of a block. 0 on the CPU.
  int64_t threads = 0;
  int64_t lanes = 1, groups = 1, batch = 1;
  SmallVector<int64_t> pieces = {};
  bool isParallel = false;

  std::string str() const {
    std::string text =
        threads ? llvm::formatv("teams of {0} x {1} lanes, {2} loads in flight",
                                groups, lanes, batch)
                      .str()
                : llvm::formatv("{0} vectors of {1} lanes", batch, lanes).str();
    if (!pieces.empty())
      text += llvm::formatv(", pieces of {0:$[ x ]}",
                            llvm::make_range(pieces.begin(), pieces.end()));
    return text;
  }
};

class SegmentMatch : public MatchWith<SegmentConfig> {
public:
  SegmentMatch(Stages stages, SegmentReduction found,
               const RuleContext &context)
      : MatchWith({}), stages(std::move(stages)), found(std::move(found)),
        processor(context.processor), cpu(context.cpu) {}

  Choice<SegmentConfig> choose() const override {
    return processor == Processor::Gpu ? chooseForGpu() : chooseForCpu();
  }
  void vary(SegmentConfig &config, Knobs &knobs) const override;
  Handles open(ScheduleWriter &writer) override {
    return llvm::map_to_vector(
        stages, [&](StageOp stage) { return writer.getStage(stage); });
  }
  void emit(const SegmentConfig &config, ArrayRef<Value> handles,
            ScheduleWriter &writer) override;

private:
  std::optional<int64_t> countColumns() const {
    return found.column ? found.extents[*found.column].asConstant() : 1;
  }
  int64_t guessLength() const;
  SegmentConfig chooseForGpu() const;
  SegmentConfig chooseForCpu() const;

  Stages stages;
  SegmentReduction found;
  Processor processor;
  HostCpu cpu;
};
} // namespace

/// The largest power of two up to `number`, within the two limits.
static int64_t roundDown(int64_t number, int64_t least, int64_t most) {
  return static_cast<int64_t>(
      llvm::bit_floor<uint64_t>(std::clamp(number, least, most)));
}

int64_t SegmentMatch::guessLength() const {
  std::optional<int64_t> positions = found.segment.getLimit().asConstant();
  std::optional<int64_t> segments =
      found.isPacked ? found.count(found.segmentAxes).asConstant() : 2;
  if (positions && segments > 0)
    return *positions / *segments;
  return found.column ? kUsualRows : kUsualScalars;
}

SegmentConfig SegmentMatch::chooseForGpu() const {
  SegmentConfig config{kThreads};
  int64_t length = guessLength(), run = found.runLength, piece = 0;
  int64_t mostBatch =
      run < kMaxAccessBytes ? kLoadsInFlight : kLoadsInFlight / 2;
  if (found.column) {
    int64_t runs =
        llvm::divideCeilSigned(countColumns().value_or(INT32_MAX), run);
    config.lanes = roundDown(2 * runs - 1, 1, kWarpSize);
    config.batch = mostBatch;
    config.groups =
        roundDown(length / (2 * mostBatch), 1, kWarpSize / config.lanes);
    piece = std::max(kLeastRows, 8 * config.groups * config.batch);
  } else {
    config.lanes = roundDown(length / run, 2, kWarpSize);
    config.batch = roundDown(length / (run * config.lanes), 2, mostBatch);
    piece = std::min(kMostScalars, 16 * config.lanes * config.batch * run);
  }
  if (!found.isPacked)
    return config;

  std::optional<int64_t> count = found.segment.getLimit().asConstant();
  if (!count) {
    config.pieces = {piece, kFanIn};
    return config;
  }
  for (int64_t factor : {piece, kFanIn, kFanIn}) {
    if (*count < 4 * factor)
      break;
    config.pieces.push_back(factor);
    *count /= factor;
  }
  return config;
}

SegmentConfig SegmentMatch::chooseForCpu() const {
  SegmentConfig config;
  if (found.column || !found.gathersLanes)
    config.lanes =
        roundDown(found.runLength * cpu.vectorBytes / kMaxAccessBytes, 1, 64);
  if (found.column) {
    // The accumulators may take all registers, since a second pass over the
    // rows costs more than a spill.
    int64_t bytes = 0;
    for (Value output : getWrittenBuffers(found.stage))
      bytes += config.lanes * loop::getScalarBytes(output.getType());
    config.batch =
        roundDown(cpu.vectorRegisters * cpu.vectorBytes / bytes, 1, 16);
  }
  int64_t columns = std::max<int64_t>(countColumns().value_or(64), 1);
  int64_t piece = roundDown(kCpuPiece / columns, kLeastRows, kCpuPiece);
  std::optional<int64_t> positions = found.segment.getLimit().asConstant();
  if (found.isPacked && positions.value_or(INT64_MAX) >= 4 * piece)
    config.pieces = {piece};

  Expr points = found.count(found.outerAxes) *
                countColumns().value_or(kParallelPoints) *
                (found.segment.getLimit() + found.count(found.segmentAxes));
  config.isParallel =
      !found.isPacked || points.hasOverflowed() ||
      points.asConstant().value_or(kParallelPoints) >= kParallelPoints;
  return config;
}

void SegmentMatch::vary(SegmentConfig &config, Knobs &knobs) const {
  if (config.threads) {
    knobs.offerPowers("threads", config.threads, kWarpSize, kBlockThreads);
    if (found.column)
      knobs.offerPowers("groups", config.groups, 1, kWarpSize / config.lanes);
    else
      knobs.offerPowers("lanes", config.lanes, 1, kWarpSize);
  }
  if (config.threads || found.column)
    knobs.offerPowers("batch", config.batch, 1, config.threads ? 8 : 16);
  if (!config.pieces.empty())
    knobs.offerPowers("piece", config.pieces.front(), kLeastRows, kCpuPiece);
}

void SegmentMatch::emit(const SegmentConfig &config, ArrayRef<Value> handles,
                        ScheduleWriter &writer) {
  Builder builder(found.stage);
  writer.create<sched::ReduceSegmentsOp>(
      handles,
      config.threads ? builder.getI64IntegerAttr(config.threads) : nullptr,
      config.isParallel, config.lanes, config.groups, config.batch,
      config.pieces);
}

/// The stage that is the nest before or after that of `stage`, if it is free.
static StageOp findAdjacent(StageOp stage, bool isLater,
                            const StageGraph &graph) {
  Operation *nest = loop::getRoot(stage);
  do
    nest = isLater ? nest->getNextNode() : nest->getPrevNode();
  while (nest && !loop::holdsWork(*nest) && !isa<loop::LoadOp>(nest));
  StageOp adjacent;
  if (nest)
    nest->walk([&](StageOp inner) { adjacent = inner; });
  return adjacent && graph.isFree(adjacent) ? adjacent : nullptr;
}

Stages autoschedule::findSegmentReduction(StageOp stage,
                                          const StageGraph &graph) {
  if (!Segment::of(stage))
    return {};
  Stages stages{stage};
  for (bool isLater : {false, true}) {
    StageOp adjacent = findAdjacent(stage, isLater, graph);
    if (!adjacent || Segment::of(adjacent))
      continue;
    Stages more = stages;
    more.insert(isLater ? more.end() : more.begin(), adjacent);
    if (llvm::expectedToOptional(SegmentReduction::recognize(more)))
      stages = more;
  }
  return stages;
}

std::unique_ptr<Match>
autoschedule::matchSegmentRule(StageOp stage, const RuleContext &context) {
  Stages stages = findSegmentReduction(stage, context.graph);
  std::optional<SegmentReduction> found =
      llvm::expectedToOptional(SegmentReduction::recognize(stages));
  if (!found)
    return nullptr;
  return std::make_unique<SegmentMatch>(stages, *found, context);
}
