//===- Normalize.cpp - Nests of scalar accesses to memrefs ----------------===//
//
// Upstream's tiling leaves tensors, views and linalg ops inside its loops, and
// upstream's own rewrites take them out again.
//
//===----------------------------------------------------------------------===//

#include "Normalize.h"

#include "Flatten.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Transforms/Passes.h"
#include "mlir/Dialect/Affine/Transforms/Transforms.h"
#include "mlir/Dialect/Arith/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/OneShotAnalysis.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Linalg/Utils/Utils.h"
#include "mlir/Dialect/MemRef/Transforms/Transforms.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/SCF/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/IR/ValueBoundsOpInterfaceImpl.h"
#include "mlir/Dialect/Tensor/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/Vector/Transforms/BufferizableOpInterfaceImpl.h"
#include "mlir/IR/Dominance.h"
#include "mlir/Transforms/CSE.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "selvage/Dialect/Loop/IR/Attributes.h"
#include "selvage/Dialect/Loop/IR/LoopOps.h"
#include "selvage/Dialect/Sched/IR/Attributes.h"

using namespace mlir;
using namespace selvage;
using namespace selvage::importing;

/// The numbers that NVVM gives global, shared and local memory.
constexpr int64_t kGlobalSpace = 1, kSharedSpace = 3, kLocalSpace = 5;

static bool isNest(Operation *op) {
  return isa<scf::ForOp, scf::ForallOp, scf::ParallelOp, affine::AffineForOp,
             affine::AffineParallelOp, gpu::LaunchOp>(op);
}

bool importing::holdsNest(Operation *op) {
  return op
      ->walk([](Operation *inner) {
        return isNest(inner) ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

bool importing::isReadAsNest(Operation *op) {
  WalkResult walk = op->walk([](Operation *inner) -> WalkResult {
    return failure(
        isNest(inner) ||
        isa<scf::WhileOp, affine::AffineIfOp, affine::AffineReadOpInterface,
            affine::AffineWriteOpInterface, vector::LoadOp, vector::StoreOp,
            VectorTransferOpInterface>(inner));
  });
  return walk.wasInterrupted();
}

static SmallVector<Operation *> getOpsInNests(func::FuncOp function) {
  SmallVector<Operation *> ops;
  for (Operation &top : function.getOps())
    if (isReadAsNest(&top))
      top.walk([&](Operation *op) { ops.push_back(op); });
  return ops;
}

/// Gives the body of a map the value that its output was filled with. Once that
/// is a buffer, it would be written and then read.
static void forwardFills(linalg::GenericOp map) {
  if (map.getNumReductionLoops() != 0 || !map.hasPureTensorSemantics())
    return;
  for (OpOperand &output : map.getDpsInitsMutable()) {
    auto fill = output.get().getDefiningOp<linalg::FillOp>();
    Value old = map.getMatchingBlockArgument(&output);
    if (!fill || fill.value().getType() != old.getType() ||
        !map.getMatchingIndexingMap(&output).isPermutation())
      continue;
    old.replaceAllUsesWith(fill.value());
    output.set(fill.output());
    if (fill->use_empty())
      fill.erase();
  }
}

/// Writes a softmax, and arithmetic on whole tensors, as generic ops.
static void generalize(ArrayRef<Operation *> ops, MLIRContext *context) {
  SmallVector<Operation *> elementwise;
  for (Operation *op : ops) {
    auto softmax = dyn_cast<linalg::SoftmaxOp>(op);
    if (OpTrait::hasElementwiseMappableTraits(op) &&
        isa<TensorType>(op->getResultTypes().front()))
      elementwise.push_back(op);
    if (!softmax || !softmax.hasPureTensorSemantics() ||
        !isa<FloatType>(softmax.getInputOperandType().getElementType()))
      continue;
    IRRewriter rewriter(op);
    FailureOr<SmallVector<Value>> parts = softmax.decomposeOperation(rewriter);
    if (succeeded(parts))
      rewriter.replaceOp(softmax, *parts);
  }
  RewritePatternSet patterns(context);
  linalg::populateElementwiseToLinalgConversionPatterns(patterns);
  std::ignore = applyOpPatternsGreedily(
      elementwise, std::move(patterns),
      GreedyRewriteConfig()
          .setStrictness(GreedyRewriteStrictness::ExistingOps)
          .enableConstantCSE(false));
}

static LogicalResult bufferize(func::FuncOp function) {
  bufferization::OneShotBufferizationOptions options;
  options.allowUnknownOps = true;
  // Upstream refuses a select by element, so it stays on tensors, as sums do.
  options.opFilter.denyOperation([](Operation *op) {
    auto select = dyn_cast<arith::SelectOp>(op);
    return select && isa<TensorType>(select.getCondition().getType());
  });
  bufferization::BufferizationState state;
  if (failed(bufferization::runOneShotBufferize(function, options, state)))
    return failure();

  // A tile that was written in place is left with a copy onto itself.
  MLIRContext *context = function.getContext();
  RewritePatternSet patterns(context);
  scf::ForOp::getCanonicalizationPatterns(patterns, context);
  scf::IfOp::getCanonicalizationPatterns(patterns, context);
  memref::CopyOp::getCanonicalizationPatterns(patterns, context);
  FrozenRewritePatternSet frozen(std::move(patterns));
  std::ignore = applyPatternsGreedily(function, frozen);
  IRRewriter rewriter(context);
  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, function);
  std::ignore = applyPatternsGreedily(function, frozen);

  // Nothing writes a buffer once it is returned, so it needs no copy.
  for (OpOperand &result : function.back().getTerminator()->getOpOperands())
    if (auto tensor = result.get().getDefiningOp<bufferization::ToTensorOp>()) {
      result.set(tensor.getBuffer());
      if (tensor->use_empty())
        tensor.erase();
    }
  return success();
}

/// Loops would take each extent from one operand, and forget the others.
static void assertEqualSizes(linalg::LinalgOp op) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  for (unsigned position : llvm::seq(op.getNumLoops())) {
    SmallVector<std::pair<Value, unsigned>> dimensions;
    op.mapIterationSpaceDimToAllOperandDims(position, dimensions);
    auto sizes = llvm::map_to_vector(dimensions, [&](auto dimension) {
      return linalg::createOrFoldDimOp(b, b.getLoc(), dimension.first,
                                       dimension.second);
    });
    for (size_t other = 1; other < sizes.size(); ++other)
      cf::AssertOp::create(
          b,
          b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::eq, sizes[0],
                                        sizes[other]),
          ("the operands of '" + op->getName().stripDialect() +
           "' must agree in the extent of its loop " + Twine(position))
              .str());
  }
}

