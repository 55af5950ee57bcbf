//===- Pipelines.cpp - The order of the passes ----------------------------===//

#include "selvage/Pipelines/Pipelines.h"

#include "Select.h"
#include "Upstream.h"

#include "mlir/Transforms/Passes.h"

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
  pm.addPass(createCSEPass());
}

void selvage::buildLLVMPipeline(OpPassManager &pm,
                                const PipelineOptions &options) {
  if (options.processor == Processor::Gpu)
    addDeviceLowering(pm, options.arch);
  addHostLowering(pm);
}
