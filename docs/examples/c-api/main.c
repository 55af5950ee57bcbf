/* Compiles a module in memory, and prints its PTX. */

#include <selvage-c/Selvage.h>
#include <stdio.h>

static const char kSource[] =
    "func.func @negate(%x: tensor<?xf32>) -> tensor<?xf32> {\n"
    "  %y = arith.negf %x : tensor<?xf32>\n"
    "  return %y : tensor<?xf32>\n"
    "}\n";

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  selvageRegisterAll(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  MlirModule module =
      mlirModuleCreateParse(context, mlirStringRefCreateFromCString(kSource));

  SelvageCompileOptions options = {
      .arch = mlirStringRefCreateFromCString("sm_80"), .requireProof = true};
  SelvageArtifact ptx = selvageCompile(module, SelvageEmitPtx, &options);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
  if (selvageArtifactIsNull(ptx))
    return 1;
  puts(selvageArtifactGetContents(ptx).data);
  selvageArtifactDestroy(ptx);
  return 0;
}
