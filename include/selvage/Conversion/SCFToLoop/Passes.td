//===- Passes.td - From loop nests to loop IR --------------*- tablegen -*-===//

#ifndef SELVAGE_CONVERSION_SCFTOLOOP_PASSES
#define SELVAGE_CONVERSION_SCFTOLOOP_PASSES

include "mlir/Pass/PassBase.td"

def ConvertSCFToLoopPass : Pass<"convert-scf-to-loop", "::mlir::ModuleOp"> {
  let summary = "Turn scf, affine and gpu.launch nests into loop IR";
  let description = [{
    A nest of `scf` or `affine` loops becomes stages, which schedules can pick.
    A `gpu.launch` becomes a kernel, and a loop that is mapped to blocks or
    threads a bound one. What the accesses need of run-time sizes becomes
    preconditions. The rest of such a function is converted as
    `convert-linalg-to-loop` does, and ops that neither pass knows stay in their
    place. Functions without a nest, with several blocks or with another
    dialect's types are left alone. `docs/LoopNests.md` has the details.
  }];
  let options = [
    Option<"gpu", "gpu", "bool", "true",
           "Whether mappings to blocks and threads are kept">,
    Option<"everyFunction", "every-function", "bool", "false",
           "Convert or refuse each function that holds or calls a nest">];
}

#endif // SELVAGE_CONVERSION_SCFTOLOOP_PASSES
