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
constexpr int64_t kFewRows = 8;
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
  lanes = std::min<int64_t>(getAccumulatorLanes(stage, context),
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
    vectorizeBy(loops.back(), getStreamLanes(stage, context), context.writer);
}

static bool writeRows(StageOp stage, bool fuses, const RuleContext &context) {
  std::optional<size_t> axis = findRowAxis(stage);
  std::optional<Axes> outputs = axis ? getOutputAxes(stage) : std::nullopt;
  if (!outputs || getLength(stage, *axis) < kTreeWidth)
    return false;
  ScheduleWriter &writer = context.writer;
  Value handle = writer.getStage(stage);
  Handles loops = writer.getLoops(stage);
  Handles rows = pick(loops, *outputs);
  Handles order = join(rows, pick(loops, getReduceAxes(stage)));
  if (order != loops)
    writer.reorder(order);

  RowReduction reduction(stage, loops, *axis, context);
  bool isCut = getLength(stage, *outputs) < kFewRows && reduction.isLong();
  if (isCut)
    rows.push_back(reduction.cutIntoParts(handle));
  reduction.reduceInLanes(handle, rows.empty() ? nullptr : rows.back());

  size_t count = outputs->size();
  if (fuses && !isCut && count > 0 && order == loops) {
    Stages followers = findFollowers(stage, count, context.graph);
    Handles handles;
    for (StageOp follower : followers)
      writer.reverseComputeAt(handles.emplace_back(writer.getStage(follower)),
                              rows.back());
    for (auto [follower, moved] : llvm::zip_equal(followers, handles))
      writeFollower(follower, moved, count, context);
  }
  spread(stage, rows, writer);
  return true;
}

bool autoschedule::applyCpuRowChainRule(StageOp stage,
                                        const RuleContext &context) {
  return writeRows(stage, /*fuses=*/true, context);
}

bool autoschedule::applyCpuRowRule(StageOp stage, const RuleContext &context) {
  return writeRows(stage, /*fuses=*/false, context);
}
