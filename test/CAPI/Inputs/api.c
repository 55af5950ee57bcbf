/* Each function and each option of the C API. */

#include "selvage-c/Selvage.h"

#include "mlir-c/Diagnostics.h"
#include "mlir-c/Pass.h"

#include <stdio.h>
#include <string.h>

#define TEXT mlirStringRefCreateFromCString

static const char kSource[] =
    "func.func @grow(%x: tensor<8xf32>) -> tensor<8xf32> {\n"
    "  %y = linalg.exp {sched.name = \"Y\"} ins(%x : tensor<8xf32>)\n"
    "      outs(%x : tensor<8xf32>) -> tensor<8xf32>\n"
    "  return %y : tensor<8xf32>\n"
    "}\n"
    "sched.schedule @threads for @grow {\n"
    "  %y = sched.stage \"Y\"\n"
    "  %i = sched.loops %y\n"
    "  sched.bind %i to thread_x\n"
    "}\n";

static void print(MlirStringRef text, void *unused) {
  fwrite(text.data, 1, text.length, stdout);
}

static MlirLogicalResult report(MlirDiagnostic diagnostic, void *unused) {
  mlirLocationPrint(mlirDiagnosticGetLocation(diagnostic), print, NULL);
  mlirDiagnosticPrint(diagnostic, print, NULL);
  puts("");
  return mlirLogicalResultSuccess();
}

static void compile(MlirModule module, SelvageEmitKind kind,
                    const SelvageCompileOptions *options) {
  SelvageArtifact artifact = selvageCompile(module, kind, options);
  if (selvageArtifactIsNull(artifact)) {
    puts("no artifact");
  } else {
    MlirStringRef contents = selvageArtifactGetContents(artifact);
    puts(memcmp(contents.data, "\177ELF", 4) ? contents.data : "a binary");
    print(selvageArtifactGetHeader(artifact), NULL);
  }
  selvageArtifactDestroy(artifact);
}

int main(void) {
  // CHECK: loop sched
  printf("%s %s\n",
         mlirDialectHandleGetNamespace(mlirGetDialectHandle__loop__()).data,
         mlirDialectHandleGetNamespace(mlirGetDialectHandle__sched__()).data);

  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  selvageRegisterAll(registry);
  selvageRegisterAll(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, true);
  mlirContextAttachDiagnosticHandler(context, report, NULL, NULL);
  MlirModule module = mlirModuleCreateParse(context, TEXT(kSource));

  // One module serves every call.
  // CHECK: loop.kernel
  // CHECK: gpu.launch_func
  // CHECK: define ptx_kernel
  // CHECK: .target sm_90
  // CHECK: a binary
  for (int kind = SelvageEmitLoop; kind <= SelvageEmitCubin; ++kind)
    compile(module, kind, NULL);

  // CHECK:     .target sm_80
  // CHECK-NOT: fma
  // CHECK:     ex2.approx
  compile(module, SelvageEmitPtx,
          &(SelvageCompileOptions){.arch = TEXT("sm_80"), .fastMath = true});

  // CHECK: a binary
  // CHECK: for the CPU
  // CHECK: int32_t raise_e(
  compile(module, SelvageEmitShared,
          &(SelvageCompileOptions){.processor = SelvageProcessorCpu,
                                   .schedule = TEXT("none"),
                                   .cpu = TEXT("native"),
                                   .symbol = TEXT("raise_e")});

  // CHECK:      :9:3){{.*}}bind
  // CHECK-NEXT: no artifact
  compile(module, SelvageEmitObject,
          &(SelvageCompileOptions){.processor = SelvageProcessorCpu});
  // CHECK-NEXT: shrink
  // CHECK-NEXT: no artifact
  compile(module, SelvageEmitPtx,
          &(SelvageCompileOptions){.function = TEXT("shrink")});
  // CHECK-NEXT: unknown kind of artifact 8
  // CHECK-NEXT: no artifact
  compile(module, SelvageEmitSchedule + 1, NULL);

  // CHECK: nvvm.kernel
  MlirPassManager passes = mlirPassManagerCreate(context);
  mlirOpPassManagerAddPipeline(mlirPassManagerGetAsOpPassManager(passes),
                               TEXT("selvage-to-nvvm"), print, NULL);
  mlirPassManagerRunOnOp(passes, mlirModuleGetOperation(module));
  mlirOperationPrint(mlirModuleGetOperation(module), print, NULL);

  mlirPassManagerDestroy(passes);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  mlirDialectRegistryDestroy(registry);
}
