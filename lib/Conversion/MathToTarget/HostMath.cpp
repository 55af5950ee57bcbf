//===- HostMath.cpp - Vectorizable math for the CPU -----------------------===//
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

#include "Rounding.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

#include <numbers>

using namespace mlir;
using namespace selvage;

namespace {
/// Writes arithmetic on one type: `f32`, or a vector of it.
class FloatBuilder : public ImplicitLocOpBuilder {
public:
  FloatBuilder(Operation *op, const OpBuilder &builder, bool hasFma)
      : ImplicitLocOpBuilder(op->getLoc(), builder),
        type(op->getOperand(0).getType()), hasFma(hasFma) {}

  Value exp(Value x);
  Value erf(Value x);
  Value fastErf(Value x);
  Value tanh(Value x);
  Value roundToBf16(Value x);

private:
  Value constant(float value) {
    return createScalarOrSplatConstant(*this, getLoc(), type, APFloat(value));
  }
  Value add(Value a, Value b) { return arith::AddFOp::create(*this, a, b); }
  Value sub(Value a, Value b) { return arith::SubFOp::create(*this, a, b); }
  Value mul(Value a, Value b) { return arith::MulFOp::create(*this, a, b); }
  Value mulAdd(Value a, Value b, Value c) {
    return hasFma ? math::FmaOp::create(*this, a, b, c) : add(mul(a, b), c);
  }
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
  Type withElement(Type element) const {
    return selvage::withElement(type, element);
  }
  Value integer(int64_t value);
  Value twoToThe(Value power);
  /// exp(x) + term, for `x` from -87 to 88, whose exponential is normal.
  Value normalExpPlus(Value x, float term);

  Type type;
  bool hasFma;
};
} // namespace

Value FloatBuilder::polynomial(Value x, ArrayRef<float> coefficients) {
  Value sum = constant(coefficients.front());
  for (float coefficient : coefficients.drop_front())
    sum = mulAdd(sum, x, constant(coefficient));
  return sum;
}

Value FloatBuilder::integer(int64_t value) {
  return createScalarOrSplatConstant(*this, getLoc(), withElement(getI32Type()),
                                     value);
}

/// exp(x) = exp(r) * 2^n, where r = x - n ln 2 is at most 0.35 from zero. For x
/// = 1, n is 1 and r is 0.307, which gives 1.359 * 2.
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
      mulAdd(x, constant(std::numbers::log2e_v<float>), constant(kRounder));
  Value n = sub(shifted, constant(kRounder));
  Value r = mulAdd(n, constant(-kLn2Low), mulAdd(n, constant(-kLn2High), x));
  return {polynomial(r, kExp),
          arith::BitcastOp::create(*this, withElement(getI32Type()), shifted)};
}

Value FloatBuilder::twoToThe(Value power) {
  constexpr int64_t kBias = 127;
  constexpr int64_t kFractionBits = 23;
  Value bits = arith::ShLIOp::create(
      *this, arith::AddIOp::create(*this, power, integer(kBias)),
      integer(kFractionBits));
  return arith::BitcastOp::create(*this, type, bits);
}

Value FloatBuilder::normalExpPlus(Value x, float term) {
  auto [fraction, power] = splitExp(x);
  return mulAdd(fraction, twoToThe(power), constant(term));
}

/// Scaling in two halves reaches both subnormal numbers and infinity.
Value FloatBuilder::exp(Value x) {
  constexpr float kGivesZero = -104;
  constexpr float kGivesInfinity = 89;
  auto [fraction, power] =
      splitExp(atMost(atLeast(x, kGivesZero), kGivesInfinity));
  Value half = arith::ShRSIOp::create(*this, power, integer(1));
  return mul(mul(fraction, twoToThe(half)),
             twoToThe(arith::SubIOp::create(*this, power, half)));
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
  Value near = mulAdd(polynomial(mul(size, size), kP), size, size);
  // Its sign is dropped below.
  Value far = normalExpPlus(mul(polynomial(size, kQ), size), -1);
  return math::CopySignOp::create(
      *this, ifLess(size, constant(kNearZero), near, far), x);
}

/// x P(x^2) / Q(x^2), which passes 1 just before the limit.
Value FloatBuilder::fastErf(Value x) {
  constexpr float kGivesOne = 4;
  constexpr float kP[] = {0.0002299997F, 0.00354009331F, 0.0513690449F,
                          0.188657656F, 1.12837911F};
  constexpr float kQ[] = {-1.13468857e-07F,
                          2.32412112e-05F,
                          0.00104517676F,
                          0.0143419849F,
                          0.112371117F,
                          0.500526011F,
                          1};
  Value size = atMost(math::AbsFOp::create(*this, x), kGivesOne);
  Value square = mul(size, size);
  Value ratio = arith::DivFOp::create(*this, mul(polynomial(square, kP), size),
                                      polynomial(square, kQ));
  return math::CopySignOp::create(*this, atMost(ratio, 1), x);
}

