//===- Flatten.cpp - Several dimensions of an input as one ----------------===//
//
// Flattening dimensions 1 to 2 of a 4 x 5 x 7 input turns `A[n, h, w]` into
// `V[n, h * 7 + w]`. V is a 4 x 35 view, whose `[n, f]` is
// `A[n, f floordiv 7, f mod 7]`. So the same elements are read whether or not
// those dimensions are contiguous.
//
//===----------------------------------------------------------------------===//

#include "../Utils/AccessPatterns.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::loop;
using namespace selvage::sched;

/// `exprs`, with `replacement` in place of `count` of them from `first` on.
static Exprs splice(ArrayRef<Expr> exprs, int64_t first, int64_t count,
                    ArrayRef<Expr> replacement) {
  Exprs result(exprs.take_front(first));
  llvm::append_range(result, replacement);
  llvm::append_range(result, exprs.drop_front(first + count));
  return result;
}

static Value addView(Value memref, int64_t first, int64_t count, StageOp user,
                     Location loc) {
  Exprs sizes = getSizes(memref);
  ArrayRef<Expr> joined = ArrayRef(sizes).slice(first, count);
  Exprs point = llvm::map_to_vector(llvm::seq(std::ssize(sizes) - count + 1),
                                    Expr::variable);
  OpBuilder builder(getRoot(user));
  return ViewOp::create(
      builder, loc, memref,
      splice(point, first, 1, delinearize(point[first], joined)),
      splice(sizes, first, count, product(joined)));
}

LogicalResult sched::apply(FlattenOp op, Handles &handles) {
  StageOp stage = handles.getStage(op.getStage());
  Refuser refuse(op.getLoc(), "flatten an input of " + describe(stage));
  SmallVector<LoadOp> loads;
  stage.walk([&](LoadOp load) {
    if (load.getInputAttr() == op.getInputAttr())
      loads.push_back(load);
  });
  if (loads.empty())
    return refuse("it reads no input " + Twine(op.getInputAttr().getInt()) +
                      " from memory",
                  stage.getLoc(), "the stage is here");

  int64_t first = op.getFromAttr().getInt();
  int64_t last = op.getToAttr().getInt();
  DenseMap<Value, Value> views;
  for (LoadOp load : loads) {
    Value memref = load.getBuffer();
    Exprs indices = load.getIndices();
    if (first < 0 || first >= last || last >= std::ssize(indices))
      return refuse("it has rank " + Twine(indices.size()) +
                        ", and 'from' must be a dimension before 'to'",
                    load.getLoc(), "it is read here");
    if (!memref.getParentRegion()->isAncestor(
            getRoot(stage)->getParentRegion()))
      return refuse("it is defined inside the stage's loops", load.getLoc(),
                    "it is read here");
    int64_t count = last - first + 1;
    Value &view = views[memref];
    if (!view)
      view = addView(memref, first, count, stage, op.getLoc());
    Expr index = linearize(ArrayRef(indices).slice(first, count),
                           ArrayRef(getSizes(memref)).slice(first, count));
    retarget(load, view, splice(indices, first, count, index));
  }
  return success();
}
