//===- ReferenceComplex.cpp - Complex numbers in the reference ------------===//
//
// A number stays a pair, as upstream lowers it. On intervals, a step of a sum
// of products is two steps in each part:
//
//   s + a * b   =>   (s.re + a.re * b.re) - a.im * b.im
//                    (s.im + a.re * b.im) + a.im * b.re
//
//===----------------------------------------------------------------------===//

#include "ReferenceComplex.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace selvage;

void execution::splitComplexConstants(ModuleOp module) {
  module.walk([](complex::ConstantOp number) {
    IRRewriter rewriter(number);
    auto parts = llvm::map_to_vector(
        number.getValue().getAsRange<TypedAttr>(), [&](TypedAttr part) {
          return arith::ConstantOp::create(rewriter, number.getLoc(), part);
        });
    rewriter.replaceOpWithNewOp<complex::CreateOp>(number, number.getType(),
                                                   parts[0], parts[1]);
  });
}

static void flatten(complex::AddOp step, Value sum, complex::MulOp product) {
  ImplicitLocOpBuilder b(step.getLoc(), step);
  auto split = [&](Value number) {
    return std::pair<Value, Value>{complex::ReOp::create(b, number),
                                   complex::ImOp::create(b, number)};
  };
  auto times = [&](Value x, Value y) { return arith::MulFOp::create(b, x, y); };
  auto [real, imaginary] = split(sum);
  auto [xr, xi] = split(product.getLhs());
  auto [yr, yi] = split(product.getRhs());
  real = arith::AddFOp::create(b, real, times(xr, yr));
  real = arith::SubFOp::create(b, real, times(xi, yi));
  imaginary = arith::AddFOp::create(b, imaginary, times(xr, yi));
  imaginary = arith::AddFOp::create(b, imaginary, times(xi, yr));
  IRRewriter(step).replaceOpWithNewOp<complex::CreateOp>(step, step.getType(),
                                                         real, imaginary);
}

void execution::flattenComplexSums(ModuleOp module) {
  module.walk([](complex::AddOp step) {
    auto reduction = dyn_cast<linalg::LinalgOp>(step->getParentOp());
    if (!reduction || reduction.getNumReductionLoops() == 0)
      return;
    for (unsigned side : {0, 1})
      if (auto product = step.getOperand(side).getDefiningOp<complex::MulOp>())
        return flatten(step, step.getOperand(1 - side), product);
  });
}
