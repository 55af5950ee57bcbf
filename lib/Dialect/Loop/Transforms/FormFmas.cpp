//===- FormFmas.cpp - Flagged products fuse with their sums ---------------===//
//
//   a * b + c   =>   fma(a, b, c)
//   a * b - c   =>   fma(a, b, -c)
//   c - a * b   =>   fma(-a, b, c)
//
// As one op, the two stay together in a vector body and in its scalar tail.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Analysis/Fma.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"

namespace selvage::loop {
#define GEN_PASS_DEF_FORMFMASPASS
#include "selvage/Dialect/Loop/Transforms/Passes.h.inc"
} // namespace selvage::loop

using namespace mlir;
using namespace selvage;

static void fuse(arith::MulFOp product, OpOperand &use) {
  Operation *sum = use.getOwner();
  bool isFirst = use.getOperandNumber() == 0;
  ImplicitLocOpBuilder b(sum->getLoc(), sum);
  Value factor = product.getLhs(), term = sum->getOperand(isFirst ? 1 : 0);
  if (isa<arith::SubFOp>(sum)) {
    Value &subtrahend = isFirst ? term : factor;
    subtrahend = arith::NegFOp::create(b, subtrahend);
  }
  sum->replaceAllUsesWith(
      math::FmaOp::create(b, factor, product.getRhs(), term));
  sum->erase();
}

namespace {
struct FormFmasPass : loop::impl::FormFmasPassBase<FormFmasPass> {
  using Base::Base;

  void runOnOperation() override {
    SmallVector<arith::MulFOp> products;
    getOperation().walk([&](arith::MulFOp product) {
      unsigned bits = getElementTypeOrSelf(product).getIntOrFloatBitWidth();
      if (mayFuse(product) && isOnlySummed(product) && narrowestBits != 0 &&
          bits >= narrowestBits)
        products.push_back(product);
      setMayFuse(product, false);
    });
    for (arith::MulFOp product : products) {
      // After inlining, several copies of a sum may share one product.
      while (!product->use_empty() && isOnlySummed(product))
        fuse(product, *product->use_begin());
      if (product->use_empty())
        product.erase();
    }
  }
};
} // namespace
