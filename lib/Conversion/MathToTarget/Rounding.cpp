//===- Rounding.cpp - Conversions that round as the op says ---------------===//
//
// Two roundings to nearest can differ from one: the first may land on a tie of
// the second. Rounding first *to odd*, which sets the last bit of an inexact
// result, never does.
//
//===----------------------------------------------------------------------===//

#include "Rounding.h"
#include "LaneBuilder.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "selvage/Support/Float8.h"

using namespace mlir;
using namespace selvage;
using arith::CmpFPredicate;
using arith::CmpIPredicate;

/// Rounds to nearest, then takes the other neighbour where the mode asks for
/// it. In f16, whose values near 2050 are 2 apart:
///
///   2051.5   nearest 2052, too far out   toward_zero, downward 2050
///   2049     nearest 2048, on a tie      upward, to_nearest_away 2050
///
/// The NaN that follows 448 in f8E4M3FN counts as infinite, and in a tie as
/// 480.
static LogicalResult expandRoundingMode(arith::TruncFOp op,
                                        PatternRewriter &rewriter) {
  using arith::RoundingMode;
  constexpr double kAfterLargest = 480;
  std::optional<RoundingMode> mode = op.getRoundingmode();
  if (!mode)
    return rewriter.notifyMatchFailure(op, "it names no mode");
  LaneBuilder b(op, rewriter);
  Value x = op.getIn();
  auto getSize = [&](Value narrow, double ofNaN = INFINITY) {
    Value size = b.abs(arith::ExtFOp::create(b, x.getType(), narrow));
    if (lacksInfinity(op.getType()))
      size = arith::MinNumFOp::create(b, size, b.real(x.getType(), ofNaN));
    return size;
  };
  Value nearest = arith::TruncFOp::create(b, op.getType(), x);
  if (mode == RoundingMode::to_nearest_even) {
    rewriter.replaceOp(op, nearest);
    return success();
  }

  Value size = b.abs(x);
  Value inner = b.select(b.compare(CmpFPredicate::OGT, getSize(nearest), size),
                         b.addUlps(nearest, -1), nearest);
  Value outer = b.select(b.compare(CmpFPredicate::OLT, getSize(nearest), size),
                         b.addUlps(nearest, 1), nearest);
  Value result = inner;
  if (mode == RoundingMode::to_nearest_away)
    result = b.select(b.compare(CmpFPredicate::OEQ,
                                b.sub(getSize(outer, kAfterLargest), size),
                                b.sub(size, getSize(inner))),
                      outer, nearest);
  else if (mode != RoundingMode::toward_zero)
    result =
        b.select(b.compare(mode == RoundingMode::upward ? CmpFPredicate::OGT
                                                        : CmpFPredicate::OLT,
                           x, b.real(x.getType(), 0)),
                 outer, inner);
  rewriter.replaceOp(op, result);
  return success();
}

/// LLVM goes through f32. So a long integer first drops low bits, to odd, until
/// f32 holds it exactly:
///
///   0x1010001   =>   0x1014000   =>   bf16 0x1020000, not the tie's 0x1000000
template <typename Op>
static LogicalResult expandToBf16(Op op, PatternRewriter &rewriter) {
  constexpr unsigned kExactBits = 24;
  // Leaves 11 to 24 bits, and bf16 needs two more than its own 8.
  constexpr unsigned kBitsAtOnce = 14;
  Value x = op.getIn();
  Type type = x.getType();
  if (!getElementTypeOrSelf(op.getType()).isBF16() ||
      getBits(type) <= kExactBits)
    return rewriter.notifyMatchFailure(op, "it rounds only once");
  LaneBuilder b(op, rewriter);
  Value size = x;
  if (isa<arith::SIToFPOp>(op))
    size = math::AbsIOp::create(b, x);
  Value dropped = b.integer(type, 0);
  for (unsigned bits = kExactBits; bits < getBits(type); bits += kBitsAtOnce)
    dropped =
        b.select(arith::CmpIOp::create(b, CmpIPredicate::uge, size,
                                       b.integer(type, uint64_t{1} << bits)),
                 b.integer(type, llvm::maskTrailingOnes<uint64_t>(
                                     bits - kExactBits + kBitsAtOnce)),
                 dropped);
  // This carries into the last bit that stays, if any that goes is set.
  Value sticky =
      arith::AddIOp::create(b, arith::AndIOp::create(b, x, dropped), dropped);
  Value odd = arith::AndIOp::create(
      b, arith::OrIOp::create(b, x, sticky),
      arith::XOrIOp::create(b, dropped, b.integer(type, UINT64_MAX)));
  rewriter.replaceOpWithNewOp<arith::TruncFOp>(
      op, op.getType(), Op::create(b, withElement(type, b.getF32Type()), odd));
  return success();
}

