//===- Pipelines.cpp - The order of the passes ----------------------------===//

#include "selvage/Pipelines/Pipelines.h"

#include "Select.h"
#include "Sequence.h"
#include "Upstream.h"

#include "mlir/Transforms/Passes.h"
#include "selvage/AutoSchedule/Passes.h"
#include "selvage/Conversion/LinalgToLoop/Passes.h"
#include "selvage/Conversion/Passes.h"
#include "selvage/Conversion/SCFToLoop/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Sched/Transforms/Passes.h"
#include "selvage/TargetInfo/Cpu.h"
#include "selvage/TargetInfo/Gpu.h"
#include "selvage/Validate/Passes.h"
#include "selvage/Verify/Passes.h"

using namespace mlir;

void selvage::buildImportPipeline(OpPassManager &pm,
                                  const PipelineOptions &options) {
  pm.addPass(createSelectPass(options));
  pm.addPass(createSymbolDCEPass());
  bool proves = options.proof != ProofMode::Skip;
  if (proves)
    pm.addNestedPass<func::FuncOp>(validation::createCheckDomainsPass());
  pm.addPass(createRunSequencePass(proves && options.recordsSource));
  pm.addPass(createConvertSCFToLoopPass(
      {.gpu = options.processor == Processor::Gpu, .everyFunction = true}));
  pm.addPass(
      createConvertLinalgToLoopPass({.function = "", .everyFunction = true}));
  // Before any schedule, which may give each reader a product of its own.
  pm.addPass(createChooseFmasOncePass());
  if (proves && options.recordsSource)
    pm.addPass(validation::createRecordSourcePass());
}

selvage::AutoSchedulePassOptions
selvage::getRuleOptions(const PipelineOptions &options) {
  DeviceArch arch = getDeviceArch(options.arch);
  HostCpu cpu = getHostCpu(options.cpu);
  return {.gpu = options.processor == Processor::Gpu,
          .arch = options.arch,
          .maxSharedBytes = arch.maxSharedBytes,
          .tensorCores = arch.hasTensorCores,
          .warpGroups = options.usesWarpGroups,
          .vectorBytes = cpu.vectorBytes,
          .vectorRegisters = cpu.vectorRegisters,
          .atomics = options.atomics};
}

void selvage::buildApplyPipeline(OpPassManager &pm,
                                 const PipelineOptions &options) {
  pm.addPass(sched::createApplySchedulePass(
      {.schedule = "",
       .gpu = options.processor == Processor::Gpu,
       .maxSharedBytes = getDeviceArch(options.arch).maxSharedBytes,
       .oneGroup = options.isOneGroup}));
}

void selvage::buildSchedulePipeline(OpPassManager &pm,
                                    const PipelineOptions &options) {
  buildImportPipeline(pm, options);
  if (options.schedule != "none")
    pm.addPass(createAutoSchedulePass(getRuleOptions(options)));
  buildApplyPipeline(pm, options);
}

void selvage::buildVersionPipeline(OpPassManager &pm,
                                   const PipelineOptions &options) {
  OpPassManager &function = pm.nest<func::FuncOp>();
  function.addPass(loop::createSkipEmptyNestsPass());
  // Early, so that every later pass knows what the launcher has tested.
  if (options.processor == Processor::Gpu)
    function.addPass(loop::createVersionKernelsPass());
}

void selvage::buildLoopPipeline(OpPassManager &pm,
                                const PipelineOptions &options) {
  buildVersionPipeline(pm, options);
  buildKernelPipeline(pm, options);
}

/// In bits, or 0 where the CPU has no fused multiply-add.
static unsigned getNarrowestFma(const selvage::PipelineOptions &options) {
  if (options.processor == selvage::Processor::Gpu)
    return 16;
  return selvage::getHostCpu(options.cpu).hasFma ? 32 : 0;
}

void selvage::buildKernelPipeline(OpPassManager &pm,
                                  const PipelineOptions &options) {
  OpPassManager &staged = pm.nest<func::FuncOp>();
  if (options.processor == Processor::Gpu) {
    staged.addPass(loop::createFormKernelsPass());
    staged.addPass(loop::createPipelinePass());
  }
  staged.addPass(loop::createInsertBoundChecksPass());
  staged.addPass(loop::createLowerReductionsPass());
  // Every guard, init and merge is now explicit, and every access still scalar.
  if (options.proof != ProofMode::Skip)
    pm.addPass(validation::createValidatePass());
  OpPassManager &function = pm.nest<func::FuncOp>();
  function.addPass(loop::createBoundSegmentsPass());
  // Before barriers, since a lane then loads on behalf of others.
  function.addPass(loop::createSpecializePass());
  function.addPass(loop::createTensorizePass());
  // Moving an init or a result changes which thread touches it, and when.
  function.addPass(loop::createInsertBarriersPass());
  function.addPass(loop::createInlineStagesPass());
  // Before a body and its tail become two copies.
  function.addPass(
      loop::createFormFmasPass({.narrowestBits = getNarrowestFma(options)}));
  // Partitioning leaves a guard-free body for the vectorizer to widen.
  function.addPass(loop::createPartitionPass());
  function.addPass(loop::createVectorizePass());
  // Vectorizing is one source of char2 and char3.
  function.addPass(
      loop::createLegalizeNarrowVectorsPass({.emptyFunctions = true}));
  function.addPass(loop::createSimplifyPass());
  function.addPass(loop::createExposeCopiesPass());
  function.addPass(loop::createNarrowIndicesPass());
  if (options.proof != ProofMode::Skip)
    function.addPass(loop::createVerifySafetyPass(
        {.requireProof = options.proof == ProofMode::Require}));
  function.addPass(loop::createRemarkKernelsPass());
  // Last, so that nothing is proved once for each unrolled copy.
  function.addPass(loop::createUnrollPass());
}

void selvage::buildUpstreamPipeline(OpPassManager &pm,
                                    const PipelineOptions &options) {
  // A function that computes nothing holds no loop IR, and still needs its
  // plan.
  if (options.processor == Processor::Gpu)
    pm.addPass(createConvertLoopToGPUPass({.everyFunction = true}));
  else
    pm.addPass(createConvertLoopToSCFPass(
        {.everyFunction = true,
         .maskedBytes = getHostCpu(options.cpu).maskedBytes,
         .prefetchRuns = !getHostCpu(options.cpu).followsRuns}));
  pm.addPass(createCSEPass());
}

void selvage::buildLLVMPipeline(OpPassManager &pm,
                                const PipelineOptions &options) {
  pm.addPass(createConvertMathToTargetPass(
      {.fastMath = options.fastMath,
       .hostFma = getHostCpu(options.cpu).hasFma}));
  pm.addPass(createConvertLaunchToRuntimePass());
  if (options.processor == Processor::Gpu)
    addDeviceLowering(pm, options.arch);
  addCommonLowering(pm);
}
