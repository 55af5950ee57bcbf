//===- MiddleEnd.cpp - LLVM's -O3, less some passes -----------------------===//

#include "MiddleEnd.h"

using namespace llvm;

void selvage::runO3(TargetMachine &machine, Module &module,
                    const PipelineTuningOptions &tuning,
                    function_ref<bool(StringRef, Any)> skips,
                    ModulePassManager after) {
  PassInstrumentationCallbacks callbacks;
  callbacks.registerShouldRunOptionalPassCallback(
      [&](StringRef pass, Any unit) { return !skips(pass, std::move(unit)); });

  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder(&machine, tuning, std::nullopt, &callbacks);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  builder.buildPerModuleDefaultPipeline(OptimizationLevel::O3)
      .run(module, modules);
  after.run(module, modules);
}
