//===- ReferenceLowering.cpp - Upstream's own lowering --------------------===//
//
// Bufferize, with a copy before every write, then loops, then LLVM. Nothing is
// optimized: the reference should be plain, and quick to compile.
//
//===----------------------------------------------------------------------===//

#include "ReferenceLowering.h"

#include "ReferenceComplex.h"
#include "ReferenceConversions.h"
#include "ReferenceLaunch.h"
#include "SharedProducts.h"
#include "TrackIntervals.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/FuncToLLVM/ConvertFuncToLLVMPass.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/MathToFuncs/MathToFuncs.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Dialect/Affine/Transforms/Passes.h"
#include "mlir/Dialect/Arith/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Bufferization/Transforms/FuncBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"
#include "mlir/Dialect/Tensor/IR/TensorInferTypeOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/Passes.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "selvage/Dialect/TMTensor/TMTensor.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::execution;

static void loadUpstreamModels(MLIRContext &context) {
  DialectRegistry registry;
  arith::registerBufferizableOpInterfaceExternalModels(registry);
  bufferization::func_ext::registerBufferizableOpInterfaceExternalModels(
      registry);
  linalg::registerBufferizableOpInterfaceExternalModels(registry);
  scf::registerBufferizableOpInterfaceExternalModels(registry);
  tensor::registerBufferizableOpInterfaceExternalModels(registry);
  tensor::registerInferTypeOpInterfaceExternalModels(registry);
  registerBuiltinDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  context.appendDialectRegistry(registry);
  context
      .loadDialect<linalg::LinalgDialect, LLVM::LLVMDialect, math::MathDialect,
                   scf::SCFDialect, vector::VectorDialect>();
}

/// Copies `function` and the symbols that it reaches. They are renamed, so that
/// a function called `exp` or `malloc` does not stand in for the C library's.
static OwningOpRef<ModuleOp> copyComputation(func::FuncOp function) {
  OwningOpRef<ModuleOp> module = ModuleOp::create(function.getLoc());
  auto builder = OpBuilder::atBlockEnd(module->getBody());
  SymbolTable symbols(function->getParentOp());
  SetVector<Operation *> reached;
  auto getNewName = [&](Operation *symbol) {
    reached.insert(symbol);
    if (symbol == function)
      return builder.getStringAttr(kReferenceEntry);
    return builder.getStringAttr("reference.used." +
                                 SymbolTable::getSymbolName(symbol).strref());
  };
  AttrTypeReplacer renamer;
  renamer.addReplacement([&](FlatSymbolRefAttr use) {
    Operation *symbol = symbols.lookup(use.getAttr());
    return symbol ? FlatSymbolRefAttr::get(getNewName(symbol)) : use;
  });
  // Intervals are made from plain constants.
  renamer.addReplacement([](DenseResourceElementsAttr values) -> Attribute {
    // A resource spends a byte on each i1, where a dense attribute has a bit.
    if (values.getElementType().isInteger(1))
      return DenseElementsAttr::get(values.getType(),
                                    SmallVector<bool>(values.getData()));
    return DenseElementsAttr::getFromRawBuffer(values.getType(),
                                               values.getData());
  });

  reached.insert(function);
  for (size_t next = 0; next < reached.size(); ++next) {
    Operation *copy = builder.clone(*reached[next]);
    SymbolTable::setSymbolName(copy, getNewName(reached[next]));
    renamer.recursivelyReplaceElementsIn(copy);
  }
  return module;
}

