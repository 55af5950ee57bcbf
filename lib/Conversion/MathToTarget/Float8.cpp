//===- Float8.cpp - 8-bit floats become bytes -----------------------------===//
//
// LLVM has no such type. An op computes in a wider one and rounds, and each
// conversion is plain arithmetic, which every CPU and GPU has.
//
//              sign, exponent, fraction   largest   the codes above it
//   f8E4M3FN   1, 4, 3                    448       NaN
//   f8E5M2     1, 5, 2                    57344     infinity, and three NaNs
//
//===----------------------------------------------------------------------===//

#include "Float8.h"
#include "LaneBuilder.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "selvage/Support/Float8.h"

using namespace mlir;
using namespace selvage;
using arith::CmpFPredicate;

static bool isFloat8Arithmetic(Operation *op) {
  if (llvm::none_of(op->getOperandTypes(), isFloat8) &&
      llvm::none_of(op->getResultTypes(), isFloat8))
    return false;
  if (isa_and_present<arith::ArithDialect, math::MathDialect>(op->getDialect()))
    return !isa<arith::BitcastOp, arith::ConstantOp, arith::ExtFOp,
                arith::SelectOp, arith::TruncFOp>(op);
  return isa<vector::ContractionOp, vector::FMAOp, vector::MultiDimReductionOp,
             vector::OuterProductOp, vector::ReductionOp, vector::ScanOp>(op);
}

/// Every subnormal of these types is normal in a wider one.
static void expandIsNormal(math::IsNormalOp op) {
  LaneBuilder b(op, OpBuilder(op));
  Type type = op.getOperand().getType();
  Type wide = withElement(type, b.getF32Type());
  Value size = b.abs(arith::ExtFOp::create(b, wide, op.getOperand()));
  Value least = b.real(
      wide, std::ldexp(1, APFloat::semanticsMinExponent(getFormat(type))));
  Value isFinite = b.compare(CmpFPredicate::OLT, size, b.real(wide, INFINITY));
  IRRewriter(op).replaceOpWithNewOp<arith::AndIOp>(
      op, isFinite, b.compare(CmpFPredicate::OGE, size, least));
}

void selvage::widenFloat8Arithmetic(ModuleOp module) {
  Builder types(module);
  module.walk([&](Operation *op) {
    if (!isFloat8Arithmetic(op))
      return;
    if (auto test = dyn_cast<math::IsNormalOp>(op))
      return expandIsNormal(test);
    // An op that stands for several would be rounded twice by way of f32. In
    // f64, a product and a sum are exact.
    bool isCompound =
        isa<math::FmaOp>(op) || isa<vector::VectorDialect>(op->getDialect());
    computeIn(op, isFloat8,
              isCompound ? types.getF64Type() : types.getF32Type());
  });
}

/// An f8E5M2 is the high byte of an f16. The fields of an f8E4M3FN lie one bit
/// lower, and so give 2^-8 of its value, subnormals included. The bit between
/// them and the sign is their carry, which only a NaN has:
///
///   -448   1 1111 110   =>   1 01111 1100000000   =   -1.75
///    NaN   0 1111 111   =>   0 11111 1110000000
static LogicalResult expandExtension(arith::ExtFOp op,
                                     PatternRewriter &rewriter) {
  constexpr uint64_t kLastBit = 0x80, kCarry = 0x4000;
  constexpr double kScale = 0x1p8;
  if (!isFloat8(op.getIn().getType()))
    return rewriter.notifyMatchFailure(op, "LLVM has this type");
  LaneBuilder b(op, rewriter);
  Type type = op.getType();
  bool isE4M3 = lacksInfinity(op.getIn().getType());
  Value bits = b.apply<arith::ShLIOp>(
      arith::ExtSIOp::create(b, withElement(type, b.getI16Type()),
                             b.toBits(op.getIn())),
      isE4M3 ? 7 : 8);
  if (isE4M3) {
    bits = b.apply<arith::AndIOp>(bits, ~kCarry);
    Value carry =
        b.apply<arith::AndIOp>(b.apply<arith::AddIOp>(bits, kLastBit), kCarry);
    bits = arith::OrIOp::create(b, bits, carry);
  }
  Value x =
      arith::BitcastOp::create(b, withElement(type, b.getF16Type()), bits);
  bool isBF16 = getElementTypeOrSelf(type).isBF16();
  if (x.getType() != type)
    x = arith::ExtFOp::create(
        b, isBF16 ? withElement(type, b.getF32Type()) : type, x);
  if (isE4M3)
    x = arith::MulFOp::create(b, x, b.real(x.getType(), kScale));
  if (isBF16)
    x = arith::TruncFOp::create(b, type, x);
  rewriter.replaceOp(op, x);
  return success();
}

