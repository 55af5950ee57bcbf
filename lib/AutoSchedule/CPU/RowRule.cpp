//===- RowRule.cpp - Reductions along memory, on the CPU ------------------===//
//
// Each lane keeps a partial result, and a tree merges them. The stages that
// follow row by row, as in a softmax or a norm, run while the row is in cache.
// Where rows are too few to share among threads, each is cut into parts.
//
// In the row sums of 100 x 1000 floats on AVX2, threads share the 100 rows. A
// row is 31 vectors of 32 lanes and a tail of 8, and its 32 partial sums are
// merged into 8, and then into one.
//
//===----------------------------------------------------------------------===//

#include "Common.h"

#include "selvage/AutoSchedule/Knobs.h"

#include "selvage/Analysis/Reduction/Reduction.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using namespace selvage::autoschedule::cpu;
using loop::StageOp;

/// The fan-in of each level of the merge tree.
constexpr int64_t kTreeWidth = 4;
/// A row this short is not worth a tree, so each lane takes a whole one.
constexpr int64_t kShortRow = 32;
constexpr int64_t kShortRowLanes = 16;
constexpr int64_t kMaxCachedRow = int64_t{1} << 18;
constexpr size_t kMaxGroup = 16;

/// The axis that reduces, and along which the inputs lie.
static std::optional<size_t> findRowAxis(StageOp stage) {
  if (!stage.isReduction() || failed(Reduction::recognize(stage)))
    return std::nullopt;
  std::optional<size_t> found;
  for (const Access &input : getInputs(stage)) {
    std::optional<size_t> axis = findAxis(input);
    if (axis && stage.getReduces()[*axis])
      found = axis;
    else if (axis && getAxesOf(input).size() > 1 &&
             llvm::any_of(getAxesOf(input),
                          [&](size_t one) { return stage.getReduces()[one]; }))
      return std::nullopt;
  }
  return found;
}

namespace {
/// Writes the primitives of one reduction, inside the loop over its rows.
class RowReduction {
public:
  /// Makes one loop of as many reduce axes as it can.
  RowReduction(StageOp stage, ArrayRef<Value> loops, size_t axis,
               int64_t maxLanes, ScheduleWriter &writer);

  /// Gives `handle` a stage that reduces parts, and returns their loop.
  Value cutIntoParts(Value &handle, int64_t points);
  /// `rows` is the loop that the merge must join, or null.
  void reduceInLanes(Value handle, Value rows);

private:
  ScheduleWriter &writer;
  Handles outer;
  Value stream;
  int64_t lanes;
};

struct RowConfig {
  enum class Strategy : uint8_t {
    LanesShareRow,
    ThreadsShareRow,
    RowInEachLane
  };
  Strategy strategy;
  /// For the reduction, and then for each stage that follows it.
  SmallVector<int64_t> lanes;
  /// Of a thread's part of a row.
  int64_t partPoints = kTaskPoints;

  std::string str() const {
    constexpr const char *kStrategies[] = {
        "lanes share a row", "threads share a row", "a row in each lane"};
    return llvm::formatv("{0}, {1} lanes",
                         kStrategies[static_cast<size_t>(strategy)],
                         lanes.front());
  }
};

class Rows : public StageMatch<RowConfig> {
public:
  /// The inputs lie along `axis`.
  Rows(StageOp stage, size_t axis, Axes outputs, Stages followers,
       const RuleContext &context)
      : StageMatch(stage, context), axis(axis), outputs(std::move(outputs)),
        followers(std::move(followers)) {}

  Choice<RowConfig> choose() const override;
  void vary(RowConfig &config, Knobs &knobs) const override;
  void emit(const RowConfig &config, ArrayRef<Value> loops,
            ScheduleWriter &writer) override;

private:
  size_t axis;
  Axes outputs;
  Stages followers;
};
} // namespace