/// Passes scalars as tensors of rank 0, which leaves one calling convention.
static void boxScalars(func::FuncOp function) {
  auto isScalar = [](Value value) {
    return !isa<TensorType, BaseMemRefType>(value.getType());
  };
  auto b =
      ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &function.front());
  for (Value argument :
       llvm::make_filter_range(function.getArguments(), isScalar)) {
    argument.setType(RankedTensorType::get({}, argument.getType()));
    auto scalar = tensor::ExtractOp::create(b, argument, ValueRange());
    argument.replaceAllUsesExcept(scalar, scalar);
  }
  function.walk([&](func::ReturnOp exit) {
    b.setInsertionPoint(exit);
    for (OpOperand &result : exit->getOpOperands())
      if (isScalar(result.get()))
        result.set(tensor::FromElementsOp::create(
            b, RankedTensorType::get({}, result.get().getType()),
            result.get()));
    function.setType(b.getFunctionType(function.front().getArgumentTypes(),
                                       exit.getOperandTypes()));
  });
}

static LogicalResult decomposeSoftmaxes(ModuleOp module) {
  WalkResult walk = module.walk([](linalg::SoftmaxOp softmax) -> WalkResult {
    if (!softmax.hasPureTensorSemantics())
      return softmax.emitError("upstream MLIR lowers a softmax only on "
                               "tensors, so this one has no reference");
    IRRewriter rewriter(softmax);
    FailureOr<SmallVector<Value>> results =
        softmax.decomposeOperation(rewriter);
    if (succeeded(results))
      rewriter.replaceOp(softmax, *results);
    return LogicalResult(results);
  });
  return failure(walk.wasInterrupted());
}

/// What these cannot lower is left for bufferization to refuse.
static void decomposePacks(ModuleOp module) {
  module.walk([](Operation *op) {
    IRRewriter rewriter(op);
    if (auto pack = dyn_cast<linalg::PackOp>(op))
      std::ignore = linalg::lowerPack(rewriter, pack);
    else if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
      std::ignore = linalg::lowerUnPack(rewriter, unpack);
  });
}

/// Upstream would copy the source of a negative pad outside the result. So the
/// pad only grows, and a slice then crops it.
static void splitCrop(tensor::PadOp pad) {
  auto isGrowth = [](OpFoldResult amount) {
    return getConstantIntValue(amount) >= 0;
  };
  if (llvm::all_of(pad.getMixedLowPad(), isGrowth) &&
      llvm::all_of(pad.getMixedHighPad(), isGrowth))
    return;
  ImplicitLocOpBuilder b(pad.getLoc(), pad);
  Value zero = arith::ConstantIndexOp::create(b, 0);
  auto get = [&](OpFoldResult amount) {
    return getValueOrCreateConstantIndexOp(b, b.getLoc(), amount);
  };
  SmallVector<OpFoldResult> lows, highs, offsets,
      sizes = tensor::getMixedSizes(b, b.getLoc(), pad.getSource());
  for (auto [low, high, size, stated, index] : llvm::zip_equal(
           pad.getMixedLowPad(), pad.getMixedHighPad(), sizes,
           pad.getResultType().getShape(), pad.getBody()->getArguments())) {
    Value before = get(low), after = get(high),
          grown = arith::MaxSIOp::create(b, before, zero),
          offset = arith::SubIOp::create(b, grown, before),
          both = arith::AddIOp::create(b, before, after);
    lows.push_back(grown);
    highs.push_back(arith::MaxSIOp::create(b, after, zero).getResult());
    offsets.push_back(offset);
    size = ShapedType::isStatic(stated)
               ? OpFoldResult(b.getIndexAttr(stated))
               : arith::AddIOp::create(b, get(size), both).getResult();
    OpBuilder inside = OpBuilder::atBlockBegin(pad.getBody());
    auto shifted = arith::SubIOp::create(inside, b.getLoc(), index, offset);
    index.replaceAllUsesExcept(shifted, shifted);
  }
  auto larger = tensor::PadOp::create(b, Type(), pad.getSource(), lows, highs);
  larger.getRegion().takeBody(pad.getRegion());
  IRRewriter(b).replaceOpWithNewOp<tensor::ExtractSliceOp>(
      pad, pad.getResultType(), larger, offsets, sizes,
      SmallVector<OpFoldResult>(sizes.size(), b.getIndexAttr(1)));
}

