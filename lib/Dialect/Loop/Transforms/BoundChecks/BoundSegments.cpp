//===- BoundSegments.cpp - A segment becomes a guard ----------------------===//
//
// A stage that reduces a segment visits the whole buffer under a mask. Its
// bounds move out of every loop that does not change them, and the mask into
// its domain:
//
//   for b, ro, ri                          for b
//     stage                                  first, last = bounds(b)
//       first, last = bounds(b)      =>      for ro, ri
//       s = if (first <= r < last) ...         stage where (first <= r < last)
//
// With `r = ro * 32 + ri`, `loop-partition` then runs ro from `first floordiv
// 32` only, and peels the two tiles that hold the segment's ends.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"
#include "selvage/Analysis/Memory/Access.h"
#include "selvage/Analysis/Reduction/Segment.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Remarks.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"

namespace selvage::loop {
#define GEN_PASS_DEF_BOUNDSEGMENTSPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;

static bool isKnownBefore(const Expr &expr, ForOp loop) {
  return llvm::none_of(expr.getValues(),
                       [&](Value it) { return isDefinedInside(it, loop); });
}

/// Whether `op`, of `stage`, gives the same before `loop` if its operands do.
static bool isInvariant(Operation *op, StageOp stage, ForOp loop) {
  llvm::SetVector<Value> written = getWrittenBuffers(loop);
  WalkResult walk = op->walk([&](Operation *user) -> WalkResult {
    return success(llvm::all_of(user->getOperands(), [&](Value operand) {
      if (isa<MemRefType>(operand.getType()))
        return !isDefinedInside(operand, loop) &&
               !written.contains(getRootBuffer(operand));
      if (llvm::is_contained(stage.getBody()->getArguments(), operand))
        return isKnownBefore(resolveAxes(Expr::of(operand)), loop);
      return isDefinedInside(operand, stage) || !isDefinedInside(operand, loop);
    }));
  });
  return !walk.wasInterrupted();
}

/// The outermost loop that `ops` can be moved out of, or null.
static ForOp findOutermost(ArrayRef<Operation *> ops, StageOp stage) {
  ForOp outermost;
  SmallVector<ForOp> loops = getLoopsAround(stage);
  for (ForOp loop : llvm::reverse(loops)) {
    if (loop->getParentOfType<KernelOp>() !=
            stage->getParentOfType<KernelOp>() ||
        !llvm::all_of(
            ops, [&](Operation *op) { return isInvariant(op, stage, loop); }))
      break;
    outermost = loop;
  }
  return outermost;
}

/// Where these fail before `loop`, no iteration of `stage` reads the bounds.
static SmallVector<Condition> getGuards(StageOp stage, ForOp loop) {
  SmallVector<Condition> guards = stage.getDomain();
  for (const Axis &axis : stage.getAxes())
    guards.push_back(Condition::gt(axis.extent, 0));
  llvm::erase_if(guards, [&](const Condition &it) {
    return !isKnownBefore(it.expr, loop);
  });
  return dropImplied(guards, Facts::at(loop));
}

static void hoistBounds(const Segment &segment, ArrayRef<Operation *> ops,
                        StageOp stage, ForOp loop) {
  ImplicitLocOpBuilder builder(stage.getLoc(), loop);
  SmallVector<Condition> guards = getGuards(stage, loop);
  Value zero = arith::ConstantIndexOp::create(builder, 0);
  auto branch = IfOp::create(builder, guards, /*withElse=*/true,
                             TypeRange{zero.getType(), zero.getType()});
  branch.getElseBlock()->getTerminator()->setOperands({zero, zero});
  Operation *end = branch.getThenBlock()->getTerminator();

  builder.setInsertionPoint(end);
  IRMapping copies;
  for (auto [index, axis] :
       llvm::zip_equal(stage.getBody()->getArguments(), stage.getAxes()))
    if (isKnownBefore(axis.binding, loop))
      copies.map(index, IndexOp::create(builder, axis.binding));
  for (Operation *op : ops)
    builder.clone(*op, copies);

  builder.setInsertionPoint(loop);
  for (auto [position, bound] :
       llvm::enumerate(SmallVector<Value>{segment.first, segment.last})) {
    end->insertOperands(position,
                        copies.lookup(bound).getDefiningOp()->getOperand(0));
    bound.replaceAllUsesWith(buildClamp(builder, stage.getLoc(),
                                        branch.getResult(position),
                                        *getClampLimit(bound)));
  }
  if (guards.empty())
    inlineBranch(branch, branch.getThenBlock());
}

static void boundSegment(StageOp stage) {
  std::optional<Segment> segment = Segment::of(stage);
  if (!segment || stage.hasInit())
    return;
  SmallVector<Operation *> ops = getSliceInBlock(
      {segment->first.getDefiningOp(), segment->last.getDefiningOp()});
  ForOp loop = findOutermost(ops, stage);
  if (auto note = loop::remark(stage, "guard"))
    note << ("the bounds of the segment of '" + stage.getStageName() +
             "' are read " +
             (loop ? "once, before loop '" + loop.getLoopName().str() + "'"
                   : "in each iteration"))
                .str();
  if (!loop)
    return;

  hoistBounds(*segment, ops, stage, loop);
  SmallVector<Condition> where = stage.getConditions();
  for (const Condition &condition : segment->mask.getConditions())
    where.push_back(condition.with(resolveAxes(condition.expr)));
  stage.setConditions(where);
  inlineBranch(segment->mask, segment->mask.getThenBlock());
  for (Operation *op : llvm::reverse(ops))
    if (op->use_empty())
      op->erase();
  guardStage(stage);
}

namespace {
struct BoundSegmentsPass
    : loop::impl::BoundSegmentsPassBase<BoundSegmentsPass> {
  void runOnOperation() override { getOperation().walk(boundSegment); }
};
} // namespace
