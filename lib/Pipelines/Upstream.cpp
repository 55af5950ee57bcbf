//===- Upstream.cpp - What the pipelines take from MLIR -------------------===//

#include "Upstream.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Conversion/GPUToNVVM/GPUToNVVMPass.h"
#include "mlir/Conversion/ReconcileUnrealizedCasts/ReconcileUnrealizedCasts.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVMPass.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/InitAllDialects.h"
#include "mlir/InitAllExtensions.h"
#include "mlir/Target/LLVMIR/Dialect/Builtin/BuiltinToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/GPU/GPUToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/LLVMIR/LLVMToLLVMIRTranslation.h"
#include "mlir/Target/LLVMIR/Dialect/NVVM/NVVMToLLVMIRTranslation.h"
#include "selvage/TargetInfo/Gpu.h"

using namespace mlir;

void selvage::registerUpstreamDialects(DialectRegistry &registry) {
  registerAllDialects(registry);
  registerAllExtensions(registry);
  registerBuiltinDialectTranslation(registry);
  registerGPUDialectTranslation(registry);
  registerLLVMDialectTranslation(registry);
  registerNVVMDialectTranslation(registry);
}

namespace {
/// Upstream's conversion to NVVM, which would drop `byval` from a tensor map.
/// It also gives a target to a module that needs no particular one, so that
/// upstream's `gpu-module-to-binary` takes the result.
struct LowerKernelsPass
    : PassWrapper<LowerKernelsPass, OperationPass<gpu::GPUModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LowerKernelsPass)

  explicit LowerKernelsPass(selvage::DeviceArch arch) : arch(arch) {
    conversion.addPass(createLowerAffinePass());
    conversion.addPass(createConvertGpuOpsToNVVMOps());
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    conversion.getDependentDialects(registry);
  }

  void runOnOperation() override {
    gpu::GPUModuleOp module = getOperation();
    Builder builder(module);
    if (!module.getTargetsAttr())
      module.setTargetsAttr(builder.getArrayAttr(NVVM::NVVMTargetAttr::get(
          &getContext(), /*optLevel=*/2, "nvptx64-nvidia-cuda", arch.name,
          arch.ptxFeature)));
    StringRef byValue = LLVM::LLVMDialect::getByValAttrName();
    SmallVector<std::tuple<StringAttr, unsigned, Attribute>> maps;
    for (auto kernel : module.getOps<gpu::GPUFuncOp>())
      for (unsigned number : llvm::seq(kernel.getNumArguments()))
        if (Attribute type = kernel.getArgAttr(number, byValue);
            type && kernel.isKernel())
          maps.emplace_back(kernel.getNameAttr(), number, type);
    if (failed(runPipeline(conversion, module)))
      return signalPassFailure();
    for (auto [name, number, type] : maps) {
      auto kernel = module.lookupSymbol<LLVM::LLVMFuncOp>(name);
      kernel.setArgAttr(number, byValue, type);
      kernel.setArgAttr(number, NVVM::NVVMDialect::getGridConstantAttrName(),
                        builder.getUnitAttr());
    }
  }

  selvage::DeviceArch arch;
  OpPassManager conversion{gpu::GPUModuleOp::getOperationName()};
};
} // namespace

void selvage::addDeviceLowering(OpPassManager &pm, StringRef arch) {
  pm.addNestedPass<gpu::GPUModuleOp>(
      std::make_unique<LowerKernelsPass>(getDeviceArch(arch)));
}

void selvage::addCommonLowering(OpPassManager &pm) {
  pm.addPass(createLowerAffinePass());
  pm.addPass(createConvertVectorToLLVMPass());
  // Late: the conversions above merge blocks that look alike, which would join
  // two branches' buffers in one pointer and keep them out of registers.
  pm.addPass(createSCFToControlFlowPass());
  pm.addPass(createConvertToLLVMPass());
  pm.addPass(createReconcileUnrealizedCastsPass());
}
