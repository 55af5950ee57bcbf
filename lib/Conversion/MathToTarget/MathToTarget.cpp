//===- MathToTarget.cpp - Math in the forms that each target has ----------===//
//
// libdevice and libm have no functions on 16-bit floats, and neither they nor
// LLVM's intrinsics cover the whole math dialect. The rest is expanded here.
//
//===----------------------------------------------------------------------===//

#include "DeviceMath.h"
#include "Float8.h"
#include "HostMath.h"
#include "Rounding.h"

#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Transforms/DialectConversion.h"
#include "selvage/Conversion/Passes.h"
#include "llvm/ADT/FloatingPointMode.h"

namespace selvage {
#define GEN_PASS_DEF_CONVERTMATHTOTARGETPASS
#include "selvage/Conversion/Passes.h.inc"
} // namespace selvage

using namespace mlir;
using namespace selvage;

static bool isHalf(Type type) {
  return isa<Float16Type, BFloat16Type>(getElementTypeOrSelf(type));
}

static void setFlags(Operation *op, arith::FastMathFlags flags, bool areSet) {
  auto interface = cast<arith::ArithFastMathInterface>(op);
  arith::FastMathFlagsAttr old = interface.getFastMathFlagsAttr();
  flags = bitEnumSet(old ? old.getValue() : arith::FastMathFlags::none, flags,
                     areSet);
  op->setAttr(interface.getFastMathAttrName(),
              arith::FastMathFlagsAttr::get(op->getContext(), flags));
}

static bool needsF32(Operation *op) {
  // A subnormal f16 is a normal f32.
  if (isa_and_present<math::MathDialect>(op->getDialect()))
    return !isa<math::IsNormalOp>(op);
  // LLVM would widen these too, and then call a function to round each lane.
  return isa<arith::AddFOp, arith::SubFOp, arith::MulFOp, arith::DivFOp,
             arith::MaximumFOp, arith::MinimumFOp>(op) &&
         getElementTypeOrSelf(op->getResult(0)).isBF16() &&
         !op->getParentOfType<gpu::GPUModuleOp>();
}

/// An index has no width, and converts to no float.
static Value withoutIndex(ImplicitLocOpBuilder &b, Value value) {
  if (!getElementTypeOrSelf(value).isIndex())
    return value;
  return arith::IndexCastOp::create(
      b, withElement(value.getType(), b.getI64Type()), value);
}

/// Exponentiation by squaring: 5 is 0b101, so 3^5 = 3 * 81. A negative power
/// rounds to zero, unless the base is 1 or -1, for which the exponent's bits
/// give the right sign as they are.
static LogicalResult expandIPowI(math::IPowIOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value base = withoutIndex(b, op.getLhs());
  Value exponent = withoutIndex(b, op.getRhs());
  Type type = base.getType();
  Value zero = createScalarOrSplatConstant(b, b.getLoc(), type, int64_t{0});
  Value one = createScalarOrSplatConstant(b, b.getLoc(), type, int64_t{1});
  Value power = one, square = base, bits = exponent;
  unsigned width = getElementTypeOrSelf(type).getIntOrFloatBitWidth();
  for (unsigned bit = 0; bit < width; ++bit) {
    Value isSet = arith::CmpIOp::create(
        b, arith::CmpIPredicate::ne, arith::AndIOp::create(b, bits, one), zero);
    power = arith::MulIOp::create(
        b, power, arith::SelectOp::create(b, isSet, square, one));
    square = arith::MulIOp::create(b, square, square);
    bits = arith::ShRUIOp::create(b, bits, one);
  }
  Value isNegative =
      arith::CmpIOp::create(b, arith::CmpIPredicate::slt, exponent, zero);
  Value shrinks = arith::CmpIOp::create(b, arith::CmpIPredicate::ne,
                                        math::AbsIOp::create(b, base), one);
  power = arith::SelectOp::create(
      b, arith::AndIOp::create(b, isNegative, shrinks), zero, power);
  if (type != op.getType())
    power = arith::IndexCastOp::create(b, op.getType(), power);
  rewriter.replaceOp(op, power);
  return success();
}

/// A square, a cube or a fourth power, as in a norm or a GELU, takes at most
/// three roundings by multiplying. That vectorizes, where `pow` is a call for
/// each lane.
static void multiplyOut(Operation *power) {
  APFloat real(0.0);
  APInt whole;
  Value base = power->getOperand(0), exponent = power->getOperand(1);
  double count = matchPattern(exponent, m_ConstantFloat(&real))
                     ? real.convertToDouble()
                 : matchPattern(exponent, m_ConstantInt(&whole))
                     ? whole.signedRoundToDouble()
                     : 0;
  if (count != 2 && count != 3 && count != 4)
    return;
  ImplicitLocOpBuilder b(power->getLoc(), power);
  Value product = arith::MulFOp::create(b, base, base);
  if (count > 2)
    product = arith::MulFOp::create(b, product, count == 3 ? base : product);
  power->replaceAllUsesWith(ValueRange(product));
  power->erase();
}

