//===- LaneBuilder.h - Arithmetic on scalars and vectors alike --*- C++ -*-===//

#ifndef SELVAGE_LIB_CONVERSION_MATHTOTARGET_LANEBUILDER_H
#define SELVAGE_LIB_CONVERSION_MATHTOTARGET_LANEBUILDER_H

#include "Rounding.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"

namespace selvage {

/// Of one lane.
inline unsigned getBits(mlir::Type type) {
  return mlir::getElementTypeOrSelf(type).getIntOrFloatBitWidth();
}

inline const llvm::fltSemantics &getFormat(mlir::Type type) {
  return mlir::cast<mlir::FloatType>(mlir::getElementTypeOrSelf(type))
      .getFloatSemantics();
}

struct LaneBuilder : mlir::ImplicitLocOpBuilder {
  using Type = mlir::Type;
  using Value = mlir::Value;

  LaneBuilder(mlir::Operation *op, const mlir::OpBuilder &builder)
      : ImplicitLocOpBuilder(op->getLoc(), builder) {}

  Value integer(Type type, uint64_t value) {
    return createScalarOrSplatConstant(*this, getLoc(), type,
                                       llvm::APInt(getBits(type), value,
                                                   /*isSigned=*/false,
                                                   /*implicitTrunc=*/true));
  }
  Value real(Type type, double value) {
    return createScalarOrSplatConstant(
        *this, getLoc(), type,
        getFloatAttr(getElementTypeOrSelf(type), value).getValue());
  }
  /// An integer op whose second operand is a constant.
  template <typename Op>
  Value apply(Value x, uint64_t constant) {
    return Op::create(*this, x, integer(x.getType(), constant));
  }
  Value abs(Value x) { return mlir::math::AbsFOp::create(*this, x); }
  Value sub(Value a, Value b) {
    return mlir::arith::SubFOp::create(*this, a, b);
  }
  Value compare(mlir::arith::CmpFPredicate predicate, Value a, Value b) {
    return mlir::arith::CmpFOp::create(*this, predicate, a, b);
  }
  Value select(Value condition, Value then, Value otherwise) {
    return mlir::arith::SelectOp::create(*this, condition, then, otherwise);
  }
  Value toBits(Value x) {
    return mlir::arith::BitcastOp::create(
        *this, withElement(x.getType(), getIntegerType(getBits(x.getType()))),
        x);
  }
  /// The float that is `ulps` representable values further from zero.
  Value addUlps(Value x, int64_t ulps) {
    return mlir::arith::BitcastOp::create(
        *this, x.getType(), apply<mlir::arith::AddIOp>(toBits(x), ulps));
  }
};

} // namespace selvage

#endif // SELVAGE_LIB_CONVERSION_MATHTOTARGET_LANEBUILDER_H
