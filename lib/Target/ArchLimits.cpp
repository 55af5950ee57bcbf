//===- ArchLimits.cpp - What one generation of GPU cannot run -------------===//

#include "ArchLimits.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace selvage;

static LogicalResult checkLaunch(gpu::LaunchFuncOp launch,
                                 const DeviceArch &arch, StringRef archName) {
  Value size = launch.getDynamicSharedMemorySize();
  int64_t bytes = size ? getConstantIntValue(size).value_or(0) : 0;
  if (bytes <= arch.maxSharedBytes)
    return success();
  return launch.emitError()
         << "the kernel needs " << bytes << " bytes of shared memory, but "
         << archName << " has " << arch.maxSharedBytes;
}

/// LLVM would end the process on an instruction that it cannot select.
static LogicalResult checkOp(Operation *op, const DeviceArch &arch) {
  if (isa<NVVM::WgmmaFenceAlignedOp>(op) && !arch.hasWarpGroups())
    return op->emitError(
        "a warp group's tile runs on sm_90 alone: pass --arch sm_90");
  if (arch.hasTensorCores ||
      !isa<NVVM::MmaOp, NVVM::CpAsyncOp, NVVM::CpAsyncCommitGroupOp,
           NVVM::CpAsyncWaitGroupOp>(op))
    return success();
  return op->emitError() << (isa<NVVM::MmaOp>(op) ? "tensorize" : "pipeline")
                         << " needs sm_80 or later, but the architecture is "
                         << arch.name;
}

LogicalResult selvage::checkArchLimits(ModuleOp module, StringRef list) {
  DeviceArch arch = getDeviceArch(list);
  WalkResult result = module.walk([&](Operation *op) {
    auto launch = dyn_cast<gpu::LaunchFuncOp>(op);
    return WalkResult(launch ? checkLaunch(launch, arch, list)
                             : checkOp(op, arch));
  });
  return failure(result.wasInterrupted());
}
