//===- MiddleEnd.cpp - LLVM's -O3, less some passes -----------------------===//

#include "MiddleEnd.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

/// LLVM 22's loop vectorizer keeps a guarded division for lane 0 alone, if it
/// only feeds an address. Where that lane is masked off, the other lanes then
/// load from a poison address.
static bool mayMiscompile(StringRef pass, const Any &unit) {
  if (pass != "LoopVectorizePass")
    return false;
  auto &function = const_cast<Function &>(*any_cast<const Function *>(unit));
  LoopInfo loops((DominatorTree(function)));
  auto mayTrap = [](const Instruction &it) {
    return it.isIntDivRem() && !isSafeToSpeculativelyExecute(&it);
  };
  return any_of(function, [&](const BasicBlock &block) {
    const Loop *loop = loops.getLoopFor(&block);
    return loop && loop->isInnermost() && loop->getHeader() != &block &&
           any_of(block, mayTrap);
  });
}

void selvage::runO3(TargetMachine &machine, Module &module,
                    const PipelineTuningOptions &tuning,
                    function_ref<bool(StringRef, Any)> skips,
                    ModulePassManager after) {
  PassInstrumentationCallbacks callbacks;
  callbacks.registerShouldRunOptionalPassCallback(
      [&](StringRef pass, Any unit) {
        return !mayMiscompile(pass, unit) && !skips(pass, std::move(unit));
      });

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
