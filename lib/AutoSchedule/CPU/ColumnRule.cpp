//===- ColumnRule.cpp - Reductions with an output in each lane ------------===//
//
// Each vector lane computes one output in the serial order, so any body will
// do. A long reduction takes a few rows at a time across a wide band of
// columns, which gives the hardware prefetcher long contiguous reads.
//
// The column sums of 4096 x 1024 floats on AVX2 are one band, read 4 rows by 32
// lanes at a time. The reduction is a recognized one, so threads share it as 8
// parts of 512 rows, and a last pass adds the 8 partial sums of each column.
//
//===----------------------------------------------------------------------===//

#include "Common.h"

#include "selvage/AutoSchedule/Knobs.h"
#include "selvage/Graph/Constants.h"

#include "selvage/Analysis/Reduction/Reduction.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using namespace selvage::autoschedule::cpu;
using loop::StageOp;

/// The accumulators of a band stay in the L1 or L2 cache.
constexpr int64_t kBandColumns = 8192;
constexpr int64_t kRowsAtOnce = 4;
/// The rows of one thread's part. With so many, the partial results add under
/// one percent to the memory traffic.
constexpr int64_t kRowsInPart = 512;
/// A reduction of at most this many iterations accumulates in registers.
constexpr int64_t kMaxWindow = 64;

namespace {
struct ColumnConfig {
  enum class Strategy : uint8_t { InRegisters, Bands, SplitBands };
  Strategy strategy;
  int64_t lanes;
  int64_t bandColumns = kBandColumns;
  int64_t rowsAtOnce = kRowsAtOnce;

  std::string str() const {
    if (strategy == Strategy::InRegisters)
      return llvm::formatv("{0} outputs in registers", lanes);
    return llvm::formatv(
        "bands of {0}x{1}, {2} lanes{3}", rowsAtOnce, bandColumns, lanes,
        strategy == Strategy::SplitBands ? ", split over threads" : "");
  }
};

class Columns : public StageMatch<ColumnConfig> {
public:
  /// The output lies along `axis`.
  Columns(StageOp stage, Axes outputs, size_t axis, const RuleContext &context)
      : StageMatch(stage, context), outputs(std::move(outputs)),
        reduced(getReduceAxes(stage)), axis(axis) {}

  Choice<ColumnConfig> choose() const override;
  void vary(ColumnConfig &config, Knobs &knobs) const override;
  void emit(const ColumnConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override;

private:
  Axes outputs, reduced;
  size_t axis;
};

struct WindowConfig {
  int64_t lanes;

  std::string str() const {
    return llvm::formatv("{0} outputs in registers", lanes);
  }
};

class SlidingWindow : public StageMatch<WindowConfig> {
public:
  SlidingWindow(StageOp stage, size_t axis, StageOp epilogue,
                const RuleContext &context)
      : StageMatch(stage, context), axis(axis), epilogue(epilogue) {}

