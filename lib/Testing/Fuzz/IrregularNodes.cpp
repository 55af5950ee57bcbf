//===- IrregularNodes.cpp - Random scatters, segments, attention and sorts ===//

#include "Nodes.h"
#include "Scalars.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "selvage/Dialect/TMTensor/TMTensor.h"

#include <cmath>

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;
using Values = SmallVector<Value>;

/// Combines the rows of a memref into those of a table that indices pick, and
/// copies it on the way.
bool fuzz::addScatter(ProgramBuilder &b, const Tensor &x) {
  if (x.getRank() == 0)
    return false;
  Extents shape = x.shape;
  shape[0] = b.getStaticExtent(b.choose().among({1, 3, 8, 21}));
  Tensor rows = b.addArgument(x.shape[0], b.getI32Type());
  Tensor table = b.addArgument(shape, x.getElement());
  Value count = arith::ConstantIndexOp::create(b, shape[0].getMost());
  Operand input = b.withIdentity(x);
  Operand output = b.withIdentity(b.createDestination(x.shape, x.getElement()));
  bool overwrites = b.choose().oneIn(3);
  Scalar total{nullptr, std::max(x.bound, table.bound)};
  Operation *stage = b.createGeneric(
      {{rows, input.map.getMajorSubMap(1)}, input}, output, [&](ValueRange in) {
        Value row = arith::IndexCastUIOp::create(b, b.getIndexType(), in[0]);
        Values indices{arith::RemUIOp::create(b, row, count)};
        for (size_t dim : llvm::seq<size_t>(1, x.getRank()))
          indices.push_back(linalg::IndexOp::create(b, dim));
        total.value = in[1];
        if (!overwrites)
          total = drawCombiner(
              b, {memref::LoadOp::create(b, table.value, indices), table.bound},
              {in[1], x.bound}, x.shape[0].getMost());
        memref::StoreOp::create(b, total.value, table.value, indices);
        return Values{in[1]};
      });
  b.offerStage(stage, x.shape, x.bound);
  b.offer(table.value, shape, total.bound);
  return true;
}

/// Reduces segments of one dimension of `x`, which may overlap, be empty, or
/// reach outside it.
bool fuzz::addSegments(ProgramBuilder &b, const Tensor &x) {
  int64_t dim = b.choose().below(x.getRank());
  int64_t stretch = b.choose().among({1, 3, 17});
  Tensor begins = b.addArgument(
      b.drawExtent(std::min(kMaxIterations / countElements(x.shape),
                            x.shape[dim].getMost() + 1)),
      b.getI32Type());
  Tensor ends = b.addArgument(begins.shape, b.getI32Type());
  Extents shape = x.shape;
  shape[dim] = begins.shape[0];
  AffineMap loops = b.getMultiDimIdentityMap(x.getRank() + 1);
  AffineMap kept = loops.dropResult(x.getRank()),
            segment = loops.getSubMap(dim);
  AffineMap read =
      kept.replace(b.getAffineDimExpr(dim), loops.getResults().back(),
                   loops.getNumDims(), 0);
  Operand output{drawStart(b, shape, x.getElement()), kept};
  Scalar total{};
  Operation *stage = b.createGeneric(
      {{x, read}, {begins, segment}, {ends, segment}}, output,
      [&](ValueRange in) {
        Value position = linalg::IndexOp::create(b, x.getRank());
        auto compare = [&](arith::CmpIPredicate predicate,
                           Value bound) -> Value {
          Value index = arith::IndexCastOp::create(b, b.getIndexType(), bound);
          index = arith::MulIOp::create(
              b, index, arith::ConstantIndexOp::create(b, stretch));
          return arith::CmpIOp::create(b, predicate, position, index);
        };
        Value hasBegun = compare(arith::CmpIPredicate::sge, in[1]);
        Value inside = arith::AndIOp::create(
            b, hasBegun, compare(arith::CmpIPredicate::slt, in[2]));
        total = drawCombiner(b, {in[3], kLargestInput}, {in[0], x.bound},
                             x.shape[dim].getMost());
        return Values{arith::SelectOp::create(b, inside, total.value, in[3])};
      });
  b.offerStage(stage, shape, std::max<double>(total.bound, kLargestInput));
  return true;
}

