//===- ReferenceConversions.cpp - Conversions by APFloat ------------------===//
//
// A scalar travels as the low bits of an i64, beside a description of the op:
//
//   arith.truncf %x upward : f32 to f16
//     =>   call @convert.truncate(bits of %x, F32, F16, TowardPositive)
//
//===----------------------------------------------------------------------===//

#include "ReferenceConversions.h"

#include "FloatFormat.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

static constexpr StringLiteral kTruncate = "convert.truncate";
static constexpr StringLiteral kFromInteger = "convert.from_integer";
static constexpr StringLiteral kToInteger = "convert.to_integer";

static const llvm::fltSemantics &getSemantics(uint64_t format) {
  const llvm::fltSemantics *all[] = {&APFloat::IEEEdouble(),
                                     &APFloat::IEEEsingle(),
                                     &APFloat::IEEEhalf(), &APFloat::BFloat()};
  return *all[format];
}

static uint64_t truncateFloat(uint64_t bits, uint64_t from, uint64_t to,
                              uint64_t mode) {
  APFloat value(decodeFloat(bits, FloatFormat(from)));
  bool isInexact = false;
  value.convert(getSemantics(to), llvm::RoundingMode(mode), &isInexact);
  return value.bitcastToAPInt().getZExtValue();
}

static uint64_t fromInteger(uint64_t bits, uint64_t width, uint64_t to,
                            uint64_t isSigned) {
  APFloat value(getSemantics(to));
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
  symbols[kTruncate] = reinterpret_cast<void *>(truncateFloat);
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

static void convertExactly(Operation *op) {
  bool isSigned = isa<arith::FPToSIOp, arith::SIToFPOp>(op);
  if (auto narrow = dyn_cast<arith::TruncFOp>(op)) {
    if (std::optional<arith::RoundingMode> mode = narrow.getRoundingmode())
      replaceByCall(op, kTruncate, int64_t(translateMode(*mode)));
  } else if (isa<arith::FPToSIOp, arith::FPToUIOp>(op)) {
    replaceByCall(op, kToInteger, isSigned ? 1 : 0);
  } else if (isa<arith::SIToFPOp, arith::UIToFPOp>(op) &&
             getElementTypeOrSelf(op->getResult(0)).isBF16()) {
    replaceByCall(op, kFromInteger, isSigned ? 1 : 0);
  }
}

void execution::callExactConversions(ModuleOp module) {
  module.walk(convertExactly);
  auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  Type word = b.getI64Type();
  for (StringRef name : {kTruncate, kFromInteger, kToInteger})
    func::FuncOp::create(b, name,
                         b.getFunctionType({word, word, word, word}, word))
        .setPrivate();
}