/// In f64, which holds every 32-bit exponent. A longer one may lose its parity,
/// so the sign is settled apart.
static LogicalResult expandFPowI(math::FPowIOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Type wide = withElement(op.getType(), b.getF64Type());
  bool isWide = wide == op.getType();
  Value base = op.getLhs();
  if (!isWide)
    base = arith::ExtFOp::create(b, wide, base);
  Value exponent = withoutIndex(b, op.getRhs());
  Value power =
      math::PowFOp::create(b, math::AbsFOp::create(b, base),
                           arith::SIToFPOp::create(b, wide, exponent));
  Value isOdd = exponent;
  if (!getElementTypeOrSelf(exponent).isInteger(1))
    isOdd =
        arith::TruncIOp::create(b, withElement(wide, b.getI1Type()), exponent);
  power = arith::SelectOp::create(
      b, isOdd, math::CopySignOp::create(b, power, base), power);
  if (!isWide)
    power = arith::TruncFOp::create(b, op.getType(), power);
  rewriter.replaceOp(op, power);
  return success();
}

static LogicalResult expandSincos(math::SincosOp op,
                                  PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  rewriter.replaceOp(
      op,
      ValueRange{math::SinOp::create(b, op.getOperand(), op.getFastmath()),
                 math::CosOp::create(b, op.getOperand(), op.getFastmath())});
  return success();
}

static LogicalResult expandClamp(math::ClampFOp op, PatternRewriter &rewriter) {
  Value capped = arith::MinimumFOp::create(rewriter, op.getLoc(), op.getValue(),
                                           op.getMax());
  rewriter.replaceOpWithNewOp<arith::MaximumFOp>(op, capped, op.getMin());
  return success();
}

/// Upstream's lowering of this op takes no index.
static LogicalResult expandCarry(arith::AddUIExtendedOp op,
                                 PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  Value sum = arith::AddIOp::create(b, op.getLhs(), op.getRhs());
  Value carry =
      arith::CmpIOp::create(b, arith::CmpIPredicate::ult, sum, op.getLhs());
  rewriter.replaceOp(op, {sum, carry});
  return success();
}

template <typename Op, llvm::FPClassTest Classes>
static LogicalResult expandClassTest(Op op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<LLVM::IsFPClass>(op, op.getType(),
                                               op.getOperand(), Classes);
  return success();
}

static LogicalResult expandMissingOps(ModuleOp module) {
  MLIRContext *context = module.getContext();
  RewritePatternSet patterns(context);
  patterns.add(expandIPowI);
  patterns.add(expandFPowI);
  patterns.add(expandSincos);
  patterns.add(expandClamp);
  patterns.add(expandCarry);
  patterns.add(expandClassTest<math::IsFiniteOp, llvm::fcFinite>);
  patterns.add(expandClassTest<math::IsInfOp, llvm::fcInf>);
  patterns.add(expandClassTest<math::IsNaNOp, llvm::fcNan>);
  patterns.add(expandClassTest<math::IsNormalOp, llvm::fcNormal>);
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  populateMathToLibmConversionPatterns(patterns);

  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  target.addIllegalOp<arith::AddUIExtendedOp, arith::CeilDivSIOp,
                      arith::CeilDivUIOp, arith::FloorDivSIOp, math::ClampFOp,
                      math::FPowIOp, math::IPowIOp, math::IsFiniteOp,
                      math::IsInfOp, math::IsNaNOp, math::IsNormalOp,
                      math::SincosOp>();
  // LLVM has no exact form of these, so the host calls libm.
  target.addDynamicallyLegalOp<math::AcoshOp, math::AcosOp, math::AsinhOp,
                               math::AsinOp, math::Atan2Op, math::AtanhOp,
                               math::AtanOp, math::CbrtOp, math::ErfcOp,
                               math::ErfOp, math::ExpM1Op, math::Log1pOp>(
      [](Operation *op) { return !!op->getParentOfType<gpu::GPUModuleOp>(); });
  return applyPartialConversion(module, target, std::move(patterns));
}

namespace {
struct ConvertMathToTargetPass
    : selvage::impl::ConvertMathToTargetPassBase<ConvertMathToTargetPass> {
  using Base::Base;

  void runOnOperation() override {
    widenFloat8Arithmetic(getOperation());
    expandRoundings(getOperation());
    lowerFloat8ToBytes(getOperation());
    getOperation().walk([&](Operation *op) {
      if (fastMath && (isa<arith::DivFOp>(op) || hasApproximation(op)))
        setFlags(op, arith::FastMathFlags::afn, true);
      // LLVM might form an FMA in one copy of a recomputed sum and not in
      // another, and the copies would then disagree.
      if (isa<arith::AddFOp, arith::SubFOp, arith::MulFOp>(op))
        setFlags(op, arith::FastMathFlags::contract, false);
      if (needsF32(op))
        computeIn(op, isHalf, Float32Type::get(&getContext()));
    });
    for (auto kernels : getOperation().getOps<gpu::GPUModuleOp>()) {
      approximateMath(kernels);
      packByteArithmetic(kernels);
    }
    for (auto function : getOperation().getOps<func::FuncOp>())
      expandHostMath(function, hostFma);
    getOperation().walk([](Operation *op) {
      if (isa<math::FPowIOp, math::PowFOp>(op))
        multiplyOut(op);
    });
    if (failed(expandMissingOps(getOperation())))
      signalPassFailure();
  }
};
} // namespace
