//===- ScheduleWriter.cpp - Appending primitives to a schedule ------------===//

#include "ScheduleWriter.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;

ScheduleWriter::ScheduleWriter(sched::ScheduleOp schedule, loop::StageOp stage)
    : builder(
          ImplicitLocOpBuilder::atBlockEnd(stage.getLoc(), schedule.getBody())),
      stage(stage) {}

SmallVector<Type> ScheduleWriter::getLoopTypes(size_t count) {
  return SmallVector<Type>(count, builder.getType<sched::LoopHandleType>());
}

Handles ScheduleWriter::getLoops() {
  Value handle = sched::GetStageOp::create(builder, stage.getStageName());
  return sched::GetLoopsOp::create(
             builder, getLoopTypes(loop::getLoopsAround(stage).size()), handle,
             /*innermost=*/false)
      .getLoops();
}

Handles ScheduleWriter::split(Value loop, ArrayRef<int64_t> factors) {
  return sched::SplitOp::create(builder, getLoopTypes(factors.size() + 1), loop,
                                factors, /*into=*/false, sched::Tail::Guard)
      .getLoops();
}

Value ScheduleWriter::fuse(ArrayRef<Value> loops) {
  if (loops.size() == 1)
    return loops.front();
  return sched::FuseOp::create(builder, loops.front().getType(), loops);
}

void ScheduleWriter::reorder(ArrayRef<Value> loops) {
  sched::ReorderOp::create(builder, loops);
}

void ScheduleWriter::bind(Value loop, loop::LoopKind axis) {
  sched::BindOp::create(builder, loop, axis);
}

void ScheduleWriter::vectorize(Value loop) {
  sched::VectorizeOp::create(builder, loop);
}

void ScheduleWriter::parallel(Value loop) {
  sched::ParallelOp::create(builder, loop);
}
