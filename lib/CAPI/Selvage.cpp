//===- Selvage.cpp - The C API --------------------------------------------===//

#include "selvage-c/Selvage.h"

#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Registration.h"
#include "mlir/CAPI/Support.h"
#include "mlir/IR/Verifier.h"
#include "selvage/Dialect/Sched/IR/SchedOps.h"
#include "selvage/Pipelines/RegisterAll.h"
#include "selvage/Target/Compiler.h"

using namespace mlir;
using namespace selvage;

DEFINE_C_API_PTR_METHODS(SelvageArtifact, Artifact)
MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Loop, loop, loop::LoopDialect)
MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Sched, sched, sched::SchedDialect)

/// In the order of `SelvageEmitKind`.
constexpr EmitKind kEmitKinds[] = {
    EmitKind::Loop,  EmitKind::Gpu,    EmitKind::LLVM,   EmitKind::Ptx,
    EmitKind::Cubin, EmitKind::Object, EmitKind::Shared, EmitKind::Schedule};

static CompileOptions convert(const SelvageCompileOptions &given,
                              EmitKind kind) {
  CompileOptions options;
  options.processor =
      given.processor == SelvageProcessorCpu ? Processor::Cpu : Processor::Gpu;
  options.function = unwrap(given.function);
  options.schedule = unwrap(given.schedule);
  options.arch =
      given.arch.length > 0 ? unwrap(given.arch) : getDefaultArch(kind);
  options.cpu = unwrap(given.cpu);
  options.fastMath = given.fastMath;
  options.proof = given.requireProof ? ProofMode::Require : ProofMode::Attempt;
  return options;
}

void selvageRegisterAll(MlirDialectRegistry registry) {
  registerAll(*unwrap(registry));
}

SelvageArtifact selvageCompile(MlirModule module, SelvageEmitKind kind,
                               const SelvageCompileOptions *options) {
  if (mlirModuleIsNull(module) || failed(verify(unwrap(module))))
    return {nullptr};
  OwningOpRef<ModuleOp> copy = unwrap(module).clone();
  if (size_t(kind) >= std::size(kEmitKinds)) {
    emitError(copy->getLoc()) << "unknown kind of artifact " << int(kind);
    return {nullptr};
  }
  // The caller may have registered only what its module holds.
  DialectRegistry registry;
  registerDialects(registry);
  copy->getContext()->appendDialectRegistry(registry);

  SelvageCompileOptions given = options ? *options : SelvageCompileOptions{};
  FailureOr<Artifact> artifact =
      emitArtifact(*copy, convert(given, kEmitKinds[kind]), kEmitKinds[kind],
                   unwrap(given.symbol));
  return wrap(failed(artifact) ? nullptr : new Artifact(std::move(*artifact)));
}

MlirStringRef selvageArtifactGetContents(SelvageArtifact artifact) {
  return wrap(unwrap(artifact)->contents->getBuffer());
}

MlirStringRef selvageArtifactGetHeader(SelvageArtifact artifact) {
  return wrap(StringRef(unwrap(artifact)->header));
}

void selvageArtifactDestroy(SelvageArtifact artifact) {
  delete unwrap(artifact);
}