static LogicalResult runPasses(ModuleOp module,
                               function_ref<void(PassManager &)> add) {
  PassManager pm(module.getContext());
  pm.enableVerifier(false);
  add(pm);
  return pm.run(module);
}

/// Upstream bufferizes a call only after an analysis, which a copy before every
/// write leaves out.
static LogicalResult inlineCalls(ModuleOp module) {
  bool hasCalls = false;
  module.walk([&](Operation *op) {
    hasCalls |= isa<func::CallOp>(op);
    if (auto function = dyn_cast<func::FuncOp>(op))
      function.setVisibility(function.getName() == kReferenceEntry
                                 ? SymbolTable::Visibility::Public
                                 : SymbolTable::Visibility::Private);
  });
  if (!hasCalls)
    return success();
  if (failed(runPasses(module, [](PassManager &pm) {
        pm.addPass(createInlinerPass({}, [](OpPassManager &) {}));
      })))
    return failure();
  WalkResult walk = module.walk([](func::CallOp call) -> WalkResult {
    return call.emitError("the reference cannot inline this call");
  });
  return failure(walk.wasInterrupted());
}

static LogicalResult expandComplexOps(ModuleOp module, Floats floats) {
  MLIRContext *context = module.getContext();
  if (floats != Floats::Native)
    flattenComplexSums(module);
  splitComplexConstants(module);
  ConversionTarget target(*context);
  target.addIllegalDialect<complex::ComplexDialect>();
  target.addLegalOp<complex::CreateOp, complex::ReOp, complex::ImOp>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  RewritePatternSet patterns(context);
  populateComplexToStandardConversionPatterns(patterns);
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(module, target, std::move(patterns), config);
}

static void addBufferization(PassManager &pm) {
  bufferization::OneShotBufferizePassOptions options;
  options.allowReturnAllocsFromLoops = true;
  options.bufferizeFunctionBoundaries = true;
  options.copyBeforeWrite = true;
  options.functionBoundaryTypeConversion =
      bufferization::LayoutMapOption::IdentityLayoutMap;
  pm.addPass(createLowerAffinePass());
  pm.addPass(createConvertElementwiseToLinalgPass());
  pm.addPass(bufferization::createOneShotBufferizePass(options));
}

/// A strided copy would otherwise call MLIR's runner library.
static void expandCopy(memref::CopyOp copy) {
  OpBuilder builder(copy);
  linalg::makeMemRefCopyOp(builder, copy.getLoc(), copy.getSource(),
                           copy.getTarget());
  copy.erase();
}

static void addLoops(PassManager &pm) {
  pm.addPass(createConvertLinalgToLoopsPass());
  pm.addPass(createForallToForLoopPass());
}

static LogicalResult splitSincos(math::SincosOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  rewriter.replaceOp(
      op,
      ValueRange{math::SinOp::create(b, op.getOperand(), op.getFastmath()),
                 math::CosOp::create(b, op.getOperand(), op.getFastmath())});
  return success();
}

/// Upstream's own expansion swaps the bounds, and so always gives the upper.
static LogicalResult splitClamp(math::ClampFOp op, PatternRewriter &rewriter) {
  Value capped = arith::MinimumFOp::create(rewriter, op.getLoc(), op.getValue(),
                                           op.getMax());
  rewriter.replaceOpWithNewOp<arith::MaximumFOp>(op, capped, op.getMin());
  return success();
}

/// Upstream has no lowering of a clamp, and an interval's rule gives one
/// result.
static void expandCompoundMath(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  patterns.add(splitClamp);
  patterns.add(splitSincos);
  walkAndApplyPatterns(module, std::move(patterns));
}

/// Upstream lowers these two on every integer but an index.
static void computeInI64(Operation *op) {
  if (!isa<arith::AddUIExtendedOp, math::IPowIOp>(op) ||
      !op->getResult(0).getType().isIndex())
    return;
  ImplicitLocOpBuilder b(op->getLoc(), op);
  for (OpOperand &operand : op->getOpOperands())
    operand.set(arith::IndexCastOp::create(b, b.getI64Type(), operand.get()));
  b.setInsertionPointAfter(op);
  Value result = op->getResult(0);
  result.setType(b.getI64Type());
  auto index = arith::IndexCastOp::create(b, b.getIndexType(), result);
  result.replaceAllUsesExcept(index, index);
}

