//===- Layout.cpp - The order and padding of a temporary's elements -------===//
//
// A layout applies to the buffer as it is stored, after it has shrunk, since a
// swizzle or a padded row is meant for the tile and not for the whole tensor.
//
// A 10 x 7 tile under `(i, j) -> (j floordiv 4, i, j mod 4)` is stored as 2 x
// 10 x 4. A 32 x 32 tile whose row stride is aligned to factor 32, offset 1 is
// stored as 32 x 33, which avoids bank conflicts down a column.
//
//===----------------------------------------------------------------------===//

#include "Storage.h"

#include "selvage/Dialect/Sched/Finish/StoragePlan.h"
#include "llvm/ADT/ScopeExit.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::sched;

static SmallVector<Expr> apply(AffineMap map, ArrayRef<Expr> indices) {
  return llvm::map_to_vector(map.getResults(), [&](AffineExpr result) {
    return Expr::of(result, indices);
  });
}

static bool isOneToOne(AffineMap map, ArrayRef<Expr> sizes, Facts facts) {
  if (map.isPermutation())
    return true;
  SmallVector<Expr> first;
  SmallVector<Expr> second;
  for (const Expr &size : sizes)
    for (SmallVector<Expr> *point : {&first, &second}) {
      point->push_back(Expr::variable(std::ssize(first) + std::ssize(second)));
      facts.assumeInRange(point->back(), size);
    }
  for (auto [one, other] : llvm::zip(apply(map, first), apply(map, second)))
    facts.assume(Condition::eq(one, other));
  return llvm::all_of(llvm::zip(first, second), [&](const auto &pair) {
    return facts.excludes(Condition::lt(std::get<0>(pair), std::get<1>(pair)));
  });
}

/// The range of each result of `map` over a box of `sizes`.
static SmallVector<Bounds> getImage(AffineMap map, ArrayRef<Expr> sizes,
                                    Operation *user) {
  OpBuilder builder(user);
  auto box = loop::ForOp::create(builder, user->getLoc(), "box", Expr(1));
  llvm::scope_exit erase([&] { box.erase(); });
  loop::ForOp inner = box;
  SmallVector<Expr> point;
  Facts facts;
  for (const Expr &size : sizes) {
    builder.setInsertionPointToStart(inner.getBody());
    inner = loop::ForOp::create(builder, user->getLoc(), "d", size);
    facts.enter(inner.getRegion());
    point.push_back(Expr::of(inner.getIndex()));
  }
  return llvm::map_to_vector(apply(map, point), [&](const Expr &result) {
    return getBounds(
        result,
        [&](Value value) { return llvm::is_contained(point, Expr::of(value)); },
        facts);
  });
}

static std::string formatSizes(ArrayRef<Expr> sizes) {
  return llvm::join(
      llvm::map_range(sizes, [](const Expr &size) { return size.str(); }),
      " x ");
}

static LogicalResult applyMap(AffineMap map, Location loc, loop::AllocOp alloc,
                              Operation *user, Shape &shape) {
  if (!isOneToOne(map, shape.sizes, Facts::at(user)))
    return emitError(loc) << "the layout may give two of the "
                          << formatSizes(shape.sizes) << " elements of '"
                          << alloc.getBufferName() << "' one place";
  SmallVector<Bounds> image = getImage(map, shape.sizes, user);
  for (SmallVector<Expr> &indices : shape.indices)
    indices = apply(map, indices);
  shape.sizes.clear();
  for (auto [dim, bounds] : llvm::enumerate(image)) {
    if (!bounds.lower || !bounds.upper)
      return emitError(loc)
             << "result " << dim << " of the layout has no bound";
    shape.sizes.push_back(max(*bounds.upper - *bounds.lower + 1, 0));
    for (SmallVector<Expr> &indices : shape.indices)
      indices[dim] = indices[dim] - *bounds.lower;
  }
  return success();
}

/// A buffer is row-major, so a stride is padded by joining the dimensions after
/// `dim` into one longer row.
static void align(int64_t dim, int64_t factor, int64_t offset, Shape &shape) {
  SmallVector<Expr> row(llvm::drop_begin(shape.sizes, dim + 1));
  for (SmallVector<Expr> &indices : shape.indices) {
    Expr position = linearize(ArrayRef(indices).drop_front(dim + 1), row);
    indices.truncate(dim + 1);
    indices.push_back(position);
  }
  Expr stride = product(row);
  shape.sizes.truncate(dim + 1);
  shape.sizes.push_back(stride + mod(offset - stride, factor));
}

LogicalResult sched::applyLayouts(loop::AllocOp alloc, Operation *user,
                                  Shape &shape) {
  StoragePlan plan = StoragePlan::of(alloc);
  for (const StoragePlan::Layout &layout : plan.layouts)
    if (failed(applyMap(layout.map, layout.loc, alloc, user, shape)))
      return failure();
  llvm::sort(plan.alignments,
             [](const auto &a, const auto &b) { return a.dim > b.dim; });
  for (const StoragePlan::Alignment &alignment : plan.alignments)
    align(alignment.dim, alignment.factor, alignment.offset, shape);

  Expr elements = product(shape.sizes);
  if (!plan.layouts.empty() && (elements * kMaxAccessBytes).hasOverflowed())
    return emitError(plan.layouts.back().loc)
           << "the layout makes '" << alloc.getBufferName() << "' too large";
  return success();
}
