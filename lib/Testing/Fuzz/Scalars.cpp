//===- Scalars.cpp - Random arithmetic on elements ------------------------===//

#include "Scalars.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;
using namespace selvage;
using namespace selvage::fuzz;

static bool isFloat(Type element) {
  return isa<FloatType>(getElementTypeOrSelf(element));
}

static unsigned getWidth(Type element) {
  return getElementTypeOrSelf(element).getIntOrFloatBitWidth();
}

static Type withScalar(Type element, Type scalar) {
  auto vector = dyn_cast<VectorType>(element);
  return vector ? vector.clone(scalar) : scalar;
}

bool fuzz::isExact(Type element, double bound) {
  auto real = dyn_cast<FloatType>(getElementTypeOrSelf(element));
  return !real || bound <= std::ldexp(1, int(real.getFPMantissaWidth()));
}

/// A float that may have been rounded stays inexact in a wider type.
static Scalar withBound(Value value, double bound) {
  return {value, isExact(value.getType(), bound) ? bound : INFINITY};
}

static Type drawScalarType(ProgramBuilder &b) {
  return b.choose().among<Type>({b.getF32Type(), b.getF32Type(), b.getI32Type(),
                                 b.getI32Type(), b.getF16Type(), b.getI8Type(),
                                 b.getI16Type(), b.getI64Type(), b.getF64Type(),
                                 b.getBF16Type(), b.getI1Type()});
}

Type fuzz::drawElement(ProgramBuilder &b) {
  Type scalar = drawScalarType(b);
  if (!b.choose().oneIn(8))
    return scalar;
  if (b.choose().oneIn(2))
    scalar = b.getI8Type();
  return VectorType::get(b.choose().among({2, 3, 3, 4, 1, 8}), scalar);
}

Type fuzz::drawConversion(ProgramBuilder &b, Type element, double bound) {
  Type scalar = drawScalarType(b);
  // A float that its integer cannot hold gives poison.
  bool fits = !scalar.isInteger(1) && bound <= INT8_MAX;
  if (isFloat(element) && !isFloat(scalar) && !fits)
    scalar = b.getF32Type();
  return withScalar(element, scalar);
}

Scalar fuzz::createConstant(ProgramBuilder &b, Type element, int64_t value) {
  TypedAttr attribute = b.getWholeNumber(getElementTypeOrSelf(element), value);
  if (auto vector = dyn_cast<VectorType>(element))
    attribute = DenseElementsAttr::get(vector, Attribute(attribute));
  return {arith::ConstantOp::create(b, attribute), double(std::abs(value))};
}

Scalar fuzz::drawConstant(ProgramBuilder &b, Type element) {
  return createConstant(b, element, b.choose().among({0, 1, -1, 2, 3, -4}));
}

Scalar fuzz::createIndexValue(ProgramBuilder &b, Type element, int64_t loop) {
  constexpr int64_t kPeriod = 7;
  Value index =
      arith::RemUIOp::create(b, linalg::IndexOp::create(b, loop),
                             arith::ConstantIndexOp::create(b, kPeriod));
  Scalar small{arith::IndexCastOp::create(b, b.getI32Type(), index), kPeriod};
  Value value = convert(b, small, getElementTypeOrSelf(element)).value;
  if (isa<VectorType>(element))
    value = vector::BroadcastOp::create(b, element, value);
  return {value, kPeriod};
}

Scalar fuzz::convert(ProgramBuilder &b, Scalar x, Type element) {
  Type from = x.value.getType();
  if (from == element)
    return x;
  if (isFloat(from) && isFloat(element) && getWidth(from) == getWidth(element))
    return convert(b, convert(b, x, withScalar(from, b.getF32Type())), element);
  bool widens = getWidth(from) < getWidth(element);
  if (isFloat(from) && isFloat(element))
    return withBound(widens ? Value(arith::ExtFOp::create(b, element, x.value))
                            : arith::TruncFOp::create(b, element, x.value),
                     x.bound);
  if (isFloat(from))
    return {arith::FPToSIOp::create(b, element, x.value), x.bound};
  // Integers wrap, so only their type bounds them.
  if (isFloat(element) && getWidth(from) > 8)
    return convert(b, convert(b, x, withScalar(from, b.getI8Type())), element);
  bool isUnsigned = b.choose().oneIn(3);
  if (isFloat(element))
    return {isUnsigned ? Value(arith::UIToFPOp::create(b, element, x.value))
                       : arith::SIToFPOp::create(b, element, x.value),
            UINT8_MAX};
  if (!widens)
    return {arith::TruncIOp::create(b, element, x.value), x.bound};
  return {isUnsigned ? Value(arith::ExtUIOp::create(b, element, x.value))
                     : arith::ExtSIOp::create(b, element, x.value),
          x.bound};
}