RowReduction::RowReduction(StageOp stage, ArrayRef<Value> loops, size_t axis,
                           int64_t maxLanes, ScheduleWriter &writer)
    : writer(writer) {
  Axes others = getReduceAxes(stage);
  Handles own = pick(loops, others);
  Axes contiguous = takeContiguousAxes(stage, axis, others);
  outer = pick(loops, others);
  if (Handles order = join(outer, pick(loops, contiguous)); order != own)
    writer.reorder(order);
  stream = writer.fuse(pick(loops, contiguous));
  lanes = std::min<int64_t>(
      maxLanes, llvm::bit_floor<uint64_t>(getLength(stage, contiguous)));
}

Value RowReduction::cutIntoParts(Value &handle, int64_t points) {
  Handles parts = writer.split(stream, points);
  stream = parts[1];
  writer.reorder(join(parts[0], outer));
  handle = writer.rfactor(parts[0]);
  return parts[0];
}

void RowReduction::reduceInLanes(Value handle, Value rows) {
  Value loop = stream;
  for (int64_t width = lanes; width >= kTreeWidth; width /= kTreeWidth) {
    Value inLanes = writer.split(loop, width).back();
    writer.rfactor(inLanes);
    writer.vectorize(inLanes);
    if (rows && width == lanes)
      writer.reverseComputeAt(handle, rows);
    loop = writer.getLoops(handle, 1).front();
  }
}

/// Whether the first `count` axes of `stage` are those of `first`, and it reads
/// of the stages in `group` only its own row.
static bool readsOnlyOwnRow(StageOp stage, StageOp first, size_t count,
                            const llvm::SetVector<StageOp> &group,
                            const StageGraph &graph) {
  SmallVector<loop::Axis> axes = stage.getAxes();
  if (axes.size() < count || !getOutputAxes(stage))
    return false;
  for (auto [own, model] :
       llvm::zip(ArrayRef(axes).take_front(count), first.getAxes()))
    if (own.reduces || own.extent != model.extent)
      return false;
  return llvm::all_of(getInputs(stage), [&](const Access &input) {
    if (!group.contains(graph.getProducer(input.buffer)))
      return true;
    return input.indices.size() >= count &&
           llvm::all_of(llvm::seq(count), [&](size_t axis) {
             return axes[axis].extent == Expr(1) ||
                    input.indices[axis] == axes[axis].binding;
           });
  });
}

/// The stages after `first` that can follow it row by row, in program order.
static Stages findFollowers(StageOp first, size_t count,
                            const StageGraph &graph) {
  llvm::SetVector<StageOp> group;
  group.insert(first);
  ArrayRef<StageOp> later = graph.getStages();
  later = later.drop_until([&](StageOp one) { return one == first; });
  llvm::DenseSet<Operation *> passed;
  for (StageOp stage : later.drop_front().take_front(kMaxGroup)) {
    bool follows = false;
    bool waits = false;
    for (const Access &input : getInputs(stage)) {
      StageOp producer = graph.getProducer(input.buffer);
      follows |= group.contains(producer);
      waits |= passed.contains(producer);
    }
    if (follows && !waits && graph.isFree(stage) &&
        (!stage.isReduction() || findRowAxis(stage)) &&
        readsOnlyOwnRow(stage, first, count, group, graph))
      group.insert(stage);
    else if (follows || waits)
      passed.insert(stage);
  }
  return Stages(llvm::drop_begin(group));
}

/// Schedules what `stage`, which stands in the loop over rows, does in one row.
static void emitFollower(StageOp stage, Value handle, size_t rowAxes,
                         int64_t lanes, ScheduleWriter &writer) {
  size_t count = stage.getReduces().size();
  Handles loops = writer.getLoops(handle, count);
  if (std::optional<size_t> axis = findRowAxis(stage))
    RowReduction(stage, loops, *axis, lanes, writer)
        .reduceInLanes(handle, nullptr);
  else if (count > rowAxes && getLength(stage, count - 1) > 1)
    vectorizeBy(loops.back(), lanes, writer);
}

