//===- Selvage.h - The C API --------------------------------------*- C -*-===//
//
// Registration, and compiling a module in memory. It extends MLIR's own C API,
// which makes the contexts and modules, and receives the diagnostics.
//
//===----------------------------------------------------------------------===//

#ifndef SELVAGE_C_SELVAGE_H
#define SELVAGE_C_SELVAGE_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Loop, loop);
MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Sched, sched);

/// Adds Selvage's dialects and upstream's to `registry`, and names Selvage's
/// passes and pipelines for `mlirParsePassPipeline`.
MLIR_CAPI_EXPORTED void selvageRegisterAll(MlirDialectRegistry registry);

typedef enum SelvageProcessor {
  SelvageProcessorGpu,
  SelvageProcessorCpu,
} SelvageProcessor;

typedef enum SelvageEmitKind {
  SelvageEmitLoop,
  SelvageEmitGpu,
  SelvageEmitLLVM,
  SelvageEmitPtx,
  SelvageEmitCubin,
  SelvageEmitObject,
  SelvageEmitShared,
  SelvageEmitSchedule,
} SelvageEmitKind;

/// The flags of `selvage compile`. A field that is zero takes the default.
typedef struct SelvageCompileOptions {
  SelvageProcessor processor;
  MlirStringRef function;
  MlirStringRef schedule;
  MlirStringRef arch;
  MlirStringRef cpu;
  MlirStringRef symbol;
  bool fastMath;
  bool requireProof;
} SelvageCompileOptions;

typedef struct SelvageArtifact {
  void *ptr;
} SelvageArtifact;

/// Compiles one function of `module`, which stays as it is. `options` may be
/// NULL. A failure gives a null artifact, after diagnostics on the module's
/// context. The caller owns the artifact, which may outlive that context.
MLIR_CAPI_EXPORTED SelvageArtifact
selvageCompile(MlirModule module, SelvageEmitKind kind,
               const SelvageCompileOptions *options);

static inline bool selvageArtifactIsNull(SelvageArtifact artifact) {
  return !artifact.ptr;
}

/// What `selvage compile` would write. A zero byte follows it, and it lives as
/// long as the artifact.
MLIR_CAPI_EXPORTED MlirStringRef
selvageArtifactGetContents(SelvageArtifact artifact);

/// The same for the C header of an object or a library, and otherwise empty.
MLIR_CAPI_EXPORTED MlirStringRef
selvageArtifactGetHeader(SelvageArtifact artifact);

/// Takes a null artifact too.
MLIR_CAPI_EXPORTED void selvageArtifactDestroy(SelvageArtifact artifact);

#ifdef __cplusplus
}
#endif

#endif // SELVAGE_C_SELVAGE_H
