//===- HostMath.cpp - Arithmetic that fills the CPU's vectors -------------===//
//
// These forms are exact enough to need no flag, and scalars take them too, so a
// schedule does not change a value. Upstream's polynomials would not do: they
// flush subnormal results, and call `fmaf` where the CPU has no such
// instruction.
//
// Each polynomial is a minimax fit, listed from the highest power down.
//
//===----------------------------------------------------------------------===//

#include "HostMath.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

#include <numbers>

using namespace mlir;
using namespace selvage;

namespace {
/// Writes arithmetic on one type: `f32`, or a vector of it.
class FloatBuilder : public ImplicitLocOpBuilder {
public:
  FloatBuilder(Operation *op, const OpBuilder &builder)
      : ImplicitLocOpBuilder(op->getLoc(), builder),
        type(op->getResult(0).getType()) {}

  Value exp(Value x);
  Value erf(Value x);
  Value tanh(Value x);

private:
  Value constant(float value) {
    return createScalarOrSplatConstant(*this, getLoc(), type, APFloat(value));
  }
  Value add(Value a, Value b) { return arith::AddFOp::create(*this, a, b); }
  Value sub(Value a, Value b) { return arith::SubFOp::create(*this, a, b); }
  Value mul(Value a, Value b) { return arith::MulFOp::create(*this, a, b); }
  /// A NaN on either side gives `otherwise`.
  Value ifLess(Value a, Value b, Value then, Value otherwise) {
    Value isLess =
        arith::CmpFOp::create(*this, arith::CmpFPredicate::OLT, a, b);
    return arith::SelectOp::create(*this, isLess, then, otherwise);
  }
  Value atMost(Value x, float limit) {
    return ifLess(constant(limit), x, constant(limit), x);
  }
  Value atLeast(Value x, float limit) {
    return ifLess(x, constant(limit), constant(limit), x);
  }
  Value polynomial(Value x, ArrayRef<float> coefficients);

  struct Scaled {
    Value fraction;
    /// An integer in two's complement, of which the low nine bits count.
    Value power;
  };
  Scaled splitExp(Value x);
  Value integer(int64_t value);
  Value scale(Value x, Value power);
  /// For `x` from -87 to 88, whose result is normal.
  Value normalExp(Value x);

  Type type;
};
} // namespace

Value FloatBuilder::polynomial(Value x, ArrayRef<float> coefficients) {
  Value sum = constant(coefficients.front());
  for (float coefficient : coefficients.drop_front())
    sum = add(mul(sum, x), constant(coefficient));
  return sum;
}

Value FloatBuilder::integer(int64_t value) {
  auto vector = dyn_cast<VectorType>(type);
  Type bits = vector ? Type(vector.clone(getI32Type())) : getI32Type();
  return createScalarOrSplatConstant(*this, getLoc(), bits, value);
}

/// exp(x) = exp(r) * 2^n, where r = x - n ln 2 is at most 0.35 from zero.
FloatBuilder::Scaled FloatBuilder::splitExp(Value x) {
  // Adding this rounds to an integer, and leaves it in the low bits.
  constexpr float kRounder = 0x1.8p23F;
  // The first part is short enough for its product with n to be exact.
  constexpr float kLn2High = 0.693359375F;
  constexpr float kLn2Low = -2.12194440e-4F;
  constexpr float kExp[] = {0.00138144311F,
                            0.00836879667F,
                            0.0416683964F,
                            0.166665196F,
                            0.49999994F,
                            1,
                            1};
  Value shifted =
      add(mul(x, constant(std::numbers::log2e_v<float>)), constant(kRounder));
  Value n = sub(shifted, constant(kRounder));
  Value r =
      add(add(x, mul(n, constant(-kLn2High))), mul(n, constant(-kLn2Low)));
  return {polynomial(r, kExp),
          arith::BitcastOp::create(*this, integer(0).getType(), shifted)};
}

Value FloatBuilder::scale(Value x, Value power) {
  constexpr int64_t kBias = 127;
  constexpr int64_t kFractionBits = 23;
  Value bits = arith::ShLIOp::create(
      *this, arith::AddIOp::create(*this, power, integer(kBias)),
      integer(kFractionBits));
  return mul(x, arith::BitcastOp::create(*this, type, bits));
}

Value FloatBuilder::normalExp(Value x) {
  auto [fraction, power] = splitExp(x);
  return scale(fraction, power);
}

/// Scaling in two halves reaches both subnormal numbers and infinity.
Value FloatBuilder::exp(Value x) {
  constexpr float kGivesZero = -104;
  constexpr float kGivesInfinity = 89;
  auto [fraction, power] =
      splitExp(atMost(atLeast(x, kGivesZero), kGivesInfinity));
  Value half = arith::ShRSIOp::create(*this, power, integer(1));
  return scale(scale(fraction, half),
               arith::SubIOp::create(*this, power, half));
}

/// x + x P(x^2) near zero, and 1 - exp(x Q(x)) beyond.
Value FloatBuilder::erf(Value x) {
  constexpr float kNearZero = 0.92F;
  constexpr float kGivesOne = 4;
  constexpr float kP[] = {-0.000602180604F, 0.00499960128F, -0.0267712828F,
                          0.112819552F,     -0.376125067F,  0.128379151F};
  constexpr float kQ[] = {-1.15224639e-05F, 0.000325654371F, -0.00365377055F,
                          0.0237853602F,    -0.106263161F,   -0.635135889F,
                          -1.12865222F};
  Value size = atMost(math::AbsFOp::create(*this, x), kGivesOne);
  Value near = add(mul(polynomial(mul(size, size), kP), size), size);
  Value far = sub(constant(1), normalExp(mul(polynomial(size, kQ), size)));
  return math::CopySignOp::create(
      *this, ifLess(size, constant(kNearZero), near, far), x);
}

/// x + x^3 P(x^2) near zero, and 1 - 2 / (exp(2x) + 1) beyond.
Value FloatBuilder::tanh(Value x) {
  constexpr float kNearZero = 0.625F;
  constexpr float kGivesOne = 10;
  constexpr float kP[] = {-0.00571703678F, 0.0206505787F, -0.0537434965F,
                          0.133314908F, -0.333332837F};
  Value size = atMost(math::AbsFOp::create(*this, x), kGivesOne);
  Value square = mul(size, size);
  Value near = add(mul(mul(polynomial(square, kP), square), size), size);
  Value below = add(normalExp(add(size, size)), constant(1));
  Value far =
      sub(constant(1), arith::DivFOp::create(*this, constant(2), below));
  return math::CopySignOp::create(
      *this, ifLess(size, constant(kNearZero), near, far), x);
}

template <typename Op, Value (FloatBuilder::*Expand)(Value)>
static LogicalResult expand(Op op, PatternRewriter &rewriter) {
  if (!getElementTypeOrSelf(op.getType()).isF32())
    return rewriter.notifyMatchFailure(op, "the type is not f32");
  rewriter.replaceOp(op, (FloatBuilder(op, rewriter).*Expand)(op.getOperand()));
  return success();
}

void selvage::expandHostMath(func::FuncOp function) {
  RewritePatternSet patterns(function.getContext());
  patterns.add(expand<math::ExpOp, &FloatBuilder::exp>);
  patterns.add(expand<math::ErfOp, &FloatBuilder::erf>);
  patterns.add(expand<math::TanhOp, &FloatBuilder::tanh>);
  arith::populateExpandBFloat16Patterns(patterns);
  walkAndApplyPatterns(function, std::move(patterns));
}
