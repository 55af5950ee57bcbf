//===- Permute.cpp - A stage's axes and outputs in another order ----------===//
//
// `permute [0, 2, 3, 1]` of `B[n, c, h, w] = f(A[n, c, h, w])` over 2 x 3 x 5 x
// 7 leaves loops over n, h, w and c. If B is an intermediate it becomes
// `B[n, h, w, c]`, of 2 x 5 x 7 x 3, for all its readers.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessPatterns.h"

#include "selvage/Analysis/Reduction/Reduction.h"
#include "selvage/Dialect/Sched/Primitives/Restate.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// Sorts the dimensions of the buffer that `store` fills by their axes.
static void followAxes(StoreOp store) {
  auto alloc = store.getBuffer().getDefiningOp<AllocOp>();
  if (!alloc || !isReshapable(alloc))
    return;
  Exprs pattern = getPattern(store);
  auto order = llvm::to_vector(llvm::seq(pattern.size()));
  llvm::sort(order, [&](size_t a, size_t b) {
    auto getAxis = [&](size_t dim) {
      llvm::SetVector<int64_t> axes = getVariables(pattern[dim]);
      return axes.empty() ? -1 : axes.back();
    };
    return std::pair(getAxis(a), a) < std::pair(getAxis(b), b);
  });
  if (llvm::is_sorted(order))
    return;
  auto reorder = [&](ArrayRef<Expr> exprs) {
    return llvm::map_to_vector(order, [&](size_t dim) { return exprs[dim]; });
  };
  OpBuilder builder(alloc);
  Value permuted = AllocOp::create(
      builder, alloc.getLoc(), alloc.getBufferName(),
      alloc.getType().getElementType(), reorder(alloc.getSizes()));
  for (Operation *access : findAccessOps(alloc))
    retarget(access, permuted, reorder(getElement(access)));
  eraseUnusedBuffer(alloc);
}

LogicalResult Restater::permute(StageOp stage, ArrayRef<int64_t> order,
                                Location loc) {
  Refuser refuse(loc, "permute " + describe(stage));
  SmallVector<Axis> old = stage.getAxes();
  if (!std::ranges::is_permutation(order,
                                   llvm::to_vector(llvm::seq(std::ssize(old)))))
    return refuse("the list must name each of its " + Twine(old.size()) +
                  " axes once, counted from 0");
  if (failed(checkRestatable(stage, refuse)))
    return failure();
  FailureOr<SmallVector<Accumulator>> outputs = findAccumulators(stage);
  if (failed(outputs))
    return refuse("its iterations may depend on each other; use "
                  "'sched.reorder'",
                  stage.getLoc(), "the stage is here");
  if (!llvm::is_sorted(llvm::filter_to_vector(
          order, [&](int64_t axis) { return old[axis].reduces; }))) {
    FailureOr<Reduction> reduction = Reduction::recognize(stage);
    if (failed(reduction) || !reduction->isOrderFree())
      return refuse("its result depends on the order of the axes that reduce",
                    stage.getLoc(), "the stage is here");
  }

  SmallVector<Axis> axes;
  Exprs point(old.size());
  for (int64_t axis : order) {
    point[axis] = Expr::variable(std::ssize(axes));
    axes.push_back(old[axis]);
  }
  setAxes(stage, axes,
          [&](Operation *, const Expr &expr) { return evaluate(expr, point); });
  for (const Accumulator &output : *outputs)
    followAxes(output.store);
  return success();
}

LogicalResult sched::apply(PermuteOp op, Handles &handles) {
  return Restater(handles).permute(handles.getStage(op.getStage()),
                                   op.getOrder(), op.getLoc());
}
