//===- Split.cpp - split, and its three tails -----------------------------===//
//
// The old index becomes a mixed-radix number whose digits are the new loops.
// The tail says what happens where that is past the old extent. `i in 10` by 4
// gives `io in 3` and `ii in 4`:
//
//   tail           index                  last tile
//   guard          io * 4 + ii            8 9, and two iterations are skipped
//   shift_inward   min(io * 4, 6) + ii    6 7 8 9, of which 6 and 7 run again
//   round_up       io * 4 + ii            8 9 10 11, into a buffer of 12
//
// AlignedPeel.cpp has `aligned to`.
//
//===----------------------------------------------------------------------===//

#include "../Interpreter/LaterMarks.h"
#include "../Utils/AccessOrder.h"
#include "../Utils/AccessPatterns.h"
#include "../Utils/AlignedPeel.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

constexpr int64_t kMaxFactorProduct = int64_t{1} << 31;
constexpr size_t kMaxFactors = 15;

static LogicalResult checkFactors(SplitOp op, const Refuser &refuse) {
  ArrayRef<int64_t> factors = op.getFactors();
  if (factors.empty() || factors.size() > kMaxFactors)
    return refuse("it takes from 1 to " + Twine(kMaxFactors) + " factors");
  if (op.getNumResults() != factors.size() + 1)
    return refuse("it gives " + Twine(factors.size() + 1) + " loops, but " +
                  Twine(op.getNumResults()) + " are named");
  int64_t all = 1;
  for (int64_t factor : factors) {
    if (factor < 1)
      return refuse("a factor must be at least 1, not " + Twine(factor));
    if (factor > kMaxFactorProduct / all)
      return refuse("the product of the factors may be at most 2^31");
    all *= factor;
  }
  return success();
}

static std::string getSuffix(size_t position, size_t count) {
  if (position == 0)
    return "_outer";
  if (position + 1 == count)
    return "_inner";
  return count == 3 ? "_middle" : "_middle" + std::to_string(position);
}

/// Whether `read` sees the same value when its iteration of `loop` runs again:
/// the iteration has itself written the element, or nothing in `loop` writes it
/// afterwards.
static bool readsSameValueAgain(const Access &read, ForOp loop) {
  if (isPrivateTo(read.buffer, loop))
    return true;
  Accesses all = collectAccesses(loop);
  return llvm::any_of(
             all, [&](const Access &write) { return covers(write, read); }) ||
         llvm::none_of(all, [&](const Access &write) {
           return conflicts(write, read) && mayPrecede(read, write);
         });
}

/// Refuses unless an iteration of `loop` gives the same values when it runs
/// again.
static LogicalResult checkRepeatable(ForOp loop, const Refuser &refuse) {
  constexpr StringLiteral advice = "; use the default tail";
  llvm::SetVector<Value> stale = getWrittenBuffers(loop);
  for (StageOp stage : getStages(loop)) {
    ForOp initLoop = getInitLoop(stage);
    if (initLoop && initLoop->isAncestor(loop))
      return refuse(describe(stage) + " would count a term twice" + advice,
                    stage.getLoc(), "the reduction is here");
    Accesses accesses = collectAccesses(stage);
    std::ranges::rotate(accesses, llvm::find_if(accesses, isInInit));
    for (const Access &access : accesses) {
      if (access.isWrite)
        stale.remove(access.buffer);
      else if (stale.contains(access.buffer) ||
               !readsSameValueAgain(access, loop))
        return refuse(describe(access.buffer) + " is updated in place, so an " +
                          "iteration cannot run twice" + advice,
                      access.op->getLoc(), describe(access));
    }
  }
  return success();
}

/// Refuses unless the one stage in `loop` may compute more than is needed.
static LogicalResult checkRoundable(ForOp loop, const Refuser &refuse) {
  SmallVector<StageOp> stages = getStages(loop);
  if (stages.size() != 1)
    return refuse("'round_up' needs a loop of one stage; split before moving "
                  "others into it");
  StageOp stage = stages.front();
  if (failed(checkRepeatable(loop, refuse)))
    return failure();
  if (!isIdempotent(stage))
    return refuse("'round_up' needs a stage that writes each element at one "
                  "point; use the default tail");
  for (Value output : getWrittenBuffers(stage))
    if (isVisible(output))
      return refuse("'round_up' would write past the end of " +
                        describe(output) +
                        ", which is the caller's; use the default tail, or "
                        "'shift_inward'",
                    stage.getLoc(), "it is written here");
  return success();
}

/// Replaces `alloc` by the corner of a new buffer of `sizes`, which it gives.
static AllocOp enlarge(AllocOp alloc, ArrayRef<Expr> sizes) {
  OpBuilder builder(alloc);
  auto large = AllocOp::create(builder, alloc.getLoc(), alloc.getBufferName(),
                               alloc.getType().getElementType(), sizes,
                               alloc.getScope());
  large->setDiscardableAttrs(alloc->getDiscardableAttrDictionary());
  auto corner = ViewOp::create(
      builder, alloc.getLoc(), large,
      llvm::map_to_vector(llvm::seq(std::ssize(sizes)), Expr::variable),
      alloc.getSizes());
  alloc.getBuffer().replaceAllUsesWith(corner);
  alloc.erase();
  return large;
}

