//===- SegmentReduction.cpp - Segment sums, bags and sparse rows ----------===//

#include "selvage/Analysis/Reduction/SegmentReduction.h"

#include "selvage/Analysis/Threads/Placement.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using llvm::createStringError;
using Neighbour = SegmentReduction::Neighbour;

/// A lane loads at most so many vectors of one input at a time.
constexpr int64_t kMaxVectorsInRun = 4;

bool selvage::runsAlong(const Access &access, unsigned axis,
                        const DenseSet<Value> &varying) {
  std::optional<Atom> index =
      access.getStage().getAxes()[axis].binding.asAtom();
  auto line = access.getOffset().asLinearIn(index->getValue());
  return line && line->first == 1 &&
         llvm::none_of(line->second.getValues(),
                       [&](Value it) { return varying.contains(it); });
}

Expr SegmentReduction::count(ArrayRef<unsigned> axes) const {
  return product(
      llvm::map_to_vector(axes, [&](unsigned axis) { return extents[axis]; }));
}

StageOp SegmentReduction::cloneUnmasked(IRMapping &copies) const {
  OpBuilder builder(stage->getContext());
  builder.setInsertionPointAfter(stage);
  auto copy = cast<StageOp>(builder.clone(*stage, copies));
  auto mask = cast<IfOp>(copies.lookup(IfOp(segment.mask).getOperation()));
  inlineBranch(mask, mask.getThenBlock());
  return copy;
}

/// The axis of `stage` that `index`, of its body, is.
static std::optional<unsigned> findAxis(const Expr &index, StageOp stage) {
  for (BlockArgument axis : stage.getBody()->getArguments())
    if (index == Expr::of(Value(axis)))
      return axis.getArgNumber();
  return std::nullopt;
}

/// Whether `stage` stands alone in loops that are its axes, always runs, and
/// computes on scalars.
static bool isPlain(StageOp stage) {
  SmallVector<ForOp> loops = getLoopsAround(stage);
  auto isOwn = [&](ForOp loop, const Axis &axis) {
    return axis.binding == Expr::of(Value(loop.getIndex())) &&
           !dependsOnMemory(axis.extent) &&
           llvm::none_of(axis.extent.getValues(), ForOp::ofIndex) &&
           Facts::at(loops.front()).getRange(axis.extent).lower >= 0;
  };
  WalkResult walk = stage.walk([](Operation *op) -> WalkResult {
    return failure(
        isa<ForOp, AllocOp>(op) ||
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<ShapedType>) ||
        llvm::any_of(op->getOperandTypes(), llvm::IsaPred<VectorType>));
  });
  return llvm::equal(loops, stage.getAxes(), isOwn) &&
         stage.getConditions().empty() && !walk.wasInterrupted();
}

/// Pairs the axes by which `access`, of `own`, and `update` name one element.
static bool pairAxes(Operation *access, StoreOp update, Neighbour &own) {
  StageOp reduction = update->getParentOfType<StageOp>();
  if (access->getParentOp() != own.stage ||
      !llvm::is_contained(access->getOperands(), update.getBuffer()))
    return false;
  for (auto [index, theirs, size] :
       llvm::zip_equal(cast<IndexedOp>(access).getContents().exprs,
                       update.getIndices(), getSizes(update.getBuffer()))) {
    if (size == 1 || (index.asConstant() && index == theirs))
      continue;
    std::optional<unsigned> axis = findAxis(index, own.stage),
                            other = findAxis(theirs, reduction);
    if (!axis || !other || own.axes[*axis].value_or(*other) != *other)
      return false;
    own.axes[*axis] = other;
  }
  return true;
}

/// Nothing unless each point of `stage` touches the outputs of just one point
/// of the reduction.
static std::optional<Neighbour> matchNeighbour(StageOp stage,
                                               const SegmentReduction &found) {
  if (!isPlain(stage) || stage.isReduction() || stage.hasInit() ||
      failed(findAccumulators(stage)))
    return std::nullopt;
  SmallVector<Axis> axes = stage.getAxes();
  Neighbour own{stage, SegmentReduction::AxisMap(axes.size())};
  StageOp reduction = found.stage;
  for (StoreOp update : reduction.getBody()->getOps<StoreOp>())
    for (const Access &access : collectAccesses(stage))
      if (access.buffer == getRootBuffer(update.getBuffer()) &&
          !pairAxes(access.op, update, own))
        return std::nullopt;

  Facts facts = Facts::at(getRoot(stage));
  for (auto [axis, other] : llvm::zip_equal(axes, own.axes))
    if (!facts.proves(
            Condition::eq(axis.extent, other ? found.extents[*other] : 1)))
      return std::nullopt;
  for (auto [axis, reduces] : llvm::enumerate(reduction.getReduces()))
    if (!reduces && found.extents[axis] != 1 &&
        llvm::count(own.axes, axis) != 1)
      return std::nullopt;
  return own;
}

