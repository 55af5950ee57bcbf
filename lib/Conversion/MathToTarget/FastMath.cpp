//===- FastMath.cpp - Math functions by approximate instructions ----------===//
//
// Upstream would give a flagged `pow`, `sin` or `log` libdevice's fast form
// too. Those are wrong for negative or large operands, or near 1, and not just
// less exact, so they stay as they are. docs/FastMath.md states the errors.
//
// `exp(3)` becomes `ex2.approx(3 * log2(e))`, or 2^4.328 = 20.09.
//
//===----------------------------------------------------------------------===//

#include "DeviceMath.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

#include <numbers>

using namespace mlir;
using namespace selvage;

constexpr StringLiteral kExp2 = "llvm.nvvm.ex2.approx.ftz";
constexpr StringLiteral kReciprocal = "llvm.nvvm.rcp.approx.ftz.f";
constexpr StringLiteral kRsqrt = "llvm.nvvm.rsqrt.approx.f";
constexpr StringLiteral kSqrt = "llvm.nvvm.sqrt.approx.f";
constexpr StringLiteral kTanh = "llvm.tanh";

static Value call(ImplicitLocOpBuilder &b, StringRef intrinsic, Value x) {
  if (!isa<VectorType>(x.getType()))
    return LLVM::CallIntrinsicOp::create(
               b, x.getType(), b.getStringAttr(intrinsic), x,
               b.getAttr<LLVM::FastmathFlagsAttr>(LLVM::FastmathFlags::afn))
        .getResult(0);
  SmallVector<Value> lanes =
      llvm::map_to_vector(vector::ToElementsOp::create(b, x).getResults(),
                          [&](Value lane) { return call(b, intrinsic, lane); });
  return vector::FromElementsOp::create(b, x.getType(), lanes);
}

static Value getConstant(ImplicitLocOpBuilder &b, Value like, float value) {
  return createScalarOrSplatConstant(b, b.getLoc(), like.getType(),
                                     APFloat(value));
}

static Value scale(ImplicitLocOpBuilder &b, Value x, float factor) {
  return arith::MulFOp::create(b, x, getConstant(b, x, factor));
}

static Value mulAdd(ImplicitLocOpBuilder &b, Value x, Value y, float term) {
  return LLVM::FMAOp::create(b, x, y, getConstant(b, x, term));
}

/// Formula 7.1.26 of Abramowitz and Stegun: with t = 1 / (1 + p |x|),
/// erf |x| = 1 - (a1 t + ... + a5 t^5) exp(-x^2).
static Value approximateErf(ImplicitLocOpBuilder &b, Value x) {
  constexpr float kP = 0.3275911F;
  constexpr float kA5 = 1.061405429F;
  constexpr float kA4ToA1[] = {-1.453152027F, 1.421413741F, -0.284496736F,
                               0.254829592F};
  Value magnitude = math::AbsFOp::create(b, x);
  Value t =
      call(b, kReciprocal, mulAdd(b, magnitude, getConstant(b, x, kP), 1));
  Value polynomial = getConstant(b, x, kA5);
  for (float coefficient : kA4ToA1)
    polynomial = mulAdd(b, polynomial, t, coefficient);
  polynomial = arith::MulFOp::create(b, polynomial, t);
  Value bell = call(
      b, kExp2,
      arith::MulFOp::create(b, scale(b, x, -std::numbers::log2e_v<float>), x));
  Value result = mulAdd(b, arith::NegFOp::create(b, polynomial), bell, 1);
  return math::CopySignOp::create(b, result, x);
}

static Value approximate(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  Value x = op->getOperand(0);
  if (isa<math::ErfOp>(op))
    return approximateErf(b, x);
  if (isa<math::ExpOp>(op))
    return call(b, kExp2, scale(b, x, std::numbers::log2e_v<float>));
  if (isa<math::Exp2Op>(op))
    return call(b, kExp2, x);
  if (isa<math::TanhOp>(op))
    return call(b, kTanh, x);
  return call(b, isa<math::RsqrtOp>(op) ? kRsqrt : kSqrt, x);
}

bool selvage::hasApproximation(Operation *op) {
  return isa<math::ErfOp, math::Exp2Op, math::ExpOp, math::RsqrtOp,
             math::SqrtOp, math::TanhOp>(op);
}

void selvage::approximateMath(gpu::GPUModuleOp kernels) {
  constexpr arith::FastMathFlags kApproximate = arith::FastMathFlags::afn;
  kernels.walk([&](arith::ArithFastMathInterface op) {
    arith::FastMathFlagsAttr flags = op.getFastMathFlagsAttr();
    if (!isa<math::MathDialect>(op->getDialect()) || !flags ||
        !bitEnumContainsAll(flags.getValue(), kApproximate))
      return;
    if (hasApproximation(op) && getElementTypeOrSelf(op->getResult(0)).isF32())
      return IRRewriter(op).replaceOp(op, approximate(op));
    op->setAttr(
        op.getFastMathAttrName(),
        arith::FastMathFlagsAttr::get(
            op.getContext(), bitEnumClear(flags.getValue(), kApproximate)));
  });
}
