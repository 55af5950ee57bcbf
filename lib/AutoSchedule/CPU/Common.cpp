//===- Common.cpp - What the rules for the CPU have in common -------------===//

#include "Common.h"

#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using cpu::Axes;
using loop::StageOp;

constexpr int64_t kIterationsPerLoad = 4;

int64_t cpu::getLength(StageOp stage, ArrayRef<size_t> axes) {
  SmallVector<loop::Axis> all = stage.getAxes();
  Expr length = product(
      llvm::map_to_vector(axes, [&](size_t axis) { return all[axis].extent; }));
  return length.hasOverflowed() ? INT64_MAX
                                : length.asConstant().value_or(INT64_MAX);
}

Axes cpu::getAllAxes(StageOp stage) {
  return llvm::to_vector(llvm::seq(stage.getReduces().size()));
}

std::optional<Axes> cpu::getOutputAxes(StageOp stage) {
  Axes axes = llvm::filter_to_vector(getAllAxes(stage), [&](size_t axis) {
    return !stage.getReduces()[axis];
  });
  auto isFree = [&](size_t axis) { return isIndependent(stage, axis); };
  return llvm::all_of(axes, isFree) ? std::optional(axes) : std::nullopt;
}

Axes cpu::getReduceAxes(StageOp stage) {
  return llvm::filter_to_vector(
      getAllAxes(stage), [&](size_t axis) { return stage.getReduces()[axis]; });
}

SmallVector<Access> cpu::getInputs(StageOp stage) {
  llvm::SetVector<Value> outputs = getWrittenBuffers(stage);
  return llvm::filter_to_vector(
      collectAccesses(stage), [&](const Access &access) {
        return !outputs.contains(access.buffer) &&
               stage.getRegion().isAncestor(access.op->getParentRegion());
      });
}

std::optional<size_t> cpu::findAxis(const Access &access, int64_t stride) {
  StageOp stage = access.getStage();
  for (size_t axis : getAllAxes(stage))
    if (getLength(stage, axis) > 1 && getStride(access, axis) == Expr(stride))
      return axis;
  return std::nullopt;
}

std::optional<size_t> cpu::findOutputAxis(StageOp stage, int64_t stride) {
  for (const Access &access : collectAccesses(stage))
    if (access.isWrite)
      return findAxis(access, stride);
  return std::nullopt;
}

Axes cpu::takeContiguousAxes(StageOp stage, size_t axis, Axes &candidates,
                             int64_t enough) {
  SmallVector<Access> accesses = collectAccesses(stage);
  SmallVector<loop::Axis> axes = stage.getAxes();
  // Any other use of a fused axis would cost a division for each lane.
  auto onlyIndexes = [&](size_t one) {
    return llvm::all_of(stage.getBody()->getArgument(one).getUsers(),
                        llvm::IsaPred<loop::LoadOp, loop::StoreOp>);
  };
  Axes contiguous{axis};
  auto continues = [&](size_t outer) {
    return getLength(stage, contiguous) <= enough && onlyIndexes(outer) &&
           axes[outer].extent != Expr(1) &&
           llvm::all_of(accesses, [&](const Access &access) {
             std::optional<Expr> stride = getStride(access, contiguous.front());
             return stride && getStride(access, outer) ==
                                  *stride * axes[contiguous.front()].extent;
           });
  };
  llvm::erase(candidates, axis);
  while (onlyIndexes(axis)) {
    size_t *outer = llvm::find_if(candidates, continues);
    if (outer == candidates.end())
      break;
    contiguous.insert(contiguous.begin(), *outer);
    candidates.erase(outer);
  }
  return contiguous;
}

int64_t cpu::getLanes(StageOp stage, const HostCpu &cpu) {
  constexpr int64_t kRegisters = 4;
  int64_t widest = 1;
  // Only a reduction's inputs set the width: a wider output, such as the index
  // of an argmax, does not lengthen the dependence chain.
  for (const Access &input :
       stage.isReduction() ? getInputs(stage) : collectAccesses(stage))
    widest = std::max(widest, loop::getPackedBytes(input.type));
  int64_t lanes = kRegisters * cpu.vectorBytes / widest;
  // All accumulators must still fit the registers.
  int64_t accumulatorBytes = 0;
  for (Value output : getWrittenBuffers(stage))
    accumulatorBytes += loop::getPackedBytes(getElementTypeOrSelf(output));
  if (stage.isReduction() && accumulatorBytes > 0)
    lanes = std::min(lanes,
                     cpu.vectorRegisters * cpu.vectorBytes / accumulatorBytes);
  return std::clamp<int64_t>(llvm::bit_floor<uint64_t>(lanes), 1, kMaxLanes);
}

void cpu::vectorizeBy(Value loop, int64_t lanes, ScheduleWriter &writer) {
  writer.vectorize(writer.split(loop, lanes).back());
}

void cpu::parallelize(StageOp stage, ArrayRef<Value> loops,
                      ScheduleWriter &writer) {
  if (!loops.empty() && getLength(stage, getAllAxes(stage)) > kTaskPoints)
    writer.parallel(writer.fuseSome(loops));
}

void cpu::reduceInRegisters(StageOp stage, ArrayRef<Value> loops, size_t axis,
                            int64_t lanes, ScheduleWriter &writer,
                            const Window &window) {
  Axes batch = llvm::filter_to_vector(getAllAxes(stage), [&](size_t other) {
    return other != axis && !stage.getReduces()[other];
  });
  Handles parts = writer.split(loops[axis], lanes);
  Handles tasks = pick(loops, batch);
  Axes reduced = getReduceAxes(stage);
  Handles reduceLoops = pick(loops, reduced);
  Handles inRow;
  // Where an input is contiguous along the reduction and strided across the
  // lanes, each lane loads a few consecutive iterations at once.
  if (llvm::any_of(getInputs(stage), [&](const Access &input) {
        return !llvm::is_contained(window.packed, input.op) &&
               findAxis(input) == reduced.back() &&
               getAxesOf(input).contains(axis);
      })) {
    Handles cut = writer.split(reduceLoops.back(), kIterationsPerLoad);
    reduceLoops.back() = cut[0];
    inRow.push_back(cut[1]);
  }
  writer.reorder(join(tasks, parts[0], reduceLoops, parts[1], inRow));
  if (window.epilogue) {
    Value moved = writer.getStage(window.epilogue);
    writer.reverseComputeAt(moved, parts[0]);
    writer.vectorize(writer.getLoops(moved, 1).front());
  }
  if (window.isUnrolled && inRow.empty())
    writer.unroll(reduceLoops.back());
  writer.vectorize(parts[1]);
  for (Value loop : inRow)
    writer.vectorize(loop);
  // Fusing costs a division in each iteration.
  if (window.isUnrolled && batch.size() > 1 &&
      getLength(stage, ArrayRef(batch).drop_back()) >= kFewRows)
    tasks.pop_back();
  if (getLength(stage, batch) < kFewRows)
    tasks.push_back(parts[0]);
  parallelize(stage, tasks, writer);
}
