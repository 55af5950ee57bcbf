//===- Compiler.h - From a module to code -----------------------*- C++ -*-===//
//
// Each call consumes the module that it is given, and reports its failures as
// diagnostics on that module's context.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_TARGET_COMPILER_H
#define SELVAGE_TARGET_COMPILER_H

#include "selvage/Pipelines/Pipelines.h"
#include "selvage/Target/Program.h"

#include <functional>

namespace selvage {

struct CompileOptions : PipelineOptions {
  /// Sees each pass manager before it runs, and may add instrumentation. With
  /// it, every group is compiled in the module's own context, on this thread.
  std::function<void(mlir::PassManager &)> configure;
  /// Where compiled groups are kept from run to run. Empty for nowhere.
  std::string cacheFolder;
  bool optimizeHost = true;
};

/// `$SELVAGE_CACHE_DIR`, or else `selvage` in the user's cache folder.
std::string getDefaultCacheFolder();

mlir::FailureOr<Program>
compile(mlir::ModuleOp module, const CompileOptions &options, Product product);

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

/// How a header starts, in every release.
inline constexpr llvm::StringLiteral kHeaderStart =
    "/* Written by Selvage, for the ";

struct Artifact {
  std::unique_ptr<llvm::MemoryBuffer> contents;
  /// The C header of an object or a shared library, and otherwise empty.
  std::string header;
};

/// For one who names none. A file to link may run on any machine's GPU.
llvm::StringRef getDefaultArch(EmitKind kind);

/// Exports start with `symbol`, or the function's name where that is empty.
mlir::FailureOr<Artifact> emitArtifact(mlir::ModuleOp module,
                                       const CompileOptions &options,
                                       EmitKind kind, llvm::StringRef symbol);

} // namespace selvage

#endif // SELVAGE_TARGET_COMPILER_H
