//===- ScheduleWriter.cpp - Appending primitives to a schedule ------------===//

#include "ScheduleWriter.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using sched::SizeTest;

/// Each path through a schedule compiles its fusion group once more.
constexpr int64_t kMaxPaths = 12;

ScheduleWriter::ScheduleWriter(sched::ScheduleOp schedule, Location loc,
                               int64_t &paths)
    : builder(ImplicitLocOpBuilder::atBlockEnd(loc, schedule.getBody())),
      paths(paths), earlierPaths(paths) {}

Type ScheduleWriter::getStageType() {
  return builder.getType<sched::StageHandleType>();
}

SmallVector<Type> ScheduleWriter::getLoopTypes(size_t count) {
  return SmallVector<Type>(count, builder.getType<sched::LoopHandleType>());
}

Value ScheduleWriter::getStage(loop::StageOp stage) {
  claimed.insert(stage);
  return create<sched::GetStageOp>(stage.getStageName());
}

Handles ScheduleWriter::getLoops(loop::StageOp stage) {
  SmallVector<loop::Axis> axes = stage.getAxes();
  Value handle = getStage(stage);
  if (axes.empty())
    return {};
  Handles loops = create<sched::GetLoopsOp>(getLoopTypes(axes.size()), handle,
                                            /*innermost=*/false)
                      .getLoops();
  for (auto [loop, axis] : llvm::zip_equal(loops, axes))
    unknowns[loop] = std::ssize(axis.extent.getTerms());
  return loops;
}

Handles ScheduleWriter::getLoops(Value stage, size_t count) {
  if (count == 0)
    return {};
  return create<sched::GetLoopsOp>(getLoopTypes(count), stage,
                                   /*innermost=*/true)
      .getLoops();
}

Handles ScheduleWriter::split(Value loop, ArrayRef<int64_t> factors,
                              sched::Tail tail) {
  checkInvariant(!factors.empty() && loop,
                 "a rule splits a loop by some factor");
  Handles parts =
      create<sched::SplitOp>(getLoopTypes(factors.size() + 1), loop, factors,
                             /*into=*/false, tail)
          .getLoops();
  unknowns.try_emplace(parts.front(), countUnknowns(loop));
  return parts;
}

Handles ScheduleWriter::splitAlignedToOutput(Value loop,
                                             ArrayRef<int64_t> factors,
                                             Value stage) {
  Handles parts = split(loop, factors);
  auto op = parts.front().getDefiningOp<sched::SplitOp>();
  op.getStageMutable().assign(stage);
  op.setOutput(0);
  return parts;
}

Handles ScheduleWriter::splitAligned(Value loop, ArrayRef<int64_t> factors,
                                     Value stage, const Access &operand) {
  Handles parts = splitAlignedToOutput(loop, factors, stage);
  auto op = parts.front().getDefiningOp<sched::SplitOp>();
  if (auto load = dyn_cast<loop::LoadOp>(operand.op)) {
    op.removeOutputAttr();
    op.setInputAttr(load.getInputAttr());
    return parts;
  }
  llvm::SetVector<Value> outputs = getWrittenBuffers(operand.getStage());
  op.setOutput(llvm::find(outputs, operand.buffer) - outputs.begin());
  return parts;
}

Handles ScheduleWriter::splitInto(Value loop, ArrayRef<int64_t> factors) {
  return create<sched::SplitOp>(getLoopTypes(factors.size() + 1), loop, factors,
                                /*into=*/true, sched::Tail::Guard)
      .getLoops();
}

Value ScheduleWriter::fuse(ArrayRef<Value> loops) {
  checkInvariant(!loops.empty(), "a rule fuses at least one loop");
  if (loops.size() == 1)
    return loops.front();
  Value fused = create<sched::FuseOp>(loops.front().getType(), loops);
  unknowns.try_emplace(fused, countUnknowns(loops));
  return fused;
}

int64_t ScheduleWriter::countUnknowns(ArrayRef<Value> loops) const {
  int64_t count = 0;
  for (Value loop : loops)
    count += unknowns.lookup(loop);
  return count;
}

Value ScheduleWriter::fuseSome(ArrayRef<Value> &loops) {
  ArrayRef<Value> first = loops;
  while (first.size() > 1 && countUnknowns(first) > 2)
    first = first.drop_back();
  loops = loops.drop_front(first.size());
  return fuse(first);
}

Value ScheduleWriter::fuseInnerBlocks(ArrayRef<Value> loops) {
  ArrayRef<Value> inner = loops;
  while (inner.size() > 1 && countUnknowns(inner) > 2)
    inner = inner.drop_front();
  loops = loops.drop_back(inner.size());
  for (loop::LoopKind axis : {loop::LoopKind::BlockZ, loop::LoopKind::BlockY})
    if (!loops.empty())
      bind(fuseSome(loops), axis);
  return fuse(inner);
}

void ScheduleWriter::reorder(ArrayRef<Value> loops) {
  if (loops.size() > 1)
    create<sched::ReorderOp>(loops);
}

void ScheduleWriter::bind(Value loop, loop::LoopKind axis) {
  create<sched::BindOp>(loop, axis);
}

void ScheduleWriter::vectorize(Value loop) { create<sched::VectorizeOp>(loop); }

void ScheduleWriter::unroll(Value loop) { create<sched::UnrollOp>(loop); }

void ScheduleWriter::parallel(Value loop) { create<sched::ParallelOp>(loop); }

Value ScheduleWriter::cacheRead(Value stage, int64_t input, loop::Scope scope,
                                ArrayRef<Value> readers) {
  return create<sched::CacheReadOp>(getStageType(), stage, input, scope,
                                    readers);
}

Value ScheduleWriter::cacheWrite(Value stage, int64_t output,
                                 loop::Scope scope) {
  return create<sched::CacheWriteOp>(getStageType(), stage, output, scope);
}

Value ScheduleWriter::rfactor(Value loop) {
  return create<sched::RFactorOp>(getStageType(), loop);
}

void ScheduleWriter::computeAt(Value stage, Value loop) {
  create<sched::ComputeAtOp>(stage, loop);
}

void ScheduleWriter::reverseComputeAt(Value stage, Value loop) {
  create<sched::ReverseComputeAtOp>(stage, loop);
}

void ScheduleWriter::computeInline(Value stage) {
  create<sched::ComputeInlineOp>(stage);
}

void ScheduleWriter::setScope(Value stage, int64_t output, loop::Scope scope) {
  create<sched::SetScopeOp>(stage, output, scope);
}

void ScheduleWriter::when(ArrayRef<SizeTest> tests,
                          function_ref<void()> special,
                          function_ref<void()> general) {
  checkInvariant(!tests.empty(), "a fork tests some size");
  if (paths + earlierPaths > kMaxPaths)
    return general();
  paths += earlierPaths;
  auto fork = create<sched::WhenOp>(tests);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(&fork.getThenRegion().front());
  special();
  builder.setInsertionPointToEnd(&fork.getElseRegion().front());
  general();
}