  Choice<WindowConfig> choose() const override;
  void vary(WindowConfig &config, Knobs &knobs) const override {
    knobs.offerPowers("lanes", config.lanes, 4, kMaxLanes);
  }
  void emit(const WindowConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override;

private:
  size_t axis;
  StageOp epilogue;
};
} // namespace

Choice<ColumnConfig> Columns::choose() const {
  using Strategy = ColumnConfig::Strategy;
  int64_t lanes = getLanes(stage, cpu);
  if (reduced.size() > 1 || getLength(stage, reduced) <= kMaxWindow)
    return ColumnConfig{Strategy::InRegisters, lanes};
  ColumnConfig bands{Strategy::Bands, lanes};
  if (outputs.back() != axis || failed(Reduction::recognize(stage)))
    return bands;
  return when({{reduced, sched::SizeTest::AtLeast, 2 * kRowsInPart}},
              ColumnConfig{Strategy::SplitBands, lanes}, bands);
}

void Columns::vary(ColumnConfig &config, Knobs &knobs) const {
  using Strategy = ColumnConfig::Strategy;
  knobs.offerPowers("lanes", config.lanes, 4, kMaxLanes);
  if (config.strategy == Strategy::InRegisters)
    return;
  knobs.offerKinds<Strategy>("strategy", config.strategy,
                             {"registers", "bands", "split_bands"},
                             {Strategy::InRegisters, Strategy::Bands});
  knobs.offerPowers("band_columns", config.bandColumns, 256, 2 * kBandColumns);
  knobs.offerPowers("rows_at_once", config.rowsAtOnce, 1, 16);
}

void Columns::emit(const ColumnConfig &config, ArrayRef<Value> loops,
                   ScheduleWriter &writer) {
  auto [strategy, lanes, bandColumns, rowsAtOnce] = config;
  if (strategy == ColumnConfig::Strategy::InRegisters)
    return reduceInRegisters(stage, loops, axis, lanes, writer);
  bool isSplit = strategy == ColumnConfig::Strategy::SplitBands;
  Axes batch = outputs;
  llvm::erase(batch, axis);
  Handles band = writer.split(loops[axis], {bandColumns / lanes, lanes});
  Value reducing = loops[reduced.front()];
  Handles rows =
      isSplit ? writer.split(reducing, {kRowsInPart / rowsAtOnce, rowsAtOnce})
              : writer.split(reducing, rowsAtOnce);
  Handles tasks =
      join(pick(loops, batch), band[0], ArrayRef(rows).drop_back(2));
  writer.reorder(join(tasks, rows.end()[-2], band[1], rows.back(), band[2]));
  if (isSplit) {
    writer.rfactor(rows.front());
    Handles merge = writer.getLoops(writer.getStage(stage), 2);
    Handles parts = writer.split(merge[0], lanes);
    writer.reorder({merge[1], parts[1]});
    writer.vectorize(parts[1]);
  }
  writer.vectorize(band[2]);
  parallelize(stage, tasks, writer);
}

/// Copies constant weights so that `axis` is their last. That is done once.
static bool packWeights(const Access &input, size_t axis,
                        ScheduleWriter &writer) {
  StageOp stage = input.getStage();
  auto load = cast<loop::LoadOp>(input.op);
  SmallVector<Expr> indices = load.getIndices();
  unsigned dim =
      llvm::find(indices, Expr::of(Value(stage.getBody()->getArgument(axis)))) -
      indices.begin();
  if (!load.getInput() || dim + 1 >= indices.size() ||
      !graph::findConstants(stage->getParentOfType<func::FuncOp>())
           .contains(input.buffer))
    return false;
  SmallVector<unsigned> order =
      llvm::to_vector(llvm::seq<unsigned>(indices.size()));
  std::rotate(order.begin() + dim, order.begin() + dim + 1, order.end());
  writer.create<sched::TransformLayoutOp>(
      writer.cacheRead(writer.getStage(stage), load.getInputAttr().getInt(),
                       loop::Scope::Global),
      0, AffineMap::getPermutationMap(order, stage.getContext()));
  return true;
}

Choice<WindowConfig> SlidingWindow::choose() const {
  int64_t lanes = getLanes(stage, cpu), length = getLength(stage, axis);
  // 144 channels are nine vectors of 16, with no tail.
  if (length % lanes != 0 && length % (lanes / 2) == 0)
    lanes /= 2;
  return WindowConfig{lanes};
}

void SlidingWindow::emit(const WindowConfig &config, ArrayRef<Value> loops,
                         ScheduleWriter &writer) {
  Window window{{}, epilogue, /*isUnrolled=*/true};
  for (const Access &input : getInputs(stage))
    if (packWeights(input, axis, writer))
      window.packed.push_back(input.op);
  reduceInRegisters(stage, loops, axis, config.lanes, writer, window);
}

std::unique_ptr<Match>
autoschedule::matchCpuWindowRule(StageOp stage, const RuleContext &context) {
  std::optional<Axes> outputs = getOutputAxes(stage);
  std::optional<size_t> axis = findOutputAxis(stage);
  Axes reduced = getReduceAxes(stage);
  auto slides = [&](const Access &input) {
    return llvm::any_of(input.indices, [&](const Expr &index) {
      return getAxesOf(index, stage).size() > 1;
    });
  };
  if (reduced.empty() || !outputs || !axis || outputs->back() != *axis ||
      getLength(stage, reduced) > kMaxWindow ||
      llvm::none_of(getInputs(stage), slides))
    return nullptr;
  StageOp epilogue = context.graph.findEpilogue(stage);
  if (epilogue && (!context.graph.isIntermediate(stage) ||
                   findOutputAxis(epilogue) != outputs->size() - 1))
    epilogue = nullptr;
  return std::make_unique<SlidingWindow>(stage, *axis, epilogue, context);
}

std::unique_ptr<Match>
autoschedule::matchCpuColumnRule(StageOp stage, const RuleContext &context) {
  std::optional<Axes> outputs = getOutputAxes(stage);
  std::optional<size_t> axis = findOutputAxis(stage);
  if (!stage.isReduction() || !outputs || !axis)
    return nullptr;
  return std::make_unique<Columns>(stage, *outputs, *axis, context);
}
