//===- RowRule.cpp - Reductions along memory, on the CPU ------------------===//
//
// Each lane keeps a partial result, and a tree merges them. The stages that
// follow row by row, as in a softmax or a norm, run while the row is in cache.
// Where rows are too few to share among threads, each is cut into parts.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"

#include "selvage/Analysis/Reduction.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using namespace selvage::autoschedule::cpu;
using loop::StageOp;

/// The partial results that are merged one by one.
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
               const RuleContext &context);

  bool isLong() const { return length > 2 * kTaskPoints; }
  /// Gives `handle` a stage that reduces parts, and returns their loop.
  Value cutIntoParts(Value &handle);
  /// `rows` is the loop that the merge must join, or null.
  void reduceInLanes(Value handle, Value rows);

private:
  ScheduleWriter &writer;
  Handles outer;
  Value stream;
  int64_t length;
  int64_t lanes;
};
} // namespace

RowReduction::RowReduction(StageOp stage, ArrayRef<Value> loops, size_t axis,
                           const RuleContext &context)
    : writer(context.writer) {
  Axes others = getReduceAxes(stage);
  Handles own = pick(loops, others);
  Axes run = takeRun(stage, axis, others);
  outer = pick(loops, others);
  if (Handles order = join(outer, pick(loops, run)); order != own)
    writer.reorder(order);
  stream = writer.fuse(pick(loops, run));
  length = getLength(stage, run);
  lanes = std::min<int64_t>(getLanes(stage, context),
                            llvm::bit_floor<uint64_t>(length));
}

Value RowReduction::cutIntoParts(Value &handle) {
  Handles parts = writer.split(stream, kTaskPoints);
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
static bool keepsToRow(StageOp stage, StageOp first, size_t count,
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
        keepsToRow(stage, first, count, group, graph))
      group.insert(stage);
    else if (follows || waits)
      passed.insert(stage);
  }
  return Stages(llvm::drop_begin(group));
}

/// Schedules what `stage`, which stands in the loop over rows, does in one.
static void writeFollower(StageOp stage, Value handle, size_t rowAxes,
                          const RuleContext &context) {
  size_t count = stage.getReduces().size();
  Handles loops = context.writer.getLoops(handle, count);
  if (std::optional<size_t> axis = findRowAxis(stage))
    RowReduction(stage, loops, *axis, context).reduceInLanes(handle, nullptr);
  else if (count > rowAxes && getLength(stage, count - 1) > 1)
    vectorizeBy(loops.back(), getLanes(stage, context), context.writer);
}

/// `loops` are those of the unscheduled stage.
static void writeRows(StageOp stage, ArrayRef<Value> loops, size_t axis,
                      ArrayRef<size_t> outputs, ArrayRef<StageOp> followers,
                      const RuleContext &context) {
  ScheduleWriter &writer = context.writer;
  Value handle = writer.getStage(stage);
  Handles rows = pick(loops, outputs);
  if (Handles order = join(rows, pick(loops, getReduceAxes(stage)));
      loops != ArrayRef(order))
    writer.reorder(order);

  RowReduction reduction(stage, loops, axis, context);
  if (followers.empty() && getLength(stage, outputs) < kFewRows &&
      reduction.isLong())
    rows.push_back(reduction.cutIntoParts(handle));
  reduction.reduceInLanes(handle, rows.empty() ? nullptr : rows.back());

  Handles handles;
  for (StageOp follower : followers)
    writer.reverseComputeAt(handles.emplace_back(writer.getStage(follower)),
                            rows.back());
  for (auto [follower, moved] : llvm::zip_equal(followers, handles))
    writeFollower(follower, moved, outputs.size(), context);
  spread(stage, rows, writer);
}

bool autoschedule::applyCpuRowChainRule(StageOp stage,
                                        const RuleContext &context) {
  std::optional<size_t> axis = findRowAxis(stage);
  std::optional<Axes> outputs = axis ? getOutputAxes(stage) : std::nullopt;
  if (!outputs || outputs->empty() || outputs->back() + 1 != outputs->size() ||
      (getLength(stage, *outputs) < kFewRows &&
       getLength(stage, *axis) > kMaxCachedRow))
    return false;
  Stages followers = findFollowers(stage, outputs->size(), context.graph);
  // A follower with one point for each row gains nothing from the cache.
  if (llvm::all_of(followers, [&](StageOp follower) {
        return getLength(follower, ArrayRef<size_t>(getAllAxes(follower))
                                       .drop_front(outputs->size())) == 1;
      }))
    return false;
  writeRows(stage, context.writer.getLoops(stage), *axis, *outputs, followers,
            context);
  return true;
}

bool autoschedule::applyCpuRowRule(StageOp stage, const RuleContext &context) {
  std::optional<size_t> axis = findRowAxis(stage);
  std::optional<Axes> outputs = axis ? getOutputAxes(stage) : std::nullopt;
  if (!outputs)
    return false;
  Handles loops = context.writer.getLoops(stage);
  auto alongRows = [&] {
    writeRows(stage, loops, *axis, *outputs, {}, context);
  };
  std::optional<size_t> across = findOutputAxis(stage);
  if (!across) {
    alongRows();
    return true;
  }
  Axes others = getReduceAxes(stage);
  context.writer.when(
      {{SmallVector<Value, 2>(pick(loops, takeRun(stage, *axis, others))),
        sched::SizeTest::AtMost, kShortRow}},
      [&] {
        reduceInRegisters(stage, loops, *across, kShortRowLanes,
                          context.writer);
      },
      alongRows);
  return true;
}