/// The code nearest to `size`, an f32 or f64 without a sign, as an integer of
/// that width. It counts on beyond the last code of `narrow`.
///
/// A normal result moves the exponent to its new bias, and rounds off the low
/// bits. A carry runs on into the exponent:
///
///   15.5 as f32   10000010 111 1000...   a tie, and odd
///   rebiased          1010 111 1000...
///   as f8E4M3FN       1011 000           16
///
/// A subnormal one is left to an add. The f32s from 2^14 on are 2^-9 apart, as
/// the subnormals of f8E4M3FN are, so 2^14 + 0.006 ends in the code 3.
static Value roundToCode(LaneBuilder &b, Value size,
                         const llvm::fltSemantics &narrow) {
  Type type = size.getType();
  const llvm::fltSemantics &wide = getFormat(type);
  unsigned fraction = APFloat::semanticsPrecision(wide) - 1;
  unsigned dropped = fraction + 1 - APFloat::semanticsPrecision(narrow);
  int lowest = APFloat::semanticsMinExponent(narrow);
  uint64_t rebias = uint64_t(lowest - APFloat::semanticsMinExponent(wide))
                    << fraction;
  uint64_t belowHalf = llvm::maskTrailingOnes<uint64_t>(dropped - 1);

  Value bits = b.toBits(size);
  Value isOdd =
      b.apply<arith::AndIOp>(b.apply<arith::ShRUIOp>(bits, dropped), 1);
  Value rounded = arith::AddIOp::create(
      b, b.apply<arith::AddIOp>(bits, belowHalf - rebias), isOdd);
  Value normal = b.apply<arith::ShRUIOp>(rounded, dropped);

  Value start = b.real(type, std::ldexp(1, lowest + int(dropped)));
  Value sum = b.toBits(arith::AddFOp::create(b, size, start));
  Value subnormal = arith::SubIOp::create(b, sum, b.toBits(start));
  return b.select(
      b.compare(CmpFPredicate::OLT, size, b.real(type, std::ldexp(1, lowest))),
      subnormal, normal);
}

static LogicalResult expandTruncation(arith::TruncFOp op,
                                      PatternRewriter &rewriter) {
  constexpr uint64_t kSign = 0x80;
  Type type = op.getType();
  if (!isFloat8(type))
    return rewriter.notifyMatchFailure(op, "LLVM has this type");
  const llvm::fltSemantics &narrow = getFormat(type);
  auto getCode = [](const APFloat &value) {
    return value.bitcastToAPInt().getZExtValue();
  };
  LaneBuilder b(op, rewriter);
  Value x = op.getIn();
  if (getBits(x.getType()) < 32)
    x = arith::ExtFOp::create(b, withElement(type, b.getF32Type()), x);

  Value code =
      b.apply<arith::MinUIOp>(roundToCode(b, b.abs(x), narrow),
                              getCode(APFloat::getLargest(narrow)) + 1);
  if (!lacksInfinity(type))
    code = b.select(
        b.compare(CmpFPredicate::UNO, x, x),
        b.integer(code.getType(), getCode(APFloat::getQNaN(narrow))), code);
  Value top = b.apply<arith::ShRUIOp>(b.toBits(x), getBits(x.getType()) - 8);
  code = arith::OrIOp::create(b, code, b.apply<arith::AndIOp>(top, kSign));
  rewriter.replaceOpWithNewOp<arith::BitcastOp>(
      op, type,
      arith::TruncIOp::create(b, withElement(type, b.getI8Type()), code));
  return success();
}

static bool holdsFloat8(ModuleOp module) {
  WalkResult walk = module.walk([](Block *block) {
    bool holds = llvm::any_of(block->getArgumentTypes(), isFloat8) ||
                 llvm::any_of(*block, [](Operation &op) {
                   return llvm::any_of(op.getResultTypes(), isFloat8);
                 });
    return holds ? WalkResult::interrupt() : WalkResult::advance();
  });
  return walk.wasInterrupted();
}

void selvage::lowerFloat8ToBytes(ModuleOp module) {
  if (!holdsFloat8(module))
    return;
  RewritePatternSet patterns(module.getContext());
  patterns.add(expandExtension);
  patterns.add(expandTruncation);
  walkAndApplyPatterns(module, std::move(patterns));

  Type byte = IntegerType::get(module.getContext(), 8);
  AttrTypeReplacer replacer;
  replacer.addReplacement(
      [&](FloatType type) -> Type { return isFloat8(type) ? byte : type; });
  replacer.addReplacement([&](FloatAttr value) -> Attribute {
    if (!isFloat8(value.getType()))
      return value;
    return IntegerAttr::get(byte, value.getValue().bitcastToAPInt());
  });
  replacer.addReplacement([&](DenseElementsAttr values) -> Attribute {
    return isFloat8(values.getType()) ? values.bitcast(byte) : values;
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}