Choice<RowConfig> Rows::choose() const {
  using Strategy = RowConfig::Strategy;
  RowConfig along{Strategy::LanesShareRow, {getLanes(stage, cpu)}};
  for (StageOp follower : followers)
    along.lanes.push_back(getLanes(follower, cpu));
  if (!followers.empty())
    return along;
  Axes others = getReduceAxes(stage);
  Axes contiguous = takeContiguousAxes(stage, axis, others);
  if (getLength(stage, outputs) < kFewRows &&
      getLength(stage, contiguous) > 2 * kTaskPoints)
    along.strategy = Strategy::ThreadsShareRow;
  if (!findOutputAxis(stage))
    return along;
  return when({{contiguous, sched::SizeTest::AtMost, kShortRow}},
              RowConfig{Strategy::RowInEachLane, {kShortRowLanes}}, along);
}

void Rows::vary(RowConfig &config, Knobs &knobs) const {
  using Strategy = RowConfig::Strategy;
  knobs.offerPowers("lanes", config.lanes.front(), 4, kMaxLanes);
  for (size_t follower : llvm::seq<size_t>(1, config.lanes.size()))
    knobs.offerPowers("lanes" + std::to_string(follower),
                      config.lanes[follower], 4, kMaxLanes);
  if (!followers.empty())
    return;
  SmallVector<Strategy> strategies{Strategy::LanesShareRow};
  if (findOutputAxis(stage))
    strategies.push_back(Strategy::RowInEachLane);
  if (config.strategy == Strategy::ThreadsShareRow)
    knobs.offerPowers("part_points", config.partPoints, kTaskPoints / 4,
                      64 * kTaskPoints);
  knobs.offerKinds<Strategy>(
      "strategy", config.strategy,
      {"lanes_share_row", "threads_share_row", "row_in_each_lane"}, strategies);
}

void Rows::emit(const RowConfig &config, ArrayRef<Value> loops,
                ScheduleWriter &writer) {
  if (config.strategy == RowConfig::Strategy::RowInEachLane)
    return reduceInRegisters(stage, loops, *findOutputAxis(stage),
                             config.lanes.front(), writer);
  Value handle = writer.getStage(stage);
  Handles rows = pick(loops, outputs);
  if (Handles order = join(rows, pick(loops, getReduceAxes(stage)));
      loops != ArrayRef(order))
    writer.reorder(order);
  RowReduction reduction(stage, loops, axis, config.lanes.front(), writer);
  if (config.strategy == RowConfig::Strategy::ThreadsShareRow)
    rows.push_back(reduction.cutIntoParts(handle, config.partPoints));
  reduction.reduceInLanes(handle, rows.empty() ? nullptr : rows.back());

  Handles handles;
  for (StageOp follower : followers)
    writer.reverseComputeAt(handles.emplace_back(writer.getStage(follower)),
                            rows.back());
  for (auto [follower, moved, lanes] :
       llvm::zip_equal(followers, handles, llvm::drop_begin(config.lanes)))
    emitFollower(follower, moved, outputs.size(), lanes, writer);
  parallelize(stage, rows, writer);
}

std::unique_ptr<Match>
autoschedule::matchCpuRowChainRule(StageOp stage, const RuleContext &context) {
  std::optional<size_t> axis = findRowAxis(stage);
  std::optional<Axes> outputs = axis ? getOutputAxes(stage) : std::nullopt;
  if (!outputs || outputs->empty() || outputs->back() + 1 != outputs->size() ||
      (getLength(stage, *outputs) < kFewRows &&
       getLength(stage, *axis) > kMaxCachedRow))
    return nullptr;
  Stages followers = findFollowers(stage, outputs->size(), context.graph);
  // A follower with one point for each row gains nothing from the cache.
  if (llvm::all_of(followers, [&](StageOp follower) {
        return getLength(follower, ArrayRef<size_t>(getAllAxes(follower))
                                       .drop_front(outputs->size())) == 1;
      }))
    return nullptr;
  return std::make_unique<Rows>(stage, *axis, *outputs, followers, context);
}

std::unique_ptr<Match>
autoschedule::matchCpuRowRule(StageOp stage, const RuleContext &context) {
  std::optional<size_t> axis = findRowAxis(stage);
  std::optional<Axes> outputs = axis ? getOutputAxes(stage) : std::nullopt;
  return outputs
             ? std::make_unique<Rows>(stage, *axis, *outputs, Stages(), context)
             : nullptr;
}
