//===- Pipelines.cpp - The order of the passes ----------------------------===//

#include "selvage/Pipelines/Pipelines.h"

#include "Select.h"
#include "Upstream.h"

#include "mlir/Transforms/Passes.h"
#include "selvage/Conversion/Passes.h"

using namespace mlir;

void selvage::buildSchedulePipeline(OpPassManager &pm,
                                    const PipelineOptions &options) {
  pm.addPass(createSelectPass(options));
  pm.addPass(createSymbolDCEPass());
}

void selvage::buildLoopPipeline(OpPassManager &pm,
                                const PipelineOptions &options) {}

void selvage::buildUpstreamPipeline(OpPassManager &pm,
                                    const PipelineOptions &options) {
  // A function that computes nothing holds no loop IR, and still needs its
  // plan.
  if (options.processor == Processor::Gpu)
    pm.addPass(createConvertLoopToGPUPass({.everyFunction = true}));
  else
    pm.addPass(createConvertLoopToSCFPass({.everyFunction = true}));
  pm.addPass(createCSEPass());
}

void selvage::buildLLVMPipeline(OpPassManager &pm,
                                const PipelineOptions &options) {
  pm.addPass(createConvertMathToTargetPass({.fastMath = options.fastMath}));
  pm.addPass(createConvertLaunchToRuntimePass());
  if (options.processor == Processor::Gpu)
    addDeviceLowering(pm, options.arch);
  addHostLowering(pm);
}