/// Upstream's lowering to LLVM writes these as `exp(x) - 1` and `log(1 + x)`,
/// which lose every digit near zero.
static LogicalResult callLibmNearZero(ModuleOp module) {
  ConversionTarget target(*module.getContext());
  target.addIllegalOp<math::ExpM1Op, math::Log1pOp>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  RewritePatternSet patterns(module.getContext());
  populateMathToLibmConversionPatterns(patterns);
  return applyPartialConversion(module, target, std::move(patterns));
}

/// Upstream has no lowering of these two for the host.
static void lowerClassTest(Operation *op) {
  if (!isa<math::IsInfOp, math::IsNormalOp>(op))
    return;
  IRRewriter(op).replaceOpWithNewOp<LLVM::IsFPClass>(
      op, op->getResult(0).getType(), op->getOperand(0),
      isa<math::IsInfOp>(op) ? llvm::fcInf : llvm::fcNormal);
}

static void addLLVMLowering(PassManager &pm) {
  pm.addPass(memref::createExpandStridedMetadataPass());
  pm.addPass(affine::createAffineExpandIndexOpsPass());
  pm.addPass(createLowerAffinePass());
  pm.addPass(createConvertMathToFuncs());
  pm.addPass(createConvertMathToLLVMPass());
  pm.addPass(createConvertMathToLibmPass());
  pm.addPass(createSCFToControlFlowPass());
  pm.addPass(createConvertVectorToLLVMPass());
  pm.addPass(createFinalizeMemRefToLLVMConversionPass());
  pm.addPass(createConvertFuncToLLVMPass());
  pm.addPass(createConvertComplexToLLVMPass());
  pm.addPass(createArithToLLVMConversionPass());
  pm.addPass(createConvertIndexToLLVMPass());
  pm.addPass(createConvertControlFlowToLLVMPass());
  pm.addPass(createUBToLLVMConversionPass());
  pm.addPass(createReconcileUnrealizedCastsPass());
}

FailureOr<llvm::orc::ThreadSafeModule>
execution::lowerReference(func::FuncOp function, Floats floats,
                          Liberties liberties) {
  loadUpstreamModels(*function.getContext());
  OwningOpRef<ModuleOp> module = copyComputation(function);
  if (failed(inlineCalls(*module)))
    return failure();
  boxScalars(module->lookupSymbol<func::FuncOp>(kReferenceEntry));
  module->walk([](Operation *op) {
    if (tmtensor::isExpandable(op))
      tmtensor::expand(op);
  });
  module->walk(splitCrop);
  decomposePacks(*module);
  serializeLaunches(*module);
  if (failed(decomposeSoftmaxes(*module)))
    return failure();
  if (failed(expandComplexOps(*module, floats)))
    return failure();
  if (floats != Floats::Native) {
    markSharedProducts(*module);
    markTensorSteps(*module);
  }
  if (failed(runPasses(*module, addBufferization)))
    return failure();
  module->walk(expandCopy);

  if (floats != Floats::Native)
    markReductionSteps(*module);
  if (failed(runPasses(*module, addLoops)))
    return failure();
  expandCompoundMath(*module);
  if (floats != Floats::Native)
    trackIntervals(*module, liberties);
  if (failed(callExactConversions(*module)))
    return failure();
  module->walk(computeInI64);
  module->walk(lowerClassTest);
  if (failed(callLibmNearZero(*module)) ||
      failed(runPasses(*module, addLLVMLowering)))
    return failure();

  auto context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> code =
      translateModuleToLLVMIR(*module, *context, "reference",
                              /*disableVerification=*/true);
  if (!code)
    return failure();
  return llvm::orc::ThreadSafeModule(std::move(code), std::move(context));
}