/// The op of the two that suits the operands.
template <typename FloatOp, typename IntegerOp>
static Scalar apply(ProgramBuilder &b, Scalar x, Scalar y, double bound) {
  if (isFloat(x.value.getType()))
    return withBound(FloatOp::create(b, x.value, y.value), bound);
  return {IntegerOp::create(b, x.value, y.value), 0};
}

Scalar fuzz::add(ProgramBuilder &b, Scalar x, Scalar y) {
  return apply<arith::AddFOp, arith::AddIOp>(b, x, y, x.bound + y.bound);
}

Scalar fuzz::multiply(ProgramBuilder &b, Scalar x, Scalar y) {
  double bound = std::max(x.bound, 1.0) * std::max(y.bound, 1.0);
  return apply<arith::MulFOp, arith::MulIOp>(b, x, y, bound);
}

Value fuzz::isGreater(ProgramBuilder &b, Value x, Value y) {
  if (isFloat(x.getType()))
    return arith::CmpFOp::create(b, arith::CmpFPredicate::OGT, x, y);
  return arith::CmpIOp::create(b, arith::CmpIPredicate::sgt, x, y);
}

/// An op whose float result is one of its operands.
static Scalar drawLattice(ProgramBuilder &b, Scalar x, Scalar y) {
  using namespace arith;
  return b.choose().among(
      {apply<MaximumFOp, MaxSIOp>, apply<MinimumFOp, MinSIOp>,
       apply<MaximumFOp, MaxUIOp>, apply<MinimumFOp, MinUIOp>,
       apply<MaximumFOp, AndIOp>, apply<MinimumFOp, OrIOp>,
       apply<MaximumFOp, XOrIOp>})(b, x, y, std::max(x.bound, y.bound));
}

/// The divisor is made odd, or at least 1, so it is never zero.
static Scalar divide(ProgramBuilder &b, Scalar x, Scalar y) {
  Scalar one = createConstant(b, x.value.getType(), 1);
  Scalar divisor = apply<arith::MaximumFOp, arith::OrIOp>(b, y, one, 0);
  return apply<arith::DivFOp, arith::DivUIOp>(b, x, divisor, INFINITY);
}

Scalar fuzz::drawBinary(ProgramBuilder &b, Scalar x, Scalar y) {
  Type element = x.value.getType();
  double larger = std::max(x.bound, y.bound);
  switch (b.choose().among({0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6})) {
  case 1:
    return apply<arith::SubFOp, arith::SubIOp>(b, x, y, x.bound + y.bound);
  case 2:
    return multiply(b, x, y);
  case 3:
    return drawLattice(b, x, y);
  case 4:
    if (!isExact(element, larger))
      break;
    return {arith::SelectOp::create(b, isGreater(b, x.value, y.value), y.value,
                                    drawConstant(b, element).value),
            std::max<double>(larger, kLargestInput)};
  case 5:
    return divide(b, x, y);
  case 6:
    if (isFloat(element))
      x = {math::TanhOp::create(b, x.value), INFINITY};
    break;
  default:
    break;
  }
  return add(b, x, y);
}

Scalar fuzz::drawCombiner(ProgramBuilder &b, Scalar total, Scalar x,
                          int64_t count) {
  switch (b.choose().among({0, 0, 0, 0, 1, 1, 1, 2, 3})) {
  case 1:
    return drawLattice(b, total, x);
  case 2:
    return multiply(b, total, {x.value, std::pow(x.bound, double(count))});
  case 3:
    // No known combiner: its iterations must keep their order.
    return apply<arith::SubFOp, arith::SubIOp>(
        b, x, total, total.bound + x.bound * double(count));
  default:
    return add(b, total, {x.value, x.bound * double(count)});
  }
}