/// x + x^3 P(x^2) near zero, and 1 - 2 / (exp(2x) + 1) beyond.
Value FloatBuilder::tanh(Value x) {
  constexpr float kNearZero = 0.625F;
  constexpr float kGivesOne = 10;
  constexpr float kP[] = {-0.00571703678F, 0.0206505787F, -0.0537434965F,
                          0.133314908F, -0.333332837F};
  Value size = atMost(math::AbsFOp::create(*this, x), kGivesOne);
  Value square = mul(size, size);
  Value near = mulAdd(mul(polynomial(square, kP), square), size, size);
  Value below = normalExpPlus(add(size, size), 1);
  Value far =
      sub(constant(1), arith::DivFOp::create(*this, constant(2), below));
  return math::CopySignOp::create(
      *this, ifLess(size, constant(kNearZero), near, far), x);
}

/// To nearest, ties to even. Upstream's pattern picks its NaN among 16-bit
/// lanes, which x86 then handles one at a time.
Value FloatBuilder::roundToBf16(Value x) {
  constexpr int64_t kDropped = 16;
  constexpr int64_t kBelowHalf = 0x7fff;
  constexpr int64_t kQuiet = 0x400000;
  Value bits = arith::BitcastOp::create(*this, withElement(getI32Type()), x);
  Value isOdd = arith::AndIOp::create(
      *this, arith::ShRUIOp::create(*this, bits, integer(kDropped)),
      integer(1));
  Value rounded = arith::AddIOp::create(
      *this, arith::AddIOp::create(*this, bits, integer(kBelowHalf)), isOdd);
  Value chosen = arith::SelectOp::create(
      *this, arith::CmpFOp::create(*this, arith::CmpFPredicate::UNO, x, x),
      arith::OrIOp::create(*this, bits, integer(kQuiet)), rounded);
  Value kept = arith::TruncIOp::create(
      *this, withElement(getI16Type()),
      arith::ShRUIOp::create(*this, chosen, integer(kDropped)));
  return arith::BitcastOp::create(*this, withElement(getBF16Type()), kept);
}

static bool mayApproximate(arith::FastMathFlags flags) {
  return bitEnumContainsAll(flags, arith::FastMathFlags::afn);
}

/// One reciprocal serves all lanes, and often a whole loop. Scalars multiply
/// too, so that a vector and its tail agree.
static Value multiplyByReciprocal(arith::DivFOp op) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  auto splat = op.getRhs().getDefiningOp<vector::BroadcastOp>();
  Value divisor = splat ? splat.getSource() : op.getRhs();
  Value one = createScalarOrSplatConstant(b, op.getLoc(), divisor.getType(),
                                          APFloat(1.0F));
  Value reciprocal = arith::DivFOp::create(b, one, divisor);
  if (splat)
    reciprocal = vector::BroadcastOp::create(b, op.getType(), reciprocal);
  return arith::MulFOp::create(b, op.getLhs(), reciprocal);
}

/// What replaces `op`, or null.
static Value expand(Operation *op, bool hasFma) {
  if (op->getNumOperands() == 0 ||
      !getElementTypeOrSelf(op->getOperand(0)).isF32())
    return {};
  Value x = op->getOperand(0);
  FloatBuilder b(op, OpBuilder(op), hasFma);
  if (isa<math::ExpOp>(op))
    return b.exp(x);
  if (isa<math::TanhOp>(op))
    return b.tanh(x);
  if (auto erf = dyn_cast<math::ErfOp>(op))
    return mayApproximate(erf.getFastmath()) ? b.fastErf(x) : b.erf(x);
  if (isa<arith::TruncFOp>(op) &&
      getElementTypeOrSelf(op->getResult(0)).isBF16())
    return b.roundToBf16(x);
  auto division = dyn_cast<arith::DivFOp>(op);
  return division && mayApproximate(division.getFastmath())
             ? multiplyByReciprocal(division)
             : Value();
}

void selvage::expandHostMath(func::FuncOp function, bool hasFma) {
  function.walk([&](Operation *op) {
    if (Value expanded = expand(op, hasFma))
      IRRewriter(op).replaceOp(op, expanded);
  });
}
