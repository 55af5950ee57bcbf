//===- Compiler.h - From a module to code -----------------------*- C++ -*-===//
//
// Each call consumes the module that it is given, and reports its failures as
// diagnostics on that module's context.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_TARGET_COMPILER_H
#define SELVAGE_TARGET_COMPILER_H

#include "selvage/Conversion/LoopCommon/Signature.h"
#include "selvage/Pipelines/Pipelines.h"
#include "llvm/IR/Module.h"

#include <functional>
#include <memory>

namespace selvage {

struct CompileOptions : PipelineOptions {
  /// Sees each pass manager before it runs, and may add instrumentation.
  std::function<void(mlir::PassManager &)> configure;
};

/// One function as LLVM IR, not yet optimized.
struct Program {
  /// The host module's one export: a `runtime::Function`, for the functions of
  /// Runtime/Launcher.h. On the GPU, set its driver and image first.
  static constexpr llvm::StringLiteral kTable = "selvage.function";

  Signature signature;
  /// Calls only the C library and `runtime::getSymbols()`.
  std::unique_ptr<llvm::Module> host;
  /// For Device.h. Null on the CPU.
  std::unique_ptr<llvm::Module> device;
};

mlir::FailureOr<Program> compile(mlir::ModuleOp module,
                                 const CompileOptions &options,
                                 llvm::LLVMContext &context);

enum class EmitKind : uint8_t {
  Loop,
  Gpu,
  LLVM,
  Ptx,
  Cubin,
  Object,
  Shared,
  Schedule
};

struct Artifact {
  std::string contents;
  /// The C header of an object or a shared library, and otherwise empty.
  std::string header;
};

/// Exports start with `symbol`, or the function's name where that is empty.
mlir::FailureOr<Artifact> emitArtifact(mlir::ModuleOp module,
                                       const CompileOptions &options,
                                       EmitKind kind, llvm::StringRef symbol);

} // namespace selvage

#endif // SELVAGE_TARGET_COMPILER_H
