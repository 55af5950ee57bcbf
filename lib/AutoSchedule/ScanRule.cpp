//===- ScanRule.cpp - The configuration of a scan -------------------------===//
//
// Lines are spread first, since a line that is cut into parts is read twice. On
// the GPU, for a sum of floats:
//
//   100000 x 17, along the rows     packed tiles of 240 rows
//   100000 x 1000                   a warp for each row
//   3 x 4099                        a block for each row
//   1 x 2^26                        16385 parts, with a block each
//   4096 x 4099, down the columns   17 bands of 252 columns, in 16 parts
//
//===----------------------------------------------------------------------===//

#include "CPU/Common.h"
#include "selvage/AutoSchedule/Knobs.h"

#include "selvage/Analysis/Scan/Scan.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;
using sched::SizeTest;

/// The bytes of state that a thread holds, in registers or in shared memory.
constexpr int64_t kHeldBytes = 128;
/// A ragged row of fewer vectors would move over a tenth of its bytes singly.
constexpr int64_t kShortVectors = 16;
/// A shorter line takes one block less time than two more launches.
constexpr int64_t kLongVectors = 2048;
/// The vectors of a band. Each of its two edges wastes a part of a sector.
constexpr int64_t kBandVectors = 64, kNarrowBandVectors = 8;
/// A band's part has at least so many steps for each total that it stores.
constexpr int64_t kBandPart = 256;
/// On the CPU, a band of a page's length lets the prefetcher follow.
constexpr int64_t kCpuBandBytes = 4096;
constexpr int64_t kCpuPart = 2 * cpu::kTaskPoints;

namespace {
/// The attributes of `sched.scan`, with 0 for one that is left out.
struct ScanConfig {
  int64_t lanes = 1, threads = 0, vectors = 0, team = 0, band = 0, part = 0;
  bool isPacked = false, isParallel = false;

  ScanConfig withPart(int64_t steps) const {
    ScanConfig config = *this;
    config.part = steps;
    return config;
  }
  std::string str() const {
    std::string text = llvm::formatv("{0} lanes", lanes);
    auto add = [&](int64_t number, const char *format) {
      if (number != 0)
        text += llvm::formatv(false, format, number).str();
    };
    add(threads, ", {0} threads");
    add(vectors, " of {0} vectors");
    add(team, ", teams of {0}");
    add(band, ", bands of {0}");
    add(isPacked, ", packed");
    add(part, ", parts of {0}");
    add(isParallel, ", parallel");
    return text;
  }
};

class ScanMatch : public MatchWith<ScanConfig> {
public:
  ScanMatch(const Scan &scan, const RuleContext &context);

