//===- Layout.cpp - storage_align, transform_layout and rolling_buffer ----===//
//
// Each leaves a request on a buffer. Whether it can be met depends on what the
// buffer shrinks to, and so is known only when the schedule ends.
//
//===----------------------------------------------------------------------===//

#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Sched/Finish/StoragePlan.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

constexpr int64_t kMaxAlignmentFactor = int64_t{1} << 20;
constexpr unsigned kMaxLayoutRank = 16;

/// The intermediate that `op` names.
template <typename OpType>
static FailureOr<loop::AllocOp> getIntermediate(OpType op, Handles &handles,
                                                const Refuser &refuse) {
  loop::StageOp stage = handles.getStage(op.getStage());
  FailureOr<Value> output =
      getOutput(stage, op.getOutputAttr().getInt(), refuse);
  if (failed(output))
    return failure();
  if (!isOwnedBySchedule(*output))
    return refuse(describe(*output) + " is not an intermediate, so its layout "
                                      "is fixed; use 'sched.cache_write'",
                  stage.getLoc(), "it is written here");
  return output->getDefiningOp<loop::AllocOp>();
}

static int64_t getStoredRank(loop::AllocOp alloc, const StoragePlan &plan) {
  return plan.layouts.empty() ? alloc.getType().getRank()
                              : plan.layouts.back().map.getNumResults();
}

LogicalResult sched::apply(StorageAlignOp op, Handles &handles) {
  Refuser refuse(op.getLoc(), "align the output of " +
                                  describe(handles.getStage(op.getStage())));
  FailureOr<loop::AllocOp> alloc = getIntermediate(op, handles, refuse);
  if (failed(alloc))
    return failure();
  StoragePlan plan = StoragePlan::of(*alloc);
  StoragePlan::Alignment wanted{op.getDimAttr().getInt(),
                                op.getFactorAttr().getInt(),
                                op.getOffsetAttr().getInt()};
  int64_t rank = getStoredRank(*alloc, plan);
  if (wanted.dim < 0 || wanted.dim >= rank - 1)
    return refuse("it has rank " + Twine(rank) + ", and only a dimension " +
                  "before the last has a stride that can be padded");
  if (wanted.factor < 1 || wanted.factor > kMaxAlignmentFactor ||
      wanted.offset < 0 || wanted.offset >= wanted.factor)
    return refuse("the factor must be from 1 to " + Twine(kMaxAlignmentFactor) +
                  ", and the offset from 0 to one less than the factor");
  if (llvm::any_of(plan.alignments, [&](const StoragePlan::Alignment &earlier) {
        return earlier.dim == wanted.dim;
      }))
    return refuse("dimension " + Twine(wanted.dim) + " is already aligned");
  plan.alignments.push_back(wanted);
  plan.attachTo(*alloc);
  return success();
}

static bool dividesByPositiveConstants(AffineMap map) {
  return llvm::all_of(map.getResults(), [](AffineExpr result) {
    WalkResult walk = result.walk([](AffineExpr part) {
      auto binary = dyn_cast<AffineBinaryOpExpr>(part);
      if (!binary || part.getKind() == AffineExprKind::Add ||
          part.getKind() == AffineExprKind::Mul)
        return WalkResult::advance();
      auto divisor = dyn_cast<AffineConstantExpr>(binary.getRHS());
      return WalkResult(success(divisor && divisor.getValue() > 0));
    });
    return !walk.wasInterrupted();
  });
}

LogicalResult sched::apply(TransformLayoutOp op, Handles &handles) {
  Refuser refuse(op.getLoc(), "change the layout of " +
                                  describe(handles.getStage(op.getStage())));
  FailureOr<loop::AllocOp> alloc = getIntermediate(op, handles, refuse);
  if (failed(alloc))
    return failure();
  StoragePlan plan = StoragePlan::of(*alloc);
  AffineMap map = op.getMap();
  int64_t rank = getStoredRank(*alloc, plan);
  if (map.getNumDims() != rank || map.getNumSymbols() != 0)
    return refuse("the map must take " + Twine(rank) +
                  " dimensions, and no symbol");
  if (map.getNumResults() > kMaxLayoutRank || !dividesByPositiveConstants(map))
    return refuse("the map may have at most " + Twine(kMaxLayoutRank) +
                  " results, and divide only by positive constants");
  if (!plan.alignments.empty())
    return refuse("it would undo an earlier 'sched.storage_align'; change the "
                  "layout first");
  plan.layouts.push_back({map, op.getLoc()});
  plan.attachTo(*alloc);
  return success();
}

LogicalResult sched::apply(RollingBufferOp op, Handles &handles) {
  Refuser refuse(op.getLoc(), "roll the output of " +
                                  describe(handles.getStage(op.getStage())));
  FailureOr<loop::AllocOp> alloc = getIntermediate(op, handles, refuse);
  if (failed(alloc))
    return failure();
  StoragePlan plan = StoragePlan::of(*alloc);
  plan.rolledAt = op.getLoc();
  plan.attachTo(*alloc);
  return success();
}
