//===- Registration.cpp - Dialects, passes and pipelines by name ----------===//

#include "selvage/Pipelines/Pipelines.h"

#include "Sequence.h"
#include "Upstream.h"

#include "mlir/Pass/PassRegistry.h"
#include "selvage/AutoSchedule/Passes.h"
#include "selvage/Conversion/LinalgToLoop/Passes.h"
#include "selvage/Conversion/Passes.h"
#include "selvage/Conversion/SCFToLoop/Passes.h"
#include "selvage/Dialect/Loop/Transforms/Passes.h"
#include "selvage/Dialect/Sched/Primitives/Primitives.h"
#include "selvage/Dialect/Sched/Transforms/Passes.h"
#include "selvage/Dialect/TMTensor/TMTensor.h"
#include "selvage/Validate/Passes.h"
#include "selvage/Verify/Passes.h"

using namespace mlir;
using namespace selvage;

namespace {
struct PipelineFlags : PassPipelineOptions<PipelineFlags> {
  Option<std::string> function{
      *this, "function",
      llvm::cl::desc("The function; by default, the only public one")};
  Option<std::string> schedule{
      *this, "schedule", llvm::cl::desc("A schedule's name, auto or none")};
  Option<std::string> arch{*this, "arch", llvm::cl::desc("The GPU"),
                           llvm::cl::init(PipelineOptions().arch)};
  Option<std::string> cpu{
      *this, "cpu", llvm::cl::desc("The CPU, or native; by default, any")};
  Option<bool> fastMath{*this, "fast-math",
                        llvm::cl::desc("Allow approximate math functions")};
  Option<bool> atomics{
      *this, "atomics",
      llvm::cl::desc("Let scatters sum floating-point values in any order")};
  Option<bool> requireProof{
      *this, "require-proof",
      llvm::cl::desc("Refuse a function that is not proved safe")};
};

struct LoopFlags : PassPipelineOptions<LoopFlags> {
  Option<bool> gpu{*this, "gpu", llvm::cl::desc("For the GPU, not the CPU"),
                   llvm::cl::init(true)};
  Option<bool> requireProof{
      *this, "require-proof",
      llvm::cl::desc("Refuse a function that is not proved safe")};
};
} // namespace

static void buildLoopPasses(OpPassManager &pm, const LoopFlags &flags) {
  PipelineOptions options;
  options.processor = flags.gpu ? Processor::Gpu : Processor::Cpu;
  options.proof = flags.requireProof ? ProofMode::Require : ProofMode::Attempt;
  buildLoopPipeline(pm, options);
}

static void registerPipeline(StringRef name, StringRef summary,
                             Processor processor) {
  PassPipelineRegistration<PipelineFlags>(
      name, summary,
      [processor](OpPassManager &pm, const PipelineFlags &flags) {
        PipelineOptions options;
        options.function = flags.function;
        options.schedule = flags.schedule;
        options.processor = processor;
        options.arch = flags.arch;
        options.cpu = flags.cpu;
        options.fastMath = flags.fastMath;
        options.atomics = flags.atomics;
        if (flags.requireProof)
          options.proof = ProofMode::Require;
        options.recordsSource = true;
        buildSchedulePipeline(pm, options);
        buildLoopPipeline(pm, options);
        buildUpstreamPipeline(pm, options);
        buildLLVMPipeline(pm, options);
      });
}

void selvage::registerDialects(DialectRegistry &registry) {
  registerUpstreamDialects(registry);
  registry.insert<loop::LoopDialect, sched::SchedDialect,
                  tmtensor::TMTensorDialect>();
  sched::registerPrimitives(registry);
  registerImportOnDemand(registry);
}

void selvage::registerPasses() {
  registerLoweringPasses();
  registerLinalgToLoopPasses();
  registerSCFToLoopPasses();
  registerAutoSchedulePasses();
  loop::registerLoopPasses();
  loop::registerVerifyPasses();
  validation::registerValidatePasses();
  sched::registerSchedPasses();
  PassPipelineRegistration<LoopFlags>(
      "selvage-loop-passes",
      "Run the passes on loop IR, and leave other functions alone",
      buildLoopPasses);
  registerPipeline("selvage-to-nvvm",
                   "Compile a function for the GPU, to the llvm and nvvm "
                   "dialects",
                   Processor::Gpu);
  registerPipeline("selvage-to-llvm",
                   "Compile a function for the CPU, to the llvm dialect",
                   Processor::Cpu);
}