/// MLIR leaves an out-of-range result undefined, but front ends count on x86's.
/// That converts to a signed 32 or 64 bits, gives their lowest value if it
/// cannot, and keeps the low bits:
///
///   200.0 to i8   =>   -56        3e9 to i32   =>   -2^31
template <typename Op>
static LogicalResult expandToInteger(Op op, PatternRewriter &rewriter) {
  LaneBuilder b(op, rewriter);
  Type type = op.getType();
  Value x = op.getIn();
  if (getBits(x.getType()) < 32)
    x = arith::ExtFOp::create(b, withElement(type, b.getF32Type()), x);
  bool isUnsigned = isa<arith::FPToUIOp>(op);
  unsigned needed = getBits(type) + (isUnsigned ? 1 : 0);
  int bits = needed <= 32 ? 32 : 64;
  Type wide = withElement(type, b.getIntegerType(bits));
  Value limit = b.real(x.getType(), std::ldexp(1, bits - 1));
  Value lowest = b.integer(wide, uint64_t{1} << (bits - 1));
  auto convert = [&](Value value) {
    return b.select(b.compare(CmpFPredicate::OLT, b.abs(value), limit),
                    arith::FPToSIOp::create(b, wide, value), lowest);
  };
  Value result = convert(x);
  if (needed > 64)
    result = b.select(b.compare(CmpFPredicate::OGE, x, limit),
                      arith::OrIOp::create(b, convert(b.sub(x, limit)), lowest),
                      result);
  if (wide != type)
    result = arith::TruncIOp::create(b, type, result);
  rewriter.replaceOp(op, result);
  return success();
}

/// The host has no fma of 16-bit floats. Their product is exact in f64, and
/// Knuth's TwoSum gives the error by which the sum is rounded to odd.
static Value buildHalfFma(LaneBuilder &b, math::FmaOp op) {
  Type wide = withElement(op.getType(), b.getF64Type());
  auto widen = [&](Value x) { return arith::ExtFOp::create(b, wide, x); };
  Value factor = widen(op.getA());
  Value product = arith::MulFOp::create(b, factor, widen(op.getB()));
  Value term = widen(op.getC());
  Value sum = arith::AddFOp::create(b, product, term);
  Value added = b.sub(sum, product);
  Value lost = b.sub(product, b.sub(sum, added));
  Value error = arith::AddFOp::create(b, lost, b.sub(term, added));

  Value zero = b.real(wide, 0);
  Value outwards = arith::MulFOp::create(b, error, sum);
  Value inner = b.toBits(b.select(b.compare(CmpFPredicate::OLT, outwards, zero),
                                  b.addUlps(sum, -1), sum));
  Value odd = arith::BitcastOp::create(
      b, wide, arith::OrIOp::create(b, inner, b.integer(inner.getType(), 1)));
  return arith::TruncFOp::create(
      b, op.getType(),
      b.select(b.compare(CmpFPredicate::ONE, error, zero), odd, sum));
}

/// Upstream would call libdevice for each lane, in f32.
static LogicalResult expandFma(math::FmaOp op, PatternRewriter &rewriter) {
  LaneBuilder b(op, rewriter);
  if (op->getParentOfType<gpu::GPUModuleOp>() &&
      LLVM::isCompatibleType(op.getType()))
    rewriter.replaceOpWithNewOp<LLVM::FMAOp>(op, op.getA(), op.getB(),
                                             op.getC());
  else if (getBits(op.getType()) < 32)
    rewriter.replaceOp(op, buildHalfFma(b, op));
  else
    return rewriter.notifyMatchFailure(op, "upstream's lowering is exact");
  return success();
}

void selvage::computeIn(Operation *op, bool (*isNarrow)(Type), Type wide) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  for (OpOperand &operand : op->getOpOperands())
    if (Type type = operand.get().getType(); isNarrow(type))
      operand.set(
          arith::ExtFOp::create(b, withElement(type, wide), operand.get()));
  b.setInsertionPointAfter(op);
  for (Value result : op->getResults()) {
    Type type = result.getType();
    if (!isNarrow(type))
      continue;
    result.setType(withElement(type, wide));
    auto narrow = arith::TruncFOp::create(b, type, result);
    result.replaceAllUsesExcept(narrow, narrow);
  }
}

void selvage::expandRoundings(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  patterns.add(expandRoundingMode);
  patterns.add(expandToBf16<arith::SIToFPOp>);
  patterns.add(expandToBf16<arith::UIToFPOp>);
  patterns.add(expandToInteger<arith::FPToSIOp>);
  patterns.add(expandToInteger<arith::FPToUIOp>);
  patterns.add(expandFma);
  walkAndApplyPatterns(module, std::move(patterns));
}
