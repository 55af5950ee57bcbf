//===- Layouts.cpp - The order of an intermediate's dimensions ------------===//
//
// Front ends write `[n, c, h, w]`. With the channels last, a vector of outputs
// is contiguous whatever the image's width, stride or padding, and so is the
// next convolution's K. Arguments and results keep their order.
//
//   conv   Y[n, f, h, w] += X[n, c, h + y, w + x] * W[f, c, y, x]
//   relu   R[n, f, h, w] = max(Y[n, f, h, w], 0)
//
// Y becomes Y[n, h, w, f], and then R becomes R[n, h, w, f].
//
//===----------------------------------------------------------------------===//

#include "Planner.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::autoschedule;
using loop::StageOp;
using Order = SmallVector<int64_t>;

static bool usesAxis(const Expr &index, int64_t axis) {
  return index.uses(*Expr::variable(axis).asAtom());
}

/// Sorts the axes by the last dimension of `pattern` that each indexes, with
/// the reduce axes after the others. An axis that indexes none goes last among
/// its kind, or first if its extent is 1.
static Order followInput(StageOp stage, ArrayRef<Expr> pattern) {
  SmallVector<loop::Axis> axes = stage.getAxes();
  auto getRank = [&](int64_t axis) {
    int64_t rank = axes[axis].extent == Expr(1) ? -1 : std::ssize(pattern);
    for (auto [dim, index] : llvm::enumerate(pattern))
      if (usesAxis(index, axis))
        rank = static_cast<int64_t>(dim);
    return std::tuple(axes[axis].reduces, rank, axis);
  };
  Order order = llvm::to_vector(llvm::seq(std::ssize(axes)));
  llvm::sort(order,
             [&](int64_t a, int64_t b) { return getRank(a) < getRank(b); });
  return order;
}

/// The load of `stage` from one of `buffers` that moves with the most axes.
static Operation *findMainInput(StageOp stage, const DenseSet<Value> &buffers) {
  Operation *main = nullptr;
  size_t most = 0;
  for (const Access &access : collectAccesses(stage))
    if (buffers.contains(access.buffer) && getAxesOf(access).size() > most) {
      main = access.op;
      most = getAxesOf(access).size();
    }
  return main;
}

/// The axes that pick a convolution's filter, where they are not the last of
/// its output already.
static std::optional<Contraction::Axes> findFeatures(StageOp stage) {
  FailureOr<Contraction> found = Contraction::recognize(stage);
  if (failed(found))
    return std::nullopt;
  // N holds the output's last dimension. If a window slides along an axis of N,
  // then N is the image, and the batch and M pick the filter.
  for (const Access &access : collectAccesses(stage)) {
    for (const Expr &index : access.indices) {
      SmallVector<size_t> axes = getAxesOf(index, stage);
      auto usesOneOf = [&](ArrayRef<unsigned> some) {
        return llvm::any_of(
            axes, [&](size_t axis) { return llvm::is_contained(some, axis); });
      };
      if (usesOneOf(found->columns) && usesOneOf(found->depth))
        return llvm::to_vector(
            llvm::concat<unsigned>(found->batch, found->rows));
    }
  }
  return std::nullopt;
}

/// Whether the output of `stage` can take `order`, and no reader would have to
/// divide more to find an element.
static bool suitsReaders(StageOp stage, ArrayRef<int64_t> order,
                         const Planner &planner) {
  if (!StageGraph::isIntermediate(stage))
    return false;
  for (const Access &store : collectAccesses(stage)) {
    if (!store.isWrite)
      continue;
    SmallVector<Expr> stored = planner.restater.getPlainPattern(store.op);
    SmallVector<Expr> sizes = loop::getSizes(store.buffer);
    auto reorder = [&](ArrayRef<Expr> exprs) {
      SmallVector<Expr> reordered;
      for (int64_t axis : order)
        for (auto [index, expr] : llvm::zip_equal(stored, exprs))
          if (usesAxis(index, axis))
            reordered.push_back(expr);
      return reordered;
    };
    for (Operation *read : findAccessOps(store.buffer)) {
      SmallVector<Expr> wanted = planner.restater.getPlainPattern(read);
      if (!planner.graph.isFree(read->getParentOfType<StageOp>()) ||
          countDivisions(
              planner.getOffset(read, reorder(wanted), reorder(sizes))) >
              countDivisions(planner.getOffset(read, wanted, sizes)))
        return false;
    }
  }
  return true;
}

void autoschedule::chooseLayouts(Planner &planner) {
  DenseSet<Value> permuted;
  for (StageOp stage : planner.getFreeStages()) {
    if (llvm::any_of(getWrittenBuffers(stage), [&](Value output) {
          return planner.constants.contains(output);
        }))
      continue;
    std::optional<Contraction::Axes> features = findFeatures(stage);
    Operation *input = findMainInput(stage, permuted);
    if (!features && (!input || findMatmul(stage)))
      continue;
    Order order =
        input ? followInput(stage, planner.restater.getPlainPattern(input))
              : llvm::to_vector(llvm::seq(std::ssize(stage.getReduces())));
    auto getKind = [&](int64_t axis) {
      return stage.getReduces()[axis]
                 ? 2
                 : features && llvm::is_contained(*features, axis);
    };
    Order outputs, reduced;
    for (int kind : {0, 1, 2})
      for (int64_t axis : order)
        if (getKind(axis) == kind)
          (kind == 2 ? reduced : outputs).push_back(axis);
    // Only a sum of products is worth reducing in another order.
    if (!features)
      llvm::sort(reduced);
    Order stored = followInput(
        stage,
        planner.restater.getPlainPattern(
            llvm::find_if(collectAccesses(stage), std::mem_fn(&Access::isWrite))
                ->op));
    stored.truncate(outputs.size());
    auto getLong = [&](const Order &axes) {
      return llvm::filter_to_vector(axes, [&](int64_t axis) {
        return stage.getAxes()[axis].extent != Expr(1);
      });
    };
    bool changesOutput = getLong(outputs) != getLong(stored) &&
                         suitsReaders(stage, outputs, planner);
    if (!changesOutput)
      outputs = stored;
    order = llvm::to_vector(llvm::concat<int64_t>(outputs, reduced));
    if ((changesOutput || !llvm::is_sorted(reduced)) &&
        planner.permute(stage, order) && changesOutput)
      permuted.insert_range(getWrittenBuffers(stage));
  }
}