static llvm::Error addNeighbours(SegmentReduction &found,
                                 ArrayRef<StageOp> before,
                                 ArrayRef<StageOp> after) {
  if (before.size() > 1 || after.size() > 1)
    return createStringError(
        "at most one stage may come before the reduction, and one after");
  llvm::SetVector<Value> outputs = getWrittenBuffers(found.stage);
  SmallVector<Access> earlier = collectAccesses(found.stage);
  for (StageOp stage : before) {
    SmallVector<Access> own = collectAccesses(stage);
    found.prologue = matchNeighbour(stage, found);
    if (!found.prologue || found.stage.hasInit() ||
        llvm::any_of(own, [&](const Access &access) {
          return access.isWrite != outputs.contains(access.buffer);
        }))
      return createStringError("stage '" + stage.getStageName() +
                               "' does not just set each of its outputs");
    earlier.append(own);
  }
  for (StageOp stage : after) {
    llvm::SetVector<Value> written = getWrittenBuffers(stage);
    found.epilogue = matchNeighbour(stage, found);
    if (!found.epilogue ||
        llvm::none_of(collectAccesses(stage), [&](const Access &access) {
          return outputs.contains(access.buffer);
        }))
      return createStringError("stage '" + stage.getStageName() +
                               "' does not read its outputs point by point");
    if (llvm::any_of(earlier, [&](const Access &access) {
          return written.contains(access.buffer) &&
                 !outputs.contains(access.buffer);
        }))
      return createStringError("stage '" + stage.getStageName() +
                               "' overwrites one of its inputs");
  }
  return llvm::Error::success();
}

namespace {
/// How the loads of the terms move along one axis.
struct Motion {
  Motion(const SegmentReduction &found, unsigned axis);

  /// The sizes of the elements that it loads one after another.
  SmallVector<int64_t> bytes;
  bool gathers = false;
};
} // namespace

Motion::Motion(const SegmentReduction &found, unsigned axis) {
  Block *body = StageOp(found.stage).getBody();
  DenseSet<Value> varying = findDerivedValues(*body, body->getArgument(axis));
  for (const Access &load : collectAccesses(found.segment.mask))
    if (runsAlong(load, axis, varying))
      bytes.push_back(getScalarBytes(load.type));
    else
      gathers |= varying.contains(load.op->getResult(0));
}

static int64_t findRunLength(ArrayRef<int64_t> bytes) {
  int64_t widest = *llvm::max_element(bytes), narrowest = widest;
  for (int64_t size : bytes)
    if (size * kMaxVectorsInRun >= widest)
      narrowest = std::min(narrowest, size);
  return std::max<int64_t>(kMaxAccessBytes / narrowest, 1);
}

static void assignAxes(SegmentReduction &found) {
  Block *body = found.stage.getBody();
  for (auto [axis, reduces] : llvm::enumerate(found.stage.getReduces())) {
    DenseSet<Value> varying = findDerivedValues(*body, body->getArgument(axis));
    if (varying.contains(found.segment.first) ||
        varying.contains(found.segment.last))
      found.segmentAxes.push_back(axis);
    else if (axis != found.jagged)
      (reduces ? found.innerAxes : found.outerAxes).push_back(axis);
  }

  auto isLong = [&](unsigned axis) { return found.extents[axis] != 1; };
  auto isRun = [&](unsigned axis) {
    return !Motion(found, axis).bytes.empty();
  };
  for (unsigned axis : llvm::make_filter_range(found.outerAxes, isLong))
    if (isRun(axis) ||
        (!isRun(found.jagged) && !(found.column && isRun(*found.column))))
      found.column = axis;
  llvm::erase(found.outerAxes, found.column);

  Motion motion(found, found.getVectorAxis());
  if (motion.bytes.empty())
    motion.bytes.push_back(
        getScalarBytes(found.segment.mask.getResultTypes().front()));
  found.runLength = findRunLength(motion.bytes);
  found.gathersLanes = motion.gathers;
  found.isPacked = dependsOnMemory(Expr::of(found.segment.first));
}

llvm::Expected<SegmentReduction>
SegmentReduction::recognize(ArrayRef<StageOp> stages) {
  const StageOp *key = llvm::find_if(stages, Segment::of);
  if (key == stages.end())
    return createStringError("no stage reduces a jagged loop");
  SegmentReduction found;
  StageOp stage = found.stage = *key;
  found.segment = *Segment::of(stage);
  if (!isPlain(stage))
    return createStringError("it must compute on scalars, outside any branch, "
                             "over extents that the launcher knows");
  for (const Axis &axis : stage.getAxes())
    found.extents.push_back(axis.extent);

  std::optional<unsigned> jagged = findAxis(found.segment.position, stage);
  Expr limit = found.segment.getLimit();
  Facts facts = Facts::at(getRoot(stage));
  if (!jagged || !stage.getReduces()[*jagged] ||
      getClampLimit(found.segment.first) != limit ||
      !(facts.getRange(limit).lower >= 0) ||
      !facts.proves(Condition::le(limit, found.extents[*jagged])))
    return createStringError(
        "its segments must lie along one axis that reduces");
  found.jagged = *jagged;
  assignAxes(found);
  if (llvm::any_of(found.segmentAxes,
                   [&](unsigned axis) { return stage.getReduces()[axis]; }))
    return createStringError("the bounds of a segment change as it is reduced");

  IRMapping copies;
  OwningOpRef<StageOp> unmasked = found.cloneUnmasked(copies);
  bool isKnown = succeeded(Reduction::recognize(*unmasked));
  unmasked = nullptr;
  if (!isKnown)
    return createStringError("its body is no known reduction");
  if (llvm::Error error = addNeighbours(found, {stages.begin(), key},
                                        {std::next(key), stages.end()}))
    return error;
  return found;
}
