//===- GenericRule.cpp - A schedule that suits any stage ------------------===//

#include "Rules.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::LoopKind;

/// Below this many steps, waking the CPU's threads costs more than it saves.
constexpr int64_t kMinParallelSteps = 4096;

/// As many as fill the widest access with the stage's widest element.
static int64_t getLanes(loop::StageOp stage) {
  return std::max<int64_t>(llvm::bit_floor<uint64_t>(loop::kMaxAccessBytes /
                                                     getWidestElement(stage)),
                           1);
}

static void spreadOverGpu(ArrayRef<Value> independent, int64_t lanes,
                          ScheduleWriter &writer) {
  SmallVector<int64_t> factors{kBlockThreads};
  if (lanes > 1)
    factors.push_back(lanes);
  Handles parts = writer.split(writer.fuseInnerBlocks(independent), factors);
  writer.bind(parts[0], LoopKind::BlockX);
  writer.bind(parts[1], LoopKind::ThreadX);
  if (lanes > 1)
    writer.vectorize(parts[2]);
}

/// A fused loop costs a division in each step, so one plain loop stays inside.
static void spreadOverCpu(ArrayRef<Value> independent, bool hasInnerLoop,
                          ScheduleWriter &writer) {
  ArrayRef<Value> outer = independent.drop_back(hasInnerLoop ? 0 : 1);
  if (!outer.empty())
    writer.parallel(writer.fuseSome(outer));
  else
    writer.parallel(writer.split(independent[0], kMinParallelSteps).front());
}

static bool isSmall(ArrayRef<loop::ForOp> loops) {
  Expr steps = product(llvm::map_to_vector(
      loops, [](loop::ForOp loop) { return loop.getExtent(); }));
  return !steps.hasOverflowed() &&
         steps.asConstant().value_or(kMinParallelSteps) < kMinParallelSteps;
}

bool autoschedule::applyGenericRule(loop::StageOp stage,
                                    const RuleContext &context) {
  ScheduleWriter &writer = context.writer;
  SmallVector<loop::ForOp> loops = loop::getLoopsAround(stage);
  auto isFree = llvm::map_to_vector(llvm::seq(loops.size()), [&](size_t axis) {
    return isIndependent(stage, axis);
  });
  if (!llvm::is_contained(isFree, true) ||
      (!context.options.gpu && isSmall(loops)))
    return false;

  Handles handles = writer.getLoops(stage);
  Handles independent;
  Handles serial;
  for (auto [handle, free] : llvm::zip_equal(handles, isFree))
    (free ? independent : serial).push_back(handle);
  auto order = llvm::to_vector(llvm::concat<Value>(independent, serial));
  if (order != handles)
    writer.reorder(order);

  if (context.options.gpu)
    spreadOverGpu(independent, serial.empty() ? getLanes(stage) : 1, writer);
  else
    spreadOverCpu(independent, !serial.empty(), writer);
  return true;
}