  Choice<ScanConfig> choose() const override {
    if (context.processor == Processor::Cpu)
      return scan.columnAxis ? chooseCpuBands() : chooseCpuLines();
    return scan.columnAxis ? chooseAcross() : chooseAlong();
  }
  void vary(ScanConfig &config, Knobs &knobs) const override {
    if (config.threads)
      knobs.offerPowers("vectors", config.vectors, 1, 2 * kLoadsInFlight);
    else
      knobs.offerPowers("lanes", config.lanes, 2, cpu::kMaxLanes);
    if (config.part)
      knobs.offerPowers("part", config.part, config.part / 4, config.part * 8);
  }
  Handles open(ScheduleWriter &writer) override {
    for (StageOp stage : scan.getStages())
      stages.push_back(writer.getStage(stage));
    return writer.getLoops(scan.stage);
  }
  void emit(const ScanConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override;

private:
  ExtentTest stepsAtMost(int64_t most) const {
    return {Positions(scan.stepAxes), SizeTest::AtMost, most};
  }
  /// Holds for at most `lines` lines, of at least `steps` steps.
  SmallVector<ExtentTest> areFewAndLong(int64_t lines, int64_t steps) const;
  ScanConfig getPacked() const;
  ScanConfig getTeams(int64_t team, int64_t rowVectors = 0) const;
  Choice<ScanConfig> chooseTeams() const;
  Choice<ScanConfig> chooseAlong() const;
  Choice<ScanConfig> chooseBands(int64_t bandVectors) const;
  Choice<ScanConfig> chooseAcross() const;
  int64_t getCpuLanes() const;
  bool isWorthThreads() const;
  Choice<ScanConfig> chooseCpuLines() const;
  Choice<ScanConfig> chooseCpuBands() const;

  Scan scan;
  const RuleContext &context;
  int64_t stateBytes = 0;
  /// On the GPU: the elements of a vector, and the most vectors for a thread.
  int64_t lanes, vectors;
  Handles stages;
};
} // namespace

ScanMatch::ScanMatch(const Scan &scan, const RuleContext &context)
    : MatchWith(getAxisExtents(scan.stage)), scan(scan), context(context) {
  for (const Accumulator &state : scan.states)
    stateBytes += loop::getPackedBytes(state.getOld().getType());
  // A selection also carries a position.
  stateBytes += std::ssize(scan.updates.selections) * int64_t{sizeof(int64_t)};
  lanes = std::max<int64_t>(kMaxAccessBytes / scan.elementBytes, 1);
  int64_t registerBytes = std::max(stateBytes, kRegisterBytes);
  vectors = std::clamp<int64_t>(kHeldBytes / (lanes * registerBytes), 1,
                                kLoadsInFlight);
}

SmallVector<ExtentTest> ScanMatch::areFewAndLong(int64_t lines,
                                                 int64_t steps) const {
  Positions across(scan.rowAxes);
  if (scan.columnAxis)
    across.push_back(*scan.columnAxis);
  return {{across, SizeTest::AtMost, lines},
          {Positions(scan.stepAxes), SizeTest::AtLeast, steps}};
}

ScanConfig ScanMatch::getPacked() const {
  // A tile and its carries must fit into shared memory.
  int64_t threads = kBlockThreads;
  while (threads > kWarpSize &&
         threads * vectors * lanes * stateBytes > kMaxStaticSharedBytes * 2 / 3)
    threads /= 2;
  return {
      .lanes = lanes, .threads = threads, .vectors = vectors, .isPacked = true};
}

/// With `rowVectors`, its tiles are no longer than they need be to cover those.
ScanConfig ScanMatch::getTeams(int64_t team, int64_t rowVectors) const {
  int64_t own = vectors;
  if (rowVectors != 0) {
    int64_t tiles = llvm::divideCeilSigned(rowVectors, team * vectors);
    own = llvm::divideCeilSigned(rowVectors, team * tiles);
  }
  return {.lanes = lanes,
          .threads = team > kWarpSize ? team : kBlockThreads / 2,
          .vectors = own,
          .team = team};
}

Choice<ScanConfig> ScanMatch::chooseTeams() const {
  std::optional<int64_t> steps = scan.steps.asConstant();
  if (!steps)
    return when(stepsAtMost(kWarpSize * 8 * lanes), getTeams(kWarpSize),
                getTeams(kBlockThreads));
  bool isPeeled = *steps % lanes != 0 || !scan.isDense;
  int64_t rowVectors = std::max<int64_t>(
      llvm::divideCeilSigned(*steps + (isPeeled ? lanes - 1 : 0), lanes), 1);
  // A warp needs no barrier, but it takes many rows to fill the GPU with those.
  bool hasManyRows =
      scan.rows.asConstant().value_or(0) >= context.gpu.smCount * kWarpSize;
  auto team = static_cast<int64_t>(llvm::bit_ceil(
      llvm::divideCeil(rowVectors, rowVectors > kWarpSize ? vectors : 1)));
  return getTeams(std::min(team, hasManyRows ? kWarpSize : kBlockThreads),
                  rowVectors);
}

Choice<ScanConfig> ScanMatch::chooseAlong() const {
  ScanConfig cut = getTeams(kBlockThreads);
  // Smaller parts keep more of the GPU busy.
  int64_t points = (scan.rows * scan.steps).asConstant().value_or(INT64_MAX);
  if (points / (kBlockThreads * vectors * lanes) < context.gpu.smCount)
    cut.vectors = 1;
  cut.part = kBlockThreads * cut.vectors * lanes;
  auto chooseLong = [&] {
    return when(areFewAndLong(context.gpu.smCount, kLongVectors * lanes), cut,
                [&] { return chooseTeams(); });
  };
  std::optional<int64_t> steps = scan.steps.asConstant();
  if (!scan.isDense || (steps && *steps % lanes == 0))
    return chooseLong();
  return when(stepsAtMost(kShortVectors * lanes), getPacked(), chooseLong);
}

Choice<ScanConfig> ScanMatch::chooseBands(int64_t bandVectors) const {
  ScanConfig config = getPacked();
  config.isPacked = false;
  bandVectors = std::min(bandVectors, config.threads);
  // A ragged band leaves room for its peel.
  bool isAligned =
      scan.isDense && scan.columns.asConstant().value_or(1) % lanes == 0;
  config.band = (bandVectors - (isAligned ? 0 : 1)) * lanes;
  return when(areFewAndLong(context.gpu.smCount * config.band, 4 * kBandPart),
              config.withPart(kBandPart), config);
}

Choice<ScanConfig> ScanMatch::chooseAcross() const {
  std::optional<int64_t> columns = scan.columns.asConstant();
  if (!columns || *columns > kBandVectors * lanes || *columns < 1)
    return when(
        {{{*scan.columnAxis},
          SizeTest::AtMost,
          (kNarrowBandVectors - 1) * lanes}},
        [&] { return chooseBands(kNarrowBandVectors); },
        [&] { return chooseBands(kBandVectors); });
  ScanConfig config = getPacked();
  int64_t steps = (config.threads * vectors - 1) * lanes / *columns;
  if (!scan.isDense || steps == 0)
    return chooseBands(static_cast<int64_t>(
        llvm::bit_ceil(llvm::divideCeil(*columns, lanes) + 1)));
  int64_t part = std::max(steps, kBandPart);
  return when(areFewAndLong(context.gpu.smCount * *columns, 4 * part),
              config.withPart(part), config);
}

int64_t ScanMatch::getCpuLanes() const {
  return std::clamp<int64_t>(
      static_cast<int64_t>(llvm::bit_floor<uint64_t>(
          context.cpu.vectorBytes / getWidestElement(scan.stage))),
      4, 16);
}

bool ScanMatch::isWorthThreads() const {
  return countPoints(scan.stage).asConstant().value_or(INT64_MAX) >
         cpu::kTaskPoints;
}

Choice<ScanConfig> ScanMatch::chooseCpuLines() const {
  ScanConfig config{.lanes = getCpuLanes(), .isParallel = isWorthThreads()};
  return when(areFewAndLong(cpu::kFewRows - 1, 4 * kCpuPart),
              config.withPart(kCpuPart), config);
}

Choice<ScanConfig> ScanMatch::chooseCpuBands() const {
  int64_t columns =
      std::max<int64_t>(scan.columns.asConstant().value_or(kCpuBandBytes), 1);
  ScanConfig config{.lanes = getCpuLanes(), .isParallel = isWorthThreads()};
  int64_t widest = kCpuBandBytes / getWidestElement(scan.stage);
  // Bands of one width share the work evenly.
  int64_t bands = llvm::divideCeilSigned(columns, widest);
  config.band = std::min(
      columns, static_cast<int64_t>(llvm::alignTo(
                   llvm::divideCeilSigned(columns, bands), config.lanes)));
  int64_t part = std::max(kBandPart, kCpuPart / config.band);
  return when(areFewAndLong(widest, 4 * part), config.withPart(part), config);
}

void ScanMatch::emit(const ScanConfig &config, ArrayRef<Value>,
                     ScheduleWriter &writer) {
  Builder builder(scan.stage.getContext());
  auto unlessZero = [&](int64_t number) {
    return number ? builder.getI64IntegerAttr(number) : IntegerAttr();
  };
  writer.create<sched::ScanOp>(stages, config.lanes, unlessZero(config.threads),
                               unlessZero(config.vectors),
                               unlessZero(config.team), unlessZero(config.band),
                               config.isPacked, unlessZero(config.part),
                               config.isParallel);
}

static std::optional<Scan> findFree(StageOp stage, const StageGraph &graph) {
  StringRef reason;
  return Scan::recognize(
      stage, [&](StageOp other) { return graph.isFree(other); }, reason);
}

Stages autoschedule::findScan(StageOp stage, const StageGraph &graph) {
  std::optional<Scan> scan = findFree(stage, graph);
  // One step is a map, and `coalesce` drops its axis.
  return scan && scan->length != Expr(1) ? scan->getStages() : Stages();
}

std::unique_ptr<Match> autoschedule::matchScanRule(StageOp stage,
                                                   const RuleContext &context) {
  std::optional<Scan> scan = findFree(stage, context.graph);
  return scan ? std::make_unique<ScanMatch>(*scan, context) : nullptr;
}
