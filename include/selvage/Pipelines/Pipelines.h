//===- Pipelines.h - Registration, and the order of the passes --*- C++ -*-===//
//
// A pipeline compiles one function of a module, and drops the others. The four
// stages below run in the order of their declaration, and a caller may stop
// after any of them: each leaves IR that prints, parses and verifies.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_PIPELINES_PIPELINES_H
#define SELVAGE_PIPELINES_PIPELINES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/PassManager.h"
#include "selvage/AutoSchedule/Passes.h"
#include "selvage/TargetInfo/Processor.h"

#include <string>

namespace selvage {

/// Selvage's dialects, and all of upstream's with their extensions and their
/// translations to LLVM IR. None is loaded before it is used.
void registerDialects(mlir::DialectRegistry &registry);

/// Gives Selvage's passes and pipelines their command-line names.
void registerPasses();

/// What is asked of `loop-verify-safety`.
enum class ProofMode : uint8_t {
  Skip,    ///< Nothing, so that a wrong kernel reaches the emulator.
  Attempt, ///< A counterexample is an error.
  Require, ///< So is anything unproved.
};

struct PipelineOptions {
  /// Empty for the only public function.
  std::string function;
  /// A schedule's name, `auto` or `none`. Empty for the function's only
  /// schedule, or `auto` where it has none.
  std::string schedule;
  Processor processor = Processor::Gpu;
  std::string arch = "sm_90";
  /// For the CPU: a name for `findHostCpu`.
  std::string cpu;
  /// Allows approximate math functions and division in every op.
  bool fastMath = false;
  ProofMode proof = ProofMode::Attempt;
  /// The function is a fusion group already, and is not cut again.
  bool isOneGroup = false;
  /// Whether the import keeps a copy of the function, against which the passes
  /// on loop IR then prove it.
  bool recordsSource = false;
  /// Whether the rules may use what only `kWarpGroupArch` has.
  bool usesWarpGroups = true;
  /// Whether they may sum floating-point scatters in any order.
  bool atomics = false;
  /// Whether to prove which arguments may be passed as results too. Without
  /// that, the launcher refuses every overlap.
  bool provesInPlace = true;
};

/// The function that `name` selects, by the rule of `PipelineOptions`. Where
/// there is none, it reports an error that lists the choices.
mlir::FailureOr<mlir::func::FuncOp> selectFunction(mlir::ModuleOp module,
                                                   llvm::StringRef name);

/// From a computation and its schedules to one function of scheduled loop IR.
void buildSchedulePipeline(mlir::OpPassManager &pm,
                           const PipelineOptions &options);

/// Its first and last steps. `sched-auto` stands between them.
void buildImportPipeline(mlir::OpPassManager &pm,
                         const PipelineOptions &options);
void buildApplyPipeline(mlir::OpPassManager &pm,
                        const PipelineOptions &options);
AutoSchedulePassOptions getRuleOptions(const PipelineOptions &options);

/// The passes on loop IR: guards, reductions, partitions and vectors.
void buildLoopPipeline(mlir::OpPassManager &pm, const PipelineOptions &options);
/// Its two halves: up to the last test of the launcher's, and the rest.
void buildVersionPipeline(mlir::OpPassManager &pm,
                          const PipelineOptions &options);
void buildKernelPipeline(mlir::OpPassManager &pm,
                         const PipelineOptions &options);

/// From loop IR to upstream's `gpu` or `scf`.
void buildUpstreamPipeline(mlir::OpPassManager &pm,
                           const PipelineOptions &options);

/// On to the `llvm` and `nvvm` dialects.
void buildLLVMPipeline(mlir::OpPassManager &pm, const PipelineOptions &options);

} // namespace selvage

#endif // SELVAGE_PIPELINES_PIPELINES_H
