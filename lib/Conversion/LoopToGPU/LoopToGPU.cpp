//===- LoopToGPU.cpp - Loop IR for the GPU --------------------------------===//
//
// The host's side of each kernel. CUDA refuses a grid that is empty or beyond
// an axis's limit, so where the facts cannot exclude either, the launch stands
// in a loop over pieces of the grid, which has no iterations if the grid is
// empty.
//
// 100000 blocks along y take two launches: 65535 blocks with the offset 0, and
// 34465 with the offset 65535. The kernel adds the offset to `blockIdx.y`.
//
//===----------------------------------------------------------------------===//

#include "KernelLowering.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "selvage/Conversion/LoopCommon/HostLowering.h"
#include "selvage/Conversion/Passes.h"
#include "selvage/Dialect/Loop/IR/Utils.h"
#include "selvage/Dialect/Loop/Transforms/Utils.h"
#include "selvage/Runtime/Services.h"

namespace selvage {
#define GEN_PASS_DEF_CONVERTLOOPTOGPUPASS
#include "selvage/Conversion/Passes.h.inc"
} // namespace selvage

using namespace mlir;
using namespace selvage;

constexpr int64_t kMaxGrid[] = {INT32_MAX, UINT16_MAX, UINT16_MAX};

namespace {
class GpuHostLowering : public HostLowering {
public:
  GpuHostLowering(OpBuilder &builder, const FunctionLayout &layout,
                  gpu::GPUModuleOp kernels)
      : HostLowering(builder, layout, kGlobalAddressSpace), kernels(kernels) {}

private:
  LogicalResult lowerOp(Operation *op) override;
  LogicalResult lowerAlloc(loop::AllocOp alloc) override;
  LogicalResult lowerKernel(loop::KernelOp kernel);
  Value emitTensorMap(loop::TensorCopyOp copy);
  Value enterGridAxis(Location loc, const Expr &extent,
                      std::optional<int64_t> piece,
                      SmallVectorImpl<Value> &offsets);

  gpu::GPUModuleOp kernels;
};
} // namespace

/// Moves the builder to where one launch covers some blocks of the axis, and
/// returns how many. With a `piece` size, adds the first one's id to `offsets`.
Value GpuHostLowering::enterGridAxis(Location loc, const Expr &extent,
                                     std::optional<int64_t> piece,
                                     SmallVectorImpl<Value> &offsets) {
  ExprEmitter exprs = exprsAt(loc);
  Value blocks = exprs.emitIndex(extent);
  if (!piece) {
    Condition isLaunched = Condition::ge(extent, 1);
    if (!facts.provesQuickly(isLaunched))
      builder.setInsertionPointToStart(
          scf::IfOp::create(builder, loc, exprs.emitAll(isLaunched))
              .thenBlock());
    return blocks;
  }
  Value step = exprs.emitIndex(*piece);
  auto pieces =
      scf::ForOp::create(builder, loc, exprs.emitIndex(0), blocks, step);
  builder.setInsertionPointToStart(pieces.getBody());
  offsets.push_back(pieces.getInductionVar());
  Value left = arith::SubIOp::create(builder, loc, blocks, offsets.back());
  return arith::MinSIOp::create(builder, loc, left, step);
}

/// Fills a `runtime::TensorMapShape` on the stack, and has the driver encode
/// it.
Value GpuHostLowering::emitTensorMap(loop::TensorCopyOp copy) {
  ImplicitLocOpBuilder b(copy.getLoc(), builder);
  Value source = copy.getSource();
  int64_t bytes = loop::getScalarBytes(source.getType());
  int64_t swizzle =
      loop::MbarriersOp::of(copy->getParentOfType<loop::KernelOp>())
          .getSwizzle(copy.getTile())
          .value_or(kMaxAccessBytes);
  SmallVector<Expr> sizes = copy.getSizes();
  SmallVector<Expr> box(sizes.size(), 1),
      fields{bytes, swizzle, std::ssize(sizes)};
  box[copy.getRows()] = Expr::dim(copy.getTile(), 0);
  box.back() = swizzle / bytes;
  for (int64_t dim : llvm::reverse(llvm::seq<int64_t>(std::ssize(sizes))))
    fields.append({sizes[dim], Expr::stride(source, dim) * bytes, box[dim]});

  Type pointer = b.getType<LLVM::LLVMPointerType>();
  auto allocate = [&](int64_t size) -> Value {
    ImplicitLocOpBuilder frame(b.getLoc(), entry, entry->begin());
    return LLVM::AllocaOp::create(frame, pointer, b.getI8Type(),
                                  arith::ConstantIntOp::create(frame, size, 32),
                                  alignof(runtime::TensorMap));
  };
  Value shape = allocate(sizeof(runtime::TensorMapShape)),
        map = allocate(sizeof(runtime::TensorMap));
  LLVM::StoreOp::create(b, lookup(leafOf(source)), shape);
  for (auto [number, field] : llvm::enumerate(fields))
    LLVM::StoreOp::create(
        b, exprsAt(b.getLoc()).emit(field),
        LLVM::GEPOp::create(b, pointer, b.getI64Type(), shape,
                            LLVM::GEPArg(static_cast<int32_t>(number) + 1)));
  callRuntime(builder, b.getLoc(), "selvageEncodeTensorMap",
              {entry->getArgument(0), shape, map});
  return map;
}