/// The rows of `x` attend to keys of their own number, under a band or no mask.
void fuzz::addAttention(ProgramBuilder &b, const Tensor &x) {
  Type real = x.getElement().isF64() ? x.getElement() : b.getF32Type();
  unsigned last = x.getRank() - 1;
  Extents shape = without(x.shape, last);
  Extent count = b.drawExtent(std::min(
      kMaxIterations / countElements(x.shape),
      kMaxElements / std::max(countElements(shape), x.shape.back().getMost())));
  Tensor keys = b.addArgument({count, x.shape.back()}, x.getElement());
  shape.push_back(keys.shape.front());
  AffineMap loops = b.getMultiDimIdentityMap(x.getRank() + 1),
            outer = loops.dropResult(last + 1);
  auto number = [&](double value) -> Value {
    return arith::ConstantOp::create(b, b.getFloatAttr(real, value));
  };
  auto getResult = [&](Operation *op) {
    return Tensor{op->getResult(0), shape, INFINITY};
  };
  Tensor scores = getResult(b.createGeneric(
      {{x, loops.dropResult(last)}, {keys, loops.getSubMap({last, last + 1})}},
      Operand{b.createDestination(shape, real, number(0)), outer},
      [&](ValueRange in) {
        Scalar query = convert(b, {in[0], INFINITY}, real);
        return Values{
            add(b, {in[2], INFINITY},
                multiply(b, query, convert(b, {in[1], INFINITY}, real)))
                .value};
      }));
  int64_t ahead = b.choose().among({0, 0, 7, 1 << 20});
  Tensor logits = getResult(b.createGeneric(
      b.withIdentity(scores), b.withIdentity(b.createDestination(shape, real)),
      [&](ValueRange in) {
        Value limit = linalg::IndexOp::create(b, last - 1);
        limit = arith::AddIOp::create(b, limit,
                                      arith::ConstantIndexOp::create(b, ahead));
        Value isSeen =
            arith::CmpIOp::create(b, arith::CmpIPredicate::ule,
                                  linalg::IndexOp::create(b, last), limit);
        Value scaled = arith::MulFOp::create(b, in[0], number(1.0 / 64));
        return Values{
            arith::SelectOp::create(b, isSeen, scaled, number(-INFINITY))};
      }));
  Value shares = linalg::SoftmaxOp::create(b, logits.value.getType(),
                                           logits.value, logits.value, last)
                     ->getResult(0);
  if (real != x.getElement())
    shares = arith::TruncFOp::create(
        b, cast<ShapedType>(shares.getType()).clone(x.getElement()), shares);
  addContraction(b, {{shares, shape, INFINITY}, loops.dropResult(last)},
                 {keys, loops.getSubMap({last + 1, last})}, x.shape,
                 count.getMost());
}

/// Sorts a payload by `x`, and may keep only the first of each row.
bool fuzz::addSort(ProgramBuilder &b, const Tensor &x) {
  Type key = x.getElement();
  if (isa<VectorType>(key) || !isExact(key, x.bound))
    return false;
  int64_t dim = int64_t(x.getRank()) - 1 - b.choose().below(x.getRank());
  Tensor payload = b.findOrAddArgument(x.shape, b.getI32Type());
  Values tensors{x.value, payload.value};
  auto sort = tmtensor::SortOp::create(b, ValueRange(tensors).getTypes(),
                                       ValueRange(), tensors, dim);
  b.name(sort);
  Type tag = payload.getElement();
  Block *body = b.createBlock(&sort.getRegion(), {}, {key, key, tag, tag},
                              SmallVector<Location>(4, b.getLoc()));
  auto compare = [&](unsigned first) {
    bool ascends = b.choose().oneIn(2);
    return isGreater(b, body->getArgument(first + ascends),
                     body->getArgument(first + !ascends));
  };
  Value before = compare(0);
  if (b.choose().oneIn(3)) {
    Value differ =
        arith::CmpIOp::create(b, arith::CmpIPredicate::ne, body->getArgument(2),
                              body->getArgument(3));
    before = arith::SelectOp::create(b, differ, compare(2), before);
  }
  tmtensor::YieldOp::create(b, before);
  b.setInsertionPointAfter(sort);

  Extents shape = x.shape;
  int64_t kept = b.choose().among({0, 0, 1, 3, 10});
  bool isCut = kept > 0 && kept < shape[dim].getLeast();
  if (isCut)
    shape[dim] = b.getStaticExtent(kept);
  SmallVector<int64_t> zeros(x.getRank(), 0), ones(x.getRank(), 1);
  for (auto [result, input] :
       llvm::zip_equal(sort.getResults(), std::array{x, payload})) {
    Tensor sorted{result, x.shape, input.bound};
    b.offer(isCut ? b.createSlice(sorted, zeros, shape, ones) : sorted.value,
            shape, input.bound);
  }
  return true;
}
