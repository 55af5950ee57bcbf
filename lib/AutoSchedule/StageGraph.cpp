//===- StageGraph.cpp - The stages that are left to schedule --------------===//

#include "StageGraph.h"

#include "selvage/Analysis/Memory/Dependence.h"
#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::ForOp;
using loop::StageOp;

/// Whether `stage` stands as the import leaves one: alone in serial loops at
/// the top level, each of which is one of its axes.
static bool isUnscheduled(StageOp stage) {
  SmallVector<ForOp> loops = loop::getLoopsAround(stage);
  SmallVector<loop::Axis> axes = stage.getAxes();
  if (loops.size() != axes.size())
    return false;
  Operation *inner = stage;
  for (auto [loop, axis] : llvm::reverse(llvm::zip_equal(loops, axes))) {
    if (inner->getParentOp() != loop ||
        !llvm::hasSingleElement(*loop.getBody()) ||
        loop.getKind() != loop::LoopKind::Serial ||
        axis.binding != Expr::of(loop.getIndex()) ||
        axis.extent != loop.getExtent())
      return false;
    inner = loop;
  }
  return isa<func::FuncOp>(inner->getParentOp());
}

StageGraph::StageGraph(func::FuncOp function) {
  llvm::StringMap<unsigned> uses;
  function.walk([&](StageOp stage) {
    stages.push_back(stage);
    ++uses[stage.getStageName()];
  });
  for (StageOp stage : stages)
    if (uses[stage.getStageName()] == 1 && isUnscheduled(stage))
      free.insert(stage);
}

/// The stages that read, or write, `buffer`. Null stands for an access outside
/// any stage.
static llvm::SetVector<StageOp> findUsers(Value buffer, bool writers) {
  llvm::SetVector<StageOp> users;
  for (Operation *access : findAccessOps(buffer))
    if (isa<loop::StoreOp>(access) == writers)
      users.insert(access->getParentOfType<StageOp>());
  return users;
}

StageOp StageGraph::getProducer(Value buffer) {
  llvm::SetVector<StageOp> found = findUsers(buffer, /*writers=*/true);
  return found.size() == 1 ? found.front() : nullptr;
}

bool StageGraph::precedes(StageOp first, StageOp second) {
  return loop::getRoot(first)->isBeforeInBlock(loop::getRoot(second));
}

Stages StageGraph::getConsumers(StageOp stage) {
  llvm::SetVector<StageOp> found;
  for (Value output : getWrittenBuffers(stage))
    found.insert_range(findUsers(output, /*writers=*/false));
  found.remove(stage);
  found.remove(nullptr);
  Stages consumers(found.begin(), found.end());
  llvm::sort(consumers, precedes);
  return consumers;
}

bool StageGraph::isIntermediate(StageOp stage) {
  auto isLater = [&](StageOp reader) {
    return reader && !precedes(reader, stage);
  };
  return llvm::all_of(getWrittenBuffers(stage), [&](Value output) {
    return output.getDefiningOp<loop::AllocOp>() && !loop::isReturned(output) &&
           getProducer(output) == stage &&
           llvm::all_of(findUsers(output, /*writers=*/false), isLater);
  });
}

Expr autoschedule::countPoints(StageOp stage, bool withReduction) {
  Expr points = 1;
  for (const loop::Axis &axis : stage.getAxes())
    if (withReduction || !axis.reduces)
      points = points * axis.extent;
  return points;
}

std::optional<Contraction> autoschedule::findMatmul(StageOp stage) {
  FailureOr<Contraction> found = Contraction::recognize(stage);
  auto isLong = [&](ArrayRef<unsigned> axes) {
    return product(getExtents(stage, axes)).asConstant().value_or(2) > 1;
  };
  if (failed(found) || !isLong(found->rows) || !isLong(found->columns))
    return std::nullopt;
  return found;
}

SmallVector<size_t> autoschedule::getAxesOf(const Expr &expr, StageOp stage) {
  SmallVector<size_t> axes;
  for (auto [axis, loop] : llvm::enumerate(loop::getLoopsAround(stage)))
    if (expr.uses(loop.getIndex()))
      axes.push_back(axis);
  return axes;
}

llvm::SetVector<size_t> autoschedule::getAxesOf(const Access &access) {
  llvm::SetVector<size_t> axes;
  for (const Expr &index : access.indices)
    axes.insert_range(getAxesOf(index, access.getStage()));
  return axes;
}

std::optional<Expr> autoschedule::getStride(const Access &access, size_t axis) {
  StageOp stage = access.getStage();
  Expr offset = access.getOffset();
  if (llvm::any_of(offset.getValues(), [&](Value value) {
        return loop::isDefinedInside(value, stage);
      }))
    return std::nullopt;
  auto line = offset.asLinearIn(loop::getLoopsAround(stage)[axis].getIndex());
  return line ? std::optional(line->first) : std::nullopt;
}

bool autoschedule::isIndependent(StageOp stage, size_t axis) {
  SmallVector<ForOp> loops = loop::getLoopsAround(stage);
  ForOp loop = loops[axis];
  ForOp nest = loops.front();
  auto isInside = [&](Value value) {
    return loop::isDefinedInside(value, nest);
  };
  if (reducesOver(stage, loop.getIndex()) ||
      llvm::any_of(loop.getSymbols(), isInside))
    return false;
  Expr index = Expr::of(loop.getIndex());
  return llvm::none_of(collectConflicts(nest), [&](const Conflict &conflict) {
    return Overlap(conflict.first, conflict.second, nest)
        .mayDiffer(index, index);
  });
}

int64_t autoschedule::getWidestElement(StageOp stage) {
  int64_t widest = 1;
  for (const Access &access : collectAccesses(stage))
    widest = std::max(widest, loop::getPackedBytes(access.type));
  return widest;
}

bool autoschedule::readsEachOnce(StageOp consumer, Value buffer) {
  auto reads = llvm::filter_to_vector(
      collectAccesses(consumer),
      [&](const Access &access) { return access.buffer == buffer; });
  if (reads.empty() || reads.front().op->getParentOp() != consumer)
    return false;
  const Access &first = reads.front();
  for (auto [position, axis] : llvm::enumerate(consumer.getAxes()))
    if (axis.extent != 1 && getStride(first, position).value_or(0) == 0)
      return false;
  return llvm::all_of(
      reads, [&](const Access &read) { return read.indices == first.indices; });
}

StageOp StageGraph::findEpilogue(StageOp stage) const {
  Stages consumers = getConsumers(stage);
  if (consumers.size() != 1)
    return nullptr;
  StageOp next = consumers.front();
  return isFree(next) && !next.isReduction() && !next.hasInit() &&
                 readsEachOnce(next, getWrittenBuffers(stage).front())
             ? next
             : nullptr;
}

bool autoschedule::mayReduceRows(StageOp matmul) {
  constexpr int64_t kMaxN = 128, kMaxK = 512;
  std::optional<Contraction> found = findMatmul(matmul);
  auto count = [&](ArrayRef<unsigned> axes) {
    return product(getExtents(matmul, axes)).asConstant().value_or(INT64_MAX);
  };
  return found && !found->batch.empty() && found->depth.size() == 1 &&
         count(found->columns) <= kMaxN && count(found->depth) <= kMaxK;
}