LogicalResult GpuHostLowering::lowerKernel(loop::KernelOp kernel) {
  Location loc = kernel.getLoc();
  OpBuilder::InsertionGuard guard(builder);
  std::array<bool, 3> isOffset{};
  SmallVector<Value> grid, block, operands;
  auto passField = [&](size_t offset, Type type) {
    Value call = entry->getArgument(0);
    operands.push_back(LLVM::LoadOp::create(
        builder, loc, type,
        LLVM::GEPOp::create(builder, loc, call.getType(), builder.getI8Type(),
                            call, LLVM::GEPArg(static_cast<int32_t>(offset)))));
  };
  if (mayFail(kernel)) {
    passField(offsetof(runtime::Call, deviceStatus),
              builder.getType<LLVM::LLVMPointerType>(kGlobalAddressSpace));
    passField(offsetof(runtime::Call, earlierFailures), builder.getI32Type());
  }
  for (unsigned axis = 0; axis < 3; ++axis) {
    Expr extent = kernel.getExtent(loop::kBlockAxes[axis]);
    bool fits = (kernel.getIndex32() && kMaxGrid[axis] == INT32_MAX) ||
                facts.provesQuickly(Condition::le(extent, kMaxGrid[axis]));
    isOffset[axis] = !fits;
    grid.push_back(enterGridAxis(
        loc, extent, fits ? std::nullopt : std::optional(kMaxGrid[axis]),
        operands));
    block.push_back(exprsAt(loc).emitIndex(
        loop::getLaunchedThreads(kernel, loop::kThreadAxes[axis])));
  }

  FailureOr<OutlinedKernel> outlined =
      outlineKernel(kernel, kernels, layout, facts, isOffset);
  if (failed(outlined))
    return failure();
  if (outlined->dynamicSharedBytes > INT32_MAX)
    return kernel.emitError("the kernel needs too much shared memory");
  for (const Leaf &leaf : outlined->captures)
    operands.push_back(
        std::get<Atom::Kind>(leaf) == Atom::Kind::Variable
            ? emitTensorMap(outlined->mappedCopies[std::get<int64_t>(leaf)])
            : lookup(leaf));
  if (loop::MbarriersOp::of(kernel))
    kernels.setTargetsAttr(builder.getArrayAttr(NVVM::NVVMTargetAttr::get(
        builder.getContext(), /*optLevel=*/2, "nvptx64-nvidia-cuda",
        kWarpGroupArch, getDeviceArch(kWarpGroupArch).ptxFeature)));
  for (const Expr &divisor : outlined->divisors) {
    Reciprocal reciprocal = exprsAt(loc).emitReciprocal(
        divisor, builder.getIntegerType(kernel.getIndex32() ? 32 : 64));
    operands.append({reciprocal.multiplier, reciprocal.shift});
  }
  Value sharedBytes = outlined->dynamicSharedBytes
                          ? arith::ConstantIntOp::create(
                                builder, loc, outlined->dynamicSharedBytes, 32)
                          : Value();
  gpu::LaunchFuncOp::create(
      builder, loc, outlined->function, {grid[0], grid[1], grid[2]},
      {block[0], block[1], block[2]}, sharedBytes, operands);
  return success();
}

LogicalResult GpuHostLowering::lowerAlloc(loop::AllocOp alloc) {
  InFlightDiagnostic diag = alloc.emitError()
                            << "buffer '" << alloc.getBufferName() << "' ";
  if (alloc.getScope().value_or(loop::Scope::Global) != loop::Scope::Global)
    return diag << "is outside every kernel, so it must be global";
  return diag << "has a size that depends on device memory, and needs a static "
                 "upper bound";
}

LogicalResult GpuHostLowering::lowerOp(Operation *op) {
  if (auto kernel = dyn_cast<loop::KernelOp>(op))
    return lowerKernel(kernel);
  if (isa<loop::MemoryAccessOp>(op))
    return op->emitError("the host cannot reach device memory: run "
                         "loop-form-kernels first");
  // Each kernel takes the address of a constant for itself.
  if (isa<memref::GetGlobalOp>(op))
    return success();
  return HostLowering::lowerOp(op);
}

static gpu::GPUModuleOp addKernelModule(func::FuncOp function) {
  OpBuilder builder(function);
  Location loc = function.getLoc();
  function->getParentOp()->setAttr(
      gpu::GPUDialect::getContainerModuleAttrName(), builder.getUnitAttr());
  return gpu::GPUModuleOp::create(builder, loc,
                                  (function.getName() + ".kernels").str());
}

namespace {
struct ConvertLoopToGPUPass
    : selvage::impl::ConvertLoopToGPUPassBase<ConvertLoopToGPUPass> {
  using Base::Base;

  void runOnOperation() override {
    loop::formAsyncCopies(getOperation());
    OpBuilder builder(&getContext());
    auto lower = [&](func::FuncOp old, const FunctionLayout &layout) {
      return GpuHostLowering(builder, layout, addKernelModule(old)).lower(old);
    };
    if (failed(replaceLoopFunctions(getOperation(), everyFunction, lower)))
      signalPassFailure();
  }
};
} // namespace
