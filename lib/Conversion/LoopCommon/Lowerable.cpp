//===- Lowerable.cpp - What may reach the lowering ------------------------===//
//
// Loop IR can be written by hand, and a pass can be left out. Both are caught
// here, before anything is rewritten.
//
//===----------------------------------------------------------------------===//

#include "selvage/Conversion/LoopCommon/FunctionLayout.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "selvage/Dialect/Loop/IR/Utils.h"

using namespace mlir;
using namespace selvage;

static bool isSupportedScalar(Type type) {
  if (type.isSignlessInteger())
    return llvm::is_contained({1U, 8U, 16U, 32U, 64U},
                              type.getIntOrFloatBitWidth());
  return isa<IndexType, Float8E4M3FNType, Float8E5M2Type, Float16Type,
             BFloat16Type, Float32Type, Float64Type>(type);
}

static LogicalResult checkBufferType(Location loc, MemRefType type) {
  if (isa<VectorType>(type.getElementType()))
    return emitError(loc) << "cannot lower " << type
                          << ": run loop-legalize-narrow-vectors first";
  if (!isSupportedScalar(type.getElementType()))
    return emitError(loc) << "unsupported element type "
                          << type.getElementType();
  if (!type.isStrided())
    return emitError(loc) << "the layout of " << type << " is not strided";
  return success();
}

static LogicalResult checkArgument(BlockArgument argument) {
  if (auto type = dyn_cast<MemRefType>(argument.getType()))
    return checkBufferType(argument.getLoc(), type);
  if (isSupportedScalar(argument.getType()))
    return success();
  return emitError(argument.getLoc())
         << "a compiled function takes buffers and scalars, not "
         << argument.getType();
}

static bool isLoopOp(Operation *op) {
  return isa_and_present<loop::LoopDialect>(op->getDialect());
}

/// Whether `op` computes on scalars and vectors, so that a copy of it serves.
static bool passesThrough(Operation *op) {
  if (llvm::any_of(op->getOperandTypes(), llvm::IsaPred<BaseMemRefType>))
    return false;
  if (isa<scf::IfOp, scf::ForOp, scf::WhileOp, scf::YieldOp, scf::ConditionOp>(
          op))
    return true;
  StringRef dialect = op->getName().getDialectNamespace();
  if (op->getParentOfType<loop::KernelOp>() &&
      (dialect == "gpu" || dialect == "nvvm"))
    return op->getNumRegions() == 0;
  return op->getNumRegions() == 0 && isMemoryEffectFree(op) &&
         llvm::is_contained<StringRef>(
             {"affine", "arith", "index", "llvm", "math", "ub", "vector"},
             dialect);
}

static LogicalResult checkResult(Operation *op, Type type) {
  if (isa<loop::AllocOp, loop::ViewOp, memref::GetGlobalOp>(op))
    return checkBufferType(op->getLoc(), cast<MemRefType>(type));
  if (isa<BaseMemRefType, TensorType>(type))
    return op->emitError() << "cannot lower '" << op->getName()
                           << "' that yields " << type;
  Type element = getElementTypeOrSelf(type);
  if (isa<FloatType>(element) && !isSupportedScalar(element))
    return op->emitError() << "unsupported element type " << element;
  return success();
}

static LogicalResult checkOp(Operation *op) {
  if (auto stage = dyn_cast<loop::StageOp>(op))
    return stage.emitError() << "cannot lower stage '" << stage.getStageName()
                             << "': run loop-insert-bound-checks first";
  if (isa<loop::SpreadMatrixOp, loop::MmaOp>(op) &&
      !op->getParentOfType<loop::KernelOp>())
    return op->emitOpError("needs a warp, so it must stand in a kernel");
  if (isa<loop::AsyncCopyOp, loop::AsyncFillOp, loop::CommitCopiesOp,
          loop::WaitCopiesOp, loop::RingOp>(op) &&
      !op->getParentOfType<loop::KernelOp>())
    return op->emitOpError("needs a GPU, so it must stand in a kernel");
  if (isa<loop::WaitEmptyOp, loop::ArriveFullOp, loop::WaitFullOp,
          loop::ArriveEmptyOp, loop::FenceProxyOp, loop::FenceProductsOp,
          loop::CommitProductsOp, loop::WaitProductsOp, loop::TensorCopyOp,
          loop::WgmmaOp>(op)) {
    auto kernel = op->getParentOfType<loop::KernelOp>();
    if (!kernel || !loop::MbarriersOp::of(kernel))
      return op->emitOpError("must stand in a kernel that has a ring");
  }
  auto forOp = dyn_cast<loop::ForOp>(op);
  if (forOp && loop::isLaunchAxis(forOp.getKind()))
    return forOp.emitError()
           << "cannot lower loop '" << forOp.getLoopName()
           << "', which is bound to " << stringifyLoopKind(forOp.getKind())
           << ": for the GPU, run loop-form-kernels first";
  if (auto dim = dyn_cast<memref::DimOp>(op); dim && !dim.getConstantIndex())
    return dim.emitError("the dimension's number must be a constant");
  if (!isLoopOp(op) && !passesThrough(op) &&
      !isa<func::ReturnOp, memref::DimOp, memref::GetGlobalOp>(op))
    return op->emitError() << "cannot lower '" << op->getName() << "' here";
  for (Type type : op->getResultTypes())
    if (failed(checkResult(op, type)))
      return failure();
  return success();
}

LogicalResult selvage::checkLowerable(func::FuncOp function) {
  if (!function.getBody().hasOneBlock())
    return function.emitError("a compiled function must have one block");
  for (BlockArgument argument : function.getArguments())
    if (failed(checkArgument(argument)))
      return failure();
  WalkResult result = function.getBody().walk<WalkOrder::PreOrder>(
      [](Operation *op) { return WalkResult(checkOp(op)); });
  return failure(result.wasInterrupted());
}
