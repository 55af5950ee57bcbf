//===- ImportViews.cpp - Slices and reshapes as views ---------------------===//
//
// A view moves no data. It maps its own indices to those of its source:
//
//   slice at 2, of size 4 and stride 3   view[i]    = x[2 + 3 * i]
//   collapse 4x6 to 24                   view[i]    = x[i floordiv 6, i mod 6]
//   expand 24 to 4x6                     view[i, j] = x[6 * i + j]
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LinalgToLoop/Importer.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

/// In a chain of alternating slices and reshapes, each can double the size of
/// the index expressions.
constexpr int64_t kMaxViewDivisions = 24;

/// The source of the view `op`. A tensor behind so many views that its indices
/// have too many divisions is copied first.
Array Importer::getViewedArray(Operation *op) {
  Value source = op->getOperand(0);
  Array array = arrayOf(source);
  if (!array.buffer || !isa<TensorType>(source.getType()))
    return array;
  Exprs indices = getCoordinates(array.sizes.size());
  for (auto view = array.buffer.getDefiningOp<loop::ViewOp>(); view;
       view = view.getSource().getDefiningOp<loop::ViewOp>())
    indices = view.mapToSource(indices);
  int64_t divisions = 0;
  for (const Expr &index : indices)
    divisions += countDivisions(index);
  if (divisions <= kMaxViewDivisions + 4 * std::ssize(indices))
    return array;
  return builder.duplicate(op->getLoc(), names.fresh("view"), array);
}

Slice Importer::importSlice(OffsetSizeAndStrideOpInterface op,
                            const llvm::SmallBitVector &dropped,
                            const Array &whole) {
  Location loc = op.getLoc();
  Slice slice{exprsOf(op.getMixedOffsets()), exprsOf(op.getMixedSizes()),
              exprsOf(op.getMixedStrides()), dropped};
  for (auto [dim, offset, size, stride, room] : llvm::enumerate(
           slice.offsets, slice.sizes, slice.strides, whole.sizes)) {
    std::string inside = "a slice must lie inside dimension " +
                         std::to_string(dim) + " of its source";
    builder.require(loc, Condition::ge(size, 0), "a size must not be negative");
    if (stride == Expr(1))
      builder.require(
          loc, {Condition::ge(offset, 0), Condition::le(offset + size, room)},
          inside);
    else
      builder.require(
          loc, isInside({offset, offset + (size - 1) * stride}, {room, room}),
          inside, size);
  }
  return slice;
}

void Importer::importSubview(OffsetSizeAndStrideOpInterface op,
                             const llvm::SmallBitVector &dropped) {
  Array whole = getViewedArray(op);
  Slice slice = importSlice(op, dropped, whole);
  Exprs indices = slice.offsets;
  Exprs sizes;
  for (auto [dim, index] : llvm::enumerate(indices)) {
    if (dropped[dim])
      continue;
    index = index + Expr::variable(std::ssize(sizes)) * slice.strides[dim];
    sizes.push_back(slice.sizes[dim]);
  }
  define(op->getResult(0), builder.view(op.getLoc(), whole, indices, sizes));
}

static ArrayRef<Expr> getGroup(ArrayRef<Expr> exprs,
                               const ReassociationIndices &group) {
  return exprs.slice(group.front(), group.size());
}

// Reshapes go group by group, which keeps the other dimensions' indices plain.

void Importer::importCollapse(Operation *op,
                              ArrayRef<ReassociationIndices> groups) {
  Array from = arrayOf(op->getOperand(0));
  Exprs indices;
  Exprs sizes;
  for (auto [dim, group] : llvm::enumerate(groups)) {
    ArrayRef<Expr> parts = getGroup(from.sizes, group);
    llvm::append_range(
        indices, delinearize(Expr::variable(static_cast<int64_t>(dim)), parts));
    sizes.push_back(product(parts));
  }
  if (groups.empty()) {
    indices.resize(from.sizes.size());
    requireSizes(op->getLoc(), from.sizes, Exprs(indices.size(), 1),
                 "a reshape and its source");
  }
  define(op->getResult(0), builder.reshape(op->getLoc(), from, sizes, indices));
}

void Importer::importExpand(Operation *op,
                            ArrayRef<ReassociationIndices> groups,
                            ArrayRef<OpFoldResult> shape) {
  Location loc = op->getLoc();
  Array from = arrayOf(op->getOperand(0));
  Exprs sizes = exprsOf(shape);
  for (const Expr &size : sizes)
    builder.require(loc, Condition::ge(size, 0), "a size must not be negative");
  Exprs coordinates = getCoordinates(sizes.size());
  Exprs indices;
  for (auto [dim, group] : llvm::enumerate(groups)) {
    ArrayRef<Expr> parts = getGroup(sizes, group);
    builder.require(loc, Condition::eq(product(parts), from.sizes[dim]),
                    "the sizes of a reshape must multiply to dimension " +
                        Twine(dim) + " of its source");
    indices.push_back(linearize(getGroup(coordinates, group), parts));
  }
  if (groups.empty())
    requireSizes(loc, sizes, Exprs(sizes.size(), 1),
                 "a reshape and its source");
  define(op->getResult(0), builder.reshape(loc, from, sizes, indices));
}

void Importer::importReshape(tensor::ReshapeOp op) {
  Location loc = op.getLoc();
  Array from = arrayOf(op.getSource());
  Exprs sizes;
  for (auto [dim, stated] : llvm::enumerate(op.getType().getShape())) {
    Expr size = stated;
    if (ShapedType::isDynamic(stated))
      size = Expr::of(castToIndex(
          readOnce(loc, op.getShape(), Expr(static_cast<int64_t>(dim)))));
    builder.require(loc, Condition::ge(size, 0), "a size must not be negative");
    sizes.push_back(size);
  }
  builder.require(loc, Condition::eq(product(sizes), product(from.sizes)),
                  "a reshape must keep the number of elements");
  define(op, builder.reshape(loc, from, sizes));
}

void Importer::importTranspose(memref::TransposeOp op) {
  Array from = arrayOf(op.getIn());
  Exprs indices(from.sizes.size());
  Exprs sizes;
  for (unsigned dim : llvm::seq(op.getPermutation().getNumResults())) {
    unsigned old = op.getPermutation().getDimPosition(dim);
    indices[old] = Expr::variable(dim);
    sizes.push_back(from.sizes[old]);
  }
  define(op, builder.view(op.getLoc(), from, indices, sizes));
}