static LogicalResult expandToLoops(Operation *op) {
  IRRewriter rewriter(op);
  if (auto copy = dyn_cast<memref::CopyOp>(op)) {
    op = linalg::makeMemRefCopyOp(rewriter, op->getLoc(), copy.getSource(),
                                  copy.getTarget());
    copy.erase();
    rewriter.setInsertionPoint(op);
  }
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured)
    return success();
  FailureOr<linalg::LinalgLoops> loops;
  if (structured.hasPureBufferSemantics())
    loops = linalg::linalgOpToLoops(rewriter, structured);
  if (failed(loops))
    return op->emitError() << "cannot compile this form of '" << op->getName()
                           << "' inside a loop";
  if (Attribute name = op->getAttr(sched::kName); name && !loops->empty())
    loops->front()->setAttr(sched::kName, name);
  op->erase();
  return success();
}

static void foldViews(func::FuncOp function) {
  RewritePatternSet patterns(function.getContext());
  memref::populateFoldMemRefAliasOpPatterns(patterns);
  affine::populateAffineFoldMemRefAliasOpPatterns(patterns);
  affine::populateAffineExpandIndexOpsAsAffinePatterns(patterns);
  populateGpuBreakDownSubgroupReducePatterns(patterns);
  populateGpuLowerSubgroupReduceToShufflePatterns(patterns, kWarpSize);
  populateGpuLowerClusteredSubgroupReduceToShufflePatterns(patterns, kWarpSize);
  SmallVector<Operation *> ops = getOpsInNests(function);
  llvm::erase_if(ops, [](Operation *op) {
    return !isa<gpu::SubgroupReduceOp, affine::AffineDelinearizeIndexOp,
                affine::AffineLinearizeIndexOp>(op) &&
           (op->getNumRegions() != 0 ||
            llvm::none_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>));
  });
  std::ignore = applyOpPatternsGreedily(
      ops, std::move(patterns),
      GreedyRewriteConfig()
          .setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
          .enableConstantCSE(false));
}

static bool isNumberedSpace(Attribute space, ArrayRef<int64_t> numbers) {
  auto number = dyn_cast_if_present<IntegerAttr>(space);
  return number && number.getValue().getActiveBits() < 64 &&
         llvm::is_contained(numbers, number.getValue().getZExtValue());
}

Type importing::dropMemorySpace(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  Attribute space = memref ? memref.getMemorySpace() : Attribute();
  if (!isa_and_present<gpu::AddressSpaceAttr>(space) &&
      !isNumberedSpace(space, {kGlobalSpace, kSharedSpace, kLocalSpace}))
    return type;
  return MemRefType(MemRefType::Builder(memref).setMemorySpace({}));
}

static void dropMemorySpaces(Operation *op) {
  for (Value result : op->getResults()) {
    auto memref = dyn_cast<MemRefType>(result.getType());
    if (!memref)
      continue;
    if (gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(memref) ||
        isNumberedSpace(memref.getMemorySpace(), kSharedSpace))
      loop::kWasShared.mark(op);
    result.setType(dropMemorySpace(memref));
  }
}

LogicalResult importing::normalizeNests(func::FuncOp function) {
  generalize(getOpsInNests(function), function.getContext());
  for (auto loop : llvm::to_vector(function.getOps<LoopLikeOpInterface>()))
    flattenSequences(loop);
  bool makesTensors = llvm::any_of(getOpsInNests(function), [](Operation *op) {
    return llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>) ||
           (isa<VectorTransferOpInterface>(op) &&
            isa<TensorType>(op->getOperand(0).getType()));
  });
  for (auto map : llvm::to_vector(function.getOps<linalg::GenericOp>()))
    if (holdsNest(map)) {
      forwardFills(map);
      assertEqualSizes(map);
    }
  if (makesTensors && failed(bufferize(function)))
    return failure();
  for (Operation *op : getOpsInNests(function))
    if (failed(expandToLoops(op)))
      return failure();
  foldViews(function);
  function.walk(dropMemorySpaces);
  return success();
}

void importing::registerNormalizeDependencies(DialectRegistry &registry) {
  registry
      .insert<cf::ControlFlowDialect, gpu::GPUDialect, vector::VectorDialect>();
  arith::registerBufferizableOpInterfaceExternalModels(registry);
  linalg::registerBufferizableOpInterfaceExternalModels(registry);
  scf::registerBufferizableOpInterfaceExternalModels(registry);
  tensor::registerBufferizableOpInterfaceExternalModels(registry);
  tensor::registerValueBoundsOpInterfaceExternalModels(registry);
  vector::registerBufferizableOpInterfaceExternalModels(registry);
}
