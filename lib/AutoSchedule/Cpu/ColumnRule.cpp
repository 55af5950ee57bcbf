//===- ColumnRule.cpp - Reductions with an output in each lane ------------===//
//
// Lanes follow the output, so each keeps the order of its own reduction, and
// any body will do. A long reduction takes a few rows at a time across a wide
// band of columns, which reads memory in runs that the prefetcher can follow.
//
//===----------------------------------------------------------------------===//

#include "Lanes.h"
#include "selvage/Graph/Constants.h"

#include "selvage/Analysis/Reduction.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using namespace selvage::autoschedule::cpu;
using loop::StageOp;

/// The accumulators of a band stay in the first or second cache.
constexpr int64_t kBandColumns = 8192;
constexpr int64_t kRowsAtOnce = 4;
/// The partial results then add under one percent to the traffic.
constexpr int64_t kRowsInPart = 512;
/// The outputs of a window that is no larger build up in registers.
constexpr int64_t kMaxWindow = 64;

namespace {
struct Columns {
  StageOp stage;
  const RuleContext &context;
  Value handle;
  Handles batch;
  Value columns;
  Handles reduced;

  void writeBands(bool inParts);
};
} // namespace

void Columns::writeBands(bool inParts) {
  ScheduleWriter &writer = context.writer;
  int64_t lanes = getLanes(stage, context);
  Handles band = writer.split(columns, {kBandColumns / lanes, lanes});
  Handles rows = inParts
                     ? writer.split(reduced.back(),
                                    {kRowsInPart / kRowsAtOnce, kRowsAtOnce})
                     : writer.split(reduced.back(), kRowsAtOnce);
  Handles tasks = join(batch, band[0], ArrayRef(rows).drop_back(2));
  writer.reorder(join(tasks, ArrayRef(reduced).drop_back(), rows.end()[-2],
                      band[1], rows.back(), band[2]));
  if (inParts) {
    writer.rfactor(rows.front());
    Handles merge = writer.getLoops(handle, 2);
    Handles parts = writer.split(merge[0], lanes);
    writer.reorder({merge[1], parts[1]});
    writer.vectorize(parts[1]);
  }
  writer.vectorize(band[2]);
  spread(stage, tasks, writer);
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

bool autoschedule::applyCpuWindowRule(StageOp stage,
                                      const RuleContext &context) {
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
    return false;

  ScheduleWriter &writer = context.writer;
  Window window{{}, context.graph.findEpilogue(stage), /*isUnrolled=*/true};
  if (window.epilogue &&
      (!context.graph.isIntermediate(stage) ||
       findOutputAxis(window.epilogue) != outputs->size() - 1))
    window.epilogue = nullptr;
  for (const Access &input : getInputs(stage))
    if (packWeights(input, *axis, writer))
      window.packed.push_back(input.op);
  int64_t lanes = getLanes(stage, context), length = getLength(stage, *axis);
  // 144 channels are nine vectors of 16, with no tail.
  if (length % lanes != 0 && length % (lanes / 2) == 0)
    lanes /= 2;
  reduceInRegisters(stage, writer.getLoops(stage), *axis, lanes, writer,
                    window);
  return true;
}

bool autoschedule::applyCpuColumnRule(StageOp stage,
                                      const RuleContext &context) {
  std::optional<Axes> outputs = getOutputAxes(stage);
  std::optional<size_t> axis = findOutputAxis(stage);
  if (!stage.isReduction() || !outputs || !axis)
    return false;
  ScheduleWriter &writer = context.writer;
  bool isLast = outputs->back() == *axis;
  llvm::erase(*outputs, *axis);
  Axes reduced = getReduceAxes(stage);
  Handles loops = writer.getLoops(stage);
  Columns columns{stage,
                  context,
                  writer.getStage(stage),
                  pick(loops, *outputs),
                  loops[*axis],
                  pick(loops, reduced)};

  if (reduced.size() > 1 || getLength(stage, reduced) <= kMaxWindow)
    reduceInRegisters(stage, loops, *axis, getLanes(stage, context), writer);
  else if (!isLast || failed(Reduction::recognize(stage)))
    columns.writeBands(/*inParts=*/false);
  else
    writer.when(
        {{{columns.reduced.back()}, sched::SizeTest::AtLeast, 2 * kRowsInPart}},
        [&] { columns.writeBands(/*inParts=*/true); },
        [&] { columns.writeBands(/*inParts=*/false); });
  return true;
}
