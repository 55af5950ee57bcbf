//===- ReferenceConversions.cpp - Conversions by APFloat ------------------===//
//
// A scalar travels as the low bits of an i64, beside a description of the op:
//
//   arith.truncf %x upward : f32 to f16
//     =>   call @convert.to_float(bits of %x, F32, F16, TowardPositive)
//
//===----------------------------------------------------------------------===//

#include "ReferenceConversions.h"

#include "FloatFormat.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/DialectConversion.h"
#include "selvage/Support/Float8.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

static constexpr StringLiteral kToFloat = "convert.to_float";
static constexpr StringLiteral kFromInteger = "convert.from_integer";
static constexpr StringLiteral kToInteger = "convert.to_integer";
static constexpr StringLiteral kIsNormal = "convert.is_normal";

static uint64_t convertFloat(uint64_t bits, uint64_t from, uint64_t to,
                             uint64_t mode) {
  return encodeInMode(decodeFloat(bits, FloatFormat(from)), FloatFormat(to),
                      llvm::RoundingMode(mode));
}

static uint64_t isNormal(uint64_t bits, uint64_t from, uint64_t, uint64_t) {
  const llvm::fltSemantics &format = getSemantics(FloatFormat(from));
  APFloat value(format, APInt(APFloat::getSizeInBits(format), bits));
  return value.isNormal() ? 1 : 0;
}

static uint64_t fromInteger(uint64_t bits, uint64_t width, uint64_t to,
                            uint64_t isSigned) {
  APFloat value(getSemantics(FloatFormat(to)));
  value.convertFromAPInt(APInt(width, bits), isSigned != 0,
                         APFloat::rmNearestTiesToEven);
  return value.bitcastToAPInt().getZExtValue();
}

/// As docs/FastMath.md states it.
static uint64_t toInteger(uint64_t bits, uint64_t from, uint64_t width,
                          uint64_t isSigned) {
  double value = std::trunc(decodeFloat(bits, FloatFormat(from)));
  if (isSigned == 0 && width == 64 && value >= 0 && value < 0x1p64)
    return uint64_t(value);
  double limit = width < 32 + isSigned ? 0x1p31 : 0x1p63;
  return int64_t(std::abs(value) < limit ? value : -limit);
}

void execution::addConversionSymbols(llvm::StringMap<void *> &symbols) {
  symbols[kToFloat] = reinterpret_cast<void *>(convertFloat);
  symbols[kIsNormal] = reinterpret_cast<void *>(isNormal);
  symbols[kFromInteger] = reinterpret_cast<void *>(fromInteger);
  symbols[kToInteger] = reinterpret_cast<void *>(toInteger);
}

static llvm::RoundingMode translateMode(arith::RoundingMode mode) {
  switch (mode) {
  case arith::RoundingMode::to_nearest_even:
    return llvm::RoundingMode::NearestTiesToEven;
  case arith::RoundingMode::downward:
    return llvm::RoundingMode::TowardNegative;
  case arith::RoundingMode::upward:
    return llvm::RoundingMode::TowardPositive;
  case arith::RoundingMode::toward_zero:
    return llvm::RoundingMode::TowardZero;
  case arith::RoundingMode::to_nearest_away:
    return llvm::RoundingMode::NearestTiesToAway;
  }
  llvm_unreachable("every mode has a case");
}

/// A float's format, or an integer's width.
static int64_t describe(Type scalar) {
  return isa<FloatType>(scalar) ? int64_t(getFloatFormat(scalar))
                                : scalar.getIntOrFloatBitWidth();
}

static Value callOnLanes(ImplicitLocOpBuilder &b, StringRef name, Value from,
                         Type to, int64_t detail) {
  if (auto vector = dyn_cast<VectorType>(to))
    return vector::FromElementsOp::create(
        b, vector,
        llvm::map_to_vector(vector::ToElementsOp::create(b, from).getResults(),
                            [&](Value lane) {
                              return callOnLanes(b, name, lane,
                                                 vector.getElementType(),
                                                 detail);
                            }));
  auto getBitsType = [&](Type type) {
    return b.getIntegerType(type.getIntOrFloatBitWidth());
  };
  Type word = b.getI64Type();
  Value bits =
      b.createOrFold<arith::BitcastOp>(getBitsType(from.getType()), from);
  if (bits.getType() != word)
    bits = arith::ExtUIOp::create(b, word, bits);
  SmallVector<Value> arguments{bits};
  for (int64_t number : {describe(from.getType()), describe(to), detail})
    arguments.push_back(arith::ConstantIntOp::create(b, word, number));
  bits = func::CallOp::create(b, name, word, arguments).getResult(0);
  if (getBitsType(to) != word)
    bits = arith::TruncIOp::create(b, getBitsType(to), bits);
  return b.createOrFold<arith::BitcastOp>(to, bits);
}

static void replaceByCall(Operation *op, StringRef name, int64_t detail) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  op->getResult(0).replaceAllUsesWith(callOnLanes(
      b, name, op->getOperand(0), op->getResult(0).getType(), detail));
  op->erase();
}

static bool hasFloat8(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), isFloat8) ||
         llvm::any_of(op->getResultTypes(), isFloat8);
}

/// Of the ops on 8-bit floats, leaves those that only move or convert them.
static LogicalResult computeFloat8InF64(ModuleOp module) {
  MLIRContext *context = module.getContext();
  TypeConverter converter;
  arith::populateEmulateUnsupportedFloatsConversions(
      converter, {Float8E4M3FNType::get(context), Float8E5M2Type::get(context)},
      Float64Type::get(context));
  RewritePatternSet patterns(context);
  arith::populateEmulateUnsupportedFloatsPatterns(patterns, converter);
  ConversionTarget target(*context);
  arith::populateEmulateUnsupportedFloatsLegality(target, converter);
  target.addDynamicallyLegalDialect<math::MathDialect>([](Operation *op) {
    return !hasFloat8(op) || isa<math::IsNormalOp>(op);
  });
  return applyPartialConversion(module, target, std::move(patterns));
}

static void convertExactly(Operation *op) {
  bool isSigned = isa<arith::FPToSIOp, arith::SIToFPOp>(op);
  auto narrow = dyn_cast<arith::TruncFOp>(op);
  if (narrow && narrow.getRoundingmode()) {
    replaceByCall(op, kToFloat,
                  int64_t(translateMode(*narrow.getRoundingmode())));
  } else if (isa<arith::ExtFOp, arith::TruncFOp>(op) && hasFloat8(op)) {
    replaceByCall(op, kToFloat, int64_t(llvm::RoundingMode::NearestTiesToEven));
  } else if (isa<math::IsNormalOp>(op) && hasFloat8(op)) {
    replaceByCall(op, kIsNormal, 0);
  } else if (isa<arith::FPToSIOp, arith::FPToUIOp>(op)) {
    replaceByCall(op, kToInteger, isSigned ? 1 : 0);
  } else if (isa<arith::SIToFPOp, arith::UIToFPOp>(op) &&
             getElementTypeOrSelf(op->getResult(0)).isBF16()) {
    replaceByCall(op, kFromInteger, isSigned ? 1 : 0);
  }
}

LogicalResult execution::callExactConversions(ModuleOp module) {
  if (failed(computeFloat8InF64(module)))
    return failure();
  module.walk(convertExactly);
  auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  Type word = b.getI64Type();
  for (StringRef name : {kToFloat, kFromInteger, kToInteger, kIsNormal})
    func::FuncOp::create(b, name,
                         b.getFunctionType({word, word, word, word}, word))
        .setPrivate();
  return success();
}