/// Lets `axis` of `stage` run to `extent`. Its surplus points compute what the
/// last true one does, so they read nothing that is not there.
static void extendAxis(StageOp stage, size_t axis, const Expr &extent) {
  SmallVector<Axis> axes = stage.getAxes();
  Expr last = axes[axis].extent - 1;
  axes[axis].extent = extent;
  stage.setAxes(axes);

  llvm::SmallDenseSet<Value> enlarged;
  for (Value output : getWrittenBuffers(stage)) {
    Exprs sizes = getSizes(output);
    Exprs pattern = getPattern(getStores(stage, output).front());
    for (auto [size, index] : llvm::zip_equal(sizes, pattern))
      if (index == Expr::variable(static_cast<int64_t>(axis)))
        size = extent;
    enlarged.insert(enlarge(output.getDefiningOp<AllocOp>(), sizes));
  }
  SmallVector<std::pair<Access, Exprs>, 0> own;
  for (const Access &access : collectAccesses(stage))
    if (enlarged.contains(access.buffer))
      own.emplace_back(access, getElement(access.op));
  for (Region &region : stage->getRegions())
    if (!region.empty())
      replaceIndex(region.getArgument(axis),
                   min(Expr::of(Value(region.getArgument(axis))), last));
  for (const auto &[access, element] : own)
    retarget(access.op, access.buffer, element);
  eraseDeadOps(stage);
}

/// The axis of `stage` that `loop` runs over whole, if the outputs can grow.
static std::optional<size_t> findGrowingAxis(StageOp stage, ForOp loop) {
  for (Value output : getWrittenBuffers(stage))
    if (!fillsBuffer(stage, output))
      return std::nullopt;
  for (auto [position, axis] : llvm::enumerate(stage.getAxes()))
    if (axis.binding == indexOf(loop) && axis.extent == loop.getExtent())
      return position;
  return std::nullopt;
}

/// Whether `stage` is a guest that may compute a larger box along `loop`: that
/// is one of its axes, and nothing was sized to the box as it is.
static bool canWidenBox(StageOp stage, ForOp loop) {
  ForOp host = getHost(stage);
  if (!host || !host->isProperAncestor(loop))
    return false;
  Neighbours neighbours(stage);
  Accesses near = neighbours.before;
  llvm::copy_if(neighbours.after, std::back_inserter(near),
                [](const Access &access) { return access.isWrite; });
  llvm::erase_if(near, [&](const Access &access) {
    return getRoot(access.op) != getRoot(stage);
  });
  return !findConflicting(near, collectAccesses(stage)) &&
         llvm::all_of(
             getWrittenBuffers(stage),
             [&](Value output) { return isPrivateTo(output, host); }) &&
         llvm::any_of(getBindings(stage), [&](const Expr &binding) {
           return isFixedWithin(binding - indexOf(loop), host);
         });
}

/// Lets `loop` run to `extent`, if there is room for what it then computes.
static bool roundUp(ForOp loop, const Expr &extent) {
  StageOp stage = getStages(loop).front();
  std::optional<size_t> axis = findGrowingAxis(stage, loop);
  if (axis)
    extendAxis(stage, *axis, extent);
  return axis || canWidenBox(stage, loop);
}

namespace {
/// The old loop in terms of the new ones.
struct OldIndex {
  Expr index;
  /// Which iterations of the new loops run.
  Conditions where;
};
} // namespace

static OldIndex shiftInward(SplitOp op, ForOp old, ArrayRef<Expr> indices,
                            ArrayRef<Expr> extents) {
  for (StageOp stage : getStages(old))
    kRepeats.mark(stage);
  Expr tile = product(extents.drop_front());
  Expr start = indices.front() * tile;
  Expr last = Facts::at(old).simplify(max(old.getExtent() - tile, 0));
  Expr index = min(start, last) + linearize(indices, extents) - start;
  OldIndex shifted{index, {Condition::lt(index, old.getExtent())}};
  // Two threads may not write one element, even with equal values.
  if (llvm::any_of(op.getLoops(), [&](Value loop) {
        return willRunConcurrently(loop, loop == op.getLoops().front());
      }))
    shifted.where.push_back(Condition::ge(index, start));
  return shifted;
}

LogicalResult sched::apply(SplitOp op, Handles &handles) {
  ForOp old = handles.getLoop(op.getLoop());
  Refuser refuse(op.getLoc(), "split " + describe(old));
  if (failed(checkFactors(op, refuse)) || failed(checkUnmarked(old, refuse)))
    return failure();

  FailureOr<PeelOffset> peel = findPeelOffset(op, handles, refuse);
  if (failed(peel))
    return failure();

  Expr extent = old.getExtent();
  Exprs extents(op.getFactors());
  extents.insert(op.getInto() ? extents.end() : extents.begin(),
                 ceilDiv(extent + peel->period - 1, product(extents)));
  bool isExact = peel->period == 1 &&
                 Facts::at(old).proves(Condition::eq(product(extents), extent));
  Tail tail = isExact ? Tail::Guard : op.getTail();
  if ((tail == Tail::ShiftInward && failed(checkRepeatable(old, refuse))) ||
      (tail == Tail::RoundUp && failed(checkRoundable(old, refuse))))
    return failure();
  markScheduled(old, op.getLoc());

  OpBuilder builder(old);
  Exprs indices;
  ForOp inner;
  for (auto [position, result] : llvm::enumerate(op.getLoops())) {
    inner = addLoopLike(builder, old,
                        old.getLoopName() + getSuffix(position, extents.size()),
                        extents[position]);
    indices.push_back(indexOf(inner));
    handles.define(result, inner);
  }
  OldIndex result{linearize(indices, extents) - peel->iterations, {}};
  if (tail == Tail::ShiftInward)
    result = shiftInward(op, old, indices, extents);
  else if (!isExact && (tail == Tail::Guard || !roundUp(old, product(extents))))
    result.where = {Condition::ge(result.index, 0),
                    Condition::lt(result.index, extent)};
  moveBody(old, inner);
  substitute(inner, old, result.index);
  for (StageOp stage : getStages(inner))
    restrict(stage, result.where);
  handles.erase(old);
  return success();
}
